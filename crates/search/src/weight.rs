//! The weight W of weighted A*. It is kept in hundredths, so no result depends on rounding.

use std::fmt;
use std::str::FromStr;

use crate::Cost;

const HUNDRED: u64 = 100;

/// A factor from 1 to 1,000 by which estimates are multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    hundredths: u32,
}

/// The text is no [`Weight`].
#[derive(Debug, thiserror::Error)]
#[error("give a number from 1 to 1000, with at most two decimals")]
pub struct NotAWeight;

impl Weight {
    /// The weight of plain A*.
    pub const ONE: Self = Self { hundredths: HUNDRED as u32 };

    /// The greatest weight, under which A* all but ignores the cost so far.
    pub const GREEDY: Self = Self { hundredths: 100_000 };

    /// W × `bound`, rounded down.
    #[inline]
    pub(crate) fn times(self, bound: Cost) -> Cost {
        if self == Self::ONE {
            return bound;
        }
        (u64::from(bound) * u64::from(self.hundredths) / HUNDRED).try_into().unwrap_or(Cost::MAX)
    }

    /// The least that the optimum can be, if `cost` is at most W times as much.
    #[inline]
    pub fn least_optimum(self, cost: Cost) -> Cost {
        if self == Self::ONE {
            return cost;
        }
        (u64::from(cost) * HUNDRED).div_ceil(self.hundredths.into()) as Cost
    }
}

impl FromStr for Weight {
    type Err = NotAWeight;

    fn from_str(text: &str) -> Result<Self, NotAWeight> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let hundredths = format!("{whole}{decimals:0<2}").parse().ok();
        let is_valid =
            |hundredths: &u32| decimals.len() <= 2 && (100..=100_000).contains(hundredths);
        hundredths.filter(is_valid).map(|hundredths| Self { hundredths }).ok_or(NotAWeight)
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl From<Weight> for f64 {
    fn from(weight: Weight) -> Self {
        Self::from(weight.hundredths) / HUNDRED as Self
    }
}
