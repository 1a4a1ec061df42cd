//! The report as text. With a plan in it, every line that is not a move starts with `#`, so that
//! `verify` can read the whole of it.

use std::io;

use rtg_cli::{Loaded, Output, SAMPLE_NOTICE};
use rtg_core::facility::{Facility, FloorPicture};
use rtg_core::{Answer, Puzzle, Solution, Step, Unproven};
use rtg_render::report::{Line, comparison, solution};

use crate::args::Args;
use crate::findings::Findings;

pub struct Text<'a> {
    args: &'a Args,
    out: &'a mut Output,
}

impl<'a> Text<'a> {
    pub fn new(args: &'a Args, out: &'a mut Output) -> Self {
        Self { args, out }
    }

    /// Writes what holds for all parts.
    pub fn opening(&mut self, loaded: &Loaded) -> io::Result<()> {
        self.remarks(loaded.is_sample.then(|| Line::plain(SAMPLE_NOTICE)))?;
        self.remarks(solution::rules(&loaded.puzzle))
    }

    /// Writes all the `findings` on one part, and flushes them, since the next may take long.
    pub fn part(&mut self, findings: &Findings) -> io::Result<()> {
        self.remarks([solution::answer(findings.variant, &findings.answer)])?;
        if let Some((puzzle, solution)) = findings.puzzle.zip(findings.solution.as_ref()) {
            let is_stopped = matches!(findings.answer, Answer::Stopped { .. });
            self.remarks(findings.unproven.iter().filter(|_| is_stopped).map(solution::unproven))?;
            if self.args.stats {
                self.remarks(solution::statistics(solution))?;
            }
            self.remarks(findings.plans.iter().map(solution::plan_count))?;
            self.remarks(findings.moves.iter().flat_map(solution::choices))?;
            if let Some(explanation) = &findings.explanation {
                self.remarks(explanation.candidates().into_iter().chain(explanation.what_next()))?;
            }
            if let Some(rows) = findings.comparison.as_ref().filter(|_| !self.args.sums_up()) {
                self.remarks(comparison::table(rows, puzzle.kind()))?;
            }
            if self.shows_plan() {
                self.plan(puzzle, solution, findings.unproven.as_ref())?;
            }
        }
        self.out.flush()
    }

    fn shows_plan(&self) -> bool {
        self.args.plan || self.args.show
    }

    /// Writes lines that are not moves of a plan.
    pub fn remarks(&mut self, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
        self.out.report_behind(if self.shows_plan() { "# " } else { "" }, lines)
    }

    fn plan(
        &mut self,
        puzzle: &Puzzle,
        solution: &Solution,
        unproven: Option<&Unproven>,
    ) -> io::Result<()> {
        if solution.answer.steps().is_none() && unproven.is_none() {
            return Ok(());
        }
        let is_closed = self.out.closed_flag();
        let steps = solution
            .plan()
            .chain(unproven.into_iter().flat_map(|found| found.plan.iter().cloned()));
        let steps = (1_u64..).zip(steps.take_while(|_| !is_closed.get()));
        match puzzle {
            Puzzle::Facility(facility) if self.args.show => self.floor_pictures(facility, steps),
            Puzzle::Vault(vault) if self.args.show => {
                let steps: Vec<_> = steps.map(|(_, step)| step).collect();
                self.out.report(solution::maze_with_route(vault, &steps))?;
                (1..).zip(&steps).try_for_each(|(number, step)| self.step(number, step))
            }
            _ => steps.into_iter().try_for_each(|(number, step)| self.step(number, &step)),
        }
    }

    fn step(&mut self, number: u64, step: &Step) -> io::Result<()> {
        self.out.line(format_args!("{number}. {step}"))
    }

    fn floor_pictures<'f>(
        &mut self,
        facility: &'f Facility,
        steps: impl Iterator<Item = (u64, Step<'f>)>,
    ) -> io::Result<()> {
        let picture = FloorPicture::new(facility);
        let mut position = facility.start();
        self.out.line(picture.draw(&position))?;
        for (number, step) in steps {
            self.step(number, &step)?;
            if let Step::Move(ride) = &step {
                position
                    .apply(ride)
                    .map_err(|violation| io::Error::other(violation.to_string()))?;
            }
            self.out.line(picture.draw(&position))?;
        }
        Ok(())
    }
}
