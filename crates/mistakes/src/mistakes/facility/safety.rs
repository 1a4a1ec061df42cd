//! The safety test, right and wrong.

use super::layout::{Floor, Layout, Pair};

/// When a solver takes a position to be safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) enum Safety {
    Correct,
    Always,
    /// Only a generator that is away from its own chip fries others.
    PairedGeneratorHarmless,
    /// Any generator with the same initial shields a chip.
    ByInitial,
    SkipsFloor(Floor),
    /// Only the elevator's floor is tested.
    ArrivalOnly,
    /// A floor is safe if it has no generator, or no fewer generators than chips.
    ByCounts,
}

impl Safety {
    /// Whether this test passes `layout`. Pairs with the same entry in `initials` share an initial.
    pub(super) fn passes(self, layout: &Layout, initials: &[Option<char>]) -> bool {
        let pairs = layout.pairs();
        let has_generator = |floor| pairs.iter().any(|pair| pair.generator == floor);
        let fries = |pair: &Pair| pair.is_split() && has_generator(pair.microchip);
        let mut fried = pairs.iter().enumerate().filter(|(_, pair)| fries(pair));
        // Every wrong test is too lenient. So each is asked to excuse the chips that really fry.
        fried.all(|(chip, pair)| {
            let floor = pair.microchip;
            let mut generators = (0..pairs.len()).filter(|&other| pairs[other].generator == floor);
            match self {
                Self::Correct => false,
                Self::Always => true,
                Self::PairedGeneratorHarmless => generators.all(|other| !pairs[other].is_split()),
                Self::ByInitial => {
                    initials[chip].is_some()
                        && generators.any(|other| initials[other] == initials[chip])
                }
                Self::SkipsFloor(skipped) => floor == skipped,
                Self::ArrivalOnly => floor != layout.elevator,
                Self::ByCounts => {
                    let is_chip_here = |pair: &&Pair| pair.microchip == floor;
                    generators.count() >= pairs.iter().filter(is_chip_here).count()
                }
            }
        })
    }
}
