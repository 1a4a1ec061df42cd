//! The oracle for a facility, which looks states up in the graph of all its censuses.
//!
//! A state that is shown as counts, or without the elevator, may be any of several censuses. A line
//! about it is only false if it is false of them all.

use itertools::Itertools;
use rtg_search::{Cost, Monitor, Stop};

use crate::oracle::{BestMove, Oracle, Remaining, Unread};
use crate::read::entry::{Claim, LINE_HELP, LogEntry};
use crate::report::{Fault, LogOptions};
use rtg_core::ReadError;
use rtg_core::enumerate::CensusGraph;
use rtg_core::facility::Census;
use rtg_core::facility::Facility;
use rtg_core::facility::FloorPicture;
use rtg_core::facility::Position;
use rtg_core::facility::{Direction, ItemKind};
use rtg_core::facility::{Item, Move};
use rtg_core::text::english::count;
use rtg_core::text::position::convention::{Convention, ListFormat, Misfit, how_it_differs};
use rtg_core::text::position::observation::Observation;
use rtg_core::text::position::value::ValueParser;
use rtg_core::text::position::written::WrittenPosition;

/// States are drawn with a letter for each element.
const MOST_PAIRS_DRAWN: u32 = 26;

pub(crate) struct FacilityOracle<'a> {
    facility: &'a Facility,
    formats: &'a [ListFormat],
    monitor: &'a Monitor<'a>,
    /// The graph is only explored once the log has turned out to be for this facility.
    censuses: Option<CensusGraph>,
}

impl<'a> FacilityOracle<'a> {
    pub fn new(facility: &'a Facility, options: &'a LogOptions, monitor: &'a Monitor<'a>) -> Self {
        Self { facility, formats: &options.formats, monitor, censuses: None }
    }

    fn censuses(&mut self) -> Result<&CensusGraph, Stop> {
        let censuses = match self.censuses.take() {
            Some(known) => known,
            None => {
                CensusGraph::explore(&self.facility.census(), self.facility.rules(), self.monitor)?
            }
        };
        Ok(self.censuses.insert(censuses))
    }

    /// The graph, and the censuses in it that look like `state`.
    fn matches(&mut self, state: &Observation) -> Result<(&CensusGraph, Vec<u32>), Stop> {
        let censuses = self.censuses()?;
        let fits = |&id: &u32| state.fits(&Observation::of_census(&censuses.census(id)));
        let ids = match state.census() {
            Some(census) => censuses.find(&census).into_iter().collect(),
            None => censuses.graph.ids().filter(fits).collect(),
        };
        Ok((censuses, ids))
    }

    fn shown(&self, entry: &LogEntry) -> Result<WrittenPosition, ReadError> {
        let nodes = ValueParser::default().line(&mut { entry.state })?;
        let unknown =
            || ReadError::syntax("this is no position in a known form").with_help(LINE_HELP);
        WrittenPosition::on_line(&nodes, self.facility)?.ok_or_else(unknown)
    }

    fn position(&self, census: &Census) -> Position<'a> {
        Position::new(self.facility, census.elevator(), census.placements().collect())
    }
}

fn letter(element: u32) -> String {
    let letter = char::from_u32('A' as u32 + element).filter(|_| element < MOST_PAIRS_DRAWN);
    letter.map_or_else(|| element.to_string(), String::from)
}

fn label(item: &Item) -> String {
    format!("{}{}", letter(item.element.index()), item.kind.letter())
}

fn draw(position: &Position) -> Vec<String> {
    let pairs = position.facility().pairs();
    if pairs > MOST_PAIRS_DRAWN {
        return vec![position.census().to_string()];
    }
    let picture = FloorPicture::with_names((0..pairs).map(letter));
    picture.draw(position).lines().map(str::to_owned).collect()
}

fn draw_after<'a>(position: &Position<'a>, ride: &Move<'a>) -> Vec<String> {
    let mut after = position.clone();
    after.apply(ride).map_or_else(|_| Vec::new(), |()| draw(&after))
}

