//! Finds the floors on a line of a position, in any usual notation, for puzzles and paths alike.
//!
//! A floor is a line, a bracketed list, or a stretch between bars or labels. One text keeps to one
//! [`Style`], so a line in another style is a remark, however much it looks like a floor.

use std::ops::Range;

use itertools::Itertools;

use super::symbols::{Lexeme, Symbol, symbols};
use crate::ReadError;
use crate::common::quote::quote;
use crate::facility::model::names::is_name_character;
use crate::facility::model::vocabulary::Word;
use crate::formats::lines::is_space;

/// How a text sets its floors apart. Of two styles in one text, the later one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Style {
    /// `AG AM`, a floor a line.
    BareRows,
    /// `2: AG AM`, `2 AG AM` or `floor 2: AG AM`.
    NumberedRows,
    /// `[[AG], [AM]]`, `AG | AM` or `{1: [AG], 2: [AM]}`.
    Lists,
    /// `F2 AG AM`.
    Diagram,
}

impl Style {
    /// The style of a text with these `lines`, in a building with that many `floors`.
    pub fn of<'a>(lines: impl Iterator<Item = &'a str>, floors: u8) -> Option<Self> {
        let style = |line| {
            let written = WrittenLine::of(line, floors);
            let counts = written.items() > 0 && written.strays() == 0;
            if is_diagram_row(line) && written.style != Self::Lists {
                Some(Self::Diagram)
            } else {
                counts.then_some(written.style)
            }
        };
        lines.filter_map(style).max()
    }
}

pub(crate) struct WrittenLine<'a> {
    text: &'a str,
    style: Style,
    pub pieces: Vec<Piece<'a>>,
}

pub(crate) enum Piece<'a> {
    /// One that is no floor's label: the elevator's floor, perhaps, or the number of a step.
    Number(u32, &'a str),
    Floor(WrittenFloor<'a>),
}

pub(crate) struct WrittenFloor<'a> {
    /// Its number as it is written, from 0 or from 1.
    pub label: Option<(u8, &'a str)>,
    /// Items, the elevator, and strays.
    pub contents: Vec<Lexeme<'a>>,
}

/// The error for a stray `word` on a floor.
pub(crate) fn no_item(word: &str) -> ReadError {
    ReadError::syntax(format!("{} names no item", quote(word)))
        .with_help("a floor holds `E`, dots, and items such as `HG` and `HM`")
}

/// Whether `line` begins with a label like `F3`, and does not go on in words.
pub(crate) fn is_diagram_row(line: &str) -> bool {
    let is_separator = |c| is_space(c) || matches!(c, ':' | '|' | ',' | '[' | ']');
    let line = line.trim_start_matches(is_separator);
    let (label, rest) = line.split_at(line.find(is_separator).unwrap_or(line.len()));
    let is_prose = |word: &str| {
        matches!(
            Word::of(word),
            Word::Kind(_) | Word::Nothing | Word::Compatible | Word::Verb | Word::Link
        )
    };
    let mut words = rest.split('#').take(1).flat_map(|rest| rest.split(|c| !is_name_character(c)));
    matches!(Word::of(label.trim_end_matches('.')), Word::Label(_)) && !words.any(is_prose)
}

impl<'a> WrittenLine<'a> {
    /// Splits `text`, a line about a building with that many `floors`.
    pub fn of(text: &'a str, floors: u8) -> Self {
        let symbols = symbols(text);
        let labels = labels(&symbols);
        let row_label = row_label(&symbols);
        let is_diagram = row_label.is_some_and(|nth| matches!(symbols[nth].0, Symbol::Label(_)));
        let lists = if is_diagram { Vec::new() } else { lists(&symbols, floors) };
        let is_one_list = |list: &Range<usize>| {
            let mut outside = symbols[..list.start].iter().chain(&symbols[list.end..]);
            row_label.is_none() && !outside.any(|(symbol, _)| matches!(symbol, Symbol::Item(_)))
        };
        let (style, pieces) = if labels.len() > 1 {
            (Style::Lists, between_labels(&symbols, &labels))
        } else if lists.len() > 1 || lists.first().is_some_and(is_one_list) {
            (Style::Lists, in_lists(&symbols, &lists))
        } else if is_diagram {
            (Style::Diagram, floor(&symbols, row_label))
        } else {
            let style = if row_label.is_some() { Style::NumberedRows } else { Style::BareRows };
            (style, floor(&doubted(symbols), row_label))
        };
        Self { text, style, pieces }
    }

    /// Whether it holds floors of a text in that `style`. They may have strays, which are errors.
    pub fn is_in(&self, style: Style) -> bool {
        let items = self.items();
        let strays = self.strays();
        let is_drawn = match self.style {
            Style::Diagram if is_diagram_row(self.text) => true,
            // A row of dots is an empty floor; a rule of dashes is not.
            Style::BareRows if items == 0 => {
                strays == 0
                    && (self.has(Symbol::Elevator)
                        || self.text.split_whitespace().take(2).eq([".", "."]))
            }
            Style::Lists if items == 0 => {
                strays == 0 && self.floors().all(|floor| floor.label.is_none())
            }
            _ => strays <= items,
        };
        self.style == style && is_drawn
    }

    pub fn floors(&self) -> impl Iterator<Item = &WrittenFloor<'a>> {
        self.pieces
            .iter()
            .filter_map(|piece| if let Piece::Floor(floor) = piece { Some(floor) } else { None })
    }

    pub fn contents(&self) -> impl Iterator<Item = Lexeme<'a>> {
        self.floors().flat_map(|floor| floor.contents.iter().copied())
    }

    fn has(&self, wanted: Symbol) -> bool {
        self.contents().any(|(symbol, _)| symbol == wanted)
    }

    pub fn items(&self) -> usize {
        self.contents().filter(|(symbol, _)| matches!(symbol, Symbol::Item(_))).count()
    }

    pub fn strays(&self) -> usize {
        self.contents().filter(|&(symbol, _)| symbol == Symbol::Stray).count()
    }
}

