//! The report as text. With a plan in it, every line that is no move starts with `#`, so that
//! `verify` can read the whole of it.

use std::io;

use rtg_cli::{Loaded, Output, SAMPLE_NOTICE};
use rtg_core::facility::{Diagram, Facility};
use rtg_core::{Puzzle, Solution, Step};
use rtg_render::report::explanation::{explanation, next_step};
use rtg_render::report::{Line, comparison, solution};

use crate::args::Args;
use crate::findings::Findings;
use crate::plans::Plans;

pub struct Text<'a> {
    args: &'a Args,
    plans: &'a Plans<'a>,
    out: &'a mut Output,
}

fn has_a_plan(solution: &Solution) -> bool {
    solution.answer.steps().is_some() || solution.unproven_plan().is_some()
}

impl<'a> Text<'a> {
    pub fn new(args: &'a Args, plans: &'a Plans, out: &'a mut Output) -> Self {
        Self { args, plans, out }
    }

    /// Writes what holds for all parts.
    pub fn opening(&mut self, loaded: &Loaded) -> io::Result<()> {
        self.remarks(loaded.is_sample.then(|| Line::plain(SAMPLE_NOTICE)))?;
        self.remarks(solution::rules(&loaded.puzzle))
    }

    pub fn part(&mut self, findings: &Findings) -> io::Result<()> {
        self.remarks([solution::answer(findings.variant, &findings.answer)])?;
        let found = findings.run.as_ref().map(|(puzzle, run)| (*puzzle, &run.solution));
        self.remarks(found.and_then(|(_, found)| solution::unproven(found)))?;
        if let Some((_, run)) = findings.run.as_ref().filter(|_| self.args.stats) {
            self.remarks(solution::statistics(&run.solution, run.time))?;
        }
        self.remarks(findings.moves.iter().flat_map(solution::choices))?;
        if let (Some(found), Some(puzzle)) = (&findings.explanation, findings.puzzle()) {
            self.remarks(explanation(&found.diagnosis))?;
            if !found.is_right {
                self.remarks(next_step(puzzle.kind(), found.next_step.as_ref()))?;
            }
        }
        if let (Some(runs), Some(puzzle)) = (&findings.comparison, findings.puzzle()) {
            self.remarks(comparison::table(runs, puzzle.kind()))?;
        }
        if let Some((puzzle, solution)) =
            found.filter(|(_, solution)| self.shows_plan() && has_a_plan(solution))
        {
            self.plan(puzzle, solution)?;
        }
        self.out.flush()
    }

    fn shows_plan(&self) -> bool {
        self.args.plan || self.args.show
    }

    /// Writes lines that are no part of a plan.
    fn remarks(&mut self, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
        self.out.report_behind(if self.shows_plan() { "# " } else { "" }, lines)
    }

    fn plan(&mut self, puzzle: &Puzzle, solution: &Solution) -> io::Result<()> {
        let plans = self.plans;
        let unproven = solution.unproven_plan().into_iter().flatten().cloned();
        let steps = (1_u64..).zip(plans.steps(solution).chain(unproven));
        match puzzle {
            Puzzle::Facility(facility) if self.args.show => self.diagrams(facility, steps),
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
