//! `diagnose`, on the sample solver in each of its behaviours.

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
        ("vault -- sample-solver right", 0, "Passed"),
        ("facility --jobs 1 -- sample-solver thinks-aloud", 3, "unfinished because"),
        ("facility --jobs 8 -- sample-solver thinks-aloud", 3, "unfinished because"),
        ("facility --jobs 1 -- sample-solver mostly-silent", 1, "but it gave no answer"),
        ("vault --part 1 -- sample-solver one-route", 0, "Fragile"),
        ("vault --part 1 --strict -- sample-solver one-route", 1, "Fragile"),
        ("vault -- sample-solver nearest-key", 1, "nearest-key predicts"),
        ("facility --run-limit 50ms -- sample-solver hangs", 3, "Inconclusive"),
    ] {
        diagnose(&shell, arguments, status, phrase);
    }
}

#[test]
fn the_example_really_fails_and_its_plan_is_optimal() {
    let shell = Shell::new();
    for (arguments, mistake) in [("facility", "no-pair-down"), ("vault", "quadrants-alone")] {
        let line = format!("{arguments} --json --save {mistake} -- sample-solver {mistake}");
        let ran = diagnose(&shell, &line, 1, "but it gave");
        let report = ran.json();
        let example = &ran.json()["example"];
        assert_eq!(
            (&report["verdict"], &report["explanations"]),
            (&json!("wrong"), &json!([mistake]))
        );
        assert_eq!(example["text"], std::fs::read_to_string(shell.path(mistake)).unwrap());
        let part = &example["part"];
        let got = &example["got"];
        shell.expect(
            &format!("sample-solver {mistake} {mistake}"),
            0,
            &format!("Part {part}: {got}\n"),
        );

        let plan: Vec<String> = serde_json::from_value(example["plan"].clone()).unwrap();
        std::fs::write(shell.path("plan"), plan.join("\n")).unwrap();
        shell.expect(
            &format!("verify {mistake} plan --part {part}"),
            0,
            &format!("Optimal: {} steps", example["expected"]),
        );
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
    diagnose(
        &shell,
        "vault --part 2 --split-file split -- sample-solver quadrants-alone split",
        1,
        "quadrants-alone",
    );
    diagnose(
        &shell,
        "facility --expect inputs/facility.txt -- sample-solver off-by-one",
        1,
        "own ",
    );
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
        diagnose(
            &shell,
            &format!("facility --file {name} -- sample-solver off-by-one {name}"),
            1,
            "Wrong",
        );
    }
    diagnose(
        &shell,
        "facility --save inputs/facility.txt -- sample-solver off-by-one",
        2,
        "would be lost",
    );
    assert_eq!(std::fs::read(shell.path("inputs/facility.txt")).unwrap(), input);
}

#[test]
fn a_solver_that_cannot_be_driven_gets_a_clear_message() {
    let shell = Shell::new();
    for (command, phrase) in [
        ("no-such-program", "cannot start `no-such-program`"),
        ("'echo 33 > file'", "no shell runs the command"),
        ("sample-solver hard-coded", "--ask"),
        ("sample-solver right inputs/facility.txt", "prints 31 for different puzzles"),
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

/// Whether the process `id` has ended within a few seconds. It may be left as a zombie.
#[cfg(target_os = "linux")]
fn ends_soon(id: &str) -> bool {
    (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
    })
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_of_a_solver_is_left_behind() {
    let shell = Shell::new();
    diagnose(&shell, "facility -- sample-solver forks", 2, "no answer was found");
    let children = std::fs::read_to_string(shell.path("children")).unwrap();
    assert!(children.contains("true") && children.contains("false"));
    assert!(children.lines().all(|line| ends_soon(line.split(' ').next().unwrap())));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_solver_and_reports_what_is_known() {
    let shell = Shell::new();
    let words =
        ["diagnose", "facility", "--json", "--time-limit", "1h", "--", "sample-solver", "hangs"];
    let child = shell.command(&words).spawn().unwrap();
    // A workspace is made only once signals are heeded.
    while shell.scratch().read_dir().unwrap().count() == 0 {
        std::thread::yield_now();
    }
    crate::shell::send("-INT", &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), shell.scratch().read_dir().unwrap().count()), (Some(130), 0));
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""verdict":"inconclusive""#));
}

#[test]
fn an_interview_reads_numbers_and_asks_again_after_anything_else() {
    let shell = Shell::new();
    let ran = shell.expect(
        "printf 'what?\\nskip\\n1\\nquit' | diagnose facility --ask --json",
        1,
        "Type a number",
    );
    assert_eq!(
        (&ran.json()["example"]["got"], ran.stderr.matches("Question").count()),
        (&json!(1), 2)
    );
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
            let printed =
                shell.run(&format!("sample-solver right {kind}/{file}")).stdout.to_lowercase();
            assert!(
                printed.starts_with(&format!("part 1: {first}\npart 2: {second}")),
                "{row}: {printed}"
            );
        }
    }
    diagnose(&shell, "vault --write facility", 2, "would be lost");
}
