//! Each mistake on a small input where it shows.

use std::time::Duration;

use itertools::Itertools;
use rtg_core::{Answer, Guess, Method, Monitor, Part, Puzzle, PuzzleKind, Settings};

use super::FaultySolver;
use super::facility::solver::FacilitySwitches;
use super::trial::Trial;
use super::vault::moves::Reach;
use super::vault::solver::{Estimate, Search, VaultSwitches};
use crate::{Catalogue, Explanation, explain};

fn puzzle(text: &str) -> Puzzle {
    rtg_core::read(text.as_bytes(), &Settings::default()).unwrap().puzzle
}

fn answer(puzzle: &Puzzle) -> Answer {
    puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap().answer
}

/// What is found for a `guess`, which is `None` for no plan.
fn diagnose(text: &str, part: Part, guess: impl Into<Option<u64>>) -> Explanation {
    let given = puzzle(text);
    let right = answer(&given.part(part).unwrap());
    let guess = Guess(guess.into());
    explain(&given, part.into(), &right, guess, Some(Duration::MAX), &Monitor::unlimited()).unwrap()
}

/// The runs of the plain solver on `puzzle`, with no fault switched on.
fn faultless_runs(puzzle: &Puzzle) -> Vec<Trial> {
    let monitor = &Monitor::unlimited();
    match puzzle {
        Puzzle::Facility(facility) => FacilitySwitches::CORRECT.solve(facility, monitor),
        Puzzle::Vault(vault) => {
            let search = Search::AStar(Estimate::FarthestKey);
            // Four robots that move by smaller steps than from key to key take too long.
            [Reach::Key, Reach::Landmark, Reach::Corner, Reach::Cell]
                .into_iter()
                .filter(|&reach| reach == Reach::Key || !puzzle.is_part_two())
                .flat_map(|reach| VaultSwitches { reach, search }.solve(vault, monitor))
                .collect()
        }
    }
}

/// The exact solvers are tested against naive models, and share no code with the plain ones.
#[test]
fn with_no_fault_the_plain_solvers_agree_with_the_exact_ones() {
    for kind in [PuzzleKind::Facility, PuzzleKind::Vault] {
        let catalogue = Catalogue::new(kind, &[Part::One, Part::Two], 1, Vec::new());
        for question in catalogue.questions().step_by(3) {
            let puzzle = question.case().puzzle.part(question.part()).unwrap();
            for trial in faultless_runs(&puzzle) {
                let printed = trial.unwrap().unwrap();
                assert_eq!(printed.steps, question.expected(), "{puzzle}");
                assert_eq!(printed.first_illegal_move, None, "{puzzle}");
            }
        }
    }
}

/// This stands for "no plan" in the table of wrong numbers.
const NO_PLAN: u64 = 0;
const PAIR_BELOW: &str = "F4 BM CM\nF3 BG CG\nF1 AG AM";
const THREE_CORNERS: &str = "\
..b####
.######
.....##
##.@.##
.....#a
.###.#.
c###...";
const ROBOTS_THAT_WAIT: &str = "\
.A.########
.#.########
.#c########
.##########
.....######
##.@.######
##.......#d
########.#.
####.Cb#.#.
####.###.#.
####...#.#.
####.#.#.#.
####a#.....";
const NEAR_AND_FAR: &str = "#b....@.a.......c#";
const CHIPS_ON_TOP: &str = "F4 cobaltM curiumM\nF1 cobaltG curiumG";

