//! `diagnose`, on the sample solver in each of its behaviours.

#[cfg(unix)]
mod copies;

use serde_json::json;

use crate::shell::{Ran, Shell};

/// Runs `diagnose`, with time enough on any machine, and checks that it leaves no scratch folder.
#[track_caller]
fn diagnose(shell: &Shell, arguments: &str, status: i32, phrase: &str) -> Ran {
    let ran = shell.expect(&format!("diagnose --time-limit 1h {arguments}"), status, phrase);
    assert_eq!(shell.scratch().read_dir().unwrap().count(), 0);
    ran
}

#[test]
fn each_verdict_has_its_status() {
    let shell = Shell::new();
    for (arguments, status, phrase) in [
        ("vault --strict -- sample-solver right", 0, "Passed"),
        ("vault -- sample-solver thinks-aloud", 3, "could not be told from other lines"),
        ("facility --jobs 1 -- sample-solver mostly-silent", 1, "but it gave no answer"),
        ("vault --part 1 --strict -- sample-solver one-route", 1, "Fragile"),
        ("vault --part 1 -- sample-solver needs-real-size", 0, "Fragile"),
        ("vault -- sample-solver swaps-the-parts", 1, "Part 1, wrong"),
        ("facility -- sample-solver counts-the-line-break@1", 1, "the line break at its end"),
        ("vault -- sample-solver lacks-part-2", 3, "`Error: part 2 is not written yet`"),
        ("facility --run-limit 50ms -- sample-solver hangs", 3, "Inconclusive"),
    ] {
        diagnose(&shell, arguments, status, phrase);
    }
}

/// The sample solver makes each mistake in a way of its own.
fn assert_named(puzzle: &str, part: u8, mistakes: &str) {
    let shell = Shell::new();
    for mistake in mistakes.split(' ') {
        let line =
            format!("{puzzle} --part {part} --strict --json -- sample-solver {mistake}@{part}");
        let report = diagnose(&shell, &line, 1, "").json();
        let named = report["explanations"].as_array().unwrap();
        assert!(named.contains(&json!(mistake)) && named.len() <= 3, "{mistake}: {named:?}");
    }
}

#[test]
fn each_mistake_in_the_safety_test_is_named() {
    assert_named(
        "facility",
        1,
        "no-frying paired-generator-harmless first-letter one-floor-unchecked arrival-only safety-by-counts",
    );
}

#[test]
fn each_mistake_in_the_loads_is_named() {
    assert_named(
        "facility",
        1,
        "empty-elevator greedy-loads no-pair-rides no-pair-down never-two-down never-one-up two-up-one-down",
    );
}

#[test]
fn each_other_facility_mistake_is_named() {
    assert_named(
        "facility",
        1,
        "off-by-one carry-formula pair-dropped score-window visited-without-elevator visited-old-floor",
    );
    assert_named("facility", 2, "plus-24");
}

/// What this mistake gives depends on the order of the search in every detail.
#[test]
fn visited_totals_in_another_order_is_shown_wrong_and_gets_no_other_name() {
    let line = "facility --part 1 --json -- sample-solver visited-totals@1";
    let report = diagnose(&Shell::new(), line, 1, "").json();
    assert!(report["explanations"].as_array().unwrap().iter().all(|name| name == "visited-totals"));
}

#[test]
fn each_vault_mistake_is_named() {
    assert_named(
        "vault",
        1,
        "off-by-one no-doors one-route manhattan-sum longest-leg-estimate nearest-key visited-keys-only seen-on-push fewest-legs",
    );
    assert_named("vault", 2, "quadrants-alone visited-per-robot");
}

#[test]
fn the_report_does_not_depend_on_the_jobs_and_its_flags_mean_the_same() {
    let shell = Shell::new();
    let report = |flags: &str| {
        diagnose(&shell, &format!("vault {flags} -- sample-solver seen-on-push"), 1, "Wrong").stdout
    };
    let first = report("--jobs 1");
    let flags = first.split_once("these arguments:\n  vault").unwrap().1.lines().next().unwrap();
    assert_eq!(report(&format!("--jobs 7 {flags}")), first);
}

