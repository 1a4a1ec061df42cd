//! What is asked about a log, and what is found.

use rtg_search::{Cost, Stop};
use serde::Serialize;

use rtg_core::text::english::count;
use rtg_core::text::position::convention::ListFormat;
use rtg_core::{Guess, Note, Part, Variant};

/// What is known about a log besides its lines.
#[derive(Clone, Debug, Default)]
pub struct LogOptions {
    /// What the solver gave in the end, if that is known.
    pub answer: Option<Guess>,
    /// How a facility's states are meant, if they fit in several ways.
    pub formats: Vec<ListFormat>,
    /// Whether to keep back the optimum, and every figure that it would follow from.
    pub hides_answers: bool,
}

impl LogOptions {
    /// A true distance for a message: `11 steps`, or `fewer steps` if answers are hidden and
    /// `fewer` is the word to use `instead`.
    pub(crate) fn steps_or(&self, steps: Cost, instead: &str) -> String {
        if self.hides_answers { format!("{instead} steps") } else { count(steps, "step") }
    }
}

/// How a log compares with the true distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LogVerdict {
    /// Nothing in the log is false.
    Consistent,
    /// It shows a [`Fault`].
    Faulty,
    /// A limit was reached first.
    Unknown,
}

/// What a log proves to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    /// A microchip fries in a state.
    UnsafeState,
    /// No legal play leads to a state.
    UnreachableState,
    /// A cost from the start, or to the goal, is lower than that of any legal play.
    CostTooLow,
    /// An estimate is more than the true distance to the goal.
    EstimateTooHigh,
    /// The deepest visit on a best plan has no successor on one.
    MissedMove,
    /// Such a successor is visited only at too high a cost, or a cost to the goal is too high.
    CostTooHigh,
    /// The answer is wrong, and no line shows why.
    WrongAnswer,
}

/// A cause of slowness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// States that differ only by a renaming of elements are all visited.
    NoSymmetry,
    /// States are visited more often than a visited set would allow.
    RepeatsStates,
}

/// A state, drawn.
#[derive(Clone, Debug, Serialize)]
pub struct Picture {
    /// Which state it is.
    pub title: String,
    /// Its lines.
    pub rows: Vec<String>,
}

/// All that was found about a log. Its texts are safe to print.
#[derive(Clone, Debug, Serialize)]
pub struct LogReport {
    /// The puzzle whose start the log begins with.
    #[serde(flatten)]
    pub variant: Variant,
    /// The verdict.
    pub verdict: LogVerdict,
    /// The first fault.
    pub fault: Option<Fault>,
    /// The line of the log that shows it.
    pub line: Option<usize>,
    /// The verdict in words.
    pub reason: String,
    /// Further hints at the cause, a paragraph each.
    pub clues: Vec<String>,
    /// The states that are spoken of.
    pub pictures: Vec<Picture>,
    /// The fewest steps, if they were needed and are not hidden.
    pub optimal_steps: Option<Cost>,
    /// The causes of slowness.
    pub habits: Vec<Habit>,
    /// For each of those, what mending it would save.
    pub savings: Vec<String>,
    /// The entries that were checked.
    pub visits: u64,
    /// The distinct states among them, as they are written.
    pub written_states: u64,
    /// The distinct states up to renaming.
    pub states: u64,
    /// How the states were read.
    pub read_as: String,
    /// Whether more could be said with the solver's answer.
    #[serde(skip)]
    pub needs_answer: bool,
    /// The limit that left the verdict unknown.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    /// What was ignored or assumed.
    pub notes: Vec<Note>,
}

/// A fault, and what shows it.
pub(crate) struct Finding {
    pub fault: Fault,
    pub line: Option<usize>,
    pub reason: String,
    pub clues: Vec<String>,
    pub pictures: Vec<Picture>,
}

impl Finding {
    pub fn new(fault: Fault, line: impl Into<Option<usize>>, reason: impl Into<String>) -> Self {
        Self {
            fault,
            line: line.into(),
            reason: reason.into(),
            clues: Vec::new(),
            pictures: Vec::new(),
        }
    }

    pub fn with_clue(mut self, clue: impl Into<String>) -> Self {
        self.clues.push(clue.into());
        self
    }

    pub fn with_state_on(self, line: usize, rows: Vec<String>) -> Self {
        self.with_picture(&format!("The state on line {line}"), rows)
    }

    /// Adds a picture, unless it is empty or there is a tall one already.
    pub fn with_picture(mut self, title: &str, rows: Vec<String>) -> Self {
        const MOST_ROWS_TWICE: usize = 15;
        if !rows.is_empty() && self.pictures.iter().all(|first| first.rows.len() <= MOST_ROWS_TWICE)
        {
            self.pictures.push(Picture { title: title.to_owned(), rows });
        }
        self
    }
}

impl LogReport {
    pub(crate) fn new(verdict: LogVerdict, reason: impl Into<String>) -> Self {
        Self {
            variant: Part::One.into(),
            verdict,
            fault: None,
            line: None,
            reason: reason.into(),
            clues: Vec::new(),
            pictures: Vec::new(),
            optimal_steps: None,
            habits: Vec::new(),
            savings: Vec::new(),
            visits: 0,
            written_states: 0,
            states: 0,
            read_as: String::new(),
            needs_answer: false,
            stopped: None,
            notes: Vec::new(),
        }
    }

    /// The report on a log that was not read to its end, for this `cause`.
    pub fn unknown(cause: Stop) -> Self {
        let reason = format!("the log was not checked to its end, since {cause}");
        Self { stopped: Some(cause), ..Self::new(LogVerdict::Unknown, reason) }
    }

    pub(crate) fn faulty(Finding { fault, line, reason, clues, pictures }: Finding) -> Self {
        Self { fault: Some(fault), line, clues, pictures, ..Self::new(LogVerdict::Faulty, reason) }
    }
}
