//! Variations on a maze, which test what a solver takes for granted.

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rtg_core::vault::Vault;

use crate::grid::{FLOOR, Grid};
use crate::vault::letters;

/// The maze with other letters for its keys and doors, drawn from all 26.
pub fn with_other_letters(vault: &Vault, seed: u64) -> Option<Vault> {
    let letters = letters(26, &mut ChaCha8Rng::seed_from_u64(seed));
    let renamed = Grid::of(vault).map(|tile| match tile {
        b'a'..=b'z' => letters[usize::from(tile - b'a')],
        b'A'..=b'Z' => letters[usize::from(tile - b'A')].to_ascii_uppercase(),
        _ => tile,
    });
    renamed.vault().ok()
}

/// The maze with one key shut in by its own door, so that it has no solution.
pub fn with_a_key_locked_in(vault: &Vault) -> Option<Vault> {
    let grid = Grid::of(vault);
    let (key, way_in) = grid.cells(|tile| tile.is_ascii_lowercase()).find_map(|key| {
        let way_in = grid.open_neighbours(key).exactly_one().ok()?;
        let is_corridor = grid.tiles[way_in] == FLOOR && grid.open_neighbours(way_in).count() == 2;
        is_corridor.then_some((key, way_in))
    })?;
    let door = grid.tiles[key].to_ascii_uppercase();
    let mut locked = grid.without(door);
    locked.tiles[way_in] = door;
    locked.vault().ok()
}
