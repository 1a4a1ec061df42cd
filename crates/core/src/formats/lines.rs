//! Lines of a text, whichever of LF, CRLF and CR ends them.

/// A line without its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The length of the line that `bytes` start with, without its end.
pub(crate) fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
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

/// The first line of `text`, and what follows its end.
pub(crate) fn split_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(line_length(text.as_bytes()));
    (line, &rest[line_end_length(rest.as_bytes())..])
}

pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).map_while(move |number| {
        let (line, rest) = (!text.is_empty()).then(|| split_line(text))?;
        text = rest;
        Some(Line { number, text: line })
    })
}

/// The line of `text` that holds the byte at `offset`.
pub(crate) fn line_around(text: &str, offset: usize) -> &str {
    let start = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |end| end + 1);
    split_line(&text[start..]).0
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
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{1a}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}
