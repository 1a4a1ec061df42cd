//! `--compare`: every method on one puzzle, as a table that fits 80 columns.

use std::time::Duration;

use indicatif::HumanCount;
use rtg_core::{Answer, Method, MethodError, Monitor, Puzzle, PuzzleKind, Stop};

use crate::findings::Run;
use crate::text::{bytes, time};

pub struct Row<'a> {
    /// The method as it was asked for.
    pub method: Method,
    pub run: Run<'a>,
}

pub fn rows<'a>(
    puzzle: &'a Puzzle,
    each: Duration,
    monitor: &Monitor,
) -> Result<Vec<Row<'a>>, MethodError> {
    let row = |method| {
        Ok(Row { method, run: Run::new(puzzle, &method, &monitor.with_time_limit(each))? })
    };
    puzzle.methods().into_iter().map(row).collect()
}

/// The heading, a line for each row, and a footnote if any was stopped.
pub fn table(rows: &[Row], kind: PuzzleKind) -> Vec<String> {
    let heading = [
        "search",
        "heuristic",
        "symmetry",
        "steps",
        "bound",
        "expanded",
        "generated",
        "memory",
        "time",
    ];
    let cells: Vec<_> =
        [heading.map(String::from)].into_iter().chain(rows.iter().map(Row::cells)).collect();
    let columns = (0..heading.len())
        .filter(|&column| kind == PuzzleKind::Facility || heading[column] != "symmetry");
    let line = |row: &[String; 9]| {
        let padded = columns.clone().map(|column| {
            let width = cells.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
            if column < 3 {
                format!("{:<width$}", row[column])
            } else {
                format!("{:>width$}", row[column])
            }
        });
        padded.collect::<Vec<_>>().join(" ")
    };
    let is_stopped = |row: &Row| matches!(row.run.solution.answer, Answer::Stopped { .. });
    let footnote = "A row with ≥ stopped at its limit; that is the lower bound it had proven.";
    cells.iter().map(line).chain(rows.iter().any(is_stopped).then(|| footnote.to_owned())).collect()
}

impl Row<'_> {
    fn cells(&self) -> [String; 9] {
        let solution = &self.run.solution;
        let (mut memory, mut took) = (bytes(solution.stats.peak_bytes), time(self.run.time));
        let steps = match solution.answer {
            Answer::Solved { steps } => steps.to_string(),
            Answer::Stopped { lower_bound, cause } => {
                *if cause == Stop::Memory { &mut memory } else { &mut took } = "limit".to_owned();
                format!("≥{lower_bound}")
            }
            _ => "none".to_owned(),
        };
        [
            self.method.algorithm.to_string(),
            solution.method.heuristic.map_or_else(String::new, |heuristic| heuristic.to_string()),
            if self.method.symmetry { "yes" } else { "no" }.to_owned(),
            steps,
            solution.stats.start_bound.map_or_else(|| "-".to_owned(), |bound| bound.to_string()),
            HumanCount(solution.stats.expanded).to_string(),
            HumanCount(solution.stats.generated).to_string(),
            memory,
            took,
        ]
    }
}
