//! The facility: bring every generator and microchip to the top floor without frying a chip.
//!
//! [`Position::apply`] is the plain statement of the rules, on named items. The solvers work on a
//! *census* instead, which only counts the pairs on each two floors, and recover the names by
//! replay.
//!
//! ```
//! use rtg_core::facility::Facility;
//! use rtg_core::{Monitor, Settings};
//!
//! let facility = Facility::new([("tin", 2, 1), ("zinc", 3, 1)], 1, &Settings::default())?;
//! let mut position = facility.start();
//! assert_eq!(position.distance(&Monitor::unlimited())?, Some(11));
//!
//! let only_move = &position.legal_moves()[0];
//! assert_eq!(only_move.to_string(), "up tin microchip");
//! assert_eq!(position.apply(only_move), Ok(()));
//! assert_eq!(position.distance(&Monitor::unlimited())?, Some(10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod canonical;
pub(crate) mod choices;
pub(crate) mod heuristic;
pub(crate) mod method;
pub(crate) mod model;
pub(crate) mod plan;
pub(crate) mod solve;
pub(crate) mod space;
#[cfg(test)]
mod tests;
mod unsolvable;

pub use self::canonical::census::Census;
pub use self::canonical::packed_census::{Count, PackedCensus};
pub use self::heuristic::crossings::crossings_bound;
pub use self::heuristic::exact::build::build as build_table;
pub use self::heuristic::exact::layout::{FOUR_FLOORS, Layout, THREE_FLOORS};
pub use self::heuristic::exact::proof::prove as prove_table;
pub use self::model::build_error::BuildError;
pub use self::model::building::{Direction, Floor, ItemKind, MAX_CAPACITY, MAX_FLOORS, Rules};
pub use self::model::facility::Facility;
pub use self::model::item::{Element, Item, Move};
pub use self::model::placement::Placement;
pub use self::model::position::{Frying, Position, Violation};
pub use self::solve::estimate;
pub use self::space::census_space::CensusSpace;
pub use self::space::facility_space::FacilitySpace;
pub use self::space::labelled_space::{LabelledSpace, LabelledState};
pub use crate::text::floor_picture::FloorPicture;
