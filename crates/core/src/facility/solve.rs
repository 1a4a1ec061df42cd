//! Solves a facility: by one look-up where its rules have a distance table, else by search.

use rtg_search::{Guide, Monitor, Search, Stop, diving_astar};
use web_time::Instant;

use super::canonical::census::Census;
use super::heuristic::carry::carry;
use super::heuristic::crossings::crossings;
use super::heuristic::exact::table::Table;
use super::heuristic::walls::walls;
use super::method::FacilityMethod;
use super::model::building::Rules;
use super::model::facility::Facility;
use super::model::item::Move;
use super::model::position::Position;
use super::plan::{FacilityPlan, descend, loads_along};
use super::space::facility_space::FacilitySpace;
use super::space::guide::WallsGuide;
use super::space::selection::{FacilitySpaceVisitor, on_censuses};
use super::unsolvable::why_unsolvable;
use crate::common::solved::Solved;
use crate::{Algorithm, Answer, Heuristic, Method, MethodError, Technique};

impl Facility {
    /// The answer if a microchip fries before the first move and that is not allowed.
    pub(crate) fn unsafe_start(&self) -> Option<Answer> {
        if self.allow_unsafe_start || self.census().is_safe(self.rules.floors) {
            return None;
        }
        self.start().frying().map(|frying| Answer::UnsafeStart { reason: frying.to_string() })
    }
}

pub(crate) fn solve<'a>(
    facility: &'a Facility,
    method: &Method,
    monitor: &Monitor,
) -> Result<Solved<FacilityPlan<'a>>, MethodError> {
    let rules = facility.rules;
    let checked = FacilityMethod::of(*method, rules)?;
    if let Some(answer) = facility.unsafe_start() {
        return Ok(Solved::without_search(answer, Technique::SafetyCheck));
    }
    let (method, heuristic) = match checked {
        FacilityMethod::LookUp(table) => return Ok(look_up(facility, table)),
        FacilityMethod::Diving => (method.with_algorithm(Algorithm::Diving), Heuristic::Walls),
        FacilityMethod::Search(heuristic) => (*method, heuristic),
    };
    let start = Instant::now();
    let searcher = Searcher { rules, method, heuristic, monitor };
    let search = facility.on_space(method.symmetry, searcher)?;
    let technique = Technique::Search(method.with_pruning(true).searched_with(heuristic));
    let solved = Solved::of(search, technique, || why_unsolvable(facility));
    Ok(Solved {
        time: start.elapsed(),
        ..solved.map_plan(|path| FacilityPlan::from_path(facility, &path))
    })
}

fn look_up<'a>(facility: &'a Facility, table: Table) -> Solved<FacilityPlan<'a>> {
    let start = facility.census();
    let Some(steps) = table.distance(&start) else {
        let reason = why_unsolvable(facility);
        return Solved::without_search(Answer::Unsolvable { reason }, Technique::Table);
    };
    let mut solution = Solved::without_search(Answer::Solved { steps }, Technique::Table);
    solution.stats.start_bound = Some(steps);
    solution.plan = Some(FacilityPlan::from_table(facility));
    solution
}

/// The fewest moves from `census` to the goal by the fastest method, or `None` if there is no way.
pub(crate) fn distance(
    census: &Census,
    rules: Rules,
    monitor: &Monitor,
) -> Result<Option<u32>, Stop> {
    if let Some(table) = Table::of(rules) {
        return Ok(table.distance(census));
    }
    Ok(shortest_path(census, rules, monitor)?.map(|path| path.len() as u32 - 1))
}

/// The censuses of a best plan from `census`, by the fastest search.
fn shortest_path(
    census: &Census,
    rules: Rules,
    monitor: &Monitor,
) -> Result<Option<Vec<Census>>, Stop> {
    let method = Method::default().with_algorithm(Algorithm::Diving);
    let searcher = Searcher { rules, method, heuristic: Heuristic::Walls, monitor };
    on_censuses(census, rules, searcher).outcome.into_path()
}

impl<'a> Position<'a> {
    /// The fewest moves from here to the goal, or `None` if there is no way. With three or four
    /// floors and a capacity of 2 this is a look-up; otherwise it is a search, which the `monitor`
    /// can stop. Only the positions after this one have to be safe; [`frying`](Self::frying) tests
    /// this one.
    pub fn distance(&self, monitor: &Monitor) -> Result<Option<u32>, Stop> {
        distance(&self.census(), self.facility.rules, monitor)
    }

    /// An optimal plan from here, or `None` if there is no way. The whole of it is held in memory;
    /// [`Solution::plan`](crate::Solution::plan) streams one from the start.
    pub fn best_plan(&self, monitor: &Monitor) -> Result<Option<Vec<Move<'a>>>, Stop> {
        let census = self.census();
        let rules = self.facility.rules;
        if let Some(table) = Table::of(rules) {
            let spell_out = |steps| self.spell_out(descend(census, rules), steps as usize, monitor);
            return table.distance(&census).map(spell_out).transpose();
        }
        let Some(path) = shortest_path(&census, rules, monitor)? else { return Ok(None) };
        self.spell_out(loads_along(&path, rules), path.len() - 1, monitor).map(Some)
    }
}

/// What a `heuristic` says is left from `census`, or `None` if it sees a dead end.
#[inline]
pub fn estimate(heuristic: Heuristic, census: &Census, rules: Rules) -> Option<u32> {
    match heuristic {
        Heuristic::Carry => carry(census, rules),
        Heuristic::Crossings => crossings(census, rules),
        Heuristic::Walls => walls(census, rules),
        Heuristic::Exact => Table::of(rules)?.distance(census),
        _ => Some(0),
    }
}

struct Searcher<'a> {
    rules: Rules,
    method: Method,
    heuristic: Heuristic,
    monitor: &'a Monitor<'a>,
}

impl FacilitySpaceVisitor for Searcher<'_> {
    type Output = Search<Census>;

    fn visit(self, space: impl FacilitySpace) -> Search<Census> {
        let guide = WallsGuide::new(&space, self.rules);
        let bound = |state: &_| match self.heuristic {
            // A blind search is spared the unpacking of each state.
            Heuristic::None => Some(0),
            // The guide remembers the walls that it has met.
            Heuristic::Walls => guide.deferred_bound(state),
            heuristic => estimate(heuristic, &space.census(state), self.rules),
        };
        let search = if self.method.algorithm == Algorithm::Diving {
            let quick_bound = |state: &_| crossings(&space.census(state), self.rules);
            diving_astar(&space, quick_bound, &guide, self.monitor)
        } else {
            self.method.run(&space, bound, self.monitor)
        };
        Search { outcome: search.outcome.map(|state| space.census(&state)), stats: search.stats }
    }
}
