//! The lexer for positions that people write or print: a line becomes items, numbers and the marks
//! that group them.
//!
//! What a programming language adds is dropped here: quotes, commas, `set(`, and the name before
//! `=` or `:`. A word that is not understood is kept, so that nothing is lost in silence.

use crate::common::english::is_one_of;
use crate::facility::model::building::ItemKind;
use crate::facility::model::names::{is_hyphen, is_name_character};
use crate::facility::model::vocabulary::Word;
use crate::formats::lines::{is_space, offset};

const QUOTES: [char; 7] = ['"', '\'', '`', '‘', '’', '“', '”'];
/// How the kind of an item is written after its name, where that is more than a letter.
const ENDINGS: [(&str, ItemKind); 6] = [
    ("generator", ItemKind::Generator),
    ("genr", ItemKind::Generator),
    ("gen", ItemKind::Generator),
    ("microchip", ItemKind::Microchip),
    ("micro", ItemKind::Microchip),
    ("chip", ItemKind::Microchip),
];
/// Few words of English are this short and end in g or m.
const SHORT_WORD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symbol<'a> {
    Open,
    Close,
    Bar,
    Colon,
    Star,
    /// A dot or a dash in place of an item.
    Blank,
    Number(u32),
    /// `F2`.
    Label(u8),
    /// `floor 2`.
    Floor(u8),
    Elevator,
    Item(WrittenItem<'a>),
    /// Anything else.
    Stray,
}

/// A symbol, and the text that it stands for.
pub(crate) type Lexeme<'a> = (Symbol<'a>, &'a str);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WrittenItem<'a> {
    /// Its element's name or abbreviation.
    pub name: &'a str,
    pub kind: ItemKind,
    /// False for what could be a plain word, as `ting` and `going` could.
    pub is_certain: bool,
}

impl<'a> WrittenItem<'a> {
    /// The item in one `word`: `PG`, `Tm-G`, `38G`, `HC`, `G1`, `HydrChip` or `tin_generator`.
    pub fn of(word: &'a str) -> Option<Self> {
        let certain = |(name, kind)| Self { name, kind, is_certain: true };
        let item = with_long_ending(word).map(certain).or_else(|| with_letter(word));
        let item = item.or_else(|| with_letter_first(word).map(certain))?;
        let name = item.name.trim_end_matches(is_joint);
        let name = name.strip_suffix("-compatible").unwrap_or(name);
        Some(Self { name: if name.is_empty() { item.name } else { name }, ..item })
    }
}

fn is_joint(c: char) -> bool {
    c == '_' || is_hyphen(c)
}

/// The ending has to stand out, so that `hydrogen` is no `hydro` generator.
fn with_long_ending(word: &str) -> Option<(&str, ItemKind)> {
    ENDINGS.into_iter().find_map(|(ending, kind)| {
        let (name, end) = word.split_at_checked(word.len().checked_sub(ending.len())?)?;
        let is_capitalised =
            end.starts_with(char::is_uppercase) && end.ends_with(char::is_lowercase);
        let stands_out = name.ends_with(is_joint) || (is_capitalised && !name.is_empty());
        (stands_out && end.eq_ignore_ascii_case(ending)).then_some((name, kind))
    })
}

fn with_letter(word: &str) -> Option<WrittenItem<'_>> {
    let as_chip = || word.strip_suffix('C').filter(|name| (1..=SHORT_WORD).contains(&name.len()));
    let (name, kind) =
        ItemKind::split_abbreviation(word).or_else(|| Some((as_chip()?, ItemKind::Microchip)))?;
    let is_certain =
        word.ends_with(char::is_uppercase) || name.ends_with(is_joint) || word.len() <= SHORT_WORD;
    Some(WrittenItem { name, kind, is_certain })
}

fn with_letter_first(word: &str) -> Option<(&str, ItemKind)> {
    let (letter, number) = word.split_at_checked(1)?;
    number.parse::<u32>().ok().and(kind_named(letter)).map(|kind| (number, kind))
}

/// The kind that a whole `word` names.
fn kind_named(word: &str) -> Option<ItemKind> {
    match (word, Word::of(word)) {
        (_, Word::Kind(kind)) => Some(kind),
        ("G" | "g", _) => Some(ItemKind::Generator),
        ("M" | "m", _) => Some(ItemKind::Microchip),
        _ => None,
    }
}

