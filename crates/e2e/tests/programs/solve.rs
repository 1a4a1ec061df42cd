//! `solve`, and what all programs share.

mod experiments;
mod heuristics;
mod tables;

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::shell::Shell;

#[test]
fn each_outcome_has_its_status_and_its_message() {
    let shell = Shell::new();
    for (line, status, phrase) in [
        ("solve", 0, "built-in sample"),
        ("cat inputs/facility.txt | solve", 0, "Part 1: 31\nPart 2: 55\n"),
        ("solve inputs/two-elements.txt", 0, "Part 2: unsafe start"),
        ("solve inputs/two-elements.txt --part 2", 1, "fries the tin microchip"),
        ("solve inputs/two-elements.txt --extra-pairs 1", 1, "Part 1: unsafe start"),
        ("solve inputs/facility-unsolvable.txt", 1, "unsolvable"),
        ("solve inputs/vault-detour.txt", 0, "Part 2: not applicable"),
        ("solve inputs/vault-detour.txt --part 2", 1, "eight floor cells"),
        ("echo '#a@#@b#' | solve", 0, "Part 2: 2\n"),
        ("solve -", 2, "empty"),
        ("solve missing.txt", 2, "missing.txt"),
        ("solve inputs/vault.txt --heuristic carry", 2, "other puzzle"),
        ("solve inputs/facility.txt --compare --heuristic span,cut", 2, "no search of this"),
        ("solve inputs/facility.txt --extra-pairs 99999999999", 2, "10 million pairs"),
        ("solve inputs/facility.txt --extra-pairs 100 --svg out.svg", 2, "at most 24 pairs"),
    ] {
        shell.expect(line, status, phrase);
    }
    for (limit, value) in [("memory", "1M"), ("time", "0")] {
        let line = format!("solve inputs/vault.txt --algorithm bfs --{limit}-limit {value}");
        shell.expect(&line, 3, &format!("{limit} limit was reached; the answer is at least"));
    }
}

#[test]
fn the_sample_never_stands_in_for_an_empty_file_or_in_data() {
    let shell = Shell::new();
    for line in ["solve --json", "enumerate --json", "enumerate --csv", "enumerate --dump 1"] {
        shell.expect(line, 2, "no puzzle was given");
    }
    let empty = std::fs::File::create_new(shell.path("empty.txt")).unwrap();
    let status = |stdin: Stdio| shell.command(&["solve"]).stdin(stdin).output().unwrap().status;
    assert_eq!(status(empty.into()).code(), Some(2));
    assert_eq!(status(Stdio::null()).code(), Some(0));
}

#[test]
fn other_rules_are_part_of_the_result() {
    let shell = Shell::new();
    shell.expect(
        "solve inputs/river-4-couples.txt",
        1,
        "Rules: floors=2 capacity=2\nPart 1: unsolvable",
    );
    let river = "inputs/river-5-couples-boat-3.txt";
    for line in [
        format!("solve {river} --part 1"),
        format!("enumerate {river}"),
        format!("solve {river} --plan | verify {river} -"),
    ] {
        assert!(shell.expect(&line, 0, "11").stdout.starts_with("Rules: floors=2 capacity=3\n"));
        let document = shell.run(&format!("{line} --json")).json();
        assert_eq!(document["rules"], json!({"floors": 2, "capacity": 3}));
    }
}

#[test]
fn a_flag_for_the_other_puzzle_is_refused() {
    for flag in ["--floors 3", "--capacity 3", "--extra-pairs 1", "--no-symmetry"] {
        for program in ["solve", "enumerate"] {
            let line = format!("{program} inputs/vault-small.txt {flag}");
            Shell::new().expect(&line, 2, "is for a facility");
        }
    }
    Shell::new().expect("solve inputs/facility.txt --no-pruning", 2, "is for a vault");
}

/// With n pairs on the first floor, each of the three boundaries takes 2 × 2n − 3 moves.
#[test]
fn each_number_has_the_label_of_its_own_puzzle() {
    let shell = Shell::new();
    let ground = |names: &str| {
        let pairs: String = names.split(' ').map(|name| format!(" {name}G {name}M")).collect();
        format!("echo 'F1 E{pairs}'")
    };
    let named = ground("tin zinc elerium dilithium");
    let short = ground("A B C D E F H");
    let split = r"printf '#######\n#a@#@.#\n#.###.#\n#.@#@b#\n#######'";
    for (puzzle, flags, printed) in [
        (&*named, "", "Part 2: 39\n"),
        (&named, "--part 1", "Part 1: 15\n"),
        (&short, "", "As it stands: 75\nWith two more pairs: 99\n"),
        (&short, "--part 1", "As it stands: 75\nWithout those two pairs: 51\n"),
        (split, "", "Part 2: 2\n"),
        (split, "--part 1", "Part 1: 9\n"),
    ] {
        assert_eq!(shell.expect(&format!("{puzzle} | solve {flags}"), 0, "").stdout, printed);
    }
    shell.expect(&format!("{named} | solve --part 1 --explain 15"), 0, "15 is right");
    shell.expect("echo '#a@#@b#' | solve --part 1", 1, "part 1 has one robot");
    assert_eq!(shell.run(&format!("{split} | enumerate --json")).json()["part"], 2);
    let parts = &shell.run(&format!("{short} | solve --json")).json()["parts"];
    assert_eq!([&parts[0]["form"], &parts[1]["form"]], ["as-it-stands", "with-two-more-pairs"]);
}

