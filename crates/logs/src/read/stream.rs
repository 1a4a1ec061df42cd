//! Reads the entries of a log as a stream. The next one can be looked at beforehand.

use std::io::Read;

use super::entry::LogEntry;
use rtg_core::ReadError;
use rtg_core::text::source::Source;

pub(crate) struct Log<'a> {
    source: Source<'a>,
    /// Whether the current line is an entry that has been looked at, but not handed out.
    is_ahead: bool,
}

impl<'a> Log<'a> {
    /// Opens a log for a puzzle with that many `pairs`.
    pub fn open(log: impl Read + 'a, pairs: usize) -> Self {
        Self { source: Source::open_lines(log, pairs), is_ahead: false }
    }

    /// The next entry, which stays the next until it is `passed`.
    pub fn peek(&mut self) -> Result<Option<LogEntry<'_>>, ReadError> {
        while !self.is_ahead && self.source.advance()? {
            self.is_ahead = LogEntry::of(self.source.line())?.is_some();
        }
        if self.is_ahead { LogEntry::of(self.source.line()) } else { Ok(None) }
    }

    pub fn pass(&mut self) {
        self.is_ahead = false;
    }

    /// The `error`, with advice if it is about a last line that lacks its line break. A solver that
    /// was killed leaves such a line.
    pub fn with_truncation_help(&self, error: ReadError) -> ReadError {
        match error.place() {
            Some(place) if place.line == self.source.number && !self.source.has_line_end => error.with_help(
                "this line has no line break, so the log may be cut off in it, and no fault was \
                 found before it; remove the line, or add the line break if it is complete",
            ),
            _ => error,
        }
    }

    /// Passes over the current search, up to the next entry that `may_begin` one.
    pub fn skip_search(&mut self, may_begin: impl Fn(&LogEntry) -> bool) -> Result<(), ReadError> {
        self.pass();
        while self.peek()?.is_some_and(|entry| !may_begin(&entry)) {
            self.pass();
        }
        Ok(())
    }
}
