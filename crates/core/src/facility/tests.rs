//! The solvers, the move generator, the plain rules and the bounds against the naive model.

use std::collections::HashSet;
use std::convert::Infallible;

use itertools::Itertools;
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use rayon::prelude::*;
use rtg_search::Space;

use super::canonical::census::Census;
use super::heuristic::carry::carry;
use super::heuristic::crossings::crossings;
use super::heuristic::exact::table::Table;
use super::heuristic::walls::walls;
use super::model::building::{Direction, ItemKind};
use super::model::item::Move;
use super::model::placement::Placement;
use super::space::labelled_space::LabelledSpace;
use crate::common::state_codec::StateCodec;
use crate::facility::Violation;
use crate::testing::Model;
use crate::testing::{answer, puzzle};
use crate::testing::{facility, naive_move};
use crate::{
    Algorithm, Answer, Heuristic, Method, MethodError, Monitor, Part, Puzzle, Settings, Step,
};
use rtg_naive::facility::Naive;
use rtg_naive::seeded;

fn census(start: &Naive) -> Census {
    Census::of(start.elevator, start.items.chunks(2).map(|pair| Placement::new(pair[0], pair[1])))
}

/// Solves with `method`, and replays the plan under both the plain rules and the naive ones.
fn check(start: &Naive, method: Method, expected: Option<u32>) {
    let puzzle = start.puzzle();
    let solution = puzzle.solve(&method, &Monitor::unlimited()).unwrap();
    assert_eq!(solution.answer.distance(), Ok(expected), "{method} on {start:?}");
    let mut position = facility(&puzzle).start();
    let mut naive = start.clone();
    for step in solution.plan() {
        let Step::Move(ride) = step else { panic!() };
        position.apply(&ride).unwrap();
        naive = naive.after(&naive_move(&ride)).unwrap();
    }
    assert_eq!(solution.plan().count() as u32, expected.unwrap_or(0));
    assert_eq!((position.is_goal(), naive.is_goal()), (expected.is_some(), expected.is_some()));
}

