//! The parts of the Held–Karp bound: Lagrangian penalties, Prim's algorithm for the minimum
//! spanning forest under them, and subgradient ascent to tune them.

use arrayvec::ArrayVec;

use crate::vault::graph::key_map::{POINTS, Point};
use crate::vault::model::fixed_point::FixedPoint;
use crate::vault::model::keys::{ByKey, KEYS, Key, KeySet};

/// The Lagrange multipliers: what each point adds to a leg that touches it. Any values give an
/// admissible bound.
#[derive(Clone, Copy)]
pub(crate) struct Penalties([i32; POINTS]);

/// For each point, its degree in the forest minus the degree that it would have in a plan.
pub(crate) struct Subgradient([i32; POINTS]);

impl Subgradient {
    pub fn new() -> Self {
        Self([0; POINTS])
    }

    pub fn add(&mut self, point: impl Into<Point>, legs: i32) {
        self.0[point.into().index()] += legs;
    }
}

/// The step-size schedule of a subgradient ascent.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub rounds: u32,
    /// What one leg too many adds to a penalty in the first round.
    pub step_size: FixedPoint,
    /// The percentage of the step size that each round keeps.
    pub decay: FixedPoint,
}

impl Schedule {
    /// For penalties that start at zero, where a typical leg has this `length`.
    pub fn thorough(length: FixedPoint) -> Self {
        Self { rounds: 150, step_size: length / 2, decay: 97 }
    }
}

impl Penalties {
    pub const NONE: Self = Self([0; POINTS]);

    pub(crate) fn at(&self, point: impl Into<Point>) -> FixedPoint {
        self.0[point.into().index()].into()
    }

    /// Subgradient ascent: each round raises the penalties of points with too many legs and lowers
    /// those with too few. Keeps the penalties with the highest `bound`, and returns that bound.
    pub(crate) fn tune(
        &mut self,
        schedule: Schedule,
        bound: impl Fn(&Self, &mut Subgradient) -> FixedPoint,
    ) -> FixedPoint {
        let mut trial = *self;
        let mut step_size = schedule.step_size;
        let mut best = FixedPoint::MIN;
        for _ in 0..=schedule.rounds {
            let mut subgradient = Subgradient::new();
            let value = bound(&trial, &mut subgradient);
            if value > best {
                *self = trial;
                best = value;
            }
            // With a zero subgradient every degree is as in a plan, and no penalties can do better.
            if subgradient.0 == [0; POINTS] {
                break;
            }
            for (penalty, legs) in trial.0.iter_mut().zip(subgradient.0) {
                *penalty = (FixedPoint::from(*penalty) + step_size * FixedPoint::from(legs))
                    .clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            }
            step_size = (step_size * schedule.decay / 100).max(1);
        }
        best
    }
}

/// The length of a leg from each point to each key.
pub(crate) struct Lengths(Vec<ByKey<FixedPoint>>);

impl Lengths {
    pub fn new(
        points: impl Iterator<Item = Point>,
        keys: KeySet,
        length: impl Fn(Point, Key) -> FixedPoint,
    ) -> Self {
        let mut lengths = vec![ByKey::default(); POINTS];
        for point in points {
            for key in keys {
                lengths[point.index()][key] = length(point, key);
            }
        }
        Self(lengths)
    }

    /// Prim's algorithm: the cost of the cheapest forest that joins `keys` to the `roots`,
    /// penalties included, minus twice each key's penalty. There must be at least one root, and
    /// each comes with the lengths of its own legs. The degrees are added to `subgradient`.
    pub fn forest<'a>(
        &self,
        roots: impl Iterator<Item = LegsFrom<'a>>,
        keys: KeySet,
        penalties: &Penalties,
        subgradient: &mut Subgradient,
    ) -> FixedPoint {
        let mut outside: ArrayVec<_, KEYS> = keys
            .into_iter()
            .map(|key| Candidate { key, from: key.into(), cost: FixedPoint::MAX })
            .collect();
        let mut cheapest = None;
        for root in roots {
            cheapest = update_candidates(root, penalties, &mut outside);
        }
        let mut total = 0;
        while let Some(place) = cheapest {
            let Candidate { key, from, cost } = outside.swap_remove(place);
            total += cost - 2 * penalties.at(key);
            subgradient.add(from, 1);
            // The key gains this leg, and has two in a plan.
            subgradient.add(key, 1 - 2);
            cheapest = update_candidates(self.legs_from(key.into()), penalties, &mut outside);
        }
        total
    }

    pub fn legs_from(&self, from: Point) -> LegsFrom<'_> {
        LegsFrom { from, lengths: &self.0[from.index()] }
    }
}

/// One row of [`Lengths`]: the length of the leg from one point to each key.
pub(crate) struct LegsFrom<'a> {
    from: Point,
    pub lengths: &'a ByKey<FixedPoint>,
}

/// The relaxation step of Prim's algorithm: offers each key `outside` the forest the leg from
/// `from`, and returns the index of the cheapest candidate.
fn update_candidates(
    LegsFrom { from, lengths }: LegsFrom,
    penalties: &Penalties,
    outside: &mut [Candidate],
) -> Option<usize> {
    let penalty = penalties.at(from);
    let mut lowest = FixedPoint::MAX;
    let mut cheapest = 0;
    for (place, candidate) in outside.iter_mut().enumerate() {
        let cost = lengths[candidate.key] + penalty + penalties.at(candidate.key);
        candidate.from =
            std::hint::select_unpredictable(cost < candidate.cost, from, candidate.from);
        candidate.cost = candidate.cost.min(cost);
        cheapest = std::hint::select_unpredictable(candidate.cost < lowest, place, cheapest);
        lowest = lowest.min(candidate.cost);
    }
    (!outside.is_empty()).then_some(cheapest)
}

/// The cheapest leg so far that would join a key to the forest.
struct Candidate {
    key: Key,
    from: Point,
    cost: FixedPoint,
}
