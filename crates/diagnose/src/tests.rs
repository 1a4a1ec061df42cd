//! Diagnoses of simulated solvers: the right one, each faulty one, and some odd ones.

use std::sync::Mutex;

use itertools::Itertools;
use rtg_core::{Answer, Monitor, Part, Puzzle, PuzzleKind, Settings};

use rtg_diagnosis::*;

use crate::investigation::investigate;
use crate::solver::{Sizes, Solver};

fn new_catalogue(kind: PuzzleKind, parts: &[Part], seed: u64) -> Catalogue {
    Catalogue::new(kind, parts, seed, crate::mazes::more_cases(kind, seed))
}

const BOTH: &[Part] = &[Part::One, Part::Two];
const KINDS: [PuzzleKind; 2] = [PuzzleKind::Facility, PuzzleKind::Vault];

/// A solver that is a function, and that remembers its first failure.
struct Simulated<F> {
    reply: F,
    sizes: Sizes,
    first_failure: Mutex<Option<(Option<u32>, Reply)>>,
}

fn simulated<F: Fn(&Case, Part) -> Reply + Sync>(reply: F) -> Simulated<F> {
    Simulated { reply, sizes: Sizes::Any, first_failure: Mutex::default() }
}

impl<F: Fn(&Case, Part) -> Reply + Sync> Solver for Simulated<F> {
    fn run(&self, case: &Case, parts: &[Part]) -> Vec<Reply> {
        parts.iter().map(|&part| (self.reply)(case, part)).collect()
    }

    fn jobs(&self) -> usize {
        1
    }

    fn is_out_of_time(&self) -> bool {
        false
    }

    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn on_failure(&self, question: &Question, reply: &Reply) {
        self.first_failure.lock().unwrap().get_or_insert((question.expected(), reply.clone()));
    }
}

fn as_reply(answer: Option<u32>) -> Reply {
    answer.map_or(Reply::NoPlan, Reply::Steps)
}

fn right(case: &Case, part: Part) -> Reply {
    as_reply(case.key(part).unwrap().expected)
}

/// What the `nth` faulty solver gives. It is really run unless the catalogue has its answer.
fn faulty(nth: usize, case: &Case, part: Part) -> Reply {
    let key = case.key(part).unwrap();
    as_reply(key.predictions.get(nth).copied().unwrap_or_else(|| {
        let answer = key
            .expected
            .map_or(Answer::Unsolvable { reason: String::new() }, |steps| Answer::Solved { steps });
        FaultySolver::all(case.puzzle.kind())[nth]
            .predict(&case.puzzle, part, &answer, &Monitor::unlimited())
            .unwrap()
    }))
}

fn read(text: &str) -> Puzzle {
    rtg_core::read(text.as_bytes(), &Settings::default()).unwrap().puzzle
}

#[test]
fn the_catalogue_lists_every_small_facility_and_has_enough_probes() {
    let catalogue = new_catalogue(PuzzleKind::Facility, BOTH, 1);
    let count = |group| catalogue.cases().filter(|case| case.group == group).count();
    assert_eq!((count(Group::Official), count(Group::Small)), (75, 224));
    for (kind, tiny) in KINDS.into_iter().cartesian_product([true, false]) {
        assert_eq!(new_catalogue(kind, BOTH, 1).probes(tiny).len(), 4, "{kind} {tiny}");
    }
}

#[test]
fn each_case_has_the_answers_of_its_own_text_under_any_seed() {
    for (kind, seed) in KINDS.into_iter().cartesian_product([1, u64::MAX]) {
        let catalogue = new_catalogue(kind, BOTH, seed);
        for question in catalogue.questions() {
            let solved =
                Case::solve(Group::Own, read(&question.case().text), &Monitor::unlimited());
            assert_eq!(solved.key(question.part()).unwrap().expected, question.expected());
            assert!(
                [0, FaultySolver::all(kind).len()]
                    .contains(&question.case().key(question.part()).unwrap().predictions.len())
            );
        }
    }
}

