//! Reads a facility's position, for puzzles, paths and logs alike.
//!
//! The `words` of a text are parsed once into a `value`, which is a tree. That tree has the shape of
//! `floors` with items on them, or of `numbers`. A `sketch` collects the floors and pairs their items.
//! For a path or a log, a `convention` then says what such a `written` position means, which gives an `observation`.

pub(crate) mod convention;
pub(crate) mod floors;
pub(crate) mod numbers;
pub(crate) mod observation;
pub(crate) mod sketch;
pub(crate) mod value;
pub(crate) mod words;
pub(crate) mod written;