#[test]
fn each_mistake_gives_its_wrong_number() {
    use Part::*;
    // The input, the right answer, the wrong one, and what is wrong with the plan behind it.
    let cases = [
        ("off-by-one", "F1 AG AM", One, 3, 4, None),
        ("no-frying", CHIPS_ON_TOP, Two, 29, 27, Some("fries")),
        ("paired-generator-harmless", CHIPS_ON_TOP, Two, 29, 27, Some("fries")),
        ("empty-elevator", "F1 AG AM BG BM", One, 15, 9, Some("the elevator is empty")),
        ("carry-formula", CHIPS_ON_TOP, Two, 29, 27, None),
        ("plus-24", CHIPS_ON_TOP, Two, 29, 27, None),
        ("first-letter", CHIPS_ON_TOP, Two, 29, 27, Some("fries")),
        ("greedy-loads", "F4 AM\nF3 BG BM CG CM\nF2 AG DG DM\nF1 EG EM", One, 25, 27, None),
        ("score-window", "F3 AG AM BG BM\nF1 CG CM", Two, 35, 37, None),
        ("no-doors", "#c..b@B.a#", One, 11, 10, Some("row 1, column 7, door B is shut")),
        ("quadrants-alone", "#a.....@.B.c#\n#############\n#b.A.@#", Two, 20, 18, Some("is shut")),
        ("one-route", "#A.Cc.#\n##.d.@#\n#.b@.a#", Two, 6, 7, None),
        ("manhattan-sum", "#c@.d.ba#", One, 7, 11, None),
        ("longest-leg-estimate", "#d@...b@caCA#", Two, 5, 6, None),
        ("one-floor-unchecked", PAIR_BELOW, One, 9, 7, Some("on floor 4")),
        ("arrival-only", PAIR_BELOW, One, 9, 7, Some("fries")),
        ("safety-by-counts", "F4 BM CM\nF3 CG\nF2 BG\nF1 AG AM", One, 11, 9, Some("fries")),
        ("no-pair-rides", "F1 AG AM", One, 3, NO_PLAN, None),
        ("no-pair-down", PAIR_BELOW, One, 9, 15, None),
        ("never-two-down", PAIR_BELOW, One, 9, NO_PLAN, None),
        ("never-one-up", "F2 AM\nF1 AG", One, 3, NO_PLAN, None),
        ("two-up-one-down", "F2 AM\nF1 AG", One, 3, NO_PLAN, None),
        ("visited-without-elevator", "F3 BG BM\nF1 AG AM", One, 7, NO_PLAN, None),
        ("visited-old-floor", "F4 BM\nF3 CG CM\nF2 BG\nF1 AG AM", One, 11, 13, None),
        ("visited-totals", "F4 CG CM\nF3 BG BM\nF1 AG AM", One, 7, 9, None),
        ("pair-dropped", "F1 AG AM BG BM", One, 15, 3, None),
        ("nearest-key", "#b.@a......c#", One, 12, 14, None),
        ("visited-keys-only", NEAR_AND_FAR, One, 20, 24, None),
        ("visited-per-robot", ROBOTS_THAT_WAIT, Two, 50, 52, None),
        ("seen-on-push", THREE_CORNERS, One, 32, 34, None),
        ("fewest-legs", NEAR_AND_FAR, One, 20, 24, None),
    ];
    let solvers = [PuzzleKind::Facility, PuzzleKind::Vault].into_iter().flat_map(FaultySolver::all);
    itertools::assert_equal(
        cases.map(|case| case.0).into_iter().sorted(),
        solvers.map(FaultySolver::mistake).sorted().dedup(),
    );
    for (mistake, text, part, right, wrong, flaw) in cases {
        assert_eq!(answer(&puzzle(text).part(part).unwrap()).steps(), Some(right), "{mistake}");
        let diagnosis = diagnose(text, part, (wrong != NO_PLAN).then_some(wrong));
        let finding = diagnosis.findings.iter().find(|finding| finding.mistake == mistake);
        let illegal = finding.unwrap_or_else(|| panic!("{mistake}")).first_illegal_move.as_deref();
        assert_eq!(
            illegal.map(|said| flaw.is_some_and(|flaw| said.contains(flaw))),
            flaw.map(|_| true),
            "{mistake}"
        );
        assert!(diagnose(text, part, u64::from(right)).explanations.is_empty());
    }
}

#[test]
fn a_mistake_that_leaves_something_open_says_what_fits() {
    let diagnosis = diagnose("F3 BG BM\nF1 AG AM", Part::One, 3);
    let dropped = diagnosis.findings.iter().find(|finding| finding.mistake == "pair-dropped");
    assert_eq!(dropped.unwrap().detail.as_deref(), Some("pair 1 of the text"));
}

#[test]
fn no_plan_is_right_where_there_is_none() {
    let diagnosis = diagnose("#@.A.a#", Part::One, None);
    assert!(diagnosis.summary.starts_with("That is right") && diagnosis.explanations.is_empty());
}

#[test]
fn an_unexplained_number_is_placed_and_its_parity_judged() {
    for (text, guess, place, parity) in [
        ("F1 AG AM", 1, "too low by 2", "is possible"),
        ("F1 AG AM", 8, "too high by 5", "is impossible"),
        ("#a.@.b#", 9, "too high by 3", "is impossible"),
        ("#a.@b#", 9, "too high by 5", "is possible"),
    ] {
        let summary = diagnose(text, Part::One, guess).summary;
        assert!(summary.contains(place) && summary.contains(parity), "{summary}");
    }
}

#[test]
fn the_answer_to_the_other_part_is_named_first() {
    // Three pairs on the first floor take 27 moves, and part 2 adds two pairs to this one.
    let summary = diagnose("F1 AG AM", Part::One, 27).summary;
    assert!(summary.starts_with("That is the right answer to part 2"), "{summary}");
    let nearer =
        |guess| crate::nearer_part(&puzzle("F1 AG AM"), Guess(guess), &Monitor::unlimited());
    assert_eq!([None, Some(15), Some(16)].map(nearer), [Part::One, Part::One, Part::Two]);
}

#[test]
fn a_mistake_that_does_not_finish_is_named() {
    let given = puzzle("F1 AG AM BG BM");
    let monitor = &Monitor::unlimited().with_expansion_limit(1);
    let diagnosis =
        explain(&given, Part::One.into(), &answer(&given), Guess(Some(9)), None, monitor).unwrap();
    assert!(diagnosis.not_tried.contains(&"empty-elevator") && diagnosis.explanations.is_empty());
}
