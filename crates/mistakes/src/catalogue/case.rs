//! A puzzle to give to a solver, with its right answers and those of the faulty solvers.

use std::sync::Arc;

use rtg_core::{Answer, Method, Monitor, Part, Puzzle, PuzzleKind};
use serde::Serialize;

use super::wording::official_text;
use crate::mistakes::Prediction;

/// A family of puzzles. The families are tried in this order.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Group {
    /// A puzzle that the user supplied.
    Own,
    /// Facilities with five pairs and an empty top floor, and small mazes in the shape of real
    /// ones.
    Official,
    /// Official facilities whose elements share initials.
    SharedInitials,
    /// Official mazes that also have the size of a real one, and all 26 keys.
    FullSize,
    /// Facilities with one to three pairs, and small mazes with keys and doors anywhere.
    Small,
    /// Small mazes whose keys are not the first letters of the alphabet.
    OtherLetters,
    /// Mazes with loops.
    Loops,
    /// Mazes with a key that cannot be reached.
    Unsolvable,
}

/// The answers to one part of a case. `None` stands for no plan.
#[derive(Clone, Debug)]
pub struct PartAnswers {
    /// Which part.
    pub part: Part,
    /// The right answer.
    pub expected: Option<u32>,
    /// What each faulty solver prints, in the order of `FaultySolver::all`. The list is empty for a
    /// case that is not stored with the program.
    pub predictions: Vec<Prediction>,
}

impl PartAnswers {
    /// Whether the faulty solver with that index is wrong in every order of search.
    pub(crate) fn catches(&self, solver: usize) -> bool {
        self.prediction(solver).is_some_and(|answers| !answers.contains(&self.expected))
    }

    /// How many faulty solvers are wrong in every order of search.
    pub fn caught(&self) -> usize {
        (0..self.predictions.len()).filter(|&solver| self.catches(solver)).count()
    }

    /// Whether some faulty solver can give that many `steps`.
    pub(crate) fn is_predicted(&self, steps: u32) -> bool {
        self.predictions.iter().any(|answers| answers.contains(&Some(steps)))
    }

    /// Whether that many `steps` are close to the right answer, or are what a known mistake gives.
    pub fn is_near(&self, steps: u32) -> bool {
        let is_close = |right: u32| steps.abs_diff(right) <= 2.max(right / 4);
        self.expected.is_some_and(is_close) || self.is_predicted(steps)
    }

    /// Whether the two faulty solvers with those indices are known to give different answers.
    pub(crate) fn splits(&self, first: usize, second: usize) -> bool {
        self.prediction(first).zip(self.prediction(second)).is_some_and(|(a, b)| a.is_disjoint(b))
    }

    /// What the faulty solver with that index can print, if that is known.
    pub(crate) fn prediction(&self, solver: usize) -> Option<&Prediction> {
        self.predictions.get(solver).filter(|answers| !answers.is_empty())
    }
}

/// A puzzle in its part-1 form.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its family.
    pub group: Group,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What the solver is given.
    pub text: String,
    /// The answers to each part on which a solver can be judged.
    pub parts: Vec<PartAnswers>,
}

impl Case {
    pub(crate) fn new(group: Group, puzzle: Puzzle, parts: Vec<PartAnswers>) -> Self {
        Self { group, text: official_text(&puzzle), puzzle, parts }
    }

    /// A case with the answer to each part that can be solved within the limits of the `monitor`.
    /// A part whose start is unsafe is left out, since solvers differ on what that means.
    pub fn solve(group: Group, puzzle: Puzzle, monitor: &Monitor) -> Self {
        let solve = |part| {
            let expected =
                match puzzle.part(part).ok()?.solve(&Method::default(), monitor).ok()?.answer {
                    Answer::Solved { steps } => Some(steps),
                    Answer::Unsolvable { .. } => None,
                    _ => return None,
                };
            Some(PartAnswers { part, expected, predictions: Vec::new() })
        };
        let parts = [Part::One, Part::Two].into_iter().filter_map(solve).collect();
        Self::new(group, puzzle, parts)
    }

