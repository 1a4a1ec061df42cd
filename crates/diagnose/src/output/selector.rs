//! A selector says where one part's answer stands in a run: it is a pattern, and which of its
//! matches counts. Every selector can be written as `--answer` and `--nth`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use regex::{Captures, Regex};
use rtg_cli::process::Stream;

use super::numbers::{Value, numbers, value};
use super::transcript::{Ending, Printout};

/// Which of a pattern's matches is the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nth {
    Last,
    /// The match with this index, counted from 0, and how many a whole run has, if that is known.
    At {
        index: usize,
        of: Option<usize>,
    },
}

impl FromStr for Nth {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbered = || {
            let (nth, of) = match text.split_once('/') {
                Some((nth, of)) => (nth, Some(of.parse().ok()?)),
                None => (text, None),
            };
            let index = nth.parse::<usize>().ok()?.checked_sub(1)?;
            of.is_none_or(|of| index < of).then_some(Self::At { index, of })
        };
        if text == "last" { Some(Self::Last) } else { numbered() }
            .ok_or("give `last`, a number from 1, or `1/2` for the first of two")
    }
}

impl fmt::Display for Nth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last"),
            Self::At { index, of: None } => write!(f, "{}", index + 1),
            Self::At { index, of: Some(of) } => write!(f, "{}/{of}", index + 1),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Selector {
    pub stream: Stream,
    /// The answer is its first group. Without a group, it is the last number in what it matches.
    pub pattern: Regex,
    pub nth: Nth,
    /// Whether the pattern matched at most once in each of the first runs. Its first match can then
    /// be taken as the last, before the run has ended.
    pub matches_once: bool,
}

/// What a [`Selector`] finds in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selected {
    Answer(Value),
    /// This value stands in the answer's place, but the number of matches is not the usual one.
    Doubtful(Value),
    Nothing,
}

/// One match of a pattern.
pub struct Match<'a> {
    pub value: Value,
    /// Its line's place among those that were kept.
    pub line_index: usize,
    pub line: &'a str,
    pub place: Range<usize>,
}

/// The matches of `pattern` on one `stream` that stand for a value.
pub fn matches<'a>(pattern: &Regex, printout: &'a Printout, stream: Stream) -> Vec<Match<'a>> {
    let mut found = Vec::new();
    for (line_index, line) in printout.stream(stream).lines().enumerate() {
        for groups in pattern.captures_iter(line) {
            if let Some((value, place)) = matched_value(&groups) {
                found.push(Match { value, line_index, line, place });
            }
        }
    }
    found
}

/// The value and the place of a match's first group, or else of the last number in the whole match.
fn matched_value(groups: &Captures) -> Option<(Value, Range<usize>)> {
    if let Some(group) = groups.get(1) {
        return Some((value(group.as_str())?, group.range()));
    }
    let all = groups.get(0)?;
    Some((value(numbers(all.as_str()).last()?.text())?, all.range()))
}

impl Selector {
    pub fn read(&self, printout: &Printout) -> Selected {
        let found = matches(&self.pattern, printout, self.stream);
        let is_whole = printout.ending == Ending::Finished;
        let (chosen, is_usual) = match self.nth {
            Nth::Last if is_whole || (self.matches_once && found.len() == 1) => {
                (found.last(), true)
            }
            // More may follow. After a crash, the last match may or may not have been the answer.
            Nth::Last => {
                (found.last().filter(|_| matches!(printout.ending, Ending::Crashed(_))), false)
            }
            Nth::At { index, of: None } => (found.get(index), true),
            Nth::At { index, of: Some(usual) } => {
                let is_usual = match printout.ending {
                    Ending::Finished => found.len() == usual,
                    Ending::Crashed(_) => found.len() <= usual,
                    // A solver that goes on after its last answer may have printed only progress.
                    _ => found.len() < usual,
                };
                (found.get(index), is_usual)
            }
        };
        match chosen {
            Some(chosen) if is_usual => Selected::Answer(chosen.value),
            Some(chosen) => Selected::Doubtful(chosen.value),
            None => Selected::Nothing,
        }
    }
}
