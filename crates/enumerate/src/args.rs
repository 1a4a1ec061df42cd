//! The command line of `enumerate`.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use rtg_cli::{Flags, parse_duration};

const EXAMPLES: &str = "\
Examples:
  enumerate input.txt                          how many states are at each depth
  enumerate input.txt --no-symmetry --dump 2   the states two moves away
  enumerate input.txt --extra-pairs 1000 --count
  enumerate input.txt --extra-pairs 95 --checkpoint walk.checkpoint
  enumerate input.txt --states --json          the graph, with true distances
  enumerate maze.txt --part 2 --by keys
  enumerate maze.txt --max-depth 200 --svg chart.svg

Layer D is the states that are D moves from the start, and no fewer.

Exit status: 0 counted; 1 the start is unsafe, or there is no such part; 2 bad
usage, input or checkpoint; 3 a limit was reached; 130 interrupted.";

/// Count the states of a facility or a vault that are first reached at each depth
#[derive(clap::Parser, Debug)]
#[command(version, after_long_help = EXAMPLES, max_term_width = 100)]
pub struct Args {
    /// The puzzle's file, or - for standard input [default: piped input, else a built-in sample]
    pub file: Option<PathBuf>,

    /// What counts as one move in a vault
    #[arg(long, value_enum, default_value_t = By::Cells)]
    pub by: By,

    /// Tell a facility's elements apart; by default, states that differ only in names count once
    #[arg(long)]
    pub no_symmetry: bool,

    /// Stop counting after layer D
    #[arg(long, value_name = "D")]
    pub max_depth: Option<usize>,

    /// Print the states of layer D, sorted, one a line
    #[arg(long, value_name = "D", conflicts_with_all = ["count", "csv"])]
    pub dump: Option<usize>,

    /// Print only the total; for a solvable facility with the usual rules, it is known at once
    #[arg(long, conflicts_with_all = ["csv", "svg"])]
    pub count: bool,

    /// Print every state, with its distances from the start and to the goal, and its moves
    #[arg(long, conflicts_with_all = ["max_depth", "dump", "count", "svg", "checkpoint"])]
    pub states: bool,

    /// Print the hardest starts of a facility with this many pairs and these rules
    #[arg(long, conflicts_with_all = ["max_depth", "dump", "count", "svg", "checkpoint", "states", "csv", "no_symmetry"])]
    pub farthest: bool,

    /// With --states, print them as a graph in Graphviz DOT
    #[arg(long, requires = "states", conflicts_with_all = ["json", "csv"])]
    pub dot: bool,

    /// Print the layers, or the states, as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,

    /// Write a chart of the layers' sizes
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// How many threads to use; the counts never depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// Save the progress in FILE, and resume from there if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,

    /// How often to save the checkpoint; it is also saved at a limit, on Ctrl-C and at the end
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration, requires = "checkpoint")]
    pub checkpoint_every: Duration,

    #[command(flatten)]
    pub flags: Flags,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    /// A step to the next cell
    Cells,
    /// A walk to a new key
    Keys,
}

impl Args {
    /// Whether the output is for another program, so that remarks have to stay out of it.
    pub fn prints_data(&self) -> bool {
        self.flags.output.json || self.csv || self.dump.is_some() || self.states
    }

    /// The last layer to report.
    pub fn last_depth(&self) -> Option<usize> {
        self.max_depth.or(self.dump)
    }
}
