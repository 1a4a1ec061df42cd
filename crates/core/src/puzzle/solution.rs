//! The solution of either puzzle. Its plan can have millions of steps, so it is stored in compact
//! form and spelled out on demand.

use std::cell::Cell;

use itertools::Either;
use rtg_search::{Monitor, Stop, Weight};
use serde::Serialize;

use super::quick_plan;
use super::step::Step;
use crate::common::answer::Answer;
use crate::common::periodic_check::PeriodicCheck;
use crate::common::solved::Solved;
use crate::facility::Facility;
use crate::facility::plan::{CHECK_EVERY, FacilityPlan};
use crate::vault::Vault;
use crate::vault::plan::VaultPlan;

/// The result of [`Puzzle::solve`](crate::Puzzle::solve).
pub type Solution<'a> = Solved<StoredPlan<'a>>;

/// What a search has left behind: its plan, or else only its puzzle.
#[derive(Clone, Debug)]
pub(super) enum Found<'a> {
    Moves(FacilityPlan<'a>),
    Pickups(VaultPlan<'a>),
    OnlyFacility(&'a Facility),
    OnlyVault(&'a Vault),
}

/// A plan in compact form. Its steps are spelled out only when they are asked for, under the limits
/// that the search had.
#[derive(Clone, Debug)]
pub struct StoredPlan<'a> {
    found: Found<'a>,
    monitor: Monitor<'a>,
    cut_short: Cell<Option<Stop>>,
}

impl<'a> StoredPlan<'a> {
    fn steps(&self, monitor: &Monitor<'a>) -> impl Iterator<Item = Step<'a>> + use<'_, 'a> {
        let record = |&cause: &Stop| self.cut_short.set(Some(cause));
        let steps = match &self.found {
            Found::Moves(plan) => {
                let mut check = PeriodicCheck::new(monitor, CHECK_EVERY);
                let is_in_time = move |_: &_| check.count_turn().inspect_err(record).is_ok();
                return Either::Left(plan.moves().take_while(is_in_time).map(Step::Move));
            }
            Found::Pickups(plan) => {
                let legs = plan.legs(monitor).inspect_err(record).unwrap_or_default();
                legs.into_iter().map(Step::Leg).collect()
            }
            Found::OnlyFacility(_) | Found::OnlyVault(_) => Vec::new(),
        };
        Either::Right(steps.into_iter())
    }

    fn wind_up(&self) -> Option<Vec<Step<'a>>> {
        let monitor = &self.monitor.for_winding_up();
        match self.found {
            Found::OnlyFacility(facility) => quick_plan::of_facility(facility, monitor),
            Found::OnlyVault(vault) => quick_plan::of_vault(vault, monitor),
            _ => Some(self.steps(monitor).collect()).filter(|_| self.cut_short.get().is_none()),
        }
    }
}

impl<'a> Solution<'a> {
    /// The solution with the plan that was `solved`, or else with a `fallback`. If its search had a
    /// `weight` above 1, it has only bounds for an answer.
    pub(super) fn new(
        mut solved: Solved<Found<'a>>,
        fallback: Found<'a>,
        weight: Weight,
        monitor: &Monitor<'a>,
    ) -> Self {
        solved.plan.get_or_insert(fallback);
        let mut solution = solved.map_plan(|found| StoredPlan {
            found,
            monitor: *monitor,
            cut_short: Cell::new(None),
        });
        if let Some(cost) = solution.answer.steps().filter(|_| weight != Weight::ONE) {
            // The plan may be shorter than the search's cost: weighted A* can find a cheaper way to
            // one of its states after that state has been expanded.
            let length = solution.plan().map(|step| step.cost()).sum();
            let upper_bound = if solution.plan_cut_short().is_some() { cost } else { length };
            let lower_bound =
                weight.least_optimum(cost).max(solution.stats.start_bound.unwrap_or(0));
            solution.answer = Answer::Bounded { lower_bound, upper_bound };
        }
        solution
    }

    /// The steps of an optimal plan, made one at a time. There are none unless the puzzle was
    /// solved. The same puzzle and method give the same plan on every machine.
    ///
    /// A plan of thousands of moves, or in a very large maze, heeds the limits of the search. If
    /// one is reached, the steps end early and [`plan_cut_short`](Self::plan_cut_short) says why.
    pub fn plan(&self) -> impl Iterator<Item = Step<'a>> {
        self.plan
            .iter()
            .filter(|_| self.answer.steps().is_some())
            .flat_map(|plan| plan.steps(&plan.monitor))
    }

    /// The limit at which [`plan`](Self::plan) has ended early, if it has.
    pub fn plan_cut_short(&self) -> Option<Stop> {
        self.plan.as_ref().filter(|_| self.answer.steps().is_some())?.cut_short.get()
    }

    /// The best plan of a search that was weighted or stopped. It is legal and complete, but there
    /// may be a shorter one. If the search had found none, each call looks for a quick one, in the
    /// time that was kept back for that.
    pub fn unproven_plan(&self) -> Option<Unproven<'a>> {
        let (Answer::Stopped { lower_bound, .. } | Answer::Bounded { lower_bound, .. }) =
            self.answer
        else {
            return None;
        };
        let plan = self.plan.as_ref()?.wind_up()?;
        let steps: u32 = plan.iter().map(Step::cost).sum();
        Some(Unproven { steps, gap: steps.saturating_sub(lower_bound), plan })
    }
}

/// A plan that may not be a best one.
#[derive(Clone, Debug, Serialize)]
pub struct Unproven<'a> {
    /// Its length.
    pub steps: u32,
    /// The most steps by which it can be longer than a best one.
    pub gap: u32,
    /// Its moves or legs.
    pub plan: Vec<Step<'a>>,
}
