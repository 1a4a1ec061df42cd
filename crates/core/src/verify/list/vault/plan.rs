//! A vault's plan as a list states it: the keys in order, and whatever it says about each leg.

use std::fmt;

use crate::ReadError;
use crate::vault::model::grid::Heading;
use crate::vault::model::keys::Key;

/// The most keys in a list. A maze has at most 26, so a longer list is not an order of keys.
pub(crate) const MOST_LEGS: usize = 1000;

pub(crate) fn too_many_legs() -> ReadError {
    ReadError::limit(format!("the list is past the limit of {MOST_LEGS} keys"))
}

/// One key of an order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ListedLeg {
    pub key: Key,
    pub line: usize,
    /// The robot that has to make the leg.
    pub robot: Option<RobotName>,
    /// The length that the list gives for the leg. The plan is illegal if the leg takes more.
    pub steps: Option<u32>,
}

/// What a list calls a robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum RobotName {
    /// Programs number their robots in many ways, so a number only tells one robot from another.
    Number(u32),
    /// The robot that starts in this corner of the rectangle round all robots.
    Corner { is_top: bool, is_left: bool },
}

impl fmt::Display for RobotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(f, "robot {number}"),
            Self::Corner { is_top, is_left } => {
                let row = if is_top { "top" } else { "bottom" };
                let column = if is_left { "left" } else { "right" };
                write!(f, "the {row}-{column} robot")
            }
        }
    }
}

/// A whole plan.
#[derive(Debug)]
pub(crate) struct KeyOrders {
    /// One order for all robots; or one for each, which may take turns in any way. There are no
    /// more orders than robots.
    pub orders: Vec<Vec<ListedLeg>>,
    /// The length that the list gives for the whole plan.
    pub steps: Option<u64>,
}

/// One step of a list that gives every step.
pub(crate) struct ListedStep {
    pub heading: Heading,
    pub line: usize,
}
