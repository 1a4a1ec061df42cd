//! The smallest rules of the grammar: words, the names of floors, and items.

use winnow::ascii::{Caseless, digit1};
use winnow::combinator::{alt, delimited, fail, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_till, take_until, take_while};

use crate::common::english::{ORDINALS, is_one_of};
use crate::facility::model::building::ItemKind;
use crate::facility::model::names::{is_hyphen, is_name_character};
use crate::text::lines::is_space;

/// The result of a rule. It fails without a message if the text is something else.
pub(crate) type Parsed<T> = Result<T, EmptyError>;

/// These words can stand before a kind without naming an element.
const PLAIN_ENGLISH: [&str; 24] = [
    "a", "an", "the", "my", "your", "its", "their", "own", "each", "every", "any", "one", "no",
    "this", "that", "another", "other", "neither", "nor", "or", "and", "of", "with", "without",
];
const CARDINALS: [&str; 9] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
/// The endings of an item like `HydrChip`.
const KIND_ENDINGS: [(&str, ItemKind); 6] = [
    ("generator", ItemKind::Generator),
    ("genr", ItemKind::Generator),
    ("gen", ItemKind::Generator),
    ("microchip", ItemKind::Microchip),
    ("micro", ItemKind::Microchip),
    ("chip", ItemKind::Microchip),
];
/// A word in one letter case is a name and a kind only if the name has at most this many letters.
const LONGEST_ABBREVIATION: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    /// `hg`, which looks like `bag`.
    LowerCase,
    /// `HG`, `Tm-G`, `G1`, `TinChip` or `Chip(tin)`.
    Short,
    /// `tin generator`.
    InWords,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenItem<'a> {
    /// Its element's name or abbreviation.
    pub name: &'a str,
    pub kind: ItemKind,
    pub spelling: Spelling,
}

impl WrittenItem<'_> {
    /// Whether this is a phrase like `no generator`.
    pub fn is_plain_english(&self) -> bool {
        self.spelling == Spelling::InWords && is_one_of(self.name, &PLAIN_ENGLISH)
    }
}

/// `blanks = {space | quote | "**" | terminal code}`, within one line.
pub(crate) fn blanks(input: &mut &str) -> Parsed<()> {
    let is_blank =
        |c| (is_space(c) && c != '\n' && c != '\r') || matches!(c, '`' | '"' | '\'' | '‘'..='‟');
    let mut code = ("\x1b[", take_while(0.., ('0'..='9', ';', '?')), one_of(char::is_alphabetic));
    loop {
        take_while(0.., is_blank).parse_next(input)?;
        let is_marked = input.starts_with(['*', '\x1b']);
        if !is_marked || opt(alt(("**".void(), code.by_ref().void()))).parse_next(input)?.is_none()
        {
            return Ok(());
        }
    }
}

/// `comment = ("#" | "//") {character} | block comment`
pub(crate) fn comment(input: &mut &str) -> Parsed<()> {
    let to_line_end = (alt(("#", "//")), take_till(0.., ['\n', '\r'])).void();
    alt((to_line_end, block_comment)).parse_next(input)
}

/// `block comment = "/*" {character} "*/"`. The search for its end stops at another `/*`, so no text
/// is searched twice.
pub(crate) fn block_comment(input: &mut &str) -> Parsed<()> {
    ("/*", take_until(0.., ("*/", "/*")), "*/").void().parse_next(input)
}

/// `gap = {blanks | line end | comment}`
#[inline]
pub(crate) fn gap(input: &mut &str) -> Parsed<()> {
    // Nearly every gap is one space before a word, or nothing at all.
    match input.as_bytes() {
        [b' ' | b'\n', b'a'..=b'z' | b'A'..=b'Z', ..] => *input = &input[1..],
        [b',' | b'.' | b'a'..=b'z', ..] | [] => {}
        _ => {
            let line_ends = take_while(1.., char::is_whitespace).void();
            preceded(
                blanks,
                repeat(0.., terminated(alt((line_ends, comment)), blanks)).map(|()| ()),
            )
            .parse_next(input)?;
        }
    }
    Ok(())
}

