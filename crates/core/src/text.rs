//! What the readers of puzzles, move lists and logs share. It is public only for `rtg-logs`.
//!
//! The worst outcome is an answer for a puzzle that was not meant. So a text follows the grammar in
//! the manual or is a `ReadError`, and whatever is ignored or assumed is a `Note`.

pub(crate) mod error;
pub(crate) mod floor_picture;
pub mod lines;
pub(crate) mod name_lookup;
pub mod notes;
pub mod position;
mod print;
pub mod source;

pub use crate::common::{english, quote};
