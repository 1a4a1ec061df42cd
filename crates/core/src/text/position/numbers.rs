//! Finds the shape of a position that is all numbers. Brackets and bars are structure, so
//! `(1,1) (2,1)` is two pairs and never four numbers.

use std::ops::Range;

use itertools::Itertools;

use super::value::{Node, Value, leaves};

/// How some numbers that stand together are grouped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grouping {
    /// `1, 1, 2, 3`.
    Flat,
    /// `(1, 1), (2, 3)`.
    Twos,
    /// `[1, 2, 2], [1, 3, 3]`.
    Halves,
}

/// The numbers on a line.
#[derive(Clone, Default)]
pub struct Numbers {
    /// The number in `E2`.
    pub elevator: Option<u32>,
    pub values: Vec<u32>,
    /// Each stretch of the `values` that stands together, by its indices.
    pub runs: Vec<(Grouping, Range<usize>)>,
    /// Whether the line is in the format `pairs`, as our own programs print it.
    pub is_dumped: bool,
}

/// A pair of floors, and how often it comes.
pub(crate) type RepeatedPair = ([u32; 2], u32);

/// `pairs = {"(" number "," number ")" ["x" number]}`. The error is the first node that is no pair.
pub(crate) fn pairs<'n, 'a>(nodes: &'n [Node<'a>]) -> Result<Vec<RepeatedPair>, &'n Node<'a>> {
    let mut nodes = nodes.iter().peekable();
    let mut pairs = Vec::new();
    while let Some(node) = nodes.next() {
        let floors = node.list().and_then(plain_numbers).and_then(|floors| floors.try_into().ok());
        let times = match nodes.next_if(|next| matches!(next.value, Value::Times(1..))) {
            Some(&Node { value: Value::Times(times), .. }) => times,
            _ => 1,
        };
        pairs.push((floors.ok_or(node)?, times));
    }
    Ok(pairs)
}

/// The numbers in the `nodes`, if they are one or more numbers and nothing else.
fn plain_numbers(nodes: &[Node]) -> Option<Vec<u32>> {
    nodes.iter().map(Node::number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

impl Numbers {
    /// The numbers in the `nodes` of a line, unless it has something else that would matter. A pair
    /// like `(1,1)x999999999` is repeated only until there are more than `most` values.
    pub fn of(nodes: &[Node], most: usize) -> Option<Self> {
        if let [Node { value: Value::ElevatorAt(elevator), .. }, rest @ ..] = nodes
            && let Ok(pairs) = pairs(rest)
        {
            let each = pairs
                .into_iter()
                .flat_map(|(floors, times)| std::iter::repeat_n(floors, times as usize));
            let values = each.take(most / 2 + 1).flatten().collect_vec();
            let runs = vec![(Grouping::Twos, 0..values.len())];
            return Some(Self { elevator: Some(*elevator), values, runs, is_dumped: true });
        }
        let mut numbers = Self::default();
        for leaf in leaves(nodes) {
            match leaf.value {
                Value::ElevatorAt(floor) if numbers.elevator.is_none() => {
                    numbers.elevator = Some(floor)
                }
                Value::Number(_)
                | Value::Key(_)
                | Value::Word
                | Value::Field
                | Value::Vacant
                | Value::Bar(_) => {}
                _ => return None,
            }
        }
        numbers.add(nodes);
        Some(numbers)
    }

    /// Adds the `nodes` of one list. Each stretch between its bars counts as a list in it.
    fn add(&mut self, nodes: &[Node]) {
        let mut bars = [';', '|', '/'].into_iter().map(Value::Bar);
        if let Some(bar) = bars.find(|bar| nodes.iter().any(|node| node.value == *bar)) {
            let stretches = nodes.split(|node| node.value == bar);
            return self.add_lists(stretches.filter(|stretch| !stretch.is_empty()));
        }
        let named = nodes.iter().filter(|node| node.value != Value::Field);
        for (kind, chunk) in
            &named.chunk_by(|node| (node.number().is_some(), node.list().is_some()))
        {
            let start = self.values.len();
            if kind == (true, false) {
                self.values.extend(chunk.filter_map(Node::number));
                self.runs.push((Grouping::Flat, start..self.values.len()));
            } else {
                self.add_lists(chunk.filter_map(Node::list));
            }
        }
    }

    /// Adds `lists` that stand side by side. Neighbours with equally many numbers make one run.
    fn add_lists<'n, 'a: 'n>(&mut self, lists: impl Iterator<Item = &'n [Node<'a>]>) {
        let length = |list: &&[Node]| {
            let mut nodes = list.iter().filter(|node| node.value != Value::Field);
            nodes.try_fold(0, |count, node| node.number().map(|_| count + 1))
        };
        for (length, alike) in &lists.chunk_by(length) {
            let start = self.values.len();
            let runs_before = self.runs.len();
            let count = alike.map(|list| self.add(list)).count();
            if length.is_some() && count > 1 {
                self.runs.truncate(runs_before);
            }
            let run = start..self.values.len();
            self.runs.extend((length == Some(2)).then(|| (Grouping::Twos, run.clone())));
            self.runs.extend((length.is_some() && count == 2).then_some((Grouping::Halves, run)));
        }
    }
}
