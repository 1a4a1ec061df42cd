//! Random facilities: safe starts are drawn until one is solvable in both parts.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rtg_core::{Method, Monitor, Part, Puzzle, Settings};

const NAMES: [&str; 12] = [
    "argon", "bismuth", "cerium", "cadmium", "fermium", "gallium", "helium", "iodine", "krypton",
    "neon", "osmium", "radon",
];

pub(super) fn generate(pairs: u32, random: &mut impl Rng) -> String {
    loop {
        let text = safe_start(pairs, random);
        let Ok(reading) = rtg_core::read(text.as_bytes(), &Settings::default()) else { continue };
        if [Part::One, Part::Two]
            .iter()
            .all(|&part| reading.puzzle.part(part).is_ok_and(|part| is_solvable(&part)))
        {
            return reading.puzzle.to_string();
        }
    }
}

fn is_solvable(puzzle: &Puzzle) -> bool {
    let solution = puzzle.solve(&Method::default(), &Monitor::unlimited());
    solution.is_ok_and(|solution| solution.answer.steps().is_some())
}

/// Each chip is beside its generator or on a floor that has none. The top floor stays empty.
fn safe_start(pairs: u32, random: &mut impl Rng) -> String {
    let (with_generators, without): (Vec<u8>, Vec<u8>) =
        (1..=3).partition(|&floor| floor == 1 || random.random());
    let mut text = String::new();
    for pair in 0..pairs as usize {
        let name =
            NAMES.get(pair).map_or_else(|| format!("isotope{pair}"), |&name| name.to_owned());
        let generator = *with_generators.choose(random).unwrap_or(&1);
        let chip = without.choose(random).copied().filter(|_| random.random()).unwrap_or(generator);
        text += &format!("F{generator} {name}G\nF{chip} {name}M\n");
    }
    text
}
