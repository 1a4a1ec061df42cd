//! A visited set that the caller supplies, so that it can be a faulty one.
//!
//! Our searches recognise a state that they have seen, and cannot be made to do that wrongly. Here
//! each state carries its cost, so that the search takes it for new, and a filter decides instead.

use std::cell::RefCell;
use std::hash::Hash;

use rtg_search::{Cost, Space};
use rustc_hash::FxHashSet;

/// The search sees each cost multiplied by this. So adding a smaller number to its heuristic
/// changes only how its queue breaks ties.
pub(super) const TICKS_PER_STEP: Cost = 16;

/// A state, and the cost at which it was reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Reached<State> {
    pub state: State,
    pub cost: Cost,
}

/// Says whether to queue a state, given its parent. A start is its own parent.
pub(super) type Filter<'a, State> = Box<dyn FnMut(&Reached<State>, &Reached<State>) -> bool + 'a>;

/// Lets through the first state that has each `key`, and no later one.
pub(super) fn first_with_each<'a, State, Key: Eq + Hash + 'a>(
    key: impl Fn(&State, &State) -> Key + 'a,
) -> Filter<'a, State> {
    let mut seen = FxHashSet::default();
    Box::new(move |parent, next| seen.insert(key(&parent.state, &next.state)))
}

/// A space with only the moves that a filter lets through. It serves for one search.
pub(super) struct Filtered<'a, S: Space> {
    space: &'a S,
    filter: RefCell<Filter<'a, S::State>>,
}

impl<'a, S: Space> Filtered<'a, S> {
    pub fn new(space: &'a S, filter: Filter<'a, S::State>) -> Self {
        Self { space, filter: RefCell::new(filter) }
    }
}

impl<S: Space> Space for Filtered<'_, S> {
    type State = Reached<S::State>;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        let starts = self.space.starts().map(|state| Reached { state, cost: 0 });
        starts.filter(|start| self.filter.borrow_mut()(start, start))
    }

    fn is_goal(&self, reached: &Self::State) -> bool {
        self.space.is_goal(&reached.state)
    }

    fn successors<E>(
        &self,
        parent: &Self::State,
        mut visit: impl FnMut(Self::State, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        self.space.successors(&parent.state, |state, step| {
            let next = Reached { state, cost: parent.cost.saturating_add(step) };
            if self.filter.borrow_mut()(parent, &next) {
                visit(next, step.saturating_mul(TICKS_PER_STEP))
            } else {
                Ok(())
            }
        })
    }
}
