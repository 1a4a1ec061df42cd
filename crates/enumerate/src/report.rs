//! The counts as a table, a total, a list of states, CSV or JSON.

use std::io;

use rtg_cli::{Loaded, Output, SAMPLE_NOTICE, Session};
use rtg_core::facility::Rules;
use rtg_core::{Note, PuzzleKind, Variant};
use rtg_render::report::{Line, Tone, solution};
use serde::Serialize;

use crate::args::Args;
use crate::counts::Counts;

#[derive(Serialize)]
struct Document<'a> {
    puzzle: PuzzleKind,
    #[serde(flatten)]
    variant: Variant,
    rules: Option<Rules>,
    sample: bool,
    notes: &'a [Note],
    /// Many readers of JSON round a number past 2^53.
    total_text: String,
    #[serde(flatten)]
    counts: &'a Counts,
}

pub fn write(
    args: &Args,
    counts: &Counts,
    loaded: &Loaded,
    variant: Variant,
    session: &Session,
    out: &mut Output,
) -> io::Result<()> {
    if args.flags.output.json {
        let puzzle = loaded.puzzle.kind();
        let sample = loaded.is_sample;
        return out.json(&Document {
            puzzle,
            variant,
            rules: loaded.puzzle.rules(),
            sample,
            notes: &loaded.notes,
            total_text: counts.total.to_string(),
            counts,
        });
    }
    if loaded.is_sample {
        out.line(SAMPLE_NOTICE)?;
    }
    match solution::rules(&loaded.puzzle) {
        Some(rules) if args.prints_data() || args.count => session.note(rules),
        rules => out.report(rules)?,
    }
    if let Some(cause) = counts.stopped.as_ref().filter(|_| args.prints_data() || args.count) {
        session.note(format_args!("this is incomplete: {cause}"));
    }
    if counts.stopped.is_none() && args.count && !counts.complete {
        session.note("this is the total up to --max-depth; there may be more states");
    }
    if counts.complete && counts.states.as_ref().is_some_and(Vec::is_empty) {
        session.note("the walk ends before that layer");
    }
    match (&counts.states, counts.layers()) {
        (Some(states), _) => states.iter().try_for_each(|state| out.line(state)),
        (None, _) if args.dump.is_some() => Ok(()),
        (_, Some(layers)) if args.csv => {
            out.line("depth,states")?;
            layers
                .sizes
                .iter()
                .enumerate()
                .try_for_each(|(depth, states)| out.line(format_args!("{depth},{states}")))
        }
        (_, Some(layers)) if !args.count => {
            let stopped = counts.stopped.iter().map(|cause| format!("Stopped: {cause}"));
            out.report(layers.table(out.is_terminal()).chain(layers.summary()))?;
            out.report(stopped.map(|text| Line::new(Tone::Doubtful, text)))
        }
        _ if counts.stopped.is_some() => out.line(format_args!("at least {}", counts.total)),
        _ => out.line(counts.total),
    }
}
