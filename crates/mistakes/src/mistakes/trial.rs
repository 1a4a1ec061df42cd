//! What a run of a faulty solver gives.

use rtg_core::{Method, Monitor, Puzzle, Stop};

/// What a faulty solver prints.
pub(crate) struct Printed {
    /// `None` if it finds no plan.
    pub steps: Option<u32>,
    /// Where its plan first breaks the real rules, if it has one that does.
    pub first_illegal_move: Option<String>,
}

impl From<Option<u32>> for Printed {
    fn from(steps: Option<u32>) -> Self {
        Self { steps, first_illegal_move: None }
    }
}

/// A run of a faulty solver. It is `None` if the fault has no bearing on this puzzle, as a mix-up
/// of initials has none when all initials differ.
pub(crate) type Trial = Result<Option<Printed>, Stop>;

/// The right answer to `puzzle`, which is `None` if there is no plan.
pub(super) fn distance(puzzle: &Puzzle, monitor: &Monitor) -> Result<Option<u32>, Stop> {
    // The default method fits every puzzle.
    puzzle
        .solve(&Method::default(), monitor)
        .map_or(Ok(None), |solution| solution.answer.distance())
}
