//! Reports and explanations as text.

use std::fmt::Display;

use itertools::Itertools;
use rtg_core::{Advice, Guess, Part, PuzzleKind};
use rtg_render::report::{Line, Tone, heading, section};

use crate::catalogue::case::Question;
use crate::explain::Explanation;
use crate::matching::Fit;
use crate::report::example::Example;
use crate::report::verdict::{PartVerdict, Verdict};
use crate::report::{Coverage, Report, Run, RunResult};

impl Report {
    /// The verdict, the example, the cause, and what was covered.
    pub fn lines(&self) -> Vec<Line> {
        let (tone, word) = tone_and_word(self.verdict);
        let mut lines = vec![Line::headline(tone, word, self.reason)];
        for PartVerdict { part, verdict, reason } in &self.parts {
            let (tone, word) = tone_and_word(*verdict);
            lines.push(
                indented(format_args!("Part {part}, "))
                    .then(tone, word.to_lowercase())
                    .then(Tone::Plain, format_args!(": {reason}")),
            );
        }
        if let Some(failure) = &self.example {
            lines.extend(example(failure, self.puzzle));
            lines.extend(causes(self));
        }
        lines.extend(coverage(&self.groups));
        for slow in self.parts.iter().filter(|part| part.verdict == Verdict::Slow) {
            lines.extend(times_by_size(self, slow.part));
        }
        lines.push(Line::default());
        if self.verdict == Verdict::Passed {
            lines.push(limits_of_a_pass(self));
        }
        lines.extend(self.notes.iter().map(Line::paragraph));
        if let Some(flags) = &self.read_as {
            lines.extend([
                Line::plain("It was run, and its answers were read, as with these arguments:"),
                Line::plain(format_args!("  {} {flags}", self.puzzle)),
            ]);
        }
        match self.example.as_ref().map(|failure| (&failure.log, failure.got)) {
            Some((Some(log), _)) if log.fields.is_some() || self.findings.is_empty() => {
                lines.extend(log.lines.iter().cloned());
            }
            Some((None, got)) if self.read_as.is_none() => {
                lines.extend(visit_log(
                    "To see where it goes wrong",
                    Some(Guess(got.map(u64::from))),
                ));
            }
            _ => {}
        }
        lines
    }
}

fn limits_of_a_pass(report: &Report) -> Line {
    let mut text = "A pass is no proof, since a bug may show on only a few puzzles.".to_owned();
    if let untried @ 1.. = report.groups.iter().map(|row| row.puzzles - row.right).sum::<usize>() {
        text += &format!(" It was not judged on {untried} of our test cases.");
    }
    if !report.not_ruled_out.is_empty() {
        let names = report.not_ruled_out.iter().format(", ");
        text += &format!(" Its answers do not rule out these known mistakes: {names}.");
    }
    Line::paragraph(text)
}

fn tone_and_word(verdict: Verdict) -> (Tone, &'static str) {
    match verdict {
        Verdict::Passed => (Tone::Good, "Passed"),
        Verdict::Fragile => (Tone::Doubtful, "Fragile"),
        Verdict::Wrong => (Tone::Bad, "Wrong"),
        Verdict::Slow => (Tone::Doubtful, "Slow"),
        Verdict::Inconclusive => (Tone::Doubtful, "Inconclusive"),
    }
}

/// The longest time that one `part` took at each size, and how to find out why.
fn times_by_size(report: &Report, part: Part) -> Vec<Line> {
    let runs = report.runs.iter().filter(|run| run.part == part);
    let runs = runs.filter(|run| run.result != RunResult::NotReached).collect_vec();
    let rows =
        runs.chunk_by(|a, b| a.size == b.size).filter_map(|runs| longest_time(runs, report.puzzle));
    let mut lines = section(&format!("The longest time for part {part}, by size"), rows);
    // In an interview nothing is timed, and those flags would change nothing.
    if !lines.is_empty() {
        lines.push(indented("To give it more time, raise --time-limit and --run-limit."));
    }
    lines.extend(visit_log("To see why it is slow", None));
    lines
}

/// The row for some `runs` of one size, unless none of them was timed.
fn longest_time(runs: &[&Run], kind: PuzzleKind) -> Option<String> {
    let seconds = runs.iter().filter_map(|run| run.seconds).reduce(f64::max)?;
    let measure = if kind == PuzzleKind::Vault { "width" } else { "pairs" };
    let was_stopped = runs.iter().any(|run| run.result == RunResult::TooSlow);
    let remark = if was_stopped { ", and then it was stopped" } else { "" };
    Some(format!("{measure} {:<4}{seconds:>7.2} s{remark}", runs[0].size))
}

/// How to have a log checked, together with the `answer` that it ends in if there is one.
fn visit_log(purpose: &str, answer: Option<Guess>) -> [Line; 2] {
    [
        indented(format_args!(
            "{purpose}, have it print `visit COST STATE` for each state that it visits, and check that with:"
        )),
        Line::plain("    ").advising(Tone::Accent, Advice::CheckLog(answer)),
    ]
}

impl Question {
    /// Its puzzle, as the question with that `number` in an interview.
    pub fn lines(&self, number: usize) -> Vec<Line> {
        let title = format!("Question {number}, on part {} of this puzzle", self.part());
        heading(&title).into_iter().chain(self.case().text.lines().map(Line::plain)).collect()
    }
}