#[test]
fn part_2_keeps_to_the_limit_on_pairs() {
    let line = "solve inputs/facility.txt --extra-pairs 9999994";
    Shell::new().expect(line, 0, "Part 2: not applicable");
    Shell::new().expect(&format!("{line} --part 2"), 2, "10 million pairs");
}

#[test]
fn json_is_one_document_whatever_happens() {
    let shell = Shell::new();
    let flags = "--json -vv --part 1 --algorithm astar --plan --moves --explain 34";
    let document = shell.run(&format!("solve inputs/facility-sample.txt {flags}")).json();
    assert_eq!(document["sample"], false);
    assert_eq!(document["puzzle"], "facility");
    let part = &document["parts"][0];
    assert_eq!(part["steps"], 33);
    assert_eq!(part["moves"][0]["remaining"], 32);
    assert_eq!(part["plan"].as_array().unwrap().len(), 33);
    assert_eq!(part["explanations"], json!(["off-by-one"]));
    assert_eq!(shell.run("echo 'F1 AG' | solve --json").json()["line"], 1);
}

#[test]
fn every_row_of_a_comparison_gives_the_answer_or_says_that_it_stopped() {
    let shell = Shell::new();
    let rows = |line| shell.run(line).json()["parts"][0]["compare"].as_array().unwrap().clone();
    let finished = rows("solve inputs/two-elements.txt --compare --trial-limit 1h --json");
    assert_eq!(finished.iter().filter(|row| row["steps"] == 11).count(), 25);
    let cut_short = rows("solve inputs/vault.txt --compare --trial-limit 0 --part 1 --json");
    assert_eq!(cut_short[0]["algorithm"], "bfs");
    assert_eq!(cut_short[0]["status"], "stopped");
}

#[test]
fn control_characters_stay_text() {
    let shell = Shell::new();
    for line in [
        "solve 'a\x1b[2Jb'",
        "solve a 'b\x1b[2J'",
        "echo 'F1 ? \x1b[2J' | solve",
        "printf '\x1b[2J\\n#a@#' | solve",
    ] {
        let ran = shell.run(&format!("{line} --color always"));
        assert!(ran.stderr.contains(r"\u{1b}[2J") && !ran.stderr.contains("\x1b[2J"), "{ran:?}");
    }
}

