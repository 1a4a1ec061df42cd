//! Splits text into words and marks, for puzzles and for move lists.
//!
//! What only decorates is dropped here: spaces of every kind, bullets, quotes, Markdown emphasis,
//! and the word "compatible".

use std::borrow::Cow;

use crate::facility::ItemKind;
use crate::facility::names::{fold, is_hyphen, is_name_character};
use crate::input::lines::{is_space, line_end_length, split_line};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Class<'a> {
    /// A word, folded. It may hold hyphens.
    Word(Cow<'a, str>),
    /// A word that names a kind of item.
    Kind(ItemKind),
    /// Any other character.
    Mark(char),
    /// From `#` to the end of the line.
    Comment,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub class: Class<'a>,
    /// The token as it was written.
    pub source: &'a str,
    /// Counted from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn word(&self) -> Option<&str> {
        match &self.class {
            Class::Word(word) => Some(word),
            _ => None,
        }
    }
}

pub(crate) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// Skips what is left of the current line.
    pub fn skip_line(&mut self) {
        self.take(split_line(self.rest).0.len());
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Takes the word at the start, unless it is one to drop.
    #[inline]
    fn word(&mut self) -> Option<(Class<'a>, &'a str)> {
        // Most words are in lower-case ASCII, and need neither decoding nor folding.
        let plain = self.rest.bytes().take_while(u8::is_ascii_lowercase).count();
        let length = match self.rest.as_bytes()[plain..] {
            [b' ' | b',' | b'.' | b'\n', ..] => plain,
            _ => word_length(self.rest, plain),
        };
        let source = self.take(length);
        let word = if length == plain { Cow::Borrowed(source) } else { fold(source) };
        match ItemKind::named(&word) {
            Some(kind) => Some((Class::Kind(kind), source)),
            None => (word != "compatible").then_some((Class::Word(word), source)),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
            let (class, source) = match self.rest.chars().next()? {
                first if first.is_ascii_alphanumeric() || is_name_character(first) => {
                    match self.word() {
                        Some(word) => word,
                        None => continue,
                    }
                }
                '\n' | '\r' => {
                    self.take(line_end_length(self.rest.as_bytes()));
                    self.line += 1;
                    continue;
                }
                // In `floor #1` the sign is a decoration.
                '#' if !self.rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                    (Class::Comment, self.take(split_line(self.rest).0.len()))
                }
                mark if is_decoration(mark) => {
                    self.take(mark.len_utf8());
                    continue;
                }
                mark => (Class::Mark(mark), self.take(mark.len_utf8())),
            };
            return Some(Token { class, source, line: self.line });
        }
    }
}

fn is_decoration(c: char) -> bool {
    is_space(c)
        || is_hyphen(c)
        || matches!(c, '#' | '*' | '+' | '•' | '◦' | '▪' | '·' | '`' | '"' | '\'' | '‘'..='‟')
}

/// The length of the word that `text` starts with, given that it is at least `length`. A hyphen
/// joins, as in `carbon-14`, unless it leads on to "compatible" or to a kind of item.
fn word_length(text: &str, mut length: usize) -> usize {
    let run = |text: &str| {
        let ascii = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
        match text.as_bytes().get(ascii) {
            Some(b'_' | 0x80..) => text.find(|c| !is_name_character(c)).unwrap_or(text.len()),
            _ => ascii,
        }
    };
    length += run(&text[length..]);
    while let Some(after) = text[length..].strip_prefix(is_hyphen) {
        let next = &after[..run(after)];
        let ends_name = |word: &&str| next.eq_ignore_ascii_case(word);
        if next.is_empty() || ["compatible", "generator", "microchip", "chip"].iter().any(ends_name)
        {
            break;
        }
        length = text.len() - after.len() + next.len();
    }
    length
}
