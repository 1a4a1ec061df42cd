//! An open list for A* that dives: it searches the plateau of least f depth first, with restarts.
//!
//! Under a bound that is nearly always exact, the first f is already the optimum, and all the work
//! is to find one path across a vast plateau. Plain depth-first order gets stuck there: an early
//! move can spoil the path in a way that the bound sees only thousands of moves later, and every
//! state in between is then searched. So when a *dive* has stopped getting deeper, the next one
//! begins at a random depth, and prefers other children.
//!
//! An f below the plateau is raised to it, which is safe because no solution costs less. Beyond
//! that only ties are ordered, so A* stays exact. The random numbers have a fixed seed, so it finds
//! the same path in every run.

use std::collections::BTreeMap;

use crate::memory::budget::Budget;
use crate::memory::open_list::{Open, OpenList};
use crate::memory::registry::Id;
use crate::{Cost, Stop};

/// A dive ends after this many expansions in a row that went no deeper.
const MOST_EXPANSIONS_WITHOUT_PROGRESS: u32 = 100;
/// The memory that one stack takes in the map of all stacks, rounded up.
const BYTES_PER_STACK: usize = 40;

/// What a diving search needs to know about a problem, besides its heuristic.
pub trait Guide<State> {
    /// A lower bound like a [`Heuristic`](crate::Heuristic)'s, but slower and stronger. It is
    /// worked out only for states that are about to be expanded.
    fn deferred_bound(&self, state: &State) -> Option<Cost>;

    /// Of a state's children, the one with the highest preference is tried first. `dive_seed` is `None`
    /// in the first dive, and a new random number in each later one.
    fn preference(&self, state: &State, dive_seed: Option<u32>) -> i64;
}

/// A child of the last state expanded. The fields are in the order of sorting.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    preference: i64,
    tie_break: u32,
    id: Id,
    total: Cost,
    cost: Cost,
}

/// An entry of a stack, and the index of the one below it.
struct Link {
    id: Id,
    below: Option<u32>,
}

pub(crate) struct DivingList<'a, G> {
    guide: &'a G,
    /// A stack for each total and cost, as the index of its top in `links`.
    stacks: BTreeMap<(Cost, Cost), u32>,
    links: Vec<Link>,
    /// The states that were pushed since the last pop, and are on no stack yet.
    children: Vec<Child>,
    /// The total of the last entry popped. No solution costs less.
    plateau: Cost,
    dive: Dive,
    random: fastrand::Rng,
}

#[derive(Default)]
struct Dive {
    /// The dive goes on with a state of this cost. If there is none, it backs up to a lower cost.
    next_cost: Cost,
    deepest: Cost,
    expansions_since_deepest: u32,
    dive_seed: Option<u32>,
}

impl<'a, G> DivingList<'a, G> {
    /// The list for that `attempt`, counted from 0, at a problem whose `plateau` is proven.
    pub fn new(guide: &'a G, attempt: u64, plateau: Cost) -> Self {
        let mut random = fastrand::Rng::with_seed(attempt);
        let dive = Dive { dive_seed: (attempt > 0).then(|| random.u32(..)), ..Dive::default() };
        let (stacks, links, children) = Default::default();
        Self { guide, stacks, links, children, plateau, dive, random }
    }

    /// Puts the children on their stacks, the preferred ones on top.
    fn stack_children(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.children.sort_unstable();
        for Child { id, total, cost, .. } in self.children.drain(..) {
            let top = u32::try_from(self.links.len()).map_err(|_| Stop::Memory)?;
            let below = self.stacks.insert((total, cost), top);
            if below.is_none() {
                budget.reserve(BYTES_PER_STACK)?;
            }
            budget.push(&mut self.links, Link { id, below })?;
        }
        Ok(())
    }

    /// Of the plateau's stacks, the one with the greatest cost that is at most `cost`.
    fn stack_up_to(&self, cost: Cost) -> Option<((Cost, Cost), u32)> {
        self.stacks.range(..=(self.plateau, cost)).next_back().map(|(&key, &top)| (key, top))
    }

    /// Chooses the stack to go on with, and returns its key and its top.
    fn choose_stack(&mut self) -> Option<((Cost, Cost), u32)> {
        let (&(plateau, shallowest), _) = self.stacks.first_key_value()?;
        self.plateau = plateau;
        if self.dive.expansions_since_deepest > MOST_EXPANSIONS_WITHOUT_PROGRESS {
            let ((_, deepest), _) = self.stack_up_to(Cost::MAX)?;
            let next_cost = self.random.u32(shallowest..=deepest);
            self.dive = Dive { next_cost, dive_seed: Some(self.random.u32(..)), ..Dive::default() };
        }
        self.stack_up_to(self.dive.next_cost.max(shallowest))
    }
}

impl<State, G: Guide<State>> OpenList<State> for DivingList<'_, G> {
    fn push(&mut self, open: Open, state: &State, budget: &mut Budget) -> Result<(), Stop> {
        let child = Child {
            preference: self.guide.preference(state, self.dive.dive_seed),
            tie_break: self.random.u32(..),
            id: open.id,
            // The heuristic can be far below the deferred bound, and so below the plateau.
            total: open.total.max(self.plateau),
            cost: open.cost,
        };
        budget.push(&mut self.children, child)
    }

    fn pop(&mut self, budget: &mut Budget) -> Result<Option<(Id, Cost)>, Stop> {
        self.stack_children(budget)?;
        let Some((key, top)) = self.choose_stack() else { return Ok(None) };
        let Link { id, below } = self.links[top as usize];
        if let Some(below) = below {
            self.stacks.insert(key, below);
        } else {
            self.stacks.remove(&key);
            budget.release(BYTES_PER_STACK);
        }
        budget.check_now_and_then()?;
        Ok(Some((id, self.plateau)))
    }

    fn deferred_bound(&self, state: &State) -> Option<Cost> {
        self.guide.deferred_bound(state)
    }

    fn note_expansion(&mut self, cost: Cost) {
        let dive = &mut self.dive;
        dive.next_cost = cost.saturating_add(1);
        if cost > dive.deepest {
            dive.deepest = cost;
            dive.expansions_since_deepest = 0;
        } else {
            dive.expansions_since_deepest += 1;
        }
    }
}
