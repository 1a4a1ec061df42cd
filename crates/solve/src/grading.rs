//! `--heuristic-program`: has users' programs estimate every state of a puzzle, and grades them.
//!
//! A program is a filter. It is given a line of JSON for the puzzle and one for each state, and
//! prints a number for each state. The graph and that input are made once for all programs.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rtg_cli::process::{Event, Process, Stream};
use rtg_cli::{Failure, Status};
use rtg_core::enumerate::{Grade, StateGraph};
use rtg_core::facility::Rules;
use rtg_core::text::quote::quote;
use rtg_core::{ExploreError, Monitor, Puzzle, PuzzleKind, Stats, Stop, Technique};
use rtg_render::report::Run;
use serde::Serialize;

use crate::args::Args;
use crate::program::Program;

/// A program that prints more than this for each state, or for one more, is stopped.
const MOST_BYTES_PER_STATE: usize = 64;
/// An error shows the last few lines of the output, as far as they are among its last bytes.
const LAST_LINES: usize = 3;
const LAST_BYTES: usize = 8 << 10;
const LONGEST_LINE: usize = 160;
/// Unless a flag sets its time, a program gets this long to start, and then this long for each state.
const USUAL_TIME: (Duration, Duration) = (Duration::from_secs(10), Duration::from_micros(100));

/// The first line of a program's input.
#[derive(Serialize)]
struct Opening {
    puzzle: PuzzleKind,
    #[serde(flatten)]
    rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
}

