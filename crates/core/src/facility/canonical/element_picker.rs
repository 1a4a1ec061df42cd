//! Turns loads back into moves with named items.
//!
//! A load only says which placements its pairs come from. Pairs with the same placement are
//! interchangeable, so any of them will do. A stack of elements for each placement gives one in
//! constant time.

use super::census::Census;
use super::move_generator::Load;
use crate::facility::model::building::{Direction, MAX_CAPACITY};
use crate::facility::model::facility::Facility;
use crate::facility::model::item::Move;
use crate::facility::model::placement::{PLACEMENTS, Placement};
use crate::facility::model::position::Position;

/// Which elements are in each placement.
#[derive(Clone)]
pub(crate) struct ElementPicker<'a> {
    facility: &'a Facility,
    stacks: [Vec<u32>; PLACEMENTS],
}

impl<'a> ElementPicker<'a> {
    /// Keeps the first `most` elements of each placement, the first of them on top.
    pub fn new(
        facility: &'a Facility,
        placements: impl Iterator<Item = Placement>,
        most: usize,
    ) -> Self {
        let mut stacks = [const { Vec::new() }; PLACEMENTS];
        for (element, placement) in (0..).zip(placements) {
            if stacks[placement.index()].len() < most {
                stacks[placement.index()].push(element);
            }
        }
        for stack in &mut stacks {
            stack.reverse();
        }
        Self { facility, stacks }
    }

    /// Picks elements for `load`, and moves them.
    pub fn name(&mut self, load: Load) -> Move<'a> {
        let items = load.shifts().filter_map(|shift| {
            let element = self.stacks[shift.from.index()].pop()?;
            self.stacks[shift.to.index()].push(element);
            Some(self.facility.item(element, shift.kind))
        });
        Move::new(Direction::between(load.from, load.to), items)
    }
}

impl<'a> Position<'a> {
    /// The legal moves, up to renaming: of moves that differ only in which of some pairs with the
    /// same two floors they take, one is listed. So the list is short however many pairs there are.
    pub fn legal_moves(&self) -> Vec<Move<'a>> {
        self.moves_with_censuses().into_iter().map(|(ride, _)| ride).collect()
    }

    /// The legal moves, each with the census that it leads to.
    pub fn moves_with_censuses(&self) -> Vec<(Move<'a>, Census)> {
        let census = self.census();
        let picker =
            ElementPicker::new(self.facility, self.placements.iter().copied(), MAX_CAPACITY);
        let loads = census.loads(self.facility.rules).into_iter();
        loads.map(|load| (picker.clone().name(load), census.after(load))).collect()
    }
}
