//! The copy in which `diagnose` runs a solver: nothing that the solver does there reaches an original.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::shell::Shell;

/// Every path round the shell's folder, with the contents of those that are files.
fn snapshot(shell: &Shell) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths =
        WalkDir::new(shell.path("../..")).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

/// The report of a `script` that runs `diagnose` on four jobs, and which must change no file.
#[track_caller]
fn report(shell: &Shell, script: &str) -> Value {
    let before = snapshot(shell);
    let script = script.replace("diagnose", "diagnose --jobs 4 --part 1 --time-limit 1h --json");
    let output = shell.script(&script).output().unwrap();
    assert!(snapshot(shell) == before, "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn what_lies_beside_the_folder_can_be_read_and_is_never_written() {
    let shell = Shell::new();
    for name in ["../answers.txt", "../cache/old", "../../far/linked", "node_modules/a/cache"] {
        shell.write(name, "mine");
    }
    symlink(shell.path("../../far/linked"), shell.path("file-link")).unwrap();
    symlink(shell.path("../../far"), shell.path("folder-link")).unwrap();
    shell.write(
        "../lib/solve.sh",
        "[ -f ../cache/answer ] || sample-solver right@1 > ../cache/answer",
    );
    let writes =
        "../answers.txt file-link folder-link/new node_modules/a/cache ../../new ../../../new";
    shell.write(
        "day.sh",
        format!("grep -q mine file-link && . ../lib/solve.sh && tee {writes} < ../cache/answer"),
    );
    assert_eq!(report(&shell, "diagnose vault -- sh day.sh")["verdict"], "passed");
    assert!(!shell.path("../../../new").exists());
}

/// Each job has to build the puzzle in, or its answers would not all be too high by one.
#[test]
fn cargo_builds_in_a_folder_of_each_job() {
    let manifest_path =
        r#"std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/input.txt")).unwrap()"#;
    for (text, settings) in [
        (r#"include_str!("../input.txt")"#, ""),
        (manifest_path, "CARGO_TARGET_DIR=$PWD/../common"),
    ] {
        let shell = rust_project(text);
        (0..400).for_each(|number| shell.write(&format!("target/{number}"), ""));
        let run = format!("{} run -q", env!("CARGO"));
        assert!(shell.script(&format!("{settings} {run}")).status().unwrap().success());
        let report =
            report(&shell, &format!("{settings} diagnose facility --file input.txt -- {run}"));
        assert_eq!(report["explanations"], json!(["off-by-one"]));
    }
}

#[test]
fn the_first_build_does_not_count_against_the_solver() {
    let shell = rust_project(r#"std::fs::read_to_string("input.txt").unwrap()"#);
    let slow = r#"println!("cargo::rerun-if-changed=build.rs"); std::thread::sleep(std::time::Duration::from_secs(8));"#;
    shell.write("build.rs", format!("fn main() {{ {slow} }}"));
    let script =
        format!("diagnose facility --file input.txt --run-limit 6s -- {} run -q", env!("CARGO"));
    assert_eq!(report(&shell, &script)["verdict"], "wrong");
}

/// A package that hands the `text` of its puzzle, which is an expression, to the sample solver.
fn rust_project(text: &str) -> Shell {
    let shell = Shell::new();
    shell.write("Cargo.toml", "[package]\nname = 'day'\nedition = '2021'\n[workspace]");
    shell.write("input.txt", shell.read("inputs/facility.txt"));
    let pipe = r#"["-c", "printf %s \"$0\" | sample-solver off-by-one@1", &text]"#;
    let run = format!(r#"std::process::Command::new("sh").args({pipe}).status().unwrap()"#);
    shell.write("src/main.rs", format!("fn main() {{ let text = {text}; {run}; }}"));
    shell
}

#[test]
fn what_is_too_large_to_copy_is_named_when_a_run_fails() {
    let shell = Shell::new();
    std::fs::File::create(shell.path("../huge")).unwrap().set_len(50 << 20).unwrap();
    let report = report(&shell, "diagnose vault -- sh -c 'ls ../huge && sample-solver right'");
    assert!(report["help"].as_str().unwrap().contains("/huge. If it needs"), "{report}");
}
