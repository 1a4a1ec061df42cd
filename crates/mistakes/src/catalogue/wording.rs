//! A puzzle in exactly the words of a real input, which is all that many parsers know.

use itertools::Itertools;
use rtg_core::Puzzle;
use rtg_core::facility::{Facility, Item, ItemKind};

/// The text of `puzzle`, as a real input would have it. A facility has to have four floors and its
/// elevator on the first.
pub(super) fn official_text(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Facility(facility) => sentences(facility),
        Puzzle::Vault(_) => puzzle.to_string(),
    }
}

fn sentences(facility: &Facility) -> String {
    let start = facility.start();
    let sentence = |(floor, ordinal)| {
        let items = start.items().filter(|&(_, on)| on == floor).map(|(item, _)| phrase(item));
        let list = match items.collect_vec().as_slice() {
            [] => "nothing relevant".to_owned(),
            [only] => only.clone(),
            [first, second] => format!("{first} and {second}"),
            [earlier @ .., last] => format!("{}, and {last}", earlier.join(", ")),
        };
        format!("The {ordinal} floor contains {list}.\n")
    };
    (1..).zip(["first", "second", "third", "fourth"]).map(sentence).collect()
}

fn phrase(item: Item) -> String {
    match item.kind {
        ItemKind::Generator => format!("a {} generator", item.element),
        ItemKind::Microchip => format!("a {}-compatible microchip", item.element),
    }
}

#[cfg(test)]
mod tests {
    use rtg_core::Settings;

    use super::official_text;
    use crate::{Names, Start};

    #[test]
    fn the_wording_is_that_of_real_inputs_and_names_the_pairs_in_order() {
        let puzzle =
            Start::parse("11,12,22").unwrap().facility(Names::SHARING_INITIALS).unwrap().into();
        let expected = "\
The first floor contains a promethium generator, a promethium-compatible microchip, and a cobalt generator.
The second floor contains a cobalt-compatible microchip, a curium generator, and a curium-compatible microchip.
The third floor contains nothing relevant.
The fourth floor contains nothing relevant.
";
        assert_eq!(official_text(&puzzle), expected);
        for start in Start::all(3, 4) {
            let puzzle = start.facility(Names::with_different_initials(1)).unwrap().into();
            let read =
                rtg_core::read(official_text(&puzzle).as_bytes(), &Settings::default()).unwrap();
            assert_eq!((read.puzzle.to_string(), read.notes), (puzzle.to_string(), vec![]));
            assert_eq!(Start::parse(&start.to_string()), Some(start));
        }
    }
}
