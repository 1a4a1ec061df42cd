//! `diagnose`: runs someone's own solver, finds a small puzzle that it gets wrong, and names the
//! bug.
//!
//! `rtg-mistakes` holds the puzzles and judges the answers. This program can `run` the solver and
//! read its `output`. A few runs `probe` how to drive it, and then the `investigation` chooses the
//! puzzles, and its `log` is checked on one that it fails. Instead of running a solver, it can also `ask` a person, or write `files`.

mod args;
mod ask;
mod driver;
mod files;
mod investigation;
mod log;
mod output;
mod probe;
mod run;
mod solver;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::ExitCode;

use itertools::Itertools;
use rtg_cli::{
    Failure, Input, Output, OutputFile, OutputFlags, Program, Replaces, Session, Status,
};
use rtg_core::{Monitor, PuzzleKind, Settings};
use rtg_mistakes::{Case, Evidence, Group, Report, Verdict};

use self::args::{Args, InputFile};
use self::driver::Driver;
use self::investigation::investigate;
use self::investigation::mazes::catalogue;
use self::output::settle::{flags, quoted};
use self::probe::discovery::{discover, unknown_puzzle};
use self::run::runner::Runner;
use self::run::workspace::Delivery;

const NO_LOG: &str = "Its log on that puzzle was not checked, since it was empty or too long.";

fn main() -> ExitCode {
    rtg_cli::main::<Args>()
}

impl Program for Args {
    const DAILY_FLAGS: &[&str] = &["part", "ask", "save"];

    fn output_flags(&self) -> &OutputFlags {
        &self.output
    }

    fn hides_answers(&self) -> bool {
        self.hide_answers
    }

    fn run(&self, session: &Session, out: &mut Output) -> Result<Status, Failure> {
        self.check()?;
        let save = self
            .save
            .as_deref()
            .map(|path| OutputFile::claim(path, Replaces::Nothing))
            .transpose()?;
        let own = self
            .expect
            .as_deref()
            .or(self.input())
            .map(|path| self.read_own_puzzle(path))
            .transpose()?;
        let kind = self.kind().or(own.as_ref().map(|case| case.puzzle.kind()));
        let chosen = || {
            kind.map(|kind| catalogue(self, kind, &self.parts(), own.clone()))
                .ok_or_else(unknown_puzzle)
        };
        if let Some(folder) = &self.write {
            out.line(files::write_cases(folder, &chosen()?, self)?)?;
            return Ok(Status::Answered);
        }
        let mut report = if self.ask {
            ask::interview(&chosen()?, session)
        } else {
            self.run_solver(kind, own, session)?
        };
        if self.strict {
            report.require_real_size();
        }
        if self.hide_answers {
            report.hide_answers();
        }
        session.clear_progress();
        // The file comes first, so that a closed pipe cannot keep it from being written.
        let saved = save.map_or(Ok(()), |file| self.save_example(&file, &report, session));
        if self.output.json { out.json(&report) } else { out.report(report.lines()) }?;
        saved?;
        Ok(if session.is_interrupted() { Status::Interrupted } else { self.status(report.verdict) })
    }
}

impl Args {
    fn read_own_puzzle(&self, path: &Path) -> Result<Case, Failure> {
        let bytes = Input(path).read()?;
        let reading =
            rtg_core::read(&bytes, &Settings { kind: self.kind(), ..Settings::default() });
        let puzzle = reading.map_err(|error| Input(path).refused(error))?.puzzle;
        if puzzle.is_part_two() {
            let cause = "it has been changed for part 2; give the input as it was downloaded";
            return Err(Failure::file("use", path, cause));
        }
        let monitor = Monitor::unlimited().with_time_limit(self.run_limit());
        let mut case = Case::solve(Group::Own, puzzle, &monitor);
        if case.parts.is_empty() {
            let cause = "we found no answer to it that the solver's could be compared with; run `solve` on it to see why";
            return Err(Failure::file("use", path, cause));
        }
        // The solver gets the file as it is, since the way it is written may be what it fails on.
        if let Ok(text) = String::from_utf8(bytes) {
            case.text = text;
        }
        Ok(case)
    }

    fn run_solver(
        &self,
        kind: Option<PuzzleKind>,
        own: Option<Case>,
        session: &Session,
    ) -> Result<Report, Failure> {
        let runner = Runner::new(self, session)?;
        let left_out = runner.workspace.what_is_left_out();
        let (kind, protocol) = discover(kind, &runner).map_err(|mut failure| {
            if let (Failure::Solver { help, .. }, Some(left_out)) = (&mut failure, &left_out) {
                *help = format!("{help}. {left_out}");
            }
            failure
        })?;
        let Some(protocol) = protocol else {
            let catalogue = catalogue(self, kind, &self.parts(), own);
            let mut report = Report::new(&catalogue, &Evidence::default(), None, Vec::new());
            report.notes.extend((!session.is_interrupted()).then(|| probe::TOO_SLOW.to_owned()));
            return Ok(report);
        };
        let Delivery { files, removed, .. } = &protocol.delivery;
        let found = if self.named_files().is_empty() { &files[..] } else { &[] };
        // The only input file is the user's puzzle, even if the solver reads standard input.
        let inputs = if found.is_empty() && removed.len() == 1 { removed } else { found };
        let read = |file: &InputFile| {
            Some((quoted(&file.path.to_string_lossy()), self.read_own_puzzle(&file.path).ok()?))
        };
        let (own_path, found_own) = inputs.iter().filter(|_| own.is_none()).find_map(read).unzip();
        let expect = own_path.map(|path| format!("--expect {path}"));
        let all_flags = found
            .iter()
            .map(InputFile::flag)
            .chain(expect)
            .chain([flags(&protocol.selectors)])
            .join(" ");

        let parts = protocol.selectors.iter().map(|&(part, _)| part).collect_vec();
        let catalogue = catalogue(self, kind, &parts, own.or(found_own));
        let driver = Driver::new(&runner, &protocol);
        let mut report = investigate(&catalogue, &driver, protocol.unread.clone());
        if let Some(example) = &mut report.example {
            match driver.log_of(example) {
                Some((failure, log)) => example.log = log::check(&failure, &log, self),
                None if protocol.has_log => report.notes.push(NO_LOG.to_owned()),
                None => example.log = Some(log::line_to_add(kind, self)),
            }
        }
        report.read_as = Some(all_flags);
        report.notes.extend(protocol.notes.iter().cloned().chain(driver.notes()));
        let has_crashed = report.example.as_ref().is_some_and(|example| example.crash.is_some());
        report.notes.extend(left_out.filter(|_| has_crashed || !protocol.unread.is_empty()));
        Ok(report)
    }

    fn save_example(
        &self,
        file: &OutputFile,
        report: &Report,
        session: &Session,
    ) -> Result<(), Failure> {
        let Some(example) = &report.example else {
            session.note("no puzzle was saved, because the solver failed on none");
            return Ok(());
        };
        file.write(files::as_given(&example.text, self))
    }

    fn status(&self, verdict: Verdict) -> Status {
        match verdict {
            Verdict::Fragile if self.strict => Status::No,
            Verdict::Passed | Verdict::Fragile => Status::Answered,
            Verdict::Wrong => Status::No,
            Verdict::Slow | Verdict::Inconclusive => Status::Limit,
        }
    }
}
