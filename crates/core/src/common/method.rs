//! The choice of algorithm and heuristic. Without a weight, every choice gives the optimum.

use std::fmt;

use rtg_search::{Monitor, Search, Space, Weight};
use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

/// How to solve. The default is the fastest exact method for the puzzle at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    /// Which search runs.
    pub algorithm: Algorithm,
    /// Which lower bound guides it. Default: the strongest that applies.
    pub heuristic: Option<Heuristic>,
    /// Whether a facility's elements are interchangeable. A vault has no symmetry to use.
    pub symmetry: bool,
    /// Whether a vault's search from key to key leaves out orders that cannot be best. No other
    /// search prunes.
    pub pruning: bool,
    /// What A* multiplies its estimates by. Above 1, the answer is only a pair of bounds.
    pub weight: Weight,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            heuristic: None,
            symmetry: true,
            pruning: true,
            weight: Weight::ONE,
        }
    }
}

/// A way to find the optimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Algorithm {
    /// A facility is looked up in the distance table if its rules have one, and is otherwise solved
    /// by `diving`. For a vault, A* with `cut`, A* with `forest` and `diagram` take turns, with
    /// growing budgets, until one of them finishes. If the rest of the [`Method`] rules these out,
    /// A* runs alone.
    Auto,
    /// Breadth-first search.
    Bfs,
    /// A*.
    #[serde(rename = "astar")]
    #[strum(serialize = "astar")]
    AStar,
    /// Iterative-deepening A*.
    #[serde(rename = "idastar")]
    #[strum(serialize = "idastar")]
    IdaStar,
    /// For a facility under `walls`: A* that goes depth first among states of equal f, with
    /// seeded random restarts.
    Diving,
    /// For a vault with any number of robots, a relaxed decision diagram, which has its own bound.
    /// For a facility, A*.
    Diagram,
}

/// A lower bound on the steps left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Heuristic {
    /// Either puzzle: no bound.
    None,
    /// Facility: the trips over each floor boundary, wherever the elevator is.
    Carry,
    /// Facility: the same, given where the elevator is.
    Crossings,
    /// Facility: `crossings`, plus the trips to clear loose chips from the generators' way.
    Walls,
    /// Facility with three or four floors and capacity 2: the true distance, from a table.
    Exact,
    /// Vault, cell by cell: the walk to the sides of the box round the keys.
    Span,
    /// Vault, key by key: the crossings that branches and doors force.
    Cut,
    /// Vault, key by key: `cut`, plus a Held–Karp spanning forest.
    Forest,
}

/// A [`Method`] that does not fit the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MethodError {
    /// The heuristic is the other puzzle's.
    #[error(
        "the `{0}` heuristic is for the other puzzle: a facility has `carry`, `crossings`, `walls` \
         and `exact`, and a vault has `span`, `cut` and `forest`"
    )]
    OtherPuzzle(Heuristic),
    /// There is no distance table for these rules.
    #[error("the `exact` heuristic needs 3 or 4 floors and a capacity of 2")]
    NoTable,
    /// Breadth-first search or the decision diagram was given a heuristic.
    #[error("`{0}` takes no heuristic; to use `{1}`, choose the algorithm `astar` or `idastar`")]
    TakesNoHeuristic(Algorithm, Heuristic),
    /// Diving was asked for with another heuristic than `walls`, or for a vault.
    #[error("`diving` is for a facility, with the `walls` heuristic")]
    CannotDive,
    /// A weight was given to another algorithm than A*.
    #[error("a weight is for the algorithm `astar`, not for `{0}`")]
    WeightNeedsAStar(Algorithm),
    /// A bound or the diagram was asked for without the pruning that it rests on.
    #[error(
        "without pruning, a vault can only be searched by `bfs`, `astar` or `idastar`, and only \
         with the heuristic `none` or `span`"
    )]
    NeedsPruning,
    /// There are too many pairs to search without symmetry.
    #[error("without symmetry the limit is {limit} pairs, and this facility has {pairs}")]
    TooManyDistinctPairs {
        /// The number of pairs in the facility.
        pairs: u32,
        /// The most pairs that a state can tell apart.
        limit: u32,
    },
}

impl Method {
    /// This method with another `algorithm`.
    ///
    /// ```
    /// use rtg_core::{Algorithm, Heuristic, Method};
    ///
    /// let method = Method::default().with_algorithm(Algorithm::AStar);
    /// let method = method.with_heuristic(Heuristic::Carry);
    /// assert_eq!(method.to_string(), "astar with heuristic carry");
    /// ```
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// This method with another `heuristic`, or with `None` for the strongest.
    #[must_use]
    pub fn with_heuristic(self, heuristic: impl Into<Option<Heuristic>>) -> Self {
        Self { heuristic: heuristic.into(), ..self }
    }

