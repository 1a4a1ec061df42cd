//! The `walls` bound: `crossings`, plus the trips that are wasted in getting generators past their
//! own loose chips. Such chips are a *wall*: a generator can enter their floor only in a ride that
//! shields all of them, so most have to be carried out of the way first.
//!
//! Take a gap (see `gaps`) that is not shut and has a low chip. It then has no high chip, and the
//! elevator is not above it. Let k be the capacity, m = k − 1 what a round trip can gain, and the
//! *count* of a boundary the number of items below it.
//!
//! # Breakthroughs
//!
//! The elevator can only get above the gap with a generator from below it. A low chip would fry
//! there, and a chip below the gap whose generator is above it cannot pass the generators between.
//! So every boundary from the floor under the gap up to the gap's last floor has a *breakthrough*,
//! the first ride of a generator over it. They come in order, and until the last no item enters or
//! leaves the gap by its top. Just before one, say the count is q and the floor above has y chips.
//!
//! 1. Each of those chips needs its generator aboard, so y ≤ k.
//! 2. The next boundary's count is then q + y. So that count is at most q + y at some time before
//!    its own breakthrough, with the elevator below it. Call q + y its *ceiling*.
//! 3. At the last boundary, q + y is all items up to the top of the gap.
//!
//! So a boundary's count goes from where it is now down to its ceiling or to q, whichever is lower,
//! then up to q, and then down to 0. Each round trip changes it by at most m.
//!
//! # A full party wastes a seat
//!
//! If y = k, the load is a *full party* of k generators, and the floor above is left with just their
//! k pairs. Suppose that more generators are below, and that this floor is the top one or is
//! followed by another of the gap. Follow the plan until the next breakthrough or the first ride
//! back down, whichever is sooner.
//!
//! - If by then one of the chips has been left higher up, the next count has been at most q + m,
//!   just as if y were m.
//! - If not, and the next breakthrough is sooner, it finds an empty floor: a chip there would have
//!   no generator aboard. So it has q′ = q + k and y′ = 0. Take y = y′ = m instead. For q′ take the
//!   count among q + 1 … q + m that full round trips down arrive at, or q + 1 if the count is lower
//!   already. That costs no more than the plan does, and the ceiling q′ + m is no lower.
//! - Otherwise all k pairs are there for the ride down. A lone generator would leave its chip to
//!   fry. A lone chip cannot reach the generators below, and a low chip on its way would shut the
//!   gap under the party. Any other chip that it finds would fry beside the party, so it rides back
//!   alone. So either that ride up is not full, or the ride down took more than one item.
//!
//! In the last case a *seat is wasted*: r rides up gain at most rm, not rm + 1, as if there were one
//! item more. In the others, y = m accounts for the plan.
//!
//! # The least waste
//!
//! Dynamic programming over the boundaries, from the lowest up, finds the choice of each q and y
//! that wastes least. A higher ceiling never costs more, so y is m or k. A ceiling that is m lower
//! costs at most two round trips more: with the same q and y, one lowers the count and one raises it
//! again. That also limits the values of q worth trying; see `Boundary::counts`. Different gaps have
//! different boundaries, so their waste adds up.
//!
//! A position without any gap has its own term; see `whole_pairs`.
//!
//! The bound is admissible. It need not be consistent, and the searches do not assume so.

use super::crossings::{crossings, over_one_boundary};
use super::gaps::{Gap, gaps};
use super::whole_pairs::WholePairs;
use crate::facility::canonical::census::Census;
use crate::facility::model::building::{ItemKind, MAX_CAPACITY, MAX_FLOORS, Rules};

/// A lower bound on the moves left, or `None` if it shows that the goal cannot be reached.
pub(crate) fn walls(census: &Census, rules: Rules) -> Option<u32> {
    walls_with(census, rules, |wall| wall.least_waste(rules))
}

/// The bound [`walls`], for a caller that remembers the `least_waste` of each wall.
pub(crate) fn walls_with(
    census: &Census,
    rules: Rules,
    mut least_waste: impl FnMut(Wall) -> Option<u32>,
) -> Option<u32> {
    let mut total = crossings(census, rules)?;
    if !census.is_safe(rules.floors) {
        return Some(total);
    }
    if let Some(position) = WholePairs::of(census, rules) {
        return position.bound();
    }
    for gap in gaps(census, rules) {
        if gap.shut_by(census.elevator).is_some() {
            return None;
        }
        if gap.low_chip.is_some() && rules.capacity > 1 {
            total += least_waste(Wall::new(census, rules, gap))?;
        }
    }
    Some(total)
}

/// One choice of breakthroughs, up to some boundary.
#[derive(Clone, Copy)]
struct Way {
    /// The steps on those boundaries, beyond what `crossings` counts for them.
    waste: u32,
    /// The next boundary's ceiling.
    ceiling: u32,
}

/// All that the waste of a gap depends on. Many positions have equal walls, so it pays to remember
/// each result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Wall {
    /// The items on the floor under the gap and below it.
    items_below: u32,
    /// The chips on each floor of the gap, from its lowest up.
    chips: [u32; MAX_FLOORS - 1],
    floors: u8,
    /// How many of the gap's boundaries are below the elevator.
    boundaries_below_elevator: u8,
    has_generators_above: bool,
    /// Whether there are generators below the gap even after a full party has left.
    has_more_than_a_party: bool,
}

