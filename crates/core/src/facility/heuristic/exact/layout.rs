//! The index function of the distance table: a mixed-radix perfect hash of capped censuses.
//!
//! A position's *shape* is the set of floors that hold a generator. In a safe position a pair's
//! generator is on a floor of the shape, and its chip is beside it or on a floor outside the shape.
//! That leaves at most six placements. The elevator's floor and their capped counts are the digits
//! of the entry's index within its shape.

use crate::facility::canonical::census::Census;
use crate::facility::model::building::{Floor, ItemKind, Rules};
use crate::facility::model::placement::Placement;

/// A placement, and the count past which the residue stays the same.
#[derive(Clone, Copy)]
pub(crate) struct Cap {
    pub(crate) placement: Placement,
    pub(crate) most: u32,
}

/// The caps of one shape, as `generator floor, chip floor => cap` with floors counted from 1.
macro_rules! caps {
    ($($generator:literal $chip:literal => $most:literal),*) => {
        &[$(Cap { placement: Placement::new($generator - 1, $chip - 1), most: $most }),*]
    };
}

/// The arrangement of the table for one set of rules.
pub struct Layout {
    /// The rules that it is for.
    pub rules: Rules,
    /// The caps of each shape, indexed by its bit mask with the first floor as the lowest bit. Every
    /// cap is at least 1, so capping keeps the shape. The proof checks that they are high enough.
    pub(crate) shapes: &'static [&'static [Cap]],
    /// Where each shape's entries begin, and where the last one's end.
    offsets: [usize; MOST_SHAPES + 1],
}

const MOST_SHAPES: usize = 16;

/// The layout of the table for three floors.
#[rustfmt::skip]
pub const THREE_FLOORS: Layout = Layout::new(Rules { floors: 3, capacity: 2 }, &[
    caps![],
    caps![1 1 => 6, 1 2 => 6, 1 3 => 6],
    caps![2 1 => 6, 2 2 => 6, 2 3 => 6],
    caps![1 1 => 6, 1 3 => 6, 2 2 => 6, 2 3 => 6],
    caps![3 1 => 6, 3 2 => 6, 3 3 => 6],
    caps![1 1 => 6, 1 2 => 6, 3 2 => 6, 3 3 => 6],
    caps![2 1 => 6, 2 2 => 6, 3 1 => 6, 3 3 => 6],
    caps![1 1 => 6, 2 2 => 6, 3 3 => 6],
]);

/// The layout of the table for four floors.
#[rustfmt::skip]
pub const FOUR_FLOORS: Layout = Layout::new(Rules::STANDARD, &[
    caps![],
    caps![1 1 => 3, 1 2 => 8, 1 3 => 6, 1 4 => 5],
    caps![2 1 => 3, 2 2 => 2, 2 3 => 6, 2 4 => 5],
    caps![1 1 => 3, 1 3 => 6, 1 4 => 5, 2 2 => 2, 2 3 => 6, 2 4 => 5],
    caps![3 1 => 4, 3 2 => 4, 3 3 => 4, 3 4 => 4],
    caps![1 1 => 3, 1 2 => 4, 1 4 => 4, 3 2 => 3, 3 3 => 3, 3 4 => 4],
    caps![2 1 => 3, 2 2 => 3, 2 4 => 4, 3 1 => 3, 3 3 => 4, 3 4 => 4],
    caps![1 1 => 3, 1 4 => 3, 2 2 => 3, 2 4 => 3, 3 3 => 3, 3 4 => 4],
    caps![4 1 => 3, 4 2 => 3, 4 3 => 3, 4 4 => 1],
    caps![1 1 => 1, 1 2 => 6, 1 3 => 4, 4 2 => 3, 4 3 => 3, 4 4 => 2],
    caps![2 1 => 3, 2 2 => 1, 2 3 => 4, 4 1 => 2, 4 3 => 3, 4 4 => 2],
    caps![1 1 => 1, 1 3 => 2, 2 2 => 2, 2 3 => 4, 4 3 => 3, 4 4 => 2],
    caps![3 1 => 4, 3 2 => 4, 3 3 => 3, 4 1 => 2, 4 2 => 3, 4 4 => 2],
    caps![1 1 => 2, 1 2 => 4, 3 2 => 3, 3 3 => 3, 4 2 => 2, 4 4 => 2],
    caps![2 1 => 4, 2 2 => 3, 3 1 => 2, 3 3 => 3, 4 1 => 2, 4 4 => 3],
    caps![1 1 => 3, 2 2 => 3, 3 3 => 3, 4 4 => 3],
]);

impl Layout {
    const fn new(rules: Rules, shapes: &'static [&'static [Cap]]) -> Self {
        let mut offsets = [0; MOST_SHAPES + 1];
        let mut shape = 0;
        while shape < shapes.len() {
            let mut entries = rules.floors as usize;
            let mut digit = 0;
            while digit < shapes[shape].len() {
                entries *= shapes[shape][digit].most as usize + 1;
                digit += 1;
            }
            offsets[shape + 1] = offsets[shape] + entries;
            shape += 1;
        }
        Self { rules, shapes, offsets }
    }

    /// How many entries the table has.
    pub(crate) fn entries(&self) -> usize {
        self.offsets[self.shapes.len()]
    }

    #[inline]
    fn shape_of(&self, census: &Census) -> usize {
        let floors = self.rules.floors;
        let has_generator = |floor: Floor| census.on_floor(ItemKind::Generator, floor, floors) > 0;
        (0..floors).map(|floor| usize::from(has_generator(floor)) << floor).sum()
    }

    /// The index of a safe census's entry.
    #[inline]
    pub(crate) fn index(&self, census: &Census) -> usize {
        let shape = self.shape_of(census);
        let number = self.shapes[shape].iter().fold(usize::from(census.elevator), |number, cap| {
            number * (cap.most as usize + 1) + census[cap.placement].min(cap.most) as usize
        });
        self.offsets[shape] + number
    }

    /// Every census of exactly that `shape` whose counts are within `caps`.
    pub(crate) fn censuses(&self, shape: usize, caps: &[Cap]) -> impl Iterator<Item = Census> {
        let choices: u32 = caps.iter().map(|cap| cap.most + 1).product();
        let all = (0..choices * u32::from(self.rules.floors)).map(move |mut number| {
            let mut census = Census::empty((number / choices) as Floor);
            for cap in caps {
                census[cap.placement] = number % (cap.most + 1);
                number /= cap.most + 1;
            }
            census
        });
        all.filter(move |census| self.shape_of(census) == shape)
    }
}
