//! Reads a path that is single steps: `URRD`, `^>>v`, `N, E, E, S` or `up right right down`.

use crate::vault::model::grid::Heading;

/// Each alphabet is in the order of `Heading::ALL`. One line keeps to one alphabet.
const ALPHABETS: [&str; 4] = ["udlr", "nswe", "^v<>", "↑↓←→"];
const WORDS: [[&str; 4]; 2] = [["up", "down", "left", "right"], ["north", "south", "west", "east"]];

/// The steps in the `content` of a line, if it holds nothing else. A label like `path:` is skipped.
pub(super) fn headings(content: &str) -> Option<Vec<Heading>> {
    let content = content.split('#').next()?;
    let content = content.split_once([':', '=']).map_or(content, |(_, steps)| steps).to_lowercase();
    let words = || {
        content
            .split(|c: char| c.is_whitespace() || ",;[]()'\"".contains(c))
            .filter(|word| !word.is_empty())
    };
    let spelled = |names: [&str; 4]| {
        words().map(|word| names.iter().position(|&name| name == word)).collect::<Option<Vec<_>>>()
    };
    let lettered = |alphabet: &str| {
        words().flat_map(str::chars).map(|c| alphabet.chars().position(|own| own == c)).collect()
    };
    let indices =
        WORDS.into_iter().find_map(spelled).or_else(|| ALPHABETS.into_iter().find_map(lettered))?;
    (!indices.is_empty()).then(|| indices.into_iter().map(|index| Heading::ALL[index]).collect())
}
