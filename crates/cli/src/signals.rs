//! Turns Ctrl-C, SIGQUIT, SIGTERM and a hangup into a call, so that a run can end in good order.

use std::io;
#[cfg(unix)]
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

#[cfg(unix)]
static HAD_CTRL_C: AtomicBool = AtomicBool::new(false);

/// Calls `handler`, on a thread of its own, for each signal that asks the program to end.
#[cfg(unix)]
pub(crate) fn on_each(mut handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&kind| !is_ignored(kind));
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            HAD_CTRL_C.fetch_or(signal == SIGINT, Ordering::SeqCst);
            handler();
        }
    })?;
    Ok(())
}

/// Calls `handler`, on a thread of its own, for each signal that asks the program to end.
#[cfg(windows)]
pub(crate) fn on_each(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// Dies of SIGINT if that was received. A shell goes on with its loop or script after a program
/// that merely exits, since it takes it that the program has dealt with the Ctrl-C.
pub(crate) fn pass_on_ctrl_c() {
    #[cfg(unix)]
    if HAD_CTRL_C.load(Ordering::SeqCst) {
        // If this fails, the caller still exits with the status that a shell would show.
        _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// Whether the program was started with this `signal` ignored, as by `nohup` or by `&` in a script.
/// Linux reports that in `/proc`. Elsewhere only `nohup` shows, by taking the output off the terminal.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & 1 << (signal - 1) != 0,
        None => signal == SIGHUP && !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}
