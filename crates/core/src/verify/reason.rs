//! Why a list has its verdict. The figures stay apart from the words until they are shown.

use std::fmt;

use rtg_search::Stop;

use crate::common::english::count;

/// The reason for a verdict. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The list breaks a rule, in the way that the text says.
    Breach(String),
    /// These steps reach the goal, and no plan is shorter.
    Shortest(u64),
    /// These steps reach the goal, and there is a shorter plan. Its length may be hidden.
    Longer(u64, Option<u64>),
    /// These steps reach the goal, and the optimum is unknown, perhaps because of a limit.
    Ungraded(u64, Option<Stop>),
    /// The list ends before the goal.
    Unfinished {
        /// The steps that it makes.
        steps: u64,
        /// What is still to do, in words.
        left: String,
        /// The fewest steps still needed if there is a way, unless they are hidden.
        distance: Option<Result<Option<u32>, Stop>>,
    },
    /// A limit stopped the search for the best robot for each key. Sending the nearest robot gives
    /// a plan of these steps, if it gives one.
    RobotsUnknown(Option<u64>, Stop),
    /// A limit stopped the replay.
    NotReplayed(Stop),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = |number| count(number, "step");
        match *self {
            Self::Breach(ref text) => f.write_str(text),
            Self::Shortest(own) => write!(f, "{}, and no plan is shorter", steps(own)),
            Self::Longer(own, None) => write!(f, "{}, but there is a shorter plan", steps(own)),
            Self::Longer(own, Some(optimum)) => {
                let excess = own.saturating_sub(optimum);
                write!(f, "{}, which is {excess} more than the optimum of {optimum}", steps(own))
            }
            Self::Ungraded(own, cause) => {
                write!(f, "{} that reach the goal; the optimum is unknown", steps(own))?;
                cause.map_or(Ok(()), |cause| write!(f, ", since {cause}"))
            }
            Self::Unfinished { steps: own, ref left, distance } => {
                write!(f, "after {}, {left}", steps(own))?;
                match distance {
                    None => Ok(()),
                    Some(Ok(Some(more))) => write!(f, "; the goal is {} away", steps(more.into())),
                    Some(Ok(None)) => f.write_str("; the goal cannot be reached from there"),
                    Some(Err(cause)) => {
                        write!(f, "; how far the goal is remains unknown, since {cause}")
                    }
                }
            }
            Self::RobotsUnknown(nearest, cause) => {
                match nearest {
                    Some(own) => write!(f, "at most {} that reach the goal", steps(own)),
                    None => f.write_str(
                        "sending the nearest robot to each key gives no legal and complete plan",
                    ),
                }?;
                write!(f, "; the best robot for each key is unknown, since {cause}")
            }
            Self::NotReplayed(cause) => {
                write!(f, "the list was not replayed to its end, since {cause}")
            }
        }
    }
}

impl serde::Serialize for Reason {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