/// `2 generators and 1 microchip`.
fn load_in_words(items: [u32; 2]) -> String {
    let kinds = ItemKind::BOTH.into_iter().zip(items).filter(|&(_, items)| items > 0);
    kinds.map(|(kind, items)| count(items, &kind.to_string())).join(" and ")
}

fn move_in_words(ride: &Move, from: u8) -> String {
    let load = ItemKind::BOTH
        .map(|kind| ride.items.iter().filter(|item| item.kind == kind).count() as u32);
    let items = ride.items.iter().map(label).join(" ");
    let direction = ride.direction;
    let load = load_in_words(load);
    format!("`{direction} {items}`, which takes {load} {direction} from floor {from}")
}

impl Oracle for FacilityOracle<'_> {
    type Convention = Convention;
    type State = Observation;

    fn conventions(&self, first: &LogEntry) -> Result<Vec<(Convention, String)>, ReadError> {
        let shown = self.shown(first)?;
        let conventions = Convention::all(&shown, self.facility, self.formats);
        let start = Observation::of_census(&self.facility.census());
        let is_start = |convention: &Convention| {
            convention.observe(&shown, self.facility).is_ok_and(|own| own.fits(&start))
        };
        let mut fitting = conventions.iter().copied().filter(is_start).collect_vec();
        Convention::prefer_shown_elevator(&mut fitting, |_, _| false);
        if !fitting.is_empty() {
            return Ok(fitting
                .into_iter()
                .map(|convention| (convention, convention.to_string()))
                .collect());
        }
        Err(match how_it_differs(&shown, &conventions, &start, self.facility) {
            Ok(difference) => ReadError::inconsistent("the first visit is not the puzzle's start").with_help(format!(
                "{difference}. If your solver has this input and counts floors upwards, check its parser: does it \
                 confuse two elements with the same initial, or misread a floor?"
            )),
            Err(doubt) => ReadError::inconsistent("the first visit cannot be read as the puzzle's start")
                .with_help(format!("{doubt}; the start is `{}`", self.facility.census())),
        })
    }

    fn read(&self, convention: Convention, entry: &LogEntry) -> Result<Observation, Unread> {
        convention.observe(&self.shown(entry)?, self.facility).map_err(|misfit| match misfit {
            Misfit::Damaged(reason) => Unread::Damaged(reason),
            Misfit::Unreadable(has) => {
                ReadError::inconsistent(format!("this position {has}")).into()
            }
        })
    }

    fn begins_other_search(&self, convention: Convention, entry: &LogEntry) -> bool {
        entry.claim == Claim::Reached(0) && self.read(convention, entry).is_err()
    }

    fn broken_rule(&self, state: &Observation) -> Option<(Fault, String)> {
        let frying = self.position(&state.pairs?).frying()?;
        let [chip, generator] =
            [frying.microchip, frying.generator].map(|element| letter(element.index()));
        let reason = format!(
            "on floor {}, the generator {generator}G fries the microchip {chip}M, whose own \
             generator is on floor {}",
            frying.floor, frying.shield_floor
        );
        Some((Fault::UnsafeState, reason))
    }

    fn cost_of(&mut self, state: &Observation, _: Cost) -> Result<Option<Cost>, Stop> {
        let (censuses, ids) = self.matches(state)?;
        Ok(ids.into_iter().filter_map(|id| censuses.graph.depth(id)).min())
    }

    fn remaining(&mut self, state: &Observation) -> Result<Remaining, Stop> {
        let (censuses, ids) = self.matches(state)?;
        Ok(Remaining::over(&ids.into_iter().map(|id| censuses.graph.remaining(id)).collect_vec()))
    }

    fn optimum(&mut self) -> Result<Option<Cost>, Stop> {
        Ok(self.censuses()?.graph.remaining(0))
    }

    fn is_goal(&self, state: &Observation) -> bool {
        state.is_goal(self.facility.floors())
    }

    fn best_moves(&mut self, state: &Observation) -> Result<Vec<BestMove<Observation>>, Stop> {
        let (censuses, ids) = self.matches(state)?;
        let total = |id| Some(censuses.graph.depth(id)? + censuses.graph.remaining(id)?);
        let Some((_, nearest)) = ids.into_iter().filter_map(|id| Some((total(id)?, id))).min()
        else {
            return Ok(Vec::new());
        };
        let census = censuses.census(nearest);
        let left = censuses.graph.remaining(nearest);
        let position = self.position(&census);
        let moves = position.moves_with_censuses();
        let censuses = self.censuses()?;
        let left_after = |next: &Census| Some(censuses.graph.remaining(censuses.find(next)?)? + 1);
        let best = moves.into_iter().filter(|(_, next)| left.is_some() && left_after(next) == left);
        let as_shown = |Observation { elevator, counts, pairs }| Observation {
            elevator: state.elevator.and(elevator),
            counts,
            pairs: state.pairs.and(pairs),
        };
        let best_move = |(ride, next)| BestMove {
            words: move_in_words(&ride, census.elevator() + 1),
            cost: 1,
            picture: draw_after(&position, &ride),
            next: as_shown(Observation::of_census(&next)),
        };
        Ok(best.map(best_move).collect())
    }

    fn illegal_move(
        &self,
        from: &Observation,
        to: &Observation,
        steps: Cost,
    ) -> Option<(u32, String)> {
        let here = from.elevator?;
        let there = to.elevator?;
        let counts_on = |floor: u8| [from, to].map(|state| state.counts[usize::from(floor)]);
        let others_stay = (0..self.facility.floors())
            .filter(|&floor| floor != here && floor != there)
            .all(|floor| counts_on(floor).iter().all_equal());
        if steps != 1 || here == there || !others_stay {
            return None;
        }
        let [before, after] = counts_on(there);
        let load = [after[0].checked_sub(before[0])?, after[1].checked_sub(before[1])?];
        let items = load[0] + load[1];
        let carrying =
            if items == 0 { "empty".to_owned() } else { format!("with {}", load_in_words(load)) };
        let direction = Direction::between(here, there);
        let words = format!(
            "the elevator goes {direction} {carrying}, from floor {} to floor {}",
            here + 1,
            there + 1
        );
        let broken_rules =
            [items == 0, items > self.facility.capacity().into(), here.abs_diff(there) > 1];
        Some((broken_rules.into_iter().map(u32::from).sum(), words))
    }

    fn only_difference(&self, first: &Observation, second: &Observation) -> Option<&'static str> {
        match (first.elevator == second.elevator, first.pairs == second.pairs) {
            _ if first.counts != second.counts => None,
            (false, true) => Some("the elevator's floor"),
            (true, false) => Some("which chip goes with which generator"),
            _ => None,
        }
    }

    fn states_up_to_renaming(&self) -> Option<u32> {
        Some(self.censuses.as_ref()?.graph.ids().end)
    }

    fn most_moves(&self, state: &Observation) -> u64 {
        let Some(census) = state.census() else {
            let items = u64::from(2 * self.facility.pairs());
            return items.saturating_pow(self.facility.capacity().into());
        };
        let ways =
            census.loads(self.facility.rules()).into_iter().map(|load| census.ways_to_name(load));
        ways.fold(0, u128::saturating_add).try_into().unwrap_or(u64::MAX)
    }

    fn draw(&self, state: &Observation) -> Vec<String> {
        let in_words = || vec![state.describe(self.facility.floors())];
        state.census().map_or_else(in_words, |census| draw(&self.position(&census)))
    }

    fn bytes(&self) -> usize {
        self.censuses.as_ref().map_or(0, |censuses| censuses.graph.bytes())
    }
}
