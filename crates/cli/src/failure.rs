//! The errors that end a program before it has an answer, and how they look as text and as JSON.

use std::io;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rtg_core::{MethodError, NoSuchPart, ReadError, Stop, escape};
use rtg_render::picture::CannotDraw;
use serde::Serialize;

use crate::Status;
use crate::advice::as_flags;

/// The reason why a run cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A puzzle or a move list was refused.
    #[error("{}", error.message())]
    Unreadable {
        /// The file's name, escaped.
        origin: String,
        /// The cause and the place.
        error: ReadError,
    },
    /// A file could not be used.
    #[error("cannot {action} {path}: {cause}")]
    File {
        /// A verb, such as "read".
        action: &'static str,
        /// The file's name, escaped.
        path: String,
        /// What went wrong. It is text, so that a failure can be sent to another thread.
        cause: String,
    },
    /// The flags ask for something that this puzzle does not allow.
    #[error("{0}")]
    Usage(String),
    /// Someone's solver cannot be run, or its answers cannot be read.
    #[error("{message}")]
    Solver {
        /// What is wrong.
        message: String,
        /// The last lines that the solver printed, escaped.
        output: Vec<String>,
        /// What to change.
        help: String,
    },
    /// There is nothing to work on, as when the start is unsafe. That is an answer, with status 1.
    #[error("{0}")]
    No(rtg_core::Answer),
    /// Too few puzzles fit what was asked for. That is an answer too, with status 1.
    #[error(
        "you asked for {asked} different puzzles that fit these flags, but {}",
        if *are_all { format!("there are only {found}") } else { format!("only {found} turned up") }
    )]
    TooFewPuzzles {
        /// How many were asked for.
        asked: usize,
        /// How many were found.
        found: usize,
        /// Whether it is proven that there are no more.
        are_all: bool,
    },
    /// A limit was reached with nothing to show.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// Standard output failed.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<CannotDraw> for Failure {
    fn from(error: CannotDraw) -> Self {
        Self::Usage(format!("--svg: {error}"))
    }
}

impl From<NoSuchPart> for Failure {
    fn from(error: NoSuchPart) -> Self {
        match error {
            NoSuchPart::TooManyPairs => Self::Usage(error.to_string()),
            NoSuchPart::CannotSplit | NoSuchPart::CannotJoin => Self::No(error.into()),
        }
    }
}

impl From<MethodError> for Failure {
    fn from(error: MethodError) -> Self {
        Self::Usage(error.to_string())
    }
}

/// A failure as `--json` reports it.
#[derive(Serialize)]
struct Document<'a> {
    error: String,
    #[serde(flatten)]
    answer: Option<&'a rtg_core::Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    output: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

impl Failure {
    /// The failure to do `action` to the file at `path`.
    pub fn file(
        action: &'static str,
        path: &Path,
        cause: impl Into<Box<dyn std::error::Error>>,
    ) -> Self {
        Self::File {
            action,
            path: escape(&path.to_string_lossy()),
            cause: cause.into().to_string(),
        }
    }

    /// The exit status of a run that ends with this failure.
    pub fn status(&self) -> Status {
        match self {
            Self::No(_) | Self::TooFewPuzzles { .. } => Status::No,
            Self::Stopped(cause) => (*cause).into(),
            _ => Status::Failed,
        }
    }

    fn help(&self) -> Option<String> {
        match self {
            Self::Unreadable { error, .. } => error.help(as_flags),
            Self::Solver { help, .. } => Some(help.to_string()),
            _ => None,
        }
    }

    fn solver_output(&self) -> &[String] {
        if let Self::Solver { output, .. } = self { output } else { &[] }
    }

    /// This failure as a JSON object.
    pub fn document(&self) -> impl Serialize {
        let place = if let Self::Unreadable { error, .. } = self { error.place() } else { None };
        Document {
            error: self.to_string(),
            answer: if let Self::No(answer) = self { Some(answer) } else { None },
            help: self.help(),
            output: self.solver_output(),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
        }
    }

    /// The message in colour. If it is about a place in a text, it shows that line with a caret.
    pub(crate) fn render(&self) -> String {
        let mut group = match self {
            Self::Unreadable { origin, error } => located(origin, error),
            _ => titled(escape(&self.to_string())),
        };
        if !self.solver_output().is_empty() {
            let output = format!("its output ended with:\n{}", self.solver_output().join("\n"));
            group = group.element(Level::NOTE.message(output));
        }
        if let Some(help) = self.help() {
            group = group.element(Level::HELP.message(help));
        }
        Renderer::styled().term_width(80).render(&[group])
    }
}

fn titled<'a>(title: String) -> Group<'a> {
    Group::with_title(Level::ERROR.primary_title(title))
}

/// The `error` in the file `origin`, with its place if it has one.
fn located<'a>(origin: &str, error: &'a ReadError) -> Group<'a> {
    let message = error.message();
    let Some(place) = error.place() else { return titled(format!("{origin}: {message}")) };
    let group =
        titled(format!("{origin}, line {}, column {}: {message}", place.line, place.column));
    if place.excerpt.is_empty() {
        return group;
    }
    let caret = AnnotationKind::Primary.span(place.marked.clone());
    group.element(Snippet::source(&place.excerpt).line_start(place.line).annotation(caret))
}
