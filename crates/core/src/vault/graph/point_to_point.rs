//! One shortest path across a large, open core, by A* under the Manhattan distance.
//!
//! In a room with scattered pillars that bound is nearly always exact, so the search visits little
//! more than the path, where Dijkstra's algorithm would visit the whole room. No edge is shorter
//! than the Manhattan distance between its ends, so the bound never overestimates.

use rtg_search::{Cost, Monitor, Space, astar};

use super::contraction::NodeId;
use super::dijkstra::{AdjacencyList, ShortestPath};
use crate::vault::model::keys::KeySet;

/// The search for a path between two nodes of a `graph` that avoids the `sealed` doors.
pub(super) struct PointToPoint<'a> {
    pub graph: &'a AdjacencyList,
    pub ends: [NodeId; 2],
    pub sealed: KeySet,
}

impl PointToPoint<'_> {
    /// A shortest path, if one is found within the limits. The grid has rows of that `stride`.
    pub fn search(&self, stride: u32, monitor: &Monitor) -> Option<ShortestPath> {
        let node = |id: NodeId| self.graph.nodes[id as usize];
        let goal = node(self.ends[1]).cell;
        let manhattan = |&id: &NodeId| {
            let cell = node(id).cell;
            Some((cell / stride).abs_diff(goal / stride) + (cell % stride).abs_diff(goal % stride))
        };
        let outcome = astar(self, manhattan, monitor).outcome;
        let length = outcome.cost()?;
        let path = outcome.into_path().ok()??;
        let after_start = path.iter().skip(1).map(|&id| node(id));
        Some(ShortestPath {
            length,
            doors: after_start.clone().map(|node| node.door).collect(),
            passes: after_start.rev().skip(1).map(|node| node.key).collect(),
        })
    }
}

impl Space for PointToPoint<'_> {
    type State = NodeId;

    fn starts(&self) -> impl Iterator<Item = NodeId> {
        std::iter::once(self.ends[0])
    }

    fn is_goal(&self, &node: &NodeId) -> bool {
        node == self.ends[1]
    }

    fn successors<E>(
        &self,
        &node: &NodeId,
        mut visit: impl FnMut(NodeId, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        let links = self.graph.links(node).iter();
        let mut open =
            links.filter(|link| !self.graph.nodes[link.to as usize].door.meets(self.sealed));
        open.try_for_each(|link| visit(link.to, link.length))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::Model;
    use crate::testing::vault;
    use rtg_naive::seeded;
    use rtg_naive::vault::Naive;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_path_is_as_short_as_the_naive_route(maze in Naive::scattered()) {
            let puzzle = maze.puzzle();
            let monitor = &Monitor::unlimited();
            let grid = vault(&puzzle).grid();
            let contracted = vault(&puzzle).graph(monitor).unwrap();
            let graph = &AdjacencyList::new(contracted.nodes.clone(), contracted.edges.iter().copied());
            let sealed = KeySet::from_bits(1);
            for [from, to] in (0..graph.nodes.len() as NodeId).array_combinations() {
                let [start, goal] = [from, to].map(|id| grid.coordinates(graph.nodes[id as usize].cell));
                let naive = maze.reach(start, !1).into_iter().find(|&(_, spot)| spot == goal);
                let found = PointToPoint { graph, ends: [from, to], sealed }.search(grid.stride, monitor);
                assert_eq!(found.map(|path| path.length), naive.map(|(steps, _)| steps));
            }
        }
    }
}