#[test]
fn a_right_solver_passes_and_rules_out_every_mistake() {
    for kind in KINDS {
        let report = investigate(&new_catalogue(kind, BOTH, 1), &simulated(right));
        assert_eq!((report.verdict, report.not_ruled_out), (Verdict::Passed, vec![]));
        assert!(report.groups.iter().all(|group| group.right == group.puzzles));
    }
}

#[test]
fn every_known_mistake_is_caught_named_and_shrunk_to_a_failure_of_the_same_kind() {
    for kind in KINDS {
        let catalogue = new_catalogue(kind, BOTH, 1);
        for (nth, mistake) in
            FaultySolver::all(kind).iter().map(|solver| solver.mistake()).enumerate()
        {
            let solver = simulated(|case, part| faulty(nth, case, part));
            let report = investigate(&catalogue, &solver);
            let verdict = if mistake == "one-route" { Verdict::Fragile } else { Verdict::Wrong };
            assert_eq!(report.verdict, verdict, "{mistake}");
            assert!(
                report.explanations.contains(&mistake) && report.explanations.len() <= 3,
                "{mistake}: {report:?}"
            );

            // The example fails when it is read from its text and run afresh.
            let Example { part, text, expected, got, .. } = report.example.unwrap();
            let case = Case::solve(Group::Own, read(&text), &Monitor::unlimited());
            assert_eq!(
                (right(&case, part), faulty(nth, &case, part)),
                (as_reply(expected), as_reply(got)),
                "{mistake}"
            );
            assert_ne!(expected, got, "{mistake}");
        }
    }
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    // Too high with four pairs or more, and wrong in each other way with fewer.
    let solver = simulated(|case: &Case, part| {
        match (case.size(), case.key(part).unwrap().expected.unwrap()) {
            (1, _) => Reply::Crashed("no pair".to_owned()),
            (2, _) => Reply::NoPlan,
            (3, steps) => Reply::Steps(steps - 1),
            (_, steps) => Reply::Steps(steps + 7),
        }
    });
    let example =
        investigate(&new_catalogue(PuzzleKind::Facility, BOTH, 1), &solver).example.unwrap();
    assert_eq!(
        (example.text.matches("generator").count(), example.got),
        (4, example.expected.map(|steps| steps + 7))
    );
    assert!(example.text.ends_with("The fourth floor contains nothing relevant.\n"));
    assert!(matches!(*solver.first_failure.lock().unwrap(), Some((Some(_), Reply::Steps(_)))));
}

#[test]
fn a_bug_that_is_not_known_gets_no_name() {
    for (kind, modulus) in KINDS.into_iter().cartesian_product(2..12) {
        let solver = simulated(|case: &Case, part| {
            let is_hit = case
                .text
                .bytes()
                .enumerate()
                .map(|(at, byte)| at * usize::from(byte) % 1009)
                .sum::<usize>()
                % modulus
                == 0;
            as_reply(case.key(part).unwrap().expected.map(|steps| steps + 2 * u32::from(is_hit)))
        });
        let report = investigate(&new_catalogue(kind, BOTH, 1), &solver);
        assert_eq!(
            (report.verdict, report.explanations),
            (Verdict::Wrong, vec![]),
            "{kind} {modulus}"
        );
    }
}

#[test]
fn a_solver_that_needs_the_real_size_is_fragile_and_its_real_bug_is_still_named() {
    for (kind, sizes) in KINDS.into_iter().cartesian_product([Sizes::Any, Sizes::OfficialOnly]) {
        let catalogue = new_catalogue(kind, BOTH, 1);
        let diagnose = |reply: &(dyn Fn(&Case, Part) -> Reply + Sync)| {
            let at_full_size = |case: &Case, part| {
                if [5, 81].contains(&case.size()) {
                    reply(case, part)
                } else {
                    Reply::Crashed("IndexError".to_owned())
                }
            };
            investigate(&catalogue, &Simulated { sizes, ..simulated(at_full_size) })
        };
        let report = diagnose(&right);
        assert_eq!((report.verdict, report.explanations), (Verdict::Fragile, vec![]));
        let report = diagnose(&|case, part| faulty(0, case, part));
        assert_eq!((report.verdict, report.explanations), (Verdict::Wrong, vec!["off-by-one"]));
    }
}