impl Wall {
    fn new(census: &Census, rules: Rules, gap: Gap) -> Self {
        let lowest = usize::from(gap.below) + 1;
        let generators: u32 = census.by_floor(ItemKind::Generator)[..lowest].iter().sum();
        let chips = census.by_floor(ItemKind::Microchip);
        let in_gap = &chips[lowest..gap.above.into()];
        Self {
            items_below: generators + chips[..lowest].iter().sum::<u32>(),
            chips: std::array::from_fn(|nth| in_gap.get(nth).copied().unwrap_or(0)),
            floors: in_gap.len() as u8,
            boundaries_below_elevator: census.elevator.saturating_sub(gap.below),
            has_generators_above: gap.above < rules.floors,
            has_more_than_a_party: generators > rules.capacity.into(),
        }
    }

    /// The fewest steps that any plan adds to `crossings` on the boundaries of this gap.
    pub fn least_waste(&self, rules: Rules) -> Option<u32> {
        let all = self.items_below + self.chips.iter().sum::<u32>();
        let mut count = self.items_below;
        let mut ways = vec![Way { waste: 0, ceiling: all }];
        for (nth, &chips_above) in (0..self.floors).zip(&self.chips) {
            let is_last = nth + 1 == self.floors;
            let leads_to_generators = is_last && self.has_generators_above;
            let boundary = Boundary {
                rules,
                count,
                chips_above,
                is_elevator_above: nth < self.boundaries_below_elevator,
                all,
                is_last,
                full_party_wastes_a_seat: self.has_more_than_a_party && !leads_to_generators,
            };
            ways = boundary.extend(&ways)?;
            count += chips_above;
        }
        ways.iter().map(|way| way.waste).min()
    }
}

/// A boundary below a floor of a gap, as it is now.
struct Boundary {
    rules: Rules,
    count: u32,
    chips_above: u32,
    is_elevator_above: bool,
    /// The items up to the top of the gap.
    all: u32,
    is_last: bool,
    full_party_wastes_a_seat: bool,
}

impl Boundary {
    fn capacity(&self) -> u32 {
        self.rules.capacity.into()
    }

    fn gain(&self) -> u32 {
        self.capacity() - 1
    }

    /// The steps of the round trips that lower a count `from` one number `to` another.
    fn steps_to_lower(&self, from: u32, to: u32) -> u32 {
        2 * from.saturating_sub(to).div_ceil(self.gain())
    }

    /// The `ways` so far, each with every breakthrough of this boundary that is worth trying.
    fn extend(&self, ways: &[Way]) -> Option<Vec<Way>> {
        let counted = over_one_boundary(self.count, self.is_elevator_above, self.rules)?;
        let wasted_seats = u32::from(self.full_party_wastes_a_seat);
        let mut longer = Vec::with_capacity(ways.len() * 4 * MAX_CAPACITY);
        for way in ways {
            // The count when the elevator is first below is a ceiling too.
            let brought_down = if self.is_elevator_above { self.capacity() } else { 0 };
            let ceiling = way.ceiling.min(self.count + brought_down);
            for count in self.counts(ceiling) {
                let before = self.steps_before(ceiling, count);
                for (chips, seats) in [(self.gain(), 0), (self.capacity(), wasted_seats)] {
                    if !self.is_last || count + chips >= self.all {
                        let steps = before + over_one_boundary(count + seats, false, self.rules)?;
                        let waste = way.waste + steps.saturating_sub(counted);
                        longer.push(Way { waste, ceiling: self.all.min(count + chips) });
                    }
                }
            }
        }
        Some(self.undominated(longer))
    }

    /// The counts worth breaking through at: those within m of the `ceiling`, and the lowest that
    /// the last boundary allows.
    ///
    /// Below this range, q + m costs no more than q and gives a higher ceiling. Above it, q − m saves
    /// two round trips, and its lower ceiling costs at most two.
    fn counts(&self, ceiling: u32) -> impl Iterator<Item = u32> {
        let lowest = ceiling.saturating_sub(self.gain()).max(1);
        let highest = ceiling + self.gain();
        let forced = [self.capacity(), self.gain()].map(|chips| self.all.saturating_sub(chips));
        let forced = forced.into_iter().filter(move |&count| self.is_last && count > highest);
        (lowest..=highest).chain(forced)
    }

    /// The crossings before a breakthrough at `count`.
    fn steps_before(&self, ceiling: u32, count: u32) -> u32 {
        // An elevator that is above comes down first, with at least one item.
        let ride_down = u32::from(self.is_elevator_above);
        let lowest = ceiling.min(count);
        let steps = ride_down
            + self.steps_to_lower(self.count + ride_down, lowest)
            + self.steps_to_lower(count, lowest);
        // Whatever the counts, too many chips on the floor above have to be fetched from there.
        let must_visit = !self.is_elevator_above && self.chips_above > self.capacity();
        if must_visit { steps.max(2) } else { steps }
    }

    /// Drops each way that wastes more than its higher ceiling could save.
    fn undominated(&self, mut ways: Vec<Way>) -> Vec<Way> {
        ways.sort_unstable_by_key(|way| (way.waste, std::cmp::Reverse(way.ceiling)));
        let mut kept = Vec::new();
        for way in ways {
            // The difference in the ceilings is made up by going down and up again.
            let is_as_good = |other: &Way| {
                other.waste + 2 * self.steps_to_lower(way.ceiling, other.ceiling) <= way.waste
            };
            if !kept.iter().any(is_as_good) {
                kept.push(way);
            }
        }
        kept
    }
}
