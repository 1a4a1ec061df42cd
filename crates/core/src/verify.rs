//! Checks a list of moves, and finds the first one that went wrong.
//!
//! Whether a move is legal is decided by each puzzle's plain rules alone. The solvers only grade
//! legal moves, so a plan's legality is reported even when the optimum is out of reach.
//!
//! ```
//! use rtg_core::verify::{Verdict, verify};
//! use rtg_core::{Monitor, Part, Settings};
//!
//! let puzzle = rtg_core::read(b"#c.B.a..@...b.#", &Settings::default())?.puzzle;
//! let report = verify(&puzzle, Part::One, "a, b, c".as_bytes(), &Monitor::unlimited(), |_| {})?;
//! assert_eq!(report.verdict, Verdict::Suboptimal);
//! assert_eq!((report.steps, report.optimal_steps, report.move_number), (21, Some(15), Some(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checker;
mod follow;
mod list;
mod reason;
mod replay;
mod report;
#[cfg(test)]
mod tests;

use std::io::Read;

use rtg_search::Monitor;

use self::checker::ListChecker;
pub use self::reason::Reason;
pub use self::report::{Report, Verdict, WalkedLeg, Waste};
use crate::text::notes::Notes;
pub use crate::text::position::convention::ListFormat;
use crate::vault::model::flood_fill::Flooder;
use crate::verify::list::vault::plan::{KeyOrders, ListedLeg, MOST_LEGS, RobotName, too_many_legs};
use crate::{NoSuchPart, Part, Puzzle, ReadError, Step, Variant};

/// Replays `list` on `puzzle`, which is its `part`. Of a list with both parts, that one is read.
///
/// The list is read as a stream, up to its first illegal move, in memory that does not depend on
/// its length. So a facility's wasteful moves are not collected, but handed to `on_waste` in order.
/// The `monitor` limits the grading, and in a very large puzzle also the replay.
pub fn verify<'a>(
    puzzle: &'a Puzzle,
    part: Part,
    list: impl Read,
    monitor: &Monitor,
    mut on_waste: impl FnMut(Waste<'a>),
) -> Result<Report<'a>, ReadError> {
    let on_waste = &mut |_, waste| on_waste(waste);
    let variants = [part.into()];
    let checker = ListChecker::new(&variants, vec![Ok(puzzle)], &[], monitor, on_waste);
    Ok(checker.check(list)?.swap_remove(0))
}

/// Like [`verify`], for every plan in `list` that is for one of the variants of a puzzle. A plan
/// without a heading is for the first. There is at least one report, and they are in the order of
/// the list. The `formats` choose among the ways to read a facility's list.
pub fn verify_all<'a>(
    puzzles: &'a [(Variant, Result<Puzzle, NoSuchPart>)],
    list: impl Read,
    formats: &[ListFormat],
    monitor: &Monitor,
    mut on_waste: impl FnMut(Variant, Waste<'a>),
) -> Result<Vec<Report<'a>>, ReadError> {
    if puzzles.is_empty() {
        return Err(ReadError::inconsistent("there is no puzzle to check the list against"));
    }
    let variants: Vec<_> = puzzles.iter().map(|&(variant, _)| variant).collect();
    let puzzles = puzzles.iter().map(|(_, puzzle)| puzzle.as_ref().map_err(|&error| error));
    ListChecker::new(&variants, puzzles.collect(), formats, monitor, &mut on_waste).check(list)
}

/// Like [`verify`], for a plan that is already made of `steps`. A step's `line` is its number.
///
/// A leg counts as its key, its robot and its length, as it does in a list. A step of the other
/// puzzle, or a leg to a key that the vault lacks, is an error. An item of another facility makes
/// its move illegal.
///
/// ```
/// use rtg_core::verify::{Verdict, verify_steps};
/// use rtg_core::{Method, Monitor, Settings};
///
/// let puzzle = rtg_core::read(b"F1 E tinG tinM", &Settings::default())?.puzzle;
/// let solution = puzzle.solve(&Method::default(), &Monitor::unlimited())?;
/// let report = verify_steps(&puzzle, solution.plan().take(2), &Monitor::unlimited(), drop)?;
/// assert_eq!((report.verdict, report.remaining), (Verdict::Incomplete, Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify_steps<'a>(
    puzzle: &'a Puzzle,
    steps: impl IntoIterator<Item = Step<'a>>,
    monitor: &Monitor,
    mut on_waste: impl FnMut(Waste<'a>),
) -> Result<Report<'a>, ReadError> {
    let foreign =
        |number: usize| ReadError::inconsistent(format!("step {number} belongs to another puzzle"));
    let numbered = (1..).zip(steps);
    let report = match puzzle {
        Puzzle::Facility(facility) => {
            replay::facility::replay(facility, monitor, &mut on_waste, |replay| {
                for (number, step) in numbered {
                    let Step::Move(ride) = step else { return Err(foreign(number)) };
                    if replay.play(ride, number).is_break() {
                        break;
                    }
                }
                Ok("steps".to_owned())
            })?
        }
        Puzzle::Vault(vault) => {
            let legs = numbered.map(|(line, step)| match step {
                _ if line > MOST_LEGS => Err(too_many_legs()),
                Step::Leg(leg) if vault.grid().keys.contains(leg.key) => {
                    let robot = Some(RobotName::Number(leg.robot() as u32));
                    Ok(ListedLeg { key: leg.key, line, robot, steps: Some(leg.steps()) })
                }
                _ => Err(foreign(line)),
            });
            let plan = KeyOrders { orders: vec![legs.collect::<Result<_, _>>()?], steps: None };
            let mut notes = Notes::default();
            let report = Flooder::run(vault.grid(), monitor, |flooder| {
                replay::vault::replay(vault, &plan, flooder, monitor, &mut notes)
            });
            Report { notes: notes.finish(), ..report.unwrap_or_else(Report::unknown) }
        }
    };
    Ok(Report { variant: puzzle.first_variant(None), ..report })
}
