//! Learns where a solver prints each part's answer, from a few runs on puzzles with known answers.
//!
//! Every way to describe a number is a candidate, and its values in the probes are set against the
//! answers. Taking a timing or a count of states for the answer would call a right solver wrong.
//! So a candidate that is not simply right needs more in its favour: it must match a known mistake
//! throughout, or be near the answers and be labelled like one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use regex::Regex;
use rtg_core::{Part, PuzzleKind};
use rtg_diagnosis::Case;

use super::numbers::{Context, Number, Value, numbers, template};
use super::slot::{Position, Selector, Slot};
use super::transcript::{Ending, LINES_AT_EACH_END, Printout, Stream};

/// An answer is taken to be within this factor of the right one.
const NEAR: u32 = 3;
const ANSWER_WORDS: [&str; 12] = [
    "answer", "result", "solution", "steps", "moves", "shortest", "minimum", "min", "fewest",
    "best", "distance", "cost",
];
/// After a number, these make it a time or a count.
const UNITS: [&str; 13] = [
    "ms",
    "s",
    "us",
    "ns",
    "sec",
    "secs",
    "seconds",
    "millis",
    "milliseconds",
    "microseconds",
    "states",
    "nodes",
    "iterations",
];
/// And so do these before it.
const OTHER_LABELS: [&str; 12] = [
    "time",
    "took",
    "elapsed",
    "runtime",
    "states",
    "nodes",
    "visited",
    "seen",
    "explored",
    "expanded",
    "queue",
    "iterations",
];

/// A run on a case whose answers are known.
pub struct Probe<'a> {
    pub case: &'a Case,
    pub printout: Printout,
}

/// Where one part's answer stands.
pub struct Learnt {
    pub part: Part,
    pub slot: Slot,
    /// A line from which it was read.
    pub line: String,
}

/// What the words round a number say that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    Part(Part),
    /// An answer; or nothing, for a number that stands alone on its line.
    Answer,
    /// A time or a count.
    Other,
    Unknown,
}

/// Why a candidate is taken for an answer, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Right,
    KnownMistake,
    NearAndLabelled,
    /// `--answer` says so.
    Given,
}

#[derive(Clone)]
struct Candidate {
    slot: Slot,
    /// In each probe, unless it is missing there.
    values: Vec<Option<Value>>,
    label: Label,
    line: String,
}

/// The slots of the parts that could be found. `pattern` gives a part's `--answer`.
pub fn learn<'a>(probes: &[Probe], pattern: impl Fn(Part) -> Option<&'a Regex>) -> Vec<Learnt> {
    let by_context = candidates_by_context(probes);
    let find = |part, first: Option<&Candidate>| {
        let by_pattern = pattern(part).map(|pattern| candidates_by_pattern(probes, pattern));
        let candidates = by_pattern.as_ref().unwrap_or(&by_context).iter();
        let untaken = candidates.filter(|candidate| {
            first.is_none_or(|first| {
                first.values != candidate.values || candidate.is_declared_part_two(first, probes)
            })
        });
        let ranked = untaken.filter_map(|candidate| {
            let reason = candidate.reason(part, probes, first)?;
            Some((candidate.rank(reason, part, probes), candidate))
        });
        ranked.min_by(|(a, _), (b, _)| a.cmp(b)).map(|(_, best)| best.clone())
    };
    let first = find(Part::One, None);
    let second = find(Part::Two, first.as_ref());
    let learnt = |(part, found): (_, Option<Candidate>)| Some(found?.into_learnt(part));
    [(Part::One, first), (Part::Two, second)].into_iter().filter_map(learnt).collect()
}

/// The last resort, for a solver that finds no plan for nearly any puzzle: the slot of the only
/// number that it gave. One number proves little, so it has to be both right and labelled like the
/// answer to `part`, unless a `pattern` from `--answer` points at it.
pub fn learn_from_one_answer(
    probes: &[Probe],
    part: Part,
    pattern: Option<&Regex>,
) -> Option<Learnt> {
    let is_convincing = |candidate: &Candidate| {
        [Label::Answer, Label::Part(part)].contains(&candidate.label)
            && candidate.times_right(part, probes) == 1
    };
    let candidates = match pattern {
        Some(pattern) => candidates_by_pattern(probes, pattern),
        None => candidates_by_context(probes).into_iter().filter(is_convincing).collect(),
    };
    let best = candidates
        .into_iter()
        .filter(|candidate| candidate.is_lone_number(probes))
        .min_by_key(|candidate| candidate.rank(Reason::Right, part, probes))?;
    Some(best.into_learnt(part))
}

