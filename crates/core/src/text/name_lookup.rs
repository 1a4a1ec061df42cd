//! Finds a facility's elements by name or by prefix, and computes their shortest unique prefixes.
//!
//! In alphabetical order, the names with a given prefix are adjacent. So binary search finds the
//! names that fit a prefix, and a name's longest common prefix with its two neighbours says how
//! long an abbreviation must be to fit only that name.

use std::cell::OnceCell;
use std::convert::Infallible;
use std::fmt::Write;

use itertools::Itertools;
use rtg_search::{Monitor, Stop};

use crate::common::periodic_check::PeriodicCheck;
use crate::common::quote::quote;
use crate::facility::model::facility::{Facility, PART_TWO_NAMES};
use crate::facility::model::names::Names;
use crate::text::lines::prefix_at_least;
use crate::{Advice, Part, ReadError};

/// The limits are checked after this many names.
const CHECK_EVERY: u32 = 1 << 16;
/// The memory of a short name and its entries in the index.
const BYTES_PER_NAME: usize = 40;
const MOST_CANDIDATES_SHOWN: usize = 6;

/// The names of all elements, the added ones too, by their index in the facility.
pub(crate) struct NameLookup {
    names: Names,
    alphabetical: OnceCell<Vec<u32>>,
}

impl NameLookup {
    pub fn new(facility: &Facility) -> Self {
        let Ok(lookup) = Self::build::<Infallible>(facility, || Ok(()));
        lookup
    }

    /// Like [`new`](Self::new), within limits: millions of names take seconds.
    pub fn within(facility: &Facility, monitor: &Monitor) -> Result<Self, Stop> {
        monitor.reserve(facility.pairs() as usize * BYTES_PER_NAME)?;
        let mut check = PeriodicCheck::new(monitor, CHECK_EVERY);
        Self::build(facility, || check.count_turn())
    }

    fn build<E>(
        facility: &Facility,
        mut after_each_name: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut names = Names::new();
        let mut name = String::new();
        for index in 0..facility.pairs() {
            name.clear();
            // Writing to a string cannot fail.
            _ = write!(name, "{}", facility.name(index));
            names.push(&name);
            after_each_name()?;
        }
        Ok(Self { names, alphabetical: OnceCell::new() })
    }

    fn alphabetical(&self) -> &[u32] {
        self.alphabetical.get_or_init(|| {
            (0..self.names.len()).sorted_unstable_by_key(|&index| self.names.get(index)).collect()
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.find(name).is_some()
    }

    /// The elements whose names begin with the case-folded `prefix`.
    pub fn fitting(&self, prefix: &str) -> impl Iterator<Item = u32> {
        let all = self.alphabetical();
        let first = all.partition_point(|&index| self.names.get(index) < prefix);
        all[first..]
            .iter()
            .copied()
            .take_while(move |&index| self.names.get(index).starts_with(prefix))
    }

    /// The element with the case-folded `name`, or else the only one whose name begins with it.
    pub fn find(&self, name: &str) -> Result<u32, ReadError> {
        self.names.find(name).or_else(|| self.fitting(name).exactly_one().ok()).ok_or_else(|| {
            if self.fitting(name).next().is_some() {
                self.ambiguous(name)
            } else {
                self.unknown(name)
            }
        })
    }

    fn ambiguous(&self, prefix: &str) -> ReadError {
        let candidates = self.list(self.fitting(prefix));
        ReadError::syntax(format!(
            "{} is the beginning of several elements' names: {candidates}",
            quote(prefix)
        ))
        .with_help("write more of the name")
    }

    fn unknown(&self, name: &str) -> ReadError {
        let all = 0..self.names.len();
        let error = ReadError::inconsistent(format!("the puzzle has no element {}", quote(name)));
        if PART_TWO_NAMES.iter().any(|added| added.starts_with(name)) {
            let help = "part 2 adds elerium and dilithium; if the list is for that part, say so";
            error.with_advice(help, [Advice::Part(Some(Part::Two))])
        } else if let Some(near) = self.names.near_miss(name, all.clone()) {
            error.with_help(format!("did you mean {}?", quote(near)))
        } else {
            error.with_help(format!("the puzzle's elements are {}", self.list(all)))
        }
    }

    fn list(&self, mut elements: impl Iterator<Item = u32>) -> String {
        let shown = elements.by_ref().take(MOST_CANDIDATES_SHOWN);
        let shown = shown.map(|index| quote(self.names.get(index))).join(", ");
        if elements.next().is_some() { shown + " and more" } else { shown }
    }

    /// For each element, the shortest prefix that `find` takes for it.
    pub fn abbreviations(&self) -> Vec<&str> {
        let mut shared = vec![0; self.names.len() as usize];
        for (&a, &b) in self.alphabetical().iter().tuple_windows() {
            let pairs = self.names.get(a).bytes().zip(self.names.get(b).bytes());
            let length = pairs.take_while(|(a, b)| a == b).count();
            for index in [a, b] {
                shared[index as usize] = shared[index as usize].max(length);
            }
        }
        let names = self.names.iter().zip(shared);
        names.map(|(name, shared)| prefix_at_least(name, shared + 1)).collect()
    }
}
