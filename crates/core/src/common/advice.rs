//! Advice as a value. A program words it as a flag, and the page as something on the page.

use super::guess::Guess;
use super::part::Part;
use super::settings::Format;

/// A means by which a user can do what a message asks for.
///
/// It is worded as a phrase that follows the message, such as "with the format `maze`".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// Have the puzzle read in this format.
    Format(Format),
    /// State this number of floors.
    Floors(u8),
    /// Choose a part: this one, if it is known which.
    Part(Option<Part>),
    /// Have the puzzle solved, and its plan shown.
    Plan,
    /// Give the answer that the user's solver found.
    Answer,
    /// Have a solver's log checked, together with its answer if that is known.
    CheckLog(Option<Guess>),
    /// Ask for all that is known about a finding.
    Details,
}
