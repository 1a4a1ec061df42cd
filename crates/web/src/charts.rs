//! Counts: of the best plans, of the states at each depth, and of the work of each algorithm.

use std::time::Duration;

use rtg_core::enumerate::Enumeration;
use rtg_core::enumerate::count_plans;
use rtg_core::{Algorithm, Answer, Heuristic, Method, Monitor, Puzzle, PuzzleKind, Technique};
use serde::Serialize;
use thousands::Separable;
use ts_rs::TS;

use crate::refusal::Refusal;
use crate::source::Source;

const TIME_TO_COUNT_PLANS: Duration = Duration::from_secs(1);
const TIME_TO_COUNT: Duration = Duration::from_secs(5);
const TIME_PER_METHOD: Duration = Duration::from_millis(600);

#[derive(Serialize, TS)]
pub struct Counted {
    bars: Vec<Bar>,
    caption: String,
}

#[derive(Serialize, TS)]
pub struct Compared {
    /// What the searches that finished have found.
    summary: String,
    finished: Vec<Bar>,
    stopped: Vec<Bar>,
}

#[derive(Serialize, TS)]
pub struct Bar {
    name: String,
    /// What the name means.
    about: String,
    #[ts(type = "number")]
    states: u64,
    text: String,
}

/// The number of best plans in words, unless it takes long to count them.
pub fn plans(source: &Source, monitor: &Monitor) -> Result<Option<String>, Refusal> {
    let count = count_plans(&source.puzzle()?, &monitor.with_time_limit(TIME_TO_COUNT_PLANS));
    Ok(count.ok().map(|count| match count.as_str() {
        "1" => "There is one best plan.".to_owned(),
        _ => format!("There are {} best plans.", count.separate_with_commas()),
    }))
}

pub fn count(source: &Source, monitor: &Monitor) -> Result<Counted, Refusal> {
    let puzzle = source.puzzle()?;
    let monitor = monitor.with_time_limit(TIME_TO_COUNT);
    let (mut walk, what) = match &puzzle {
        Puzzle::Vault(vault) => (
            Enumeration::by_keys(vault, &monitor)?,
            "A state is where the robots last stopped and which keys they hold; the depth is the number of keys.",
        ),
        Puzzle::Facility(_) => (
            Enumeration::new(&puzzle, true).map_err(Refusal::new)?,
            "Positions that differ only in the names of their elements count as one state.",
        ),
    };
    while !walk.is_complete() && walk.advance(&monitor).is_ok() {}
    let bar = |(depth, &states): (u32, &u64)| Bar {
        name: format!("depth {depth}"),
        about: if walk.goal_depth() == Some(depth) { "the goal".to_owned() } else { String::new() },
        states,
        text: states.separate_with_commas(),
    };
    let total: u64 = walk.layers().iter().sum();
    let extent =
        if walk.is_complete() { "in all" } else { "before the count was stopped; there are more" };
    Ok(Counted {
        bars: (0..).zip(walk.layers()).map(bar).collect(),
        caption: format!("{} states {extent}. {what}", total.separate_with_commas()),
    })
}

pub fn compare(source: &Source, monitor: &Monitor) -> Result<Compared, Refusal> {
    let puzzle = source.puzzle()?;
    let mut compared = Compared {
        summary: "No search finished within its time limit.".to_owned(),
        finished: Vec::new(),
        stopped: Vec::new(),
    };
    for method in puzzle.methods().into_iter().filter(|method| method.symmetry) {
        let solution = puzzle.solve(&method, &monitor.with_time_limit(TIME_PER_METHOD))?;
        let states = solution.stats.expanded;
        // A browser's clock is too coarse for anything shorter.
        let time = match solution.time.as_millis() {
            0 => "under 1".to_owned(),
            milliseconds => milliseconds.to_string(),
        };
        let text = format!("{} states, {time} ms", states.separate_with_commas());
        let bar = Bar {
            name: name(method, solution.technique, puzzle.kind()),
            about: about(solution.technique),
            states,
            text,
        };
        compared.summary = match solution.answer {
            Answer::Stopped { .. } => {
                compared.stopped.push(bar);
                continue;
            }
            Answer::Solved { .. } => "Each of these finds the same optimum.".to_owned(),
            answer if solution.technique.method().is_none() && compared.finished.is_empty() => {
                return Err(Refusal::new(format!(
                    "no search is needed, since the answer is known at once: {answer}"
                )));
            }
            _ => "Each of these proves that there is no plan.".to_owned(),
        };
        compared.finished.push(bar);
    }
    Ok(compared)
}

/// The name of a method that was `asked` for and `ran`. For a vault it says what a state is, since
/// a count of cells cannot be compared with a count of keys.
fn name(asked: Method, ran: Technique, kind: PuzzleKind) -> String {
    match ran.method().filter(|_| kind == PuzzleKind::Vault) {
        _ if asked == Method::default() => format!("default: {ran}"),
        Some(method) if method.is_by_cells() => format!("{ran}, cell by cell"),
        Some(_) => format!("{ran}, key by key, pruned"),
        None => ran.to_string(),
    }
}

/// What a `technique` does, in a sentence or two.
fn about(technique: Technique) -> String {
    let Some(method) = technique.method() else { return "Looks the answer up.".to_owned() };
    let order = match method.algorithm {
        Algorithm::Bfs => return "Takes states in the order of their depth.".to_owned(),
        Algorithm::Diagram => {
            return "Tightens a relaxed graph of key orders until it is exact.".to_owned();
        }
        Algorithm::Auto | Algorithm::AStar => "Takes the state with the least cost plus estimate",
        Algorithm::IdaStar => "Goes depth first, again and again with a rising limit",
        Algorithm::Diving => "Goes depth first among the states with the least cost plus estimate",
    };
    let estimate = match method.heuristic.unwrap_or(Heuristic::None) {
        Heuristic::None => "always 0",
        Heuristic::Carry => "the trips between each two floors",
        Heuristic::Crossings => "the trips between each two floors, given where the elevator is",
        Heuristic::Walls => "the trips between floors, with those that clear loose chips away",
        Heuristic::Exact => "the true distance",
        Heuristic::Span => "the walk across the smallest rectangle that holds the keys",
        Heuristic::Cut => "the corridors that have to be crossed",
        Heuristic::Forest => "the corridors to cross, and a tree that joins the keys",
    };
    format!("{order}. The estimate is {estimate}.")
}
