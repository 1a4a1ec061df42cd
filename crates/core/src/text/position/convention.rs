//! The one table of the ways in which a position of a path or a log can be meant.
//!
//! | What is open | The choices |
//! |---|---|
//! | What the numbers are | pairs of floors, halves, or counts for each floor |
//! | Which kind comes first | the generator, or the microchip |
//! | The ground floor's number | 1 or 0 |
//! | The order of floors without labels | from the ground up, or from the top down |
//! | The elevator | a mark, one of the spare numbers, or not shown |
//!
//! A caller keeps every convention that fits the start, and reports a fault only once each of them
//! has met one.

use std::fmt;
use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::numbers::{Grouping, Numbers};
use super::observation::{Counts, Observation};
use super::sketch::{Sketch, WrittenElevator};
use super::written::{MOST_SPARE_NUMBERS, WrittenPosition};
use crate::common::english::count;
use crate::facility::model::building::{Floor, ItemKind};
use crate::facility::model::facility::Facility;
use crate::facility::model::placement::Placement;

/// One thing about how a facility's list is written, for a list that can be read in several ways.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum ListFormat {
    /// The numbers are two floors for each element.
    Pairs,
    /// The numbers are the floors of all items of one kind, and then those of the other.
    Halves,
    /// The numbers are two counts for each floor.
    Counts,
    /// The generator's number comes before the microchip's.
    GeneratorFirst,
    /// The microchip's number comes before the generator's.
    ChipFirst,
    /// Floors without labels go from the ground up.
    GroundFirst,
    /// Floors without labels go from the top down.
    TopFirst,
    /// The ground floor has the number 0.
    #[strum(serialize = "from-0")]
    From0,
    /// The ground floor has the number 1.
    #[strum(serialize = "from-1")]
    From1,
}

/// One complete way to read positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convention {
    items: Items,
    elevator: Elevator,
    /// The ground floor's number in the numbers, which may differ from that in the labels.
    ground: u32,
    is_top_first: bool,
}

/// How a position gives its items.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Items {
    /// The items stand in rows. If those have labels, the ground floor's is this.
    InRows { ground: Option<u32> },
    /// The items are all the numbers but so many `before` them and `after` them.
    Numbers {
        encoding: ListFormat,
        first: ItemKind,
        grouping: Grouping,
        before: usize,
        after: usize,
    },
}

/// How a position gives the elevator's floor.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Elevator {
    /// By a mark like `E` or `E2`.
    Marked,
    /// By the spare number at this index.
    Number(usize),
    NotShown,
}

/// Why a position has no meaning under a convention.
pub enum Misfit {
    /// An item is doubled or lost, as this says.
    Damaged(String),
    /// It is not written like the first position. This completes a sentence about it.
    Unreadable(String),
}

/// How many numbers give the items of `facility` in that `encoding`.
fn numbers_needed(encoding: ListFormat, facility: &Facility) -> usize {
    2 * if encoding == ListFormat::Counts {
        facility.floors().into()
    } else {
        facility.pairs() as usize
    }
}

/// The ways to find the items among the `numbers` of a position.
fn encodings(numbers: &Numbers, facility: &Facility) -> Vec<Items> {
    let encodings = [ListFormat::Pairs, ListFormat::Counts, ListFormat::Halves];
    // Four more numbers in the same brackets would be the two pairs that part 2 adds.
    let all = iproduct!(encodings, ItemKind::BOTH, &numbers.runs, 0..MOST_SPARE_NUMBERS);
    let found = all.filter_map(|(encoding, first, &(grouping, ref run), skipped)| {
        let left_over = run.len().checked_sub(numbers_needed(encoding, facility))?;
        let fits = match grouping {
            Grouping::Flat => left_over < MOST_SPARE_NUMBERS,
            Grouping::Twos => left_over == 0 && encoding != ListFormat::Halves,
            Grouping::Halves => left_over == 0 && encoding == ListFormat::Halves,
        };
        let before = run.start + skipped;
        let after = numbers.values.len() - run.end + left_over.checked_sub(skipped)?;
        (fits && before + after <= MOST_SPARE_NUMBERS).then_some(Items::Numbers {
            encoding,
            first,
            grouping,
            before,
            after,
        })
    });
    found.collect()
}

