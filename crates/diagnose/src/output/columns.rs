//! A *column* holds the numbers that stand in the same place in each of the first runs, as in a
//! table with a row for each run. Nothing here looks at a right answer.

use itertools::Itertools;
use regex::Regex;
use rtg_cli::process::Stream;
use rtg_core::Part;

use super::numbers::{Value, numbers};
use super::selector::{Match, Nth, Selector, matches};
use super::transcript::{Ending, Printout};

/// Of a run with more numbers, only this many of the last are looked at.
const MOST_NUMBERS: usize = 30;
/// A pattern with more matches in a run finds progress, not answers.
const MOST_ANSWERS: usize = 4;

/// The place of a number in one run, and its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Occurrence {
    /// The index of its line, and its offset there.
    pub place: (usize, usize),
    pub value: Value,
}

/// What one selector finds in each of the first runs.
pub struct Column {
    pub selector: Selector,
    /// Whether it could be an answer, and is not a time or the like.
    is_number: bool,
    /// The part whose name it follows.
    pub label: Option<Part>,
    /// Whether the pattern has the same number of matches in each run that has any.
    pub is_steady: bool,
    pub occurrences: Vec<Option<Occurrence>>,
    /// The first line that it was found on.
    pub line: String,
}

impl Column {
    /// Its value in each run, if that run has it.
    pub fn values(&self) -> impl Iterator<Item = Option<Value>> + Clone {
        self.occurrences.iter().map(|in_run| in_run.map(|found| found.value))
    }

    /// Its value in the first run that has one. That is `None` if it is no plan.
    pub fn first_value(&self) -> Value {
        self.values().flatten().next().flatten()
    }

    pub fn has_the_values_of(&self, other: &Self) -> bool {
        self.values().eq(other.values())
    }

    /// Whether it depends on the puzzle, as an answer must.
    pub fn varies(&self) -> bool {
        let mut numbers = self.values().map(Option::flatten);
        let is_constant =
            numbers.clone().flatten().nth(1).is_some() && numbers.clone().flatten().all_equal();
        !is_constant && !numbers.all_equal()
    }

    /// Whether the `other` column finds all the numbers that this one does.
    fn is_within(&self, other: &Self) -> bool {
        self.occurrences
            .iter()
            .zip(&other.occurrences)
            .all(|(own, other)| own.is_none() || own == other)
    }
}

/// Every column on one `stream` of the `runs`, in the order in which they are printed.
pub fn all_columns(runs: &[&Printout], stream: Stream) -> Vec<Column> {
    let ranked = runs.iter().flat_map(|run| ranked_patterns(run, stream));
    let patterns = ranked.sorted_by_key(|&(rank, _)| rank).map(|(_, pattern)| pattern).unique();
    let mut found = patterns
        .flat_map(|pattern| Regex::new(&pattern))
        .flat_map(|pattern| columns(&pattern, runs, stream))
        .collect_vec();
    found.retain(|column| column.is_number);
    // Of the columns that find the same numbers, the one that is kept finds them in the most runs,
    // and then has the most particular pattern.
    found.sort_by_key(|column| std::cmp::Reverse(column.occurrences.iter().flatten().count()));
    let mut kept: Vec<Column> = Vec::new();
    for column in found {
        if !kept.iter().any(|other| column.is_within(other)) {
            kept.push(column);
        }
    }
    kept.sort_by_key(|column| column.occurrences.iter().flatten().next().map(|found| found.place));
    kept
}

/// The patterns that find the last numbers of a `run`. The most particular for a number has rank 0.
fn ranked_patterns(run: &Printout, stream: Stream) -> Vec<(usize, String)> {
    let all = run.stream(stream).lines().flat_map(numbers);
    let (labelled, others): (Vec<_>, Vec<_>) = all.partition(|number| number.label.is_some());
    let chosen = labelled.iter().tail(MOST_NUMBERS).chain(others.iter().tail(MOST_NUMBERS));
    chosen.flat_map(|number| number.patterns().into_iter().enumerate()).collect()
}

/// The columns of one `pattern`: one for each match if their number is steady, or else the last.
pub fn columns(pattern: &Regex, runs: &[&Printout], stream: Stream) -> Vec<Column> {
    let found = runs.iter().map(|run| matches(pattern, run, stream)).collect_vec();
    let most = found.iter().map(Vec::len).max().unwrap_or(0);
    let matching = runs.iter().zip(&found).filter(|(_, found)| !found.is_empty());
    let has_finished = matching.clone().any(|(run, _)| run.ending == Ending::Finished);
    // A run that did not finish may lack some matches, so it counts only if none finished.
    let mut counted = matching.filter(|(run, _)| !has_finished || run.ending == Ending::Finished);
    let is_steady = most <= MOST_ANSWERS && counted.all(|(_, found)| found.len() == most);
    let label = |found: &Match| {
        let number = numbers(found.line).into_iter().find(|number| number.place == found.place)?;
        Some(number.label.map(|(part, _)| part))
    };
    let is_labelled =
        most == 1 && found.iter().flatten().all(|found| label(found).flatten().is_some());
    let of = has_finished.then_some(most);
    let choices = if !is_steady || is_labelled || of == Some(1) {
        vec![Nth::Last]
    } else {
        (0..most).map(|index| Nth::At { index, of }).collect()
    };
    let column = |nth| {
        let chosen = found.iter().map(|found| {
            if let Nth::At { index, .. } = nth { found.get(index) } else { found.last() }
        });
        let first = chosen.clone().flatten().next()?;
        let occurrence = |found: &Match| Occurrence {
            place: (found.line_index, found.place.start),
            value: found.value,
        };
        Some(Column {
            selector: Selector { stream, pattern: pattern.clone(), nth, matches_once: most == 1 },
            is_number: label(first).is_some(),
            label: label(first).flatten(),
            is_steady,
            occurrences: chosen.map(|found| found.map(occurrence)).collect(),
            line: first.line.to_owned(),
        })
    };
    choices.into_iter().filter_map(column).collect()
}
