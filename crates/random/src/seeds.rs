//! Further seeds, for when the puzzle of a seed does not fit.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The `seed` itself, and then seeds from a random stream of its own. Going on to `seed + 1` would
/// give neighbouring seeds the same puzzle.
pub fn tries(seed: u64) -> impl Iterator<Item = u64> {
    std::iter::once(seed).chain(ChaCha8Rng::seed_from_u64(seed).random_iter())
}
