//! Text handling that both puzzles and their move lists share: encodings, lines, errors and notes.
//!
//! The worst outcome is an answer for a puzzle that was not meant. So whatever is ambiguous is a
//! `ReadError`, and whatever is ignored or assumed is a `Note`.

pub(crate) mod cut;
pub(crate) mod english;
pub(crate) mod error;
pub(crate) mod lines;
pub(crate) mod notes;
pub(crate) mod quote;
