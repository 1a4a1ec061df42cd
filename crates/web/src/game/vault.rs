//! The vault as a game.

use rtg_core::vault::{Leg, Move, Position, Vault};
use rtg_core::verify::{Verdict, verify};
use rtg_core::{Monitor, Part, Puzzle};

use super::board::{Action, Frame, Game, Refused, Scene, foreign_action};
use crate::refusal::Refusal;

const LONGEST_SIDE: usize = 256;
/// The most keys and doors in a picture. Doors may repeat, and more would only hide the maze.
const MOST_MARKS: usize = 1000;

pub struct VaultGame<'a> {
    rows: Vec<String>,
    position: Position<'a>,
    /// The keys collected since the game began, in order.
    collected: String,
}

impl<'a> VaultGame<'a> {
    pub fn new(vault: &'a Vault) -> Result<Self, Refusal> {
        let game = Self { rows: vault.rows(), position: vault.start(), collected: String::new() };
        let marks =
            game.rows.iter().flat_map(|row| row.bytes()).filter(u8::is_ascii_alphabetic).count();
        if game.rows.len().max(game.width()) > LONGEST_SIDE || marks > MOST_MARKS {
            return Err(Refusal::new(format!(
                "a picture shows at most {LONGEST_SIDE} × {LONGEST_SIDE} cells and {MOST_MARKS} keys and doors"
            )));
        }
        Ok(game)
    }

    /// Why `key` cannot come next. The reason comes from verifying the list of that one key in
    /// the maze as it is now.
    fn obstacle(&self, key: char, monitor: &Monitor) -> Refused {
        let puzzle = Puzzle::from(self.position.remainder());
        let report = verify(&puzzle, Part::One, key.to_string().as_bytes(), monitor, drop).ok();
        let steps = report.iter().flat_map(|report| &report.illegal_steps);
        let steps = steps.map(|&step| step.into()).collect();
        let reason = report.and_then(|report| {
            match report.legs.first().and_then(|leg| leg.crosses.first()) {
                Some(other) => Some(format!("key {other} is on the way, and comes first")),
                None => (report.verdict == Verdict::Illegal).then(|| report.reason.to_string()),
            }
        });
        let reason = reason.unwrap_or_else(|| format!("key {key} cannot come next"));
        Refused { refusal: Refusal::new(reason), steps }
    }

    fn width(&self) -> usize {
        self.rows.first().map_or(0, String::len)
    }
}

impl Game for VaultGame<'_> {
    fn scene(&self) -> Scene {
        Scene::Vault { rows: self.rows.clone() }
    }

    fn legend(&self) -> &'static str {
        "Collect every key (round). Each opens the doors (square) with its letter."
    }

    fn frame(&self, action: Option<Action>, caption: String) -> Frame {
        let places = self.position.robots().map(|(row, column)| row * self.width() + column);
        Frame {
            action,
            caption,
            places: places.collect(),
            held: self.collected.clone(),
            at_fault: Vec::new(),
        }
    }

    fn illegal_frame(&self, action: &Action) -> Option<Frame> {
        let &Action::Step { robot, heading } = action else { return None };
        let violation = self.position.clone().apply(&Move::new(robot, heading)).err()?;
        let (row, column) = self.position.robots().nth(robot.checked_sub(1)?)?;
        let (down, right) = heading.change();
        // A step out of the maze has no cell to be marked.
        let row = row.checked_add_signed(down as isize).filter(|&row| row < self.rows.len());
        let column = column.checked_add_signed(right as isize).filter(|&at| at < self.width());
        let at_fault = row.zip(column).map(|(row, column)| row * self.width() + column);
        let frame = self.frame(Some(action.clone()), violation.to_string());
        Some(Frame { at_fault: at_fault.into_iter().collect(), ..frame })
    }

    fn is_goal(&self) -> bool {
        self.position.is_goal()
    }

    fn apply(&mut self, action: &Action) -> Result<String, Refusal> {
        let &Action::Step { robot, heading } = action else { return Err(foreign_action()) };
        self.position.apply(&Move::new(robot, heading)).map_err(Refusal::new)?;
        let new_key = self.position.keys_held().find(|&key| !self.collected.contains(key));
        self.collected.extend(new_key);
        Ok(match self.collected.as_str() {
            "" => "no keys yet".to_owned(),
            keys => format!("keys so far: {keys}"),
        })
    }

    fn best_plan(&self, monitor: &Monitor) -> Result<Option<Vec<Action>>, Refusal> {
        let legs = self.position.best_plan(monitor)?;
        Ok(legs.map(|legs| legs.iter().flat_map(Leg::moves).map(Action::from).collect()))
    }

    fn walk_to(&self, key: char, monitor: &Monitor) -> Result<Vec<Action>, Refused> {
        let legs = self.position.next_legs(monitor).map_err(Refusal::from)?.into_iter();
        let leg = legs
            .filter(|leg| leg.key() == key)
            .min_by_key(Leg::steps)
            .ok_or_else(|| self.obstacle(key, monitor))?;
        Ok(leg.moves().map(Action::from).collect())
    }
}
