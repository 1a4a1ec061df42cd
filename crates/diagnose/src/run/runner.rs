//! Runs the solver under the time limits, each job in a workspace of its own.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rtg_cli::{Failure, Session};
use rtg_diagnosis::Case;

use super::copy::Original;
pub use super::process::MOST_OUTPUT_MIB;
use super::process::{self, Order};
use super::strays;
use super::workspace::{Workspace, has_placeholder};
use crate::args::Args;
use crate::output::transcript::Printout;

/// How the puzzle gets to a solver that was given no place for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// On standard input, and by its path as a last argument. Most solvers ignore the one that they
    /// do not use.
    InputAndPath,
    /// On standard input, and in any place that the command line names.
    Input,
}

/// A change in what a run has printed is looked at no more often than this.
const LOOK_EVERY: Duration = Duration::from_millis(5);

pub struct Runner<'a> {
    args: &'a Args,
    session: &'a Session<'a>,
    started: Instant,
    current_folder: PathBuf,
    original: Option<Original>,
    idle: Mutex<Vec<Workspace>>,
    runs: AtomicUsize,
    /// Tells our solver's processes from those of another diagnosis.
    mark: String,
}

impl<'a> Runner<'a> {
    pub fn new(args: &'a Args, session: &'a Session<'a>) -> Result<Self, Failure> {
        let started = Instant::now();
        let current_folder = std::env::current_dir()
            .map_err(|cause| Failure::file("find", Path::new("."), cause))?;
        let files: Vec<_> =
            [&args.file, &args.split_file].into_iter().filter_map(Option::as_deref).collect();
        let original =
            (!files.is_empty()).then(|| Original::survey(&current_folder, &files)).transpose()?;
        session.heed_interrupts();
        let mark = std::process::id().to_string();
        Ok(Self {
            args,
            session,
            started,
            current_folder,
            original,
            idle: Mutex::default(),
            runs: AtomicUsize::new(0),
            mark,
        })
    }

    pub fn jobs(&self) -> usize {
        self.args.jobs()
    }

    /// The ways to hand over a puzzle that are worth trying, the likeliest first.
    pub fn deliveries(&self) -> &'static [Delivery] {
        if self.original.is_some() || has_placeholder(&self.args.command) {
            &[Delivery::Input]
        } else {
            &[Delivery::InputAndPath, Delivery::Input]
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.session.is_interrupted()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.is_interrupted() || self.started.elapsed() >= self.args.time_limit
    }

    /// Runs the solver on `case`. Whenever it has printed more, `patience` is told what, and how
    /// long it has run. That says how much longer to wait if it prints no more; `None` is for ever.
    pub fn run(
        &self,
        case: &Case,
        delivery: Delivery,
        patience: impl Fn(&Printout, Duration) -> Option<Duration>,
    ) -> io::Result<Printout> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let workspace = idle.map_or_else(
            || Workspace::new(self.args, &self.current_folder, self.original.as_ref()),
            Ok,
        )?;
        let mut command = workspace.prepare(case, self.args, delivery == Delivery::InputAndPath)?;
        command.env(strays::MARK, &self.mark);

        let started = Instant::now();
        let number = self.runs.fetch_add(1, Ordering::Relaxed) + 1;
        let mut bytes_seen = 0;
        let mut next_look = started;
        let mut enough_at = None;
        let printout = process::run(command, |printout| {
            let now = Instant::now();
            if printout.total_bytes() > bytes_seen && now >= next_look {
                bytes_seen = printout.total_bytes();
                enough_at = patience(printout, now - started).map(|wait| now + wait);
                // Looking at a long transcript takes a while, and must not crowd out the solver.
                next_look = Instant::now() + LOOK_EVERY.max(10 * now.elapsed());
            }
            self.session.progress()(&|| {
                format!("running the solver: puzzle {}", self.runs.load(Ordering::Relaxed))
            });
            if enough_at.is_some_and(|enough| now >= enough) && printout.total_bytes() == bytes_seen
            {
                Order::CutShort
            } else if self.is_out_of_time() || now - started >= self.args.run_limit() {
                Order::Stop
            } else {
                Order::GoOn
            }
        })?;
        tracing::info!(number, group = %case.group, ending = ?printout.ending, took = ?started.elapsed(), "ran the solver");
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(workspace);
        Ok(printout)
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        strays::kill_marked(&self.mark);
    }
}
