//! The counts as a table, a total, a list of states, CSV or JSON.

use std::io;

use rtg_cli::{Loaded, Output, SAMPLE_NOTICE, Session, style};
use rtg_core::enumerate::Enumeration;
use rtg_core::{Note, Part, PuzzleKind, Stop};
use serde::Serialize;

use crate::args::Args;
use crate::walk::total;

const BAR_CELLS: u128 = 48;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// What is known of the states.
#[derive(Serialize)]
pub struct Counts {
    pub total: u128,
    #[serde(flatten)]
    pub by_depth: Option<ByDepth>,
    pub complete: bool,
    /// The limit that was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
    /// The layer that was to be dumped.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<Vec<String>>,
}

#[derive(Default, Serialize)]
pub struct ByDepth {
    pub layers: Vec<u64>,
    pub goal_depth: Option<u32>,
}

impl Counts {
    pub fn from_table(total: u128) -> Self {
        Self { total, by_depth: None, complete: true, stopped: None, states: None }
    }

    /// What `walk` has found up to the `last` depth.
    pub fn from_walk(
        walk: &Enumeration,
        last: Option<usize>,
        states: Option<Vec<String>>,
        stopped: Option<Stop>,
    ) -> Self {
        let layers: Vec<_> = walk
            .layers()
            .iter()
            .copied()
            .take(last.map_or(usize::MAX, |last| last.saturating_add(1)))
            .collect();
        Self {
            total: total(&layers),
            complete: walk.is_complete() && layers.len() == walk.layers().len(),
            by_depth: Some(ByDepth {
                goal_depth: walk.goal_depth().filter(|&goal| (goal as usize) < layers.len()),
                layers,
            }),
            stopped: stopped.map(|cause| cause.to_string()),
            states,
        }
    }
}

#[derive(Serialize)]
struct Document<'a> {
    puzzle: PuzzleKind,
    part: Part,
    sample: bool,
    notes: &'a [Note],
    #[serde(flatten)]
    counts: &'a Counts,
}

pub fn write(
    args: &Args,
    counts: &Counts,
    loaded: &Loaded,
    part: Part,
    session: &Session,
    out: &mut Output,
) -> io::Result<()> {
    if args.flags.json {
        let (puzzle, sample) = (loaded.puzzle.kind(), loaded.is_sample);
        return out.json(&Document { puzzle, part, sample, notes: &loaded.notes, counts });
    }
    // CSV and states are for other programs, so remarks stay out of them.
    let is_data = args.csv || args.dump.is_some();
    match (loaded.is_sample, is_data) {
        (true, true) => session.note(SAMPLE_NOTICE),
        (true, false) => out.line(SAMPLE_NOTICE)?,
        (false, _) => {}
    }
    if let Some(cause) = counts.stopped.as_ref().filter(|_| is_data || args.count) {
        session.note(format_args!("this is incomplete: {cause}"));
    }
    if counts.stopped.is_none() && args.count && !counts.complete {
        session.note("this is the total up to --max-depth; there are more states");
    }
    if counts.complete && counts.states.as_ref().is_some_and(Vec::is_empty) {
        session.note("the walk ends before that layer");
    }
    match (&counts.states, &counts.by_depth) {
        (Some(states), _) => states.iter().try_for_each(|state| out.line(state)),
        (_, Some(ByDepth { layers, .. })) if args.csv => {
            out.line("depth,states")?;
            layers
                .iter()
                .enumerate()
                .try_for_each(|(depth, states)| out.line(format_args!("{depth},{states}")))
        }
        (_, Some(by_depth)) if !args.count => {
            table(by_depth, out).and_then(|()| summary(counts, by_depth, out))
        }
        _ if counts.stopped.is_some() => out.line(format_args!("at least {}", counts.total)),
        _ => out.line(counts.total),
    }
}

fn table(ByDepth { layers, goal_depth }: &ByDepth, out: &mut Output) -> io::Result<()> {
    let widest = layers.iter().copied().max().unwrap_or(1);
    let width = widest.to_string().len().max("states".len());
    let has_bars = out.is_terminal();
    out.line(out.paint(style::STRONG, format_args!("depth  {:>width$}", "states")))?;
    for (depth, &states) in (0..).zip(layers) {
        let bar = if has_bars {
            format!("  {}", out.paint(style::ACCENT, bar(states, widest)))
        } else {
            String::new()
        };
        let goal = if *goal_depth == Some(depth) {
            format!("  {}", out.paint(style::GOOD, "goal"))
        } else {
            String::new()
        };
        out.line(format_args!("{depth:>5}  {states:>width$}{bar}{goal}"))?;
    }
    Ok(())
}

fn bar(states: u64, widest: u64) -> String {
    let eighths = (u128::from(states) * BAR_CELLS * 8).div_ceil(widest.into()) as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

fn summary(counts: &Counts, by_depth: &ByDepth, out: &mut Output) -> io::Result<()> {
    let last = by_depth.layers.len() - 1;
    let extent = if counts.complete { String::new() } else { format!(" up to depth {last}") };
    out.line(format_args!("Total{extent}: {}", out.paint(style::GOOD, counts.total)))?;
    match by_depth.goal_depth {
        Some(depth) => out.line(format_args!("Goal depth: {}", out.paint(style::GOOD, depth)))?,
        None if counts.complete => out.line("Goal depth: none; the goal cannot be reached")?,
        None => out.line(format_args!("Goal depth: more than {last}, if there is one"))?,
    }
    counts.stopped.iter().try_for_each(|cause| {
        out.line(out.paint(style::DOUBTFUL, format_args!("Stopped: {cause}")))
    })
}
