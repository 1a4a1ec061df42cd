//! Reads a vault's list line by line, and then decides what its lines make together: single steps,
//! an order of keys for each part, an order for each robot, or one order.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Deserialize;

use super::key_line::{Form, KeyLine, key_line};
use super::steps::headings;
use crate::common::quote::quote;
use crate::text::lines::Line;
use crate::text::notes::Notes;
use crate::vault::model::keys::{Key, KeySet};
use crate::vault::model::vault::Vault;
use crate::verify::list::json::Entries;
use crate::verify::list::sections::Section;
use crate::verify::list::stated_length::StatedLength;
use crate::verify::list::vault::plan::{
    KeyOrders, ListedLeg, ListedStep, MOST_LEGS, RobotName, too_many_legs,
};
use crate::{Part, ReadError};

const HELP: &str = "write all keys on one line, like `a, f, b` or `afb`, or one on each, like `key a, robot 1, 6 steps`; put `#` before a remark";
const MOST_STEPS: usize = 1_000_000;

/// One plan that a list gives.
pub(crate) struct Plan {
    pub path: Path,
    /// The part that the plan's own line is numbered as, if the list has a line for each part.
    pub part: Option<Part>,
    pub read_as: &'static str,
}

pub(crate) enum Path {
    Keys(KeyOrders),
    Steps(Vec<ListedStep>, Option<StatedLength>),
}

/// A leg as our JSON has it.
#[derive(Deserialize)]
pub(crate) struct JsonLeg {
    key: char,
    robot: Option<u32>,
    steps: Option<u32>,
}

pub(crate) fn read_json(entries: Entries<JsonLeg>, vault: &Vault) -> Result<Plan, ReadError> {
    let mut order = Vec::new();
    for entry in entries {
        let (JsonLeg { key, robot, steps }, line) = entry?;
        let key = key_of(key, vault.grid().keys)?;
        order.push(ListedLeg { key, line, robot: robot.map(RobotName::Number), steps });
        if order.len() > MOST_LEGS {
            return Err(too_many_legs());
        }
    }
    let path = Path::Keys(KeyOrders { orders: vec![order], steps: None });
    Ok(Plan { path, part: None, read_as: "an order of keys in JSON" })
}

fn key_of(letter: char, keys: KeySet) -> Result<Key, ReadError> {
    u8::try_from(letter).ok().and_then(Key::of).filter(|&key| keys.contains(key)).ok_or_else(|| {
        ReadError::inconsistent(format!("the maze has no key {}", quote(&letter.to_string())))
            .with_help(
                "list only keys that the maze has; if this line is a remark, put `#` before it",
            )
    })
}

/// A line of keys.
struct Listed {
    line: usize,
    /// The line is kept as it was written, in case it has to be noted or refused.
    text: String,
    /// What it says besides its keys.
    said: KeyLine<'static>,
    keys: Result<Vec<Key>, ReadError>,
}

impl Listed {
    fn new(line: Line, said: KeyLine, keys: KeySet) -> Self {
        let key = |letter: &&str| {
            key_of(char::from(letter.as_bytes()[0]), keys).map_err(|error| error.on(line, letter))
        };
        let keys = said.letters.iter().map(key).collect();
        let KeyLine { number, part, robot, steps, form, .. } = said;
        let said = KeyLine { number, part, robot, steps, form, letters: Vec::new() };
        Self { line: line.number, text: line.text.chars().take(MOST_LEGS).collect(), said, keys }
    }

    fn set(&self) -> KeySet {
        self.keys.iter().flatten().copied().collect()
    }

    fn refusal(&self, message: &str) -> ReadError {
        ReadError::syntax(message)
            .with_help(HELP)
            .found_on(Line { number: self.line, text: &self.text })
    }

    /// The legs to its keys. A length is that of the leg if the line has no other.
    fn legs(&self) -> Result<Vec<ListedLeg>, ReadError> {
        let KeyLine { robot, steps, form, .. } = self.said;
        let leg = |&key| ListedLeg {
            key,
            line: self.line,
            robot,
            steps: steps.filter(|_| form == Form::Leg),
        };
        Ok(self.keys.as_ref().map_err(Clone::clone)?.iter().map(leg).collect())
    }
}

/// The lines so far, read both as keys and as steps, since `DRL` could be either.
#[derive(Default)]
struct Lines {
    listed: Vec<Listed>,
    steps: Vec<ListedStep>,
    /// Whether some line can only be keys, and the error for the first that can only be steps.
    has_only_keys: bool,
    only_steps: Option<ReadError>,
    /// The error for the first remark that names a key, which the plan may lack.
    doubt: Option<ReadError>,
}

