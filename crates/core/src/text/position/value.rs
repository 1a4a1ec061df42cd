//! Parses a line into a tree, in which brackets are the only structure.
//!
//! Commas, colons and quotes merely divide, and the names of constructors are dropped. So what
//! Python, JSON or Rust print gives the same tree as what a person types.

use winnow::ascii::digit1;
use winnow::combinator::{alt, not, opt, peek, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use super::words::{
    self, Parsed, Spelling, WrittenItem, any_kind, blanks, cardinal, keyword, ordinal, word,
};
use crate::ReadError;
use crate::common::english::is_one_of;
use crate::facility::model::building::Direction;
use crate::facility::model::names::is_hyphen;

const MOST_NODES: usize = 4_000_000;
const MOST_DEPTH: usize = 32;
const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Item(WrittenItem<'a>),
    /// `F2`, `floor 2`, `second floor` or `2nd`.
    Label(u32),
    /// `2:`, `2 =` or `2 =>`.
    Key(u32),
    Number(u32),
    /// `+1` or `-1`.
    Signed(Direction),
    /// `x3`.
    Times(u32),
    /// `E`, `elevator` or `*`.
    Elevator,
    /// `E2`, `'E': 2` or `elevator is on floor 2`.
    ElevatorAt(u32),
    /// Dots or dashes, which stand for no item.
    Vacant,
    /// `|`, `;` or `/`.
    Bar(char),
    /// A word before `:` or `=`.
    Field,
    /// Any other word or character.
    Word,
    List(Vec<Node<'a>>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node<'a> {
    pub value: Value<'a>,
    /// The node as it was written.
    pub source: &'a str,
}

impl<'a> Node<'a> {
    pub fn list(&self) -> Option<&[Self]> {
        if let Value::List(nodes) = &self.value { Some(nodes) } else { None }
    }

    pub fn item(&self) -> Option<WrittenItem<'a>> {
        if let Value::Item(item) = self.value { Some(item) } else { None }
    }

    /// The number that this is, unless it has a meaning of its own.
    pub fn number(&self) -> Option<u32> {
        if let Value::Number(number) | Value::Key(number) = self.value {
            Some(number)
        } else {
            None
        }
    }

    /// Whether this is one of those `words`, in any letter case.
    pub fn is_word(&self, words: &[&str]) -> bool {
        matches!(self.value, Value::Word | Value::Field) && is_one_of(self.source, words)
    }
}

/// All in the `nodes` that is no list, in the order of the text.
pub(crate) fn leaves<'n, 'a>(nodes: &'n [Node<'a>]) -> impl Iterator<Item = &'n Node<'a>> + Clone {
    let mut current = nodes.iter();
    let mut outer = Vec::new();
    std::iter::from_fn(move || {
        loop {
            match current.next() {
                Some(Node { value: Value::List(inner), .. }) => {
                    outer.push(std::mem::replace(&mut current, inner.iter()))
                }
                Some(leaf) => return Some(leaf),
                None => current = outer.pop()?,
            }
        }
    })
}

pub(crate) fn has_items(nodes: &[Node]) -> bool {
    leaves(nodes).any(|leaf| leaf.item().is_some())
}

/// Parses lines, and counts their nodes against one limit.
#[derive(Default)]
pub struct ValueParser {
    nodes: usize,
}

impl ValueParser {
    /// The nodes up to the first line end that is outside all brackets.
    pub fn line<'a>(&mut self, input: &mut &'a str) -> Result<Vec<Node<'a>>, ReadError> {
        self.nodes_at(0, input)
    }

    /// `nodes = {[constructor] "[" nodes "]" | atom}`
    fn nodes_at<'a>(
        &mut self,
        depth: usize,
        input: &mut &'a str,
    ) -> Result<Vec<Node<'a>>, ReadError> {
        let mut nodes = Vec::new();
        loop {
            _ = dividers(input, depth > 0);
            let start = *input;
            if input.is_empty()
                || input.starts_with(if depth > 0 { CLOSING } else { ['\n', '\r', '\n'] })
            {
                return Ok(nodes);
            }
            self.nodes += 1;
            if self.nodes > MOST_NODES || depth > MOST_DEPTH {
                let message = format!(
                    "this is past the limit of {MOST_NODES} words and brackets, nested {MOST_DEPTH} deep"
                );
                return Err(ReadError::limit(message).at(start));
            }
            let value = match atom(input) {
                Ok(Some(value)) => value,
                _ => {
                    let bracket = &start[..start.len() - input.len()];
                    let inner = self.nodes_at(depth + 1, input)?;
                    *input = input
                        .strip_prefix(CLOSING)
                        .ok_or_else(|| ReadError::bad_word(bracket, "is never closed"))?;
                    item_as_tuple(&inner).map_or(Value::List(inner), Value::Item)
                }
            };
            let source = &start[..start.len() - input.len()];
            nodes.push(Node { value, source });
        }
    }
}

/// The atoms of a `text`, whatever its brackets are.
pub(crate) fn atoms(mut text: &str) -> impl Iterator<Item = Node<'_>> {
    let next = move || {
        dividers(&mut text, true).ok()?;
        let (value, source) = atom.with_taken().parse_next(&mut text).ok()?;
        Some(value.map(|value| Node { value, source }))
    };
    std::iter::from_fn(next).flatten()
}

