//! Reads a move list as a stream, so that a plan of millions of moves needs little memory.
//!
//! A `Source` decodes the stream into lines. Those are either `json`, or text that is divided into
//! `sections` by its headings. A facility's lines make `entries`, which are positions or `moves` in
//! words. The module `vault` reads the other puzzle's, and `pddl` the plan of a planner.

pub(crate) mod entries;
pub(crate) mod json;
pub(crate) mod moves;
pub(crate) mod pddl;
pub(crate) mod sections;
pub(crate) mod stated_length;
pub(crate) mod vault;
