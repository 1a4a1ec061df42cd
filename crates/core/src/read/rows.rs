//! Reads a facility that is drawn floor by floor or written as a value, and the format `pairs`.

use itertools::Itertools;

use super::facility;
use crate::facility::model::building::{MAX_FLOORS, Rules};
use crate::facility::model::facility::Facility;
use crate::text::lines::{first_line, is_fence, is_space, lines};
use crate::text::notes::Notes;
use crate::text::position::floors::{Floors, Style};
use crate::text::position::numbers::pairs;
use crate::text::position::sketch::{Sketch, WrittenElevator};
use crate::text::position::value::{Node, Value, ValueParser, has_items};
use crate::text::position::words::gap;
use crate::{Advice, Format, ReadError, ReadErrorKind, Settings};

/// The rows of a picture, or the floors of one value.
pub(super) struct Picture {
    sketch: Sketch,
    pub style: Style,
    /// Whether a remark stands directly above or below, where it may be meant as a floor.
    pub is_touched: bool,
    /// Whether a blank line stands between two rows, where it may be meant as a floor.
    has_gaps: bool,
}

fn height(settings: &Settings) -> usize {
    settings.floors.unwrap_or(Rules::STANDARD.floors).into()
}

/// `rows = {label cells} | {cells} | value`. The `first` line has been parsed, and `input` is what
/// follows. Rows without an item or the elevator are no picture.
pub(super) fn picture<'a>(
    first: Vec<Node<'a>>,
    input: &mut &'a str,
    parser: &mut ValueParser,
    settings: &Settings,
) -> Result<Option<Picture>, ReadError> {
    let mut sketch = Sketch::new();
    let (mut style, mut has_gaps, mut is_touched) = (None, false, false);
    let (mut nodes, mut after, mut is_apart) = (first, *input, false);
    loop {
        match (&nodes[..], Floors::of(&nodes, height(settings))) {
            ([elevator @ Node { value: Value::ElevatorAt(_), .. }], _) => {
                sketch.add_leaf(elevator, None)?
            }
            (_, Some(floors))
                if style.is_none_or(|style| style == floors.style && goes_on(style)) =>
            {
                if sketch.rows.len() == MAX_FLOORS && !sketch.has_items() && !has_items(&nodes) {
                    return Ok(None);
                }
                has_gaps |= is_apart && style.is_some();
                style = Some(floors.style);
                sketch.add(&floors)?;
                sketch.check_none_doubled()?;
            }
            _ => {
                is_touched = !is_apart
                    && nodes.iter().any(|node| node.source.contains(char::is_alphanumeric));
                break;
            }
        }
        *input = after;
        is_apart = skip_to_next_line(&mut after);
        if is_fence(first_line(after).trim()) {
            break;
        }
        nodes = match parser.line(&mut after) {
            Err(error) if error.kind() == ReadErrorKind::Limit => return Err(error),
            nodes => nodes.unwrap_or_default(),
        };
    }
    let is_picture = sketch.has_items() || (sketch.has_labels() && sketch.elevator.is_some());
    Ok(style.filter(|_| is_picture).map(|style| Picture { sketch, style, is_touched, has_gaps }))
}

/// Whether floors in this `style` may go on in the next line.
fn goes_on(style: Style) -> bool {
    !matches!(style, Style::Bars | Style::Lists)
}

/// Moves `input` past line ends and comments, and says whether a blank line was among them.
fn skip_to_next_line(input: &mut &str) -> bool {
    let before = *input;
    _ = gap(input);
    let skipped = &before[..before.len() - input.len()];
    // The gap takes in the quotes of a fence, which has to be seen whole.
    *input = &before[skipped.rfind(['\n', '\r']).map_or(skipped.len(), |end| end + 1)..];
    lines(skipped.trim_end_matches(|c| c != '\n' && c != '\r'))
        .skip(1)
        .any(|line| line.text.trim_matches(is_space).is_empty())
}

impl Picture {
    pub fn into_facility(
        mut self,
        settings: &Settings,
        notes: &mut Notes,
    ) -> Result<Facility, ReadError> {
        self.sketch.pair_up()?;
        let is_top_first = !self.sketch.has_labels() && self.is_top_first(settings, notes)?;
        if settings.format.is_none() {
            self.check_names_are_no_counts()?;
        }
        let ground = u32::from(self.sketch.row_labelled(0).is_none());
        // However one counts, a 0 beside the floors is the ground floor or the first step.
        if let Some(&(_, at)) = self.sketch.numbers.iter().find(|&&(number, _)| number > ground) {
            return Err(ReadError::syntax("it is unclear what this number means")
                .with_help("write each floor like `F2 E HG HM`, with `E` for the elevator")
                .at(at));
        }
        if !self.sketch.numbers.is_empty() {
            notes.add("ignored the numbers beside the floors");
        }
        match self.sketch.elevator {
            None => notes.add("the picture has no `E`, so the elevator starts on floor 1"),
            Some(WrittenElevator::Numbered(number, at)) if !self.sketch.has_labels() => {
                if number > 1 {
                    return Err(ReadError::syntax(
                        "it is unclear whether the elevator's floor is counted from 0 or from 1",
                    )
                    .with_help("put `E` among the items of the elevator's floor instead")
                    .at(at));
                }
                notes.add("the elevator's number is taken for the ground floor");
                self.sketch.elevator = None;
            }
            Some(_) => {}
        }
        facility::from_sketch(self.sketch, ground, is_top_first, settings, notes)
    }

