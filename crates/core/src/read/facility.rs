//! Builds the facility that a block describes, and notes what was assumed about its building.

use itertools::Itertools;

use crate::common::english;
use crate::facility::model::build_error::BuildError;
use crate::facility::model::building::{Floor, MAX_FLOORS, Rules};
use crate::facility::model::facility::Facility;
use crate::facility::model::placement::Placement;
use crate::text::error::Span;
use crate::text::notes::Notes;
use crate::text::position::numbers::RepeatedPair;
use crate::text::position::sketch::{Sketch, WrittenElevator, floor_numbered};
use crate::{Advice, ReadError, Settings};

const COUNTED_FROM_ZERO: &str = "the floors are counted from 0 in the text, and from 1 here";

/// The facility of some sentences.
pub(super) fn from_sentences(
    mut sketch: Sketch,
    settings: &Settings,
    notes: &mut Notes,
) -> Result<Facility, ReadError> {
    sketch.fold_names()?;
    sketch.pair_up()?;
    if let Some((height, at)) =
        low_empty_top(&sketch, &sketch.floors(1, false)?).filter(|_| settings.floors.is_none())
    {
        let advice = [height, 4].map(Advice::Floors);
        return Err(ReadError::syntax(format!(
            "the text ends with an empty floor {height}: is that the top floor, or is the rest missing?"
        ))
        .with_advice("say how many floors there are,", advice)
        .at(at));
    }
    from_sketch(sketch, 1, false, settings, notes)
}

/// The facility of a `sketch` whose items are paired up. An empty top row gives its height.
pub(super) fn from_sketch(
    sketch: Sketch,
    ground: u32,
    is_top_first: bool,
    settings: &Settings,
    notes: &mut Notes,
) -> Result<Facility, ReadError> {
    let floors = sketch.floors(ground, is_top_first)?;
    let highest = floors.iter().max().map_or(0, |top| top + 1);
    let drawn = low_empty_top(&sketch, &floors).map(|(height, _)| height);
    let height = settings.floors.or(drawn).unwrap_or(Rules::STANDARD.floors.max(highest));
    note_assumptions(&sketch, ground, &floors, height, notes);
    let elevator = match sketch.elevator {
        None => 0,
        Some(WrittenElevator::InRow(row)) => floors[usize::from(row)],
        Some(WrittenElevator::Numbered(number, at)) => {
            floor_numbered(number, ground).map_err(|error| error.at(at))?
        }
    };
    let placements = sketch.placements(&floors);
    Facility::from_parts(sketch.names, placements, elevator, &settings.with_floors(height)).map_err(
        |error| {
            let row = floors.iter().position(|floor| error == BuildError::NoSuchFloor(floor + 1));
            row.map_or_else(
                || refusal(error.clone()),
                |row| refusal(error.clone()).at(sketch.rows[row].1),
            )
        },
    )
}

/// The facility of the format `pairs`.
pub(super) fn from_pairs(
    elevator: Option<u32>,
    pairs: &[RepeatedPair],
    settings: &Settings,
    notes: &mut Notes,
) -> Result<Facility, ReadError> {
    let ground =
        u32::from(elevator != Some(0) && !pairs.iter().any(|(floors, _)| floors.contains(&0)));
    if ground == 0 {
        notes.add(COUNTED_FROM_ZERO);
    }
    if elevator.is_none() {
        notes.add("the line has no `E1` or the like, so the elevator starts on floor 1");
    }
    let floor = |number| floor_numbered(number, ground);
    let run = |&([generator, chip], times): &RepeatedPair| {
        Ok::<_, ReadError>((Placement::new(floor(generator)?, floor(chip)?), times))
    };
    let runs: Vec<_> = pairs.iter().map(run).try_collect()?;
    Facility::without_names(&runs, elevator.map_or(Ok(0), floor)?, settings).map_err(refusal)
}

fn refusal(error: BuildError) -> ReadError {
    match error {
        BuildError::NoSuchFloor(number) => {
            ReadError::inconsistent(format!("floor {number} is in use, but the building is lower"))
        }
        error => ReadError::limit(error.to_string()),
    }
}

/// The height that the highest row gives, and its place, if it is an empty second or third floor.
fn low_empty_top(sketch: &Sketch, floors: &[Floor]) -> Option<(u8, Span)> {
    let top = floors.iter().position_max()?;
    let is_low = (1..Rules::STANDARD.top()).contains(&floors[top]);
    (is_low && sketch.is_empty_row(top)).then(|| (floors[top] + 1, sketch.rows[top].1))
}

fn note_assumptions(sketch: &Sketch, ground: u32, floors: &[Floor], height: u8, notes: &mut Notes) {
    if ground == 0 {
        notes.add(COUNTED_FROM_ZERO);
    }
    if sketch.is_by_case {
        notes.add(
            "some elements differ only in upper and lower case, so the later ones are shown with a \
             number after their names",
        );
    }
    if floors.iter().any(|&floor| floor >= height) {
        notes.add(format!("the empty floors above floor {height} were left out"));
    }
    let left_out = (0..height.min(MAX_FLOORS as u8)).filter(|floor| !floors.contains(floor));
    match &left_out.map(|floor| floor + 1).collect_vec()[..] {
        [] => {}
        [floor] => notes.add(format!("floor {floor} is not described, so it is empty")),
        floors => notes
            .add(format!("floors {} are not described, so they are empty", english::list(floors))),
    }
}