/// Without a clear sign that they stand on a floor, words like `going` are no items.
fn doubted(mut symbols: Vec<Lexeme>) -> Vec<Lexeme> {
    for (symbol, _) in &mut symbols {
        if matches!(symbol, Symbol::Item(item) if !item.is_certain) {
            *symbol = Symbol::Stray;
        }
    }
    symbols
}

fn label_number(symbol: Symbol) -> Option<u8> {
    match symbol {
        Symbol::Label(number) | Symbol::Floor(number) => Some(number),
        Symbol::Number(number) => Some(u8::try_from(number).unwrap_or(u8::MAX)),
        _ => None,
    }
}

/// Where the labels are. In `5: {1: [AG], 2: [AM]}`, the 5 is none: it stands outside the braces.
fn labels(symbols: &[Lexeme]) -> Vec<usize> {
    let named = symbols
        .iter()
        .positions(|(symbol, _)| matches!(symbol, Symbol::Label(_) | Symbol::Floor(_)))
        .collect_vec();
    if !named.is_empty() {
        return named;
    }
    let mut depth = 0_isize;
    let mut numbered = Vec::new();
    for (nth, ((symbol, _), (next, _))) in symbols.iter().tuple_windows().enumerate() {
        match (symbol, next) {
            (Symbol::Open, _) => depth += 1,
            (Symbol::Close, _) => depth -= 1,
            (Symbol::Number(_), Symbol::Colon) => numbered.push((nth, depth)),
            _ => {}
        }
    }
    numbered
        .into_iter()
        .max_set_by_key(|&(_, depth)| depth)
        .into_iter()
        .map(|(nth, _)| nth)
        .collect()
}

/// Where the label is, if the line begins with one.
fn row_label(symbols: &[Lexeme]) -> Option<usize> {
    let is_lead = |symbol: Symbol| {
        matches!(
            symbol,
            Symbol::Star | Symbol::Bar | Symbol::Blank | Symbol::Colon | Symbol::Elevator
        )
    };
    let first_after = |is_passed: &dyn Fn(Symbol) -> bool| {
        symbols.iter().find_position(|(symbol, _)| !is_passed(*symbol))
    };
    let named = first_after(&|symbol| {
        is_lead(symbol) || matches!(symbol, Symbol::Open | Symbol::Close | Symbol::Number(_))
    })
    .filter(|(_, (symbol, _))| matches!(symbol, Symbol::Label(_) | Symbol::Floor(_)));
    let bare =
        || first_after(&is_lead).filter(|(_, (symbol, _))| matches!(symbol, Symbol::Number(_)));
    named.or_else(bare).map(|(nth, _)| nth)
}

