//! `--json`. A plan is written as it is made, so its length costs no memory.

use rtg_cli::Loaded;
use rtg_core::facility::Rules;
use rtg_core::{Answer, Choice, Heuristic, Method, Note, PuzzleKind, Solution, Step, Variant};
use rtg_render::report::comparison::Run;
use serde::{Serialize, Serializer};

use crate::args::Args;
use crate::explanation::Explanation;
use crate::findings::Findings;
use crate::plans::Plans;

#[derive(Serialize)]
pub struct Document<'a> {
    puzzle: PuzzleKind,
    rules: Option<Rules>,
    sample: bool,
    notes: &'a [Note],
    parts: Vec<PartEntry<'a>>,
    /// It has to come after the plans, since it is only known once they are written.
    #[serde(skip_serializing_if = "are_whole", serialize_with = "write_cause")]
    plan_cut_short: &'a Plans<'a>,
}

fn are_whole(plans: &Plans) -> bool {
    plans.cut_short().is_none()
}

fn write_cause<S: Serializer>(plans: &Plans, serializer: S) -> Result<S::Ok, S::Error> {
    plans.cut_short().map(|cause| cause.to_string()).serialize(serializer)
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
    unproven: Option<Unproven<'a>>,
    /// Null if a limit was reached first.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<&'a Vec<Choice<'a>>>>,
    #[serde(flatten)]
    explanation: Option<&'a Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compare: Option<Vec<CompareEntry<'a>>>,
}

/// The best plan of a search that was stopped.
#[derive(Serialize)]
struct Unproven<'a> {
    steps: u32,
    plan: &'a [Step<'a>],
}

#[derive(Default, Serialize)]
struct Stats {
    algorithm: Option<&'static str>,
    heuristic: Option<Heuristic>,
    symmetry: bool,
    /// What a state of a vault's search is: `cells` or `keys`.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<&'static str>,
    pruned: bool,
    start_bound: Option<u32>,
    expanded: u64,
    generated: u64,
    stored: u64,
    peak_bytes: usize,
    /// Left out unless it is asked for, so that the same input gives the same document.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

#[derive(Serialize)]
struct CompareEntry<'a> {
    #[serde(flatten)]
    stats: Stats,
    /// Whether this row is what `auto` chose.
    #[serde(rename = "default")]
    is_default: bool,
    #[serde(flatten)]
    answer: &'a Answer,
}

struct Plan<'a> {
    solution: &'a Solution<'a>,
    plans: &'a Plans<'a>,
}

impl Serialize for Plan<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.plans.steps(self.solution))
    }
}

impl<'a> Document<'a> {
    pub fn new(args: &Args, plans: &'a Plans, loaded: &'a Loaded, all: &'a [Findings]) -> Self {
        let kind = loaded.puzzle.kind();
        let entry = |findings: &'a Findings| PartEntry {
            variant: findings.variant,
            answer: &findings.answer,
            stats: findings
                .run
                .as_ref()
                .map_or_else(Stats::default, |(_, run)| Stats::new(run, kind, args.stats)),
            plan: findings
                .solved()
                .filter(|_| args.plan)
                .map(|(_, solution)| Plan { solution, plans }),
            unproven: (findings.run.as_ref().and_then(|(_, run)| run.solution.unproven_plan()))
                .map(|plan| Unproven { steps: plan.iter().map(Step::cost).sum(), plan }),
            moves: findings.moves.as_ref().map(|moves| moves.as_ref().ok()),
            explanation: findings.explanation.as_ref(),
            compare: findings
                .comparison
                .as_ref()
                .map(|rows| rows.iter().map(|run| CompareEntry::new(run, kind)).collect()),
        };
        let parts = all.iter().map(entry).collect();
        Self {
            puzzle: kind,
            rules: loaded.puzzle.rules(),
            sample: loaded.is_sample,
            notes: &loaded.notes,
            parts,
            plan_cut_short: plans,
        }
    }
}

impl Stats {
    fn new(run @ Run { solution, time, .. }: &Run, kind: PuzzleKind, is_timed: bool) -> Self {
        let method = solution.technique.method();
        let states = run.vault_states().filter(|_| kind == PuzzleKind::Vault);
        Self {
            algorithm: Some(solution.technique.name()),
            heuristic: method.and_then(|method| method.heuristic),
            symmetry: kind == PuzzleKind::Facility && run.method.symmetry,
            states,
            pruned: states.is_some() && method.is_some_and(|method| !method.is_by_cells()),
            start_bound: solution.stats.start_bound,
            expanded: solution.stats.expanded,
            generated: solution.stats.generated,
            stored: solution.stats.stored,
            peak_bytes: solution.stats.peak_bytes,
            seconds: is_timed.then_some(time.as_secs_f64()),
        }
    }
}

impl<'a> CompareEntry<'a> {
    fn new(run: &'a Run, kind: PuzzleKind) -> Self {
        Self {
            stats: Stats::new(run, kind, true),
            is_default: run.method == Method::default(),
            answer: &run.solution.answer,
        }
    }
}
