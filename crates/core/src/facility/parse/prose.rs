//! Reads the sentences that say what each floor holds.
//!
//! A sentence runs from a floor's name to a full stop, or to the next floor's name. Inside one,
//! every word must be understood. Outside, anything but an item is ignored with a note. So no
//! item is ever dropped, or put on a floor that the text does not give it.

use super::inventory::Inventory;
use super::phrases::{Meaning, Phrase, Phrases};
use super::tokens::{Class, Tokens};
use super::vocabulary::Word;
use crate::ReadError;
use crate::facility::diagram::floor_numbered;
use crate::facility::names::{fold, nearest};
use crate::facility::{Floor, ItemKind};
use crate::input::lines::{Line, offset, split_line};
use crate::input::{Notes, quote};

/// How far a stray word's neighbours are searched for the cause.
const NEIGHBOURS: usize = 3;

pub(super) struct Prose<'a> {
    pub inventory: Inventory<'a>,
    /// The line on which the first sentence begins.
    pub first_sentence: Option<usize>,
    /// The first line of a diagram. Diagrams are passed over here.
    pub first_row: Option<Line<'a>>,
}

/// Where the reader is in the text.
#[derive(Clone, Copy)]
enum Context<'a> {
    /// Where a sentence can begin.
    Between,
    /// In words that are no sentence of ours. They may have just mentioned a floor.
    Aside { floor: Option<(u8, &'a str)>, about_elevator: bool },
    /// In a floor's sentence, which could end here if it `is_whole`.
    Sentence { floor: Floor, is_whole: bool },
}

pub(super) fn read<'a>(text: &'a str, notes: &mut Notes) -> Result<Prose<'a>, ReadError> {
    let prose = Prose { inventory: Inventory::new(text), first_sentence: None, first_row: None };
    let mut reader = Reader { text, prose, notes, noted_line: 0 };
    let mut context = Context::Between;
    for phrase in Phrases::new(text) {
        context = reader.step(context, phrase)?;
    }
    Ok(reader.prose)
}

struct Reader<'a, 'n> {
    text: &'a str,

    prose: Prose<'a>,
    notes: &'n mut Notes,
    noted_line: usize,
}

impl<'a> Reader<'a, '_> {
    #[inline]
    fn step(&mut self, context: Context<'a>, phrase: Phrase<'a>) -> Result<Context<'a>, ReadError> {
        match (phrase.meaning, context) {
            (Meaning::FullStop, _) => Ok(Context::Between),
            (Meaning::Row, _) => {
                self.prose
                    .first_row
                    .get_or_insert(Line { number: phrase.line, text: phrase.source });
                Ok(Context::Between)
            }
            (Meaning::Comment, _) => {
                if Tokens::new(phrase.source.trim_start_matches('#'))
                    .any(|token| matches!(token.class, Class::Word(Word::Kind(_))))
                {
                    self.ignore(phrase);
                }
                Ok(context)
            }
            (Meaning::UnknownFloor, _) => Err(ReadError::syntax("which floor is this?")
                .with_help("name it like `the second floor`, `the 2nd floor` or `floor 2`")
                .at(self.text, phrase.source)),
            (_, Context::Sentence { floor, is_whole }) => self.in_sentence(floor, is_whole, phrase),
            (_, Context::Aside { floor, about_elevator }) if !phrase.starts_line => {
                self.in_aside(floor, about_elevator, phrase)
            }
            (Meaning::Floor(number), _) => self.begin(number, phrase.source, phrase.line),
            (Meaning::Filler, _) => Ok(Context::Between),
            _ => self.in_aside(None, false, phrase),
        }
    }

    fn begin(
        &mut self,
        number: u8,
        source: &'a str,
        line: usize,
    ) -> Result<Context<'a>, ReadError> {
        let floor = floor_numbered(number).map_err(|error| error.at(self.text, source))?;
        self.prose.inventory.name_floor(floor, source);
        self.prose.first_sentence.get_or_insert(line);
        Ok(Context::Sentence { floor, is_whole: false })
    }

    #[inline]
    fn in_sentence(
        &mut self,
        floor: Floor,
        is_whole: bool,
        phrase: Phrase<'a>,
    ) -> Result<Context<'a>, ReadError> {
        match phrase.meaning {
            Meaning::Floor(number) => self.begin(number, phrase.source, phrase.line),
            Meaning::Item(kind) => {
                self.prose.inventory.place(phrase.source, kind, floor)?;
                Ok(Context::Sentence { floor, is_whole: true })
            }
            Meaning::Stray => {
                let misspelling = self.misspelt_kind(phrase);
                if is_whole && phrase.starts_line && misspelling.is_none() {
                    // The full stop was left out, and notes follow.
                    return self.in_aside(None, false, phrase);
                }
                Err(misspelling.unwrap_or_else(|| self.stray(phrase)))
            }
            meaning => Ok(Context::Sentence { floor, is_whole: meaning == Meaning::Nothing }),
        }
    }

    fn in_aside(
        &mut self,
        floor: Option<(u8, &'a str)>,
        about_elevator: bool,
        phrase: Phrase<'a>,
    ) -> Result<Context<'a>, ReadError> {
        let floor = match (phrase.meaning, floor) {
            (Meaning::Verb, Some((number, source))) => {
                return self.begin(number, source, phrase.line);
            }
            (Meaning::Item(kind), _) if Word::of(phrase.source) != Word::Filler => {
                return Err(ReadError::syntax(format!("the {} {kind} is on no floor", quote(phrase.source)))
                    .with_help("a floor's sentence ends at its full stop; move the item into one, or put `#` before a remark")
                    .at(self.text, phrase.source));
            }
            (Meaning::Floor(2..), _) if about_elevator => {
                return Err(ReadError::syntax(
                    "in prose the elevator always starts on the first floor",
                )
                .with_help("to start it elsewhere, write a diagram with `E` in that floor's row")
                .at(self.text, phrase.source));
            }
            (Meaning::Floor(number), _) => Some((number, phrase.source)),
            _ => None,
        };
        self.ignore(phrase);
        let about_elevator = about_elevator || phrase.source.eq_ignore_ascii_case("elevator");
        Ok(Context::Aside { floor, about_elevator })
    }

    /// The text from the start of `phrase` on.
    fn from(&self, phrase: Phrase) -> &'a str {
        &self.text[offset(self.text, phrase.source)..]
    }

    fn ignore(&mut self, phrase: Phrase) {
        if std::mem::replace(&mut self.noted_line, phrase.line) != phrase.line {
            // A sentence of ours may follow on the same line, so quote no further than a full stop.
            let rest = split_line(self.from(phrase)).0;
            self.notes.ignore(phrase.line, rest.split_inclusive(". ").next().unwrap_or(rest));
        }
    }

    /// The error for a slip in "generator" or "microchip" at or just after `stray`.
    fn misspelt_kind(&self, stray: Phrase) -> Option<ReadError> {
        Tokens::new(self.from(stray)).take(NEIGHBOURS).find_map(|token| {
            let meant =
                nearest(&fold(token.source), ItemKind::BOTH.map(ItemKind::name).into_iter())?;
            let error = ReadError::syntax(format!("{} is no kind of item", quote(token.source)));
            Some(error.with_help(format!("did you mean `{meant}`?")).at(self.text, token.source))
        })
    }

    fn stray(&self, stray: Phrase) -> ReadError {
        ReadError::syntax(format!("{} names no item", quote(stray.source)))
            .with_help("an item is a one-word name and `generator` or `microchip`; if the floor's sentence ends before this, give it a full stop")
            .at(self.text, stray.source)
    }
}
