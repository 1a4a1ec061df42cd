//! Ctrl-C, limits and failed writes leave no file that looks whole and is not.

use std::io::{BufRead, BufReader, Read};

use crate::shell::{Shell, ending, send};

const ENDLESS: &str = "--algorithm bfs --extra-pairs 200 --part 1 --threads 1 -vv";

/// Sends SIGINT to a `script` once it has begun a search, and returns the rest of its messages.
fn interrupt(shell: &Shell, script: &str) -> (Result<i32, i32>, String) {
    let mut child = shell.script(script).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap());
    messages.by_ref().lines().find(|line| line.as_ref().unwrap().contains("bound"));
    send("-INT", &child);
    let mut rest = String::new();
    messages.read_to_string(&mut rest).unwrap();
    (ending(child.wait().unwrap()), rest)
}

#[test]
fn ctrl_c_keeps_a_finished_file_and_says_what_was_left_out() {
    let shell = Shell::new();
    for (files, flag, phrase) in [
        ("inputs/facility.txt", "--trace", "out was not written"),
        ("inputs/facility.txt inputs/two-elements.txt", "--plot", "1 of 2 files were left out"),
    ] {
        _ = std::fs::remove_file(shell.path("out"));
        shell.expect(&format!("solve {files} --part 1 --algorithm bfs {flag} out"), 0, "");
        let finished = shell.read("out");
        let (ending, messages) =
            interrupt(&shell, &format!("exec solve {files} {flag} out {ENDLESS}"));
        assert!(ending == Err(2) && messages.contains(phrase), "{ending:?}: {messages}");
        assert!(shell.read("out") == finished);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_ctrl_c_that_is_ignored_stays_ignored() {
    let script = format!("trap '' INT; exec solve inputs/facility.txt {ENDLESS} --time-limit 2s");
    assert_eq!(interrupt(&Shell::new(), &script).0, Ok(3));
}

#[test]
fn a_trace_that_a_limit_cut_short_says_so() {
    let shell = Shell::new();
    shell.expect(
        "solve inputs/facility.txt --algorithm bfs --expansion-limit 9 --trace out",
        3,
        "",
    );
    assert!(shell.read("out").lines().last().unwrap().starts_with("# This trace is cut short"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_problem_that_cannot_be_written_leaves_the_old_domain() {
    let shell = Shell::new();
    shell.expect("solve inputs/vault-small.txt --pddl out", 0, "wrote");
    let domain = shell.read("out/domain.pddl");
    std::fs::remove_file(shell.path("out/problem.pddl")).unwrap();
    std::os::unix::fs::symlink("/dev/full", shell.path("out/problem.pddl")).unwrap();
    shell.expect("solve inputs/facility.txt --pddl out", 2, "cannot write");
    assert_eq!(shell.read("out/domain.pddl"), domain);
}
