//! From text to both answers. `RTG_BENCH_INPUTS` may name a folder of further puzzles to time.

use std::path::PathBuf;

use anyhow::Context;
use rtg_core::{Method, Monitor, Part, Settings};

use crate::timing::race;

/// The steps of parts 1 and 2.
pub fn both(text: &[u8], settings: &Settings, monitor: &Monitor) -> Option<[u32; 2]> {
    let first = rtg_core::read(text, settings).ok()?.puzzle;
    let steps =
        |puzzle: &rtg_core::Puzzle| puzzle.solve(&Method::default(), monitor).ok()?.answer.steps();
    Some([steps(&first)?, steps(&first.part(Part::Two).ok()?)?])
}

pub fn run() -> anyhow::Result<()> {
    let mut paths: Vec<PathBuf> =
        ["facility.txt", "vault.txt"].map(|name| e2e::root().join("inputs").join(name)).into();
    if let Some(folder) = std::env::var_os("RTG_BENCH_INPUTS") {
        paths.extend(std::fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    }
    for path in paths {
        let text = std::fs::read(&path)?;
        let solve = || both(&text, &Settings::default(), &Monitor::unlimited());
        let answers = solve().context("a puzzle has no two answers")?;
        let [time] = race(101, [&solve]);
        println!(
            "  {:<44} {:<13} {time:>9.2?}",
            path.file_name().unwrap_or_default().display(),
            format!("{answers:?}")
        );
    }
    Ok(())
}
