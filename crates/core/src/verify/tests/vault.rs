//! Vault key orders.

use std::collections::BTreeMap;

use itertools::Itertools;
use proptest::prelude::*;

use super::{Change, change, changes, judge, judge_within, naive_verdict};
use crate::testing::Model;
use crate::testing::{assert_points_at, puzzle};
use crate::verify::report::Verdict;
use crate::{Answer, Method, Monitor};
use rtg_naive::seeded;
use rtg_naive::vault::{Naive, State, bit};

/// Each state in which the leg of `robot` to `key` can end, with its steps.
fn naive_leg(maze: &Naive, state: &State, robot: usize, key: u8) -> Vec<(State, u32)> {
    if state.held & bit(key) != 0 {
        return vec![(state.clone(), 0)];
    }
    naive_route(maze, state, robot, key)
}

/// The same, even if the key is held already. No route picks up only some of the keys of another.
fn naive_route(maze: &Naive, state: &State, robot: usize, key: u8) -> Vec<(State, u32)> {
    let mut hauls = BTreeMap::from([(state.robots[robot], (0, vec![state.held]))]);
    for (steps, spot) in maze.reach(state.robots[robot], state.held) {
        let before =
            maze.open_neighbours(spot, u32::MAX).into_iter().filter_map(|spot| hauls.get(&spot));
        let before = before.filter(|(earlier, _)| earlier + 1 == steps).flat_map(|(_, held)| held);
        let held = before.map(|held| held | maze.key_at(spot)).unique().collect_vec();
        hauls.entry(spot).or_insert((steps, held));
    }
    let Some((&spot, (steps, all))) =
        hauls.iter().find(|(spot, _)| maze.key_at(**spot) == bit(key))
    else {
        return Vec::new();
    };
    let best =
        all.iter().filter(|&&held| !all.iter().any(|&other| other != held && other & held == held));
    best.map(|&held| (maze.moved(&State { held, ..state.clone() }, robot, spot), *steps)).collect()
}

/// The cheapest of the longest walks of a start of `order`, over every choice of robots and routes.
/// One that collects all keys is preferred, and of equal ones that with least left to do.
fn naive_walk(maze: &Naive, order: &[u8]) -> Vec<(State, u32)> {
    let mut walks = vec![vec![(maze.start(), 0)]];
    for &key in order {
        let longer = walks.iter().cartesian_product(0..maze.start().robots.len()).flat_map(
            |(walk, robot)| {
                let (state, made) = &walk[walk.len() - 1];
                let legs = naive_leg(maze, state, robot, key).into_iter();
                legs.map(move |(next, steps)| {
                    walk.iter().cloned().chain([(next, made + steps)]).collect_vec()
                })
            },
        );
        match longer.unique().collect_vec() {
            longer if longer.is_empty() => break,
            longer => walks = longer,
        }
    }
    let cheapest = walks.into_iter().min_set_by_key(|walk| {
        let (end, steps) = &walk[walk.len() - 1];
        (end.held != maze.all_keys(), *steps)
    });
    cheapest.into_iter().min_by_key(|walk| maze.distance_by_legs(&walk[walk.len() - 1].0)).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_changed_order_is_judged_as_a_naive_replay_judges_it(
        maze in Naive::corridors(),
        slip in changes(),
    ) {
        let puzzle = maze.puzzle();
        let mut order = stated_plan(&maze).into_iter().map(|(key, ..)| key).collect_vec();
        if order.is_empty() {
            return Ok(());
        }
        let keys = order.clone();
        let at = change(&mut order, slip);
        match slip.0 {
            Change::Replace => order[at] = *slip.1[1].get(&keys),
            Change::Detour => order.truncate(at),
            _ => {}
        }
        let report = judge(&puzzle, &format!("@{}", String::from_utf8_lossy(&order))).unwrap();
        let walk = naive_walk(&maze, &order);
        assert_eq!(report.steps, u64::from(walk[walk.len() - 1].1));
        if walk.len() <= order.len() {
            assert_eq!(report.verdict, Verdict::Illegal);
            assert_eq!(report.move_number, Some(walk.len() as u64));
        } else {
            let totals = walk.iter().map(|(state, made)| (*made, maze.distance_by_legs(state)));
            let (verdict, loss) = naive_verdict(&totals.collect_vec());
            assert_eq!(report.verdict, verdict);
            // With several robots, equally cheap walks can lose their steps at different moves.
            assert!(report.move_number == loss || maze.start().robots.len() > 1);
        }
    }

    #[test]
    fn every_plan_verifies_as_optimal(maze in prop_oneof![Naive::scattered(), Naive::corridors()]) {
        let puzzle = maze.puzzle();
        let solution = puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap();
        let Some(steps) = solution.answer.steps() else { return Ok(()) };
        let json = serde_json::json!({"plan": solution.plan().collect_vec()});
        for list in [format!("# Part 1\n{}", solution.plan().format("\n")), json.to_string()] {
            let report = judge(&puzzle, &list).unwrap();
            assert_eq!((report.verdict, report.steps), (Verdict::Optimal, steps.into()));
        }
    }
}

