//! Where the answers are found in the many ways of printing them, and where they are not.

use itertools::Itertools;
use regex::Regex;
use rtg_core::{Part, PuzzleKind};
use rtg_mistakes::Catalogue;

use super::crash;
use super::selector::Selected;
use super::settle::{Probe, Request, Settled, settle};
use super::transcript::{Ending, Printout, Transcript};
use crate::probe::probe_cases;

/// Prints the answers to parts 1 and 2.
type Style = fn(u32, u32) -> String;

fn printout(text: &str, ending: Ending) -> Printout {
    let mut printout = Printout { ending, ..Printout::default() };
    printout.output.write(text.as_bytes());
    printout.output.end_line();
    printout
}

fn settled(style: Style, pattern: Option<&Regex>) -> Vec<Settled> {
    let parts = [Part::One, Part::Two];
    let catalogue = Catalogue::new(PuzzleKind::Facility, &parts, 1, Vec::new());
    let probe = |case| {
        let [first, second] =
            parts.map(|part| rtg_mistakes::Case::part(case, part).unwrap().expected.unwrap());
        Probe { case, printout: printout(&style(first, second), Ending::Finished) }
    };
    let probes = probe_cases(&catalogue, true).into_iter().map(probe).collect_vec();
    settle(&probes, &parts.map(|part| Request { part, pattern, nth: None }))
}

/// What comes of each part in a `run`, in short.
fn describe(settled: &[Settled], run: &Printout) -> String {
    let one = |settled: &Settled| match settled {
        Settled::Read(selector) => match selector.read(run) {
            Selected::Answer(value) => {
                value.map_or_else(|| "none".to_owned(), |steps| steps.to_string())
            }
            Selected::Doubtful(_) => "doubtful".to_owned(),
            Selected::Nothing => "nothing".to_owned(),
        },
        Settled::Unclear(_) => "unclear".to_owned(),
        Settled::Constant(..) => "constant".to_owned(),
        Settled::NotPrinted => "-".to_owned(),
    };
    settled.iter().map(one).join(" ")
}

/// What is read from a run on a puzzle whose answers are 47 and 71.
#[track_caller]
fn assert_read(style: Style, expected: &str) {
    let settled = settled(style, None);
    let run = printout(&style(47, 71), Ending::Finished);
    assert_eq!(describe(&settled, &run), expected, "{}{settled:?}", style(47, 71));
}

fn progress(steps: u32) -> String {
    (0..=steps).map(|depth| format!("depth {depth}: {} in the queue\r", depth * 37 % 11)).collect()
}

fn path(steps: u32) -> String {
    (0..steps).map(|step| char::from(b'a' + (step * steps % 26) as u8)).collect()
}

#[test]
fn both_answers_are_found_in_every_usual_style() {
    let styles: [Style; 22] = [
        |a, b| format!("part 1: {a} time=0.0s\npart 2: {b} took 0.1s\n"),
        |a, b| format!("Part 1: {} keys, {a} steps\nPart 2: {b} of {}\n", a / 9, b * b),
        |a, b| format!("Steps to get all keys: {a}\nWith four robots it took {b} steps\n"),
        |a, b| format!("Fewest steps: {a}\nWith 4 more objects: {b}\n"),
        |a, b| {
            format!("Part 1: {a} ({0})\nPart 2: {b} ({0})\n", if a < 40 { "22ms" } else { "1.3s" })
        },
        |a, b| {
            format!("[{0}] {a} steps\n[{0}] {b} steps\n", if a < 40 { "22 ms" } else { "1.3 s" })
        },
        |a, b| format!("1> {a}\n2> {b}\n"),
        |a, b| format!("{a}\n{b}\n"),
        |a, b| format!("{a} {b}"),
        |a, b| format!("({a}, {b})\n"),
        |a, b| format!("Day 11\nPart 1: {a} (0.{a} s)\nPart 2: {b} ({} ms)\n", b + 3),
        |a, b| format!("part two = {b}\r\npart one = {a}\r\n"),
        |a, b| format!("11\n{a}\n{b}\n"),
        |a, b| format!("Test: 11\nSolution 1: {a}.0\nSolution 2: {b}.0\n"),
        |a, b| format!("\x1b[1;32m{a}\x1b[0m\n\x1b[1;32m{b}\x1b[0m\n"),
        |a, b| {
            format!("{}Answer: {a}\nTook {} ms\n{}Answer: {b}\n", progress(a), a + 1, progress(b))
        },
        |a, b| format!("{a} {}\n{b} {}\n", path(a), path(b)),
        |a, b| format!("{} {a}\n{} {b}\n", path(a), path(b)),
        |a, b| format!("{} takes {a} steps\n{} takes {b} steps\n", path(a), path(b)),
        |a, b| format!("{{\"part1\": {a}, \"states\": {}, \"part2\": {b}}}\n", a * 2),
        |a, b| {
            format!("p1 best {}\n", a + 8).repeat(a as usize % 3)
                + &format!("p1 best {a}\np2 best {b}\n")
        },
        |a, b| format!("{}\n{a}\n{b}\n", "1 ".repeat(5000)),
    ];
    for style in styles {
        assert_read(style, "47 71");
    }
}

