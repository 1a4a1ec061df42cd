//! The names of elements, numbered in the order they came and found again in constant time.

use std::borrow::Cow;
use std::fmt;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The pairs of a real part 2. Lists start with room for this many, so that reading a real puzzle
/// does not have to grow them.
pub(crate) const USUAL_PAIRS: usize = 7;

/// Whether `c` can be part of a name: a letter, mark or digit of any script, or an underscore.
pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '_' | '\u{200c}' | '\u{200d}')
}

/// Whether `c` is one of the hyphens that keyboards and word processors make.
pub(crate) fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{ad}' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Whether the folded `word` can name an element: it is name characters with inner hyphens, and a
/// sentence about it reads back.
pub(super) fn is_name(word: &str) -> bool {
    word.split('-').all(|piece| {
        let is_reserved = ["generator", "microchip", "chip", "compatible"].contains(&piece);
        !piece.is_empty() && piece.chars().all(is_name_character) && !is_reserved
    })
}

/// The one spelling under which a word is compared: lower case, composed, with plain hyphens.
pub(crate) fn fold(word: &str) -> Cow<'_, str> {
    if !word.is_ascii() {
        let plain = |c| if is_hyphen(c) { '-' } else { c };
        // A sigma that ends a word is written apart in lower case, but not in capitals.
        let lower =
            word.chars().flat_map(char::to_lowercase).map(|c| if c == 'ς' { 'σ' } else { c });
        Cow::Owned(lower.map(plain).nfc().collect())
    } else if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        Cow::Owned(word.to_ascii_lowercase())
    } else {
        Cow::Borrowed(word)
    }
}

/// A name that is only put together when it is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Name<'a> {
    pub stem: &'a str,
    pub number: Option<u32>,
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.stem)?;
        self.number.map_or(Ok(()), |number| write!(f, "{number}"))
    }
}

/// Distinct names, end to end in one string.
#[derive(Clone, Debug)]
pub struct Names {
    text: String,
    /// Where each name starts, and where the last one ends.
    bounds: Vec<usize>,
    /// It stays empty while there are so few names that comparing each is quicker.
    index: HashTable<u32>,
    /// The hasher is seeded at random, so that no input can be made to collide on purpose.
    hasher: DefaultHashBuilder,
}

impl Names {
    pub fn new() -> Self {
        let mut bounds = Vec::with_capacity(USUAL_PAIRS + 1);
        bounds.push(0);
        Self {
            text: String::with_capacity(USUAL_PAIRS * 12),
            bounds,
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub fn len(&self) -> u32 {
        self.bounds.len() as u32 - 1
    }

    pub fn get(&self, index: u32) -> &str {
        &self.text[self.bounds[index as usize]..self.bounds[index as usize + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Whether `fold` would surely leave every name as it is.
    pub fn are_folded(&self) -> bool {
        self.text.is_ascii()
            && !self.text.bytes().fold(false, |any, byte| any | byte.is_ascii_uppercase())
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        let is_it = |bounds: &[usize]| {
            bounds[1] - bounds[0] == name.len() && self.text[bounds[0]..bounds[1]] == *name
        };
        if self.index.is_empty() {
            return self.bounds.windows(2).position(is_it).map(|index| index as u32);
        }
        self.index.find(self.hasher.hash_one(name), |&index| self.get(index) == name).copied()
    }

    /// Adds a `name` that is not there yet, and returns its number.
    pub fn push(&mut self, name: &str) -> u32 {
        let new = self.len();
        self.text.push_str(name);
        self.bounds.push(self.text.len());
        if new as usize >= USUAL_PAIRS {
            let Self { text, bounds, index, hasher } = self;
            let hash = |&number: &u32| {
                hasher.hash_one(&text[bounds[number as usize]..bounds[number as usize + 1]])
            };
            // A table that grows by itself reads the names in random order, which misses the cache.
            if index.len() == index.capacity() {
                *index = HashTable::with_capacity(2 * new as usize);
            }
            (index.len() as u32..=new)
                .for_each(|number| _ = index.insert_unique(hash(&number), number, hash));
        }
        new
    }

    /// The number to put after `stem` to make a name that is not taken; `None` if it needs none.
    pub fn fresh_number(&self, stem: &str) -> Option<u32> {
        self.find(stem)?;
        (2..).find(|number| self.find(&format!("{stem}{number}")).is_none())
    }

    /// `stem`, lengthened until no name begins with it.
    pub fn fresh_stem(&self, stem: &str) -> String {
        let needed = |rest: &str| rest.bytes().take_while(|&byte| byte == b'x').count() + 1;
        let padding = self.iter().filter_map(|name| name.strip_prefix(stem)).map(needed).max();
        stem.to_owned() + &"x".repeat(padding.unwrap_or(0))
    }

    /// Of the `candidates`, the name most like `name`, if it is within one or two typos.
    pub fn near_miss(&self, name: &str, candidates: impl Iterator<Item = u32>) -> Option<&str> {
        nearest(name, candidates.map(|index| self.get(index)))
    }
}

/// Of the `candidates`, the one most like `word`, if it is within one or two typos.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    // Comparing is quadratic in the length, so only words of a human length are compared.
    const LONGEST: usize = 40;
    let typos = if word.len() < 5 { 1 } else { 2 };
    candidates
        .filter(|other| word.len() <= LONGEST && other.len().abs_diff(word.len()) <= 2 * typos)
        .map(|other| (strsim::osa_distance(word, other), other))
        .filter(|&(distance, _)| (1..=typos).contains(&distance))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}
