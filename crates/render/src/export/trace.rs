//! Writes our own searches as logs, like those that `rtg-logs` checks.

use std::fmt;

use rtg_core::vault::{Key, KeySet, LegState, RobotCells};
use rtg_core::{Algorithm, Frontier, Puzzle, Solution, Step, Visit};

/// What a trace in a file begins with. Such a file is ours, and may be replaced.
pub const TRACE_MARK: &str = "# rtg trace\n";

/// A visit that prints as a line of a log: `visit 3 E2 (2,1) (2,3) h=24 f=27`.
#[derive(Clone, Copy)]
pub struct TraceLine<'a>(pub Visit<'a>);

impl fmt::Display for TraceLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Visit { state, cost, bound, .. } = self.0;
        write!(f, "visit {cost} {state}")?;
        bound.map_or(Ok(()), |bound| write!(f, " h={bound} f={}", cost.saturating_add(bound)))
    }
}

/// Completes the trace of a `solution` of `puzzle`. The table and the decision diagram search no
/// states, so their trace is the states of the plan. A search's visits have gone to `sink` already.
pub fn finish_trace(puzzle: &Puzzle, solution: &Solution, sink: &dyn Fn(Visit)) {
    let method = solution.technique.method();
    if method.is_some_and(|method| method.algorithm != Algorithm::Diagram)
        && solution.stats.expanded > 0
    {
        return;
    }
    let mut cost = 0;
    let mut visit = |state: String, steps| {
        cost += steps;
        let bound = solution.answer.steps().map(|all| all - cost);
        sink(Visit { state: &state, cost, bound, frontier: &Frontier::default });
    };
    match puzzle {
        Puzzle::Facility(facility) => {
            let mut position = facility.start();
            visit(position.census().to_string(), 0);
            for step in solution.plan() {
                if matches!(step, Step::Move(ride) if position.apply(&ride).is_ok()) {
                    visit(position.census().to_string(), 1);
                }
            }
        }
        Puzzle::Vault(vault) => {
            let grid = vault.grid();
            let mut state = LegState { robots: RobotCells::new(&grid.robots), held: KeySet::EMPTY };
            visit(state.by_keys(grid), 0);
            for step in solution.plan() {
                let Step::Leg(leg) = step else { continue };
                let Some(key) = Key::of(leg.key() as u8) else { continue };
                state.robots = state.robots.with(leg.robot() - 1, grid.key_cells[key]);
                state.held |= key;
                visit(state.by_keys(grid), leg.steps());
            }
        }
    }
}
