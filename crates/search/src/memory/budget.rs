//! Resource accounting for one search: its statistics, its proven lower bound, and its memory.
//!
//! Every table reserves its memory here before it grows, so a search stops short of the memory
//! limit instead of finding out afterwards.

use std::collections::{BinaryHeap, TryReserveError};

use crate::{Cost, Frontier, Monitor, Outcome, Progress, Search, Space, Stats, Stop, Visit};

/// Progress is reported each time that this many successors have been generated.
const REPORT_EVERY: u64 = 4096;
/// A table starts with room for this many entries, so that most small searches never grow it.
pub(crate) const FIRST_CAPACITY: usize = 200;
/// Tables double up to this size, then grow by an eighth, so that most of the limit gets used.
const DOUBLING_BYTES: usize = 1 << 22;

/// What one search has used and proven so far, to be held against the limits of its monitor.
pub struct Budget<'a> {
    monitor: &'a Monitor<'a>,
    /// The work so far.
    pub stats: Stats,
    bound: Cost,
    bytes: usize,
    other_work: u64,
}

impl<'a> Budget<'a> {
    /// A budget of which that many `bytes` are in use already.
    pub(crate) fn new(monitor: &'a Monitor<'a>, bytes: usize) -> Self {
        Self { monitor, stats: Stats::default(), bound: 0, bytes, other_work: 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Runs `search` and turns an early stop into an outcome with the bound proven by then.
    pub fn run<State>(
        monitor: &'a Monitor<'a>,
        search: impl FnOnce(&mut Self) -> Result<Outcome<State>, Stop>,
    ) -> Search<State> {
        let mut budget = Self::new(monitor, 0);
        let outcome = search(&mut budget)
            .unwrap_or_else(|cause| Outcome::Stopped { cause, lower_bound: budget.bound });
        Search { outcome, stats: budget.stats }
    }

    /// Records that no solution costs less than `bound`.
    #[inline]
    pub fn prove(&mut self, bound: Cost) {
        if bound > self.bound {
            self.bound = bound;
            tracing::debug!(bound, expanded = self.stats.expanded, "lower bound raised");
        }
    }

    /// Tells the monitor's sink of a visit to `state`. Without a sink, this is one untaken branch.
    #[inline]
    pub(crate) fn trace<S: Space>(
        &self,
        space: &S,
        state: &S::State,
        cost: Cost,
        bound: Option<Cost>,
        frontier: impl Fn() -> Frontier,
    ) {
        if let Some(sink) = self.monitor.sink {
            sink(Visit { state: &space.describe(state), cost, bound, frontier: &frontier });
        }
    }

    /// Counts an expansion, unless the last one allowed has been made.
    #[inline]
    pub fn count_expansion(&mut self) -> Result<(), Stop> {
        if self.stats.expanded >= self.monitor.expansions {
            return Err(Stop::Expansions);
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// Counts a successor, and now and then checks the limits and reports progress.
    #[inline]
    pub fn count_successor(&mut self) -> Result<(), Stop> {
        self.stats.generated += 1;
        if self.is_check_due(self.stats.generated) { self.poll() } else { Ok(()) }
    }

    /// Counts a piece of work that is no successor, and checks the limits as often as for those.
    #[inline]
    pub fn check_now_and_then(&mut self) -> Result<(), Stop> {
        self.other_work += 1;
        if self.is_check_due(self.other_work) { self.check() } else { Ok(()) }
    }

    /// Checks the limits now.
    pub fn check(&self) -> Result<(), Stop> {
        self.monitor.check(self.bytes)
    }

    #[inline]
    fn is_check_due(&self, count: u64) -> bool {
        count & (self.monitor.check_every - 1) == 0
    }

    #[cold]
    fn poll(&self) -> Result<(), Stop> {
        if self.stats.generated.is_multiple_of(REPORT_EVERY) {
            self.monitor.report(Progress { expanded: self.stats.expanded, bound: self.bound });
        }
        self.check()
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.monitor.memory
    }

    /// Counts `bytes` more as in use, or fails if that would exceed the memory limit.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = self.bytes.saturating_add(bytes);
        if total > self.monitor.memory {
            return Err(Stop::Memory);
        }
        self.bytes = total;
        self.stats.peak_bytes = self.stats.peak_bytes.max(total);
        Ok(())
    }

    /// Drops a `buffer` that was filled by [`push`](Self::push).
    pub fn free<T>(&mut self, buffer: Vec<T>) {
        self.release(buffer.capacity() * size_of::<T>());
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes -= bytes;
    }

    /// Adds `item` to `buffer`, within the memory limit.
    #[inline]
    pub fn push<T>(&mut self, buffer: &mut impl Buffer<T>, item: T) -> Result<(), Stop> {
        if buffer.len() == buffer.capacity() {
            self.grow(buffer)?;
        }
        buffer.push(item);
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, buffer: &mut impl Buffer<T>) -> Result<(), Stop> {
        let held = buffer.capacity();
        let more = if held * size_of::<T>() < DOUBLING_BYTES { held } else { held / 8 };
        let more = more.max(FIRST_CAPACITY);
        self.reserve(more * size_of::<T>())?;
        buffer.try_reserve_exact(more).map_err(|_| Stop::Memory)
    }
}

/// A collection whose growth the budget controls.
pub trait Buffer<T> {
    fn len(&self) -> usize;
    fn capacity(&self) -> usize;
    fn try_reserve_exact(&mut self, more: usize) -> Result<(), TryReserveError>;
    fn push(&mut self, item: T);
}

macro_rules! buffer {
    ($collection:ident $(, $bound:ident)?) => {
        impl<T $(: $bound)?> Buffer<T> for $collection<T> {
            fn len(&self) -> usize {
                self.len()
            }
            fn capacity(&self) -> usize {
                self.capacity()
            }
            fn try_reserve_exact(&mut self, more: usize) -> Result<(), TryReserveError> {
                self.try_reserve_exact(more)
            }
            fn push(&mut self, item: T) {
                self.push(item);
            }
        }
    };
}

buffer!(Vec);
buffer!(BinaryHeap, Ord);
