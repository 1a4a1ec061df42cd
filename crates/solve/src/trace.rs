//! `--trace`: the states that a search visits, written as they come.

use std::io::{self, BufWriter, Write};
use std::sync::Mutex;

use rtg_cli::{Failure, Input, OutputFile, Replaces, Session};
use rtg_core::{Answer, MethodError, Monitor, Puzzle, Visit};
use rtg_render::export::trace::{TRACE_MARK, TraceLine, finish_trace};

use crate::args::Args;

pub enum Trace<'a> {
    Stdout,
    File(OutputFile<'a>),
}

impl<'a> Trace<'a> {
    /// Where the trace goes, if one is asked for. A file is claimed before any search starts.
    pub fn claim(args: &'a Args) -> Result<Option<Self>, Failure> {
        let Some(path) = args.trace.as_deref() else { return Ok(None) };
        match (Input(path).is_stdin(), args.flags.output.json) {
            (true, true) => Err(Failure::Usage(
                "--json uses standard output, so --trace needs a file to write to".to_owned(),
            )),
            (true, false) => Ok(Some(Self::Stdout)),
            (false, _) => {
                Ok(Some(Self::File(OutputFile::claim(path, Replaces::Marked(TRACE_MARK))?)))
            }
        }
    }

    /// Traces a search of `puzzle`. It is a run of its own, so the time in `--stats` is without it.
    pub fn write(
        &self,
        args: &Args,
        puzzle: &Puzzle,
        monitor: &Monitor,
        session: &Session,
    ) -> Result<(), Failure> {
        let mut searched = Ok(());
        let mut fill = |out: &mut (dyn Write + Send)| {
            search(args, puzzle, monitor, out).unwrap_or_else(|error| {
                searched = Err(error);
                Ok(())
            })
        };
        match self {
            Self::File(file) => {
                let draft = file
                    .draft(|out| out.write_all(TRACE_MARK.as_bytes()).and_then(|()| fill(out)))?;
                if searched.is_ok() && session.may_finish(file) {
                    draft.finish()?;
                }
            }
            Self::Stdout => match fill(&mut BufWriter::new(io::stdout())) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
                written => written?,
            },
        }
        Ok(searched?)
    }
}

/// Searches `puzzle`, and writes each visit to `out`. The inner result is that of the writing.
fn search(
    args: &Args,
    puzzle: &Puzzle,
    monitor: &Monitor,
    out: &mut (dyn Write + Send),
) -> Result<io::Result<()>, MethodError> {
    // After a failed write, the error takes the place of the writer.
    let writer = Mutex::new(Ok(out));
    let sink = |visit: Visit| {
        let Ok(mut writer) = writer.lock() else { return };
        if let Ok(out) = &mut *writer
            && let Err(error) = writeln!(out, "{}", TraceLine(visit))
        {
            *writer = Err(error);
        }
    };
    let solution = puzzle.solve(&args.method(), &args.limit(monitor).with_sink(&sink))?;
    finish_trace(puzzle, &solution, &sink);
    let answer = solution.answer;
    Ok(writer.into_inner().map_or(Ok(()), |writer| {
        let out = writer?;
        if let Answer::Stopped { cause, .. } = answer {
            writeln!(out, "# This trace is cut short, since {cause}.")?;
        }
        out.flush()
    }))
}
