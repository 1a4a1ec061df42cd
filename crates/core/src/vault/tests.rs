//! The solvers, the precedence and the bounds against the naive model, on random mazes.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rayon::prelude::*;
use rtg_search::{Heuristic as _, Space};

use super::graph::key_map::KeyMap;
use super::heuristic::cut::Cuts;
use super::heuristic::forest::Forests;
use super::model::keys::KeySet;
use super::space::key_space::KeySpace;
use super::space::key_state::KeyState;
use crate::testing::Model;
use crate::testing::vault;
use crate::testing::{answer, puzzle};
use crate::{Algorithm, Answer, Heuristic, Method, Monitor, Part, Puzzle, Step, Stop};
use rtg_naive::vault::{Naive, bit};
use rtg_naive::{effort, seeded};

/// Runs a `test` on some `mazes`, of which there are usually `count`. Returns the share of them in
/// percent for which it says that they were of the kind that it is meant for.
fn percent(
    mazes: impl Strategy<Value = Naive>,
    count: u32,
    test: impl Fn(&Naive) -> bool + Sync,
) -> usize {
    let mut runner = TestRunner::new(seeded(1));
    let mazes =
        (0..count * effort()).map(|_| mazes.new_tree(&mut runner).unwrap().current()).collect_vec();
    100 * mazes.par_iter().filter(|maze| test(maze)).count() / mazes.len()
}

fn is_by_keys(method: &Method) -> bool {
    method.algorithm != Algorithm::Bfs && method.heuristic != Some(Heuristic::Span)
}

/// Solves with `method`, and walks the plan cell by cell under the naive rules.
fn check(maze: &Naive, puzzle: &Puzzle, method: Method, expected: Option<u32>) {
    let solution = puzzle.solve(&method, &Monitor::unlimited()).unwrap();
    assert_eq!(solution.answer.distance(), Ok(expected), "{method} on {maze:?}");
    let Some(expected) = expected else { return };
    assert!(solution.stats.start_bound.unwrap() <= expected, "{method} on {maze:?}");
    assert_eq!(replay(maze, solution.plan()), expected);
}

/// Walks a `plan` that must be legal and complete, and returns its length.
fn replay<'a>(maze: &Naive, plan: impl Iterator<Item = Step<'a>>) -> u32 {
    let mut state = maze.start();
    let mut steps = 0;
    for step in plan {
        steps += step.cost();
        let Step::Leg(leg) = step else { panic!() };
        let robot = leg.robot() - 1;
        let before = state.held;
        for (from, to) in leg.cells().tuple_windows() {
            assert_eq!((from, state.held), (state.robots[robot], before), "{maze:?}");
            assert!(maze.open_neighbours(from, state.held).contains(&to), "{maze:?}");
            state = maze.moved(&state, robot, to);
        }
        assert_eq!(state.held - before, bit(leg.key() as u8), "{maze:?}");
    }
    assert_eq!(state.held, maze.all_keys());
    steps
}

#[test]
fn every_method_agrees_with_a_search_of_the_cells() {
    let solvable = percent(Naive::scattered(), 400, |maze| {
        let puzzle = maze.puzzle();
        let expected = maze.distance_by_steps();
        puzzle.methods().into_iter().for_each(|method| check(maze, &puzzle, method, expected));
        expected.is_some()
    });
    assert!((50..98).contains(&solvable));
}

#[test]
fn skipping_orders_loses_no_optimum_in_corridors() {
    let solvable = percent(Naive::corridors(), 300, |maze| {
        let puzzle = maze.puzzle();
        let expected = maze.distance_by_legs(&maze.start());
        puzzle
            .methods()
            .into_iter()
            .filter(is_by_keys)
            .for_each(|method| check(maze, &puzzle, method, expected));
        expected.is_some()
    });
    assert!((30..98).contains(&solvable));
}

