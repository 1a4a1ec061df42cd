//! One way to read the positions of a path, and the moves that a position means under it.

use std::fmt;

use itertools::Itertools;

use crate::facility::model::building::{Direction, Floor, ItemKind};
use crate::facility::model::item::Move;
use crate::facility::model::position::Position;
use crate::text::name_lookup::NameLookup;
use crate::text::position::convention::{Convention, Misfit};
use crate::text::position::observation::Observation;
use crate::text::position::written::WrittenPosition;

/// The most sets of items that are tried in order to name an illegal move.
const MOST_LOADS_TRIED: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Reading {
    pub convention: Convention,
    /// Whether the names are the puzzle's, so that each item can be followed.
    pub is_by_name: bool,
}

/// How a position of a path follows from the one that has been reached.
pub(super) enum Transition<'a> {
    /// It is that very position. The flag says whether it shows the elevator.
    Same(bool),
    /// Any of these legal moves leads to it. There is at least one.
    Legal(Vec<Move<'a>>),
    /// This ride leads to it, and breaks a rule.
    Illegal(Move<'a>),
    /// No ride leads to it, for this reason.
    Impossible(String),
    /// It has no meaning. This completes a sentence about it.
    Unreadable(String),
}

impl From<Misfit> for Transition<'_> {
    fn from(misfit: Misfit) -> Self {
        match misfit {
            Misfit::Damaged(reason) => Self::Impossible(reason),
            Misfit::Unreadable(has) => Self::Unreadable(has),
        }
    }
}

impl Reading {
    pub fn transition<'a>(
        self,
        from: &Position<'a>,
        shown: &WrittenPosition,
        lookup: &NameLookup,
    ) -> Transition<'a> {
        let found = match self.is_by_name {
            true => self.by_name(from, shown, lookup),
            false => self.convention.observe(shown, from.facility).map(|to| by_floors(from, &to)),
        };
        found.unwrap_or_else(Transition::from)
    }

    /// The move is the difference between the two positions, item by item.
    fn by_name<'a>(
        self,
        from: &Position<'a>,
        shown: &WrittenPosition,
        lookup: &NameLookup,
    ) -> Result<Transition<'a>, Misfit> {
        let facility = from.facility;
        let other_names =
            || Misfit::Unreadable("does not have the names of the puzzle's elements".to_owned());
        self.convention.observe(shown, facility)?;
        let WrittenPosition::Drawn(sketch) = shown else { return Err(other_names()) };
        let (elevator, placements) = self.convention.placements(shown, sketch, facility)?;
        let elements: Vec<_> = sketch
            .names
            .iter()
            .map(|name| lookup.find(name))
            .try_collect()
            .map_err(|_| other_names())?;
        // Names that differ only in letter case are numbered anew in each position.
        if sketch.is_by_case || !elements.iter().all_unique() {
            return Err(other_names());
        }
        let items = elements.into_iter().zip(placements).sorted().cartesian_product(ItemKind::BOTH);
        let placed = items.map(|((element, placement), kind)| {
            (facility.item(element, kind), placement.floor(kind))
        });
        let moved = placed.filter(|&(item, floor)| floor != from.floor(item)).collect_vec();
        let to = elevator.or(moved.first().map(|&(_, floor)| floor)).unwrap_or(from.elevator);
        if to == from.elevator && moved.is_empty() {
            return Ok(Transition::Same(elevator.is_some()));
        }
        let stray = moved.iter().find(|&&(_, floor)| floor != to);
        let stray = stray.map(|(item, floor)| {
            format!("the {item} gets to floor {} without the elevator", floor + 1)
        });
        if let Some(reason) = elevator_fault(from.elevator, to).or(stray) {
            return Ok(Transition::Impossible(reason));
        }
        let ride = Move::new(
            Direction::between(from.elevator, to),
            moved.into_iter().map(|(item, _)| item),
        );
        Ok(if from.clone().apply(&ride).is_ok() {
            Transition::Legal(vec![ride])
        } else {
            Transition::Illegal(ride)
        })
    }
}

/// Without names, a move is any that leads `from` the position to one that looks like `to`.
fn by_floors<'a>(from: &Position<'a>, to: &Observation) -> Transition<'a> {
    if to.shows(from) {
        return Transition::Same(to.elevator.is_some());
    }
    let leads_there = |ride: &Move<'a>| {
        let mut after = from.clone();
        after.apply(ride).is_ok() && to.shows(&after)
    };
    let legal = from.legal_moves().into_iter().filter(leads_there).collect_vec();
    if !legal.is_empty() {
        return Transition::Legal(legal);
    }
    if let Some(reason) = to.elevator.and_then(|floor| elevator_fault(from.elevator, floor)) {
        return Transition::Impossible(reason);
    }
    let reason = "no single ride of the elevator leads from the previous position to this one";
    any_ride(from, to)
        .map_or_else(|| Transition::Impossible(reason.to_owned()), Transition::Illegal)
}

/// A ride `from` the position `to` the observation, whatever the rules say.
fn any_ride<'a>(from: &Position<'a>, to: &Observation) -> Option<Move<'a>> {
    let here = from
        .items()
        .filter(|&(_, floor)| floor == from.elevator())
        .map(|(item, _)| item)
        .collect_vec();
    let staying = to.counts[usize::from(from.elevator)].iter().map(|&count| count as usize).sum();
    let loads =
        here.iter().copied().combinations(here.len().checked_sub(staying)?).take(MOST_LOADS_TRIED);
    loads.cartesian_product([Direction::Up, Direction::Down]).find_map(|(items, direction)| {
        let mut after = from.clone();
        after.carry(&items, direction.from(from.elevator, from.facility.floors())?);
        to.shows(&after).then(|| Move::new(direction, items))
    })
}

/// Why the elevator cannot go `from` one floor `to` the other in one move, if it cannot.
fn elevator_fault(from: Floor, to: Floor) -> Option<String> {
    let (from, to) = (from + 1, to + 1);
    match from.abs_diff(to) {
        0 => Some(format!(
            "the elevator stays on floor {from}; a move takes it one floor up or down"
        )),
        1 => None,
        _ => Some(format!(
            "the elevator jumps from floor {from} to floor {to}; it stops at every floor"
        )),
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.convention.fmt(f)?;
        f.write_str(if self.is_by_name {
            ""
        } else {
            ", matched to the puzzle's elements by their floors"
        })
    }
}
