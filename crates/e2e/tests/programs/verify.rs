//! `verify`, on all that `solve` prints.

use rtg_random::{facility, maze, room};
use serde_json::{Value, json};

use crate::shell::Shell;

#[test]
fn every_output_form_of_a_plan_verifies_as_optimal() {
    let shell = Shell::new();
    let texts = (1..=4).flat_map(|seed| {
        [
            facility(6, seed).unwrap().to_string(),
            maze(21, 6, 10, seed).unwrap().to_string(),
            room(17, 10, seed).unwrap().to_string(),
        ]
    });
    for text in texts {
        std::fs::write(shell.path("puzzle.txt"), text).unwrap();
        for form in
            ["--plan", "--show", "--plan --json", "--plan --show --stats --moves --explain 1"]
        {
            for part in [1, 2] {
                let line = format!(
                    "solve puzzle.txt {form} --trial-limit 0 | verify puzzle.txt - --part {part} --require-optimal"
                );
                assert!(!shell.expect(&line, 0, "Optimal").stderr.contains("ignored"));
            }
        }
    }
}

#[test]
fn each_verdict_has_its_status() {
    let shell = Shell::new();
    std::fs::write(shell.path("line.txt"), "#c.B.a..@...b.#").unwrap();
    for (list, flags, status, phrase) in [
        ("abc", "", 0, "Suboptimal"),
        ("abc", "--require-optimal", 1, "Suboptimal"),
        ("ac", "", 1, "Illegal"),
        ("b", "", 1, "Incomplete"),
        ("x", "", 2, "no key `x`"),
        ("bac", "--memory-limit 1", 0, "Legal"),
        ("bac", "--memory-limit 1 --require-optimal", 3, "Legal"),
    ] {
        shell.expect(&format!("echo {list} | verify line.txt - {flags}"), status, phrase);
    }
    shell.expect("verify - -", 2, "only one");
}

/// That `field` of each part of a `report`.
fn of_each_part(report: &Value, field: &str) -> Value {
    report["parts"].as_array().unwrap().iter().map(|part| part[field].clone()).collect()
}

#[test]
fn every_part_that_a_list_holds_is_checked() {
    let shell = Shell::new();
    std::fs::write(shell.path("puzzle.txt"), "#a...b#\n#..@..#\n#.....#").unwrap();
    for (list, status, part, verdicts) in [
        ("Part 1\nab\nPart 2\nba", 0, 1, json!(["optimal", "optimal"])),
        ("Part 1\nab\nPart 2\na", 1, 2, json!(["optimal", "incomplete"])),
        ("Part 1\nkey a, 1 step\nb\nPart 2\nab", 1, 1, json!(["illegal", "optimal"])),
        ("Part 2\nab", 0, 2, json!(["optimal"])),
        ("ab\nPart 1: 7\nPart 2: 2\nElapsed: 3 ms", 0, 1, json!(["optimal"])),
        ("1 7 ab\n2 1 ab", 1, 2, json!(["optimal", "illegal"])),
        (
            r#"{"parts":[{"part":1,"plan":[{"key":"a"},{"key":"b"}]},{"part":2,"plan":[]}]}"#,
            1,
            2,
            json!(["optimal", "incomplete"]),
        ),
    ] {
        std::fs::write(shell.path("list.txt"), list).unwrap();
        let report = shell.expect("verify puzzle.txt list.txt --json", status, "").json();
        assert_eq!(report["part"], part, "{list}");
        assert_eq!(of_each_part(&report, "verdict"), verdicts, "{list}");
    }
    shell.expect("verify puzzle.txt list.txt --part 1", 0, "Optimal");
}

