//! Checks a pasted path, and replays it beside a better one.

use rtg_core::verify::{Report, Verdict, verify_all};
use rtg_core::{Monitor, Puzzle};
use rtg_render::report::section;
use rtg_render::report::verification::{WASTEFUL_MOVES, judgement, wasteful_move};
use serde::Serialize;
use ts_rs::TS;

use crate::game::{self, Action, Frame, Scene};
use crate::prose::Prose;
use crate::refusal::{Place, Refusal};
use crate::source::{Source, list_formats};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    pub report: Prose,
    pub notes: Vec<String>,
    /// A log has no replay, and neither has a puzzle or a path that is too large to draw.
    pub replay: Option<Replay>,
    /// The line of a log that shows its fault.
    pub false_line: Option<Place>,
}

#[derive(Serialize, TS)]
pub struct Replay {
    scene: Scene,
    /// The path as far as it is legal, and then an illegal move if it has one.
    yours: Vec<Frame>,
    /// The path up to the move that went wrong, and from there a best way to the goal.
    better: Option<Vec<Frame>>,
    /// The number of steps that the two paths have in common.
    fork: usize,
    /// The frame after the move that went wrong, or else the last one.
    blamed: usize,
}

pub fn check(
    source: &Source,
    list: &str,
    formats: &[String],
    hides_answers: bool,
    monitor: &Monitor,
) -> Result<Checked, Refusal> {
    let puzzle = source.puzzle()?;
    let puzzles = [(source.part().into(), Ok(puzzle.clone()))];
    let mut wastes = Vec::new();
    let on_waste = |_, waste| wastes.push(wasteful_move(&waste).trim_start().to_owned());
    let reports = verify_all(&puzzles, list.as_bytes(), &list_formats(formats), monitor, on_waste)?;
    let mut report = reports.into_iter().next().ok_or(Refusal::new("the list has no plan"))?;
    let mut replay = replay(&puzzle, &report, monitor);
    if hides_answers {
        report.hide_answers();
        (report.better, report.next) = (None, None);
        wastes.clear();
        replay.iter_mut().for_each(|replay| replay.better = None);
    }
    let lists =
        [section(WASTEFUL_MOVES, wastes), section("Legal moves from there", &report.legal_moves)];
    Ok(Checked {
        replay,
        false_line: None,
        report: judgement(&report).into_iter().chain(lists.concat()).collect(),
        notes: report.notes.iter().map(ToString::to_string).collect(),
    })
}

fn replay(puzzle: &Puzzle, report: &Report, monitor: &Monitor) -> Option<Replay> {
    let scene = game::start(puzzle).ok()?.scene();
    let moves = legal_moves(puzzle, report);
    // The report keeps the moves of a list only if there are not too many.
    let is_whole = moves.iter().map(|(_, steps)| steps.len() as u64).sum::<u64>() == report.steps;
    if !is_whole || report.verdict == Verdict::Unknown {
        return None;
    }
    let wrong = report.move_number.unwrap_or(u64::MAX);
    let all = steps_up_to(&moves, u64::MAX);
    let shared = steps_up_to(&moves, wrong - 1);
    let illegal = match (puzzle, &report.illegal_ride) {
        (Puzzle::Facility(facility), Some(ride)) => vec![Action::ride(ride, facility)],
        _ => report.illegal_steps.iter().map(|&step| step.into()).collect(),
    };
    let yours = game::frames(puzzle, &[all, illegal].concat()).ok()?;
    let blamed = match report.verdict {
        Verdict::Illegal => yours.len() - 1,
        _ => steps_up_to(&moves, wrong).len(),
    };
    let rest = game::after(puzzle, &shared).ok()?.best_plan(monitor).ok().flatten();
    let better = rest.filter(|rest| !rest.is_empty()).map(|rest| [&shared[..], &rest].concat());
    let better = better.and_then(|actions| game::frames(puzzle, &actions).ok());
    Some(Replay { scene, yours, better, fork: shared.len(), blamed })
}

/// The steps of the `moves` whose numbers are at most `last`.
fn steps_up_to(moves: &[(u64, Vec<Action>)], last: u64) -> Vec<Action> {
    let early = moves.iter().filter(|&&(number, _)| number <= last);
    early.flat_map(|(_, steps)| steps.clone()).collect()
}

/// The list's legal moves, each with its number and its steps.
fn legal_moves(puzzle: &Puzzle, report: &Report) -> Vec<(u64, Vec<Action>)> {
    if let Puzzle::Facility(facility) = puzzle {
        return (1..)
            .zip(report.rides.iter().map(|ride| vec![Action::ride(ride, facility)]))
            .collect();
    }
    let legs = report
        .legs
        .iter()
        .map(|walked| (walked.move_number, walked.leg.moves().map(Action::from).collect()));
    let single_steps = (1..).zip(report.single_steps.iter().map(|&step| vec![step.into()]));
    legs.chain(single_steps).collect()
}
