//! A facility solver as people write one, with a switch for each thing that they get wrong.
//!
//! It tries every set of items and tests the result. That is slow, but it builds in none of the
//! reasoning about safety that the exact move generator rests on, and that the mistakes break.

use arrayvec::ArrayVec;
use itertools::Itertools;
use rtg_core::facility::{Direction, Facility, ItemKind, Move, crossings_bound};
use rtg_search::{Cost, Monitor, Space, Stop, astar, bfs};

use super::layout::Layout;
use super::loads::{Loads, Ride, RideOrder};
use super::safety::Safety;
use super::visited::Visited;
use crate::mistakes::filtered::Filtered;
use crate::mistakes::trial::{Printed, Trial};

/// With more ways to fill the elevator than this, even one state takes too long.
const MOST_LOADS: u64 = 1_000_000;

/// How a solver departs from the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) struct FacilitySwitches {
    pub safety: Safety,
    pub loads: Loads,
    /// `None` for a correct visited set.
    pub visited: Option<Visited>,
    pub namesakes: Namesakes,
}

/// What becomes of two generators, or two chips, in a solver that knows them only by their initial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) enum Namesakes {
    StayApart,
    /// Each floor is a set, so they become one item when they meet.
    MergeOnMeeting,
    /// A map holds each item's floor, so the one that is read last takes the other's place.
    MergeAtOnce,
}

impl FacilitySwitches {
    pub const CORRECT: Self = Self {
        safety: Safety::Correct,
        loads: Loads::Correct,
        visited: None,
        namesakes: Namesakes::StayApart,
    };

    /// What a solver with these switches prints for `facility`, in each order that matters.
    pub fn solve(self, facility: &Facility, monitor: &Monitor) -> Vec<Trial> {
        let orders = match self.visited {
            None | Some(Visited::ScoreWindow) => vec![RideOrder::Greedy],
            // What this fault prunes depends on which states were seen before. If none was, it
            // prunes as `Loads::Greedy` does, so that stands for a second order.
            Some(Visited::FirstSizeOfLoad) => {
                let greedy = Self { loads: Loads::Greedy, ..Self::CORRECT };
                return [self, greedy]
                    .map(|switches| switches.solve_in(RideOrder::Greedy, facility, monitor))
                    .into();
            }
            Some(_) => {
                // With more pairs, each order takes longer, so fewer are tried.
                let count = match facility.pairs() {
                    ..=3 => 40,
                    4..=5 => 6,
                    _ => 2,
                };
                (0..count).map(RideOrder::Numbered).collect()
            }
        };
        orders.into_iter().map(|order| self.solve_in(order, facility, monitor)).collect()
    }

    fn solve_in(self, order: RideOrder, facility: &Facility, monitor: &Monitor) -> Trial {
        let solver = PlainSolver::new(facility, self, order)?;
        if self.safety == Safety::ByInitial && solver.initials.iter().all(Option::is_none) {
            return Ok(None);
        }
        let path = match self.visited {
            // With a correct visited set, any exact search gives the same number. A* is quickest.
            None => {
                astar(&solver, |layout: &_| solver.bound(layout), monitor).outcome.into_path()?
            }
            Some(visited) => {
                let search = bfs(&Filtered::new(&solver, visited.filter()), monitor);
                search.outcome.into_path()?.map(|path| path.iter().map(|step| step.state).collect())
            }
        };
        Ok(Some(Printed {
            steps: path.as_ref().map(|path| path.len() as u32 - 1),
            first_illegal_move: path
                .filter(|_| self.namesakes == Namesakes::StayApart)
                .and_then(|path| solver.first_illegal_move(&path)),
        }))
    }
}

struct PlainSolver<'a> {
    facility: &'a Facility,
    switches: FacilitySwitches,
    order: RideOrder,
    start: Layout,
    /// Each pair's initial, if the solver goes by initials and another pair has the same. Only
    /// pairs with the same entry are interchangeable.
    initials: Vec<Option<char>>,
}

impl<'a> PlainSolver<'a> {
    fn new(
        facility: &'a Facility,
        switches: FacilitySwitches,
        order: RideOrder,
    ) -> Result<Self, Stop> {
        let start = Layout::start(facility).ok_or(Stop::Memory)?;
        let items = 2 * u64::from(facility.pairs());
        let seats = u64::from(facility.capacity()).min(items / 2);
        let full_loads = (0..seats).fold(1, |ways, taken| ways * (items - taken) / (taken + 1));
        if full_loads > MOST_LOADS {
            return Err(Stop::Memory);
        }
        let initials = match switches.safety {
            Safety::ByInitial => shared_initials(facility),
            _ => vec![None; start.pairs().len()],
        };
        let mut solver = Self { facility, switches, order, start, initials };
        if switches.namesakes == Namesakes::MergeAtOnce {
            for (pair, kind) in items_of(&start) {
                let floors = solver.namesakes(pair).map(|other| start.floor(other, kind));
                *solver.start.floor_mut(pair, kind) = floors.max().unwrap_or(0);
            }
        }
        Ok(solver)
    }