#[test]
fn a_solver_that_prints_one_part_is_judged_on_that_part_alone() {
    assert_read(|a, _| format!("{a}\n"), "47 -");
    assert_read(|_, b| format!("{b}\n"), "- 71");
    assert_read(
        |a, _| format!("{a} steps\nvisited {} states in {} ms\n", 2 * a + 9, a + 25),
        "47 -",
    );
    assert_read(
        |a, _| format!("{}\n{}{a}\n", a + 20, format!("{}\n", a + 2).repeat(a as usize)),
        "47 -",
    );
}

#[test]
fn a_labelled_number_is_the_answer_whatever_its_value() {
    assert_read(|a, b| format!("Part 1: {b}\nPart 2: {a}\n"), "71 47");
    assert_read(|a, _| format!("Part 1: {a}\nPart 2: None\n"), "47 none");
    assert_read(|a, b| format!("{}Part 1: {}\nPart 2: {}\n", progress(a), a - 1, b * 9), "46 639");
}

#[test]
fn what_cannot_be_settled_is_left_to_the_user() {
    assert_read(|a, _| format!("Steps: {a}\nPath length: {}\n", a * 100), "47 unclear");
    assert_read(|a, b| format!("{}\n{a}\n{b}\n", a + 2), "unclear unclear");
    assert_read(|a, b| format!("Part 1 ({} pairs): {a}\nPart 2: {b}\n", a / 6), "unclear 71");
    assert_read(|a, b| format!("Part 1: {a}\nPart 2 (4 robots): {b}\n"), "47 unclear");
    assert_read(|a, b| format!("part1, part2 = ({a}, {b})\n"), "- unclear");
    assert_read(|a, _| format!("Part A: {a}\nPart B: {a}\n"), "47 unclear");
    assert_read(|a, _| format!("Part 1: {a}\nPart 2: 57\n"), "47 constant");
    assert_read(
        |a, _| format!("Day 11\nAnswer: 33\nTook {} ms\nvisited: {}\n", a + 2, a + 4),
        "constant constant",
    );
}

#[test]
fn a_pattern_decides_where_nothing_else_would() {
    let settled = settled(
        |a, b| format!("x={a} y={} y={}\n", a * 100, b * 100),
        Some(&Regex::new(r"y=(\d+)").unwrap()),
    );
    assert_eq!(describe(&settled, &printout("x=1 y=2 y=3", Ending::Finished)), "2 3");
}

#[test]
fn a_missing_or_an_extra_line_is_not_misread() {
    let settled = settled(|a, b| format!("{a}\n{b}\n"), None);
    for (text, ending, expected) in [
        ("None\n-1\n", Ending::Finished, "none none"),
        ("inf\n9223372036854775807\n", Ending::Finished, "none none"),
        ("No solution\n1,234\n", Ending::Finished, "doubtful nothing"),
        ("30\n33\n57\n", Ending::Finished, "doubtful doubtful"),
        ("1,234\n", Ending::Crashed("oops".to_owned()), "1234 nothing"),
        ("30\n37\n", Ending::Stopped, "doubtful doubtful"),
        ("33\n", Ending::Stopped, "33 nothing"),
    ] {
        assert_eq!(describe(&settled, &printout(text, ending)), expected, "{text}");
    }
}

#[test]
fn a_crash_is_shown_by_its_own_line_and_not_by_a_stack_frame() {
    for (text, message) in [
        ("Traceback:\n  File \"a.py\", line 3\n    raise Error\nKeyError: 0\n", "KeyError: 0"),
        (
            "thread 'main' panicked at src/main.rs:2:5:\nno key\nnote: run with RUST_BACKTRACE=1\n",
            "no key",
        ),
        ("TypeError: x is null\n    at onError (a.js:1)\n\nNode.js v22\n", "TypeError: x is null"),
        ("panic: no key\n\ngoroutine 1 [running]:\nmain.main()\nexit status 2\n", "panic: no key"),
    ] {
        assert_eq!(crash::message(&printout(text, Ending::Finished).output).unwrap(), message);
    }
}

#[test]
fn a_missing_file_is_found_in_the_words_of_each_language() {
    for message in [
        "FileNotFoundError: [Errno 2] No such file or directory: 'in/18'",
        "Error: ENOENT: no such file or directory, open '/scratch/copy/home/aoc/in/18'",
        "panic: open in/18: no such file or directory",
        "java.io.FileNotFoundException: in/18 (No such file or directory)",
    ] {
        assert_eq!(crash::missing_file(message, "/home/aoc".as_ref()), Some("in/18"));
    }
}

#[test]
fn a_transcript_stays_small_and_keeps_an_answer_between_floods() {
    let mut transcript = Transcript::default();
    for text in [progress(20_000), "Answer: 33\n".to_owned(), progress(20_000), "x".repeat(1 << 20)]
    {
        for chunk in text.as_bytes().chunks(4099) {
            transcript.write(chunk);
        }
    }
    transcript.end_line();
    assert!(transcript.lines().any(|line| line == "Answer: 33"));
    assert!(transcript.lines().map(str::len).sum::<usize>() < 2000);
}
