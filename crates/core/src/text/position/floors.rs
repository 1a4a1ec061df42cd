//! Finds the floors in the tree of a line. Each way to set floors apart is one function.

use itertools::Itertools;

use super::value::{Node, Value, has_items, leaves};
use super::words::Spelling;
use crate::facility::model::building::MAX_FLOORS;

/// These words may stand among the items of a floor, and change nothing.
const FILLERS: [&str; 11] =
    ["a", "an", "the", "and", "has", "contains", "is", "nothing", "relevant", "empty", "none"];

/// How floors are set apart. All floors of one position have the same style.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// `F2 AG AM`.
    Labels,
    /// `2: AG AM`.
    Keys,
    /// `2 AG AM`.
    Numbers,
    /// `AG: 2, AM: 2`, in which a floor comes once for each of its items.
    ByItem,
    /// `AG AM`, with a floor on each line.
    Lines,
    /// `AG | AM`.
    Bars,
    /// `[[AG], [AM]]`.
    Lists,
}

pub struct Row<'n, 'a> {
    pub label: Option<u32>,
    /// The text that stands for the row in a message.
    pub source: &'a str,
    pub cells: &'n [Node<'a>],
}

/// The floors on one line. There is at least one.
pub struct Floors<'n, 'a> {
    pub style: Style,
    pub rows: Vec<Row<'n, 'a>>,
    /// What stands beside the floors, such as the elevator's number. It holds no item.
    pub beside: Vec<&'n [Node<'a>]>,
}

