//! What a solver has answered so far, and how much each failure says about real inputs.

use std::cmp::Ordering;
use std::time::Duration;

use rtg_core::{Guess, Part};

use crate::catalogue::case::{Group, Question};

/// A solver has shown that it works on small puzzles once it has given this many answers there that
/// are right, or that a known mistake gives.
const LEAST_PLAUSIBLE_ANSWERS: usize = 2;

/// What a solver did when it was asked for one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It gave this number.
    Steps(u32),
    /// It said that there is no plan, or ended without a number.
    NoPlan,
    /// It failed in this part, with this message. That counts as no plan too.
    Crashed(String),
    /// It failed before it printed any answer, so the fault may lie in either part.
    CrashedBeforeAnswering(String),
    /// It ran out of time or memory. This is never a wrong answer.
    TooSlow,
    /// Its answer could not be told from other lines, or a wrong one did not come again.
    Unclear,
    /// It did not get to this part, for a reason that says nothing about the part.
    NotReached,
}

impl Reply {
    /// The reply that a person means by `text`: a number, `none` or `skip`.
    pub fn typed(text: &str) -> Option<Self> {
        match text.parse() {
            Ok(Guess(Some(steps))) => steps.try_into().ok().map(Self::Steps),
            Ok(Guess(None)) => Some(Self::NoPlan),
            Err(_) => text.trim().eq_ignore_ascii_case("skip").then_some(Self::TooSlow),
        }
    }

    /// The answer that it amounts to, if any: a number, or `None` for no plan.
    pub fn answer(&self) -> Option<Option<u32>> {
        match self {
            Self::Steps(steps) => Some(Some(*steps)),
            Self::NoPlan | Self::Crashed(_) | Self::CrashedBeforeAnswering(_) => Some(None),
            Self::TooSlow | Self::Unclear | Self::NotReached => None,
        }
    }

    /// The error that the solver ended with, if it did.
    pub fn crash(&self) -> Option<&str> {
        match self {
            Self::Crashed(message) | Self::CrashedBeforeAnswering(message) => Some(message),
            _ => None,
        }
    }
}

/// The way in which an answer is wrong. Shrinking keeps it, so as to stay with one bug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// The number is below the right one.
    TooLow,
    /// The number is above the right one.
    TooHigh,
    /// There is a plan, but the solver gave none.
    NoPlan,
    /// The solver crashed with this message, from which the digits are left out.
    Crash(String),
    /// The solver gave a number, but there is no plan.
    PlanWhereThereIsNone,
}

/// How much a failure says about real inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It may come from relying on something that holds for every real input.
    Unofficial,
    /// It could happen on a real input.
    Official,
}

/// One question, and what came of it.
#[derive(Clone, Debug)]
pub struct Observation {
    /// What was asked.
    pub question: Question,
    /// What came back.
    pub reply: Reply,
    /// The time from the start of the run to the reply, unless a person typed it.
    pub time: Option<Duration>,
}

impl Observation {
    /// How the reply is wrong, if it is.
    pub fn failure(&self) -> Option<FailureKind> {
        match (self.reply.answer()?, self.question.expected()) {
            (Some(steps), Some(right)) => match steps.cmp(&right) {
                Ordering::Less => Some(FailureKind::TooLow),
                Ordering::Equal => None,
                Ordering::Greater => Some(FailureKind::TooHigh),
            },
            (Some(_), None) => Some(FailureKind::PlanWhereThereIsNone),
            (None, Some(_)) => Some(match self.reply.crash() {
                Some(message) => FailureKind::Crash(message.replace(char::is_numeric, "")),
                None => FailureKind::NoPlan,
            }),
            (None, None) => None,
        }
    }

    /// Whether the reply is the right answer.
    pub fn is_right(&self) -> bool {
        self.reply.answer() == Some(self.question.expected())
    }

    /// Whether the reply is a number that is right, or that a known mistake gives.
    fn is_plausible(&self) -> bool {
        let Reply::Steps(steps) = self.reply else { return false };
        self.is_right() || self.question.answers().is_predicted(steps)
    }
}

/// At most one observation for each question. They are kept with the easiest first, so nothing
/// depends on the order in which they came in.
#[derive(Debug, Default)]
pub struct Evidence(Vec<Observation>);

