//! What A* asks of an open list, and the usual one: a binary heap, with a stack in front of it as a
//! fast path.
//!
//! Most of the time, the next state to expand is a child of the last one, with the same f-value
//! (`total`). An entry whose total is no higher than the last one popped, and that beats the top of
//! the stack, goes on the stack and never passes through the heap. The stack thus stays sorted, and
//! the best entry is the better of the two tops.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::memory::budget::Budget;
use crate::memory::registry::Id;
use crate::{Cost, Stop};

/// A state that waits to be expanded.
#[derive(Clone, Copy)]
pub(crate) struct Open {
    pub id: Id,
    /// The g-value.
    pub cost: Cost,
    /// The f-value.
    pub total: Cost,
    pub tie_break: u32,
}

/// A priority queue by total. How it breaks ties decides how much work A* does, but not its result.
pub(crate) trait OpenList<State> {
    fn push(&mut self, open: Open, state: &State, budget: &mut Budget) -> Result<(), Stop>;

    /// Removes an entry with the least total, and returns its state's number and that total.
    fn pop(&mut self, budget: &mut Budget) -> Result<Option<(Id, Cost)>, Stop>;

    /// A second bound, which is too slow to work out before a state has been popped.
    #[inline]
    fn deferred_bound(&self, _: &State) -> Option<Cost> {
        Some(0)
    }

    /// Tells the list that a state with this `cost` is about to be expanded.
    #[inline]
    fn note_expansion(&mut self, _cost: Cost) {}
}

/// An entry of the heap: the lowest total goes first, then the lowest tie-break, then the
/// newest state. All three are packed into one integer, so ordering takes a single comparison.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenEntry(Reverse<u128>);

impl OpenEntry {
    #[inline]
    fn new(id: Id, total: Cost, tie_break: u32) -> Self {
        Self(Reverse(
            u128::from(total) << 64 | u128::from(tie_break) << 32 | u128::from(Id::MAX - id),
        ))
    }

    #[inline]
    fn id(self) -> Id {
        Id::MAX - self.packed() as Id
    }

    /// The f-value: the cost so far plus the bound.
    #[inline]
    fn total(self) -> Cost {
        (self.packed() >> 64) as Cost
    }

    #[inline]
    fn packed(self) -> u128 {
        let Self(Reverse(packed)) = self;
        packed
    }
}

#[derive(Default)]
pub(crate) struct Heap {
    heap: BinaryHeap<OpenEntry>,
    /// The entries that bypass the heap. They are sorted, with the best on top.
    stack: Vec<OpenEntry>,
    /// The total of the last entry popped.
    last_total: Cost,
}

impl<State> OpenList<State> for Heap {
    #[inline]
    fn push(&mut self, open: Open, _: &State, budget: &mut Budget) -> Result<(), Stop> {
        let entry = OpenEntry::new(open.id, open.total, open.tie_break);
        if open.total <= self.last_total && self.stack.last() < Some(&entry) {
            budget.push(&mut self.stack, entry)
        } else {
            budget.push(&mut self.heap, entry)
        }
    }

    #[inline]
    fn pop(&mut self, _: &mut Budget) -> Result<Option<(Id, Cost)>, Stop> {
        let best =
            if self.stack.last() > self.heap.peek() { self.stack.pop() } else { self.heap.pop() };
        Ok(best.map(|entry| {
            self.last_total = entry.total();
            (entry.id(), entry.total())
        }))
    }
}
