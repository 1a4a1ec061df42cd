//! No part of a move list is dropped without a note.

use crate::testing::puzzle;
use crate::verify::{Verdict, verify};
use crate::{Monitor, Part};

/// The verdict and the notes for a `list` in a maze whose best plan has 10 steps.
fn judge(list: &str) -> (Verdict, Vec<String>) {
    let puzzle = puzzle("#c.b.A.@.a#");
    let report = verify(&puzzle, Part::One, list.as_bytes(), &Monitor::unlimited(), drop).unwrap();
    (report.verdict, report.notes.iter().map(ToString::to_string).collect())
}

#[test]
fn no_word_among_single_steps_and_no_length_is_dropped() {
    let puzzle = puzzle("#c.b.A.@.a#");
    for list in
        ["RR\nLLLX\nLLLLLLLL", "1. 5 steps: abc", "5 abc", "(5, 'abc')", "Steps: 5\nSteps: 6\nabc"]
    {
        assert!(
            verify(&puzzle, Part::One, list.as_bytes(), &Monitor::unlimited(), drop).is_err(),
            "{list}"
        );
    }
    assert_eq!(judge("1 5 abc"), (Verdict::Illegal, vec![]));
    assert_eq!(judge("1 10 abc\n2 10 abc"), (Verdict::Optimal, vec![]));
}

#[test]
fn a_negative_number_is_no_length() {
    assert_eq!(judge("Steps: -1\nabc").1, ["ignored `Steps: -1` on line 1"]);
}
