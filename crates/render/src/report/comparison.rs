//! Every method on one puzzle, as a table that fits 80 columns.

use std::io::Write;

use bytesize::ByteSize;
use rtg_core::{Answer, PuzzleKind, Stop};
use tabwriter::TabWriter;
use thousands::Separable;

use super::line::{Line, Tone};
use super::run::Run;

pub(super) const BELOW: &str =
    "The column `below` counts the expansions of A* with an f below the optimum.";

/// The headings, a line for each of the `rows`, and what they mean.
pub fn table(rows: &[Run], kind: PuzzleKind) -> Vec<Line> {
    let headings = format!("{} steps bound expanded generated memory time below", names(kind));
    let mut lines = aligned(&headings, rows.iter().map(cells));
    lines.push(Line::paragraph(format_args!("{} {BELOW}", legend(kind))));
    if rows.iter().any(Run::is_stopped) {
        lines.push(Line::paragraph(
            "A row with ≥ stopped at a limit. Its number is the lower bound that it had proven.",
        ));
    }
    if rows.iter().any(|row| matches!(row.answer, Ok(Answer::Bounded { .. }))) {
        lines.push(Line::paragraph("A row with ≤ is weighted, or its estimates are too high. Its number is the length of its plan, and there may be a shorter one."));
    }
    lines.extend(rows.iter().flat_map(Run::verdict));
    lines
}

/// The headings above the [names](Run::names) of the runs on that `kind` of puzzle.
pub(super) fn names(kind: PuzzleKind) -> &'static str {
    match kind {
        PuzzleKind::Facility => "search heuristic symmetry",
        PuzzleKind::Vault => "search heuristic states",
    }
}

/// The `rows` in columns, under `headings` of one word each. A short row is filled with dashes.
pub(super) fn aligned(headings: &str, rows: impl Iterator<Item = Vec<String>>) -> Vec<Line> {
    let mut table = TabWriter::new(Vec::new()).padding(1);
    let columns = headings.split(' ').count();
    // Writing to memory cannot fail.
    _ = writeln!(table, "{}", headings.replace(' ', "\t"));
    for mut row in rows {
        row.resize(columns, "-".to_owned());
        _ = writeln!(table, "{}", row.join("\t"));
    }
    let table = table.into_inner().unwrap_or_default();
    let line = |(nth, text)| Line::new(if nth == 0 { Tone::Strong } else { Tone::Plain }, text);
    String::from_utf8_lossy(&table).lines().enumerate().map(line).collect()
}

/// A `number` with separators, or a dash if there is none.
pub(super) fn or_dash(number: Option<impl Separable>) -> String {
    number.map_or_else(|| "-".to_owned(), |number| number.separate_with_commas())
}

/// What a state is, and what was pruned.
fn legend(kind: PuzzleKind) -> &'static str {
    match kind {
        PuzzleKind::Facility => {
            "A state is the floor of the elevator and of every item. With symmetry, states that \
             differ only in their elements' names are one. No move is pruned."
        }
        PuzzleKind::Vault => {
            "By `cells`, a state is each robot's cell and the keys held, and no move is pruned. By \
             `keys`, it is each robot's last key and the keys left. Unless pruning is off, those \
             rows leave out keys that every plan picks up in passing, and prune orders of keys that \
             cannot beat another order."
        }
    }
}

fn cells(run: &Run) -> Vec<String> {
    let Run { answer, stats, time, .. } = run;
    let mut memory = ByteSize(stats.peak_bytes as u64).to_string();
    let mut time = format!("{time:.0?}");
    let steps = match *answer {
        Ok(Answer::Solved { steps }) => steps.to_string(),
        Ok(Answer::Stopped { lower_bound, cause }) => {
            match cause {
                Stop::Memory => memory = "limit".to_owned(),
                Stop::Time => time = "limit".to_owned(),
                _ => {}
            }
            format!("≥{lower_bound}")
        }
        Ok(Answer::Bounded { upper_bound, .. }) => format!("≤{upper_bound}"),
        Ok(_) => "none".to_owned(),
        Err(_) => return run.names().into_iter().chain(["error".to_owned()]).collect(),
    };
    let bound = stats.start_bound.map_or_else(|| "-".to_owned(), |bound| bound.to_string());
    let counts = [Some(stats.expanded), Some(stats.generated), stats.expanded_below_optimum];
    let [expanded, generated, below] = counts.map(or_dash);
    run.names()
        .into_iter()
        .chain([steps, bound, expanded, generated, memory, time, below])
        .collect()
}
