//! What solving gives: an answer, the work it took, and a plan on demand.

use std::fmt;

use itertools::Itertools;
use rtg_search::{Monitor, Stats, Stop};
use serde::Serialize;

use crate::common::answer::Answer;
use crate::common::periodic_check::PeriodicCheck;
use crate::common::solver_result::SolverResult;
use crate::facility::plan::{CHECK_EVERY, FacilityPlan};
use crate::vault::plan::VaultPlan;
use crate::{Technique, facility, vault};

/// The result of [`Puzzle::solve`](crate::Puzzle::solve).
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    /// What is known of the optimum.
    pub answer: Answer,
    /// The work it took; all zero for a look-up in the distance table.
    pub stats: Stats,
    /// What gave the answer.
    pub technique: Technique,
    plan: Option<StoredPlan<'a>>,
    unproven: Option<Vec<Step<'a>>>,
}

/// A plan in compact form. Its steps are spelled out only when they are asked for.
#[derive(Clone, Debug)]
pub(super) enum StoredPlan<'a> {
    Facility(FacilityPlan<'a>),
    Vault(VaultPlan<'a>),
}

impl<'a> Solution<'a> {
    pub(super) fn new<Plan>(
        result: SolverResult<Plan>,
        store: fn(Plan) -> StoredPlan<'a>,
        monitor: &Monitor,
    ) -> Self {
        let SolverResult { answer, stats, technique, plan, unproven } = result;
        let spell_out = |plan| store(plan).steps(monitor).collect::<Result<_, _>>().ok();
        Self {
            answer,
            stats,
            technique,
            plan: plan.map(store),
            unproven: unproven.and_then(spell_out),
        }
    }

    /// If a limit stopped the search, the best plan that it had found, if any. It is legal and
    /// complete, but there may be a shorter one.
    pub fn unproven_plan(&self) -> Option<&[Step<'a>]> {
        self.unproven.as_deref()
    }

    /// The steps of an optimal plan, made one at a time; none unless the puzzle was solved.
    /// The same puzzle and method give the same plan on every machine.
    pub fn plan(&self) -> Box<dyn Iterator<Item = Step<'a>> + '_> {
        Box::new(self.plan_within(&Monitor::unlimited()).map_while(Result::ok))
    }

    /// Like [`plan`](Self::plan), but a long plan or a very large maze heeds the `monitor`. If that
    /// stops the work, the last item is the cause.
    pub fn plan_within<'s>(
        &'s self,
        monitor: &Monitor<'s>,
    ) -> Box<dyn Iterator<Item = Result<Step<'a>, Stop>> + 's> {
        match &self.plan {
            Some(plan) => plan.steps(monitor),
            None => Box::new(std::iter::empty()),
        }
    }
}

impl<'a> StoredPlan<'a> {
    fn steps<'s>(
        &'s self,
        monitor: &Monitor<'s>,
    ) -> Box<dyn Iterator<Item = Result<Step<'a>, Stop>> + 's> {
        match self {
            Self::Facility(plan) => {
                let mut check = PeriodicCheck::new(monitor, CHECK_EVERY);
                let steps =
                    plan.moves().map(move |ride| check.count_turn().map(|()| Step::Move(ride)));
                Box::new(steps.take_while_inclusive(Result::is_ok))
            }
            Self::Vault(plan) => match plan.legs(monitor) {
                Ok(legs) => Box::new(legs.into_iter().map(Step::Leg).map(Ok)),
                Err(cause) => Box::new(std::iter::once(Err(cause))),
            },
        }
    }
}

/// One entry of a plan. It prints and serialises in the forms that [`verify`](crate::verify) reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Step<'a> {
    /// A ride of the facility's elevator.
    Move(facility::Move<'a>),
    /// A robot's walk to a key of the vault.
    Leg(vault::Leg),
}

impl Step<'_> {
    /// What it adds to the length of a plan.
    pub fn cost(&self) -> u32 {
        match self {
            Self::Move(_) => 1,
            Self::Leg(leg) => leg.steps(),
        }
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(ride) => ride.fmt(f),
            Self::Leg(leg) => leg.fmt(f),
        }
    }
}

/// A legal move, and where it leaves the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice<'a> {
    /// The move.
    #[serde(flatten)]
    pub step: Step<'a>,
    /// The fewest steps left after it; `None` if it leads nowhere.
    pub remaining: Option<u32>,
}