    /// The pairs whose items can merge with those of `pair`, and that pair itself.
    fn namesakes(&self, pair: u8) -> impl Iterator<Item = u8> {
        let initial = self.initials[usize::from(pair)]
            .filter(|_| self.switches.namesakes != Namesakes::StayApart);
        (0..self.initials.len() as u8).filter(move |&other| {
            other == pair || (initial.is_some() && self.initials[usize::from(other)] == initial)
        })
    }

    /// The heuristic for A*. The `crossings` bound is admissible under any safety test and any
    /// pruning, but not if the elevator may ride empty or if items merge.
    fn bound(&self, layout: &Layout) -> Option<Cost> {
        if self.switches.loads == Loads::MayBeEmpty
            || self.switches.namesakes != Namesakes::StayApart
        {
            return Some(0);
        }
        crossings_bound(layout.totals(), layout.elevator + 1, self.facility.rules())
    }

    /// The moves that this solver makes from `layout`, in its order.
    fn rides(&self, layout: &Layout) -> Vec<Ride> {
        // Of the items that have merged, the first stands for them all.
        let is_first_here = |&(pair, kind): &(u8, ItemKind)| {
            self.namesakes(pair).find(|&other| layout.floor(other, kind) == layout.elevator)
                == Some(pair)
        };
        let here = items_of(layout).filter(is_first_here).collect_vec();
        let mut all = Vec::new();
        for direction in self.order.directions() {
            let elevator = match direction {
                Direction::Up if layout.elevator + 1 < self.facility.floors() => {
                    layout.elevator + 1
                }
                Direction::Down if layout.elevator > 0 => layout.elevator - 1,
                _ => continue,
            };
            let mut rides = Vec::new();
            let empty = Ride { items: ArrayVec::new(), next: layout.with_elevator(elevator) };
            self.add_safe_rides(empty, &here, &mut rides);
            self.switches.loads.prune(direction, &mut rides);
            self.order.sort(direction, &mut rides);
            all.append(&mut rides);
        }
        all
    }

    /// Adds `ride`, and each way to fill it further from the `items`, if it passes the safety test.
    fn add_safe_rides(&self, ride: Ride, items: &[(u8, ItemKind)], rides: &mut Vec<Ride>) {
        if self.switches.safety.passes(&ride.next, &self.initials) {
            rides.push(ride.clone());
        }
        if ride.items.len() == usize::from(self.facility.capacity()) {
            return;
        }
        for (nth, &(pair, kind)) in items.iter().enumerate() {
            let mut fuller = ride.clone();
            fuller.items.push((pair, kind));
            for other in self.namesakes(pair) {
                if ride.next.floor(other, kind) == ride.next.floor(pair, kind) {
                    *fuller.next.floor_mut(other, kind) = ride.next.elevator;
                }
            }
            self.add_safe_rides(fuller, &items[nth + 1..], rides);
        }
    }

    /// `layout` with its interchangeable pairs in rising order.
    fn canonical(&self, mut layout: Layout) -> Layout {
        let pairs = layout.pairs_mut();
        for low in 0..pairs.len() {
            for high in low + 1..pairs.len() {
                if pairs[high] < pairs[low] && self.initials[low] == self.initials[high] {
                    pairs.swap(low, high);
                }
            }
        }
        layout
    }

    /// Replays a `path` of canonical layouts under the real rules.
    fn first_illegal_move(&self, path: &[Layout]) -> Option<String> {
        let mut layout = self.start;
        let mut position = self.facility.start();
        for (number, wanted) in path.iter().enumerate().skip(1) {
            let Ride { items, next } = self
                .rides(&layout)
                .into_iter()
                .find(|ride| self.canonical(ride.next) == *wanted)?;
            let named = items.into_iter().filter_map(|(pair, kind)| {
                self.facility.items().filter(|item| item.kind == kind).nth(pair.into())
            });
            let direction =
                if next.elevator > layout.elevator { Direction::Up } else { Direction::Down };
            let ride = Move::new(direction, named);
            if let Err(violation) = position.apply(&ride) {
                return Some(format!("move {number}, `{ride}`: {violation}"));
            }
            layout = next;
        }
        None
    }
}

/// Each pair's initial, if another pair has the same.
fn shared_initials(facility: &Facility) -> Vec<Option<char>> {
    let generators = facility.items().step_by(2);
    let all = generators.map(|item| item.element.to_string().chars().next()).collect_vec();
    let counts = all.iter().counts();
    all.iter().map(|initial| initial.filter(|_| counts[initial] > 1)).collect()
}

/// Each item's pair and kind.
fn items_of(layout: &Layout) -> impl Iterator<Item = (u8, ItemKind)> + use<> {
    (0..layout.pairs().len() as u8).cartesian_product([ItemKind::Generator, ItemKind::Microchip])
}

impl Space for PlainSolver<'_> {
    type State = Layout;

    fn starts(&self) -> impl Iterator<Item = Layout> {
        std::iter::once(self.canonical(self.start))
    }

    fn is_goal(&self, layout: &Layout) -> bool {
        layout.floors().all(|floor| floor + 1 == self.facility.floors())
    }

    fn successors<E>(
        &self,
        layout: &Layout,
        mut visit: impl FnMut(Layout, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        self.rides(layout).into_iter().try_for_each(|ride| visit(self.canonical(ride.next), 1))
    }
}