/// A leg as a list states it: its key, the name of its robot, and its steps.
type Stated = (u8, Option<usize>, Option<u32>);

/// The fewest steps in which the robots can do all that the `orders` state, taking turns in any
/// way, if the robot at `numbering[n]` is called n. Before them stands whether any key is left then.
fn naive_total(
    maze: &Naive,
    state: &State,
    orders: &[&[Stated]],
    numbering: &[usize],
) -> Option<(bool, u32)> {
    if orders.iter().all(|order| order.is_empty()) {
        return Some((state.held != maze.all_keys(), 0));
    }
    let turn = |(nth, robot): (usize, usize)| {
        let (&(key, name, stated), rest) = orders[nth].split_first()?;
        let ends = if state.held & bit(key) != 0 && stated.unwrap_or(0) == 0 {
            vec![(state.clone(), 0)]
        } else if name.is_none_or(|name| numbering[name] == robot) {
            naive_route(maze, state, robot, key)
        } else {
            return None;
        };
        let mut orders = orders.to_vec();
        orders[nth] = rest;
        let total = |(next, steps): (State, u32)| {
            let steps = Some(stated.unwrap_or(steps)).filter(|&counted| counted >= steps)?;
            naive_total(maze, &next, &orders, numbering)
                .map(|(lacks_keys, rest)| (lacks_keys, steps + rest))
        };
        ends.into_iter().filter_map(total).min()
    };
    (0..orders.len()).cartesian_product(0..numbering.len()).filter_map(turn).min()
}

fn assert_judged_naively(maze: &Naive, orders: &[&[Stated]], list: &str) {
    let robots = maze.start().robots.len();
    let totals = (0..robots)
        .permutations(robots)
        .filter_map(|numbering| naive_total(maze, &maze.start(), orders, &numbering));
    let puzzle = maze.puzzle();
    let report = judge(&puzzle, list).unwrap();
    let steps = (report.verdict != Verdict::Illegal).then_some(report.steps as u32);
    assert_eq!(steps, totals.min().map(|(_, steps)| steps), "{puzzle}{list}");
}

/// Mazes with few enough robots that every numbering can be tried.
fn few_robots() -> impl Strategy<Value = Naive> {
    Naive::corridors().prop_filter("too many robots", |maze| maze.start().robots.len() <= 4)
}

