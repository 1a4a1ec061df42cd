//! Checks the limits now and then in a loop whose turns are too short to read the clock in each.

use rtg_search::{Monitor, Stop};

/// Counts a loop's turns, and checks a monitor's limits once in each period.
pub struct PeriodicCheck<'a> {
    monitor: Monitor<'a>,
    period: u32,
    turns: u32,
}

impl<'a> PeriodicCheck<'a> {
    /// The first check comes after a whole `period`, so a shorter loop is never stopped.
    pub fn new(monitor: &Monitor<'a>, period: u32) -> Self {
        Self { monitor: *monitor, period, turns: 0 }
    }

    /// Counts one turn, and fails if a check is due and finds a limit reached.
    #[inline]
    pub fn count_turn(&mut self) -> Result<(), Stop> {
        self.turns += 1;
        if self.turns < self.period {
            return Ok(());
        }
        self.turns = 0;
        self.monitor.check(0)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_the_last_turn_of_each_period_is_checked() {
        let out_of_time = Monitor::unlimited().with_time_limit(Duration::ZERO);
        let mut check = PeriodicCheck::new(&out_of_time, 3);
        let stopped: Vec<_> = (1..=7).filter(|_| check.count_turn().is_err()).collect();
        assert_eq!(stopped, [3, 6]);
    }
}
