//! Checks a pasted path, and replays it up to the move that went wrong, beside a better one.

use rtg_core::verify::{Report, Verdict, verify};
use rtg_core::{Monitor, Puzzle};
use rtg_render::report::verification::judgement;
use serde::Serialize;

use crate::game::{self, Action, Frame, Scene};
use crate::prose::{Paragraph, paragraphs};
use crate::refusal::Refusal;
use crate::source::Source;

#[derive(Serialize)]
pub struct Checked {
    report: Vec<Paragraph>,
    notes: Vec<String>,
    /// `None` if the puzzle or the path is too large to draw.
    replay: Option<Replay>,
}

#[derive(Serialize)]
struct Replay {
    scene: Scene,
    /// The path, up to and including the move that went wrong if that was legal.
    yours: Vec<Frame>,
    /// The same up to that move, and from there a best way to the goal.
    better: Option<Vec<Frame>>,
    /// The steps that the two have in common.
    fork: usize,
}

pub fn check(source: &Source, list: &str, monitor: &Monitor) -> Result<Checked, Refusal> {
    let puzzle = source.puzzle()?;
    let report = verify(&puzzle, source.part(), list.as_bytes(), monitor, drop)?;
    Ok(Checked {
        replay: replay(&puzzle, &report, monitor),
        report: paragraphs(judgement(&report)),
        notes: report.notes.iter().map(ToString::to_string).collect(),
    })
}

fn replay(puzzle: &Puzzle, report: &Report, monitor: &Monitor) -> Option<Replay> {
    let scene = game::start(puzzle).ok()?.scene();
    let moves = legal_moves(puzzle, report);
    let is_whole = moves.iter().map(|(_, steps)| steps.len() as u64).sum::<u64>() == report.steps;
    if !is_whole || report.verdict == Verdict::Unknown {
        return None;
    }
    let wrong = report.move_number.unwrap_or(u64::MAX);
    let up_to = |last: u64| -> Vec<_> {
        moves
            .iter()
            .filter(|&&(number, _)| number <= last)
            .flat_map(|(_, steps)| steps.clone())
            .collect()
    };
    let yours = up_to(wrong);
    let shared = up_to(wrong - 1);
    let rest = game::after(puzzle, &shared).ok()?.best_plan(monitor).ok().flatten();
    let better = rest.filter(|rest| !rest.is_empty()).map(|rest| [&shared[..], &rest].concat());
    Some(Replay {
        scene,
        yours: game::frames(puzzle, &yours).ok()?,
        better: better.and_then(|actions| game::frames(puzzle, &actions).ok()),
        fork: shared.len(),
    })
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