#[test]
fn running_out_of_time_is_never_a_wrong_answer() {
    let catalogue = new_catalogue(PuzzleKind::Facility, BOTH, 1);
    let up_to_three_pairs =
        |case: &Case, part| if case.size() <= 3 { right(case, part) } else { Reply::Unfinished };
    let report = investigate(&catalogue, &simulated(up_to_three_pairs));
    assert!(report.verdict == Verdict::Inconclusive && report.example.is_none());
    assert!(report.groups.iter().map(|group| group.unfinished).sum::<usize>() <= 4);

    let part_one =
        |case: &Case, part| if part == Part::One { right(case, part) } else { Reply::Unfinished };
    let report = investigate(&catalogue, &simulated(part_one));
    assert!(report.verdict == Verdict::Passed && report.notes[0].contains("part 2"));
    assert!(report.not_ruled_out.contains(&"plus-24"));
}

#[test]
fn right_answers_among_unreadable_ones_are_no_pass() {
    let catalogue = new_catalogue(PuzzleKind::Facility, BOTH, 1);
    let mostly_readable = |case: &Case, part| match right(case, part) {
        Reply::Steps(steps) if steps % 5 == 0 => Reply::Unreadable,
        reply => reply,
    };
    let report = investigate(&catalogue, &simulated(mostly_readable));
    assert!(report.groups.iter().any(|row| row.group == Group::Official && row.right >= 3));
    assert!(report.verdict == Verdict::Inconclusive && report.reason.contains("not be read"));

    let part_one =
        |case: &Case, part| if part == Part::One { right(case, part) } else { Reply::Unreadable };
    let report = investigate(&catalogue, &simulated(part_one));
    assert!(report.verdict == Verdict::Passed && report.notes[0].contains("part 2"));
}

#[test]
fn a_failure_that_does_not_come_again_is_not_held_against_a_solver() {
    let is_first = Mutex::new(true);
    let flaky = |case: &Case, part| {
        if std::mem::take(&mut *is_first.lock().unwrap()) {
            Reply::Steps(1)
        } else {
            right(case, part)
        }
    };
    assert_eq!(
        investigate(&new_catalogue(PuzzleKind::Facility, BOTH, 1), &simulated(flaky)).verdict,
        Verdict::Passed
    );
}

fn interview(catalogue: &Catalogue, reply: impl Fn(&Case, Part) -> Reply) -> Report {
    let mut interview = Interview::new(catalogue);
    while let Some(question) = interview.next_question() {
        let reply = reply(question.case(), question.part());
        interview.record(question, reply);
    }
    interview.report()
}

#[test]
fn ten_questions_tell_the_facility_mistakes_apart_wherever_any_can() {
    let kind = PuzzleKind::Facility;
    let catalogue = new_catalogue(PuzzleKind::Facility, BOTH, 1);
    let solvers = 0..FaultySolver::all(kind).len();
    for nth in solvers.clone() {
        let is_alike = |&other: &usize| {
            catalogue.questions().all(|question| {
                question.case().key(question.part()).unwrap().predictions[other]
                    == question.case().key(question.part()).unwrap().predictions[nth]
            })
        };
        let alike = solvers
            .clone()
            .filter(is_alike)
            .map(|other| FaultySolver::all(kind)[other].mistake())
            .dedup()
            .collect_vec();
        let report = interview(&catalogue, |case, part| faulty(nth, case, part));
        assert_eq!(report.explanations, alike);
    }
    let report = interview(&catalogue, right);
    assert_eq!((report.verdict, report.not_ruled_out), (Verdict::Passed, vec![]));
}
