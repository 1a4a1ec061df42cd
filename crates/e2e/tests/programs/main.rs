//! The programs from the outside, as a user or a script meets them.
#![cfg(test)]

mod diagnose;
mod docs;
mod enumerate;
mod files;
mod generate;
mod inspect;
#[cfg(unix)]
mod interruptions;
mod shell;
mod solve;
mod verify;
