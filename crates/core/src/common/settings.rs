//! The settings that a puzzle is built with, beyond what its text says.

use serde::Serialize;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// One of the two puzzles.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PuzzleKind {
    /// Generators, microchips and an elevator.
    Facility,
    /// A maze of keys and doors.
    #[strum(to_string = "vault", serialize = "maze")]
    Vault,
}

/// A way to write a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Format {
    /// A sentence for each floor.
    Prose,
    /// Floors with labels, like `F1 E HG HM`.
    Rows,
    /// Floors without labels, from the ground up.
    GroundFirst,
    /// Floors without labels, from the top down.
    TopFirst,
    /// The floors of each generator and its microchip, like `E1 (1,1) (2,3)`.
    Pairs,
    /// A drawing of a vault.
    #[strum(to_string = "maze", serialize = "vault")]
    Maze,
}

/// What the text of a puzzle does not say. All but `kind` and `format` concern the facility only,
/// and do not change a vault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Which puzzle the text is. Default: detected.
    pub kind: Option<PuzzleKind>,
    /// How the text is written. Default: what the text says, or else the only format that fits.
    pub format: Option<Format>,
    /// The number of floors, from 2 to 8. Default: what the text says, or else 4.
    pub floors: Option<u8>,
    /// How many items the elevator holds, from 1 to 8. Default: what the text says, or else 2.
    pub capacity: Option<u8>,
    /// How many pairs are added to the first floor.
    pub extra_pairs: u32,
    /// Whether the start may have a chip that would fry. Every later position must still be safe.
    pub allow_unsafe_start: bool,
}

impl Settings {
    /// These settings for one `kind` of puzzle, or with `None` for either.
    #[must_use]
    pub fn with_kind(self, kind: impl Into<Option<PuzzleKind>>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// These settings for one `format`, or with `None` for any.
    #[must_use]
    pub fn with_format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// These settings with that many `floors`, or with `None` for the default.
    ///
    /// ```
    /// let river = rtg_core::Settings::default().with_floors(2).with_capacity(3);
    /// assert_eq!((river.floors, river.capacity), (Some(2), Some(3)));
    /// ```
    #[must_use]
    pub fn with_floors(self, floors: impl Into<Option<u8>>) -> Self {
        Self { floors: floors.into(), ..self }
    }

    /// These settings with an elevator of that `capacity`, or with `None` for the default.
    #[must_use]
    pub fn with_capacity(self, capacity: impl Into<Option<u8>>) -> Self {
        Self { capacity: capacity.into(), ..self }
    }

    /// These settings with that many pairs added to the first floor.
    #[must_use]
    pub fn with_extra_pairs(self, extra_pairs: u32) -> Self {
        Self { extra_pairs, ..self }
    }

    /// These settings with a start on which a chip fries allowed, or not.
    #[must_use]
    pub fn with_allow_unsafe_start(self, allow_unsafe_start: bool) -> Self {
        Self { allow_unsafe_start, ..self }
    }
}
