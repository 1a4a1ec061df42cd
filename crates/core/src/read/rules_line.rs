//! Reads the line in which a file states its own rules, like `rules: floors=2 capacity=3`.
//!
//! The line is blanked out before the items are read, so it means the same in every format.

use std::borrow::Cow;

use strum::VariantArray;

use super::margin::{Comments, is_comment, margin};
use super::remarks::MOST_REMARK_BYTES;
use crate::common::english;
use crate::facility::model::building::{MAX_CAPACITY, MAX_FLOORS};
use crate::text::lines::{is_space, lines, offset, prefix_at_most};
use crate::{Format, ReadError, Settings};

const LABEL: &str = "rules:";
const HELP: &str = "write the line like `rules: floors=2 capacity=3`, or put `#` before a remark";

/// The `text` with spaces in place of its rules, and the `settings` with the rules that they leave
/// open taken from there.
pub(super) fn take<'a>(
    text: &'a str,
    comments: Comments,
    settings: &Settings,
) -> Result<(Cow<'a, str>, Settings), ReadError> {
    let head = prefix_at_most(text, MOST_REMARK_BYTES);
    // A real input has no colon, and so needs no pass over its lines.
    let lines = lines(if memchr::memchr(b':', head.as_bytes()).is_some() { head } else { "" });
    let mut found = lines.filter_map(|line| {
        let marked = line.text.trim_start_matches(is_space);
        let (margin, content) = marked.split_at(margin(marked).len());
        Some((content, after_label(content)?))
            .filter(|_| comments == Comments::Read || !is_comment(margin))
    });
    let Some((line, rules)) = found.next() else { return Ok((text.into(), *settings)) };
    if let Some((second, _)) = found.next() {
        return Err(ReadError::inconsistent("the rules are given twice").at(second));
    }
    let stated = parse(rules)?;
    let mut copy = text.to_owned();
    copy.replace_range(
        offset(text, line)..offset(text, line) + line.len(),
        &" ".repeat(line.len()),
    );
    let settings = Settings {
        format: settings.format.or(stated.format),
        floors: settings.floors.or(stated.floors),
        capacity: settings.capacity.or(stated.capacity),
        ..*settings
    };
    Ok((copy.into(), settings))
}

/// Refuses a `remark` that states rules, since they would be lost.
pub(super) fn check_not_in(remark: &str) -> Result<(), ReadError> {
    let error =
        || ReadError::syntax("the rules have to be on a line of their own, above the puzzle");
    after_label(remark).map_or(Ok(()), |_| Err(error().at(remark)))
}

/// The rules that `line` states, if it is a rules line and no mere remark about the rules.
fn after_label(line: &str) -> Option<&str> {
    let (label, rest) = line.trim_start_matches(is_space).split_at_checked(LABEL.len())?;
    let rules = label.eq_ignore_ascii_case(LABEL).then(|| rest.split('#').next())??;
    rules.contains(|c: char| c == '=' || c.is_ascii_digit()).then_some(rules)
}

/// `rules = "rules:" {("floors" | "capacity" | "format") "=" word}`
fn parse(rules: &str) -> Result<Settings, ReadError> {
    let mut stated = Settings::default();
    let mut words =
        rules.split(|c| is_space(c) || matches!(c, '=' | ',')).filter(|word| !word.is_empty());
    while let Some(name) = words.next() {
        let value = words.next().unwrap_or_default();
        let is_repeated = match name.to_ascii_lowercase().as_str() {
            "floors" => number(value, 2, MAX_FLOORS).map(|n| stated.floors.replace(n).is_some()),
            "capacity" => {
                number(value, 1, MAX_CAPACITY).map(|n| stated.capacity.replace(n).is_some())
            }
            "format" => format(value).map(|format| stated.format.replace(format).is_some()),
            _ => Err("is not a rule; the rules are `floors`, `capacity` and `format`".to_owned()),
        };
        let fault = match is_repeated {
            Ok(false) => continue,
            Ok(true) => "is given twice".to_owned(),
            Err(fault) => fault,
        };
        return Err(ReadError::bad_word(name, &fault).with_help(HELP));
    }
    Ok(stated)
}

fn number(value: &str, least: usize, most: usize) -> Result<u8, String> {
    let number = value.parse().ok().filter(|&number| (least..=most).contains(&usize::from(number)));
    number.ok_or_else(|| format!("takes a number from {least} to {most}"))
}

fn format(value: &str) -> Result<Format, String> {
    value.parse().map_err(|_| format!("takes one of {}", english::list(Format::VARIANTS)))
}
