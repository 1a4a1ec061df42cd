//! `--csv`: a row for each answer, with the work of its search beside it if that is asked for.

use std::io;

use rtg_cli::Output;
use rtg_cli::answers::{self, Row};
use rtg_core::Puzzle;
use rtg_render::report::Run;
use serde::Serialize;

use crate::args::Args;
use crate::findings::Findings;
use crate::output::stats::{self, Stats};

/// The names of the [`marks`].
const MARK_COLUMNS: &str =
    "states,expanded_below_optimum,admissible,consistent,mean_ratio,counterexample";

/// The names of the columns. `--compare` adds those of the search, and `--stats` the time too.
pub fn heading(args: &Args) -> String {
    let search = (args.stats || args.compares()).then_some(stats::COLUMNS);
    let seconds = args.stats.then_some("seconds");
    let marks = search.and(Some(MARK_COLUMNS));
    let columns = [Some(answers::COLUMNS), search, seconds, marks, Some(answers::SETTINGS_COLUMNS)];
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
        |answer: &_| Row::new(file, findings.variant, findings.puzzle.unwrap_or(given), answer);
    let runs = findings.runs();
    if runs.is_empty() {
        return without_search(args, &new_row(&findings.answer), out);
    }
    for run in &runs {
        let row = match &run.answer {
            Ok(answer) => new_row(answer),
            Err(reason) => new_row(&findings.answer).failed(reason.clone()),
        };
        let seconds = Some(run.time.as_secs_f64());
        out.raw(&line(args, &row, Stats::new(run, false).cells(), seconds, marks(run))?)?;
    }
    Ok(())
}

/// The values under the [`MARK_COLUMNS`].
fn marks(run: &Run) -> impl Serialize {
    let grade = run.grade.as_ref();
    let counterexample = grade.and_then(|grade| grade.counterexample.as_ref());
    (
        (run.states(), run.stats.expanded_below_optimum),
        (grade.map(|grade| grade.admissible), grade.map(|grade| grade.consistent)),
        grade.and_then(|grade| grade.mean_ratio),
        counterexample.and_then(|found| serde_json::to_string(found).ok()),
    )
}

/// Writes a `row` whose columns about the search are empty.
pub fn without_search(args: &Args, row: &Row, out: &mut Output) -> io::Result<()> {
    let empty = |columns: &str| columns.split(',').map(|_| "").collect::<Vec<_>>();
    out.raw(&line(args, row, empty(stats::COLUMNS), None, empty(MARK_COLUMNS))?)
}

fn line(
    args: &Args,
    row: &Row,
    work: impl Serialize,
    seconds: Option<f64>,
    marks: impl Serialize,
) -> io::Result<Vec<u8>> {
    let settings = args.flags.settings();
    match (args.stats, args.compares()) {
        (true, _) => row.line((work, seconds, marks), &settings),
        (false, true) => row.line((work, marks), &settings),
        (false, false) => row.line(answers::NO_MORE, &settings),
    }
}
