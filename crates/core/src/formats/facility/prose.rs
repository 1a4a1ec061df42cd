//! The parser for prose: a state machine over phrases that reads the sentences that say what each
//! floor holds.
//!
//! A sentence runs from a floor's name to a full stop, or to the next floor's name. Inside one,
//! every word must be understood. Text outside is an *aside*: it is ignored with a note, unless it
//! names an item, which is an error. So no item is ever dropped, or put on a floor that the text
//! does not give it.

use itertools::Itertools;

use super::inventory::Inventory;
use super::phrases::{Meaning, Phrase, Phrases};
use super::symbols::WrittenItem;
use super::tokens::{Class, Token, Tokens};
use crate::ReadError;
use crate::common::english::is_one_of;
use crate::common::quote::quote;
use crate::facility::model::building::{Floor, ItemKind};
use crate::facility::model::facility::PART_TWO_NAMES;
use crate::facility::model::names::{fold, nearest};
use crate::facility::model::vocabulary::Word;
use crate::formats::lines::{Line, offset, split_line};
use crate::formats::notes::Notes;
use crate::formats::print::floor_picture::floor_numbered;

/// How many tokens, from a stray word on, are searched for a misspelt kind of item.
const NEIGHBOURS: usize = 3;

/// Words that can stand before "generator" or "microchip" in an aside without being the name of an
/// element.
const NO_NAMES: [&str; 16] = [
    "a", "an", "the", "my", "your", "its", "their", "own", "each", "every", "any", "one", "no",
    "this", "that", "another",
];

pub(crate) struct Prose<'a> {
    pub inventory: Inventory<'a>,
    /// The line on which the first sentence begins.
    pub first_sentence: Option<usize>,
    /// The first line of a diagram. Diagrams are passed over here.
    pub first_row: Option<Line<'a>>,
}

/// The state of the state machine.
#[derive(Clone, Copy)]
enum Context<'a> {
    /// Where a sentence can begin.
    Between,
    /// In text outside any sentence. `floor` is the number and the text of a floor that the last
    /// phrase named; a verb after it starts a sentence. `about_elevator` is set once the text has
    /// begun to say where the elevator is.
    Aside { floor: Option<(u8, &'a str)>, about_elevator: bool },
    /// In a floor's sentence.
    Sentence(Floor, Tail),
}

/// How a sentence ends so far.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    /// More has to come.
    Open,
    /// In an item or in "nothing", so the full stop may just have been left out.
    Whole,
    /// In an item and "is on", so a floor that comes next would be that item's.
    Linked,
}

pub(crate) fn read<'a>(text: &'a str, notes: &mut Notes) -> Result<Prose<'a>, ReadError> {
    let prose = Prose { inventory: Inventory::new(text), first_sentence: None, first_row: None };
    let mut reader =
        Reader { text, prose, notes, aside: None, has_short_items: false, unplaced: Vec::new() };
    let mut context = Context::Between;
    for phrase in Phrases::new(text) {
        context = reader.step(context, phrase)?;
    }
    reader.note_aside(None);
    reader.check_unplaced()?;
    Ok(reader.prose)
}

