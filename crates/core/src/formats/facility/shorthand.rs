//! Reads a puzzle that is one position in a `notation`: a diagram, rows or lists.
//!
//! A path can be checked against its puzzle's start, but a puzzle has nothing to be checked
//! against. So each assumption that is made here has a note.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::inventory::Inventory;
use super::notation::{Piece, Style, WrittenFloor, WrittenLine, no_item};
use super::symbols::{Symbol, WrittenItem};
use crate::ReadError;
use crate::common::quote::quote;
use crate::facility::model::building::Floor;
use crate::facility::model::names::fold;
use crate::formats::lines::{Line, is_fence, lines};
use crate::formats::notes::Notes;
use crate::formats::print::floor_picture::floor_numbered;

/// What to do with a line that mentions an item but is no floor.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Remarks {
    Ignore,
    Refuse,
}

/// The puzzle in `text`, if that has a style. `floors` is how many there are expected to be.
pub(crate) fn read<'a>(
    text: &'a str,
    floors: u8,
    remarks: Remarks,
    notes: &mut Notes,
) -> Result<Option<Inventory<'a>>, ReadError> {
    let Some(style) = Style::of(lines(text).map(|line| line.text), floors) else { return Ok(None) };
    let mut rows = Vec::new();
    for line in lines(text) {
        let written = WrittenLine::of(line.text, floors);
        if written.is_in(style) {
            add_rows(line, written, &mut rows, notes)?;
        } else {
            check_remark(line, &written, remarks)?;
            if line.text.contains(char::is_alphanumeric)
                && !is_fence(line.text.trim())
                && !line.text.trim_start().starts_with('#')
            {
                notes.ignore(line.number, line.text);
            }
        }
    }
    let numbers = if style == Style::BareRows {
        with_blank_lines(&rows, floors, notes)
    } else {
        (0..rows.len()).collect()
    };
    let places = places(&rows, &numbers, notes)?;
    fill(text, &rows, &places, notes).map(Some)
}

struct Row<'a> {
    line: Line<'a>,
    floor: WrittenFloor<'a>,
}

impl<'a> Row<'a> {
    fn source(&self) -> &'a str {
        self.floor.label.map_or(self.line.text.trim(), |(_, source)| source)
    }

    fn has_elevator(&self) -> bool {
        self.floor.contents.iter().any(|&(symbol, _)| symbol == Symbol::Elevator)
    }
}

fn add_rows<'a>(
    line: Line<'a>,
    written: WrittenLine<'a>,
    rows: &mut Vec<Row<'a>>,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let has_items = written.items() > 0;
    let is_wrapped =
        line.text.matches(['[', '(', '{']).count() != line.text.matches([']', ')', '}']).count();
    if is_wrapped && written.is_in(Style::BareRows) {
        return Err(ReadError::syntax(
            "this list goes on over several lines, so its floors are unclear",
        )
        .with_help("give each floor one line, or a label like `F3`")
        .on(line, line.text.trim()));
    }
    for piece in written.pieces {
        match piece {
            Piece::Floor(floor) => rows.push(Row { line, floor }),
            // That is the first step or the ground floor, however one counts.
            Piece::Number(0 | 1, source) if has_items => notes.ignore(line.number, source),
            Piece::Number(_, source) => return Err(no_item(source).on(line, source)),
        }
    }
    Ok(())
}

/// Refuses a line that is no floor, if it holds items that would be lost.
fn check_remark(line: Line, written: &WrittenLine, remarks: Remarks) -> Result<(), ReadError> {
    let is_plain =
        |item: WrittenItem, source: &str| source.ends_with(['G', 'M']) && item.is_certain;
    let lost = written.contents().find(|&(symbol, source)| match symbol {
        Symbol::Item(item) => {
            remarks == Remarks::Refuse || (written.strays() == 0 && is_plain(item, source))
        }
        _ => false,
    });
    let Some((_, source)) = lost else { return Ok(()) };
    Err(ReadError::syntax(format!("{} is on no floor", quote(source)))
        .with_help("start each row with its floor, like `F3`, and `#` before a remark")
        .on(line, source))
}

