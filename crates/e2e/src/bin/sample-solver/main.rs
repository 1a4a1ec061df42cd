//! Someone's solver, for the tests of `diagnose`: `sample-solver BEHAVIOUR [FILE]`.
//!
//! It reads `FILE`, or else standard input. `BEHAVIOUR` is `right`, the name of a known mistake,
//! or one of the ways to misbehave in this file. With `@1` or `@2` after a mistake, it does only
//! that part. `sample-solver estimates NAME` is a `heuristic` program instead.

mod facility;
mod heuristic;
mod vault;

use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (behaviour, rest) = arguments.split_first().context("no behaviour")?;
    let mut text = Vec::new();
    match (behaviour.as_str(), rest.first()) {
        ("hangs", _) => hang(),
        ("floods", _) => loop {
            std::io::stdout().write_all(&[b'y'; 1 << 16])?;
        },
        ("estimates", Some(name)) => {
            return heuristic::print_estimates(name, &std::io::read_to_string(std::io::stdin())?);
        }
        ("forks", _) => return fork(),
        ("crashes", _) => bail!("\x1b]0;title\x07\u{202e}no such file"),
        ("hard-coded", _) => {
            text.extend(b"The first floor has a tin generator and a tin-compatible microchip.")
        }
        ("opens-its-input", _) => text = std::fs::read("inputs/facility.txt")?,
        ("takes-no-argument", Some(_)) => bail!("too many arguments"),
        ("needs-a-path", None) => bail!("no path"),
        (_, Some(path)) => text = std::fs::read(path)?,
        (_, None) => drop(std::io::stdin().read_to_end(&mut text)?),
    }
    ensure!(behaviour != "needs-no-final-newline" || !text.ends_with(b"\n"), "an empty line");
    if behaviour == "caches" {
        // Each later run in this folder would give the answers of the first.
        if let Ok(mut cache) = std::fs::File::create_new("cache") {
            cache.write_all(&text)?;
        }
        text = std::fs::read("cache")?;
        std::fs::write("inputs/facility.txt", "spoilt")?;
        std::fs::remove_file("inputs/vault.txt")?;
    }
    print_answers(&String::from_utf8(text)?, behaviour)
}

fn hang() -> ! {
    loop {
        std::thread::sleep(Duration::from_secs(1));
    }
}

/// Starts two children that hang, one of them in a process group of its own, and records them in
/// the file `children`. They keep its output open.
fn fork() -> anyhow::Result<()> {
    let mut record = std::fs::File::options().create(true).append(true).open("children")?;
    for leaves_the_group in [false, true] {
        let mut child = Command::new(std::env::current_exe()?);
        #[cfg(target_os = "linux")]
        if leaves_the_group {
            std::os::unix::process::CommandExt::process_group(&mut child, 0);
        }
        let line = format!("{} {leaves_the_group}\n", child.arg("hangs").spawn()?.id());
        record.write_all(line.as_bytes())?;
    }
    Ok(())
}

fn print_answers(text: &str, behaviour: &str) -> anyhow::Result<()> {
    let is_split_already = text.matches('@').count() > 1;
    let is_real_size = text.len() > 6000 || text.matches("generator").count() == 5;
    ensure!(behaviour != "needs-real-size" || is_real_size, "index out of range");
    let (behaviour, parts) = behaviour.split_once('@').unwrap_or((behaviour, "12"));
    let first_part = if is_split_already { 2 } else { 1 };
    for part in (first_part..=2).filter(|part| parts.contains(&part.to_string())) {
        ensure!(behaviour != "lacks-part-2" || part == 1, "part 2 is not written yet");
        let is_second = (part == 2 && !is_split_already) != (behaviour == "swaps-the-parts");
        let solve = if text.contains('@') { vault::solve } else { facility::solve };
        let is_one_over = behaviour == "off-by-one"
            || (behaviour == "counts-the-line-break" && text.ends_with('\n'));
        let steps = solve(text, is_second, behaviour).map(|steps| steps + usize::from(is_one_over));
        let printed = steps.map_or_else(|| "None".to_owned(), |steps| steps.to_string());
        match behaviour {
            // Like a search that nearly always runs out of states, and then prints nothing.
            "mostly-silent" if steps != Some(3) => {}
            // Its second visit claims to be at the goal, at no cost.
            "logs-a-false-state" => {
                let rtg_core::Puzzle::Facility(facility) =
                    rtg_core::read(text.as_bytes(), &Default::default())?.puzzle
                else {
                    bail!("no facility")
                };
                let pairs = facility.pairs();
                println!("searching\nvisit 0 {}\nvisit 0 E4 (4,4)x{pairs}", facility.census());
                println!("Part {part}: {}", steps.unwrap_or(0) * 3);
            }
            // Like a search that prints a line every so many states, it prints none for a tiny
            // puzzle.
            "thinks-aloud" => {
                for depth in (100..steps.unwrap_or(0)).step_by(50).filter(|_| part == 1) {
                    println!("steps: {depth}");
                }
                println!("steps: {printed}");
            }
            // Like a runtime that holds back what it prints to a pipe, it never gets to its end.
            "buffers" if !std::io::IsTerminal::is_terminal(&std::io::stdout()) => hang(),
            _ => println!("Part {part}: {printed}"),
        }
    }
    Ok(())
}
