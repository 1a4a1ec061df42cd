//! The exit codes. They mean the same in all programs.

use rtg_core::Stop;

/// How a run ended. Of several parts' or files' statuses, the one that comes last here is the run's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The question was answered.
    Answered,
    /// The answer is no.
    No,
    /// A time or memory limit was reached.
    Limit,
    /// Bad usage, unreadable input or a failed write.
    Failed,
    /// Ctrl-C or SIGTERM.
    Interrupted,
}

impl Status {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::No => 1,
            Self::Failed => 2,
            Self::Limit => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Stop> for Status {
    fn from(cause: Stop) -> Self {
        if cause == Stop::Interrupted { Self::Interrupted } else { Self::Limit }
    }
}
