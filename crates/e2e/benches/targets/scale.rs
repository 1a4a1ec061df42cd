//! How time grows with the size of the input.

use rtg_core::vault::{BuildError, Vault};
use rtg_core::{Monitor, Settings};
use rtg_random::{facility, maze, room};

use crate::answers::both;
use crate::timing::{print_ratio, race};

pub fn run() -> anyhow::Result<()> {
    let plain = Settings::default();
    let monitor = Monitor::unlimited();
    let solve = |text: &str, settings: &Settings| {
        assert!(both(text.as_bytes(), settings, &monitor).is_some())
    };
    let refuse = |text: &str| assert!(rtg_core::read(text.as_bytes(), &plain).is_err());

    let usual = facility(5, 1)?.to_string();
    let million = plain.with_extra_pairs(1_000_000);
    print_ratio(
        "5 pairs, a million extra pairs",
        race(101, [&|| solve(&usual, &plain), &|| solve(&usual, &million)]),
    );

    let [small, large] = [facility(100_000, 1)?.to_string(), facility(1_000_000, 1)?.to_string()];
    print_ratio(
        "100,000 named pairs, 1,000,000",
        race(5, [&|| solve(&small, &plain), &|| solve(&large, &plain)]),
    );
    // No microchip has its generator, so every name is a candidate for the near miss.
    let [small, large] = [small, large].map(|text| text.replace("-compatible", "x-compatible"));
    print_ratio(
        "the same, with every microchip misspelt",
        race(5, [&|| refuse(&small), &|| refuse(&large)]),
    );

    // The room has few keys, so that it is the cells that cost.
    let kinds: [(_, Generator); 2] = [
        ("maze", |size, seed| maze(size, 0, 26, seed)),
        ("room", |size, seed| room(size, 8, seed)),
    ];
    for (kind, generate) in kinds {
        let small = five_texts(generate, 81)?;
        let large = five_texts(generate, 801)?;
        let all = |texts: &[String]| texts.iter().for_each(|text| solve(text, &plain));
        let times = race(3, [&|| all(&small), &|| all(&large)]).map(|time| time / 5);
        print_ratio(&format!("{kind} of 81 × 81, 801 × 801 (98 times the cells)"), times);
    }
    Ok(())
}

/// Makes a vault from a size and a seed.
type Generator = fn(u16, u64) -> Result<Vault, BuildError>;

fn five_texts(generate: Generator, size: u16) -> Result<Vec<String>, BuildError> {
    (1..=5).map(|seed| Ok(generate(size, seed)?.to_string())).collect()
}
