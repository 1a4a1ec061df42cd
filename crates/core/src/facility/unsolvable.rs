//! Says why a facility cannot be solved, once that is known.

use super::heuristic::crossings::crossings;
use super::heuristic::gaps::gaps;
use super::model::building::ItemKind;
use super::model::facility::Facility;

pub(super) fn why_unsolvable(facility: &Facility) -> String {
    let start = &facility.census();
    let rules = facility.rules;
    let floor = start.elevator + 1;
    let is_here = |kind| start.on_floor(kind, start.elevator, rules.floors) > 0;
    if !ItemKind::BOTH.into_iter().any(is_here) {
        format!(
            "the elevator is on floor {floor}, which is empty, and it cannot move without an item"
        )
    } else if let Some(reason) = chip_in_the_way(facility) {
        reason
    } else if start.loads(rules).is_empty() {
        format!("a microchip fries after every first move from floor {floor}")
    } else if crossings(start, rules).is_none() {
        "an elevator for one item has to bring one back for each that it takes up".to_owned()
    } else {
        format!("no series of safe moves brings every item to floor {}", rules.floors)
    }
}

/// Names a chip that shuts a gap at the start, if there is one.
fn chip_in_the_way(facility: &Facility) -> Option<String> {
    let start = Some(facility.census()).filter(|start| start.is_safe(facility.rules.floors))?;
    let (gap, placement) =
        gaps(&start, facility.rules).find_map(|gap| Some((gap, gap.shut_by(start.elevator)?)))?;
    let element = facility.placements().position(|own| own == placement)?;
    Some(format!(
        "the {} on floor {} is in the way: the generators on floors {} and {} can never meet, since \
         a chip that one of them would fry always stays between them",
        facility.item(element as u32, ItemKind::Microchip),
        placement.microchip() + 1,
        gap.below + 1,
        gap.above + 1,
    ))
}