struct Reader<'a, 'n> {
    text: &'a str,
    prose: Prose<'a>,
    notes: &'n mut Notes,
    /// The first phrase that was ignored on the latest line with one. It has no note yet.
    aside: Option<Phrase<'a>>,
    /// Whether a sentence has named an item like `PG`.
    has_short_items: bool,
    /// Items of part 2 that stand outside any sentence.
    unplaced: Vec<(&'a str, ItemKind)>,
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
                if Tokens::new(phrase.source.trim_start_matches(['#', '/']))
                    .any(|token| matches!(token.class, Class::Word(Word::Kind(_))))
                {
                    self.ignore(phrase);
                }
                Ok(context)
            }
            (Meaning::UnknownFloor, _) => Err(ReadError::syntax("which floor is this?")
                .with_help("name it like `the second floor`, `the 2nd floor` or `floor 2`")
                .at(self.text, phrase.source)),
            (_, Context::Sentence(floor, tail)) => self.in_sentence(floor, tail, phrase),
            (_, Context::Aside { floor, about_elevator }) if !phrase.starts_line => {
                self.in_aside(floor, about_elevator, phrase)
            }
            (Meaning::Floor(number), _) => self.begin(number, phrase.source, phrase.line),
            (Meaning::Filler | Meaning::Link, _) => Ok(Context::Between),
            _ => self.in_aside(None, false, phrase),
        }
    }

    /// Starts the sentence of the floor with this `number`.
    fn begin(
        &mut self,
        number: u8,
        source: &'a str,
        line: usize,
    ) -> Result<Context<'a>, ReadError> {
        let floor = floor_numbered(number).map_err(|error| error.at(self.text, source))?;
        self.prose.inventory.name_floor(floor, source);
        self.prose.first_sentence.get_or_insert(line);
        self.note_aside(Some(source));
        Ok(Context::Sentence(floor, Tail::Open))
    }

    #[inline]
    fn in_sentence(
        &mut self,
        floor: Floor,
        tail: Tail,
        phrase: Phrase<'a>,
    ) -> Result<Context<'a>, ReadError> {
        let tail = match (phrase.meaning, tail) {
            (Meaning::Floor(_), Tail::Linked) => {
                return Err(ReadError::syntax("this floor is named after its items")
                    .with_help(
                        "name the floor first, like `The third floor contains a tin generator.`",
                    )
                    .at(self.text, phrase.source));
            }
            (Meaning::Floor(number), _) => return self.begin(number, phrase.source, phrase.line),
            (Meaning::Stray, _) => {
                let Some(item) = self.short_item(phrase, tail) else {
                    return match self.misspelt_kind(phrase) {
                        None if tail == Tail::Whole && phrase.starts_line => {
                            self.in_aside(None, false, phrase)
                        }
                        misspelling => Err(misspelling.unwrap_or_else(|| self.stray(phrase))),
                    };
                };
                self.has_short_items = true;
                self.prose.inventory.place(item.name, item.kind, floor)?;
                Tail::Whole
            }
            (Meaning::Item(kind), _) => {
                self.prose.inventory.place(phrase.source, kind, floor)?;
                Tail::Whole
            }
            (Meaning::Nothing, _) => Tail::Whole,
            (Meaning::Link, Tail::Whole) if !phrase.starts_line => Tail::Linked,
            (Meaning::Link | Meaning::Filler, Tail::Linked) => Tail::Linked,
            _ => Tail::Open,
        };
        Ok(Context::Sentence(floor, tail))
    }

    /// The item that a stray `phrase` abbreviates, unless it rather begins a remark.
    fn short_item(&self, phrase: Phrase<'a>, tail: Tail) -> Option<WrittenItem<'a>> {
        let may_be_remark = tail == Tail::Whole && phrase.starts_line && !self.has_short_items;
        WrittenItem::of(phrase.source).filter(|item| item.is_certain && !may_be_remark)
    }

    fn on_no_floor(&self, name: &str, kind: ItemKind) -> ReadError {
        ReadError::syntax(format!("the {} {kind} is on no floor", quote(name)))
            .with_help("a floor's sentence ends at its full stop; move the item into one, or put `#` before a remark")
            .at(self.text, name)
    }

    /// People paste the four items of part 2 below their input. Fewer than four are a slip.
    fn check_unplaced(&mut self) -> Result<(), ReadError> {
        let Some(&(name, kind)) = self.unplaced.first() else { return Ok(()) };
        let distinct = self.unplaced.iter().map(|&(name, kind)| (fold(name), kind as u8)).unique();
        if distinct.count() < 2 * PART_TWO_NAMES.len() {
            return Err(self.on_no_floor(name, kind));
        }
        self.notes.add("the four items of part 2 stand on no floor, so only part 2 has them");
        Ok(())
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
            (Meaning::Item(kind), _) if is_one_of(phrase.source, &PART_TWO_NAMES) => {
                self.unplaced.push((phrase.source, kind));
                None
            }
            (Meaning::Item(kind), _) if !is_one_of(phrase.source, &NO_NAMES) => {
                return Err(self.on_no_floor(phrase.source, kind));
            }
            (Meaning::Stray, _) if self.has_short_items => {
                match self.short_item(phrase, Tail::Open) {
                    Some(item) => return Err(self.on_no_floor(item.name, item.kind)),
                    None => None,
                }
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
        let about_elevator = about_elevator || self.places_the_elevator(phrase);
        Ok(Context::Aside { floor, about_elevator })
    }

    /// The text from the start of `phrase` on.
    fn text_from(&self, phrase: Phrase) -> &'a str {
        &self.text[offset(self.text, phrase.source)..]
    }

    /// Whether `phrase` begins words like `elevator is` or `elevator starts`.
    fn places_the_elevator(&self, phrase: Phrase) -> bool {
        let is_verb = |token: Token| {
            is_one_of(token.source, &["is", "on", "at", "starts", "begins", ":", "="])
        };
        is_one_of(phrase.source, &["elevator"])
            && Tokens::new(self.text_from(phrase)).nth(1).is_some_and(is_verb)
    }

    /// Marks `phrase` as ignored. A line is noted only once, from its first ignored phrase on.
    fn ignore(&mut self, phrase: Phrase<'a>) {
        if self.aside.is_none_or(|earlier| earlier.line != phrase.line) {
            self.note_aside(None);
            self.aside = Some(phrase);
        }
    }

    /// Writes the note for the pending aside, up to the end of its line or to the `sentence` that
    /// cuts it short.
    fn note_aside(&mut self, sentence: Option<&str>) {
        let Some(aside) = self.aside.take() else { return };
        let rest = self.text_from(aside);
        let rest = sentence.map_or(rest, |floor| &rest[..offset(rest, floor)]);
        let (line, _) = split_line(rest);
        self.notes
            .ignore(aside.line, line.trim_end().trim_end_matches(" The").trim_end_matches(" the"));
    }

    /// The error for a typo in "generator" or "microchip" at or just after `stray`.
    fn misspelt_kind(&self, stray: Phrase) -> Option<ReadError> {
        Tokens::new(self.text_from(stray)).take(NEIGHBOURS).find_map(|token| {
            let meant =
                nearest(&fold(token.source), ItemKind::BOTH.map(ItemKind::name).into_iter())?;
            let error = ReadError::syntax(format!("{} is no kind of item", quote(token.source)));
            Some(error.with_help(format!("did you mean `{meant}`?")).at(self.text, token.source))
        })
    }

    fn stray(&self, stray: Phrase) -> ReadError {
        ReadError::syntax(format!("{} names no item", quote(stray.source)))
            .with_help(
                "an item is a one-word name and `generator` or `microchip`; \
                 if the floor's sentence ends before this, give it a full stop",
            )
            .at(self.text, stray.source)
    }
}
