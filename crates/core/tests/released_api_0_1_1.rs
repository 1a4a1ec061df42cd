//! A program that uses each public item that release 0.1.1 added. It has to compile and pass
//! unchanged.
#![cfg(test)]

use std::error::Error;
use std::fmt::Debug;
use std::time::Duration;

use rtg_core::enumerate::{CheckpointError, Enumeration};
use rtg_core::facility::{self, Facility};
use rtg_core::mistakes::{Finding, Mistake, explain, explain_no_plan};
use rtg_core::vault::{self, Heading, Leg, Vault};
use rtg_core::verify::{Verdict, verify_steps};
use rtg_core::{
    Algorithm, Answer, Heuristic, Method, Monitor, Part, Puzzle, PuzzleKind, Settings, Step, Stop,
};

fn small_facility() -> Facility {
    Facility::new([("tin", 2, 1), ("zinc", 3, 1)], 1, &Settings::default()).unwrap()
}

fn small_vault() -> Vault {
    Vault::new(&["bA@.a"]).unwrap()
}

/// This compiles only while the types keep their traits.
const _: () = {
    const fn is_value<T: Clone + Debug + Send + Sync>() {}
    const fn is_plain<T: Copy + Debug + Eq + Send + Sync>() {}
    const fn is_error<T: Error + Eq + Send + Sync>() {}
    is_value::<(vault::Position, facility::BuildError)>();
    is_plain::<(Heading, vault::Move, vault::Violation, vault::BuildError)>();
    is_error::<facility::BuildError>();
    is_error::<vault::BuildError>();
    is_error::<vault::Violation>();
};

#[test]
fn setters() {
    let settings = Settings::default()
        .with_kind(PuzzleKind::Facility)
        .with_floors(5)
        .with_capacity(None)
        .with_extra_pairs(1)
        .with_allow_unsafe_start(true);
    let Settings { kind, floors, capacity, extra_pairs, allow_unsafe_start, .. } = settings;
    assert_eq!((kind, floors, capacity), (Some(PuzzleKind::Facility), Some(5), None));
    assert_eq!((extra_pairs, allow_unsafe_start), (1, true));

    let method = Method::default()
        .with_algorithm(Algorithm::Diagram)
        .with_heuristic(Heuristic::Walls)
        .with_symmetry(false);
    let heuristic = method.heuristic.map(Heuristic::name);
    assert_eq!(
        (method.algorithm.name(), heuristic, method.symmetry),
        ("diagram", Some("walls"), false)
    );
}

#[test]
fn names() {
    let mistakes: Vec<_> = Mistake::ALL.iter().map(|mistake| mistake.name()).collect();
    assert!(mistakes[14..].starts_with(&[
        "one-floor-unchecked",
        "arrival-only",
        "safety-by-counts",
        "no-pair-rides",
        "no-pair-down",
        "never-two-down",
        "never-one-up",
        "two-up-one-down",
        "visited-without-elevator",
        "visited-old-floor",
        "visited-totals",
        "pair-dropped",
        "nearest-key",
        "visited-keys-only",
        "visited-per-robot",
        "seen-on-push",
        "fewest-legs",
    ]));
    assert_eq!((Verdict::ALL[5], Verdict::Unknown.name()), (Verdict::Unknown, "unknown"));
}

#[test]
fn data_that_is_refused() {
    let refusal = Facility::new([("tin", 0, 1)], 1, &Settings::default()).unwrap_err();
    assert_eq!(refusal, facility::BuildError::NoSuchFloor(0));
    let refusal = Vault::new(&["@?"]).unwrap_err();
    assert_eq!(refusal, vault::BuildError::UnknownTile { row: 0, column: 1 });
}

#[test]
fn walking_a_facility() {
    let (facility, monitor) = (small_facility(), Monitor::unlimited());
    let position = facility.start();
    assert_eq!(position.distance(&monitor), Ok(Some(11)));
    let plan: Vec<facility::Move> = position.best_plan(&monitor).unwrap().unwrap();
    assert_eq!((plan.len(), &plan[..1]), (11, &position.legal_moves()[..]));
}

#[test]
fn walking_a_vault() {
    let (vault, monitor) = (small_vault(), Monitor::unlimited());
    let mut position: vault::Position = vault.start();
    let step = vault::Move::new(1, Heading::Right);
    assert_eq!((step.robot, step.heading), (1, Heading::Right));
    assert_eq!(position.legal_moves(), [step]);
    let shut = position.apply(&vault::Move::new(1, Heading::Left));
    assert_eq!(shut, Err(vault::Violation::ShutDoor('a')));
    assert_eq!(position.distance(&monitor), Ok(Some(6)));

    let plan: Vec<Leg> = position.best_plan(&monitor).unwrap().unwrap();
    assert_eq!(position.next_legs(&monitor).unwrap(), plan[..1]);
    for step in plan.iter().flat_map(Leg::moves) {
        position.apply(&step).unwrap();
    }
    assert!(position.is_goal() && position.robots().eq([(0, 0)]));
    assert_eq!(position.keys_held().collect::<String>(), "ab");
}

#[test]
fn solving_and_verifying() {
    let (puzzle, monitor) = (Puzzle::from(small_facility()), Monitor::unlimited());
    assert_eq!(puzzle.choices_without_symmetry(&monitor).unwrap().len(), 1);
    let solution = puzzle.solve(&Method::default(), &monitor).unwrap();
    assert_eq!(solution.unproven_plan(), None::<&[Step]>);
    let steps: Result<Vec<Step>, Stop> = solution.plan_within(&monitor).collect();
    let report = verify_steps(&puzzle, steps.unwrap(), &monitor, drop).unwrap();
    assert!(report.verdict == Verdict::Optimal && !report.read_as.is_empty());
}

#[test]
fn enumerating() {
    let (vault, monitor) = (small_vault(), Monitor::unlimited());
    let start = || Enumeration::by_keys(&vault, &monitor).unwrap();
    let (mut walk, mut checkpoint) = (start(), Vec::new());
    walk.advance(&monitor).unwrap();
    walk.save(&mut checkpoint).unwrap();
    assert_eq!(start().resume_within(&checkpoint[..], &monitor).unwrap().layers(), [1, 1]);
    assert!(matches!(CheckpointError::from(Stop::Time), CheckpointError::Stopped(Stop::Time)));
}

#[test]
fn explaining() {
    let (puzzle, monitor) = (Puzzle::from(small_facility()), Monitor::unlimited());
    let (answer, each) = (Answer::Solved { steps: 11 }, Duration::MAX);
    let diagnosis = explain_no_plan(&puzzle, Part::One, &answer, each, &monitor).unwrap();
    assert!(diagnosis.explanations.contains(&Mistake::NeverOneUp));
    let diagnosis = explain(&puzzle, Part::One, &answer, 12, each, &monitor).unwrap();
    assert!(matches!(diagnosis.findings[0], Finding { detail: None, .. }));
}