    /// The text of the puzzle as it would be changed by hand for part 2.
    pub fn text_for_part_two(&self) -> Option<String> {
        self.puzzle.part(Part::Two).ok().map(|changed| official_text(&changed))
    }

    /// The answers to that `part`, if it can be judged.
    pub fn part(&self, part: Part) -> Option<&PartAnswers> {
        self.parts.iter().find(|answers| answers.part == part)
    }

    /// Whether both parts have a plan, as in every real input.
    pub fn has_both_plans(&self) -> bool {
        self.parts.iter().filter(|answers| answers.expected.is_some()).count() == 2
    }

    /// The number of pairs in a facility, or the width of a maze.
    pub fn size(&self) -> usize {
        match &self.puzzle {
            Puzzle::Facility(facility) => facility.pairs() as usize,
            _ => self.text.lines().next().map_or(0, str::len),
        }
    }

    /// Whether a real input could look like this, apart from the size of a maze.
    pub fn is_official(&self) -> bool {
        matches!(self.group, Group::Own | Group::Official | Group::SharedInitials | Group::FullSize)
    }

    /// Whether it is smaller than a real input.
    pub fn is_undersized(&self) -> bool {
        match self.group {
            Group::Own | Group::SharedInitials | Group::FullSize => false,
            Group::Official => matches!(self.puzzle, Puzzle::Vault(_)),
            Group::Small | Group::OtherLetters | Group::Loops | Group::Unsolvable => true,
        }
    }

    /// Whether it differs from real inputs in more than its size, so that a right solver may hang.
    pub fn is_unusual(&self) -> bool {
        !self.is_official() && !self.has_real_shape()
    }

    /// Whether it is like a real input in all but its size and its elements' names.
    pub fn has_real_shape(&self) -> bool {
        match (self.group, &self.puzzle) {
            (Group::Small, Puzzle::Facility(facility)) => {
                self.has_both_plans()
                    && facility.start().items().all(|(_, floor)| floor < facility.floors())
            }
            (group, _) => matches!(group, Group::Official | Group::FullSize),
        }
    }
}

/// One part of one case.
#[derive(Clone, Debug)]
pub struct Question {
    case: Arc<Case>,
    /// An index into the case's parts.
    index: usize,
}

impl Question {
    /// That `part` of `case`, if it can be judged.
    pub fn new(case: &Arc<Case>, part: Part) -> Option<Self> {
        let index = case.parts.iter().position(|answers| answers.part == part)?;
        Some(Self { case: Arc::clone(case), index })
    }

    /// The right answer, and those of the faulty solvers.
    pub(crate) fn answers(&self) -> &PartAnswers {
        &self.case.parts[self.index]
    }

    /// The puzzle.
    pub fn case(&self) -> &Arc<Case> {
        &self.case
    }

    /// The part.
    pub fn part(&self) -> Part {
        self.answers().part
    }

    /// The right answer; `None` if there is no plan.
    pub fn expected(&self) -> Option<u32> {
        self.answers().expected
    }

    /// What each faulty solver can give, if that is known.
    pub fn predictions(&self) -> &[Prediction] {
        &self.answers().predictions
    }

    /// The pairs that a solver has to move, or the side of the maze.
    pub fn size(&self) -> usize {
        let has_two_more =
            self.part() == Part::Two && self.case.puzzle.kind() == PuzzleKind::Facility;
        self.case.size() + 2 * usize::from(has_two_more)
    }

    /// A key for sorting, by which the question that is easiest to follow by hand comes first.
    pub fn difficulty(&self) -> impl Ord + use<> {
        (self.size(), u8::from(self.part()), self.expected())
    }
}

/// Questions are equal if they are about the very same case.
impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.case, &other.case) && self.index == other.index
    }
}
