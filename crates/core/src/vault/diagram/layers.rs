//! The decision diagram: a layered graph whose paths are plans read backwards, and much else.
//!
//! ```text
//! layer 0    layer 1      layer 2     layer 3
//!            last key     first key   start
//!        ┌──── a ──────────── b ──────┐
//! root ──┤                            ├── @
//!        └──── b ──────────── a ──────┘
//! ```
//!
//! An arc from `a` to `b` is the leg *from* `b` *to* `a`. A node has at most one arc to each point,
//! so a plan is at most one path.

use std::ops::Range;

use rtg_search::{Budget, Cost, Stop};

use super::legs::Legs;
use crate::vault::graph::key_map::Point;
use crate::vault::heuristic::forest::penalties::{FixedPoint, fixed_point};
use crate::vault::model::keys::{ByKey, KeySet};

pub(super) type NodeId = u32;

pub(super) const ROOT: NodeId = 0;
/// The cost to go from a node with no way on. Adding the cost of a path cannot overflow it.
pub(super) const NO_WAY: FixedPoint = FixedPoint::MAX / 4;

#[derive(Clone)]
pub(super) struct Node {
    /// The root has the start's point, as the last layer does.
    pub point: Point,
    /// The keys that are placed in every plan that comes through here, its own included.
    pub placed: KeySet,
    pub arcs: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: NodeId,
    pub steps: Cost,
}

#[derive(Default)]
pub(super) struct Layers {
    /// Layer by layer, so every arc leads to a later node.
    pub nodes: Vec<Node>,
    pub arcs: Vec<Arc>,
    /// What a path pays for each visit to a key.
    pub penalties: ByKey<FixedPoint>,
    /// For each node, the cheapest way on to the start, with its own penalty and all later ones.
    pub to_go: Vec<FixedPoint>,
}

impl Layers {
    /// The diagram with one node for each key in each layer.
    pub fn unrefined(legs: &mut Legs, budget: &mut Budget) -> Result<Self, Stop> {
        let keys = legs.map.keys.into_iter().map(Point::from).collect::<Vec<_>>();
        let start = [legs.start];
        let points_of =
            |layer| if (1..=keys.len()).contains(&layer) { &keys[..] } else { &start[..] };
        let mut layers = Self::default();
        for layer in 0..=keys.len() + 1 {
            let next_points = if layer <= keys.len() { points_of(layer + 1) } else { &[] };
            let first_of_next = (layers.nodes.len() + points_of(layer).len()) as NodeId;
            for &point in points_of(layer) {
                let first_arc = layers.arcs.len() as u32;
                for (to, &earlier) in (first_of_next..).zip(next_points) {
                    if let Some(steps) = leg_steps(earlier, point, point.keys(), legs, budget)? {
                        budget.push(&mut layers.arcs, Arc { to, steps })?;
                    }
                }
                let arcs = first_arc..layers.arcs.len() as u32;
                budget.push(&mut layers.nodes, Node { point, placed: point.keys(), arcs })?;
                budget.push(&mut layers.to_go, 0)?;
            }
        }
        layers.update_costs();
        Ok(layers)
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline]
    pub fn arcs_of(&self, node: &Node) -> &[Arc] {
        &self.arcs[node.arcs.start as usize..node.arcs.end as usize]
    }

    #[inline]
    pub fn penalty(&self, point: Point) -> FixedPoint {
        point.key().map_or(0, |key| self.penalties[key])
    }

    /// What every plan pays in penalties for these `keys`.
    pub fn total_penalty(&self, keys: KeySet) -> FixedPoint {
        keys.into_iter().map(|key| self.penalties[key]).sum()
    }

    /// The cheapest way to the start that begins with `arc`.
    #[inline]
    pub fn cost_through(&self, arc: &Arc) -> FixedPoint {
        fixed_point(arc.steps) + self.to_go[arc.to as usize]
    }

    /// Works out `to_go` for the penalties as they are, from the last layer back.
    pub fn update_costs(&mut self) {
        for (id, node) in self.nodes.iter().enumerate().rev() {
            let is_start = node.point.key().is_none() && id != ROOT as usize;
            let cheapest = self.arcs_of(node).iter().map(|arc| self.cost_through(arc)).min();
            self.to_go[id] = match cheapest {
                _ if is_start => 0,
                Some(cost) if cost < NO_WAY => cost + self.penalty(node.point),
                _ => NO_WAY,
            };
        }
    }

    /// The nodes of a cheapest path, after the root. There must be a path.
    pub fn cheapest_path(&self) -> impl Iterator<Item = &Node> {
        let next = |node: &&Node| {
            let arc = self.arcs_of(node).iter().min_by_key(|arc| self.cost_through(arc))?;
            Some(self.node(arc.to))
        };
        std::iter::successors(Some(self.node(ROOT)), next).skip(1)
    }

    pub fn free(self, budget: &mut Budget) {
        budget.free(self.nodes);
        budget.free(self.arcs);
        budget.free(self.to_go);
    }
}

/// The length of the arc from a node at `later`, which has these keys `placed`, to one at `earlier`.
#[inline]
pub(super) fn leg_steps(
    earlier: Point,
    later: Point,
    placed: KeySet,
    legs: &mut Legs,
    budget: &mut Budget,
) -> Result<Option<Cost>, Stop> {
    let Some(key) = later.key() else { return Ok(Some(0)) };
    if earlier.keys().meets(placed) {
        return Ok(None);
    }
    Ok(legs.route(earlier, key, placed, budget)?.map(|route| route.steps))
}
