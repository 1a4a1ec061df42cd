//! How a search ended. "There is no path" and "I gave up" are different answers.

use crate::{Cost, Stop};

/// The result of a search: its outcome and its statistics.
#[derive(Clone, Debug)]
pub struct Search<State> {
    /// What was found or proven.
    pub outcome: Outcome<State>,
    /// The work done.
    pub stats: Stats,
}

/// The three ways a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<State> {
    /// A cheapest path.
    Solved {
        /// The sum of its moves' costs.
        cost: Cost,
        /// Its states, from a start to a goal.
        path: Vec<State>,
    },
    /// No goal can be reached.
    Unsolvable,
    /// The monitor ended the search.
    Stopped {
        /// Which limit was reached.
        cause: Stop,
        /// No path to a goal costs less.
        lower_bound: Cost,
    },
}

impl<State> Outcome<State> {
    /// The optimal cost, if it was found.
    pub fn cost(&self) -> Option<Cost> {
        match self {
            Self::Solved { cost, .. } => Some(*cost),
            _ => None,
        }
    }

    /// The optimal cost, or `None` if there is no path. The error is the limit that left this unknown.
    pub fn distance(&self) -> Result<Option<Cost>, Stop> {
        match self {
            Self::Stopped { cause, .. } => Err(*cause),
            _ => Ok(self.cost()),
        }
    }

    /// The path, or `None` if there is none. The error is the limit that left this unknown.
    pub fn into_path(self) -> Result<Option<Vec<State>>, Stop> {
        match self {
            Self::Solved { path, .. } => Ok(Some(path)),
            Self::Unsolvable => Ok(None),
            Self::Stopped { cause, .. } => Err(cause),
        }
    }

    /// The same outcome, with each state of its path converted.
    pub fn map<Other>(self, convert: impl FnMut(State) -> Other) -> Outcome<Other> {
        match self {
            Self::Solved { cost, path } => {
                Outcome::Solved { cost, path: path.into_iter().map(convert).collect() }
            }
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Stopped { cause, lower_bound } => Outcome::Stopped { cause, lower_bound },
        }
    }
}

/// Counts of the work a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// States expanded, re-expansions included.
    pub expanded: u64,
    /// For A* that has found an optimum, the expansions with an f below it. Under a consistent
    /// heuristic, no order among ties can change that count.
    pub expanded_below_optimum: Option<u64>,
    /// Successors produced, duplicates included.
    pub generated: u64,
    /// Distinct states held in memory.
    pub stored: u64,
    /// The most memory that the search's tables took, in bytes.
    pub peak_bytes: usize,
    /// The heuristic's bound on the best start; `None` if it ruled out every start.
    pub start_bound: Option<Cost>,
}

impl Stats {
    /// The work of this search followed by `later`, which reused its memory.
    pub fn then(self, later: Self) -> Self {
        Self {
            expanded: self.expanded + later.expanded,
            expanded_below_optimum: later.expanded_below_optimum.filter(|_| self.expanded == 0),
            generated: self.generated + later.generated,
            stored: self.stored.max(later.stored),
            peak_bytes: self.peak_bytes.max(later.peak_bytes),
            start_bound: self.start_bound.max(later.start_bound),
        }
    }
}
