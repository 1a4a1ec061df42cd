//! One process of someone's program, with all that it starts. However its run ends, they end too.
//!
//! Each stream has a thread of its own, so a program that is slow to read, or that prints a lot, can
//! never make both sides wait for each other.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::strays;

const POLL: Duration = Duration::from_millis(10);
/// Once its streams are closed, a process is about to exit, and is looked at this often.
const LAST_POLL: Duration = Duration::from_micros(100);
/// After the process has exited, its output is waited for only this long, because a child of it may
/// hold the pipes open.
const LINGER: Duration = Duration::from_millis(300);

static STARTED: AtomicU64 = AtomicU64::new(0);

/// One of the two streams that a program prints on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output.
    Output,
    /// Standard error.
    Error,
}

/// What a process has done since it was last looked at.
#[derive(Debug)]
pub enum Event {
    /// It has printed these bytes. If there are none, the stream has ended.
    Printed(Stream, Vec<u8>),
    /// It has done nothing for a few milliseconds.
    Nothing,
    /// It has exited, and all its output has been passed on.
    Exited(ExitStatus),
}

/// A running process, which is killed with all its children when this is dropped.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    mark: String,
    printed: Receiver<Event>,
    exit: Option<(ExitStatus, Instant)>,
}

impl Process {
    /// Starts `command`. Its output goes to the second end of the `terminal`, or else to a pipe.
    pub fn start(mut command: Command, terminal: Option<(File, File)>) -> io::Result<Self> {
        let (ours, its) = terminal.unzip();
        let mark = format!("{}-{}", std::process::id(), STARTED.fetch_add(1, Ordering::Relaxed));
        command.stdout(its.map_or_else(Stdio::piped, Stdio::from)).stderr(Stdio::piped());
        command.env(strays::MARK, &mark);
        // The channel is short, so a program that prints faster than we read has to wait.
        let (sender, printed) = mpsc::sync_channel(4);
        let mut process = Self { child: in_own_group(command).spawn()?, mark, printed, exit: None };
        forward(Stream::Output, ours, sender.clone())?;
        forward(Stream::Output, process.child.stdout().take(), sender.clone())?;
        forward(Stream::Error, process.child.stderr().take(), sender)?;
        Ok(process)
    }

    /// Writes `input` to its standard input, if that is a pipe, and then closes that.
    pub fn feed(&mut self, input: Arc<Vec<u8>>) -> io::Result<()> {
        let Some(mut pipe) = self.child.stdin().take() else { return Ok(()) };
        // A program may end without reading it all, so the result of the write is of no use.
        std::thread::Builder::new().spawn(move || pipe.write_all(&input)).map(drop)
    }

    /// Whether it was still running when it was last looked at.
    pub fn is_running(&self) -> bool {
        self.exit.is_none()
    }

    /// Waits a few milliseconds at most for what it does next.
    pub fn next_event(&mut self) -> io::Result<Event> {
        let received = self.printed.recv_timeout(POLL);
        if self.exit.is_none() {
            // The wrapper would wait for every process of a job, but only the first one counts.
            self.exit = self.child.inner_mut().try_wait()?.map(|status| (status, Instant::now()));
        }
        Ok(match (received, self.exit) {
            (Err(RecvTimeoutError::Disconnected), Some((status, _))) => Event::Exited(status),
            (_, Some((status, at))) if at.elapsed() > LINGER => Event::Exited(status),
            (Ok(event), _) => event,
            _ => {
                std::thread::sleep(LAST_POLL);
                Event::Nothing
            }
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail if all of it has ended already.
        _ = self.child.start_kill();
        _ = self.child.wait();
        strays::kill_marked(&self.mark);
    }
}

fn in_own_group(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    // It dies even if we are killed and can clean up nothing.
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::default());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
    command
}

/// Sends all that comes from the `pipe`, if there is one, as printed on that `stream`.
fn forward(
    stream: Stream,
    pipe: Option<impl Read + Send + 'static>,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let work = move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            let event = Event::Printed(stream, buffer[..length].to_vec());
            if sender.send(event).is_err() || length == 0 {
                return;
            }
        }
    };
    std::thread::Builder::new().spawn(work).map(drop)
}
