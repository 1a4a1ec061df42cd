//! The lexer: splits text into words and marks, for puzzles and for move lists.
//!
//! What only decorates is dropped here: spaces of every kind, bullets, quotes, Markdown emphasis,
//! and the word "compatible".

use crate::facility::model::names::{is_hyphen, is_name_character};
use crate::facility::model::vocabulary::Word;
use crate::formats::cut;
use crate::formats::lines::{is_fence, is_space, line_end_length, split_line};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Class {
    /// A word, which may hold hyphens.
    Word(Word),
    /// Any other character.
    Mark,
    /// From `#` or `//` to the end of the line.
    Comment,
    /// The start or the end of a Markdown code block.
    Fence,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub class: Class,
    /// The token as it was written.
    pub source: &'a str,
    /// Counted from 1.
    pub line: usize,
}

pub(crate) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// Takes what is left of the current line.
    pub fn take_line(&mut self) -> &'a str {
        self.advance(split_line(self.rest).0.len())
    }

    #[inline]
    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Takes the word at the start, and the space after it.
    #[inline(always)]
    fn word(&mut self) -> (Class, &'a str) {
        // Nearly every word is ASCII letters, and ends in one of these ways.
        let letters = leading_letters(self.rest.as_bytes());
        let (length, gap) = match self.rest.as_bytes()[letters..] {
            [b' ', ..] => (letters, 1),
            [b',' | b'.' | b'\n', ..] => (letters, 0),
            ref rest if rest.starts_with(b"-compatible ") => (letters, "-compatible ".len()),
            _ => (word_length(self.rest), 0),
        };
        let source = self.advance(length);
        self.advance(gap);
        (Class::Word(Word::of(source)), source)
    }

    /// Takes the token that starts with `first`, which is not an ASCII letter. Returns `None` for a
    /// line break or a decoration.
    fn other(&mut self, first: char) -> Option<(Class, &'a str)> {
        match first {
            '\n' | '\r' => {
                self.advance(line_end_length(self.rest.as_bytes()));
                self.line += 1;
                None
            }
            // In `floor #1` the sign is a decoration.
            '#' if !self.rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                Some((Class::Comment, self.take_line()))
            }
            '/' if self.rest.starts_with("//") => Some((Class::Comment, self.take_line())),
            '`' | '~' if self.is_at_fence() => Some((Class::Fence, self.take_line())),
            _ if is_name_character(first) => Some(self.word()),
            _ => Some((Class::Mark, self.advance(first.len_utf8())))
                .filter(|_| !is_decoration(first)),
        }
    }

    fn is_at_fence(&self) -> bool {
        const LONGEST: usize = 40;
        let (line, _) = split_line(cut::at_most(self.rest, LONGEST));
        line.len() < LONGEST - size_of::<char>() && is_fence(line)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (class, source) = match *self.rest.as_bytes().first()? {
                b'a'..=b'z' | b'A'..=b'Z' => self.word(),
                b',' | b'.' => (Class::Mark, self.advance(1)),
                b' ' => {
                    self.advance(1);
                    continue;
                }
                _ => match self.other(self.rest.chars().next()?) {
                    Some(token) => token,
                    None => continue,
                },
            };
            if class != Class::Word(Word::Compatible) {
                return Some(Token { class, source, line: self.line });
            }
        }
    }
}

fn is_decoration(c: char) -> bool {
    is_space(c)
        || is_hyphen(c)
        || matches!(c, '#' | '*' | '+' | '•' | '◦' | '▪' | '·' | '`' | '"' | '\'' | '‘'..='‟')
}

#[inline]
fn leading_letters(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()
}

/// The length of the word that `text` starts with. A hyphen joins, as in `carbon-14`, unless it
/// leads on to "compatible" or to a kind of item.
fn word_length(text: &str) -> usize {
    let run = |text: &str| text.find(|c| !is_name_character(c)).unwrap_or(text.len());
    let mut length = run(text);
    while let Some(after) = text[length..].strip_prefix(is_hyphen) {
        let next = &after[..run(after)];
        if next.is_empty() || matches!(Word::of(next), Word::Compatible | Word::Kind(_)) {
            break;
        }
        length = text.len() - after.len() + next.len();
    }
    length
}
