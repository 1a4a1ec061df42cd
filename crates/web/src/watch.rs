//! The first states that BFS, A* and IDA* expand, to be watched side by side.
//!
//! All three search plain states, so that each can be drawn: a facility with its elements told
//! apart, and a vault cell by cell.

use std::sync::Mutex;

use itertools::Itertools;
use rtg_core::{Algorithm, Answer, Frontier, Heuristic, Method, Monitor, Puzzle, Visit};
use serde::Serialize;
use ts_rs::TS;

use crate::charts::counted;
use crate::compare::estimate;
use crate::game::{self, Frame, Scene};
use crate::refusal::Refusal;
use crate::source::Source;

const MOST_EXPANSIONS: u64 = 3000;
/// The waiting states are counted for only this many values of f.
const MOST_GROUPS: usize = 3;

#[derive(Serialize, TS)]
pub struct Searches {
    scene: Scene,
    runs: Vec<Run>,
    /// What h is, and what it does for A*.
    lesson: String,
}

#[derive(Serialize, TS)]
struct Run {
    name: &'static str,
    /// A frame for each state, with g, h, f and the waiting states in its caption.
    frames: Vec<Frame>,
    /// The sentence that is shown at the last frame.
    ending: String,
}

pub fn watch(source: &Source, monitor: &Monitor) -> Result<Searches, Refusal> {
    let puzzle = source.puzzle()?;
    let scene = game::start(&puzzle)?.scene();
    let heuristic =
        if matches!(scene, Scene::Vault { .. }) { Heuristic::Span } else { Heuristic::Crossings };
    let runs = vec![
        run("BFS", &puzzle, Algorithm::Bfs, Heuristic::None, &scene, monitor)?,
        run("A*", &puzzle, Algorithm::AStar, heuristic, &scene, monitor)?,
        run("IDA*", &puzzle, Algorithm::IdaStar, heuristic, &scene, monitor)?,
    ];
    let lesson = format!(
        "Here h is {}. It is never too high, so A* can leave each state with an f above the optimum \
         waiting for ever. BFS has no h, and has to expand all that is nearer than the goal.",
        estimate(heuristic)
    );
    Ok(Searches { scene, runs, lesson })
}

fn run(
    name: &'static str,
    puzzle: &Puzzle,
    algorithm: Algorithm,
    heuristic: Heuristic,
    scene: &Scene,
    monitor: &Monitor,
) -> Result<Run, Refusal> {
    let frames = Mutex::new(Vec::new());
    let sink = |visit: Visit| {
        if let Ok(mut frames) = frames.lock() {
            frames.push(frame(visit, scene));
        }
    };
    let method =
        Method::default().with_algorithm(algorithm).with_heuristic(heuristic).with_symmetry(false);
    let solution =
        puzzle.solve(&method, &monitor.with_expansion_limit(MOST_EXPANSIONS).with_sink(&sink))?;
    let expanded = counted(solution.stats.expanded, "expansion");
    let ending = match &solution.answer {
        Answer::Solved { .. } => format!("It has reached the goal, after {expanded}."),
        Answer::Stopped { .. } => format!("Only its first {expanded} are shown."),
        answer => format!("It has ended: {answer}."),
    };
    Ok(Run { name, frames: frames.into_inner().unwrap_or_default(), ending })
}

/// Draws a state like `E1 (2,1) (3,1)` or `(2,7) keys=ab`.
fn frame(Visit { state, cost, bound, frontier }: Visit, scene: &Scene) -> Frame {
    let (places, held) = state.split_once("keys=").unwrap_or((state, ""));
    let mut numbers = places
        .split(|character: char| !character.is_ascii_digit())
        .filter_map(|run| run.parse::<usize>().ok());
    let places = match scene {
        Scene::Facility { .. } => {
            let elevator = numbers.next();
            numbers.chain(elevator).collect()
        }
        Scene::Vault { rows } => {
            numbers.tuples().map(|(row, column)| (row - 1) * rows[0].len() + column - 1).collect()
        }
    };
    let bound = bound.unwrap_or(0);
    let caption = format!("g = {cost}, h = {bound}, f = {}.{}", cost + bound, in_words(frontier()));
    Frame { action: None, caption, places, held: held.to_owned(), at_fault: Vec::new() }
}

/// The sentences about the `threshold` and the `waiting` states, each after a space.
fn in_words(Frontier { mut waiting, threshold }: Frontier) -> String {
    waiting.sort_unstable();
    let groups = waiting.chunk_by(|one, other| one == other).take(MOST_GROUPS).collect_vec();
    let rest = waiting.len() - groups.iter().map(|group| group.len()).sum::<usize>();
    let groups = groups.iter().map(|group| format!("{} with f = {}", group.len(), group[0]));
    let groups = groups.chain((rest > 0).then(|| format!("{rest} with more"))).join(", ");
    let limit = threshold.map(|limit| format!(" The limit is {limit}.")).unwrap_or_default();
    if groups.is_empty() { limit } else { format!("{limit} Waiting: {groups}.") }
}
