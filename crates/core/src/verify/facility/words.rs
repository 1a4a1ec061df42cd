//! Reads one move in words or abbreviations.
//!
//! A line is a move if it has a direction or an item, or is numbered like one. Then every word on
//! it must be understood, so that no move is changed or dropped in silence.

use crate::ReadError;
use crate::facility::diagram::number;
use crate::facility::parse::tokens::{Class, Token, Tokens};
use crate::facility::roster::Roster;
use crate::facility::{Direction, Facility, Item, ItemKind, Move};
use crate::input::lines::Line;
use crate::input::quote;

#[derive(Clone, Copy)]
pub(super) struct Words<'a, 'r> {
    pub facility: &'a Facility,
    pub roster: &'r Roster,
}

/// What has been understood of a line so far.
#[derive(Default)]
struct Draft<'a, 't> {
    direction: Option<Direction>,
    items: Vec<Item<'a>>,
    /// The first piece that means nothing.
    stray: Option<&'t str>,
}

impl<'a> Words<'a, '_> {
    /// The item of the element with the folded `name`, or prefix.
    pub fn item(self, name: &str, kind: ItemKind) -> Result<Item<'a>, ReadError> {
        Ok(self.facility.item(self.roster.find(name)?, kind))
    }

    /// The move in the `content` of `line`, or `None` if that does not look like one.
    pub fn parse(self, line: Line, content: &str) -> Result<Option<Move<'a>>, ReadError> {
        let mut tokens = Vec::with_capacity(12);
        tokens.extend(Tokens::new(content).filter(|token| token.class != Class::Comment));
        let (mut rest, mut draft) = (without_number(&tokens), Draft::default());
        let is_numbered = rest.len() < tokens.len() && !rest.is_empty();
        while let [first, ..] = rest {
            let used = self
                .take(rest, content, &mut draft)
                .map_err(|(error, part)| error.on(line, part))?;
            if used == 0 {
                draft.stray.get_or_insert(first.source);
            }
            rest = &rest[used.max(1)..];
        }
        let looks_like_move = is_numbered || draft.direction.is_some() || !draft.items.is_empty();
        let (error, part) = match (draft.direction, draft.stray) {
            _ if !looks_like_move => return Ok(None),
            (Some(direction), None) => return Ok(Some(Move { direction, items: draft.items })),
            (_, Some(stray)) => {
                (format!("{} is neither a direction nor an item", quote(stray)), stray)
            }
            (None, None) => ("this move has no direction".to_owned(), content.trim()),
        };
        let help = "write a move like `up tin generator, tin microchip` or `down TM`, and `#` before a remark";
        Err(ReadError::syntax(error).with_help(help).on(line, part))
    }

    /// Adds what `tokens` start with to `draft`, and returns how many that took: none for a stray.
    fn take<'t>(
        self,
        tokens: &[Token<'t>],
        content: &str,
        draft: &mut Draft<'a, 't>,
    ) -> Result<usize, (ReadError, &'t str)> {
        if let Some((name, kind, used)) = self.spelled_item(tokens, draft) {
            let item = self.item(name.word().unwrap_or_default(), kind);
            draft.items.push(item.map_err(|error| (error, name.source))?);
            return Ok(used);
        }
        let Some(token) = tokens.first() else { return Ok(0) };
        let is_first = draft.direction.is_none() && draft.items.is_empty() && draft.stray.is_none();
        if let Some(direction) = direction(token, content, is_first && tokens.len() > 1) {
            return match draft.direction.replace(direction) {
                None => Ok(1),
                Some(_) => Err((
                    ReadError::syntax("a second direction; write one move a line"),
                    token.source,
                )),
            };
        }
        if is_filler(token) {
            return Ok(1);
        }
        let Some((prefix, kind)) = token.word().and_then(ItemKind::split_abbreviation) else {
            return Ok(0);
        };
        match self.item(prefix, kind) {
            Ok(item) => draft.items.push(item),
            // Plenty of plain words end in g or m.
            Err(_) if draft.direction.is_none() && !token.source.ends_with(['G', 'M']) => {
                return Ok(0);
            }
            Err(error) => return Err((error, token.source)),
        }
        Ok(1)
    }

    /// `tin generator`, `Generator(tin)` or `generator tin`: its name, its kind, and its length.
    fn spelled_item<'s, 't>(
        self,
        tokens: &'s [Token<'t>],
        draft: &Draft,
    ) -> Option<(&'s Token<'t>, ItemKind, usize)> {
        let class = |nth: usize| tokens.get(nth).map(|token| &token.class);
        let opens = |nth| {
            matches!(
                (class(nth), class(nth + 1)),
                (Some(Class::Mark('(' | '<' | '[' | '{' | ':')), Some(Class::Word(_)))
            )
        };
        match (class(0)?, class(1)?) {
            (&Class::Kind(kind), _) if opens(1) => Some((&tokens[2], kind, 3)),
            (&Class::Kind(kind), Class::Word(_)) => Some((&tokens[1], kind, 2)),
            (Class::Word(word), &Class::Kind(kind)) if !opens(2) => {
                // An element may be called `a` or `up`, but is not assumed to be.
                let is_direction = direction(&tokens[0], "", false).is_some();
                let is_name = if is_direction {
                    draft.direction.is_some()
                } else {
                    !is_filler(&tokens[0]) || self.roster.has(word)
                };
                is_name.then_some((&tokens[0], kind, 2))
            }
            _ => None,
        }
    }
}

/// `tokens` without a leading `3.`, `3:`, `3)`, `3` or `Step 3:`.
fn without_number<'s, 't>(tokens: &'s [Token<'t>]) -> &'s [Token<'t>] {
    let titled = tokens.first().is_some_and(|token| matches!(token.word(), Some("step" | "move")));
    match &tokens[usize::from(titled)..] {
        [first, rest @ ..] if first.word().and_then(number).is_some() => match rest {
            [mark, rest @ ..] if matches!(mark.class, Class::Mark('.' | ':' | ')')) => rest,
            [word, ..] if direction(word, "", false).is_some() => rest,
            _ => tokens,
        },
        _ => tokens,
    }
}

/// The direction that `token` gives. Where a move `may_be_signed`, 1 is up and −1 is down.
fn direction(token: &Token, content: &str, may_be_signed: bool) -> Option<Direction> {
    match &token.class {
        Class::Mark('↑' | '^') => Some(Direction::Up),
        Class::Mark('↓') => Some(Direction::Down),
        Class::Word(word) => match &**word {
            "up" | "upwards" | "upstairs" | "u" => Some(Direction::Up),
            "down" | "downwards" | "downstairs" | "d" => Some(Direction::Down),
            "1" if may_be_signed => {
                let before = &content[..token.source.as_ptr().addr() - content.as_ptr().addr()];
                Some(if before.ends_with(['-', '−', '–']) {
                    Direction::Down
                } else {
                    Direction::Up
                })
            }
            _ => None,
        },
        _ => None,
    }
}

fn is_filler(token: &Token) -> bool {
    match &token.class {
        Class::Mark(mark) => matches!(
            mark,
            ',' | ';' | ':' | '.' | '&' | '(' | ')' | '<' | '>' | '[' | ']' | '{' | '}'
        ),
        Class::Word(word) => matches!(
            &**word,
            "move"
                | "take"
                | "bring"
                | "carry"
                | "go"
                | "with"
                | "and"
                | "the"
                | "a"
                | "an"
                | "elevator"
                | "nothing"
        ),
        Class::Kind(_) | Class::Comment => false,
    }
}
