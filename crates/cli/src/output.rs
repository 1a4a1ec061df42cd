//! Standard output, buffered and in colour where that is wanted.
//!
//! Once the reader of a pipe has gone, whatever is written is dropped. So `| head` changes neither
//! a program's exit status nor the files that it writes.

pub(crate) mod style;

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::rc::Rc;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use rtg_render::report::Line;
use serde::Serialize;

use crate::advice::as_flags;
use crate::output::style::style;

const BUFFER_BYTES: usize = 1 << 16;
/// Paragraphs are wrapped to fit 80 columns, even behind `# `.
const WIDTH: usize = 78;

/// Where results go. Nothing is sure to be seen before [`flush`](Self::flush) is called.
pub struct Output {
    writer: Buffer,
    has_colour: bool,
    /// Whether the run's one JSON document has been begun.
    pub(crate) has_json: bool,
}

impl Output {
    pub(crate) fn new() -> Self {
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        // `anstream` would search millions of lines for colour codes that were never written.
        let stream: Box<dyn Write> =
            if has_colour { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        let writer = Buffer { stream: Some(stream), ..Buffer::default() };
        Self { writer, has_colour, has_json: false }
    }

    /// Runs `write` on an output in memory, without colour. Returns what it wrote, and its result.
    pub fn capture<T>(write: impl FnOnce(&mut Self) -> T) -> (Vec<u8>, T) {
        let mut out = Self { writer: Buffer::default(), has_colour: false, has_json: false };
        let result = write(&mut out);
        (out.writer.bytes, result)
    }

    /// Writes `bytes` as they are.
    pub fn raw(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    /// Whether standard output is a terminal.
    pub fn is_terminal(&self) -> bool {
        io::stdout().is_terminal()
    }

    /// A flag that is set once the reader has gone, so that a long output can end early.
    pub fn closed_flag(&self) -> Rc<Cell<bool>> {
        Rc::clone(&self.writer.is_closed)
    }

    /// Writes `lines` of a report, in colour if that is wanted.
    pub fn report(&mut self, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
        self.report_behind("", lines)
    }

    /// Like [`report`](Self::report), with a `prefix` before each line.
    pub fn report_behind(
        &mut self,
        prefix: &str,
        lines: impl IntoIterator<Item = Line>,
    ) -> io::Result<()> {
        for line in lines {
            let painted = line.pieces(as_flags).map(|(tone, text)| {
                let style = if self.has_colour { style(tone) } else { Style::new() };
                format!("{style}{text}{style:#}")
            });
            let text: String = painted.collect();
            let rows = if line.is_paragraph() { wrap(&text) } else { vec![text.as_str().into()] };
            for row in rows {
                writeln!(self.writer, "{prefix}{row}")?;
            }
        }
        Ok(())
    }

    /// Writes `text` and a line break.
    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.writer, "{text}")
    }

    /// Writes the run's one JSON document.
    pub fn json(&mut self, document: &impl Serialize) -> io::Result<()> {
        self.has_json = true;
        serde_json::to_writer(&mut self.writer, document)?;
        self.line("")
    }

    /// Passes everything that has been written on to standard output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// The rows of a `paragraph`, each with its indent. Colour codes take no room.
fn wrap(paragraph: &str) -> Vec<Cow<'_, str>> {
    let words = paragraph.trim_start();
    let indent = &paragraph[..paragraph.len() - words.len()];
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(words, options)
}

/// Bytes on their way to a stream.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    /// Without a stream, all the bytes stay in the buffer.
    stream: Option<Box<dyn Write>>,
    is_closed: Rc<Cell<bool>>,
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    // A plan in JSON comes a few bytes at a time.
    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        let written = stream.write_all(&self.bytes).and_then(|()| stream.flush());
        self.bytes.clear();
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed.set(true),
            written => written?,
        }
        Ok(())
    }
}
