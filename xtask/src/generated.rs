//! The one path by which a generated file is written, or held against what is committed.

use anyhow::{Context, ensure};

/// Whether a generator writes its file or only checks it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Mode {
    /// Write nothing, and fail if the committed file differs
    #[arg(long)]
    check: bool,
}

impl Mode {
    /// Sees to it that the file at `path` within the workspace has these `contents`.
    pub(crate) fn settle(self, path: &str, contents: &[u8], task: &str) -> anyhow::Result<()> {
        let file = crate::root().join(path);
        if self.check {
            let committed = std::fs::read(&file).with_context(|| format!("cannot read {path}"))?;
            ensure!(committed == contents, "{path} is out of date; run `cargo xtask {task}`");
            println!("{path} is up to date");
        } else {
            std::fs::write(&file, contents).with_context(|| format!("cannot write {path}"))?;
            println!("wrote {path}");
        }
        Ok(())
    }
}
