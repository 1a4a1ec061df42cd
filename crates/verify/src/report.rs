//! The report as text or as JSON.

use std::cell::RefCell;
use std::fmt::Display;
use std::io;

use rtg_cli::{Output, style, wrap};
use rtg_core::verify::{Report, Verdict, WalkedLeg};
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::wastes::Wastes;

pub fn text(report: &Report, wastes: Wastes, out: &mut Output) -> io::Result<()> {
    headline(report, out)?;
    let is_illegal = report.verdict == Verdict::Illegal;
    if let Some(culprit) = culprit(report).filter(|_| !is_illegal) {
        out.line(format_args!("The optimum was lost at {culprit}"))?;
    }
    report.better.iter().try_for_each(|step| out.line(format_args!("Better there: {step}")))?;
    report.next.iter().try_for_each(|step| out.line(format_args!("A best next move: {step}")))?;

    let position = report.position.iter().flat_map(|position| position.lines());
    section(
        if is_illegal { "The position at that point" } else { "The position at the end" },
        indented(position),
        out,
    )?;
    if is_illegal && report.move_number.is_some() && report.legal_moves.is_empty() {
        out.line("\nThere is no legal move from there.")?;
    }
    section("Legal moves from there", indented(&report.legal_moves), out)?;
    section("Legs", indented(report.legs.iter().map(leg)), out)?;
    section("Wasteful moves, with the steps that each adds", wastes.into_lines()?, out)
}

fn headline(report: &Report, out: &mut Output) -> io::Result<()> {
    let (style, word) = match report.verdict {
        Verdict::Optimal => (style::GOOD, "Optimal"),
        Verdict::Suboptimal => (style::DOUBTFUL, "Suboptimal"),
        Verdict::Incomplete => (style::DOUBTFUL, "Incomplete"),
        Verdict::Illegal => (style::BAD, "Illegal"),
        _ => (style::DOUBTFUL, "Legal"),
    };
    let word = out.paint(style, word);
    match culprit(report).filter(|_| report.verdict == Verdict::Illegal) {
        Some(culprit) => {
            out.line(format_args!("{word}: {culprit}"))?;
            wrap(&report.reason, "  ").iter().try_for_each(|line| out.line(line))
        }
        None => wrap(&format!("{word}: {}.", report.reason), "")
            .iter()
            .try_for_each(|line| out.line(line)),
    }
}

fn culprit(report: &Report) -> Option<String> {
    let played = report.played.as_ref().map_or_else(String::new, |played| format!(": {played}"));
    Some(format!("move {} (line {}){played}", report.move_number?, report.line?))
}

fn leg(WalkedLeg { move_number, leg, crosses, .. }: &WalkedLeg) -> String {
    let crosses: String = crosses.iter().map(|key| format!(", crossing {key}")).collect();
    format!("{move_number}. {leg}{crosses}")
}

fn indented(
    lines: impl IntoIterator<Item = impl Display>,
) -> impl Iterator<Item = io::Result<String>> {
    lines.into_iter().map(|line| Ok(format!("  {line}")))
}

/// A heading and its `lines`, or nothing if there are none.
fn section(
    heading: &str,
    lines: impl Iterator<Item = io::Result<String>>,
    out: &mut Output,
) -> io::Result<()> {
    for (nth, line) in lines.enumerate() {
        if nth == 0 {
            out.line(format_args!("\n{}", out.paint(style::STRONG, format_args!("{heading}:"))))?;
        }
        out.line(line?)?;
    }
    Ok(())
}

pub fn json(report: &Report, wastes: Wastes, out: &mut Output) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a, T> {
        #[serde(flatten)]
        report: &'a Report<'a>,
        wasteful: T,
    }
    out.json(&Document { report, wasteful: JsonLines(RefCell::new(wastes.into_lines()?)) })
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
