//! The user's folder and what lies round it, as a list of what each copy has to hold.
//!
//! A copy repeats each path from the root of the file system, and its links lead to copies. So a
//! relative path leads to a copy or to nothing, and never to an original.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The names of our scratch folders begin with this.
pub const SCRATCH_PREFIX: &str = "rtg-diagnose-";

/// The budgets are in bytes. Every file counts as at least `LEAST_BYTES`, which limits their number.
const OWN_FOLDER: u64 = 200 << 20;
const SURROUNDINGS: u64 = 40 << 20;
const LEAST_BYTES: u64 = 10 << 10;
/// The surroundings reach this many levels up, or further to the root of a repository.
const LEVELS_ABOVE: usize = 2;

/// A tool's own folder has one of these names, or holds a file that is named as one of these marks.
const TOOL_FOLDERS: [&str; 7] =
    [".git", ".hg", ".jj", ".stack-work", "dist-newstyle", "_build", ".gradle"];
const BUILD_MARKS: [&str; 4] =
    ["CACHEDIR.TAG", ".rustc_info.json", "CMakeCache.txt", "project.assets.json"];

/// What stands in a copy for one path of the original.
pub enum Content {
    Folder,
    File,
    /// A link to the copy of this path.
    Link(PathBuf),
}

#[derive(Default)]
pub struct Original {
    /// Each folder comes before what it holds.
    pub entries: BTreeMap<PathBuf, Content>,
    /// What a copy lacks, nearest first.
    pub left_out: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
}

impl Original {
    /// Lists what a solver in the `current` folder may need, if its command has these `words`.
    pub fn survey(current: &Path, words: &[impl AsRef<Path>]) -> Self {
        let is_top = |&(level, folder): &(usize, &Path)| {
            folder.parent().is_some() && (level <= LEVELS_ABOVE || folder.join(".git").exists())
        };
        let (levels, top) =
            current.ancestors().enumerate().filter(is_top).last().unwrap_or((0, current));
        let named = words.iter().map(AsRef::as_ref).filter_map(|word| {
            let path = word.canonicalize().ok()?;
            let is_near = word.is_relative() || path.starts_with(top);
            (is_near && path.is_file() && !path.ancestors().any(is_installed)).then_some(path)
        });
        let mut original = Self::default();
        original.insert(current, Content::Folder);
        original.add_nearest_first(vec![named.collect(), children(current)], OWN_FOLDER);
        let above = current.ancestors().skip(1).take(levels);
        original.seen.extend(current.ancestors().map(Path::to_owned));
        original.add_nearest_first(above.map(children).collect(), SURROUNDINGS);
        original
    }

    /// Adds the paths of the `lists`, then what those hold, and so on. On each further level the
    /// short lists go first, so that one crowded folder cannot use up the `budget` of all others.
    fn add_nearest_first(&mut self, mut lists: Vec<Vec<PathBuf>>, mut budget: u64) {
        while !lists.is_empty() {
            let paths = lists.into_iter().flatten();
            lists = paths.filter_map(|path| self.add(path, &mut budget)).collect();
            lists.sort_by_key(Vec::len);
        }
    }

    /// Adds `path` if it is new, wanted and within the `budget`. Returns the paths that it leads to.
    fn add(&mut self, path: PathBuf, budget: &mut u64) -> Option<Vec<PathBuf>> {
        if !self.seen.insert(path.clone()) {
            return None;
        }
        // Half of an installation would be worse than none, so it has to fit whole.
        let fits_whole = || {
            let mut all = WalkDir::new(&path).into_iter().flatten();
            all.try_fold(*budget, |left, entry| left_after(entry.path(), left)).is_some()
        };
        let is_wanted = || if is_installed(&path) { fits_whole() } else { !is_tool_folder(&path) };
        let Some(left) = left_after(&path, *budget).filter(|_| is_wanted()) else {
            self.left_out.push(path);
            return None;
        };
        *budget = left;
        let (content, next) = if path.is_symlink() {
            let goal = path.canonicalize().ok()?;
            (Content::Link(goal.clone()), vec![goal])
        } else if path.is_dir() {
            (Content::Folder, children(&path))
        } else {
            // A socket or a device cannot be copied.
            (path.is_file().then_some(Content::File)?, Vec::new())
        };
        self.insert(&path, content);
        Some(next)
    }

    fn insert(&mut self, path: &Path, content: Content) {
        let folders = path.ancestors().skip(1);
        self.entries.extend(folders.map(|folder| (folder.to_owned(), Content::Folder)));
        self.entries.insert(path.to_owned(), content);
    }
}

/// What `folder` holds, in order, less our scratch folders and the user's hidden settings and keys.
fn children(folder: &Path) -> Vec<PathBuf> {
    let is_home = std::env::home_dir().is_some_and(|home| home == folder);
    let skipped = if is_home { "." } else { SCRATCH_PREFIX };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let entries = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(skipped));
    itertools::sorted(entries.map(|entry| entry.path())).collect()
}

/// What is left of a `budget` once `path` is copied, if it fits.
fn left_after(path: &Path, budget: u64) -> Option<u64> {
    budget.checked_sub(path.symlink_metadata().ok()?.len().max(LEAST_BYTES))
}

/// Whether `path` is a folder of installed packages, for Node or for Python.
pub fn is_installed(path: &Path) -> bool {
    path.ends_with("node_modules") || path.join("pyvenv.cfg").exists()
}

/// Whether `path` holds version control or a build, which may have the originals' full paths in it.
pub fn is_tool_folder(path: &Path) -> bool {
    TOOL_FOLDERS.iter().any(|name| path.ends_with(name))
        || BUILD_MARKS.iter().any(|mark| path.join(mark).exists())
}
