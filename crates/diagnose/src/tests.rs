//! Diagnoses of simulated solvers with odd habits. The known mistakes are tested in `e2e`, with
//! solvers of their own.

use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rtg_core::{Monitor, Part, PuzzleKind, Settings};
use rtg_mistakes::{
    Case, Catalogue, Group, Interview, Observation, Question, Reply, Report, Verdict,
};

use crate::investigation::investigate;
use crate::investigation::mazes::more_cases;
use crate::solver::Solver;

const BOTH: &[Part] = &[Part::One, Part::Two];
const KINDS: [PuzzleKind; 2] = [PuzzleKind::Facility, PuzzleKind::Vault];

impl<F: Fn(&Question) -> Reply + Sync> Solver for F {
    fn ask(&self, questions: &[Question]) -> Vec<Observation> {
        let observe =
            |question: Question| Observation { reply: self(&question), question, time: None };
        questions.iter().cloned().map(observe).collect()
    }

    fn jobs(&self) -> usize {
        1
    }

    fn time_left(&self) -> f64 {
        1.0
    }
}

fn catalogue(kind: PuzzleKind, seed: u64) -> Catalogue {
    Catalogue::new(kind, BOTH, seed, more_cases(kind, seed))
}

fn diagnose(kind: PuzzleKind, solver: impl Fn(&Question) -> Reply + Sync) -> Report {
    investigate(&catalogue(kind, 1), &solver, Vec::new())
}

/// The verdict on the whole, and then on each part.
fn verdicts(report: &Report) -> Vec<Verdict> {
    std::iter::once(report.verdict).chain(report.parts.iter().map(|part| part.verdict)).collect()
}

fn right(question: &Question) -> Reply {
    question.expected().map_or(Reply::NoPlan, Reply::Steps)
}

/// Whether `question` is among one in that many, chosen without regard to any mistake.
fn is_one_in(question: &Question, modulus: usize) -> bool {
    let bytes = question.case().text.bytes().enumerate();
    let hash: usize = bytes.map(|(at, byte)| at * usize::from(byte) % 1009).sum();
    hash.is_multiple_of(modulus)
}

#[test]
fn each_case_has_the_answers_of_its_own_text_under_any_seed() {
    for kind in KINDS {
        for question in catalogue(kind, u64::MAX).questions() {
            let read =
                rtg_core::read(question.case().text.as_bytes(), &Settings::default()).unwrap();
            let solved = Case::solve(Group::Own, read.puzzle, &Monitor::unlimited());
            assert_eq!(solved.part(question.part()).unwrap().expected, question.expected());
        }
    }
}

#[test]
fn a_right_solver_passes_and_rules_out_every_mistake() {
    for kind in KINDS {
        let report = diagnose(kind, right);
        assert_eq!(verdicts(&report), [Verdict::Passed; 3]);
        assert!(report.not_ruled_out.is_empty(), "{:?}", report.not_ruled_out);
        assert!(report.groups.iter().all(|group| group.right == group.puzzles));
    }
}

#[test]
fn shrinking_keeps_the_kind_of_failure_and_the_official_puzzle() {
    let report = diagnose(PuzzleKind::Facility, |question| {
        match (question.case().size(), question.expected().unwrap()) {
            (1, _) => Reply::Crashed("no pair".to_owned()),
            (2, steps) => Reply::Steps(steps),
            (3, steps) => Reply::Steps(steps - 1),
            (_, steps) => Reply::Steps(steps + 7),
        }
    });
    let example = report.example.unwrap();
    assert_eq!(example.text.matches("generator").count(), 4);
    assert_eq!(example.got, example.expected.map(|steps| steps + 7));
    assert_eq!(example.official_text.unwrap().matches("generator").count(), 5);
}

#[test]
fn a_bug_that_is_not_known_gets_no_name() {
    for (kind, modulus) in KINDS.into_iter().cartesian_product([1, 2, 5]) {
        for excess in [Some(2), None] {
            let report = diagnose(kind, |question| match question.expected() {
                Some(steps) if is_one_in(question, modulus) => {
                    excess.map_or(Reply::NoPlan, |excess| Reply::Steps(steps + excess))
                }
                _ => right(question),
            });
            assert_eq!(report.verdict, Verdict::Wrong, "{kind} {modulus}");
            assert!(report.explanations.is_empty(), "{kind} {modulus}");
        }
    }
}

#[test]
fn a_search_that_finds_only_short_plans_gets_no_name() {
    for most_steps in [3, 5, 9] {
        let report = diagnose(PuzzleKind::Facility, |question| {
            if question.expected() <= Some(most_steps) { right(question) } else { Reply::NoPlan }
        });
        assert_eq!((report.verdict, report.explanations), (Verdict::Wrong, vec![]));
    }
}