impl Evidence {
    /// Adds an `observation`, in place of any earlier one of its question.
    pub fn record(&mut self, observation: Observation) {
        fn rank(Observation { question, .. }: &Observation) -> impl Ord {
            (question.difficulty(), &question.case().text, question.case().group as u8)
        }
        self.0.retain(|earlier| earlier.question != observation.question);
        let place = self.0.partition_point(|other| rank(other) < rank(&observation));
        self.0.insert(place, observation);
    }

    /// Every observation.
    pub fn all(&self) -> impl Iterator<Item = &Observation> + Clone {
        self.0.iter()
    }

    /// The observations of one `part`.
    pub(crate) fn of_part(&self, part: Part) -> impl Iterator<Item = &Observation> + Clone {
        self.all().filter(move |observation| observation.question.part() == part)
    }

    /// Whether there is an observation of that `question`.
    pub fn has_asked(&self, question: &Question) -> bool {
        self.all().any(|observation| observation.question == *question)
    }

    /// Whether the solver has shown that its code for `part` does not need a puzzle of real size.
    pub fn takes_small_puzzles(&self, part: Part) -> bool {
        self.of_part(part)
            .filter(|seen| seen.question.case().is_undersized() && seen.is_plausible())
            .nth(LEAST_PLAUSIBLE_ANSWERS - 1)
            .is_some()
    }

    /// Whether `question` is on one of our official puzzles, of a size that the solver takes. A
    /// second weakness, which shows only on unusual puzzles, must not hide the first. So a cause is
    /// also sought among these questions alone.
    pub(crate) fn is_typical(&self, question: &Question) -> bool {
        let case = question.case();
        matches!(case.group, Group::Official | Group::FullSize)
            && (!case.is_undersized() || self.takes_small_puzzles(question.part()))
    }

    /// The observations of the questions that are [typical](Self::is_typical).
    pub(crate) fn typical(&self) -> impl Iterator<Item = &Observation> {
        self.all().filter(|observation| self.is_typical(&observation.question))
    }

    /// The severity of an `observation`, if it is a failure. A right solver may rely on 81 rows or
    /// 26 keys. So on a smaller maze only a wrong number is an official failure, and only from a
    /// solver that has shown that it needs neither.
    pub(crate) fn severity_of(&self, observation: &Observation) -> Option<Severity> {
        observation.failure()?;
        let Observation { question, reply, .. } = observation;
        let counts_at_any_size =
            || matches!(reply, Reply::Steps(_)) && self.takes_small_puzzles(question.part());
        let is_official = question.case().is_official()
            && (!question.case().is_undersized() || counts_at_any_size());
        Some(if is_official { Severity::Official } else { Severity::Unofficial })
    }

    /// The severity of the worst failure so far.
    pub fn severity(&self) -> Option<Severity> {
        self.all().filter_map(|observation| self.severity_of(observation)).max()
    }

    /// Of the most severe failures, the one on the easiest puzzle.
    pub fn worst_failure(&self) -> Option<&Observation> {
        let severity = self.severity()?;
        let failures =
            self.all().filter(|observation| self.severity_of(observation) == Some(severity));
        // Shared initials would draw the eye to a cause that may not be the real one, and a maze
        // without a plan has nothing to step through.
        failures.min_by_key(|failure| {
            matches!(failure.question.case().group, Group::SharedInitials | Group::Unsolvable)
        })
    }

    /// Whether `question` is likely to waste a whole time limit. That is so if, at its size or at a
    /// smaller one, the solver was too slow in that many `runs`, and in at least half of all.
    /// A hang on an unusual puzzle says nothing about the others.
    pub fn is_too_slow_for(&self, question: &Question, runs: usize) -> bool {
        let kind_of = |Observation { question, .. }: &Observation| {
            (question.part(), question.size(), question.case().is_unusual())
        };
        let slow = self.all().filter(|seen| seen.reply == Reply::TooSlow).map(kind_of);
        slow.clone().any(|kind @ (part, size, is_unusual)| {
            let slow_runs = slow.clone().filter(|&other| other == kind).count();
            // A run for part 2 has to get through part 1 first, but not the other way round.
            (part == Part::One || question.part() == Part::Two)
                && (!is_unusual || question.case().is_unusual())
                && size <= question.size()
                && slow_runs >= runs
                && 2 * slow_runs >= self.all().filter(|&seen| kind_of(seen) == kind).count()
        })
    }
}
