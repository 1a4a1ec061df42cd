//! Divides a list into sections, by headings such as `# Part 2: 57`.
//!
//! A *section* is a run of lines that belong to one of the variants that are being checked, or to
//! none of them. Lines before any heading belong to the first variant.

use strum::VariantArray;

use super::stated_length::StatedLength;
use crate::text::lines::{Line, is_fence, is_space};
use crate::text::source::Source;
use crate::{Advice, Form, Part, ReadError, Variant};

/// What a heading, or an object in JSON, says that a plan is for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Label {
    pub part: Option<Part>,
    pub form: Option<Form>,
}

impl Label {
    /// The index of the first of the `variants` that fits this label.
    pub fn find(self, variants: &[Variant]) -> Option<usize> {
        variants.iter().position(|variant| match self.form {
            Some(form) => variant.form == Some(form),
            None => self.part.is_none_or(|part| part == variant.part),
        })
    }
}

/// The lines of one section after another, without blank ones, fences and comments.
pub(crate) struct Section<'a> {
    source: Source<'a>,
    variants: &'a [Variant],
    /// The index of the variant that the current section belongs to.
    variant: Option<usize>,
    /// The offset at which the current line's content begins, after any heading.
    start: usize,
    progress: Progress,
    has_heading: bool,
    has_commented_heading: bool,
    /// The first two different lengths that the section states. Two are enough to show a conflict.
    lengths: Vec<StatedLength>,
    /// The error for a section whose lines turn out to hold no move.
    if_no_move: Option<ReadError>,
    /// The error for a list that has comments and nothing else. Its plan may be in them.
    if_only_comments: Option<ReadError>,
}

/// How far the current section has been read.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// The next line has to be fetched.
    BetweenLines,
    /// The current line has been fetched, and is yet to be handed out.
    BeforeLine,
    /// The current line is the heading of the next section.
    AtNextHeading,
    AtEndOfList,
}

impl<'a> Section<'a> {
    /// The first section of `source`.
    pub fn new(source: Source<'a>, variants: &'a [Variant]) -> Self {
        Self {
            source,
            variants,
            variant: Label::default().find(variants),
            start: 0,
            progress: Progress::BetweenLines,
            has_heading: false,
            has_commented_heading: false,
            lengths: Vec::new(),
            if_no_move: None,
            if_only_comments: None,
        }
    }

    pub fn variant(&self) -> Option<usize> {
        self.variant
    }

