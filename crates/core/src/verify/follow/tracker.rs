//! Follows a path under every reading that fits its start.
//!
//! A *candidate* is a reading with a position that legal moves can have reached while looking like
//! the path so far. So the path is legal exactly as long as one is left, and the fault that is
//! reported is that of a reading which lasted longest. Moves are played as soon as all candidates
//! agree on them, which keeps the memory small however long the path is.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::reading::{Reading, Transition};
use crate::ReadError;
use crate::facility::model::item::Move;
use crate::facility::model::position::Position;
use crate::text::name_lookup::NameLookup;
use crate::text::position::convention::{Convention, ListFormat};
use crate::text::position::written::WrittenPosition;
use crate::verify::list::entries::KeptLine;
use crate::verify::list::json::Next;
use crate::verify::replay::facility::Replay;

/// The most moves that all candidates together may hold without having played them.
const MOST_UNSETTLED_MOVES: usize = 20_000;

pub(super) struct Tracker<'a, 'r> {
    lookup: &'r NameLookup,
    /// The readings that have met no fault, the more usual ones first. There is at least one.
    pub readings: Vec<Reading>,
    /// There are none while all agree with the replay.
    candidates: Vec<Candidate<'a>>,
    /// Whether the next position is the first, which may show where the replay is.
    pub is_at_start: bool,
    /// The move into the latest position, unless that was a repeat.
    pub last_move: Option<Move<'a>>,
}

#[derive(Clone)]
struct Candidate<'a> {
    reading: usize,
    position: Position<'a>,
    /// The moves to it that have not been played, each with its line.
    unplayed: Vec<(Move<'a>, usize)>,
}

