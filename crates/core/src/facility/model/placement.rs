//! The *placement* of a pair: the floor of its generator and the floor of its microchip.

use super::building::{Floor, ItemKind, MAX_FLOORS};

pub(crate) const PLACEMENTS: usize = MAX_FLOORS * MAX_FLOORS;

/// The floors of one pair's generator and microchip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(u8);

impl Placement {
    /// Both items on the first floor.
    pub(crate) const GROUND: Self = Self::new(0, 0);

    pub(crate) const fn new(generator: Floor, microchip: Floor) -> Self {
        Self(generator * MAX_FLOORS as u8 + microchip)
    }

    /// Every placement of a building of `floors`.
    pub(crate) fn all(floors: u8) -> impl Iterator<Item = Self> + Clone {
        (0..floors)
            .flat_map(move |generator| (0..floors).map(move |chip| Self::new(generator, chip)))
    }

    /// The generator's floor.
    pub const fn generator(self) -> Floor {
        self.0 / MAX_FLOORS as u8
    }

    /// The microchip's floor.
    pub const fn microchip(self) -> Floor {
        self.0 % MAX_FLOORS as u8
    }

    /// The higher of the two floors.
    pub(crate) fn highest(self) -> Floor {
        self.generator().max(self.microchip())
    }

    /// The floor of the item of that `kind`.
    pub fn floor(self, kind: ItemKind) -> Floor {
        match kind {
            ItemKind::Generator => self.generator(),
            ItemKind::Microchip => self.microchip(),
        }
    }

    /// This placement after the item of that `kind` has moved to `floor`.
    pub(crate) fn with(self, kind: ItemKind, floor: Floor) -> Self {
        match kind {
            ItemKind::Generator => Self::new(floor, self.microchip()),
            ItemKind::Microchip => Self::new(self.generator(), floor),
        }
    }

    /// Whether the microchip is away from its generator.
    pub(crate) fn is_split(self) -> bool {
        self.generator() != self.microchip()
    }

    /// A number below [`PLACEMENTS`].
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % PLACEMENTS
    }
}

impl std::fmt::Display for Placement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({},{})", self.generator() + 1, self.microchip() + 1)
    }
}
