//! The scratch folder of one job, and the command that gives the solver a puzzle there.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use rtg_diagnosis::Case;
use tempfile::TempDir;

use super::copy::{Original, SCRATCH_PREFIX, normalised};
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

/// It is removed when it is dropped.
pub struct Workspace {
    _scratch: TempDir,
    /// Where the solver runs.
    folder: PathBuf,
    /// The solver's command, with the paths that it has here.
    words: Vec<OsString>,
    puzzle_file: PathBuf,
    split_file: Option<PathBuf>,
}

impl Workspace {
    /// A solver with fixed file names runs in a copy of the `original`, and any other where it is.
    pub fn new(args: &Args, current: &Path, original: Option<&Original>) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir()?;
        let own_file = std::path::absolute(scratch.path().join("input.txt"))?;
        let Some(original) = original else {
            let folder = current.to_owned();
            let words = args.command.clone();
            return Ok(Self {
                _scratch: scratch,
                folder,
                words,
                puzzle_file: own_file,
                split_file: None,
            });
        };
        // The copy keeps the folder's name, which some solvers use.
        let copy =
            own_file.with_file_name("copy").join(original.root.file_name().unwrap_or_default());
        original.copy_to(&copy)?;
        let in_copy = |path: &Path| original.in_copy(&normalised(current, path), &copy);
        let folder = in_copy(current).unwrap_or_else(|| copy.clone());
        let [puzzle_file, split_file] =
            [&args.file, &args.split_file].map(|file| file.as_deref().and_then(in_copy));
        for parent in [&puzzle_file, &split_file]
            .into_iter()
            .flatten()
            .filter_map(|file| file.parent())
            .chain([&*folder])
        {
            std::fs::create_dir_all(parent)?;
        }
        // A word that names a file gets that file's copy, or the original if it has none.
        let relocated = |(nth, word): (usize, &OsString)| {
            let path = Path::new(word);
            let is_searched_for = nth == 0 && path.components().count() == 1;
            match in_copy(path).filter(|copied| copied.exists()) {
                _ if is_searched_for || word.is_empty() || !path.exists() => word.clone(),
                Some(copied) if nth == 0 || path.is_absolute() => copied.into(),
                Some(_) => word.clone(),
                None => current.join(path).into(),
            }
        };
        let words = args.command.iter().enumerate().map(relocated).collect();
        Ok(Self {
            _scratch: scratch,
            folder,
            words,
            puzzle_file: puzzle_file.unwrap_or(own_file),
            split_file,
        })
    }

    /// Writes `case` to its files, and returns the command that solves it. The puzzle is always
    /// standard input too. Its path is one more argument if that `is_appended`.
    pub fn prepare(&self, case: &Case, args: &Args, is_appended: bool) -> io::Result<Command> {
        replace(&self.puzzle_file, as_given(&case.text, args))?;
        if let Some(path) = &self.split_file {
            replace(path, as_given(&split_text(case).unwrap_or_default(), args))?;
        }
        let with_path = |word: &OsString| match before_placeholder(word) {
            Some(before) => [OsStr::new(before), self.puzzle_file.as_os_str()].join(OsStr::new("")),
            None => word.clone(),
        };
        let mut words = self.words.iter().map(with_path);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).args(is_appended.then_some(&self.puzzle_file));
        command
            .current_dir(&self.folder)
            .env("PWD", &self.folder)
            .stdin(File::open(&self.puzzle_file)?);
        command.env("PYTHONUNBUFFERED", "1").env("PYTHONDONTWRITEBYTECODE", "1");
        // A backtrace would bury the message of a crash.
        command.env("RUST_BACKTRACE", "0");
        Ok(command)
    }
}

/// The old file is removed first, since it may be a read-only copy of the user's.
fn replace(path: &Path, contents: &str) -> io::Result<()> {
    _ = std::fs::remove_file(path);
    std::fs::write(path, contents)
}
