//! A stream that heeds Ctrl-C and the time limit. It stops with an error and not with the end of
//! the input, so that a list that was cut off is never judged as if it were whole.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rtg_core::{Monitor, Stop};

const CHUNK_BYTES: usize = 1 << 16;
const POLL: Duration = Duration::from_millis(50);
/// So much is read whatever the time: a list of the usual size gets its verdict even when the
/// grading has used up the limit.
const BYTES_WITHOUT_LIMIT: usize = 1 << 18;
/// Past the time limit, such a list is waited for this much longer, since its writer may be slow to
/// start.
const GRACE: Duration = Duration::from_millis(500);

pub struct StoppableReader<'a> {
    /// A thread does the reading, so that waiting for a terminal or a pipe can be given up.
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    bytes_read: usize,
    monitor: &'a Monitor<'a>,
    waited_past_limit: Duration,
    stopped: Option<Stop>,
}

impl<'a> StoppableReader<'a> {
    /// Reads what `open` gives. Opening a named pipe may wait too, so the thread does that as well.
    pub fn new(
        open: impl FnOnce() -> io::Result<Box<dyn Read>> + Send + 'static,
        monitor: &'a Monitor<'a>,
    ) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let mut source = match open() {
                Ok(source) => source,
                Err(error) => return drop(sender.send(Err(error))),
            };
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = match source.read(&mut buffer) {
                    Ok(0) => break,
                    result => result.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self {
            chunks,
            chunk: Cursor::default(),
            bytes_read: 0,
            monitor,
            waited_past_limit: Duration::ZERO,
            stopped: None,
        })
    }

    /// The limit that made a read fail, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// The next chunk, which is empty at the end.
    fn next_chunk(&mut self) -> io::Result<Vec<u8>> {
        loop {
            let began = Instant::now();
            let received = self.chunks.recv_timeout(POLL);
            self.check(began.elapsed())?;
            match received {
                Ok(chunk) => return chunk,
                Err(RecvTimeoutError::Disconnected) => return Ok(Vec::new()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn check(&mut self, waited: Duration) -> io::Result<()> {
        let Err(cause) = self.monitor.check(0) else { return Ok(()) };
        self.waited_past_limit += waited;
        let is_stalled = self.waited_past_limit > GRACE;
        if cause == Stop::Interrupted || is_stalled || self.bytes_read > BYTES_WITHOUT_LIMIT {
            self.stopped = Some(cause);
            return Err(io::Error::other(cause));
        }
        Ok(())
    }
}

impl Read for StoppableReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.chunk = Cursor::new(self.next_chunk()?);
            self.bytes_read = self.bytes_read.saturating_add(self.chunk.get_ref().len());
        }
        self.chunk.read(buffer)
    }
}
