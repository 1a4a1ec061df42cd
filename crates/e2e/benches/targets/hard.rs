//! The vaults that are hard for the search: open rooms, and mazes with loops. All have 26 keys.

use std::ops::Range;
use std::time::Duration;

use rtg_core::Part;
use rtg_core::vault::{BuildError, Vault};
use rtg_random::{grid_of_rooms, maze, room};

use crate::series::Series;

const SEEDS: Range<u64> = 1..21;
const LIMIT: Duration = Duration::from_secs(3);

pub fn run() -> anyhow::Result<()> {
    for part in [Part::One, Part::Two] {
        for size in [41, 81] {
            report(&format!("room of {size} × {size}"), part, SEEDS, |seed| room(size, 26, seed))?;
        }
        for loops in [0, 5, 20, 50, 200, 800] {
            report(&format!("maze with {loops} loops"), part, SEEDS, |seed| {
                maze(81, loops, 26, seed)
            })?;
        }
    }
    Ok(())
}

/// Seeds that nothing was tuned on.
pub fn loops() -> anyhow::Result<()> {
    let generate = |seed| maze(81, 20 + (seed % 10) as u32 * 20, 26, seed);
    report("20 to 200 loops", Part::One, 5000..5300, generate)?;
    report("20 to 200 loops", Part::Two, 5000..5300, generate)
}

/// Rooms with a door in every other doorway.
pub fn doors() -> anyhow::Result<()> {
    for (robots, part) in [(1, Part::One), (4, Part::Two), (8, Part::Two)] {
        report(&format!("rooms for {robots}"), part, 1..51, |seed| grid_of_rooms(robots, seed))?;
    }
    Ok(())
}

fn report(
    name: &str,
    part: Part,
    seeds: Range<u64>,
    generate: impl Fn(u64) -> Result<Vault, BuildError>,
) -> anyhow::Result<()> {
    let mut series = Series::default();
    for seed in seeds {
        series.add(&generate(seed)?.into(), part, LIMIT)?;
    }
    series.print(&format!("{name}, part {part}"));
    Ok(())
}

pub fn large_room() -> anyhow::Result<()> {
    for part in [Part::One, Part::Two] {
        let mut series = Series::default();
        series.add(&room(2001, 26, 1)?.into(), part, Duration::from_secs(100))?;
        series.print(&format!("room of 2001 × 2001, part {part}"));
    }
    Ok(())
}
