//! Playing by hand. A playthrough is the moves played so far, followed by a best way to finish.
//!
//! That one reply serves three purposes: it shows the game, its next step is the hint, and before
//! any move it is the optimal plan.

use rtg_core::Monitor;
use rtg_render::report::Tone;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::game::{self, Action, Frame, Game, Refused, Scene};
use crate::prose::Prose;
use crate::refusal::Refusal;
use crate::source::Source;

/// A move that the reader tries: one step, or a whole walk to a key. An illegal one changes nothing.
#[derive(Deserialize, TS)]
#[serde(untagged)]
pub enum Attempt {
    Action(Action),
    Fetch { key: char },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Playthrough {
    scene: Scene,
    frames: Vec<Frame>,
    /// How many of the steps were played, rather than planned.
    played: usize,
    /// Whether the played steps reach the goal.
    is_solved: bool,
    /// The rule that the last attempt broke, if it broke one.
    refusal: Option<Refusal>,
    /// The frames of that attempt, from where it began to what stops it.
    stumble: Vec<Frame>,
    /// The verdict on the last move, or on the whole game once that is over.
    feedback: Option<Prose>,
}

/// The playthrough after these `moves`. It goes on to the goal only `with_plan`.
pub fn play(
    source: &Source,
    moves: &[Attempt],
    with_plan: bool,
    monitor: &Monitor,
) -> Result<Playthrough, Refusal> {
    let puzzle = source.puzzle()?;
    let mut game = game::start(&puzzle)?;
    let mut actions = Vec::new();
    // The number of steps that the last attempt made, or why it made none.
    let mut last = Ok(0);
    for attempt in moves {
        last = make(attempt, &mut *game, monitor).map(|made| {
            actions.extend_from_slice(&made);
            made.len()
        });
    }
    let played = actions.len();
    let rest = if with_plan { game.best_plan(monitor)? } else { None };
    let distance_after = |steps| -> Result<_, Refusal> {
        Ok(game::after(&puzzle, &actions[..steps])?.best_plan(monitor)?.map(|plan| plan.len()))
    };
    let feedback = match last {
        _ if game.is_goal() && played > 0 => {
            Some(solved(played, if with_plan { distance_after(0)? } else { None }))
        }
        Ok(steps @ 1..) if with_plan => {
            Some(feedback(distance_after(played - steps)?, steps, rest.as_ref().map(Vec::len)))
        }
        _ => None,
    };
    let (refusal, stumble) = match last {
        Err(Refused { refusal, .. }) if game.is_goal() => (Some(refusal), Vec::new()),
        Err(Refused { refusal, steps }) => {
            let frames = game::frames(&puzzle, &[&actions[..], &steps].concat())?;
            (Some(refusal), frames.into_iter().skip(played).collect())
        }
        Ok(_) => (None, Vec::new()),
    };
    actions.extend(rest.into_iter().flatten());
    let frames = game::frames(&puzzle, &actions)?;
    let is_solved = game.is_goal();
    Ok(Playthrough { scene: game.scene(), frames, played, is_solved, refusal, stumble, feedback })
}

/// Makes an `attempt`, and returns its steps.
fn make(attempt: &Attempt, game: &mut dyn Game, monitor: &Monitor) -> Result<Vec<Action>, Refused> {
    let steps = match attempt {
        _ if game.is_goal() => return Err(Refusal::new("the goal has been reached already").into()),
        Attempt::Action(action) => vec![action.clone()],
        &Attempt::Fetch { key } => game.walk_to(key, monitor)?,
    };
    match steps.iter().try_for_each(|action| game.apply(action).map(drop)) {
        Ok(()) => Ok(steps),
        Err(refusal) => Err(Refused { refusal, steps }),
    }
}

/// The verdict on a game that took that many `steps`.
fn solved(steps: usize, best: Option<usize>) -> Prose {
    let grade = match best {
        None => String::new(),
        Some(best) if best == steps => ", which is the best".to_owned(),
        Some(best) => format!("; the best is {best}"),
    };
    Prose::sentence(Tone::Good, format!("Solved in {steps}{grade}."))
}

/// Grades a move of that many `steps`, given the distances to the goal before and after it.
fn feedback(left_before: Option<usize>, steps: usize, left: Option<usize>) -> Prose {
    let (Some(left_before), Some(left)) = (left_before, left) else {
        return Prose::sentence(Tone::Bad, "A dead end: the goal cannot be reached from here.");
    };
    match (steps + left).saturating_sub(left_before) {
        0 => Prose::sentence(Tone::Good, format!("A best move. {left} to go.")),
        1 => Prose::sentence(Tone::Doubtful, format!("That lost 1 step. {left} to go.")),
        lost => Prose::sentence(Tone::Doubtful, format!("That lost {lost} steps. {left} to go.")),
    }
}
