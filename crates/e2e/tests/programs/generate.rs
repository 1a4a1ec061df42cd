//! `generate`: different seeds give different puzzles, and so does each file of a set.

use std::collections::HashSet;

use crate::shell::Shell;

#[test]
fn seeds_that_do_not_fit_at_once_do_not_run_into_each_other() {
    let shell = Shell::new();
    let text = |flags: String| shell.run(&format!("generate facility --pairs 5 {flags}")).stdout;
    let texts: HashSet<_> =
        (1..=30).map(|seed| text(format!("--steps 31..35 --seed {seed}"))).collect();
    assert!(texts.len() >= 25, "{}", texts.len());
    assert_eq!(text("--steps 0..99 --seed 4".into()), text("--seed 4 -v --color never".into()));
}

/// The puzzles of `diagnose` hold all 75 starts of five pairs with two solvable parts.
#[test]
fn a_set_has_no_two_puzzles_that_differ_only_in_their_names() {
    let shell = Shell::new();
    shell.expect("generate facility --pairs 5 --count 76 --out set", 1, "there are only 75");
    shell.expect("generate facility --pairs 5 --count 75 --out set --hide-answers", 0, ": 75");
    let starts = shell.path("set").read_dir().unwrap().map(|file| {
        let name = file.unwrap().file_name().into_string().unwrap();
        shell.expect(&format!("enumerate set/{name} --dump 0 --max-depth 0"), 0, "E1").stdout
    });
    assert_eq!(starts.collect::<HashSet<_>>().len(), 75);
    shell.expect("generate facility --pairs 1 --floors 3 --steps 50..60", 1, "only 0 turned up");
}