    /// This method with or without `symmetry`.
    #[must_use]
    pub fn with_symmetry(self, symmetry: bool) -> Self {
        Self { symmetry, ..self }
    }

    /// This method with or without `pruning`.
    #[must_use]
    pub fn with_pruning(self, pruning: bool) -> Self {
        Self { pruning, ..self }
    }

    /// This method with another `weight`. Above 1, `auto` stands for A*.
    #[must_use]
    pub fn with_weight(self, weight: Weight) -> Self {
        let algorithm = match self.algorithm {
            Algorithm::Auto if weight != Weight::ONE => Algorithm::AStar,
            chosen => chosen,
        };
        Self { weight, algorithm, ..self }
    }

    /// The heuristic that this names, if its algorithm takes that and its weight.
    pub(crate) fn checked_heuristic(self) -> Result<Option<Heuristic>, MethodError> {
        match (self.algorithm, self.heuristic) {
            (algorithm, _) if self.weight != Weight::ONE && algorithm != Algorithm::AStar => {
                Err(MethodError::WeightNeedsAStar(algorithm))
            }
            (algorithm @ (Algorithm::Bfs | Algorithm::Diagram), Some(heuristic))
                if heuristic != Heuristic::None =>
            {
                Err(MethodError::TakesNoHeuristic(algorithm, heuristic))
            }
            (_, heuristic) => Ok(heuristic),
        }
    }

    /// Runs BFS, A* or IDA* on `space`. A* stands in for every other algorithm, since those need
    /// more than a space and a heuristic.
    pub(crate) fn run<S: Space>(
        self,
        space: &S,
        heuristic: impl rtg_search::Heuristic<S::State>,
        monitor: &Monitor,
    ) -> Search<S::State> {
        match self.algorithm {
            Algorithm::Bfs => rtg_search::bfs(space, monitor),
            Algorithm::Auto | Algorithm::AStar | Algorithm::Diving | Algorithm::Diagram => {
                rtg_search::weighted_astar(space, heuristic, self.weight, monitor)
            }
            Algorithm::IdaStar => rtg_search::idastar(space, heuristic, monitor),
        }
    }

    /// This method with its defaults filled in, to report a search that ran with `heuristic`.
    pub(crate) fn searched_with(self, heuristic: Heuristic) -> Self {
        let algorithm = match self.algorithm {
            Algorithm::Auto | Algorithm::Diagram => Algorithm::AStar,
            chosen => chosen,
        };
        Self { algorithm, heuristic: Some(heuristic), ..self }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.algorithm, self.heuristic) {
            (algorithm, None) | (algorithm @ (Algorithm::Bfs | Algorithm::Diagram), _) => {
                write!(f, "{algorithm}")?
            }
            (algorithm, Some(heuristic)) => write!(f, "{algorithm} with heuristic {heuristic}")?,
        }
        if self.weight != Weight::ONE {
            write!(f, ", weight {}", self.weight)?;
        }
        f.write_str(if self.symmetry { "" } else { ", no symmetry" })?;
        f.write_str(if self.pruning { "" } else { ", no pruning" })
    }
}

/// What really gave an answer. That need not be the [`Method`] that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// A search, with the defaults of its method filled in.
    Search(Method),
    /// A look-up in the facility's distance table.
    Table,
    /// The test of a facility's start, which found it unsafe.
    SafetyCheck,
    /// The analysis of which keys of a vault can be reached, which comes before any search.
    Reachability,
}

impl Technique {
    /// The name used in JSON. That of a search is its algorithm's.
    pub fn name(self) -> &'static str {
        match self {
            Self::Search(method) => method.algorithm.into(),
            Self::Table => "table",
            Self::SafetyCheck => "safety-check",
            Self::Reachability => "reachability",
        }
    }

    /// Whether a facility's elements were taken as interchangeable.
    pub fn has_symmetry(self) -> bool {
        self.method().is_none_or(|method| method.symmetry)
    }

    /// The method, if this is a search.
    pub fn method(self) -> Option<Method> {
        if let Self::Search(method) = self { Some(method) } else { None }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(method) => method.fmt(f),
            Self::Table => f.write_str("the distance table"),
            Self::SafetyCheck => f.write_str("the safety check of the start, with no search"),
            Self::Reachability => f.write_str("the reachability analysis, with no search"),
        }
    }
}
