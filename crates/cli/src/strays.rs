//! Ends the processes that someone's program started in a process group of their own.
//!
//! Ending a run's group, or its job on Windows, ends nearly everything. On Linux the rest is found
//! by a variable in its environment, which children inherit. On other Unix systems it is not found.

/// The variable that marks the processes of one run.
pub(crate) const MARK: &str = "RTG_RUN";

/// Kills every process whose mark has this `value`.
#[cfg(target_os = "linux")]
pub(crate) fn kill_marked(value: &str) {
    use rustix::process::{Pid, Signal, kill_process};

    const MOST_SWEEPS: usize = 20;

    let mark = format!("{MARK}={value}");
    let marked = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let environment = std::fs::read(entry.path().join("environ")).ok()?;
        environment
            .split(|&byte| byte == 0)
            .any(|variable| variable == mark.as_bytes())
            .then_some(pid)
    };
    // A process may start another while the list is being read, so it is read until it is empty.
    for _ in 0..MOST_SWEEPS {
        let strays = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(marked);
        if strays.filter(|&pid| kill_process(pid, Signal::KILL).is_ok()).count() == 0 {
            return;
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn kill_marked(_value: &str) {}
