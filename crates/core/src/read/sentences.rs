//! Reads the format `prose`, with sentences like `The first floor contains a tin generator.`
//!
//! Inside a sentence every word must be understood, so no item is dropped. Each rule first tries the
//! spelling of real inputs, which it can match without looking at each word.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_till};

use super::remarks::misspelt_keyword;
use crate::ReadError;
use crate::facility::model::building::ItemKind;
use crate::text::lines::first_line;
use crate::text::position::sketch::{RowIndex, Sketch};
use crate::text::position::words::{
    self, Parsed, Spelling, WrittenItem, blanks, gap, keyword, ordinal,
};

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
        if has_full_stop && matches!(*input, "" | "\n") {
            return Ok(Some(sketch));
        }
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
    let mut usual =
        delimited("The ", (lower_case.verify_map(ordinal), " floor").with_taken(), " contains ");
    if let Some(((floor, _), source)) = opt(usual.by_ref()).parse_next(input)? {
        return gap.value((floor, source)).parse_next(input);
    }
    opt((digit1, '.', gap)).parse_next(input)?;
    repeat(0..3, (keyword(&["on", "the"]), gap)).map(|()| ()).parse_next(input)?;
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
    let first = opt(alt((usual_item.map(Some), nothing.value(None), item.map(Some))))
        .parse_next(input)
        .unwrap_or_default();
    let mut next = first.ok_or_else(|| no_item(input))?;
    while let Some(WrittenItem { name, kind, .. }) = next {
        sketch.place(name, kind, row, name.into())?;
        sketch.check_none_doubled()?;
        if let Some(rest) = input.strip_prefix('.') {
            *input = rest;
            return Ok(true);
        }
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
    let usual = terminated(alt((", and ", " and ", ", ")), peek("a ")).void();
    let and = || (gap, keyword(&["and", "plus"])).void();
    alt((usual, (gap, one_of([',', '&', '，', '、']), opt(and())).void(), and())).parse_next(input)
}

#[inline]
fn lower_case<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let letters;
    (letters, *input) = input.split_at(input.bytes().take_while(u8::is_ascii_lowercase).count());
    Some(letters).filter(|letters| !letters.is_empty()).ok_or(EmptyError)
}

fn nothing(input: &mut &str) -> Parsed<()> {
    let any = (keyword(&["nothing", "empty"]), opt((gap, keyword(&["relevant"])))).void();
    alt((("nothing relevant", peek('.')).void(), any)).parse_next(input)
}

#[inline]
fn article(input: &mut &str) -> Parsed<()> {
    (keyword(&["a", "an", "the"]), gap).void().parse_next(input)
}

#[inline]
fn item<'a>(input: &mut &'a str) -> Parsed<WrittenItem<'a>> {
    alt((usual_item, item_in_words, preceded(opt(article), words::short_item))).parse_next(input)
}

#[inline(always)]
fn usual_item<'a>(input: &mut &'a str) -> Parsed<WrittenItem<'a>> {
    let kind = alt((
        " generator".value(ItemKind::Generator),
        "-compatible microchip".value(ItemKind::Microchip),
    ));
    let (name, kind) =
        delimited(alt(("a ", "an ")), (lower_case, kind), peek(one_of([',', '.', ' '])))
            .parse_next(input)?;
    Ok(WrittenItem { name, kind, spelling: Spelling::InWords })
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
