//! One run of a program, from its arguments to its exit code. Only this file turns a failure
//! into an exit code.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use rtg_core::{Monitor, Progress, escape};
use rtg_render::report::Tone;

use crate::output::style::style;
use crate::progress::ProgressLine;
use crate::{
    Failure, Flags, Loaded, Output, OutputFile, OutputFlags, Sample, Status, input, signals,
};

/// Signals this close together count as one. `timeout` sends its signal twice.
const SAME_SIGNAL: Duration = Duration::from_millis(500);

/// How long standard input may take before the user is told that it is being waited for.
const HINT_DELAY: Duration = Duration::from_secs(3);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A program's arguments, and what it does with them.
pub trait Program: clap::Parser {
    /// The long names of the flags that `-h` shows, besides `--json`.
    const DAILY_FLAGS: &[&str];

    /// The flags that all programs have.
    fn output_flags(&self) -> &OutputFlags;

    /// Whether the answers are to be kept back. A search's log and progress would give them away.
    fn hides_answers(&self) -> bool {
        false
    }

    /// Does the work, and writes the results to `out`.
    fn run(&self, session: &Session, out: &mut Output) -> Result<Status, Failure>;
}

/// The whole of a program's `main`.
pub fn main<P: Program>() -> ExitCode {
    let program = parse::<P>();
    let flags = program.output_flags();
    match flags.color {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
    let progress = ProgressLine::new();
    let hides_answers = program.hides_answers();
    progress.start_logging(flags.verbose, hides_answers);
    let observer = |Progress { expanded, bound, .. }| {
        progress.show(|| match hides_answers {
            true => format!("{} states expanded", HumanCount(expanded)),
            false => format!("{} states expanded; at least {bound} steps", HumanCount(expanded)),
        });
    };
    let session = Session { flags, progress: &progress, observer: &observer };
    let mut out = Output::new();

    let result = match flags.completions {
        Some(shell) => completions::<P>(shell, &mut out),
        None => program.run(&session, &mut out),
    };
    progress.clear();
    let status = match (result, out.flush()) {
        (Ok(status), Ok(())) => status,
        (Ok(status), Err(error)) => status.max(session.fail(&error.into(), &mut out)),
        (Err(failure), _) => session.fail(&failure, &mut out),
    };
    exit(status)
}

fn exit(status: Status) -> ! {
    signals::pass_on_ctrl_c();
    std::process::exit(status.code().into())
}

/// The program's command line. `--help` shows all of it, and `-h` only the flags of daily use.
fn command<P: Program>() -> clap::Command {
    let sorted = |argument: clap::Arg| match argument.get_long() {
        None => argument,
        Some(name) if name == "json" || P::DAILY_FLAGS.contains(&name) => {
            argument.help_heading(None)
        }
        Some(_) => argument.hide_short_help(true),
    };
    P::command().mut_args(sorted).after_help("`--help` has all the flags, with examples.")
}

/// Parses the command line, or exits with clap's message.
fn parse<P: Program>() -> P {
    let parse = |arguments: Vec<OsString>| {
        P::from_arg_matches(&command::<P>().try_get_matches_from(arguments)?)
    };
    parse(std::env::args_os().collect()).unwrap_or_else(|error| {
        // The message quotes the arguments, which may hold control characters. Parsing their escaped
        // forms gives the same error in a form that is safe to print.
        let escaped =
            std::env::args_os().map(|argument| OsString::from(escape(&argument.to_string_lossy())));
        refuse(&parse(escaped.collect()).err().unwrap_or(error))
    })
}

/// Exits with an `error` in the arguments. Since parsing failed, `--json` and `--color` are looked
/// for among the raw arguments.
fn refuse(error: &clap::Error) -> ! {
    let arguments: Vec<_> = std::env::args_os().take_while(|argument| argument != "--").collect();
    let has = |wanted: &[&str]| arguments.windows(wanted.len()).any(|words| words == wanted);
    let asks_for_colour =
        |when: &str| has(&["--color", when]) || has(&[&format!("--color={when}")]);
    if !error.use_stderr() {
        print_help(error);
    }
    if asks_for_colour("always") {
        anstream::ColorChoice::Always.write_global();
    } else if asks_for_colour("never") {
        anstream::ColorChoice::Never.write_global();
    }
    // If these writes fail, there is nowhere left to say so.
    let message = error.render();
    _ = write!(anstream::stderr(), "{}", message.ansi());
    if has(&["--json"]) {
        let text = message.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let mut out = Output::new();
        _ = out.json(&Failure::Usage(cause.to_owned()).document()).and_then(|()| out.flush());
    }
    exit(Status::Failed)
}

/// Exits after printing the help or the version, which clap hands over as an error.
fn print_help(help: &clap::Error) -> ! {
    let status = match help.print().and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            // If this write fails too, there is nowhere left to say so.
            _ = writeln!(anstream::stderr(), "{}", Failure::Output(error).render());
            Status::Failed
        }
        _ => Status::Answered,
    };
    exit(status)
}

