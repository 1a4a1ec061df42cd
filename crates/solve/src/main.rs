//! `solve`: the fewest steps for a facility or a vault, with plans, pictures and explanations.

mod args;
mod batch;
mod check;
mod files;
mod findings;
mod grading;
mod output;
mod parallel;
mod program;
mod stored;
mod trace;

use std::process::ExitCode;

use rtg_cli::{Failure, Output, OutputFlags, Program, Sample, Session, Status};

use self::args::Args;
use self::files::Files;
use self::findings::{Findings, LazyPart};
use self::output::json;
use self::output::text::Text;
use self::trace::Trace;

fn main() -> ExitCode {
    rtg_cli::main::<Args>()
}

impl Program for Args {
    const DAILY_FLAGS: &[&str] = &["part", "plan", "show", "explain", "time-limit"];

    fn output_flags(&self) -> &OutputFlags {
        &self.flags.output
    }

    fn run(&self, session: &Session, out: &mut Output) -> Result<Status, Failure> {
        self.check_usage()?;
        let status = match &self.check {
            Some(table) => check::run(self, table, session, out),
            None if self.is_batch() => batch::run(self, session, out),
            None => self.run_one(session, out),
        }?;
        Ok(if session.is_interrupted() { Status::Interrupted } else { status })
    }
}

impl Args {
    /// Works on a single puzzle, and prints each part as soon as it is known.
    fn run_one(&self, session: &Session, out: &mut Output) -> Result<Status, Failure> {
        let files = Files::claim(self)?;
        let mut trace = Trace::claim(self)?;
        let sample = if self.flags.output.json { Sample::Refused } else { Sample::Allowed };
        let loaded = session.load(&self.flags, self.files.first().map(AsRef::as_ref), sample)?;
        self.check_against(&loaded.puzzle)?;
        let monitor = session.start_monitor(&self.flags);
        if let Some(folder) = &self.pddl {
            let variant = loaded.puzzle.first_variant(self.flags.part);
            out.line(files::write_pddl(folder, variant, &loaded.puzzle.part(variant)?, &monitor)?)?;
            return Ok(Status::Answered);
        }
        let parts = LazyPart::all(&loaded.puzzle, self.flags.part);
        let mut all = Vec::new();
        for part in &parts {
            if let (Some(trace), Ok(puzzle)) = (trace.take(), part.puzzle()) {
                trace.write(self, puzzle, &monitor, session)?;
            }
            let findings = Findings::gather(self, part, &monitor)?;
            session.clear_progress();
            if !self.flags.output.json {
                let mut text = Text::new(self, out);
                if all.is_empty() {
                    text.opening(&loaded)?;
                }
                text.part(&findings)?;
            }
            all.push(findings);
        }
        if self.flags.output.json {
            json::write(self, None, &loaded, &all, out)?;
        }
        if let Some(first) = all.first() {
            files.write(first, &monitor, session)?;
        }
        if let Some(cause) = all.iter().find_map(Findings::plan_cut_short) {
            session.note(format_args!("a plan was cut short, since {cause}"));
        }
        Ok(findings::status(&all))
    }
}