/// The plan in a `section`, or one for each part if it has a numbered line for each.
pub(crate) fn read(
    section: &mut Section,
    vault: &Vault,
    notes: &mut Notes,
) -> Result<Vec<Plan>, ReadError> {
    let keys = vault.grid().keys;
    // A shown plan has the maze, with `*` for some of its floor.
    let picture: HashSet<_> = vault.rows().into_iter().collect();
    let mut lines = Lines::default();
    while section.advance()? {
        if !picture.contains(&section.content().trim().replace('*', ".")) {
            lines.take(section.line(), section.content(), keys, notes)?;
        }
    }
    let length = section.only_length()?;
    if lines.are_steps() {
        if vault.grid().robots.len() > 1 {
            return Err(ReadError::syntax(
                "the list looks like single steps, which do not say which robot takes them",
            )
            .with_help("list the keys in the order in which they are collected"));
        }
        let read_as = "single steps, each counted as a move";
        return Ok(vec![Plan { path: Path::Steps(lines.steps, length), part: None, read_as }]);
    }
    let listed = without_remarks(lines.listed, keys, notes);
    let lacks_keys = listed.iter().map(Listed::set).collect::<KeySet>() != keys;
    match lines.only_steps.or(lines.doubt.filter(|_| lacks_keys)) {
        Some(error) => Err(error),
        None if listed.is_empty() => Err(section.no_move()),
        None if listed.iter().all(|line| line.said.part.is_some() && line.set() == keys) => {
            listed.chunks(1).map(|line| plan(line, None, vault)).collect()
        }
        None => Ok(vec![plan(&listed, length, vault)?]),
    }
}

impl Lines {
    fn take(
        &mut self,
        line: Line,
        content: &str,
        keys: KeySet,
        notes: &mut Notes,
    ) -> Result<(), ReadError> {
        let content = content.split('#').next().unwrap_or_default();
        let unknown = || {
            ReadError::syntax("this line is in no known form")
                .with_help(HELP)
                .on(line, content.trim())
        };
        let (steps, said) = (headings(content), key_line(content));
        match (&steps, said) {
            (_, Some(said)) => {
                self.has_only_keys |= steps.is_none();
                self.listed.extend(
                    (self.listed.len() <= MOST_LEGS).then(|| Listed::new(line, said, keys)),
                );
            }
            (Some(_), None) => _ = self.only_steps.get_or_insert_with(unknown),
            (None, None) => {
                let is_key = |word: &&str| {
                    word.chars().exactly_one().is_ok_and(|letter| key_of(letter, keys).is_ok())
                };
                match content.split(|c: char| !c.is_alphanumeric()).filter(is_key).count() {
                    0 => {}
                    1 => _ = self.doubt.get_or_insert_with(unknown),
                    _ => return Err(unknown()),
                }
                notes.ignore(line.number, content);
            }
        }
        self.steps.extend(
            steps.into_iter().flatten().map(|heading| ListedStep { heading, line: line.number }),
        );
        if self.steps.len() > MOST_STEPS {
            return Err(ReadError::limit(format!(
                "the list is past the limit of {MOST_STEPS} steps"
            )));
        }
        Ok(())
    }

    /// Whether the list is single steps. Letters are steps only if they make no order of keys,
    /// because one of them is not a key or comes twice.
    fn are_steps(&self) -> bool {
        let is_order = self.only_steps.is_none()
            && self.listed.iter().all(|line| line.keys.is_ok())
            && self
                .listed
                .iter()
                .flat_map(|line| line.keys.iter().flatten())
                .map(|key| key.letter())
                .all_unique();
        !self.has_only_keys && !is_order
    }
}

/// In a maze with 26 keys, any word is also a run of keys. So a word is a remark if it lacks some of
/// the `keys`, while the lines that are no such words have them all.
fn without_remarks(mut listed: Vec<Listed>, keys: KeySet, notes: &mut Notes) -> Vec<Listed> {
    let is_word =
        |line: &Listed| line.said.form == Form::Word && (line.keys.is_err() || line.set() != keys);
    if listed.iter().filter(|line| !is_word(line)).map(Listed::set).collect::<KeySet>() == keys {
        listed
            .extract_if(.., |line| is_word(line))
            .for_each(|line| notes.ignore(line.line, &line.text));
    }
    listed
}

/// The plan that some `lines` make: one order, a key on each line, or an order for each robot.
fn plan(lines: &[Listed], length: Option<StatedLength>, vault: &Vault) -> Result<Plan, ReadError> {
    let orders: Vec<_> = lines.iter().map(Listed::legs).try_collect()?;
    if orders.iter().map(Vec::len).sum::<usize>() > MOST_LEGS {
        return Err(too_many_legs());
    }
    let first = &lines[0];
    let counted = lines.iter().filter_map(|line| Some((line, line.said.number?)));
    let from = counted.clone().next().map_or(0, |(_, number)| number.min(1));
    if let Some(((line, _), _)) = counted.zip(from..).find(|&((_, number), due)| number != due) {
        return Err(
            line.refusal("the number before the keys does not count the lines upwards from 0 or 1")
        );
    }
    let form = if first.said.form == Form::OfRobot { Form::OfRobot } else { Form::Leg };
    if let Some(line) =
        lines.iter().skip(1).find(|line| line.said.form != form || first.said.form != form)
    {
        return Err(line.refusal("it is unclear how the keys on this line go with those before it"));
    }
    let total = first.said.steps.filter(|_| first.said.form != Form::Leg).map(u64::from);
    let stated = length.map(|length| length.steps);
    if total.zip(stated).is_some_and(|(total, stated)| total != stated) {
        return Err(first.refusal("this line and another give different lengths for the plan"));
    }
    let are_apart = lines.len() <= vault.grid().robots.len()
        && lines.iter().map(|line| line.said.robot).all_unique();
    let (orders, read_as) = match form {
        Form::OfRobot if are_apart => {
            (orders, "an order for each robot, which waits where it must")
        }
        _ => (vec![orders.concat()], "an order of keys, with a shortest way to each"),
    };
    Ok(Plan {
        path: Path::Keys(KeyOrders { orders, steps: total.or(stated) }),
        part: first.said.part,
        read_as,
    })
}
