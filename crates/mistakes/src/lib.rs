//! The known mistakes, and the one engine that matches a solver's answers against them.
//!
//! One wrong number fits many bugs, but a few dozen answers fit few. So the solver is given puzzles
//! from a [`Catalogue`], which also holds what each [`FaultySolver`] gives on each of them. Its
//! answers are the [`Evidence`] for a [`Report`]. An [`Interview`] chooses the
//! puzzles for a person who types the numbers in, and [`explain`] makes do with a single answer.
//!
//! This crate starts no process and opens no file. It serves this workspace's programs, and changes
//! with them.
//!
//! ```
//! use rtg_core::{Part, PuzzleKind};
//! use rtg_mistakes::{Catalogue, Interview, Reply};
//!
//! let catalogue = Catalogue::new(PuzzleKind::Facility, &[Part::One], 1, Vec::new());
//! let mut interview = Interview::new(&catalogue);
//! while let Some(question) = interview.next_question() {
//!     let one_too_many = question.expected().map_or(Reply::NoPlan, |steps| Reply::Steps(steps + 1));
//!     interview.record(question, one_too_many);
//! }
//! assert_eq!(interview.report().explanations, ["off-by-one"]);
//! ```

mod catalogue;
mod evidence;
mod explain;
mod interview;
mod matching;
mod mistakes;
mod report;
mod suspects;
mod text;

pub use self::catalogue::Catalogue;
pub use self::catalogue::case::{Case, Group, PartAnswers, Question};
pub use self::catalogue::file::{read_cases, write_cases};
pub use self::catalogue::order::take_most_informative;
pub use self::catalogue::starts::{Names, Start};
pub use self::evidence::{Evidence, FailureKind, Observation, Reply, Severity};
pub use self::explain::{Explanation, explain, nearer_part};
pub use self::interview::Interview;
pub use self::mistakes::{FaultySolver, Prediction};
pub use self::report::Report;
pub use self::report::example::{Example, Log};
pub use self::report::verdict::{PartVerdict, Verdict};
pub use self::suspects::Suspects;
