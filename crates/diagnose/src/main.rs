//! `diagnose`: runs someone's own solver, finds a small puzzle that it gets wrong, and names the
//! bug.
//!
//! `rtg-mistakes` holds the puzzles and judges the answers. This program can `run` the solver and
//! read its `output`. A few runs `probe` how to drive it, and then the `investigation` chooses the
//! puzzles. Instead of running a solver, it can also `ask` a person, or write `files`.

mod args;
mod ask;
mod driver;
mod files;
mod investigation;
mod mazes;
mod output;
mod probe;
mod run;
mod solver;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::ExitCode;

use rtg_cli::{
    Failure, Input, Output, OutputFile, OutputFlags, Program, Replaces, Session, Status,
};
use rtg_core::{Monitor, Part, PuzzleKind, Settings};
use rtg_mistakes::{Case, Catalogue, Evidence, Group, Report, Verdict};

use self::args::Args;
use self::driver::Driver;
use self::investigation::investigate;
use self::output::settle::flags;
use self::run::runner::Runner;

fn main() -> ExitCode {
    rtg_cli::main::<Args>()
}

impl Program for Args {
    fn output_flags(&self) -> &OutputFlags {
        &self.output
    }

    fn hides_answers(&self) -> bool {
        self.hide_answers
    }

    fn run(&self, session: &Session, out: &mut Output) -> Result<Status, Failure> {
        let kind = self.check()?;
        let save = self
            .save
            .as_deref()
            .map(|path| OutputFile::claim(path, Replaces::Nothing))
            .transpose()?;
        let own =
            self.expect.as_deref().map(|path| self.read_own_puzzle(path, kind)).transpose()?;
        // A person is shown only the stored cases, which are small enough to type in.
        let added = if self.ask { Vec::new() } else { mazes::more_cases(kind, self.seed) };
        let more = own.into_iter().chain(added).collect::<Vec<_>>();
        let catalogue = |parts: &[Part]| Catalogue::new(kind, parts, self.seed, more.clone());
        if let Some(folder) = &self.write {
            out.line(files::write_cases(folder, &catalogue(&self.parts()), self)?)?;
            return Ok(Status::Answered);
        }
        let mut report = if self.ask {
            ask::interview(&catalogue(&self.parts()), session)
        } else {
            self.run_solver(catalogue, session)?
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
    fn read_own_puzzle(&self, path: &Path, kind: PuzzleKind) -> Result<Case, Failure> {
        let bytes = Input(path).read()?;
        let reading = rtg_core::read(&bytes, &Settings::default().with_kind(kind));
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

    /// Finds out how to drive the solver, and investigates it with the `catalogue` of the parts
    /// that it prints.
    fn run_solver(
        &self,
        catalogue: impl Fn(&[Part]) -> Catalogue,
        session: &Session,
    ) -> Result<Report, Failure> {
        let runner = Runner::new(self, session)?;
        let whole = catalogue(&[Part::One, Part::Two]);
        let left_out = runner.workspace.what_is_left_out();
        let protocol = probe::find_protocol(&runner, &whole).map_err(|mut failure| {
            if let (Failure::Solver { help, .. }, Some(left_out)) = (&mut failure, &left_out) {
                *help = format!("{help}. {left_out}");
            }
            failure
        });
        let Some(protocol) = protocol? else {
            let mut report =
                Report::new(&catalogue(&self.parts()), &Evidence::default(), None, Vec::new());
            if !session.is_interrupted() {
                report.notes.push(probe::TOO_SLOW.to_owned());
            }
            return Ok(report);
        };
        let driver = Driver::new(&runner, &protocol);
        let parts: Vec<_> = protocol.selectors.iter().map(|&(part, _)| part).collect();
        let mut report = investigate(&catalogue(&parts), &driver, protocol.unread.clone());
        report.read_as = Some(flags(&protocol.selectors));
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
