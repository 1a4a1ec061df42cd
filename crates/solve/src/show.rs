//! `--show` for a vault: the maze, with `*` on the floor that the plan walks over.

use std::io;

use itertools::Itertools;
use rtg_cli::{Output, style};
use rtg_core::Step;
use rtg_core::vault::{Leg, Vault};

/// The leg that a vault's `step` is.
pub fn leg<'a>(step: &'a Step) -> Option<&'a Leg> {
    if let Step::Leg(leg) = step { Some(leg) } else { None }
}

pub fn maze<'a>(
    vault: &Vault,
    steps: impl Iterator<Item = &'a Step<'a>>,
    out: &mut Output,
) -> io::Result<()> {
    let mut rows = vault.rows().into_iter().map(String::into_bytes).collect_vec();
    for (row, column) in steps.filter_map(leg).flat_map(Leg::cells) {
        if rows[row][column] == b'.' {
            rows[row][column] = b'*';
        }
    }
    for row in &rows {
        let runs = row.chunk_by(|&a, &b| look(a) == look(b));
        let line = runs.map(|run| out.paint(look(run[0]), String::from_utf8_lossy(run))).join("");
        out.line(line)?;
    }
    Ok(())
}

fn look(cell: u8) -> style::Style {
    match cell {
        b'*' => style::ACCENT,
        b'@' => style::GOOD,
        b'a'..=b'z' => style::DOUBTFUL,
        b'A'..=b'Z' => style::BAD,
        _ => style::FAINT,
    }
}