#[test]
fn the_diagram_agrees_with_astar_wherever_it_is_stopped() {
    let diagram = Method::default().with_algorithm(Algorithm::Diagram);
    let refined = percent(Naive::tangled(), 40, |maze| {
        let puzzle = maze.puzzle();
        let astar = puzzle
            .solve(&Method::default().with_algorithm(Algorithm::AStar), &Monitor::unlimited());
        let Some(optimum) = astar.unwrap().answer.steps() else { return false };
        check(maze, &puzzle, diagram, Some(optimum));
        let stopped_after = |expansions| {
            let solution = puzzle
                .solve(&diagram, &Monitor::unlimited().with_expansion_limit(expansions))
                .unwrap();
            let Answer::Stopped { lower_bound, .. } = solution.answer else { return false };
            let steps = replay(maze, solution.unproven_plan().unwrap().plan.into_iter());
            assert!(lower_bound <= optimum && optimum <= steps, "{maze:?}");
            assert_eq!(solution.plan().count(), 0);
            true
        };
        [0, 300, 1000, 3000].map(stopped_after) == [true; 4]
    });
    assert!(refined >= 5);
}

#[test]
fn the_diagram_makes_robots_wait_for_each_other() {
    let diagram = Method::default().with_algorithm(Algorithm::Diagram);
    let solvable = percent(Naive::interlocked(), 100, |maze| {
        let expected = maze.distance_by_legs(&maze.start());
        check(maze, &maze.puzzle(), diagram, expected);
        expected.is_some()
    });
    assert!(solvable >= 20);
}

#[test]
fn the_turns_share_one_limit_on_expansions_and_end_with_a_plan() {
    let stopped = percent(Naive::tangled(), 40, |maze| {
        let puzzle = maze.puzzle();
        let monitor = Monitor::unlimited().with_expansion_limit(20);
        let solution = puzzle.solve(&Method::default(), &monitor).unwrap();
        let Answer::Stopped { lower_bound, .. } = solution.answer else { return false };
        assert_eq!(solution.stats.expanded, 20);
        assert!(
            (1..=replay(maze, solution.unproven_plan().unwrap().plan.into_iter()))
                .contains(&lower_bound)
        );
        true
    });
    assert!(stopped >= 10);
}

#[test]
fn going_straight_through_repeated_lines_loses_no_optimum() {
    let split = percent(Naive::stretched(), 60, |maze| {
        let first = maze.puzzle();
        check(maze, &first, Method::default(), maze.distance_by_legs(&maze.start()));
        let Some(second) = first.part(Part::Two).ok().filter(|_| !first.is_part_two()) else {
            return false;
        };
        let maze = Naive(vault(&second).rows().into_iter().map(String::into_bytes).collect());
        check(&maze, &second, Method::default(), maze.distance_by_legs(&maze.start()));
        true
    });
    assert!(split >= 1);
}

#[test]
fn an_open_room_of_any_size_is_a_small_graph() {
    let mut rows = vec![vec![b'.'; 300]; 300];
    rows[150][150] = b'@';
    rows[10][280] = b'a';
    rows[290][20] = b'b';
    let room = super::Vault::new(&rows).unwrap();
    assert!(room.graph(&Monitor::unlimited()).unwrap().nodes.len() < 200);
}

#[test]
fn part_two_is_the_same_from_the_shared_graph_as_from_its_own() {
    let split = percent(Naive::corridors(), 100, |maze| {
        let [(row, column)] = maze.start().robots[..] else { return false };
        let mut maze = maze.clone();
        let centre = (5..=7).cartesian_product(5..=7);
        maze.0[row][column] = b'.';
        centre
            .clone()
            .zip(b"....@....")
            .for_each(|((row, column), &cell)| maze.0[row][column] = cell);
        let first = maze.puzzle();
        let unshared = first.part(Part::Two).unwrap();
        check(&maze, &first, Method::default(), maze.distance_by_legs(&maze.start()));
        centre.zip(b"@#@###@#@").for_each(|((row, column), &cell)| maze.0[row][column] = cell);
        let expected = maze.distance_by_legs(&maze.start());
        for second in [first.part(Part::Two).unwrap(), unshared] {
            assert_eq!(second.to_string(), maze.text());
            check(&maze, &second, Method::default(), expected);
        }
        expected.is_some()
    });
    assert!(split >= 2);
}

