//! Every algorithm against the `pathfinding` crate, on seeded random graphs.
#![cfg(test)]

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rtg_search::{
    Blind, Cost, Estimate, Guide, Heuristic, Monitor, Outcome, Ranking, Recall, Space, Stop, Walk,
    astar, bfs, diving_astar, idastar,
};

const NODES: u32 = 40;

#[derive(Clone, Debug)]
struct Graph {
    edges: Vec<(u32, u32, Cost)>,
    starts: Vec<u32>,
}

impl Graph {
    fn out(&self, node: u32) -> impl Iterator<Item = (u32, Cost)> {
        self.edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2))
    }

    fn distance(&self, node: u32) -> Option<Cost> {
        pathfinding::prelude::dijkstra(&node, |&node| self.out(node), |node| self.is_goal(node))
            .map(|(_, cost)| cost)
    }

    fn optimum(&self) -> Option<Cost> {
        self.starts().filter_map(|start| self.distance(start)).min()
    }

    /// Holds `outcome` to the optimum, and its path to the edges.
    fn check(&self, outcome: &Outcome<u32>) {
        match outcome {
            Outcome::Solved { cost, path } => {
                assert_eq!(Some(*cost), self.optimum());
                assert!(self.starts.contains(&path[0]) && self.is_goal(path.last().unwrap()));
                let steps = path.windows(2).map(|pair| {
                    self.out(pair[0]).filter(|edge| edge.0 == pair[1]).map(|edge| edge.1).min()
                });
                assert_eq!(steps.sum::<Option<Cost>>(), Some(*cost));
            }
            Outcome::Unsolvable => assert_eq!(self.optimum(), None),
            Outcome::Stopped { lower_bound, .. } => {
                assert!(self.optimum().is_none_or(|optimum| *lower_bound <= optimum));
            }
        }
    }

    fn layers(&self) -> Vec<BTreeSet<u32>> {
        let mut seen: BTreeSet<_> = self.starts().collect();
        let mut layers = vec![seen.clone()];
        while let Some(last) = layers.last().filter(|layer| !layer.is_empty()) {
            let next = last.iter().flat_map(|&node| self.out(node)).map(|edge| edge.0);
            layers.push(next.filter(|&node| seen.insert(node)).collect());
        }
        layers
    }
}

impl Space for Graph {
    type State = u32;

    fn starts(&self) -> impl Iterator<Item = u32> {
        self.starts.iter().copied()
    }

    fn is_goal(&self, node: &u32) -> bool {
        *node == NODES - 1
    }

    fn successors<E>(
        &self,
        node: &u32,
        mut visit: impl FnMut(u32, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        self.out(*node).try_for_each(|(next, cost)| visit(next, cost))
    }
}

/// A deferred bound for each node.
struct Deferred(Vec<Option<Cost>>);

impl Guide<u32> for Deferred {
    fn deferred_bound(&self, &node: &u32) -> Option<Cost> {
        self.0[node as usize]
    }

    fn preference(&self, &node: &u32, dive_seed: Option<u32>) -> i64 {
        (node ^ dive_seed.unwrap_or(0)).into()
    }
}

fn graphs(costs: std::ops::RangeInclusive<Cost>) -> impl Strategy<Value = Graph> {
    (vec((0..NODES, 0..NODES, costs), 0..160), vec(0..NODES, 1..3))
        .prop_map(|(edges, starts)| Graph { edges, starts })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(std::env::var("RTG_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap()) * 50)
    })]

    #[test]
    fn an_explicit_graph_has_the_true_distances(graph in graphs(0..=9)) {
        let free = Monitor::unlimited();
        let mut explicit = rtg_search::Graph::explore(&graph, &free).unwrap();
        for node in 0..NODES {
            let path_from = |start| pathfinding::prelude::dijkstra(&start, |&at| graph.out(at), |&at| at == node);
            let depth = graph.starts().filter_map(path_from).map(|(_, cost)| cost).min();
            let id = explicit.add(&graph, node, &free).unwrap();
            assert_eq!((explicit.depth(id), explicit.remaining(id)), (depth, graph.distance(node)));
        }
    }

    #[test]
    fn weighted_searches_are_optimal_under_an_inconsistent_bound(
        graph in graphs(0..=9),
        percent in vec(0..=100_u32, NODES as usize),
        cap in 0..20_u64,
    ) {
        let bound = |&node: &u32| Some(graph.distance(node).unwrap_or(7) * percent[node as usize] / 100);
        let free = Monitor::unlimited();
        for search in [astar(&graph, bound, &free), idastar(&graph, bound, &free)] {
            assert!(!matches!(search.outcome, Outcome::Stopped { .. }));
            graph.check(&search.outcome);
        }
        let capped = free.with_expansion_limit(cap);
        for search in [astar(&graph, bound, &capped), idastar(&graph, bound, &capped)] {
            assert!(search.stats.expanded <= cap);
            graph.check(&search.outcome);
        }
    }