/// `word = letters {hyphen letters}`, where a digit or an underscore counts as a letter.
#[inline]
pub(crate) fn word<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    // Most words are plain letters and digits, which can be counted without decoding them.
    let (plain, rest) = input.split_at(input.bytes().take_while(u8::is_ascii_alphanumeric).count());
    if !plain.is_empty() && !rest.starts_with(|c| is_name_character(c) || is_hyphen(c)) {
        *input = rest;
        return Ok(plain);
    }
    let letters = || take_while(1.., is_name_character);
    (letters(), repeat(0.., (one_of(is_hyphen), letters())).map(|()| ())).take().parse_next(input)
}

/// One of these `words`, in any letter case.
pub(crate) fn keyword<'a>(
    words: &'static [&'static str],
) -> impl Parser<&'a str, &'a str, EmptyError> {
    word.verify(|word| is_one_of(word, words))
}

/// The number in `2` or `two`.
pub(crate) fn cardinal(word: &str) -> Option<u32> {
    let is_digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits { Some(word.parse().unwrap_or(u32::MAX)) } else { place_in(&CARDINALS, word) }
}

/// The number in `2nd` or `second`.
pub(crate) fn ordinal(word: &str) -> Option<u32> {
    place_in(&ORDINALS, word).or_else(|| {
        let (digits, ending) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
        digits.parse().ok().filter(|_| is_one_of(ending, &["st", "nd", "rd", "th"]))
    })
}

fn place_in(names: &[&str], word: &str) -> Option<u32> {
    (1..).zip(names).find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|(place, _)| place)
}

/// `floor = ordinal "floor" | "floor" number | "F" number`, also as `floor_2` or `floors[2]`.
pub(crate) fn floor<'a>(
    mut space: impl Parser<&'a str, (), EmptyError>,
) -> impl Parser<&'a str, u32, EmptyError> {
    move |input: &mut &'a str| {
        let first = word(input)?;
        if let Some(number) = ordinal(first) {
            return (space.by_ref(), keyword(&["floor"])).value(number).parse_next(input);
        }
        if is_one_of(first, &["floor", "floors"]) {
            let number = || word.verify_map(cardinal);
            let signed = preceded((blanks, '#'), number());
            return alt((
                delimited('[', number(), ']'),
                signed,
                preceded(space.by_ref(), number()),
            ))
            .parse_next(input);
        }
        let number = || digit1::<_, EmptyError>.verify_map(cardinal);
        let after =
            preceded((alt((Caseless("floor"), Caseless("f"))), opt(one_of(['_', '-']))), number());
        let before = terminated(take_till(1.., '_').verify_map(ordinal), Caseless("_floor"));
        alt((after, before)).parse(first).map_err(|_| EmptyError)
    }
}

/// `kind = "generator" | "microchip" | "chip"`
#[inline]
fn kind(word: &str) -> Option<ItemKind> {
    if word.eq_ignore_ascii_case("generator") {
        return Some(ItemKind::Generator);
    }
    is_one_of(word, &["microchip", "chip"]).then_some(ItemKind::Microchip)
}

/// The kind that a whole `word` names, in full or in short.
pub(super) fn any_kind(word: &str) -> Option<ItemKind> {
    match KIND_ENDINGS.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)) {
        Some(&(_, kind)) => Some(kind),
        None if is_one_of(word, &["g", "rtg"]) => Some(ItemKind::Generator),
        None => is_one_of(word, &["m", "c"]).then_some(ItemKind::Microchip),
    }
}

