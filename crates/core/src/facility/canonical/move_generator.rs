//! The successor generator for censuses: every legal *load* of the elevator, once each, by
//! backtracking.
//!
//! An item's *partner* is the other item of its pair. Two items of the same kind on the elevator's
//! floor are interchangeable if their partners share a floor. So a load is only a choice of
//! partners' floors, and the work does not depend on the number of pairs. Generators are chosen
//! first, then chips from the census with those generators already moved. A pair that rides
//! together is thus a generator, and a chip whose generator is on the destination floor.
//!
//! Only the two floors of the ride change, and a floor is safe if it has no generator or no
//! unshielded chip. Once the generators are chosen, that determines which chips may go and which
//! must. In the code, `here` is the floor that the elevator leaves and `there` is its destination.

use std::convert::Infallible;

use itertools::Itertools;

use super::census::Census;
use crate::facility::model::building::{
    Direction, Floor, ItemKind, MAX_CAPACITY, MAX_FLOORS, Rules,
};
use crate::facility::model::placement::Placement;

/// A move between censuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub from: Floor,
    pub to: Floor,
    /// How many of the items are generators. They come first.
    generators: u8,
    items: u8,
    /// The floor of each item's partner. Each takes four bits, and the first item has the lowest.
    partners: u32,
}

const PARTNER_BITS: u8 = 4;
const _: () = assert!(MAX_CAPACITY * PARTNER_BITS as usize <= u32::BITS as usize);

/// One item's ride, as its pair's change of placement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shift {
    pub kind: ItemKind,
    pub from: Placement,
    pub to: Placement,
}

impl Load {
    /// The items' rides, to be made in this order.
    #[inline]
    pub fn shifts(self) -> impl Iterator<Item = Shift> + Clone {
        (0..self.items).map(move |nth| {
            let partner = (self.partners >> (nth * PARTNER_BITS)) as u8 % MAX_FLOORS as u8;
            let kind =
                if nth < self.generators { ItemKind::Generator } else { ItemKind::Microchip };
            let beside_partner = Placement::new(partner, partner);
            let [from, to] = [self.from, self.to].map(|floor| beside_partner.with(kind, floor));
            Shift { kind, from, to }
        })
    }

    #[inline]
    fn with(mut self, kind: ItemKind, partner: Floor) -> Self {
        self.partners |= u32::from(partner) << (self.items * PARTNER_BITS);
        self.generators += u8::from(kind == ItemKind::Generator);
        self.items += 1;
        self
    }
}

impl Census {
    /// Calls `visit` with each legal load, upward ones first, until it returns an error.
    #[inline]
    pub fn try_loads<E>(
        &self,
        rules: Rules,
        mut visit: impl FnMut(Load) -> Result<(), E>,
    ) -> Result<(), E> {
        let from = self.elevator;
        let floors = rules.floors;
        for direction in [Direction::Up, Direction::Down] {
            let Some(to) = direction.from(from, floors) else { continue };
            // Only an unsafe start can have an unsafe floor, and a ride between two other floors
            // leaves it unsafe.
            if (0..floors)
                .all(|floor| floor == from || floor == to || self.is_safe_on(floor, floors))
            {
                let empty = Load { from, to, generators: 0, items: 0, partners: 0 };
                Loader::new(self, rules, to, &mut visit).add_generators(empty, 0)?;
            }
        }
        Ok(())
    }

    /// Every legal load.
    pub fn loads(&self, rules: Rules) -> Vec<Load> {
        let mut loads = Vec::new();
        let Ok(()) = self.try_loads::<Infallible>(rules, |load| {
            loads.push(load);
            Ok(())
        });
        loads
    }

    /// The first legal load that leads to a census that `is_wanted`.
    pub fn find_load(&self, rules: Rules, is_wanted: impl Fn(&Self) -> bool) -> Option<Load> {
        self.try_loads(rules, |load| if is_wanted(&self.after(load)) { Err(load) } else { Ok(()) })
            .err()
    }
}

/// Fills the elevator for one ride, by backtracking.
struct Loader<'a, Visit> {
    census: &'a Census,
    rules: Rules,
    visit: &'a mut Visit,
    /// The generators not loaded yet, by the floor of their chips.
    generators: [u32; MAX_FLOORS],
    /// This field and the three after it describe the census before the ride.
    generators_here: u32,
    unshielded_here: u32,
    unshielded_there: u32,
    has_generators_there: bool,
}

