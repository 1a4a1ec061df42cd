//! Reads a facility from prose or from a position.

pub(crate) mod inventory;
pub(crate) mod name_lookup;
pub(crate) mod notation;
pub(crate) mod parse;
pub(crate) mod phrases;
pub(crate) mod prose;
mod rules_line;
pub(crate) mod shorthand;
pub(crate) mod symbols;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
