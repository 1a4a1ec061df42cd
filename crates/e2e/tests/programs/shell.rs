//! Just enough of a shell to run pipelines of the programs, the same on every system.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// The programs by name, freshly built.
static PROGRAMS: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    // The same selection as `cargo test --workspace`, so that the libraries are not built twice.
    let build = [
        "build",
        "--locked",
        "--profile=test",
        "--workspace",
        "--bins",
        "--tests",
        "--message-format=json",
    ];
    let output = Command::new(env!("CARGO"))
        .current_dir(e2e::root())
        .args(build)
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success());
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().flatten();
    messages
        .filter(|message| message["profile"]["test"] == false)
        .filter_map(|message| {
            Some((
                message["target"]["name"].as_str()?.into(),
                message["executable"].as_str()?.into(),
            ))
        })
        .collect()
});

/// The system's search path, with the programs before it.
fn search_path() -> std::ffi::OsString {
    let ours = PROGRAMS["solve"].parent().unwrap().to_owned();
    let system = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&system))).unwrap()
}

/// `diagnose` copies what lies up to two levels above its folder, which must not be other tests.
const FOLDER: &str = "top/middle/here";

/// A scratch folder with a copy of `inputs/`.
pub struct Shell(TempDir);

#[derive(Debug, Default)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

impl Shell {
    pub fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        std::fs::create_dir_all(shell.path("inputs")).unwrap();
        for entry in std::fs::read_dir(e2e::root().join("inputs")).unwrap().flatten() {
            std::fs::copy(entry.path(), shell.path("inputs").join(entry.file_name())).unwrap();
        }
        std::fs::create_dir(shell.scratch()).unwrap();
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(FOLDER).join(name)
    }

    /// Writes a file, and the folders that it is in.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Where the programs put their temporary files.
    pub fn scratch(&self) -> PathBuf {
        self.0.path().join("scratch")
    }

    /// One of the programs with its arguments, all streams piped.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command =
            Command::new(PROGRAMS.get(words[0]).unwrap_or_else(|| panic!("cannot run {words:?}")));
        command.args(&words[1..]).current_dir(self.path("")).env("PATH", search_path());
        for variable in ["TMPDIR", "TMP"] {
            command.env(variable, self.scratch());
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        for variable in ["RUST_LOG", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    /// A `script` for the system's own shell, with the programs on its path.
    #[cfg(unix)]
    pub fn script(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).env("PATH", search_path());
        command.current_dir(self.path("")).env("TMPDIR", self.scratch());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a pipeline. It gives the last output, all messages, and the last program's status.
    pub fn run(&self, line: &str) -> Ran {
        let words = shlex::split(line).unwrap();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        words
            .split(|&word| word == "|")
            .fold(Ran::default(), |before, words| self.stage(words, before))
    }

    fn stage(&self, words: &[&str], before: Ran) -> Ran {
        let lines: Vec<_> = before.stdout.split_inclusive('\n').collect();
        let stdout = match words {
            ["echo", text] => format!("{text}\n"),
            ["printf", text] => text.replace(r"\n", "\n"),
            ["cat", file] => std::fs::read_to_string(self.path(file)).unwrap(),
            ["head", "-n", count] => lines[..lines.len().min(count.parse().unwrap())].concat(),
            ["tail", "-n", count] => {
                lines[lines.len().saturating_sub(count.parse().unwrap())..].concat()
            }
            ["cargo", "run", "-q", "-p", program, rest @ ..] => {
                return self.stage(
                    &[&[*program], rest.strip_prefix(&["--"]).unwrap_or(rest)].concat(),
                    before,
                );
            }
            _ => return self.program(words, before),
        };
        Ran { stdout, ..before }
    }

    fn program(&self, words: &[&str], before: Ran) -> Ran {
        let mut child = self.command(words).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // A program may end without reading it all.
        std::thread::spawn(move || stdin.write_all(before.stdout.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{words:?}: {stderr}");
        Ran { status: output.status.code().unwrap(), stdout, stderr: before.stderr + &stderr }
    }

    /// Runs a pipeline that must end with `status`, and say `phrase` on one of its streams.
    #[track_caller]
    pub fn expect(&self, line: &str, status: i32, phrase: &str) -> Ran {
        let ran = self.run(line);
        assert!(
            ran.status == status && (ran.stdout.contains(phrase) || ran.stderr.contains(phrase)),
            "{line}: {ran:?}"
        );
        ran
    }
}

/// Sends a `signal`, such as `-INT`, to a `child` that has not been waited for.
#[cfg(unix)]
pub fn send(signal: &str, child: &std::process::Child) {
    Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
}

/// The exit code of a `status`, or else the signal that ended the program.
#[cfg(unix)]
pub fn ending(status: std::process::ExitStatus) -> Result<i32, i32> {
    status.code().ok_or_else(|| std::os::unix::process::ExitStatusExt::signal(&status).unwrap())
}

/// Whether the process `id` has ended within a few seconds. It may be left as a zombie.
#[cfg(target_os = "linux")]
fn ends_soon(id: &str) -> bool {
    (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
    })
}

/// Checks that both children that `sample-solver forks` has recorded are gone.
#[cfg(target_os = "linux")]
pub fn assert_children_end(shell: &Shell) {
    let children = shell.read("children");
    assert!(children.contains("true") && children.contains("false"));
    assert!(children.lines().all(|line| ends_soon(line.split(' ').next().unwrap())));
}