    pub fn line(&self) -> Line<'_> {
        self.source.line()
    }

    /// The current line without any heading before it.
    pub fn content(&self) -> &str {
        &self.line().text[self.start..]
    }

    pub fn is_at_end(&self) -> bool {
        matches!(self.progress, Progress::AtNextHeading | Progress::AtEndOfList)
    }

    pub fn has_heading(&self) -> bool {
        self.has_heading
    }

    /// Whether the section's heading is a comment. `solve` writes one even above an empty plan.
    pub fn has_commented_heading(&self) -> bool {
        self.has_commented_heading
    }

    /// The length that the section gives for its plan. Several different ones are refused.
    pub fn only_length(&self) -> Result<Option<StatedLength>, ReadError> {
        let [first, second] = self.lengths[..] else { return Ok(self.lengths.first().copied()) };
        let message =
            format!("the list gives its length as both {} and {}", first.steps, second.steps);
        Err(ReadError::inconsistent(message)
            .with_help("put `#` before the one that is not the plan's")
            .near(second.line, 1))
    }

    /// The error to give if the section's lines hold no move.
    pub fn no_move(&self) -> ReadError {
        self.if_no_move.clone().unwrap_or_else(no_move)
    }

    /// The error to give if the list has comments and no other line.
    pub fn only_comments(&self) -> Option<ReadError> {
        self.if_only_comments.clone()
    }

    /// Whether `advance` will find a line.
    pub fn has_line(&mut self) -> Result<bool, ReadError> {
        let has_line = self.advance()?;
        if has_line {
            self.progress = Progress::BeforeLine;
        }
        Ok(has_line)
    }

    /// Moves on to the next line of the section, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        while self.fetch()? {
            let heading = heading(self.line().text);
            if heading.is_some_and(|(label, _)| label.find(self.variants) != self.variant) {
                self.progress = Progress::AtNextHeading;
            } else if self.take_line() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Passes over the rest of this section and begins the next. Says whether there is one.
    pub fn next_section(&mut self) -> Result<bool, ReadError> {
        while self.advance()? {}
        let next = heading(self.line().text).filter(|_| self.progress == Progress::AtNextHeading);
        let Some((label, _)) = next else { return Ok(false) };
        self.variant = label.find(self.variants);
        self.progress = Progress::BeforeLine;
        self.has_commented_heading = false;
        self.lengths.clear();
        self.if_no_move = None;
        Ok(true)
    }

    fn fetch(&mut self) -> Result<bool, ReadError> {
        self.progress = match self.progress {
            Progress::BetweenLines if !self.source.advance()? => Progress::AtEndOfList,
            Progress::BeforeLine => Progress::BetweenLines,
            progress => progress,
        };
        Ok(!self.is_at_end())
    }

    /// Takes the current line into the section, and says whether it may hold a move.
    fn take_line(&mut self) -> bool {
        let line @ Line { number, text } = self.source.line();
        // In `#1 up TM` the sign marks a number, not a comment.
        let after_sign = text.trim_start().strip_prefix('#');
        let numbered = after_sign.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_comment = after_sign.is_some() && numbered.is_none();
        let after_heading = heading(text).map(|(_, rest)| rest);
        self.has_heading |= after_heading.is_some();
        self.has_commented_heading |= after_heading.is_some() && is_comment;
        self.start = text.len() - after_heading.or(numbered).unwrap_or(text).len();
        let content = text[self.start..].trim_matches(is_space);
        if is_comment && after_heading.is_none() {
            self.if_only_comments.get_or_insert_with(|| {
                ReadError::empty("the list has nothing but comments")
                    .with_help("if this is the plan, remove the `#` before it")
                    .on(line, content)
            });
        }
        if is_comment || content.is_empty() || content.starts_with('#') || is_fence(content) {
            return false;
        }
        let answer = after_heading
            .and_then(|_| Some(StatedLength { steps: content.parse().ok()?, line: number }));
        if let Some(length) = answer.or_else(|| StatedLength::of(content, number)) {
            if self.lengths.len() < 2
                && self.lengths.iter().all(|known| known.steps != length.steps)
            {
                self.lengths.push(length);
            }
            return false;
        }
        self.if_no_move.get_or_insert_with(|| no_move().on(line, content));
        true
    }
}

fn no_move() -> ReadError {
    let help = "write one move on each line, like `up tin generator, tin microchip`, or for a \
                vault the keys in order, like `a, f, b`; you get such a list";
    ReadError::empty("no line of the list is a move in a known form")
        .with_advice(help, [Advice::Plan])
}

/// If `line` is a heading, its label and the text after it.
fn heading(line: &str) -> Option<(Label, &str)> {
    let title = line.trim_start_matches(|c| matches!(c, '#' | '-' | '=' | '*') || is_space(c));
    let (label, rest) = part_heading(title).or_else(|| form_heading(title))?;
    Some((label, rest.trim_start_matches(|c| matches!(c, ':' | '-' | '=' | '*') || is_space(c))))
}

fn part_heading(title: &str) -> Option<(Label, &str)> {
    let (word, rest) = title.split_at_checked("part".len())?;
    let rest = word.eq_ignore_ascii_case("part").then(|| rest.trim_start_matches(is_space))?;
    let (number, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let part = match number.to_ascii_lowercase().as_str() {
        "1" | "one" => Part::One,
        "2" | "two" => Part::Two,
        _ => return None,
    };
    Some((Label { part: Some(part), form: None }, rest))
}

fn form_heading(title: &str) -> Option<(Label, &str)> {
    Form::VARIANTS.iter().find_map(|&form| {
        Some((Label { part: None, form: Some(form) }, title.strip_prefix(form.heading())?))
    })
}