fn completions<P: Program>(
    shell: clap_complete::Shell,
    out: &mut Output,
) -> Result<Status, Failure> {
    let mut command = P::command();
    let mut script = Vec::new();
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    out.line(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::Answered)
}

/// What a running program can ask of its surroundings.
pub struct Session<'a> {
    flags: &'a OutputFlags,
    progress: &'a ProgressLine,
    observer: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Session<'a> {
    /// Reads the puzzle and shows its notes.
    pub fn load(
        &self,
        flags: &Flags,
        file: Option<&Path>,
        sample: Sample,
    ) -> Result<Loaded, Failure> {
        let load = || input::load(file, &flags.settings(), sample);
        let loaded = if file.is_some() { load() } else { self.noting_a_wait(load) }?;
        flags.check_against(&loaded.puzzle)?;
        for note in &loaded.notes {
            self.note(note);
        }
        if loaded.puzzle.is_part_two() && flags.part.is_none() {
            self.note("the puzzle is already in its part-2 form");
        }
        Ok(loaded)
    }

    /// Runs `read`, and says what it waits for if that takes long.
    fn noting_a_wait<T>(&self, read: impl FnOnce() -> T) -> T {
        let (done, wait) = mpsc::channel::<()>();
        let note = move || {
            if wait.recv_timeout(HINT_DELAY) == Err(RecvTimeoutError::Timeout) {
                self.note("waiting for a puzzle on standard input; to read a file, give its name as an argument");
            }
        };
        std::thread::scope(|scope| {
            // Without a thread there is no note, which is no reason to stop.
            _ = std::thread::Builder::new().spawn_scoped(scope, note);
            let result = read();
            drop(done);
            result
        })
    }

    /// A monitor with the limits of the `flags`, counted from now. It shows progress and stops at
    /// Ctrl-C. Call this once the puzzle is read: until then, Ctrl-C should simply end the program.
    pub fn start_monitor(&self, flags: &Flags) -> Monitor<'a> {
        flags.with_time_limit(self.untimed_monitor(flags))
    }

    /// Like [`start_monitor`](Self::start_monitor) without the time limit, for work on many puzzles
    /// that each have their own.
    pub fn untimed_monitor(&self, flags: &Flags) -> Monitor<'a> {
        self.heed_interrupts();
        Monitor::unlimited()
            .with_memory_limit(flags.memory_limit)
            .with_interrupt(&INTERRUPTED)
            .with_observer(self.observer)
    }

    /// From now on, Ctrl-C and SIGTERM only set the flag that is returned.
    pub fn heed_interrupts(&self) -> &'static AtomicBool {
        let mut first_signal = None;
        let progress = self.progress.clone();
        let handler = move || {
            INTERRUPTED.store(true, Ordering::Relaxed);
            if first_signal.get_or_insert_with(Instant::now).elapsed() > SAME_SIGNAL {
                progress.clear();
                exit(Status::Interrupted);
            }
        };
        if let Err(error) = signals::on_each(handler) {
            tracing::warn!(%error, "Ctrl-C will end the program without a report");
        }
        &INTERRUPTED
    }

    /// Whether Ctrl-C has been pressed. A second press ends the program at once.
    pub fn is_interrupted(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }

    /// Whether a `file` that sums up the work may be written. After an interruption it would look
    /// whole and not be, so it is left as it was, with a note.
    pub fn may_finish(&self, file: &OutputFile) -> bool {
        if self.is_interrupted() {
            let name = escape(&file.path.to_string_lossy());
            self.note(format_args!("{name} was not written, since the work was interrupted"));
        }
        !self.is_interrupted()
    }

    /// A function that puts a message on the progress line, if that is being shown.
    pub fn progress(&self) -> impl Fn(&dyn Fn() -> String) + Sync + 'a {
        let progress = self.progress;
        move |message| progress.show(message)
    }

    /// Takes the progress line off the screen, so that results can be printed.
    pub fn clear_progress(&self) {
        self.progress.clear();
    }

    /// Says on standard error what was ignored or assumed.
    pub fn note(&self, note: impl Display) {
        self.write_stderr(&format!("{0}note:{0:#} {note}\n", style(Tone::Accent)));
    }

    /// Shows a failure on standard error.
    pub fn report(&self, failure: &Failure) {
        self.write_stderr(&(failure.render() + "\n"));
    }

    fn write_stderr(&self, text: &str) {
        // If standard error is gone, there is nowhere left to say so.
        _ = self.progress.clone().write_all(text.as_bytes());
    }

    fn fail(&self, failure: &Failure, out: &mut Output) -> Status {
        self.report(failure);
        if self.flags.json && !out.has_json {
            // The failure is on standard error already, so it does not matter if this write fails.
            _ = out.json(&failure.document()).and_then(|()| out.flush());
        }
        failure.status()
    }
}
