//! Spells out plans under the run's limits, and remembers whether one was cut short.

use std::cell::Cell;
use std::rc::Rc;

use rtg_cli::Output;
use rtg_core::{Monitor, Solution, Step, Stop};

pub struct Plans<'m> {
    monitor: Monitor<'m>,
    cut_short: Cell<Option<Stop>>,
    is_output_closed: Rc<Cell<bool>>,
}

impl<'m> Plans<'m> {
    pub fn new(monitor: Monitor<'m>, out: &Output) -> Self {
        Self { monitor, cut_short: Cell::new(None), is_output_closed: out.closed_flag() }
    }

    /// The steps of the `solution`, up to a limit, or until nobody reads them any more.
    pub fn steps<'s, 'a>(
        &'s self,
        solution: &'s Solution<'a>,
    ) -> impl Iterator<Item = Step<'a>> + use<'s, 'a, 'm> {
        let steps =
            solution.plan_within(&self.monitor).take_while(|_| !self.is_output_closed.get());
        steps.map_while(|step| step.inspect_err(|&cause| self.cut_short.set(Some(cause))).ok())
    }

    /// The limit at which a plan ended early, if one did.
    pub fn cut_short(&self) -> Option<Stop> {
        self.cut_short.get()
    }
}
