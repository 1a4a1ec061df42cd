//! The logs of naive solvers, right and wrong.

mod logs;
mod parts;

use rtg_core::vault::Vault;
use rtg_core::{Guess, Monitor, Part, Puzzle, ReadError, Settings, Variant};

use super::{LogOptions, LogReport, check_log};

const TWO_PAIRS: &str = "F3 BG\nF2 AG\nF1 E AM BM";

/// Checks a `log` for whichever of the `puzzles` it fits. An `answer` of `Some(None)` is no plan.
fn check_any(
    puzzles: &[(Variant, Puzzle)],
    log: &str,
    answer: Option<Option<u32>>,
) -> Result<LogReport, ReadError> {
    let options = LogOptions {
        answer: answer.map(|steps| Guess(steps.map(u64::from))),
        ..LogOptions::default()
    };
    check_log(puzzles, log.as_bytes(), &options, &Monitor::unlimited())
}

fn check(puzzle: &Puzzle, log: &str, answer: Option<Option<u32>>) -> Result<LogReport, ReadError> {
    check_any(&[(Part::One.into(), puzzle.clone())], log, answer)
}

fn puzzle(text: &str) -> Puzzle {
    rtg_core::read(text.as_bytes(), &Settings::default()).unwrap().puzzle
}

/// The puzzle that begins at `start`, safe or not.
fn facility_of(start: &rtg_naive::facility::Naive) -> Puzzle {
    let settings = Settings::default().with_floors(start.floors).with_capacity(start.capacity);
    let settings = settings.with_allow_unsafe_start(true);
    rtg_core::read(start.pairs().as_bytes(), &settings).unwrap().puzzle
}

fn vault_of(maze: &rtg_naive::vault::Naive) -> Puzzle {
    Vault::new(&maze.0).unwrap().into()
}

/// Checks that `error` points at `marked` on that `line`, and that it or its help `says` so much.
#[track_caller]
fn assert_points_at(error: &ReadError, line: usize, marked: &str, says: &str) {
    let place = error.place().unwrap_or_else(|| panic!("no place in: {error}"));
    assert_eq!((place.line, &place.excerpt[place.marked.clone()]), (line, marked), "{error}");
    let all =
        format!("{error}; {}", error.help(|advice| format!("{advice:?}")).unwrap_or_default());
    assert!(all.contains(says), "{all}");
}
