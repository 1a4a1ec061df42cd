//! Runs the solver once, and keeps what it prints and how it ends.

use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::PoisonError;

use rtg_cli::process::{Event, Process};

use super::copy::COPYING;
use crate::output::crash;
use crate::output::transcript::{Ending, Printout};

/// A run that prints more than this is stopped.
pub const MOST_OUTPUT_MIB: u64 = 32;

/// Runs `command` until it ends, or until `watch` gives a reason to end it. `watch` is called every
/// few milliseconds.
pub fn run(
    command: Command,
    mut watch: impl FnMut(&Printout) -> Option<Ending>,
) -> io::Result<Printout> {
    let not_copying = COPYING.read().unwrap_or_else(PoisonError::into_inner);
    let mut process = Process::start(command, terminal().ok())?;
    drop(not_copying);
    let mut printout = Printout::default();
    printout.ending = loop {
        let event = process.next_event()?;
        match &event {
            Event::Printed(stream, bytes) if bytes.is_empty() => {
                printout.stream_mut(*stream).end_line();
            }
            Event::Printed(stream, bytes) => printout.stream_mut(*stream).write(bytes),
            Event::Nothing | Event::Exited(_) => {}
        }
        match (event, watch(&printout)) {
            (Event::Exited(status), _) => break ending(status, &mut printout),
            _ if printout.total_bytes() > MOST_OUTPUT_MIB << 20 => break Ending::Flooded,
            (_, Some(ending)) if process.is_running() => break ending,
            _ => {}
        }
    };
    Ok(printout)
}

/// Both ends of a pseudo-terminal, ours first. Most runtimes hold back what they print to a pipe,
/// and it is lost if the run is ended. They pass each line to a terminal at once.
#[cfg(unix)]
fn terminal() -> io::Result<(File, File)> {
    use rustix::fs::{Mode, OFlags};
    use rustix::pty::{self, OpenptFlags};

    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let name = pty::ptsname(&ours, Vec::new())?;
    let its =
        rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
    Ok((ours.into(), its.into()))
}

#[cfg(not(unix))]
fn terminal() -> io::Result<(File, File)> {
    Err(io::ErrorKind::Unsupported.into())
}

fn ending(status: ExitStatus, printout: &mut Printout) -> Ending {
    printout.output.end_line();
    printout.error.end_line();
    if status.success() {
        Ending::Finished
    } else if was_killed(status) || crash::is_out_of_memory(&printout.error) {
        Ending::Stopped
    } else {
        Ending::Crashed(crash::message(&printout.error).unwrap_or_else(|| status.to_string()))
    }
}

/// Whether something outside ended it, such as the system when memory ran short.
#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    use rustix::process::Signal;

    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    [Signal::INT, Signal::KILL, Signal::TERM].iter().any(|kind| Some(kind.as_raw()) == signal)
}

#[cfg(not(unix))]
fn was_killed(_status: ExitStatus) -> bool {
    false
}
