//! Where the answers are found in the many ways of printing them, and where they are not.

use regex::Regex;
use rtg_core::{Part, PuzzleKind};
use rtg_diagnosis::{Catalogue, Reply};

use super::learn::{Learnt, Probe, constant_number, learn, learn_from_one_answer};
use super::transcript::{Ending, Printout, Transcript};

/// Prints the answers to parts 1 and 2.
type Style = fn(u32, u32) -> String;

fn printout(text: &str, ending: Ending) -> Printout {
    let mut printout = Printout { ending, ..Printout::new() };
    printout.output.write(text.as_bytes());
    printout.output.end_line();
    printout
}

fn with_probes<T>(style: Style, then: impl FnOnce(&[Probe]) -> T) -> T {
    let catalogue = Catalogue::new(PuzzleKind::Facility, &[Part::One, Part::Two], 1, Vec::new());
    let probe = |case| {
        let [first, second] = [Part::One, Part::Two]
            .map(|part| rtg_diagnosis::Case::key(case, part).unwrap().expected.unwrap());
        Probe { case, printout: printout(&style(first, second), Ending::Finished) }
    };
    then(&catalogue.probes(true).into_iter().map(probe).collect::<Vec<_>>())
}

fn learnt(style: Style) -> Vec<Learnt> {
    with_probes(style, |probes| learn(probes, |_| None))
}

/// What is read from a run on a puzzle whose answers are 47 and 71.
fn read(style: Style) -> Vec<(Part, Reply)> {
    let run = printout(&style(47, 71), Ending::Finished);
    learnt(style).iter().map(|learnt| (learnt.part, learnt.slot.read(&run))).collect()
}

fn progress(steps: u32) -> String {
    (0..=steps).map(|depth| format!("depth {depth}: {} in the queue\r", depth * 37 % 11)).collect()
}

fn path(steps: u32) -> String {
    (0..steps).map(|step| char::from(b'a' + (step * steps % 26) as u8)).collect()
}

#[test]
fn both_answers_are_found_in_every_usual_style() {
    let styles: [Style; 15] = [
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
        assert_eq!(
            read(style),
            [(Part::One, Reply::Steps(47)), (Part::Two, Reply::Steps(71))],
            "{}",
            style(1, 2)
        );
    }
}

#[test]
fn a_solver_that_prints_one_part_is_judged_on_that_part_alone() {
    let styles: [(Style, Part); 6] = [
        (|a, _| format!("{a}\n"), Part::One),
        (|_, b| format!("{b}\n"), Part::Two),
        (|a, _| format!("{a} steps\nvisited {} states in {} ms\n", 2 * a + 9, a + 25), Part::One),
        (|a, _| format!("Steps: {a}\nPath length: {}\n", a + 1), Part::One),
        (|a, _| format!("Part 1: {a}\nPart 2: 57\n"), Part::One),
        (|a, _| format!("Part 1: {a}\nPart 2: None\n"), Part::One),
    ];
    for (style, part) in styles {
        assert_eq!(
            read(style),
            [(part, Reply::Steps(if part == Part::One { 47 } else { 71 }))],
            "{}",
            style(1, 2)
        );
    }
}

#[test]
fn answers_that_are_always_wrong_are_still_found() {
    let styles: [(Style, u32); 3] = [
        (|a, b| format!("{}\n{}\n", a + 1, b + 1), 1),
        (|a, b| format!("{}Part 1: {}\nPart 2: {}\n", progress(a), a + 1, b + 1), 1),
        (|a, b| format!("Part 1: {}\nPart 2: {}\n", a + 5, b + 5), 5),
    ];
    for (style, excess) in styles {
        assert_eq!(
            read(style),
            [(Part::One, Reply::Steps(47 + excess)), (Part::Two, Reply::Steps(71 + excess))]
        );
    }
}

#[test]
fn a_labelled_answer_counts_even_if_it_is_wrong_and_another_line_is_right() {
    fn layers(depth: u32) -> String {
        (0..=depth).map(|depth| format!("depth {depth} queue 7\n")).collect()
    }
    let after_progress: Style = |a, _| format!("{}Part 1: {}\n", layers(a), a - 1);
    assert_eq!(read(after_progress)[0], (Part::One, Reply::Steps(46)));
    let repeated: Style = |a, _| format!("Part A: {a}\nPart B: {a}\n");
    assert_eq!(read(repeated), [(Part::One, Reply::Steps(47)), (Part::Two, Reply::Steps(47))]);
}