/// A plan that went on after the pipe had closed would be cut short by the limit, with status 3.
#[test]
fn a_closed_pipe_ends_a_long_plan_quietly() {
    let shell = Shell::new();
    let words =
        ["solve", "inputs/facility.txt", "--extra-pairs=9000000", "--plan", "--time-limit=9s"];
    for form in ["--stats", "--json"] {
        let mut child = shell.command(&words).arg(form).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_a_failure() {
    for flag in ["--help", "--version"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = Shell::new().command(&["solve", flag]).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_files() {
    let shell = Shell::new();
    std::fs::write(shell.path("moves"), "down AG").unwrap();
    for (words, status) in [
        (["verify", "inputs/facility.txt", "moves", "--json"], 1),
        (["solve", "inputs/facility.txt", "--show", "--svg=plan.svg"], 0),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        assert_eq!(shell.command(&words).stdout(closed).status().unwrap().code(), Some(status));
    }
    assert!(shell.path("plan.svg").exists());
}

#[test]
fn a_usage_error_heeds_json_and_colour() {
    let ran = Shell::new().expect("solve --json --floors 9 --color always", 2, "\x1b[");
    assert!(ran.json()["error"].as_str().unwrap().starts_with("invalid value '9'"));
}

#[test]
fn a_silent_standard_input_gets_a_note() {
    let mut child = Shell::new().command(&["solve"]).current_dir(e2e::root()).spawn().unwrap();
    let mut opening = [0; "note: waiting".len()];
    child.stderr.as_mut().unwrap().read_exact(&mut opening).unwrap();
    assert_eq!(&opening, b"note: waiting");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_endless_pipe_is_refused_at_the_limit() {
    let shell = Shell::new();
    let mut child = shell.command(&["solve"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let megabyte = vec![b'y'; 1 << 20];
    assert!((0..300).any(|_| stdin.write_all(&megabyte).is_err()));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("256 MiB"));
}

#[test]
fn every_program_has_examples_and_completions() {
    let shell = Shell::new();
    for program in ["solve", "enumerate", "verify", "diagnose", "generate"] {
        shell.expect(&format!("{program} --help"), 0, &format!("Examples:\n  {program} "));
        assert!(shell.expect(&format!("{program} -h"), 0, "--json").stdout.lines().count() <= 24);
        shell.expect(&format!("{program} --completions bash"), 0, "--json");
    }
}

#[test]
fn a_long_plan_is_cut_short_at_the_time_limit() {
    let shell = Shell::new();
    let line = "solve inputs/facility.txt --extra-pairs 100000 --plan --time-limit 0";
    shell.expect(line, 3, "a plan was cut short");
    let document = shell.expect(&format!("{line} --json"), 3, "").json();
    assert_eq!(document["plan_cut_short"], "the time limit was reached");
}

#[test]
fn a_full_elevator_gets_a_short_caption() {
    let shell = Shell::new();
    let puzzle = "echo 'F1 hydrogenG hydrogenM promethiumG promethiumM'";
    let flags = "--extra-pairs 2 --capacity 8 --part 1 --svg plan.svg";
    shell.expect(&format!("{puzzle} | solve {flags}"), 0, "Part 1");
    assert!(std::fs::read_to_string(shell.path("plan.svg")).unwrap().contains("with 8 items"));
}

#[test]
fn each_row_of_a_comparison_is_what_its_label_says() {
    let shell = Shell::new();
    let rows = |flags: &str, fields: [&str; 3]| {
        let document =
            shell.run(&format!("solve {flags} --part 1 --compare --trial-limit 1h --json")).json();
        let rows = document["parts"][0]["compare"].as_array().unwrap().iter();
        rows.map(|row| fields.map(|field| row[field].clone())).collect::<Value>()
    };
    assert_eq!(
        rows(
            "inputs/two-elements.txt --heuristic walls --no-symmetry",
            ["algorithm", "heuristic", "symmetry"]
        ),
        json!([["astar", "walls", false], ["idastar", "walls", false], ["diving", "walls", false]])
    );
    assert_eq!(
        rows("inputs/vault-detour.txt --algorithm astar", ["heuristic", "states", "pruned"]),
        json!([
            ["none", "keys", true],
            ["span", "cells", false],
            ["cut", "keys", true],
            ["forest", "keys", true]
        ])
    );
    assert_eq!(
        rows("inputs/vault-unsolvable.txt", ["algorithm", "expanded", "status"]),
        json!([["reachability", 0, "unsolvable"]])
    );
    shell.expect("solve inputs/vault-detour.txt --compare", 0, "By `cells`, a state is");
}

#[test]
fn the_statistics_name_what_gave_the_answer() {
    let shell = Shell::new();
    for (flags, status, phrase) in [
        ("vault-unsolvable.txt --algorithm bfs", 1, "method: the reachability analysis"),
        ("two-elements.txt --part 2 --algorithm bfs", 1, "method: the safety check"),
        ("facility-wall.txt", 0, "method: diving with heuristic walls"),
        ("facility-wall.txt --algorithm astar", 0, "method: astar with heuristic walls"),
        ("facility-wall.txt --algorithm diving --heuristic carry", 2, "`diving` is for"),
        ("vault-small.txt --algorithm diagram --heuristic cut", 2, "takes no heuristic"),
    ] {
        shell.expect(&format!("solve --stats inputs/{flags}"), status, phrase);
    }
}

#[test]
fn a_stopped_search_offers_its_best_plan_as_unproven() {
    let shell = Shell::new();
    let maze = rtg_random::maze(81, 50, 26, 6).unwrap();
    std::fs::write(shell.path("maze.txt"), maze.to_string()).unwrap();
    let line = "solve maze.txt --part 1 --memory-limit 200K";
    let part = &shell.expect(&format!("{line} --json"), 3, "").json()["parts"][0];
    assert!(part["steps"].is_null());
    assert!(part["lower_bound"].as_u64().unwrap() < part["unproven"]["steps"].as_u64().unwrap());
    shell.expect(line, 3, "It is unproven");
    let length = format!("Suboptimal: {} steps", part["unproven"]["steps"]);
    for form in ["--plan", "--json"] {
        shell.expect(&format!("{line} {form} | verify maze.txt -"), 0, &length);
    }
}
