//! The command line of `solve`, and the methods and limits that its flags stand for.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use rtg_cli::{Failure, Flags, by_name, only_for, parse_duration};
use rtg_core::{Algorithm, Guess, Heuristic, Method, Monitor, Puzzle, PuzzleKind, Weight};

use crate::program::Program;

const EXAMPLES: &str = "\
Examples:
  solve input.txt                       both parts of either puzzle
  solve input.txt --part 1 --plan       the moves, in a form that verify reads
  solve input.txt --explain 27          which known mistakes give 27
  solve input.txt --compare             every algorithm and heuristic
  solve puzzles --csv > answers.csv     a row for each file and part
  solve --check answers.csv             whether those answers still hold
  solve input.txt --extra-pairs 1000000 a far larger facility
  solve maze.txt --svg replay.svg       an animated replay

Exit status: 0 answered, 1 no solution, 2 bad usage or input, 3 limit reached,
130 interrupted.";

pub const USUAL_TIME_PER_ROW: Duration = Duration::from_millis(600);
/// `--show` draws every item after every move, so its output grows with the square of the pairs.
const MOST_PAIRS_SHOWN: u32 = 1000;

/// Find the fewest steps for a facility (Advent of Code 2016 day 11) or a vault (2019 day 18)
#[derive(clap::Parser, Debug)]
#[command(version, after_long_help = EXAMPLES, max_term_width = 100)]
pub struct Args {
    /// Puzzle files, folders of them, or - for standard input [default: piped input, else a built-in sample]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Print the moves of an optimal plan
    #[arg(long)]
    pub plan: bool,

    /// Print the plan with a picture of the floors after each move, or with its route on the maze
    #[arg(long, conflicts_with = "json")]
    pub show: bool,

    /// Write an animated replay of the first part solved, as SVG
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Write the graph of a vault's keys, doors and junctions, in Graphviz DOT
    #[arg(long, value_name = "FILE")]
    pub graph: Option<PathBuf>,

    /// List every legal first move with the fewest steps that are left after it
    #[arg(long)]
    pub moves: bool,

    /// Count the optimal plans
    #[arg(long)]
    pub count_plans: bool,

    /// Write each state that the search visits for the first part solved, to a file or to - for standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,

    /// Say which well-known mistakes give the answer N on this puzzle; give `none` if your solver
    /// finds no plan
    #[arg(long, value_name = "N")]
    pub explain: Option<Guess>,

    /// Print a table of every algorithm with every heuristic, or of those that --algorithm and
    /// --heuristic name
    #[arg(long)]
    compare: bool,

    /// Grade the heuristic that this command works out, and run it in our A*. It may be repeated,
    /// and implies --compare
    #[arg(long = "heuristic-program", value_name = "COMMAND", conflicts_with_all = ["pddl", "check", "weight"], help_heading = "Search")]
    pub programs: Vec<Program>,

    /// The time limit for each row of --compare [default: 600ms], for each heuristic program
    /// [default: 10s, and 0.1ms for each state], or for each mistake that --explain
    /// tries [default: 2s, and for a vault at most 100,000 expansions]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub trial_limit: Option<Duration>,

    /// Write the first part as domain.pddl and problem.pddl in this folder, and solve nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["plan", "show", "svg", "graph", "moves", "count_plans", "trace", "explain", "compare", "json"])]
    pub pddl: Option<PathBuf>,

    /// Print CSV, with a row for each file and part, or for each row of --compare
    #[arg(long, conflicts_with_all = ["json", "plan", "show", "moves", "count_plans", "explain"], help_heading = "Many puzzles")]
    pub csv: bool,

    /// Solve the files in this table of answers again, and print each answer that differs
    #[arg(long, value_name = "CSV", help_heading = "Many puzzles")]
    #[arg(conflicts_with_all = ["files", "csv", "json", "plot", "plan", "show", "moves", "count_plans", "explain", "compare", "weight"])]
    pub check: Option<PathBuf>,

    /// Write an SVG chart of how the number of states expanded grows with the puzzles' size
    #[arg(long, value_name = "FILE", help_heading = "Many puzzles")]
    pub plot: Option<PathBuf>,

    /// How many files to work on at once; the results never depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256), help_heading = "Many puzzles")]
    pub threads: Option<u16>,

