//! Reads a vault's state in a log: a place for each robot, and the keys held, like `@ b keys=ab`.
//!
//! A place is a key, a door, `@` for a start, `_` for a robot that is done, or two coordinates.

use std::fmt;

use arrayvec::ArrayVec;
use itertools::{Itertools, iproduct};

use rtg_core::ReadError;
use rtg_core::text::english::count;
use rtg_core::text::quote::quote;
use rtg_core::vault::{Cell, Grid, MAX_ROBOTS};
use rtg_core::vault::{Key, KeySet};

const HELP: &str = "write a state like `b keys=ab` or `(2,7) keys=ab`, with a place for each robot";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Cell(Cell),
    /// One of the starts.
    Start,
    Done,
}

/// How two numbers name a cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Coordinates {
    /// The number of the first row and of the first column: 0 or 1.
    first: u32,
    is_column_first: bool,
}

impl Coordinates {
    /// Every way to name a cell, beginning with the one that these programs print.
    pub fn all() -> impl Iterator<Item = Self> {
        iproduct!([1, 0], [false, true])
            .map(|(first, is_column_first)| Self { first, is_column_first })
    }

    fn cell(self, [a, b]: [&str; 2], grid: &Grid) -> Option<Cell> {
        let [a, b] = [a, b].map(|number| number.parse::<u32>().ok()?.checked_sub(self.first));
        let (row, column) = if self.is_column_first { (b?, a?) } else { (a?, b?) };
        let is_inside = column < grid.stride - 2 && row < grid.bytes.len() as u32 / grid.stride - 2;
        is_inside.then(|| grid.cell(row, column))
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = if self.is_column_first { "column and row" } else { "row and column" };
        write!(f, "cells by {order}, from {}", self.first)
    }
}

pub(crate) struct WrittenState {
    /// One place for each robot, in any order.
    pub places: ArrayVec<Place, MAX_ROBOTS>,
    pub held: KeySet,
    pub has_coordinates: bool,
}

impl WrittenState {
    pub fn parse(text: &str, coordinates: Coordinates, grid: &Grid) -> Result<Self, ReadError> {
        let (places, keys) = text.split_once("keys=").ok_or_else(|| {
            ReadError::syntax("this state has no `keys=`, which lists the keys that are held")
                .with_help(HELP)
        })?;
        let robots = grid.robots.len();
        let has_coordinates = are_coordinates(places, robots);
        let cell = |(a, b)| {
            let outside = || ReadError::inconsistent("this cell is outside the maze").at(a);
            coordinates.cell([a, b], grid).map(Place::Cell).ok_or_else(outside)
        };
        let places: Vec<_> = match has_coordinates {
            true => numbers(places).tuples().map(cell).try_collect(),
            false => signs(places).map(|sign| place(sign, grid)).try_collect(),
        }?;
        if places.len() != robots {
            let has = count(places.len() as u64, "place");
            let wanted = count(robots as u64, "robot");
            return Err(ReadError::inconsistent(format!(
                "this state gives {has} for robots to stand on, but the start has {wanted}"
            ))
            .with_help(HELP));
        }
        Ok(Self {
            places: places.into_iter().collect(),
            held: keys_in(keys, grid)?,
            has_coordinates,
        })
    }
}

/// Whether a `state` gives one place for each robot of the maze. It is `None` without `keys=`.
pub(crate) fn has_place_for_each_robot(state: &str, grid: &Grid) -> Option<bool> {
    let (places, _) = state.split_once("keys=")?;
    let robots = grid.robots.len();
    let given = match are_coordinates(places, robots) {
        true => numbers(places).count() / 2,
        false => signs(places).count(),
    };
    Some(given == robots)
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// Whether the `places` are cells, and not a sign for each of that many `robots`. A digit is the sign
/// of a start, and no start comes twice. So `(40, 40)` is one cell, and `1234` and `12a4` are signs.
fn are_coordinates(places: &str, robots: usize) -> bool {
    let is_digit = |sign: &str| sign.starts_with(|c: char| c.is_ascii_digit());
    let count = numbers(places).count();
    let are_starts = count == robots
        && numbers(places).all(|number| number.len() == 1)
        && numbers(places).all_unique();
    // In `x=3, y=4` the letters only name the numbers.
    let has_only_numbers = places.contains(['=', ':']) || signs(places).all(is_digit);
    has_only_numbers && count > 0 && count.is_multiple_of(2) && !are_starts
}

/// The keys that a text like `ab` or `{'a', 'b'}` lists. A start among them is no key.
pub(crate) fn keys_in(text: &str, grid: &Grid) -> Result<KeySet, ReadError> {
    let key = |sign: &str| {
        let key = Key::of(sign.as_bytes()[0]).filter(|&key| grid.keys.contains(key));
        key.ok_or_else(|| {
            ReadError::inconsistent(format!("{} is no key of this maze", quote(sign)))
                .with_help("list the keys that are held by their letters, like `keys=ab`")
                .at(sign)
        })
    };
    signs(text).filter(|&sign| !matches!(sign, "@" | "_")).map(key).collect()
}

/// Each character that may name something, leaving out a type like the `set` in `set()`.
fn signs(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split_inclusive('(').map(|piece| match piece.strip_suffix('(') {
        Some(before) => before.trim_end_matches(char::is_alphabetic),
        None => piece,
    });
    let is_sign =
        |c: char| c.is_alphanumeric() || matches!(c, '@' | '_' | char::REPLACEMENT_CHARACTER);
    // In `@2`, the digit only numbers the start.
    pieces.flat_map(move |piece| {
        let is_own = move |&(at, sign): &(usize, &str)| {
            !(piece[..at].ends_with('@') && sign.starts_with(char::is_numeric))
        };
        piece.match_indices(is_sign).filter(is_own).map(|(_, sign)| sign)
    })
}

fn place(sign: &str, grid: &Grid) -> Result<Place, ReadError> {
    let byte = sign.as_bytes()[0];
    let cell = match Key::of(byte) {
        _ if byte == b'@' || byte.is_ascii_digit() => return Ok(Place::Start),
        _ if byte == b'_' => return Ok(Place::Done),
        Some(key) if byte.is_ascii_lowercase() => {
            grid.keys.contains(key).then(|| grid.key_cells[key])
        }
        Some(_) => {
            memchr::memchr_iter(byte, &grid.bytes).map(|cell| cell as Cell).exactly_one().ok()
        }
        None => None,
    };
    cell.map(Place::Cell).ok_or_else(|| {
        ReadError::inconsistent(format!(
            "{} does not stand for exactly one cell of this maze",
            quote(sign)
        ))
        .with_help(HELP)
        .at(sign)
    })
}
