//! The mistakes that need no search of their own: formulas, and a pair that is lost in parsing.

use itertools::Itertools;
use rtg_core::facility::{Facility, crossings_bound};
use rtg_core::{Monitor, Part, Puzzle, Settings, Stop};

use super::layout::totals;
use crate::mistakes::trial::{Trial, distance};

/// A copy of the facility without one pair is built name by name. With more pairs than this, that
/// takes too long.
const MOST_PAIRS_COPIED: u32 = 100_000;

/// The sum of 2n - 3 over the floors, where n items have to leave each. It ignores frying.
pub(in crate::mistakes) fn carry_formula(facility: &Facility) -> Trial {
    let totals = totals(facility.start().items().map(|(_, floor)| floor - 1));
    Ok(crossings_bound(totals, 1, facility.rules()).map(|steps| Some(steps).into()))
}

/// Part 1 plus 24, if the `puzzle` is a part 2.
pub(in crate::mistakes) fn plus_24(puzzle: &Puzzle, monitor: &Monitor) -> Trial {
    let Some(first) = puzzle.part(Part::One).ok().filter(|_| puzzle.is_part_two()) else {
        return Ok(None);
    };
    Ok(distance(&first, monitor)?.map(|steps| Some(steps + 24).into()))
}

/// Which pair a parser loses.
#[derive(Clone, Copy)]
pub(in crate::mistakes) enum LostPair {
    /// The pairs are counted from 0, in the order in which the text first names them.
    Listed(u32),
    Elerium,
}

impl LostPair {
    /// The right answer for what is left of `puzzle`, which is a part of the one `given`.
    pub fn solve(self, given: &Puzzle, puzzle: &Puzzle, monitor: &Monitor) -> Trial {
        let (Puzzle::Facility(given), Puzzle::Facility(facility)) = (given, puzzle) else {
            return Ok(None);
        };
        if facility.pairs() > MOST_PAIRS_COPIED {
            return Err(Stop::Memory);
        }
        let start = facility.start();
        let mut pairs = start
            .items()
            .tuples()
            .map(|((item, generator), (_, chip))| (item.element.to_string(), generator, chip))
            .collect_vec();
        let lost = match self {
            Self::Listed(nth) => {
                (nth < given.pairs().min(facility.pairs())).then_some(nth as usize)
            }
            Self::Elerium if puzzle.is_part_two() => {
                pairs.iter().rposition(|(name, ..)| name.starts_with("elerium"))
            }
            Self::Elerium => None,
        };
        let Some(lost) = lost else { return Ok(None) };
        pairs.remove(lost);
        let settings =
            Settings::default().with_floors(facility.floors()).with_capacity(facility.capacity());
        // Only a facility without any pair is refused, and that takes no steps.
        let Ok(rest) = Facility::new(pairs, start.elevator(), &settings) else {
            return Ok(Some(Some(0).into()));
        };
        Ok(Some(distance(&rest.into(), monitor)?.into()))
    }
}
