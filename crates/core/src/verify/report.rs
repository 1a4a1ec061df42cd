//! What verification finds, and how the verdict follows from it.

use std::fmt::Display;

use rtg_search::Stop;
use serde::Serialize;

use super::reason::Reason;
use crate::vault::model::leg::Leg;
use crate::{Note, Part, Step, Variant, facility, vault};

/// The judgement on a whole list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// Legal, complete, and as short as can be.
    Optimal,
    /// Legal and complete, but longer than needed.
    Suboptimal,
    /// Legal and complete; a limit kept us from finding out whether it is optimal.
    Legal,
    /// Legal, but it ends before the goal.
    Incomplete,
    /// A move breaks a rule.
    Illegal,
    /// A limit kept us from finding out whether it is legal and complete.
    Unknown,
}

/// The findings on one list. Whatever is unknown or does not apply is `None` or empty.
#[derive(Clone, Debug, Serialize)]
pub struct Report<'a> {
    /// The puzzle that the list was checked against.
    #[serde(flatten)]
    pub variant: Variant,
    /// The judgement.
    pub verdict: Verdict,
    /// The legal steps that the list makes.
    pub steps: u64,
    /// The fewest steps that solve the puzzle.
    pub optimal_steps: Option<u32>,
    /// The number, from 1, of the first illegal move, or else of the first that lost the optimum.
    #[serde(rename = "move")]
    pub move_number: Option<u64>,
    /// The line of the list on which that move stands.
    pub line: Option<usize>,
    /// That move, as it was understood.
    pub played: Option<String>,
    /// The verdict's reason.
    pub reason: Reason,
    /// How the list was read, in a few words.
    pub read_as: String,
    /// A move that would have kept the optimum in place of the first that lost it.
    pub better: Option<Step<'a>>,
    /// For an incomplete list, the fewest steps still needed.
    pub remaining: Option<u32>,
    /// For an incomplete list, a best next move.
    pub next: Option<Step<'a>>,
    /// Where things stand before the illegal move, or at the end of an incomplete list.
    pub position: Option<String>,
    /// The legal moves before the illegal one: one for each class of interchangeable elements, or
    /// for each robot and each key that it can pick up next.
    pub legal_moves: Vec<Step<'a>>,
    /// For a vault, each leg that was walked.
    pub legs: Vec<WalkedLeg>,
    /// The legal moves of a facility's list, or the first few thousand, for the page to replay.
    #[serde(skip)]
    pub rides: Vec<facility::Move<'a>>,
    /// The ride after them that broke a rule, if there is one.
    #[serde(skip)]
    pub illegal_ride: Option<facility::Move<'a>>,
    /// The legal moves of a vault's list of single steps.
    #[serde(skip)]
    pub single_steps: Vec<vault::Move>,
    /// The steps of a vault's illegal move, up to the one into a wall or a shut door.
    #[serde(skip)]
    pub illegal_steps: Vec<vault::Move>,
    /// The limit that cut the grading short.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    /// What was ignored or assumed in reading the list.
    pub notes: Vec<Note>,
}

/// A facility move that does not bring the goal nearer.
#[derive(Clone, Debug, Serialize)]
pub struct Waste<'a> {
    /// Its number in the list, counted from 1.
    #[serde(rename = "move")]
    pub move_number: u64,
    /// Its line in the list.
    pub line: usize,
    /// The move.
    pub played: Step<'a>,
    /// The steps that it adds to the plan; `None` if the goal cannot be reached after it.
    pub lost: Option<u32>,
}

/// An entry of a vault's key order, walked out.
#[derive(Clone, Debug, Serialize)]
pub struct WalkedLeg {
    /// The entry's place in the list, counted from 1.
    #[serde(rename = "move")]
    pub move_number: u64,
    /// The walk.
    #[serde(flatten)]
    pub leg: Leg,
    /// The steps that it counts as. That is more than the walk takes, if the list states more.
    pub counted_steps: u32,
    /// The other keys that it picks up on the way.
    pub crosses: Vec<char>,
}