    /// Which search to run; all give the optimum. For --compare, join several with commas [default: auto]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = by_name::<Algorithm>(), help_heading = "Search")]
    algorithm: Vec<Algorithm>,

    /// Which lower bound guides the search. For --compare, join several with commas [default: the strongest that applies]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = by_name::<Heuristic>(), help_heading = "Search")]
    heuristic: Vec<Heuristic>,

    /// Run weighted A*, whose plan is at most W times as long as the best
    #[arg(long, value_name = "W", conflicts_with_all = ["explain", "count_plans", "svg"], help_heading = "Search")]
    weight: Option<Weight>,

    /// Try every order of a vault's keys, even those that cannot be best
    #[arg(long, help_heading = "Search")]
    no_pruning: bool,

    /// Stop each search after N expansions; unlike a time limit, this gives the same result on
    /// every machine
    #[arg(long, value_name = "N", help_heading = "Limits")]
    expansion_limit: Option<u64>,

    /// Keep apart the states of a facility that differ only in the names of their elements
    #[arg(long, help_heading = "Search")]
    pub no_symmetry: bool,

    /// Compare only the searches of a facility that use its symmetry
    #[arg(long, conflicts_with = "no_symmetry", help_heading = "Search")]
    symmetry: bool,

    /// Print states expanded, generated and stored, peak memory and time
    #[arg(long, help_heading = "Search")]
    pub stats: bool,

    #[command(flatten)]
    pub flags: Flags,
}

impl Args {
    /// Whether there is a row for each of several methods.
    pub fn compares(&self) -> bool {
        self.compare || !self.programs.is_empty()
    }

    /// The method that is a program's, but for its heuristic. It prunes no move of `puzzle`.
    pub fn method_of_programs(&self, puzzle: &Puzzle) -> Method {
        let astar =
            Method::default().with_algorithm(Algorithm::AStar).with_heuristic(Heuristic::None);
        astar.with_symmetry(!self.no_symmetry).with_pruning(puzzle.kind() != PuzzleKind::Vault)
    }

    /// The method that gives the answer. If several are named for `--compare`, it is the default.
    pub fn method(&self) -> Method {
        let method = Method::default()
            .with_algorithm(only(&self.algorithm).unwrap_or(Algorithm::Auto))
            .with_heuristic(only(&self.heuristic));
        self.adjust(method.with_symmetry(!self.no_symmetry))
    }

    /// `method` with the pruning and the weight that the flags give.
    fn adjust(&self, method: Method) -> Method {
        method.with_pruning(!self.no_pruning).with_weight(self.weight.unwrap_or(Weight::ONE))
    }

    /// The rows of `--compare` for `puzzle`: its methods that the search flags allow.
    pub fn rows(&self, puzzle: &Puzzle) -> Result<Vec<Method>, Failure> {
        let allowed = puzzle.methods().into_iter().filter(|row| self.allows(row));
        let rows: Vec<_> = match self.programs[..] {
            [] => allowed.map(|row| self.adjust(row)).collect(),
            _ => allowed.filter_map(|row| self.beside_programs(row, puzzle)).collect(),
        };
        if !rows.is_empty() {
            Ok(rows)
        } else if !self.programs.is_empty() {
            let cause =
                "no search that fits --algorithm and --heuristic has the states of a program";
            Err(Failure::Usage(cause.to_owned()))
        } else if self.names_several_methods() {
            Err(Failure::Usage(format!(
                "no search of this {} fits the given --algorithm and --heuristic",
                puzzle.kind()
            )))
        } else {
            // The flags name one method that is in no usual row, such as `diagram` for a facility.
            Ok(vec![self.method()])
        }
    }

    /// The `row` as it stands beside those of programs, if it can search the very same states. Unless
    /// other algorithms are named, it also has to be A*.
    fn beside_programs(&self, row: Method, puzzle: &Puzzle) -> Option<Method> {
        let Method { symmetry, pruning, .. } = self.method_of_programs(puzzle);
        let is_blind = row.heuristic == Some(Heuristic::None);
        let is_wanted =
            row.algorithm == Algorithm::AStar || self.algorithm.contains(&row.algorithm);
        let needs_no_pruning =
            is_blind && matches!(row.algorithm, Algorithm::AStar | Algorithm::IdaStar);
        (is_wanted && row.symmetry == symmetry && (pruning || needs_no_pruning))
            .then_some(row.with_pruning(pruning))
    }

