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
    pub placement: Placement,
    pub most: u32,
}

/// The caps of one shape, as `generator floor, chip floor => cap` with floors counted from 1.
macro_rules! caps {
    ($($generator:literal $chip:literal => $most:literal),*) => {
        &[$(Cap { placement: Placement::new($generator - 1, $chip - 1), most: $most }),*]
    };
}

/// The caps of each shape, indexed by its bit mask with the first floor as the lowest bit. Every
/// cap is at least 1, so capping keeps the shape. The proof checks that they are high enough.
pub(crate) const SHAPES: [&[Cap]; 16] = [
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
];

/// Where each shape's entries begin, and where the last one's end.
pub(crate) const OFFSETS: [usize; SHAPES.len() + 1] = {
    let mut offsets = [0; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        let mut entries = RULES.floors as usize;
        let mut digit = 0;
        while digit < SHAPES[shape].len() {
            entries *= SHAPES[shape][digit].most as usize + 1;
            digit += 1;
        }
        offsets[shape + 1] = offsets[shape] + entries;
        shape += 1;
    }
    offsets
};

#[inline]
fn shape_of(census: &Census) -> usize {
    let has_generator =
        |floor: Floor| census.on_floor(ItemKind::Generator, floor, RULES.floors) > 0;
    (0..RULES.floors).map(|floor| usize::from(has_generator(floor)) << floor).sum()
}

/// The index of a safe census's entry.
#[inline]
pub(crate) fn index(census: &Census) -> usize {
    let shape = shape_of(census);
    let number = SHAPES[shape].iter().fold(usize::from(census.elevator), |number, cap| {
        number * (cap.most as usize + 1) + census[cap.placement].min(cap.most) as usize
    });
    OFFSETS[shape] + number
}

/// Every census of exactly that `shape` whose counts are within `caps`.
pub(crate) fn censuses(shape: usize, caps: &[Cap]) -> impl Iterator<Item = Census> {
    let choices: u32 = caps.iter().map(|cap| cap.most + 1).product();
    let all = (0..choices * u32::from(RULES.floors)).map(move |mut number| {
        let mut census = Census::empty((number / choices) as Floor);
        for cap in caps {
            census[cap.placement] = number % (cap.most + 1);
            number /= cap.most + 1;
        }
        census
    });
    all.filter(move |census| shape_of(census) == shape)
}

pub(crate) const RULES: Rules = Rules::STANDARD;
