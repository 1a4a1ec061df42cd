//! The runs on many puzzles, summed up by size and method. Text and plot are both made from this.

use std::collections::BTreeMap;

use itertools::Itertools;
use rtg_core::{Part, PuzzleKind, escape};

use super::comparison::{BELOW, aligned, names, or_dash};
use super::line::Line;
use super::run::Run;

/// Runs that can be set side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub kind: PuzzleKind,
    pub part: Part,
    /// What a state of a vault is.
    pub states: Option<&'static str>,
}

/// The sums over the runs of one method at one size.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    runs: u64,
    pub stopped: u64,
    errors: u64,
    expanded: u64,
    /// The sum and the number of the values that are known.
    below_optimum: (u64, u64),
    ratio: (f64, u64),
    admissible: u64,
    consistent: u64,
}

/// One method's runs on the puzzles of one group.
#[derive(Debug)]
pub(crate) struct Series {
    pub group: Group,
    /// The first run, which stands for the method.
    pub first: Run,
    pub by_size: BTreeMap<u32, Totals>,
    /// The first fault of its program, with the file on which it showed.
    fault: Option<String>,
}

/// The series in the order of their first runs.
#[derive(Debug, Default)]
pub struct Summary(pub(crate) Vec<Series>);

impl Summary {
    /// Adds the `runs` on that `part` of a `file`, which has a puzzle of that `size`.
    pub fn add(&mut self, file: &str, part: Part, size: u32, runs: Vec<Run>) {
        // The default method ends up as one of the others, and must not be counted twice.
        let searches = runs.into_iter().filter(|run| run.technique.method().is_some());
        for run in searches.unique_by(Run::names) {
            let group = Group { kind: run.kind, part, states: run.states() };
            let is_own =
                |series: &Series| series.group == group && series.first.names() == run.names();
            let index = self.0.iter().position(is_own).unwrap_or_else(|| {
                let first = run.clone();
                self.0.push(Series { group, first, by_size: BTreeMap::new(), fault: None });
                self.0.len() - 1
            });
            let series = &mut self.0[index];
            series.by_size.entry(size).or_default().add(&run);
            let fault = run.fault().map(|fault| format!("on {}: {fault}", escape(file)));
            series.fault = series.fault.take().or(fault);
        }
    }

    /// Whether no search has been added.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A table for each kind of puzzle, and the first fault of each program.
    pub fn lines(&self) -> Vec<Line> {
        let has_marks = self.0.iter().any(|series| series.first.program.is_some());
        let marks = if has_marks { " admissible consistent ratio" } else { "" };
        let mut lines = Vec::new();
        for (kind, size) in [(PuzzleKind::Facility, "pairs"), (PuzzleKind::Vault, "keys")] {
            let all = self.0.iter().filter(|series| series.group.kind == kind);
            let rows = all.flat_map(Series::rows).sorted_by_key(|&(order, _)| order);
            if rows.len() > 0 {
                let headings = format!("part {size} {} puzzles expanded below{marks}", names(kind));
                lines.extend(aligned(&headings, rows.map(|(_, cells)| cells)));
            }
        }
        lines.push(Line::paragraph(format_args!(
            "The work is a mean over the puzzles, and has ≥ if a limit stopped a search. {BELOW}"
        )));
        lines.extend(self.0.iter().filter_map(|Series { first, fault, group, .. }| {
            let (program, fault) = (escape(first.program.as_ref()?), fault.as_ref()?);
            Some(Line::paragraph(format_args!("{program}, part {}, {fault}.", group.part)))
        }));
        lines
    }
}

impl Series {
    /// The cells for each size, with the part and the size to sort them by.
    fn rows(&self) -> impl Iterator<Item = ((u8, u32), Vec<String>)> {
        self.by_size.iter().map(|(&size, totals)| {
            let part = u8::from(self.group.part);
            let names = [part.to_string(), size.to_string()].into_iter().chain(self.first.names());
            let marks = self.first.program.iter().flat_map(|_| totals.marks());
            ((part, size), names.chain(totals.work()).chain(marks).collect())
        })
    }
}

impl Totals {
    fn add(&mut self, run: &Run) {
        self.runs += 1;
        self.stopped += u64::from(run.is_stopped());
        self.errors += u64::from(run.answer.is_err());
        self.expanded += run.stats.expanded;
        if let Some(below) = run.stats.expanded_below_optimum {
            self.below_optimum = (self.below_optimum.0 + below, self.below_optimum.1 + 1);
        }
        let Some(grade) = &run.grade else { return };
        self.admissible += u64::from(grade.admissible);
        self.consistent += u64::from(grade.consistent);
        if let Some(ratio) = grade.mean_ratio {
            self.ratio = (self.ratio.0 + ratio, self.ratio.1 + 1);
        }
    }

    /// The mean of the expansions. A mean over only some of the puzzles could not be compared with
    /// the others, so there is none after an error.
    pub fn mean_expanded(&self) -> Option<f64> {
        (self.errors == 0).then(|| self.expanded as f64 / self.runs as f64)
    }

    fn work(&self) -> [String; 3] {
        let expanded =
            self.mean_expanded().map_or("error".to_owned(), |mean| or_dash(Some(mean.round())));
        let sign = if self.stopped > 0 { "≥" } else { "" };
        let (below, known) = self.below_optimum;
        let below = (known == self.runs).then(|| (below as f64 / known as f64).round());
        [self.runs.to_string(), format!("{sign}{expanded}"), or_dash(below)]
    }

    fn marks(&self) -> [String; 3] {
        let (ratios, known) = self.ratio;
        let ratio = (known == self.runs).then(|| format!("{:.2}", ratios / known as f64));
        let share = |count| {
            if self.errors == 0 { format!("{count}/{}", self.runs) } else { "-".to_owned() }
        };
        [share(self.admissible), share(self.consistent), or_dash(ratio)]
    }
}
