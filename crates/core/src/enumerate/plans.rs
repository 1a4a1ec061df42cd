//! Counts the optimal plans.
//!
//! A move is on an optimal plan if the remaining cost falls by just what the move costs. The plans
//! from a state are the sum over such moves of the plans from where each leads. No move is free, so
//! the states can be taken in the order of their remaining costs.

use std::hash::Hash;

use itertools::Itertools;
use num_bigint::BigUint;
use rtg_search::{Edge, Graph, Monitor, Stop};
use rustc_hash::FxHashMap;

use crate::Puzzle;
use crate::enumerate::census_graph::CensusGraph;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::space::landmark_space::{LandmarkSpace, Landmarks};

/// The number of optimal plans, in decimal digits. A facility's plan is a series of moves with the
/// elements told apart. A vault's is a series of legs, each one robot's walk to its next key.
pub fn count_plans(puzzle: &Puzzle, monitor: &Monitor) -> Result<String, Stop> {
    let plans = match puzzle {
        Puzzle::Facility(facility) if facility.unsafe_start().is_some() => BigUint::ZERO,
        Puzzle::Facility(facility) => {
            let censuses = CensusGraph::explore(&facility.census(), facility.rules, monitor)?;
            let moves = |id| {
                let census = censuses.census(id);
                let edge = |load| Some(Edge { id: censuses.find(&census.after(load))?, cost: 1 });
                let loads = census.loads(facility.rules).into_iter();
                loads.filter_map(|load| Some((edge(load)?, census.ways_to_name(load)))).collect()
            };
            count(&censuses.graph, moves, monitor)?
        }
        Puzzle::Vault(vault) => Flooder::run(vault.grid(), monitor, |flooder| {
            let space =
                LandmarkSpace { landmarks: &Landmarks::new(flooder), wanted: vault.grid().keys };
            let graph = Graph::explore(&space, monitor)?;
            let moves = |id| graph.successors(id).iter().map(|&edge| (edge, 1)).collect();
            count(&graph, moves, monitor)
        })??,
    };
    Ok(plans.to_string())
}

/// The number of optimal plans from the start of a `graph`. `moves` gives a state's edges, each
/// with the number of moves that it stands for.
fn count<State: Copy + Eq + Hash>(
    graph: &Graph<State>,
    moves: impl Fn(u32) -> Vec<(Edge, u128)>,
    monitor: &Monitor,
) -> Result<BigUint, Stop> {
    let total = |id| Some(graph.depth(id)? + graph.remaining(id)?);
    let on_plans = graph.ids().filter(|&id| total(id).is_some() && total(id) == total(0));
    let mut plans = FxHashMap::<u32, BigUint>::default();
    let mut bytes = graph.bytes();
    for id in on_plans.sorted_by_key(|&id| graph.remaining(id)) {
        let onward = |(Edge { id: next, cost }, ways): (Edge, u128)| {
            let is_optimal = Some(graph.remaining(next)? + cost) == graph.remaining(id);
            Some(plans.get(&next).filter(|_| is_optimal)? * ways)
        };
        let own = match graph.remaining(id) {
            Some(0) => BigUint::from(1_u8),
            _ => moves(id).into_iter().filter_map(onward).sum(),
        };
        bytes += 2 * size_of::<(u32, BigUint)>() + own.bits() as usize / 8;
        monitor.check(bytes)?;
        plans.insert(id, own);
    }
    Ok(plans.remove(&0).unwrap_or_default())
}