/// `dividers = {blanks | comment | "," | ":" | "=" | "->"}`, and line ends in brackets.
fn dividers(input: &mut &str, is_in_brackets: bool) -> Parsed<()> {
    loop {
        let mut text = input.trim_start_matches([' ', ',', ':', '&', '!', '→']);
        if text.starts_with(|c: char| {
            c.is_ascii_alphanumeric() || CLOSING.contains(&c) || OPENING.contains(&c)
        }) {
            *input = text;
            return Ok(());
        }
        blanks(&mut text)?;
        let line_ends = take_while(1.., ['\n', '\r']).verify(|_: &str| is_in_brackets).void();
        opt(alt((alt(("->", "=>", "=")).void(), words::comment, line_ends)))
            .parse_next(&mut text)?;
        if std::mem::replace(input, text).len() == text.len() {
            return Ok(());
        }
    }
}

/// One word or mark. It is `None` for an opening bracket, with any constructor before that.
fn atom<'a>(input: &mut &'a str) -> Parsed<Option<Value<'a>>> {
    if input.starts_with(OPENING) {
        return any.value(None).parse_next(input);
    }
    if peek(word).parse_next(input).is_err() {
        return mark.map(Some).parse_next(input);
    }
    // The path before a name, as in `Item::Chip(tin)`, means nothing.
    repeat(0.., (word, "::", peek(word))).map(|()| ()).parse_next(input)?;
    alt((
        words::item_in_words(blanks).map(|item| Some(Value::Item(item))),
        number.map(Some),
        words::floor(blanks).map(|number| Some(Value::Label(number))),
        elevator.map(Some),
        terminated(words::short_item, not(one_of(OPENING))).map(|item| Some(Value::Item(item))),
        terminated(word.verify_map(ordinal), not(one_of(OPENING)))
            .map(|number| Some(Value::Label(number))),
        word.verify_map(|word| word.strip_prefix('x')?.parse().ok())
            .map(|times| Some(Value::Times(times))),
        constructor.value(None),
        other_word.map(Some),
    ))
    .parse_next(input)
}

/// `constructor = word {"." word} ["!"] "[" | word " {"`
fn constructor(input: &mut &str) -> Parsed<()> {
    let call = (repeat(0..3, ('.', word)).map(|()| ()), opt('!'), one_of(OPENING)).void();
    preceded(word, alt((call, " {".void()))).parse_next(input)
}

/// `number = digits [":" | "=" | "->"]`. With a fraction it is just a word.
fn number<'a>(input: &mut &'a str) -> Parsed<Value<'a>> {
    let number = word
        .verify(|word: &str| word.starts_with(|c: char| c.is_ascii_digit()))
        .verify_map(cardinal)
        .parse_next(input)?;
    let fraction = ('.', digit1).value(Value::Word);
    let key = peek((blanks, alt((":", "=", "->")))).value(Value::Key(number));
    Ok(opt(alt((fraction, key))).parse_next(input)?.unwrap_or(Value::Number(number)))
}

/// `elevator = "E" number | ("E" | "elevator") [(":" | "=" | "is on") (floor | number)]`
fn elevator<'a>(input: &mut &'a str) -> Parsed<Value<'a>> {
    let joined = word.verify_map(|word| word.strip_prefix(['E', 'e'])?.parse().ok());
    let links = alt((":", "=", keyword(&["is", "on", "at", "starts", "begins", "the"])));
    let floor = alt((words::floor(blanks), word.verify_map(cardinal)));
    let placed = preceded((repeat(1..5, (blanks, links)).map(|()| ()), blanks), floor);
    let apart = preceded(keyword(&["e", "elevator"]), opt(placed));
    let floor = alt((joined.map(Some), apart)).parse_next(input)?;
    Ok(floor.map_or(Value::Elevator, Value::ElevatorAt))
}

fn other_word<'a>(input: &mut &'a str) -> Parsed<Value<'a>> {
    let is_vacant = word(input)?.bytes().all(|byte| byte == b'_');
    let is_field = peek((blanks, one_of([':', '=']))).parse_next(input).is_ok();
    Ok(match (is_vacant, is_field) {
        (true, _) => Value::Vacant,
        (false, true) => Value::Field,
        (false, false) => Value::Word,
    })
}

fn mark<'a>(input: &mut &'a str) -> Parsed<Value<'a>> {
    let one = || word.verify(|word: &str| word == "1");
    let is_vacant = |c| matches!(c, '.' | '·' | '…' | '•' | '+') || is_hyphen(c);
    alt((
        ('+', one()).value(Value::Signed(Direction::Up)),
        (one_of(is_hyphen), one()).value(Value::Signed(Direction::Down)),
        (one_of(|c| c == '+' || is_hyphen(c)), digit1).value(Value::Word),
        take_while(2.., '-').value(Value::Vacant),
        (one_of(is_vacant), take_while(0.., ['.', ' '])).value(Value::Vacant),
        '*'.value(Value::Elevator),
        '│'.value(Value::Bar('|')),
        one_of(['|', ';', '/']).map(Value::Bar),
        any.value(Value::Word),
    ))
    .parse_next(input)
}

/// `item = "(" name "," kind ")"`, in either order. Of `('chip', 'c')`, the longer is the kind.
fn item_as_tuple<'a>(nodes: &[Node<'a>]) -> Option<WrittenItem<'a>> {
    let mut words = nodes.iter().filter(|node| node.value != Value::Field).map(|node| node.source);
    let (first, second, None) = (words.next()?, words.next()?, words.next()) else { return None };
    let item = |name: &'a str, kind| {
        Some(WrittenItem {
            kind: any_kind(kind)?,
            name: word.parse(name).ok()?,
            spelling: Spelling::Short,
        })
    };
    let (name_first, kind_first) = (item(first, second), item(second, first));
    if first.len() > second.len() { kind_first.or(name_first) } else { name_first.or(kind_first) }
}
