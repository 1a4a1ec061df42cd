//! Variations on a square maze whose robot stands in the centre.

use itertools::Itertools;
use rtg_core::vault::Vault;

/// The side of a real input's maze.
pub const OFFICIAL_SIDE: usize = 81;

pub(crate) const WALL: u8 = b'#';
pub(crate) const FLOOR: u8 = b'.';

/// A row and a column.
pub(crate) type Spot = (usize, usize);

/// A maze that can be changed.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Rows(pub Vec<Vec<u8>>);

impl Rows {
    pub fn of(vault: &Vault) -> Self {
        Self(vault.rows().into_iter().map(String::into_bytes).collect())
    }

    pub fn vault(&self) -> Option<Vault> {
        Vault::new(&self.0).ok()
    }

    /// Outside the maze is wall.
    pub fn at(&self, (row, column): Spot) -> u8 {
        self.0.get(row).and_then(|cells| cells.get(column)).copied().unwrap_or(WALL)
    }

    pub fn set(&mut self, (row, column): Spot, tile: u8) {
        self.0[row][column] = tile;
    }

    /// The spots whose tile `is_wanted`, in reading order.
    pub fn spots(&self, is_wanted: impl Fn(u8) -> bool) -> Vec<Spot> {
        let all = (0..self.0.len()).cartesian_product(0..self.0.first().map_or(0, Vec::len));
        all.filter(|&spot| is_wanted(self.at(spot))).collect()
    }

    pub fn open_neighbours(&self, (row, column): Spot) -> Vec<Spot> {
        let above = row.wrapping_sub(1);
        let before = column.wrapping_sub(1);
        let around = [(above, column), (row + 1, column), (row, before), (row, column + 1)];
        around.into_iter().filter(|&spot| self.at(spot) != WALL).collect()
    }

    /// Changes each tile to what `change` makes of it.
    pub fn map(mut self, change: impl Fn(u8) -> u8) -> Self {
        for tile in self.0.iter_mut().flatten() {
            *tile = change(*tile);
        }
        self
    }
}

/// Whether each of the four robots of part 2 has a key to fetch, as in every real input.
pub fn has_a_key_in_each_quadrant(vault: &Vault) -> bool {
    let rows = Rows::of(vault);
    let centre = rows.0.len() / 2;
    let keys = rows.spots(|tile| tile.is_ascii_lowercase()).into_iter();
    keys.map(|(row, column)| (row < centre, column < centre)).unique().count() == 4
}

/// The maze with the size of a real input: 81 × 81, with all 26 keys and all 26 doors.
///
/// It is set in the middle of solid wall. One corridor leaves its top left cell and stays in that
/// quadrant. It holds the missing keys, and behind them the missing doors, which thus bar nothing.
pub fn framed(vault: &Vault) -> Option<Vault> {
    let inner = Rows::of(vault);
    let margin = OFFICIAL_SIDE.checked_sub(inner.0.len()).filter(|&spare| spare >= 8)? / 2;
    let mut outer = Rows(vec![vec![WALL; OFFICIAL_SIDE]; OFFICIAL_SIDE]);
    let open = inner.spots(|tile| tile != WALL);
    let centre = inner.0.len() / 2;
    let &(top, left) = open.iter().find(|&&(_, column)| column < centre)?;
    if open.iter().any(|&(_, column)| column >= inner.0.len()) {
        return None;
    }
    for &(row, column) in &open {
        outer.set((row + margin, column + margin), inner.at((row, column)));
    }
    let up = (1..top + margin).rev().map(|row| (row, left + margin));
    let across = (1..left + margin).rev().map(|column| (1, column));
    let down = (2..OFFICIAL_SIDE / 2).map(|row| (row, 1));
    let is_missing = |letter: &u8| !inner.0.iter().flatten().contains(letter);
    let mut letters = (b'a'..=b'z').chain(b'A'..=b'Z').filter(is_missing);
    for spot in up.chain(across).chain(down) {
        outer.set(spot, letters.next().unwrap_or(FLOOR));
    }
    outer.vault()
}

/// The maze with one key shut in by its own door, so that it has no solution.
pub fn with_a_key_locked_in(vault: &Vault) -> Option<Vault> {
    let rows = Rows::of(vault);
    let in_a_dead_end = |key| match rows.open_neighbours(key)[..] {
        [way_in] if rows.at(way_in) == FLOOR && rows.open_neighbours(way_in).len() == 2 => {
            Some((rows.at(key).to_ascii_uppercase(), way_in))
        }
        _ => None,
    };
    let (door, way_in) =
        rows.spots(|tile| tile.is_ascii_lowercase()).into_iter().find_map(in_a_dead_end)?;
    let mut rows = rows.map(|tile| if tile == door { FLOOR } else { tile });
    rows.set(way_in, door);
    rows.vault()
}
