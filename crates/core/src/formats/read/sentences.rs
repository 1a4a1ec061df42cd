//! Reads the format `prose`, with sentences like `The first floor contains a tin generator.`
//!
//! Inside a sentence every word must be understood, so no item is dropped.

use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, peek, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::{one_of, take_till};

use super::remarks::misspelt_keyword;
use crate::ReadError;
use crate::facility::model::names::fold;
use crate::formats::lines::first_line;
use crate::formats::position::sketch::{RowIndex, Sketch};
use crate::formats::position::words::{self, Parsed, WrittenItem, blanks, gap, keyword};

/// The sentences that `input` begins with, if it begins with one.
pub(super) fn sentences(input: &mut &str) -> Result<Option<Sketch>, ReadError> {
    let Ok(Some(mut next)) = opt(|input: &mut _| subject(input, true)).parse_next(input) else {
        return Ok(None);
    };
    let mut sketch = Sketch::new();
    loop {
        let (floor, source) = next;
        let row = sketch.row(Some(floor), source)?;
        let has_full_stop = contents(input, row, &mut sketch)?;
        match opt(preceded(gap, |input: &mut _| subject(input, false))).parse_next(input) {
            Ok(Some(subject)) => next = subject,
            _ if has_full_stop || is_at_line_end(input) => return Ok(Some(sketch)),
            _ => return Err(no_item(input)),
        }
    }
}

/// `subject = [number "."] ["on"] ["the"] floor verb`. It gives the floor, and its name as written.
/// A colon also makes a row, so in the `first` sentence it is a verb only before an article.
fn subject<'a>(input: &mut &'a str, is_first: bool) -> Parsed<(u32, &'a str)> {
    const VERBS: &[&str] = &["contains", "contain", "has", "holds"];
    if input.starts_with(|c: char| c.is_ascii_digit()) {
        opt((digit1, '.', gap)).parse_next(input)?;
    }
    if opt(("The", gap)).parse_next(input)?.is_none() {
        repeat(0..3, (keyword(&["on", "the"]), gap)).map(|()| ()).parse_next(input)?;
    }
    let floor = terminated(words::floor(gap).with_taken(), gap).parse_next(input)?;
    let adverb = || opt((keyword(&["also", "now"]), gap));
    let there_is = (keyword(&["there"]), gap, keyword(&["is", "are"]), gap, adverb()).void();
    let is_empty = (keyword(&["is"]), gap, peek(nothing)).void();
    let colon = (':', gap, opt(peek(article)))
        .verify(|(_, _, article)| !is_first || article.is_some())
        .void();
    let verb =
        alt((keyword(VERBS).void(), (adverb(), keyword(VERBS)).void(), there_is, is_empty, colon));
    (verb, opt(':'), gap).value(floor).parse_next(input)
}

/// `contents = ("nothing" ["relevant"] | item {[","] ["and"] item}) ["."]`. It says whether the full
/// stop is there.
fn contents(input: &mut &str, row: RowIndex, sketch: &mut Sketch) -> Result<bool, ReadError> {
    let mut next = opt(item).parse_next(input).unwrap_or_default();
    if next.is_none() && !matches!(opt(nothing).parse_next(input), Ok(Some(()))) {
        return Err(no_item(input));
    }
    while let Some(WrittenItem { name, kind, .. }) = next {
        sketch.place(&fold(name), kind, row, name.into())?;
        sketch.check_none_doubled()?;
        let is_joined = matches!(opt(joint).parse_next(input), Ok(Some(())));
        // Without a comma or an `and`, the next line may be a remark that begins like `AoC`.
        next = match is_joined || !is_at_line_end(input) {
            true => opt(preceded(gap, item)).parse_next(input),
            false => opt(preceded(gap, item_in_words)).parse_next(input),
        }
        .unwrap_or_default();
        if is_joined
            && next.is_none()
            && peek((gap, |input: &mut _| subject(input, false))).parse_next(input).is_err()
        {
            return Err(no_item(input));
        }
    }
    Ok(matches!(opt((gap, one_of(['.', '!', ';', '。']))).parse_next(input), Ok(Some(_))))
}

/// `joint = "," ["and"] | "and"`
#[inline]
fn joint(input: &mut &str) -> Parsed<()> {
    let and = || (gap, keyword(&["and", "plus"])).void();
    alt(((gap, one_of([',', '&', '，', '、']), opt(and())).void(), and())).parse_next(input)
}

fn nothing(input: &mut &str) -> Parsed<()> {
    (keyword(&["nothing", "empty"]), opt((gap, keyword(&["relevant"])))).void().parse_next(input)
}

#[inline]
fn article(input: &mut &str) -> Parsed<()> {
    (keyword(&["a", "an", "the"]), gap).void().parse_next(input)
}

#[inline]
fn item<'a>(input: &mut &'a str) -> Parsed<WrittenItem<'a>> {
    alt((item_in_words, preceded(opt(article), words::short_item))).parse_next(input)
}

/// After an article any word is a name. Without one, a plain English word is none.
#[inline]
fn item_in_words<'a>(input: &mut &'a str) -> Parsed<WrittenItem<'a>> {
    let bare = words::item_in_words(gap).verify(|item| !item.is_plain_english());
    alt((preceded(article, words::item_in_words(gap)), bare)).parse_next(input)
}

#[inline]
fn is_at_line_end(mut input: &str) -> bool {
    !input.starts_with('.') && {
        _ = (blanks, opt(words::comment)).parse_next(&mut input);
        input.is_empty() || input.starts_with(['\n', '\r'])
    }
}

/// The error for a sentence that goes on with this `input`.
fn no_item(mut input: &str) -> ReadError {
    const HELP: &str = "an item is a one-word name and `generator` or `microchip`, an empty floor \
                        contains `nothing`, and a sentence ends with a full stop";
    let phrase =
        preceded(gap, take_till(0.., [',', '.'])).parse_next(&mut input).unwrap_or_default();
    let phrase = first_line(phrase).split(" and ").next().unwrap_or_default();
    let error = match phrase {
        "" => ReadError::syntax("this sentence ends where an item should be").at(phrase),
        _ => {
            ReadError::bad_word(phrase, "is not an item, but stands in the sentence about a floor")
        }
    };
    error.with_help(misspelt_keyword(phrase).unwrap_or_else(|| HELP.to_owned()))
}
