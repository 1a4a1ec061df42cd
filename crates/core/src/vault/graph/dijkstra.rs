//! Dijkstra's algorithm on an adjacency list in compressed sparse row (CSR) form.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::contraction::{Edge, Node, NodeId};
use crate::vault::model::keys::KeySet;

/// One direction of an edge.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    pub to: NodeId,
    pub length: u32,
}

/// An undirected graph. The links of node `n` are `links[offsets[n]..offsets[n + 1]]`.
pub(crate) struct AdjacencyList {
    pub nodes: Vec<Node>,
    /// Where each node's links begin, and where the last one's end.
    offsets: Vec<u32>,
    links: Vec<Link>,
}

/// One shortest path from one node to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShortestPath {
    pub length: u32,
    /// The doors on it, one at its end included.
    pub doors: KeySet,
    /// The keys of the nodes between its ends.
    pub passes: KeySet,
}

impl ShortestPath {
    pub const NONE: Self = Self { length: u32::MAX, doors: KeySet::EMPTY, passes: KeySet::EMPTY };

    pub fn exists(&self) -> bool {
        self.length != Self::NONE.length
    }
}

/// Scratch memory for [`AdjacencyList::shortest_paths`], reused from one call to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    paths: Vec<ShortestPath>,
    queue: Queue,
}

/// A priority queue of nodes by distance: a FIFO queue for edges of length 1, a heap for the rest.
///
/// Nodes are settled in order of distance, so those reached by an edge of length 1 arrive already
/// sorted, as in breadth-first search. In an open room that is all of them, and the search takes
/// linear time.
#[derive(Default)]
struct Queue {
    after_one_step: VecDeque<(u32, NodeId)>,
    others: BinaryHeap<Reverse<(u32, NodeId)>>,
}

impl Queue {
    fn push(&mut self, length: u32, node: NodeId, last_link: u32) {
        match last_link {
            1 => self.after_one_step.push_back((length, node)),
            _ => self.others.push(Reverse((length, node))),
        }
    }

    fn pop(&mut self) -> Option<(u32, NodeId)> {
        let heap_least = self.others.peek().map_or(u32::MAX, |&Reverse((length, _))| length);
        match self.after_one_step.front() {
            Some(&(length, _)) if length <= heap_least => self.after_one_step.pop_front(),
            _ => self.others.pop().map(|Reverse(entry)| entry),
        }
    }
}

impl AdjacencyList {
    pub fn new(nodes: Vec<Node>, edges: impl Iterator<Item = Edge> + Clone) -> Self {
        let mut offsets = vec![0; nodes.len() + 1];
        for edge in edges.clone() {
            for end in edge.ends {
                offsets[end as usize] += 1;
            }
        }
        let mut total = 0;
        for offset in &mut offsets {
            total += *offset;
            *offset = total;
        }
        // Each offset now marks the end of its node's links, and moves back to their start as they
        // are filled in.
        let mut links = vec![Link::default(); total as usize];
        for Edge { ends: [a, b], length } in edges {
            for (from, to) in [(a, b), (b, a)] {
                offsets[from as usize] -= 1;
                links[offsets[from as usize] as usize] = Link { to, length };
            }
        }
        Self { nodes, offsets, links }
    }

    pub fn links(&self, node: NodeId) -> &[Link] {
        &self.links[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    /// The shortest path from `source` to each node that avoids the doors of the `shut` keys. A
    /// node other than `source` for which `is_end_point` holds is reached, but not expanded.
    pub fn shortest_paths<'a>(
        &self,
        source: NodeId,
        shut: KeySet,
        is_end_point: impl Fn(NodeId) -> bool,
        Workspace { paths, queue }: &'a mut Workspace,
    ) -> &'a [ShortestPath] {
        paths.clear();
        paths.resize(self.nodes.len(), ShortestPath::NONE);
        paths[source as usize].length = 0;
        queue.push(0, source, 1);
        while let Some((length, node)) = queue.pop() {
            let mut path = paths[node as usize];
            if length > path.length {
                continue;
            }
            if node != source {
                path.passes |= self.nodes[node as usize].key;
            }
            for &Link { to, length: step } in self.links(node) {
                let length = length + step;
                let door = self.nodes[to as usize].door;
                if length < paths[to as usize].length && !door.meets(shut) {
                    paths[to as usize] = ShortestPath { length, doors: path.doors | door, ..path };
                    if !is_end_point(to) {
                        queue.push(length, to, step);
                    }
                }
            }
        }
        paths
    }
}
