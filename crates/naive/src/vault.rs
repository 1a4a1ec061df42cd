//! The vault's rules, as naively as they can be written, and random mazes to try them on.

use std::collections::BTreeSet;

use itertools::Itertools;
use pathfinding::prelude::{bfs, dijkstra, dijkstra_all};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

/// A row and a column.
pub type Spot = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub robots: Vec<Spot>,
    /// Bit 0 for `a`, and so on.
    pub held: u32,
}

pub fn bit(letter: u8) -> u32 {
    1 << (letter.to_ascii_lowercase() - b'a')
}

/// A maze inside a ring of wall.
#[derive(Clone)]
pub struct Naive(pub Vec<Vec<u8>>);

impl std::fmt::Debug for Naive {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\n{}", self.text())
    }
}

impl Naive {
    /// Scattered walls: many loops, open patches and shared regions, with few enough cells that
    /// every position of the robots can be searched.
    pub fn scattered() -> impl Strategy<Value = Self> {
        (1..=3_usize, 0..45_u32).prop_flat_map(|(robots, walls)| {
            let (height, width) = [(6, 7), (4, 5), (3, 4)][robots - 1];
            let cell = (0..100_u32).prop_map(move |roll| if roll < walls { b'#' } else { b'.' });
            (vec(vec(cell, width), height), things(robots, 1..=5)).prop_map(
                move |(rows, things)| {
                    let rows = rows.into_iter().map(|row| [&b"#"[..], &row, b"#"].concat());
                    let edge = vec![b'#'; width + 2];
                    Self([edge.clone()].into_iter().chain(rows).chain([edge]).collect())
                        .furnished(&things)
                },
            )
        })
    }

    /// Corridors: deep trees with a few loops, in one piece or several, with up to eight robots.
    pub fn corridors() -> impl Strategy<Value = Self> {
        let robots = prop_oneof![4 => Just(1), 3 => 2..=4_usize, 1 => 5..=8_usize];
        (robots, Just(Self::partitions()).prop_shuffle(), 0..4_usize, 0..4_usize).prop_flat_map(
            |(robots, partitions, loops, splits)| {
                let maze = Self::carved(&partitions, loops, splits.min(robots - 1));
                things(robots, if robots > 4 { 2..=4 } else { 3..=(9 - robots) })
                    .prop_map(move |things| maze.clone().furnished(&things))
            },
        )
    }

    /// Mazes of either kind whose every state can be listed.
    pub fn small() -> impl Strategy<Value = Self> {
        prop_oneof![Self::scattered(), Self::corridors()].prop_filter("too large", |maze| {
            maze.start().robots.len() <= 2 && maze.all_keys().count_ones() <= 5
        })
    }

    /// A scattered maze with its rows and columns repeated. Each key and robot stays in one cell of
    /// its block; a door fills all of it.
    pub fn stretched() -> impl Strategy<Value = Self> {
        let copies = || vec(prop_oneof![1..3_usize, 3..8_usize], 9);
        (Self::scattered(), copies(), copies()).prop_map(|(maze, rows, columns)| {
            let lines = |count, copies: &[usize]| {
                let of_line = |line: usize| {
                    (0..copies[line]).map(move |copy| (line, copy == copies[line] / 2))
                };
                (0..count).flat_map(of_line).collect_vec()
            };
            let rows = lines(maze.0.len(), &rows);
            let columns = lines(maze.0[0].len(), &columns);
            let cell = |(row, is_middle_row): (usize, bool), (column, is_middle): (usize, bool)| {
                match maze.0[row][column] {
                    b'@' | b'a'..=b'z' if !(is_middle_row && is_middle) => b'.',
                    cell => cell,
                }
            };
            Self(
                rows.iter()
                    .map(|&row| columns.iter().map(|&column| cell(row, column)).collect())
                    .collect(),
            )
        })
    }

    /// Up to four robots, many keys, and doors on many loops. It is too large for the naive searches.
    pub fn tangled() -> impl Strategy<Value = Self> {
        let things =
            prop_oneof![Just(1), 2..=4_usize].prop_flat_map(|robots| things(robots, 14..=20));
        (Just(Self::partitions()).prop_shuffle(), 4..20_usize, things).prop_map(
            |(partitions, loops, things)| Self::carved(&partitions, loops, 0).furnished(&things),
        )
    }

    /// Several robots, and so many doors on loops that they often have to wait for each other.
    pub fn interlocked() -> impl Strategy<Value = Self> {
        let doors = vec((b'A'..=b'E', any::<Index>()), 6..14);
        let things = (2..=3_usize).prop_flat_map(|robots| things(robots, 5..=6));
        (Just(Self::partitions()).prop_shuffle(), 4..14_usize, 0..2_usize, things, doors).prop_map(
            |(partitions, loops, splits, things, doors)| {
                Self::carved(&partitions, loops, splits).furnished(&things).furnished(&doors)
            },
        )
    }

    /// The cells between two of the 6 × 6 rooms.
    fn partitions() -> Vec<Spot> {
        (1..12).cartesian_product(1..12).filter(|(row, column)| (row + column) % 2 == 1).collect()
    }

