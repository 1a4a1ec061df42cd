//! Follows a facility's list move by move, as it is read.
//!
//! `list` plays its entries in order. A list may be a *path*, which shows the position after each move.
//! The `tracker` then keeps every `reading` of the positions that has met no fault yet.

pub(super) mod list;
mod reading;
mod tracker;
