//! A *sketch* is a position as it is written: its rows and what is in them, before it is known which
//! floor each row is. It keeps where each name was written, so that a refusal can point there.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::floors::{Floors, Style, is_cell};
use super::value::{Node, Value, leaves};
use crate::ReadError;
use crate::common::quote::quote;
use crate::facility::model::build_error::BuildError;
use crate::facility::model::building::{Floor, ItemKind, MAX_FLOORS, MAX_PAIRS};
use crate::facility::model::names::{Names, USUAL_PAIRS, fold};
use crate::facility::model::placement::Placement;
use crate::text::error::Span;

pub(crate) type RowIndex = u8;

#[derive(Clone)]
pub struct Sketch {
    /// Each row's label, if it has one, and its place in the text.
    pub rows: ArrayVec<(Option<u32>, Span), MAX_FLOORS>,
    /// Until `pair_up`, the names are spelt as they came.
    pub names: Names,
    pairs: Vec<Pair>,
    pub elevator: Option<WrittenElevator>,
    /// The numbers that are not the labels of rows.
    pub numbers: Vec<(u32, Span)>,
    /// The error for the first item that was given twice.
    doubled: Option<ReadError>,
    /// Whether some names differed only in letter case, and so were given numbers.
    pub is_by_case: bool,
}

/// What has been found of one element.
#[derive(Clone)]
struct Pair {
    /// The generator's row and the microchip's.
    rows: [Option<RowIndex>; 2],
    first_mention: Span,
}

#[derive(Clone, Copy)]
pub enum WrittenElevator {
    InRow(RowIndex),
    Numbered(u32, Span),
}

pub(crate) fn too_high() -> ReadError {
    ReadError::limit(format!("this floor is past the limit of {MAX_FLOORS} floors"))
}

impl Sketch {
    pub(crate) fn new() -> Self {
        Self {
            rows: ArrayVec::new(),
            names: Names::new(),
            pairs: Vec::with_capacity(USUAL_PAIRS),
            elevator: None,
            numbers: Vec::new(),
            doubled: None,
            is_by_case: false,
        }
    }

    pub fn has_items(&self) -> bool {
        !self.pairs.is_empty()
    }

    pub fn has_labels(&self) -> bool {
        self.rows.iter().any(|(label, _)| label.is_some())
    }

    pub fn row_labelled(&self, label: u32) -> Option<RowIndex> {
        self.rows.iter().position(|&(own, _)| own == Some(label)).map(|row| row as RowIndex)
    }

    /// The row with this `label`, which is added if it is new. A row without a label is always new.
    pub fn row(&mut self, label: Option<u32>, source: &str) -> Result<RowIndex, ReadError> {
        if let Some(row) = label.and_then(|label| self.row_labelled(label)) {
            return Ok(row);
        }
        self.rows.try_push((label, source.into())).map_err(|_| too_high().at(source))?;
        Ok(self.rows.len() as RowIndex - 1)
    }

    /// Adds the `floors` of one line.
    pub fn add(&mut self, floors: &Floors) -> Result<(), ReadError> {
        for row in &floors.rows {
            if floors.style != Style::ByItem
                && row.label.is_some_and(|label| self.row_labelled(label).is_some())
            {
                return Err(ReadError::inconsistent("this floor is drawn a second time")
                    .with_help("a puzzle is one picture, with one row for each floor")
                    .at(row.source));
            }
            let index = self.row(row.label, row.source)?;
            for leaf in leaves(row.cells) {
                if !is_cell(leaf) && leaf.number().is_none() {
                    let help = "write a floor like `F2 E HG HM`, and put `#` before a remark";
                    return Err(ReadError::bad_word(leaf.source, "is not an item").with_help(help));
                }
                self.add_leaf(leaf, Some(index))?;
            }
        }
        floors
            .beside
            .iter()
            .flat_map(|nodes| leaves(nodes))
            .try_for_each(|leaf| self.add_leaf(leaf, None))
    }

    /// Adds what a `leaf` stands for, which is in that `row` or else beside the rows.
    pub fn add_leaf(&mut self, leaf: &Node, row: Option<RowIndex>) -> Result<(), ReadError> {
        let elevator = match (&leaf.value, row) {
            (Value::Item(item), Some(row)) => {
                return self.place(item.name, item.kind, row, item.name.into());
            }
            (Value::Elevator, Some(row)) => WrittenElevator::InRow(row),
            (&Value::ElevatorAt(number), _) => {
                WrittenElevator::Numbered(number, leaf.source.into())
            }
            (Value::Elevator | Value::Label(_) | Value::Signed(_), None) => {
                return Err(ReadError::bad_word(leaf.source, "stands outside the floors"));
            }
            _ => {
                self.numbers.extend(leaf.number().map(|number| (number, leaf.source.into())));
                return Ok(());
            }
        };
        match self.elevator.replace(elevator) {
            None => Ok(()),
            Some(_) => Err(ReadError::inconsistent("the elevator is given twice").at(leaf.source)),
        }
    }

