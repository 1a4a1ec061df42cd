//! Elements, items and moves. They borrow their facility, so each can say its own name.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::{Facility, Floor};

/// The element of one generator and one microchip. It prints as its name, and compares by its
/// place among the facility's elements.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub(super) facility: &'a Facility,
    pub(crate) index: u32,
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Element<'_> {}

impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.facility.name(self.index).fmt(f)
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Element<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The two halves of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ItemKind {
    /// Shields its own microchip and fries all others.
    Generator,
    /// Must not meet a generator without its own.
    Microchip,
}

impl ItemKind {
    pub(crate) const BOTH: [Self; 2] = [Self::Generator, Self::Microchip];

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
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Generator => 'G',
            Self::Microchip => 'M',
        }
    }

    /// Splits an abbreviation such as `CoM` into its prefix and its kind.
    pub(crate) fn split_abbreviation(word: &str) -> Option<(&str, Self)> {
        Self::BOTH.into_iter().find_map(|kind| {
            let prefix = word.strip_suffix(|c: char| c.eq_ignore_ascii_case(&kind.letter()))?;
            (!prefix.is_empty()).then_some((prefix, kind))
        })
    }
}

impl fmt::Display for ItemKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A generator or a microchip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Item<'a> {
    /// Which pair it belongs to.
    pub element: Element<'a>,
    /// Which half of the pair it is.
    pub kind: ItemKind,
}

impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.element.fmt(f)?;
        f.write_str(" ")?;
        self.kind.fmt(f)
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

    pub(crate) fn between(from: Floor, to: Floor) -> Self {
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

/// A ride of the elevator, legal or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move<'a> {
    /// Which way it goes.
    pub direction: Direction,
    /// What it carries.
    pub items: Vec<Item<'a>>,
}

impl<'a> Move<'a> {
    /// A ride with `items`.
    pub fn new(direction: Direction, items: impl IntoIterator<Item = Item<'a>>) -> Self {
        Self { direction, items: items.into_iter().collect() }
    }
}

impl fmt::Display for Move<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.direction.fmt(f)?;
        self.items.iter().enumerate().try_for_each(|(nth, item)| {
            f.write_str(if nth == 0 { " " } else { ", " })?;
            item.fmt(f)
        })
    }
}
