//! Settles how each part's answer is read, from the first runs.
//!
//! A number that is labelled as a part's answer is that answer, whatever its value. Without labels,
//! position decides: the first number that depends on the puzzle is part 1, and the second is part
//! 2. Position can mislead, so such a number is accepted only if it is near the right answers. If
//! that leaves any doubt, the user is asked for `--answer`, since a guess could misjudge the
//! solver.

use itertools::Itertools;
use regex::Regex;
use rtg_core::Part;
use rtg_mistakes::Case;

use super::columns::{Column, all_columns, columns};
use super::numbers::{Role, Value};
use super::selector::{Nth, Selector, matches};
use super::transcript::{Printout, Stream, shown};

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
    let on_output = Chooser::new(probes, requests, Stream::Output).settle();
    if on_output.iter().any(|settled| matches!(settled, Settled::Read(_) | Settled::Unclear(_))) {
        return on_output;
    }
    let on_error = Chooser::new(probes, requests, Stream::Error).settle();
    if on_error.iter().any(|settled| settled.selector().is_some()) { on_error } else { on_output }
}

/// The flags that state those `selectors`.
pub fn flags(selectors: &[(Part, Selector)]) -> String {
    let needs_nth = selectors.iter().any(|(_, selector)| selector.nth != Nth::Last);
    let of_one = |(_, selector): &(Part, Selector)| {
        let nth = if needs_nth { format!(" --nth {}", selector.nth) } else { String::new() };
        let pattern = rtg_core::escape(selector.pattern.as_str()).to_string();
        // A shell takes an apostrophe only outside the quotes.
        format!("--answer '{}'{nth}", pattern.replace('\'', r"'\''"))
    };
    let part = if let [(Part::Two, _)] = selectors { "--part 2 " } else { "" };
    format!("{part}{}", selectors.iter().map(of_one).join(" "))
}

/// Chooses each part's answer from among the columns of one stream.
struct Chooser<'a> {
    probes: &'a [Probe<'a>],
    requests: &'a [Request<'a>],
    stream: Stream,
    runs: Vec<&'a Printout>,
    columns: Vec<Column>,
}

impl<'a> Chooser<'a> {
    fn new(probes: &'a [Probe], requests: &'a [Request], stream: Stream) -> Self {
        let runs = probes.iter().map(|probe| &probe.printout).collect_vec();
        let mut columns = all_columns(&runs, stream);
        // The numbers in a traceback are no answers.
        let has_crashed = runs.iter().any(|run| run.crash().is_some());
        columns.retain(|column| {
            stream == Stream::Output || !has_crashed || matches!(column.role, Role::Labelled(_))
        });
        Self { probes, requests, stream, runs, columns }
    }

