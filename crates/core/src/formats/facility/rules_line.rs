//! The line in which a file states its own rules: `rules: floors=2 capacity=3`.
//!
//! The line is taken out before the items are read, so it means the same in every notation.

use std::borrow::Cow;

use crate::common::quote::quote;
use crate::facility::model::building::{MAX_CAPACITY, MAX_FLOORS};
use crate::formats::lines::{Line, is_space, lines, offset};
use crate::formats::notes::Notes;
use crate::{ReadError, Settings};

const LABEL: &str = "rules:";
const HELP: &str = "write the line like `rules: floors=2 capacity=3`, or put `#` before a remark";

/// `text` with spaces in place of its rules line, and the `settings` with the rules that they
/// leave open taken from that line.
pub(super) fn take<'a>(
    text: &'a str,
    settings: &Settings,
    notes: &mut Notes,
) -> Result<(Cow<'a, str>, Settings), ReadError> {
    let Some((line, rules)) = find(text, notes)? else { return Ok((text.into(), *settings)) };
    let stated = parse(line, rules)?;
    let start = offset(text, line.text);
    let mut rest = text.to_owned();
    rest.replace_range(start..start + line.text.len(), " ");
    let floors = settings.floors.or(stated.floors);
    let capacity = settings.capacity.or(stated.capacity);
    Ok((rest.into(), Settings { floors, capacity, ..*settings }))
}

/// The rules line of `text`, and what follows its label.
fn find<'a>(text: &'a str, notes: &mut Notes) -> Result<Option<(Line<'a>, &'a str)>, ReadError> {
    // A real input has no colon, and so needs no second pass over its lines.
    if !text.contains(':') {
        return Ok(None);
    }
    let mut found = None;
    for line in lines(text) {
        if let Some(rules) = after_label(line.text) {
            if found.replace((line, rules)).is_some() {
                return Err(
                    ReadError::inconsistent("the rules are given twice").on(line, line.text)
                );
            }
        } else if after_label(line.text.trim_start().trim_start_matches(['#', '/'])).is_some() {
            notes.ignore(line.number, line.text);
        }
    }
    Ok(found)
}

/// The rules that `line` states, if it is a rules line and no mere remark about the rules.
fn after_label(line: &str) -> Option<&str> {
    let (label, rest) = line.trim_start_matches(is_space).split_at_checked(LABEL.len())?;
    let rules = rest.split('#').next().filter(|_| label.eq_ignore_ascii_case(LABEL))?;
    rules.contains(|c: char| c == '=' || c.is_ascii_digit()).then_some(rules)
}

fn parse(line: Line, rules: &str) -> Result<Settings, ReadError> {
    let mut stated = Settings::default();
    let mut words =
        rules.split(|c| is_space(c) || matches!(c, '=' | ',')).filter(|word| !word.is_empty());
    while let Some(name) = words.next() {
        let refusal = |message: String| ReadError::syntax(message).with_help(HELP).on(line, name);
        let (setting, range) = match name.to_ascii_lowercase().as_str() {
            "floors" => (&mut stated.floors, 2..=MAX_FLOORS as u8),
            "capacity" => (&mut stated.capacity, 1..=MAX_CAPACITY as u8),
            _ => return Err(refusal(format!("{} is no rule", quote(name)))),
        };
        let value = words.next().and_then(|value| value.parse().ok());
        let Some(value) = value.filter(|value| range.contains(value)) else {
            let (least, most) = range.into_inner();
            return Err(refusal(format!("{} takes a number from {least} to {most}", quote(name))));
        };
        if setting.replace(value).is_some() {
            return Err(refusal(format!("{} is given twice", quote(name))));
        }
    }
    Ok(stated)
}
