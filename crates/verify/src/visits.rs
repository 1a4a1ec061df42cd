//! The report on a solver's log, as text or as JSON.

use rtg_cli::{Failure, Output, Session, Status};
use rtg_core::Puzzle;
use rtg_core::facility::Rules;
use rtg_logs::log_report;
use rtg_logs::{LogReport, LogVerdict};
use rtg_render::report::solution::rules;
use serde::Serialize;

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    report: &'a LogReport,
    rules: Option<Rules>,
}

pub fn write(
    puzzle: &Puzzle,
    report: &LogReport,
    is_json: bool,
    session: &Session,
    out: &mut Output,
) -> Result<Status, Failure> {
    session.clear_progress();
    report.notes.iter().for_each(|note| session.note(note));
    if is_json {
        out.json(&Document { report, rules: puzzle.rules() })
    } else {
        out.report(rules(puzzle).into_iter().chain(log_report(report)))
    }?;
    Ok(match report.verdict {
        LogVerdict::Consistent => Status::Answered,
        LogVerdict::Faulty => Status::No,
        LogVerdict::Unknown => report.stopped.map_or(Status::Limit, Status::from),
    })
}
