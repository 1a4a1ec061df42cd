//! `cargo xtask generate`: random puzzles. The same seed gives the same puzzle on every machine.

mod facility;
mod maze;

use clap::value_parser;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The flags of `cargo xtask generate`.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    recipe: Recipe,

    /// Which one of its kind
    #[arg(long, default_value_t = 1, global = true)]
    seed: u64,
}

/// A kind of puzzle. Each is solvable in both parts.
#[derive(Clone, Copy, Debug, clap::Subcommand)]
pub enum Recipe {
    /// A facility under the standard rules
    Facility {
        /// Elements, each with a generator and a microchip
        #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..=2_000_000))]
        pairs: u32,
    },
    /// Four mazes round an open centre, like the official ones unless they have loops
    Maze {
        /// Cells a side, rounded up to one more than a multiple of 4
        #[arg(long, default_value_t = 81, value_parser = value_parser!(u16).range(17..=4093))]
        size: u16,
        /// Walls to knock out
        #[arg(long, default_value_t = 0)]
        loops: u32,
        /// Keys, each with a door
        #[arg(long, default_value_t = 26, value_parser = value_parser!(u8).range(1..=26))]
        keys: u8,
    },
    /// An open room, with a few keys in locked alcoves
    Room {
        /// Cells a side
        #[arg(long, default_value_t = 41, value_parser = value_parser!(u16).range(17..=4096))]
        size: u16,
        /// Keys
        #[arg(long, default_value_t = 26, value_parser = value_parser!(u8).range(1..=26))]
        keys: u8,
    },
}

impl Recipe {
    /// The text of the puzzle with this `seed`.
    pub fn generate(self, seed: u64) -> String {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        match self {
            Self::Facility { pairs } => facility::generate(pairs, random),
            Self::Maze { size, loops, keys } => maze::maze(size.into(), loops, keys, random),
            Self::Room { size, keys } => maze::room(size.into(), keys, random),
        }
    }
}

/// Prints the puzzle.
pub fn run(args: &Args) -> anyhow::Result<()> {
    use std::io::Write;
    Ok(std::io::stdout().write_all(args.recipe.generate(args.seed).as_bytes())?)
}