    #[test]
    fn astar_expands_no_state_twice_under_a_consistent_bound(mut graph in graphs(0..=9)) {
        let half = |&node: &u32| graph.distance(node).map(|distance| distance / 2);
        let start_bound = astar(&graph, half, &Monitor::unlimited()).stats.start_bound;
        assert_eq!(start_bound, graph.optimum().map(|optimum| optimum / 2));

        graph.edges.retain(|edge| edge.1 != NODES - 1);
        graph.starts.retain(|&start| start != NODES - 1);
        let expanded = astar(&graph, Blind, &Monitor::unlimited()).stats.expanded;
        assert_eq!(expanded, graph.layers().iter().flatten().count() as u64);
    }

    #[test]
    fn diving_is_optimal_under_two_inconsistent_bounds(
        graph in graphs(0..=9),
        percent in vec([0..=100_u32, 0..=100], NODES as usize),
        cap in prop_oneof![Just(u64::MAX), 0..20_u64],
    ) {
        let share = |node: u32, nth: usize| Some(graph.distance(node)? * percent[node as usize][nth] / 100);
        let deferred = Deferred((0..NODES).map(|node| share(node, 1)).collect());
        let monitor = Monitor::unlimited().with_expansion_limit(cap);
        let search = diving_astar(&graph, |&node: &u32| share(node, 0).or(Some(0)), &deferred, &monitor);
        assert!(cap < u64::MAX || search.outcome.cost() == graph.optimum());
        graph.check(&search.outcome);
    }

    #[test]
    fn bfs_finds_the_fewest_moves(graph in graphs(1..=1), cap in 0..20_u64) {
        let outcome = bfs(&graph, &Monitor::unlimited()).outcome;
        assert_eq!(outcome.cost(), graph.optimum());
        graph.check(&outcome);
        graph.check(&bfs(&graph, &Monitor::unlimited().with_expansion_limit(cap)).outcome);
    }

    #[test]
    fn a_walk_finds_the_naive_layers(mut graph in graphs(1..=1), undirected: bool, threads in 1..5_usize) {
        let recall = if undirected { Recall::PreviousLayer } else { Recall::AllLayers };
        if undirected {
            graph.starts.truncate(1);
            graph.edges.retain(|edge| edge.0 % 2 != edge.1 % 2);
            graph.edges.extend(graph.edges.clone().iter().map(|edge| (edge.1, edge.0, 1)));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut walk = Walk::new(&graph, recall);
        for layer in graph.layers() {
            assert_eq!(walk.width(), layer.len());
            assert_eq!(walk.layer().copied().collect::<BTreeSet<_>>(), layer);
            // A failed attempt must leave no trace.
            let starved = walk.advance(&graph, &Monitor::unlimited().with_memory_limit(1));
            assert_eq!(starved.is_ok(), layer.is_empty());
            pool.install(|| walk.advance(&graph, &Monitor::unlimited())).unwrap();
        }
    }
}

/// A line from 0 on which each move goes one step either way.
struct Line {
    goal: u32,
}

impl Space for Line {
    type State = u32;

    fn starts(&self) -> impl Iterator<Item = u32> {
        std::iter::once(0)
    }

    fn is_goal(&self, node: &u32) -> bool {
        *node == self.goal
    }

