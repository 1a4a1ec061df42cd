//! Reads a solver's log: lines like `visit 3 STATE h=24` and `left 22 STATE`, among any others.
//!
//! A facility's state is written like a position in a move list, and is read by the same code. A
//! vault's state is read by `vault_state`.

pub(crate) mod entry;
pub(crate) mod stream;
pub(crate) mod vault_state;
