//! Results as text. A report is a list of [`Line`]s, whose pieces have a [`Tone`] in place of a
//! colour.

pub mod comparison;
pub mod layers;
mod line;
mod run;
pub mod solution;
pub mod summary;
pub mod verification;

pub use self::line::{Line, Tone, heading, section};
pub use self::run::Run;
