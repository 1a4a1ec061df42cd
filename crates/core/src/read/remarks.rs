//! The lines round a puzzle. They are ignored with a note, unless that could change the puzzle.
//!
//! A single short item in them, like `PM`, is harmless. If it is really an item, then its partner
//! in the puzzle is left alone, and is refused.

use std::collections::HashMap;

use itertools::Itertools;

use crate::ReadError;
use crate::common::english::{ORDINALS, is_one_of};
use crate::common::quote::quote;
use crate::facility::model::facility::PART_TWO_NAMES;
use crate::facility::model::names::{fold, nearest};
use crate::text::lines::prefix_at_most;
use crate::text::notes::Notes;
use crate::text::position::value::{Node, Value, atoms};
use crate::text::position::words::{Spelling, WrittenItem};

pub(super) const MOST_REMARK_BYTES: usize = 1 << 20;

/// Refuses a `line` that is too long for a remark, unless it begins like a list of items or pairs.
/// So no time goes into parsing a long line of nonsense.
pub(super) fn check_length(line: &str) -> Result<(), ReadError> {
    const START_BYTES: usize = 1000;
    let is_content = |atom: Node| atom.item().is_some() || atom.number().is_some();
    if line.len() <= MOST_REMARK_BYTES || atoms(prefix_at_most(line, START_BYTES)).any(is_content) {
        return Ok(());
    }
    Err(ReadError::limit("this line is past the limit of 1 MiB, and is no list of items").at(line))
}

/// Refuses the `remarks` round a facility if they hold what belongs in it. People paste all four
/// items of part 2 below their input, so those may stand there.
pub(super) fn check_round_facility<'a>(
    remarks: impl Iterator<Item = &'a str>,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let mut kinds = HashMap::new();
    let mut of_part_two = Vec::new();
    let remarks = remarks.collect_vec();
    if let Some(&pairs) = remarks.iter().find(|remark| is_only_pairs(remark)) {
        return Err(ReadError::syntax("these pairs are no part of the puzzle")
            .with_help("write all pairs on one line, like `E1 (1,1) (2,3)`")
            .at(pairs));
    }
    for (remark, atom) in
        remarks.iter().flat_map(|&remark| atoms(remark).map(move |atom| (remark, atom)))
    {
        match atom.value {
            Value::ElevatorAt(2..) => {
                return Err(ReadError::syntax(
                    "this line moves the elevator, but is no part of the puzzle",
                )
                .with_help("write a picture with `E` in that floor's row, like `F2 E HG HM`")
                .at(atom.source));
            }
            Value::Item(item) if is_one_of(item.name, &PART_TWO_NAMES) => {
                of_part_two.push((item, remark))
            }
            Value::Item(item) if !item.is_plain_english() => {
                let has_partner =
                    kinds.insert(fold(item.name), item.kind) == Some(item.kind.partner());
                if has_partner || item.spelling == Spelling::InWords {
                    return Err(on_no_floor(item, remark));
                }
            }
            _ => {}
        }
    }
    let Some(&(first, remark)) = of_part_two.first() else { return Ok(()) };
    if of_part_two.iter().unique_by(|(item, _)| (fold(item.name), item.kind as u8)).count() < 4 {
        return Err(on_no_floor(first, remark));
    }
    notes.add(
        "the elerium and dilithium items are not on any floor, so they are added for part 2 only",
    );
    Ok(())
}

/// Whether a `remark` is like `(1,1) (2,3)x4`, as the rest of a line that was wrapped is.
fn is_only_pairs(remark: &str) -> bool {
    let is_of_pairs = |c: char| c.is_ascii_digit() || c.is_whitespace() || "(),x".contains(c);
    remark.chars().all(is_of_pairs) && remark.contains(',') && remark.contains(['(', ')'])
}

fn on_no_floor(WrittenItem { name, kind, .. }: WrittenItem, remark: &str) -> ReadError {
    const HELP: &str = "write each floor like `The third floor contains a tin generator.` or `F3 TG`, with \
                        nothing between the floors, and put `#` before a remark";
    ReadError::syntax(format!("the {} {kind} is not on any floor", quote(name)))
        .with_help(misspelt_keyword(remark).unwrap_or_else(|| HELP.to_owned()))
        .at(name)
}

/// A question about the first word of `text` that is nearly a keyword.
pub(super) fn misspelt_keyword(text: &str) -> Option<String> {
    const KEYWORDS: [&str; 5] = ["floor", "contains", "generator", "microchip", "compatible"];
    const MOST_WORDS: usize = 100;
    let keywords = || KEYWORDS.into_iter().chain(ORDINALS);
    text.split(|c: char| !c.is_alphabetic()).take(MOST_WORDS).find_map(|word| {
        let folded = Some(fold(word)).filter(|word| !keywords().contains(&word.as_ref()))?;
        Some(format!("by {}, did you mean `{}`?", quote(word), nearest(&folded, keywords())?))
    })
}