    fn settle(&self) -> Vec<Settled> {
        let settle_one = |request: &Request| match request.pattern {
            Some(pattern) => self.by_flag(request, pattern),
            None => self.by_label(request.part).unwrap_or_else(|| self.by_position(request.part)),
        };
        self.requests.iter().map(settle_one).collect()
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

    /// It is `None` if the labels leave the matter to [`by_position`](Self::by_position).
    fn by_label(&self, part: Part) -> Option<Settled> {
        let varying = distinct(self.labelled(part).filter(|column| column.varies()));
        let repeats_part_one =
            |column| self.labelled(Part::One).any(|first| first.has_the_values_of(column));
        Some(match varying[..] {
            [] if self.unlabelled().is_empty() || self.has_any_labelled_answer() => {
                self.accept(self.labelled(part).last()?)
            }
            [] => return None,
            [only] if part == Part::Two && repeats_part_one(only) => {
                Settled::Unclear(SAME_FOR_BOTH.to_owned())
            }
            [only] => self.accept(only),
            _ => self.ambiguity(&varying, part),
        })
    }

    fn labelled(&self, part: Part) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.role == Role::Labelled(part))
    }

    fn has_labelled_answer(&self, part: Part) -> bool {
        self.labelled(part).any(Column::varies)
    }

    fn has_any_labelled_answer(&self) -> bool {
        self.has_labelled_answer(Part::One) || self.has_labelled_answer(Part::Two)
    }

    /// A column is an answer if it varies. So is one that never finds a plan, once the other part's
    /// answer has shown that the solver reads its puzzle.
    fn accept(&self, column: &Column) -> Settled {
        if column.varies() || (column.first_value().is_none() && self.has_any_labelled_answer()) {
            Settled::Read(column.selector.clone())
        } else {
            Settled::constant(column)
        }
    }

    /// The likeliest of the numbers that vary and have no label of a part that is wanted.
    fn unlabelled(&self) -> Vec<&Column> {
        let is_wanted = |part| self.requests.iter().any(|request| request.part == part);
        let is_claimed = |column: &Column| matches!(column.role, Role::Labelled(part) if is_wanted(part) || part == Part::Two);
        let repeats_a_claimed = |column: &Column| {
            self.columns.iter().any(|other| is_claimed(other) && other.has_the_values_of(column))
        };
        let free =
            self.columns.iter().filter(|column| column.varies() && !repeats_a_claimed(column));
        let doubt = |column: &&Column| (!column.is_steady, column.role == Role::Unknown);
        let mut likeliest = distinct(free.clone().min_set_by_key(doubt));
        // A second answer may be worded less clearly than the first.
        if let [only] = likeliest[..] {
            let later = free.skip_while(|column| !std::ptr::eq(*column, only)).skip(1);
            let is_second = |column: &&Column| {
                column.is_steady
                    && self.is_plausible(column, Part::Two)
                    && !column.has_the_values_of(only)
            };
            likeliest.extend(later.filter(is_second));
        }
        let worded =
            likeliest.iter().copied().filter(|column| column.role == Role::Answer).collect_vec();
        if likeliest.len() > 2 && !worded.is_empty() { worded } else { likeliest }
    }

    fn by_position(&self, part: Part) -> Settled {
        let candidates = self.unlabelled();
        let other = part.other();
        let is_other_labelled = self.has_labelled_answer(other) && self.requests.len() == 2;
        let fit = |column, part| {
            (self.exact_answers(column, part), self.near_answers(column, part), part == Part::One)
        };
        let column = match candidates[..] {
            [] => return self.constant(part),
            // Beside a labelled answer, a number that fits no answer is just more output.
            _ if is_other_labelled
                && !candidates.iter().any(|column| self.is_plausible(column, part)) =>
            {
                return Settled::NotPrinted;
            }
            // A lone number belongs to the part that it fits better.
            [only] if self.is_plausible(only, other) && fit(only, other) > fit(only, part) => {
                return self.constant(part);
            }
            [only] => only,
            [first, _] if !is_other_labelled && part == Part::One => first,
            [_, second] if !is_other_labelled => second,
            _ => return self.ambiguity(&candidates, part),
        };
        if self.is_plausible(column, part) {
            return Settled::Read(column.selector.clone());
        }
        let line = shown(&column.line);
        let advice = self.advice(column, part);
        Settled::Unclear(format!(
            "`{line}` stands where part {part} would, but has no label and is far from the right answer. {advice}"
        ))
    }

    /// A flag to try for `part`: that of the column which is most often right, or else of this one.
    fn advice(&self, column: &Column, part: Part) -> String {
        let columns = self.columns.iter().chain([column]);
        let best = columns.max_by_key(|column| self.exact_answers(column, part)).unwrap_or(column);
        let flags = flags(&[(part, best.selector.clone())]);
        format!("If `{}` holds that answer, give {flags}.", shown(&best.line))
    }

    /// A number that would be the answer to `part`, if only it depended on the puzzle.
    fn constant(&self, part: Part) -> Settled {
        let other = part.other();
        let has_other_answer =
            self.columns.iter().any(|column| column.varies() && self.is_plausible(column, other));
        let constants = self.columns.iter().filter(|column| !column.varies() && column.is_steady);
        constants
            .filter(|column| matches!(column.role, Role::Answer | Role::Bare))
            // Beside a real answer, a constant number is a heading or a test. A constant `None` is
            // not.
            .find(|column| !has_other_answer || column.values().all(|value| value == Some(None)))
            .map_or(Settled::NotPrinted, Settled::constant)
    }

    fn ambiguity(&self, candidates: &[&Column], part: Part) -> Settled {
        let quoted = candidates.iter().map(|column| format!("`{}`", shown(&column.line)));
        let lines = quoted.dedup().take(4).join(", ");
        let advice = candidates.last().map(|column| self.advice(column, part)).unwrap_or_default();
        Settled::Unclear(format!(
            "several numbers could be the answer to part {part}, in {lines}. {advice}"
        ))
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

    /// How many numbers in `column` are close to the right answer, or are what a known mistake
    /// gives.
    fn near_answers(&self, column: &Column, part: Part) -> usize {
        let is_near = |(value, probe): (Option<Value>, &Probe)| {
            let (steps, answers) = value.flatten().zip(probe.case.part(part))?;
            let right = answers.expected?;
            (answers.is_predicted(steps) || steps.abs_diff(right) <= 2.max(right / 4)).then_some(())
        };
        column.values().zip(self.probes).filter_map(is_near).count()
    }
}

/// The `columns` without those that only repeat an earlier one's values.
fn distinct<'a>(columns: impl IntoIterator<Item = &'a Column>) -> Vec<&'a Column> {
    columns.into_iter().unique_by(|column| column.values().collect_vec()).collect()
}
