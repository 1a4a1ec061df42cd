//! One search of one puzzle, under a heuristic of ours or of a user's program. It is a row of a
//! comparison, in whatever form that is written.

use std::time::Duration;

use rtg_core::enumerate::{Counterexample, Estimated, Grade};
use rtg_core::text::english::count;
use rtg_core::{Algorithm, Answer, PuzzleKind, Solution, Stats, Technique, escape};

use super::line::{Line, Tone};

/// A search and what came of it.
#[derive(Clone, Debug)]
pub struct Run {
    /// Which puzzle was searched.
    pub kind: PuzzleKind,
    /// How it was searched.
    pub technique: Technique,
    /// The command of the program that gave the estimates, in place of the technique's heuristic.
    pub program: Option<String>,
    /// What was found, or why nothing was.
    pub answer: Result<Answer, String>,
    /// The work that it took.
    pub stats: Stats,
    /// The time that it took.
    pub time: Duration,
    /// How good the program's estimates are, if it gave them all.
    pub grade: Option<Grade>,
}

impl Run {
    /// The run that gave this `solution` to a puzzle of that `kind`.
    pub fn new(solution: &Solution, kind: PuzzleKind) -> Self {
        let &Solution { technique, stats, time, .. } = solution;
        let answer = Ok(solution.answer.clone());
        Self { kind, technique, program: None, answer, stats, time, grade: None }
    }

    /// The name of its heuristic, if it is a search.
    pub fn heuristic(&self) -> Option<String> {
        self.program.clone().or_else(|| Some(self.technique.method()?.heuristic?.to_string()))
    }

    /// What a state is in a search of a vault: `cells` or `keys`.
    pub fn states(&self) -> Option<&'static str> {
        let method = self.technique.method().filter(|_| self.kind == PuzzleKind::Vault)?;
        Some(if method.is_by_cells() { "cells" } else { "keys" })
    }

    /// Whether a limit ended it.
    pub fn is_stopped(&self) -> bool {
        matches!(self.answer, Ok(Answer::Stopped { .. }))
    }

    /// The cells that name it in a table: its search, its heuristic and its kind of state.
    pub(super) fn names(&self) -> [String; 3] {
        let heuristic = match self.technique.method() {
            Some(method) if method.algorithm == Algorithm::Diagram => "its own".to_owned(),
            _ => escape(self.heuristic().as_deref().unwrap_or("-")),
        };
        let states = match self.kind {
            PuzzleKind::Facility if self.technique.has_symmetry() => "yes",
            PuzzleKind::Facility => "no",
            PuzzleKind::Vault => self.states().unwrap_or("-"),
        };
        [self.technique.name().to_owned(), heuristic, states.to_owned()]
    }

    fn counterexample(&self) -> Option<&Counterexample> {
        self.grade.as_ref()?.counterexample.as_ref()
    }

    /// What is wrong with its program, if anything is.
    pub fn fault(&self) -> Option<String> {
        let Some(Counterexample { at, cost, .. }) = self.counterexample() else {
            return self.answer.clone().err();
        };
        let estimate = |of: &Estimated| of.estimate.map_or("inf".to_owned(), |h| h.to_string());
        Some(match self.counterexample()?.next.as_ref().zip(*cost) {
            Some((next, cost)) => format!(
                "admissible, but not consistent: in a move of {}, its estimate falls from {} to {}",
                count(cost, "step"),
                estimate(at),
                estimate(next)
            ),
            None => format!(
                "not admissible: it estimates {} for a state that is {} from the goal",
                estimate(at),
                count(at.remaining?, "step")
            ),
        })
    }

    /// The verdict on its program, with the states that show a fault. It is empty for our own runs.
    pub(super) fn verdict(&self) -> Vec<Line> {
        let Some(program) = &self.program else { return Vec::new() };
        let tone = if self.fault().is_some() { Tone::Bad } else { Tone::Good };
        let verdict = self.fault().unwrap_or_else(|| "admissible and consistent".to_owned());
        let ratio =
            self.grade.as_ref().and_then(|grade| grade.mean_ratio).map(|ratio| {
                format!(" On average, its estimate is {ratio:.2} of the true distance.")
            });
        let text = format!("{verdict}.{}", ratio.unwrap_or_default());
        let mut lines = vec![Line::default(), Line::headline(tone, &escape(program), text)];
        let states = self.counterexample().map(|found| [Some(&found.at), found.next.as_ref()]);
        for state in states.into_iter().flatten().flatten() {
            let rows = state.picture.lines().map(|row| Line::plain(format_args!("  {row}")));
            lines.extend(std::iter::once(Line::default()).chain(rows));
        }
        lines
    }
}