/// The move that a report points to: the first illegal one, or else the first that lost the
/// optimum.
pub(super) struct BlamedMove {
    pub number: u64,
    pub line: usize,
    pub played: Option<String>,
}

impl Report<'_> {
    /// A report on `steps` legal steps, with nothing else known yet.
    pub(super) fn new(steps: u64) -> Self {
        Self {
            variant: Part::One.into(),
            verdict: Verdict::Legal,
            steps,
            optimal_steps: None,
            move_number: None,
            line: None,
            played: None,
            reason: Reason::Ungraded(steps, None),
            read_as: "steps".to_owned(),
            better: None,
            remaining: None,
            next: None,
            position: None,
            legal_moves: Vec::new(),
            legs: Vec::new(),
            rides: Vec::new(),
            illegal_ride: None,
            single_steps: Vec::new(),
            illegal_steps: Vec::new(),
            stopped: None,
            notes: Vec::new(),
        }
    }

    /// Takes out the optimum, and the figures that it would follow from.
    pub fn hide_answers(&mut self) {
        self.optimal_steps = None;
        match (&mut self.reason, self.remaining.take()) {
            (Reason::Longer(_, optimum), _) => *optimum = None,
            (Reason::Unfinished { distance, .. }, Some(_)) => *distance = None,
            _ => {}
        }
    }

    /// The report on a list that could not be replayed, for this `cause`.
    pub(super) fn unknown(cause: Stop) -> Self {
        Self {
            verdict: Verdict::Unknown,
            reason: Reason::NotReplayed(cause),
            read_as: String::new(),
            stopped: Some(cause),
            ..Self::new(0)
        }
    }

    /// The report on a list that was not read, since no plan can be legal for this `reason`.
    pub(super) fn illegal_from_the_start(reason: impl Display) -> Self {
        let mut report = Self { read_as: String::new(), ..Self::new(0) };
        report.conclude_illegal(reason.to_string());
        report
    }

    pub(super) fn blame(&mut self, BlamedMove { number, line, played }: BlamedMove) {
        self.move_number = Some(number);
        self.line = Some(line);
        self.played = played;
    }

    pub(super) fn conclude_illegal(&mut self, reason: String) {
        self.verdict = Verdict::Illegal;
        self.reason = Reason::Breach(reason);
        self.better = None;
        self.stopped = None;
    }

    /// The verdict on a list that ends before the goal. `left` says in words what is still to do.
    pub(super) fn conclude_incomplete(&mut self, left: String) {
        let distance = match (self.remaining, self.stopped) {
            (None, Some(cause)) => Err(cause),
            (remaining, _) => Ok(remaining),
        };
        self.verdict = Verdict::Incomplete;
        self.reason = Reason::Unfinished { steps: self.steps, left, distance: Some(distance) };
    }

    /// The verdict on a key order if the search for the best robots was stopped, for this `cause`.
    /// `is_complete` says whether the nearest robots make a legal and complete plan of it.
    pub(super) fn conclude_in_doubt(&mut self, is_complete: bool, cause: Stop) {
        self.verdict = if is_complete { Verdict::Legal } else { Verdict::Unknown };
        self.reason = Reason::RobotsUnknown(is_complete.then_some(self.steps), cause);
        self.stopped = Some(cause);
    }

    /// The verdict on a list that reaches the goal.
    pub(super) fn conclude_complete(&mut self) {
        let steps = self.steps;
        (self.verdict, self.reason) = match self.optimal_steps.map(u64::from) {
            Some(optimum) if optimum == steps => (Verdict::Optimal, Reason::Shortest(steps)),
            Some(optimum) => (Verdict::Suboptimal, Reason::Longer(steps, Some(optimum))),
            None => (Verdict::Legal, Reason::Ungraded(steps, self.stopped)),
        };
    }
}
