//! What either puzzle's solver returns, in its own type of plan.

use rtg_search::Stats;

use super::answer::Answer;
use super::method::Technique;

pub(crate) struct SolverResult<Plan> {
    pub answer: Answer,
    pub stats: Stats,
    pub technique: Technique,
    /// `None` unless the puzzle was solved.
    pub plan: Option<Plan>,
    /// The best plan that a stopped search had found.
    pub unproven: Option<Plan>,
}

impl<Plan> SolverResult<Plan> {
    /// An `answer` that was known before any search, and has no plan.
    pub fn without_search(answer: Answer, technique: Technique) -> Self {
        Self { answer, stats: Stats::default(), technique, plan: None, unproven: None }
    }
}
