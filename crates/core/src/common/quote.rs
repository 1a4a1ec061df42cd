//! Text from the input, made safe to print: it cannot move the cursor or reorder what is round it.

const LONGEST_QUOTE: usize = 48;

/// `text` with its control and direction characters written as escapes.
///
/// ```
/// assert_eq!(rtg_core::escape("a\x1b[2Jb"), r"a\u{1b}[2Jb");
/// ```
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || changes_layout(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Whether `c` is one of Unicode's marks of text direction, or its line or paragraph separator.
fn changes_layout(c: char) -> bool {
    matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    )
}

/// `text` escaped, cut short if it is long, and in backquotes.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("`{}…`", escape(&text[..cut])),
        None => format!("`{}`", escape(text)),
    }
}
