//! [`Facility`]: the elements, where their items start, and the rules.

use std::sync::Arc;

use super::build_error::BuildError;
use super::building::{Floor, MAX_CAPACITY, MAX_FLOORS, MAX_PAIRS, Rules};
use super::names::{Name, Names, USUAL_PAIRS, fold, is_name};
use super::placement::{PLACEMENTS, Placement};
use crate::common::part::NoSuchPart;
use crate::common::settings::Settings;

pub(crate) const PART_TWO_NAMES: [&str; 2] = ["elerium", "dilithium"];

/// A facility at its start, with its rules.
///
/// Its elements are those listed in the text, then the extra pairs, then the two of part 2. The
/// added ones are only counted, so a million cost no more than one.
#[derive(Clone, Debug)]
pub struct Facility {
    listed: Arc<NamedPairs>,
    extra_pairs: u32,
    /// This is `Some` once the pairs of part 2 are added. If the name of one is taken, it holds the
    /// number to put after that name.
    part_two: Option<[Option<u32>; 2]>,
    pub(crate) elevator: Floor,
    pub(crate) rules: Rules,
    pub(crate) allow_unsafe_start: bool,
}

/// The elements that the text names, and where their items are.
#[derive(Debug)]
struct NamedPairs {
    /// If there are no names, the elements are called `pair1`, `pair2` and so on.
    names: Names,
    placements: Vec<Placement>,
    /// How many of the `placements` are alike, by [`Placement::index`].
    counts: [u32; PLACEMENTS],
    /// The names of the extra pairs begin with this, and no listed name does.
    extra_stem: String,
}

impl NamedPairs {
    fn new(names: Names, placements: Vec<Placement>) -> Self {
        let mut counts = [0; PLACEMENTS];
        placements.iter().for_each(|placement| counts[placement.index()] += 1);
        Self { names, placements, counts, extra_stem: String::new() }
    }
}

impl Facility {
    /// A facility from its `pairs` and the floor of its `elevator`. Each pair is its element's
    /// name, its generator's floor and its microchip's floor. Floors count from 1, and names are
    /// put in lower case.
    ///
    /// ```
    /// use rtg_core::Settings;
    /// use rtg_core::facility::Facility;
    ///
    /// let facility = Facility::new([("tin", 2, 1), ("zinc", 3, 1)], 1, &Settings::default())?;
    /// assert_eq!((facility.pairs(), facility.floors()), (2, 4));
    /// # Ok::<(), rtg_core::facility::BuildError>(())
    /// ```
    pub fn new(
        pairs: impl IntoIterator<Item = (impl AsRef<str>, u8, u8)>,
        elevator: u8,
        settings: &Settings,
    ) -> Result<Self, BuildError> {
        let floor = |number: u8| match usize::from(number) {
            1..=MAX_FLOORS => Ok(number - 1),
            _ => Err(BuildError::NoSuchFloor(number)),
        };
        let mut names = Names::new();
        let mut placements = Vec::new();
        for (name, generator, microchip) in pairs {
            let name = fold(name.as_ref());
            if !is_name(&name) {
                return Err(BuildError::InvalidName(name.into_owned()));
            }
            if names.find(&name).is_some() {
                return Err(BuildError::DuplicateName(name.into_owned()));
            }
            if names.len() == MAX_PAIRS {
                return Err(BuildError::TooManyPairs);
            }
            names.push(&name);
            placements.push(Placement::new(floor(generator)?, floor(microchip)?));
        }
        Self::from_parts(names, placements, floor(elevator)?, settings)
    }

    /// A facility with one placement for each name.
    pub(crate) fn from_parts(
        names: Names,
        placements: Vec<Placement>,
        elevator: Floor,
        settings: &Settings,
    ) -> Result<Self, BuildError> {
        let top = placements.iter().map(|pair| pair.highest()).fold(elevator, Floor::max);
        Self::checked(NamedPairs::new(names, placements), top, elevator, settings)
    }

    /// A facility from `runs` of pairs that are alike, each with its length.
    pub(crate) fn without_names(
        runs: &[(Placement, u32)],
        elevator: Floor,
        settings: &Settings,
    ) -> Result<Self, BuildError> {
        if runs.iter().map(|&(_, length)| u64::from(length)).sum::<u64>() > MAX_PAIRS.into() {
            return Err(BuildError::TooManyPairs);
        }
        let mut listed = NamedPairs::new(Names::new(), Vec::new());
        for &(placement, length) in runs {
            listed.placements.extend(std::iter::repeat_n(placement, length as usize));
            listed.counts[placement.index()] += length;
        }
        let top = runs.iter().map(|(pair, _)| pair.highest()).fold(elevator, Floor::max);
        Self::checked(listed, top, elevator, settings)
    }

    /// Checks the `settings`, and that the `top` floor in use fits the building.
    fn checked(
        mut listed: NamedPairs,
        top: Floor,
        elevator: Floor,
        settings: &Settings,
    ) -> Result<Self, BuildError> {
        if settings.extra_pairs > MAX_PAIRS - listed.placements.len() as u32 {
            return Err(BuildError::TooManyPairs);
        }
        let capacity = settings.capacity.unwrap_or(Rules::STANDARD.capacity);
        if !(1..=MAX_CAPACITY).contains(&capacity.into()) {
            return Err(BuildError::CapacityOutOfRange);
        }
        let floors_in_use = top + 1;
        let floors = settings.floors.unwrap_or(floors_in_use.max(Rules::STANDARD.floors));
        if !(2..=MAX_FLOORS).contains(&floors.into()) {
            return Err(BuildError::FloorsOutOfRange);
        }
        if floors_in_use > floors {
            return Err(BuildError::NoSuchFloor(floors_in_use));
        }
        if settings.extra_pairs > 0 {
            listed.extra_stem = listed.names.fresh_stem("extra");
        }
        Ok(Self {
            listed: Arc::new(listed),
            extra_pairs: settings.extra_pairs,
            part_two: None,
            elevator,
            rules: Rules { floors, capacity },
            allow_unsafe_start: settings.allow_unsafe_start,
        })
    }

