//! A line of a report, in pieces that a front end can colour.

use std::borrow::Cow;
use std::fmt::{self, Display};

use rtg_core::Advice;

/// What a piece of text is, and so how it should stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// Ordinary text.
    Plain,
    /// An answer, or a verdict that all is well.
    Good,
    /// Something that is legal but not ideal, or unfinished.
    Doubtful,
    /// Something that is wrong or impossible.
    Bad,
    /// A heading.
    Strong,
    /// Background, such as walls.
    Faint,
    /// A route, a bar or a label.
    Accent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Text(String),
    Advice(Advice),
}

/// One line, without its line break. It prints as its text alone, without its advice.
///
/// A line that is a *paragraph* is prose, which a front end may wrap. Each of its rows then has
/// its indent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pieces: Vec<(Tone, Content)>,
    is_paragraph: bool,
}

impl Line {
    /// A line of `text` in one `tone`.
    pub fn new(tone: Tone, text: impl Display) -> Self {
        Self::default().then(tone, text)
    }

    /// A line of ordinary `text`.
    pub fn plain(text: impl Display) -> Self {
        Self::new(Tone::Plain, text)
    }

    /// A paragraph of ordinary `text`.
    pub fn paragraph(text: impl Display) -> Self {
        Self { is_paragraph: true, ..Self::plain(text) }
    }

    /// The paragraph `word: text`, with the `word` in its own `tone`.
    pub fn headline(tone: Tone, word: &str, text: impl Display) -> Self {
        Self {
            is_paragraph: true,
            ..Self::new(tone, word).then(Tone::Plain, format_args!(": {text}"))
        }
    }

    /// This line with `text` added to its end.
    #[must_use]
    pub fn then(mut self, tone: Tone, text: impl Display) -> Self {
        self.pieces.push((tone, Content::Text(text.to_string())));
        self
    }

    /// This line with `advice` added to its end, for the front end to word.
    #[must_use]
    pub fn advising(mut self, tone: Tone, advice: Advice) -> Self {
        self.pieces.push((tone, Content::Advice(advice)));
        self
    }

    /// Whether it is prose that may be wrapped.
    pub fn is_paragraph(&self) -> bool {
        self.is_paragraph
    }

    /// For each of its pieces, the advice that it stands for.
    pub fn advice(&self) -> impl Iterator<Item = Option<Advice>> {
        self.pieces.iter().map(|(_, content)| match content {
            Content::Text(_) => None,
            Content::Advice(advice) => Some(*advice),
        })
    }

    /// Its pieces from left to right, with any advice put into the caller's `words`.
    pub fn pieces(
        &self,
        words: fn(Advice) -> String,
    ) -> impl Iterator<Item = (Tone, Cow<'_, str>)> {
        self.pieces.iter().map(move |(tone, content)| match content {
            Content::Text(text) => (*tone, text.into()),
            Content::Advice(advice) => (*tone, words(*advice).into()),
        })
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces(|_| String::new()).try_for_each(|(_, text)| f.write_str(&text))
    }
}

/// An empty line and a heading.
pub fn heading(text: &str) -> [Line; 2] {
    [Line::default(), Line::new(Tone::Strong, format_args!("{text}:"))]
}

/// The `lines` indented under a heading, or nothing if there are none.
pub fn section(title: &str, lines: impl IntoIterator<Item = impl Display>) -> Vec<Line> {
    let mut lines = lines.into_iter().peekable();
    if lines.peek().is_none() {
        return Vec::new();
    }
    heading(title)
        .into_iter()
        .chain(lines.map(|line| Line::plain(format_args!("  {line}"))))
        .collect()
}
