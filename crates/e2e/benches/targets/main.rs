//! The speed targets, each as a ratio or a count measured in one run. `cargo bench --profile release-lto -p e2e` runs
//! all groups, and a further `-- NAME` picks one of them.

mod answers;
mod baseline;
mod hard;
mod rules;
mod scale;
mod series;
mod timing;

type Group = (&'static str, fn() -> anyhow::Result<()>);

const GROUPS: [Group; 9] = [
    ("answers", answers::run),
    ("astar", baseline::astar),
    ("scale", scale::run),
    ("hard", hard::run),
    ("loops", hard::loops),
    ("doors", hard::doors),
    ("room", hard::large_room),
    ("rules", rules::run),
    ("walk", baseline::walk),
];

fn main() -> anyhow::Result<()> {
    let (flags, wanted): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if flags.iter().any(|flag| flag == "--bench") {
        for (name, run) in GROUPS
            .iter()
            .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
        {
            println!("\n{name}");
            run()?;
        }
    }
    Ok(())
}
