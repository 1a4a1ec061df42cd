//! Sets a guess against the answer: too high or too low, and whether its parity is possible.

use std::cmp::Ordering;

use itertools::Itertools;
use rtg_core::vault::Vault;
use rtg_core::{Answer, Puzzle};

/// If the guess `is_unexplained`, the summary says that no known mistake gives it.
pub(super) fn summary(
    puzzle: &Puzzle,
    answer: &Answer,
    guess: Option<u64>,
    is_unexplained: bool,
) -> String {
    let Some(guess) = guess else { return summary_of_no_plan(answer, is_unexplained) };
    let mut summary = match *answer {
        Answer::Solved { steps } => {
            let by = guess.abs_diff(steps.into());
            match guess.cmp(&steps.into()) {
                Ordering::Equal => return format!("{guess} is right."),
                Ordering::Less => format!(
                    "{guess} is too low by {by}: the program allows something illegal, or miscounts."
                ),
                Ordering::Greater => format!(
                    "{guess} is too high by {by}: the program misses a shorter plan, or miscounts."
                ),
            }
        }
        Answer::Stopped { lower_bound, .. } | Answer::Bounded { lower_bound, .. } => {
            if guess < u64::from(lower_bound) {
                format!("{guess} is too low: the answer is at least {lower_bound}.")
            } else {
                format!("Whether {guess} is right is unknown, since the search was stopped.")
            }
        }
        _ => return format!("{guess} is wrong: there is no legal plan at all."),
    };
    if is_unexplained {
        let parity = if guess.is_multiple_of(2) { "even" } else { "odd" };
        summary += " None of the known mistakes gave it in our runs.";
        summary += &if has_possible_parity(puzzle, guess) {
            format!(" That it is {parity} proves nothing: an {parity} answer is possible here.")
        } else {
            format!(" It is {parity}, and an {parity} answer is impossible here.")
        };
    }
    summary
}

fn summary_of_no_plan(answer: &Answer, is_unexplained: bool) -> String {
    let summary = match answer {
        Answer::Solved { .. } | Answer::Bounded { .. } => {
            "There is a plan, so the program misses some moves or states."
        }
        Answer::Stopped { .. } => {
            "Whether there is a plan is unknown, since the search was stopped."
        }
        _ => return "That is right: there is no plan.".to_owned(),
    };
    let rest = if is_unexplained {
        " None of the known mistakes kept our runs from finding a plan."
    } else {
        ""
    };
    format!("{summary}{rest}")
}

fn has_possible_parity(puzzle: &Puzzle, guess: u64) -> bool {
    let is_odd = guess % 2 == 1;
    match puzzle {
        // Each move changes the parity of the elevator's floor, and the last one ends on top.
        Puzzle::Facility(facility) => {
            let start = facility.start();
            is_odd == (!start.is_goal() && (facility.floors() - start.elevator()) % 2 == 1)
        }
        // Each step changes the colour of a chequered grid, and a robot ends on a key or stays put.
        Puzzle::Vault(vault) => {
            let robots = colours(vault, |tile| tile == b'@');
            let keys = colours(vault, |tile| tile.is_ascii_lowercase());
            // Two robots that each take an odd number of steps take an even number together.
            (!is_odd && (robots.len() > 1 || keys.is_empty()))
                || itertools::iproduct!(robots, keys).any(|(robot, key)| (robot != key) == is_odd)
        }
    }
}

/// The colour, 0 or 1, of each cell whose tile `is_wanted`, as on a chessboard.
fn colours(vault: &Vault, is_wanted: fn(u8) -> bool) -> Vec<usize> {
    let mut colours = Vec::new();
    for (row, tiles) in vault.rows().iter().enumerate() {
        colours.extend(tiles.bytes().positions(is_wanted).map(|column| (row + column) % 2));
    }
    colours
}
