//! What the programs share: flags, input, output, progress, exit codes, and the running of
//! other people's programs.
//!
//! This crate serves them and changes with them. The API for others is `rtg-core`.

mod advice;
pub mod answers;
mod failure;
mod files;
mod flags;
mod input;
mod output;
pub mod process;
mod progress;
mod session;
mod signals;
mod status;
mod strays;

pub use self::failure::Failure;
pub use self::files::{
    Draft, FilledDraft, OutputFile, PendingFile, Readers, Replaces, check_distinct, real_path,
    write_folder,
};
pub use self::flags::{Flags, OutputFlags, by_name, only_for, parse_duration, parse_part};
pub use self::input::{Input, Loaded, SAMPLE_NOTICE, Sample};
pub use self::output::Output;
pub use self::session::{Program, Session, main};
pub use self::status::Status;
