//! Splits a text into lines, whether LF, CRLF or CR ends them, and finds places within a text.

/// A line without its end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The length of the line end that `bytes` start with. A file that was converted to CRLF twice has
/// CR CR LF.
pub(crate) fn line_end_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The first line of `text`.
pub(crate) fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut number = 1;
    std::iter::from_fn(move || {
        let line = (!text.is_empty()).then(|| Line { number, text: first_line(text) })?;
        let end = &text[line.text.len()..];
        number += 1;
        text = &end[line_end_length(end.as_bytes())..];
        Some(line)
    })
}

/// Where `part`, a slice of `text`, begins in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// Whether `line` opens or closes a Markdown code block.
pub(crate) fn is_fence(line: &str) -> bool {
    let language = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~"));
    language.is_some_and(|rest| rest.trim_matches(['`', '~']).split_whitespace().nth(1).is_none())
}

/// Whether `c` is white space, or an invisible character such as a zero-width space, or the Ctrl-Z
/// with which DOS tools end a file.
pub fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{1a}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The longest start of `text` that has at most that many `bytes`.
pub(crate) fn prefix_at_most(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// The shortest start of `text` that has at least that many `bytes`, or else all of it.
pub(crate) fn prefix_at_least(text: &str, bytes: usize) -> &str {
    (bytes..text.len()).find_map(|end| text.get(..end)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_inside_a_character_moves_to_its_edge() {
        assert_eq!([0, 2, 3, 9].map(|bytes| prefix_at_most("aéb", bytes)), ["", "a", "aé", "aéb"]);
        assert_eq!(
            [0, 2, 3, 9].map(|bytes| prefix_at_least("aéb", bytes)),
            ["", "aé", "aé", "aéb"]
        );
    }
}
