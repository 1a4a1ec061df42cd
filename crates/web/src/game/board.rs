//! What the two games have in common: their actions, their pictures, and what can be asked of them.

use rtg_core::Monitor;
use rtg_core::facility::{Direction, ItemKind};
use rtg_core::vault::Heading;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::Refusal;

/// One step in either puzzle.
#[derive(Clone, Deserialize, Serialize, TS)]
#[serde(untagged)]
pub enum Action {
    /// The items are indices into the scene's items.
    Ride {
        #[ts(type = "'up' | 'down'")]
        direction: Direction,
        items: Vec<usize>,
    },
    /// Robots count from 1.
    Step {
        robot: usize,
        #[serde(with = "HeadingName")]
        #[ts(as = "HeadingName")]
        heading: Heading,
    },
}

#[derive(Deserialize, Serialize, TS)]
#[serde(remote = "Heading")]
#[serde(rename_all = "lowercase")]
#[ts(rename = "Heading")]
enum HeadingName {
    Up,
    Down,
    Left,
    Right,
}

/// What stays the same all through a game.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Scene {
    Facility { floors: u8, items: Vec<SceneItem> },
    Vault { rows: Vec<String> },
}

#[derive(Serialize, TS)]
pub struct SceneItem {
    pub name: String,
    pub label: String,
    #[ts(type = "'generator' | 'microchip'")]
    pub kind: ItemKind,
}

/// A position, and the action that led to it.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub action: Option<Action>,
    pub caption: String,
    /// Each item's floor and then the elevator's; or each robot's cell, counted row by row.
    pub places: Vec<usize>,
    /// A vault's keys that have been collected.
    pub held: String,
    /// The items that break a rule here, or the cell that is in the way.
    pub at_fault: Vec<usize>,
}

/// A position that can be played on.
pub trait Game {
    fn scene(&self) -> Scene;

    /// The caption of the start: what the picture shows, and what the goal is.
    fn legend(&self) -> &'static str;

    fn frame(&self, action: Option<Action>, caption: String) -> Frame;

    /// The position that an illegal `action` would lead to, with what is at fault.
    fn illegal_frame(&self, action: &Action) -> Option<Frame>;

    fn is_goal(&self) -> bool;

    /// Makes a move and describes it, or says which rule it breaks.
    fn apply(&mut self, action: &Action) -> Result<String, Refusal>;

    /// A shortest way to the goal from here, or `None` if there is none.
    fn best_plan(&self, monitor: &Monitor) -> Result<Option<Vec<Action>>, Refusal>;

    /// The shortest walk of any robot to a `key`.
    fn walk_to(&self, key: char, _: &Monitor) -> Result<Vec<Action>, Refused> {
        Err(Refusal::new(format!("there is no key {key}")).into())
    }
}

/// Why a move cannot be made, and its `steps` up to the one that breaks a rule.
pub struct Refused {
    pub refusal: Refusal,
    pub steps: Vec<Action>,
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, steps: Vec::new() }
    }
}

/// The refusal of an action that belongs to the other puzzle, or names an item that is not there.
pub fn foreign_action() -> Refusal {
    Refusal::new("this move belongs to another puzzle")
}

impl From<rtg_core::vault::Move> for Action {
    fn from(step: rtg_core::vault::Move) -> Self {
        Self::Step { robot: step.robot, heading: step.heading }
    }
}

impl Action {
    /// The action of a `ride` in that `facility`.
    pub fn ride(ride: &rtg_core::facility::Move, facility: &rtg_core::facility::Facility) -> Self {
        let place = |rider| facility.items().position(|item| item == rider);
        Self::Ride {
            direction: ride.direction,
            items: ride.items.iter().copied().filter_map(place).collect(),
        }
    }
}
