//! `verify`: checks a move list, and shows the first move that went wrong.

mod report;
mod stoppable_reader;
mod visits;
mod wastes;

use std::path::PathBuf;
use std::process::ExitCode;

use rtg_cli::{
    Failure, Flags, Input, Output, OutputFlags, Program, Sample, Session, Status, by_name, only_for,
};
use rtg_core::verify::{ListFormat, Report, Verdict, verify_all};
use rtg_core::{Guess, Part, Puzzle, PuzzleKind, Stop, Variant};
use rtg_logs::{LogOptions, LogReport, check_log};

use self::stoppable_reader::StoppableReader;
use self::wastes::Wastes;

const EXAMPLES: &str = "\
Examples:
  verify input.txt moves.txt
  verify input.txt moves.txt --part 2 --require-optimal
  solve input.txt --plan | verify input.txt -
  echo 'a, f, b' | verify maze.txt -
  python3 solver.py | verify input.txt - --visits --answer 35

For a facility, write one move on each line (`up tin generator, tin microchip`
or `down TM`), or the position after each move. For a vault, write the order of
the keys (`a, f, b` or `afb`), an order for each robot, or single steps (`URRD`).
Without --part, each part that the list has a plan for is checked.

Exit status: 0 legal and complete, or a consistent log; 1 illegal, incomplete or
faulty; 2 bad usage or input; 3 a limit kept the verdict unknown; 130 interrupted.";

/// Check a move list for a facility or a vault, and show the first move that went wrong
#[derive(clap::Parser, Debug)]
#[command(version, after_long_help = EXAMPLES, max_term_width = 100, override_usage = "verify [OPTIONS] <PUZZLE> <MOVES>")]
struct Args {
    /// The puzzle's file, or - for standard input
    #[arg(value_name = "PUZZLE", required = true)]
    file: Option<PathBuf>,

    /// The file with the moves (or with --visits, the log), or - for standard input
    #[arg(required = true)]
    moves: Option<PathBuf>,

    /// Exit with 1 if the plan is longer than needed
    #[arg(long)]
    require_optimal: bool,

    /// Read MOVES as your solver's log, with a line `visit COST STATE` for each state it visits
    #[arg(long, conflicts_with = "require_optimal")]
    visits: bool,

    /// With --visits, the answer that your solver gave, or `none` if it found no plan
    #[arg(long, value_name = "N", requires = "visits", allow_negative_numbers = true)]
    answer: Option<Guess>,

    /// Do not show the puzzle's answer, or numbers that would give it away
    #[arg(long)]
    hide_answers: bool,

    /// How to read a facility's list, if it can be read in several ways; join values with commas
    #[arg(long, value_name = "HOW", value_delimiter = ',', value_parser = by_name::<ListFormat>())]
    list_format: Vec<ListFormat>,

    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    rtg_cli::main::<Args>()
}

impl Program for Args {
    const DAILY_FLAGS: &[&str] = &["part", "require-optimal", "visits", "answer"];

    fn output_flags(&self) -> &OutputFlags {
        &self.flags.output
    }

    fn hides_answers(&self) -> bool {
        self.hide_answers
    }

    fn run(&self, session: &Session, out: &mut Output) -> Result<Status, Failure> {
        let inputs = self.file.as_deref().map(Input).zip(self.moves.as_deref().map(Input));
        let Some((file, moves)) =
            inputs.filter(|(file, moves)| !(file.is_stdin() && moves.is_stdin()))
        else {
            return Err(Failure::Usage(
                "only one of PUZZLE and MOVES can be standard input".to_owned(),
            ));
        };
        let given = session.load(&self.flags, Some(file.0), Sample::Refused)?.puzzle;
        only_for(PuzzleKind::Facility, "--list-format", !self.list_format.is_empty(), &given)?;
        let puzzles: Vec<_> = self
            .variants(&given)
            .into_iter()
            .map(|variant| (variant, given.part(variant)))
            .collect();
        if let Some(&(_, Err(error))) = puzzles.first() {
            return Err(error.into());
        }
        let path = moves.0.to_owned();
        let monitor = session.start_monitor(&self.flags);
        let mut reader = StoppableReader::new(move || Input(&path).open(), &monitor)
            .map_err(|error| moves.refused(error.into()))?;
        if self.visits {
            let puzzles: Vec<_> = puzzles
                .into_iter()
                .filter_map(|(variant, puzzle)| Some((variant, puzzle.ok()?)))
                .collect();
            let checked = check_log(&puzzles, &mut reader, &self.log_options(), &monitor);
            let report = match (checked, reader.stopped()) {
                (Ok(report), _) => report,
                (Err(_), Some(cause)) => LogReport::unknown(cause),
                (Err(error), None) => return Err(moves.refused(error)),
            };
            return visits::write(&given, &report, self.flags.output.json, session, out);
        }
        let mut wastes = Wastes::new(self.flags.output.json);
        let on_waste = |variant, waste| {
            if !self.hide_answers {
                wastes.add(variant, &waste);
            }
        };
        let checked = verify_all(&puzzles, &mut reader, &self.list_format, &monitor, on_waste);
        let reports = checked.map_err(|error| {
            reader.stopped().map_or_else(|| moves.refused(error), Failure::from)
        })?;
        self.write_reports(&given, reports, wastes, session, out)
    }
}

impl Args {
    fn write_reports(
        &self,
        puzzle: &Puzzle,
        mut reports: Vec<Report>,
        wastes: Wastes,
        session: &Session,
        out: &mut Output,
    ) -> Result<Status, Failure> {
        if self.hide_answers {
            reports.iter_mut().for_each(Report::hide_answers);
        }
        session.clear_progress();
        for note in reports.iter().flat_map(|report| &report.notes) {
            session.note(note);
        }
        let worst = self.worst(&reports);
        if self.flags.output.json {
            report::json(puzzle, &reports, worst, wastes, out)?;
        } else {
            report::text(puzzle, &reports, wastes, out)?;
        }
        Ok(self.status(worst))
    }

    fn log_options(&self) -> LogOptions {
        LogOptions {
            answer: self.answer,
            formats: self.list_format.clone(),
            hides_answers: self.hide_answers,
        }
    }

    /// What the list may be checked against. A list without headings is for the first of these.
    fn variants(&self, given: &Puzzle) -> Vec<Variant> {
        let mut variants = given.variants(self.flags.part);
        if self.flags.part.is_none() {
            let others = given.variants(Some(Part::One));
            variants.extend(
                others.into_iter().filter(|other| given.is_part_two() || other.form.is_some()),
            );
        }
        variants
    }

    /// The first of the `reports` with the worst status. A plan that is shown to be at fault is
    /// worse than one that a limit left in doubt. There is always at least one report.
    fn worst<'r, 'a>(&self, reports: &'r [Report<'a>]) -> &'r Report<'a> {
        let has = |status| reports.iter().find(|report| self.status(report) == status);
        [Status::Interrupted, Status::No, Status::Limit]
            .into_iter()
            .find_map(has)
            .unwrap_or(&reports[0])
    }

    fn status(&self, report: &Report) -> Status {
        match report.verdict {
            _ if report.stopped == Some(Stop::Interrupted) => Status::Interrupted,
            Verdict::Optimal => Status::Answered,
            Verdict::Suboptimal | Verdict::Legal if !self.require_optimal => Status::Answered,
            Verdict::Legal | Verdict::Unknown => Status::Limit,
            Verdict::Suboptimal | Verdict::Incomplete | Verdict::Illegal => Status::No,
        }
    }
}
