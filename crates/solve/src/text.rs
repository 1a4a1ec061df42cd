//! The report as text. With a plan in it, every line that is no move starts with `#`, so that
//! `verify` can read the whole of it.

use std::fmt::Display;
use std::io;
use std::time::Duration;

use indicatif::HumanCount;
use itertools::Itertools;
use rtg_cli::{Output, SAMPLE_NOTICE, Session, style};
use rtg_core::facility::{Diagram, Facility};
use rtg_core::mistakes::Diagnosis;
use rtg_core::{Answer, Choice, Puzzle, Solution, Step, Stop};

use crate::args::Args;
use crate::findings::{Findings, Run};
use crate::{compare, show};

pub struct Text<'a> {
    args: &'a Args,
    session: &'a Session<'a>,
    out: &'a mut Output,
}

impl<'a> Text<'a> {
    pub fn new(args: &'a Args, session: &'a Session, out: &'a mut Output) -> Self {
        Self { args, session, out }
    }

    pub fn part(&mut self, findings: &Findings, announce_sample: bool) -> io::Result<()> {
        if announce_sample {
            self.remark(SAMPLE_NOTICE)?;
        }
        let style = match findings.answer {
            Answer::Solved { .. } => style::GOOD,
            Answer::Unsolvable { .. } => style::BAD,
            _ => style::DOUBTFUL,
        };
        self.remark(format_args!(
            "Part {}: {}",
            findings.part,
            self.out.paint(style, &findings.answer)
        ))?;
        if let Some((_, run)) = findings.run.as_ref().filter(|_| self.args.stats) {
            self.stats(run)?;
        }
        findings.moves.iter().try_for_each(|moves| self.moves(moves))?;
        findings.diagnosis.iter().try_for_each(|diagnosis| self.diagnosis(diagnosis))?;
        if let (Some(rows), Some(puzzle)) = (&findings.comparison, findings.puzzle()) {
            for (nth, line) in compare::table(rows, puzzle.kind()).iter().enumerate() {
                self.remark(
                    self.out
                        .paint(if nth == 0 { style::STRONG } else { style::Style::new() }, line),
                )?;
            }
        }
        if let Some((puzzle, solution)) = findings.solved().filter(|_| self.has_plan()) {
            self.plan(puzzle, solution)?;
        }
        self.out.flush()
    }

    fn has_plan(&self) -> bool {
        self.args.plan || self.args.show
    }

    /// A line that is no part of a plan.
    fn remark(&mut self, text: impl Display) -> io::Result<()> {
        self.out.line(format_args!("{}{text}", if self.has_plan() { "# " } else { "" }))
    }

    fn paragraph(&mut self, indent: &str, text: &str) -> io::Result<()> {
        rtg_cli::wrap(text, indent).iter().try_for_each(|line| self.remark(line))
    }

    fn stats(&mut self, Run { solution, time: took }: &Run) -> io::Result<()> {
        let stats = solution.stats;
        let [expanded, generated, stored] =
            [stats.expanded, stats.generated, stats.stored].map(HumanCount);
        self.remark(format_args!("  method: {}", solution.method))?;
        self.remark(format_args!(
            "  states: {expanded} expanded, {generated} generated, {stored} stored"
        ))?;
        self.remark(format_args!(
            "  peak memory: {}, time: {}",
            bytes(stats.peak_bytes),
            time(*took)
        ))
    }

    fn moves(&mut self, moves: &Result<Vec<Choice>, Stop>) -> io::Result<()> {
        let choices = match moves {
            Ok(choices) if choices.is_empty() => return self.remark("  There is no legal move."),
            Ok(choices) => choices,
            Err(cause) => {
                return self.remark(format_args!("  The moves were not graded: {cause}."));
            }
        };
        self.remark(self.out.paint(style::STRONG, "      left  move"))?;
        choices.iter().try_for_each(|Choice { step, remaining, .. }| {
            let left = remaining.map_or_else(|| "dead end".to_owned(), |steps| steps.to_string());
            self.remark(format_args!("  {left:>8}  {step}"))
        })
    }

    fn diagnosis(&mut self, diagnosis: &Diagnosis) -> io::Result<()> {
        self.paragraph("  ", &diagnosis.summary)?;
        for finding in &diagnosis.findings {
            self.remark(format_args!("  {}", self.out.paint(style::DOUBTFUL, finding.mistake)))?;
            self.paragraph("    ", finding.check)?;
            if let Some(illegal) = &finding.first_illegal_move {
                self.paragraph("    ", &format!("Its plan goes wrong at {illegal}."))?;
            }
        }
        if diagnosis.not_tried.is_empty() {
            return Ok(());
        }
        let names = diagnosis.not_tried.iter().format(", ");
        self.paragraph(
            "  ",
            &format!("Not tried, because they did not finish within their limits: {names}."),
        )
    }

    fn plan(&mut self, puzzle: &Puzzle, solution: &Solution) -> io::Result<()> {
        let session = self.session;
        let steps = (1_u64..).zip(solution.plan()).take_while(|_| !session.is_interrupted());
        match puzzle {
            Puzzle::Facility(facility) if self.args.show => self.diagrams(facility, steps),
            Puzzle::Vault(vault) if self.args.show => {
                let steps = steps.collect_vec();
                show::maze(vault, steps.iter().map(|(_, step)| step), self.out)?;
                steps.iter().try_for_each(|(number, step)| self.step(*number, step))
            }
            _ => steps.into_iter().try_for_each(|(number, step)| self.step(number, &step)),
        }
    }

    fn step(&mut self, number: u64, step: &Step) -> io::Result<()> {
        self.out.line(format_args!("{number}. {step}"))
    }

    fn diagrams<'f>(
        &mut self,
        facility: &'f Facility,
        steps: impl Iterator<Item = (u64, Step<'f>)>,
    ) -> io::Result<()> {
        let (diagram, mut position) = (Diagram::new(facility), facility.start());
        self.out.line(diagram.draw(&position))?;
        for (number, step) in steps {
            self.step(number, &step)?;
            if let Step::Move(ride) = &step {
                position
                    .apply(ride)
                    .map_err(|violation| io::Error::other(violation.to_string()))?;
            }
            self.out.line(diagram.draw(&position))?;
        }
        Ok(())
    }
}

/// A size in at most eight characters.
pub fn bytes(bytes: usize) -> String {
    match bytes {
        0 => "0".to_owned(),
        1..0x10_0000 => format!("{} KiB", bytes.div_ceil(1 << 10)),
        _ => format!("{} MiB", bytes.div_ceil(1 << 20)),
    }
}

/// A time in about six characters.
pub fn time(time: Duration) -> String {
    match time.as_micros() {
        0..1000 => format!("{} µs", time.as_micros()),
        1000..10_000 => format!("{:.1} ms", time.as_secs_f64() * 1e3),
        10_000..1_000_000 => format!("{} ms", time.as_millis()),
        _ => format!("{:.1} s", time.as_secs_f64()),
    }
}
