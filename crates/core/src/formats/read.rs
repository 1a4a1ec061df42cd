//! From the bytes of a file to a puzzle: decodes them, detects which puzzle it is, and parses it.

use super::{facility, vault};
use crate::common::settings::Settings;
use crate::formats::error::{MAX_INPUT_BYTES, ReadError, ReadErrorKind};
use crate::formats::facility::parse::places_an_item;
use crate::formats::lines;
use crate::formats::notes::{Note, Notes};
use crate::formats::vault::parse::is_drawn_like_a_maze;
use crate::{Puzzle, PuzzleKind};

/// A puzzle, and what was ignored or assumed in reading it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The puzzle as the text has it.
    pub puzzle: Puzzle,
    /// To be shown to whoever wrote the text.
    pub notes: Vec<Note>,
}

/// Reads either puzzle from the contents of a file, in UTF-8, or in UTF-16 with a byte-order mark.
pub fn read(bytes: &[u8], settings: &Settings) -> Result<Reading, ReadError> {
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(ReadError::too_large());
    }
    let mut notes = Notes::default();
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.trim_start().is_empty() {
        return Err(ReadError::new(ReadErrorKind::Empty, "the input is empty"));
    }
    let redrawn =
        vault::redraw::redrawn(&text).filter(|_| settings.kind != Some(PuzzleKind::Facility));
    let text = redrawn.map_or(text, Into::into);
    let puzzle = match settings.kind.unwrap_or_else(|| detect(&text)) {
        PuzzleKind::Facility => {
            Puzzle::Facility(facility::parse::parse(&text, settings, &mut notes)?)
        }
        PuzzleKind::Vault => Puzzle::Vault(vault::parse::parse(&text, &mut notes)?),
    };
    Ok(Reading { puzzle, notes: notes.finish() })
}

/// Which puzzle `text` holds. A title can mention floors and a banner can look like a maze, so a
/// maze row with a robot decides first, then a line that places an item, then any maze row.
fn detect(text: &str) -> PuzzleKind {
    let find = |byte| memchr::memchr(byte, text.as_bytes());
    let Some(wall) = find(b'#') else { return PuzzleKind::Facility };
    let robot_line = find(b'@').map(|robot| lines::line_around(text, robot).trim());
    let all = || lines::lines(text).map(|line| line.text.trim());
    let is_vault = robot_line.is_some_and(is_drawn_like_a_maze)
        || (!all().any(places_an_item)
            && (all().any(is_drawn_like_a_maze)
                || robot_line.is_some() && text[wall..].starts_with("###")));
    if is_vault { PuzzleKind::Vault } else { PuzzleKind::Facility }
}
