//! Lengths with a fractional part, for the bounds that use Lagrangian penalties.
//!
//! They are integers, so a bound is exact and the same on every machine.

/// A length in units of 1/64 of a step.
pub(crate) type FixedPoint = i64;

const UNITS_PER_STEP: FixedPoint = 64;

pub(crate) fn fixed_point(steps: u32) -> FixedPoint {
    FixedPoint::from(steps) * UNITS_PER_STEP
}

/// `length` rounded up to whole steps, and 0 if it is negative.
pub(crate) fn whole_steps(length: FixedPoint) -> u32 {
    ((length + UNITS_PER_STEP - 1) / UNITS_PER_STEP).clamp(0, u32::MAX.into()) as u32
}
