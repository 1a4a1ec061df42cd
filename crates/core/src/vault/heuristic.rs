//! Lower bounds on the steps left. Each module is named after its `Heuristic`.

pub(crate) mod cut;
pub(crate) mod forest;
pub(crate) mod span;
