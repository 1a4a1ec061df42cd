//! Limits, cancellation and progress reports: the one channel between a search and its caller.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard library has no clock in a browser. Elsewhere this is the same type.
use web_time::Instant;

use crate::Cost;

/// The limits are checked after this many successors. They are few, because one can be costly.
const CHECK_EVERY: u64 = 128;
/// Work that needs less memory than this is over too soon to be worth a limit.
const SMALL_WORK_BYTES: usize = 1 << 20;

/// Winding up gets this long even after the deadline, and this long after an interrupt.
const GRACE: Duration = Duration::from_millis(200);
const GRACE_AFTER_INTERRUPT: Duration = Duration::from_secs(1);

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The deadline passed.
    #[error("the time limit was reached")]
    Time,
    /// Going on would pass the memory limit, or the system refused more memory.
    #[error("the memory limit was reached")]
    Memory,
    /// The cap on expansions was used up.
    #[error("the limit on expansions was reached")]
    Expansions,
    /// A weighted search ended with a path, which need not be a cheapest one.
    #[error("a weighted search proves no optimum")]
    Weighted,
    /// The interrupt flag was raised.
    #[error("the run was interrupted")]
    Interrupted,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// States expanded so far.
    pub expanded: u64,
    /// No solution costs less than this. A [`Walk`](crate::Walk) gives its depth here.
    pub bound: Cost,
}

/// A state that a search has taken up, as its sink is told of it.
#[derive(Clone, Copy)]
pub struct Visit<'a> {
    /// What [`Space::describe`](crate::Space::describe) gives.
    pub state: &'a str,
    /// The cost g of the path to it.
    pub cost: Cost,
    /// The estimate h, if the search has a heuristic.
    pub bound: Option<Cost>,
    /// Works out what else the search has in hand, which takes time.
    pub frontier: &'a dyn Fn() -> Frontier,
}

/// The states that wait to be taken up at some moment of a search.
#[derive(Clone, Debug, Default)]
pub struct Frontier {
    /// The f of each, in no order. Without a heuristic, that is its g.
    pub waiting: Vec<Cost>,
    /// The limit on f in this round of IDA*.
    pub threshold: Option<Cost>,
}

/// Limits on a search, and an observer of its progress. Setting a limit twice keeps the tighter
/// one, so a part of a job can be given less than the whole but never more.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    deadline: Option<Instant>,
    pub(crate) memory: usize,
    pub(crate) expansions: u64,
    /// The number of successors between two checks of the limits. It is a power of two.
    pub(crate) check_every: u64,
    interrupt: Option<&'a AtomicBool>,
    observer: Option<&'a (dyn Fn(Progress) + Sync)>,
    pub(crate) sink: Option<&'a (dyn Fn(Visit) + Sync)>,
}

impl<'a> Monitor<'a> {
    /// A monitor without a limit and without an observer.
    pub fn unlimited() -> Self {
        Self {
            deadline: None,
            memory: usize::MAX,
            expansions: u64::MAX,
            check_every: CHECK_EVERY,
            interrupt: None,
            observer: None,
            sink: None,
        }
    }

    /// Stops once `time` has passed, counted from this call.
    pub fn with_time_limit(self, time: Duration) -> Self {
        let deadline = Instant::now().checked_add(time).into_iter().chain(self.deadline).min();
        Self { deadline, ..self }
    }

    /// Stops before the search's own tables pass `bytes`.
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self { memory: self.memory.min(bytes), ..self }
    }

    /// Stops a search after it has expanded `states`.
    pub fn with_expansion_limit(self, states: u64) -> Self {
        Self { expansions: self.expansions.min(states), ..self }
    }

    /// The limits that are left once that many `states` have been expanded.
    pub fn after_expansions(self, states: u64) -> Self {
        Self { expansions: self.expansions.saturating_sub(states), ..self }
    }

    /// These limits with some `time` kept back for [winding up](Self::for_winding_up), but no more
    /// than an eighth of what is left.
    pub fn keeping_back(self, time: impl FnOnce() -> Duration) -> Self {
        let earlier = |deadline: Instant| {
            deadline - time().min(deadline.saturating_duration_since(Instant::now()) / 8)
        };
        Self { deadline: self.deadline.map(earlier), ..self }
    }

    /// The limits for making the most of a search that has been stopped. Of the limit on time a
    /// moment is always left, and expansions are no longer counted.
    pub fn for_winding_up(self) -> Self {
        let deadline = self.deadline.map(|deadline| deadline.max(Instant::now() + GRACE));
        let renewed = Self { deadline, expansions: u64::MAX, sink: None, ..self };
        match self.check(0) {
            Err(Stop::Interrupted) => {
                Self { interrupt: None, ..renewed }.with_time_limit(GRACE_AFTER_INTERRUPT)
            }
            _ => renewed,
        }
    }

    /// The limits for each of that many `searches` that run at once, and share the memory.
    pub fn shared_by(self, searches: usize) -> Self {
        let is_limited = self.memory != usize::MAX;
        Self {
            memory: if is_limited { self.memory / searches.max(1) } else { self.memory },
            ..self
        }
    }

    /// Stops soon after `flag` is raised, for instance by a Ctrl-C handler.
    pub fn with_interrupt(self, flag: &'a AtomicBool) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    /// Calls `observer` every few thousand states.
    pub fn with_observer(self, observer: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Calls `sink` with each state that a search expands, and with the goal that it ends on.
    pub fn with_sink(self, sink: &'a (dyn Fn(Visit) + Sync)) -> Self {
        Self { sink: Some(sink), ..self }
    }

    /// Whether work that needs `bytes` of memory may go on. Searches call this themselves; it is
    /// public for long preparations outside them.
    pub fn check(&self, bytes: usize) -> Result<(), Stop> {
        if self.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else if bytes > self.memory {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }

    /// Sets `bytes` aside for work outside a search, and returns the limits that are left. Under a
    /// memory limit it also asks the system for them, so that a refusal is an error here and not an
    /// abort later. Work of less than 1 MiB is always let through, and is not counted.
    pub fn reserve(self, bytes: usize) -> Result<Self, Stop> {
        if bytes < SMALL_WORK_BYTES {
            return Ok(self);
        }
        self.check(bytes)?;
        if self.memory == usize::MAX {
            return Ok(self);
        }
        let mut trial = Vec::<u8>::new();
        trial.try_reserve_exact(bytes).map_err(|_| Stop::Memory)?;
        std::hint::black_box(&trial);
        Ok(Self { memory: self.memory - bytes, ..self })
    }

    /// Checks the limits after every successor, for a space in which one can take long.
    pub fn with_frequent_checks(self) -> Self {
        Self { check_every: 1, ..self }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(observer) = self.observer {
            observer(progress);
        }
    }
}

impl fmt::Debug for Monitor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor")
            .field("deadline", &self.deadline)
            .field("memory", &self.memory)
            .field("expansions", &self.expansions)
            .finish_non_exhaustive()
    }
}
