//! Writes the findings as `text`, as `json`, or as a `table` in CSV.

pub mod json;
mod stats;
pub mod table;
pub mod text;