    /// Puts the item with that `name` and `kind` in a `row`.
    #[inline]
    pub fn place(
        &mut self,
        name: &str,
        kind: ItemKind,
        row: RowIndex,
        at: Span,
    ) -> Result<(), ReadError> {
        let index = match self.names.find(name) {
            Some(index) => index,
            None if self.names.len() == MAX_PAIRS => {
                return Err(ReadError::limit(BuildError::TooManyPairs.to_string()).at(at));
            }
            None => {
                self.pairs.push(Pair { rows: [None; 2], first_mention: at });
                self.names.push(name)
            }
        };
        if self.pairs[index as usize].rows[kind as usize].replace(row).is_some()
            && self.doubled.is_none()
        {
            let error =
                ReadError::inconsistent(format!("the {} {kind} is given twice", quote(name)));
            self.doubled = Some(error.with_help("remove one of the two, or rename it").at(at));
        }
        Ok(())
    }

    /// Fails if an item has been given twice.
    #[inline]
    pub fn check_none_doubled(&self) -> Result<(), ReadError> {
        self.doubled.as_ref().map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Puts the names in lower case, whether or not an item is then there twice.
    pub fn fold_names(&mut self) -> Result<(), ReadError> {
        if !self.names.are_folded() {
            Self { names: self.names, pairs: self.pairs, doubled: self.doubled, .. } =
                self.renamed(false)?;
        }
        Ok(())
    }

    /// Puts the names in lower case, and fails if an item is doubled or lacks its partner. Letter
    /// case tells elements apart only if an item would otherwise be there twice.
    pub fn pair_up(&mut self) -> Result<(), ReadError> {
        self.check_none_doubled()?;
        if !self.names.are_folded() {
            let mut renamed = self.renamed(false)?;
            self.is_by_case = renamed.doubled.is_some();
            if self.is_by_case {
                renamed = self.renamed(true)?;
            }
            (self.names, self.pairs) = (renamed.names, renamed.pairs);
        }
        if self.pairs.iter().any(|pair| pair.rows.contains(&None)) {
            Err(self.lone_item())
        } else {
            Ok(())
        }
    }

    /// The items with their names in lower case. To `keep_apart` those that then agree, the later
    /// ones get a number.
    fn renamed(&self, keep_apart: bool) -> Result<Self, ReadError> {
        let mut renamed = Self::new();
        let mut numbers = 2_u32..;
        for (name, pair) in self.names.iter().zip(&self.pairs) {
            let stem = fold(name);
            let mut name = stem.to_string();
            while keep_apart && renamed.names.find(&name).is_some() {
                name = format!("{stem}{}", numbers.next().unwrap_or_default());
            }
            for (kind, row) in ItemKind::BOTH.into_iter().zip(pair.rows) {
                row.map_or(Ok(()), |row| renamed.place(&name, kind, row, pair.first_mention))?;
            }
        }
        Ok(renamed)
    }

    /// The elements that have no item of this `kind`.
    fn lacking(&self, kind: ItemKind) -> impl Iterator<Item = u32> + Clone {
        let lacks = move |pair: &Pair| pair.rows[kind as usize].is_none();
        self.pairs.iter().positions(lacks).map(|index| index as u32)
    }

    /// The error for an item without its partner. A name with a hyphen is blamed first, since a
    /// misspelt "compatible" makes one.
    fn lone_item(&self) -> ReadError {
        let names = &self.names;
        let lone = ItemKind::BOTH
            .into_iter()
            .flat_map(|kind| self.lacking(kind).map(move |at| (at, kind)));
        let first = lone.min_by_key(|&(index, _)| (!names.get(index).contains('-'), index));
        let (index, missing) = first.unwrap_or((0, ItemKind::Generator));
        let name = names.get(index);
        let given = missing.partner();
        let help = match names.near_miss(name, self.lacking(given)) {
            Some(near) => {
                format!("the {} {missing} has no {given} either; is one misspelt?", quote(near))
            }
            None => format!("add the {missing} to a floor, or remove the {given}"),
        };
        ReadError::inconsistent(format!("the {} {given} has no {missing}", quote(name)))
            .with_help(help)
            .at(self.pairs[index as usize].first_mention)
    }

    pub fn is_empty_row(&self, row: usize) -> bool {
        !self.pairs.iter().any(|pair| pair.rows.contains(&Some(row as RowIndex)))
    }

    /// The floor of each row. Labels count from `ground`, and rows without them may go `top_first`.
    pub fn floors(
        &self,
        ground: u32,
        is_top_first: bool,
    ) -> Result<ArrayVec<Floor, MAX_FLOORS>, ReadError> {
        let floor = |(nth, &(label, source)): (usize, &(Option<u32>, Span))| match label {
            Some(label) => floor_numbered(label, ground).map_err(|error| error.at(source)),
            None if is_top_first => Ok((self.rows.len() - 1 - nth) as Floor),
            None => Ok(nth as Floor),
        };
        self.rows.iter().enumerate().map(floor).collect()
    }

    /// The placement of each pair, in the order of the names, if the rows are those `floors`.
    pub fn placements(&self, floors: &[Floor]) -> Vec<Placement> {
        let floor = |row: Option<RowIndex>| row.map_or(0, |row| floors[usize::from(row)]);
        self.pairs
            .iter()
            .map(|pair| Placement::new(floor(pair.rows[0]), floor(pair.rows[1])))
            .collect()
    }
}

/// The floor, counted from 0, that has this `number` if the lowest is called `ground`.
pub(crate) fn floor_numbered(number: u32, ground: u32) -> Result<Floor, ReadError> {
    match number.checked_sub(ground) {
        None => Err(ReadError::syntax("there is no floor 0").with_help("floors count from 1")),
        Some(floor) if (floor as usize) < MAX_FLOORS => Ok(floor as Floor),
        Some(_) => Err(too_high()),
    }
}