    fn successors<E>(
        &self,
        node: &u32,
        mut visit: impl FnMut(u32, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        visit(node.saturating_sub(1), 1)?;
        visit(node + 1, 1)
    }
}

#[test]
fn each_limit_stops_each_search_with_its_cause() {
    let endless = Line { goal: u32::MAX };
    let raised = AtomicBool::new(true);
    let free = Monitor::unlimited();
    for (monitor, expected) in [
        (free.with_time_limit(Duration::ZERO), Stop::Time),
        (free.with_memory_limit(20_000), Stop::Memory),
        (free.with_interrupt(&raised), Stop::Interrupted),
    ] {
        for search in [
            bfs(&endless, &monitor),
            astar(&endless, Blind, &monitor),
            idastar(&endless, Blind, &monitor),
        ] {
            let Outcome::Stopped { cause, lower_bound } = search.outcome else { panic!() };
            assert_eq!(cause, expected);
            assert!(lower_bound > 0 && search.stats.peak_bytes <= 20_000);
        }
    }
}

#[test]
fn bfs_traces_each_state_at_its_depth() {
    let costs = std::sync::Mutex::new(Vec::new());
    let sink = |visit: rtg_search::Visit| costs.lock().unwrap().push(visit.cost);
    let tree = Graph { edges: vec![(0, 1, 1), (0, 2, 1), (2, 3, 1)], starts: vec![0] };
    bfs(&tree, &Monitor::unlimited().with_sink(&sink));
    assert_eq!(*costs.lock().unwrap(), [0, 1, 1, 2]);
}

#[test]
fn idastar_expands_a_state_once_for_each_threshold() {
    // Thirteen diamonds in a row have 8,192 paths, each of 26 moves.
    let diamond =
        |top| [(top, top + 1, 1), (top, top + 2, 1), (top + 1, top + 3, 1), (top + 2, top + 3, 1)];
    let graph =
        Graph { edges: (0..NODES - 1).step_by(3).flat_map(diamond).collect(), starts: vec![0] };
    let search = idastar(&graph, Blind, &Monitor::unlimited());
    assert_eq!(search.outcome.cost(), Some(26));
    assert!(search.stats.expanded <= 27 * u64::from(NODES), "{}", search.stats.expanded);
}

#[test]
fn idastar_stays_exact_when_its_table_is_full() {
    let monitor = Monitor::unlimited().with_memory_limit(32_000);
    let search = idastar(&Line { goal: 1000 }, |&node: &u32| 1000_u32.checked_sub(node), &monitor);
    assert_eq!(search.outcome.cost(), Some(1000));
    assert!(search.stats.stored < 1000);
}

#[test]
fn a_child_is_handed_its_parents_memo() {
    struct Countdown;

    impl Heuristic<u32> for Countdown {
        type Memo = u32;

        fn estimate(&mut self, node: &u32, parent: Option<(&u32, &u32)>) -> Option<Estimate<u32>> {
            let left = parent.map_or(9, |(from, left)| left + from - node);
            assert_eq!(left, 9 - node);
            Some(Estimate::new(left).with_memo(left))
        }
    }

    let line = Line { goal: 9 };
    let monitor = Monitor::unlimited();
    assert_eq!(astar(&line, Countdown, &monitor).stats.expanded, 9);
    assert_eq!(idastar(&line, Countdown, &monitor).stats.expanded, 9);
}

#[test]
fn a_narrow_walk_needs_no_more_memory_on_more_threads() {
    let line = Line { goal: 0 };
    let monitor = Monitor::unlimited().with_memory_limit(20_000);
    for threads in [1, 32] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut walk = Walk::new(&line, Recall::AllLayers);
        assert_eq!(pool.install(|| walk.advance(&line, &monitor)), Ok(()));
    }
}

/// The points of a square, which are their own ranks. A move goes one step along an axis.
struct Square {
    /// This flag is raised once, when the point `trap` is expanded.
    interrupt: AtomicBool,
    trap: AtomicU32,
}

const SIDE: u32 = 600;

impl Space for Square {
    type State = u32;

    fn starts(&self) -> impl Iterator<Item = u32> {
        std::iter::once(0)
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn successors<E>(
        &self,
        &point: &u32,
        mut visit: impl FnMut(u32, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.trap.compare_exchange(point, u32::MAX, Relaxed, Relaxed).is_ok() {
            self.interrupt.store(true, Relaxed);
        }
        let along =
            |place: u32| [place.wrapping_sub(1), place + 1].into_iter().filter(|&next| next < SIDE);
        along(point / SIDE).try_for_each(|row| visit(row * SIDE + point % SIDE, 1))?;
        along(point % SIDE).try_for_each(|column| visit(point - point % SIDE + column, 1))
    }

    fn ranking(&self) -> Option<&(impl Ranking<u32> + Sync)> {
        Some(self)
    }
}

impl Ranking<u32> for Square {
    fn count(&self) -> u64 {
        (SIDE * SIDE).into()
    }

    fn rank(&self, &point: &u32) -> u64 {
        point.into()
    }
}

#[test]
fn a_walk_by_ranks_loses_nothing_when_it_is_interrupted_within_a_layer() {
    let square = Square { interrupt: false.into(), trap: (200 * SIDE + 200).into() };
    let monitor = Monitor::unlimited().with_interrupt(&square.interrupt);
    let mut walk = Walk::new(&square, Recall::PreviousLayer);
    for depth in 0..2 * SIDE {
        assert_eq!(walk.width() as u32, (depth + 1).min(2 * SIDE - 1 - depth));
        while walk.advance(&square, &monitor).is_err() {
            square.interrupt.store(false, Relaxed);
        }
    }
    assert_eq!(square.trap.load(Relaxed), u32::MAX);
}
