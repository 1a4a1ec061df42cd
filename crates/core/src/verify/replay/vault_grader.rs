//! Compares a vault's legal moves with the optimum, and gives the verdict. A move is a leg of a key
//! order, or a single step.

use itertools::Itertools;
use rtg_search::{Monitor, Stop};

use super::losses::{BestTotal, EXPANSIONS_IF_ILLEGAL, next_loss};
use crate::Step;
use crate::common::english;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::position::Position;
use crate::verify::report::{BlamedMove, Report};

/// A series of legal moves from the start.
pub(super) trait LegalMoves {
    fn count(&self) -> usize;

    /// The position after the first so many `moves`, and the steps that they take.
    fn after(&self, moves: usize) -> (Position<'_>, u64);

    /// The move with that `index`, as the list has it.
    fn blamed(&self, index: usize) -> BlamedMove;
}

/// Gives the verdict on a list that has only legal `moves`.
pub(super) fn conclude_legal(moves: &impl LegalMoves, monitor: &Monitor, report: &mut Report) {
    report.stopped = grade(moves, monitor, report).err();
    let (end, _) = moves.after(moves.count());
    let left = end.keys_left();
    if left.is_empty() {
        report.conclude_complete();
    } else {
        report.position = Some(describe(&end));
        let (noun, verb) = if left.len() == 1 { ("key", "is") } else { ("keys", "are") };
        report.conclude_incomplete(format!("{noun} {} {verb} left", english::list(left)));
    }
}

/// Gives the verdict on a list whose next move from `end` is illegal, for this `reason`.
pub(super) fn conclude_illegal(
    end: &Position,
    reason: String,
    flooder: &Flooder,
    monitor: &Monitor,
    report: &mut Report,
) {
    report.position = Some(describe(end));
    report.legal_moves = end.next_legs_by(flooder).into_iter().map(Step::Leg).collect();
    let monitor = monitor.with_expansion_limit(EXPANSIONS_IF_ILLEGAL);
    report.optimal_steps = end.vault.start().distance(&monitor).ok().flatten();
    report.conclude_illegal(reason);
}

/// Reports the optimum, what is left to do, and the first move that lost steps.
fn grade(moves: &impl LegalMoves, monitor: &Monitor, report: &mut Report) -> Result<(), Stop> {
    let (start, _) = moves.after(0);
    let (end, _) = moves.after(moves.count());
    report.optimal_steps = start.distance(monitor)?;
    let remaining = end.distance(monitor)?;
    if !end.is_goal() {
        report.remaining = remaining;
        report.next = best_leg(&end, monitor)?;
    }
    let best_total = |made| {
        let (position, steps) = moves.after(made);
        let remaining = match made {
            0 => report.optimal_steps,
            _ if made == moves.count() => remaining,
            _ => position.distance(monitor)?,
        };
        Ok(BestTotal::new(steps, remaining))
    };
    if let Some(made) = next_loss(0, moves.count(), best_total)? {
        let (before, _) = moves.after(made - 1);
        report.blame(moves.blamed(made - 1));
        report.better = best_leg(&before, monitor)?;
    }
    Ok(())
}

/// The first leg of a best plan from `position`.
fn best_leg<'a>(position: &Position, monitor: &Monitor) -> Result<Option<Step<'a>>, Stop> {
    Ok(position.best_plan(monitor)?.into_iter().flatten().next().map(Step::Leg))
}

fn describe(position: &Position) -> String {
    let robots = (1..).zip(position.robots()).map(|(number, (row, column))| {
        format!("robot {number} is at row {}, column {}\n", row + 1, column + 1)
    });
    let held = if position.held.is_empty() {
        "none".to_owned()
    } else {
        position.held.into_iter().join(", ")
    };
    format!("{}keys held: {held}\n", robots.format(""))
}
