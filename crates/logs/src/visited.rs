//! The distinct states of a log, each with its cheapest visit.

use std::hash::Hash;

use hashbrown::HashMap;
use rtg_search::Cost;

use crate::oracle::Remaining;

/// The memory of an entry of a hash map, as a multiple of its size.
const MAP_OVERHEAD: usize = 3;

/// The cheapest visit to a state.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub cost: Cost,
    pub line: usize,
}

pub(crate) struct Record<State> {
    pub state: State,
    pub best: Option<Arrival>,
    /// The cost from the state to the goal, once it has been needed.
    pub remaining: Option<Remaining>,
    /// The number of ways in which the log has written the state.
    texts: u64,
}

pub(crate) struct Visited<State> {
    /// The states, in the order in which the log first mentions them.
    pub records: Vec<Record<State>>,
    by_state: HashMap<State, usize>,
    /// The index for each text so far, so that a text that comes again need not be parsed again.
    by_text: HashMap<Box<str>, usize>,
    text_bytes: usize,
    pub visits: u64,
}

impl<State: Clone + Eq + Hash> Visited<State> {
    pub fn new() -> Self {
        Self {
            records: Vec::new(),
            by_state: HashMap::new(),
            by_text: HashMap::new(),
            text_bytes: 0,
            visits: 0,
        }
    }

    pub fn find_text(&self, text: &str) -> Option<usize> {
        self.by_text.get(text).copied()
    }

    /// The cheapest visit to `state`, if there is one.
    pub fn arrival(&self, state: &State) -> Option<Arrival> {
        self.records[*self.by_state.get(state)?].best
    }

    /// The states that were visited, each with its cheapest visit.
    pub fn reached(&self) -> impl DoubleEndedIterator<Item = (&State, Arrival)> {
        self.records.iter().filter_map(|record| Some((&record.state, record.best?)))
    }

    /// Adds a new `text`, and returns the index of its `state`.
    pub fn add(&mut self, text: &str, state: State) -> usize {
        let index = *self.by_state.entry(state).or_insert_with_key(|state| {
            let state = state.clone();
            self.records.push(Record { state, best: None, remaining: None, texts: 0 });
            self.records.len() - 1
        });
        self.by_text.insert(text.into(), index);
        self.records[index].texts += 1;
        self.text_bytes += text.len();
        index
    }

    pub fn texts(&self) -> u64 {
        self.by_text.len() as u64
    }

    pub fn bytes(&self) -> usize {
        let each_state = size_of::<Record<State>>() + size_of::<(State, usize)>();
        let entries =
            self.records.len() * each_state + self.by_text.len() * size_of::<(Box<str>, usize)>();
        MAP_OVERHEAD * entries + self.text_bytes
    }

    /// The most visits that a search with a visited set can have made: one for each move of each
    /// state that it has expanded. The states with the highest cost count as not yet expanded,
    /// since their successors would cost more still.
    pub fn most_visits(&self, moves: impl Fn(&State) -> u64) -> u64 {
        let highest = self.reached().map(|(_, arrival)| arrival.cost).max();
        let expanded = self
            .records
            .iter()
            .filter(|record| record.best.is_none_or(|best| Some(best.cost) < highest));
        let moves = expanded.map(|record| record.texts.saturating_mul(moves(&record.state)));
        // A state may be logged both when it is queued and when it is taken.
        moves.fold(self.texts(), u64::saturating_add)
    }
}
