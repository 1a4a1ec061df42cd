//! The verdict on a solver's log, with the states that show it.

use rtg_core::Advice;
use rtg_render::report::{Line, Tone, heading, section};

use crate::report::{LogReport, LogVerdict};

/// All of the `report`.
pub fn log_report(report: &LogReport) -> Vec<Line> {
    let indented = |text: &String| Line::paragraph(format_args!("  {text}"));
    let mut lines = verdict(report);
    lines.extend(report.clues.iter().map(indented));
    if report.needs_answer {
        let help = "  To have a move found that was never made, give your solver's answer ";
        lines.push(
            Line::paragraph(help).advising(Tone::Plain, Advice::Answer).then(Tone::Plain, '.'),
        );
    }
    lines.extend(report.pictures.iter().flat_map(|picture| section(&picture.title, &picture.rows)));
    if !report.savings.is_empty() {
        lines.extend(heading("Why it is slow"));
        lines.extend(report.savings.iter().map(indented));
    }
    if report.verdict != LogVerdict::Unknown {
        let LogReport { variant, visits, written_states, states, read_as, .. } = report;
        let renamed = if states < written_states {
            format!(", or {states} if different spellings and renamings of a state count as one")
        } else {
            String::new()
        };
        lines.push(Line::default());
        lines.push(Line::paragraph(format_args!(
            "{variant}. Lines checked: {visits}; different states: {written_states}{renamed}. The states were read as {read_as}."
        )));
    }
    lines
}

fn verdict(report: &LogReport) -> Vec<Line> {
    let reason = format!("{}.", report.reason);
    let Some(fault) = report.fault else {
        return vec![match report.verdict {
            LogVerdict::Consistent => Line::headline(Tone::Good, "Consistent", reason),
            _ => Line::headline(Tone::Doubtful, "Unknown", reason),
        }];
    };
    let place = report.line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let first = Line::new(Tone::Bad, "Faulty").then(Tone::Plain, format_args!(": {fault}{place}"));
    let (initial, rest) = reason.split_at_checked(1).unwrap_or(("", &reason));
    vec![first, Line::paragraph(format_args!("  {}{rest}", initial.to_uppercase()))]
}
