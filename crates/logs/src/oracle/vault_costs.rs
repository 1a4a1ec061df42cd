//! The least cost of a vault's state, for any cells and any keys.
//!
//! Right solvers walk over a key without taking it, take several in one leg, or stop between two
//! keys. So a play may pick up a key or leave it, and a state is judged by all such plays.
//!
//! An *anchor* is a state with every robot on a landmark, for which the cost of some play is known.
//! That play, followed by a walk of each robot, proves that a cost is possible. This settles nearly
//! every line of a log, since the line's parent is an anchor. If it does not, the maze is explored
//! with only the keys of that line's state in it. A cheapest play picks those keys up whenever it
//! passes them, and ends with a walk of each robot. So once the goals of that maze are anchors, the
//! cheapest anchor and walks give the least cost.

use arrayvec::ArrayVec;
use hashbrown::{HashMap, HashSet};
use itertools::{EitherOrBoth, Itertools};
use rtg_search::{Cost, Graph, Monitor, Stop};

use rtg_core::vault::KeySet;
use rtg_core::vault::{Cell, MAX_ROBOTS};
use rtg_core::vault::{LandmarkSpace, Landmarks};

/// For a state with more keys than this, the maze is first explored with all its keys. That takes
/// about as long, and serves every later state too.
const FEW_KEYS: u32 = 8;

/// The robots' cells in rising order, since no rule tells robots apart. `None` is for one that is
/// done and may be anywhere.
pub(crate) type Places = ArrayVec<Option<Cell>, MAX_ROBOTS>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct VaultState {
    pub places: Places,
    pub held: KeySet,
}

impl VaultState {
    pub fn new(places: impl IntoIterator<Item = Option<Cell>>, held: KeySet) -> Self {
        let mut places: Places = places.into_iter().collect();
        places.sort_unstable();
        Self { places, held }
    }
}

/// The places of `from` and of `to`, without those that both have.
pub(crate) fn differences(from: &[Option<Cell>], to: &[Option<Cell>]) -> [Places; 2] {
    let mut differences = [Places::new(), Places::new()];
    for place in from.iter().merge_join_by(to, Ord::cmp) {
        match place {
            EitherOrBoth::Left(&place) => differences[0].push(place),
            EitherOrBoth::Right(&place) => differences[1].push(place),
            EitherOrBoth::Both(..) => {}
        }
    }
    differences
}

pub(crate) struct Costs<'a> {
    landmarks: &'a Landmarks<'a>,
    monitor: &'a Monitor<'a>,
    anchors: HashMap<KeySet, Vec<(Places, Cost)>>,
    /// The number of anchors, over all sets of keys.
    count: usize,
    /// The sets of keys that the maze has been explored with.
    explored: HashSet<KeySet>,
}

impl<'a> Costs<'a> {
    pub fn new(landmarks: &'a Landmarks<'a>, monitor: &'a Monitor<'a>) -> Self {
        let start = landmarks.grid().robots.iter().copied().map(Some).collect();
        let anchors = HashMap::from([(KeySet::EMPTY, vec![(start, 0)])]);
        Self { landmarks, monitor, anchors, count: 1, explored: HashSet::new() }
    }

    pub fn bytes(&self) -> usize {
        2 * self.count * size_of::<(Places, Cost)>()
    }

    /// The least cost of a play to `state`, or any cost of one that is at most `claimed`.
    pub fn of(&mut self, state: &VaultState, claimed: Cost) -> Result<Option<Cost>, Stop> {
        let is_enough = |cost: &Cost| *cost <= claimed;
        if let Some(cost) = self.by_last_pickup(state, claimed).filter(is_enough) {
            if state.places.iter().flatten().all(|&cell| self.landmarks.index(cell).is_some()) {
                self.add(state.held, state.places.clone(), cost);
            }
            return Ok(Some(cost));
        }
        let whole = (state.held.len() > FEW_KEYS).then_some(self.landmarks.grid().keys);
        for wanted in whole.into_iter().chain([state.held]) {
            let by_one_robot = self.by_walks(state, 1, claimed).filter(is_enough);
            let cost = by_one_robot.or_else(|| self.by_walks(state, MAX_ROBOTS, claimed));
            if cost.is_some_and(|cost| is_enough(&cost)) {
                return Ok(cost);
            }
            self.explore(wanted)?;
        }
        let least = self.by_walks(state, MAX_ROBOTS, claimed);
        self.monitor.check(0).map(|()| least)
    }

