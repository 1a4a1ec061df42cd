//! The faulty ways in which a breadth-first search decides that a state is not worth queueing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Layout;
use crate::mistakes::filtered::{Filter, first_with_each};

/// In `ScoreWindow`, an item scores this many times as much as on the floor below.
const SCORE_BASE: u64 = 16;
/// `ScoreWindow` drops a state that is this far behind, which is what two items on top score.
const WINDOW: u64 = 2 * SCORE_BASE.pow(3);

/// A fault in the visited set, or in the key by which it knows a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) enum Visited {
    /// The key is the items alone.
    WithoutElevator,
    /// The key has the floor that the elevator left, in place of the one it reached.
    OldFloor,
    /// The key is the elevator's floor and the number of items on each floor.
    Totals,
    /// The key is right, but a state that scores far below the best of earlier layers is dropped.
    ScoreWindow,
    /// The key is right, but once a load has led to a new state, no other size of load is tried in
    /// that direction. Nor does the elevator go down to floors that are all empty.
    FirstSizeOfLoad,
}

impl Visited {
    pub(super) fn filter(self) -> Filter<'static, Layout> {
        match self {
            Self::WithoutElevator => first_with_each(|_, next: &Layout| next.with_elevator(0)),
            Self::OldFloor => first_with_each(|from: &Layout, to| to.with_elevator(from.elevator)),
            Self::Totals => first_with_each(|_, next: &Layout| (next.elevator, next.totals())),
            Self::ScoreWindow => score_window(),
            Self::FirstSizeOfLoad => first_size_of_load(),
        }
    }
}

fn first_size_of_load() -> Filter<'static, Layout> {
    let height = |layout: &Layout| layout.floors().map(u32::from).sum::<u32>();
    let mut seen = FxHashSet::default();
    let mut sizes = FxHashMap::default();
    Box::new(move |parent, next| {
        let from = parent.state;
        let to = next.state;
        let is_needless =
            to.elevator < from.elevator && from.floors().all(|floor| floor >= from.elevator);
        if is_needless || seen.contains(&to) {
            return false;
        }
        // Each item of the load changes the total height by one.
        let size = height(&from).abs_diff(height(&to));
        *sizes.entry((from, to.elevator)).or_insert(size) == size && seen.insert(to)
    })
}

fn score_window() -> Filter<'static, Layout> {
    let mut seen = FxHashSet::default();
    let mut depth = 0;
    let mut best = 0;
    let mut best_of_earlier_layers = 0;
    Box::new(move |_, next| {
        if next.cost > depth {
            depth = next.cost;
            best_of_earlier_layers = best;
        }
        let score: u64 = next.state.floors().map(|floor| SCORE_BASE.pow(floor.into())).sum();
        best = score.max(best);
        score + WINDOW >= best_of_earlier_layers && seen.insert(next.state)
    })
}
