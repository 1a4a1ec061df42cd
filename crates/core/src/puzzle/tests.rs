//! Any bytes at all, given as a puzzle or as a list, get a sound result or a printable error.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::testing::{answer, puzzle};
use crate::verify::Verdict;
use crate::{Method, Monitor, Part, ReadErrorKind, Settings, read, verify};
use rtg_naive::seeded;

/// Pieces of all grammars, so that random texts get past the first check.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\r",
    " ",
    " ",
    ".",
    ",",
    ":",
    "-",
    "#",
    "# ",
    "#.",
    "@",
    "a",
    "b",
    "A",
    "é",
    "\u{301}",
    "\u{feff}",
    "\x1b",
    "1",
    "-1",
    "F1 ",
    "F2 ",
    "E ",
    "AG ",
    "AM ",
    "the first floor contains ",
    "floor 2 ",
    "a generator",
    "a microchip",
    "-compatible ",
    "nothing",
    "```",
    "up ",
    "down ",
    "Chip(",
    ")",
    "part 1",
    "part 2",
    "key ",
    "{\"plan\":[",
    "[{\"key\":\"a\"}",
    "]",
    "}",
];

fn texts() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        vec(any::<u8>(), 0..60),
        vec(select(PIECES), 0..24).prop_map(|pieces| pieces.concat().into_bytes())
    ]
}

fn assert_safe_to_print(error: &crate::ReadError) {
    let excerpt = error.place().map_or("", |place| &place.excerpt);
    let printed =
        [error.message(), &error.help(|advice| format!("{advice:?}")).unwrap_or_default(), excerpt]
            .concat();
    assert!(!printed.contains(char::is_control));
    assert!(error.place().is_none_or(|place| excerpt.get(place.marked.clone()).is_some()));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_bytes_give_a_puzzle_that_reads_back_or_a_printable_error(bytes in texts()) {
        match read(&bytes, &Settings::default()) {
            Ok(reading) => {
                let monitor = Monitor::unlimited().with_expansion_limit(1000);
                let steps = |puzzle: &crate::Puzzle| {
                    puzzle.solve(&Method::default(), &monitor).unwrap().answer.steps()
                };
                assert_eq!(steps(&puzzle(&reading.puzzle.to_string())), steps(&reading.puzzle));
            }
            Err(error) => assert_safe_to_print(&error),
        }
    }

    #[test]
    fn any_bytes_as_a_list_give_a_possible_verdict_or_a_printable_error(
        bytes in texts(),
        (text, optimum) in select(&[("F1 E AG AM", 3), ("#a@.Ab@#", 2)]),
    ) {
        match verify::verify(&puzzle(text), Part::One, &bytes[..], &Monitor::unlimited(), drop) {
            Ok(report) => {
                assert_eq!(report.optimal_steps, Some(optimum));
                match report.verdict {
                    Verdict::Optimal => assert_eq!(report.steps, u64::from(optimum)),
                    Verdict::Suboptimal => assert!(report.steps > u64::from(optimum)),
                    Verdict::Incomplete => assert!(
                        report.steps + u64::from(report.remaining.unwrap()) >= u64::from(optimum)
                    ),
                    verdict => assert_eq!(verdict, Verdict::Illegal),
                }
            }
            Err(error) => assert_safe_to_print(&error),
        }
    }
}

#[test]
fn what_is_no_text_is_refused_with_its_cause() {
    for (bytes, kind) in [
        (&b" \n"[..], ReadErrorKind::Empty),
        (b"\xef\xbb\xbf", ReadErrorKind::Empty),
        (&vec![0; 2 << 20], ReadErrorKind::Syntax),
        (&b"/*\n".repeat(1 << 19), ReadErrorKind::Limit),
        (&b"r#\"\n".repeat(1 << 19), ReadErrorKind::Limit),
        (&b"word ".repeat(1 << 19), ReadErrorKind::Limit),
        (&vec![0; crate::MAX_INPUT_BYTES + 1], ReadErrorKind::Limit),
    ] {
        assert_eq!(read(bytes, &Settings::default()).unwrap_err().kind(), kind);
    }
}

#[test]
fn bytes_that_are_not_utf_8_are_refused_only_on_a_line_that_is_read() {
    let in_a_remark = read(b"Caf\xe9 notes\nF1 E AG AM", &Settings::default()).unwrap();
    assert_eq!(answer(&in_a_remark.puzzle).steps(), Some(3));
    for bytes in [
        &b"F1 E\xa0c\xe9G c\xe9M"[..],
        b"Floor 1: a c\xe9sium generator, a c\xe9sium chip.",
        b"#####\n#a@\xb7#\n#####",
        b"F\x001\0 \0A\0G\0 \0A\0M\0",
        b"\x1f\x8b\x08\0\0\0\0\0\0\x03",
    ] {
        let error = read(bytes, &Settings::default()).unwrap_err();
        assert!(
            error.help(|advice| format!("{advice:?}")).unwrap().ends_with("save the file as UTF-8"),
            "{error:?}"
        );
    }
}
