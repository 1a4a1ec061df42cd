//! Every start of a small facility, up to renaming. There are few enough to list.

use std::fmt;

use itertools::Itertools;
use rtg_core::Settings;
use rtg_core::facility::Facility;

/// The names for a start's pairs. All occur in real inputs, and differ in their first two letters.
#[derive(Clone, Copy, Debug)]
pub struct Names([&'static str; 5]);

impl Names {
    /// Two of these names begin with c and two with p, as in some real inputs.
    pub const SHARING_INITIALS: Self =
        Self(["promethium", "cobalt", "curium", "plutonium", "ruthenium"]);

    /// The names of a real input whose initials all differ, in an order that depends on the `seed`.
    pub fn with_different_initials(seed: u64) -> Self {
        let mut names = ["thulium", "plutonium", "strontium", "ruthenium", "curium"];
        let mut choices = seed;
        for last in (1..names.len() as u64).rev() {
            names.swap(last as usize, (choices % (last + 1)) as usize);
            choices /= last + 1;
        }
        Self(names)
    }
}

/// The floors of each pair's generator and microchip, counted from 1. The elevator is on floor 1.
///
/// It prints as `11,23,23`. The pairs are in the order in which the official wording names them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start(Vec<(u8, u8)>);

impl Start {
    /// Every start with that many `pairs` on the lowest `floors`, safe or not.
    pub fn all(pairs: usize, floors: u8) -> impl Iterator<Item = Self> {
        let placements = (1..=floors).cartesian_product(1..=floors);
        let lowest_first = placements.sorted_by_key(|&(generator, chip)| generator.min(chip));
        lowest_first.combinations_with_replacement(pairs).map(Self)
    }

    /// The start of `facility`.
    pub(crate) fn of(facility: &Facility) -> Self {
        Self(facility.start().items().map(|(_, floor)| floor).tuples().collect())
    }

    /// The start that prints as `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let pair = |digits: &str| digits.parse().ok().map(|number: u8| (number / 10, number % 10));
        text.split(',').map(pair).collect::<Option<_>>().map(Self)
    }

    /// This start under the standard rules, unless it has more pairs than there are `names`.
    pub fn facility(&self, names: Names) -> Option<Facility> {
        let names = names.0.get(..self.0.len())?;
        let pairs =
            names.iter().zip(&self.0).map(|(name, &(generator, chip))| (name, generator, chip));
        Facility::new(pairs, 1, &Settings::default()).ok()
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.iter().map(|(generator, chip)| format!("{generator}{chip}"));
        pairs.format(",").fmt(f)
    }
}
