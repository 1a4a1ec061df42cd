//! Follows a facility's list, in whichever form it comes, and plays each move as it is read.
//!
//! A list may have both positions and moves in words. A move that is directly followed by a position,
//! or that repeats the move into the position before it, is a *caption* and is only compared.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::tracker::Tracker;
use crate::common::quote::quote;
use crate::facility::model::item::Move;
use crate::text::name_lookup::NameLookup;
use crate::text::notes::Notes;
use crate::text::position::convention::{Convention, ListFormat, how_it_differs};
use crate::text::position::observation::Observation;
use crate::text::position::written::WrittenPosition;
use crate::verify::list::entries::{self, Entry, KeptLine};
use crate::verify::list::json::{Entries, Next};
use crate::verify::list::moves::{JsonMove, MoveParser, WrittenMove};
use crate::verify::list::pddl;
use crate::verify::list::sections::Section;
use crate::verify::replay::facility::Replay;
use crate::{Advice, ReadError};

/// Plays the moves of a `section` that is in these `formats`, and says how it was read.
pub(crate) fn read(
    section: &mut Section,
    formats: &[ListFormat],
    replay: &mut Replay,
    lookup: &NameLookup,
    notes: &mut Notes,
) -> Result<String, ReadError> {
    let parser = MoveParser { facility: replay.position.facility, lookup };
    let mut entries = entries::Entries::new(section, parser)?;
    let has_pictures =
        entries.positions().any(|shown| !matches!(shown, WrittenPosition::Numbers(_)));
    // A list in a form that we do not know is refused, even if it begins like an illegal move.
    let broken = entries
        .ahead
        .iter()
        .find_map(|(_, entry)| if let Entry::Broken(error) = entry { Some(error) } else { None });
    if let Some(error) = broken.filter(|_| entries.positions().next().is_none()) {
        return Err(error.clone());
    }
    let is_goal_first = section.is_at_end() && runs_backwards(&entries, formats, replay, lookup);
    if is_goal_first {
        entries.ahead.make_contiguous().reverse();
    }
    let ground =
        [ListFormat::From0, ListFormat::From1].iter().position(|format| formats.contains(format));
    let mut follower = Follower {
        replay,
        notes,
        tracker: None,
        ground: ground.map(|ground| ground as u8),
        waiting: None,
        uncaptioned: None,
        passed_over: None,
        step: None,
        gap: None,
    };
    let mut flow = ControlFlow::Continue(());
    while flow.is_continue()
        && let Some((line, entry)) = entries.next(section)?
    {
        flow = match entry {
            // Among pictures, a line of numbers is a remark.
            Entry::Position(WrittenPosition::Numbers(_)) if has_pictures => {
                follower.take_remark(None, line)
            }
            Entry::Position(shown) => {
                if follower.tracker.is_none() {
                    let positions = std::iter::once(&shown).chain(entries.positions());
                    let tracker =
                        Tracker::new(positions, &follower.replay.position, formats, lookup);
                    follower.tracker = Some(tracker.ok_or_else(|| {
                        line.locate(not_the_start(&shown, formats, follower.replay))
                    })?);
                }
                follower.take_position(&shown, &line)?
            }
            Entry::Move(written) => follower.take_words(Ok(written), line)?,
            Entry::Broken(error) => follower.take_words(Err(error), line)?,
            Entry::Remark(step) => follower.take_remark(step, line),
        };
    }
    let read_as = follower.finish(flow)?.ok_or_else(|| section.no_move())?;
    Ok(if is_goal_first { read_as + ", goal first" } else { read_as })
}

/// Whether a whole path goes from the goal back to the start, as following parents gives it.
fn runs_backwards(
    entries: &entries::Entries,
    formats: &[ListFormat],
    replay: &Replay,
    lookup: &NameLookup,
) -> bool {
    let start = &replay.position;
    let leads_to_goal = |positions: &[&WrittenPosition]| {
        let tracker = Tracker::new(positions.iter().copied(), start, formats, lookup);
        let readings = tracker.into_iter().flat_map(|tracker| tracker.readings);
        let mut ends = readings.filter_map(|reading| {
            reading.convention.observe(positions.last()?, start.facility).ok()
        });
        ends.any(|end| end.is_goal(start.facility.floors()))
    };
    !start.is_goal()
        && !leads_to_goal(&entries.positions().collect_vec())
        && leads_to_goal(&entries.positions().rev().collect_vec())
}

