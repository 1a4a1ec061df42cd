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
//! An arc from `a` to `b` is the leg *from* `b` *to* `a`. With several robots, a path goes on from
//! one robot's start to the next one's last key, at no cost. A node has at most one arc to each
//! point, so a plan is at most one path.

use std::ops::Range;

use rtg_search::{Budget, Cost, Stop};

use super::label::Label;
use super::legs::{Legs, Route};
use crate::vault::graph::key_map::Point;
use crate::vault::model::fixed_point::{FixedPoint, fixed_point};
use crate::vault::model::keys::{ByKey, KeySet};

pub(super) type NodeId = u32;

pub(super) const ROOT: NodeId = 0;
/// The cost to go from a node with no way on. Adding the cost of a path cannot overflow it.
pub(super) const NO_WAY: FixedPoint = FixedPoint::MAX / 4;

#[derive(Clone)]
pub(super) struct Node {
    pub label: Label,
    pub arcs: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: NodeId,
    pub steps: Cost,
}

#[derive(Default)]
pub(super) struct Layers {
    /// The nodes are stored layer by layer, so every arc leads to a later node.
    pub nodes: Vec<Node>,
    pub arcs: Vec<Arc>,
    /// What a path pays for each visit to a key.
    pub penalties: ByKey<FixedPoint>,
    /// For each node, the cheapest way on to the last layer, with its own penalty and all later ones.
    pub to_go: Vec<FixedPoint>,
}

impl Layers {
    /// The diagram with one node for each layer, robot and point.
    pub fn unrefined(legs: &mut Legs, budget: &mut Budget) -> Result<Self, Stop> {
        let mut layers = Self::default();
        layers.add(Label::root(), budget)?;
        let mut nodes = 0..1;
        for layer in 0..legs.last_layer() {
            for id in nodes.clone() {
                layers.add_all_arcs(id, layer, nodes.end, legs, budget)?;
            }
            nodes = nodes.end..layers.nodes.len();
        }
        layers.update_costs(legs);
        Ok(layers)
    }

    /// Gives a node of that `layer` an arc to each point that can be read next. The nodes of the
    /// next layer begin at the index `next_layer`.
    fn add_all_arcs(
        &mut self,
        id: usize,
        layer: u32,
        next_layer: usize,
        legs: &mut Legs,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let label = self.nodes[id].label;
        let robot = legs.robots[usize::from(label.walks_read)];
        let first_arc = self.arcs.len() as u32;
        for point in robot.keys.into_iter().map(Point::from).chain([robot.start]) {
            let Some(next) = label.then(point, layer, KeySet::EMPTY, legs) else { continue };
            let Some(route) = route_of_arc(point, label.point, label.shut, legs, budget)? else {
                continue;
            };
            let is_alike =
                |node: &Node| node.label.point == point && node.label.walks_read == next.walks_read;
            let to = match self.nodes[next_layer..].iter().position(is_alike) {
                Some(offset) => (next_layer + offset) as NodeId,
                None => self.add(next, budget)?,
            };
            self.nodes[to as usize].label.merge(next);
            budget.push(&mut self.arcs, Arc { to, steps: route.steps })?;
        }
        self.nodes[id].arcs = first_arc..self.arcs.len() as u32;
        Ok(())
    }

    /// Adds a node without arcs.
    pub fn add(&mut self, label: Label, budget: &mut Budget) -> Result<NodeId, Stop> {
        budget.push(&mut self.nodes, Node { label, arcs: 0..0 })?;
        budget.push(&mut self.to_go, 0)?;
        Ok(self.nodes.len() as NodeId - 1)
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

    /// The cheapest way to the last layer that begins with `arc`.
    #[inline]
    pub fn cost_through(&self, arc: &Arc) -> FixedPoint {
        fixed_point(arc.steps) + self.to_go[arc.to as usize]
    }

    /// Works out `to_go` for the penalties as they are, from the last layer back.
    pub fn update_costs(&mut self, legs: &Legs) {
        for (id, node) in self.nodes.iter().enumerate().rev() {
            let is_whole = usize::from(node.label.walks_read) == legs.robots.len();
            let cheapest = self.arcs_of(node).iter().map(|arc| self.cost_through(arc)).min();
            self.to_go[id] = match cheapest {
                _ if is_whole => 0,
                Some(cost) if cost < NO_WAY => cost + self.penalty(node.label.point),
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

/// The leg of an arc from a node at `later` to one at `earlier`, while these keys are `shut`. No leg
/// leads to a start, so an arc from one is free.
#[inline]
pub(super) fn route_of_arc(
    earlier: Point,
    later: Point,
    shut: KeySet,
    legs: &mut Legs,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let Some(key) = later.key() else { return Ok(Some(Route { steps: 0, needs: KeySet::EMPTY })) };
    if earlier.keys().meets(shut) {
        return Ok(None);
    }
    legs.route(earlier, key, shut, budget)
}
