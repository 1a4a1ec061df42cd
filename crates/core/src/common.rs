//! The types that both puzzles use. Nothing here imports either puzzle.

pub(crate) mod answer;
pub(crate) mod method;
pub(crate) mod named_enum;
pub(crate) mod part;
pub(crate) mod periodic_check;
pub(crate) mod settings;
pub(crate) mod solver_result;
pub(crate) mod state_codec;
