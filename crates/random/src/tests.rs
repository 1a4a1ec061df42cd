//! What each kind of generated puzzle promises.

use std::collections::HashMap;

use itertools::Itertools;
use rtg_core::facility::Facility;
use rtg_core::{Method, Monitor, Part, Puzzle, Settings};

use super::*;

fn steps(puzzle: impl Into<Puzzle>, part: Part) -> Option<u32> {
    let puzzle = puzzle.into().part(part).unwrap();
    puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap().answer.steps()
}

#[test]
fn an_official_maze_has_what_real_inputs_have() {
    for (side, count) in [(9, 4), (13, 8), (81, 26)] {
        let mazes =
            (0..5000).filter_map(|seed| official_maze(side, count, seed)).take(5).collect_vec();
        assert_eq!(mazes.len(), 5);
        for vault in mazes {
            let rows = vault.rows();
            let cells = (0..rows.len()).cartesian_product(0..rows.len());
            let letters: HashMap<_, _> = cells
                .map(|(y, x)| (rows[y].as_bytes()[x], (y, x)))
                .filter(|(tile, _)| tile.is_ascii_alphabetic())
                .collect();
            let keys = (b'a'..b'a' + count).map(|key| letters[&key]).collect_vec();
            assert!(keys.iter().all(|(y, x)| y % 2 == 1 && x % 2 == 1));
            assert!((b'A'..b'A' + count).map(|door| letters[&door]).all(|(y, x)| (y + x) % 2 == 1));
            for [a, b] in letters.values().array_combinations() {
                assert!(a.0.abs_diff(b.0) + a.1.abs_diff(b.1) > 1);
            }
            let quadrants =
                keys.iter().unique_by(|(y, x)| (2 * y > rows.len(), 2 * x > rows.len()));
            assert_eq!(quadrants.count(), 4);
            let renamed = with_other_letters(&vault, 1).unwrap();
            assert_ne!(renamed.rows(), rows);
            for part in [Part::One, Part::Two] {
                let expected = steps(vault.clone(), part).unwrap();
                assert_eq!(steps(renamed.clone(), part), Some(expected));
            }
        }
    }
}

#[test]
fn a_key_that_is_locked_in_leaves_no_solution() {
    for seed in 0..10 {
        let vault = with_a_key_locked_in(&maze(13, 0, 6, seed).unwrap()).unwrap();
        assert_eq!(steps(vault, Part::One), None);
    }
}

#[test]
fn shrinking_a_maze_ends_and_keeps_its_official_look() {
    for seed in 0..10 {
        let mut puzzle = Puzzle::from(maze(17, 0, 7, seed).unwrap());
        let is_solvable = |puzzle: &Puzzle| steps(puzzle.clone(), Part::Two).is_some();
        while let Some(next) = smaller(&puzzle).into_iter().rfind(is_solvable) {
            puzzle = next;
            let text = puzzle.to_string();
            let side = text.lines().count();
            assert!(text.lines().all(|row| row.len() == side && row.starts_with('#')), "{text}");
            assert_eq!(text.find('@'), Some(side / 2 * (side + 2)), "{text}");
            assert!(text.contains('a'), "{text}");
        }
        let text = puzzle.to_string();
        assert!(!text.contains(['A', 'b']) && text.matches('.').count() < 40, "{text}");
    }
}

#[test]
fn a_facility_is_shrunk_only_if_the_official_wording_can_state_it() {
    for (elevator, floors, is_shrunk) in [(1, 4, true), (2, 4, false), (1, 5, false)] {
        let settings = Settings::default().with_floors(floors);
        let start = Facility::new([("tin", 1, 1), ("zinc", 2, 2)], elevator, &settings).unwrap();
        assert_eq!(!smaller(&start.into()).is_empty(), is_shrunk);
    }
}