#[test]
fn an_improvement_on_part_1_is_not_taken_for_part_2() {
    let one_part: Style =
        |a, _| format!("{}\n{}{a}\n", a + 20, format!("{}\n", a + 2).repeat(a as usize));
    assert_eq!(read(one_part), [(Part::One, Reply::Steps(47))]);
}

#[test]
fn a_time_a_count_or_a_constant_is_never_taken_for_an_answer() {
    let hard_coded: Style =
        |a, _| format!("Day 11\nAnswer: 33\nTook {} ms\nvisited: {}\n", a + 2, a + 4);
    assert!(learnt(hard_coded).is_empty());
    assert_eq!(with_probes(hard_coded, constant_number), Some(33));
}

#[test]
fn a_lone_answer_is_found_if_it_is_right_and_labelled() {
    // The smallest probe takes 3 steps.
    fn lone(steps: u32, answer: &str, otherwise: &str) -> String {
        if steps == 3 { answer } else { otherwise }.to_owned()
    }
    let styles: [(Style, bool); 7] = [
        (|a, _| lone(a, "Answer: 3", ""), true),
        (|a, _| lone(a, "3", "None"), true),
        (|a, _| lone(a, "Part 1: 3", "No solution"), true),
        (|a, _| lone(a, "Answer: 4", ""), false),
        (|a, _| lone(a, "Part 2: 3", ""), false),
        (|a, _| lone(a, "visited: 3", ""), false),
        (|_, _| "Answer: 3".to_owned(), false),
    ];
    for (style, is_found) in styles {
        let learnt = with_probes(style, |probes| learn_from_one_answer(probes, Part::One, None));
        let replies = learnt.map(|learnt| {
            [3, 47].map(|steps| learnt.slot.read(&printout(&style(steps, 0), Ending::Finished)))
        });
        assert_eq!(
            replies,
            is_found.then_some([Reply::Steps(3), Reply::NoPlan]),
            "{}",
            style(3, 0)
        );
    }
}

#[test]
fn a_run_that_prints_nothing_casts_no_doubt_on_the_others() {
    let slots = learnt(|a, _| if a == 3 { String::new() } else { format!("Answer: {a}\n") });
    assert!(!slots[0].slot.is_in_doubt(47, &printout("Answer: 49\n", Ending::Finished)));
}

#[test]
fn a_pattern_decides_where_nothing_else_would() {
    let style: Style = |a, _| format!("x={} y={}\n", a * 100, a * 1000);
    let pattern = Regex::new(r"y=(\d+)").unwrap();
    let learnt =
        with_probes(style, |probes| learn(probes, |part| (part == Part::One).then_some(&pattern)));
    assert_eq!(learnt[0].slot.read(&printout("x=1 y=2", Ending::Finished)), Reply::Steps(2));
}

#[test]
fn what_is_not_a_clear_answer_is_no_answer_or_is_not_judged() {
    let crashed = || Ending::Crashed("oops".to_owned());
    let slots = learnt(|a, b| format!("{a}\n{b}\n"));
    for (text, ending, replies) in [
        ("None\n-1\n", Ending::Finished, [Reply::NoPlan, Reply::NoPlan]),
        ("inf\n9223372036854775807\n", Ending::Finished, [Reply::NoPlan, Reply::NoPlan]),
        ("No solution\n", Ending::Finished, [Reply::NoPlan, Reply::NoPlan]),
        ("No solution\n1,234\n", Ending::Finished, [Reply::Unfinished, Reply::Unfinished]),
        ("1,234\n", crashed(), [Reply::Steps(1234), Reply::Crashed("oops".to_owned())]),
        ("33\n", Ending::Stopped, [Reply::Steps(33), Reply::Unfinished]),
    ] {
        let run = printout(text, ending);
        assert_eq!([slots[0].slot.read(&run), slots[1].slot.read(&run)], replies, "{text}");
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