/// The symbols of `line`, up to any comment.
pub(crate) fn symbols(line: &str) -> Vec<Lexeme<'_>> {
    let mut rest = line.split('#').next().unwrap_or(line);
    let mut all = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some(after) = after_terminal_code(rest) {
            rest = after;
            continue;
        }
        let is_word = is_name_character(first) || is_hyphen(first);
        let word_length =
            || rest.find(|c| !is_name_character(c) && !is_hyphen(c)).unwrap_or(rest.len());
        let (source, after) = rest.split_at(if is_word { word_length() } else { first.len_utf8() });
        let symbol = if is_word { word(source, after) } else { mark(first) };
        if let Some(symbol) = symbol {
            all.push((symbol, source));
            join_last_words(&mut all, line);
        }
        rest = after;
    }
    all
}

/// If `text` begins with a code that colours or clears a terminal, what follows that.
fn after_terminal_code(text: &str) -> Option<&str> {
    let code = text.strip_prefix('\x1b')?;
    let last = code.trim_start_matches(|c: char| c.is_ascii_digit() || "[;?".contains(c));
    last.strip_prefix(|c: char| c.is_ascii_alphabetic())
}

fn mark(c: char) -> Option<Symbol<'static>> {
    match c {
        '(' | '[' | '{' => Some(Symbol::Open),
        ')' | ']' | '}' => Some(Symbol::Close),
        '|' | '│' => Some(Symbol::Bar),
        ':' => Some(Symbol::Colon),
        '*' => Some(Symbol::Star),
        '.' | '·' | '…' => Some(Symbol::Blank),
        ',' | ';' | '=' | '/' | '!' | '<' | '>' => None,
        _ if is_space(c) || QUOTES.contains(&c) => None,
        _ => Some(Symbol::Stray),
    }
}

/// What `source` is, given the text `after` it. `None` for the name of a variable, field or type.
fn word<'a>(source: &'a str, after: &str) -> Option<Symbol<'a>> {
    let number_after = |prefix: &str| {
        let (start, digits) = source.split_at_checked(prefix.len())?;
        digits
            .trim_start_matches('_')
            .parse::<u8>()
            .ok()
            .filter(|_| start.eq_ignore_ascii_case(prefix))
    };
    if source.chars().all(is_joint) {
        return Some(Symbol::Blank);
    }
    if let Word::Label(number) = Word::of(source) {
        return Some(Symbol::Label(number));
    }
    if let Some(number) = number_after("floor") {
        return Some(Symbol::Floor(number));
    }
    if let Some(number) = source.parse().ok().or(number_after("e").map(u32::from)) {
        return Some(Symbol::Number(number));
    }
    let is_name =
        after.trim_start_matches(|c| is_space(c) || QUOTES.contains(&c)).starts_with(['=', ':']);
    let is_type =
        after.trim_start_matches('!').starts_with(['(', '[', '{']) && kind_named(source).is_none();
    match WrittenItem::of(source) {
        Some(item) if item.is_certain => Some(Symbol::Item(item)),
        _ if is_name => None,
        _ if is_one_of(source, &["e", "elevator"]) => Some(Symbol::Elevator),
        _ if is_type => None,
        item => Some(item.map_or(Symbol::Stray, Symbol::Item)),
    }
}

/// Makes one symbol of the last few, if they are `floor 2`, `tin chip`, `('tin', 'M')` or
/// `Chip(tin)`.
fn join_last_words<'a>(all: &mut Vec<Lexeme<'a>>, line: &'a str) {
    use Symbol::{Close, Item, Number, Open, Stray};
    let span =
        |first: &str, last: &str| &line[offset(line, first)..offset(line, last) + last.len()];
    let item = |name: &'a str, kind: &str| {
        let name = name.strip_suffix("-compatible").unwrap_or(name);
        let kind = kind_named(kind)
            .filter(|_| name.chars().all(|c| is_name_character(c) || is_hyphen(c)))?;
        Some(Item(WrittenItem { name, kind, is_certain: true }))
    };
    let (count, joined, source) = match all[..] {
        [.., (Stray, word), (Number(number), last)] if Word::of(word) == Word::Floor => {
            (2, u8::try_from(number).ok().map(Symbol::Floor), span(word, last))
        }
        [.., (Open, _), (Item(item), source), (Close, _)] if source.contains(',') => {
            (3, Some(Item(item)), item.name)
        }
        [.., (Stray, kind), (Open, _), (_, name), (Close, last)] => {
            (4, item(name, kind), span(kind, last))
        }
        [.., (Stray | Item(_) | Symbol::Elevator, name), (Stray, kind)] => {
            (2, item(name, kind), span(name, kind))
        }
        _ => return,
    };
    if let Some(joined) = joined {
        all.truncate(all.len() - count);
        all.push((joined, source));
    }
}