impl Convention {
    /// Every convention in those `formats` that this `first` position could follow, the more usual
    /// ones first. Our own notation has only one, unless `formats` say otherwise.
    pub fn all(first: &WrittenPosition, facility: &Facility, formats: &[ListFormat]) -> Vec<Self> {
        let (forms, is_marked, formats) = match first {
            WrittenPosition::Damaged(_) => return Vec::new(),
            WrittenPosition::Drawn(sketch) => {
                let ground = sketch.has_labels().then(|| sketch.row_labelled(0).is_none().into());
                (vec![Items::InRows { ground }], sketch.elevator.is_some(), formats)
            }
            WrittenPosition::Numbers(numbers) => {
                let own: &[_] = match numbers.values.iter().chain(&numbers.elevator).contains(&0) {
                    true => &[ListFormat::Pairs, ListFormat::GeneratorFirst, ListFormat::From0],
                    false => &[ListFormat::Pairs, ListFormat::GeneratorFirst, ListFormat::From1],
                };
                let formats = if numbers.is_dumped && formats.is_empty() { own } else { formats };
                (encodings(numbers, facility), numbers.elevator.is_some(), formats)
            }
        };
        let elevators = match is_marked {
            true => vec![Elevator::Marked],
            false => {
                (0..MOST_SPARE_NUMBERS).map(Elevator::Number).chain([Elevator::NotShown]).collect()
            }
        };
        iproduct!(forms, elevators, [1, 0], [false, true])
            .map(|(items, elevator, ground, is_top_first)| Self {
                items,
                elevator,
                ground,
                is_top_first,
            })
            .filter(|convention| !convention.is_top_first || convention.has_floors_in_order())
            .filter(|convention| formats.iter().all(|&format| convention.fits(format)))
            .collect()
    }

    /// Of the `fitting` conventions, drops those without an elevator if another finds one. They would
    /// hide every fault of the elevator. A spare number that `counts_steps` may be no elevator.
    pub fn prefer_shown_elevator(
        fitting: &mut Vec<Self>,
        counts_steps: impl Fn(Self, usize) -> bool,
    ) {
        let finds_one = |&convention: &Self| matches!(convention.elevator, Elevator::Number(index) if !counts_steps(convention, index));
        if fitting.iter().any(finds_one) {
            fitting.retain(|convention| convention.elevator != Elevator::NotShown);
        }
    }

    /// Whether only their order tells which floor is which.
    fn has_floors_in_order(self) -> bool {
        matches!(
            self.items,
            Items::InRows { ground: None } | Items::Numbers { encoding: ListFormat::Counts, .. }
        )
    }

    fn fits(self, format: ListFormat) -> bool {
        match (format, self.items) {
            (ListFormat::From0, _) => self.ground == 0,
            (ListFormat::From1, _) => self.ground == 1,
            (ListFormat::GroundFirst, _) => !self.is_top_first,
            (ListFormat::TopFirst, _) => self.is_top_first || !self.has_floors_in_order(),
            (_, Items::InRows { .. }) => true,
            (ListFormat::GeneratorFirst, Items::Numbers { first, .. }) => {
                first == ItemKind::Generator
            }
            (ListFormat::ChipFirst, Items::Numbers { first, .. }) => first == ItemKind::Microchip,
            (_, Items::Numbers { encoding, .. }) => encoding == format,
        }
    }

