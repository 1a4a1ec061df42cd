//! Reads a facility from prose or from a position in shorthand.
//!
//! Text becomes `tokens`, tokens become `phrases`, and `prose` puts the phrases of each sentence on
//! a floor of the `inventory`. A text that is no prose goes to `shorthand`. Time and memory are
//! linear.

use super::inventory::Inventory;
use super::notation::is_diagram_row;
use super::prose::{self, Prose};
use super::rules_line;
use super::shorthand::{self, Remarks};
use super::tokens::{Class, Tokens};
use crate::common::quote::quote;
use crate::facility::model::building::Rules;
use crate::facility::model::facility::Facility;
use crate::facility::model::vocabulary::Word;
use crate::formats::lines::{Line, lines};
use crate::formats::notes::Notes;
use crate::{ReadError, ReadErrorKind, Settings};

pub(crate) fn parse(
    text: &str,
    settings: &Settings,
    notes: &mut Notes,
) -> Result<Facility, ReadError> {
    let (text, settings) = rules_line::take(text, settings, notes)?;
    parse_items(&text, &settings, notes)
}

fn parse_items(text: &str, settings: &Settings, notes: &mut Notes) -> Result<Facility, ReadError> {
    let floors = settings.floors.unwrap_or(Rules::STANDARD.floors);
    let mut prose_notes = Notes::default();
    let facility = match prose::read(text, &mut prose_notes) {
        Ok(prose) if prose.inventory.is_empty() => {
            match shorthand::read(text, floors, Remarks::Ignore, notes)? {
                Some(inventory) => inventory.into_drawn_facility(settings, notes)?,
                None if prose.first_sentence.is_none() => return Err(no_puzzle(text)),
                None => sentences(prose, prose_notes, notes)?
                    .into_described_facility(settings, notes)?,
            }
        }
        Ok(prose) => {
            sentences(prose, prose_notes, notes)?.into_described_facility(settings, notes)?
        }
        // Shorthand may do better, but must not do so by passing over a faulty sentence.
        Err(error) => {
            let inventory = shorthand::read(text, floors, Remarks::Refuse, notes).ok().flatten();
            let inventory = inventory.filter(|inventory| !inventory.is_empty());
            inventory
                .and_then(|inventory| inventory.into_drawn_facility(settings, notes).ok())
                .ok_or(error)?
        }
    };
    if let Some(pairs) = facility.possible_part_two_pairs() {
        let [first, second] = pairs.map(|index| quote(facility.name(index).stem));
        notes.add(format!(
            "if {first} and {second} are elerium and dilithium, the puzzle as it stands is part 2; if not, it is part 1"
        ));
    }
    Ok(facility)
}

/// The items of the `prose`, unless a diagram comes before them.
fn sentences<'a>(
    prose: Prose<'a>,
    prose_notes: Notes,
    notes: &mut Notes,
) -> Result<Inventory<'a>, ReadError> {
    notes.append(prose_notes);
    match prose.first_row {
        None => {}
        Some(row) if prose.first_sentence < Some(row.number) => {
            notes.add(format!(
                "read the sentences, and ignored the diagram from line {} on",
                row.number
            ));
        }
        Some(row) => {
            return Err(ReadError::syntax(
                "this diagram is followed by sentences that place items too",
            )
            .with_help("keep one of the two, with every item in it")
            .on(row, row.text));
        }
    }
    Ok(prose.inventory)
}

/// Whether `line` is a diagram's row, or names both a floor and an item.
pub(crate) fn places_an_item(line: &str) -> bool {
    let has = |is_wanted: fn(Class) -> bool| Tokens::new(line).any(|token| is_wanted(token.class));
    is_diagram_row(line)
        || has(|class| class == Class::Word(Word::Floor))
            && has(|class| matches!(class, Class::Word(Word::Kind(_))))
}

fn no_puzzle(text: &str) -> ReadError {
    let help = match text.trim_start().chars().next() {
        Some('<') => "this looks like a web page; download the input again while logged in",
        _ if text.contains('@') => "a maze needs walls: rows of `#`, `.`, `@`, keys and doors",
        _ => {
            "a facility has sentences like `The first floor contains a tin generator.` or rows \
              like `F1 E TG TM`; a vault has rows of `#`, `.`, `@`, keys and doors"
        }
    };
    let error = ReadError::new(ReadErrorKind::Empty, "no puzzle found: the text names no floor")
        .with_help(help);
    match lines(text).find(|Line { text, .. }| !text.trim().is_empty()) {
        Some(line) => error.on(line, line.text.trim()),
        None => error,
    }
}
