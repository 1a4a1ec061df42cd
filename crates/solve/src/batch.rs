//! Many puzzles in one run. Each has the limits to itself, and a bad file does not stop the rest.
//!
//! The files are solved in parallel. Each one's output is kept in memory until its turn comes, so
//! what is printed does not depend on the number of threads.

use std::path::{Path, PathBuf};

use rtg_cli::answers::Row;
use rtg_cli::{Failure, Output, OutputFile, Replaces, Session, Status};
use rtg_core::{Monitor, Part, Puzzle, Settings, escape};
use rtg_render::picture::{SVG_MARK, growth};
use rtg_render::report::summary::Summary;
use rtg_render::report::{Line, Run, Tone};
use serde::Serialize;

use crate::args::Args;
use crate::findings::{self, Findings, LazyPart};
use crate::output::text::Text;
use crate::output::{json, table};
use crate::parallel;

/// All that a file gives besides its standard output.
struct FileResult {
    status: Result<Status, Failure>,
    notes: Vec<String>,
    measurements: Vec<Measurement>,
}

/// The runs on one part of a file.
struct Measurement {
    file: String,
    part: Part,
    size: u32,
    runs: Vec<Run>,
}

/// The JSON document of a file that has no answer.
#[derive(Serialize)]
struct FailedFile<'a, T> {
    file: &'a str,
    #[serde(flatten)]
    failure: T,
}

pub fn run(args: &Args, session: &Session, out: &mut Output) -> Result<Status, Failure> {
    let claim = |path| OutputFile::claim(path, Replaces::Marked(SVG_MARK));
    let plot = args.plot.as_deref().map(claim).transpose()?;
    let files = all_files(&args.files)?;
    if args.csv {
        out.line(table::heading(args))?;
    }
    let monitor = session.untimed_monitor(&args.flags);
    let work = |path: &PathBuf| Output::capture(|out| report_on(args, path, &monitor, out));
    let mut summary = Summary::default();
    let mut worst = Status::Answered;
    parallel::in_order(&files, args.threads, session, work, |(text, result)| {
        result.notes.iter().for_each(|note| session.note(note));
        for Measurement { file, part, size, runs } in result.measurements {
            summary.add(&file, part, size, runs);
        }
        worst = worst.max(result.status.unwrap_or_else(|failure| {
            session.report(&failure);
            failure.status()
        }));
        Ok(out.raw(&text)?)
    })?;
    if args.sums_up() {
        Text::new(args, out).remarks(summary.lines())?;
    }
    if let Some(file) = plot.filter(|file| session.may_finish(file)) {
        if summary.is_empty() {
            session.note("the plot is empty, since no search ran; add --compare or --algorithm");
        }
        file.write(&growth(&summary))?;
    }
    Ok(worst)
}

/// The `paths`, with each folder replaced by its `.txt` files in the order of their names.
fn all_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::from_iter(paths.is_empty().then(|| PathBuf::from("-")));
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries =
            path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<PathBuf> =
            entries.map_err(|cause| Failure::file("read", path, cause))?;
        inside.retain(|file| {
            file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
        });
        if inside.is_empty() {
            return Err(Failure::file("use", path, "it has no .txt file"));
        }
        inside.sort_unstable();
        files.append(&mut inside);
    }
    Ok(files)
}

/// Solves one file. If that fails, the file still gets its row of CSV or its line of JSON.
fn report_on(args: &Args, path: &Path, monitor: &Monitor, out: &mut Output) -> FileResult {
    let file = &path.to_string_lossy();
    let mut notes = Vec::new();
    let mut measurements = Vec::new();
    let status =
        solve(args, path, monitor, out, &mut notes, &mut measurements).map_err(|failure| {
            // The output is in memory, so writing to it cannot fail.
            if args.csv {
                _ = table::without_search(args, &Row::error(file, failure.to_string()), out);
            } else if args.flags.output.json {
                _ = out.json(&FailedFile { file, failure: failure.document() });
            }
            parallel::naming(path, failure)
        });
    FileResult { status, notes, measurements }
}

fn solve(
    args: &Args,
    path: &Path,
    monitor: &Monitor,
    out: &mut Output,
    notes: &mut Vec<String>,
    measurements: &mut Vec<Measurement>,
) -> Result<Status, Failure> {
    let file = &*path.to_string_lossy();
    let loaded = args.flags.read(path, &Settings::default())?;
    let given = &loaded.puzzle;
    args.check_against(given)?;
    notes.extend(loaded.notes.iter().map(|note| format!("{}: {note}", escape(file))));
    let monitor = args.flags.with_time_limit(*monitor);
    let parts = LazyPart::all(given, args.flags.part);
    let gather = |part| Findings::gather(args, part, &monitor);
    let all = parts.iter().map(gather).collect::<Result<Vec<_>, _>>()?;
    if args.flags.output.json {
        json::write(args, Some(file), &loaded, &all, out)?;
    } else if args.csv {
        all.iter().try_for_each(|findings| table::part(args, file, given, findings, out))?;
    } else if !args.sums_up() || args.asks_for_details() {
        let mut text = Text::new(args, out);
        text.remarks([Line::new(Tone::Strong, format_args!("{}:", escape(file)))])?;
        text.opening(&loaded)?;
        all.iter().try_for_each(|findings| text.part(findings))?;
    }
    for findings in all.iter().filter(|_| args.plot.is_some() || args.sums_up()) {
        let (part, size) = (findings.variant.part, findings.puzzle.map_or(0, Puzzle::size));
        let runs = findings.runs();
        if args.sums_up() && runs.iter().all(|run| run.technique.method().is_none()) {
            notes.push(format!(
                "{}: part {part} is not in the table: {}",
                escape(file),
                findings.answer
            ));
        }
        measurements.push(Measurement { file: file.to_owned(), part, size, runs });
    }
    Ok(findings::status(&all))
}
