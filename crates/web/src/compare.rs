//! The work of each algorithm on one puzzle. Only searches whose work has one unit share a group.

use std::time::Duration;

use itertools::Itertools;
use rtg_core::{Algorithm, Answer, Heuristic, Method, Monitor, PuzzleKind, Solution};
use serde::Serialize;
use ts_rs::TS;

use crate::charts::{Bar, counted};
use crate::refusal::Refusal;
use crate::source::Source;

const TIME_PER_METHOD: Duration = Duration::from_millis(600);

#[derive(Serialize, TS)]
pub struct Compared {
    /// What the searches that finished have found.
    summary: &'static str,
    groups: Vec<Group>,
}

#[derive(Serialize, TS)]
struct Group {
    title: &'static str,
    /// Which search did least, and why.
    lesson: String,
    /// The searches that finished, the best first, and then those that did not.
    bars: Vec<Bar>,
}

struct Run<'a> {
    method: Method,
    solution: Solution<'a>,
}

pub fn compare(source: &Source, monitor: &Monitor) -> Result<Compared, Refusal> {
    let puzzle = source.puzzle()?;
    let mut runs = Vec::new();
    let is_one_search = |method: &Method| method.symmetry && method.algorithm != Algorithm::Auto;
    for asked in puzzle.methods().into_iter().filter(is_one_search) {
        let solution = puzzle.solve(&asked, &monitor.with_time_limit(TIME_PER_METHOD))?;
        let Some(method) = solution.technique.method() else {
            let answer = solution.answer;
            return Err(Refusal::new(format!("no search is needed to know the answer: {answer}")));
        };
        runs.push(Run { method, solution });
    }
    runs.sort_by_key(|run| (run.is_stopped(), run.solution.stats.expanded));
    let summary = match runs.first().map(|run| &run.solution.answer) {
        Some(Answer::Solved { .. }) => "Each search that finished has found the same optimum.",
        Some(Answer::Stopped { .. }) | None => "No search finished within its time limit.",
        Some(_) => "Each search that finished has proven that there is no plan.",
    };
    let by_unit = runs.iter().into_group_map_by(|run| run.unit(puzzle.kind()));
    let groups =
        by_unit.into_iter().sorted_by_key(|&(title, _)| title).map(|(title, runs)| Group {
            title,
            lesson: lesson(&runs).unwrap_or_default(),
            bars: runs.iter().map(|run| run.bar()).collect(),
        });
    Ok(Compared { summary, groups: groups.collect() })
}

/// Names the first of the sorted `runs`, and says what its estimate has to do with that.
fn lesson(runs: &[&Run]) -> Option<String> {
    let [best, _, ..] = runs else { return None };
    let optimum = best.solution.answer.steps()?;
    let why = match best.start_bound() {
        Some(bound) => format!(
            "It estimates the start at {bound}, where the optimum is {optimum}. A state is never \
             expanded if its cost plus its estimate is above the optimum, so the nearer the \
             estimates are to the truth, the more states are left out."
        ),
        None => "Here the estimates save nothing.".to_owned(),
    };
    Some(format!("No search did less than {}. {why}", best.name()))
}

impl Run<'_> {
    fn is_stopped(&self) -> bool {
        matches!(self.solution.answer, Answer::Stopped { .. })
    }

    /// The heuristic that guides it, if one does.
    fn heuristic(&self) -> Option<Heuristic> {
        self.method.heuristic.filter(|&heuristic| heuristic != Heuristic::None)
    }

    fn start_bound(&self) -> Option<u32> {
        self.heuristic().and(self.solution.stats.start_bound)
    }

    /// The title of its group, which says what is counted.
    fn unit(&self, kind: PuzzleKind) -> &'static str {
        match kind {
            PuzzleKind::Facility => "A state is a position, whatever its elements are called",
            _ if self.method.algorithm == Algorithm::Diagram => "A state is a node of a diagram",
            _ if self.method.is_by_cells() => "A move is a step to the next cell",
            _ => "A move is a walk to a key, and needless orders of keys are pruned",
        }
    }

    /// The algorithm's name, and what it does.
    fn algorithm(&self) -> (&'static str, &'static str) {
        match self.method.algorithm {
            Algorithm::Bfs => ("BFS", "Takes states in the order of their depth"),
            Algorithm::Auto | Algorithm::AStar => {
                ("A*", "Takes the state with the least cost plus estimate")
            }
            Algorithm::IdaStar => ("IDA*", "Goes depth first, again and again with a rising limit"),
            Algorithm::Diving => {
                ("Diving A*", "Goes depth first among the states with the least cost plus estimate")
            }
            Algorithm::Diagram => {
                ("Decision diagram", "Tightens a relaxed graph of key orders until it is exact")
            }
        }
    }

    fn name(&self) -> String {
        let (name, _) = self.algorithm();
        self.heuristic().map_or(name.to_owned(), |heuristic| format!("{name} with {heuristic}"))
    }

    fn bar(&self) -> Bar {
        let (_, order) = self.algorithm();
        let states = self.solution.stats.expanded;
        let time = match self.solution.time.as_millis() {
            _ if self.is_stopped() => "stopped".to_owned(),
            // A browser's clock is too coarse for anything shorter.
            0 => "under 1 ms".to_owned(),
            milliseconds => format!("{milliseconds} ms"),
        };
        Bar {
            name: self.name(),
            about: match self.heuristic() {
                Some(heuristic) => format!("{order}. The estimate is {}.", estimate(heuristic)),
                None => format!("{order}."),
            },
            states,
            text: format!("{}, {time}", counted(states, "state")),
            is_stopped: self.is_stopped(),
        }
    }
}

/// What a `heuristic` counts.
pub fn estimate(heuristic: Heuristic) -> &'static str {
    match heuristic {
        Heuristic::None => "always 0",
        Heuristic::Carry => "the trips between each two floors",
        Heuristic::Crossings => "the trips between each two floors, given where the elevator is",
        Heuristic::Walls => "the trips between floors, with those that clear loose chips away",
        Heuristic::Exact => "the true distance",
        Heuristic::Span => "the walk across the smallest rectangle that holds the keys",
        Heuristic::Cut => "the corridors that have to be crossed",
        Heuristic::Forest => "the corridors to cross, and a tree that joins the keys",
    }
}
