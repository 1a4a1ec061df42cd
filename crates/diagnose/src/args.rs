//! The command line of `diagnose`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;
use itertools::Itertools;
use regex::Regex;
use rtg_cli::{Failure, OutputFlags, parse_duration, parse_part};
use rtg_core::{Part, PuzzleKind};

use crate::output::selector::Nth;
use crate::output::settle::{Request, quoted};

const EXAMPLES: &str = "\
Examples:
  diagnose -- python3 day11.py
      for a solver that opens its input, reads standard input, or takes a path
  diagnose -- ./day18 --input {}
      for one that wants the puzzle's path in place of the {}
  diagnose facility --ask
      for one whose puzzle is written into its code
  diagnose vault --write tests
      to save the puzzles and their answers in the folder `tests`

The solver runs with your rights, in a private copy of this folder. Give only
one that you would run yourself.

Exit status: 0 it passed, or failed only on puzzles unlike real inputs; 1 it is
wrong; 2 bad usage, or its answers could not be read; 3 it is too slow, or the
result is inconclusive; 130 interrupted.";

/// More runs at once than this would only use more memory, on a machine with that many cores.
const MOST_JOBS_BY_DEFAULT: usize = 8;

/// Run your own solver on many puzzles, find a small one that it gets wrong, and name the bug
#[derive(clap::Parser, Debug)]
#[command(version, after_long_help = EXAMPLES, max_term_width = 100)]
#[command(
    override_usage = "diagnose [PUZZLE] [OPTIONS] -- <COMMAND>...\n       diagnose <PUZZLE> --ask\n       diagnose <PUZZLE> --write <DIR>"
)]
pub struct Args {
    /// Which puzzle the solver is for: facility (2016 day 11), vault (2019 day 18), or your input
    /// file [default: found out by trying]
    #[arg(value_name = "PUZZLE")]
    words: Vec<PathBuf>,

    /// The command that runs your solver, without a shell. {} stands for the puzzle's path
    #[arg(last = true, conflicts_with_all = ["ask", "write"])]
    pub command: Vec<OsString>,

    /// Instead of running the solver, show you puzzles and ask what it gives for each
    #[arg(long, conflicts_with_all = ["write", "expect"])]
    pub ask: bool,

    /// Instead of running the solver, save the puzzles and their answers in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["save", "json"])]
    pub write: Option<PathBuf>,

    /// Judge only this part [default: each part that the solver prints]
    #[arg(long, value_parser = parse_part())]
    pub part: Option<Part>,

    /// Try the solver first on this puzzle, such as your real input
    #[arg(long, value_name = "FILE")]
    pub expect: Option<PathBuf>,

    /// Save the puzzle that the solver fails on as this new file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    /// Exit with 0 only if the solver never failed, and finished every part on a puzzle of real
    /// size
    #[arg(long)]
    pub strict: bool,

    /// Do not show the right answers or the best plans
    #[arg(long, conflicts_with = "write")]
    pub hide_answers: bool,

    /// The seed for the order of the elements' names, and for the random mazes
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// The file that the solver always opens. Each puzzle is written to a copy of it, so yours is
    /// not touched [default: found among the files that read as a puzzle]
    #[arg(long, value_name = "FILE", help_heading = "The solver")]
    pub file: Vec<PathBuf>,

    /// Like --file, for the file in which it expects the puzzle already changed for part 2
    #[arg(long, value_name = "FILE", help_heading = "The solver")]
    pub split_file: Vec<PathBuf>,

    /// A pattern for an answer in its output, like 'steps: (\d+)'. Give one for each part
    /// [default: worked out from its first runs]
    #[arg(long, value_name = "REGEX", help_heading = "The solver")]
    answer: Vec<Regex>,

    /// Which match of each --answer counts: last, 1, or 1/2 for the first of exactly two
    #[arg(long, value_name = "WHICH", requires = "answer", help_heading = "The solver")]
    nth: Vec<Nth>,

    /// Run it in this folder and not in a copy, one run at a time. What it writes there stays
    #[arg(long, conflicts_with_all = ["file", "split_file", "jobs"], help_heading = "The solver")]
    pub in_place: bool,

