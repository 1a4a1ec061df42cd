//! Writes the files that flags ask for. No file that someone else wrote is ever replaced, and a
//! file appears whole or not at all.
//!
//! A path is claimed as an [`OutputFile`] before any work is done, so that a slip such as
//! `--svg input.txt` is refused at once. The contents go to a temporary file in the same folder,
//! which is renamed when it is complete.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::Failure;

/// A path that may be written to.
#[derive(Debug)]
pub struct OutputFile<'a> {
    pub(crate) path: &'a Path,
    replaces: Replaces<'a>,
}

/// Which existing file an [`OutputFile`] may replace, besides an empty one.
#[derive(Clone, Copy, Debug)]
pub enum Replaces<'a> {
    /// No other file.
    Nothing,
    /// A file that begins with this mark, which only we write.
    Marked(&'a str),
    /// A file that holds exactly this text.
    Identical(&'a str),
}

impl Replaces<'_> {
    fn allows(self, path: &Path) -> io::Result<bool> {
        let (text, length) = match self {
            Self::Nothing => return Ok(false),
            Self::Marked(mark) => (mark, mark.len()),
            // One more byte shows whether the file goes on after the text.
            Self::Identical(text) => (text, text.len() + 1),
        };
        let mut head = Vec::new();
        File::open(path)?.take(length as u64).read_to_end(&mut head)?;
        Ok(head == text.as_bytes())
    }
}

impl<'a> OutputFile<'a> {
    /// Claims `path`, unless it cannot be written or holds something that would be lost.
    pub fn claim(path: &'a Path, replaces: Replaces<'a>) -> Result<Self, Failure> {
        let file = Self { path, replaces };
        file.check().map_err(|cause| Failure::file("write", path, cause))?;
        Ok(file)
    }

    /// Writes the file.
    pub fn write(&self, contents: &str) -> Result<(), Failure> {
        self.draft(|file| file.write_all(contents.as_bytes()))?.finish()
    }

    /// Lets `fill` write the contents, which do not replace the file yet. The path is checked again,
    /// since the work may have taken hours.
    pub fn draft(
        &self,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<PendingFile<'a>, Failure> {
        let filled = self.check().and_then(|()| {
            if is_stream(self.path) {
                let mut stream = BufWriter::new(File::create(self.path)?);
                return fill(&mut stream).and_then(|()| stream.flush()).map(|()| None);
            }
            let permissions = self.path.metadata().map(|about| about.permissions()).ok();
            Draft::beside(self.path, Readers::AsUsual)?.fill(permissions, fill).map(Some)
        });
        let filled = filled.map_err(|cause| Failure::file("write", self.path, cause))?;
        Ok(PendingFile { path: self.path, filled })
    }

    fn check(&self) -> io::Result<()> {
        if is_stream(self.path) {
            return Ok(());
        }
        match self.path.metadata() {
            Ok(about) if about.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(about) if about.len() > 0 && !self.replaces.allows(self.path)? => Err(
                io::Error::other("its contents would be lost; delete it, or choose another name"),
            ),
            Ok(about) if about.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Draft::beside(self.path, Readers::OwnerOnly).map(drop),
        }
    }
}

/// The new contents of an [`OutputFile`]. If they are dropped, the file stays as it was.
#[derive(Debug)]
pub struct PendingFile<'a> {
    path: &'a Path,
    /// A stream has no draft, and has had its contents already.
    filled: Option<FilledDraft>,
}

impl PendingFile<'_> {
    /// Puts the contents in the file's place.
    pub fn finish(self) -> Result<(), Failure> {
        let renamed = self.filled.map_or(Ok(()), FilledDraft::replace);
        renamed.map_err(|cause| Failure::file("write", self.path, cause))
    }
}