#[test]
fn every_run_starts_from_the_folder_as_it_was_left() {
    let shell = Shell::new();
    let before = std::fs::read(shell.path("inputs/facility.txt")).unwrap();
    diagnose(&shell, "vault --part 1 --file day18.txt -- sample-solver caches", 0, "Passed");
    assert_eq!(std::fs::read(shell.path("inputs/facility.txt")).unwrap(), before);
    assert!(shell.path("inputs/vault.txt").exists() && !shell.path("cache").exists());
}

#[cfg(unix)]
#[test]
fn a_solver_prints_to_a_terminal() {
    diagnose(&Shell::new(), "vault --part 1 --run-limit 1m -- sample-solver buffers", 0, "Passed");
}

#[test]
fn the_example_really_fails_and_its_plan_is_optimal() {
    let shell = Shell::new();
    for (arguments, mistake) in [("facility", "no-pair-down"), ("vault", "quadrants-alone")] {
        let line = format!("{arguments} --json --save {mistake} -- sample-solver {mistake}");
        let report = diagnose(&shell, &line, 1, "").json();
        let example = &report["example"];
        assert_eq!(report["verdict"], "wrong");
        assert_eq!(report["explanations"], json!([mistake]));
        assert_eq!(example["text"], std::fs::read_to_string(shell.path(mistake)).unwrap());
        let part = &example["part"];
        let got = &example["got"];
        let printed = format!("Part {part}: {got}\n");
        shell.expect(&format!("sample-solver {mistake} {mistake}"), 0, &printed);

        let plan: Vec<String> = serde_json::from_value(example["plan"].clone()).unwrap();
        std::fs::write(shell.path("plan"), plan.join("\n")).unwrap();
        let optimal = format!("Optimal: {} steps", example["expected"]);
        shell.expect(&format!("verify {mistake} plan --part {part}"), 0, &optimal);
    }
}

#[test]
fn a_solver_gets_its_puzzle_however_it_reads_one() {
    let shell = Shell::new();
    for arguments in [
        "-- sample-solver takes-no-argument",
        "-- sample-solver needs-a-path",
        "-- sample-solver needs-a-path {}",
        "--no-final-newline -- sample-solver needs-no-final-newline",
        r"--answer '1: (\w+)' -- sample-solver right",
        "--file new/folder/day18.txt -- sample-solver right new/folder/day18.txt",
    ] {
        diagnose(&shell, &format!("vault --part 1 {arguments}"), 0, "Passed");
    }
    let split = "vault --part 2 --split-file split -- sample-solver quadrants-alone split";
    diagnose(&shell, split, 1, "quadrants-alone");
    let own = "vault --expect inputs/vault-small.txt -- sample-solver off-by-one";
    diagnose(&shell, own, 1, "  own ");
}

#[test]
fn the_puzzle_and_the_input_file_are_found_without_a_flag() {
    let shell = Shell::new();
    shell.write("second.txt", shell.read("inputs/facility-sample.txt"));
    // The solver opens the file, but its name is in no word of the command.
    let report = diagnose(&shell, "--json -- sample-solver opens-its-input", 0, "").json();
    assert_eq!(
        (&report["puzzle"], &report["groups"][0]["group"]),
        (&json!("facility"), &json!("own"))
    );
    let flags = report["read_as"].as_str().unwrap().replace('\\', "/");
    assert!(
        flags.starts_with("--file 'inputs/facility.txt' --expect 'inputs/facility.txt' --answer")
    );
    diagnose(&shell, "inputs/vault-small.txt -- sample-solver no-doors", 1, "no-doors");
    diagnose(&shell, "maze node day18.js", 2, "`diagnose maze -- node day18.js`");
    diagnose(&shell, "--in-place -- sample-solver opens-its-input", 2, "for different puzzles");
}

#[test]
fn a_log_is_checked_on_the_failing_puzzle_or_else_asked_for() {
    let shell = Shell::new();
    let report =
        diagnose(&shell, "facility --json -- sample-solver logs-a-false-state@1", 1, "").json();
    let log = &report["example"]["log"];
    assert_eq!((&log["verdict"], &log["line"]), (&json!("faulty"), &json!(3)), "{report}");
    diagnose(&shell, "facility -- sample-solver swaps-the-parts", 1, "visit COST");
}

