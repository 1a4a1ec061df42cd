//! A *margin* is a run of punctuation that begins every line of a block. That one rule stands for
//! quotations, bullets and comments.
//!
//! A margin is overwritten with spaces in a copy. Every other byte keeps its offset, so an error in
//! the copy points at the right place in the file.

use winnow::combinator::{alt, peek, repeat, terminated};
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::maze::is_drawn;
use crate::text::lines::{is_space, lines, offset};
use crate::text::position::words::Parsed;

/// The most text that a margin or a string may hold. The largest maze has half as much.
pub(super) const MOST_WRAPPED_BYTES: usize = 32 << 20;
const MOST_MARKS: usize = 80;

/// What is done with the comments of a text. People comment out what they do not mean, so comments
/// are read only if there is no puzzle outside them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comments {
    Skip,
    Read,
}

/// The margin that a `line` without indentation begins with. It may be empty.
pub(super) fn margin(line: &str) -> &str {
    if line.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return "";
    }
    let marks = repeat(0..MOST_MARKS, terminated(mark, take_while(0.., is_space))).map(|()| ());
    marks.take().parse_next(&mut { line }).unwrap_or_default().trim_end_matches(is_space)
}

/// Whether that `margin` makes a comment of its line.
pub(super) fn is_comment(margin: &str) -> bool {
    margin.contains(['#', '/'])
}

/// `mark = ">" | "*" | "-" | "|" | ";" | "%" | "!" | "... " | "#" | "//" | "/*"`
fn mark(input: &mut &str) -> Parsed<()> {
    // A wall is never a margin, and neither is the first bar of a table.
    let is_wall = input.starts_with('#') && is_drawn(input);
    let is_table = input.strip_prefix('|').is_some_and(|rest| rest.contains('|'));
    let heading =
        (take_while(1..=6, '#'), peek((take_while(1.., is_space), one_of(|c| c != '#')))).void();
    let hash = alt((heading, '#'.verify(|_| !is_wall).void()));
    let bar = '|'.verify(|_| !is_table).void();
    let others = one_of(['>', '*', '-', '•', ';', '%', '!', '/']).void();
    alt((hash, bar, others, "... ".void())).parse_next(input)
}

/// The lines that `text` begins with, as long as they are blank or have that `margin`. The result is
/// a copy of them without it.
pub(super) fn take_off(text: &str, margin: &str) -> String {
    let mut copy = String::new();
    for line in lines(text).take_while(|line| offset(text, line.text) < MOST_WRAPPED_BYTES) {
        let marked = line.text.trim_start_matches(is_space);
        let content = marked.strip_prefix(margin);
        if content.is_none() && !marked.is_empty() {
            break;
        }
        copy += &text[copy.len()..offset(text, marked)];
        copy.extend(content.into_iter().flat_map(|_| std::iter::repeat_n(' ', margin.len())));
        copy += content.unwrap_or_default();
    }
    copy
}
