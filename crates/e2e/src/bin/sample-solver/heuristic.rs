//! Someone's heuristic program. The first two mirror those that the manual shows in Python.

use anyhow::{Context, bail};
use serde_json::{Value, from_value};

/// Prints the estimate that has this `name` for each state in the `input`.
pub fn print_estimates(name: &str, input: &str) -> anyhow::Result<()> {
    let mut lines = input.lines().map(serde_json::from_str::<Value>);
    let puzzle = lines.next().context("no puzzle")??;
    for (id, state) in lines.enumerate() {
        let state = state?;
        match (name, id) {
            ("lifts.py", _) => println!("{}", lifts(&puzzle, &state)?),
            ("farthest_key.py", _) => println!("{}", farthest_key(&puzzle, &state)?),
            ("at-start", 0) => println!("inf"),
            ("steep", 0) => println!("9"),
            ("words", 2) => println!("\x1b[2Jfour"),
            ("quits", 2) => break,
            ("throws", 2) => bail!("no such floor"),
            ("twice", _) => println!("0\n0"),
            _ => println!(" 0.0\r"),
        }
    }
    Ok(())
}

fn lifts(puzzle: &Value, state: &Value) -> anyhow::Result<f64> {
    let [floors, capacity] =
        ["floors", "capacity"].map(|rule| puzzle[rule].as_f64().unwrap_or(0.0));
    let pairs: Vec<[f64; 2]> = from_value(state["pairs"].clone())?;
    Ok(pairs.concat().iter().map(|floor| floors - floor).sum::<f64>() / capacity)
}

fn farthest_key(puzzle: &Value, state: &Value) -> anyhow::Result<usize> {
    let rows: Vec<String> = from_value(puzzle["rows"].clone())?;
    let robots: Vec<(usize, usize)> = from_value(state["robots"].clone())?;
    let held = state["keys"].as_str().context("no keys")?;
    let walk =
        |y: usize, x: usize| robots.iter().map(|&(r, c)| y.abs_diff(r) + x.abs_diff(c)).min();
    let walks = rows.iter().enumerate().flat_map(|(y, row)| {
        let left = row.match_indices(|c: char| c.is_lowercase() && !held.contains(c));
        left.filter_map(move |(x, _)| walk(y, x))
    });
    Ok(walks.max().unwrap_or(0))
}
