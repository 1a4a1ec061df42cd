//! A scratch copy of the user's folder, for a solver that reads a file with a fixed name.
//!
//! That file holds the user's real input, and nothing may change it, even if we are killed. Links
//! are copied as what they point to, so that no path in the copy leads back to an original.

use std::io;
use std::path::{Component, Path, PathBuf};

use rtg_cli::Failure;
use walkdir::{DirEntry, WalkDir};

const MOST_MIB: u64 = 200;
const MOST_FILES: usize = 20_000;

/// The folder that is copied, and what is in it.
pub struct Original {
    /// The current folder, or the one above it that also holds the fixed files.
    pub root: PathBuf,
    /// Below the root, each folder before what it holds.
    entries: Vec<DirEntry>,
}

/// `path` from the root of the file system, with each `..` taken away.
pub fn normalised(current: &Path, path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for component in current.join(path).components() {
        if component == Component::ParentDir {
            whole.pop();
        } else {
            whole.push(component);
        }
    }
    whole
}

impl Original {
    /// Lists what a solver in the `current` folder needs in order to read those `files`.
    pub fn survey(current: &Path, files: &[&Path]) -> Result<Self, Failure> {
        let mut root = current.to_owned();
        for &file in files {
            if file.is_absolute() && !file.starts_with(current) {
                let cause = "a solver that reads a file by its full path cannot be given another; make the path relative, in the solver too";
                return Err(Failure::file("stand in for", file, cause));
            }
            while !normalised(current, file).starts_with(&root) && root.pop() {}
        }
        let walk = WalkDir::new(&root).follow_links(true).min_depth(1).into_iter();
        let mut entries = Vec::new();
        let mut bytes = 0;
        // What cannot be read, such as a broken link, is of no use to the solver either.
        for entry in walk.filter_entry(|entry| !is_left_out(entry)).flatten() {
            bytes += entry.metadata().map_or(0, |about| about.len());
            entries.push(entry);
            if bytes > MOST_MIB << 20 || entries.len() > MOST_FILES {
                let cause = format!(
                    "it has more than {MOST_MIB} MiB or {MOST_FILES} files; run diagnose in a folder with just the solver"
                );
                return Err(Failure::file("copy", &root, cause));
            }
        }
        Ok(Self { root, entries })
    }

    /// Where `path`, which is below the root, is in the `copy`.
    pub fn in_copy(&self, path: &Path, copy: &Path) -> Option<PathBuf> {
        Some(copy.join(path.strip_prefix(&self.root).ok()?))
    }

    pub fn copy_to(&self, copy: &Path) -> io::Result<()> {
        std::fs::create_dir_all(copy)?;
        for entry in &self.entries {
            let Some(target) = self.in_copy(entry.path(), copy) else { continue };
            if entry.file_type().is_dir() {
                std::fs::create_dir(target)?;
            } else if entry.file_type().is_file() {
                match std::fs::copy(entry.path(), target) {
                    Err(error) if error.kind() != io::ErrorKind::PermissionDenied => {
                        return Err(error);
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// Histories, build output and Python environments are large, and hold no source. A program in one
/// is run from where it is. Our own scratch folders are left out too.
fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_marked =
        || ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|mark| entry.path().join(mark).exists());
    entry.file_type().is_dir()
        && (name == ".git" || name.starts_with(SCRATCH_PREFIX) || is_marked())
}

/// What the names of our scratch folders begin with.
pub const SCRATCH_PREFIX: &str = "rtg-diagnose-";
