//! Fuzzes the readers of move lists and of logs, for both puzzles. No input may cause a panic.
#![no_main]

use rtg_core::{Guess, Monitor, Part, Settings, read, verify::verify};
use rtg_logs::{LogOptions, check_log};

const PUZZLES: [&str; 2] =
    [include_str!("../../../../inputs/two-elements.txt"), "#a.@.Ab#\n#.##.#c#\n#d@B...#"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for text in PUZZLES {
        let puzzle = read(text.as_bytes(), &Settings::default()).unwrap().puzzle;
        _ = verify(&puzzle, Part::One, bytes, &Monitor::unlimited(), drop);
        let options = LogOptions { answer: Some(Guess(None)), ..LogOptions::default() };
        _ = check_log(&[(Part::One.into(), puzzle)], bytes, &options, &Monitor::unlimited());
    }
});
