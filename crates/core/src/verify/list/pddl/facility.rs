//! Reads a planner's plan for a facility. Its actions from `depart` to `arrive` make one move.

use itertools::Itertools;

use super::action::{inapplicable, next_action};
use crate::ReadError;
use crate::facility::model::building::{Direction, Floor, ItemKind};
use crate::facility::model::facility::Facility;
use crate::facility::model::item::Move;
use crate::verify::list::sections::Section;

/// The next move of a planner's plan, and its line, with the `elevator` on that floor. The checks
/// are passed over, since the replay makes its own.
pub(crate) fn next_move<'a>(
    section: &mut Section,
    facility: &'a Facility,
    elevator: Floor,
) -> Result<Option<(Move<'a>, usize)>, ReadError> {
    let index = |name: &str, prefix| name.strip_prefix(prefix)?.parse::<u32>().ok()?.checked_sub(1);
    let is_here = |floor: &str| index(floor, 'f') == Some(elevator.into());
    let mut ride: Option<(Move, usize)> = None;
    while let Some(words) = next_action(section)? {
        let words = words.iter().map(String::as_str).collect_vec();
        match (&words[..], &mut ride) {
            (["check-alone" | "check-shielded", ..], None) => {}
            (["depart", from, to], None) if is_here(from) => {
                let to = index(to, 'f')
                    .filter(|to| to.abs_diff(elevator.into()) == 1)
                    .ok_or_else(|| inapplicable(section))?;
                ride = Some((
                    Move::new(Direction::between(elevator, to as Floor), []),
                    section.line().number,
                ));
            }
            ([action @ ("carry-generator" | "carry-chip"), element, from, ..], Some((ride, _)))
                if is_here(from) =>
            {
                let kind =
                    if *action == "carry-chip" { ItemKind::Microchip } else { ItemKind::Generator };
                let element = index(element, 'e').filter(|&element| element < facility.pairs());
                ride.items.push(facility.item(element.ok_or_else(|| inapplicable(section))?, kind));
            }
            (["arrive", ..], Some(_)) => return Ok(ride),
            _ => return Err(inapplicable(section)),
        }
    }
    ride.map_or(Ok(None), |(_, line)| {
        Err(ReadError::syntax(
            "the plan ends before this ride arrives: its `depart` has no `arrive`",
        )
        .near(line, 1))
    })
}
