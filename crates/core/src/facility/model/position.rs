//! The plain rules: one move on named items, and what can be wrong with it.
//!
//! This module alone decides whether a move is legal for `verify`. It shares the basic types with
//! the solvers' move generator, but none of its reasoning about loads or frying.

use super::building::{Direction, Floor, ItemKind, MAX_FLOORS};
use super::facility::Facility;
use super::item::{Element, Item, Move};
use super::placement::Placement;

/// A microchip on a floor with a generator, but without its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "on floor {floor} the {generator} generator fries the {microchip} microchip, whose own generator is on floor {shield_floor}"
)]
pub struct Frying<'a> {
    /// The element of the chip that fries.
    pub microchip: Element<'a>,
    /// The element of a generator that fries it.
    pub generator: Element<'a>,
    /// Where that happens, counted from 1.
    pub floor: u8,
    /// Where the chip's own generator is, counted from 1.
    pub shield_floor: u8,
}

/// The rule that a move breaks. Floors count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Violation<'a> {
    #[error("there is no floor {floor}: the elevator cannot go {direction} from here")]
    NoSuchFloor { floor: u8, direction: Direction },
    #[error("the elevator is empty; it needs at least one item to move")]
    Empty,
    #[error("the elevator is overloaded: {items} items, and it holds {capacity}")]
    Overloaded { items: usize, capacity: u8 },
    #[error("the {item} is named twice")]
    Twice { item: Item<'a> },
    #[error(
        "the {item} is not there: it is on floor {floor}, and the elevator on floor {elevator}"
    )]
    Absent { item: Item<'a>, floor: u8, elevator: u8 },
    #[error("the {item} belongs to another facility")]
    Foreign { item: Item<'a> },
    #[error("{0}")]
    Fries(Frying<'a>),
}

/// Where the elevator and every item are.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub(crate) facility: &'a Facility,
    pub(crate) elevator: Floor,
    /// The floors of each element's two items.
    pub(crate) placements: Vec<Placement>,
    /// These two counts for each floor are kept up to date, so that a move takes constant time.
    generators: [u32; MAX_FLOORS],
    unshielded_chips: [u32; MAX_FLOORS],
}

impl<'a> Position<'a> {
    #[doc(hidden)]
    pub fn new(facility: &'a Facility, elevator: Floor, placements: Vec<Placement>) -> Self {
        let mut generators = [0; MAX_FLOORS];
        let mut unshielded_chips = [0; MAX_FLOORS];
        for placement in &placements {
            generators[usize::from(placement.generator())] += 1;
            unshielded_chips[usize::from(placement.microchip())] += u32::from(placement.is_split());
        }
        Self { facility, elevator, placements, generators, unshielded_chips }
    }

    /// The facility that this is a position of.
    pub fn facility(&self) -> &'a Facility {
        self.facility
    }

    /// The elevator's floor, counted from 1.
    pub fn elevator(&self) -> u8 {
        self.elevator + 1
    }

    /// Every item with its floor, counted from 1, in the order of [`Facility::items`].
    pub fn items(&self) -> impl Iterator<Item = (Item<'a>, u8)> {
        self.facility.items().map(|item| (item, self.floor(item) + 1))
    }

    /// Whether every item is on the top floor.
    pub fn is_goal(&self) -> bool {
        let top = self.facility.rules.top();
        self.placements.iter().all(|&placement| placement == Placement::new(top, top))
    }

    /// Makes a move. If it breaks a rule, the position stays as it was.
    ///
    /// An item of another facility breaks one, unless its element has the same place in the order,
    /// the same name and the same starting floors in both.
    pub fn apply(&mut self, ride: &Move<'a>) -> Result<(), Violation<'a>> {
        let from = self.elevator;
        let to = self.destination(ride.direction)?;
        self.check_load(&ride.items)?;
        self.carry(&ride.items, to);
        match self.frying() {
            None => Ok(()),
            Some(frying) => {
                self.carry(&ride.items, from);
                Err(Violation::Fries(frying))
            }
        }
    }

    /// A microchip that fries here, if there is one.
    pub fn frying(&self) -> Option<Frying<'a>> {
        let is_unsafe =
            |floor: usize| self.generators[floor] > 0 && self.unshielded_chips[floor] > 0;
        let floor = (0..MAX_FLOORS).position(is_unsafe)? as Floor;
        let chip = self
            .placements
            .iter()
            .position(|placement| placement.microchip() == floor && placement.is_split())?;
        let generator =
            self.placements.iter().position(|placement| placement.generator() == floor)?;
        let element = |index| Element { facility: self.facility, index: index as u32 };
        Some(Frying {
            microchip: element(chip),
            generator: element(generator),
            floor: floor + 1,
            shield_floor: self.placements[chip].generator() + 1,
        })
    }

    pub(crate) fn floor(&self, item: Item) -> Floor {
        self.placements[item.element.index as usize].floor(item.kind)
    }

    fn destination(&self, direction: Direction) -> Result<Floor, Violation<'a>> {
        let floors = self.facility.floors();
        let floor = if direction == Direction::Up { floors + 1 } else { 0 };
        direction.from(self.elevator, floors).ok_or(Violation::NoSuchFloor { floor, direction })
    }

    fn check_load(&self, items: &[Item<'a>]) -> Result<(), Violation<'a>> {
        let capacity = self.facility.capacity();
        if items.is_empty() {
            return Err(Violation::Empty);
        }
        if items.len() > usize::from(capacity) {
            return Err(Violation::Overloaded { items: items.len(), capacity });
        }
        for (nth, &item) in items.iter().enumerate() {
            if !item.element.belongs_to(self.facility) {
                return Err(Violation::Foreign { item });
            }
            if items[..nth].contains(&item) {
                return Err(Violation::Twice { item });
            }
            let floor = self.floor(item) + 1;
            if floor != self.elevator() {
                return Err(Violation::Absent { item, floor, elevator: self.elevator() });
            }
        }
        Ok(())
    }

    /// Puts the elevator and `items` on floor `to`, whatever the rules say.
    pub(crate) fn carry(&mut self, items: &[Item], to: Floor) {
        self.elevator = to;
        for item in items {
            let placement = &mut self.placements[item.element.index as usize];
            self.unshielded_chips[usize::from(placement.microchip())] -=
                u32::from(placement.is_split());
            if item.kind == ItemKind::Generator {
                self.generators[usize::from(placement.generator())] -= 1;
                self.generators[usize::from(to)] += 1;
            }
            *placement = placement.with(item.kind, to);
            self.unshielded_chips[usize::from(placement.microchip())] +=
                u32::from(placement.is_split());
        }
    }
}

impl Facility {
    /// Where everything is before the first move.
    pub fn start(&self) -> Position<'_> {
        Position::new(self, self.elevator, self.placements().collect())
    }
}