#[test]
fn every_safe_start_with_few_pairs_agrees_with_the_naive_search() {
    let most_pairs = if rtg_naive::effort() > 1 { 4 } else { 3 };
    for pairs in 1..=most_pairs {
        let goal = Naive { floors: 4, capacity: 2, elevator: 3, items: vec![3; 2 * pairs] };
        let to_goal =
            dijkstra_all(&goal, |state| state.successors().into_iter().map(|next| (next, 1)));
        let expected = |start: &Naive| {
            if start.is_goal() { Some(0) } else { to_goal.get(start).map(|&(_, steps)| steps) }
        };
        let all = std::iter::repeat_n(0..4, 2 * pairs + 1).multi_cartesian_product();
        let starts = all
            .map(|floors| Naive { elevator: floors[0], items: floors[1..].to_vec(), ..goal })
            .filter(Naive::is_safe);
        starts.collect_vec().par_iter().for_each(|start| {
            check(start, Method::default(), expected(start));
            // The searches see only the census, so one naming of each is all there is to try.
            for algorithm in [Algorithm::Bfs, Algorithm::AStar, Algorithm::IdaStar]
                .into_iter()
                .filter(|_| *start == start.sorted())
            {
                let heuristic = (algorithm != Algorithm::Bfs).then_some(Heuristic::Crossings);
                check(
                    start,
                    Method { algorithm, heuristic, symmetry: true, ..Method::default() },
                    expected(start),
                );
            }
        });
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_method_is_exact_under_any_rules(start in prop_oneof![3 => Naive::any(), 1 => Naive::standard()]) {
        let expected = start.distance();
        start.puzzle().methods().into_iter().for_each(|method| check(&start, method, expected));
    }

    #[test]
    fn a_best_plan_after_any_first_move_is_legal_and_shortest(start in prop_oneof![Naive::any(), Naive::standard()]) {
        let puzzle = start.puzzle();
        for first in facility(&puzzle).start().legal_moves() {
            let mut position = facility(&puzzle).start();
            position.apply(&first).unwrap();
            let plan = position.best_plan(&Monitor::unlimited()).unwrap();
            let naive = start.after(&naive_move(&first)).unwrap();
            assert_eq!(plan.as_ref().map(|plan| plan.len() as u32), naive.distance());
            if let Some(plan) = plan {
                let end = plan.iter().try_fold(naive, |naive, ride| naive.after(&naive_move(ride)));
                assert!(end.unwrap().is_goal());
            }
        }
    }

    #[test]
    fn a_search_that_is_stopped_at_once_gives_a_legal_plan_within_its_gap(start in Naive::any()) {
        let puzzle = start.puzzle();
        let bfs = Method::default().with_algorithm(Algorithm::Bfs);
        let stopped = puzzle.solve(&bfs, &Monitor::unlimited().with_expansion_limit(0)).unwrap();
        let optimum = start.distance().filter(|_| !start.is_goal());
        assert_eq!(stopped.unproven_plan().is_some(), optimum.is_some());
        if let Some((crate::Unproven { steps, gap, plan }, optimum)) = stopped.unproven_plan().zip(optimum) {
            let end = plan.iter().try_fold(start, |naive, step| {
                let Step::Move(ride) = step else { panic!() };
                naive.after(&naive_move(ride))
            });
            assert!(end.unwrap().is_goal() && (steps - gap..=steps).contains(&optimum));
        }
    }

    #[test]
    fn no_bound_overestimates(start in Naive::any()) {
        let rules = facility(&start.puzzle()).rules;
        let weak = carry(&census(&start), rules);
        let strong = crossings(&census(&start), rules);
        if let Some(distance) = start.distance() {
            let strongest = walls(&census(&start), rules);
            assert!([weak.unwrap(), strong.unwrap(), strongest.unwrap(), distance].is_sorted());
        }
    }

    #[test]
    fn choices_are_the_naive_moves_up_to_renaming(start in Naive::any()) {
        let puzzle = start.puzzle();
        let choices = puzzle.choices(true, &Monitor::unlimited()).unwrap();
        let reached = choices.iter().map(|choice| {
            let Step::Move(ride) = &choice.step else { panic!() };
            let next = start.after(&naive_move(ride)).unwrap();
            assert_eq!(choice.remaining, next.distance());
            next.sorted()
        });
        assert_eq!(reached.collect::<HashSet<_>>(), start.successors().iter().map(Naive::sorted).collect());
        assert!(choices.is_sorted_by_key(|choice| choice.remaining.unwrap_or(u32::MAX)));
    }

    #[test]
    fn choices_without_symmetry_are_all_the_naive_moves(start in Naive::any()) {
        let puzzle = start.puzzle();
        let choices = puzzle.choices(false, &Monitor::unlimited()).unwrap();
        let reached = choices.iter().map(|choice| {
            let Step::Move(ride) = &choice.step else { panic!() };
            (start.after(&naive_move(ride)).unwrap(), choice.remaining)
        });
        let graded = start.successors().into_iter().map(|next| (next.clone(), next.distance()));
        assert_eq!(reached.counts(), graded.counts());
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_generator_makes_each_legal_move_once(start in Naive::any()) {
        let space = LabelledSpace::<15>::new(facility(&start.puzzle())).unwrap();
        let mut generated = Vec::new();
        let Ok(()) = space.successors::<Infallible>(&space.starts().next().unwrap(), |next, _| {
            let mut numbers = Vec::new();
            space.write(&next, &mut numbers);
            generated.push(numbers);
            Ok(())
        });
        let numbers = |next: &Naive| [next.elevator].iter().chain(&next.items).map(|&floor| u32::from(floor)).collect_vec();
        assert_eq!(generated.into_iter().sorted().collect_vec(), start.successors().iter().map(numbers).sorted().collect_vec());
    }

    #[test]
    fn the_plain_rules_judge_any_moves_as_the_naive_ones_do(
        mut naive in Naive::any(),
        rides in prop::collection::vec((any::<bool>(), prop::collection::vec(0..10_usize, 0..4)), 60),
    ) {
        let puzzle = naive.puzzle();
        let items = facility(&puzzle).items().collect_vec();
        let mut position = facility(&puzzle).start();
        for (is_up, picks) in rides {
            let ride = Move::new(if is_up { Direction::Up } else { Direction::Down }, picks.iter().map(|pick| items[pick % items.len()]));
            let expected = naive.after(&naive_move(&ride));
            let outcome = position.apply(&ride);
            assert_eq!(outcome.is_ok(), expected.is_some());
            if let Err(Violation::NoSuchFloor { floor, .. }) = outcome {
                assert_eq!(floor, if is_up { naive.floors + 1 } else { 0 });
            }
            naive = expected.unwrap_or(naive);
            assert_eq!(position.items().map(|(_, floor)| floor - 1).collect_vec(), naive.items);
            assert_eq!((position.census(), position.frying().is_none()), (census(&naive), naive.is_safe()));
        }
    }
}

fn on_the_first_floor(pairs: u32, floors: u8, capacity: u8) -> Puzzle {
    let settings = Settings {
        floors: Some(floors),
        capacity: Some(capacity),
        extra_pairs: pairs,
        ..Settings::default()
    };
    crate::read(b"F1 E", &settings).unwrap().puzzle
}

#[test]
fn two_floors_give_the_known_results_of_the_river_crossing() {
    let known = [
        (2, 2, Some(5)),
        (3, 2, Some(11)),
        (4, 2, None),
        (4, 3, Some(9)),
        (5, 3, Some(11)),
        (6, 3, None),
        (6, 4, Some(9)),
        (300, 4, Some(597)),
    ];
    for (couples, boat, crossings) in known {
        assert_eq!(answer(&on_the_first_floor(couples, 2, boat)).distance(), Ok(crossings));
    }
}

#[test]
fn the_table_agrees_with_a_search_far_past_its_caps() {
    let puzzle = on_the_first_floor(16, 4, 2);
    let searched = puzzle
        .solve(&Method { algorithm: Algorithm::Bfs, ..Method::default() }, &Monitor::unlimited());
    assert_eq!(
        searched.unwrap().answer.steps(),
        Table::of(crate::facility::Rules::STANDARD).unwrap().distance(&facility(&puzzle).census())
    );
}

#[test]
fn a_plan_for_many_pairs_needs_no_search_and_replays() {
    let puzzle = on_the_first_floor(5000, 4, 2);
    let solution = puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap();
    assert_eq!((solution.answer.steps(), solution.stats.expanded), (Some(12 * 5000 - 9), 0));
    let mut position = facility(&puzzle).start();
    let legal = solution
        .plan()
        .filter(|step| matches!(step, Step::Move(ride) if position.apply(ride).is_ok()));
    assert_eq!(legal.count(), 12 * 5000 - 9);
    assert!(position.is_goal());
}

#[test]
fn added_pairs_get_fresh_names() {
    let text = "F2 eleriumG eleriumM elerium2G elerium2M extra1G extra1M";
    let given = crate::read(text.as_bytes(), &Settings { extra_pairs: 1, ..Settings::default() })
        .unwrap()
        .puzzle;
    assert!(!given.is_part_two());
    let second = given.part(Part::Two).unwrap();
    let names = facility(&second)
        .items()
        .filter(|item| item.kind == ItemKind::Generator)
        .map(|item| item.element);
    assert_eq!(names.format(" ").to_string(), "elerium elerium2 extra1 extrax1 elerium3 dilithium");
    assert_eq!(facility(&second.part(Part::Two).unwrap()).pairs(), 6);
}

#[test]
fn an_unsafe_start_names_the_chip_and_the_generator() {
    let reason =
        "on floor 1 the tin generator fries the zinc microchip, whose own generator is on floor 2";
    assert_eq!(
        answer(&puzzle("F2 zincG\nF1 tinG tinM zincM")),
        Answer::UnsafeStart { reason: reason.to_owned() }
    );
}

#[test]
fn a_shut_gap_needs_no_search_and_names_its_chip() {
    let settings = Settings::default().with_floors(8).with_extra_pairs(1000);
    let puzzle = crate::read(b"F5 tinG\nF3 tinM", &settings).unwrap().puzzle;
    let solution = puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap();
    assert_eq!(solution.stats.expanded, 0);
    assert!(solution.answer.to_string().starts_with(
        "unsolvable: the tin microchip on floor 3 is in the way: the generators on floors 1 and 5"
    ));
}

#[test]
fn a_wall_of_many_chips_takes_few_expansions_for_each_move() {
    let pairs = (0..100).map(|pair| (format!("e{pair}"), 1, if pair < 30 { 1 } else { 4 }));
    let settings = Settings::default().with_floors(6).with_capacity(3);
    let puzzle = Puzzle::from(super::Facility::new(pairs, 1, &settings).unwrap());
    let solution = puzzle
        .solve(&Method::default(), &Monitor::unlimited().with_expansion_limit(20_000))
        .unwrap();
    assert_eq!(solution.answer.steps(), solution.stats.start_bound);
    let report = crate::verify::verify_steps(&puzzle, solution.plan(), &Monitor::unlimited(), drop);
    assert_eq!(report.unwrap().verdict, crate::verify::Verdict::Optimal);
}

#[test]
fn whole_pairs_on_every_floor_take_few_expansions_for_each_move() {
    for (floors, capacity) in (4..=6).cartesian_product(4..=6) {
        let pairs = (1..=floors).map(|floor| format!("({floor},{floor})x200")).join(" ");
        let puzzle = puzzle(&format!("rules: floors={floors} capacity={capacity}\nE1 {pairs}"));
        let monitor = Monitor::unlimited().with_expansion_limit(100_000);
        let solution = puzzle.solve(&Method::default(), &monitor).unwrap();
        let report =
            crate::verify::verify_steps(&puzzle, solution.plan(), &Monitor::unlimited(), drop);
        assert_eq!(report.unwrap().verdict, crate::verify::Verdict::Optimal);
    }
}

#[test]
fn a_method_that_does_not_fit_is_refused() {
    let refusal = |puzzle: Puzzle, algorithm, heuristic, symmetry| {
        puzzle
            .solve(
                &Method { algorithm, heuristic, symmetry, ..Method::default() },
                &Monitor::unlimited(),
            )
            .unwrap_err()
    };
    let usual = || on_the_first_floor(2, 4, 2);
    assert_eq!(
        refusal(on_the_first_floor(2, 5, 2), Algorithm::Auto, Some(Heuristic::Exact), true),
        MethodError::NoTable
    );
    assert_eq!(
        refusal(usual(), Algorithm::Auto, Some(Heuristic::Cut), true),
        MethodError::OtherPuzzle(Heuristic::Cut)
    );
    assert_eq!(
        refusal(usual(), Algorithm::Bfs, Some(Heuristic::Carry), true),
        MethodError::TakesNoHeuristic(Algorithm::Bfs, Heuristic::Carry)
    );
    let too_many = MethodError::TooManyDistinctPairs { pairs: 256, limit: 255 };
    assert_eq!(refusal(on_the_first_floor(256, 4, 2), Algorithm::Auto, None, false), too_many);
}
