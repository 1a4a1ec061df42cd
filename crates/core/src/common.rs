//! The types that both puzzles use. Nothing here imports either puzzle.

pub(crate) mod advice;
pub(crate) mod answer;
pub mod english;
pub(crate) mod explore_error;
pub(crate) mod guess;
pub(crate) mod method;
pub(crate) mod part;
pub(crate) mod periodic_check;
pub mod quote;
pub(crate) mod settings;
pub(crate) mod solved;
pub(crate) mod state_codec;
