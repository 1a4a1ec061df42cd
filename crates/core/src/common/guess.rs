//! The answer that a person types in for their program.

use std::str::FromStr;

/// What someone's program gave: a number, or `None` if it found no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess(pub Option<u64>);

/// The error for a text that cannot be read as a [`Guess`].
#[derive(Debug, thiserror::Error)]
#[error("give a whole number, or `none` for a program that finds no plan")]
pub struct NotAGuess;

impl FromStr for Guess {
    type Err = NotAGuess;

    fn from_str(text: &str) -> Result<Self, NotAGuess> {
        let text = text.trim().to_lowercase();
        if text == "none" || text == "-1" {
            return Ok(Self(None));
        }
        let steps = without_separators(&text).parse().or(Err(NotAGuess))?;
        Ok(Self(Some(steps)))
    }
}

/// `1234` for `1,234`. Any other comma stays, since it may be a decimal one.
fn without_separators(number: &str) -> String {
    let is_grouped =
        !number.starts_with(['0', ',']) && number.split(',').skip(1).all(|group| group.len() == 3);
    if is_grouped { number.replace(',', "") } else { number.to_owned() }
}
