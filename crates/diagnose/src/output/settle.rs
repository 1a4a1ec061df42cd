//! Settles how each part's answer is read, from the first runs.
//!
//! 1. The first number after the name of a part is that part's answer, whatever its value, unless
//!    another number on its line is right more often.
//! 2. Otherwise the answers are the numbers that follow the right ones from puzzle to puzzle, if
//!    there are no more of those than there are parts.
//! 3. Otherwise the user is asked for `--answer`, since a guess could misjudge the solver.

use itertools::Itertools;
use regex::Regex;
use rtg_cli::process::Stream;
use rtg_core::Part;
use rtg_mistakes::Case;

use super::columns::{Column, all_columns, columns};
use super::numbers::Value;
use super::selector::{Nth, Selector, matches};
use super::transcript::{Printout, shown};

const SAME_FOR_BOTH: &str = "it prints the same number for both parts. If it needs a maze that is split already, name that file with --split-file; to judge it as it is, give --answer for both parts.";

/// A run that serves to find out how to drive the solver.
pub struct Probe<'a> {
    pub case: &'a Case,
    pub printout: Printout,
}

/// What is wanted of one part.
pub struct Request<'a> {
    pub part: Part,
    /// Its `--answer`, if one was given.
    pub pattern: Option<&'a Regex>,
    /// Its `--nth`, if one was given.
    pub nth: Option<Nth>,
}

/// What the first runs show about one part.
#[derive(Debug)]
pub enum Settled {
    /// Its answer is read with this selector.
    Read(Selector),
    /// Something may be its answer, but it cannot be judged, for this reason.
    Unclear(String),
    /// This line may be its answer, but it is the same for each puzzle.
    Constant(String, Value),
    NotPrinted,
}

impl Settled {
    fn constant(column: &Column) -> Self {
        Self::Constant(shown(&column.line), column.first_value())
    }

    pub fn selector(&self) -> Option<&Selector> {
        if let Self::Read(selector) = self { Some(selector) } else { None }
    }
}

/// What the `probes` show about each of the `requests`. Standard error is read only if nothing on
/// standard output can be an answer.
pub fn settle(probes: &[Probe], requests: &[Request]) -> Vec<Settled> {
    let on_output = Chooser::new(probes, Stream::Output).settle(requests);
    if on_output.iter().any(|settled| matches!(settled, Settled::Read(_) | Settled::Unclear(_))) {
        return on_output;
    }
    let on_error = Chooser::new(probes, Stream::Error).settle(requests);
    if on_error.iter().any(|settled| settled.selector().is_some()) { on_error } else { on_output }
}

/// The flags that state those `selectors`.
pub fn flags(selectors: &[(Part, Selector)]) -> String {
    let needs_nth = selectors.iter().any(|(_, selector)| selector.nth != Nth::Last);
    let of_one = |(_, selector): &(Part, Selector)| {
        let nth = if needs_nth { format!(" --nth {}", selector.nth) } else { String::new() };
        format!("--answer {}{nth}", quoted(selector.pattern.as_str()))
    };
    let part = if let [(Part::Two, _)] = selectors { "--part 2 " } else { "" };
    format!("{part}{}", selectors.iter().map(of_one).join(" "))
}

/// A `word` as it is typed into a shell, which takes an apostrophe only outside the quotes.
pub fn quoted(word: &str) -> String {
    format!("'{}'", rtg_core::escape(word).replace('\'', r"'\''"))
}

/// Chooses each part's answer from among the columns of one stream.
struct Chooser<'a> {
    probes: &'a [Probe<'a>],
    stream: Stream,
    runs: Vec<&'a Printout>,
    columns: Vec<Column>,
}

impl<'a> Chooser<'a> {
    fn new(probes: &'a [Probe], stream: Stream) -> Self {
        let runs = probes.iter().map(|probe| &probe.printout).collect_vec();
        let mut columns = all_columns(&runs, stream);
        // The numbers in a traceback are no answers.
        let has_crashed = runs.iter().any(|run| run.crash().is_some());
        columns.retain(|column| stream == Stream::Output || !has_crashed || column.label.is_some());
        Self { probes, stream, runs, columns }
    }