    /// The numbers of a position that give no item.
    pub fn spare_numbers(self, shown: &WrittenPosition) -> Vec<u32> {
        match shown {
            WrittenPosition::Drawn(sketch) => {
                sketch.numbers.iter().map(|&(number, _)| number).collect()
            }
            WrittenPosition::Damaged(_) => Vec::new(),
            WrittenPosition::Numbers(numbers) => {
                let used = self.numbers_used(numbers);
                numbers
                    .values
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| !used.contains(at))
                    .map(|(_, &number)| number)
                    .collect()
            }
        }
    }

    /// The spare numbers of a position that are not the elevator's floor.
    pub fn unused_numbers(self, shown: &WrittenPosition) -> Vec<u32> {
        let spare = self.spare_numbers(shown).into_iter().enumerate();
        spare
            .filter(|&(at, _)| self.elevator != Elevator::Number(at))
            .map(|(_, number)| number)
            .collect()
    }

    fn numbers_used(self, numbers: &Numbers) -> Range<usize> {
        let Items::Numbers { before, after, .. } = self.items else { return 0..0 };
        before..numbers.values.len().saturating_sub(after)
    }

    /// What the position shows, if it follows this convention.
    pub fn observe(
        self,
        shown: &WrittenPosition,
        facility: &Facility,
    ) -> Result<Observation, Misfit> {
        match (shown, self.items) {
            (WrittenPosition::Damaged(reason), _) => Err(Misfit::Damaged(reason.clone())),
            (WrittenPosition::Drawn(sketch), Items::InRows { .. }) => {
                let (elevator, placements) = self.placements(shown, sketch, facility)?;
                Ok(Observation::of_pairs(elevator, &placements))
            }
            (
                WrittenPosition::Numbers(numbers),
                Items::Numbers { encoding, first, grouping, .. },
            ) => {
                let used = self.numbers_used(numbers);
                let is_whole = used.len() == numbers_needed(encoding, facility);
                match grouping != Grouping::Flat && numbers.runs.contains(&(grouping, used.clone()))
                {
                    true if !is_whole && encoding != ListFormat::Counts => {
                        return Err(other_size(used.len() / 2, facility));
                    }
                    is_grouped_alike
                        if is_whole && (is_grouped_alike || grouping == Grouping::Flat) => {}
                    _ => return Err(written_otherwise()),
                }
                let elevator = self.elevator(shown, numbers.elevator, facility)?;
                self.decode(&numbers.values[used], encoding, first, elevator, facility)
            }
            _ => Err(written_otherwise()),
        }
    }

    /// The elevator's floor and the placements of a position with rows, in the order of its names.
    pub fn placements(
        self,
        shown: &WrittenPosition,
        sketch: &Sketch,
        facility: &Facility,
    ) -> Result<(Option<Floor>, Vec<Placement>), Misfit> {
        let Items::InRows { ground } = self.items else { return Err(written_otherwise()) };
        let height = facility.floors();
        if ground.is_some() != sketch.has_labels() {
            return Err(written_otherwise());
        }
        if ground.is_none() && sketch.rows.len() != usize::from(height) {
            let floors = count(sketch.rows.len() as u64, "floor");
            return Err(Misfit::Unreadable(format!("has {floors}, but the building has {height}")));
        }
        let floors = sketch.floors(ground.unwrap_or(0), self.is_top_first).ok();
        let floors = floors.filter(|floors| {
            (0..).zip(floors).all(|(row, &floor)| floor < height || sketch.is_empty_row(row))
        });
        let floors = floors.ok_or_else(|| {
            Misfit::Unreadable("uses a floor that the building does not have".to_owned())
        })?;
        if sketch.names.len() != facility.pairs() {
            return Err(other_size(sketch.names.len() as usize, facility));
        }
        let elevator = match sketch.elevator {
            Some(WrittenElevator::InRow(row)) => Some(floors[usize::from(row)].min(height - 1)),
            Some(WrittenElevator::Numbered(number, _)) => {
                self.elevator(shown, Some(number), facility)?
            }
            None => self.elevator(shown, None, facility)?,
        };
        Ok((elevator, sketch.placements(&floors)))
    }

    /// The elevator's floor, in a position that may have it `marked` like `E2`.
    fn elevator(
        self,
        shown: &WrittenPosition,
        marked: Option<u32>,
        facility: &Facility,
    ) -> Result<Option<Floor>, Misfit> {
        let number = match self.elevator {
            Elevator::NotShown => return Ok(None),
            Elevator::Marked => marked,
            Elevator::Number(index) => self.spare_numbers(shown).get(index).copied(),
        };
        self.floor(
            number.ok_or_else(|| Misfit::Unreadable("lacks the elevator".to_owned()))?,
            facility,
        )
        .map(Some)
    }

    fn floor(self, number: u32, facility: &Facility) -> Result<Floor, Misfit> {
        let floor =
            number.checked_sub(self.ground).filter(|&floor| floor < facility.floors().into());
        let outside =
            || Misfit::Unreadable(format!("uses floor {number}, which the building does not have"));
        floor.map(|floor| floor as Floor).ok_or_else(outside)
    }

    /// What the `numbers` that give the items show.
    fn decode(
        self,
        numbers: &[u32],
        encoding: ListFormat,
        first: ItemKind,
        elevator: Option<Floor>,
        facility: &Facility,
    ) -> Result<Observation, Misfit> {
        let half = numbers.len() / 2;
        let twos = (0..half).map(|nth| {
            let at = if encoding == ListFormat::Halves {
                [nth, half + nth]
            } else {
                [2 * nth, 2 * nth + 1]
            };
            let [a, b] = at.map(|at| numbers[at]);
            if first == ItemKind::Generator { [a, b] } else { [b, a] }
        });
        if encoding != ListFormat::Counts {
            let floor = |number| self.floor(number, facility);
            let placements =
                twos.map(|[generator, chip]| Ok(Placement::new(floor(generator)?, floor(chip)?)));
            return Ok(Observation::of_pairs(
                elevator,
                &placements.collect::<Result<Vec<_>, Misfit>>()?,
            ));
        }
        let mut counts = Counts::default();
        for (nth, items) in twos.enumerate() {
            counts[if self.is_top_first { half - 1 - nth } else { nth }] = items;
        }
        for kind in ItemKind::BOTH {
            let total: u64 = counts.iter().map(|items| u64::from(items[kind as usize])).sum();
            if total != u64::from(facility.pairs()) {
                let items = count(total, kind.name());
                return Err(Misfit::Damaged(format!(
                    "there are {items}, but the puzzle has {}",
                    facility.pairs()
                )));
            }
        }
        Ok(Observation { elevator, counts, pairs: None })
    }
}

