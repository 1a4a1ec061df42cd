//! Facilities with every number of floors, and every capacity from 2.

use std::time::Duration;

use rtg_core::Part;
use rtg_core::facility::{BuildError, Facility};
use rtg_random::{under_rules, whole_pairs};

use crate::series::Series;

const STARTS_PER_RULE_SET: usize = 6;
const LIMIT: Duration = Duration::from_secs(1);

type Generator = fn(u8, u8, u32, u64) -> Result<Facility, BuildError>;

pub fn run() -> anyhow::Result<()> {
    let kinds: [(Generator, u32, &str); 3] = [
        (under_rules, 100, "pairs"),
        (under_rules, 1000, "pairs"),
        (whole_pairs, 1000, "whole pairs"),
    ];
    for (generate, pairs, name) in kinds {
        let mut series = Series::default();
        let rule_sets = (2..=8).flat_map(|floors| (2..=8).map(move |capacity| (floors, capacity)));
        let starts = rule_sets.flat_map(|rules| [rules; STARTS_PER_RULE_SET]);
        for (seed, (floors, capacity)) in (u64::from(pairs) * 1000..).zip(starts) {
            series.add(&generate(floors, capacity, pairs, seed)?.into(), Part::One, LIMIT)?;
        }
        series.print(&format!("{pairs} {name}"));
    }
    Ok(())
}
