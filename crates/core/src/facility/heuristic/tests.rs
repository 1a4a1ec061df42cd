//! The `walls` bound and the shut gaps against true distances.

use std::collections::VecDeque;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::crossings::crossings;
use super::exact::table::Table;
use super::walls::walls;
use crate::facility::canonical::census::Census;
use crate::facility::model::building::Rules;
use crate::facility::model::placement::Placement;
use crate::testing::{facility, puzzle};
use crate::{Algorithm, Heuristic, Method, Monitor};
use rtg_naive::{effort, seeded};

/// The distance of every census that can reach the goal. Moves can be undone, so it is a
/// breadth-first search from there.
fn distances(rules: Rules, pairs: usize) -> FxHashMap<Census, u32> {
    let goal = Census::of(rules.top(), vec![Placement::new(rules.top(), rules.top()); pairs]);
    let mut distances = FxHashMap::from_iter([(goal, 0)]);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((census, distance)) = queue.pop_front() {
        for next in census.loads(rules).into_iter().map(|load| census.after(load)) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

/// Checks every solvable census of each size, and counts those where `walls` beats `crossings`.
fn check_all(sizes: impl Iterator<Item = (u8, usize)>) -> usize {
    let cases = iproduct!(sizes, 1..=8).collect_vec();
    let stronger = |((floors, pairs), capacity)| {
        let rules = Rules { floors, capacity };
        let is_stronger = |(census, distance): &(Census, u32)| {
            let bound = walls(census, rules);
            assert!(bound.is_some_and(|bound| bound <= *distance), "{rules:?} {census:?}");
            bound > crossings(census, rules)
        };
        distances(rules, pairs).into_iter().filter(is_stronger).count()
    };
    cases.into_par_iter().map(stronger).sum()
}

#[test]
fn walls_holds_on_every_state_of_small_facilities() {
    // Each entry is a height and the most pairs for it. The last list takes minutes and gigabytes.
    let most_pairs = match effort() {
        ..10 => [(2, 16), (3, 10), (4, 6), (5, 4), (6, 3), (7, 3), (8, 2)],
        10..50 => [(2, 20), (3, 14), (4, 10), (5, 6), (6, 5), (7, 4), (8, 3)],
        50.. => [(2, 60), (3, 61), (4, 22), (5, 12), (6, 8), (7, 6), (8, 5)],
    };
    let sizes = most_pairs
        .into_iter()
        .flat_map(|(floors, most)| (1..=most).map(move |pairs| (floors, pairs)));
    assert!(check_all(sizes) > 1000);
}

/// The states of small facilities seldom have more pairs on a floor than the elevator holds. So this
/// searches larger ones that have generators on every floor, under the weaker bound.
#[test]
fn walls_holds_on_floors_with_a_surplus_of_whole_pairs() {
    let method =
        Method::default().with_algorithm(Algorithm::AStar).with_heuristic(Heuristic::Crossings);
    let is_stronger = |seed| {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rules = Rules { floors: random.u8(2..=4), capacity: random.u8(2..=8) };
        let pairs = (1..=rules.floors)
            .map(|floor| format!("({floor},{floor})x{}", random.u8(1..=14)))
            .join(" ");
        let puzzle = puzzle(&format!("rules: {rules}\nE{} {pairs}", random.u8(1..=rules.floors)));
        let steps = puzzle.solve(&method, &Monitor::unlimited()).unwrap().answer.steps();
        let start = facility(&puzzle).census();
        let bound = walls(&start, rules);
        assert!(steps.is_none() || (bound.is_some() && bound <= steps), "{rules:?} {start}");
        bound > crossings(&start, rules)
    };
    let seeds = 300 * u64::from(effort());
    assert!((0..seeds).into_par_iter().filter(|&seed| is_stronger(seed)).count() > 30);
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn walls_never_exceeds_the_table_at_any_size(
        elevator in 0..4_u8,
        has_generators: [bool; 4],
        piles in prop::collection::vec((0..4_u8, 0..4_u8, prop_oneof![1..4_u32, 1..30_u32, 1..1_000_000_u32]), 1..8),
    ) {
        let mut census = Census::empty(elevator);
        for (generator, chip, count) in piles {
            if has_generators[usize::from(generator)] {
                let chip = if has_generators[usize::from(chip)] { generator } else { chip };
                census[Placement::new(generator, chip)] += count;
            }
        }
        if let Some(distance) = Table::of(Rules::STANDARD).unwrap().distance(&census) {
            assert!(walls(&census, Rules::STANDARD).is_some_and(|bound| bound <= distance));
        }
    }
}
