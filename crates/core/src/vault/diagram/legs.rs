//! The length of a leg while any given keys are still to be collected.
//!
//! Such a key shuts its doors. It also shuts its own cell: in the order in which a walk really
//! picks its keys up, no leg crosses a later one.
//!
//! There are too many sets of keys to search the maze for each. But a shortest route stays shortest
//! until a key that it *needs* is shut. So a look-up starts with nothing shut, and shuts one needed
//! key at a time until the route needs no shut key. Few sets are met that way, and each is searched
//! once, for the routes from all points.

use rtg_search::{Budget, Cost, Stop};
use rustc_hash::FxHashMap;

use crate::vault::graph::key_map::{KeyMap, POINTS, Point};
use crate::vault::model::keys::{ByKey, Key, KeySet};

/// All keys in the order of their collection, and the steps of that plan.
pub(super) struct Tour {
    pub keys: Vec<Key>,
    pub steps: Cost,
}

#[derive(Clone, Copy)]
pub(super) struct Route {
    pub steps: Cost,
    /// The keys that it crosses, and those of its doors.
    pub needs: KeySet,
}

/// An index into the list of tables.
type TableId = u32;

/// The shortest routes to one key while some keys are shut.
struct Table {
    shut: KeySet,
    from: [Option<Route>; POINTS],
    /// The table in which one more key is shut, once it has been asked for.
    with_shut: ByKey<Option<TableId>>,
}

pub(super) struct Legs<'a> {
    pub map: &'a KeyMap,
    pub start: Point,
    /// For each key, those that come after it in every plan.
    pub successors: ByKey<KeySet>,
    /// For each key, the nearest other with all doors open, if there is another.
    pub nearest: ByKey<KeySet>,
    tables: Vec<Table>,
    ids: FxHashMap<(Key, KeySet), TableId>,
    all_open: ByKey<TableId>,
}

impl<'a> Legs<'a> {
    pub fn new(map: &'a KeyMap, start: Point, budget: &mut Budget) -> Result<Self, Stop> {
        let mut legs = Self {
            map,
            start,
            successors: ByKey::default(),
            nearest: ByKey::default(),
            tables: Vec::new(),
            ids: FxHashMap::default(),
            all_open: ByKey::default(),
        };
        for key in map.keys {
            legs.successors[key] = map.keys - map.predecessors.clear_of(key.into());
            let others = (map.keys - key).into_iter();
            let nearest = others.min_by_key(|&other| map.distance(other.into(), key));
            legs.nearest[key] = nearest.into_iter().collect();
            legs.all_open[key] = legs.table(key, KeySet::EMPTY, budget)?;
        }
        Ok(legs)
    }

    /// The shortest route between two points while the keys `shut` are still to be collected.
    #[inline]
    pub fn route(
        &mut self,
        from: Point,
        to: Key,
        shut: KeySet,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        let mut id = self.all_open[to];
        loop {
            let table = &self.tables[id as usize];
            let route = table.from[from.index()];
            let Some(key) = route.and_then(|route| (route.needs & shut).first()) else {
                return Ok(route);
            };
            id = match table.with_shut[key] {
                Some(next) => next,
                None => {
                    let next = self.table(to, table.shut | key, budget)?;
                    *self.tables[id as usize].with_shut[key].insert(next)
                }
            };
        }
    }

    /// The table of the routes `to` a key, which is made if there is none yet.
    #[cold]
    fn table(&mut self, to: Key, shut: KeySet, budget: &mut Budget) -> Result<TableId, Stop> {
        if let Some(&id) = self.ids.get(&(to, shut)) {
            return Ok(id);
        }
        if self.map.site_paths.is_slow() {
            budget.check()?;
        }
        let id = self.tables.len() as TableId;
        let table = Table { shut, from: self.routes(to, shut), with_shut: ByKey::default() };
        budget.push(&mut self.tables, table)?;
        self.ids.insert((to, shut), id);
        Ok(id)
    }

    /// Only the core is searched. The keys and doors in a key's own tree are its predecessors, and
    /// it is for the caller to see that those come first.
    fn routes(&self, to: Key, shut: KeySet) -> [Option<Route>; POINTS] {
        let KeyMap { keys, trees, site_paths, .. } = self.map;
        let goal = trees.key_locations[to];
        let paths = site_paths.avoiding(goal.site, shut, shut & trees.core_keys);
        let mut routes = [None; POINTS];
        for from in keys.into_iter().map(Point::from).chain([self.start]) {
            let location = self.map.location(from);
            let path = paths[usize::from(location.site)];
            routes[from.index()] = if location.site == goal.site {
                Some(Route { steps: trees.within_site(location, to), needs: KeySet::EMPTY })
            } else {
                path.exists().then(|| Route {
                    steps: location.depth + path.length + goal.depth,
                    needs: path.doors | (path.passes & trees.core_keys),
                })
            };
        }
        routes
    }

    /// The steps to the farthest key with all doors open. No plan is shorter.
    pub fn farthest_key(&self) -> Cost {
        self.map.keys.into_iter().map(|key| self.map.distance(self.start, key)).max().unwrap_or(0)
    }

    /// The plan that always goes for the nearest key.
    pub fn nearest_first(&mut self, budget: &mut Budget) -> Result<Option<Tour>, Stop> {
        let mut at = self.start;
        let mut left = self.map.keys;
        let mut tour = Tour { keys: Vec::new(), steps: 0 };
        while !left.is_empty() {
            let mut options = Vec::new();
            for key in self.map.ready_among(left) {
                options.extend(self.route(at, key, left, budget)?.map(|route| (route.steps, key)));
            }
            let Some((steps, key)) = options.into_iter().min() else { return Ok(None) };
            tour.keys.push(key);
            tour.steps += steps;
            at = key.into();
            left -= key;
        }
        Ok(Some(tour))
    }
}
