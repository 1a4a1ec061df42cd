//! Runs the commands shown in the README and in `docs/`, and compares their output.
//!
//! In a `console` block, a line that starts with `$ ` is run. What follows is what it must print,
//! messages first; `[..]` stands for any text and `...` for any lines. The commands in an `sh` block take
//! too long for a test, so each must be one that CI runs. The `rust` blocks are doctests.
//! A `python` block is a file in `docs/`. A mirror in Rust stands in for it, unless the variable
//! `RTG_WITH_PYTHON` is set.

use crate::shell::Shell;

/// The reader's own solver, and what stands in for it here. One job keeps the runs in one order.
const READERS_SOLVER: (&str, &str) =
    ("-- python3 day11.py", "--jobs 1 --time-limit 1h -- sample-solver never-one-up");

/// How the command of a heuristic in Python begins, and how that of its mirror does.
const SCRIPTS: [&str; 2] = ["docs/lifts.py", "docs/farthest_key.py"];
const MIRROR: (&str, &str) = ("python3 docs/", "sample-solver estimates ");

/// The pictures that the docs show, and the commands that make them.
const PICTURES: [(&str, &str); 4] = [
    ("facility.svg", "solve inputs/facility.txt --svg"),
    ("vault.svg", "solve inputs/vault-small.txt --part 2 --svg"),
    ("layers.svg", "enumerate inputs/facility.txt --svg"),
    (
        "growth.svg",
        "generate facility --pairs 2..6 --steps 7..45 --count 20 --out set | solve set --part 1 --compare \
         --algorithm astar --heuristic none,carry,walls --symmetry --expansion-limit 20000 --plot",
    ),
];

#[test]
fn every_command_shown_prints_what_is_shown() {
    let pages =
        std::fs::read_dir(e2e::root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut commands = 0;
    for page in pages.chain([e2e::root().join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let shell = Shell::new();
        for script in SCRIPTS {
            shell.write(script, std::fs::read(e2e::root().join(script)).unwrap());
        }
        for block in text.split("\n```").skip(1).step_by(2) {
            match block.split_once('\n').unwrap() {
                ("console", session) => commands += replay(session, &shell),
                ("sh", lines) => lines.lines().for_each(assert_ci_runs),
                ("rust", _) => assert!(page.ends_with("libraries.md"), "{}", page.display()),
                ("python", code) => assert_eq!(shell.read(SCRIPTS[0]).trim_end(), code),
                ("text", lines) => {
                    assert!(!lines.lines().any(|line| line.starts_with("$ ")), "{lines}")
                }
                (language, _) => {
                    panic!("{}: a block in `{language}` would go unchecked", page.display())
                }
            }
        }
    }
    assert!(commands > 20);
}

fn replay(session: &str, shell: &Shell) -> usize {
    let turns: Vec<_> = session.strip_prefix("$ ").unwrap().split("\n$ ").collect();
    for turn in &turns {
        let (line, shown) = turn.split_once('\n').unwrap_or((turn, ""));
        println!("running: {line}");
        let line = line.replace(READERS_SOLVER.0, READERS_SOLVER.1);
        let (script, mirror) = MIRROR;
        let has_python = std::env::var_os("RTG_WITH_PYTHON").is_some();
        let ran = shell.run(&if has_python { line } else { line.replace(script, mirror) });
        let printed = (ran.stderr + &ran.stdout).replace(mirror, script);
        // The commands differ in length, which moves the columns of a table and the ends of lines.
        match turn.contains(script) && !has_python {
            true => snapbox::assert_data_eq!(words(&printed), words(shown)),
            false => snapbox::assert_data_eq!(printed.trim_end(), shown.trim_end()),
        }
    }
    turns.len()
}

fn words(text: &str) -> String {
    text.replace("\n...", "[..]").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn assert_ci_runs(command: &str) {
    let folders = [".ci", ".github/workflows"].map(|folder| e2e::root().join(folder));
    let files = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut scripts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let runs_it = |line: &str| !line.trim_start().starts_with('#') && line.contains(command);
    assert!(scripts.any(|script| script.lines().any(runs_it)), "CI never runs `{command}`");
}

#[test]
fn the_pictures_are_what_the_programs_draw() {
    let shell = Shell::new();
    for (picture, line) in PICTURES {
        assert_eq!(shell.run(&format!("{line} {picture}")).status, 0);
        let [drawn, shown] = [shell.path(picture), e2e::root().join("docs").join(picture)]
            .map(|path| std::fs::read(path).unwrap());
        assert!(drawn == shown, "out of date: run `{line} docs/{picture}`");
    }
}
