//! Writes a generated file, or checks that the committed one is up to date.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};

/// Whether a generator writes its file or only checks it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Mode {
    /// Write nothing, and fail if the committed file differs
    #[arg(long)]
    check: bool,
}

impl Mode {
    /// Writes or checks the `contents` of the file at `path`, which the xtask `task` makes.
    pub(crate) fn write_or_check(
        self,
        path: &str,
        contents: &[u8],
        task: &str,
    ) -> anyhow::Result<()> {
        let file = crate::workspace::root().join(path);
        if self.check {
            let committed = std::fs::read(&file).with_context(|| format!("cannot read {path}"))?;
            ensure!(committed == contents, "{path} is out of date; run `cargo xtask {task}`");
            println!("{path} is up to date");
        } else {
            replace(&file, contents).with_context(|| format!("cannot write {path}"))?;
            println!("wrote {path}");
        }
        Ok(())
    }
}

/// Replaces the committed file at `path`, which stays whole if the write fails.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    draft.write_all(contents)?;
    draft.as_file().set_permissions(path.metadata()?.permissions())?;
    draft.persist(path)?;
    Ok(())
}
