//! `--states`: the whole graph with its true distances, as a table, CSV, DOT or JSON.
//!
//! A state's text is made of our own letters, digits and marks, so none of it needs escaping.

use std::io;

use rtg_cli::{Failure, Loaded, Output, Session, Status};
use rtg_core::enumerate::{GraphState, StateGraph};
use rtg_core::facility::Rules;
use rtg_core::{Note, Puzzle, PuzzleKind, Variant};
use rtg_render::report::solution;
use serde::{Serialize, Serializer};

use crate::args::{Args, By};
use crate::failure::cannot_explore;

/// Graphviz takes minutes to lay out more.
const MOST_STATES_DRAWN: usize = 2000;

#[derive(Serialize)]
struct Document<'a> {
    puzzle: PuzzleKind,
    #[serde(flatten)]
    variant: Variant,
    rules: Option<Rules>,
    notes: &'a [Note],
    total: usize,
    #[serde(serialize_with = "write_states")]
    graph: &'a StateGraph,
}

fn write_states<S: Serializer>(graph: &StateGraph, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(graph.states())
}

pub fn run(
    args: &Args,
    loaded: &Loaded,
    variant: Variant,
    puzzle: &Puzzle,
    session: &Session,
    out: &mut Output,
) -> Result<Status, Failure> {
    let monitor = session.start_monitor(&args.flags);
    let graph = match puzzle {
        Puzzle::Vault(vault) if args.by != By::Keys => StateGraph::by_cells(vault, &monitor)?,
        _ => StateGraph::new(puzzle, !args.no_symmetry, &monitor).map_err(cannot_explore)?,
    };
    session.clear_progress();
    if let Some(rules) = solution::rules(puzzle).filter(|_| !args.flags.output.json) {
        session.note(rules);
    }
    let total = graph.states().len();
    if args.flags.output.json {
        let rules = puzzle.rules();
        let notes = &loaded.notes;
        out.json(&Document { puzzle: puzzle.kind(), variant, rules, notes, total, graph: &graph })?;
    } else if !args.dot {
        table(&graph, args.csv, out)?;
    } else if total <= MOST_STATES_DRAWN {
        dot(&graph, out)?;
    } else {
        return Err(Failure::Usage(format!(
            "--dot draws at most {MOST_STATES_DRAWN} states, and there are {total}; \
             --csv has no limit"
        )));
    }
    Ok(Status::Answered)
}

fn table(graph: &StateGraph, is_csv: bool, out: &mut Output) -> io::Result<()> {
    let row = if is_csv { csv_row } else { aligned_row };
    let dead_end = if is_csv { "" } else { "none" };
    let cell = |steps: Option<u32>| steps.map_or(dead_end.to_owned(), |steps| steps.to_string());

    let heuristics = graph.heuristics().iter().map(|&heuristic| heuristic.into());
    let headings = ["id", "depth", "remaining"].into_iter().chain(heuristics);
    out.line(row(headings.map(str::to_owned).collect(), "state", "successors"))?;
    for GraphState { id, state, depth, remaining, heuristics, successors } in graph.states() {
        let estimates = heuristics.into_iter().map(|(_, estimate)| estimate);
        let numbers = [Some(id), Some(depth), remaining].into_iter().chain(estimates);
        let successors: Vec<_> =
            successors.iter().map(|next| format!("{}:{}", next.id, next.cost)).collect();
        out.line(row(numbers.map(cell).collect(), &state, &successors.join(" ")))?;
    }
    Ok(())
}

fn csv_row(numbers: Vec<String>, state: &str, successors: &str) -> String {
    // A spreadsheet would take a leading `@` for a formula.
    let guard = if state.starts_with('@') { " " } else { "" };
    format!("{},\"{guard}{state}\",{successors}", numbers.join(","))
}

fn aligned_row(numbers: Vec<String>, state: &str, successors: &str) -> String {
    let numbers: Vec<_> = numbers.iter().map(|number| format!("{number:>9}")).collect();
    format!("{}  {state} -> {successors}", numbers.join(" "))
}

/// Writes the graph in Graphviz DOT, with the states on optimal plans filled in.
fn dot(graph: &StateGraph, out: &mut Output) -> io::Result<()> {
    let optimum = graph.states().next().and_then(|start| start.remaining);
    out.line("digraph states {\n  node [shape=box, fontname=\"monospace\", fillcolor=gold];")?;
    for GraphState { id, state, depth, remaining, successors, .. } in graph.states() {
        let is_optimal = optimum.is_some() && remaining.map(|left| depth + left) == optimum;
        let style = if is_optimal { ", style=filled" } else { "" };
        let left = remaining.map_or_else(|| "dead end".to_owned(), |left| format!("{left} left"));
        out.line(format_args!("  n{id} [label=\"{state}\\ndepth {depth}, {left}\"{style}];"))?;
        for next in successors {
            out.line(format_args!("  n{id} -> n{} [label=\"{}\"];", next.id, next.cost))?;
        }
    }
    out.line("}")
}
