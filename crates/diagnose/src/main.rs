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
use rtg_core::{Monitor, Part, PuzzleKind, Settings};
use rtg_mistakes::{Case, Catalogue, Evidence, Group, Report, Verdict};

use self::args::{Args, InputFile};
use self::driver::Driver;
use self::investigation::investigate;
use self::investigation::mazes::more_cases;
use self::output::settle::{flags, quoted};
use self::probe::{Protocol, inputs};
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
        let catalogue = || {
            kind.map(|kind| self.catalogue(kind, &self.parts(), own.clone()))
                .ok_or_else(unknown_puzzle)
        };
        if let Some(folder) = &self.write {
            out.line(files::write_cases(folder, &catalogue()?, self)?)?;
            return Ok(Status::Answered);
        }
        let mut report = if self.ask {
            ask::interview(&catalogue()?, session)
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

fn unknown_puzzle() -> Failure {
    Failure::Usage("say which puzzle the solver is for: `facility` or `vault`".to_owned())
}

impl Args {
    fn catalogue(&self, kind: PuzzleKind, parts: &[Part], own: Option<Case>) -> Catalogue {
        // A person is shown only the stored cases, which are small enough to type in.
        let added = if self.ask { Vec::new() } else { more_cases(kind, self.seed) };
        Catalogue::new(kind, parts, self.seed, own.into_iter().chain(added).collect())
    }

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

    /// Which puzzle the solver is for, and how to drive it. Unless the `kind` is known, each is tried,
    /// and counts only if the solver reads a file of it or comes near an answer.
    fn find_protocol(
        &self,
        kind: Option<PuzzleKind>,
        runner: &Runner,
    ) -> Result<(PuzzleKind, Option<Protocol>), Failure> {
        let found = inputs::find(&runner.workspace);
        let named = self.named_files();
        let mut first = None;
        for tried in kind.map_or_else(|| inputs::likeliest_kinds(&found, self), |kind| vec![kind]) {
            let of_kind =
                found.iter().filter(|(own, _)| *own == tried).map(|(_, file)| file.clone());
            let given = self
                .input()
                .filter(|_| !self.in_place)
                .map(|path| InputFile { path: path.into(), is_split: false });
            let files = if named.is_empty() {
                given.into_iter().chain(of_kind).unique().collect()
            } else {
                named.clone()
            };
            let mut outcome = probe::find_protocol(
                runner,
                &self.catalogue(tried, &[Part::One, Part::Two], None),
                &files,
            );
            if let Ok(Some(protocol)) = &mut outcome {
                if named.is_empty() {
                    protocol.drop_unread_files(runner);
                }
                let reads_one = named.is_empty() && !protocol.delivery.files.is_empty();
                if kind.is_some() || reads_one || protocol.has_near_answer {
                    return Ok((tried, outcome?));
                }
                outcome = Err(unknown_puzzle());
            }
            first.get_or_insert(outcome.map(|protocol| (tried, protocol)));
        }
        first.unwrap_or_else(|| Err(unknown_puzzle()))
    }

    fn run_solver(
        &self,
        kind: Option<PuzzleKind>,
        own: Option<Case>,
        session: &Session,
    ) -> Result<Report, Failure> {
        let runner = Runner::new(self, session)?;
        let left_out = runner.workspace.what_is_left_out();
        let (kind, protocol) = self.find_protocol(kind, &runner).map_err(|mut failure| {
            if let (Failure::Solver { help, .. }, Some(left_out)) = (&mut failure, &left_out) {
                *help = format!("{help}. {left_out}");
            }
            failure
        })?;
        let Some(protocol) = protocol else {
            let catalogue = self.catalogue(kind, &self.parts(), own);
            let mut report = Report::new(&catalogue, &Evidence::default(), None, Vec::new());
            report.notes.extend((!session.is_interrupted()).then(|| probe::TOO_SLOW.to_owned()));
            return Ok(report);
        };
        let found = if self.named_files().is_empty() { &protocol.delivery.files[..] } else { &[] };
        let found_own = found
            .iter()
            .filter(|_| own.is_none())
            .find_map(|file| Some((file, self.read_own_puzzle(&file.path).ok()?)));
        let file_flags =
            found.iter().map(|file| (if file.is_split { "--split-file" } else { "--file" }, file));
        let file_flags = file_flags.chain(found_own.as_ref().map(|&(file, _)| ("--expect", file)));
        let file_flags = file_flags
            .map(|(flag, file)| format!("{flag} {} ", quoted(&file.path.to_string_lossy())))
            .join("");

        let parts = protocol.selectors.iter().map(|&(part, _)| part).collect_vec();
        let catalogue = self.catalogue(kind, &parts, own.or(found_own.map(|(_, case)| case)));
        let driver = Driver::new(&runner, &protocol);
        let mut report = investigate(&catalogue, &driver, protocol.unread.clone());
        if let Some(example) = &mut report.example {
            example.log = match protocol.has_log {
                true => log::check(example, &driver, self),
                false => Some(log::line_to_add(kind, self)),
            };
        }
        report.read_as = Some(file_flags + &flags(&protocol.selectors));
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
