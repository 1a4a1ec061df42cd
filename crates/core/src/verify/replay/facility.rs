//! Replays a facility's plan under the plain rules, to find its first illegal move.
//!
//! `follow` feeds the moves of a list in one at a time. Each legal one is passed on
//! to `facility_grader`, which compares the plan with the optimum.

use std::ops::ControlFlow;

use itertools::Itertools;
use rtg_search::Monitor;

use super::facility_grader::Grader;
use crate::common::english::count;
use crate::facility::canonical::census::Census;
use crate::facility::model::building::{Floor, ItemKind};
use crate::facility::model::facility::Facility;
use crate::facility::model::item::Move;
use crate::facility::model::position::Position;
use crate::text::floor_picture::FloorPicture;
use crate::verify::report::{BlamedMove, Report, Waste};
use crate::{ReadError, Step};

/// A picture of more pairs than this is too wide to read.
const MOST_PAIRS_DRAWN: u32 = 30;

/// The report keeps at most this many moves, so that memory does not grow with the list.
const MOST_RIDES_KEPT: usize = 5000;

/// Judges the moves that `feed` plays on a new replay of `facility`. `feed` returns a few words on
/// how it read them.
pub(crate) fn replay<'a>(
    facility: &'a Facility,
    monitor: &Monitor,
    on_waste: &mut dyn FnMut(Waste<'a>),
    feed: impl FnOnce(&mut Replay<'a, '_>) -> Result<String, ReadError>,
) -> Result<Report<'a>, ReadError> {
    let position = facility.start();
    if let Some(answer) = facility.unsafe_start() {
        let position = Some(describe(&position));
        return Ok(Report { position, ..Report::illegal_from_the_start(answer) });
    }
    let grader = Grader::new(facility, *monitor, on_waste);
    let mut replay = Replay {
        position,
        census: facility.census(),
        moves: 0,
        monitor: *monitor,
        rides: Vec::new(),
        illegal_ride: None,
        grader,
        illegal_move: None,
    };
    let read_as = feed(&mut replay)?;
    Ok(Report { read_as, ..replay.into_report() })
}

/// A plan as far as it has been read.
pub(crate) struct Replay<'a, 'g> {
    pub position: Position<'a>,
    /// The position's census, kept up to date move by move.
    census: Census,
    pub moves: u64,
    pub monitor: Monitor<'g>,
    rides: Vec<Move<'a>>,
    illegal_ride: Option<Move<'a>>,
    grader: Grader<'a, 'g>,
    /// The first illegal move, and the rule that it breaks.
    illegal_move: Option<(BlamedMove, String)>,
}

impl<'a> Replay<'a, '_> {
    /// Makes the next move, which stands on `line`. An illegal one ends the replay.
    pub fn play(&mut self, ride: Move<'a>, line: usize) -> ControlFlow<()> {
        let from = self.position.elevator;
        if let Err(violation) = self.position.apply(&ride) {
            let played = ride.to_string();
            self.illegal_ride = Some(ride);
            return self.reject(Some(played), violation.to_string(), line);
        }
        self.update_census(&ride, from);
        self.moves += 1;
        if self.rides.len() < MOST_RIDES_KEPT {
            self.rides.push(ride.clone());
        }
        self.grader.record(ride, line, self.census, &self.position);
        ControlFlow::Continue(())
    }

    /// Brings the census up to date after a `ride` that began on the floor `from`. Counting it anew
    /// would take a pass over all pairs for each move.
    fn update_census(&mut self, ride: &Move<'a>, from: Floor) {
        for (nth, item) in ride.items.iter().enumerate() {
            // A pair that rides together changes its placement once.
            if !ride.items[..nth].iter().any(|earlier| earlier.element == item.element) {
                let after = self.position.placements[item.element.index as usize];
                let riders = ride.items.iter().filter(|rider| rider.element == item.element);
                let before =
                    riders.fold(after, |placement, rider| placement.with(rider.kind, from));
                self.census.shift(before, after);
            }
        }
        self.census.elevator = self.position.elevator;
    }

    /// Ends the replay at an illegal move, which stands on `line` and breaks a rule for this
    /// `reason`.
    pub fn reject(
        &mut self,
        played: Option<String>,
        reason: String,
        line: usize,
    ) -> ControlFlow<()> {
        self.illegal_move = Some((BlamedMove { number: self.moves + 1, line, played }, reason));
        ControlFlow::Break(())
    }

    /// Adds a `remark` to the reason why the last move is illegal.
    pub fn add_to_reason(&mut self, remark: &str) {
        self.illegal_move.iter_mut().for_each(|(_, reason)| *reason += &format!("; {remark}"));
    }

    fn into_report(self) -> Report<'a> {
        let Self { position, moves, rides, illegal_ride, grader, illegal_move, .. } = self;
        let mut report = Report { rides, illegal_ride, ..Report::new(moves) };
        grader.finish(&position, illegal_move.is_some(), &mut report);
        if let Some((blamed, reason)) = illegal_move {
            report.blame(blamed);
            report.position = Some(describe(&position));
            report.legal_moves = position.legal_moves().into_iter().map(Step::Move).collect();
            report.conclude_illegal(reason);
        } else if position.is_goal() {
            report.conclude_complete();
        } else {
            let top = position.facility.floors();
            let below = position.items().filter(|&(_, floor)| floor < top).count() as u64;
            report.position = Some(describe(&position));
            report.conclude_incomplete(format!("floor {top} still lacks {}", count(below, "item")));
        }
        report
    }
}

/// A picture of the floors, or for a large facility the number of items on each.
fn describe(position: &Position) -> String {
    let facility = position.facility;
    if facility.pairs() <= MOST_PAIRS_DRAWN {
        return FloorPicture::new(facility).draw(position);
    }
    let census = position.census();
    let row = |floor| {
        let items = ItemKind::BOTH
            .map(|kind| count(census.on_floor(kind, floor, facility.floors()), kind.name()));
        let elevator = if floor == census.elevator { 'E' } else { '.' };
        format!("F{} {elevator}  {}\n", floor + 1, items.iter().format(", "))
    };
    (0..facility.floors()).rev().map(row).collect()
}
