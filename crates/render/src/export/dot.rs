//! Prints the contracted maze in Graphviz DOT. The labels are single letters and numbers, so
//! nothing needs escaping.

use rtg_core::vault::{Edge, Graph, Vault};
use rtg_core::{Monitor, PeriodicCheck, Stop};

/// The first lines of every graph. A file that begins with them was written by these programs, and
/// may be overwritten.
pub const DOT_MARK: &str = "graph vault {\n  comment=\"generator: rtg\";\n";
const STYLE: &str = r#"  node [fontname="sans-serif", style=filled];
  edge [fontname="sans-serif", fontsize=10];
"#;
/// The usual length of a line in a large graph, rounded up.
const BYTES_PER_LINE: usize = 40;
/// The limits are checked after this many lines.
const CHECK_EVERY: u32 = 1 << 16;

fn node_lines(Graph { nodes, edges, robots }: &Graph) -> impl Iterator<Item = String> {
    let mut is_linked = vec![false; nodes.len()];
    for end in edges.iter().flat_map(|edge| edge.ends) {
        is_linked[end as usize] = true;
    }
    (0..).zip(nodes).zip(is_linked).filter_map(|((id, node), is_linked)| {
        let robot = robots.iter().position(|&robot| robot == id);
        let look = match (robot, node.key.first(), node.door.first()) {
            (Some(nth), ..) => {
                format!("label=\"@{}\", shape=doublecircle, fillcolor=lightblue", nth + 1)
            }
            (_, Some(key), _) => format!("label=\"{key}\", shape=circle, fillcolor=gold"),
            (.., Some(key)) => format!("label=\"{}\", shape=box, fillcolor=salmon", key.door()),
            _ if is_linked => "shape=point".to_owned(),
            _ => return None,
        };
        Some(format!("  n{id} [{look}];\n"))
    })
}

fn edge_line(&Edge { ends: [from, to], length }: &Edge) -> String {
    format!("  n{from} -- n{to} [label=\"{length}\"];\n")
}

/// The contracted maze in Graphviz DOT: robots, keys, doors and junctions, with the steps
/// between them.
pub fn dot(vault: &Vault, monitor: &Monitor) -> Result<String, Stop> {
    let graph = vault.graph(monitor)?;
    let bytes = (graph.nodes.len() + graph.edges.len()) * BYTES_PER_LINE;
    monitor.reserve(bytes)?;
    let mut dot = String::with_capacity(bytes) + DOT_MARK + STYLE;
    let mut check = PeriodicCheck::new(monitor, CHECK_EVERY);
    for line in node_lines(graph).chain(graph.edges.iter().map(edge_line)) {
        dot += &line;
        check.count_turn()?;
    }
    Ok(dot + "}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_graph_has_no_corridor_and_no_dead_end() {
        let vault = Vault::new(&["#..a..B.@#", "#.####.###"]).unwrap();
        let dot = dot(&vault, &Monitor::unlimited()).unwrap();
        let lines: Vec<_> = dot.lines().map(str::trim).filter(|line| line.contains("--")).collect();
        assert_eq!(lines, [r#"n0 -- n1 [label="2"];"#, r#"n1 -- n2 [label="3"];"#]);
    }
}
