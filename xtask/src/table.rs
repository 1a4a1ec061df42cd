//! `cargo xtask table`: derives the facility's distance tables, and keeps them only if they are proven.

use anyhow::{Context, anyhow};
use rtg_core::facility::{FOUR_FLOORS, THREE_FLOORS, build_table, prove_table};

use crate::generated_file::Mode;

/// Writes or checks the tables.
pub fn run(mode: Mode) -> anyhow::Result<()> {
    for (layout, name) in [(&FOUR_FLOORS, "four_floors.bin"), (&THREE_FLOORS, "three_floors.bin")] {
        let entries =
            build_table(layout).context("the entries do not settle; a cap may be too low")?;
        let checked = prove_table(layout, &entries)
            .map_err(|position| anyhow!("the proof fails: {position}"))?;
        println!("{}: {} entries, proven on {checked} positions", layout.rules, entries.len());
        let path = format!("crates/core/src/facility/heuristic/exact/{name}");
        mode.write_or_check(&path, &entries, "table")?;
    }
    Ok(())
}
