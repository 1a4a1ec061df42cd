//! Checks the log of a search, which is read as a stream and so may have any size.

use std::io::Read;

use rtg_core::text::source::Source as Lines;
use rtg_core::{Monitor, ReadError};
use rtg_logs::{LogOptions, check_log, is_entry, log_report};

use crate::check::Checked;
use crate::explain::guess;
use crate::refusal::{Place, Refusal};
use crate::source::{Source, list_formats};

/// Opens the file that comes with a request, at its start.
pub type OpenFile<'a> = &'a dyn Fn() -> Box<dyn Read + 'a>;

pub fn check(
    source: &Source,
    log: OpenFile,
    answer: &str,
    formats: &[String],
    hides_answers: bool,
    monitor: &Monitor,
) -> Result<Checked, Refusal> {
    let answer = (!answer.trim().is_empty()).then(|| guess(answer)).transpose()?;
    let options = LogOptions { answer, formats: list_formats(formats), hides_answers };
    let puzzles = [(source.part().into(), source.puzzle()?)];
    let report = check_log(&puzzles, log(), &options, monitor)?;
    Ok(Checked {
        report: log_report(&report).into_iter().collect(),
        notes: report.notes.iter().map(ToString::to_string).collect(),
        replay: None,
        false_line: report.line.and_then(|number| quote(log, number)),
    })
}

/// The entry on the line with this `number`. The check keeps no lines, so the log is read again.
fn quote(log: OpenFile, number: usize) -> Option<Place> {
    let mut lines = Lines::open_lines(log(), 0);
    while lines.advance().ok()? && lines.number <= number {
        if lines.number == number && is_entry(lines.line().text) {
            return ReadError::inconsistent("").found_on(lines.line()).place().map(Place::from);
        }
    }
    None
}
