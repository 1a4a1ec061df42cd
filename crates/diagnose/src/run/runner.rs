//! Runs the solver under the time limits, each job in a scratch folder of its own.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rtg_cli::{Failure, Session};
use rtg_diagnosis::Case;

use super::copy::Scratch;
use super::original::{Original, normalised};
pub use super::process::MOST_OUTPUT_MIB;
use super::workspace::{Workspace, has_placeholder};
use super::{process, strays};
use crate::args::Args;
use crate::output::transcript::{Ending, Printout};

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
    idle: Mutex<Vec<Scratch>>,
    runs: AtomicUsize,
}

impl<'a> Runner<'a> {
    pub fn new(args: &'a Args, session: &'a Session<'a>) -> Result<Self, Failure> {
        let started = Instant::now();
        let current = std::env::current_dir()
            .map_err(|cause| Failure::file("find", Path::new("."), cause))?;
        let files = [&args.file, &args.split_file].into_iter().filter_map(Option::as_deref);
        if let Some(file) =
            files.clone().find(|file| file.is_absolute() && !file.starts_with(&current))
        {
            let cause = "a solver that reads a file by its full path cannot be given another; make the path relative, in the solver too";
            return Err(Failure::file("stand in for", file, cause));
        }
        let inputs: Vec<_> = files.map(|file| normalised(&current, file)).collect();
        let paths: Vec<_> =
            args.command.iter().map(|word| normalised(&current, word.as_ref())).collect();
        let original = (!args.in_place).then(|| Original::survey(&current, &inputs, &paths));
        if original.as_ref().is_some_and(|original| original.is_partial) {
            session.note("this folder is very large, so its copy lacks the deepest files; if the solver needs them, give --in-place");
        }
        session.heed_interrupts();
        let first = Scratch::new()
            .and_then(|mut scratch| scratch.reset(original.as_ref()).map(|()| scratch));
        let first = first.map_err(|cause| {
            Failure::file(
                "make a scratch folder in",
                &std::env::temp_dir(),
                format!("{cause}; TMPDIR can name another place"),
            )
        })?;
        Ok(Self {
            args,
            session,
            started,
            current_folder: current,
            original,
            idle: Mutex::new(vec![first]),
            runs: AtomicUsize::new(0),
        })
    }

    pub fn jobs(&self) -> usize {
        self.args.jobs()
    }

    /// The ways to hand over a puzzle that are worth trying, the likeliest first.
    pub fn deliveries(&self) -> &'static [Delivery] {
        if self.args.file.is_some()
            || self.args.split_file.is_some()
            || has_placeholder(&self.args.command)
        {
            &[Delivery::Input]
        } else {
            &[Delivery::InputAndPath, Delivery::Input]
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.session.is_interrupted()
    }

    /// The share of the whole time that is left, from 1 down to 0.
    pub fn time_left(&self) -> f64 {
        let spent = self.started.elapsed().div_duration_f64(self.args.time_limit);
        if self.is_interrupted() { 0.0 } else { (1.0 - spent).max(0.0) }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_left() == 0.0
    }

    /// Runs the solver on `case`. Whenever it has printed more, `wait` is told what, and how long it
    /// has run. That says how much longer to wait if it prints no more; `None` is for ever.
    pub fn run(
        &self,
        case: &Case,
        delivery: Delivery,
        wait: impl Fn(&Printout, Duration) -> Option<Duration>,
    ) -> io::Result<Printout> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut scratch = idle.map_or_else(Scratch::new, Ok)?;
        let workspace = Workspace::new(self.args, &self.current_folder, self.original.as_ref());
        let mut command =
            workspace.prepare(&mut scratch, case, delivery == Delivery::InputAndPath)?;
        let number = self.runs.fetch_add(1, Ordering::Relaxed) + 1;
        let mark = format!("{}-{number}", std::process::id());
        command.env(strays::MARK, &mark);

        let started = Instant::now();
        let mut bytes_seen = 0;
        let mut next_look = started;
        let mut enough_at = None;
        let printout = process::run(command, |printout| {
            let now = Instant::now();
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
            has_enough.then_some(Ending::CutShort).or_else(|| self.limit_reached(now - started))
        });
        strays::kill_marked(&mark);
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(scratch);
        printout.inspect(|printout| tracing::info!(number, group = %case.group, ending = ?printout.ending, took = ?started.elapsed(), "ran the solver"))
    }

    /// Why a run has to end after this much time, if it does.
    fn limit_reached(&self, elapsed: Duration) -> Option<Ending> {
        let limit = self.args.run_limit();
        let had_a_fair_share =
            elapsed >= limit.min(self.args.time_limit) / 2 && !self.is_interrupted();
        (elapsed >= limit || self.is_out_of_time()).then_some(if had_a_fair_share {
            Ending::Stopped
        } else {
            Ending::Abandoned
        })
    }
}
