//! The checkpoint file. A new one is written beside it and renamed over it, so that whenever the
//! program dies, the file is a whole checkpoint.

use std::fs::File;
use std::io::{self, BufReader, BufWriter};
use std::path::Path;
use std::time::{Duration, Instant};

use rtg_cli::Failure;
use rtg_core::enumerate::Enumeration;

pub struct Store<'a> {
    path: &'a Path,
    interval: Duration,
    last_attempt: Instant,
}

impl<'a> Store<'a> {
    /// Resumes `fresh` from the file at `path`. If there is none it is saved there at once, so that
    /// a path that cannot be written is known before any work is done.
    pub fn open(
        path: &'a Path,
        interval: Duration,
        fresh: Enumeration,
    ) -> Result<(Self, Enumeration), Failure> {
        let mut store = Self { path, interval, last_attempt: Instant::now() };
        let walk = match File::open(path) {
            Ok(file) => fresh
                .resume(BufReader::new(file))
                .map_err(|cause| Failure::file("resume from", path, cause))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                store.save(&fresh).map(|()| fresh)?
            }
            Err(cause) => return Err(Failure::file("resume from", path, cause)),
        };
        Ok((store, walk))
    }

    pub fn is_due(&self) -> bool {
        self.last_attempt.elapsed() >= self.interval
    }

    pub fn save(&mut self, walk: &Enumeration) -> Result<(), Failure> {
        let saved = self.replace(walk);
        self.last_attempt = Instant::now();
        tracing::info!(depth = walk.layers().len() - 1, is_saved = saved.is_ok(), "checkpoint");
        saved.map_err(|cause| Failure::file("write the checkpoint", self.path, cause))
    }

    fn replace(&self, walk: &Enumeration) -> io::Result<()> {
        // If the path is a link, it is what the link points to that is replaced.
        let path = self.path.canonicalize().or_else(|_| std::path::absolute(self.path))?;
        let folder = path.parent().unwrap_or(&path);
        folder.metadata()?;
        // The temporary file's errors would name a file that the user never heard of.
        let plain = |error: io::Error| io::Error::from(error.kind());
        let draft =
            tempfile::Builder::new().prefix(".checkpoint-").tempfile_in(folder).map_err(plain)?;
        let mut writer = BufWriter::new(draft.as_file());
        walk.save(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        draft.persist(&path)?;
        Ok(())
    }
}
