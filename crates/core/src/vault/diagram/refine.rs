//! Refinement: copies the diagram from the root down, splitting its nodes and dropping arcs.
//!
//! A node is *split* by which of its remembered keys are known to be placed: the critical ones, and
//! the key that is nearest to its own. Of all other keys it keeps those that are placed on every
//! way to it. So its `placed` is a subset of that of any plan through it, and exact on the critical
//! keys. More placed keys shut more doors, so its arcs get longer, but never longer than such a
//! plan's legs.
//!
//! An arc is dropped if no plan can use it, or if the cheapest path through it does not beat the
//! best plan. So every plan that does beat it is still a path.

use rtg_search::{Budget, Cost, Stop};

use super::layers::{Arc, Layers, Node, NodeId, ROOT, leg_steps};
use super::legs::Legs;
use crate::vault::graph::key_map::Point;
use crate::vault::heuristic::forest::penalties::{FixedPoint, fixed_point};
use crate::vault::model::keys::{ByKey, KeySet};

/// What is known about a new node while the diagram is built.
#[derive(Clone, Copy)]
struct Origin {
    /// The old node that it is a copy of.
    old: NodeId,
    /// The cheapest way to it from the root, with its own penalty.
    cost: FixedPoint,
    /// The copy of the same old node that was made before it.
    earlier_copy: Option<NodeId>,
}

pub(super) struct Refinement<'a> {
    old: &'a Layers,
    new: Layers,
    origins: Vec<Origin>,
    /// For each old node.
    latest_copy: Vec<Option<NodeId>>,
    critical: KeySet,
    /// For each key, the nearest other. Remembering it stops a path from shuttling between the two.
    nearest: ByKey<KeySet>,
    /// A path that costs more than this, penalties included, does not beat the best plan.
    limit: FixedPoint,
}

impl Refinement<'_> {
    /// The refined diagram. Its costs to go are not worked out yet.
    pub fn run(
        old: Layers,
        critical: KeySet,
        steps_to_beat: Cost,
        legs: &mut Legs,
        budget: &mut Budget,
    ) -> Result<Layers, Stop> {
        let mut refinement = Refinement {
            old: &old,
            new: Layers { penalties: old.penalties, ..Layers::default() },
            origins: Vec::new(),
            latest_copy: Vec::new(),
            critical,
            nearest: legs.nearest,
            limit: fixed_point(steps_to_beat) - fixed_point(1) + old.total_penalty(legs.map.keys),
        };
        for _ in &old.nodes {
            budget.push(&mut refinement.latest_copy, None)?;
        }
        refinement.copy_of(ROOT, KeySet::EMPTY, 0, budget)?;
        let mut layer = 0..1;
        for keys_placed in 0..=legs.map.keys.len() {
            for id in layer.clone() {
                refinement.copy_arcs(id, keys_placed, legs, budget)?;
            }
            layer = layer.end..refinement.new.nodes.len();
        }
        let Refinement { new, origins, latest_copy, .. } = refinement;
        budget.free(origins);
        budget.free(latest_copy);
        old.free(budget);
        Ok(new)
    }

    /// Gives the new node `id` its arcs. All ways to it are known, and place `keys_placed` keys.
    fn copy_arcs(
        &mut self,
        id: usize,
        keys_placed: u32,
        legs: &mut Legs,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.count_expansion()?;
        let old = self.old;
        let Origin { old: old_id, cost, .. } = self.origins[id];
        let Node { point, placed, .. } = self.new.nodes[id];
        let first_arc = self.new.arcs.len() as u32;
        let limit = self.limit;
        let shuts_no_more = placed == old.node(old_id).placed;
        let can_win = |arc: &Arc| cost + old.cost_through(arc) <= limit;
        for arc in old.arcs_of(old.node(old_id)).iter().filter(|arc| can_win(arc)) {
            let earlier = old.node(arc.to).point;
            let Some(next_placed) = self.place(earlier, placed, keys_placed, legs) else {
                continue;
            };
            let steps = if shuts_no_more {
                Some(arc.steps)
            } else {
                leg_steps(earlier, point, placed, legs, budget)?
            };
            let Some(steps) = steps.filter(|&steps| can_win(&Arc { steps, ..*arc })) else {
                continue;
            };
            budget.count_successor()?;
            let next_cost = cost + fixed_point(steps) + old.penalty(earlier);
            let to = self.copy_of(arc.to, next_placed, next_cost, budget)?;
            budget.push(&mut self.new.arcs, Arc { to, steps })?;
        }
        let end = u32::try_from(self.new.arcs.len()).map_err(|_| Stop::Memory)?;
        self.new.nodes[id].arcs = first_arc..end;
        Ok(())
    }

    /// The keys that are certainly placed once `point` is, or `None` if no plan can place it next.
    fn place(&self, point: Point, placed: KeySet, keys_placed: u32, legs: &Legs) -> Option<KeySet> {
        let Some(key) = point.key() else { return Some(legs.map.keys) };
        let successors = legs.successors[key];
        let is_in_order = !placed.contains(key) && !successors.meets(self.critical - placed);
        let placed = placed | key | successors;
        let places_left = legs.map.keys.len() - (keys_placed + 1);
        let has_room =
            placed.len() <= keys_placed + 1 && (self.critical - placed).len() <= places_left;
        (is_in_order && has_room).then_some(placed)
    }

    /// The copy of the `old` node for a way that has these keys `placed` and this `cost`.
    fn copy_of(
        &mut self,
        old: NodeId,
        placed: KeySet,
        cost: FixedPoint,
        budget: &mut Budget,
    ) -> Result<NodeId, Stop> {
        let point = self.old.node(old).point;
        let remembered = self.critical | point.key().map_or(KeySet::EMPTY, |key| self.nearest[key]);
        let earlier_copy = self.latest_copy[old as usize];
        let mut copies =
            std::iter::successors(earlier_copy, |&id| self.origins[id as usize].earlier_copy);
        if let Some(id) =
            copies.find(|&id| self.new.node(id).placed & remembered == placed & remembered)
        {
            self.new.nodes[id as usize].placed &= placed;
            let origin = &mut self.origins[id as usize];
            origin.cost = origin.cost.min(cost);
            return Ok(id);
        }
        let id = self.new.nodes.len() as NodeId;
        budget.push(&mut self.new.nodes, Node { point, placed, arcs: 0..0 })?;
        budget.push(&mut self.new.to_go, 0)?;
        budget.push(&mut self.origins, Origin { old, cost, earlier_copy })?;
        self.latest_copy[old as usize] = Some(id);
        Ok(id)
    }
}
