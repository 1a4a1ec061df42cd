//! Reads the length that a list gives for itself, on a line such as `Steps: 236`.

use crate::ReadError;
use crate::common::english::{count, is_one_of};

/// A line states a length only if it has one of these words. `Total: 4340` may count states.
const LENGTH_WORDS: [&str; 6] = ["steps", "moves", "length", "answer", "distance", "result"];
/// The line's other words have to be among these, so that `Moves tried: 4340` states nothing.
const OTHER_WORDS: [&str; 14] = [
    "total", "shortest", "best", "minimum", "path", "plan", "solution", "solved", "found", "in",
    "is", "of", "the", "number",
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct StatedLength {
    pub steps: u64,
    pub line: usize,
}

impl StatedLength {
    /// The length that the `content` of that `line` states, if that is all it does.
    pub fn of(content: &str, line: usize) -> Option<Self> {
        let mut steps = None;
        let mut has_length_word = false;
        for word in content.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            if is_one_of(word, &LENGTH_WORDS) {
                has_length_word = true;
            } else if !is_one_of(word, &OTHER_WORDS) && steps.replace(word.parse().ok()?).is_some()
            {
                return None;
            }
        }
        let steps = steps.filter(|_| has_length_word)?;
        // Solvers print -1 when they find no plan.
        (!content.contains(&format!("-{steps}"))).then_some(Self { steps, line })
    }

    /// Refuses a plan that spells out every step, and has another number of them than it states.
    /// Either the number is wrong or some moves were not read as moves.
    pub fn check(self, steps: u64) -> Result<(), ReadError> {
        if self.steps == steps {
            return Ok(());
        }
        let message = format!(
            "the list gives its length as {}, but it reaches the goal in {}",
            self.steps,
            count(steps, "step")
        );
        Err(ReadError::inconsistent(message)
            .with_help("correct the number, or put `#` before it to have only the moves checked")
            .near(self.line, 1))
    }
}
