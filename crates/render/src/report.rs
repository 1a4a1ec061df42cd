//! Results as text. A report is a list of [`Line`]s, whose pieces have a [`Tone`] in place of a
//! colour.

pub mod comparison;
pub mod layers;
mod line;
pub mod solution;
pub mod verification;

pub use self::line::{Line, Tone, heading, section};