impl<'a, 'r> Tracker<'a, 'r> {
    /// The tracker for a path whose first `positions` are these, if it begins at `start` or one ride
    /// from there. If it has the puzzle's names, then they have to fit too.
    pub fn new<'p>(
        positions: impl Iterator<Item = &'p WrittenPosition> + Clone,
        start: &Position<'a>,
        formats: &[ListFormat],
        lookup: &'r NameLookup,
    ) -> Option<Self> {
        let first = positions.clone().next()?;
        let conventions = Convention::all(first, start.facility, formats);
        let most_items = usize::from(start.facility.capacity()) + 1;
        let [by_name, by_floors] = [true, false].map(|is_by_name| {
            let moves = |&convention: &Convention| match (Reading { convention, is_by_name })
                .transition(start, first, lookup)
            {
                Transition::Same(_) => Some((0, convention)),
                Transition::Legal(_) => Some((1, convention)),
                // Only names can tell an illegal first move from a path for another puzzle.
                Transition::Illegal(ride) if is_by_name && ride.items.len() <= most_items => {
                    Some((2, convention))
                }
                _ => None,
            };
            conventions
                .iter()
                .filter_map(moves)
                .sorted_by_key(|&(distance, _)| distance)
                .collect_vec()
        });
        // Names that fit less well than the floors alone may be the puzzle's only by chance.
        let are_names_sure = by_name
            .first()
            .is_some_and(|&(named, _)| by_floors.first().is_none_or(|&(other, _)| named <= other));
        let by_floors = if are_names_sure { Vec::new() } else { by_floors };
        let counts_steps = |convention: Convention, index| {
            let numbers = positions
                .clone()
                .filter_map(|shown| convention.spare_numbers(shown).get(index).copied());
            numbers
                .tuple_windows()
                .all(|(before, after): (u32, u32)| after.checked_sub(before) == Some(1))
        };
        let mut readings = Vec::new();
        for (found, is_by_name) in [(by_floors, false), (by_name, true)] {
            let mut conventions = found.into_iter().map(|(_, convention)| convention).collect();
            Convention::prefer_shown_elevator(&mut conventions, counts_steps);
            readings.extend(
                conventions.into_iter().map(|convention| Reading { convention, is_by_name }),
            );
        }
        (!readings.is_empty()).then_some(Self {
            lookup,
            readings,
            candidates: Vec::new(),
            is_at_start: true,
            last_move: None,
        })
    }

    /// Goes on to the position that is `shown` on `line`. If no candidate can, the `replay` ends.
    pub fn follow(
        &mut self,
        shown: &WrittenPosition,
        line: &KeptLine,
        replay: &mut Replay<'a, '_>,
    ) -> Next {
        if self.candidates.is_empty() {
            let candidate = |reading| Candidate {
                reading,
                position: replay.position.clone(),
                unplayed: Vec::new(),
            };
            self.candidates = (0..self.readings.len()).map(candidate).collect();
        }
        let is_at_start = std::mem::take(&mut self.is_at_start);
        let (mut next, mut faults) = (Vec::new(), Vec::new());
        for candidate in std::mem::take(&mut self.candidates) {
            match self.readings[candidate.reading].transition(
                &candidate.position,
                shown,
                self.lookup,
            ) {
                // Without the elevator, a position that comes twice may be an empty ride.
                Transition::Same(has_elevator) if has_elevator || is_at_start => {
                    next.push((candidate, None))
                }
                Transition::Legal(rides) => next.extend(
                    rides.into_iter().map(|ride| (candidate.after(&ride, line.number), Some(ride))),
                ),
                fault => faults.push((candidate, fault)),
            }
        }
        self.last_move = next.first().and_then(|(_, ride)| ride.clone());
        self.candidates = next
            .into_iter()
            .map(|(candidate, _)| candidate)
            .unique_by(Candidate::up_to_renaming)
            .collect();
        if let Some((candidate, fault)) = faults
            .into_iter()
            .filter(|_| self.candidates.is_empty())
            .find_or_first(|(_, fault)| !matches!(fault, Transition::Unreadable(_)))
        {
            self.candidates.push(candidate);
            self.settle(replay);
            return reject(fault, line, replay);
        }
        if self.candidates.iter().map(|candidate| &candidate.unplayed).all_equal() {
            self.settle(replay);
        } else if self.candidates.iter().map(|candidate| candidate.unplayed.len()).sum::<usize>()
            > MOST_UNSETTLED_MOVES
        {
            let error = ReadError::limit("too many plans fit these positions");
            return Err(
                line.locate(error.with_help("print each item by its name, on floors with labels"))
            );
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Plays the moves to the candidate that is nearest to the goal, and keeps only the readings that
    /// agree. If even that one has lost steps, then so has the plan, whichever was meant.
    pub fn settle(&mut self, replay: &mut Replay<'a, '_>) {
        let mut candidates = std::mem::take(&mut self.candidates);
        if !candidates.iter().map(|candidate| &candidate.unplayed).all_equal() {
            candidates.sort_by_cached_key(|candidate| {
                candidate.position.distance(&replay.monitor).ok().flatten().unwrap_or(u32::MAX)
            });
        }
        let Some(best) = candidates.first() else { return };
        let agreeing = candidates.iter().filter(|candidate| candidate.unplayed == best.unplayed);
        self.readings = agreeing.map(|candidate| self.readings[candidate.reading]).collect();
        for (ride, line) in candidates.swap_remove(0).unplayed {
            _ = replay.play(ride, line);
        }
    }
}

impl<'a> Candidate<'a> {
    fn after(&self, ride: &Move<'a>, line: usize) -> Self {
        let mut next = self.clone();
        // The ride is one of the legal moves from here.
        _ = next.position.apply(ride);
        next.unplayed.push((ride.clone(), line));
        next
    }

    fn up_to_renaming(&self) -> impl Eq + std::hash::Hash + use<> {
        (self.reading, self.position.census())
    }
}

/// Ends the `replay` at the position on `line`, which has this `fault`.
fn reject<'a>(fault: Transition<'a>, line: &KeptLine, replay: &mut Replay<'a, '_>) -> Next {
    let reason = match fault {
        Transition::Unreadable(has) => {
            return Err(line
                .locate(ReadError::inconsistent(format!("the position that begins here {has}"))));
        }
        // The replay will name the rule that the ride breaks.
        Transition::Illegal(ride) => return Ok(replay.play(ride, line.number)),
        Transition::Impossible(reason) => reason,
        Transition::Same(_) | Transition::Legal(_) => {
            "no item has moved since the previous position".to_owned()
        }
    };
    Ok(replay.reject(None, reason, line.number))
}
