//! A private copy of the user's folder, which is put back as it was before each run.
//!
//! A copied file keeps its time of change, so any write to it shows. Only what a run changed is
//! copied again. A build folder that a run has made stays, so that only the first build is long.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, FileType, Permissions};
use std::io;
use std::io::ErrorKind::{NotFound, PermissionDenied};
use std::path::{Component, Path, PathBuf};
use std::sync::{PoisonError, RwLock};
use std::time::SystemTime;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::original::{Content, Original, SCRATCH_PREFIX, is_tool_folder};

/// Copying a file and starting a process exclude each other. A new process would inherit the open
/// file for a moment, and a program that is open for writing cannot be run.
pub static COPYING: RwLock<()> = RwLock::new(());

/// The metadata that shows whether a path has been changed. A folder's size and time change with
/// what it holds, so they are left out.
#[derive(PartialEq)]
struct Stamp(FileType, Permissions, Option<(u64, SystemTime)>);

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        let about = path.symlink_metadata()?;
        let contents = if about.is_dir() { None } else { Some((about.len(), about.modified()?)) };
        Ok(Self(about.file_type(), about.permissions(), contents))
    }
}

/// A folder that only its owner can read. It is removed when it is dropped.
pub struct Scratch {
    folder: TempDir,
    stamps: HashMap<PathBuf, Stamp>,
    pub is_used: bool,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let parent = std::path::absolute(std::env::temp_dir())?;
        let folder = builder.prefix(SCRATCH_PREFIX).tempdir_in(parent)?;
        Ok(Self { folder, stamps: HashMap::new(), is_used: false })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Where the copy of the full `path` is.
    pub fn copy_of(&self, path: &Path) -> PathBuf {
        let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
        self.path().join("copy").join(names.collect::<PathBuf>())
    }

    /// Makes it hold a copy of the `original`, and nothing else but build folders.
    pub fn reset(&mut self, original: &Original) -> io::Result<()> {
        let unchanged = self.remove_changes()?;
        // Windows cannot link to what is not there yet, so the links come last.
        let (links, others): (Vec<_>, Vec<_>) =
            original.entries.iter().partition(|(_, content)| matches!(content, Content::Link(_)));
        for (path, content) in others.into_iter().chain(links) {
            let target = self.copy_of(path);
            let made = match content {
                _ if unchanged.contains(&target) => continue,
                Content::Folder => fs::create_dir(&target),
                Content::File => copy_file(path, &target),
                Content::Link(goal) => link(&self.copy_of(goal), &target),
            };
            match made {
                Ok(()) => drop(self.stamps.insert(target.clone(), Stamp::of(&target)?)),
                // What we may not read, or what has gone, is of no use to the solver either.
                Err(error) if matches!(error.kind(), PermissionDenied | NotFound) => {}
                Err(error) => return Err(error),
            }
        }
        // Node looks for packages in each folder above a script, so it finds those that were too
        // large to copy. This link is above the copy's root, where no path of the user's leads.
        let packages = original.left_out.iter().find(|path| path.ends_with("node_modules"));
        packages.map_or(Ok(()), |packages| link(packages, &self.path().join("node_modules")))
    }

    /// Removes all that is new or changed, and returns the paths that are left.
    fn remove_changes(&self) -> io::Result<HashSet<PathBuf>> {
        let mut unchanged = HashSet::new();
        let mut walk = WalkDir::new(self.path()).min_depth(1).into_iter();
        while let Some(entry) = walk.next().transpose()? {
            if self.stamps.get(entry.path()) == Some(&Stamp::of(entry.path())?) {
                unchanged.insert(entry.into_path());
            } else if entry.file_type().is_dir() {
                walk.skip_current_dir();
                if self.stamps.contains_key(entry.path()) || !is_tool_folder(entry.path()) {
                    fs::remove_dir_all(entry.path())?;
                }
            } else {
                // On Windows, a link to a folder is removed as a folder.
                fs::remove_file(entry.path()).or_else(|_| fs::remove_dir(entry.path()))?;
            }
        }
        Ok(unchanged)
    }
}

fn copy_file(source: &Path, target: &Path) -> io::Result<()> {
    let _alone = COPYING.write().unwrap_or_else(PoisonError::into_inner);
    let mut original = File::open(source)?;
    let mut copy = File::create_new(target)?;
    io::copy(&mut original, &mut copy)?;
    let about = original.metadata()?;
    copy.set_modified(about.modified()?)?;
    copy.set_permissions(about.permissions())
}

#[cfg(unix)]
fn link(goal: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(goal, path)
}

/// Windows lets few users make symbolic links, but anyone may make these two kinds.
#[cfg(windows)]
fn link(goal: &Path, path: &Path) -> io::Result<()> {
    if goal.is_dir() { junction::create(goal, path) } else { fs::hard_link(goal, path) }
}