    /// Whether floors without labels go from the top down.
    fn is_top_first(&self, settings: &Settings, notes: &mut Notes) -> Result<bool, ReadError> {
        let rows = &self.sketch.rows;
        let (_, first) = rows[0];
        let is_whole = rows.len() == height(settings);
        if self.has_gaps && !is_whole {
            return Err(ReadError::syntax(
                "a blank line among these floors may or may not be a floor",
            )
            .with_help("write `.` for an empty floor")
            .at(first));
        }
        let is_empty = |row: usize| {
            self.sketch.is_empty_row(row)
                && !matches!(self.sketch.elevator, Some(WrittenElevator::InRow(own)) if usize::from(own) == row)
        };
        let is_top_first = match (settings.format, is_empty(0), is_empty(rows.len() - 1)) {
            (Some(format), ..) => return Ok(format == Format::TopFirst),
            (None, false, true) if is_whole && !self.is_touched => false,
            (None, true, false) if is_whole && !self.is_touched && self.style != Style::Lists => {
                true
            }
            _ => {
                let message =
                    "these floors have no labels, so it is unclear which is the ground floor";
                let advice = [Format::GroundFirst, Format::TopFirst].map(Advice::Format);
                return Err(ReadError::syntax(message)
                    .with_advice("label each floor, like `F1 E HG HM`, or give their order", advice)
                    .at(first));
            }
        };
        let which = if is_top_first { "last" } else { "first" };
        notes.add(format!(
            "the floors have no labels, so the {which} is taken for the ground floor"
        ));
        Ok(is_top_first)
    }

    /// Refuses `2G 2M`, which may be the element 2, or two generators and two microchips.
    fn check_names_are_no_counts(&self) -> Result<(), ReadError> {
        let names = &self.sketch.names;
        if !names.iter().all(|name| name.parse::<u32>().is_ok())
            || names.iter().all(|name| name == "1")
        {
            return Ok(());
        }
        let rows = self.sketch.placements(&[0, 1, 2, 3, 4, 5, 6, 7]);
        if !(rows.iter().map(|pair| pair.generator()).all_unique()
            && rows.iter().map(|pair| pair.microchip()).all_unique())
        {
            return Ok(());
        }
        let format = if self.sketch.has_labels() { Format::Rows } else { Format::GroundFirst };
        let message = "in items like `2G`, the number may be an element's name or a count of items";
        let help = "counts do not say which chip goes with which generator, so write each item, \
                    like `F1 AG AM BG BM`; if they are names, say so";
        Err(ReadError::inconsistent(message)
            .with_advice(help, [Advice::Format(format)])
            .at(self.sketch.rows[0].1))
    }
}

/// `pairs = "E" number {"(" number "," number ")" ["x" number]}`, if the `nodes` of a line begin so.
/// If that is the format that is asked for, the elevator may be left out.
pub(super) fn as_pairs(
    nodes: &[Node],
    settings: &Settings,
    notes: &mut Notes,
) -> Result<Option<Facility>, ReadError> {
    let start = nodes.iter().take_while(|node| node.value == Value::Field).count();
    let end =
        nodes.len() - usize::from(nodes.last().is_some_and(|last| last.value == Value::Bar(';')));
    let (elevator, rest) = match nodes.get(start..end).unwrap_or_default() {
        _ if has_items(nodes) => return Ok(None),
        [Node { value: Value::ElevatorAt(floor), .. }, rest @ ..]
            if rest.first().is_some_and(|first| first.list().is_some()) =>
        {
            (Some(*floor), rest)
        }
        all @ [Node { value: Value::List(_), .. }, ..]
            if settings.format == Some(Format::Pairs) =>
        {
            (None, all)
        }
        _ => return Ok(None),
    };
    let listed = match rest {
        [Node { value: Value::List(inner), .. }]
            if inner.first().is_some_and(|first| first.list().is_some()) =>
        {
            inner
        }
        _ => rest,
    };
    let pairs = pairs(listed).map_err(|node| {
        ReadError::bad_word(node.source, "is not a pair of floors").with_help(
            "write the floors of each generator and its microchip, like `E1 (1,1) (2,3)x4`",
        )
    })?;
    facility::from_pairs(elevator, &pairs, settings, notes)
        .map(Some)
        .map_err(|error| error.at(nodes[start].source))
}
