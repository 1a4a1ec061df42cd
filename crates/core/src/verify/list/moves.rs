//! Reads moves in words (`up tin generator`, `Move TM to floor 2`), in abbreviations or in JSON.
//!
//! A line has moves if it has a direction or an item, or is numbered like a move. Then every word
//! on it must be understood, so that no move is changed or dropped in silence.

use itertools::Itertools;
use serde::Deserialize;

use crate::ReadError;
use crate::facility::model::building::{Direction, Floor, ItemKind};
use crate::facility::model::facility::Facility;
use crate::facility::model::item::{Item, Move};
use crate::facility::model::names::fold;
use crate::text::lines::offset;
use crate::text::name_lookup::NameLookup;
use crate::text::position::value::{Node, Value, has_items, leaves};
use crate::text::position::words::Spelling;

/// These words may stand in a move, and change nothing.
const FILLERS: [&str; 11] =
    ["a", "an", "the", "and", "step", "move", "with", "nothing", "empty", ")", ">"];
const VERBS: [&str; 4] = ["take", "bring", "carry", "go"];
const HELP: &str =
    "write a move like `up tin generator, tin microchip` or `down TM`, and `#` before a remark";

#[derive(Clone, Copy)]
pub(crate) struct MoveParser<'a, 'r> {
    pub facility: &'a Facility,
    pub lookup: &'r NameLookup,
}

/// A move as it is written. It has a direction, or the number of a floor to go to.
#[derive(Default)]
pub(crate) struct WrittenMove<'a> {
    pub direction: Option<Direction>,
    from: Option<u32>,
    to: Option<u32>,
    pub items: Vec<Item<'a>>,
}

/// What a word or two of a line say.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Direction(Direction),
    From(u32),
    To(u32),
    Item(Item<'a>),
}

/// A move as our JSON has it.
#[derive(Deserialize)]
pub(crate) struct JsonMove {
    direction: Direction,
    items: Vec<JsonItem>,
}

#[derive(Deserialize)]
struct JsonItem {
    element: String,
    kind: ItemKind,
}

impl<'a> MoveParser<'a, '_> {
    /// The item of the element with this `name`, or prefix.
    pub fn item(self, name: &str, kind: ItemKind) -> Result<Item<'a>, ReadError> {
        Ok(self.facility.item(self.lookup.find(&fold(name))?, kind))
    }

    pub fn resolve(self, written: JsonMove) -> Result<Move<'a>, ReadError> {
        let items = written.items.iter().map(|item| self.item(&item.element, item.kind));
        Ok(Move { direction: written.direction, items: items.collect::<Result<_, _>>()? })
    }

    /// `moves = [number] {direction items | items direction | items "to" floor}`. There are none if
    /// the `nodes` of that `line` do not look like a move.
    pub fn parse(self, nodes: &[Node], line: &str) -> Result<Vec<WrittenMove<'a>>, ReadError> {
        let mut words = words(nodes).peekable();
        let is_after_verb = matches!(nodes, [verb, ..] if verb.is_word(&VERBS));
        let number = words.next_if(|word| word.number().is_some() && !is_after_verb);
        let is_numbered = number.is_some_and(|number| {
            let after = &line[offset(line, number.source) + number.source.len()..];
            after.starts_with(['.', ':', ')'])
        });
        let is_sure = |word: &Node| {
            word.item().is_some_and(|item| {
                item.spelling != Spelling::LowerCase && !item.is_plain_english()
            })
        };
        if !(has_direction(nodes)
            || words.clone().any(is_sure)
            || (is_numbered && words.peek().is_some()))
        {
            return Ok(Vec::new());
        }
        let one = words.next_if(|word| word.value == Value::Number(1));
        let mut pieces = Vec::from_iter(one.map(|_| Piece::Direction(Direction::Up)));
        while let Some(word) = words.next() {
            let floor = words.peek().and_then(|next| floor_number(next));
            pieces.push(match (word.item(), direction(word), floor) {
                // By its spelling, `from` could also be the microchip of an element `fro`.
                (.., Some(floor)) if word.source.eq_ignore_ascii_case("from") => {
                    words.next();
                    Piece::From(floor)
                }
                (.., Some(floor)) if word.is_word(&["to"]) => {
                    words.next();
                    Piece::To(floor)
                }
                (Some(item), ..)
                    if !item.is_plain_english() || self.lookup.has(&fold(item.name)) =>
                {
                    Piece::Item(
                        self.item(item.name, item.kind).map_err(|error| error.at(word.source))?,
                    )
                }
                (_, Some(direction), _) => Piece::Direction(direction),
                _ => {
                    return Err(ReadError::bad_word(
                        word.source,
                        "is neither a direction nor an item",
                    )
                    .with_help(HELP));
                }
            });
        }
        assemble(&pieces).map_err(|fault| ReadError::syntax(fault).with_help(HELP).at(line.trim()))
    }
}