#[test]
fn a_solver_that_needs_the_real_size_is_fragile_and_its_real_bug_is_still_named() {
    let on_small_puzzles = [Reply::Crashed("IndexError".to_owned()), Reply::Steps(1000)];
    for (kind, small) in KINDS.into_iter().cartesian_product(on_small_puzzles) {
        for (excess, verdict, causes) in
            [(0, Verdict::Fragile, vec![]), (1, Verdict::Wrong, vec!["off-by-one"])]
        {
            let report = diagnose(kind, |question| match question.expected() {
                Some(steps) if !question.case().is_undersized() => Reply::Steps(steps + excess),
                _ => small.clone(),
            });
            assert_eq!(report.verdict, verdict, "{kind} {small:?}");
            assert_eq!(report.explanations, causes, "{kind} {small:?}");
        }
    }
}

#[test]
fn running_out_of_time_is_slow_and_never_wrong() {
    let up_to = |pairs| {
        move |question: &Question| {
            if question.size() <= pairs { right(question) } else { Reply::TooSlow }
        }
    };
    let report = diagnose(PuzzleKind::Facility, up_to(4));
    assert_eq!(verdicts(&report), [Verdict::Slow; 3]);
    assert!(report.groups.iter().map(|group| group.unfinished).sum::<usize>() <= 6);

    let mut report = diagnose(PuzzleKind::Facility, up_to(5));
    assert_eq!(verdicts(&report), [Verdict::Passed, Verdict::Passed, Verdict::Slow]);
    report.require_real_size();
    assert_eq!(report.verdict, Verdict::Slow);
}

#[test]
fn a_part_without_clear_answers_is_no_pass() {
    for reply in [Reply::Unclear, Reply::TooSlow] {
        let report = diagnose(PuzzleKind::Facility, |question| {
            if question.part() == Part::One { right(question) } else { reply.clone() }
        });
        assert_eq!(
            verdicts(&report),
            [Verdict::Inconclusive, Verdict::Passed, Verdict::Inconclusive]
        );
    }
}

#[test]
fn a_crash_before_any_answer_is_blamed_on_no_part() {
    let report = diagnose(PuzzleKind::Facility, |question| match question.part() {
        _ if question.case().is_undersized() => right(question),
        Part::One => Reply::CrashedBeforeAnswering("KeyError".to_owned()),
        Part::Two => Reply::NotReached,
    });
    assert_eq!(verdicts(&report), [Verdict::Wrong, Verdict::Inconclusive, Verdict::Inconclusive]);
}

#[test]
fn a_failure_that_does_not_come_again_counts_only_if_it_is_a_wrong_number() {
    for (reply, verdict) in
        [(Reply::Steps(1), Verdict::Wrong), (Reply::NoPlan, Verdict::Inconclusive)]
    {
        let has_failed = AtomicBool::new(false);
        let report = diagnose(PuzzleKind::Facility, |question| {
            let is_right =
                question.case().is_undersized() || has_failed.swap(true, Ordering::Relaxed);
            if is_right { right(question) } else { reply.clone() }
        });
        let notes = report.notes.concat();
        assert_eq!((report.verdict, notes.contains("vary")), (verdict, verdict == Verdict::Wrong));
        assert!(!notes.contains("line break"));
    }
}

#[test]
fn neither_a_hang_on_loops_nor_a_failure_on_other_letters_makes_a_solver_slow() {
    let report = diagnose(PuzzleKind::Vault, |question| match question.case().group {
        Group::Loops => Reply::TooSlow,
        _ => right(question),
    });
    assert_eq!(report.verdict, Verdict::Passed);
    let report = diagnose(PuzzleKind::Vault, |question| match question.case().group {
        Group::FullSize => Reply::TooSlow,
        Group::OtherLetters => Reply::NoPlan,
        _ => right(question),
    });
    assert_eq!(verdicts(&report), [Verdict::Inconclusive; 3]);
}

fn interview(most_answers: usize, reply: impl Fn(&Question) -> Reply) -> Report {
    let catalogue = Catalogue::new(PuzzleKind::Facility, BOTH, 1, Vec::new());
    let mut interview = Interview::new(&catalogue);
    for _ in 0..most_answers {
        let Some(question) = interview.next_question() else { break };
        let reply = reply(&question);
        interview.record(question, reply);
    }
    interview.report()
}

#[test]
fn an_interview_passes_a_right_solver_but_not_on_three_answers() {
    let report = interview(usize::MAX, right);
    assert_eq!((report.verdict, report.not_ruled_out), (Verdict::Passed, vec![]));
    assert_eq!(interview(3, right).verdict, Verdict::Inconclusive);
}

#[test]
fn an_interview_with_a_slow_solver_offers_no_time_limit() {
    let report = interview(usize::MAX, |question| {
        if question.case().is_undersized() { right(question) } else { Reply::TooSlow }
    });
    assert!(verdicts(&report).contains(&Verdict::Slow));
    assert!(!report.lines().iter().join(" ").contains("--run-limit"));
}
