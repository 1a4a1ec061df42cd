//! One mistake, made in one particular way.

use rtg_core::{Answer, Monitor, Part, Puzzle, PuzzleKind, Stop};

use super::program::Program;
use super::table::{self, Mistake};
use super::trial::Printed;

/// A solver that makes one known mistake.
#[derive(Clone, Copy)]
pub struct FaultySolver {
    mistake: &'static Mistake,
    program: Program,
}

impl FaultySolver {
    /// Every one for that `kind` of puzzle. Those with the same mistake stand together.
    pub fn all(kind: PuzzleKind) -> Vec<Self> {
        let mistakes = match kind {
            PuzzleKind::Facility => table::FACILITY,
            PuzzleKind::Vault => table::VAULT,
        };
        let solvers = |mistake: &'static Mistake| {
            mistake.programs.iter().map(move |&program| Self { mistake, program })
        };
        mistakes.iter().flat_map(solvers).collect()
    }

    /// The name of its mistake.
    pub fn mistake(self) -> &'static str {
        self.mistake.name
    }

    /// What to look for in one's own program.
    pub(crate) fn check(self) -> &'static str {
        self.mistake.check
    }

    /// Where it makes its mistake, if the mistake leaves that open: `floor 4`.
    pub(crate) fn detail(self) -> Option<String> {
        self.program.detail()
    }

    /// What it prints for that `part` of the puzzle as it was `given`, whose right answer is
    /// `answer`. `None` stands for no plan.
    pub fn predict(
        self,
        given: &Puzzle,
        part: Part,
        answer: &Answer,
        monitor: &Monitor,
    ) -> Result<Option<u32>, Stop> {
        let printed = self.run(given, part, answer, monitor)?;
        printed.map_or_else(|| answer.distance(), |printed| Ok(printed.steps))
    }

    /// Runs it. The result is `None` if its mistake has no bearing on this puzzle.
    pub(crate) fn run(
        self,
        given: &Puzzle,
        part: Part,
        answer: &Answer,
        monitor: &Monitor,
    ) -> Result<Option<Printed>, Stop> {
        self.program.run(given, part, answer, monitor)
    }
}
