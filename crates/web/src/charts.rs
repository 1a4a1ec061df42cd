//! The data of the two charts: the states at each depth, and the work of each algorithm.

use std::time::Duration;

use rtg_core::enumerate::Enumeration;
use rtg_core::{Answer, Method, Monitor, Puzzle, PuzzleKind, Technique};
use rtg_render::picture::chart;
use rtg_render::report::layers::Layers;
use serde::Serialize;
use thousands::Separable;

use crate::refusal::Refusal;
use crate::source::Source;

const TIME_TO_COUNT: Duration = Duration::from_secs(5);
const TIME_PER_METHOD: Duration = Duration::from_millis(600);

#[derive(Serialize)]
pub struct Counted {
    svg: String,
    caption: String,
}

#[derive(Serialize)]
pub struct Bar {
    name: String,
    expanded: u64,
    /// The same in words, with the time.
    text: String,
    stopped: bool,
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
    let layers = Layers {
        sizes: walk.layers(),
        goal_depth: walk.goal_depth(),
        is_complete: walk.is_complete(),
    };
    let extent =
        if walk.is_complete() { "in all" } else { "before the count was stopped; there are more" };
    Ok(Counted {
        svg: chart(layers, puzzle.kind()),
        caption: format!("{} states {extent}. {what}", layers.total().separate_with_commas()),
    })
}

pub fn compare(source: &Source, monitor: &Monitor) -> Result<Vec<Bar>, Refusal> {
    let puzzle = source.puzzle()?;
    let bar = |method: Method| {
        let solution = puzzle.solve(&method, &monitor.with_time_limit(TIME_PER_METHOD))?;
        let expanded = solution.stats.expanded;
        let stopped = matches!(solution.answer, Answer::Stopped { .. });
        let outcome = if stopped { "stopped".to_owned() } else { format!("{:.0?}", solution.time) };
        let text = format!("{} states, {outcome}", expanded.separate_with_commas());
        Ok(Bar { name: name(method, solution.technique, puzzle.kind()), expanded, text, stopped })
    };
    puzzle.methods().into_iter().filter(|method| method.symmetry).map(bar).collect()
}

/// The name of a method that was `asked` for and `ran`. A vault's states are not all of one size.
fn name(asked: Method, ran: Technique, kind: PuzzleKind) -> String {
    match ran.method().filter(|_| kind == PuzzleKind::Vault) {
        _ if asked == Method::default() => format!("default: {ran}"),
        Some(method) if method.is_by_cells() => format!("{ran}, cell by cell"),
        Some(_) => format!("{ran}, key by key, pruned"),
        None => ran.to_string(),
    }
}