/// Whether some number that could be an answer differs between the probes, or is missing from
/// some. If none is, more probes will not help.
pub fn shows_a_varying_number(probes: &[Probe]) -> bool {
    let varies = |candidate: &Candidate| {
        candidate.label != Label::Other && (candidate.varies() || candidate.is_lone_number(probes))
    };
    candidates_by_context(probes).iter().any(varies)
}

/// A number that could be an answer, and that the solver printed for every probe.
pub fn constant_number(probes: &[Probe]) -> Option<u32> {
    let is_answer =
        |candidate: &&Candidate| matches!(candidate.label, Label::Part(_) | Label::Answer);
    let constant =
        |candidate: &Candidate| candidate.values.iter().all_equal_value().ok().copied()??;
    candidates_by_context(probes)
        .iter()
        .filter(is_answer)
        .find_map(constant)
        .filter(|_| probes.len() > 1)
}

/// Whether the solver said of every probe that it has no plan.
pub fn never_finds_a_plan(probes: &[Probe]) -> bool {
    let says_no_plan = |candidate: &Candidate| {
        matches!(candidate.label, Label::Part(_) | Label::Answer)
            && candidate.values.iter().all(|value| *value == Some(None))
    };
    candidates_by_context(probes).iter().any(says_no_plan)
}

/// A number in one probe.
struct Found<'a> {
    value: Value,
    label: Label,
    line: &'a str,
}

fn candidates_by_context(probes: &[Probe]) -> Vec<Candidate> {
    let on = |stream| {
        let full_runs = full_runs(probes, stream);
        found_by_context(probes, stream).into_iter().flat_map(move |(context, found)| {
            at_each_position(stream, &Selector::Context(context), &found, probes, &full_runs)
        })
    };
    [Stream::Output, Stream::Error].into_iter().flat_map(on).collect()
}

/// For each context, the numbers that have it in each probe.
fn found_by_context<'a>(
    probes: &'a [Probe],
    stream: Stream,
) -> BTreeMap<Context, Vec<Vec<Found<'a>>>> {
    let mut index: BTreeMap<_, Vec<Vec<_>>> = BTreeMap::new();
    for (nth, probe) in probes.iter().enumerate() {
        for line in probe.printout.stream(stream).lines() {
            for number in numbers(line) {
                for context in number.contexts() {
                    let by_probe = index
                        .entry(context)
                        .or_insert_with(|| probes.iter().map(|_| Vec::new()).collect());
                    by_probe[nth].push(Found { value: number.value, label: label(&number), line });
                }
            }
        }
    }
    index
}

fn candidates_by_pattern(probes: &[Probe], pattern: &Regex) -> Vec<Candidate> {
    let selector = Selector::Pattern(pattern.clone());
    let on = |stream| {
        let part_label =
            |line| numbers(line).iter().map(label).find(|label| matches!(label, Label::Part(_)));
        let found =
            |(value, line)| Found { value, label: part_label(line).unwrap_or(Label::Answer), line };
        let by_probe = probes
            .iter()
            .map(|probe| selector.find(&probe.printout, stream).into_iter().map(found).collect());
        at_each_position(
            stream,
            &selector,
            &by_probe.collect_vec(),
            probes,
            &full_runs(probes, stream),
        )
    };
    [Stream::Output, Stream::Error].into_iter().flat_map(on).collect()
}

/// The probes that show how many numbers a run usually prints on `stream`: those that finished,
/// except for any that printed none, as a failed search often does.
fn full_runs(probes: &[Probe], stream: Stream) -> Vec<usize> {
    let is_full = |Probe { printout, .. }: &Probe| {
        printout.ending == Ending::Finished
            && printout.stream(stream).lines().any(|line| !numbers(line).is_empty())
    };
    probes.iter().positions(is_full).collect()
}

