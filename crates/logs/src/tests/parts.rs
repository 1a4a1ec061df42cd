//! Which part a log is for, and where one of its searches ends and the next begins.

use itertools::Itertools;

use super::puzzle;
use super::{TWO_PAIRS, check, check_any};
use crate::{Fault, LogReport, LogVerdict};
use rtg_core::{Part, ReadError};

const BOTH_PARTS: [Part; 2] = [Part::One, Part::Two];

/// Checks a `log` for whichever of these `parts` of the puzzle in `text` it fits.
fn check_parts(
    text: &str,
    parts: &[Part],
    log: &str,
    answer: Option<u32>,
) -> Result<LogReport, ReadError> {
    let given = puzzle(text);
    let puzzles = parts.iter().map(|&part| (part.into(), given.part(part).unwrap())).collect_vec();
    check_any(&puzzles, log, answer.map(Some))
}

#[track_caller]
fn assert_consistent(report: Result<LogReport, ReadError>, part: Part, visits: u64) {
    let report = report.unwrap();
    let found = (report.verdict, report.variant.part, report.visits);
    assert_eq!(found, (LogVerdict::Consistent, part, visits), "{report:?}");
}

#[test]
fn the_search_for_the_part_is_found_among_others() {
    let second = puzzle(TWO_PAIRS).part(Part::Two).unwrap();
    let log = "visit 0 E1 (2,1) (3,1)\nvisit 1 E2 (2,2) (3,1)\nvisit 0 E1 (1,1)x2 (2,1) (3,1)\n";
    assert_eq!(check(&second, log, None).unwrap().visits, 1);
    let first = check(&puzzle(TWO_PAIRS), log, None).unwrap();
    assert_eq!((first.visits, first.notes.len()), (2, 1));
}

#[test]
fn a_log_with_more_pairs_is_never_read_as_the_smaller_puzzle() {
    let facility = "F2 AG AM\nF1 E BG BM CG CM\nF4";
    let first = puzzle(facility);
    for start in [
        "E1 (2,2) (1,1) (1,1) (1,1) (1,1)",
        "E1 [1, 1, 1, 1, 1, 1, 1, 1, 2, 2]",
        "[(1, 1), (0, 0), (0, 0), (0, 0), (0, 0)]",
    ] {
        let log = format!("visit 0 {start}");
        let report = check_parts(facility, &BOTH_PARTS, &log, None).unwrap();
        assert_eq!(report.variant.part, Part::Two, "{start}");
        assert!(check(&first, &log, None).is_err(), "{start}");
    }
    assert!(check(&first, "visit 0 E1 (2,2) (1,1) (1,1) (1,1)", None).is_err());
}

#[test]
fn counts_of_part_2_are_not_taken_for_pairs_of_part_1() {
    let facility = "E1 (1,1)x2 (2,2)";
    let first = "visit 0 (0, [(2, 2), (1, 1), (0, 0), (0, 0)])\n\
                 visit 1 (1, [(1, 1), (2, 2), (0, 0), (0, 0)])\n";
    let second = "visit 0 (0, [(4, 4), (1, 1), (0, 0), (0, 0)])\n\
                  visit 1 (1, [(3, 3), (2, 2), (0, 0), (0, 0)])\n";
    let both = format!("{first}{second}");
    assert_consistent(check_parts(facility, &BOTH_PARTS, second, None), Part::Two, 2);
    assert_consistent(check_parts(facility, &BOTH_PARTS, &both, None), Part::One, 2);
    assert_consistent(check_parts(facility, &[Part::Two], &both, None), Part::Two, 2);
    let error = check_parts(facility, &[Part::One], second, None).unwrap_err();
    assert!(error.message().contains("start"), "{error:?}");
}

/// A maze whose start is in row 10 and column 10, counted from 0. Its only key is 2 steps above and
/// 1 step to the left of the start, and so 1 step from a robot of part 2.
fn maze_with_start_at_ten() -> String {
    let indent = "#".repeat(9);
    let rows = ["a##", "...", ".@.", "..."].map(|cells| format!("{indent}{cells}#\n"));
    "#############\n".repeat(8) + &rows.concat()
}

#[test]
fn one_cell_is_not_taken_for_the_starts_of_four_robots() {
    let log = "visit 0 (10, 10) keys=\nvisit 3 (8, 9) keys=a\n\
               visit 0 ((9, 9), (9, 11), (11, 9), (11, 11)) keys=\n";
    let maze = maze_with_start_at_ten();
    assert_consistent(check_parts(&maze, &[Part::Two], log, None), Part::Two, 1);
    for starts in ["0 1 2 3", "1234", "@1 @2 @3 @4"] {
        let log = format!("visit 0 {starts} keys=\n");
        assert_consistent(check_parts(&maze, &BOTH_PARTS, &log, None), Part::Two, 1);
    }
}

#[test]
fn a_memoised_log_of_both_parts_is_divided_where_the_robots_change() {
    let log = "left 0 (8, 9) keys=a\nleft 3 (10, 10) keys=\n\
               left 1 ((9, 9), (9, 11), (11, 9), (11, 11)) keys=\n";
    let maze = maze_with_start_at_ten();
    assert_consistent(check_parts(&maze, &BOTH_PARTS, log, None), Part::One, 2);
    let numbered = "left 0 a234 keys=a\nleft 1 1234 keys=\n";
    assert_consistent(check_parts(&maze, &BOTH_PARTS, numbered, None), Part::Two, 2);
    assert_consistent(check_parts(&maze, &[Part::Two], log, None), Part::Two, 1);
}

#[test]
fn an_answer_that_may_be_for_the_next_search_is_not_called_wrong() {
    let maze = maze_with_start_at_ten();
    let log = "visit 0 @ keys=\nvisit 5 a keys=a\nvisit 0 @@@@ keys=\nvisit 1 a@@@ keys=a\n";
    let error = check_parts(&maze, &BOTH_PARTS, log, Some(1)).unwrap_err();
    assert_eq!(error.place().map(|place| place.line), Some(3), "{error:?}");
    assert_consistent(check_parts(&maze, &[Part::Two], log, Some(1)), Part::Two, 2);
    let fault = |parts, answer| check_parts(&maze, parts, log, Some(answer)).unwrap().fault;
    assert_eq!(fault(&[Part::One], 1), Some(Fault::WrongAnswer));
    assert_eq!(fault(&BOTH_PARTS, 5), Some(Fault::CostTooHigh));
}
