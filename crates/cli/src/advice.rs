//! Words the libraries' advice for the command line.

use rtg_core::{Advice, Guess};

/// The flags, or the command, that follow this `advice`.
pub(crate) fn as_flags(advice: Advice) -> String {
    const CHECK_LOG: &str = "verify PUZZLE LOG --visits";
    match advice {
        Advice::Format(format) => format!("with `--format {format}`"),
        Advice::Floors(floors) => format!("with `--floors {floors}`"),
        Advice::Part(Some(part)) => format!("with `--part {part}`"),
        Advice::Part(None) => "with `--part`".to_owned(),
        Advice::Plan => "with `solve --plan`".to_owned(),
        Advice::Answer => "with `--answer`".to_owned(),
        Advice::CheckLog(None) => CHECK_LOG.to_owned(),
        Advice::CheckLog(Some(Guess(None))) => format!("{CHECK_LOG} --answer none"),
        Advice::CheckLog(Some(Guess(Some(steps)))) => format!("{CHECK_LOG} --answer {steps}"),
        Advice::Details => ", which --json shows".to_owned(),
    }
}
