//! Refinement: copies the diagram from the root down, splitting its nodes and dropping arcs.
//!
//! A node is *split* by what is known of its remembered keys: the critical ones, and the key that is
//! nearest to its own. Of all other keys its label keeps what holds on every way to it. More shut
//! keys make its arcs longer, but never longer than the legs of a plan through it.
//!
//! An arc is dropped if no plan can use it, or if the cheapest path through it does not beat the
//! best plan. So every plan that does beat it is still a path.

use rtg_search::{Budget, Cost, Stop};

use super::label::Label;
use super::layers::{Arc, Layers, Node, NodeId, ROOT, route_of_arc};
use super::legs::Legs;
use crate::vault::model::fixed_point::{FixedPoint, fixed_point};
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
    /// For each old node, the copy of it that was made last.
    latest_copy: Vec<Option<NodeId>>,
    critical: KeySet,
    /// The critical keys that bar a route or another key while they are shut.
    critical_doors: KeySet,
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
            critical_doors: critical
                & (legs.map.core_doors | legs.map.predecessors.union(legs.map.keys)),
            nearest: legs.nearest,
            limit: fixed_point(steps_to_beat) - fixed_point(1) + old.total_penalty(legs.map.keys),
        };
        for _ in &old.nodes {
            budget.push(&mut refinement.latest_copy, None)?;
        }
        refinement.copy_of(ROOT, Label::root(), 0, budget)?;
        let mut nodes = 0..1;
        for layer in 0..legs.last_layer() {
            for id in nodes.clone() {
                refinement.copy_arcs(id, layer, legs, budget)?;
            }
            nodes = nodes.end..refinement.new.nodes.len();
        }
        let Refinement { new, origins, latest_copy, .. } = refinement;
        budget.free(origins);
        budget.free(latest_copy);
        old.free(budget);
        Ok(new)
    }

    /// Gives the new node `id` of that `layer` its arcs. All ways to it are known.
    fn copy_arcs(
        &mut self,
        id: usize,
        layer: u32,
        legs: &mut Legs,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.count_expansion()?;
        let old = self.old;
        let Origin { old: old_id, cost, .. } = self.origins[id];
        let Node { label, .. } = self.new.nodes[id];
        let first_arc = self.new.arcs.len() as u32;
        let limit = self.limit;
        let shuts_no_more = label.shut == old.node(old_id).label.shut;
        let can_win = |arc: &Arc| cost + old.cost_through(arc) <= limit;
        for arc in old.arcs_of(old.node(old_id)).iter().filter(|arc| can_win(arc)) {
            let earlier = old.node(arc.to).label.point;
            let Some(next) = label.then(earlier, layer, self.critical, legs) else {
                continue;
            };
            let steps = if shuts_no_more {
                Some(arc.steps)
            } else {
                route_of_arc(earlier, label.point, label.shut, legs, budget)?
                    .map(|route| route.steps)
            };
            let Some(steps) = steps.filter(|&steps| can_win(&Arc { steps, ..*arc })) else {
                continue;
            };
            budget.count_successor()?;
            let next_cost = cost + fixed_point(steps) + old.penalty(earlier);
            let to = self.copy_of(arc.to, next, next_cost, budget)?;
            budget.push(&mut self.new.arcs, Arc { to, steps })?;
        }
        let end = u32::try_from(self.new.arcs.len()).map_err(|_| Stop::Memory)?;
        self.new.nodes[id].arcs = first_arc..end;
        Ok(())
    }

    /// The copy of the `old` node for a way that has this `label` and this `cost`.
    fn copy_of(
        &mut self,
        old: NodeId,
        label: Label,
        cost: FixedPoint,
        budget: &mut Budget,
    ) -> Result<NodeId, Stop> {
        let nearest = label.point.key().map_or(KeySet::EMPTY, |key| self.nearest[key]);
        let remembered = |label: Label| {
            (label.placed & (self.critical | nearest), label.shut & self.critical_doors)
        };
        let earlier_copy = self.latest_copy[old as usize];
        let mut copies =
            std::iter::successors(earlier_copy, |&id| self.origins[id as usize].earlier_copy);
        if let Some(id) =
            copies.find(|&id| remembered(self.new.node(id).label) == remembered(label))
        {
            self.new.nodes[id as usize].label.merge(label);
            let origin = &mut self.origins[id as usize];
            origin.cost = origin.cost.min(cost);
            return Ok(id);
        }
        let id = self.new.add(label, budget)?;
        budget.push(&mut self.origins, Origin { old, cost, earlier_copy })?;
        self.latest_copy[old as usize] = Some(id);
        Ok(id)
    }
}