impl Explanation {
    /// How the number relates to the answer, and each candidate with what to look for.
    pub fn candidates(&self) -> Vec<Line> {
        let mut lines = vec![indented(&self.summary)];
        if !self.findings.is_empty() {
            lines.push(indented("These known mistakes give the same result on this puzzle. That can be chance, so your bug may be none of them:"));
        }
        lines.extend(self.findings.iter().flat_map(|finding| fit(finding, "")));
        if !self.not_tried.is_empty() {
            let names = self.not_tried.iter().format(", ");
            lines.push(indented(format_args!(
                "These known mistakes took too long to try in full, so they are not ruled out: {names}."
            )));
        }
        lines
    }

    /// The command that tests the candidates, unless the number is right.
    pub fn what_next(&self) -> Vec<Line> {
        let lines = [
            indented("To find the bug, have your program run on many puzzles, like this:"),
            Line::plain("    ").then(Tone::Accent, "diagnose -- python3 solver.py"),
        ];
        if self.is_right { Vec::new() } else { lines.into() }
    }
}

fn indented(text: impl Display) -> Line {
    Line::paragraph(format_args!("  {text}"))
}

fn example(example: &Example, kind: PuzzleKind) -> Vec<Line> {
    let Example { part, text, expected, got, crash, plan, .. } = example;
    let mut lines = Vec::from(heading("A puzzle that it fails on"));
    // Not indented or wrapped, so that it can be copied into a file.
    lines.extend(text.lines().map(Line::plain));
    let (before, given) = match (got, crash) {
        (Some(steps), _) => ("it gave ", steps.to_string()),
        (None, Some(message)) if example.crashed_before_answering => {
            ("it crashed before printing any answer: ", message.clone())
        }
        (None, Some(message)) => ("it crashed: ", message.clone()),
        (None, None) => ("it gave ", "no answer".to_owned()),
    };
    lines.push(Line::default());
    let right = match (example.hint, expected) {
        (Some(hint), _) => Line::plain(format_args!("Part {part} {hint}")),
        (None, Some(steps)) => Line::plain(format_args!("Part {part} is ")).then(Tone::Good, steps),
        (None, None) => Line::plain(format_args!("Part {part} has ")).then(Tone::Good, "no plan"),
    };
    lines.push(right.then(Tone::Plain, format_args!(", but {before}")).then(Tone::Bad, given));
    if !plan.is_empty() {
        let title = if kind == PuzzleKind::Vault { "A best order of keys" } else { "A best plan" };
        lines.push(Line::paragraph(format_args!("{title}: {}", plan.join(", "))));
    }
    if example.official_text.is_some() {
        let remark = "This puzzle is kept small, so it may not look like a real input. Your solver \
                      failed in the same way on one that does";
        lines.push(
            Line::paragraph(remark).advising(Tone::Plain, Advice::Details).then(Tone::Plain, '.'),
        );
    }
    lines
}

fn causes(report: &Report) -> Vec<Line> {
    let title = match report.findings.len() {
        0 => {
            return vec![
                Line::default(),
                Line::plain("No known mistake predicts enough of its answers to be named."),
            ];
        }
        1 => "The likely cause",
        _ => "The likely cause is one of these, which its answers do not tell apart",
    };
    let fits = report.findings.iter().flat_map(|finding| fit(finding, &score(finding)));
    heading(title).into_iter().chain(fits).collect()
}

fn score(Fit { wrong_answers, predicted, contradicted, .. }: &Fit) -> String {
    let against = match contradicted {
        0 => String::new(),
        right => format!(" It would also fail {right} of the puzzles that the solver got right."),
    };
    format!(" predicts {predicted} of {wrong_answers} wrong answers.{against}")
}

/// The name of a mistake with a `remark` after it, and what to look for.
fn fit(fit: &Fit, remark: &str) -> Vec<Line> {
    let detail = fit.detail.as_ref().map(|detail| format!(" ({detail})")).unwrap_or_default();
    let name = indented("")
        .then(Tone::Doubtful, format_args!("{}{detail}", fit.mistake))
        .then(Tone::Plain, remark);
    let illegal = fit
        .first_illegal_move
        .iter()
        .map(|illegal| indented(format_args!("  Its plan goes wrong at {illegal}.")));
    [name, indented(format_args!("  {}", fit.check))].into_iter().chain(illegal).collect()
}

/// A line for each group that was tried, with its parts side by side.
fn coverage(rows: &[Coverage]) -> Vec<Line> {
    let is_tried = |row: &&Coverage| row.right + row.wrong + row.unfinished > 0;
    let tried = rows.iter().filter(is_tried).collect_vec();
    let line = |parts: &[&Coverage]| {
        let parts_text = parts.iter().map(|row| outcome(row)).join("; ");
        format!("{:<16}{parts_text}", parts[0].group)
    };
    let lines = tried.chunk_by(|a, b| a.group == b.group).map(line);
    section("How many of its answers were right, in each group of puzzles", lines)
}

fn outcome(&Coverage { part, right, wrong, unfinished, .. }: &Coverage) -> String {
    let unfinished =
        if unfinished > 0 { format!(" ({unfinished} unfinished)") } else { String::new() };
    format!("part {part}: {right} of {}{unfinished}", right + wrong)
}
