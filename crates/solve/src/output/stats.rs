//! The method and the work of one search, as `--json` and `--csv` report them.

use rtg_core::{Method, PuzzleKind, escape};
use rtg_render::report::Run;
use serde::Serialize;

/// The names of the [`cells`](Stats::cells) in CSV.
pub const COLUMNS: &str =
    "algorithm,heuristic,symmetry,pruned,weight,start_bound,expanded,generated,stored,peak_bytes";

#[derive(Default, Serialize)]
pub struct Stats {
    algorithm: Option<&'static str>,
    heuristic: Option<String>,
    symmetry: bool,
    /// What a state of a vault's search is: `cells` or `keys`.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<&'static str>,
    pruned: bool,
    #[serde(skip_serializing_if = "is_unweighted")]
    weight: Option<f64>,
    start_bound: Option<u32>,
    expanded: u64,
    expanded_below_optimum: Option<u64>,
    generated: u64,
    stored: u64,
    peak_bytes: usize,
    /// The time is left out unless it is asked for, so that the same input gives the same output.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

fn is_unweighted(weight: &Option<f64>) -> bool {
    weight.is_none_or(|weight| weight == 1.0)
}

impl Stats {
    pub fn new(run: &Run, is_timed: bool) -> Self {
        let &Run { kind, technique, stats, time, .. } = run;
        let method = technique.method();
        let is_vault = kind == PuzzleKind::Vault;
        Self {
            algorithm: Some(technique.name()),
            heuristic: run.heuristic(),
            symmetry: !is_vault && technique.has_symmetry(),
            states: run.states(),
            pruned: is_vault && method.is_some_and(Method::prunes_a_vault),
            weight: method.map(|method| method.weight.into()),
            start_bound: stats.start_bound,
            expanded: stats.expanded,
            expanded_below_optimum: stats.expanded_below_optimum,
            generated: stats.generated,
            stored: stats.stored,
            peak_bytes: stats.peak_bytes,
            seconds: is_timed.then_some(time.as_secs_f64()),
        }
    }

    /// The values under the [`COLUMNS`].
    pub fn cells(&self) -> impl Serialize {
        // A spreadsheet would take a command that begins with one of these for a formula.
        let as_text = |name: &str| {
            format!(
                "{}{}",
                if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" },
                escape(name)
            )
        };
        let heuristic = self.heuristic.as_deref().map(str::trim_start).map(as_text);
        let method = (self.algorithm, heuristic, self.symmetry, self.pruned, self.weight);
        (method, self.start_bound, self.expanded, self.generated, self.stored, self.peak_bytes)
    }
}
