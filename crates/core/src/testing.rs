//! What the tests share: short ways to make a puzzle, also from a naive model.

use rtg_naive::facility::NaiveMove;

use crate::facility::{Direction, Facility, ItemKind, Move};
use crate::vault::Vault;
use crate::{Answer, Method, Monitor, Puzzle, ReadError, Settings};

/// A naive model.
pub trait Model {
    /// The puzzle that starts as this model does, safe or not.
    fn puzzle(&self) -> Puzzle;
}

impl Model for rtg_naive::facility::Naive {
    fn puzzle(&self) -> Puzzle {
        let pairs = (b'a'..).zip(self.items.chunks(2));
        let pairs =
            pairs.map(|(name, pair)| (char::from(name).to_string(), pair[0] + 1, pair[1] + 1));
        let settings = Settings::default()
            .with_floors(self.floors)
            .with_capacity(self.capacity)
            .with_allow_unsafe_start(true);
        Facility::new(pairs, self.elevator + 1, &settings).unwrap().into()
    }
}

impl Model for rtg_naive::vault::Naive {
    fn puzzle(&self) -> Puzzle {
        Vault::new(&self.0).unwrap().into()
    }
}

pub fn naive_move(ride: &Move) -> NaiveMove {
    let items = ride.items.iter().map(|item| {
        2 * item.element.index as usize + usize::from(item.kind == ItemKind::Microchip)
    });
    (ride.direction == Direction::Up, items.collect())
}

pub fn facility(puzzle: &Puzzle) -> &Facility {
    let Puzzle::Facility(facility) = puzzle else { panic!("not a facility") };
    facility
}

pub fn vault(puzzle: &Puzzle) -> &Vault {
    let Puzzle::Vault(vault) = puzzle else { panic!("not a vault") };
    vault
}

pub fn puzzle(text: &str) -> Puzzle {
    crate::read(text.as_bytes(), &Settings::default()).unwrap().puzzle
}

pub fn notes(text: &str) -> Vec<String> {
    let notes = crate::read(text.as_bytes(), &Settings::default()).unwrap().notes;
    notes.iter().map(ToString::to_string).collect()
}

pub fn answer(puzzle: &Puzzle) -> Answer {
    puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap().answer
}

/// Checks that `error` points at `marked` on that `line`, and that it or its help `says` so much.
#[track_caller]
pub fn assert_points_at(error: &ReadError, line: usize, marked: &str, says: &str) {
    let place = error.place().unwrap_or_else(|| panic!("no place in: {error}"));
    assert_eq!((place.line, &place.excerpt[place.marked.clone()]), (line, marked), "{error}");
    let all =
        format!("{error}; {}", error.help(|advice| format!("{advice:?}")).unwrap_or_default());
    assert!(all.contains(says), "{all}");
}

#[track_caller]
pub fn assert_refused(text: &str, line: usize, marked: &str, says: &str) {
    let error = crate::read(text.as_bytes(), &Settings::default()).unwrap_err();
    assert_points_at(&error, line, marked, says);
}

/// `text` as people's editors save it.
pub fn resaved(text: &str) -> Vec<Vec<u8>> {
    let each_line = |before: &str, after: &str| {
        text.lines().flat_map(|line| [before, line, after]).collect::<String>()
    };
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let with_mark = format!("\u{feff}{}", each_line("", "\r\n"));
    let narrow = [
        each_line("", "\r\n"),
        each_line("", "\r"),
        each_line("", "\r\r\n"),
        each_line("    ", " \t\n"),
        each_line("\t", "\u{a0}\n"),
        text.trim_end().to_owned(),
        format!("\n \n{text}\n\n"),
        format!("```text\n{text}```\n"),
        format!("{text}\x1a"),
        with_mark.clone(),
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&with_mark, order));
    narrow.into_iter().map(String::into_bytes).chain(wide).collect()
}
