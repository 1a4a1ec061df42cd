//! Turns the lines of a facility's list into entries: moves in words, positions and remarks.
//!
//! A picture's rows are gathered into one position. It ends at any other line, at a label that it has
//! already, or with its last floor.

use std::collections::VecDeque;
use std::rc::Rc;

use itertools::Itertools;

use super::moves::{MoveParser, WrittenMove, has_direction, has_unsigned_one};
use super::sections::Section;
use crate::ReadError;
use crate::text::lines::Line;
use crate::text::position::floors::{Floors, Style};
use crate::text::position::sketch::Sketch;
use crate::text::position::value::{Node, Value, ValueParser, atoms};
use crate::text::position::written::WrittenPosition;

/// So much of a list can be looked at before any of it is played.
const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 4 << 20;

/// A line that is kept after the list has moved on.
#[derive(Clone)]
pub(crate) struct KeptLine {
    pub number: usize,
    pub text: Rc<str>,
}

impl KeptLine {
    pub fn locate(&self, error: ReadError) -> ReadError {
        error.found_on(Line { number: self.number, text: &self.text })
    }
}

pub(crate) enum Entry<'a> {
    Move(WrittenMove<'a>),
    Position(WrittenPosition),
    /// A line that looks like a move and is none. Above a position it is only a caption.
    Broken(ReadError),
    /// Any other line, with its number if it is like `Step 4`.
    Remark(Option<u32>),
}

/// A picture whose rows are still coming.
struct Draft {
    first_line: KeptLine,
    style: Option<Style>,
    sketch: Sketch,
}

pub(crate) struct Entries<'a, 'r> {
    parser: MoveParser<'a, 'r>,
    draft: Option<Draft>,
    /// The entries that have been read and not yet taken, each with its first line.
    pub ahead: VecDeque<(KeptLine, Entry<'a>)>,
}

impl<'a, 'r> Entries<'a, 'r> {
    /// Reads the first lines of `section` ahead.
    pub fn new(section: &mut Section, parser: MoveParser<'a, 'r>) -> Result<Self, ReadError> {
        let mut entries = Self { parser, draft: None, ahead: VecDeque::new() };
        let (mut lines, mut bytes) = (0, 0);
        while lines < SAMPLE_LINES && bytes < SAMPLE_BYTES && entries.read_line(section)? {
            (lines, bytes) = (lines + 1, bytes + section.line().text.len());
        }
        Ok(entries)
    }

    pub fn positions(&self) -> impl DoubleEndedIterator<Item = &WrittenPosition> + Clone {
        self.ahead.iter().filter_map(|(_, entry)| {
            if let Entry::Position(shown) = entry { Some(shown) } else { None }
        })
    }

    pub fn next(
        &mut self,
        section: &mut Section,
    ) -> Result<Option<(KeptLine, Entry<'a>)>, ReadError> {
        while self.ahead.is_empty() && self.read_line(section)? {}
        Ok(self.ahead.pop_front())
    }

    /// Reads the next line of `section`, and says whether there was one.
    fn read_line(&mut self, section: &mut Section) -> Result<bool, ReadError> {
        if !section.advance()? {
            self.end_picture();
            return Ok(false);
        }
        let (line, content) = (section.line(), section.content());
        // A bracket on a line of its own ends nothing.
        if content
            .trim()
            .trim_matches([',', ';'])
            .chars()
            .exactly_one()
            .is_ok_and(|c| "[]{}()".contains(c))
        {
            return Ok(true);
        }
        let kept = KeptLine { number: line.number, text: line.text.into() };
        // The content is parsed in the copy, so that an error can be pointed at later.
        let content = &kept.text[kept.text.len() - content.len()..];
        match ValueParser::default().line(&mut { content }) {
            Ok(nodes) => self.take(&nodes, content, &kept).map_err(|error| kept.locate(error))?,
            Err(error) if atoms(content).any(|atom| atom.item().is_some()) => {
                return Err(kept.locate(error));
            }
            Err(_) => self.push(&kept, Entry::Remark(None)),
        }
        Ok(true)
    }

    /// Takes the `nodes` of a `line`, which come from its `content`.
    fn take(&mut self, nodes: &[Node], content: &str, line: &KeptLine) -> Result<(), ReadError> {
        let facility = self.parser.facility;
        let is_move = has_direction(nodes);
        if !is_move && let Some(shown) = WrittenPosition::on_line(nodes, facility)? {
            self.push(line, Entry::Position(shown));
            return Ok(());
        }
        if let [elevator @ Node { value: Value::ElevatorAt(_), .. }] = nodes {
            return self
                .draft_for(line, |draft| draft.sketch.elevator.is_some())
                .sketch
                .add_leaf(elevator, None);
        }
        // A line like `F2 AG AX` is a broken row, and one like `2. upp AG` is a broken move.
        let row = (!is_move && !has_unsigned_one(nodes))
            .then(|| Floors::of(nodes, facility.floors().into()))
            .flatten();
        if let Some(row) =
            row.filter(|row| row.style == Style::Labels || Sketch::new().add(row).is_ok())
        {
            return self.add_row(&row, line);
        }
        let is_step = |(word, _): &(&Node, &Node)| word.is_word(&["step", "move"]);
        match self.parser.parse(nodes, content) {
            Ok(moves) if moves.is_empty() => {
                let step =
                    nodes.iter().tuple_windows().find(is_step).and_then(|(_, next)| next.number());
                self.push(line, Entry::Remark(step));
            }
            Ok(moves) => {
                moves.into_iter().for_each(|written| self.push(line, Entry::Move(written)))
            }
            Err(error) => self.push(line, Entry::Broken(line.locate(error))),
        }
        Ok(())
    }

    fn push(&mut self, line: &KeptLine, entry: Entry<'a>) {
        self.end_picture();
        self.ahead.push_back((line.clone(), entry));
    }

    fn add_row(&mut self, floors: &Floors, line: &KeptLine) -> Result<(), ReadError> {
        let height = self.parser.facility.floors().into();
        let draft = self.draft_for(line, |Draft { style, sketch, .. }| {
            let has_no_room = floors.rows[0]
                .label
                .map_or(sketch.rows.len() >= height, |label| sketch.row_labelled(label).is_some());
            has_no_room || style.is_some_and(|style| style != floors.style)
        });
        draft.style = Some(floors.style);
        draft.sketch.add(floors)
    }

    /// The picture that a `line` belongs to. That is a new one if the current one `is_full`.
    fn draft_for(&mut self, line: &KeptLine, is_full: impl Fn(&Draft) -> bool) -> &mut Draft {
        if self.draft.as_ref().is_some_and(is_full) {
            self.end_picture();
        }
        self.draft.get_or_insert_with(|| Draft {
            first_line: line.clone(),
            style: None,
            sketch: Sketch::new(),
        })
    }

    fn end_picture(&mut self) {
        let Some(Draft { first_line, style, sketch }) = self.draft.take() else { return };
        let entry = if !sketch.has_items() {
            Entry::Remark(None)
        } else if style == Some(Style::Lines)
            && sketch.rows.len() < self.parser.facility.floors().into()
        {
            Entry::Broken(first_line.locate(ReadError::syntax(
                "these items have no direction, and are no whole position",
            )))
        } else {
            Entry::Position(WrittenPosition::drawn(sketch))
        };
        self.ahead.push_back((first_line, entry));
    }
}
