//! What the checker of a log needs from a puzzle: it reads states, and knows their true distances.

pub(crate) mod facility;
pub(crate) mod vault;
mod vault_costs;

use std::hash::Hash;

use rtg_search::{Cost, Stop};

use crate::read::entry::LogEntry;
use crate::report::Fault;
use rtg_core::ReadError;

/// The cost from a state to the goal. A state that is not shown in full has a range of them.
#[derive(Clone, Copy)]
pub(crate) struct Remaining {
    /// `None` if no goal can be reached.
    pub least: Option<Cost>,
    /// `None` if the state may be a dead end.
    pub most: Option<Cost>,
}

impl Remaining {
    /// The range of `all` the costs of the states that may be meant.
    pub fn over(all: &[Option<Cost>]) -> Self {
        let most = all.iter().max().copied().flatten().filter(|_| !all.contains(&None));
        Self { least: all.iter().flatten().min().copied(), most }
    }
}

/// The first move of a best plan from some state.
pub(crate) struct BestMove<State> {
    pub words: String,
    pub cost: Cost,
    pub next: State,
    /// A picture of `next`, in which each element has the name that it had before the move.
    pub picture: Vec<String>,
}

/// Why a line gives no state.
pub(crate) enum Unread {
    /// An item is doubled or lost, as this says. That is a fault of the solver.
    Damaged(String),
    Error(ReadError),
}

impl From<ReadError> for Unread {
    fn from(error: ReadError) -> Self {
        Self::Error(error)
    }
}

pub(crate) trait Oracle {
    /// A way in which states are written.
    type Convention: Copy;
    /// As much of a state as the log shows, without the names of elements.
    type State: Clone + Eq + Hash;

    /// The conventions in which `first` is the start, the more usual ones first, each with its
    /// description. The error says how it differs from the start.
    fn conventions(&self, first: &LogEntry) -> Result<Vec<(Self::Convention, String)>, ReadError>;

    fn read(&self, convention: Self::Convention, entry: &LogEntry) -> Result<Self::State, Unread>;

    /// Whether `entry` begins a search of another puzzle, such as the other part.
    fn begins_other_search(&self, convention: Self::Convention, entry: &LogEntry) -> bool;

    /// The rule that `state` breaks by itself, if it does.
    fn broken_rule(&self, state: &Self::State) -> Option<(Fault, String)>;

    /// The least cost of a legal play to `state`, or `None` if there is no such play. The search
    /// for it may end early, with any cost that is at most `claimed`.
    fn cost_of(&mut self, state: &Self::State, claimed: Cost) -> Result<Option<Cost>, Stop>;

    fn remaining(&mut self, state: &Self::State) -> Result<Remaining, Stop>;

    fn optimum(&mut self) -> Result<Option<Cost>, Stop>;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Each move with which a best plan from `state` can begin.
    fn best_moves(&mut self, state: &Self::State) -> Result<Vec<BestMove<Self::State>>, Stop>;

    /// The one move of that many `steps` that a faulty solver could have made `from` one state `to`
    /// the other, if there is one: a rank, which is lower for a likelier move, and a description.
    fn illegal_move(
        &self,
        from: &Self::State,
        to: &Self::State,
        steps: Cost,
    ) -> Option<(u32, String)>;

    /// What alone tells two states apart, if it is something that visited sets often leave out.
    fn only_difference(&self, first: &Self::State, second: &Self::State) -> Option<&'static str>;

    /// At most how many moves a solver can make from `state`.
    fn most_moves(&self, state: &Self::State) -> u64;

    /// How many states there are, if the puzzle has elements to rename.
    fn states_up_to_renaming(&self) -> Option<u32> {
        None
    }

    /// The rows of a picture of `state`. There are none if the puzzle is too large to draw.
    fn draw(&self, state: &Self::State) -> Vec<String>;

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}