/// Writes `files` that belong together into `folder`, each given by its name and its text. None
/// is replaced before all are written. Only a file that begins with the `mark` is replaced, or
/// without a mark, one that has the same text.
pub fn write_folder(
    folder: &Path,
    files: &[(String, String)],
    mark: Option<&str>,
) -> Result<(), Failure> {
    std::fs::create_dir_all(folder).map_err(|cause| Failure::file("create", folder, cause))?;
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    let drafts = paths.iter().zip(files).map(|(path, (_, text))| {
        let replaces = mark.map_or(Replaces::Identical(text), Replaces::Marked);
        OutputFile { path, replaces }.draft(|file| file.write_all(text.as_bytes()))
    });
    drafts.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(PendingFile::finish)
}

/// Whether `path` is a pipe or a device, which holds nothing to lose and cannot be replaced.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

/// Refuses two flags that would write to one file, however each spells its path.
pub fn check_distinct(outputs: &[(&str, Option<&Path>)]) -> Result<(), Failure> {
    let mut taken: Vec<(&str, PathBuf)> = Vec::new();
    for &(flag, path) in outputs {
        let Some(file) = path.and_then(|path| real_path(path).ok()).filter(|file| !is_stream(file))
        else {
            continue;
        };
        if let Some((earlier, _)) = taken.iter().find(|(_, other)| *other == file) {
            return Err(Failure::Usage(format!("{earlier} and {flag} name the same file")));
        }
        taken.push((flag, file));
    }
    Ok(())
}

/// The file that `path` leads to through any links. The file need not exist, but its folder must.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    let chain = std::iter::successors(Some(std::path::absolute(path)?), follow);
    let target = chain.take(MOST_LINKS).last().unwrap_or_default();
    let (folder, name) =
        target.parent().zip(target.file_name()).ok_or(io::ErrorKind::InvalidFilename)?;
    Ok(folder.canonicalize()?.join(name))
}

/// Who may read a new file, on a system that has file modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    /// Whoever the user's umask allows.
    AsUsual,
    /// The user alone.
    OwnerOnly,
}

/// A temporary file that is to replace another. If it is dropped instead, it is deleted.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// An empty draft for `path`. If that is a link, the draft is for the file that it leads to.
    pub fn beside(path: &Path, readers: Readers) -> io::Result<Self> {
        let target = real_path(path)?;
        let mut builder = tempfile::Builder::new();
        builder.prefix(".draft-");
        if readers == Readers::AsUsual {
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        // The error of `tempfile` would name a temporary file that the user has never heard of.
        let file = builder.tempfile_in(target.parent().unwrap_or(&target));
        Ok(Self { file: file.map_err(|error| error.kind())?, target })
    }

    /// Lets `write` fill the draft, and gives it the `permissions`.
    pub fn fill(
        self,
        permissions: Option<Permissions>,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> io::Result<FilledDraft> {
        let mut writer = BufWriter::new(self.file.as_file());
        write(&mut writer)?;
        let file = writer.into_inner()?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()?;
        Ok(FilledDraft { file: self.file.into_temp_path(), target: self.target })
    }
}

/// A [`Draft`] that is complete.
#[derive(Debug)]
pub struct FilledDraft {
    file: TempPath,
    target: PathBuf,
}

impl FilledDraft {
    /// Renames the draft over its target.
    pub fn replace(self) -> io::Result<()> {
        self.file.persist(&self.target)?;
        // Syncing the folder makes the rename survive a power cut. Not every system can do it.
        _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("old"), "whole").unwrap();
        for name in ["old", "new"] {
            let draft = Draft::beside(&folder.path().join(name), Readers::AsUsual).unwrap();
            let written = draft.fill(None, |file| {
                file.write_all(&[b'x'; 100_000])?;
                Err(io::ErrorKind::StorageFull.into())
            });
            assert_eq!(written.unwrap_err().kind(), io::ErrorKind::StorageFull);
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        assert_eq!(std::fs::read_to_string(folder.path().join("old")).unwrap(), "whole");
    }
}
