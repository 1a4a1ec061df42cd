//! What is read, noted and refused.

mod facility;
mod maze;
mod round_trip;
mod writers;

use crate::testing::facility;
use crate::testing::{puzzle, resaved};
use crate::{Format, Settings};

#[test]
fn each_example_in_the_manual_is_read_in_its_format() {
    let manual = include_str!("../../../../docs/formats.md");
    let mut formats = Vec::new();
    for cells in manual.lines().map(|line| line.split(" | ").collect::<Vec<_>>()) {
        let Ok(format) = cells[0].trim_matches(['|', ' ', '`']).parse::<Format>() else { continue };
        let text = cells[1].replace('`', "").replace("<br>", "\n");
        let chosen =
            crate::read(text.as_bytes(), &Settings::default().with_format(format)).unwrap();
        assert_eq!(chosen.puzzle.to_string(), puzzle(&text).to_string());
        if format != Format::Maze {
            let start = facility(&chosen.puzzle).start();
            let mut floors: Vec<_> = start.items().map(|(_, floor)| floor).collect();
            floors.sort_unstable();
            assert_eq!((start.elevator(), floors), (1, vec![1, 1, 2, 3]), "{text}");
        }
        formats.push(format);
    }
    formats.dedup();
    assert_eq!(formats, <Format as strum::VariantArray>::VARIANTS);
}

#[test]
fn other_ways_to_save_a_file_give_the_same_puzzle_and_no_note() {
    for clean in [facility::CLEAN, maze::CLEAN] {
        for bytes in resaved(clean) {
            let reading = crate::read(&bytes, &Settings::default()).unwrap();
            assert_eq!((reading.puzzle.to_string().as_str(), reading.notes), (clean, vec![]));
        }
    }
}
