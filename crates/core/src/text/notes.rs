//! Collects what was ignored or assumed while reading. The number of notes is limited, however long
//! the text is.

use std::fmt;

use crate::common::quote::quote;

const MOST_NOTES: usize = 12;

/// One thing that was ignored or assumed. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Note(String);

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Collects notes. Neighbouring lines that were ignored make one note.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    remarks: Vec<Note>,
    ignored: Vec<Ignored>,
}

/// A range of lines on which text was ignored, with a quotation of its `opening`.
#[derive(Clone, Debug)]
struct Ignored {
    first_line: usize,
    last_line: usize,
    opening: String,
}

impl Notes {
    pub fn add(&mut self, remark: impl Into<String>) {
        let note = Note(remark.into());
        if self.remarks.len() < MOST_NOTES && !self.remarks.contains(&note) {
            self.remarks.push(note);
        }
    }

    /// Records that `text`, on `line`, was ignored.
    pub fn ignore(&mut self, line: usize, text: &str) {
        let full = self.ignored.len() == MOST_NOTES;
        match self.ignored.last_mut() {
            Some(run) if full || (run.first_line..=run.last_line + 1).contains(&line) => {
                run.last_line = run.last_line.max(line);
            }
            _ => self.ignored.push(Ignored {
                first_line: line,
                last_line: line,
                opening: quote(text.trim()),
            }),
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.remarks.append(&mut other.remarks);
        self.ignored.append(&mut other.ignored);
    }

    pub fn finish(mut self) -> Vec<Note> {
        self.ignored.sort_by_key(|run| run.first_line);
        let ignored = self.ignored.into_iter().map(|run| {
            let Ignored { first_line: first, last_line: last, opening } = run;
            Note(if first == last {
                format!("ignored {opening} on line {first}")
            } else {
                format!("ignored {opening} on line {first}, and more text up to line {last}")
            })
        });
        ignored.chain(self.remarks).collect()
    }
}
