//! The forms in which one line of a vault's list gives keys. Each is one rule of the grammar.

use itertools::Itertools;
use winnow::ascii::{alpha1, dec_uint, space0};
use winnow::combinator::{alt, delimited, eof, opt, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::{one_of, take_till};

use super::plan::{MOST_LEGS, RobotName};
use crate::Part;
use crate::text::position::words::{Parsed, blanks, keyword, word};

/// What one line says.
#[derive(Clone, Default)]
pub(super) struct KeyLine<'a> {
    /// The line's own number, as in `3.`.
    pub number: Option<u64>,
    pub part: Option<Part>,
    pub robot: Option<RobotName>,
    /// One letter for each key.
    pub letters: Vec<&'a str>,
    /// The length of the one walk, or else of all of them.
    pub steps: Option<u32>,
    pub form: Form,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Form {
    /// One key, on a line of its own.
    #[default]
    Leg,
    /// All the keys of the plan.
    Order,
    /// Letters that are run together, which may also be a word like `done`.
    Word,
    /// The keys of one robot.
    OfRobot,
}

/// `line = part | [number] (leg | sentence | of_robot | order)`
pub(super) fn key_line(content: &str) -> Option<KeyLine<'_>> {
    let end = || (blanks, opt(one_of(['.', ';', ','])), blanks, eof);
    let forms = alt((
        terminated(leg, end()),
        terminated(sentence, end()),
        terminated(of_robot, end()),
        terminated(order, end()),
    ));
    let numbered = (opt(line_number), forms).map(|(number, line)| KeyLine { number, ..line });
    preceded(blanks, alt((terminated(part, end()), numbered))).parse(content).ok()
}

/// `number = ["step" | "move"] digits ["." | ":" | ")"]`
fn line_number(input: &mut &str) -> Parsed<u64> {
    delimited(
        opt((keyword(&["step", "move"]), blanks)),
        dec_uint,
        (opt(one_of(['.', ':', ')'])), blanks),
    )
    .parse_next(input)
}

/// `part = ("1" | "2") digits keys`
fn part<'a>(input: &mut &'a str) -> Parsed<KeyLine<'a>> {
    let part = alt(("1 ".value(Part::One), "2 ".value(Part::Two)));
    let (part, steps, line) =
        (part, delimited(space0, dec_uint, blanks), keys).parse_next(input)?;
    Ok(KeyLine { part: Some(part), steps: Some(steps), form: Form::Order, ..line })
}

/// `leg = "key" letter ["," robot] ["," length]`
fn leg<'a>(input: &mut &'a str) -> Parsed<KeyLine<'a>> {
    let comma = || (blanks, opt(','), blanks);
    let (letter, robot, steps) =
        (key, opt(preceded(comma(), robot)), opt(preceded(comma(), length))).parse_next(input)?;
    Ok(KeyLine { letters: vec![letter], robot, steps, ..KeyLine::default() })
}

/// `sentence = ["the"] (robot | "robot") "takes" "key" letter`
fn sentence<'a>(input: &mut &'a str) -> Parsed<KeyLine<'a>> {
    let subject = preceded(
        opt((keyword(&["the"]), blanks)),
        alt((robot.map(Some), keyword(&["robot"]).value(None))),
    );
    let verb = (blanks, keyword(&["takes", "collects"]), blanks);
    let (robot, _, letter) = (subject, verb, key).parse_next(input)?;
    Ok(KeyLine { letters: vec![letter], robot, ..KeyLine::default() })
}

/// `of_robot = robot ":" [keys]`
fn of_robot<'a>(input: &mut &'a str) -> Parsed<KeyLine<'a>> {
    let (robot, line) = (terminated(robot, (blanks, ':', blanks)), opt(keys)).parse_next(input)?;
    Ok(KeyLine { robot: Some(robot), form: Form::OfRobot, ..line.unwrap_or_default() })
}