    /// Leave out the line break at the end of each puzzle
    #[arg(long, help_heading = "The solver")]
    pub no_final_newline: bool,

    /// The time for the whole diagnosis
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_duration, help_heading = "Limits")]
    pub time_limit: Duration,

    /// The time for one run [default: a third of the whole]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    run_limit: Option<Duration>,

    /// How many runs may go on at once [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64), help_heading = "Limits")]
    jobs: Option<u8>,

    #[command(flatten)]
    pub output: OutputFlags,
}

/// A file that the solver may open, by its path from the current folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InputFile {
    pub path: PathBuf,
    /// Whether it holds the puzzle as it is changed for part 2.
    pub is_split: bool,
}

impl InputFile {
    /// The flag that names it.
    pub fn flag(&self) -> String {
        let flag = if self.is_split { "--split-file" } else { "--file" };
        format!("{flag} {}", quoted(&self.path.to_string_lossy()))
    }
}

impl Args {
    /// The parts to be judged. `--answer` names them by how often it is given.
    pub fn parts(&self) -> Vec<Part> {
        match (self.part, self.answer.len()) {
            (Some(part), _) => vec![part],
            (None, 1) => vec![Part::One],
            (None, _) => vec![Part::One, Part::Two],
        }
    }

    /// The parts to be judged, each with what the flags say about its answer.
    pub fn requests(&self) -> Vec<Request<'_>> {
        let request = |part| {
            let index = usize::from(part == Part::Two && self.answer.len() == 2);
            Request { part, pattern: self.answer.get(index), nth: self.nth.get(index).copied() }
        };
        self.parts().into_iter().map(request).collect()
    }

    pub fn run_limit(&self) -> Duration {
        self.run_limit.unwrap_or(self.time_limit / 3)
    }

    pub fn jobs(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // Runs in one folder would disturb each other.
        let default = if self.in_place { 1 } else { cores.min(MOST_JOBS_BY_DEFAULT) };
        self.jobs.map_or(default, usize::from)
    }

    /// The puzzle, if it is named.
    pub fn kind(&self) -> Option<PuzzleKind> {
        self.words.first()?.to_str()?.parse().ok()
    }

    /// The input file that is given in place of the puzzle's name.
    pub fn input(&self) -> Option<&Path> {
        self.words.first().filter(|_| self.kind().is_none()).map(PathBuf::as_path)
    }

    /// The files that `--file` and `--split-file` name.
    pub fn named_files(&self) -> Vec<InputFile> {
        let named = [(&self.file, false), (&self.split_file, true)].into_iter();
        named
            .flat_map(|(paths, is_split)| {
                paths.iter().cloned().map(move |path| InputFile { path, is_split })
            })
            .collect()
    }

    /// Refuses the combinations that clap cannot express.
    pub fn check(&self) -> Result<(), Failure> {
        let runs = !self.ask && self.write.is_none();
        let (kind, others) = self.words.split_at(usize::from(self.kind().is_some()));
        let refusal = match () {
            _ if runs && self.command.is_empty() => {
                let [kind, command] = [kind, others]
                    .map(|words| words.iter().map(|word| format!(" {}", word.display())).join(""));
                let command = if command.is_empty() { " python3 day11.py" } else { &command };
                &format!(
                    "give the solver's command after `--`, as in `diagnose{kind} --{command}`, or use --ask or --write"
                )
            }
            _ if self.words.len() > 1 || self.input().is_some_and(|path| !path.is_file()) => {
                "before the `--`, give only `facility`, `vault` or your input file"
            }
            _ if self.answer.len() > 2 => "--answer can be given once for each part",
            _ if !self.nth.is_empty() && self.nth.len() != self.answer.len() => {
                "give --nth once for each --answer"
            }
            _ if self.file.iter().any(|file| self.split_file.contains(file)) => {
                "--file and --split-file name the same file; for a solver that takes either maze, use --split-file alone with --part 2"
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(refusal.to_owned()))
    }
}
