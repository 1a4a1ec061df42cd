//! A streaming parser for the plans in `solve`'s JSON, which hands over one entry at a time. So a
//! plan of millions of moves is never held in memory.
//!
//! The parser accepts the whole document, one of its `parts`, or a bare list of entries.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use strum::VariantArray;

use super::sections::Label;
use crate::common::quote::escape;
use crate::text::lines::prefix_at_most;
use crate::text::notes::Notes;
use crate::text::source::{Source, too_long};
use crate::{Form, Part, ReadError};

/// A plan that comes before its `part` is held until that is known, up to this many entries.
const MOST_HELD_ENTRIES: usize = 100_000;

/// Whether to go on reading.
pub(crate) type Next = Result<ControlFlow<()>, ReadError>;

/// The entries of one plan, each with the line on which it ends.
pub(crate) type Entries<'a, T> = &'a mut dyn Iterator<Item = Result<(T, usize), ReadError>>;

/// Calls `take` with the label and the entries of each plan.
pub(crate) fn read_plans<T: DeserializeOwned>(
    mut source: Source,
    notes: &mut Notes,
    mut take: impl FnMut(Label, Entries<T>) -> Next,
) -> Result<(), ReadError> {
    let lines_before = source.number;
    let longest = source.longest_line;
    let cursor = Cursor { line: Cell::new(lines_before + 1), ..Cursor::default() };
    let reader = CountingReader {
        reader: &mut source.reader,
        cursor: &cursor,
        since_object_end: 0,
        longest,
    };
    let mut state = ReadState { take: &mut take, cursor: &cursor, halt: None };
    let mut deserializer = serde_json::Deserializer::from_reader(reader);
    let visitor = PlanVisitor { state: &mut state, label: Label::default(), list: List::Plan };
    match (visitor.deserialize(&mut deserializer), state.halt) {
        (_, Some(Ok(()))) => Ok(()),
        (Err(error), halt) => {
            let line = lines_before + error.line();
            // The parser counts columns in bytes, and an error counts them in characters. The
            // cursor is at most a character or so past the error, so its count can convert them.
            let wide_bytes = if line == cursor.line.get() { cursor.wide_bytes.get() } else { 0 };
            let column = error.column().saturating_sub(wide_bytes);
            Err(halt
                .and_then(Result::err)
                .unwrap_or_else(|| to_read_error(error, longest))
                .near(line, column))
        }
        (Ok(_), _) => {
            source.number = cursor.line.get() - 1;
            while source.advance()? {
                source.ignore_line(notes);
            }
            Ok(())
        }
    }
}

fn to_read_error(error: serde_json::Error, longest: usize) -> ReadError {
    match error.io_error_kind() {
        Some(io::ErrorKind::FileTooLarge) => too_long(longest),
        Some(_) => io::Error::from(error).into(),
        None => {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let message = escape(prefix_at_most(message, 200));
            ReadError::syntax(format!(
                "the JSON cannot be read as a plan for this puzzle: {message}"
            ))
        }
    }
}

/// How far the parser has read.
#[derive(Default)]
struct Cursor {
    line: Cell<usize>,
    /// The number of UTF-8 continuation bytes on this line.
    wide_bytes: Cell<usize>,
    /// The length so far of the entry that is being read, if one is.
    entry_bytes: Cell<Option<usize>>,
}

impl Cursor {
    #[inline]
    fn pass(&self, byte: u8) {
        const CONTINUATION: std::ops::Range<u8> = 0x80..0xc0;
        self.entry_bytes.update(|bytes| bytes.map(|bytes| bytes + 1));
        self.wide_bytes.update(|bytes| bytes + usize::from(CONTINUATION.contains(&byte)));
        if byte == b'\n' {
            self.line.update(|line| line + 1);
            self.wide_bytes.set(0);
        }
    }
}

/// Moves the cursor, and fails after `longest` bytes without a `}` or in one entry, so that the
/// parser never buffers an endless value. It yields one byte at a time, which is how the parser
/// reads.
struct CountingReader<'a, R> {
    reader: R,
    cursor: &'a Cursor,
    /// The number of bytes since the last `}`.
    since_object_end: usize,
    longest: usize,
}

impl<R: BufRead> Read for CountingReader<'_, R> {
    #[inline]
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let (Some(&byte), Some(place)) = (self.reader.fill_buf()?.first(), into.first_mut()) else {
            return Ok(0);
        };
        self.reader.consume(1);
        *place = byte;
        self.cursor.pass(byte);
        self.since_object_end = if byte == b'}' { 0 } else { self.since_object_end + 1 };
        if self.since_object_end.max(self.cursor.entry_bytes.get().unwrap_or(0)) > self.longest {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(1)
        }
    }
}

/// What the visitors at all levels of the document share.
struct ReadState<'a, T> {
    take: &'a mut dyn FnMut(Label, Entries<T>) -> Next,
    cursor: &'a Cursor,
    /// Why `take` ended the reading early. A serde visitor can only stop by failing, so the real
    /// outcome is kept here.
    halt: Option<Result<(), ReadError>>,
}

