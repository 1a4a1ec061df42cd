//! One position of a path or a log, as it is written.

use super::floors::Floors;
use super::numbers::Numbers;
use super::sketch::Sketch;
use super::value::{Node, has_items};
use crate::ReadError;
use crate::facility::model::facility::Facility;

/// Besides the items, a position may have numbers for the elevator, the step and a cost or two.
pub(super) const MOST_SPARE_NUMBERS: usize = 4;

pub enum WrittenPosition {
    Drawn(Box<Sketch>),
    /// An item is doubled or lost, as this says. That is a fault of the solver, and not bad input.
    Damaged(String),
    Numbers(Numbers),
}

impl WrittenPosition {
    pub fn drawn(mut sketch: Sketch) -> Self {
        match sketch.pair_up() {
            Ok(()) => Self::Drawn(Box::new(sketch)),
            Err(error) => Self::Damaged(error.message().to_owned()),
        }
    }

    /// The position that the `nodes` of one line show, if they show a whole one of `facility`.
    pub fn on_line(nodes: &[Node], facility: &Facility) -> Result<Option<Self>, ReadError> {
        if !has_items(nodes) {
            let most = 2 * facility.pairs().max(facility.floors().into()) as usize;
            let numbers = Numbers::of(nodes, most).filter(|numbers| {
                // A position has two numbers for each pair, or for each floor.
                let fewest = 2 * facility.pairs().clamp(1, 2) as usize;
                numbers.is_dumped
                    || numbers
                        .runs
                        .iter()
                        .any(|(_, run)| run.len() >= fewest && numbers.values.len() > 2)
            });
            return Ok(numbers.map(Self::Numbers));
        }
        let floors = Floors::of(nodes, facility.floors().into());
        let Some(floors) = floors.filter(|floors| floors.rows.len() > 1) else { return Ok(None) };
        let mut sketch = Sketch::new();
        sketch.add(&floors)?;
        Ok(Some(Self::drawn(sketch)))
    }
}
