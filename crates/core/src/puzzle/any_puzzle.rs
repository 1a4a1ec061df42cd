//! [`Puzzle`]: a facility or a vault, with the operations that apply to both.

use std::fmt;

use rtg_search::{Monitor, Stop};

use super::quick_plan::{time_for_facility, time_for_vault};
use super::solution::Found;
use super::step::Step;
use crate::common::part::{Form, NoSuchPart, Part, Variant};
use crate::common::settings::PuzzleKind;
use crate::facility::model::facility::Facility;
use crate::vault::model::vault::Vault;
use crate::{Algorithm, Choice, Heuristic, Method, MethodError, Solution, facility, vault};

/// One part of one puzzle, with its rules. It prints in a form that [`read`](crate::read) takes.
#[derive(Clone, Debug)]
pub enum Puzzle {
    /// Generators, microchips and an elevator.
    Facility(Facility),
    /// A maze of keys and doors.
    Vault(Vault),
}

impl Puzzle {
    /// Which puzzle this is.
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Facility(_) => PuzzleKind::Facility,
            Self::Vault(_) => PuzzleKind::Vault,
        }
    }

    /// A facility's rules. A vault has none that can be changed.
    pub fn rules(&self) -> Option<facility::Rules> {
        match self {
            Self::Facility(facility) => Some(facility.rules),
            Self::Vault(_) => None,
        }
    }

    /// A facility's pairs, or a vault's keys.
    pub fn size(&self) -> u32 {
        match self {
            Self::Facility(facility) => facility.pairs(),
            Self::Vault(vault) => vault.grid().keys.len(),
        }
    }

    /// Whether this is already in its part-2 form: a vault with several robots, or a facility with
    /// the elerium and dilithium pairs on its first floor.
    pub fn is_part_two(&self) -> bool {
        match self {
            Self::Facility(facility) => facility.is_part_two(),
            Self::Vault(vault) => vault.is_part_two(),
        }
    }

    /// Whether this is a facility with two pairs that may or may not be those of part 2.
    fn is_part_uncertain(&self) -> bool {
        matches!(self, Self::Facility(facility) if facility.possible_part_two_pairs().is_some())
    }

    /// The variants to answer when the user asks for that `part`, or with `None` for no part in
    /// particular. There is at least one. Where the text leaves open which part it shows, both ways
    /// of taking it are given, so that no number carries a label that is only a guess.
    pub fn variants(&self, part: Option<Part>) -> Vec<Variant> {
        if self.is_part_uncertain() {
            let part = part.unwrap_or(Part::Two);
            let other =
                if part == Part::One { Form::WithoutThoseTwoPairs } else { Form::WithTwoMorePairs };
            return [Form::AsItStands, other].map(|form| Variant { part, form: Some(form) }).into();
        }
        match part {
            Some(part) => vec![part.into()],
            None if self.is_part_two() => vec![Part::Two.into()],
            None => vec![Part::One.into(), Part::Two.into()],
        }
    }

    /// The first of the [`variants`](Self::variants), for work that is about one puzzle only.
    pub fn first_variant(&self, part: Option<Part>) -> Variant {
        self.variants(part)[0]
    }

    /// The puzzle of a part, or of a [`Variant`]. Part 1 of a puzzle in its part-2 form is the one
    /// that it was made from. If the text leaves open which part it shows, either is the puzzle as
    /// it stands.
    ///
    /// Part 2 of a vault reuses the work of solving `self`, so ask for it afterwards.
    pub fn part(&self, variant: impl Into<Variant>) -> Result<Self, NoSuchPart> {
        let Variant { part, form } = variant.into();
        let is_unchanged = match form {
            Some(form) => form == Form::AsItStands,
            None => self.is_part_two() == (part == Part::Two) || self.is_part_uncertain(),
        };
        match (self, part) {
            _ if is_unchanged => Ok(self.clone()),
            (Self::Facility(facility), Part::One) => Ok(facility.without_part_two_pairs().into()),
            (Self::Facility(facility), Part::Two) => facility.with_part_two_pairs().map(Self::from),
            (Self::Vault(vault), Part::One) => vault.joined().map(Self::from),
            (Self::Vault(vault), Part::Two) => vault.split().map(Self::from),
        }
    }

    /// Finds the fewest steps, or proves that there is no way, or stops at a limit. Of a limit on
    /// time, some is kept back for a plan.
    pub fn solve<'a>(
        &'a self,
        method: &Method,
        monitor: &Monitor<'a>,
    ) -> Result<Solution<'a>, MethodError> {
        let (solved, fallback) = match self {
            Self::Facility(facility) => {
                let limits = monitor.keeping_back(|| time_for_facility(facility));
                let solved = facility::solve::solve(facility, method, &limits)?;
                (solved.map_plan(Found::Moves), Found::OnlyFacility(facility))
            }
            Self::Vault(vault) => {
                let limits = monitor.keeping_back(|| time_for_vault(vault));
                let solved = vault::solve::solve(vault, method, &limits)?;
                (solved.map_plan(Found::Pickups), Found::OnlyVault(vault))
            }
        };
        Ok(Solution::new(solved, fallback, method.weight, monitor))
    }

    /// Every method that applies to this puzzle, from the plainest to the default.
    pub fn methods(&self) -> Vec<Method> {
        let (heuristics, symmetries) = match self {
            Self::Facility(facility) => {
                (facility::method::heuristics(facility.rules), facility.symmetries())
            }
            Self::Vault(_) => (vault::method::HEURISTICS, &[true][..]),
        };
        let guided = itertools::iproduct!([Algorithm::AStar, Algorithm::IdaStar], heuristics);
        let special = match self {
            Self::Facility(_) => (Algorithm::Diving, &Heuristic::Walls),
            Self::Vault(_) => (Algorithm::Diagram, &Heuristic::None),
        };
        let searches =
            std::iter::once((Algorithm::Bfs, &Heuristic::None)).chain(guided).chain([special]);
        itertools::iproduct!(symmetries, searches)
            .map(|(&symmetry, (algorithm, &heuristic))| Method {
                algorithm,
                heuristic: Some(heuristic),
                symmetry,
                ..Method::default()
            })
            .chain([Method::default()])
            .collect()
    }

    /// Every legal first move with the exact distance left, best first. With `symmetry`, a facility
    /// has one for each class of interchangeable elements. A vault has one for each key that can
    /// come next.
    pub fn choices(&self, symmetry: bool, monitor: &Monitor) -> Result<Vec<Choice<'_>>, Stop> {
        Ok(match self {
            Self::Facility(facility) if symmetry => {
                ranked(facility::choices::choices(facility, monitor)?, Step::Move)
            }
            Self::Facility(facility) => {
                ranked(facility::choices::named_choices(facility, monitor)?, Step::Move)
            }
            Self::Vault(vault) => ranked(vault::solve::choices(vault, monitor)?, Step::Leg),
        })
    }
}

/// The `moves`, each with the distance left after it, as choices with the best first.
fn ranked<'a, M>(moves: Vec<(M, Option<u32>)>, step: fn(M) -> Step<'a>) -> Vec<Choice<'a>> {
    let choice = |(made, remaining)| Choice { step: step(made), remaining };
    let mut choices: Vec<_> = moves.into_iter().map(choice).collect();
    choices.sort_by_key(|choice| choice.remaining.map_or(u32::MAX, |n| n + choice.step.cost()));
    choices
}

impl From<Facility> for Puzzle {
    fn from(facility: Facility) -> Self {
        Self::Facility(facility)
    }
}

impl From<Vault> for Puzzle {
    fn from(vault: Vault) -> Self {
        Self::Vault(vault)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Facility(facility) => facility.fmt(f),
            Self::Vault(vault) => vault.fmt(f),
        }
    }
}
