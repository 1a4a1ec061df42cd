//! Reads a move list or a log line by line, in any encoding that a puzzle may have.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::ReadError;
use crate::text::lines::{Line, is_fence, lines, offset};
use crate::text::notes::Notes;

/// This much of the start of a list is looked at to see whether it is JSON.
const HEAD_BYTES: u64 = 512;
/// A line may be this long, and longer for each pair, since a picture has a column for each item.
const LINE_BYTES: usize = 1 << 20;
const LINE_BYTES_PER_PAIR: usize = 64;

pub struct Source<'a> {
    pub reader: BufReader<Box<dyn Read + 'a>>,
    pub is_json: bool,
    /// The most bytes that one line, or one value in JSON, may have.
    pub longest_line: usize,
    /// The number of the current line, counted from 1.
    pub number: usize,
    /// Whether the current line has an end. Only the last one can lack it.
    pub has_line_end: bool,
    /// Whether a lone CR begins a line with a number of its own.
    counts_returns: bool,
    is_after_line_feed: bool,
    text: String,
    /// The empty lines that were passed over together with the last line end.
    empty_lines: usize,
}

impl<'a> Source<'a> {
    /// Opens a list for a puzzle with that many `pairs`.
    pub fn open(list: impl Read + 'a, pairs: usize, notes: &mut Notes) -> Result<Self, ReadError> {
        let mut text = decoded(list);
        let mut head = Vec::new();
        text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let json_start = lines_before_json(&head);
        let mut source = Self::of_text(Cursor::new(head).chain(text), pairs);
        if let Some(lines) = json_start {
            for _ in 0..lines {
                source.advance()?;
                source.ignore_line(notes);
            }
            source.is_json = true;
        }
        Ok(source)
    }

    /// Opens a stream that is read as lines, whatever they hold. A program ends its progress
    /// reports with a lone CR, which does not count as a line there.
    pub fn open_lines(stream: impl Read + 'a, pairs: usize) -> Self {
        Self { counts_returns: false, ..Self::of_text(decoded(stream), pairs) }
    }

    fn of_text(text: impl Read + 'a, pairs: usize) -> Self {
        Self {
            reader: BufReader::new(Box::new(text)),
            is_json: false,
            longest_line: LINE_BYTES + LINE_BYTES_PER_PAIR * pairs,
            number: 0,
            has_line_end: true,
            counts_returns: true,
            is_after_line_feed: true,
            text: String::new(),
            empty_lines: 0,
        }
    }

    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }

    /// Notes that the current line is ignored, unless there is nothing on it.
    pub fn ignore_line(&self, notes: &mut Notes) {
        let text = self.text.trim();
        if !text.is_empty() && !is_fence(text) {
            notes.ignore(self.number, text);
        }
    }

    /// Moves on to the next line, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        self.number +=
            usize::from(std::mem::take(&mut self.is_after_line_feed) || self.counts_returns);
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        if self.empty_lines > 0 {
            self.empty_lines -= 1;
            return Ok(true);
        }
        while let length @ 1.. = line_length(self.reader.fill_buf()?) {
            bytes.extend_from_slice(&self.reader.buffer()[..length]);
            self.reader.consume(length);
            if bytes.len() > self.longest_line {
                return Err(too_long(self.longest_line).near(self.number, 1));
            }
        }
        // The decoder writes nothing but UTF-8.
        self.text = String::from_utf8(bytes).unwrap_or_default();
        self.has_line_end = self.take_line_end()?;
        Ok(self.has_line_end || !self.text.is_empty())
    }

    /// Passes over a line end, and says whether there was one. Up to two CRs belong to the LF after
    /// them, and any other CR ends a line of its own.
    fn take_line_end(&mut self) -> Result<bool, ReadError> {
        let mut returns: usize = 0;
        while self.take_byte(b'\r')? {
            returns += 1;
        }
        let has_line_feed = self.take_byte(b'\n')?;
        self.is_after_line_feed = has_line_feed;
        self.empty_lines = returns.saturating_sub(if has_line_feed { 2 } else { 1 });
        Ok(has_line_feed || returns > 0)
    }

    fn take_byte(&mut self, wanted: u8) -> Result<bool, ReadError> {
        let is_next = self.reader.fill_buf()?.first() == Some(&wanted);
        self.reader.consume(is_next.into());
        Ok(is_next)
    }
}

fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes)
}

/// The length of the line that `bytes` start with, without its end.
fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}

/// If a JSON plan begins in `head`, how many lines come before it, such as a title or a fence. A
/// path may be printed as JSON too, so the names of the first fields tell the two apart.
fn lines_before_json(head: &[u8]) -> Option<usize> {
    const MOST_LINES: usize = 4;
    const PLAN_FIELDS: [&str; 4] = ["\"pa", "\"plan", "\"direction", "\"key"];
    const POSITION_FIELDS: [&str; 4] = ["\"F1\"", "\"f1\"", "\"1\":", "\"floors\":["];
    let head = String::from_utf8_lossy(head);
    lines(&head).take(MOST_LINES + 1).position(|line| {
        let rest: String = head[offset(&head, line.text)..].split_whitespace().collect();
        let has_any = |fields: [&str; 4]| fields.iter().any(|field| rest.contains(field));
        let starts_json =
            !line.text.trim().is_empty() && (rest.starts_with("{\"") || rest.starts_with("[{"));
        starts_json && (has_any(PLAN_FIELDS) || (line.number == 1 && !has_any(POSITION_FIELDS)))
    })
}

pub(crate) fn too_long(limit: usize) -> ReadError {
    ReadError::limit(format!("this line or JSON value is past the limit of {} MiB", limit >> 20))
}
