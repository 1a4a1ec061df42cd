//! `--heuristic-program`, with programs that are good, bad and broken.

use serde_json::{Value, json};

use crate::shell::Shell;

/// The rows of the `programs` on part 1 of a puzzle, after a run that has to end with `status`.
fn rows(shell: &Shell, flags: &str, programs: &[&str], status: i32) -> Vec<Value> {
    let flag = |program| format!(" --heuristic-program 'sample-solver {program}'");
    let line =
        format!("solve {flags} --part 1 --json{}", programs.iter().map(flag).collect::<String>());
    let all = shell.expect(&line, status, "").json()["parts"][0]["compare"].take();
    let all = all.as_array().unwrap();
    all[all.len() - programs.len()..].to_vec()
}

#[test]
fn a_fault_is_shown_by_its_state() {
    let (shell, puzzle) = (Shell::new(), "inputs/two-elements.txt");
    let start = json!({"elevator": 1, "pairs": [[2, 1], [3, 1]]});
    for (name, status) in [("estimates steep", 0), ("estimates at-start", 1)] {
        let row = &rows(&shell, puzzle, &[name], status)[0];
        assert_eq!((&row["admissible"], &row["consistent"]), (&json!(status == 0), &json!(false)));
        assert_eq!(row["counterexample"]["state"], start);
    }
    let line = format!("solve {puzzle} --heuristic-program 'sample-solver estimates steep'");
    shell.expect(&line, 0, "F1 E");
}

#[test]
fn a_broken_program_spoils_only_its_own_row() {
    let (programs, phrases): (Vec<_>, Vec<_>) = [
        ("estimates words", r"printed `\u{1b}[2Jfour`, which is no number; the first state without an estimate is {"),
        ("estimates quits", "too few numbers"),
        ("estimates twice", "more than one number for each"),
        ("estimates throws", "its output ends with `Error: no such floor"),
        ("floods", "which is no number"),
        ("forks", "too few numbers"),
        ("estimates zero", ""),
    ]
    .into_iter()
    .unzip();
    let shell = Shell::new();
    for (row, phrase) in
        rows(&shell, "inputs/facility.txt --trial-limit 1h", &programs, 2).iter().zip(phrases)
    {
        assert!(row["error"].as_str().unwrap_or_default().contains(phrase), "{row}");
        assert_eq!(row["status"], if phrase.is_empty() { "solved" } else { "error" });
    }
    #[cfg(target_os = "linux")]
    crate::shell::assert_children_end(&shell);
    let hung = &rows(&shell, "inputs/vault-small.txt --trial-limit 50ms", &["hangs"], 2)[0];
    assert!(hung["error"].as_str().unwrap().contains("time limit"));
}

#[test]
fn a_graph_that_cannot_fit_is_refused() {
    let row = &rows(
        &Shell::new(),
        "inputs/facility.txt --extra-pairs 200 --heuristic exact",
        &["hangs"],
        3,
    )[0];
    assert!(row["error"].as_str().unwrap().contains("memory limit"));
}

#[test]
fn a_command_stays_text_in_a_table_and_a_plot() {
    let shell = Shell::new();
    let line = "solve inputs/vault-small.txt --heuristic-program '=<b>' --csv --plot plot.svg";
    shell.expect(line, 2, ",astar,'=<b>,");
    assert!(shell.read("plot.svg").contains("=&lt;b&gt;"));
}