#[test]
fn each_plan_is_checked_against_the_puzzle_of_its_heading() {
    let shell = Shell::new();
    let ground =
        |names: &str| names.split(' ').map(|name| format!(" {name}G {name}M")).collect::<String>();
    for (names, flags, steps) in [
        ("A B C D E F H", "", [75, 99].as_slice()),
        ("A B C D E F H", "--part 1", &[75, 51]),
        ("tin zinc elerium dilithium", "", &[39]),
        ("tin zinc elerium dilithium", "--part 1", &[15]),
    ] {
        std::fs::write(shell.path("puzzle.txt"), format!("F1 E{}", ground(names))).unwrap();
        for form in ["--plan", "--plan --json"] {
            let line = format!(
                "solve puzzle.txt {flags} {form} | verify puzzle.txt - --require-optimal --json"
            );
            let report = shell.expect(&line, 0, "").json();
            assert_eq!(of_each_part(&report, "steps"), json!(steps), "{line}");
        }
    }
}

#[test]
fn every_wasteful_move_is_listed_however_many() {
    let shell = Shell::new();
    std::fs::write(shell.path("list.txt"), "up TM\ndown TM\n".repeat(20_000)).unwrap();
    let report = shell.run("verify inputs/two-elements.txt list.txt --json").json();
    assert_eq!(
        (report["wasteful"].as_array().unwrap().len(), report["remaining"].as_u64()),
        (20_000, Some(11))
    );
}

#[test]
fn a_very_long_list_is_given_up_at_the_time_limit() {
    let shell = Shell::new();
    std::fs::write(shell.path("list.txt"), "up TM\ndown TM\n".repeat(50_000)).unwrap();
    shell.expect("verify inputs/two-elements.txt list.txt --time-limit 0", 3, "time limit");
    shell.expect("echo 'up TM' | verify inputs/two-elements.txt - --time-limit 0", 1, "Incomplete");
}

#[cfg(unix)]
#[test]
fn the_first_ctrl_c_ends_the_wait_for_a_list() {
    use std::io::Write;

    let shell = Shell::new();
    let mut child = shell.command(&["verify", "inputs/two-elements.txt", "-"]).spawn().unwrap();
    let mut list = child.stdin.take().unwrap();
    // More than a pipe holds, so it is being read by the time this is written.
    list.write_all("# a remark\n".repeat(10_000).as_bytes()).unwrap();
    crate::shell::send("-INT", &child);
    assert_eq!(crate::shell::ending(child.wait().unwrap()), Err(2));
}

#[cfg(unix)]
#[test]
fn the_time_limit_ends_the_wait_for_a_stalled_pipe() {
    let shell = Shell::new();
    for list in ["-", "pipe"] {
        let script = format!("mkfifo pipe; verify inputs/facility.txt {list} --time-limit 10ms");
        let mut child = shell.script(&script).spawn().unwrap();
        let _open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn the_logs_keep_hidden_answers_back() {
    let shell = Shell::new();
    let line = "echo b | verify inputs/vault-loops.txt - -vv";
    shell.expect(line, 1, "bound=");
    let logs = shell.expect(&format!("{line} --hide-answers"), 1, "read the puzzle").stderr;
    assert!(!logs.contains("bound"), "{logs}");
}

#[test]
fn a_log_that_ends_before_a_goal_says_what_it_leaves_open() {
    let line = "echo 'visit 0 E1 (2,1) (3,1)' | verify inputs/two-elements.txt - --visits --json";
    Shell::new().expect(line, 0, "does not show that the search is complete");
}

/// Each folder of `saved-plans/` holds what that version of `solve` printed for the puzzle that
/// each file is named after. The files are never regenerated.
#[test]
fn saved_plans_still_verify_as_optimal() {
    let shell = Shell::new();
    let versions = e2e::root().join("crates/e2e/tests/programs/saved-plans").read_dir().unwrap();
    let plans = versions.flat_map(|version| version.unwrap().path().read_dir().unwrap());
    let plans: Vec<_> = plans.map(|plan| plan.unwrap().path()).collect();
    assert_eq!(plans.len(), 8);
    for plan in plans {
        let name = plan.file_name().unwrap().to_str().unwrap();
        let (puzzle, _form) = name.split_once('.').unwrap();
        std::fs::copy(&plan, shell.path(name)).unwrap();
        for part in [1, 2] {
            let line = format!("verify inputs/{puzzle}.txt {name} --part {part} --require-optimal");
            assert!(!shell.expect(&line, 0, "Optimal").stderr.contains("ignored"), "{line}");
        }
    }
}
