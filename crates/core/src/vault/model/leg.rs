//! A *leg* is one robot's walk to one key. A plan is a series of legs.

use std::fmt;

use rtg_search::{Monitor, Stop};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::flood_fill::{FloodRules, Flooder};
use super::grid::{Cell, Heading};
use super::keys::Key;
use super::position::{Move, Position};
use crate::common::english::count;

/// Which robot, counted from 0, collects which key. It is a leg without its route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pickup {
    pub robot: usize,
    pub key: Key,
}

/// One robot's walk to a key. It serialises as `key`, `robot` and `steps`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub(crate) key: Key,
    pub(crate) robot: usize,
    start: (u32, u32),
    pub(crate) route: Vec<Heading>,
}

impl Leg {
    /// The leg of `pickup` along `route`, from where `position` has its robot.
    pub(crate) fn new(position: &Position, pickup: Pickup, route: Vec<Heading>) -> Self {
        let Pickup { robot, key } = pickup;
        Self { key, robot, start: position.grid().row_and_column(position.robots[robot]), route }
    }

    /// The letter of the key at its end.
    pub fn key(&self) -> char {
        self.key.letter()
    }

    /// Which robot walks, counted from 1 in the reading order of their starts.
    pub fn robot(&self) -> usize {
        self.robot + 1
    }

    /// Its length.
    pub fn steps(&self) -> u32 {
        self.route.len() as u32
    }

    /// Its steps, for [`Position::apply`].
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.route.iter().map(|&heading| Move::new(self.robot(), heading))
    }

    /// Its cells, both ends included, as a row and a column of
    /// [`Vault::rows`](crate::vault::Vault::rows) counted from 0.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let later = self.route.iter().scan(self.start, |(row, column), heading| {
            let (down, right) = heading.change();
            *row = row.wrapping_add_signed(down);
            *column = column.wrapping_add_signed(right);
            Some((*row, *column))
        });
        std::iter::once(self.start)
            .chain(later)
            .map(|(row, column)| (row as usize, column as usize))
    }
}

impl Position<'_> {
    /// For each robot, a shortest leg to each key that it can reach without crossing another. The
    /// `monitor` can stop that in a very large maze.
    pub fn next_legs(&self, monitor: &Monitor) -> Result<Vec<Leg>, Stop> {
        Flooder::run(self.grid(), monitor, |flooder| self.next_legs_by(flooder))
    }

    pub(crate) fn next_legs_by(&self, flooder: &Flooder) -> Vec<Leg> {
        self.legs_within_flood(flooder, |_| false)
    }

    /// The shortest of the [`next_legs`](Self::next_legs). Each flood ends at its first key.
    pub(crate) fn nearest_leg(&self, flooder: &Flooder) -> Option<Leg> {
        let is_key_left = |cell| !(self.grid().keys_on([cell]) & self.keys_left()).is_empty();
        self.legs_within_flood(flooder, is_key_left).into_iter().min_by_key(Leg::steps)
    }

    fn legs_within_flood(&self, flooder: &Flooder, is_target: impl Fn(Cell) -> bool) -> Vec<Leg> {
        let grid = self.grid();
        let mut legs = Vec::new();
        let flood_rules = FloodRules { halts: self.keys_left(), ..FloodRules::through(self.held) };
        for (robot, &cell) in self.robots.iter().enumerate() {
            let flood = flooder.flood(cell, flood_rules, &is_target);
            for key in self.keys_left() {
                let route = flood.route(grid.key_cells[key]);
                legs.extend(route.map(|route| Leg::new(self, Pickup { robot, key }, route)));
            }
        }
        legs
    }
}

impl fmt::Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "key {}, robot {}, {}", self.key, self.robot(), count(self.steps(), "step"))
    }
}

impl Serialize for Leg {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut leg = serializer.serialize_struct("Leg", 3)?;
        leg.serialize_field("key", &self.key())?;
        leg.serialize_field("robot", &self.robot())?;
        leg.serialize_field("steps", &self.steps())?;
        leg.end()
    }
}
