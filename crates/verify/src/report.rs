//! The report as text or as JSON.

use std::cell::RefCell;
use std::io;

use rtg_cli::Output;
use rtg_core::Puzzle;
use rtg_core::facility::Rules;
use rtg_core::verify::Report;
use rtg_render::report::solution::rules;
use rtg_render::report::verification::{verification, wasteful_moves_heading};
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::wastes::Wastes;

pub fn text(puzzle: &Puzzle, report: &Report, wastes: Wastes, out: &mut Output) -> io::Result<()> {
    out.report(rules(puzzle))?;
    out.report(verification(report))?;
    let mut lines = wastes.into_lines()?.peekable();
    if lines.peek().is_some() {
        out.report(wasteful_moves_heading())?;
    }
    lines.try_for_each(|line| out.line(line?))
}

pub fn json(puzzle: &Puzzle, report: &Report, wastes: Wastes, out: &mut Output) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a, T> {
        #[serde(flatten)]
        report: &'a Report<'a>,
        rules: Option<Rules>,
        wasteful: T,
    }
    out.json(&Document {
        report,
        rules: puzzle.rules(),
        wasteful: JsonLines(RefCell::new(wastes.into_lines()?)),
    })
}

/// Lines that are JSON already, as one list.
struct JsonLines<I>(RefCell<I>);

impl<I: Iterator<Item = io::Result<String>>> Serialize for JsonLines<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for line in &mut *self.0.borrow_mut() {
            let entry =
                RawValue::from_string(line.map_err(S::Error::custom)?).map_err(S::Error::custom)?;
            list.serialize_element(&entry)?;
        }
        list.end()
    }
}
