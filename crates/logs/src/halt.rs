//! The ways in which the check of a log ends without a verdict.

use rtg_search::Stop;

use rtg_core::ReadError;

/// Why a log has no verdict.
pub(crate) enum Halt {
    /// The log begins with the start of another puzzle. None of its lines has been consumed.
    OtherStart(ReadError),
    Unreadable(ReadError),
    Stopped(Stop),
}

impl From<ReadError> for Halt {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}

impl From<Stop> for Halt {
    fn from(cause: Stop) -> Self {
        Self::Stopped(cause)
    }
}
