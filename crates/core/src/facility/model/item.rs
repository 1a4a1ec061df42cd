//! Elements, items and moves. They borrow their facility, so each can say its own name.

use std::fmt;

use serde::{Serialize, Serializer};

use super::building::{Direction, ItemKind};
use super::facility::Facility;

/// The element of one generator and one microchip. It prints as its name, and compares by its
/// place among the facility's elements.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub(crate) facility: &'a Facility,
    pub(crate) index: u32,
}

impl Element<'_> {
    /// Whether `facility` has this very element: in the same place, with the same name and the same
    /// starting floors. That holds for a copy of its own facility, and for its part 2.
    #[inline]
    pub(super) fn belongs_to(self, facility: &Facility) -> bool {
        std::ptr::eq(self.facility, facility)
            || (self.index < facility.pairs() && facility.shares_element(self.facility, self.index))
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Element<'_> {}

impl Element<'_> {
    /// Its place among the facility's elements, counted from 0.
    pub fn index(self) -> u32 {
        self.index
    }
}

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

/// A generator or a microchip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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

/// A ride of the elevator, legal or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

impl Facility {
    /// Every item: each element's generator, then its microchip.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        (0..self.pairs()).flat_map(|index| ItemKind::BOTH.map(|kind| self.item(index, kind)))
    }

    pub(crate) fn item(&self, index: u32, kind: ItemKind) -> Item<'_> {
        Item { element: Element { facility: self, index }, kind }
    }
}
