//! Why a puzzle or a move list was refused: the cause, the place and how to fix it.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use crate::Advice;
use crate::common::quote::{escape, quote};
use crate::text::lines::{Line, lines, offset, prefix_at_most};

/// An excerpt has at most this many characters before the marked part, within it, and after it.
const CONTEXT: usize = 60;

/// A text that was refused. Its parts are escaped and safe to print.
#[derive(Clone, Debug)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ReadErrorKind,
    message: String,
    help: Option<String>,
    advice: Vec<Advice>,
    place: Option<Place>,
    /// The text that is at fault. `place` is worked out from it once the whole text is at hand.
    span: Option<Span>,
}

/// A slice of a text, kept as its address and length. It borrows nothing, so an error can carry it
/// up to the caller that has the whole text. The address is only compared, and never followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    address: usize,
    length: usize,
}

impl From<&str> for Span {
    fn from(part: &str) -> Self {
        Self { address: part.as_ptr().addr(), length: part.len() }
    }
}

/// The broad cause of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadErrorKind {
    /// There is no puzzle, or no move, in the text.
    Empty,
    /// Part of the text has no meaning, or more than one.
    Syntax,
    /// The text is understood, but describes something impossible, such as an item given twice.
    Inconsistent,
    /// A size or a setting is out of range.
    Limit,
    /// The stream could not be read.
    Io,
}

/// A stretch of one line of the text.
#[derive(Clone, Debug)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The line round the place, cut short if it is long. Empty for a place in JSON.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub marked: Range<usize>,
}

impl ReadError {
    /// The broad cause.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The means by which its [`help`](Self::help) can be followed.
    pub fn advice(&self) -> &[Advice] {
        &self.0.advice
    }

    /// How it can probably be fixed. Any advice at its end is put into the caller's `words`.
    pub fn help(&self, words: impl Fn(Advice) -> String) -> Option<String> {
        let means = self.0.advice.iter().map(|&advice| words(advice)).join(" or ");
        Some(format!("{} {means}", self.0.help.as_ref()?).trim_end().to_owned())
    }

    /// Where it is wrong, unless that is the text as a whole.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The error for input past [`MAX_INPUT_BYTES`], for readers that stop before its end.
    pub fn too_large() -> Self {
        let limit = MAX_INPUT_BYTES >> 20;
        Self::new(ReadErrorKind::Limit, format!("the input is past the limit of {limit} MiB"))
    }
}

/// The readers make errors with these.
#[doc(hidden)]
impl ReadError {
    pub(crate) fn new(kind: ReadErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            kind,
            message,
            help: None,
            advice: Vec::new(),
            place: None,
            span: None,
        }))
    }

    pub fn empty(message: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Empty, message)
    }

    pub fn syntax(message: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Syntax, message)
    }

    /// An error of syntax that quotes `word`, says its `fault`, and points at it.
    pub fn bad_word(word: &str, fault: &str) -> Self {
        Self::syntax(format!("{} {fault}", quote(word))).at(word)
    }

    pub fn inconsistent(message: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Inconsistent, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Limit, message)
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        self.with_advice(help, [])
    }

    /// Gives `help` that can be followed by any one of the means in `advice`.
    pub fn with_advice(mut self, help: impl Into<String>, advice: impl Into<Vec<Advice>>) -> Self {
        self.0.help = Some(help.into());
        self.0.advice = advice.into();
        self
    }

    /// Points at a line and a column without an excerpt, for a stream whose text is no longer held.
    pub fn near(mut self, line: usize, column: usize) -> Self {
        self.0.place = Some(Place { line, column, excerpt: String::new(), marked: 0..0 });
        self
    }

    /// Blames `part` of a text. `found_in` or `found_on` turns that into a place.
    pub fn at(mut self, part: impl Into<Span>) -> Self {
        self.0.span = Some(part.into());
        self
    }

    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// The part of `text` that is blamed, if it lies there.
    pub(crate) fn part_of<'a>(&self, text: &'a str) -> Option<&'a str> {
        let Span { address, length } = self.0.span?;
        text.get(address.checked_sub(text.as_ptr().addr())?..)?.get(..length)
    }

    /// Blames in `original` what is blamed in its `copy`, in which each byte has the same offset.
    pub(crate) fn moved(mut self, copy: &str, original: &str) -> Self {
        if let Some(part) = self.part_of(copy) {
            let address = original.as_ptr().addr() + offset(copy, part);
            self.0.span = Some(Span { address, length: part.len() });
        }
        self
    }

    /// Points at the part of `text` that is blamed.
    pub(crate) fn found_in(self, text: &str) -> Self {
        let Some(part) = self.part_of(text) else { return self };
        match lines(text).take_while(|line| offset(text, line.text) <= offset(text, part)).last() {
            Some(line) => self.on(line, part),
            None => self,
        }
    }

    /// Points at the part of `line` that is blamed, or else at all of it.
    pub fn found_on(self, line: Line) -> Self {
        let part = self.part_of(line.text).unwrap_or(line.text.trim());
        self.on(line, part)
    }

    /// Points at `part`, a slice that starts in `line`.
    pub fn on(mut self, line: Line, part: &str) -> Self {
        if line.text.contains(char::REPLACEMENT_CHARACTER) || line.text.contains('\0') {
            self = self.with_help(
                "this line has bytes that are not valid UTF-8 text; save the file as UTF-8",
            );
        }
        let start = offset(line.text, part);
        let (before, rest) = line.text.split_at(prefix_at_most(line.text, start).len());
        let marked = head(prefix_at_most(rest, part.len()));
        let after = &rest[marked.len()..];
        let ellipsis =
            |shown: &str, whole: &str| if shown.len() < whole.len() { "…" } else { "" };
        let show = |text: &str| escape(&text.replace('\t', " "));

        let mut excerpt = format!("{}{}", ellipsis(tail(before), before), show(tail(before)));
        let first = excerpt.len();
        excerpt += &show(marked);
        let marked = first..excerpt.len();
        excerpt += &show(head(after));
        excerpt += ellipsis(head(after), after);
        let column = before.chars().count() + 1;
        self.0.place = Some(Place { line: line.number, column, excerpt, marked });
        self
    }
}

fn head(text: &str) -> &str {
    text.char_indices().nth(CONTEXT).map_or(text, |(cut, _)| &text[..cut])
}

fn tail(text: &str) -> &str {
    text.char_indices().nth_back(CONTEXT).map_or(text, |(cut, _)| &text[cut..])
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for ReadError {}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::new(ReadErrorKind::Io, format!("reading failed: {error}"))
    }
}

/// The largest puzzle file that [`read`](crate::read) takes: 256 MiB.
pub const MAX_INPUT_BYTES: usize = 256 << 20;