/// The legs of a best plan, with the robots counted from 0.
fn stated_plan(maze: &Naive) -> Vec<Stated> {
    let puzzle = maze.puzzle();
    let legs = crate::testing::vault(&puzzle).start().best_plan(&Monitor::unlimited()).unwrap();
    legs.iter()
        .flatten()
        .map(|leg| (leg.key() as u8, Some(leg.robot() - 1), Some(leg.steps())))
        .collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn stated_robots_and_lengths_are_judged_as_a_naive_replay_judges_them(
        maze in few_robots(),
        slips in prop::collection::vec((0..12, 0..8_usize), 8),
    ) {
        let robots = maze.start().robots.len();
        let slip = |((key, robot, steps), (kind, amount)): (Stated, (i32, usize))| match kind {
            0 => (key, Some(amount % robots), steps),
            1 => (key, Some(amount % robots), None),
            2 => (key, None, steps),
            3 => (key, robot, steps.map(|steps| (steps + amount as u32).saturating_sub(2))),
            4..8 => (key, robot, None),
            _ => (key, robot, steps),
        };
        let order = stated_plan(&maze).into_iter().zip(slips).map(slip).collect_vec();
        let line = |&(key, robot, steps): &Stated| {
            let robot = robot.map_or_else(String::new, |robot| format!(", robot {}", 9 - robot));
            let steps = steps.map_or_else(String::new, |steps| format!(", {steps} steps"));
            format!("key {}{robot}{steps}\n", char::from(key))
        };
        assert_judged_naively(&maze, &[&order], &order.iter().map(line).join(""));
    }

    #[test]
    fn orders_for_each_robot_take_the_best_turns(
        maze in few_robots(),
        swap in any::<[prop::sample::Index; 2]>(),
    ) {
        let mut legs = stated_plan(&maze)
            .into_iter()
            .take(6)
            .map(|(key, robot, _)| (key, robot, None))
            .collect_vec();
        if !legs.is_empty() {
            change(&mut legs, (Change::Swap, swap));
        }
        legs.sort_by_key(|&(_, robot, _)| robot);
        let orders = legs.chunk_by(|a, b| a.1 == b.1).collect_vec();
        let line = |order: &&[Stated]| {
            format!(
                "robot {}: {}\n",
                order[0].1.unwrap(),
                order.iter().map(|leg| char::from(leg.0)).join(" ")
            )
        };
        assert_judged_naively(&maze, &orders, &orders.iter().map(line).join(""));
    }
}

#[test]
fn what_a_list_states_is_part_of_its_plan() {
    use Verdict::{Illegal, Optimal, Suboptimal};
    const HALL: &str = "#a@...@b#";
    const APART: &str = "#a@#@b#";
    for (maze, list, verdict, steps, says) in [
        (HALL, "key a, robot 7\nkey b, robot 0", Optimal, 2, ""),
        (HALL, "key a, robot 1\nkey b, robot 1", Suboptimal, 7, ""),
        (HALL, "key a, 1 step\nkey b, 3 steps", Suboptimal, 4, ""),
        (
            HALL,
            r#"[{"key":"a","robot":1},{"key":"b","robot":1,"steps":1}]"#,
            Illegal,
            1,
            "at least 6 steps, not 1",
        ),
        (HALL, "Top-right robot takes key a.\nTop-right robot takes key b.", Suboptimal, 11, ""),
        (HALL, "a b\nSteps: 4", Suboptimal, 4, "can be walked in 2"),
        (HALL, "a b (1 step)", Illegal, 2, "length as 1"),
        (APART, "key a, robot 1\nkey b, robot 1", Illegal, 1, "robot 1 cannot reach key b"),
        ("#a@b#", "key a, robot 1\nkey b, robot 2", Illegal, 1, "the vault has 1 robot"),
    ] {
        let puzzle = puzzle(maze);
        let report = judge(&puzzle, list).unwrap();
        assert_eq!((report.verdict, report.steps), (verdict, steps), "{list}");
        let said = format!("{} {:?}", report.reason, report.notes);
        assert!(said.contains(says), "{said}");
    }
}

/// The robot on the left is quicker if it waits for the other to open the door.
#[test]
fn a_robot_waits_for_a_door_rather_than_go_round_it() {
    let puzzle = puzzle("#@Ba#@.....b#\n#.#.#\n#...#");
    assert_eq!(judge(&puzzle, "robot 1: a\nrobot 2: b").unwrap().steps, 8);
}

const CORRIDOR: &str = "#c.B.a..@...b.#";

#[test]
fn every_usual_spelling_of_an_order_is_read() {
    let puzzle = puzzle(CORRIDOR);
    for list in [
        "b, a, c",
        "bac",
        "BAC",
        "@bac",
        "['b', 'a', 'c']",
        "b -> a -> c",
        "ab\nbac\nElapsed: 3 ms",
        "b#first\na\nc",
        "b\na\nc",
        "Order: b a c (15 steps)",
        "My order\n1. key b\n2. key c",
    ] {
        assert_eq!(judge(&puzzle, list).unwrap().verdict, Verdict::Optimal, "{list}");
    }
}