fn written_otherwise() -> Misfit {
    Misfit::Unreadable("is not written like the first position".to_owned())
}

fn other_size(pairs: usize, facility: &Facility) -> Misfit {
    let has = if pairs > facility.pairs() as usize { "more" } else { "fewer" };
    Misfit::Damaged(format!(
        "this position has {has} pairs than the {} of the puzzle",
        facility.pairs()
    ))
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.items {
            Items::InRows { .. } => write!(f, "positions"),
            Items::Numbers { encoding: ListFormat::Halves, first, .. } => {
                write!(f, "floors of items, all {first}s first")
            }
            Items::Numbers { encoding: ListFormat::Counts, first, .. } => {
                write!(f, "counts for each floor, {first}s first")
            }
            Items::Numbers { first, .. } => write!(f, "pairs of floors, {first} first"),
        }?;
        if self.ground == 0 || self.items == (Items::InRows { ground: Some(0) }) {
            f.write_str(", floors from 0")?;
        }
        if self.is_top_first {
            f.write_str(", top floor first")?;
        }
        match self.elevator {
            Elevator::Marked => Ok(()),
            Elevator::Number(index) => write!(
                f,
                ", with the elevator's floor in place {} among the other numbers",
                index + 1
            ),
            Elevator::NotShown => f.write_str(", without the elevator"),
        }
    }
}

/// Why a `first` position is not the `expected` one under any of the `conventions`. It is an error if
/// the notation is not certain, so that the two may not differ at all.
pub fn how_it_differs(
    first: &WrittenPosition,
    conventions: &[Convention],
    expected: &Observation,
    facility: &Facility,
) -> Result<String, String> {
    let is_certain = match first {
        WrittenPosition::Damaged(reason) => return Ok(reason.clone()),
        WrittenPosition::Drawn(sketch) => {
            sketch.has_labels() || sketch.rows.len() == usize::from(facility.floors())
        }
        WrittenPosition::Numbers(numbers) => numbers.is_dumped,
    };
    let describe = |observation: &Observation| observation.describe(facility.floors());
    let readings = conventions.iter().map(|convention| convention.observe(first, facility));
    match readings.find_or_first(Result::is_ok) {
        Some(Ok(read)) if is_certain => {
            Ok(format!("it reads as {}; the puzzle has {}", describe(&read), describe(expected)))
        }
        Some(Err(Misfit::Damaged(reason))) if is_certain => Ok(reason),
        Some(Err(Misfit::Unreadable(has))) if matches!(first, WrittenPosition::Drawn(_)) => {
            Err(format!("it {has}"))
        }
        _ => Err(format!("no known notation makes it {}", describe(expected))),
    }
}
