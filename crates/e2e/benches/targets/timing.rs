//! Times contestants in turns, so that a change in the machine's speed falls on all of them alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A turn lasts at least this long, so that the clock's own cost does not count.
const SHORTEST_TURN: Duration = Duration::from_millis(2);

/// The median time of one call of each contestant, over that many `rounds`.
pub fn race<T, const N: usize>(rounds: usize, contestants: [&dyn Fn() -> T; N]) -> [Duration; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contestant, times) in contestants.iter().zip(&mut times) {
            times.push(turn(contestant));
        }
    }
    times.map(median)
}

fn turn<T>(contestant: impl Fn() -> T) -> Duration {
    let start = Instant::now();
    let mut calls = 0;
    while start.elapsed() < SHORTEST_TURN {
        let batch = calls + 1;
        for _ in 0..batch {
            black_box(contestant());
        }
        calls += batch;
    }
    start.elapsed() / calls
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// Prints two times and how many times as long the second is.
pub fn print_ratio(what: &str, [first, second]: [Duration; 2]) {
    println!("  {what:<58} {first:>9.2?} {second:>9.2?} {:>8.2}×", second.div_duration_f64(first));
}
