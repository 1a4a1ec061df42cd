//! What an investigation needs of a solver, so that the tests can put a simulated one in its place.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rtg_mistakes::{Observation, Question};

/// Someone's solver.
pub trait Solver: Sync {
    /// Runs it once, and gives its reply to each of the `questions`, which are about one puzzle.
    fn ask(&self, questions: &[Question]) -> Vec<Observation>;

    /// How many runs may go on at once.
    fn jobs(&self) -> usize;

    /// The share of the whole time that is left, from 1 down to 0.
    fn time_left(&self) -> f64;
}

/// Does the `work` for each of the `items`, on at most that many `threads`. The results are in the
/// order of the items.
pub fn side_by_side<T: Sync, R: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let (sender, results) = std::sync::mpsc::channel();
    let worker = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for (index, item) in indices.map_while(|index| Some((index, items.get(index)?))) {
            // The receiver outlives every worker.
            _ = sender.send((index, work(item)));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // If the system has no more threads, those that there are do all the work.
            _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    results.try_iter().sorted_by_key(|&(index, _)| index).map(|(_, result)| result).collect()
}
