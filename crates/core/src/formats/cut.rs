//! Cuts a text near a byte offset, without splitting a character.

/// The longest start of `text` that has at most that many `bytes`.
pub(crate) fn at_most(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// The shortest start of `text` that has at least that many `bytes`, or else all of it.
pub(crate) fn at_least(text: &str, bytes: usize) -> &str {
    (bytes..text.len()).find_map(|end| text.get(..end)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_inside_a_character_moves_to_its_edge() {
        assert_eq!([0, 2, 3, 9].map(|bytes| at_most("aéb", bytes)), ["", "a", "aé", "aéb"]);
        assert_eq!([0, 2, 3, 9].map(|bytes| at_least("aéb", bytes)), ["", "aé", "aé", "aéb"]);
    }
}
