//! Results as things to look at: [`picture`]s in SVG, and [`report`]s as lines of text.
//!
//! Everything here returns a value. Nothing knows of a terminal or a file, so any front end can
//! show the same results. This crate serves this workspace's programs and changes with them.

pub mod picture;
pub mod report;
