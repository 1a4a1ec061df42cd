//! The ways to solve a vault. A [`Method`] is checked once, and becomes one of these.

use crate::{Algorithm, Heuristic, Method, MethodError};

/// The heuristics of a vault, weakest first.
pub(crate) const HEURISTICS: &[Heuristic] =
    &[Heuristic::None, Heuristic::Span, Heuristic::Cut, Heuristic::Forest];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum VaultMethod {
    /// Several of the others take turns.
    Turns,
    Diagram,
    /// A search from cell to cell, which is blind or under `span`.
    ByCells,
    /// A blind search from key to key that prunes nothing.
    ByAllLegs,
    /// A search from key to key with pruning, which is blind or under `cut` or `forest`.
    ByKeys(Heuristic),
}

impl VaultMethod {
    pub fn of(method: Method) -> Result<Self, MethodError> {
        match (method.algorithm, method.checked_heuristic()?) {
            (Algorithm::Diving, _) => Err(MethodError::CannotDive),
            (_, Some(other)) if !HEURISTICS.contains(&other) => {
                Err(MethodError::OtherPuzzle(other))
            }
            (Algorithm::Bfs, _) | (_, Some(Heuristic::Span)) => Ok(Self::ByCells),
            (Algorithm::Diagram, _) | (_, Some(Heuristic::Cut | Heuristic::Forest))
                if !method.pruning =>
            {
                Err(MethodError::NeedsPruning)
            }
            _ if !method.pruning => Ok(Self::ByAllLegs),
            (Algorithm::Diagram, _) => Ok(Self::Diagram),
            (Algorithm::Auto, None) => Ok(Self::Turns),
            (_, heuristic) => Ok(Self::ByKeys(heuristic.unwrap_or(Heuristic::Forest))),
        }
    }
}

impl Method {
    /// Whether this leaves out some of a vault's moves.
    pub fn prunes_a_vault(self) -> bool {
        use VaultMethod::{ByKeys, Diagram, Turns};
        matches!(VaultMethod::of(self), Ok(Turns | Diagram | ByKeys(_)))
    }

    /// Whether this searches a vault cell by cell. Every other search goes from key to key.
    pub fn is_by_cells(self) -> bool {
        VaultMethod::of(self) == Ok(VaultMethod::ByCells)
    }
}
