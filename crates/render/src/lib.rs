//! All that is only written: [`picture`]s in SVG, [`report`]s as lines of text, and [`export`]s.
//!
//! Everything here returns a value. Nothing knows of a terminal or a file, so any front end can
//! show the same results. This crate serves this workspace's programs and changes with them.

pub mod export;
pub mod picture;
pub mod report;