/// The stretches between bars, if there are enough for the `floors`; or else the innermost
/// brackets.
fn lists(symbols: &[Lexeme], floors: u8) -> Vec<Range<usize>> {
    let has = |range: &Range<usize>, is_wanted: fn(&Symbol) -> bool| {
        symbols[range.clone()].iter().any(|(symbol, _)| is_wanted(symbol))
    };
    let is_vacant = |range: &Range<usize>| {
        !has(range, |symbol| matches!(symbol, Symbol::Item(_) | Symbol::Elevator))
    };
    let is_numbers = |range: &Range<usize>| {
        is_vacant(range) && has(range, |symbol| matches!(symbol, Symbol::Number(_)))
    };
    let bars = symbols.iter().positions(|&(symbol, _)| symbol == Symbol::Bar).collect_vec();
    if bars.len() + 1 < usize::from(floors) {
        let brackets = symbols
            .iter()
            .enumerate()
            .filter(|(_, (symbol, _))| matches!(symbol, Symbol::Open | Symbol::Close));
        let innermost = brackets
            .tuple_windows()
            .filter(|((_, open), (_, close))| (open.0, close.0) == (Symbol::Open, Symbol::Close));
        return innermost
            .map(|((open, _), (close, _))| open + 1..close)
            .filter(|list| !is_numbers(list))
            .collect();
    }
    let starts = std::iter::once(0).chain(bars.iter().map(|bar| bar + 1));
    let mut stretches = starts
        .zip(bars.iter().copied().chain([symbols.len()]))
        .map(|(start, end)| start..end)
        .collect_vec();
    // Bars may frame the floors as well as part them.
    let spare = stretches.len().saturating_sub(floors.into());
    let drops_first =
        is_vacant(&stretches[0]) && (spare > 1 || (spare == 1 && is_numbers(&stretches[0])));
    if spare > usize::from(drops_first) {
        stretches.pop_if(|last| is_vacant(last));
    }
    stretches.split_off(drops_first.into())
}

fn numbers<'a>(symbols: &[Lexeme<'a>]) -> impl Iterator<Item = Piece<'a>> {
    symbols.iter().filter_map(|&(symbol, source)| {
        if let Symbol::Number(number) = symbol { Some(Piece::Number(number, source)) } else { None }
    })
}

/// The one floor that all the `symbols` make, after the numbers among them.
fn floor<'a>(symbols: &[Lexeme<'a>], label_at: Option<usize>) -> Vec<Piece<'a>> {
    let label = label_at.and_then(|nth| Some((label_number(symbols[nth].0)?, symbols[nth].1)));
    let content = |(nth, &(symbol, source)): (usize, &Lexeme<'a>)| match symbol {
        _ if Some(nth) == label_at => None,
        // Before the label, a star is a bullet or the edge of a comment.
        Symbol::Star => {
            label_at.is_some_and(|label| nth > label).then_some((Symbol::Elevator, source))
        }
        Symbol::Label(_) | Symbol::Floor(_) => Some((Symbol::Stray, source)),
        Symbol::Item(_) | Symbol::Elevator | Symbol::Stray | Symbol::Number(_) => {
            Some((symbol, source))
        }
        Symbol::Open | Symbol::Close | Symbol::Bar | Symbol::Colon | Symbol::Blank => None,
    };
    let (beside, contents): (Vec<_>, _) = symbols
        .iter()
        .enumerate()
        .filter_map(content)
        .partition(|(symbol, _)| matches!(symbol, Symbol::Number(_)));
    numbers(&beside).chain([Piece::Floor(WrittenFloor { label, contents })]).collect()
}

/// A floor for each of the `lists`. Outside them, only numbers count.
fn in_lists<'a>(symbols: &[Lexeme<'a>], lists: &[Range<usize>]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for list in lists {
        pieces
            .extend(numbers(&symbols[done..list.start]).chain(floor(&symbols[list.clone()], None)));
        done = list.end;
    }
    pieces.extend(numbers(&symbols[done..]));
    pieces
}

/// A floor from each of the `labels` to the next.
fn between_labels<'a>(symbols: &[Lexeme<'a>], labels: &[usize]) -> Vec<Piece<'a>> {
    let stretches = labels.iter().copied().chain([symbols.len()]).tuple_windows();
    let floors = stretches.flat_map(|(start, end)| floor(&symbols[start..end], Some(0)));
    numbers(&symbols[..labels[0]]).chain(floors).collect()
}
