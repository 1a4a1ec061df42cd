//! The grades of seeded heuristics, against the naive models.

use std::collections::HashMap;
use std::hash::Hash;

use pathfinding::prelude::{dijkstra, dijkstra_all};
use proptest::prelude::*;
use rtg_naive::{facility, seeded, vault};

use crate::enumerate::{PlainState, StateGraph};
use crate::testing::Model;
use crate::{Algorithm, Heuristic, Method, Monitor, Puzzle};

/// Grades half the true distance, but for one `odd` state, whose estimate is its true distance plus
/// an `excess`. The naive model has that `start` and those `moves`, and can `read` a plain state.
fn check<S: Clone + Eq + Hash>(
    puzzle: &Puzzle,
    (start, moves, is_goal): (S, impl Fn(&S) -> Vec<(S, u32)>, impl Fn(&S) -> bool),
    read: impl Fn(PlainState) -> S,
    (odd, excess): (prop::sample::Index, u32),
) {
    let mut depths: HashMap<_, _> =
        dijkstra_all(&start, &moves).into_iter().map(|(state, (_, cost))| (state, cost)).collect();
    depths.insert(start.clone(), 0);
    let distance = |state: &S| dijkstra(state, &moves, &is_goal).map(|(_, cost)| f64::from(cost));
    let truth: HashMap<_, _> =
        depths.keys().map(|state| (state, distance(state).unwrap_or(f64::INFINITY))).collect();
    let graph = StateGraph::new(puzzle, true, &Monitor::unlimited()).unwrap();
    assert_eq!(graph.ids().len(), truth.len());
    let odd = read(graph.plain_state(odd.index(truth.len()) as u32));
    let estimate = |state: &S| match truth[state] {
        steps if *state == odd => steps + f64::from(excess),
        steps => (steps / 2.0).ceil(),
    };
    let grade = graph.grade(|state| estimate(&read(state)) + 1e-12, &Monitor::unlimited());

    let admissible = estimate(&odd) <= truth[&odd];
    let is_smooth = |state: &&S| {
        moves(state).iter().all(|(next, cost)| estimate(state) <= estimate(next) + f64::from(*cost))
    };
    let consistent = admissible && truth.keys().all(is_smooth);
    assert_eq!((grade.admissible, grade.consistent), (admissible, consistent));
    assert!(
        grade.counterexample.map(|found| read(found.at.state))
            == (!consistent).then_some(odd.clone())
    );
    if consistent && truth[&start].is_finite() {
        let below = depths
            .iter()
            .filter(|&(state, &cost)| f64::from(cost) + estimate(state) < truth[&start]);
        assert_eq!(grade.stats.expanded_below_optimum, Some(below.count() as u64));
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_grade_on_a_facility_is_the_naive_one(start in facility::Naive::standard(), odd: prop::sample::Index, excess in 0..2_u32) {
        let moves = |state: &facility::Naive| state.successors().iter().map(|next| (next.sorted(), 1)).collect();
        let read = |state| {
            let PlainState::Facility { elevator, pairs } = state else { panic!() };
            let items = pairs.concat().iter().map(|floor| floor - 1).collect();
            facility::Naive { elevator: elevator - 1, items, ..start }
        };
        let start = facility::Naive { items: start.items[..4].to_vec(), ..start };
        check(&start.puzzle(), (start.sorted(), moves, facility::Naive::is_goal), read, (odd, excess));
    }

    #[test]
    fn a_grade_on_a_vault_is_the_naive_one(maze in vault::Naive::small(), odd: prop::sample::Index, excess in 0..2_u32) {
        let read = |state| {
            let PlainState::Vault { robots, keys } = state else { panic!() };
            vault::State { robots, held: keys.bytes().map(vault::bit).sum() }
        };
        let is_goal = |state: &vault::State| state.held == maze.all_keys();
        check(&maze.puzzle(), (maze.start(), |state| maze.next_keys(state), is_goal), read, (odd, excess));
    }

    #[test]
    fn our_own_estimates_give_our_own_counts(start in facility::Naive::any(), symmetry: bool) {
        let (puzzle, monitor) = (start.puzzle(), &Monitor::unlimited());
        let graph = StateGraph::new(&puzzle, symmetry, monitor).unwrap();
        let carry: Vec<_> = graph.states().map(|state| state.heuristics[0].1).collect();
        let graded = graph.grade_by_id(|id| carry[id as usize].map_or(f64::INFINITY, f64::from), monitor).stats;
        let method = Method { algorithm: Algorithm::AStar, heuristic: Some(Heuristic::Carry), symmetry, ..Method::default() };
        let own = puzzle.solve(&method, monitor).unwrap().stats;
        assert_eq!(crate::Stats { peak_bytes: own.peak_bytes, ..graded }, own);
    }
}
