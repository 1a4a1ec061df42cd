//! Reads a vault's `list`. Each line is a `key_line` or single `steps`, and together they make a `plan`.

mod key_line;
pub(crate) mod list;
pub(crate) mod plan;
mod steps;