/// `item = name ["-compatible"] kind`, with that `space` between its words.
#[inline]
pub(crate) fn item_in_words<'a>(
    mut space: impl Parser<&'a str, (), EmptyError>,
) -> impl Parser<&'a str, WrittenItem<'a>, EmptyError> {
    move |input: &mut &'a str| {
        let name = without_compatible(word(input)?);
        // A line may be wrapped after the hyphen.
        *input = input.strip_prefix(is_hyphen).unwrap_or(input);
        let mut next = preceded(space.by_ref(), word);
        let second = next.parse_next(input)?;
        let last = if second.eq_ignore_ascii_case("compatible") {
            next.parse_next(input)?
        } else {
            second
        };
        match kind(last) {
            // In `Move Chip(tin)`, the name comes after the kind.
            Some(kind) if !input.starts_with(['(', '[', '{', '<']) => {
                Ok(WrittenItem { name, kind, spelling: Spelling::InWords })
            }
            _ => fail(input),
        }
    }
}

#[inline]
fn without_compatible(mut word: &str) -> &str {
    while let Some((name, ending)) =
        word.len().checked_sub("compatible".len()).and_then(|at| word.split_at_checked(at))
        && ending.eq_ignore_ascii_case("compatible")
        && let Some(name) = name.strip_suffix(is_hyphen)
    {
        word = name;
    }
    word
}

/// `item = kind "(" name ")" | name ["_"] kind | name ("G" | "M" | "C") | ("G" | "M") number`
pub(crate) fn short_item<'a>(input: &mut &'a str) -> Parsed<WrittenItem<'a>> {
    let first = word(input)?;
    let name = delimited((blanks, opt((word, "::"))), word, blanks);
    let mut in_brackets =
        opt(delimited(one_of(['(', '[', '{', '<']), name, one_of([')', ']', '}', '>'])));
    // `RtG` is the generator of an element `rt`, and `RTG` is just the kind.
    if let Some(kind) = any_kind(first).filter(|_| first != "RtG") {
        let item = |name| WrittenItem { name, kind, spelling: Spelling::Short };
        return in_brackets.parse_next(input)?.map(item).ok_or(EmptyError);
    }
    let item = with_ending(first).or_else(|| with_letter(first)).or_else(|| letter_first(first));
    let item = item.ok_or(EmptyError)?;
    let name = without_compatible(item.name.trim_end_matches(is_joint));
    Ok(WrittenItem { name: if name.is_empty() { item.name } else { name }, ..item })
}

fn is_joint(c: char) -> bool {
    c == '_' || is_hyphen(c)
}

/// Reads `tin_generator` or `TinChip`. The ending has to stand out by a joint or a capital, so that
/// `hydrogen` is not read as a `hydro` generator.
fn with_ending(word: &str) -> Option<WrittenItem<'_>> {
    KIND_ENDINGS.into_iter().find_map(|(ending, kind)| {
        let (name, end) = word.split_at_checked(word.len().checked_sub(ending.len())?)?;
        let is_capitalised =
            || end.starts_with(char::is_uppercase) && end.ends_with(char::is_lowercase);
        let stands_out = || name.ends_with(is_joint) || is_capitalised();
        let item = WrittenItem { name, kind, spelling: Spelling::Short };
        (end.eq_ignore_ascii_case(ending) && stands_out()).then_some(item)
    })
}

/// Reads `HG`, `Tm-G`, `HC` or `hg`.
fn with_letter(word: &str) -> Option<WrittenItem<'_>> {
    let (name, letter) = word.split_at_checked(word.len() - 1)?;
    let kind = any_kind(letter).filter(|_| !is_one_of(word, &["aoc"]))?;
    let is_short = name.chars().filter(char::is_ascii_alphabetic).count() <= LONGEST_ABBREVIATION;
    let spelling = match letter {
        _ if name.ends_with(is_joint) => Spelling::Short,
        "G" | "M" if name.contains(char::is_lowercase) => Spelling::Short,
        "G" | "M" | "C" if is_short => Spelling::Short,
        "g" | "m" if is_short => Spelling::LowerCase,
        _ => return None,
    };
    Some(WrittenItem { name, kind, spelling })
}

/// Reads `G1` or `M2`.
fn letter_first(word: &str) -> Option<WrittenItem<'_>> {
    let (letter, name) = word.split_at_checked(1)?;
    let kind = name.parse::<u32>().ok().and(any_kind(letter))?;
    Some(WrittenItem { name, kind, spelling: Spelling::Short })
}
