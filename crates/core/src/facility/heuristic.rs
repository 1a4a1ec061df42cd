//! Lower bounds on the moves left. Each module is named after its `Heuristic`, except
//! for `gaps`, which finds the positions that can never be solved, and `whole_pairs`, which is
//! part of `walls`.

pub(crate) mod carry;
pub(crate) mod crossings;
pub(crate) mod exact;
pub(crate) mod gaps;
#[cfg(test)]
mod tests;
pub(crate) mod walls;
mod whole_pairs;
