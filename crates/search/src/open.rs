//! A*'s queue of open states.
//!
//! The next state to expand is often a child of the last one. So the best ticket since the last pop
//! waits beside the heap, and enters it only if the heap has a better one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::meter::Meter;
use crate::registry::Id;
use crate::{Cost, Stop};

/// A place in the queue: the lowest total goes first, then the lowest tie-break, then the newest.
/// All three are in one number, to be compared at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(Reverse<u128>);

impl Ticket {
    #[inline]
    pub fn new(id: Id, total: Cost, tie_break: u32) -> Self {
        Self(Reverse(
            u128::from(total) << 64 | u128::from(tie_break) << 32 | u128::from(Id::MAX - id),
        ))
    }

    #[inline]
    pub fn id(self) -> Id {
        Id::MAX - self.0.0 as Id
    }

    /// The cost so far plus the bound.
    #[inline]
    pub fn total(self) -> Cost {
        (self.0.0 >> 64) as Cost
    }
}

#[derive(Default)]
pub(crate) struct Open {
    heap: BinaryHeap<Ticket>,
    beside: Option<Ticket>,
}

impl Open {
    pub fn least_total(&self) -> Option<Cost> {
        self.beside.max(self.heap.peek().copied()).map(Ticket::total)
    }

    #[inline]
    pub fn push(&mut self, ticket: Ticket, meter: &mut Meter) -> Result<(), Stop> {
        let rival = self.beside;
        self.beside = rival.max(Some(ticket));
        rival.map_or(Ok(()), |rival| meter.push(&mut self.heap, rival.min(ticket)))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Ticket> {
        let Some(ticket) = self.beside.take() else { return self.heap.pop() };
        match self.heap.peek_mut() {
            Some(mut top) if *top > ticket => Some(std::mem::replace(&mut *top, ticket)),
            _ => Some(ticket),
        }
    }
}