/// Why a program gave no estimates.
#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error("it cannot be run: {0}")]
    Io(#[from] io::Error),
    #[error("it was ended, since {0}")]
    Stopped(#[from] Stop),
    #[error("it failed with {0}")]
    Crashed(std::process::ExitStatus),
    #[error("it printed {0}, which is no number")]
    NoNumber(String),
    #[error("it printed too few numbers")]
    TooFew,
    #[error("it printed more than one number for each of the {0} states")]
    TooMany(usize),
}

/// What a program has printed. Of standard error, only the end is kept.
#[derive(Default)]
struct Printed {
    output: Vec<u8>,
    error: Vec<u8>,
}

/// A puzzle's states, and the same as a program's input.
struct Exam {
    graph: StateGraph,
    input: Arc<Vec<u8>>,
}

/// A run for each program on `puzzle`, and the exit status that they call for. The `time` for one
/// takes the place of the usual limit.
pub fn run_all(
    args: &Args,
    puzzle: &Puzzle,
    time: Option<Duration>,
    monitor: &Monitor,
) -> Result<(Vec<Run>, Status), Failure> {
    if args.programs.is_empty() {
        return Ok((Vec::new(), Status::Answered));
    }
    let exam = match Exam::new(puzzle, !args.no_symmetry, monitor) {
        Ok(exam) => exam,
        Err(ExploreError::Stopped(cause)) => {
            let reason =
                format!("it was not run: {cause} before the graph of all states was built");
            let refused = |program: &Program| program.run(args, puzzle, Err(reason.clone()));
            return Ok((args.programs.iter().map(refused).collect(), cause.into()));
        }
        Err(error) => return Err(Failure::Usage(error.to_string())),
    };
    let (to_start, per_state) = USUAL_TIME;
    let time = time.unwrap_or(to_start + per_state * exam.graph.ids().end);
    let run = |program: &Program| {
        let estimates = exam.estimates(program, &monitor.with_time_limit(time));
        let grade =
            |all: Vec<f64>| exam.graph.grade_by_id(|id| all[id as usize], &args.limit(monitor));
        program.run(args, puzzle, estimates.map(grade))
    };
    let runs: Vec<_> = args.programs.iter().map(run).collect();
    let status = |run: &Run| match &run.grade {
        Some(grade) if grade.admissible => Status::Answered,
        Some(_) => Status::No,
        None => Status::Failed,
    };
    let worst = runs.iter().map(status).fold(Status::Answered, Status::max);
    Ok((runs, worst))
}

impl Program {
    /// This program's row for `puzzle`, with its `grade` or the reason why it has none.
    fn run(&self, args: &Args, puzzle: &Puzzle, grade: Result<Grade, String>) -> Run {
        let missed = || "its estimates hide every plan from A*".to_owned();
        Run {
            kind: puzzle.kind(),
            technique: Technique::Search(args.method_of_programs(puzzle)),
            program: Some(self.command.clone()),
            answer: grade.clone().and_then(|grade| grade.answer.ok_or_else(missed)),
            stats: grade.as_ref().map_or(Stats::default(), |grade| grade.stats),
            time: grade.as_ref().map_or(Duration::ZERO, |grade| grade.time),
            grade: grade.ok(),
        }
    }
}

impl Exam {
    fn new(puzzle: &Puzzle, symmetry: bool, monitor: &Monitor) -> Result<Self, ExploreError> {
        let graph = StateGraph::new(puzzle, symmetry, monitor)?;
        let rows = if let Puzzle::Vault(vault) = puzzle { Some(vault.rows()) } else { None };
        let mut input = Vec::new();
        write_line(&Opening { puzzle: puzzle.kind(), rules: puzzle.rules(), rows }, &mut input);
        for id in graph.ids() {
            write_line(&graph.plain_state(id), &mut input);
            monitor.check(graph.bytes() + input.capacity())?;
        }
        Ok(Self { graph, input: Arc::new(input) })
    }

    /// The `program`'s estimate for each state, or else what went wrong, and where.
    fn estimates(&self, program: &Program, monitor: &Monitor) -> Result<Vec<f64>, String> {
        let mut printed = Printed::default();
        let ended = self.listen(program, &mut printed, monitor);
        let mut estimates = Vec::new();
        let read = self.read(&printed.output, &mut estimates);
        let trouble = match (ended, read) {
            (Ok(()), Ok(())) => return Ok(estimates),
            (Err(trouble @ Trouble::Io(_)), _) => return Err(trouble.to_string()),
            (Err(trouble), Ok(()) | Err(Trouble::TooFew)) | (_, Err(trouble)) => trouble,
        };
        let next = self.input.split(|&byte| byte == b'\n').nth(estimates.len() + 1);
        let place = next.filter(|line| !line.is_empty()).map(|line| {
            format!("; the first state without an estimate is {}", String::from_utf8_lossy(line))
        });
        let end = last_lines(&printed.error).or_else(|| last_lines(&printed.output));
        let end = end.map(|line| format!("; its output ends with `{line}`"));
        Err(format!("{trouble}{}{}", place.unwrap_or_default(), end.unwrap_or_default()))
    }

    /// Runs the `program` to its end, and adds to what it has `printed`.
    fn listen(
        &self,
        program: &Program,
        printed: &mut Printed,
        monitor: &Monitor,
    ) -> Result<(), Trouble> {
        monitor.check(0)?;
        let mut command = Command::new(&program.name);
        command.args(&program.arguments).stdin(Stdio::piped());
        let mut process = Process::start(command, None)?;
        process.feed(Arc::clone(&self.input))?;
        let states = self.graph.ids().len();
        while printed.output.len() <= MOST_BYTES_PER_STATE * (states + 1) {
            match process.next_event()? {
                Event::Printed(Stream::Output, bytes) => printed.output.extend(bytes),
                Event::Printed(Stream::Error, bytes) => {
                    printed.error.extend(bytes);
                    printed.error.drain(..printed.error.len().saturating_sub(LAST_BYTES));
                }
                Event::Exited(status) if status.success() => return Ok(()),
                Event::Exited(status) => return Err(Trouble::Crashed(status)),
                Event::Nothing => {}
            }
            monitor.check(0)?;
        }
        Err(Trouble::TooMany(states))
    }

    /// Adds the number on each line of the `output` to the `estimates`, up to the first fault.
    fn read(&self, output: &[u8], estimates: &mut Vec<f64>) -> Result<(), Trouble> {
        let states = self.graph.ids().len();
        let text = String::from_utf8_lossy(output);
        for line in text.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim) {
            let number = line.parse().ok().filter(|number: &f64| !number.is_nan());
            estimates.push(number.ok_or_else(|| Trouble::NoNumber(quote(line)))?);
            if estimates.len() > states {
                return Err(Trouble::TooMany(states));
            }
        }
        if estimates.len() < states { Err(Trouble::TooFew) } else { Ok(()) }
    }
}

fn write_line(value: &impl Serialize, text: &mut Vec<u8>) {
    // Writing plain data to memory cannot fail.
    _ = serde_json::to_writer(&mut *text, value);
    _ = writeln!(text);
}

/// The last lines of some `bytes`, safe to print. Indented ones are most likely stack frames.
fn last_lines(bytes: &[u8]) -> Option<String> {
    let end = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(LAST_BYTES)..]);
    let lines = end.lines().filter(|line| line.starts_with(|c: char| !c.is_whitespace()));
    let shown =
        lines.tail(LAST_LINES).map(|line| line.chars().take(LONGEST_LINE).collect::<String>());
    Some(rtg_core::escape(&shown.collect_vec().join(" / "))).filter(|text| !text.is_empty())
}
