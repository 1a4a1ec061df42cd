//! The progress line on standard error, and the logs that have to share that stream with it.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tracing::Level;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// Work that is over sooner than this shows no progress at all.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// A spinner with a message. All its clones draw the same line.
#[derive(Clone)]
pub(crate) struct ProgressLine {
    bar: ProgressBar,
    /// When the line first appears. It never does unless standard error is a terminal.
    due: Option<Instant>,
}

impl ProgressLine {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed:>3}  {wide_msg}");
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        Self { bar, due: io::stderr().is_terminal().then(|| Instant::now() + PROGRESS_DELAY) }
    }

    pub fn show(&self, message: impl FnOnce() -> String) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_message(message());
            self.bar.tick();
            // If the cursor stayed at the end of the line, the terminal's echo of Ctrl-C would wrap
            // to the next line, and this one could never be cleared.
            _ = io::stderr().write_all(b"\r");
        }
    }

    /// Takes the line off the screen until there is more to show.
    pub fn clear(&self) {
        if !self.bar.is_hidden() {
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
            // A finished bar has to be reset before it is drawn again, but its clock should go on.
            let elapsed = self.bar.elapsed();
            self.bar.reset();
            _ = self.bar.clone().with_elapsed(elapsed);
        }
    }

    /// Sends logs to standard error, as much as `verbosity` or else `RUST_LOG` asks for. If it
    /// `hides_answers`, the logs of the searches are left out.
    pub fn start_logging(&self, verbosity: u8, hides_answers: bool) {
        let levels = [Level::WARN, Level::INFO, Level::DEBUG];
        let level = levels.get(usize::from(verbosity)).copied().unwrap_or(Level::TRACE);
        let from_environment = std::env::var("RUST_LOG")
            .ok()
            .filter(|_| verbosity == 0)
            .and_then(|filter| filter.parse().ok());
        let line = self.clone();
        let logs = tracing_subscriber::fmt::layer()
            .with_timer(tracing_subscriber::fmt::time::uptime())
            .with_target(false)
            .log_internal_errors(false)
            .with_writer(move || line.clone());
        let filter = from_environment.unwrap_or_else(|| Targets::new().with_default(level));
        let searches = ["rtg_search", "rtg_core"].map(|target| (target, LevelFilter::OFF));
        let hiding =
            hides_answers.then(|| Targets::new().with_default(Level::TRACE).with_targets(searches));
        tracing_subscriber::registry().with(logs).with(filter).with(hiding).init();
    }
}

/// Writes to standard error without tearing the progress line.
impl Write for ProgressLine {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bar.suspend(|| anstream::stderr().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
