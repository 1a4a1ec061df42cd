//! Where a puzzle or a move list comes from: a file, standard input, or the built-in sample.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use rtg_core::{MAX_INPUT_BYTES, Note, Puzzle, ReadError, Settings, escape};

use crate::Failure;

const SAMPLE: &[u8] = include_bytes!("sample.txt");

/// What the output begins with when no puzzle was given.
pub const SAMPLE_NOTICE: &str = "No input was given, so this is the built-in sample facility.";

/// A puzzle as it was given.
#[derive(Debug)]
pub struct Loaded {
    /// The puzzle, before any part is chosen.
    pub puzzle: Puzzle,
    /// What was ignored or assumed in reading it.
    pub notes: Vec<Note>,
    /// Whether the puzzle is the built-in sample.
    pub is_sample: bool,
}

/// A file, or `-` for standard input.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a>(pub &'a Path);

impl Input<'_> {
    /// Whether this is `-`.
    pub fn is_stdin(self) -> bool {
        self.0 == Path::new("-")
    }

    /// Opens the input for reading.
    pub fn open(self) -> io::Result<Box<dyn Read>> {
        Ok(if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(self.0)?) })
    }

    /// The failure for an `error` in this input's contents.
    pub fn refused(self, error: ReadError) -> Failure {
        let origin = if self.is_stdin() {
            "standard input".to_owned()
        } else {
            escape(&self.0.to_string_lossy())
        };
        Failure::Unreadable { origin, error }
    }

    /// Reads the whole input, but at most one byte past the size limit. That byte is enough for
    /// the library to refuse it.
    pub fn read(self) -> Result<Vec<u8>, Failure> {
        let size =
            if self.is_stdin() { 0 } else { self.0.metadata().map_or(0, |about| about.len()) };
        if size > MAX_INPUT_BYTES as u64 {
            return Err(self.refused(ReadError::too_large()));
        }
        let mut bytes = Vec::new();
        let source = self.open().map_err(|cause| Failure::file("read", self.0, cause))?;
        let read = source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| self.refused(error.into()))
    }
}

/// Whether the built-in sample may stand in for a puzzle that was not given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// The output is for a person, and says that it is about the sample.
    Allowed,
    /// The output is for a program, which would take the sample's numbers for the real ones.
    Refused,
}

/// Whether standard input was redirected from a file, as in `solve < input.txt`.
#[cfg(unix)]
fn is_stdin_a_file() -> bool {
    use std::os::fd::AsFd;

    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    stdin.and_then(|file| file.metadata()).is_ok_and(|about| about.is_file())
}

/// Whether standard input was redirected from a file, as in `solve < input.txt`.
#[cfg(windows)]
fn is_stdin_a_file() -> bool {
    winapi_util::file::typ(winapi_util::HandleRef::stdin()).is_ok_and(|kind| kind.is_disk())
}

/// Reads `file`, or else standard input. No puzzle is given if that is a terminal, or a pipe or a
/// device with nothing in it. An empty file is a puzzle that went missing, and is refused.
pub(crate) fn load(
    file: Option<&Path>,
    settings: &Settings,
    sample: Sample,
) -> Result<Loaded, Failure> {
    let input = Input(file.unwrap_or(Path::new("-")));
    let bytes =
        if file.is_none() && io::stdin().is_terminal() { Vec::new() } else { input.read()? };
    let is_sample = file.is_none() && bytes.is_empty() && !is_stdin_a_file();
    if is_sample && sample == Sample::Refused {
        return Err(Failure::Usage("no puzzle was given; name its file, or pipe it in".to_owned()));
    }
    let reading =
        rtg_core::read(if is_sample { SAMPLE } else { &bytes }, settings).map_err(|error| {
            if is_sample {
                Failure::Unreadable { origin: "the built-in sample".to_owned(), error }
            } else {
                input.refused(error)
            }
        })?;
    tracing::info!(kind = %reading.puzzle.kind(), bytes = bytes.len(), "read the puzzle");
    Ok(Loaded { puzzle: reading.puzzle, notes: reading.notes, is_sample })
}