    fn allows(&self, method: &Method) -> bool {
        let any_algorithm = self.algorithm.is_empty() || self.algorithm == [Algorithm::Auto];
        let needs_pruning = method.algorithm == Algorithm::Diagram
            || !matches!(method.heuristic, Some(Heuristic::None | Heuristic::Span));
        (any_algorithm || self.algorithm.contains(&method.algorithm))
            && (self.heuristic.is_empty()
                || method.heuristic.is_some_and(|own| self.heuristic.contains(&own)))
            && !(self.no_symmetry && method.symmetry)
            && (!self.symmetry || method.symmetry)
            && !(self.no_pruning && needs_pruning)
            && (self.weight.is_none() || method.algorithm == Algorithm::AStar)
    }

    fn names_several_methods(&self) -> bool {
        self.algorithm.len() > 1 || self.heuristic.len() > 1
    }

    /// `monitor` with the limit on expansions. It is for the main search and the rows of
    /// `--compare`, and not for the searches behind `--moves` or `--explain`.
    pub fn limit<'a>(&self, monitor: &Monitor<'a>) -> Monitor<'a> {
        monitor.with_expansion_limit(self.expansion_limit.unwrap_or(u64::MAX))
    }

    /// Whether there is one report for each of several files, or a table.
    pub fn is_batch(&self) -> bool {
        self.files.len() > 1
            || self.csv
            || self.plot.is_some()
            || self.check.is_some()
            || self.files.iter().any(|path| path.is_dir())
    }

    /// Refuses the combinations that clap cannot express.
    pub fn check_usage(&self) -> Result<(), Failure> {
        let refusal = if !self.compares() && self.names_several_methods() {
            "several algorithms or heuristics need --compare"
        } else if self.is_batch()
            && [&self.svg, &self.graph, &self.trace, &self.pddl].iter().any(|path| path.is_some())
        {
            "--svg, --graph, --trace and --pddl work on one puzzle, so they cannot go with several \
             files, a folder, --csv, --plot or --check"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(refusal.to_owned()))
    }

    /// The time limit that the flags give to each of that many `rows` of `--compare`. A limit for the
    /// whole run is shared out, so that the first rows do not use it all.
    pub fn time_per_row(&self, rows: usize) -> Option<Duration> {
        let parts = if self.flags.part.is_some() { 1 } else { 2 };
        self.trial_limit.or(self.flags.time_limit.map(|time| time / (parts * rows as u32 + 1)))
    }

    /// The time limit for one of our own rows, if no flag gives one. With a limit on expansions, or
    /// beside a program, no row depends on the clock.
    pub fn usual_time_per_row(&self) -> Duration {
        let is_by_work = self.expansion_limit.is_some() || !self.programs.is_empty();
        if is_by_work { Duration::MAX } else { USUAL_TIME_PER_ROW }
    }

    /// Whether the comparisons of several files are printed as one table.
    pub fn sums_up(&self) -> bool {
        let has_several = self.files.len() > 1 || self.files.iter().any(|path| path.is_dir());
        self.compares() && has_several && !self.csv && !self.flags.output.json
    }

    /// Whether anything but a comparison is asked about each puzzle.
    pub fn asks_for_details(&self) -> bool {
        self.plan
            || self.show
            || self.moves
            || self.count_plans
            || self.stats
            || self.explain.is_some()
    }

    /// Refuses flags that cannot apply to `puzzle`.
    pub fn check_against(&self, puzzle: &Puzzle) -> Result<(), Failure> {
        only_for(PuzzleKind::Vault, "--graph", self.graph.is_some(), puzzle)?;
        only_for(PuzzleKind::Vault, "--no-pruning", self.no_pruning, puzzle)?;
        only_for(PuzzleKind::Facility, "--no-symmetry", self.no_symmetry, puzzle)?;
        match puzzle {
            Puzzle::Facility(facility) if self.show && facility.pairs() > MOST_PAIRS_SHOWN => {
                Err(Failure::Usage(format!(
                    "--show draws at most {MOST_PAIRS_SHOWN} pairs; --plan has no limit"
                )))
            }
            _ => Ok(()),
        }
    }
}

/// The value in `values`, if there is exactly one.
fn only<T: Copy>(values: &[T]) -> Option<T> {
    if let &[value] = values { Some(value) } else { None }
}
