//! What each kind of generated puzzle promises.

use rtg_core::{Method, Monitor, Part, Puzzle};

use super::*;

fn steps(puzzle: impl Into<Puzzle>, part: Part) -> Option<u32> {
    let puzzle = puzzle.into().part(part).unwrap();
    puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap().answer.steps()
}

#[test]
fn a_framed_maze_has_the_size_and_the_letters_of_a_real_one() {
    for (size, seed) in [(9, 1), (13, 2), (41, 3)] {
        let vault = framed(&maze(size, 0, 5, seed).unwrap()).unwrap();
        let rows = vault.rows();
        assert_eq!((rows.len(), rows[40].find('@')), (81, Some(40)));
        assert_eq!(rows.concat().bytes().filter(u8::is_ascii_alphabetic).count(), 52);
        assert!(steps(vault.clone(), Part::One).and(steps(vault, Part::Two)).is_some());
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
