//! The puzzles that a solver is given, the most informative first.
//!
//! Running every faulty solver on every puzzle takes far longer than a diagnosis may. So their
//! answers are worked out beforehand by `cargo xtask catalogue`, and kept in a `file`.

pub(crate) mod case;
pub(crate) mod file;
pub(crate) mod order;
pub(crate) mod starts;
mod wording;

use std::sync::Arc;

use itertools::Itertools;
use rtg_core::{Part, PuzzleKind};
use strum::VariantArray;

use self::case::{Case, Group, Question};
use crate::mistakes::FaultySolver;

/// This many cases of each group are put in the order of how many mistakes they tell apart.
const INFORMATIVE_PER_GROUP: usize = 12;

/// The cases of one kind of puzzle.
pub struct Catalogue {
    pub(crate) kind: PuzzleKind,
    /// The parts that are judged.
    pub parts: Vec<Part>,
    pub(crate) solvers: Vec<FaultySolver>,
    /// The most informative cases of each group, with the groups taking turns.
    pub informative: Vec<Arc<Case>>,
    /// All other cases, again with the groups taking turns.
    pub rest: Vec<Arc<Case>>,
}

impl Catalogue {
    /// The stored cases for those `parts`, and `more`. The `seed` chooses the elements' names.
    pub fn new(kind: PuzzleKind, parts: &[Part], seed: u64, more: Vec<Case>) -> Self {
        let text = match kind {
            PuzzleKind::Facility => include_str!("catalogue/facility.txt"),
            PuzzleKind::Vault => include_str!("catalogue/vault.txt"),
        };
        let mut cases = [file::read_cases(text, seed), more].concat();
        cases.retain(|case| parts.iter().any(|&part| case.part(part).is_some()));
        let mut informative = Vec::new();
        let mut rest = Vec::new();
        for &group in Group::VARIANTS {
            let mut members = cases.extract_if(.., |case| case.group == group).collect_vec();
            let best = order::take_most_informative(&mut members, parts, INFORMATIVE_PER_GROUP);
            informative.push(best);
            // The user's own puzzle has no predictions, but is wanted at once.
            if group == Group::Own { informative.insert(0, members) } else { rest.push(members) }
        }
        Self {
            kind,
            parts: parts.to_vec(),
            solvers: FaultySolver::all(kind),
            informative: in_turns(informative),
            rest: in_turns(rest),
        }
    }

    /// Every case, in the order in which it is tried.
    pub fn cases(&self) -> impl Iterator<Item = &Arc<Case>> {
        self.informative.iter().chain(&self.rest)
    }

    /// Every part of every case.
    pub fn questions(&self) -> impl Iterator<Item = Question> {
        self.cases()
            .flat_map(|case| self.parts.iter().filter_map(|&part| Question::new(case, part)))
    }
}

/// The first of each group, then the second of each, and so on.
fn in_turns(groups: Vec<Vec<Case>>) -> Vec<Arc<Case>> {
    let numbered = groups.into_iter().flat_map(|group| group.into_iter().enumerate());
    numbered.sorted_by_key(|&(turn, _)| turn).map(|(_, case)| Arc::new(case)).collect()
}