/// `order = [words (":" | "=")] keys ["(" length ")"]`
fn order<'a>(input: &mut &'a str) -> Parsed<KeyLine<'a>> {
    // A number in the label may be a length, which must not be dropped.
    let has_no_number =
        |label: &str| !label.split(' ').any(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let label = opt((
        take_till(1.., [':', '=', ',', '[', '(']).verify(has_no_number),
        one_of([':', '=']),
        blanks,
    ));
    let total = opt(delimited((blanks, '('), length, ')'));
    let (label, line, steps) = (label, keys, total).parse_next(input)?;
    let form = if label.is_some() && line.form == Form::Leg { Form::Order } else { line.form };
    Ok(KeyLine { steps, form, ..line })
}

/// `robot = "robot" digits | ("top" | "bottom") "-" ("left" | "right") "robot"`
fn robot(input: &mut &str) -> Parsed<RobotName> {
    let side = |yes: &'static str, no: &'static str| {
        alpha1.verify_map(move |word: &str| {
            [no, yes].iter().position(|side| word.eq_ignore_ascii_case(side)).map(|side| side == 1)
        })
    };
    let corner = (
        side("top", "bottom"),
        one_of(['-', ' ']),
        side("left", "right"),
        blanks,
        keyword(&["robot"]),
    );
    let numbered = preceded((keyword(&["robot"]), blanks), dec_uint);
    alt((
        numbered.map(RobotName::Number),
        corner.map(|(is_top, _, is_left, ..)| RobotName::Corner { is_top, is_left }),
    ))
    .parse_next(input)
}

/// `length = digits "steps"`
fn length(input: &mut &str) -> Parsed<u32> {
    terminated(dec_uint, (blanks, keyword(&["step", "steps"]))).parse_next(input)
}

fn key<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    preceded((keyword(&["key"]), blanks), letter).parse_next(input)
}

fn letter<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    alpha1.verify(|letters: &str| letters.len() == 1).parse_next(input)
}

/// `keys = [word] "[" [letters] "]" | letters`
fn keys<'a>(input: &mut &'a str) -> Parsed<KeyLine<'a>> {
    let open = (opt(word), one_of(['[', '(']), blanks);
    let close = (blanks, opt(','), blanks, one_of([']', ')']));
    let listed = delimited(open, opt(letters), close)
        .map(|line| KeyLine { form: Form::Order, ..line.unwrap_or_default() });
    alt((listed, letters)).parse_next(input)
}

/// `letters = ["@"] letter {["," | "->"] letter} | ["@"] word | "@"`. In a word after `@`, the capitals
/// among small letters are doors, and a key may be passed again.
fn letters<'a>(input: &mut &'a str) -> Parsed<KeyLine<'a>> {
    let joint = || (blanks, opt(alt((",", "->", "→"))), blanks);
    let has_start = opt(('@', joint())).parse_next(input)?.is_some();
    let others = repeat(0..=MOST_LEGS, preceded(joint(), letter));
    let apart = opt((letter, others).map(|(first, others)| [vec![first], others].concat()))
        .parse_next(input)?;
    let run = if apart.is_none() { opt(alpha1).parse_next(input)? } else { None };
    let is_one_case =
        |run: &str| !(run.contains(char::is_lowercase) && run.contains(char::is_uppercase));
    let (letters, form) = match (apart, run) {
        (Some(letters), _) if letters.len() == 1 && !has_start => (letters, Form::Leg),
        (Some(letters), _) => (letters, Form::Order),
        (_, Some(run)) if is_one_case(run) => (
            run.matches(char::is_alphabetic).take(MOST_LEGS + 1).collect(),
            if has_start { Form::Order } else { Form::Word },
        ),
        (_, run) if has_start => {
            (run.unwrap_or_default().matches(char::is_lowercase).unique().collect(), Form::Order)
        }
        _ => return Err(winnow::error::EmptyError),
    };
    Ok(KeyLine { letters, form, ..KeyLine::default() })
}
