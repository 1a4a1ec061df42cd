//! Runs the solver under the time limits, each job in a scratch folder of its own.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rtg_cli::{Failure, Session};
use rtg_mistakes::Case;

use super::copy::Scratch;
use super::process;
use super::workspace::{Delivery, Workspace};
use crate::args::Args;
use crate::output::transcript::{Ending, Printout};

/// A change in what a run has printed is looked at no more often than this.
const LOOK_EVERY: Duration = Duration::from_millis(5);
/// A job's first build does not count against the solver, unless it is so long that it may be stuck.
const LONGEST_BUILD: Duration = Duration::from_secs(600);
/// An unusual puzzle gets one part in this many of the time for a run.
const UNUSUAL_SHARE: u32 = 5;

pub struct Runner<'a> {
    pub args: &'a Args,
    pub session: &'a Session<'a>,
    /// The time for the whole counts from here, which is the end of the latest first build.
    started: Mutex<Instant>,
    pub workspace: Workspace<'a>,
    /// The scratch folders that no run is using.
    idle: Mutex<Vec<Scratch>>,
    runs: AtomicUsize,
}

impl<'a> Runner<'a> {
    pub fn new(args: &'a Args, session: &'a Session<'a>) -> Result<Self, Failure> {
        let workspace = Workspace::new(args)?;
        session.heed_interrupts();
        // The first copy is made at once, so that a failure is not blamed on the solver.
        let mut first = Scratch::new().map_err(no_scratch_folder)?;
        first.reset(&workspace.original).map_err(no_scratch_folder)?;
        let idle = Mutex::new(vec![first]);
        let started = Mutex::new(Instant::now());
        Ok(Self { args, session, started, workspace, idle, runs: AtomicUsize::new(0) })
    }

    /// The share of the whole time that is left, from 1 down to 0.
    pub fn time_left(&self) -> f64 {
        let spent = lock(&self.started).elapsed().div_duration_f64(self.args.time_limit);
        if self.session.is_interrupted() { 0.0 } else { (1.0 - spent).max(0.0) }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_left() == 0.0
    }

    /// Runs the solver on `case`. Whenever it has printed more, `wait` gets all of its output and
    /// the time so far. It says after how long a silence the run may be cut short, or `None` for
    /// never.
    pub fn run(
        &self,
        case: &Case,
        delivery: &Delivery,
        mut wait: impl FnMut(&Printout, Duration) -> Option<Duration>,
    ) -> io::Result<Printout> {
        let idle = lock(&self.idle).pop();
        let mut scratch = idle.map_or_else(Scratch::new, Ok)?;
        let command = self.workspace.prepare(&mut scratch, case, delivery)?;
        let number = self.runs.fetch_add(1, Ordering::Relaxed) + 1;

        let is_first_run = !std::mem::replace(&mut scratch.is_used, true);
        let spawned = Instant::now();
        let mut started = spawned;
        let mut bytes_seen = 0;
        let mut next_look = started;
        let mut enough_at = None;
        let printout = process::run(command, |printout| {
            let now = Instant::now();
            if is_first_run && now < spawned + LONGEST_BUILD && self.workspace.is_building(&scratch)
            {
                (started, *lock(&self.started)) = (now, now);
            }
            if printout.total_bytes() > bytes_seen && now >= next_look {
                bytes_seen = printout.total_bytes();
                enough_at = wait(printout, now - started).map(|wait| now + wait);
                // Looking at a long transcript takes a while, and must not crowd out the solver.
                next_look = Instant::now() + LOOK_EVERY.max(10 * now.elapsed());
            }
            self.session.progress()(&|| {
                format!("running the solver: puzzle {}", self.runs.load(Ordering::Relaxed))
            });
            let has_enough = enough_at.is_some_and(|enough| now >= enough)
                && printout.total_bytes() == bytes_seen;
            has_enough
                .then_some(Ending::CutShort)
                .or_else(|| self.limit_reached(case, now - started))
        });
        lock(&self.idle).push(scratch);
        printout.inspect(|printout| tracing::info!(number, group = %case.group, ending = ?printout.ending, took = ?started.elapsed(), "ran the solver"))
    }

    /// Why a run on `case` has to end after this much time, if it does.
    fn limit_reached(&self, case: &Case, elapsed: Duration) -> Option<Ending> {
        let limit = self.args.run_limit() / if case.is_unusual() { UNUSUAL_SHARE } else { 1 };
        let had_a_fair_share =
            elapsed >= limit.min(self.args.time_limit) / 2 && !self.session.is_interrupted();
        (elapsed >= limit || self.is_out_of_time()).then_some(if had_a_fair_share {
            Ending::Stopped
        } else {
            Ending::Abandoned
        })
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn no_scratch_folder(cause: io::Error) -> Failure {
    let cause = format!("{cause}; set TMPDIR to use another place");
    Failure::file("make a scratch folder in", &std::env::temp_dir(), cause)
}
