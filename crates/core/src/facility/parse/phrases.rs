//! Groups tokens into the few things that a facility's text can say.

use std::borrow::Cow;

use super::tokens::{Class, Token, Tokens};
use crate::facility::ItemKind;
use crate::facility::diagram::{Row, floor_label, number};
use crate::input::lines::{is_fence, split_line};

pub(crate) const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];
const CARDINALS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

#[derive(Debug, PartialEq)]
pub(super) enum Meaning<'a> {
    /// `second floor`, `floor 2` or `F2`, with its number.
    Floor(u64),
    /// `floor contains`, with no number that we know.
    UnknownFloor,
    Item(Cow<'a, str>, ItemKind),
    /// `contains` or a colon: what follows is on the floor before it.
    Verb,
    /// `nothing relevant` or `empty`.
    Nothing,
    /// An article, a conjunction or a comma.
    Filler,
    FullStop,
    /// A line of a diagram.
    Row,
    Comment,
    /// Anything else.
    Stray,
}

#[derive(Debug)]
pub(super) struct Phrase<'a> {
    pub meaning: Meaning<'a>,
    pub source: &'a str,
    pub line: usize,
    pub starts_line: bool,
}

pub(super) struct Phrases<'a> {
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

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The text from the start of `first` to the end of `last`.
    pub fn span(&self, first: &str, last: &str) -> &'a str {
        &self.text[self.offset(first)..self.offset(last) + last.len()]
    }

    /// The text from the start of `part` to the end of its line.
    pub fn rest_of_line(&self, part: &str) -> &'a str {
        split_line(&self.text[self.offset(part)..]).0
    }

    /// The line that `first` is the first token of.
    fn whole_line(&self, first: &str) -> &'a str {
        let before = &self.text.as_bytes()[..self.offset(first)];
        let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
        split_line(&self.text[start..]).0
    }

    #[inline]
    fn advance(&mut self) -> Option<Token<'a>> {
        let token = std::mem::replace(&mut self.next, self.tokens.next())?;
        self.line = token.line;
        Some(token)
    }

    fn skip_line(&mut self) {
        if self.next.as_ref().is_some_and(|next| next.line == self.line) {
            self.tokens.skip_line();
            self.next = self.tokens.next();
        }
    }

    /// The meaning of `word`, and whether the next token is part of it.
    #[inline]
    fn interpret(&self, word: Cow<'a, str>) -> (Meaning<'a>, bool) {
        let next = self.next.as_ref().map(|token| &token.class);
        let meaning = alone(&word);
        let joint = match next {
            Some(&Class::Kind(kind)) if meaning != Meaning::Verb && word != "and" => {
                Some(Meaning::Item(word, kind))
            }
            Some(Class::Word(next)) if next == "floor" => ordinal(&word).map(Meaning::Floor),
            Some(Class::Word(next)) if word == "floor" => match cardinal(next) {
                Some(number) => Some(Meaning::Floor(number)),
                None => (next == "contains").then_some(Meaning::UnknownFloor),
            },
            _ => None,
        };
        joint.map_or((meaning, false), |joint| (joint, true))
    }
}

impl<'a> Iterator for Phrases<'a> {
    type Item = Phrase<'a>;

    #[inline]
    fn next(&mut self) -> Option<Phrase<'a>> {
        let previous_line = self.line;
        let Token { class, mut source, line } = self.advance()?;
        let starts_line = line > previous_line;
        if starts_line && class != Class::Comment {
            let source = self.whole_line(source);
            let fence = is_fence(source.trim_start()).then_some(Meaning::FullStop);
            if let Some(meaning) = fence.or_else(|| Row::on(source).map(|_| Meaning::Row)) {
                self.skip_line();
                return Some(Phrase { meaning, source, line, starts_line });
            }
        }
        let meaning = match class {
            Class::Word(word) => {
                let (meaning, takes_next) = self.interpret(word);
                if takes_next && let Some(last) = self.advance() {
                    source = self.span(source, last.source);
                }
                meaning
            }
            Class::Mark('.' | '!' | '。') => Meaning::FullStop,
            Class::Mark(':') => Meaning::Verb,
            Class::Mark(',' | ';' | '&' | '(' | ')' | '，' | '、') => Meaning::Filler,
            Class::Mark('>') if starts_line => Meaning::Filler,
            Class::Comment => Meaning::Comment,
            Class::Kind(_) | Class::Mark(_) => Meaning::Stray,
        };
        Some(Phrase { meaning, source, line, starts_line })
    }
}

/// What `word` means if it is not part of a longer phrase.
#[inline]
pub(super) fn alone(word: &str) -> Meaning<'static> {
    match word {
        "a" | "an" | "the" | "and" | "also" | "plus" | "on" | "there" | "is" | "are" | "now" => {
            Meaning::Filler
        }
        "contains" | "contain" | "has" | "holds" => Meaning::Verb,
        "nothing" | "relevant" | "empty" => Meaning::Nothing,
        _ => floor_label(word).map_or(Meaning::Stray, Meaning::Floor),
    }
}

fn ordinal(word: &str) -> Option<u64> {
    let digits = || ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    position_in(&ORDINALS, word).or_else(|| number(digits()?))
}

fn cardinal(word: &str) -> Option<u64> {
    position_in(&CARDINALS, word).or_else(|| number(word))
}

fn position_in(words: &[&str], word: &str) -> Option<u64> {
    (1..).zip(words).find(|&(_, &known)| known == word).map(|(number, _)| number)
}
