//! Draws a puzzle for each seed in turn. It has to be solvable in the wanted steps, and to differ
//! from those before it by more than its names.

use std::collections::HashSet;
use std::time::Duration;

use itertools::Itertools;
use rtg_cli::Failure;
use rtg_core::{Answer, Method, Monitor, Puzzle, PuzzleKind, Variant};

use crate::args::{Args, Recipe};

/// The search for each answer gets this much time and memory.
const TIME_LIMIT: Duration = Duration::from_secs(30);
const MEMORY_LIMIT: usize = 2 << 30;
/// After this many tries in a row that do not fit, the next size is tried.
const MISSES_PER_TURN: u32 = 50;
/// After this many, chance is given up.
const MOST_MISSES: u32 = 2000;

pub struct Drawn {
    pub seed: u64,
    pub puzzle: Puzzle,
    pub text: String,
    /// The list is empty if the answers are hidden.
    pub answers: Vec<(Variant, Answer)>,
}

fn solve(puzzle: &Puzzle, variant: Variant) -> Result<Answer, Failure> {
    let monitor = Monitor::unlimited().with_time_limit(TIME_LIMIT).with_memory_limit(MEMORY_LIMIT);
    Ok(puzzle.part(variant)?.solve(&Method::default(), &monitor)?.answer)
}

/// Draws as many puzzles as are asked for. The sizes of a range take turns.
pub fn draw(args: &Args, recipe: &Recipe) -> Result<Vec<Drawn>, Failure> {
    let mut set = Set { args, drawn: Vec::new(), shapes: HashSet::new() };
    let mut turn = 0;
    while !set.is_full() && set.add_by_chance(recipe, &mut turn)? {}
    if set.is_full() {
        return Ok(set.drawn);
    }
    // Chance misses rare puzzles. Going through them all finds those, and proves how many there are.
    let all = recipe.every_puzzle(args.seed);
    let are_all = all.is_some();
    for puzzle in all.into_iter().flatten() {
        if set.add(puzzle)? && set.is_full() {
            return Ok(set.drawn);
        }
    }
    Err(Failure::TooFewPuzzles { asked: args.count as usize, found: set.drawn.len(), are_all })
}

struct Set<'a> {
    args: &'a Args,
    drawn: Vec<Drawn>,
    shapes: HashSet<Vec<u8>>,
}

impl Set<'_> {
    fn is_full(&self) -> bool {
        self.drawn.len() == self.args.count as usize
    }

    fn next_seed(&self) -> u64 {
        self.args.seed.wrapping_add(self.drawn.len() as u64)
    }

    /// Adds the first of the next seed's tries that fits. Returns whether one did.
    fn add_by_chance(&mut self, recipe: &Recipe, turn: &mut u32) -> Result<bool, Failure> {
        for (tried, seed) in (1..=MOST_MISSES).zip(rtg_random::tries(self.next_seed())) {
            let puzzle =
                recipe.make(*turn, seed).map_err(|error| Failure::Usage(error.to_string()))?;
            let is_added = self.add(puzzle)?;
            *turn += u32::from(is_added || tried % MISSES_PER_TURN == 0);
            if is_added {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds `puzzle` if it is new and fits. Returns whether it did.
    fn add(&mut self, puzzle: Puzzle) -> Result<bool, Failure> {
        let shape = without_names(&puzzle);
        if self.shapes.contains(&shape) {
            return Ok(false);
        }
        let Some(answers) = answers_if_it_fits(&puzzle, self.args)? else { return Ok(false) };
        self.shapes.insert(shape);
        self.drawn.push(Drawn {
            seed: self.next_seed(),
            text: puzzle.to_string(),
            puzzle,
            answers,
        });
        Ok(true)
    }
}

/// Bytes that two generated puzzles share just if a renaming of elements or keys makes them equal.
fn without_names(puzzle: &Puzzle) -> Vec<u8> {
    match puzzle {
        Puzzle::Facility(facility) => {
            let start = facility.start();
            let pairs = start.items().map(|(_, floor)| floor).tuples::<(u8, u8)>().sorted();
            pairs.flat_map(<[u8; 2]>::from).collect()
        }
        Puzzle::Vault(vault) => {
            let cells = vault.rows().concat().into_bytes();
            let keys = cells.iter().copied().filter(u8::is_ascii_lowercase).collect_vec();
            let renamed = |&cell: &u8| {
                let first = if cell.is_ascii_lowercase() { b'a' } else { b'A' };
                let nth = keys.iter().position(|key| key.eq_ignore_ascii_case(&cell));
                nth.map_or(cell, |nth| first + nth as u8)
            };
            cells.iter().map(renamed).collect()
        }
    }
}

/// The answers to show with `puzzle`. It is `None` if part 1 has no plan, or none of `--steps`.
fn answers_if_it_fits(
    puzzle: &Puzzle,
    args: &Args,
) -> Result<Option<Vec<(Variant, Answer)>>, Failure> {
    // Every generated vault has a plan, so it need not be solved just to find that out.
    if args.hide_answers && args.steps.is_none() && puzzle.kind() == PuzzleKind::Vault {
        return Ok(Some(Vec::new()));
    }
    let variants = puzzle.variants(None);
    let first = solve(puzzle, variants[0])?;
    let fits = match &args.steps {
        Some(range) => first.distance()?.is_some_and(|steps| range.contains(&steps)),
        None => first.distance() != Ok(None),
    };
    if !fits || args.hide_answers {
        return Ok(fits.then(Vec::new));
    }
    let mut answers = vec![(variants[0], first)];
    for &variant in &variants[1..] {
        answers.push((variant, solve(puzzle, variant)?));
    }
    Ok(Some(answers))
}
