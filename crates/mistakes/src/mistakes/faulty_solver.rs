//! One mistake, made in one particular way.

use std::collections::BTreeSet;

use rtg_core::{Answer, Monitor, Part, Puzzle, PuzzleKind, Stop};

use super::facility::formulas::{self, LostPair};
use super::facility::safety::Safety;
use super::facility::solver::FacilitySwitches;
use super::table::{self, Mistake, Program};
use super::trial::Trial;
use super::vault::doors;

/// The answers that a faulty solver gives to one question, over the orders of search that were
/// tried. `None` stands for no plan. The set is empty if the solver took too long to tell.
pub type Prediction = BTreeSet<Option<u32>>;

/// A solver that makes one known mistake.
#[derive(Clone, Copy)]
pub struct FaultySolver {
    mistake: &'static Mistake,
    program: Program,
}

impl FaultySolver {
    /// Every faulty solver for that `kind` of puzzle. Those with the same mistake stand together.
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
        match self.program {
            Program::Facility(FacilitySwitches { safety: Safety::SkipsFloor(floor), .. }) => {
                Some(format!("floor {}", floor + 1))
            }
            Program::Loses(LostPair::Listed(nth)) => Some(format!("pair {} of the text", nth + 1)),
            Program::Loses(LostPair::Elerium) => Some("the elerium pair".to_owned()),
            _ => None,
        }
    }

    /// What it can print for that `part` of the puzzle as it was `given`, whose right answer is
    /// `answer`.
    pub fn predict(
        self,
        given: &Puzzle,
        part: Part,
        answer: &Answer,
        monitor: &Monitor,
    ) -> Result<Prediction, Stop> {
        let steps =
            |trial: Trial| trial?.map_or_else(|| answer.distance(), |printed| Ok(printed.steps));
        self.runs(given, part, answer, monitor).into_iter().map(steps).collect()
    }

    /// Runs it once in each order of search that can change its result.
    pub(crate) fn runs(
        self,
        given: &Puzzle,
        part: Part,
        answer: &Answer,
        monitor: &Monitor,
    ) -> Vec<Trial> {
        let Ok(puzzle) = given.part(part) else { return vec![Ok(None)] };
        match (self.program, &puzzle) {
            (Program::Facility(switches), Puzzle::Facility(facility)) => {
                switches.solve(facility, monitor)
            }
            (Program::Vault(switches), Puzzle::Vault(vault)) => switches.solve(vault, monitor),
            (Program::OffByOne, _) => {
                vec![answer.distance().map(|steps| steps.map(|steps| Some(steps + 1).into()))]
            }
            (Program::CarryFormula, Puzzle::Facility(facility)) => {
                vec![formulas::carry_formula(facility)]
            }
            (Program::Loses(pair), _) => vec![pair.solve(given, &puzzle, monitor)],
            (Program::Plus24, _) => vec![formulas::plus_24(&puzzle, monitor)],
            (Program::NoDoors, Puzzle::Vault(vault)) => vec![doors::no_doors(vault, monitor)],
            (Program::QuadrantsAlone, Puzzle::Vault(vault)) => {
                vec![doors::quadrants_alone(vault, monitor)]
            }
            _ => vec![Ok(None)],
        }
    }
}
