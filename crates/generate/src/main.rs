//! `generate`: seeded random puzzles, to set as exercises or to test a solver on.

mod args;
mod draw;

use std::path::Path;
use std::process::ExitCode;

use rtg_cli::answers::{self, Row};
use rtg_cli::{Failure, Output, OutputFlags, Program, Session, Status, write_folder};
use rtg_core::{Answer, PuzzleKind, Settings, Variant, escape};
use rtg_render::report::solution;
use serde::Serialize;

use self::args::Args;
use self::draw::{Drawn, draw};

#[derive(Serialize)]
struct Document<'a> {
    puzzle: PuzzleKind,
    seed: u64,
    text: &'a str,
    parts: Vec<PartEntry<'a>>,
}

#[derive(Serialize)]
struct PartEntry<'a> {
    #[serde(flatten)]
    variant: Variant,
    #[serde(flatten)]
    answer: &'a Answer,
}

fn main() -> ExitCode {
    rtg_cli::main::<Args>()
}

impl Program for Args {
    const DAILY_FLAGS: &[&str] = &["seed", "count", "out"];

    fn output_flags(&self) -> &OutputFlags {
        &self.output
    }

    fn hides_answers(&self) -> bool {
        self.hide_answers
    }

    fn run(&self, session: &Session, out: &mut Output) -> Result<Status, Failure> {
        let no_recipe =
            || Failure::Usage("say what to make: `facility`, `maze` or `room`".to_owned());
        let drawn = draw(self, self.recipe.as_ref().ok_or_else(no_recipe)?)?;
        match &self.out {
            Some(folder) => out.line(write_set(folder, &drawn)?)?,
            None => drawn.iter().try_for_each(|one| self.print(one, session, out))?,
        }
        let stopped = drawn
            .iter()
            .flat_map(|one| &one.answers)
            .find_map(|(_, answer)| answer.distance().err());
        Ok(stopped.map_or(Status::Answered, Status::from))
    }
}

impl Args {
    fn print(
        &self,
        Drawn { seed, puzzle, text, answers }: &Drawn,
        session: &Session,
        out: &mut Output,
    ) -> std::io::Result<()> {
        if self.output.json {
            let parts = answers
                .iter()
                .map(|(variant, answer)| PartEntry { variant: *variant, answer })
                .collect();
            return out.json(&Document { puzzle: puzzle.kind(), seed: *seed, text, parts });
        }
        out.raw(text.as_bytes())?;
        out.flush()?;
        for (variant, answer) in answers {
            session.note(solution::answer(*variant, answer));
        }
        Ok(())
    }
}

/// Writes the puzzles and their table into `folder`. Returns what to tell the user.
fn write_set(folder: &Path, drawn: &[Drawn]) -> Result<String, Failure> {
    let mut table = Vec::new();
    let mut files = Vec::new();
    for Drawn { seed, puzzle, text, answers } in drawn {
        let name = format!("{}-{:02}-{seed:04}.txt", puzzle.kind(), puzzle.size());
        for (variant, answer) in answers {
            let part = puzzle.part(*variant)?;
            let row = Row::new(&name, *variant, &part, answer);
            table.extend(row.line(answers::NO_MORE, &Settings::default())?);
        }
        files.push((name, text.clone()));
    }
    if !table.is_empty() {
        let rows = String::from_utf8_lossy(&table);
        let table = format!("{},{}\n{rows}", answers::COLUMNS, answers::SETTINGS_COLUMNS);
        files.push(("answers.csv".to_owned(), table));
    }
    write_folder(folder, &files, None)?;
    Ok(format!("Puzzles written to {}: {}", escape(&folder.to_string_lossy()), drawn.len()))
}