fn not_the_start(shown: &WrittenPosition, formats: &[ListFormat], replay: &Replay) -> ReadError {
    let position = &replay.position;
    let conventions = Convention::all(shown, position.facility, formats);
    let start =
        if replay.moves == 0 { "the puzzle's start" } else { "where the moves before it lead" };
    let error = |is| {
        ReadError::inconsistent(format!(
            "the position that begins here {is} {start}, nor a legal move from there"
        ))
    };
    match how_it_differs(shown, &conventions, &Observation::of(position), position.facility) {
        Ok(difference) => error("is not").with_advice(
            format!("{difference}. Is the path for another puzzle? If it is for the other part, choose that"),
            [Advice::Part(None)],
        ),
        Err(doubt) => error("cannot be read as")
            .with_help(format!("{doubt}; print one position after each move, like `E1 (1,1) (2,3)`")),
    }
}

struct Follower<'f, 'a, 'g, 'r> {
    replay: &'f mut Replay<'a, 'g>,
    notes: &'f mut Notes,
    /// It is made at the first position.
    tracker: Option<Tracker<'a, 'r>>,
    /// The number that moves in words give to the lowest floor, once that is known.
    ground: Option<u8>,
    /// The latest move in words, or the reason why it is none. It waits for what comes next.
    waiting: Option<(Result<WrittenMove<'a>, ReadError>, KeptLine)>,
    /// The move into the latest position, as long as it has had no caption.
    uncaptioned: Option<Move<'a>>,
    /// The latest line that was passed over since the last position.
    passed_over: Option<KeptLine>,
    /// The number on the last line like `Step 4`, or beside the last position.
    step: Option<u32>,
    /// That line, if its number skips some since the one before.
    gap: Option<KeptLine>,
}

impl<'a> Follower<'_, 'a, '_, '_> {
    fn take_remark(&mut self, step: Option<u32>, line: KeptLine) -> ControlFlow<()> {
        match step {
            Some(step) => self.take_step(step, &line),
            None => {
                self.notes.ignore(line.number, &line.text);
                self.passed_over = Some(line);
            }
        }
        ControlFlow::Continue(())
    }

    fn take_step(&mut self, step: u32, line: &KeptLine) {
        let skips = self.step.replace(step).is_some_and(|last| last.abs_diff(step) > 1);
        self.gap = skips.then(|| line.clone());
    }

    fn take_words(&mut self, words: Result<WrittenMove<'a>, ReadError>, line: KeptLine) -> Next {
        let flow = self.play_waiting()?;
        if !self
            .uncaptioned
            .take()
            .zip(words.as_ref().ok())
            .is_some_and(|(shown, said)| describes(said, &shown))
        {
            self.waiting = Some((words, line));
        }
        Ok(flow)
    }

    fn play_waiting(&mut self) -> Next {
        let Some((words, line)) = self.waiting.take() else { return Ok(ControlFlow::Continue(())) };
        self.tracker.iter_mut().for_each(|tracker| tracker.settle(self.replay));
        let ride = words?.resolve(self.replay.position.elevator, &mut self.ground);
        self.gap = None;
        Ok(self.replay.play(ride.map_err(|error| line.locate(error))?, line.number))
    }