    fn add(&mut self, held: KeySet, places: Places, cost: Cost) {
        let anchors = self.anchors.entry(held).or_default();
        match anchors.iter_mut().find(|(known, _)| *known == places) {
            Some((_, known)) => *known = cost.min(*known),
            None => {
                anchors.push((places, cost));
                self.count += 1;
            }
        }
    }

    /// Makes anchors of the states of the maze that has only the `wanted` keys.
    fn explore(&mut self, wanted: KeySet) -> Result<(), Stop> {
        if !self.explored.insert(wanted) {
            return Ok(());
        }
        let space = LandmarkSpace { landmarks: self.landmarks, wanted };
        let graph = Graph::explore(&space, &self.monitor.reserve(self.bytes())?)?;
        for id in graph.ids() {
            let state = graph.state(id);
            let places = state.robots.as_slice().iter().copied().sorted().map(Some).collect();
            self.add(state.held, places, graph.depth(id).unwrap_or(Cost::MAX));
        }
        Ok(())
    }

    /// The cost of a play that ends with the pickup of a key, where a robot stands or has finished.
    fn by_last_pickup(&self, state: &VaultState, claimed: Cost) -> Option<Cost> {
        let grid = self.landmarks.grid();
        let pickups = state.places.iter().enumerate().flat_map(|(robot, place)| {
            let keys = place.map_or(state.held, |cell| grid.keys_on([cell]) & state.held);
            keys.into_iter().map(move |key| (robot, key))
        });
        let costs = pickups.filter_map(|(robot, key)| {
            let mut places = state.places.clone();
            places[robot] = Some(grid.key_cells[key]);
            self.by_walks(&VaultState::new(places, state.held - key), 1, claimed)
        });
        least_or_enough(costs, claimed)
    }

    /// The cost of a play to an anchor with the keys of `state`, followed by walks of at most that
    /// many `walkers`.
    fn by_walks(&self, state: &VaultState, walkers: usize, claimed: Cost) -> Option<Cost> {
        let cost = |(anchor, cost): &(Places, Cost)| {
            let [from, to] = differences(anchor, &state.places);
            if to.iter().flatten().count() > walkers {
                return None;
            }
            cost.checked_add(self.walks(&from, &to, state.held)?)
        };
        // Sharing out many walks is slow. If a limit cuts it short, `of` reports that.
        let has_time = |_: &_| walkers == 1 || self.monitor.check(0).is_ok();
        let anchors = self.anchors.get(&state.held)?.iter().take_while(has_time);
        least_or_enough(anchors.filter_map(cost), claimed)
    }

    /// The fewest steps that get some robot `from` each landmark `to` each place.
    fn walks(&self, from: &[Option<Cell>], to: &[Option<Cell>], open: KeySet) -> Option<Cost> {
        // The robots that are done come first, and need no walk.
        let [earlier @ .., Some(last)] = to else { return Some(0) };
        let by_robot = |robot: usize| {
            let steps = self.landmarks.steps(from[robot]?, *last, open)?;
            let mut others: Places = from.iter().copied().collect();
            others.remove(robot);
            Some(steps + self.walks(&others, earlier, open)?)
        };
        (0..from.len()).filter_map(by_robot).min()
    }
}

/// The first of the `costs` that is at most `claimed`, or else the least.
fn least_or_enough(costs: impl Iterator<Item = Cost>, claimed: Cost) -> Option<Cost> {
    costs.take_while_inclusive(|&cost| cost > claimed).min()
}