impl<'a, E, Visit: FnMut(Load) -> Result<(), E>> Loader<'a, Visit> {
    #[inline]
    fn new(census: &'a Census, rules: Rules, there: Floor, visit: &'a mut Visit) -> Self {
        let here = census.elevator;
        let floors = rules.floors;
        let generators = std::array::from_fn(|chip| census[Placement::new(here, chip as Floor)]);
        Self {
            census,
            rules,
            visit,
            generators,
            generators_here: generators.iter().sum(),
            unshielded_here: census.unshielded(here, floors),
            unshielded_there: census.unshielded(there, floors),
            has_generators_there: census.on_floor(ItemKind::Generator, there, floors) > 0,
        }
    }

    /// Visits `load` and its extensions. Partners' floors are chosen in non-decreasing order, so no
    /// load comes twice.
    fn add_generators(&mut self, load: Load, lowest_partner: Floor) -> Result<(), E> {
        self.add_chips(load)?;
        if load.items == self.rules.capacity {
            return Ok(());
        }
        for partner in lowest_partner..self.rules.floors {
            if self.generators[usize::from(partner)] > 0 {
                self.generators[usize::from(partner)] -= 1;
                self.add_generators(load.with(ItemKind::Generator, partner), partner)?;
                self.generators[usize::from(partner)] += 1;
            }
        }
        Ok(())
    }

    /// How many of the loaded generators have their chips on `floor`.
    #[inline]
    fn loaded(&self, load: Load, floor: Floor) -> u32 {
        self.census[Placement::new(load.from, floor)] - self.generators[usize::from(floor)]
    }

    /// Visits every safe way to add chips to the generators in `load`.
    #[inline]
    fn add_chips(&mut self, mut load: Load) -> Result<(), E> {
        if load.items == 0 && !self.has_generators_there {
            return self.add_any_chips(load, 0, 0, self.unshielded_here);
        }
        // The destination will have a generator. So each chip already there needs its own, and a
        // chip may go only if its generator will be there.
        if self.loaded(load, load.to) < self.unshielded_there {
            return Ok(());
        }
        let left_by_generator = self.loaded(load, load.from);
        let may_go = self.census[Placement::new(load.to, load.from)] + left_by_generator;
        let generators_stay = self.generators_here > u32::from(load.items);
        let must_go = if generators_stay { self.unshielded_here + left_by_generator } else { 0 };
        for chips in 0..=may_go.min(u32::from(self.rules.capacity - load.items)) {
            if chips > 0 {
                load = load.with(ItemKind::Microchip, load.to);
            }
            if chips >= must_go && load.items > 0 {
                (self.visit)(load)?;
            }
        }
        Ok(())
    }

    /// Visits the extensions of a `load` of chips alone, bound for a floor without generators. The
    /// load already has `taken` chips whose generators are on `lowest_partner`, and leaves
    /// `unshielded` chips behind without their generators.
    fn add_any_chips(
        &mut self,
        load: Load,
        lowest_partner: Floor,
        taken: u32,
        unshielded: u32,
    ) -> Result<(), E> {
        for partner in lowest_partner..self.rules.floors {
            let taken = if partner == lowest_partner { taken } else { 0 };
            if self.census[Placement::new(partner, load.from)] > taken {
                let load = load.with(ItemKind::Microchip, partner);
                let unshielded = unshielded - u32::from(partner != load.from);
                if unshielded == 0 || self.generators_here == 0 {
                    (self.visit)(load)?;
                }
                if load.items < self.rules.capacity {
                    self.add_any_chips(load, partner, taken + 1, unshielded)?;
                }
            }
        }
        Ok(())
    }
}

impl Census {
    /// How many moves with named items make this `load`. Equal shifts are adjacent, and `k` of them
    /// choose `k` of the pairs in their placement. The count is exact for up to 65,535 pairs.
    pub fn ways_to_name(mut self, load: Load) -> u128 {
        let mut ways = 1_u128;
        for (equal, shift) in load.shifts().dedup_with_count() {
            for chosen in 1..=equal as u128 {
                ways = ways.saturating_mul(self[shift.from].into()) / chosen;
                self.shift(shift.from, shift.to);
            }
        }
        ways
    }

    /// The census after the elevator has carried `load`.
    #[inline]
    pub fn after(mut self, load: Load) -> Self {
        self.elevator = load.to;
        for shift in load.shifts() {
            self.shift(shift.from, shift.to);
        }
        self
    }
}
