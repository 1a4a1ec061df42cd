//! Keeps the wasteful moves until the verdict has been printed. A long list can have millions, so
//! past a megabyte they wait in a temporary file.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use rtg_core::Variant;
use rtg_core::verify::Waste;
use rtg_render::report::verification::wasteful_move;
use tempfile::SpooledTempFile;

const IN_MEMORY_BYTES: usize = 1 << 20;

/// One line for each move, in the form in which it will be printed.
pub struct Wastes {
    /// The moves of each plan, in the order of the list.
    spools: Vec<(Variant, Spool)>,
    as_json: bool,
}

/// The lines so far, or the error that lost one.
type Spool = io::Result<BufWriter<SpooledTempFile>>;

fn new_spool() -> Spool {
    Ok(BufWriter::new(SpooledTempFile::new(IN_MEMORY_BYTES)))
}

impl Wastes {
    pub fn new(as_json: bool) -> Self {
        Self { spools: Vec::new(), as_json }
    }

    pub fn add(&mut self, variant: Variant, waste: &Waste) {
        if self.spools.last().is_none_or(|&(last, _)| last != variant) {
            self.spools.push((variant, new_spool()));
        }
        let Some((_, spool)) = self.spools.last_mut() else { return };
        let Ok(file) = spool else { return };
        let written = if self.as_json {
            serde_json::to_writer(&mut *file, waste)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(file))
        } else {
            writeln!(file, "{}", wasteful_move(waste))
        };
        if let Err(error) = written {
            *spool = Err(error);
        }
    }

    /// Removes and returns the lines of the plan for that `variant`.
    pub fn take_lines(
        &mut self,
        variant: Variant,
    ) -> io::Result<impl Iterator<Item = io::Result<String>> + use<>> {
        let spool = self.spools.extract_if(.., |(own, _)| *own == variant).next();
        let spool = spool.map_or_else(new_spool, |(_, spool)| spool)?;
        let mut file = spool.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        Ok(BufReader::new(file).lines())
    }
}