fn successors(space: &KeySpace, state: &KeyState) -> Vec<(KeyState, u32)> {
    let mut all = Vec::new();
    let Ok(()) = space.successors::<Infallible>(state, |next, cost| {
        all.push((next, cost));
        Ok(())
    });
    all
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_bound_overestimates_along_any_path(maze in prop_oneof![Naive::scattered(), Naive::corridors()], choices: [prop::sample::Index; 16]) {
        let Ok(map) = KeyMap::new(vault(&maze.puzzle()), &Monitor::unlimited()) else { return Ok(()) };
        let space = KeySpace::with_fixed_last_key(&map);
        let cuts = Cuts::new(&map);
        let mut forests = Forests::new(&map, &cuts);
        let mut parent = None;
        let mut options = space.starts().collect_vec();
        for choice in choices {
            let state = *choice.get(&options);
            let Some((_, distance)) = pathfinding::prelude::dijkstra(&state, |state| successors(&space, state), |state| space.is_goal(state)) else { break };
            let forest = forests.estimate(&state, parent.as_ref().map(|(state, penalties)| (state, penalties))).unwrap();
            assert!((&cuts).estimate(&state, None).unwrap().bound() <= distance && forest.bound() <= distance);
            parent = Some((state, forest.memo()));
            options = successors(&space, &state).into_iter().map(|(next, _)| next).collect();
            if options.is_empty() {
                break;
            }
        }
    }

    #[test]
    fn a_key_that_must_come_first_does_in_every_walk(maze in Naive::scattered()) {
        let Ok(map) = KeyMap::new(vault(&maze.puzzle()), &Monitor::unlimited()) else { return Ok(()) };
        for state in pathfinding::prelude::bfs_reach(maze.start(), |state| maze.steps(state)) {
            let held = KeySet::from_bits(state.held);
            assert!((map.predecessors.union(held & map.keys) - held).is_empty());
            // Whoever holds the keys of the search has the others too.
            assert!(!(map.keys - held).is_empty() || state.held == maze.all_keys());
        }
    }

    #[test]
    fn a_position_moves_as_the_naive_one_does(maze in Naive::scattered(), choices: [prop::sample::Index; 8]) {
        let puzzle = maze.puzzle();
        let mut position = vault(&puzzle).start();
        let mut naive = maze.start();
        for choice in choices {
            let moves = position.legal_moves();
            let successors = maze.steps(&naive);
            assert_eq!(moves.len(), successors.len());
            if moves.is_empty() {
                break;
            }
            position.apply(choice.get(&moves)).unwrap();
            naive = choice.get(&successors).clone();
            assert_eq!(position.robots().collect_vec(), naive.robots);
            assert_eq!(position.keys_held().map(|key| bit(key as u8)).sum::<u32>(), naive.held);
            assert_eq!(position.is_goal(), naive.held == maze.all_keys());
        }
        assert_eq!(position.distance(&Monitor::unlimited()), Ok(maze.distance_by_legs(&naive)));
    }

    #[test]
    fn the_best_choice_is_optimal_and_each_is_graded_exactly(maze in Naive::scattered()) {
        let puzzle = maze.puzzle();
        let choices = puzzle.choices(true, &Monitor::unlimited()).unwrap();
        for choice in &choices {
            let Step::Leg(leg) = &choice.step else { panic!() };
            let next = maze.moved(&maze.start(), leg.robot() - 1, leg.cells().last().unwrap());
            assert_eq!(choice.remaining, maze.distance_by_legs(&next));
        }
        if let Some(best) = choices.first() {
            assert_eq!(best.remaining.map(|steps| steps + best.step.cost()), answer(&puzzle).steps());
        }
    }
}