impl<T: DeserializeOwned> ReadState<'_, T> {
    /// Hands over a plan: the entries that were `held`, and then those that `next` reads.
    fn hand_over<E: de::Error>(
        &mut self,
        label: Label,
        held: Vec<(T, usize)>,
        mut next: impl FnMut() -> Result<Option<(T, usize)>, E>,
    ) -> Result<(), E> {
        let mut fault = None;
        let rest = std::iter::from_fn(|| {
            // The parser's own error is the one that is reported. This one only ends the replay.
            let stand_in = |error| {
                fault = Some(error);
                ReadError::syntax("the JSON is damaged")
            };
            next().map_err(stand_in).transpose()
        });
        let mut entries = held.into_iter().map(Ok).chain(rest.fuse());
        let outcome = (self.take)(label, &mut entries);
        if matches!(outcome, Ok(ControlFlow::Continue(()))) {
            entries.take_while(Result::is_ok).for_each(drop);
        } else if fault.is_none() {
            self.halt = Some(outcome.map(drop));
            return Err(E::custom("halted"));
        }
        fault.map_or(Ok(()), Err)
    }
}

/// The next entry of a plan, with the line on which it ends.
fn next_entry<'de, T: DeserializeOwned, S: SeqAccess<'de>>(
    list: &mut S,
    cursor: &Cursor,
) -> Result<Option<(T, usize)>, S::Error> {
    cursor.entry_bytes.set(Some(0));
    let entry = list.next_element()?;
    cursor.entry_bytes.set(None);
    Ok(entry.map(|entry| (entry, cursor.line.get())))
}

/// What a JSON list holds, which depends on the field that it is the value of.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Parts,
    Plan,
    /// A plan whose `part` may still follow. Its entries are held back, unless there are too many.
    UnlabelledPlan,
}

/// The serde visitor for one JSON value: an object that may hold `parts` or a `plan`, or a list.
/// Its result is the entries that it has held back.
struct PlanVisitor<'p, 'a, T> {
    state: &'p mut ReadState<'a, T>,
    /// What the objects round this value have said about it so far.
    label: Label,
    list: List,
}

impl<'a, T> PlanVisitor<'_, 'a, T> {
    fn nested(&mut self, list: List) -> PlanVisitor<'_, 'a, T> {
        PlanVisitor { state: self.state, label: self.label, list }
    }
}

impl<'de, T: DeserializeOwned> DeserializeSeed<'de> for PlanVisitor<'_, '_, T> {
    type Value = Option<Vec<(T, usize)>>;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        match self.list {
            List::UnlabelledPlan => json.deserialize_seq(self),
            List::Parts | List::Plan => json.deserialize_any(self),
        }
    }
}

impl<'de, T: DeserializeOwned> Visitor<'de> for PlanVisitor<'_, '_, T> {
    type Value = Option<Vec<(T, usize)>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.list == List::UnlabelledPlan {
            "a list"
        } else {
            "an object or a list"
        })
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut held = None;
        while let Some(field) = map.next_key::<String>()? {
            match field.as_str() {
                "part" => self.label.part = Some(part_numbered(map.next_value()?)?),
                "form" => self.label.form = Some(form_named(&map.next_value::<String>()?)?),
                "parts" => _ = map.next_value_seed(self.nested(List::Parts))?,
                "plan" if self.label.part.is_none() => {
                    held = map.next_value_seed(self.nested(List::UnlabelledPlan))?
                }
                "plan" | "unproven" => _ = map.next_value_seed(self.nested(List::Plan))?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        if let Some(held) = held {
            self.state.hand_over(self.label, held, || Ok(None))?;
        }
        Ok(None)
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut list: S) -> Result<Self::Value, S::Error> {
        if self.list == List::Parts {
            while list.next_element_seed(self.nested(List::Plan))?.is_some() {}
            return Ok(None);
        }
        let cursor = self.state.cursor;
        let mut held = Vec::new();
        while self.list == List::UnlabelledPlan && held.len() < MOST_HELD_ENTRIES {
            let Some(entry) = next_entry(&mut list, cursor)? else { return Ok(Some(held)) };
            held.push(entry);
        }
        self.state.hand_over(self.label, held, || next_entry(&mut list, cursor))?;
        Ok(None)
    }
}

fn part_numbered<E: de::Error>(number: u8) -> Result<Part, E> {
    let part = [Part::One, Part::Two].into_iter().find(|&part| u8::from(part) == number);
    part.ok_or_else(|| E::custom(format_args!("there is no part {number}")))
}

fn form_named<E: de::Error>(name: &str) -> Result<Form, E> {
    let form = Form::VARIANTS.iter().copied().find(|form| form.to_string() == name);
    form.ok_or_else(|| E::custom(format_args!("there is no form `{name}`")))
}