/// The moves that the `pieces` of a line make. If there are several moves, either all have their
/// items before the direction or all have them after it.
fn assemble<'a>(pieces: &[Piece<'a>]) -> Result<Vec<WrittenMove<'a>>, &'static str> {
    let is_twice = |test: fn(&&Piece) -> bool| pieces.iter().filter(test).nth(1).is_some();
    let is_series = is_twice(|piece| matches!(piece, Piece::Direction(_)))
        || is_twice(|piece| matches!(piece, Piece::To(_)));
    let items_lead = is_series && matches!(pieces[0], Piece::Item(_));
    let mut moves = Vec::with_capacity(1);
    let mut last = WrittenMove::default();
    for &piece in pieces {
        let is_next = match piece {
            Piece::Direction(_) => last.direction.is_some(),
            Piece::From(_) => last.from.is_some(),
            Piece::To(_) => last.to.is_some(),
            Piece::Item(_) => items_lead && last.has_direction_or_target(),
        };
        moves.extend(is_next.then(|| std::mem::take(&mut last)));
        match piece {
            Piece::Direction(direction) => last.direction = Some(direction),
            Piece::From(from) => last.from = Some(from),
            Piece::To(to) => last.to = Some(to),
            Piece::Item(item) => last.items.push(item),
        }
    }
    moves.push(last);
    if !moves.iter().all(WrittenMove::has_direction_or_target) {
        return Err("this move has no direction");
    }
    if is_series && moves.iter().any(|written| written.items.is_empty()) {
        return Err("it is unclear which items go with which direction");
    }
    Ok(moves)
}

impl<'a> WrittenMove<'a> {
    fn has_direction_or_target(&self) -> bool {
        self.direction.is_some() || self.to.is_some()
    }

    /// The move that is meant, with the `elevator` on that floor. The first move that names a floor
    /// settles the number of the `ground` floor, since only one of 0 and 1 can make it a move by
    /// one floor.
    pub fn resolve(self, elevator: Floor, ground: &mut Option<u8>) -> Result<Move<'a>, ReadError> {
        let direction = |ground: u8| {
            let here = u32::from(elevator + ground);
            let direction = match self.to {
                Some(to) if to.abs_diff(here) != 1 => return None,
                Some(to) if to > here => Direction::Up,
                Some(_) => Direction::Down,
                None => self.direction?,
            };
            let fits = self.direction.is_none_or(|said| said == direction);
            (fits && self.from.is_none_or(|from| from == here)).then_some(direction)
        };
        if ground.is_none() && self.from.or(self.to).is_some() {
            *ground = [1, 0].into_iter().find(|&ground| direction(ground).is_some());
        }
        let ground = ground.unwrap_or(1);
        let direction = direction(ground).ok_or_else(|| {
            let here = elevator + ground;
            ReadError::inconsistent(format!(
                "the elevator is on floor {here}, and this move does not take it from there one \
                 floor up or down"
            ))
            .with_help("write each floor that the elevator passes as a move of its own")
        })?;
        Ok(Move { direction, items: self.items })
    }
}

/// The leaves of the `nodes` that mean something in a move.
fn words<'n, 'a>(nodes: &'n [Node<'a>]) -> impl Iterator<Item = &'n Node<'a>> + Clone {
    leaves(nodes).filter(|leaf| {
        !matches!(leaf.value, Value::Vacant | Value::Bar(_) | Value::Elevator)
            && !leaf.is_word(&FILLERS)
            && !leaf.is_word(&VERBS)
    })
}

/// Whether the `nodes` of a line say where the elevator goes. A sign does so only beside an item.
pub(crate) fn has_direction(nodes: &[Node]) -> bool {
    let is_signed = |word: &Node| matches!(word.value, Value::Signed(_));
    let is_to_floor =
        |(word, next): (&Node, &Node)| word.is_word(&["to"]) && floor_number(next).is_some();
    words(nodes).any(|word| direction(word).is_some() && (!is_signed(word) || has_items(nodes)))
        || (words(nodes).tuple_windows().any(is_to_floor) && has_items(nodes))
}

/// Whether the `nodes` of a line begin like `3: 1 (AG)`, in which the 1 means up.
pub(crate) fn has_unsigned_one(nodes: &[Node]) -> bool {
    words(nodes).next_tuple().is_some_and(|(number, one, item)| {
        number.number().is_some() && one.value == Value::Number(1) && item.item().is_some()
    })
}

fn floor_number(word: &Node) -> Option<u32> {
    if let Value::Label(number) = word.value { Some(number) } else { word.number() }
}

fn direction(word: &Node) -> Option<Direction> {
    let is_letter = |letters: &[&str]| word.value == Value::Word && word.is_word(letters);
    match word.value {
        Value::Signed(direction) => Some(direction),
        _ if word.is_word(&["up", "upwards", "upstairs"]) || is_letter(&["u", "↑", "^"]) => {
            Some(Direction::Up)
        }
        _ if word.is_word(&["down", "downwards", "downstairs"]) || is_letter(&["d", "↓", "v"]) => {
            Some(Direction::Down)
        }
        _ => None,
    }
}
