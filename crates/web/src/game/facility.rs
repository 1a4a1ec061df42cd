//! The facility as a game.

use rtg_core::Monitor;
use rtg_core::facility::{Facility, FloorPicture, Move, Position};

use super::board::{Action, Frame, Game, Scene, SceneItem, foreign_action};
use crate::refusal::Refusal;

const MOST_PAIRS: u32 = 24;

pub struct FacilityGame<'a> {
    facility: &'a Facility,
    position: Position<'a>,
}

impl<'a> FacilityGame<'a> {
    pub fn new(facility: &'a Facility) -> Result<Self, Refusal> {
        if facility.pairs() > MOST_PAIRS {
            return Err(Refusal::new(format!("a picture shows at most {MOST_PAIRS} pairs")));
        }
        Ok(Self { facility, position: facility.start() })
    }
}

impl Game for FacilityGame<'_> {
    fn scene(&self) -> Scene {
        let diagram = FloorPicture::new(self.facility);
        let items = self.facility.items().zip(diagram.labels()).map(|(item, label)| SceneItem {
            name: item.to_string(),
            label: label.to_owned(),
            kind: item.kind,
        });
        Scene::Facility { floors: self.facility.floors(), items: items.collect() }
    }

    fn legend(&self) -> &'static str {
        "Bring everything to the top. A chip (round) fries beside a generator (square) unless its own is there."
    }

    fn frame(&self, action: Option<Action>, caption: String) -> Frame {
        let floors =
            self.position.items().map(|(_, floor)| floor).chain([self.position.elevator()]);
        Frame { action, caption, places: floors.map(usize::from).collect(), held: String::new() }
    }

    fn apply(&mut self, action: &Action) -> Result<String, Refusal> {
        let Action::Ride { direction, items } = action else { return Err(foreign_action()) };
        let items: Option<Vec<_>> =
            items.iter().map(|&nth| self.facility.items().nth(nth)).collect();
        let ride = Move::new(*direction, items.ok_or_else(foreign_action)?);
        self.position.apply(&ride).map_err(Refusal::new)?;
        Ok(ride.to_string())
    }

    fn best_plan(&self, monitor: &Monitor) -> Result<Option<Vec<Action>>, Refusal> {
        let rides = self.position.best_plan(monitor)?;
        Ok(rides.map(|rides| rides.iter().map(|ride| Action::ride(ride, self.facility)).collect()))
    }
}
