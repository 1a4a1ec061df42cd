//! `enumerate`: how many states are first reached at each depth.

mod args;
mod checkpoint_file;
mod counts;
mod failure;
mod farthest;
mod report;
mod states;
mod walk;

use std::process::ExitCode;

use rtg_cli::{
    Failure, Output, OutputFile, OutputFlags, Program, Replaces, Sample, Session, Status,
    check_distinct, only_for,
};
use rtg_core::{Puzzle, PuzzleKind, enumerate};
use rtg_render::picture::{SVG_MARK, chart};

use self::args::{Args, By};
use self::counts::Counts;

fn main() -> ExitCode {
    rtg_cli::main::<Args>()
}

impl Program for Args {
    const DAILY_FLAGS: &[&str] = &["part", "no-symmetry", "max-depth", "dump", "count"];

    fn output_flags(&self) -> &OutputFlags {
        &self.flags.output
    }

    fn run(&self, session: &Session, out: &mut Output) -> Result<Status, Failure> {
        check_distinct(&[
            ("--svg", self.svg.as_deref()),
            ("--checkpoint", self.checkpoint.as_deref()),
        ])?;
        let svg = self
            .svg
            .as_deref()
            .map(|path| OutputFile::claim(path, Replaces::Marked(SVG_MARK)))
            .transpose()?;
        let sample = if self.prints_data() { Sample::Refused } else { Sample::Allowed };
        let loaded = session.load(&self.flags, self.file.as_deref(), sample)?;
        let variant = loaded.puzzle.first_variant(self.flags.part);
        let puzzle = loaded.puzzle.part(variant)?;
        only_for(PuzzleKind::Vault, "--by keys", self.by == By::Keys, &puzzle)?;
        only_for(PuzzleKind::Facility, "--no-symmetry", self.no_symmetry, &puzzle)?;
        only_for(PuzzleKind::Facility, "--farthest", self.farthest, &puzzle)?;
        if let (true, Puzzle::Facility(facility)) = (self.farthest, &puzzle) {
            return farthest::run(self, facility, loaded.is_sample, session, out);
        }
        if self.states {
            return states::run(self, &loaded, variant, &puzzle, session, out);
        }
        let wants_only_total = self.count && self.max_depth.is_none();
        let from_table = wants_only_total.then(|| enumerate::count(&puzzle, !self.no_symmetry));
        let (counts, status) = match from_table.flatten() {
            Some(total) => (Counts::from_table(total), Status::Answered),
            None => walk::run(self, &puzzle, session)?,
        };
        session.clear_progress();
        report::write(self, &counts, &loaded, variant, session, out)?;
        if let (Some(file), Some(layers)) =
            (svg.filter(|file| session.may_finish(file)), counts.layers())
        {
            file.write(&chart(layers, puzzle.kind()))?;
        }
        Ok(status)
    }
}
