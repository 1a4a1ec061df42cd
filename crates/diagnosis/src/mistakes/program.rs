//! The kinds of faulty program, and how each is run.

use rtg_core::{Answer, Monitor, Part, Puzzle};

use super::facility::formulas::{self, LostPair};
use super::facility::safety::Safety;
use super::trial::Trial;
use super::vault::doors;
use super::{facility, vault};

#[derive(Clone, Copy)]
pub(super) enum Program {
    OffByOne,
    Facility(facility::solver::Switches),
    CarryFormula,
    Plus24,
    Loses(LostPair),
    Vault(vault::solver::Switches),
    NoDoors,
    QuadrantsAlone,
}

impl Program {
    pub fn detail(self) -> Option<String> {
        match self {
            Self::Facility(facility::solver::Switches {
                safety: Safety::SkipsFloor(floor),
                ..
            }) => Some(format!("floor {}", floor + 1)),
            Self::Loses(LostPair::Listed(nth)) => Some(format!("pair {} of the text", nth + 1)),
            Self::Loses(LostPair::Elerium) => Some("the elerium pair".to_owned()),
            _ => None,
        }
    }

    /// Runs it on that `part` of the puzzle as it was `given`, whose right answer is `answer`. There
    /// is one run for each order of search that can change its result.
    pub fn runs(
        self,
        given: &Puzzle,
        part: Part,
        answer: &Answer,
        monitor: &Monitor,
    ) -> Vec<Trial> {
        let Ok(puzzle) = given.part(part) else { return vec![Ok(None)] };
        let only_run = match (self, &puzzle) {
            (Self::Facility(switches), Puzzle::Facility(facility)) => {
                return switches.solve(facility, monitor);
            }
            (Self::Vault(switches), Puzzle::Vault(vault)) => return switches.solve(vault, monitor),
            (Self::OffByOne, _) => {
                answer.distance().map(|steps| steps.map(|steps| Some(steps + 1).into()))
            }
            (Self::CarryFormula, Puzzle::Facility(facility)) => formulas::carry_formula(facility),
            (Self::Loses(pair), _) => pair.solve(given, &puzzle, monitor),
            (Self::Plus24, _) => formulas::plus_24(&puzzle, monitor),
            (Self::NoDoors, Puzzle::Vault(vault)) => doors::no_doors(vault, monitor),
            (Self::QuadrantsAlone, Puzzle::Vault(vault)) => doors::quadrants_alone(vault, monitor),
            _ => Ok(None),
        };
        vec![only_run]
    }
}
