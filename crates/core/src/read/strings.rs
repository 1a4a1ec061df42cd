//! Reads a string literal, or a list of them, as the lines of a file.

use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated, terminated};
use winnow::prelude::*;
use winnow::token::{any, one_of, take_till, take_until, take_while};

use super::margin::MOST_WRAPPED_BYTES;
use crate::ReadError;
use crate::text::lines::{offset, prefix_at_most};
use crate::text::position::words::{Parsed, comment};

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// The code before a value has at most this many characters.
const LONGEST_CODE: usize = 200;

/// Strings, with spaces in place of all else and with a line break before each. Every byte has the
/// offset that it has in the code.
pub(super) struct Unquoted {
    pub text: String,
    pub is_list: bool,
}

/// `[words "=" | "return"] (string | "[" string {"," string} "]")`, if `code` begins so.
pub(super) fn strings(code: &str) -> Result<Option<Unquoted>, ReadError> {
    let mut rest = prefix_at_most(code, MOST_WRAPPED_BYTES);
    let Ok(strings) =
        preceded(opt(assignment), alt((string.map(|only| vec![only]), list))).parse_next(&mut rest)
    else {
        return Ok(None);
    };
    let after = rest.trim_start_matches(' ');
    let is_joined =
        after.strip_prefix(['+', '\\']).unwrap_or(after).trim_start().starts_with(QUOTES);
    if is_joined
        && !strings[0].is_empty()
        && !after.trim_start().starts_with("```")
        && !code[..offset(code, rest)].ends_with([']', ')', '}'])
    {
        return Err(ReadError::syntax("strings that are joined in code are not read")
            .with_help(
                "write the puzzle's rows one below the other, like `#b.A.@.a#` or `F1 E HG HM`",
            )
            .at(strings[0]));
    }
    let mut text = String::new();
    for string in &strings {
        text.extend(std::iter::repeat_n(' ', offset(code, string) - 1 - text.len()));
        text.push('\n');
        text += &string
            .replace("\\n", " \n")
            .replace("\\r", "  ")
            .replace("\\t", "  ")
            .replace('\\', " ");
    }
    text.extend(std::iter::repeat_n(' ', offset(code, rest) - text.len()));
    // In a row of a list of lists, the strings are items and not lines.
    Ok((!after.starts_with(',')).then_some(Unquoted { text, is_list: strings.len() > 1 }))
}

/// `assignment = words "=" | "return"`
fn assignment(input: &mut &str) -> Parsed<()> {
    let words = take_till(1..LONGEST_CODE, ('=', '\n', '\r', QUOTES));
    (alt(("return ".void(), (words, '=').void())), spaces).void().parse_next(input)
}

fn spaces(input: &mut &str) -> Parsed<()> {
    repeat(0.., alt((take_while(1.., char::is_whitespace).void(), comment))).parse_next(input)
}

/// `list = [constructor] "[" string {"," string} [","] "]"`
fn list<'a>(input: &mut &'a str) -> Parsed<Vec<&'a str>> {
    const MOST_STRINGS: usize = 10_000;
    let constructor =
        take_while(0..LONGEST_CODE, |c: char| c.is_alphanumeric() || "_.:!&".contains(c));
    let strings = separated(1..MOST_STRINGS, terminated(string, spaces), (',', spaces));
    let end = (opt(','), spaces, one_of([']', ')', '}']));
    delimited((constructor, one_of(['[', '(', '{']), spaces), strings, end).parse_next(input)
}

/// `string = ["r" | "b"] quote {character} quote`, with one quote or three at each end.
fn string<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let between =
        |open: &'static str, close: &'static str| delimited(open, take_until(0.., close), close);
    let within = |quote: char| delimited(quote, take_until(0.., quote), any);
    let triple = alt((between("\"\"\"", "\"\"\""), between("'''", "'''")));
    let quoted = alt((triple, within('"'), within('\''), within('`')));
    alt((delimited("r#", within('"'), '#'), preceded(opt(one_of(['r', 'b'])), quoted)))
        .parse_next(input)
}
