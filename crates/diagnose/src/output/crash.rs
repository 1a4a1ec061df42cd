//! The line of a crash that says what went wrong, among the stack frames round it.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::numbers::fixed;
use super::transcript::{Transcript, shown};

static NAMES_AN_ERROR: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"(?i)(error|exception|panic|panicked|assertion)(:|\)|$| in | at )"));
/// How Python, Node and Ruby, and then how Go and Java, name a file that is not there.
static MISSING_FILE: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"(?i)no such file.*(?:'([^']+)'| - (\S+))|open (\S+): no such file|(\S+) \(no such file")
});

/// The message in what a solver printed on standard `error`, safe to print.
pub fn message(error: &Transcript) -> Option<String> {
    // Most languages indent their stack frames.
    let lines = error.lines().filter(|line| !line.starts_with(char::is_whitespace)).collect_vec();
    let index = lines
        .iter()
        .rposition(|line| NAMES_AN_ERROR.is_match(line))
        .or(lines.len().checked_sub(1))?;
    // Rust gives the place first, and the message on the next line.
    Some(match lines.get(index + 1).filter(|_| lines[index].ends_with(':')) {
        Some(next) => shown(next),
        None => shown(lines[index]),
    })
}

/// The file that a crash's `message` says is missing, by its path from the `current` folder.
pub fn missing_file<'a>(message: &'a str, current: &Path) -> Option<&'a str> {
    let groups = MISSING_FILE.captures(message)?;
    let path = groups.iter().skip(1).flatten().next()?.as_str();
    // The path of a file in the copy ends with that of its original.
    Some(path.rsplit(&format!("{}/", current.display())).next().unwrap_or(path))
}

/// Running out of memory is like running out of time: it is no wrong answer.
pub fn is_out_of_memory(error: &Transcript) -> bool {
    let signs = ["MemoryError", "out of memory", "memory allocation of", "bad_alloc"];
    error.lines().any(|line| signs.iter().any(|sign| line.contains(sign)))
}
