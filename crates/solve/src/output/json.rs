//! `--json`. A plan is written as it is made, so its length costs no memory.

use std::cell::Cell;
use std::io;

use rtg_cli::{Loaded, Output};
use rtg_core::enumerate::Grade;
use rtg_core::facility::Rules;
use rtg_core::{Answer, Choice, Note, PuzzleKind, Solution, Unproven, Variant};
use rtg_mistakes::Explanation;
use rtg_render::report::Run;
use serde::{Serialize, Serializer};

use crate::args::Args;
use crate::findings::Findings;
use crate::output::stats::Stats;

/// Writes the document for a puzzle, with the findings on `all` its parts.
pub fn write(
    args: &Args,
    file: Option<&str>,
    loaded: &Loaded,
    all: &[Findings],
    out: &mut Output,
) -> io::Result<()> {
    let kind = loaded.puzzle.kind();
    let is_closed = out.closed_flag();
    out.json(&Document {
        file,
        puzzle: kind,
        rules: loaded.puzzle.rules(),
        sample: loaded.is_sample,
        notes: &loaded.notes,
        parts: all.iter().map(|part| PartEntry::new(args, part, &is_closed)).collect(),
        plan_cut_short: all,
    })
}

#[derive(Serialize)]
struct Document<'a> {
    /// The puzzle's file, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    puzzle: PuzzleKind,
    rules: Option<Rules>,
    sample: bool,
    notes: &'a [Note],
    parts: Vec<PartEntry<'a>>,
    /// The limit that ended a plan early. This field is last, since it is only known once the
    /// plans have been written.
    #[serde(skip_serializing_if = "are_whole", serialize_with = "write_cause")]
    plan_cut_short: &'a [Findings<'a>],
}

fn are_whole(all: &[Findings]) -> bool {
    all.iter().all(|findings| findings.plan_cut_short().is_none())
}

fn write_cause<S: Serializer>(all: &[Findings], serializer: S) -> Result<S::Ok, S::Error> {
    all.iter()
        .find_map(Findings::plan_cut_short)
        .map(|cause| cause.to_string())
        .serialize(serializer)
}

#[derive(Serialize)]
struct PartEntry<'a> {
    #[serde(flatten)]
    variant: Variant,
    #[serde(flatten)]
    answer: &'a Answer,
    stats: Stats,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<Plan<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unproven: Option<&'a Unproven<'a>>,
    /// The moves are null if a limit was reached first.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<&'a Vec<Choice<'a>>>>,
    /// The count is a string, since it outgrows any integer, or null if a limit was reached first.
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal_plans: Option<Option<&'a String>>,
    #[serde(flatten)]
    explanation: Option<&'a Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compare: Option<Vec<CompareEntry<'a>>>,
}

#[derive(Serialize)]
struct CompareEntry<'a> {
    #[serde(flatten)]
    stats: Stats,
    #[serde(flatten)]
    answer: Option<&'a Answer>,
    #[serde(flatten)]
    error: Option<RowError<'a>>,
    #[serde(flatten)]
    grade: Option<&'a Grade>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "error")]
struct RowError<'a> {
    error: &'a String,
}

struct Plan<'a> {
    solution: &'a Solution<'a>,
    /// The plan ends early once nobody reads it any more.
    is_output_closed: &'a Cell<bool>,
}

impl Serialize for Plan<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.solution.plan().take_while(|_| !self.is_output_closed.get()))
    }
}

impl<'a> PartEntry<'a> {
    fn new(args: &Args, findings: &'a Findings<'a>, is_output_closed: &'a Cell<bool>) -> Self {
        let row = |run: &'a Run| CompareEntry {
            stats: Stats::new(run, true),
            answer: run.answer.as_ref().ok(),
            error: run.answer.as_ref().err().map(|error| RowError { error }),
            grade: run.grade.as_ref(),
        };
        Self {
            variant: findings.variant,
            answer: &findings.answer,
            stats: findings.run().map_or_else(Stats::default, |run| Stats::new(&run, args.stats)),
            plan: findings
                .solved()
                .filter(|_| args.plan)
                .map(|(_, solution)| Plan { solution, is_output_closed }),
            unproven: findings.unproven.as_ref(),
            moves: findings.moves.as_ref().map(|moves| moves.as_ref().ok()),
            optimal_plans: findings.plans.as_ref().map(|plans| plans.as_ref().ok()),
            explanation: findings.explanation.as_ref(),
            compare: findings.comparison.as_ref().map(|rows| rows.iter().map(row).collect()),
        }
    }
}
