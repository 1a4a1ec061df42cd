//! Writes both puzzles in PDDL. `verify` reads the plans that a planner finds for them.
//!
//! Only STRIPS with types and action costs is used, which optimal planners widely support. A plan's
//! cost is its number of steps.

mod facility;
mod vault;

use rtg_core::vault::Flooder;
use rtg_core::{Monitor, Puzzle, Stop};

/// The first line of the domain and of the problem. A file that begins with it was written by these
/// programs, and may be overwritten.
pub const PDDL_MARK: &str = "; generator: rtg\n";
/// The most pairs, or keys and doors. A planner could not even ground a larger problem.
const MOST_OBJECTS: usize = 1000;

/// A puzzle for a planner.
#[derive(Clone, Debug)]
pub struct Pddl {
    /// The text of the domain.
    pub domain: String,
    /// The text of the problem.
    pub problem: String,
}

/// Why a puzzle was not written as PDDL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PddlError {
    /// The puzzle has too many pairs, or too many keys and doors.
    #[error(
        "the puzzle is too large for PDDL, which is written for at most {MOST_OBJECTS} pairs, \
         or {MOST_OBJECTS} keys and doors"
    )]
    TooLarge,
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Pddl {
    /// The domain and the problem of `puzzle`.
    pub fn of(puzzle: &Puzzle, monitor: &Monitor) -> Result<Self, PddlError> {
        let [domain, problem] = match puzzle {
            Puzzle::Facility(facility) if facility.pairs() as usize <= MOST_OBJECTS => {
                [facility::domain(facility), facility::problem(facility)]
            }
            Puzzle::Vault(vault)
                if vault.grid().bytes.iter().filter(|cell| cell.is_ascii_alphabetic()).count()
                    <= MOST_OBJECTS =>
            {
                [vault::DOMAIN.to_owned(), Flooder::run(vault.grid(), monitor, vault::problem)?]
            }
            _ => return Err(PddlError::TooLarge),
        };
        Ok(Self {
            domain: PDDL_MARK.to_owned() + &domain,
            problem: PDDL_MARK.to_owned() + &problem,
        })
    }
}