/// The candidates of one `selector`, given what it `found` in each probe.
fn at_each_position(
    stream: Stream,
    selector: &Selector,
    found: &[Vec<Found>],
    probes: &[Probe],
    full_runs: &[usize],
) -> Vec<Candidate> {
    let is_whole = |probe: &Probe| probe.printout.ending == Ending::Finished;
    let counts = full_runs.iter().map(|&nth| found[nth].len());
    let usual_count =
        counts.into_iter().all_equal_value().ok().filter(|&count| count < 2 * LINES_AT_EACH_END);
    let depth = found.iter().map(Vec::len).max().unwrap_or(0).min(LINES_AT_EACH_END);
    let candidate = |position: Position| {
        let is_known = |probe| matches!(position, Position::FromStart(_)) || is_whole(probe);
        let picked = found
            .iter()
            .zip(probes)
            .map(|(found, probe)| position.pick(found).filter(|_| is_known(probe)))
            .collect_vec();
        let &&Found { label, line, .. } = picked.iter().flatten().next()?;
        Some(Candidate {
            slot: Slot { stream, selector: selector.clone(), position, usual_count },
            values: picked.iter().map(|found| found.map(|found| found.value)).collect(),
            label,
            line: line.to_owned(),
        })
    };
    (0..depth)
        .map(Position::FromStart)
        .chain((0..depth).map(Position::FromEnd))
        .filter_map(candidate)
        .collect()
}

fn label(number: &Number) -> Label {
    // `Part 1: 33 (12 ms)` has one answer, so a label reaches no further than the next number.
    let before = || number.words_before().take_while(|&word| word != "#");
    let stands_alone = number.words_before().next().is_none() && number.word_after().is_none();
    if number.word_after().is_some_and(|word| UNITS.contains(&word))
        || before().take(2).any(|word| OTHER_LABELS.contains(&word))
    {
        Label::Other
    } else if let Some(part) = before().find_map(part_named) {
        Label::Part(part)
    } else if before().chain(number.word_after()).any(|word| ANSWER_WORDS.contains(&word))
        || stands_alone
    {
        Label::Answer
    } else {
        Label::Unknown
    }
}

/// The part that a word such as `part1`, `p2` or `two` names.
fn part_named(word: &str) -> Option<Part> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    match (stem, &word[stem.len()..]) {
        ("day", _) => None,
        (_, "1") | ("one" | "first" | "part_one" | "silver", "") => Some(Part::One),
        (_, "2") | ("two" | "second" | "part_two" | "gold", "") => Some(Part::Two),
        _ => None,
    }
}

impl Candidate {
    fn into_learnt(self, part: Part) -> Learnt {
        Learnt { part, slot: self.slot, line: self.line }
    }

