//! The facility's rules, as naively as they can be written.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

/// Item 2i is element i's generator, and item 2i + 1 its microchip. Floors count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Naive {
    pub floors: u8,
    pub capacity: u8,
    pub elevator: u8,
    pub items: Vec<u8>,
}

/// Whether it goes up, and with which items.
pub type NaiveMove = (bool, Vec<usize>);

impl Naive {
    /// Starts of any kind, unsafe ones included, small enough to be searched naively.
    pub fn any() -> impl Strategy<Value = Self> {
        (2..=8_u8, 1..=8_u8).prop_flat_map(|(floors, capacity)| {
            let most_pairs = [5, 4, 3, 2, 2, 2, 2][usize::from(floors) - 2];
            let pair =
                (0..floors, 0..floors, any::<bool>()).prop_map(|(generator, chip, together)| {
                    [generator, if together { generator } else { chip }]
                });
            (vec(pair, 1..=most_pairs), 0..floors, any::<bool>()).prop_map(
                move |(pairs, elevator, small)| Self {
                    floors,
                    capacity: if small { capacity.clamp(2, 3) } else { capacity },
                    elevator: if small { pairs[0][0] } else { elevator },
                    items: pairs.concat(),
                },
            )
        })
    }

    /// Safe starts under the standard rules.
    pub fn standard() -> impl Strategy<Value = Self> {
        let start = vec([0..4_u8, 0..4], 2..=3).prop_map(|pairs| Self {
            floors: 4,
            capacity: 2,
            elevator: pairs[0][0],
            items: pairs.concat(),
        });
        start.prop_map(|mut start| {
            // Put chips beside their generators until all is safe.
            for chip in (1..start.items.len()).step_by(2) {
                if !start.is_safe() {
                    start.items[chip] = start.items[chip - 1];
                }
            }
            start
        })
    }

    pub fn is_safe(&self) -> bool {
        self.items
            .chunks(2)
            .all(|own| own[0] == own[1] || self.items.chunks(2).all(|other| other[0] != own[1]))
    }

    pub fn is_goal(&self) -> bool {
        self.items.iter().all(|&floor| floor == self.floors - 1)
    }

    pub fn after(&self, (is_up, load): &NaiveMove) -> Option<Self> {
        let elevator = if *is_up { self.elevator + 1 } else { self.elevator.checked_sub(1)? };
        let mut next = Self { elevator, ..self.clone() };
        for &item in load {
            (next.items[item] == self.elevator).then(|| next.items[item] = elevator)?;
        }
        let fits = (1..=usize::from(self.capacity)).contains(&load.len());
        (elevator < self.floors && fits && next.is_safe()).then_some(next)
    }

    pub fn successors(&self) -> Vec<Self> {
        let here = self.items.iter().positions(|&floor| floor == self.elevator);
        let moves = [true, false].into_iter().cartesian_product(here.powerset().collect_vec());
        moves.filter_map(|ride| self.after(&ride)).collect()
    }

    pub fn distance(&self) -> Option<u32> {
        pathfinding::prelude::bfs(self, Self::successors, Self::is_goal)
            .map(|path| path.len() as u32 - 1)
    }

    /// The same position with its pairs in rising order.
    pub fn sorted(&self) -> Self {
        Self { items: self.items.chunks(2).sorted().flatten().copied().collect(), ..self.clone() }
    }

    /// The position like `E1 (1,1) (2,3)`.
    pub fn pairs(&self) -> String {
        let pairs = self.items.chunks(2).map(|pair| format!("({},{})", pair[0] + 1, pair[1] + 1));
        format!("E{} {}", self.elevator + 1, pairs.format(" "))
    }

    /// An item's abbreviation. The elements are `a`, `b` and so on.
    pub fn label(item: usize) -> String {
        format!("{}{}", char::from(b'A' + item as u8 / 2), ["G", "M"][item % 2])
    }
}
