//! What earlier releases printed and saved. The files in `released/` are never regenerated.
//!
//! Each release has a folder there. Its `json.txt` has three lines for each command: the command,
//! its exit status, and its whole output. Its `plans/` holds what `solve` printed for the puzzle
//! that each file is named after.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::shell::Shell;

/// Fields that must stay and keep their type, but whose values are not promised: the wording of
/// messages, statistics, unproven plans, and the choice among equally good moves or examples.
const FREE_VALUES: &[&str] = &[
    "better",
    "check",
    "contradicted",
    "detail",
    "error",
    "example",
    "expanded",
    "first_illegal_move",
    "generated",
    "groups",
    "help",
    "next",
    "next_step",
    "notes",
    "output",
    "partial_fits",
    "peak_bytes",
    "position",
    "predicted",
    "read_as",
    "reason",
    "seconds",
    "start_bound",
    "stats",
    "stopped",
    "stored",
    "summary",
    "unproven",
    "wrong_answers",
];

/// Lists that gain entries as methods and mistakes are added.
const GROWING_LISTS: &[&str] = &["compare", "explanations", "findings", "not_ruled_out", "notes"];

fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} is empty", folder.display());
    paths
}

fn releases() -> Vec<PathBuf> {
    entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/released"))
}

/// Whether a script that was written for `old`, the value of `field`, still works with `new`.
fn is_compatible(field: &str, old: &Value, new: &Value, is_free: bool) -> bool {
    // How far a stopped search got is not promised either, unless it was stopped before it began.
    let is_progress = field == "lower_bound" && *old != 0;
    let is_free = is_free || is_progress || FREE_VALUES.contains(&field);
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().all(|(name, old)| {
            new.get(name).is_some_and(|new| is_compatible(name, old, new, is_free))
        }),
        (Value::Array(old), Value::Array(new)) if GROWING_LISTS.contains(&field) => {
            old.iter().all(|old| new.iter().any(|new| is_compatible("", old, new, is_free)))
        }
        (Value::Array(old), Value::Array(new)) => {
            (is_free || old.len() == new.len())
                && old.iter().zip(new).all(|(old, new)| is_compatible("", old, new, is_free))
        }
        _ if is_free => std::mem::discriminant(old) == std::mem::discriminant(new),
        _ => old == new,
    }
}

#[test]
fn released_json_keeps_its_fields_its_values_and_its_exit_status() {
    let shell = Shell::new();
    for release in releases() {
        let text = std::fs::read_to_string(release.join("json.txt")).unwrap();
        let lines: Vec<_> = text.lines().collect();
        for snapshot in lines.chunks(3) {
            let &[command, status, output] = snapshot else { panic!("cut short: {snapshot:?}") };
            let ran = shell.run(command);
            assert_eq!(ran.status.to_string(), status, "{command}");
            let old = serde_json::from_str(output).unwrap();
            assert!(
                is_compatible("", &old, &ran.json(), false),
                "{command}\n{output}\n{}",
                ran.stdout
            );
        }
    }
}

#[test]
fn a_lost_field_a_changed_value_and_a_changed_type_are_breaks() {
    let old = serde_json::json!({"steps": 3, "reason": "why"});
    for (new, is_fine) in [
        (r#"{"steps": 3, "reason": "because", "more": 1}"#, true),
        (r#"{"steps": 3}"#, false),
        (r#"{"steps": 4, "reason": "why"}"#, false),
        (r#"{"steps": 3, "reason": ["why"]}"#, false),
    ] {
        assert_eq!(is_compatible("", &old, &serde_json::from_str(new).unwrap(), false), is_fine);
    }
}

#[test]
fn released_plans_still_verify_as_optimal() {
    let shell = Shell::new();
    for plan in releases().iter().flat_map(|release| entries(&release.join("plans"))) {
        let name = plan.file_name().unwrap().to_str().unwrap();
        let (puzzle, _form) = name.split_once('.').unwrap();
        std::fs::copy(&plan, shell.path(name)).unwrap();
        for part in [1, 2] {
            let line = format!("verify inputs/{puzzle}.txt {name} --part {part} --require-optimal");
            assert!(!shell.expect(&line, 0, "Optimal").stderr.contains("ignored"), "{line}");
        }
    }
}
