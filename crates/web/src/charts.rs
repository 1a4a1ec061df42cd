//! Counts of the best plans, and of the states at each depth.

use std::time::Duration;

use rtg_core::enumerate::Enumeration;
use rtg_core::enumerate::count_plans;
use rtg_core::{Monitor, Puzzle};
use serde::Serialize;
use thousands::Separable;
use ts_rs::TS;

use crate::refusal::Refusal;
use crate::source::Source;

const TIME_TO_COUNT_PLANS: Duration = Duration::from_secs(1);
const TIME_TO_COUNT: Duration = Duration::from_secs(5);

#[derive(Serialize, TS)]
pub struct Counted {
    bars: Vec<Bar>,
    caption: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Bar {
    pub name: String,
    /// What the name means.
    pub about: String,
    #[ts(type = "number")]
    pub states: u64,
    pub text: String,
    /// Whether the work was cut short, so that the whole would be more.
    pub is_stopped: bool,
}

/// `1 state`, `1,200 states`.
pub fn counted(number: u64, noun: &str) -> String {
    rtg_core::text::english::count(number, noun).separate_with_commas()
}

/// The number of best plans in words, unless it takes long to count them.
pub fn plans(source: &Source, monitor: &Monitor) -> Result<Option<String>, Refusal> {
    let count = count_plans(&source.puzzle()?, &monitor.with_time_limit(TIME_TO_COUNT_PLANS));
    Ok(count.ok().map(|count| match count.as_str() {
        "1" => "There is one best plan.".to_owned(),
        _ => format!("There are {} best plans.", count.separate_with_commas()),
    }))
}

pub fn count(source: &Source, monitor: &Monitor) -> Result<Counted, Refusal> {
    let puzzle = source.puzzle()?;
    let monitor = monitor.with_time_limit(TIME_TO_COUNT);
    let (mut walk, what) = match &puzzle {
        Puzzle::Vault(vault) => (
            Enumeration::by_keys(vault, &monitor)?,
            "States are counted from key to key: a state is where the robots last stopped and which keys they hold; the depth is the number of keys.",
        ),
        Puzzle::Facility(_) => (
            Enumeration::new(&puzzle, true).map_err(Refusal::new)?,
            "Positions that differ only in the names of their elements count as one state.",
        ),
    };
    while !walk.is_complete() && walk.advance(&monitor).is_ok() {}
    let bar = |(depth, &states): (u32, &u64)| Bar {
        name: format!("depth {depth}"),
        about: if walk.goal_depth() == Some(depth) { "the goal".to_owned() } else { String::new() },
        states,
        text: states.separate_with_commas(),
        is_stopped: false,
    };
    let total: u64 = walk.layers().iter().sum();
    let extent =
        if walk.is_complete() { "in all" } else { "before the count was stopped; there are more" };
    Ok(Counted {
        bars: (0..).zip(walk.layers()).map(bar).collect(),
        caption: format!("{} {extent}. {what}", counted(total, "state")),
    })
}
