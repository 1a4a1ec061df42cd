//! Reads either puzzle from the contents of a file, by the grammar in the manual.
//!
//! The `scanner` goes through the lines, takes off each `margin`, and looks for the one block that is
//! a puzzle. How a block begins decides which parser reads it: `sentences`, `rows`, `maze` or
//! `strings`. All other lines are `remarks`, and one may be the `rules_line`.

mod facility;
mod margin;
mod maze;
mod remarks;
mod rows;
mod rules_line;
mod scanner;
mod sentences;
mod strings;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use self::margin::Comments;
use self::remarks::MOST_REMARK_BYTES;
use self::scanner::scan;
use crate::common::quote::quote;
use crate::text::error::{MAX_INPUT_BYTES, ReadError};
use crate::text::lines::first_line;
use crate::text::notes::{Note, Notes};
use crate::{Puzzle, Settings};

/// A puzzle, and what was ignored or assumed in reading it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The puzzle as the text has it.
    pub puzzle: Puzzle,
    /// What was ignored or assumed. A program should show these to whoever wrote the text.
    pub notes: Vec<Note>,
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark, as [`read`] sees it.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(ReadError::too_large());
    }
    let decoded = |bytes| encoding_rs::UTF_8.decode(bytes).0;
    // Bytes that are no text are slow to decode, so the start of a large file is looked at first.
    match bytes.get(..MOST_REMARK_BYTES) {
        Some(start) if decoded(start).contains('\0') => {
            Err(ReadError::syntax("this is not a text file"))
        }
        _ => Ok(decoded(bytes)),
    }
}

/// Reads either puzzle from the contents of a file.
pub fn read(bytes: &[u8], settings: &Settings) -> Result<Reading, ReadError> {
    let text = decode(bytes)?;
    for comments in [Comments::Skip, Comments::Read] {
        let found = read_text(&text, comments, settings).map_err(|error| error.found_in(&text))?;
        if let Some(reading) = found {
            return Ok(reading);
        }
    }
    Err(no_puzzle(&text, settings).found_in(&text))
}

fn read_text(
    text: &str,
    comments: Comments,
    settings: &Settings,
) -> Result<Option<Reading>, ReadError> {
    let mut notes = Notes::default();
    let (copy, stated) = rules_line::take(text, comments, settings)?;
    let found =
        scan(&copy, comments, &stated, &mut notes).map_err(|error| error.moved(&copy, text))?;
    let Some(puzzle) = found else { return Ok(None) };
    if comments == Comments::Read {
        notes.add("there is no puzzle outside the comments, so they were read");
    }
    match &puzzle {
        Puzzle::Vault(_)
            if (stated.floors, stated.capacity) != (settings.floors, settings.capacity) =>
        {
            notes.add("ignored the line `rules:`, since a vault has no floors and no elevator");
        }
        Puzzle::Vault(_) => {}
        Puzzle::Facility(facility) => {
            if let Some(pairs) = facility.possible_part_two_pairs() {
                let [first, second] = pairs.map(|index| quote(facility.name(index).stem));
                notes.add(format!(
                    "if {first} and {second} are elerium and dilithium, the puzzle as it stands is part 2; \
                     if not, it is part 1"
                ));
            }
        }
    }
    Ok(Some(Reading { puzzle, notes: notes.finish() }))
}

fn no_puzzle(text: &str, settings: &Settings) -> ReadError {
    const FORMATS: &str = "a facility has sentences like `The first floor contains a tin generator.`, \
        rows like `F1 E TG TM`, or pairs like `E1 (1,1) (2,3)`; a vault has rows of `#`, `.`, `@`, keys and doors";
    let first = first_line(text.trim_start()).trim_end();
    let help = match first.chars().next() {
        None => return ReadError::empty("the input is empty"),
        Some('<') => "this looks like a web page; download the input again while logged in",
        Some(_) => FORMATS,
    };
    let format = settings.format.map(|format| format!(" in the format `{format}`"));
    ReadError::empty(format!("no puzzle found{}", format.unwrap_or_default()))
        .with_help(help)
        .at(first)
}
