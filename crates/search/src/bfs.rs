//! Breadth-first search.
//!
//! States are expanded in the order they were found, so all at depth d come before any at d + 1,
//! and the first goal found is a nearest one. The registry numbers states in that order, so it
//! doubles as the queue.

use crate::memory::budget::Budget;
use crate::memory::registry::{Id, Node, Parent, Registry};
use crate::{Cost, Frontier, Monitor, Outcome, Search, Space, Stop};

/// Finds a path with the fewest moves. Each move counts as 1, whatever cost the space gives it.
pub fn bfs<S: Space>(space: &S, monitor: &Monitor) -> Search<S::State> {
    Budget::run(monitor, |budget| {
        budget.stats.start_bound = Some(0);
        let mut registry = Registry::new();
        match explore(space, &mut registry, budget) {
            Ok(()) => Ok(Outcome::Unsolvable),
            Err(End::Stopped(cause)) => Err(cause),
            Err(End::Goal(id)) => {
                let path = registry.path(id, |&parent| parent);
                let cost = path.len() as Cost - 1;
                budget.trace(space, &registry[id].state, cost, None, Frontier::default);
                Ok(Outcome::Solved { cost, path })
            }
        }
    })
}

/// Why the exploration ended before it ran out of states.
enum End {
    Goal(Id),
    Stopped(Stop),
}

impl From<Stop> for End {
    fn from(cause: Stop) -> Self {
        Self::Stopped(cause)
    }
}

fn explore<S: Space>(
    space: &S,
    registry: &mut Registry<S::State, Parent>,
    budget: &mut Budget,
) -> Result<(), End> {
    for state in space.starts() {
        discover(space, registry, Node { state, data: Parent::NONE }, budget)?;
    }
    let mut layer = 0..registry.len() as Id;
    let mut depth = 0;
    while !layer.is_empty() {
        depth += 1;
        budget.prove(depth);
        for id in layer.clone() {
            budget.count_expansion()?;
            let parent = registry[id].state;
            budget.trace(space, &parent, depth - 1, None, || {
                let cost = |later| if layer.contains(&later) { depth - 1 } else { depth };
                let waiting = (id + 1..registry.len() as Id).map(cost).collect();
                Frontier { waiting, threshold: None }
            });
            space.successors(&parent, |state, _| {
                budget.count_successor()?;
                discover(space, registry, Node { state, data: Parent(id) }, budget)
            })?;
        }
        layer = layer.end..registry.len() as Id;
    }
    Ok(())
}

/// Registers `node` if its state is new. A goal ends the search as soon as it is generated.
#[inline]
fn discover<S: Space>(
    space: &S,
    registry: &mut Registry<S::State, Parent>,
    node: Node<S::State, Parent>,
    budget: &mut Budget,
) -> Result<(), End> {
    let Err(vacancy) = registry.find(&node.state) else { return Ok(()) };
    let id = registry.insert(vacancy, node, budget)?;
    if space.is_goal(&registry[id].state) { Err(End::Goal(id)) } else { Ok(()) }
}
