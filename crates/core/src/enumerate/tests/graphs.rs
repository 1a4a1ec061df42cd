//! Distances, counts of plans and hardest starts, against the naive models.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use proptest::prelude::*;

use crate::enumerate::{GraphState, StateGraph, count_plans, farthest};
use crate::testing::Model;
use crate::testing::puzzle;
use crate::{Algorithm, Answer, Heuristic, Method, Monitor, Step};
use rtg_naive::facility::Naive;
use rtg_naive::{seeded, vault};

fn assert_admissible(state: &GraphState) {
    let Some(remaining) = state.remaining else { return };
    for (_, estimate) in &state.heuristics {
        assert!(estimate.is_some_and(|estimate| estimate <= remaining), "{state:?}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_facility_graph_has_the_naive_distances_and_plans(
        start in prop_oneof![Naive::standard(), Naive::any()],
    ) {
        // The plans to each state of a layer are the sum of those to its parents.
        let mut layer = HashMap::from([(start.clone(), 1_u128)]);
        let mut depths = HashMap::new();
        let mut plans = None;
        for depth in 0.. {
            depths.extend(layer.keys().map(|state| (state.clone(), depth)));
            let at_goal: u128 =
                layer.iter().filter(|(state, _)| state.is_goal()).map(|(_, ways)| ways).sum();
            plans = plans.or((at_goal > 0).then_some(at_goal));
            let moves = layer.iter().flat_map(|(state, &ways)| {
                state.successors().into_iter().map(move |next| (next, ways))
            });
            layer = moves.filter(|(next, _)| !depths.contains_key(next)).into_grouping_map().sum();
            if layer.is_empty() {
                break;
            }
        }
        let puzzle = start.puzzle();
        let monitor = Monitor::unlimited();
        assert_eq!(count_plans(&puzzle, &monitor).unwrap(), plans.unwrap_or(0).to_string());
        let graph = StateGraph::new(&puzzle, false, &monitor).unwrap().states().collect_vec();
        let by_text: HashMap<_, _> =
            depths.iter().map(|(state, &depth)| (state.pairs(), (state, depth))).collect();
        assert_eq!(graph.len(), by_text.len());
        for own in graph.iter().step_by(graph.len() / 5 + 1) {
            let (state, depth) = by_text[&own.state];
            assert_eq!((own.depth, own.remaining), (depth, state.distance()));
            assert_admissible(own);
            for &(heuristic, estimate) in &own.heuristics {
                if heuristic == Heuristic::Exact && state.is_safe() {
                    assert_eq!(estimate, own.remaining);
                }
            }
            let next: BTreeSet<_> =
                own.successors.iter().map(|next| graph[next.id as usize].state.clone()).collect();
            assert_eq!(next, state.successors().iter().map(Naive::pairs).collect());
        }
    }

    #[test]
    fn a_vault_graph_has_the_naive_distance_and_plans(maze in vault::Naive::small()) {
        fn plans(maze: &vault::Naive, state: &vault::State, left: u32) -> u64 {
            let legs = maze.next_keys(state).into_iter();
            let onward =
                legs.filter_map(|(next, steps)| Some(plans(maze, &next, left.checked_sub(steps)?)));
            if state.held == maze.all_keys() { 1 } else { onward.sum() }
        }
        let puzzle = maze.puzzle();
        let distance = maze.distance_by_steps();
        let graph = StateGraph::new(&puzzle, true, &Monitor::unlimited()).unwrap();
        assert_eq!(graph.states().next().unwrap().remaining, distance);
        graph.states().for_each(|own| assert_admissible(&own));
        let unpruned =
            puzzle.solve(&Method::default().with_pruning(false), &Monitor::unlimited()).unwrap();
        assert_eq!(unpruned.answer.steps(), distance);
        let expected = distance.map_or(0, |steps| plans(&maze, &maze.start(), steps));
        assert_eq!(count_plans(&puzzle, &Monitor::unlimited()).unwrap(), expected.to_string());
    }

    #[test]
    fn a_weighted_plan_is_within_its_weight_of_the_optimum(
        start in Naive::standard(),
        maze in vault::Naive::small(),
        tenths in 11..50_u32,
    ) {
        let weight = format!("{}.{}", tenths / 10, tenths % 10).parse().unwrap();
        for (puzzle, optimum) in
            [(start.puzzle(), start.distance()), (maze.puzzle(), maze.distance_by_steps())]
        {
            let is_astar = |method: &Method| method.algorithm == Algorithm::AStar;
            for method in puzzle.methods().into_iter().filter(is_astar) {
                let solution =
                    puzzle.solve(&method.with_weight(weight), &Monitor::unlimited()).unwrap();
                let Some(optimum) = optimum else {
                    assert_eq!(solution.answer.distance(), Ok(None));
                    continue;
                };
                let Answer::Bounded { lower_bound, upper_bound } = solution.answer else {
                    panic!("{method}")
                };
                let lengths = [lower_bound, optimum, upper_bound, optimum * tenths / 10];
                assert!(lengths.is_sorted(), "{method}");
                let plan = solution.unproven_plan().unwrap().plan;
                assert_eq!(plan.iter().map(Step::cost).sum::<u32>(), upper_bound);
            }
        }
    }
}

#[test]
fn the_farthest_starts_are_those_of_the_naive_model() {
    for (floors, capacity, count) in [(4, 2, 2), (3, 2, 3), (2, 3, 4), (5, 3, 2), (3, 1, 1)] {
        let all = itertools::repeat_n(0..floors, 2 * count).multi_cartesian_product();
        let starts =
            all.map(|items| Naive { floors, capacity, elevator: 0, items }.sorted()).unique();
        let solvable = starts
            .filter(|start| start.is_safe() && !start.is_goal())
            .filter_map(|start| Some((start.distance()?, start)));
        let hardest = solvable.max_set_by_key(|&(steps, _)| steps);
        let any = Naive { floors, capacity, elevator: 0, items: vec![0; 2 * count] }.puzzle();
        let found = farthest(crate::testing::facility(&any), &Monitor::unlimited()).unwrap();
        assert_eq!(found.steps, hardest.first().map(|&(steps, _)| steps));
        let as_prose = |text: &str| {
            puzzle(&format!("rules: floors={floors} capacity={capacity}\n{text}")).to_string()
        };
        let expected: BTreeSet<_> =
            hardest.iter().map(|(_, start)| as_prose(&start.pairs())).collect();
        assert_eq!(
            found.starts.iter().map(|text| as_prose(text)).collect::<BTreeSet<_>>(),
            expected
        );
    }
}
