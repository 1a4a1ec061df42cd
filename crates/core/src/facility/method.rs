//! The ways to solve a facility. A [`Method`] is checked once, and becomes one of these.

use super::heuristic::exact::table::Table;
use super::model::building::Rules;
use crate::{Algorithm, Heuristic, Method, MethodError};

#[derive(Clone, Copy)]
pub(super) enum FacilityMethod {
    LookUp(Table<'static>),
    /// A* under `walls` that goes depth first among states of equal f.
    Diving,
    /// BFS, A* or IDA* under that heuristic.
    Search(Heuristic),
}

/// The heuristics that apply under these `rules`, weakest first.
pub(crate) fn heuristics(rules: Rules) -> &'static [Heuristic] {
    const ALL: [Heuristic; 5] = [
        Heuristic::None,
        Heuristic::Carry,
        Heuristic::Crossings,
        Heuristic::Walls,
        Heuristic::Exact,
    ];
    if Table::of(rules).is_some() { &ALL } else { &ALL[..4] }
}

impl FacilityMethod {
    pub fn of(method: Method, rules: Rules) -> Result<Self, MethodError> {
        let table = Table::of(rules);
        let named = method.checked_heuristic()?;
        let strongest = if table.is_some() { Heuristic::Exact } else { Heuristic::Walls };
        match (method.algorithm, named.unwrap_or(strongest), table) {
            (Algorithm::Bfs, ..) => Ok(Self::Search(Heuristic::None)),
            (Algorithm::Diving | Algorithm::Auto, Heuristic::Walls, _) => Ok(Self::Diving),
            (Algorithm::Diving, ..) => {
                named.map_or(Ok(Self::Diving), |_| Err(MethodError::CannotDive))
            }
            (_, Heuristic::Exact, None) => Err(MethodError::NoTable),
            (Algorithm::Auto, Heuristic::Exact, Some(table)) if method.symmetry => {
                Ok(Self::LookUp(table))
            }
            (_, heuristic, _) if heuristics(rules).contains(&heuristic) => {
                Ok(Self::Search(heuristic))
            }
            (_, other, _) => Err(MethodError::OtherPuzzle(other)),
        }
    }
}
