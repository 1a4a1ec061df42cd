//! A puzzle in exactly the words of a real input, which is all that many parsers know.

use itertools::Itertools;
use rtg_core::Puzzle;
use rtg_core::facility::{Facility, Item, ItemKind};

/// The text of `puzzle`, as a real input would have it. A facility has to have four floors and its
/// elevator on the first.
pub fn official_text(puzzle: &Puzzle) -> String {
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
