//! The verdict on the log of one search: our own traces, naive solvers, and damaged lines.

use std::collections::{HashSet, VecDeque};
use std::sync::Mutex;

use itertools::Itertools;
use proptest::prelude::*;

use super::{TWO_PAIRS, check};
use super::{assert_points_at, facility_of, puzzle, vault_of};
use crate::{Fault, Habit, LogOptions, LogReport, LogVerdict, check_log};
use rtg_core::{Monitor, Part, Puzzle, Visit};
use rtg_naive::facility::Naive;
use rtg_naive::{seeded, vault};
use rtg_render::export::trace::{TraceLine, finish_trace};

const CORRIDOR: &str = "#c.B.a..@...b.#";

/// The visits of a breadth-first search by these `moves`, and its answer.
fn search(start: &Naive, moves: impl Fn(&Naive) -> Vec<Naive>) -> (Vec<(u32, Naive)>, Option<u32>) {
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(0, start.clone())]);
    let mut visits = Vec::new();
    while let Some((cost, state)) = queue.pop_front() {
        visits.push((cost, state.clone()));
        if state.is_goal() {
            return (visits, Some(cost));
        }
        let fresh = moves(&state).into_iter().filter(|next| seen.insert(next.clone()));
        queue.extend(fresh.map(|next| (cost + 1, next)));
    }
    (visits, None)
}

fn log_of(visits: &[(u32, Naive)]) -> String {
    visits.iter().map(|(cost, state)| format!("visit {cost} {}\n", state.pairs())).join("")
}

/// The least cost of each state of a maze in which a robot may leave a key that it stands on.
fn costs_with_optional_pickups(maze: &vault::Naive) -> Vec<(u32, vault::State)> {
    let next = |state: &vault::State| {
        let leaving = |next: &vault::State| vault::State { held: state.held, ..next.clone() };
        maze.steps(state)
            .into_iter()
            .flat_map(|next| [(leaving(&next), 1), (next, 1)])
            .collect_vec()
    };
    let costs = pathfinding::prelude::dijkstra_reach(&maze.start(), next);
    costs.map(|reached| (reached.total_cost, reached.node)).collect()
}

fn maze_line(cost: u32, vault::State { robots, held }: &vault::State) -> String {
    let cells = robots.iter().map(|(row, column)| format!("({},{})", row + 1, column + 1));
    let keys = ('a'..='z').filter(|&key| held & vault::bit(key as u8) != 0);
    format!("visit {cost} {} keys={}\n", cells.format(" "), keys.format(""))
}