    fn settle(&self, requests: &[Request]) -> Vec<Settled> {
        let settle_one = |request: &Request| match request.pattern {
            Some(pattern) => self.by_flag(request, pattern),
            None => self.by_label(request.part).unwrap_or_else(|| self.by_values(request.part)),
        };
        requests.iter().map(settle_one).collect()
    }

    /// Without `--nth`, a pattern that always matches twice gives the two parts in order, and any
    /// other gives its last match.
    fn by_flag(&self, request: &Request, pattern: &Regex) -> Settled {
        let found = columns(pattern, &self.runs, self.stream);
        let varying = found.iter().filter(|column| column.varies()).collect_vec();
        let column = match varying[..] {
            [first, _] if request.part == Part::One && found.len() == 2 => Some(first),
            [] => return found.last().map_or(Settled::NotPrinted, |column| self.accept(column)),
            _ => varying.last().copied(),
        };
        let matches_once =
            self.runs.iter().all(|run| matches(pattern, run, self.stream).len() <= 1);
        let nth = request.nth.or(column.map(|column| column.selector.nth)).unwrap_or(Nth::Last);
        Settled::Read(Selector { stream: self.stream, pattern: pattern.clone(), nth, matches_once })
    }

    /// It is `None` if no number has the label of that `part`.
    fn by_label(&self, part: Part) -> Option<Settled> {
        if let Some(rival) = self.rival(part) {
            return Some(self.doubt(&[rival], part));
        }
        let mut varying = distinct(self.labelled(part).filter(|column| column.varies()));
        if varying.len() > 1 && varying.iter().any(|column| self.is_plausible(column, part)) {
            varying.retain(|column| self.is_plausible(column, part));
        }
        let repeats_part_one =
            |column| self.labelled(Part::One).any(|first| first.has_the_values_of(column));
        Some(match varying[..] {
            [] if self.has_labelled_answer(part.other()) => {
                self.accept(self.labelled(part).last()?)
            }
            [] => return None,
            [only] if part == Part::Two && repeats_part_one(only) => {
                Settled::Unclear(SAME_FOR_BOTH.to_owned())
            }
            [only] => self.accept(only),
            _ => self.doubt(&varying, part),
        })
    }

    /// A number without a label that fits `part` better than the labelled one on its line, as the 31
    /// does in `Part 1 (5 pairs): 31`.
    fn rival(&self, part: Part) -> Option<&Column> {
        let labelled = self.labelled(part).max_by_key(|column| self.exact_answers(column, part))?;
        self.columns.iter().find(|column| {
            column.label.is_none()
                && column.line == labelled.line
                && column.varies()
                && self.is_plausible(column, part)
                && self.exact_answers(column, part) > self.exact_answers(labelled, part)
        })
    }