    /// Its height and its elevator's capacity.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether a microchip may be unprotected at the start.
    pub fn allows_unsafe_start(&self) -> bool {
        self.allow_unsafe_start
    }

    /// How many floors there are.
    pub fn floors(&self) -> u8 {
        self.rules.floors
    }

    /// How many items the elevator holds.
    pub fn capacity(&self) -> u8 {
        self.rules.capacity
    }

    /// How many elements there are, each with a generator and a microchip.
    pub fn pairs(&self) -> u32 {
        self.listed.placements.len() as u32 + self.added_pairs()
    }

    /// The starting placement of each element.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let added = std::iter::repeat_n(Placement::GROUND, self.added_pairs() as usize);
        self.listed.placements.iter().copied().chain(added)
    }

    /// How many pairs start in each placement, by [`Placement::index`].
    pub(crate) fn counts(&self) -> [u32; PLACEMENTS] {
        let mut counts = self.listed.counts;
        counts[Placement::GROUND.index()] += self.added_pairs();
        counts
    }

    pub(crate) fn added_pairs(&self) -> u32 {
        self.extra_pairs + self.part_two.map_or(0, |names| names.len() as u32)
    }

    pub(crate) fn name(&self, index: u32) -> Name<'_> {
        let Some(added) = index.checked_sub(self.listed.placements.len() as u32) else {
            return match self.listed.names.len() {
                0 => Name { stem: "pair", number: Some(index + 1) },
                _ => Name { stem: self.listed.names.get(index), number: None },
            };
        };
        match (added.checked_sub(self.extra_pairs), self.part_two) {
            (Some(nth), Some(numbers)) => {
                Name { stem: PART_TWO_NAMES[nth as usize], number: numbers[nth as usize] }
            }
            _ => Name { stem: &self.listed.extra_stem, number: Some(added + 1) },
        }
    }

    /// Whether the element at `index` has the same name and starting floors here and in `other`.
    pub(super) fn shares_element(&self, other: &Self, index: u32) -> bool {
        let start = |facility: &Self| {
            facility.listed.placements.get(index as usize).copied().unwrap_or(Placement::GROUND)
        };
        let own = self.name(index);
        let theirs = other.name(index);
        start(self) == start(other) && (own == theirs || own.to_string() == theirs.to_string())
    }

    /// Whether the two pairs of part 2 were added, or are listed by their full names.
    pub(crate) fn is_part_two(&self) -> bool {
        self.part_two.is_some() || self.named_part_two_pairs().is_some()
    }

    /// The indices of the listed pairs called elerium and dilithium, if both are on the first floor.
    fn named_part_two_pairs(&self) -> Option<[u32; 2]> {
        let [first, second] = PART_TWO_NAMES.map(|name| self.listed.names.find(name));
        Some([first?, second?]).filter(|pair| pair.iter().all(|&index| self.is_on_ground(index)))
    }

    /// The indices of two pairs on the first floor with names like `e` and `di`, which may or may
    /// not be those of part 2. That takes seven pairs, as in a real part 2, whose names do not
    /// merely run from `a` to `g`.
    pub(crate) fn possible_part_two_pairs(&self) -> Option<[u32; 2]> {
        let names = &self.listed.names;
        let is_alphabet = || {
            ["a", "b", "c", "d", "e", "f", "g"].iter().all(|letter| names.find(letter).is_some())
        };
        if names.len() as usize != USUAL_PAIRS || self.is_part_two() || is_alphabet() {
            return None;
        }
        let [first, second] = PART_TWO_NAMES.map(|full| {
            (0..names.len())
                .find(|&index| full.starts_with(names.get(index)) && self.is_on_ground(index))
        });
        Some([first?, second?])
    }

    fn is_on_ground(&self, listed: u32) -> bool {
        self.listed.placements[listed as usize] == Placement::GROUND
    }

    pub(crate) fn with_part_two_pairs(&self) -> Result<Self, NoSuchPart> {
        if self.pairs() + PART_TWO_NAMES.len() as u32 > MAX_PAIRS {
            return Err(NoSuchPart::TooManyPairs);
        }
        let numbers = PART_TWO_NAMES.map(|stem| self.listed.names.fresh_number(stem));
        Ok(Self { part_two: Some(numbers), ..self.clone() })
    }

    /// This facility without the two pairs that are, or may be, those of part 2.
    pub(crate) fn without_part_two_pairs(&self) -> Self {
        let listed = self.named_part_two_pairs().or_else(|| self.possible_part_two_pairs());
        let Some(dropped) = listed else { return Self { part_two: None, ..self.clone() } };
        let mut names = Names::new();
        let mut placements = Vec::new();
        for index in (0..self.listed.names.len()).filter(|index| !dropped.contains(index)) {
            names.push(self.listed.names.get(index));
            placements.push(self.listed.placements[index as usize]);
        }
        let extra_stem = self.listed.extra_stem.clone();
        Self {
            listed: Arc::new(NamedPairs { extra_stem, ..NamedPairs::new(names, placements) }),
            ..self.clone()
        }
    }
}
