//! What a solver has answered so far.

#![allow(missing_docs)]

use std::cmp::Ordering;
use std::fmt;

use rtg_core::Part;

use crate::catalogue::case::{Group, Question};

/// One run without an answer may be chance. This many are a pattern.
const LEAST_RUNS_FOR_A_PATTERN: usize = 2;

/// What came of asking a solver for one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It gave this number.
    Steps(u32),
    /// It said that there is no plan, or ended without a number.
    NoPlan,
    /// It failed, with this message. That counts as no plan too.
    Crashed(String),
    /// It was stopped first, or the question was skipped. This is never held against it.
    Unfinished,
    /// It ended, but which of its numbers is the answer is unclear. Nor is this held against it.
    Unreadable,
}

impl Reply {
    /// The reply that a person means by `text`: a number, `none` or `skip`.
    pub fn typed(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "none" | "-1" => Some(Self::NoPlan),
            "skip" => Some(Self::Unfinished),
            number => number.parse().ok().map(Self::Steps),
        }
    }

    /// The answer that it amounts to, if any: a number, or `None` for no plan.
    pub fn answer(&self) -> Option<Option<u32>> {
        match self {
            Self::Steps(steps) => Some(Some(*steps)),
            Self::NoPlan | Self::Crashed(_) => Some(None),
            Self::Unfinished | Self::Unreadable => None,
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(steps) => steps.fmt(f),
            Self::NoPlan => f.write_str("no answer"),
            Self::Crashed(message) => write!(f, "no answer ({message})"),
            Self::Unfinished => f.write_str("nothing in time"),
            Self::Unreadable => f.write_str("nothing that could be read"),
        }
    }
}

/// The way in which an answer is wrong. Shrinking keeps it, so as to stay with one bug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FailureKind {
    TooLow,
    TooHigh,
    NoPlan,
    /// With its message, less the numbers in it.
    Crash(String),
    PlanWhereThereIsNone,
}

/// How much a failure says about real inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It is on a legal puzzle of a kind that no real input is.
    Unofficial,
    Official,
}

#[derive(Clone, Debug)]
pub struct Observation {
    pub question: Question,
    pub reply: Reply,
    /// Whether the solver is known to need a puzzle of a real input's size, which this is not.
    pub is_below_its_size: bool,
}

impl Observation {
    pub fn failure(&self) -> Option<FailureKind> {
        match (&self.reply, self.question.expected()) {
            (Reply::Steps(steps), Some(right)) => match steps.cmp(&right) {
                Ordering::Less => Some(FailureKind::TooLow),
                Ordering::Equal => None,
                Ordering::Greater => Some(FailureKind::TooHigh),
            },
            (Reply::Steps(_), None) => Some(FailureKind::PlanWhereThereIsNone),
            (Reply::NoPlan, Some(_)) => Some(FailureKind::NoPlan),
            (Reply::Crashed(message), Some(_)) => {
                Some(FailureKind::Crash(message.replace(char::is_numeric, "")))
            }
            (Reply::Unfinished | Reply::Unreadable, _) | (_, None) => None,
        }
    }

    pub fn is_answered(&self) -> bool {
        self.reply.answer().is_some()
    }

    /// Whether it speaks for how the solver does on real inputs.
    pub fn is_official(&self) -> bool {
        self.question.case().group.looks_official() && !self.is_below_its_size
    }

    pub fn severity(&self) -> Option<Severity> {
        self.failure()?;
        Some(if self.is_official() { Severity::Official } else { Severity::Unofficial })
    }
}

/// At most one observation for each question.
#[derive(Debug, Default)]
pub struct Evidence(Vec<Observation>);

impl Evidence {
    /// Adds an `observation`, in place of any earlier one of its question.
    pub fn record(&mut self, observation: Observation) {
        self.0.retain(|earlier| earlier.question != observation.question);
        self.0.push(observation);
    }

    pub fn all(&self) -> impl Iterator<Item = &Observation> + Clone {
        self.0.iter()
    }

    pub fn has_asked(&self, question: &Question) -> bool {
        self.all().any(|observation| observation.question == *question)
    }

    /// That of the worst failure so far.
    pub fn severity(&self) -> Option<Severity> {
        self.all().filter_map(Observation::severity).max()
    }

    /// Of the most severe failures, the one on the smallest puzzle.
    pub fn worst_failure(&self) -> Option<&Observation> {
        let severity = self.severity()?;
        let failures = self.all().filter(|observation| observation.severity() == Some(severity));
        failures.min_by_key(|Observation { question, .. }| {
            // Shared initials would draw the eye to a cause that may not be the real one.
            (question.case().group == Group::SharedInitials, question.difficulty())
        })
    }

    /// Whether the output for `part` is unreadable on official-looking puzzles. The answers that
    /// could be read then prove little, since a wrong number is doubted sooner than a right one.
    ///
    /// Such runs end the trial of their size only once there are this many. So more jobs, which
    /// answer more puzzles before that, do not turn the verdict into a pass.
    pub fn is_unreadable(&self, part: Part) -> bool {
        let of_part = self.all().filter(|observation| observation.question.part() == part);
        let unreadable = of_part.filter(|observation| {
            observation.is_official() && observation.reply == Reply::Unreadable
        });
        unreadable.count() >= LEAST_RUNS_FOR_A_PATTERN
    }

    /// Whether `question` is likely to waste a whole time limit: at its size or a smaller one, the
    /// solver has given nothing to judge twice or more, and more often than not.
    pub fn is_too_slow_for(&self, question: &Question) -> bool {
        let of_part = self.all().filter(|earlier| earlier.question.part() == question.part());
        let sizes = of_part
            .clone()
            .filter(|earlier| !earlier.is_answered())
            .map(|earlier| earlier.question.case().size());
        sizes.filter(|&size| size <= question.case().size()).any(|size| {
            let at_size = of_part.clone().filter(|earlier| earlier.question.case().size() == size);
            let unfinished = at_size.clone().filter(|earlier| !earlier.is_answered()).count();
            unfinished >= LEAST_RUNS_FOR_A_PATTERN && 2 * unfinished > at_size.count()
        })
    }
}
