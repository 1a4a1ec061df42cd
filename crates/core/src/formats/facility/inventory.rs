//! Collects the items that the parser finds, and makes a facility of them.
//!
//! It keeps where each name and floor was written, so that a refusal can point there.

use itertools::Itertools;

use crate::common::english;
use crate::common::quote::quote;
use crate::facility::model::build_error::BuildError;
use crate::facility::model::building::{Floor, ItemKind, MAX_FLOORS, MAX_PAIRS, Rules};
use crate::facility::model::facility::Facility;
use crate::facility::model::names::{Names, USUAL_PAIRS, fold};
use crate::facility::model::placement::Placement;
use crate::formats::notes::Notes;
use crate::{ReadError, Settings};

pub(crate) struct Inventory<'a> {
    text: &'a str,
    names: Names,
    pairs: Vec<Pair<'a>>,
    elevator: Option<Floor>,
    /// Where each floor is first named.
    floors: [Option<&'a str>; MAX_FLOORS],
}

struct Pair<'a> {
    /// The generator's floor and the microchip's.
    floors: [Option<Floor>; 2],
    first_mention: &'a str,
}

impl Pair<'_> {
    fn lacks(&self, kind: ItemKind) -> bool {
        self.floors[kind as usize].is_none()
    }
}

impl<'a> Inventory<'a> {
    pub fn new(text: &'a str) -> Self {
        let pairs = Vec::with_capacity(USUAL_PAIRS);
        Self { text, names: Names::new(), pairs, elevator: None, floors: [None; MAX_FLOORS] }
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn has_elevator(&self) -> bool {
        self.elevator.is_some()
    }

    pub fn name_floor(&mut self, floor: Floor, source: &'a str) {
        self.floors[usize::from(floor)].get_or_insert(source);
    }

    pub fn place_elevator(&mut self, floor: Floor, source: &str) -> Result<(), ReadError> {
        match self.elevator.replace(floor) {
            None => Ok(()),
            Some(_) => Err(ReadError::inconsistent("the elevator is given twice")
                .with_help("a puzzle is one diagram; `verify` reads a series of them as a plan")
                .at(self.text, source)),
        }
    }

    /// Puts an item on `floor`. `source` is its element's name in the text.
    pub fn place(
        &mut self,
        source: &'a str,
        kind: ItemKind,
        floor: Floor,
    ) -> Result<(), ReadError> {
        self.place_as(&fold(source), source, kind, floor)
    }

    /// Like `place`, but the element gets this case-folded `name`.
    #[inline]
    pub fn place_as(
        &mut self,
        name: &str,
        source: &'a str,
        kind: ItemKind,
        floor: Floor,
    ) -> Result<(), ReadError> {
        let index = match self.names.find(name) {
            Some(index) => index,
            None if self.names.len() == MAX_PAIRS => {
                return Err(
                    ReadError::limit(BuildError::TooManyPairs.to_string()).at(self.text, source)
                );
            }
            None => {
                self.pairs.push(Pair { floors: [None; 2], first_mention: source });
                self.names.push(name)
            }
        };
        let Some(earlier) = self.pairs[index as usize].floors[kind as usize].replace(floor) else {
            return Ok(());
        };
        Err(ReadError::inconsistent(format!("the {} {kind} is given twice", quote(name)))
            .with_help(format!("it is on floor {} already; remove one, or rename it", earlier + 1))
            .at(self.text, source))
    }

    /// The facility of a diagram. If its top row is empty, it has the height that it draws.
    pub fn into_drawn_facility(
        self,
        settings: &Settings,
        notes: &mut Notes,
    ) -> Result<Facility, ReadError> {
        let drawn = self.low_empty_top().map(|top| top + 1);
        self.into_facility(&settings.with_floors(settings.floors.or(drawn)), notes)
    }

    /// The facility of some sentences. If they end with an empty floor below the fourth, they may
    /// describe a low building or have been cut off, so the number of floors has to be given.
    pub fn into_described_facility(
        self,
        settings: &Settings,
        notes: &mut Notes,
    ) -> Result<Facility, ReadError> {
        let Some(top) = self.low_empty_top().filter(|_| settings.floors.is_none()) else {
            return self.into_facility(settings, notes);
        };
        let floors = top + 1;
        Err(ReadError::syntax(format!(
            "the text ends with an empty floor {floors}: is that the top floor, or is the rest missing?"
        ))
        .with_help(format!(
            "say how many floors there are, with `--floors {floors}` or `--floors 4`, or with a line \
             like `rules: floors={floors}`"
        ))
        .at(self.text, self.floors[usize::from(top)].unwrap_or(self.text)))
    }

    /// The highest floor that is named, if it is the second or the third and holds no item.
    fn low_empty_top(&self) -> Option<Floor> {
        let top = self.floors.iter().rposition(Option::is_some)? as Floor;
        let is_empty = || self.pairs.iter().all(|pair| !pair.floors.contains(&Some(top)));
        ((1..Rules::STANDARD.top()).contains(&top) && is_empty()).then_some(top)
    }

    fn into_facility(self, settings: &Settings, notes: &mut Notes) -> Result<Facility, ReadError> {
        let placements: Vec<_> =
            (0..self.names.len()).map(|index| self.placement(index)).try_collect()?;
        let highest_named = self.floors.iter().rposition(Option::is_some).map_or(0, |top| top + 1);
        let floors = settings.floors.unwrap_or(Rules::STANDARD.floors.max(highest_named as u8));
        self.note_floors(floors, notes);
        let elevator = self.elevator.unwrap_or(0);
        Facility::from_parts(self.names, placements, elevator, &settings.with_floors(floors))
            .map_err(|error| match error {
                BuildError::NoSuchFloor(floor) => {
                    let message =
                        format!("floor {floor} is in use, but {floors} floors were asked for");
                    let source = self.floors[usize::from(floor - 1)].unwrap_or(self.text);
                    ReadError::inconsistent(message).at(self.text, source)
                }
                error => ReadError::limit(error.to_string()),
            })
    }

    fn placement(&self, index: u32) -> Result<Placement, ReadError> {
        let pair = &self.pairs[index as usize];
        let missing = match pair.floors {
            [Some(generator), Some(chip)] => return Ok(Placement::new(generator, chip)),
            [None, _] => ItemKind::Generator,
            [_, None] => ItemKind::Microchip,
        };
        let name = self.names.get(index);
        let given = missing.partner();
        let lone_partners =
            (0..self.names.len()).filter(|&other| self.pairs[other as usize].lacks(given));
        let help = match self.names.near_miss(name, lone_partners) {
            Some(near) => {
                format!("the {} {missing} has no {given} either; is one misspelt?", quote(near))
            }
            None => format!("add the {missing} to a floor, or remove the {given}"),
        };
        Err(ReadError::inconsistent(format!("the {} {given} has no {missing}", quote(name)))
            .with_help(help)
            .at(self.text, pair.first_mention))
    }

    /// Notes where the building of that many `floors` differs from the floors that the text names.
    fn note_floors(&self, floors: u8, notes: &mut Notes) {
        let (inside, above) = self.floors.split_at(MAX_FLOORS.min(floors.into()));
        if above.iter().any(Option::is_some) {
            notes.add(format!("the empty floors above floor {floors} were left out"));
        }
        let left_out = inside.iter().positions(Option::is_none).map(|floor| floor + 1);
        match left_out.collect_vec().as_slice() {
            [] => {}
            [floor] => notes.add(format!("floor {floor} is not described, so it is empty")),
            floors => notes.add(format!(
                "floors {} are not described, so they are empty",
                english::list(floors)
            )),
        }
    }
}
