//! Checks a solver's log against the true distances, and stops at the first line that is false.
//!
//! Each puzzle's `oracle` reads states and knows their distances. The `checker` tests each line as
//! it comes, under each `reading`. If the answer is too high though no line is false, `missed_move` finds where the
//! search left the last best plan.
//!
//! This crate serves this workspace's programs, and changes with them.
//!
//! ```
//! use rtg_core::{Monitor, Part, Settings};
//! use rtg_logs::{Fault, LogOptions, check_log};
//!
//! let puzzle = rtg_core::read(b"#b.A.@.a#", &Settings::default())?.puzzle;
//! let log = "visit 0 @ keys=\nvisit 2 a keys=a\nvisit 4 b keys=b\n";
//! let puzzles = [(Part::One.into(), puzzle)];
//! let report = check_log(&puzzles, log.as_bytes(), &LogOptions::default(), &Monitor::unlimited())?;
//! assert_eq!((report.fault, report.line), (Some(Fault::UnreachableState), Some(3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checker;
mod habits;
mod halt;
mod missed_move;
mod oracle;
mod read;
mod reading;
mod report;
#[cfg(test)]
mod tests;
mod text;
mod visited;

use std::io::Read;

use itertools::Itertools;
use rtg_search::Monitor;

use self::checker::Checker;
use self::halt::Halt;
use self::oracle::facility::FacilityOracle;
use self::oracle::vault::VaultOracle;
use self::read::entry::{Claim, LINE_HELP, LogEntry};
use self::read::stream::Log;
use self::read::vault_state::{has_place_for_each_robot, keys_in};
pub use self::report::{Fault, Habit, LogOptions, LogReport, LogVerdict, Picture};
pub use self::text::log_report;
use rtg_core::text::lines::Line;
use rtg_core::vault::{Flooder, Landmarks};
use rtg_core::{Puzzle, ReadError, Variant};

/// Checks the first search in `log` that begins at the start of one of the `puzzles`.
///
/// The log is read as a stream, in memory that grows with its distinct states.
pub fn check_log(
    puzzles: &[(Variant, Puzzle)],
    log: impl Read,
    options: &LogOptions,
    monitor: &Monitor,
) -> Result<LogReport, ReadError> {
    let pairs = puzzles.iter().map(|(_, puzzle)| match puzzle {
        Puzzle::Facility(facility) => facility.pairs() as usize,
        Puzzle::Vault(_) => 0,
    });
    let mut log = Log::open(log, pairs.max().unwrap_or(0));
    let mut other_start = None;
    while log.peek()?.is_some() {
        match check_search(puzzles, &mut log, options, monitor) {
            Ok(mut report) => {
                if report.fault.is_some() && report.variant != puzzles[0].0 {
                    let clue = format!(
                        "{} was checked, since the log begins with its start. If you meant another part, \
                         your solver misreads the input.",
                        report.variant
                    );
                    report.clues.insert(0, clue);
                }
                return Ok(report);
            }
            Err(Halt::Stopped(cause)) => {
                return Ok(LogReport { variant: puzzles[0].0, ..LogReport::unknown(cause) });
            }
            Err(Halt::Unreadable(error)) => return Err(log.with_truncation_help(error)),
            Err(Halt::OtherStart(error)) => _ = other_start.get_or_insert(error),
        }
        log.skip_search(|entry| puzzles.iter().any(|(_, puzzle)| may_begin_search(entry, puzzle)))?;
    }
    Err(other_start.unwrap_or_else(no_visit))
}

/// Whether `text` is meant as a line of a log, be it a valid one or not.
pub fn is_entry(text: &str) -> bool {
    !matches!(LogEntry::of(Line { number: 1, text: text.trim_end() }), Ok(None))
}

fn no_visit() -> ReadError {
    ReadError::empty("no line of the log is `visit COST STATE`").with_help(LINE_HELP)
}

/// Whether a search of `puzzle` could begin with `entry`. A memoised search can begin anywhere.
fn may_begin_search(entry: &LogEntry, puzzle: &Puzzle) -> bool {
    match (entry.claim, puzzle) {
        (Claim::Reached(cost), _) => cost == 0,
        (Claim::Left(_), Puzzle::Vault(vault)) => {
            has_place_for_each_robot(entry.state, vault.grid()) == Some(true)
        }
        (Claim::Left(_), Puzzle::Facility(_)) => false,
    }
}

/// Checks the search that `log` goes on with, if it begins at the start of one of the `puzzles`.
fn check_search(
    puzzles: &[(Variant, Puzzle)],
    log: &mut Log,
    options: &LogOptions,
    monitor: &Monitor,
) -> Result<LogReport, Halt> {
    let is_part_open = !puzzles.iter().map(|(variant, _)| variant.part).all_equal();
    let first = log.peek()?.ok_or_else(no_visit)?;
    // The parts of a vault differ in their robots, so the first line tells which one is meant.
    let has_its_robots = |(_, puzzle): &&(Variant, Puzzle)| matches!(puzzle, Puzzle::Vault(vault) if has_place_for_each_robot(first.state, vault.grid()) == Some(true));
    let &(variant, ref puzzle) =
        puzzles.iter().find_or_first(has_its_robots).ok_or_else(no_visit)?;
    let Puzzle::Vault(vault) = puzzle else {
        let oracles = puzzles.iter().filter_map(|(variant, puzzle)| match puzzle {
            Puzzle::Facility(facility) => {
                Some((*variant, FacilityOracle::new(facility, options, monitor)))
            }
            Puzzle::Vault(_) => None,
        });
        return Checker { oracles: oracles.collect(), is_part_open, options, monitor }.check(log);
    };
    // Our own traces list some keys as `free=`, and treat those keys and their doors as floor.
    let free = keys_in(first.free, vault.grid()).map_err(|error| first.locate(error))?;
    let reduced = vault.grid().without(free, |_, key| free.contains(key));
    Flooder::run(&reduced, monitor, |flooder| {
        let landmarks = Landmarks::new(flooder);
        let oracles = vec![(variant, VaultOracle::new(vault, &landmarks, monitor))];
        Checker { oracles, is_part_open, options, monitor }.check(log)
    })?
}
