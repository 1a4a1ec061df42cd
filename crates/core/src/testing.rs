//! What the tests share: seeded configuration, short ways to make a puzzle, and naive models.
//!
//! The models work on plain numbers and characters, and use nothing of the code under test.

pub mod facility;
pub mod vault;

use proptest::test_runner::{Config, RngSeed};

use crate::{Answer, Method, Monitor, Puzzle, ReadError, Settings};

/// How many times the usual number of cases a test tries. The variable `RTG_TEST_EFFORT` sets it.
pub fn effort() -> u32 {
    std::env::var("RTG_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// The configuration of a property test that usually tries that many `cases`.
pub fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(2016),
        failure_persistence: None,
        ..Config::with_cases(cases * effort())
    }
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
    let all = format!("{error}; {}", error.help().unwrap_or_default());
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

/// The sizes of the layers of a breadth-first search.
pub fn naive_layers<T: Clone + Eq + std::hash::Hash>(
    start: T,
    next: impl Fn(&T) -> Vec<T>,
) -> Vec<u64> {
    let mut seen = std::collections::HashSet::from([start.clone()]);
    let layers = std::iter::successors(Some(vec![start]), |layer| {
        let fresh: Vec<_> =
            layer.iter().flat_map(&next).filter(|state| seen.insert(state.clone())).collect();
        (!fresh.is_empty()).then_some(fresh)
    });
    layers.map(|layer| layer.len() as u64).collect()
}
