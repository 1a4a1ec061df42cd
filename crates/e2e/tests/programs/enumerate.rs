//! `enumerate`, and its checkpoints under every kind of ending.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::Duration;

use fs4::fs_std::FileExt;
use serde_json::json;

use crate::shell::Shell;
#[cfg(unix)]
use crate::shell::send;

const WALK: &str = "enumerate inputs/facility.txt --extra-pairs 13 --json";

/// Starts `line`, and returns once it has logged that many `layers`, or has ended.
fn start(shell: &Shell, line: &str, layers: usize) -> Child {
    let words: Vec<_> = line.split(' ').chain(["-vv"]).collect();
    let mut child = shell.command(&words).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    log.by_ref().filter(|line| line.contains("layer complete")).take(layers).for_each(drop);
    std::thread::spawn(move || log.count());
    child
}

#[test]
fn a_run_killed_at_any_moment_resumes_to_the_same_counts() {
    let shell = Shell::new();
    // The whole walk has billions of states, so it cannot end before it is killed.
    let walk = "enumerate inputs/facility.txt --extra-pairs 200 --json";
    let line = format!("{walk} --checkpoint walk --checkpoint-every 0");
    for round in 0..12 {
        let mut child = start(&shell, &line, 2 + round % 3);
        std::thread::sleep(Duration::from_micros(370 * round as u64));
        assert_eq!(child.try_wait().unwrap(), None, "it ended before it could be killed");
        child.kill().unwrap();
        child.wait().unwrap();
    }
    // Wherever the kills left the checkpoint, go on for a few layers from there.
    let note = shell.expect(&format!("{line} --max-depth 0"), 0, "resuming").stderr;
    let saved_depth: u32 = note.split_whitespace().last().unwrap().parse().unwrap();
    let end = format!("--max-depth {}", saved_depth + 3);
    assert_eq!(
        shell.run(&format!("{line} {end}")).stdout,
        shell.run(&format!("{walk} {end}")).stdout
    );
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_walk_and_reports_it() {
    for (signal, ending) in [("-INT", Err(2)), ("-TERM", Ok(130))] {
        let shell = Shell::new();
        let line = "enumerate inputs/facility.txt --extra-pairs 200 --checkpoint walk --json";
        let child = start(&shell, line, 3);
        // The command `timeout` sends its signal twice, which must not count as a second Ctrl-C.
        send(signal, &child);
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(crate::shell::ending(output.status), ending);
        assert!(String::from_utf8_lossy(&output.stdout).contains(r#""complete":false"#));
        shell.expect(&format!("{line} --max-depth 1"), 0, "resuming");
    }
}

#[test]
fn a_limit_saves_the_walk() {
    for threads in [1, 16] {
        let shell = Shell::new();
        let line = format!("{WALK} --checkpoint walk --memory-limit 400K --threads {threads}");
        assert_eq!(shell.expect(&line, 3, "memory limit").json()["complete"], false);
        let resumed = shell.expect(&format!("{WALK} --checkpoint walk --threads 3"), 0, "resuming");
        assert_eq!(resumed.stdout, shell.run(WALK).stdout);
    }
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_alone() {
    let shell = Shell::new();
    shell.expect("enumerate --max-depth 5 --checkpoint walk", 0, "Total");
    let good = std::fs::read(shell.path("walk")).unwrap();
    for (bytes, flags, cause) in [
        (&good[..], "--part 2", "another puzzle"),
        (&good[..good.len() - 3], "", "damaged"),
        (b"notes", "", "not a checkpoint"),
    ] {
        std::fs::write(shell.path("walk"), bytes).unwrap();
        shell.expect(&format!("enumerate --checkpoint walk {flags}"), 2, cause);
        assert_eq!(std::fs::read(shell.path("walk")).unwrap(), bytes);
    }
    shell.expect("enumerate --checkpoint missing/walk", 2, "cannot use the checkpoint");
}

#[test]
fn the_last_depth_says_whether_states_are_left() {
    let shell = Shell::new();
    let at =
        |depth| shell.run(&format!("echo '#a.@.#' | enumerate --json --max-depth {depth}")).json();
    assert_eq!((&at(1)["layers"], &at(1)["goal_depth"]), (&json!([1, 2]), &json!(null)));
    assert_eq!([4, 5, 6].map(|depth| at(depth)["complete"].clone()), [false, true, true]);
}

#[test]
fn the_sample_and_unusual_rules_are_never_used_silently() {
    let shell = Shell::new();
    shell.expect("enumerate --farthest", 0, "# No input was given");
    shell.expect("echo 'F1 E AG AM' | enumerate --floors 2 --states", 0, "Rules: floors=2");
}

#[test]
fn a_checkpoint_is_kept_from_a_second_run() {
    let shell = Shell::new();
    let walk = "enumerate inputs/facility.txt --checkpoint walk";
    shell.expect(walk, 0, "Total: 4340");
    let lock = std::fs::File::open(shell.path("walk.lock")).unwrap();
    FileExt::lock_exclusive(&lock).unwrap();
    shell.expect(walk, 2, "another run");
    FileExt::unlock(&lock).unwrap();
    shell.expect(walk, 0, "Total: 4340");
}

#[test]
fn a_layer_that_a_limit_kept_out_of_reach_is_not_given_as_empty() {
    let line = "enumerate inputs/facility.txt --dump 9 --memory-limit 1 --json";
    assert!(Shell::new().expect(line, 3, "memory limit").json()["states"].is_null());
}

#[test]
fn a_limit_past_the_last_depth_does_not_spoil_the_count() {
    let line = "enumerate inputs/facility.txt --max-depth 0 --memory-limit 1 --json";
    let ran = Shell::new().expect(line, 0, r#""total_text":"1""#);
    assert!(ran.json()["stopped"].is_null());
}

#[cfg(unix)]
#[test]
fn a_hangup_does_not_end_a_run_under_nohup() {
    let shell = Shell::new();
    let plain = shell.command(&["enumerate"]);
    let mut child = std::process::Command::new("nohup")
        .arg(plain.get_program())
        .args(["--extra-pairs", "200", "-vv"])
        .stdin(std::process::Stdio::null())
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    let mut layers = log.filter(|line| line.contains("layer complete"));
    layers.next();
    send("-HUP", &child);
    let later = layers.by_ref().take(150).count();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(later, 150);
}

#[cfg(unix)]
#[test]
fn a_checkpoint_is_written_through_a_link() {
    let shell = Shell::new();
    std::os::unix::fs::symlink("real", shell.path("link")).unwrap();
    shell.expect("enumerate --checkpoint link --max-depth 3 --threads 1024", 0, "Total");
    assert!(shell.path("link").is_symlink());
    shell.expect("enumerate --checkpoint real", 0, "resuming");
}