    /// Its values with the probes that they come from.
    fn present<'a>(
        &'a self,
        probes: &'a [Probe],
    ) -> impl Iterator<Item = (Value, &'a Case)> + Clone {
        self.values.iter().zip(probes).filter_map(|(value, probe)| Some(((*value)?, probe.case)))
    }

    fn varies(&self) -> bool {
        !self.values.iter().flatten().flatten().all_equal()
    }

    /// Whether it is a number in just one probe, and another probe ended by itself without one. A
    /// solver that ignores its puzzle would have printed the same there.
    fn is_lone_number(&self, probes: &[Probe]) -> bool {
        let gave_up = |(value, probe): (&Option<Value>, &Probe)| {
            value.flatten().is_none()
                && matches!(probe.printout.ending, Ending::Finished | Ending::Crashed(_))
        };
        self.values.iter().flatten().flatten().count() == 1
            && self.values.iter().zip(probes).any(gave_up)
    }

    fn times_right(&self, part: Part, probes: &[Probe]) -> usize {
        self.present(probes)
            .filter(|(value, case)| case.key(part).is_some_and(|key| key.expected == *value))
            .count()
    }

    /// Whether one faulty solver gives every one of its values, and there are three or more.
    fn matches_a_mistake(&self, part: Part, probes: &[Probe]) -> bool {
        let solvers = probes
            .first()
            .and_then(|probe| probe.case.key(part))
            .map_or(0, |key| key.predictions.len());
        let predicts = |solver: usize| {
            self.present(probes).all(|(value, case)| {
                case.key(part).is_some_and(|key| key.predictions.get(solver) == Some(&value))
            })
        };
        self.present(probes).count() >= 3 && (0..solvers).any(predicts)
    }

    /// Its total distance from the answers, unless a value is far off or it has under three.
    fn distance(&self, part: Part, probes: &[Probe]) -> Option<u32> {
        let numbers =
            self.present(probes).filter_map(|(value, case)| value.zip(case.key(part)?.expected));
        let distance = |(steps, right): (u32, u32)| {
            (right / NEAR..=right * NEAR).contains(&steps).then(|| steps.abs_diff(right))
        };
        numbers.clone().map(distance).sum::<Option<_>>().filter(|_| numbers.count() >= 3)
    }

    /// Whether it stands in a line just like that of `other`.
    fn is_printed_like(&self, other: &Self) -> bool {
        template(&self.line) == template(&other.line)
    }

    /// Whether it is labelled as part 2 of a facility, beside a `first` that is labelled as part 1.
    /// Then it counts even if it repeats part 1. For a vault, that may just take a split maze.
    fn is_declared_part_two(&self, first: &Self, probes: &[Probe]) -> bool {
        let is_facility =
            probes.iter().all(|probe| probe.case.puzzle.kind() == PuzzleKind::Facility);
        is_facility
            && (first.label, self.label) == (Label::Part(Part::One), Label::Part(Part::Two))
            && self.slot.usual_count.is_some()
    }

    /// Why it could be the answer to `part`, given the `first` part's answer if that has been
    /// found.
    fn reason(&self, part: Part, probes: &[Probe], first: Option<&Self>) -> Option<Reason> {
        let other = if part == Part::One { Part::Two } else { Part::One };
        let right = self.times_right(part, probes);
        let right_for_other = self.times_right(other, probes);
        let distance = |part| self.distance(part, probes).unwrap_or(u32::MAX);
        // A solver that prints each improvement has many numbers that are near part 1's answer.
        let is_nearer = distance(part) <= distance(other);
        let is_steady =
            self.slot.usual_count.is_some() || first.is_none() || self.label == Label::Part(part);
        let is_labelled = match (self.label, first) {
            (Label::Part(named), _) => named == part,
            (Label::Answer, _) => {
                is_nearer && first.is_none_or(|first| self.is_printed_like(first))
            }
            (Label::Other | Label::Unknown, _) => false,
        };
        let is_free = right_for_other < 2 && is_steady;
        let repeats_part_one = first.is_some_and(|first| first.values == self.values);
        if !self.varies() {
            None
        } else if right >= 2 && right >= right_for_other {
            Some(Reason::Right)
        } else if is_free && self.label != Label::Other && self.matches_a_mistake(part, probes) {
            Some(Reason::KnownMistake)
        } else if repeats_part_one
            || (is_free && is_labelled && self.distance(part, probes).is_some())
        {
            Some(Reason::NearAndLabelled)
        } else {
            matches!(self.slot.selector, Selector::Pattern(_)).then_some(Reason::Given)
        }
    }

    /// The least is the best. A number that is printed equally often in every run beats the last of
    /// a run of progress lines, and one that is known before the run ends beats one that is not.
    fn rank(&self, reason: Reason, part: Part, probes: &[Probe]) -> impl Ord + use<> {
        let Slot { stream, position, usual_count, .. } = self.slot;
        let is_matched = reason <= Reason::KnownMistake;
        let fit = (
            Reverse(self.times_right(part, probes)),
            self.distance(part, probes).unwrap_or(u32::MAX),
        );
        let is_unlabelled = self.label != Label::Part(part);
        let is_loose = matches!(self.slot.selector, Selector::Context(Context::LastOnLine));
        // The last progress line can be right where the answer that follows it is not.
        let standing = match (usual_count.is_some(), is_matched, self.label) {
            (true, true, _) => 0,
            (true, false, Label::Part(_)) => 1,
            (false, true, Label::Part(_) | Label::Answer) => 2,
            (true, false, _) => 3,
            (false, true, _) => 4,
            (false, false, _) => 5,
        };
        (
            standing,
            is_unlabelled,
            reason,
            fit,
            stream,
            is_loose,
            matches!(position, Position::FromEnd(_)),
        )
    }
}
