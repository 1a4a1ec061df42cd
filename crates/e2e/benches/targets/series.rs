//! Solves a series of puzzles, and sums up their times. Only the search is timed.

use std::time::{Duration, Instant};

use rtg_core::{Answer, Method, Monitor, Part, Puzzle};

use crate::timing::median;

struct Run {
    answer: Answer,
    time: Duration,
    bytes: usize,
}

#[derive(Default)]
pub struct Series(Vec<Run>);

impl Series {
    /// Solves that `part` of the puzzle as it is `given`, for at most the time `limit`.
    pub fn add(&mut self, given: &Puzzle, part: Part, limit: Duration) -> anyhow::Result<()> {
        let puzzle = given.part(part)?;
        let start = Instant::now();
        let solution =
            puzzle.solve(&Method::default(), &Monitor::unlimited().with_time_limit(limit))?;
        let time = start.elapsed();
        self.0.push(Run { answer: solution.answer, time, bytes: solution.stats.peak_bytes });
        Ok(())
    }

    pub fn print(&self, name: &str) {
        let count =
            |is_wanted: &dyn Fn(&Run) -> bool| self.0.iter().filter(|run| is_wanted(run)).count();
        let is_stopped = |run: &Run| matches!(run.answer, Answer::Stopped { .. });
        let stopped = count(&is_stopped);
        let quick = count(&|run| !is_stopped(run) && run.time.as_secs() < 1);
        let unsolvable = count(&|run| matches!(run.answer, Answer::Unsolvable { .. }));
        let times: Vec<_> = self.0.iter().map(|run| run.time).collect();
        let worst = times.iter().max().copied().unwrap_or_default();
        let mebibytes = self.0.iter().map(|run| run.bytes).max().unwrap_or(0).div_ceil(1 << 20);
        println!(
            "  {name:<28} median {:>8.1?}, worst {worst:>8.1?} and {mebibytes:>3} MiB; {quick} of {} \
             within 1 s, {stopped} stopped, {unsolvable} unsolvable",
            median(times),
            self.0.len()
        );
    }
}