#[test]
fn a_core_with_very_many_doors_is_searched_as_it_is() {
    let mut rows = vec![vec![b'#'; 26]; 16];
    (1..15).cartesian_product(1..25).for_each(|(row, column)| {
        rows[row][column] =
            if row > 1 && column > 1 { b'A' + (row * column % 2) as u8 } else { b'.' }
    });
    rows[1][1] = b'@';
    rows[1][24] = b'a';
    rows[14][1] = b'b';
    rows[14][24] = b'c';
    rows[8][9] = b'd';
    let maze = Naive(rows);
    check(&maze, &maze.puzzle(), Method::default(), Some(maze.distance_by_steps().unwrap()));
}

#[test]
fn an_unsolvable_maze_names_a_key_and_what_is_in_the_way() {
    for (maze, cause) in [
        (
            "#a.B.@.A.b#",
            "door B (row 1, column 4) is in the way, and key b cannot be reached either",
        ),
        ("#@.Z.a#", "door Z (row 1, column 4) is in the way, and the maze has no key z"),
        ("#@.A.a#", "door A (row 1, column 4) is in the way, and it needs that very key"),
        ("#@.#.a#", "walls cut it off from every robot"),
    ] {
        assert_eq!(
            answer(&puzzle(maze)),
            Answer::Unsolvable { reason: format!("key a cannot be reached: {cause}") }
        );
    }
}

#[test]
fn a_stopped_search_gives_a_true_lower_bound_and_a_legal_plan() {
    let maze = Naive(
        ["########", "#a..C.b#", "#.#..#.#", "#d.@.Ac#", "#.#..#.#", "#e.B..f#", "########"]
            .map(Vec::from)
            .into(),
    );
    let (puzzle, optimum) = (maze.puzzle(), maze.distance_by_steps().unwrap());
    for method in puzzle.methods() {
        let stopped = puzzle.solve(&method, &Monitor::unlimited().with_expansion_limit(2)).unwrap();
        assert!(replay(&maze, stopped.unproven_plan().unwrap().plan.into_iter()) >= optimum);
        assert!(
            matches!(stopped.answer, Answer::Stopped { lower_bound, cause: Stop::Expansions } if (1..=optimum).contains(&lower_bound))
        );
    }
}

#[test]
fn all_work_on_a_very_large_maze_heeds_the_limits() {
    let mut rows = vec![vec![b'.'; 500]; 500];
    rows[0][0] = b'@';
    rows[499][499] = b'a';
    let room = || Puzzle::from(super::Vault::new(&rows).unwrap());
    let no_limit = Monitor::unlimited();
    let puzzle = room();
    let interrupt = AtomicBool::new(false);
    let solution = puzzle.solve(&Method::default(), &no_limit.with_interrupt(&interrupt)).unwrap();
    interrupt.store(true, Ordering::Relaxed);
    assert_eq!((solution.plan().count(), solution.plan_cut_short()), (0, Some(Stop::Interrupted)));
    for (monitor, cause) in [
        (no_limit.with_time_limit(std::time::Duration::ZERO), Stop::Time),
        (no_limit.with_memory_limit(1 << 20), Stop::Memory),
    ] {
        let stopped = room().solve(&Method::default(), &monitor).unwrap().answer;
        assert_eq!(stopped, Answer::Stopped { lower_bound: 998, cause });
        assert_eq!(puzzle.choices(true, &monitor), Err(cause));
        assert_eq!(vault(&room()).graph(&monitor).err(), Some(cause));
        let report = crate::verify::verify(&puzzle, Part::One, &b"a"[..], &monitor, drop).unwrap();
        assert_eq!(
            (report.verdict, report.stopped),
            (crate::verify::Verdict::Unknown, Some(cause))
        );
    }
}
