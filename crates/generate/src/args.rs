//! The command line of `generate`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::value_parser;
use rtg_cli::OutputFlags;
use rtg_core::Puzzle;
use rtg_core::facility::Rules;

const EXAMPLES: &str = "\
Examples:
  generate facility --pairs 4 --seed 7 > exercise.txt
  generate maze --size 21 --keys 7 --json       with its answers
  generate facility --pairs 2..6 --steps 10..40 --count 50 --out set

The puzzle goes to standard output, and its answers to standard error. The same
seed gives the same puzzle on every machine.

Exit status: 0 generated, 1 too few such puzzles were found, 2 bad usage, 3 a
puzzle could not be solved within the limits of time and memory.";

/// Print a seeded random facility or vault with its answers, or write a set of them
#[derive(clap::Parser, Debug)]
#[command(version, after_long_help = EXAMPLES, max_term_width = 100)]
pub struct Args {
    #[command(subcommand)]
    pub recipe: Option<Recipe>,

    /// The seed of the random puzzle. Further puzzles use the seeds after it
    #[arg(long, value_name = "N", default_value_t = 1, global = true)]
    pub seed: u64,

    /// Keep only puzzles whose answer to part 1 is from A to B
    #[arg(long, value_name = "A..B", value_parser = range(0, u32::MAX), global = true)]
    pub steps: Option<RangeInclusive<u32>>,

    /// How many different puzzles to write
    #[arg(long, value_name = "N", default_value_t = 1, requires = "out", value_parser = value_parser!(u32).range(1..=100_000), global = true)]
    pub count: u32,

    /// Write the puzzles into this folder, with answers.csv
    #[arg(long, value_name = "DIR", conflicts_with = "json", global = true)]
    pub out: Option<PathBuf>,

    /// Give the puzzles without their answers
    #[arg(long, global = true)]
    pub hide_answers: bool,

    #[command(flatten)]
    pub output: OutputFlags,
}

/// A kind of puzzle. A set takes the sizes of a range in turn.
#[derive(Clone, Debug, clap::Subcommand)]
pub enum Recipe {
    /// A facility with generators, microchips and an elevator (2016 day 11)
    Facility {
        /// The number of elements, each with a generator and a microchip. With --count, it can be
        /// a range such as 2..6
        #[arg(long, default_value = "5", value_parser = range(1, 2_000_000))]
        pairs: RangeInclusive<u32>,
        /// The number of floors, from 2 to 8
        #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(2..=8))]
        floors: u8,
        /// How many items the elevator holds, from 1 to 8
        #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(1..=8))]
        capacity: u8,
    },
    /// A vault (2019 day 18) of four mazes round an open centre
    #[command(alias = "vault")]
    Maze {
        /// The width and height in cells, from 17 to 4093. It is rounded up to one more than a
        /// multiple of 4
        #[arg(long, default_value_t = 81, value_parser = value_parser!(u16).range(17..=4093))]
        size: u16,
        /// How many walls to knock out, each of which makes a loop
        #[arg(long, default_value_t = 0)]
        loops: u32,
        /// The number of keys, of which some get a door. With --count, it can be a range such as
        /// 5..10
        #[arg(long, default_value = "26", value_parser = range(1, 26))]
        keys: RangeInclusive<u32>,
    },
    /// A vault that is one open room, with a few keys in locked alcoves
    Room {
        /// The width and height in cells, from 17 to 4096
        #[arg(long, default_value_t = 41, value_parser = value_parser!(u16).range(17..=4096))]
        size: u16,
        /// The number of keys. With --count, it can be a range such as 5..10
        #[arg(long, default_value = "26", value_parser = range(1, 26))]
        keys: RangeInclusive<u32>,
    },
}

/// A flag's parser for `5`, or `2..6` with both ends included, from `least` to `most`.
fn range(least: u32, most: u32) -> impl Fn(&str) -> Result<RangeInclusive<u32>, String> + Clone {
    move |text| {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if [least, first, last, most].is_sorted() => Ok(first..=last),
            _ => Err(format!("give a number or a range like 2..6, from {least} to {most}")),
        }
    }
}

impl Recipe {
    /// All the puzzles that `make` can give, up to names, if they are few enough to go through.
    pub fn every_puzzle(&self, seed: u64) -> Option<impl Iterator<Item = Puzzle>> {
        const MOST_PAIRS: u32 = 30;
        let &Self::Facility { ref pairs, floors, capacity } = self else { return None };
        let of_size = move |pairs| rtg_random::every_facility(pairs, seed).map(Puzzle::from);
        (Rules { floors, capacity } == Rules::STANDARD && *pairs.end() <= MOST_PAIRS)
            .then(|| pairs.clone().flat_map(of_size))
    }

    /// The puzzle of a `seed`, at the size whose `turn` it is.
    pub fn make(&self, turn: u32, seed: u64) -> Result<Puzzle, Box<dyn std::error::Error>> {
        let of =
            |sizes: &RangeInclusive<u32>| sizes.start() + turn % (sizes.end() - sizes.start() + 1);
        Ok(match *self {
            Self::Facility { ref pairs, floors, capacity }
                if (Rules { floors, capacity }) == Rules::STANDARD =>
            {
                rtg_random::facility(of(pairs), seed)?.into()
            }
            Self::Facility { ref pairs, floors, capacity } => {
                rtg_random::under_rules(floors, capacity, of(pairs), seed)?.into()
            }
            Self::Maze { size, loops, ref keys } => {
                rtg_random::maze(size, loops, of(keys) as u8, seed)?.into()
            }
            Self::Room { size, ref keys } => rtg_random::room(size, of(keys) as u8, seed)?.into(),
        })
    }
}