    /// Kruskal's algorithm on 6 × 6 rooms, stopped `splits` joins early, with `loops` more
    /// doorways.
    fn carved(partitions: &[Spot], mut loops: usize, splits: usize) -> Self {
        let mut rows = vec![vec![b'#'; 13]; 13];
        let mut pieces = (0..36).collect_vec();
        for &(row, column) in partitions {
            let sides = [
                (row - 1 + row % 2, column - 1 + column % 2),
                (row + 1 - row % 2, column + 1 - column % 2),
            ];
            let [a, b] = sides.map(|(row, column)| {
                rows[row][column] = b'.';
                pieces[row / 2 * 6 + column / 2]
            });
            if a != b && pieces.iter().unique().count() > splits + 1 {
                pieces.iter_mut().filter(|piece| **piece == a).for_each(|piece| *piece = b);
                rows[row][column] = b'.';
            } else if a == b && loops > 0 {
                rows[row][column] = b'.';
                loops -= 1;
            }
        }
        Self(rows)
    }

    fn furnished(mut self, things: &[(u8, Index)]) -> Self {
        // The first robot needs a place even if the walls took all.
        self.0[1][1] = b'.';
        for (thing, index) in things {
            let free = self.spots(|cell| cell == b'.');
            if !free.is_empty() {
                let &(row, column) = index.get(&free);
                self.0[row][column] = *thing;
            }
        }
        self
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect()
    }

    pub fn spots(&self, is_wanted: impl Fn(u8) -> bool) -> Vec<Spot> {
        let all = (0..self.0.len()).cartesian_product(0..self.0[0].len());
        all.filter(|&(row, column)| is_wanted(self.0[row][column])).collect()
    }

    pub fn start(&self) -> State {
        State { robots: self.spots(|cell| cell == b'@'), held: 0 }
    }

    pub fn all_keys(&self) -> u32 {
        self.0.iter().flatten().filter(|cell| cell.is_ascii_lowercase()).map(|&key| bit(key)).sum()
    }

    /// The key at `spot` as a bit, or 0.
    pub fn key_at(&self, (row, column): Spot) -> u32 {
        if self.0[row][column].is_ascii_lowercase() { bit(self.0[row][column]) } else { 0 }
    }

    pub fn open_neighbours(&self, (row, column): Spot, held: u32) -> Vec<Spot> {
        let is_open =
            |cell: u8| cell != b'#' && (!cell.is_ascii_uppercase() || held & bit(cell) != 0);
        let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        around.into_iter().filter(|&(row, column)| is_open(self.0[row][column])).collect()
    }

    pub fn moved(&self, state: &State, robot: usize, spot: Spot) -> State {
        let mut next = State { held: state.held | self.key_at(spot), ..state.clone() };
        next.robots[robot] = spot;
        next
    }

    pub fn steps(&self, state: &State) -> Vec<State> {
        let of = |robot| {
            self.open_neighbours(state.robots[robot], state.held)
                .into_iter()
                .map(move |spot| self.moved(state, robot, spot))
        };
        (0..state.robots.len()).flat_map(of).collect()
    }

    /// By breadth-first search over every position of the robots.
    /// The states in which one robot has just stepped on its first new key, with the fewest steps.
    pub fn next_keys(&self, state: &State) -> Vec<(State, u32)> {
        let is_new_key = |spot| self.key_at(spot) & !state.held != 0;
        let onward = |&spot: &Spot| {
            let beside = self.open_neighbours(spot, state.held).into_iter();
            beside.filter(move |_| !is_new_key(spot)).map(|next| (next, 1))
        };
        let legs = state.robots.iter().enumerate().flat_map(|(robot, from)| {
            let reached = pathfinding::prelude::dijkstra_all(from, onward).into_iter();
            let ends = reached.filter(|&(spot, _)| is_new_key(spot));
            ends.map(move |(spot, (_, steps))| (self.moved(state, robot, spot), steps))
        });
        legs.collect()
    }

    pub fn distance_by_steps(&self) -> Option<u32> {
        let keys = self.all_keys();
        bfs(&self.start(), |state| self.steps(state), |state| state.held == keys)
            .map(|path| path.len() as u32 - 1)
    }

    /// The steps from `from` to each other spot, through the doors of the keys `held`.
    pub fn reach(&self, from: Spot, held: u32) -> BTreeSet<(u32, Spot)> {
        let all = dijkstra_all(&from, |&spot| {
            self.open_neighbours(spot, held).into_iter().map(|next| (next, 1))
        });
        all.into_iter().map(|(spot, (_, steps))| (steps, spot)).collect()
    }

    /// By trying every robot on every key in every order, with a fresh search for each leg.
    pub fn distance_by_legs(&self, from: &State) -> Option<u32> {
        let legs = |state: &State| {
            let all = (0..state.robots.len()).flat_map(|robot| {
                self.reach(state.robots[robot], state.held).into_iter().map(move |leg| (robot, leg))
            });
            let to_keys = all.filter(|&(_, (_, spot))| self.key_at(spot) & !state.held != 0);
            to_keys
                .map(|(robot, (steps, spot))| (self.moved(state, robot, spot), steps))
                .collect_vec()
        };
        let keys = self.all_keys();
        dijkstra(from, legs, |state| state.held == keys).map(|(_, steps)| steps)
    }
}

/// Robots, then keys, then doors, each with its choice of free floor. Doors repeat, and a few have
/// no key.
fn things(
    robots: usize,
    keys: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = Vec<(u8, Index)>> {
    keys.prop_flat_map(move |keys| {
        let door = prop_oneof![12 => b'A'..b'A' + keys as u8, 1 => Just(b'Z')];
        (vec(door, 0..=keys), vec(any::<Index>(), robots + 2 * keys)).prop_map(
            move |(doors, places)| {
                std::iter::repeat_n(b'@', robots)
                    .chain(b'a'..b'a' + keys as u8)
                    .chain(doors)
                    .zip(places)
                    .collect()
            },
        )
    })
}