impl<'n, 'a> Floors<'n, 'a> {
    /// The floors that the `nodes` of a line show, in a building of that `height`.
    pub fn of(nodes: &'n [Node<'a>], height: usize) -> Option<Self> {
        let start = nodes
            .iter()
            .position(|node| !matches!(node.value, Value::Bar(_)) && !node.is_word(&["the"]))?;
        let row = Self::one_row(&nodes[start..]);
        if row.as_ref().is_some_and(|row| row.style == Style::Labels) && labels(nodes).len() == 1 {
            return row;
        }
        has_items(nodes).then(|| Self::several(nodes, height)).flatten().or(row)
    }

    fn new(style: Style, rows: Vec<Row<'n, 'a>>) -> Self {
        Self { style, rows, beside: Vec::new() }
    }

    fn beside(mut self, others: impl IntoIterator<Item = &'n [Node<'a>]>) -> Option<Self> {
        let others = others.into_iter().collect_vec();
        self.beside.splice(0..0, others);
        (!self.beside.iter().any(|nodes| has_items(nodes))).then_some(self)
    }

    /// `row = label cells | cells`. A line with a stray word is a row too if it has a label and an
    /// item, or begins with an item. So that word is refused, and no item is lost.
    fn one_row(nodes: &'n [Node<'a>]) -> Option<Self> {
        let (first, rest) = nodes.split_first()?;
        let (style, label) = match first.value {
            Value::Label(number) => (Style::Labels, Some(number)),
            Value::Key(number) if number as usize <= MAX_FLOORS => (Style::Keys, Some(number)),
            Value::Number(number) if number as usize <= MAX_FLOORS => {
                (Style::Numbers, Some(number))
            }
            _ => (Style::Lines, None),
        };
        let cells = if label.is_some() { rest } else { nodes };
        let is_sure = |node: &Node| {
            node.item().is_some_and(|item| {
                item.spelling != Spelling::LowerCase && !item.is_plain_english()
            })
        };
        // A rule across the page is no floor.
        let is_drawn = |leaf: &Node| match leaf.value {
            Value::Vacant => !leaf.source.starts_with("--"),
            Value::Item(_) | Value::Elevator => true,
            _ => leaf.is_word(&["empty", "nothing", "none"]),
        };
        let is_row = match label {
            Some(_) => {
                leaves(cells).all(|leaf| is_cell(leaf) || leaf.number().is_some())
                    || leaves(cells).any(is_sure)
            }
            None => {
                (leaves(cells).all(is_cell)
                    && (leaves(cells).any(is_drawn) || first.list() == Some(&[])))
                    || is_sure(first)
            }
        };
        is_row.then(|| Self::new(style, vec![Row { label, source: first.source, cells }]))
    }

    /// Several floors, which are in the `nodes` themselves or in the only list that has items.
    fn several(nodes: &'n [Node<'a>], height: usize) -> Option<Self> {
        let within = || {
            let holds_items = |node: &Node| has_items(std::slice::from_ref(node));
            let at = nodes.iter().positions(holds_items).exactly_one().ok()?;
            let mut inner = Self::several(nodes[at].list()?, height)?.beside([&nodes[..at]])?;
            inner.beside.push(&nodes[at + 1..]);
            Some(inner)
        };
        Self::labelled(nodes)
            .or_else(|| Self::by_item(nodes))
            .or_else(|| Self::lists(nodes))
            .or_else(|| Self::between_bars(nodes, height))
            .or_else(within)
    }

    /// `value = {label cells}`
    fn labelled(nodes: &'n [Node<'a>]) -> Option<Self> {
        let labels = Some(labels(nodes)).filter(|labels| labels.len() > 1)?;
        let ends = labels.iter().skip(1).map(|&(at, _)| at).chain([nodes.len()]);
        let row = |(&(at, number), end): (&(usize, u32), usize)| Row {
            label: Some(number),
            source: nodes[at].source,
            cells: &nodes[at + 1..end],
        };
        let (first, _) = labels[0];
        let style = if nodes[first].number().is_some() { Style::Keys } else { Style::Labels };
        let rows = labels.iter().zip(ends).map(row).collect_vec();
        // Any further list is a floor that has lost its label.
        let lists = |cells: &[Node]| {
            cells.iter().filter_map(Node::list).filter(|list| !are_numbers(list)).count()
        };
        let is_whole = lists(&nodes[..first]) == 0 && rows.iter().all(|row| lists(row.cells) <= 1);
        is_whole.then(|| Self::new(style, rows))?.beside([&nodes[..first]])
    }

    /// `value = {item ":" number}`, perhaps with the elevator.
    fn by_item(nodes: &'n [Node<'a>]) -> Option<Self> {
        let mut floors = Self::new(Style::ByItem, Vec::new());
        let mut leaves = leaves(nodes);
        while let Some(leaf) = leaves.next() {
            let cells = std::slice::from_ref(leaf);
            if matches!(leaf.value, Value::ElevatorAt(_)) {
                floors.beside.push(cells);
                continue;
            }
            let floor =
                leaves.next().filter(|_| matches!(leaf.value, Value::Item(_) | Value::Elevator))?;
            floors.rows.push(Row { label: Some(floor.number()?), source: floor.source, cells });
        }
        Some(floors).filter(|floors| floors.rows.len() > 1)
    }

    /// `value = {"[" cells "]"}`. A list of nothing but numbers is no floor.
    fn lists(nodes: &'n [Node<'a>]) -> Option<Self> {
        let is_floor = |node: &&Node| node.list().is_some_and(|cells| !are_numbers(cells));
        let (floors, others): (Vec<_>, Vec<_>) = nodes.iter().partition(is_floor);
        let row = |node: &'n Node<'a>| Row {
            label: None,
            source: node.source,
            cells: node.list().unwrap_or_default(),
        };
        let rows = Some(floors.into_iter().map(row).collect_vec()).filter(|rows| rows.len() > 1)?;
        Self::new(Style::Lists, rows).beside(others.into_iter().map(std::slice::from_ref))
    }

    /// `value = cells {("|" | ";") cells}`. Bars may also frame the floors, or set a number apart.
    fn between_bars(nodes: &'n [Node<'a>], height: usize) -> Option<Self> {
        let bar = ['|', ';', '/']
            .into_iter()
            .find_map(|bar| nodes.iter().find(|node| node.value == Value::Bar(bar)))?;
        let stretches = nodes.split(|node| node.value == bar.value);
        let (numbers, mut stretches): (Vec<_>, Vec<_>) =
            stretches.partition(|cells| are_numbers(cells));
        if stretches.len() > height
            && stretches[0].is_empty()
            && stretches[stretches.len() - 1].is_empty()
        {
            stretches.pop();
            stretches.remove(0);
        }
        let filled = stretches.iter().filter(|cells| has_items(cells)).count();
        let row = |cells: &'n [Node<'a>]| Row {
            label: None,
            source: cells.first().unwrap_or(bar).source,
            cells,
        };
        let floors = Self::new(Style::Bars, stretches.into_iter().map(row).collect());
        Some(floors).filter(|floors| filled > 1 || floors.rows.len() >= height)?.beside(numbers)
    }
}

/// The index and the number of each label among the `nodes`. Beside labels, `3:` counts steps.
fn labels(nodes: &[Node]) -> Vec<(usize, u32)> {
    let has_labels = nodes.iter().any(|node| matches!(node.value, Value::Label(_)));
    let label = |(at, node): (usize, &Node)| match node.value {
        Value::Label(number) => Some((at, number)),
        Value::Key(number) if !has_labels => Some((at, number)),
        _ => None,
    };
    nodes.iter().enumerate().filter_map(label).collect()
}

/// Whether a `leaf` may stand in a floor.
pub(super) fn is_cell(leaf: &Node) -> bool {
    match leaf.value {
        Value::Item(item) => !item.is_plain_english(),
        Value::Elevator | Value::ElevatorAt(_) | Value::Vacant | Value::Bar(_) | Value::Field => {
            true
        }
        _ => leaf.is_word(&FILLERS),
    }
}

/// Whether the `nodes` have a number, and neither an item nor a mark for the elevator.
fn are_numbers(nodes: &[Node]) -> bool {
    !leaves(nodes).any(|leaf| matches!(leaf.value, Value::Item(_) | Value::Elevator))
        && leaves(nodes)
            .any(|leaf| leaf.number().is_some() || matches!(leaf.value, Value::ElevatorAt(_)))
}