    fn take_position(&mut self, shown: &WrittenPosition, line: &KeptLine) -> Next {
        let Some(tracker) = &mut self.tracker else { return Ok(ControlFlow::Continue(())) };
        let is_start = tracker.is_at_start;
        let flow = tracker.follow(shown, line, self.replay)?;
        let (reading, ride) = (tracker.readings[0], tracker.last_move.take());
        let mut unused =
            tracker.readings.iter().map(|reading| reading.convention.unused_numbers(shown));
        let unused = unused.all_equal_value().unwrap_or_default();
        if let [step] = unused[..] {
            self.take_step(step, line);
        }
        if !unused.is_empty() {
            self.notes.add("ignored the numbers that are no part of a position");
        }
        if matches!(shown, WrittenPosition::Drawn(sketch) if sketch.rows.len() < self.replay.position.facility.floors().into())
        {
            self.notes.add("a floor that a position leaves out is empty");
        }
        if flow.is_break() {
            return self.explain_break().map(ControlFlow::Break);
        }
        self.passed_over = None;
        match (self.waiting.take_if(|(words, _)| ride.is_some() || words.is_err()), ride) {
            (Some((Ok(said), caption)), Some(ride))
                if reading.is_by_name && !describes(&said, &ride) =>
            {
                let error = ReadError::inconsistent(
                    "this move is not the one that the positions beside it show",
                );
                return Err(caption.locate(
                    error.with_help("correct one of the two, or put `#` before the move"),
                ));
            }
            (Some((Ok(_), _)), _) if reading.is_by_name => self.uncaptioned = None,
            (Some((_, caption)), _) => self.notes.ignore(caption.number, &caption.text),
            (None, None) if !is_start && self.waiting.is_none() => {
                self.notes
                    .add("a position that repeats the one before it is not counted as a move");
            }
            (None, ride) => self.uncaptioned = ride,
        }
        Ok(flow)
    }

    /// A position that no legal move leads to may only show that the list leaves some out.
    fn explain_break(&mut self) -> Result<(), ReadError> {
        if let Some(line) = &self.gap {
            let error = ReadError::inconsistent(
                "this number skips some, as in a list that leaves out steps",
            );
            return Err(line.locate(error.with_help("print a position after every move")));
        }
        if let Some(KeptLine { number, text }) = self
            .waiting
            .take_if(|(words, _)| words.is_err())
            .map(|(_, line)| line)
            .or(self.passed_over.take())
        {
            let text = quote(text.trim());
            self.replay.add_to_reason(&format!(
                "{text} on line {number} was not played, so it may stand for moves"
            ));
        }
        Ok(())
    }

    /// Plays what is left, unless the `flow` has ended. Says how the list was read, if it had a move.
    fn finish(mut self, flow: ControlFlow<()>) -> Result<Option<String>, ReadError> {
        // After the last position of a path, a line like `Step 25: done` is a remark.
        let is_path = self.tracker.is_some() && self.replay.position.is_goal();
        if let Some((_, line)) = self.waiting.take_if(|(words, _)| is_path && words.is_err()) {
            self.notes.ignore(line.number, &line.text);
        }
        let has_move = flow.is_break() || self.waiting.is_some() || self.replay.moves > 0;
        if flow.is_continue() {
            _ = self.play_waiting()?;
        }
        let Some(mut tracker) = self.tracker else {
            let floors = if self.ground == Some(0) { ", floors from 0" } else { "" };
            return Ok(has_move.then(|| format!("moves in words{floors}")));
        };
        tracker.settle(self.replay);
        Ok(Some(tracker.readings[0].to_string()))
    }
}

/// Whether the move that is `said` is the one `shown`. What it leaves unsaid may be anything.
fn describes(said: &WrittenMove, shown: &Move) -> bool {
    let is_same_load = said.items.len() == shown.items.len()
        && shown.items.iter().all(|item| said.items.iter().contains(item));
    said.direction.is_none_or(|said| said == shown.direction)
        && (said.items.is_empty() || is_same_load)
}

/// Plays the `entries` of a plan in JSON, and says how it was read.
pub(crate) fn read_json(
    entries: Entries<JsonMove>,
    replay: &mut Replay,
    lookup: &NameLookup,
) -> Result<String, ReadError> {
    let parser = MoveParser { facility: replay.position.facility, lookup };
    for entry in entries {
        let (ride, line) = entry?;
        if replay.play(parser.resolve(ride)?, line).is_break() {
            break;
        }
    }
    Ok("moves in JSON".to_owned())
}

/// Plays the actions of a `section` that a PDDL planner wrote.
pub(crate) fn read_pddl(section: &mut Section, replay: &mut Replay) -> Result<(), ReadError> {
    let facility = replay.position.facility;
    while let Some((ride, line)) =
        pddl::facility::next_move(section, facility, replay.position.elevator)?
    {
        if replay.play(ride, line).is_break() {
            break;
        }
    }
    Ok(())
}
