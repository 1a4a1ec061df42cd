//! The second stage of the parser: groups tokens into phrases, such as a floor's name or an item,
//! with one token of look-ahead.

use super::notation::is_diagram_row;
use super::tokens::{Class, Token, Tokens};
use crate::facility::model::building::ItemKind;
use crate::facility::model::vocabulary::Word;
use crate::formats::lines::{line_around, offset};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    /// `second floor`, `floor 2` or `F2`, with its number.
    Floor(u8),
    /// `floor contains`, with no number that we know.
    UnknownFloor,
    /// An element's name, which is the phrase's first word, and a kind.
    Item(ItemKind),
    /// `contains` or a colon: what follows is on the floor before it.
    Verb,
    /// `nothing relevant` or `empty`.
    Nothing,
    /// An article, a conjunction or a comma.
    Filler,
    /// `is`, `are` or `on`, which changes nothing unless it ties an item to a later floor.
    Link,
    FullStop,
    /// A line of a diagram.
    Row,
    Comment,
    /// Anything else.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Phrase<'a> {
    pub meaning: Meaning,
    /// Its first token as it was written; for a row, the whole line.
    pub source: &'a str,
    pub line: usize,
    pub starts_line: bool,
}

pub(crate) struct Phrases<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    next: Option<Token<'a>>,
    /// The line of the last token taken.
    line: usize,
}

impl<'a> Phrases<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Tokens::new(text);
        Self { text, next: tokens.next(), tokens, line: 0 }
    }

    #[inline(always)]
    fn advance(&mut self) -> Option<Token<'a>> {
        let token = std::mem::replace(&mut self.next, self.tokens.next())?;
        self.line = token.line;
        Some(token)
    }

    /// If `first` begins a row of a diagram, takes the rest of that and returns the whole line.
    fn take_row(&mut self, first: &str) -> Option<&'a str> {
        let line = line_around(self.text, offset(self.text, first));
        if !is_diagram_row(line) {
            return None;
        }
        if self.next.is_some_and(|next| next.line == self.line) {
            self.tokens.take_line();
            self.next = self.tokens.next();
        }
        Some(line)
    }

    /// The meaning of `word`. It takes the next token if that is part of it.
    #[inline(always)]
    fn interpret(&mut self, word: Word) -> Meaning {
        let next = match self.next {
            Some(Token { class: Class::Word(next), .. }) => next,
            _ => Word::Other,
        };
        let two_words = match (word, next) {
            (Word::Kind(_), _) => return Meaning::Stray,
            (Word::Verb, _) => return Meaning::Verb,
            (Word::And, _) => return Meaning::Filler,
            (_, Word::Kind(kind)) => Meaning::Item(kind),
            (Word::Ordinal(number), Word::Floor) | (Word::Floor, Word::Cardinal(number)) => {
                Meaning::Floor(number)
            }
            (Word::Floor, Word::Verb) => Meaning::UnknownFloor,
            (Word::Filler, _) => return Meaning::Filler,
            (Word::Link, _) => return Meaning::Link,
            (Word::Nothing, _) => return Meaning::Nothing,
            (Word::Label(number), _) => return Meaning::Floor(number),
            _ => return Meaning::Stray,
        };
        self.advance();
        two_words
    }
}

impl<'a> Iterator for Phrases<'a> {
    type Item = Phrase<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Phrase<'a>> {
        let previous_line = self.line;
        let Token { class, source, line } = self.advance()?;
        let starts_line = line > previous_line;
        if starts_line
            && matches!(class, Class::Word(Word::Label(_)) | Class::Mark)
            && let Some(source) = self.take_row(source)
        {
            return Some(Phrase { meaning: Meaning::Row, source, line, starts_line });
        }
        let meaning = match (class, source) {
            (Class::Word(word), _) => self.interpret(word),
            (Class::Mark, "," | ";" | "&" | "(" | ")" | "，" | "、") => Meaning::Filler,
            (Class::Mark, "." | "!" | "。") | (Class::Fence, _) => Meaning::FullStop,
            (Class::Mark, ":") => Meaning::Verb,
            (Class::Mark, ">") if starts_line => Meaning::Filler,
            (Class::Mark, _) => Meaning::Stray,
            (Class::Comment, _) => Meaning::Comment,
        };
        Some(Phrase { meaning, source, line, starts_line })
    }
}
