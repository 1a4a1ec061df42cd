//! One process of the solver, with all that it starts. However the run ends, they are ended too.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::output::transcript::{Ending, Printout, Stream, shown};

/// A run that prints more than this is stopped.
pub const MOST_OUTPUT_MIB: u64 = 32;
const POLL: Duration = Duration::from_millis(10);
/// How long its output is waited for after it has exited. A child of it may hold the pipes open.
const LINGER: Duration = Duration::from_millis(300);

/// A piece of what it printed.
type Chunk = (Stream, Vec<u8>);

/// What a watcher says of a run that is going on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    GoOn,
    /// What it has printed is enough.
    CutShort,
    /// Its time is up.
    Stop,
}

/// Kills the process and its group when it is dropped.
struct Running(Box<dyn ChildWrapper>);

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail if all of it has ended already.
        _ = self.0.start_kill();
        _ = self.0.wait();
    }
}

/// Runs `command` until it ends, or until `watch` ends it. That is called every few milliseconds.
pub fn run(
    mut command: Command,
    mut watch: impl FnMut(&Printout) -> Order,
) -> io::Result<Printout> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = Running(in_own_group(command).spawn()?);
    let chunks = read_in_background(&mut child)?;
    let mut printout = Printout::new();
    let mut exit = None;
    printout.ending = loop {
        let is_closed = match chunks.recv_timeout(POLL) {
            Ok((stream, bytes)) if bytes.is_empty() => {
                printout.stream_mut(stream).end_line();
                false
            }
            Ok((stream, bytes)) => {
                printout.stream_mut(stream).write(&bytes);
                false
            }
            Err(error) => error == RecvTimeoutError::Disconnected,
        };
        if exit.is_none() {
            exit = child.0.try_wait()?.map(|status| (status, Instant::now()));
        }
        match (exit, watch(&printout)) {
            (Some((status, at)), _) if is_closed || at.elapsed() > LINGER => {
                break ending(status, &mut printout);
            }
            _ if printout.total_bytes() > MOST_OUTPUT_MIB << 20 => break Ending::Flooded,
            (None, Order::CutShort) => break Ending::CutShort,
            (None, Order::Stop) => break Ending::Stopped,
            _ if is_closed => std::thread::sleep(Duration::from_millis(1)),
            _ => {}
        }
    };
    Ok(printout)
}

fn in_own_group(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    // It dies even if we are killed and can clean up nothing.
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::default());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command
}

/// The chunks of both streams. An empty one is the end of its stream.
fn read_in_background(child: &mut Running) -> io::Result<Receiver<Chunk>> {
    fn forward(stream: Stream, mut pipe: impl Read, sender: &SyncSender<Chunk>) {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if sender.send((stream, buffer[..length].to_vec())).is_err() || length == 0 {
                return;
            }
        }
    }
    // The channel is short, so a solver that prints faster than we read has to wait.
    let (sender, receiver) = mpsc::sync_channel(4);
    if let Some((pipe, sender)) = child.0.stdout().take().zip(Some(sender.clone())) {
        std::thread::Builder::new().spawn(move || forward(Stream::Output, pipe, &sender))?;
    }
    if let Some(pipe) = child.0.stderr().take() {
        std::thread::Builder::new().spawn(move || forward(Stream::Error, pipe, &sender))?;
    }
    Ok(receiver)
}

fn ending(status: ExitStatus, printout: &mut Printout) -> Ending {
    printout.output.end_line();
    printout.error.end_line();
    if status.success() {
        Ending::Finished
    } else if was_killed(status) || printout.error.lines().any(is_out_of_memory) {
        Ending::Stopped
    } else {
        // Python ends with its error. Most other languages begin with theirs.
        let names_the_error =
            |line: &&str| ["Error", "Exception", "panic"].iter().any(|word| line.contains(word));
        let message = printout
            .error
            .lines()
            .rfind(names_the_error)
            .or_else(|| printout.error.lines().next_back());
        Ending::Crashed(message.map_or_else(|| status.to_string(), |line| shown(line.trim())))
    }
}

/// Running out of memory is like running out of time: it is no wrong answer.
fn is_out_of_memory(line: &str) -> bool {
    ["MemoryError", "out of memory", "memory allocation of", "bad_alloc"]
        .iter()
        .any(|sign| line.contains(sign))
}

/// Whether something outside ended it, such as the system when memory ran short.
#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    const SIGINT: i32 = 2;
    const SIGKILL: i32 = 9;
    const SIGTERM: i32 = 15;
    matches!(
        std::os::unix::process::ExitStatusExt::signal(&status),
        Some(SIGINT | SIGKILL | SIGTERM)
    )
}

#[cfg(not(unix))]
fn was_killed(_status: ExitStatus) -> bool {
    false
}
