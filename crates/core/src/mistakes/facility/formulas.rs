//! The mistakes that need no search of their own: formulas, and a pair that is lost in parsing.

use rtg_search::Monitor;

use crate::facility::heuristic::carry::carry;
use crate::facility::model::facility::Facility;
use crate::facility::solve::distance;
use crate::mistakes::trial::Trial;

pub(in crate::mistakes) fn carry_formula(facility: &Facility) -> Trial {
    Ok(carry(&facility.census(), facility.rules).map(|steps| Some(steps).into()))
}

/// Part 2 of the `second` facility, from the answer without its two pairs.
pub(in crate::mistakes) fn plus_24(second: &Facility, monitor: &Monitor) -> Trial {
    if !second.is_part_two() {
        return Ok(None);
    }
    let steps = distance(&second.without_part_two_pairs().census(), second.rules, monitor)?;
    Ok(steps.map(|steps| Some(steps + 24).into()))
}

/// Which pair a parser loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) enum LostPair {
    /// Counted from 0, in the order in which the text first names them.
    Listed(u8),
    Elerium,
}

impl LostPair {
    /// The index of this pair's element, if `facility` has one.
    fn index(self, facility: &Facility) -> Option<u32> {
        match self {
            Self::Listed(nth) => {
                (usize::from(nth) < facility.listed_placements().len()).then_some(nth.into())
            }
            Self::Elerium if facility.is_part_two() => {
                (0..facility.pairs()).rfind(|&index| facility.name(index).stem == "elerium")
            }
            Self::Elerium => None,
        }
    }

    /// The right answer for what is left of `facility`.
    pub fn solve(self, facility: &Facility, monitor: &Monitor) -> Trial {
        let lost = self.index(facility).and_then(|index| facility.placements().nth(index as usize));
        let Some(placement) = lost else { return Ok(None) };
        let mut census = facility.census();
        census[placement] -= 1;
        Ok(Some(distance(&census, facility.rules, monitor)?.into()))
    }
}
