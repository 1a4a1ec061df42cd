//! Keys, sets of keys, and tables with an entry for each key.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

pub(crate) const KEYS: usize = 26;
/// Tables have a place for every bit of a set, so that no look-up needs a bounds check.
const LANES: usize = u32::BITS as usize;

/// One of `a` to `z`. It also stands for the doors that it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u8);

impl Key {
    /// The key of a `letter` in either case.
    pub fn of(letter: u8) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self(letter.to_ascii_lowercase() - b'a'))
    }

    pub(crate) fn at(index: usize) -> Option<Self> {
        (index < KEYS).then_some(Self(index as u8))
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % LANES
    }

    /// Its letter, from `a` to `z`.
    pub fn letter(self) -> char {
        char::from(b'a' + self.0)
    }

    /// The capital letter of its doors.
    pub fn door(self) -> char {
        self.letter().to_ascii_uppercase()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A set of keys. It iterates in alphabetical order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeySet(u32);

impl KeySet {
    /// No key.
    pub const EMPTY: Self = Self(0);
    /// All 26 keys.
    pub const ALL: Self = Self((1 << KEYS) - 1);
    /// The keys "held" at a node that cannot be reached. It has bits beyond the 26 keys, so it
    /// differs from every real set, and intersecting with it changes nothing.
    pub(crate) const IMPOSSIBLE: Self = Self(u32::MAX);

    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits) & Self::ALL
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    /// Whether it has no key.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of its keys.
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it has that `key`.
    pub fn contains(self, key: Key) -> bool {
        self.meets(key.into())
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Its first key in the alphabet.
    pub fn first(self) -> Option<Key> {
        self.into_iter().next()
    }
}

impl From<Key> for KeySet {
    fn from(key: Key) -> Self {
        Self(1 << key.index())
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident $assign:ident $assign_method:ident |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Self>> $operator<T> for KeySet {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let $a = self.0;
                let $b = other.into().0;
                Self($bits)
            }
        }

        impl<T: Into<Self>> $assign<T> for KeySet {
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
set_operator!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
set_operator!(Sub sub SubAssign sub_assign |a, b| a & !b);

impl<T: Into<Self>> FromIterator<T> for KeySet {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::EMPTY, |set, part| set | part)
    }
}

impl IntoIterator for KeySet {
    type Item = Key;
    type IntoIter = Keys;

    fn into_iter(self) -> Keys {
        Keys(self.0 & Self::ALL.0)
    }
}

/// An iterator over a [`KeySet`].
#[derive(Clone)]
pub struct Keys(u32);

impl Iterator for Keys {
    type Item = Key;

    fn next(&mut self) -> Option<Key> {
        let lowest = (self.0 != 0).then(|| Key(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// A value for each key.
#[derive(Clone, Copy, Debug, Default)]
pub struct ByKey<T>([T; LANES]);

impl<T: Copy> ByKey<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self([value; LANES])
    }

    pub(crate) fn map(self, change: impl Fn(T) -> T) -> Self {
        Self(self.0.map(change))
    }
}

/// Both functions loop over all 32 entries without a branch, which the compiler turns into vector
/// code.
impl ByKey<KeySet> {
    const SINGLETONS: [u32; LANES] = {
        let mut sets = [0; LANES];
        let mut lane = 0;
        while lane < LANES {
            sets[lane] = 1 << lane;
            lane += 1;
        }
        sets
    };

    /// The union of the sets of `keys`.
    pub(crate) fn union(&self, keys: KeySet) -> KeySet {
        let chosen = |(set, key): (&KeySet, u32)| if keys.0 & key != 0 { set.0 } else { 0 };
        KeySet(self.0.iter().zip(Self::SINGLETONS).map(chosen).fold(0, BitOr::bitor))
    }

    /// The keys whose sets have nothing in common with `keys`.
    pub(crate) fn clear_of(&self, keys: KeySet) -> KeySet {
        let clear = |(set, key): (&KeySet, u32)| if set.meets(keys) { 0 } else { key };
        KeySet(self.0.iter().zip(Self::SINGLETONS).map(clear).fold(0, BitOr::bitor))
    }
}

impl<T> Index<Key> for ByKey<T> {
    type Output = T;

    fn index(&self, key: Key) -> &T {
        &self.0[key.index()]
    }
}

impl<T> IndexMut<Key> for ByKey<T> {
    fn index_mut(&mut self, key: Key) -> &mut T {
        &mut self.0[key.index()]
    }
}
