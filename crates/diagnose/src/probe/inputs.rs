//! Finds the files that may be the solver's input: those in its copy that are written as a real
//! input is. A program or a README with a puzzle in it is not among them, and nor is a small example,
//! on which the solver may test itself.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rtg_core::{Puzzle, PuzzleKind, Settings};

use crate::args::InputFile;
use crate::run::original::Content;
use crate::run::workspace::Workspace;

const MOST_BYTES: u64 = 16 << 10;
const LEAST_PAIRS: u32 = 4;
const LEAST_ROWS: usize = 40;

/// The files of each kind of puzzle, the nearest first.
pub fn find(workspace: &Workspace) -> Vec<(PuzzleKind, InputFile)> {
    let files =
        workspace.original.entries.iter().filter(|(_, content)| matches!(content, Content::File));
    let found = files.filter_map(|(path, _)| {
        let puzzle = real_input(path)?;
        let file =
            InputFile { path: relative(path, &workspace.current)?, is_split: puzzle.is_part_two() };
        Some((puzzle.kind(), file))
    });
    found
        .sorted_by_key(|(_, file)| (file.path.starts_with(".."), file.path.iter().count()))
        .collect()
}

fn real_input(path: &Path) -> Option<Puzzle> {
    path.metadata().ok().filter(|metadata| metadata.len() <= MOST_BYTES)?;
    let text = std::fs::read_to_string(path).ok()?;
    let is_usual =
        |line: &str| line.is_empty() || line.starts_with("The ") || line.starts_with('#');
    text.trim_start_matches('\u{feff}').lines().all(is_usual).then_some(())?;
    let puzzle = rtg_core::read(text.as_bytes(), &Settings::default()).ok()?.puzzle;
    let has_real_size = match &puzzle {
        Puzzle::Facility(facility) => facility.pairs() >= LEAST_PAIRS,
        Puzzle::Vault(vault) => vault.rows().len() >= LEAST_ROWS,
    };
    has_real_size.then_some(puzzle)
}

/// The way from the `current` folder to `path`.
fn relative(path: &Path, current: &Path) -> Option<PathBuf> {
    current.ancestors().enumerate().find_map(|(levels, above)| {
        Some(
            std::iter::repeat_n("..", levels)
                .collect::<PathBuf>()
                .join(path.strip_prefix(above).ok()?),
        )
    })
}
