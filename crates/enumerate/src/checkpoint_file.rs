//! The checkpoint file. A new one is written beside it and renamed over it, so that whenever the
//! program dies, the file is a whole checkpoint.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::time::{Duration, Instant};

use fs4::fs_std::FileExt;
use rtg_cli::{Draft, Failure, Readers, real_path};
use rtg_core::Monitor;
use rtg_core::enumerate::{CheckpointError, Enumeration};

pub struct CheckpointFile<'a> {
    path: &'a Path,
    interval: Duration,
    last_attempt: Instant,
    /// The lock keeps a second run from setting the checkpoint back.
    _lock: Option<File>,
}

impl<'a> CheckpointFile<'a> {
    /// Resumes `fresh` from the file at `path`. If there is none it is saved there at once, so that
    /// a path that cannot be written is known before any work is done.
    pub fn open(
        path: &'a Path,
        interval: Duration,
        fresh: Enumeration,
        monitor: &Monitor,
    ) -> Result<(Self, Enumeration), Failure> {
        let lock = lock(path).map_err(|cause| Failure::file("use the checkpoint", path, cause))?;
        let mut checkpoint = Self { path, interval, last_attempt: Instant::now(), _lock: lock };
        let walk = match File::open(path) {
            Ok(file) => {
                fresh.resume(BufReader::new(file), monitor).map_err(|error| match error {
                    CheckpointError::Stopped(cause) => Failure::Stopped(cause),
                    cause => Failure::file("resume from", path, cause),
                })?
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                checkpoint.save(&fresh)?;
                fresh
            }
            Err(cause) => return Err(Failure::file("resume from", path, cause)),
        };
        Ok((checkpoint, walk))
    }

    pub fn is_due(&self) -> bool {
        self.last_attempt.elapsed() >= self.interval
    }

    pub fn save(&mut self, walk: &Enumeration) -> Result<(), Failure> {
        let saved = Draft::beside(self.path, Readers::OwnerOnly)
            .and_then(|draft| draft.fill(None, |file| walk.save(file))?.replace());
        self.last_attempt = Instant::now();
        tracing::info!(depth = walk.layers().len() - 1, is_saved = saved.is_ok(), "checkpoint");
        saved.map_err(|cause| Failure::file("write the checkpoint", self.path, cause))
    }
}

/// Locks the file `NAME.lock` beside the checkpoint. The checkpoint itself cannot carry the lock,
/// since it is replaced. The system lets go of the lock when the run ends, however it ends.
///
/// A folder that cannot be written needs no lock, since no run can replace a checkpoint in it.
fn lock(path: &Path) -> io::Result<Option<File>> {
    let mut name = real_path(path)?.into_os_string();
    name.push(".lock");
    // Windows locks a file only if it is open for reading or writing. Appending is not enough.
    let file = match File::options().read(true).write(true).create(true).truncate(false).open(name)
    {
        Err(_) if Draft::beside(path, Readers::OwnerOnly).is_err() => return Ok(None),
        file => file?,
    };
    match file.try_lock_exclusive() {
        Ok(true) => Ok(Some(file)),
        Ok(false) => Err(io::Error::other("another run is using it")),
        // Some network file systems have no locks. Each save is still a whole checkpoint.
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(None),
        Err(error) => Err(error),
    }
}
