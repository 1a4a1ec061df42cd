//! Every method on one puzzle, as a table that fits 80 columns.

use std::time::Duration;

use itertools::Itertools;
use rtg_core::{Algorithm, Answer, Heuristic, Method, PuzzleKind, Solution, Stop};

use super::line::{Line, Tone, paragraph};
use crate::units::{bytes, time, with_commas};

fn headings(kind: PuzzleKind) -> [&'static str; COLUMNS] {
    let states = if kind == PuzzleKind::Facility { "symmetry" } else { "states" };
    ["search", "heuristic", states, "steps", "bound", "expanded", "generated", "memory", "time"]
}

const COLUMNS: usize = 9;
/// These first columns are words, and align left. The others are numbers.
const WORD_COLUMNS: usize = 3;

/// One run of one method.
#[derive(Clone, Debug)]
pub struct Run<'a> {
    /// The method as it was asked for.
    pub method: Method,
    /// What it found.
    pub solution: Solution<'a>,
    /// How long that took.
    pub time: Duration,
}

impl Run<'_> {
    /// What a state was, if this was a search of a vault.
    pub fn vault_states(&self) -> Option<&'static str> {
        self.solution
            .technique
            .method()
            .map(|method| if method.is_by_cells() { "cells" } else { "keys" })
    }
}

/// The headings, a line for each of the `runs`, and footnotes.
pub fn table(runs: &[Run], kind: PuzzleKind) -> Vec<Line> {
    let rows = [headings(kind).map(String::from)]
        .into_iter()
        .chain(runs.iter().map(|run| cells(run, kind)))
        .collect_vec();
    let padded = |row: &[String], column: usize| {
        let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let cell = &row[column];
        if column < WORD_COLUMNS { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
    };
    let mut lines = Vec::new();
    for row in &rows {
        let text = (0..COLUMNS).map(|column| padded(row, column)).join(" ");
        lines.push(Line::new(if lines.is_empty() { Tone::Strong } else { Tone::Plain }, text));
    }
    lines.extend(paragraph("", legend(kind)));
    if let Some(default) = runs.iter().find(|run| run.method == Method::default()) {
        lines.extend(paragraph(
            "",
            &format!("By default, the answer comes from {}.", default.solution.technique),
        ));
    }
    if runs.iter().any(|run| matches!(run.solution.answer, Answer::Stopped { .. })) {
        lines.push(Line::plain(
            "A row with ≥ stopped at its limit; that is the lower bound it had proven.",
        ));
    }
    lines
}

/// What a state is, and what was pruned.
fn legend(kind: PuzzleKind) -> &'static str {
    if kind == PuzzleKind::Facility {
        "A state is the floor of the elevator and of every item. With symmetry, states that differ \
         only in their elements' names are one. No move is pruned."
    } else {
        "By `cells`, a state is each robot's cell and the keys held, and no move is pruned. By \
         `keys`, it is each robot's last key and the keys left. Those rows, `none` too, leave out \
         keys that every plan picks up in passing, and prune orders that cannot beat another."
    }
}

fn cells(run: &Run, kind: PuzzleKind) -> [String; COLUMNS] {
    let Solution { answer, stats, technique, .. } = &run.solution;
    let (mut memory, mut took) = (bytes(stats.peak_bytes), time(run.time));
    let steps = match *answer {
        Answer::Solved { steps } => steps.to_string(),
        Answer::Stopped { lower_bound, cause } => {
            let exhausted = if cause == Stop::Memory { &mut memory } else { &mut took };
            *exhausted = "limit".to_owned();
            format!("≥{lower_bound}")
        }
        _ => "none".to_owned(),
    };
    [
        technique.name().to_owned(),
        match technique.method() {
            Some(Method { algorithm: Algorithm::Diagram, .. }) => "its own",
            method => method.and_then(|method| method.heuristic).map_or("-", Heuristic::name),
        }
        .to_owned(),
        match kind {
            PuzzleKind::Facility if run.method.symmetry => "yes",
            PuzzleKind::Facility => "no",
            _ => run.vault_states().unwrap_or("-"),
        }
        .to_owned(),
        steps,
        stats.start_bound.map_or_else(|| "-".to_owned(), |bound| bound.to_string()),
        with_commas(stats.expanded),
        with_commas(stats.generated),
        memory,
        took,
    ]
}
