//! Reads a facility's position, for puzzles, paths and logs alike.
//!
//! The `words` of a text are parsed once into a `value`, which is a tree. That tree has the shape of
//! `floors` with items on them, or of `numbers`. A `sketch` collects the floors and pairs their items.
//! For a path or a log, a `convention` then says what such a `written` position means, which gives an `observation`.

pub mod convention;
pub mod floors;
pub mod numbers;
pub mod observation;
pub mod sketch;
pub mod value;
pub mod words;
pub mod written;
