//! One step of a plan for either puzzle, and a first step with its grade.

use std::fmt;

use serde::Serialize;

use crate::{facility, vault};

/// One entry of a plan. It prints and serialises in the forms that [`verify`](crate::verify) reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Step<'a> {
    /// A ride of the facility's elevator.
    Move(facility::Move<'a>),
    /// A robot's walk to a key of the vault.
    Leg(vault::Leg),
}

impl Step<'_> {
    /// What it adds to the length of a plan.
    pub fn cost(&self) -> u32 {
        match self {
            Self::Move(_) => 1,
            Self::Leg(leg) => leg.steps(),
        }
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(ride) => ride.fmt(f),
            Self::Leg(leg) => leg.fmt(f),
        }
    }
}

/// A legal move, and where it leaves the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice<'a> {
    /// The move.
    #[serde(flatten)]
    pub step: Step<'a>,
    /// The fewest steps left after it; `None` if it leads nowhere.
    pub remaining: Option<u32>,
}
