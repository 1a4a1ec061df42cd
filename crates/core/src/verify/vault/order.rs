//! Reads a key order: letters apart or run together, `solve`'s legs, or its JSON.

use std::ops::ControlFlow;

use serde::Deserialize;

use crate::ReadError;
use crate::input::lines::Line;
use crate::input::{Notes, quote};
use crate::vault::keys::{Key, KeySet};
use crate::verify::json;
use crate::verify::sections::{Section, Wanted};
use crate::verify::source::Source;

/// There are 26 keys, so a list that goes past this is no key order.
const MOST_ENTRIES: usize = 1000;

pub(super) struct Entry {
    pub key: Key,
    pub line: usize,
}

/// A leg as `solve --json` writes it. The robot and the steps are worked out again.
#[derive(Deserialize)]
struct JsonLeg {
    key: char,
}

struct Order {
    /// The keys of the maze.
    keys: KeySet,
    entries: Vec<Entry>,
}

/// The entries of the list. Each is one of `keys`.
pub(super) fn read(
    source: Source,
    part: Wanted,
    keys: KeySet,
    notes: &mut Notes,
) -> Result<Vec<Entry>, ReadError> {
    let mut order = Order { keys, entries: Vec::new() };
    if source.is_json {
        json::read_plan(source, part, |JsonLeg { key }, line| {
            order.push(key, line).map(ControlFlow::Continue)
        })?;
        return Ok(order.entries);
    }
    let mut section = Section::new(source, part);
    let mut has_empty_order = false;
    while section.advance(notes)? {
        has_empty_order |= matches!(section.content().trim(), "[]" | "@");
        order.take(section.line(), section.content(), notes)?;
    }
    if order.entries.is_empty() && !has_empty_order {
        section.check_empty(notes)?;
    }
    Ok(order.entries)
}

impl Order {
    fn push(&mut self, letter: char, line: usize) -> Result<(), ReadError> {
        let key =
            u8::try_from(letter).ok().and_then(Key::of).filter(|&key| self.keys.contains(key));
        let Some(key) = key else {
            return Err(ReadError::inconsistent(format!(
                "the maze has no key {}",
                quote(&letter.to_string())
            ))
            .with_help("put `#` before a remark"));
        };
        if self.entries.len() == MOST_ENTRIES {
            return Err(ReadError::limit(format!(
                "the list is past the limit of {MOST_ENTRIES} keys"
            )));
        }
        self.entries.push(Entry { key, line });
        Ok(())
    }

    /// Takes the keys in the `content` of one `line`.
    fn take(&mut self, line: Line, content: &str, notes: &mut Notes) -> Result<(), ReadError> {
        if is_maze_row(content.trim()) {
            return Ok(());
        }
        let content = content.split('#').next().unwrap_or_default();
        // A label such as `Order:` or `Robot 2:` says nothing about the keys after it.
        let labelled = content.split_once(':').filter(|(label, _)| !words(label).any(is_letter));
        let order = labelled.map_or(content, |(_, order)| order);
        let found: Vec<_> = words(order).filter(|word| !is_filler(word, order)).collect();
        match found[..] {
            [] if order.trim().is_empty() || !content.contains(char::is_alphanumeric) => Ok(()),
            [run] if is_run(run) => self.push_letters(run, line),
            [_, ..] if found.iter().all(|word| is_letter(word)) => {
                found.iter().try_for_each(|word| self.push_letters(word, line))
            }
            _ => match found.iter().find(|word| !is_letter(word)) {
                Some(word) if looks_like_order(&found, order) => {
                    Err(ReadError::syntax(format!("{} is not a key", quote(word)))
                        .with_help("write keys like `a, f, b` or `afb`, and `#` before a remark")
                        .on(line, word))
                }
                _ => {
                    notes.ignore(line.number, content);
                    Ok(())
                }
            },
        }
    }

    fn push_letters(&mut self, word: &str, line: Line) -> Result<(), ReadError> {
        word.char_indices().try_for_each(|(at, letter)| {
            self.push(letter, line.number)
                .map_err(|error| error.on(line, &word[at..at + letter.len_utf8()]))
        })
    }
}

/// A row of the picture that `solve --show` prints.
fn is_maze_row(text: &str) -> bool {
    text.contains('#')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"#.@*".contains(&byte))
}

/// The pieces of `text` between spaces, brackets, quotes, arrows and the like.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_between =
        |c: char| c.is_whitespace() || ",;:.()[]{}<>'\"‘’“”`@-–→=|*+/\u{feff}".contains(c);
    text.split(is_between).filter(|word| !word.is_empty())
}

fn is_letter(word: &str) -> bool {
    word.chars().count() == 1 && !word.starts_with(|c: char| c.is_ascii_digit())
}

/// Numbers, and the words round a key in `3. key a, robot 1, 2 steps`. All alone on a `line`, even
/// `key` is a run of keys.
fn is_filler(word: &str, line: &str) -> bool {
    const FILLERS: [&str; 10] =
        ["key", "keys", "robot", "step", "steps", "collect", "get", "then", "and", "to"];
    word.bytes().all(|byte| byte.is_ascii_digit())
        || (FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler))
            && words(line).nth(1).is_some())
}

/// Letters of one case, run together. A word with one capital is a title.
fn is_run(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase())
        || word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Whether a line that is not all keys was meant to be: most of its words are letters, or it is one
/// word that is no title, or it speaks of a key.
fn looks_like_order(found: &[&str], line: &str) -> bool {
    let letters = found.iter().filter(|word| is_letter(word)).count();
    let is_title = |word: &str| word.chars().skip(1).all(char::is_lowercase);
    2 * letters >= found.len()
        || matches!(found, [word] if !is_title(word))
        || words(line).any(|word| word.eq_ignore_ascii_case("key"))
}