fn assert_traces_are_consistent(puzzle: &Puzzle, answer: Option<u32>) {
    for method in puzzle.methods() {
        let log = Mutex::new(String::new());
        let sink = |visit: Visit| *log.lock().unwrap() += &format!("{}\n", TraceLine(visit));
        let monitor = Monitor::unlimited().with_expansion_limit(300).with_sink(&sink);
        finish_trace(puzzle, &puzzle.solve(&method, &monitor).unwrap(), &sink);
        let log = log.lock().unwrap();
        let report = check(puzzle, &log, Some(answer)).unwrap();
        assert_eq!(report.verdict, LogVerdict::Consistent, "{method}\n{puzzle}\n{log}\n{report:?}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_trace_of_a_facility_is_consistent(
        start in prop_oneof![Naive::standard(), Naive::any()],
    ) {
        assert_traces_are_consistent(&facility_of(&start), start.distance());
    }

    #[test]
    fn every_trace_of_a_vault_is_consistent(
        maze in prop_oneof![vault::Naive::scattered(), vault::Naive::corridors()],
    ) {
        assert_traces_are_consistent(&vault_of(&maze), maze.distance_by_legs(&maze.start()));
    }

    #[test]
    fn a_solver_that_lacks_moves_is_at_fault_just_if_its_answer_is(
        start in Naive::standard(),
        most in [1..=2_usize, 1..=2],
    ) {
        let is_made = |from: &Naive, to: &Naive| {
            let items = from.items.iter().zip(&to.items).filter(|(old, new)| old != new).count();
            items <= most[usize::from(to.elevator > from.elevator)]
        };
        let (visits, answer) = search(&start, |from| {
            from.successors().into_iter().filter(|to| is_made(from, to)).collect()
        });
        let report = check(&facility_of(&start), &log_of(&visits), Some(answer)).unwrap();
        if answer == start.distance() {
            assert_eq!(report.verdict, LogVerdict::Consistent);
        } else {
            assert!(
                matches!(report.fault, Some(Fault::MissedMove | Fault::CostTooHigh)),
                "{report:?}"
            );
            assert!(
                report.clues[0].contains("2 ") || report.clues[0].contains(" and "),
                "{report:?}"
            );
        }
    }

    #[test]
    fn any_cell_with_any_keys_has_its_naive_cost(
        maze in vault::Naive::small(),
        picks: [prop::sample::Index; 4],
    ) {
        let costs = costs_with_optional_pickups(&maze);
        let puzzle = vault_of(&maze);
        let whole = costs.iter().take(2000).map(|(cost, state)| maze_line(*cost, state)).join("");
        let fault = check(&puzzle, &whole, None).unwrap().fault;
        assert!(matches!(fault, None | Some(Fault::MissedMove)), "{fault:?}");
        for (_, state) in picks.map(|pick| pick.get(&costs)) {
            // The robots may be listed in any order.
            let is_alike = |other: &vault::State| {
                other.held == state.held
                    && other.robots.iter().sorted().eq(state.robots.iter().sorted())
            };
            let least = costs.iter().find(|(_, other)| is_alike(other)).unwrap().0;
            let start = maze_line(0, &maze.start());
            let log = |cost| format!("{start}{}{start}", maze_line(cost, state));
            let fault = |cost| check(&puzzle, &log(cost), None).unwrap().fault;
            assert_eq!(fault(least), None);
            // Row and column could be swapped in a log this short.
            if least > 0 && matches!(maze.start().robots[..], [(row, column)] if row != column) {
                assert_eq!(fault(least - 1), Some(Fault::CostTooLow));
            }
        }
    }
}

#[track_caller]
fn assert_shows(report: LogReport, fault: Fault, line: Option<usize>, says: &str) {
    assert_eq!((report.fault, report.line), (Some(fault), line), "{report:?}");
    assert!(format!("{} {:?}", report.reason, report.clues).contains(says), "{report:?}");
}

#[test]
fn each_false_line_of_a_facility_is_found() {
    for (visit, fault, says) in [
        ("E2 (2,1) (3,2)", Fault::UnsafeState, "on floor 2"),
        ("E2 (2,1) (3,1)", Fault::CostTooLow, "goes up empty"),
        ("E2 (2,2)", Fault::UnreachableState, "fewer pairs"),
        ("E2 (2,2) (3,1) h=11", Fault::EstimateTooHigh, "in 10 steps"),
    ] {
        let log = format!("visit 0 E1 (2,1) (3,1)\nvisit 1 {visit}");
        assert_shows(check(&puzzle(TWO_PAIRS), &log, None).unwrap(), fault, Some(2), says);
    }
}

#[test]
fn each_false_line_of_a_vault_is_found() {
    use Fault::{CostTooHigh, CostTooLow, UnreachableState};
    for (log, fault, line, says) in [
        ("visit 0 @ keys=\nvisit 3 a keys=a\nvisit 7 c keys=ac\n", UnreachableState, 3, "door B"),
        ("visit 0 (8, 0) keys=set()\nvisit 2 (5, 0) keys={'a'}", CostTooLow, 2, "takes 3"),
        ("left 4 a keys=ab\nleft 13 b keys=b\n", CostTooHigh, 2, "in 11 steps"),
        ("visit 0 @ keys=\nvisit 15 c keys=a", UnreachableState, 2, "no legal play"),
        ("left 3 a keys=ab\n", CostTooLow, 1, "takes 4 steps"),
    ] {
        assert_shows(check(&puzzle(CORRIDOR), log, None).unwrap(), fault, Some(line), says);
    }
}

#[test]
fn a_wrong_answer_is_explained_though_no_line_is_false() {
    use Fault::{CostTooHigh, MissedMove, WrongAnswer};
    let start = "visit 0 E1 (2,1) (3,1)\n";
    let one_move = "visit 0 E1 (2,1) (3,1)\nvisit 1 E2 (2,2) (3,1)";
    let late = "visit 0 @ keys=\nvisit 6 b keys=b\n";
    for (text, log, answer, fault, line, says) in [
        (TWO_PAIRS, one_move, None, MissedMove, Some(2), "1 generator and 1 microchip up"),
        (TWO_PAIRS, start, Some(10), WrongAnswer, None, "too low"),
        (TWO_PAIRS, start, Some(13), WrongAnswer, None, "the log ends before"),
        (CORRIDOR, late, Some(17), CostTooHigh, Some(2), "reached in 4 steps"),
    ] {
        assert_shows(check(&puzzle(text), log, Some(answer)).unwrap(), fault, line, says);
    }
}

#[test]
fn a_damaged_log_is_refused_at_its_line() {
    for (text, log, line, marked, says) in [
        (TWO_PAIRS, "visit 0 E1 (1,1) (3,1)", 1, "E1 (1,1) (3,1)", "not the puzzle's start"),
        (TWO_PAIRS, "visit 1 E1 (2,1) (3,1)", 1, "E1 (2,1) (3,1)", "not 0"),
        (TWO_PAIRS, "visit 0 E1 (2,1) (3,1)\nvisit 1 E2 (2,2) (3", 2, "(", "never closed"),
        (CORRIDOR, "visit 0 @ keys=\nvisit 3", 2, "visit 3", "ends before its state"),
        (CORRIDOR, "visit 0 @ keys=\nvisit 3x a keys=a", 2, "3x", "no number"),
        (CORRIDOR, "visit 0 @ keys=\nvisit 3 a keys=1", 2, "1", "no key"),
    ] {
        assert_points_at(&check(&puzzle(text), log, None).unwrap_err(), line, marked, says);
    }
}

#[test]
fn each_habit_is_told_from_a_healthy_search() {
    let start = Naive { floors: 4, capacity: 2, elevator: 0, items: vec![0; 6] };
    let habits = |visits: &[(u32, Naive)]| {
        check(&facility_of(&start), &log_of(visits), None).unwrap().habits
    };
    let sorted = |state: &Naive| state.successors().iter().map(Naive::sorted).collect_vec();
    let (healthy, _) = search(&start, sorted);
    let queued = healthy
        .iter()
        .flat_map(|(cost, state)| sorted(state).into_iter().map(move |next| (cost + 1, next)));
    assert_eq!(habits(&[(0, start.clone())].into_iter().chain(queued).collect_vec()), []);
    assert_eq!(habits(&search(&start, Naive::successors).0), [Habit::NoSymmetry]);
    let layers = std::iter::successors(Some(vec![start.clone()]), |layer| {
        Some(layer.iter().flat_map(sorted).collect())
    });
    let tree = (0..4)
        .zip(layers)
        .flat_map(|(cost, layer)| layer.into_iter().map(move |state| (cost, state)));
    assert_eq!(habits(&tree.collect_vec()), [Habit::RepeatsStates]);
}

#[test]
fn prompts_and_progress_reports_hide_no_line_and_change_no_number() {
    let log = "Steps: visit 0 @ keys=\n10%\r20%\rvisit 2 a keys=a\n";
    assert_eq!(check(&puzzle(CORRIDOR), log, None).unwrap().line, Some(2));
}

#[test]
fn past_the_memory_limit_there_is_no_verdict() {
    let puzzles = [(Part::One.into(), puzzle("E1 (1,1)x7"))];
    let monitor = Monitor::unlimited().with_memory_limit(100_000);
    let report = check_log(&puzzles, &b"visit 0 E1 (1,1)x7"[..], &LogOptions::default(), &monitor);
    assert_eq!(report.unwrap().verdict, LogVerdict::Unknown);
}

#[test]
fn an_estimate_that_is_no_number_is_refused() {
    let error = check(&puzzle(TWO_PAIRS), "visit 0 E1 (2,1) (3,1) h=nan", None).unwrap_err();
    assert_points_at(&error, 1, "h=nan", "is no number");
}

#[test]
fn a_start_with_a_cost_is_not_called_cut_off() {
    let error = check(&puzzle(TWO_PAIRS), "visit 1 E1 (2,1) (3,1)", None).unwrap_err();
    assert!(
        error.help(|advice| format!("{advice:?}")).is_none_or(|help| !help.contains("cut off")),
        "{error:?}"
    );
}

#[test]
fn a_log_is_faulty_only_once_every_reading_has_met_a_fault() {
    let mirrored = "#####\n#@..#\n#.#.#\n#..a#\n#.###";
    let items = "{('a', 'G'): 1, ('a', 'M'): 1}";
    for (text, log, is_faulty) in [
        (mirrored, "visit 0 1 1 keys=\nvisit 1 1 2 keys=\nvisit 3 1 4 keys=", false),
        (mirrored, "visit 0 1 1 keys=\nvisit 3 1 4 keys=\nvisit 3 4 1 keys=", true),
        ("#.@@#\n#x..#", "visit 0 01 keys=\nvisit 2 1x keys=x", false),
        ("#.@@#\n#x..#", "visit 0 @@ keys=\nvisit 2 @x keys=x", false),
        ("#.@@#\n#x..#", "visit 0 @@ keys=\nvisit 1 @x keys=x", true),
        ("E1 (1,1)x2", "visit 0 1 [(1,1), (1,1)]\nvisit 1 2 [(1,1), (2,1)]", false),
        ("E1 (1,1)x2", "visit 0 E1 (1,1) (1,1)\nvisit 1 E2 (1,1) (2,1)", true),
        (
            "E1 (1,1)",
            &format!("visit 0 (1, {items})\nvisit 1 (2, {})", items.replace('1', "2")),
            false,
        ),
        ("E1 (1,1)", "visit 0 0 [[AG, AM], [], [], []]\nvisit 1 1 [[AG], [AG, AM], [], []]", true),
    ] {
        assert_eq!(check(&puzzle(text), log, None).unwrap().fault.is_some(), is_faulty, "{log}");
    }
}

#[test]
fn a_search_from_the_goal_is_told_to_write_left() {
    let log = "visit 0 E1 (2,1) (3,1)\nvisit 0 E4 (4,4)x2";
    assert_shows(
        check(&puzzle(TWO_PAIRS), log, None).unwrap(),
        Fault::CostTooLow,
        Some(2),
        "`left`",
    );
}

#[test]
fn the_parser_is_blamed_only_if_the_convention_is_certain() {
    for (start, is_blamed) in
        [("E1 (1,1) (3,1)", true), ("F1 E AG AM F2 BG BM", true), ("7 [5, 6, 7, 8]", false)]
    {
        let error = check(&puzzle(TWO_PAIRS), &format!("visit 0 {start}"), None).unwrap_err();
        assert_eq!(
            error.help(|advice| format!("{advice:?}")).unwrap().contains("parser"),
            is_blamed,
            "{error:?}"
        );
    }
}