#[test]
fn a_leading_number_has_to_count_the_lines() {
    let puzzle = puzzle(CORRIDOR);
    for (list, is_read) in [
        ("14 bac", false),
        ("4 b\n11 a\n15 c", false),
        ("3 c\n2 a\n1 b", false),
        ("1. bac", true),
        ("0 b\n1 a\n2 c", true),
    ] {
        assert_eq!(judge(&puzzle, list).is_ok(), is_read, "{list}");
    }
}

#[test]
fn what_is_no_key_is_refused_at_its_place() {
    let puzzle = puzzle(CORRIDOR);
    for (list, line, marked, says) in [
        ("b\naxc", 2, "x", "no key `x`"),
        ("ba\nab", 2, "ab", "unclear how"),
        ("Some words here", 1, "Some words here", "no line"),
        ("b, aa, c", 1, "b, aa, c", "no known form"),
    ] {
        assert_points_at(&judge(&puzzle, list).unwrap_err(), line, marked, says);
    }
    assert!(judge(&puzzle, "Part 1: 15\nPart 2: 9\nbac").is_err());
}

#[test]
fn a_shut_door_is_named_with_its_key() {
    let puzzle = puzzle(CORRIDOR);
    let report = judge(&puzzle, "a\nc").unwrap();
    assert_eq!(
        report.reason.to_string(),
        "key c cannot be reached: door B (row 1, column 4) is in the way, and key b has not been collected"
    );
    assert_eq!(
        (report.line, report.legal_moves.iter().join("; ")),
        (Some(2), "key b, robot 1, 7 steps".to_owned())
    );
}

#[test]
fn of_routes_that_tie_the_one_that_serves_the_list_is_taken() {
    let puzzle = puzzle("#.a...#\n#@###c#\n#.b...#");
    for (list, crossed) in [("c a", 'b'), ("c b", 'a')] {
        let report = judge(&puzzle, list).unwrap();
        assert_eq!((report.verdict, &report.legs[0].crosses), (Verdict::Optimal, &vec![crossed]));
    }
}

#[test]
fn robots_are_sent_so_that_an_order_without_all_keys_is_complete() {
    // One way to send the robots passes every key, but the shortest one misses `b`.
    let puzzle = puzzle("#@a...#\n#b.####\n#.....#\n#dc.@.#");
    assert_eq!(judge(&puzzle, "d a").unwrap().verdict, Verdict::Suboptimal);
    let monitor = Monitor::unlimited().with_expansion_limit(0);
    assert_eq!(judge_within(&puzzle, "d a", &monitor).verdict, Verdict::Legal);
}

#[test]
fn the_nearest_robot_is_not_always_the_one_to_send() {
    let puzzle = puzzle("#@...a..@#\n########b#");
    assert_eq!(
        judge(&puzzle, "ab").unwrap().legs.iter().map(|walked| walked.leg.robot()).collect_vec(),
        [1, 2]
    );
}

#[test]
fn of_equally_near_robots_an_unfinished_order_sends_the_better_one() {
    let puzzle = puzzle("#.b..#\n#@.@##\n#..a.#");
    let report = judge(&puzzle, "b").unwrap();
    assert_eq!((report.remaining, report.move_number), (Some(1), None));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn no_limit_makes_a_verdict_or_a_bound_false(
        maze in Naive::scattered(),
        keys in "[a-d]{1,5}",
        limit in 0..12_u64,
    ) {
        let puzzle = maze.puzzle();
        let monitor = Monitor::unlimited().with_expansion_limit(limit);
        let list = keys.chars().join(" ");
        let Ok(truth) = judge(&puzzle, &list) else { return Ok(()) };
        let report = judge_within(&puzzle, &list, &monitor);
        match report.verdict {
            Verdict::Unknown => assert!(report.stopped.is_some()),
            Verdict::Legal => {
                assert!(matches!(truth.verdict, Verdict::Optimal | Verdict::Suboptimal));
                assert!(truth.steps <= report.steps);
            }
            verdict => assert_eq!((verdict, report.steps), (truth.verdict, truth.steps)),
        }
        assert!(report.optimal_steps.is_none() || report.optimal_steps == truth.optimal_steps);
        let answer = puzzle.solve(&Method::default(), &monitor).unwrap().answer;
        if let Answer::Stopped { lower_bound, .. } = answer {
            let optimum = maze.distance_by_legs(&maze.start());
            assert!(optimum.is_none_or(|optimum| lower_bound <= optimum));
        }
    }
}
