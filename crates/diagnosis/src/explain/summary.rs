//! Sets a guess against the answer: too high or too low, and whether its parity is possible.

use itertools::Itertools;
use rtg_core::{Answer, Puzzle};

pub(super) fn summary(
    puzzle: &Puzzle,
    answer: &Answer,
    guess: Option<u64>,
    is_unexplained: bool,
) -> String {
    let Some(guess) = guess else { return summary_of_no_plan(answer, is_unexplained) };
    let mut summary = match *answer {
        Answer::Solved { steps } if guess == u64::from(steps) => {
            return format!("{guess} is right.");
        }
        Answer::Solved { steps } if guess < u64::from(steps) => {
            format!(
                "{guess} is too low by {}: the program allows something illegal, or miscounts.",
                u64::from(steps) - guess
            )
        }
        Answer::Solved { steps } => {
            format!(
                "{guess} is too high by {}: the program misses a shorter plan, or miscounts.",
                guess - u64::from(steps)
            )
        }
        Answer::Stopped { lower_bound, .. } if guess < u64::from(lower_bound) => {
            format!("{guess} is too low: the answer is at least {lower_bound}.")
        }
        Answer::Stopped { .. } => {
            format!("Whether {guess} is right is unknown, since the search was stopped.")
        }
        _ => return format!("{guess} is wrong: there is no legal plan at all."),
    };
    if is_unexplained {
        let parity = if guess.is_multiple_of(2) { "even" } else { "odd" };
        summary += " None of the known mistakes gave it in our runs.";
        summary += &if has_possible_parity(puzzle, guess) {
            format!(" Its parity is possible: an {parity} number of steps is not ruled out.")
        } else {
            format!(
                " Its parity is impossible: a shortest plan cannot take an {parity} number of steps."
            )
        };
    }
    summary
}

fn summary_of_no_plan(answer: &Answer, is_unexplained: bool) -> String {
    let summary = match answer {
        Answer::Solved { .. } => "There is a plan, so the program misses some moves or states.",
        Answer::Stopped { .. } => {
            "Whether there is a plan is unknown, since the search was stopped."
        }
        _ => return "That is right: there is no plan.".to_owned(),
    };
    let rest = if is_unexplained {
        " None of the known mistakes lost every plan in our runs."
    } else {
        ""
    };
    format!("{summary}{rest}")
}

fn has_possible_parity(puzzle: &Puzzle, guess: u64) -> bool {
    let parity = (guess % 2) as u32;
    match puzzle {
        // Each move changes the parity of the elevator's floor, and the last one ends on top.
        Puzzle::Facility(facility) => {
            let start = facility.start();
            parity
                == if start.is_goal() {
                    0
                } else {
                    u32::from(facility.floors() - start.elevator()) % 2
                }
        }
        // Each step changes the colour of a chequered grid, and a robot ends on a key or stays put.
        Puzzle::Vault(vault) => {
            let rows = vault.rows();
            let colours = |is_wanted: fn(u8) -> bool| {
                let of_row = |(row, tiles): (usize, &String)| {
                    tiles
                        .bytes()
                        .positions(is_wanted)
                        .map(|column| (row + column) % 2)
                        .collect_vec()
                };
                rows.iter().enumerate().flat_map(of_row).collect_vec()
            };
            let robots = colours(|tile| tile == b'@');
            let keys = colours(|tile| tile.is_ascii_lowercase());
            let may_idle = robots.len() > 1 || keys.is_empty();
            // Two robots that each take an odd number of steps take an even number together.
            (parity == 0 && may_idle)
                || itertools::iproduct!(robots, keys)
                    .any(|(robot, key)| (robot + key) % 2 == parity as usize)
        }
    }
}
