//! What a solver has printed on one stream, in bounded memory.
//!
//! An answer can stand between two floods of progress lines. But those lines differ only in their
//! numbers: they share a *template*, which the answer's line does not. So the first few and the
//! last few lines of each template are kept. The lines of a log of visits are kept apart, and whole.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::LazyLock;

use regex::Regex;
use rtg_cli::process::Stream;

use super::numbers::{fixed, template};

/// A number of steps with a separator after its thousands.
static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| fixed(r"\b(\d\d?),(\d{3})\b"));
/// Of the lines with one template, this many of the first and of the last are kept.
const LINES_AT_EACH_END: usize = 8;
/// Of a longer line, the middle is dropped.
const LONGEST_LINE: usize = 1000;
/// Once this much is kept, lines with new templates are all treated as having the same one.
const MOST_BYTES: usize = 1 << 20;
/// A log is kept up to this size.
const MOST_LOG_BYTES: usize = 64 << 20;

#[derive(Debug, Default)]
pub struct Transcript {
    /// The lines of a log, with an empty line in place of each other one.
    log: Vec<u8>,
    /// The lines that are kept, by their line numbers.
    lines: BTreeMap<u64, String>,
    /// For each template, the line numbers of those that are kept.
    kept: HashMap<String, VecDeque<u64>>,
    kept_bytes: usize,
    unfinished_line: Vec<u8>,
    total_bytes: u64,
}

impl Transcript {
    /// Takes the next `bytes` of the stream. A carriage return ends a line too.
    pub fn write(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            self.total_bytes += piece.len() as u64;
            self.unfinished_line.extend_from_slice(piece);
            let length = self.unfinished_line.len();
            let Some(&end @ (b'\n' | b'\r')) = piece.last() else {
                self.shorten_line();
                continue;
            };
            let is_entry = std::str::from_utf8(&self.unfinished_line).is_ok_and(rtg_logs::is_entry);
            if self.log.len() < MOST_LOG_BYTES {
                self.log.extend_from_slice(if is_entry {
                    &self.unfinished_line
                } else {
                    std::slice::from_ref(&end)
                });
            }
            if is_entry {
                self.total_bytes -= length as u64;
                self.unfinished_line.clear();
            }
            self.end_line();
        }
    }

    fn shorten_line(&mut self) {
        let length = self.unfinished_line.len();
        if length > LONGEST_LINE {
            self.unfinished_line.splice(LONGEST_LINE / 2..length - LONGEST_LINE / 2, *b" ");
        }
    }

    /// Ends the current line, as the end of the stream does.
    pub fn end_line(&mut self) {
        self.shorten_line();
        let text = String::from_utf8_lossy(&self.unfinished_line);
        let plain = anstream::adapter::strip_str(&text).to_string();
        let line = THOUSANDS.replace_all(plain.trim_end(), "$1$2").into_owned();
        self.unfinished_line.clear();
        if line.is_empty() {
            return;
        }
        let mut template = template(&line);
        if self.kept_bytes > MOST_BYTES && !self.kept.contains_key(&template) {
            template = "…".to_owned();
        }
        let number = self.lines.last_key_value().map_or(0, |(last, _)| last + 1);
        let kept = self.kept.entry(template).or_default();
        kept.push_back(number);
        if kept.len() > 2 * LINES_AT_EACH_END
            && let Some(dropped) =
                kept.remove(LINES_AT_EACH_END).and_then(|middle| self.lines.remove(&middle))
        {
            self.kept_bytes -= dropped.len();
        }
        self.kept_bytes += line.len();
        self.lines.insert(number, line);
    }

    /// The lines that were kept, in order, and without colour codes or separators of thousands.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines.values().map(String::as_str)
    }
}

/// Why a run ended.
#[derive(Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// It is still going on, or was ended because what it had printed was enough.
    #[default]
    CutShort,
    /// It exited without an error.
    Finished,
    /// It exited with an error. This is its message, escaped.
    Crashed(String),
    /// It ran out of time or memory.
    Stopped,
    /// The diagnosis ended before the run had had a fair share of its time.
    Abandoned,
    /// It printed too much.
    Flooded,
}

/// All that is known of one run.
#[derive(Debug, Default)]
pub struct Printout {
    pub output: Transcript,
    pub error: Transcript,
    pub ending: Ending,
}

impl Printout {
    pub fn stream(&self, stream: Stream) -> &Transcript {
        if stream == Stream::Output { &self.output } else { &self.error }
    }

    pub fn stream_mut(&mut self, stream: Stream) -> &mut Transcript {
        if stream == Stream::Output { &mut self.output } else { &mut self.error }
    }

    /// The log on either stream, if there is one and it is whole.
    pub fn log(&self) -> Option<&[u8]> {
        let logs = [&*self.output.log, &self.error.log];
        logs.into_iter().find(|log| log.len() < MOST_LOG_BYTES && !log.trim_ascii().is_empty())
    }

    /// The error that it ended with, if it did.
    pub fn crash(&self) -> Option<&str> {
        if let Ending::Crashed(message) = &self.ending { Some(message) } else { None }
    }

    pub fn total_bytes(&self) -> u64 {
        self.output.total_bytes + self.error.total_bytes
    }

    /// The last few lines of both streams, safe to print.
    pub fn last_lines(&self) -> Vec<String> {
        const LINES: usize = 6;
        let last = |stream: &Transcript| {
            let mut lines: Vec<_> = stream.lines().rev().take(LINES).map(shown).collect();
            lines.reverse();
            lines
        };
        [last(&self.output), last(&self.error)].concat()
    }
}

/// A `line` of a solver's, escaped and cut short.
pub fn shown(line: &str) -> String {
    const LONGEST: usize = 240;
    let ellipsis = if line.chars().count() > LONGEST { "…" } else { "" };
    rtg_core::escape(&line.chars().take(LONGEST).collect::<String>()) + ellipsis
}