/// The place of each row among the lines. A blank line is an empty floor, if there is room for it.
fn with_blank_lines(rows: &[Row], floors: u8, notes: &mut Notes) -> Vec<usize> {
    let by_line = rows.iter().map(|row| row.line.number - rows[0].line.number).collect_vec();
    let span = by_line.last().map_or(0, |last| last + 1);
    if span > usize::from(floors) || span == rows.len() {
        return (0..rows.len()).collect();
    }
    notes.add("a line without items between two floors is taken for an empty floor");
    by_line
}

/// The floor of each row: by its label, or else by its entry in `order`.
fn places(rows: &[Row], order: &[usize], notes: &mut Notes) -> Result<Vec<Floor>, ReadError> {
    let is_from_zero = rows.iter().any(|row| matches!(row.floor.label, Some((0, _))));
    let is_top_down = rows.len() > 1 && rows.last().is_some_and(Row::has_elevator);
    if is_from_zero {
        notes.add("the floors are counted from 0 in the text, and from 1 here");
    } else if rows.iter().any(|row| row.floor.label.is_none()) {
        let which = if is_top_down { "last, with the elevator," } else { "first" };
        notes.add(format!(
            "the floors have no labels, so the {which} is taken for the ground floor"
        ));
    }
    let last = order.last().copied().unwrap_or(0);
    let place = |(row, &nth): (&Row, &usize)| {
        let by_order =
            u8::try_from(1 + if is_top_down { last - nth } else { nth }).unwrap_or(u8::MAX);
        let number = row
            .floor
            .label
            .map_or(by_order, |(number, _)| number.saturating_add(is_from_zero.into()));
        floor_numbered(number).map_err(|error| error.on(row.line, row.source()))
    };
    rows.iter().zip(order).map(place).collect()
}

fn fill<'a>(
    text: &'a str,
    rows: &[Row<'a>],
    places: &[Floor],
    notes: &mut Notes,
) -> Result<Inventory<'a>, ReadError> {
    let renamed = names_by_case(rows, notes);
    let mut inventory = Inventory::new(text);
    for (row, &floor) in rows.iter().zip(places) {
        inventory.name_floor(floor, row.source());
        for &(symbol, source) in &row.floor.contents {
            match symbol {
                Symbol::Elevator => inventory.place_elevator(floor, source)?,
                Symbol::Item(WrittenItem { name, kind, .. }) => match renamed.get(name) {
                    Some(new) => inventory.place_as(new, name, kind, floor)?,
                    None => inventory.place(name, kind, floor)?,
                },
                _ => return Err(no_item(source).on(row.line, source)),
            }
        }
    }
    if !inventory.has_elevator() {
        notes.add("the diagram has no `E`, so the elevator starts on floor 1");
    }
    Ok(inventory)
}

/// New names for those that differ from an earlier one only in case, if that case has to matter.
fn names_by_case<'a>(rows: &[Row<'a>], notes: &mut Notes) -> HashMap<&'a str, String> {
    let items = rows.iter().flat_map(|row| &row.floor.contents);
    let items = items.filter_map(|(symbol, _)| {
        if let Symbol::Item(item) = symbol { Some((item.name, item.kind as u8)) } else { None }
    });
    let mut renamed = HashMap::new();
    if items.clone().map(|(name, kind)| (fold(name), kind)).all_unique()
        || !items.clone().all_unique()
    {
        return renamed;
    }
    let mut taken: HashSet<_> = items.clone().map(|(name, _)| fold(name).into_owned()).collect();
    let mut seen = HashSet::new();
    let mut numbers = 2..;
    for name in items.map(|(name, _)| name).unique().filter(|name| !seen.insert(fold(name))) {
        let free = numbers
            .by_ref()
            .map(|number| format!("{}{number}", fold(name)))
            .find(|new| taken.insert(new.clone()));
        renamed.extend(free.map(|new| (name, new)));
    }
    notes.add(
        "letter case tells elements apart here, so the later ones have a number after their names",
    );
    renamed
}
