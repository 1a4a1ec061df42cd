//! Random facilities. Their starts are safe, because each chip is put beside its own generator or
//! on a floor that has no generators.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rtg_core::facility::{BuildError, Facility};
use rtg_core::{Method, Monitor, Part, Puzzle, Settings};

const NAMES: [&str; 12] = [
    "argon", "bismuth", "cerium", "cadmium", "fermium", "gallium", "helium", "iodine", "krypton",
    "neon", "osmium", "radon",
];

/// A facility of that many `pairs` under the standard rules. Starts are drawn until one can be
/// solved in both parts.
pub fn facility(pairs: u32, seed: u64) -> Result<Facility, BuildError> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    loop {
        let facility = safe_start(pairs, random)?;
        if has_two_solvable_parts(&facility) {
            return Ok(facility);
        }
    }
}

/// All that [`facility`] can give for that many `pairs`, up to names, in the order of a `seed`.
/// Some may come twice. Their number grows with the cube of the pairs.
pub fn every_facility(pairs: u32, seed: u64) -> impl Iterator<Item = Facility> {
    let starts = [2, 3].into_iter().powerset().flat_map(|without_generators| {
        let generators = (1..=3).filter(|floor| !without_generators.contains(floor));
        let placements = generators.flat_map(|generator| {
            without_generators.iter().copied().chain([generator]).map(move |chip| (generator, chip))
        });
        placements.collect_vec().into_iter().combinations_with_replacement(pairs as usize)
    });
    let mut starts = starts.collect_vec();
    starts.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    starts.into_iter().flat_map(named).filter(has_two_solvable_parts)
}

fn has_two_solvable_parts(facility: &Facility) -> bool {
    let puzzle = Puzzle::from(facility.clone());
    is_solvable(&puzzle) && puzzle.part(Part::Two).is_ok_and(|part| is_solvable(&part))
}

fn is_solvable(puzzle: &Puzzle) -> bool {
    let solution = puzzle.solve(&Method::default(), &Monitor::unlimited());
    solution.is_ok_and(|solution| solution.answer.steps().is_some())
}

/// A start whose top floor is empty, as in real inputs.
fn safe_start(pairs: u32, random: &mut impl Rng) -> Result<Facility, BuildError> {
    let (with_generators, without): (Vec<u8>, Vec<u8>) =
        (1..=3).partition(|&floor| floor == 1 || random.random());
    named((0..pairs).map(|_| {
        let generator = *with_generators.choose(random).unwrap_or(&1);
        let chip = without.choose(random).copied().filter(|_| random.random()).unwrap_or(generator);
        (generator, chip)
    }))
}

/// The facility with a generator and a microchip on each of these pairs of `floors`.
fn named(floors: impl IntoIterator<Item = (u8, u8)>) -> Result<Facility, BuildError> {
    let pairs = floors.into_iter().enumerate().map(|(pair, (generator, chip))| {
        let name =
            NAMES.get(pair).map_or_else(|| format!("isotope{pair}"), |&name| name.to_owned());
        (name, generator, chip)
    });
    Facility::new(pairs, 1, &Settings::default())
}

/// A safe start under any rules, which may be unsolvable. The `pairs` are shared at random among up
/// to six placements, of which one is on the first floor.
pub fn under_rules(
    floors: u8,
    capacity: u8,
    pairs: u32,
    seed: u64,
) -> Result<Facility, BuildError> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let one_floor_in = random.random_range(2..=6);
    let (with_generators, without): (Vec<u8>, Vec<u8>) =
        (1..=floors).partition(|&floor| floor == 1 || random.random_ratio(1, one_floor_in));
    let mut placements = vec![(1, 1)];
    for _ in 0..random.random_range(1..=5) {
        let generator = *with_generators.choose(random).unwrap_or(&1);
        let chip = without.choose(random).copied().filter(|_| random.random_ratio(3, 4));
        placements.push((generator, chip.unwrap_or(generator)));
    }
    // Each placement gets the pairs up to its border, and the first has at least one.
    let mut borders: Vec<_> =
        (1..placements.len()).map(|_| random.random_range(1..=pairs.max(1))).collect();
    borders.sort_unstable();
    let pairs = (0..pairs).map(|pair| {
        let (generator, chip) = placements[borders.partition_point(|&border| border <= pair)];
        (format!("isotope{pair}"), generator, chip)
    });
    Facility::new(pairs, 1, &Settings::default().with_floors(floors).with_capacity(capacity))
}

/// A start with about that many `pairs`, all of them whole, and some on every floor.
pub fn whole_pairs(
    floors: u8,
    capacity: u8,
    pairs: u32,
    seed: u64,
) -> Result<Facility, BuildError> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let share = pairs / u32::from(floors.max(1));
    let homes = (1..=floors).flat_map(|floor| {
        std::iter::repeat_n(floor, random.random_range(share * 2 / 3..=share * 4 / 3) as usize + 1)
    });
    let pairs = homes.enumerate().map(|(pair, floor)| (format!("isotope{pair}"), floor, floor));
    Facility::new(pairs, 1, &Settings::default().with_floors(floors).with_capacity(capacity))
}
