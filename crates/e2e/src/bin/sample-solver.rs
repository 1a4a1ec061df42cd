//! Someone's solver, for the tests of `diagnose`: `sample-solver BEHAVIOUR [FILE]`.
//!
//! It reads `FILE`, or else standard input. `BEHAVIOUR` is `right`, the name of a known mistake,
//! or one of the ways to misbehave in `main`.

use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rtg_core::{Method, Monitor, Part, Settings};
use rtg_diagnosis::FaultySolver;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (behaviour, rest) = arguments.split_first().context("no behaviour")?;
    let mut text = Vec::new();
    match (behaviour.as_str(), rest.first()) {
        ("hangs", _) => hang(),
        ("floods", _) => loop {
            std::io::stdout().write_all(&[b'y'; 1 << 16])?;
        },
        ("forks", _) => return fork(),
        ("crashes", _) => bail!("\x1b]0;title\x07\u{202e}no such file"),
        ("hard-coded", _) => text.extend(b"F1 AG AM"),
        ("takes-no-argument", Some(_)) => bail!("too many arguments"),
        ("needs-a-path", None) => bail!("no path"),
        (_, Some(path)) => text = std::fs::read(path)?,
        (_, None) => drop(std::io::stdin().read_to_end(&mut text)?),
    }
    ensure!(behaviour != "needs-no-final-newline" || !text.ends_with(b"\n"), "an empty line");
    print_answers(&text, behaviour)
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

fn print_answers(text: &[u8], behaviour: &str) -> anyhow::Result<()> {
    let given = rtg_core::read(text, &Settings::default())?.puzzle;
    let monitor = Monitor::unlimited();
    let fault =
        FaultySolver::all(given.kind()).into_iter().rfind(|solver| solver.mistake() == behaviour);
    for part in [Part::One, Part::Two].into_iter().skip(given.is_part_two().into()) {
        let right = given.part(part)?.solve(&Method::default(), &monitor)?.answer;
        let steps = fault
            .map_or(Ok(right.steps()), |fault| fault.predict(&given, part, &right, &monitor))?;
        // Like a search that nearly always runs out of states, and then prints nothing.
        if behaviour == "mostly-silent" && steps != Some(3) {
            continue;
        }
        if behaviour == "thinks-aloud" {
            // Like a search that prints a line every so many states, it does so for no tiny puzzle.
            for depth in (30..steps.unwrap_or(0)).step_by(7).filter(|_| part == Part::One) {
                println!("steps: {depth}");
            }
            println!("steps: {}", steps.map_or(-1, i64::from));
            continue;
        }
        println!(
            "Part {part}: {}",
            steps.map_or_else(|| "None".to_owned(), |steps| steps.to_string())
        );
    }
    Ok(())
}
