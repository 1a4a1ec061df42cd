//! `--csv`: a row for each answer, with the work of its search beside it if that is asked for.

use std::io;

use rtg_cli::Output;
use rtg_cli::answers::{self, Row};
use rtg_core::Puzzle;
use serde::Serialize;

use crate::args::Args;
use crate::findings::Findings;
use crate::output::stats::{self, Stats};

/// The names of the columns. `--compare` adds those of the search, and `--stats` the time too.
pub fn heading(args: &Args) -> String {
    let search = (args.stats || args.compare).then_some(stats::COLUMNS);
    let seconds = args.stats.then_some("seconds");
    let columns = [Some(answers::COLUMNS), search, seconds, Some(answers::SETTINGS_COLUMNS)];
    columns.into_iter().flatten().collect::<Vec<_>>().join(",")
}

/// Writes the rows for one part of the puzzle that is `given` in `file`.
pub fn part(
    args: &Args,
    file: &str,
    given: &Puzzle,
    findings: &Findings,
    out: &mut Output,
) -> io::Result<()> {
    let new_row =
        |answer| Row::new(file, findings.variant, findings.puzzle.unwrap_or(given), answer);
    if findings.runs().is_empty() {
        return without_search(args, &new_row(&findings.answer), out);
    }
    for run in findings.runs() {
        let stats = Stats::new(run, given.kind(), args.stats);
        out.raw(&line(args, &new_row(&run.answer), stats.cells(), stats.seconds)?)?;
    }
    Ok(())
}

/// Writes a `row` whose columns about the search are empty.
pub fn without_search(args: &Args, row: &Row, out: &mut Output) -> io::Result<()> {
    let empty: Vec<_> = stats::COLUMNS.split(',').map(|_| "").collect();
    out.raw(&line(args, row, empty, None)?)
}

fn line(args: &Args, row: &Row, work: impl Serialize, seconds: Option<f64>) -> io::Result<Vec<u8>> {
    let settings = args.flags.settings();
    match (args.stats, args.compare) {
        (true, _) => row.line((work, seconds), &settings),
        (false, true) => row.line(work, &settings),
        (false, false) => row.line(answers::NO_MORE, &settings),
    }
}
