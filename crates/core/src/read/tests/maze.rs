//! What the vault's grammar reads, notes and refuses.

use proptest::prelude::*;

use crate::testing::Model;
use crate::testing::{assert_refused, notes, puzzle};
use rtg_naive::seeded;
use rtg_naive::vault::Naive;

pub const CLEAN: &str = "#######\n#a.@.B#\n#.###.#\n#b.Z.c#\n#######\n";

#[test]
fn text_round_the_maze_is_no_part_of_it() {
    for text in [
        format!("The ground floor\n{CLEAN}12\n34\n"),
        format!("## Day 18\n{CLEAN}# checked twice\n"),
        format!("Puzzle #18, first try\n\n##########\n\n{CLEAN}"),
        CLEAN.replace("#.###.#", "# the ring\n#.###.#"),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace('@', "1"),
        CLEAN.replace('.', " "),
        CLEAN.replace('.', " ").replace('#', "█"),
        CLEAN.replace('.', "·"),
        format!("maze\n{CLEAN}done"),
        CLEAN.lines().map(|row| format!("  |{row}\n")).collect(),
        format!("{:?}", CLEAN.lines().collect::<Vec<_>>()),
        format!(
            "# run(parse(\"\"\"\n{}# \"\"\"))",
            CLEAN.lines().map(|row| format!("# {row}\n")).collect::<String>()
        ),
        format!("Example #2\n{CLEAN}#4406\nAnswer #1: 86"),
    ] {
        assert_eq!(puzzle(&text).to_string(), CLEAN, "{text}");
    }
    assert_eq!(notes(&format!("{CLEAN}12\n")), ["ignored `12` on line 6"]);
}

#[test]
fn no_row_is_dropped_for_lack_of_a_wall_or_for_lying_beyond_one() {
    assert_eq!(puzzle("####\nb.@B\n####").to_string(), "#####\nb.@B#\n#####\n");
    assert_eq!(puzzle("#@a#\n####\nbB.#").to_string(), "#@a#\n####\nbB.#\n");
}

#[test]
fn cells_beyond_the_ends_of_a_row_are_walls() {
    assert_eq!(puzzle("#a\n#..@.b").to_string(), "#a####\n#..@.b\n");
}

#[test]
fn what_is_ambiguous_is_refused_at_its_place() {
    assert_refused(&format!("{CLEAN}\n{CLEAN}"), 7, "#######", "second puzzle");
    assert_refused(&format!("{CLEAN}..d..\n"), 6, "..d..", "looks like a row");
    assert_refused(&format!("..d..\n{CLEAN}"), 1, "..d..", "looks like a row");
    assert_refused(&CLEAN.replace('Z', "é"), 4, "é", "no meaning");
    assert_refused(&CLEAN.replace("#.###.#", "# ### #"), 3, " ", "no meaning");
    assert_refused(&CLEAN.replace("#.###.#", " #.###.#"), 3, "#.###.#", "not indented like");
    assert_refused(&CLEAN.replace('c', "a"), 4, "a", "in row 2 of the maze already");
    assert_refused(&CLEAN.replace('@', "."), 1, "#######", "no robot");
    assert_refused(&CLEAN.replace("#.###.#", "#.##.#"), 3, "#.##.#", "every other row has 7");
    assert_refused(&CLEAN.replace('Z', "2"), 4, "2", "not numbered in sequence");
    assert_refused("#####\n#@ b#\n#  a\n#####", 3, "#  a", "may be a comment, or a row");
    assert_refused("#.123456789#", 1, "9", "limit of 8 robots");
    assert_refused(&"#@#\n".repeat(4097), 4097, "#@#", "4096 × 4096");
    assert_refused(
        &format!("#@{}", ".".repeat(4095)),
        1,
        &format!("#@{}", ".".repeat(58)),
        "4096 × 4096",
    );
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn what_we_print_reads_back(maze in prop_oneof![Naive::scattered(), Naive::corridors()]) {
        assert_eq!(maze.puzzle().to_string(), maze.text());
        assert_eq!(puzzle(&maze.text()).to_string(), maze.text());
    }
}

#[test]
fn the_rules_of_a_facility_above_a_maze_are_noted() {
    let notes = notes(&format!("rules: floors=3\n{CLEAN}"));
    assert!(notes.iter().any(|note| note.starts_with("ignored the line `rules:`")), "{notes:?}");
}
