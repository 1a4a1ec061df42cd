//! Facilities with every number of floors, and every capacity from 2.

use std::time::Duration;

use rtg_core::Part;
use rtg_random::under_rules;

use crate::series::Series;

const STARTS_PER_RULE_SET: usize = 6;
const LIMIT: Duration = Duration::from_secs(1);

pub fn run() -> anyhow::Result<()> {
    for pairs in [100, 1000] {
        let mut series = Series::default();
        let rule_sets = (2..=8).flat_map(|floors| (2..=8).map(move |capacity| (floors, capacity)));
        let starts = rule_sets.flat_map(|rules| [rules; STARTS_PER_RULE_SET]);
        for (seed, (floors, capacity)) in (u64::from(pairs) * 1000..).zip(starts) {
            series.add(&under_rules(floors, capacity, pairs, seed)?.into(), Part::One, LIMIT)?;
        }
        series.print(&format!("{pairs} pairs"));
    }
    Ok(())
}
