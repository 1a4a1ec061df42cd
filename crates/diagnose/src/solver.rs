//! What the library needs of a solver that can be run.

use std::sync::Arc;

use rtg_core::Part;

use rtg_diagnosis::{Case, Question};
use rtg_diagnosis::{Observation, Reply};

/// The sizes of puzzle that a solver can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// Any, as far as is known.
    Any,
    /// Only that of a real input. On smaller puzzles it is at worst fragile.
    OfficialOnly,
}

/// Someone's solver.
pub trait Solver: Sync {
    /// Runs it once on `case`, and gives its reply for each of the `parts`.
    fn run(&self, case: &Case, parts: &[Part]) -> Vec<Reply>;

    /// How many runs may go on at once.
    fn jobs(&self) -> usize;

    /// Whether no more runs are to be started.
    fn is_out_of_time(&self) -> bool;

    /// The sizes that it can take.
    fn sizes(&self) -> Sizes;

    /// False if it is known to do part 1 alone.
    fn may_do_part_two(&self) -> bool {
        true
    }

    /// Hears of the first wrong answer, and of the first on an official-looking puzzle.
    fn on_failure(&self, _question: &Question, _reply: &Reply) {}
}

/// Runs `solver` once, for those of the `parts` of `case` that can be judged.
pub(crate) fn observe(solver: &impl Solver, case: &Arc<Case>, parts: &[Part]) -> Vec<Observation> {
    let questions = Question::all(case, parts);
    let parts: Vec<_> = questions.iter().map(Question::part).collect();
    let is_below_its_size = solver.sizes() == Sizes::OfficialOnly && case.is_undersized();
    let observation = |(question, reply): (Question, Reply)| {
        // A solver may work out both parts before it prints either, and crash on a part 2 that has
        // no plan. That says nothing about its part 1.
        let is_excused = matches!(reply, Reply::Crashed(_))
            && question.expected().is_some()
            && solver.may_do_part_two()
            && !case.has_both_plans();
        Observation {
            question,
            reply: if is_excused { Reply::Unfinished } else { reply },
            is_below_its_size,
        }
    };
    questions.into_iter().zip(solver.run(case, &parts)).map(observation).collect()
}

/// Runs `work` on that many threads, this one included, and waits for all of them.
pub(crate) fn side_by_side(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads, those that there are do all the work.
            _ = std::thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}
