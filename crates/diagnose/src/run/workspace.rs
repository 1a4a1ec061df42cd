//! Gives the solver a puzzle in a scratch folder: the files that it reads, and its command there.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Command;

use rtg_diagnosis::Case;

use super::copy::Scratch;
use super::original::{Original, normalised};
use crate::args::Args;
use crate::files::{as_given, split_text};

const PLACEHOLDER: &str = "{}";

/// Whether an argument of the `command` stands for the puzzle's path.
pub fn has_placeholder(command: &[OsString]) -> bool {
    command.iter().any(|word| before_placeholder(word).is_some())
}

/// What precedes the `{}` in `{}` or `--input={}`. Elsewhere braces may be a script's own.
fn before_placeholder(word: &OsStr) -> Option<&str> {
    let before = word.to_str()?.strip_suffix(PLACEHOLDER)?;
    (before.is_empty() || (before.ends_with('=') && !before.contains(char::is_whitespace)))
        .then_some(before)
}

pub struct Workspace<'a> {
    args: &'a Args,
    /// The user's current folder.
    current: &'a Path,
    /// It is `None` if the solver runs in the current folder itself.
    original: Option<&'a Original>,
}

impl<'a> Workspace<'a> {
    pub fn new(args: &'a Args, current: &'a Path, original: Option<&'a Original>) -> Self {
        Self { args, current, original }
    }

    /// Resets the `scratch` folder, writes `case` there, and returns the command that solves it. The
    /// puzzle is always standard input too. Its path is one more argument if that `is_appended`.
    pub fn prepare(
        &self,
        scratch: &mut Scratch,
        case: &Case,
        is_appended: bool,
    ) -> io::Result<Command> {
        scratch.reset(self.original)?;
        let copy = scratch.copy();
        let in_copy = |path: &Path| self.original?.in_copy(&normalised(self.current, path), &copy);
        let puzzle_file = self
            .args
            .file
            .as_deref()
            .and_then(in_copy)
            .unwrap_or_else(|| scratch.path().join("input.txt"));
        self.write(&puzzle_file, &case.text)?;
        if let Some(path) = self.args.split_file.as_deref().and_then(in_copy) {
            self.write(&path, &split_text(case).unwrap_or_default())?;
        }
        let temporary = scratch.path().join("tmp");
        std::fs::create_dir(&temporary)?;

        let word = |(nth, word): (usize, &OsString)| match before_placeholder(word) {
            Some(before) => [OsStr::new(before), puzzle_file.as_os_str()].join(OsStr::new("")),
            None => self.relocated(word, nth == 0, &copy),
        };
        let mut words = self.args.command.iter().enumerate().map(word);
        let folder = in_copy(self.current).unwrap_or_else(|| self.current.to_owned());
        let mut command = Command::new(program(words.next().unwrap_or_default()));
        command.args(words).args(is_appended.then_some(&puzzle_file));
        command.current_dir(&folder).env("PWD", &folder).stdin(File::open(&puzzle_file)?);
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, &temporary)));
        // Each line should come at once and without colours, and no backtrace should bury a message.
        command.envs([
            ("PYTHONUNBUFFERED", "1"),
            ("PYTHONDONTWRITEBYTECODE", "1"),
            ("TERM", "dumb"),
            ("NO_COLOR", "1"),
            ("RUST_BACKTRACE", "0"),
        ]);
        Ok(command)
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(path, as_given(text, self.args))
    }

    /// A `word` of the command as it has to be in the `copy`. One that names something in the user's
    /// folder gets its copy, and one that names something elsewhere gets the original.
    fn relocated(&self, word: &OsString, is_program: bool, copy: &Path) -> OsString {
        let path = Path::new(word);
        let is_searched_for = is_program && path.components().count() == 1;
        let Some(original) = self.original.filter(|_| !is_searched_for && path.exists()) else {
            return word.clone();
        };
        let whole = normalised(self.current, path);
        match original.in_copy(&whole, copy).filter(|copied| copied.exists()) {
            Some(_) if path.is_relative() && !is_program => word.clone(),
            Some(copied) if original.holds(&whole) => copied.into(),
            _ => whole.into(),
        }
    }
}

/// Windows itself finds only programs that end in `.exe`, and not scripts such as `npx.cmd`.
#[cfg(windows)]
fn program(word: OsString) -> OsString {
    which::which(&word).map_or(word, OsString::from)
}

#[cfg(not(windows))]
fn program(word: OsString) -> OsString {
    word
}
