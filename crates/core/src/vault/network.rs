//! A graph with its edges listed by node, and the shortest routes from one node to all others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contract::{Edge, Node, NodeId};
use super::keys::KeySet;

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub to: NodeId,
    pub length: u32,
}

pub(super) struct Network {
    pub nodes: Vec<Node>,
    /// Where each node's links begin, and where the last one's end.
    offsets: Vec<u32>,
    links: Vec<Link>,
}

/// One shortest way from one node to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub length: u32,
    /// The doors on it, one at its end included.
    pub doors: KeySet,
    /// The keys of the nodes between its ends.
    pub passes: KeySet,
}

impl Way {
    pub const NONE: Self = Self { length: u32::MAX, doors: KeySet::EMPTY, passes: KeySet::EMPTY };

    pub fn exists(&self) -> bool {
        self.length != Self::NONE.length
    }
}

/// The memory of [`Network::ways`], kept from one call to the next.
#[derive(Default)]
pub(super) struct Workspace {
    ways: Vec<Way>,
    /// A length in the high half and a node in the low, to compare both at once.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Network {
    pub fn new(nodes: Vec<Node>, edges: impl Iterator<Item = Edge> + Clone) -> Self {
        let mut offsets = vec![0; nodes.len() + 1];
        edges.clone().flat_map(|edge| edge.ends).for_each(|end| offsets[end as usize] += 1);
        let mut total = 0;
        for offset in &mut offsets {
            total += *offset;
            *offset = total;
        }
        // Each offset is at the end of its node's links now, and moves to their start as they fill.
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

    /// The shortest way from `source` to each node, through no `shut` door, and going on from no
    /// other node that `is_terminus`.
    pub fn ways<'a>(
        &self,
        source: NodeId,
        shut: KeySet,
        is_terminus: impl Fn(NodeId) -> bool,
        Workspace { ways, queue }: &'a mut Workspace,
    ) -> &'a [Way] {
        ways.clear();
        ways.resize(self.nodes.len(), Way::NONE);
        ways[source as usize].length = 0;
        queue.push(Reverse(source.into()));
        while let Some(Reverse(entry)) = queue.pop() {
            let (length, node) = ((entry >> 32) as u32, entry as NodeId);
            let mut way = ways[node as usize];
            if length > way.length {
                continue;
            }
            if node != source {
                way.passes |= self.nodes[node as usize].key;
            }
            for &Link { to, length: step } in self.links(node) {
                let (length, door) = (length + step, self.nodes[to as usize].door);
                if length < ways[to as usize].length && !door.meets(shut) {
                    ways[to as usize] = Way { length, doors: way.doors | door, ..way };
                    if !is_terminus(to) {
                        queue.push(Reverse(u64::from(length) << 32 | u64::from(to)));
                    }
                }
            }
        }
        ways
    }
}
