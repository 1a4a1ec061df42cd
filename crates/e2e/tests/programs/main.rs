//! The programs from the outside, as a user or a script meets them.
#![cfg(test)]

#[cfg(unix)]
mod copies;
mod diagnose;
mod docs;
mod enumerate;
mod experiments;
mod files;
mod generate;
mod inspect;
#[cfg(unix)]
mod interruptions;
mod shell;
mod solve;
mod tables;
mod verify;
