//! Gives the solver a puzzle in a scratch folder: the files that it reads, and its command there.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use fs4::fs_std::FileExt;
use itertools::Itertools;
use path_clean::PathClean;
use rtg_cli::Failure;
use rtg_core::escape;
use rtg_mistakes::Case;

use super::copy::Scratch;
use super::original::{Original, is_installed, is_tool_folder};
use crate::args::{Args, InputFile};
use crate::files::as_given;

/// A solver should print each line at once and without colours, and no backtrace should bury the
/// message of a crash.
const ENVIRONMENT: [(&str, &str); 5] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("TERM", "dumb"),
    ("NO_COLOR", "1"),
    ("RUST_BACKTRACE", "0"),
];

/// How the puzzle gets to the solver. It is always on standard input, and in place of any `{}`.
#[derive(Clone, Debug, Default)]
pub struct Delivery {
    /// The files that are replaced by it.
    pub files: Vec<InputFile>,
    /// The files that are taken away, to see whether the solver needs them.
    pub removed: Vec<InputFile>,
    /// Whether its path is added as a last argument.
    pub adds_path: bool,
}

impl Delivery {
    /// The ways that are worth trying with these `files`, the likeliest first.
    pub fn candidates(args: &Args, files: &[InputFile]) -> Vec<Self> {
        let has_placeholder = args.command.iter().any(|word| before_placeholder(word).is_some());
        let order: &[_] = match (has_placeholder, files) {
            (true, _) => &[false],
            (false, []) => &[true, false],
            (false, _) => &[false, true],
        };
        order
            .iter()
            .map(|&adds_path| Self { files: files.into(), adds_path, ..Self::default() })
            .collect()
    }
}

/// What precedes the `{}` in `{}` or `--input={}`. Elsewhere braces may be a script's own.
fn before_placeholder(word: &OsStr) -> Option<&str> {
    let before = word.to_str()?.strip_suffix("{}")?;
    (before.is_empty() || (before.ends_with('=') && !before.contains(char::is_whitespace)))
        .then_some(before)
}

/// What every run starts from: the command, and the folder that it was given in.
pub struct Workspace<'a> {
    args: &'a Args,
    /// The user's current folder.
    pub current: PathBuf,
    /// It is empty if the solver runs in the current folder itself.
    pub original: Original,
}

impl<'a> Workspace<'a> {
    pub fn new(args: &'a Args) -> Result<Self, Failure> {
        let here = Path::new(".");
        let current = here.canonicalize().map_err(|cause| Failure::file("find", here, cause))?;
        let mut files = args.file.iter().chain(&args.split_file);
        if let Some(file) = files.find(|file| file.is_absolute() && !file.starts_with(&current)) {
            let cause = "a solver that opens a full path would read your own file, and not our puzzle; use a relative path, here and in the solver";
            return Err(Failure::file("put a puzzle in place of", file, cause));
        }
        let original = if args.in_place {
            Original::default()
        } else {
            Original::survey(&current, &args.command)
        };
        Ok(Self { args, current, original })
    }

    /// What to say about a failure that the copy may have caused.
    pub fn what_is_left_out(&self) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let paths = &self.original.left_out;
        let name = |path: &PathBuf| {
            escape(&path.strip_prefix(&self.current).unwrap_or(path).to_string_lossy())
        };
        let names = paths.iter().take(MOST_NAMED).map(name).join(", ");
        let more = if paths.len() > MOST_NAMED { " and more" } else { "" };
        (!paths.is_empty()).then(|| {
            format!("The copy in which the solver ran lacks {names}{more}. If it needs those, give --in-place.")
        })
    }

    /// Resets the `scratch` folder, writes `case` there, and returns the command that solves it.
    pub fn prepare(
        &self,
        scratch: &mut Scratch,
        case: &Case,
        delivery: &Delivery,
    ) -> io::Result<Command> {
        scratch.reset(&self.original)?;
        let in_copy = |path: &Path| scratch.copy_of(&self.current.join(path).clean());
        let puzzle_file = scratch.path().join("input.txt");
        self.write(&puzzle_file, &case.text)?;
        for InputFile { path, is_split } in &delivery.files {
            let split = is_split.then(|| case.text_for_part_two().unwrap_or_default());
            self.write(&in_copy(path), split.as_ref().unwrap_or(&case.text))?;
        }
        for file in &delivery.removed {
            // Two of the paths may lead to one file.
            _ = std::fs::remove_file(in_copy(&file.path));
        }
        let temporary = scratch.path().join("tmp");
        std::fs::create_dir_all(&temporary)?;

        let word = |(nth, word): (usize, &OsString)| match before_placeholder(word) {
            Some(before) => [OsStr::new(before), puzzle_file.as_os_str()].join(OsStr::new("")),
            None => self.relocated(word.as_ref(), nth == 0, scratch).into(),
        };
        let mut words = self.args.command.iter().enumerate().map(word);
        let program: OsString = words.next().unwrap_or_default();
        // Windows itself finds only programs that end in `.exe`, and not scripts such as `npx.cmd`.
        #[cfg(windows)]
        let program = which::which(&program).map_or(program, OsString::from);
        let mut command = Command::new(program);
        command.args(words).args(delivery.adds_path.then_some(&puzzle_file));
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, &temporary)));
        command.envs(ENVIRONMENT).stdin(File::open(&puzzle_file)?);
        if !self.args.in_place {
            let (folder, target) = (scratch.copy_of(&self.current), self.cargo_target(scratch));
            command.current_dir(&folder).env("PWD", &folder);
            // The user's settings may name one build folder for all their projects.
            command.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
        }
        Ok(command)
    }

    /// Where Cargo builds. It is the copy of the usual place, where a script may look for the result.
    fn cargo_target(&self, scratch: &Scratch) -> PathBuf {
        let mut usual = self.current.ancestors().map(|folder| folder.join("target"));
        let nearest = usual.find(|target| is_tool_folder(target));
        scratch.copy_of(&nearest.unwrap_or_else(|| self.current.join("target")))
    }

    /// Whether Cargo is building in a copy. It locks a file for just as long as it does.
    pub fn is_building(&self, scratch: &Scratch) -> bool {
        let profiles = self.cargo_target(scratch).read_dir().into_iter().flatten().flatten();
        let mut locks = profiles.flat_map(|profile| File::open(profile.path().join(".cargo-lock")));
        locks.any(|lock| matches!(FileExt::try_lock_exclusive(&lock), Ok(false)))
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        // The copy of the user's input may be read-only, or may not exist.
        _ = std::fs::remove_file(path);
        std::fs::write(path, as_given(text, self.args))
    }

    /// A `word` of the command as it has to be in a copy. A full path gets its copy, if there is
    /// one. An installed tool is run from where it is, since it finds its packages by its own path.
    fn relocated(&self, word: &Path, is_program: bool, scratch: &Scratch) -> PathBuf {
        let is_searched_for = is_program && word.components().count() == 1;
        if self.args.in_place || is_searched_for || !word.exists() {
            return word.to_owned();
        }
        let original = self.current.join(word).clean();
        let copy = scratch.copy_of(&original);
        let is_in_installation = original.ancestors().skip(1).any(is_installed);
        let is_elsewhere = word.is_absolute() && !original.starts_with(&self.current);
        match (is_program, copy.exists()) {
            (true, true) if !is_in_installation && !is_elsewhere => copy,
            (false, true) if word.is_absolute() => copy,
            _ if is_program || is_in_installation => original,
            _ => word.to_owned(),
        }
    }
}
