//! The building: its size and its elevator's (`Rules`), floors, directions, and the kinds of item.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The size of the building and of its elevator.
///
/// It prints as in the line with which a file states its rules: `floors=2 capacity=3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rules {
    /// How many floors there are. The goal is the highest.
    pub floors: u8,
    /// How many items the elevator holds.
    pub capacity: u8,
}

impl Rules {
    /// The rules of the original puzzle.
    pub const STANDARD: Self = Self { floors: 4, capacity: 2 };

    pub(crate) fn top(self) -> Floor {
        self.floors - 1
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "floors={} capacity={}", self.floors, self.capacity)
    }
}

/// A floor, counted from 0. The public API and all messages count from 1.
pub type Floor = u8;

/// The most floors that a facility may have.
pub const MAX_FLOORS: usize = 8;

/// The most items that an elevator may hold.
pub const MAX_CAPACITY: usize = 8;

pub(crate) const MAX_PAIRS: u32 = 10_000_000;

/// The two halves of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ItemKind {
    /// A generator shields its own microchip, and fries any other that is not shielded.
    Generator,
    /// A microchip must not share a floor with a generator, unless its own is there too.
    Microchip,
}

impl ItemKind {
    /// Both kinds, the generator first.
    pub const BOTH: [Self; 2] = [Self::Generator, Self::Microchip];

    pub(crate) fn partner(self) -> Self {
        match self {
            Self::Generator => Self::Microchip,
            Self::Microchip => Self::Generator,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Microchip => "microchip",
        }
    }

    /// The letter that ends an abbreviation.
    pub fn letter(self) -> char {
        match self {
            Self::Generator => 'G',
            Self::Microchip => 'M',
        }
    }
}

impl fmt::Display for ItemKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Which way the elevator goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards the top floor.
    Up,
    /// Towards the first floor.
    Down,
}

impl Direction {
    /// The floor next to `floor` in a building of `floors`.
    #[inline]
    pub(crate) fn from(self, floor: Floor, floors: u8) -> Option<Floor> {
        match self {
            Self::Up => Some(floor + 1).filter(|&next| next < floors),
            Self::Down => floor.checked_sub(1),
        }
    }

    /// The direction of a ride `from` one floor `to` another.
    pub fn between(from: Floor, to: Floor) -> Self {
        if to > from { Self::Up } else { Self::Down }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Up => "up",
            Self::Down => "down",
        })
    }
}