#[test]
fn the_users_own_input_is_never_changed() {
    let shell = Shell::new();
    let input = std::fs::read(shell.path("inputs/facility.txt")).unwrap();
    let mut names = vec!["inputs/facility.txt", "inputs/../inputs/facility.txt"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(shell.path("inputs"), shell.path("link")).unwrap();
        names.push("link/facility.txt");
    }
    for name in &mut names {
        let line = format!("facility --file {name} -- sample-solver off-by-one {name}");
        diagnose(&shell, &line, 1, "Wrong");
    }
    let over_the_input = "facility --save inputs/facility.txt -- sample-solver off-by-one";
    diagnose(&shell, over_the_input, 2, "would be lost");
    assert_eq!(std::fs::read(shell.path("inputs/facility.txt")).unwrap(), input);
}

#[test]
fn a_solver_that_cannot_be_driven_gets_a_clear_message() {
    let shell = Shell::new();
    for (command, phrase) in [
        ("no-such-program", "cannot start `no-such-program`"),
        ("'echo 33 > file'", "no shell runs the command"),
        ("sample-solver hard-coded", "--ask"),
        ("sample-solver hard-coded", "prints 3 for different puzzles"),
        ("sample-solver floods", "more than 32 MiB"),
        ("sample-solver needs-no-final-newline", "--no-final-newline"),
        ("sample-solver crashes", r"\u{202e}no such file"),
    ] {
        let ran = diagnose(&shell, &format!("facility --json -- {command}"), 2, phrase);
        assert!(
            ran.json()["error"].is_string() && !ran.stderr.contains(['\x1b', '\x07', '\u{202e}'])
        );
    }
    diagnose(&shell, "facility", 2, "after `--`");
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_of_a_solver_is_left_behind() {
    let shell = Shell::new();
    diagnose(&shell, "facility --in-place -- sample-solver forks", 2, "no answer to part 1 or 2");
    crate::shell::assert_children_end(&shell);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_solver_removes_its_private_folder_and_reports_what_is_known() {
    let shell = Shell::new();
    let words =
        ["diagnose", "facility", "--json", "--time-limit", "1h", "--", "sample-solver", "hangs"];
    let child = shell.command(&words).spawn().unwrap();
    // A workspace is made only once signals are heeded.
    while shell.scratch().read_dir().unwrap().count() == 0 {
        std::thread::yield_now();
    }
    let scratch = shell.scratch().read_dir().unwrap().next().unwrap().unwrap();
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&scratch.metadata().unwrap()) & 0o777, 0o700);
    crate::shell::send("-QUIT", &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(shell.scratch().read_dir().unwrap().count(), 0);
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""verdict":"inconclusive""#));
}

#[test]
fn an_interview_reads_numbers_and_asks_again_after_anything_else() {
    let shell = Shell::new();
    let line = r"printf 'what?\nskip\n1\nquit' | diagnose facility --ask --json";
    let ran = shell.expect(line, 3, "Type a number");
    assert_eq!(ran.json()["example"]["got"], 1);
    assert_eq!(ran.stderr.matches("Question").count(), 3);
    shell.expect("diagnose vault --ask", 3, "Inconclusive");
}

#[test]
fn written_puzzles_have_the_answers_in_their_table() {
    let shell = Shell::new();
    for kind in ["facility", "vault", "vault"] {
        diagnose(&shell, &format!("{kind} --write {kind}"), 0, "answers.csv");
        let table = std::fs::read_to_string(shell.path(kind).join("answers.csv")).unwrap();
        for row in table.lines().skip(1).step_by(17) {
            let [file, _, first, second] = row.split(',').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let printed = shell.run(&format!("solve {kind}/{file}")).stdout.to_lowercase();
            let expected = format!("part 1: {first}\npart 2: {second}");
            assert!(
                printed.replace("unsolvable", "none").starts_with(&expected),
                "{row}: {printed}"
            );
        }
    }
    diagnose(&shell, "vault --write facility", 2, "would be lost");
}