    fn labelled(&self, part: Part) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.label == Some(part))
    }

    fn has_labelled_answer(&self, part: Part) -> bool {
        self.labelled(part).any(Column::varies)
    }

    /// A column is an answer if it varies. So is one that never finds a plan, once the other part's
    /// answer has shown that the solver reads its puzzle.
    fn accept(&self, column: &Column) -> Settled {
        let is_read = self.has_labelled_answer(Part::One) || self.has_labelled_answer(Part::Two);
        if column.varies() || (column.first_value().is_none() && is_read) {
            Settled::Read(column.selector.clone())
        } else {
            Settled::constant(column)
        }
    }

    /// The numbers that vary, and are not labelled as the other `part`. Those that are printed a
    /// fixed number of times go before the last of many, which may be progress.
    fn varying(&self, part: Part) -> Vec<&Column> {
        let is_taken = |column: &&Column| {
            self.labelled(part.other()).any(|other| other.has_the_values_of(column))
        };
        let free = self.columns.iter().filter(|column| column.varies() && !is_taken(column));
        let is_near = |column: &&Column| {
            self.is_plausible(column, part) || self.is_plausible(column, part.other())
        };
        let (steady, unsteady): (Vec<_>, Vec<_>) = free.partition(|column| column.is_steady);
        let has_steady_answer = steady.iter().any(is_near) || unsteady.is_empty();
        distinct(if has_steady_answer { steady } else { unsteady })
    }

    fn by_values(&self, part: Part) -> Settled {
        let other = part.other();
        let varying = self.varying(part);
        let is_other_labelled = self.has_labelled_answer(other);
        let is_near = |column: &&Column| {
            self.is_plausible(column, part)
                || (!is_other_labelled && self.is_plausible(column, other))
        };
        let near = varying.iter().copied().filter(is_near).collect_vec();
        let fit = |column, part| {
            (self.exact_answers(column, part), self.near_answers(column, part), part == Part::One)
        };
        let column = match near[..] {
            [] if varying.is_empty() || is_other_labelled => {
                return self.constant(part, !is_other_labelled);
            }
            [] => return self.doubt(&varying, part),
            // A lone number belongs to the part that it fits better. One after it may be a wrong part 2.
            [only] if !is_other_labelled && fit(only, other) > fit(only, part) => {
                let last = varying
                    .last()
                    .filter(|last| part == Part::Two && !last.has_the_values_of(only));
                return last
                    .map_or_else(|| self.constant(part, false), |last| self.doubt(&[last], part));
            }
            [only] => only,
            [first, second] if !is_other_labelled => {
                if part == Part::One {
                    first
                } else {
                    second
                }
            }
            _ => return self.doubt(&near, part),
        };
        if self.is_plausible(column, part) {
            self.accept(column)
        } else {
            self.doubt(&[column], part)
        }
    }

    /// A number that would be the answer to `part`, if only it depended on the puzzle. Unless it
    /// `is_alone`, a constant number is a heading or a test, but a constant `None` is not.
    fn constant(&self, part: Part, is_alone: bool) -> Settled {
        let constants = self.columns.iter().filter(|column| !column.varies() && column.is_steady);
        let mut own = constants.filter(|column| column.label != Some(part.other()));
        own.rfind(|column| is_alone || column.values().all(|value| value == Some(None)))
            .map_or(Settled::NotPrinted, Settled::constant)
    }

    /// Asks which of the `candidates` is the answer, with the flag for the one that is most often right.
    fn doubt(&self, candidates: &[&Column], part: Part) -> Settled {
        let all = self.columns.iter().chain(candidates.iter().copied());
        let best = all.max_by_key(|column| self.exact_answers(column, part));
        best.map_or(Settled::NotPrinted, |best| {
            let flags = flags(&[(part, best.selector.clone())]);
            Settled::Unclear(format!(
                "it is unclear which number is the answer to part {part}. If `{}` holds that answer, give {flags}.",
                shown(&best.line)
            ))
        })
    }

    /// Whether half of the numbers in `column` or more could be meant as answers to `part`.
    fn is_plausible(&self, column: &Column, part: Part) -> bool {
        2 * self.near_answers(column, part) >= column.values().flatten().flatten().count().max(1)
    }

    fn exact_answers(&self, column: &Column, part: Part) -> usize {
        let expected =
            self.probes.iter().map(|probe| probe.case.part(part).map(|answers| answers.expected));
        column.values().zip(expected).filter(|(value, expected)| value == expected).count()
    }

    fn near_answers(&self, column: &Column, part: Part) -> usize {
        let pairs = column.values().zip(self.probes);
        let pairs = pairs.filter_map(|(value, probe)| value.flatten().zip(probe.case.part(part)));
        pairs.filter(|&(steps, answers)| answers.is_near(steps)).count()
    }
}

/// The `columns` without those that only repeat an earlier one's values.
fn distinct<'a>(columns: impl IntoIterator<Item = &'a Column>) -> Vec<&'a Column> {
    columns.into_iter().unique_by(|column| column.values().collect_vec()).collect()
}
