//! Graph contraction: turns the grid into a weighted graph of robots, keys, doors and junctions.
//!
//! A corridor offers no choice, so it becomes one edge. A dead end without a key is on no shortest
//! walk, so it is dropped, with any doors in it. Neither step changes the distance between the
//! nodes that remain.
//!
//! ```text
//! ###########             a
//! #a..#..B..#             |
//! ###.#.#####             4
//! #@......Ab#             |
//! ###########     @ --2-- + --5-- A --1-- b
//! ```
//!
//! Here the dead end with door `B` is dropped, and the two corridors that met at its mouth merge
//! into the edge of length 5.
//!
//! If there is one robot and the eight cells round it are floor, all nine stay nodes, so that part
//! 2 is a small edit of the same graph.

use arrayvec::ArrayVec;
use rtg_search::{Monitor, Stop};

use super::repeats;
use crate::vault::model::grid::{Cell, FLOOR, Grid, Heading, MAX_ROBOTS, Tile, WALL};
use crate::vault::model::keys::KeySet;

/// An index into a list of nodes.
pub type NodeId = u32;

/// The memory that contraction needs for each cell.
const BYTES_PER_CELL: usize = 8;
/// An upper bound on the memory that this and the later stages use for each junction.
const BYTES_PER_JUNCTION: usize = 160;
const CHECK_EVERY: usize = 1 << 14;

/// A robot, a key, a door or a junction.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub(crate) cell: Cell,
    /// The key that lies here, if any.
    pub key: KeySet,
    /// The key that a door here needs, if any.
    pub door: KeySet,
}

/// A corridor.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The nodes that it joins.
    pub ends: [NodeId; 2],
    /// Its length in steps.
    pub length: u32,
}

/// The part of the maze that the robots could reach with every door open.
#[derive(Debug)]
pub struct Graph {
    /// The nodes, by their ids.
    pub nodes: Vec<Node>,
    /// The corridors between them.
    pub edges: Vec<Edge>,
    /// The node of each robot.
    pub robots: ArrayVec<NodeId, MAX_ROBOTS>,
}

impl Graph {
    pub(crate) fn of(grid: &Grid, monitor: &Monitor) -> Result<Self, Stop> {
        let cell_bytes = grid.bytes.len() * BYTES_PER_CELL;
        monitor.reserve(cell_bytes)?;
        let mut contraction = Contraction::new(grid);
        let mut next = 0;
        while next < contraction.junctions.len() {
            contraction.explore(next as NodeId);
            next += 1;
            if next.is_multiple_of(CHECK_EVERY) {
                monitor.reserve(cell_bytes + contraction.junctions.len() * BYTES_PER_JUNCTION)?;
            }
        }
        Ok(contraction.into_graph())
    }

    /// An upper bound on the memory of this graph and of the stages that follow.
    pub(crate) fn working_bytes(&self) -> usize {
        self.nodes.len() * BYTES_PER_JUNCTION
    }

    /// Checks the limits between two passes over a graph that is large enough for that to matter.
    pub(crate) fn check(&self, monitor: &Monitor) -> Result<(), Stop> {
        if self.nodes.len() > CHECK_EVERY { monitor.check(0) } else { Ok(()) }
    }

    /// The graph of part 2, whose `grid` is this one's with new walls and robots in the centre.
    pub(crate) fn split(&self, grid: &Grid) -> Self {
        let is_open = |node: &NodeId| grid.bytes[self.nodes[*node as usize].cell as usize] != WALL;
        let node_at = |&cell| self.nodes.iter().position(|node| node.cell == cell);
        let mut edges = self.edges.clone();
        edges.retain(|edge| edge.ends.iter().all(is_open));
        let robots = grid.robots.iter().filter_map(node_at).map(|node| node as NodeId).collect();
        Self { nodes: self.nodes.clone(), edges, robots }
    }
}

/// How a corridor turns at a cell: the index offset of the step out, minus that of the step in. It
/// equals the sum of the offsets of the cell's two open neighbours, so it is the same in both
/// directions of travel, and following a corridor is just `step += bend`.
type Bend = i16;

const STRAIGHT_ON: Bend = 0;
/// A sentinel among the bends: a cell that may become a node.
const JUNCTION: Bend = Bend::MIN;
/// A sentinel among the bends: a floor cell with only one open neighbour.
const DEAD_END: Bend = Bend::MIN + 1;

/// The bend of every cell, in one branch-free pass that the compiler vectorises.
fn bends(grid: &Grid) -> Vec<Bend> {
    let bytes = &grid.bytes;
    let stride = grid.stride as usize;
    let mut bends = vec![JUNCTION; bytes.len()];
    let inner = bytes.len() - 2 * stride;
    let [up, left, here, right, down] =
        [0, stride - 1, stride, stride + 1, 2 * stride].map(|first| &bytes[first..][..inner]);
    for (cell, bend) in (0..inner).zip(&mut bends[stride..][..inner]) {
        let is_open = |side: &[u8]| Bend::from(side[cell] != WALL);
        let exits = is_open(up) + is_open(down) + is_open(left) + is_open(right);
        let turn = (is_open(down) - is_open(up)) * stride as Bend + is_open(right) - is_open(left);
        let exits = if here[cell] == FLOOR { exits } else { 0 };
        let end = if exits == 1 { DEAD_END } else { JUNCTION };
        *bend = if exits == 2 { turn } else { end };
    }
    straighten_repeats(&mut bends, grid);
    bends
}

/// Makes the cells of repeated rows and columns corridors that lead straight on.
fn straighten_repeats(bends: &mut [Bend], grid: &Grid) {
    let stride = grid.stride as usize;
    let mut rows = repeats::rows(grid).peekable();
    // Where no row repeats, as in any real maze, the columns are not worth a look.
    if rows.peek().is_none() {
        return;
    }
    for row in rows {
        bends[row * stride..].iter_mut().take(stride).for_each(|bend| *bend = STRAIGHT_ON);
    }
    let columns = repeats::columns(grid);
    for row in bends.chunks_mut(stride) {
        for (bend, _) in row.iter_mut().zip(&columns).filter(|&(_, &repeats)| repeats) {
            *bend = STRAIGHT_ON;
        }
    }
}

/// A cell where a corridor ends, and the corridor by which it was found.
struct Junction {
    cell: Cell,
    parent: NodeId,
    length: u32,
    /// The offset of the first step back towards the parent.
    back: i32,
    /// Decides whether the junction becomes a node. It starts at [`KEEP_THRESHOLD`] for a root, a
    /// key or an end of a loop edge, and otherwise at zero. Each child with a positive score adds
    /// one. So zero means a dead end, and one a point along a corridor, which is kept only if it is
    /// a door.
    keep_score: u8,
}

/// The `keep_score` from which a junction becomes a node.
const KEEP_THRESHOLD: u8 = 2;

/// A breadth-first spanning forest of the junctions, rooted at the robots and the centre cells, and
/// the remaining corridors, each of which closes a loop or joins two trees.
struct Contraction<'a> {
    grid: &'a Grid,
    bends: Vec<Bend>,
    /// For each cell, its index in `junctions` plus one; 0 if it has none.
    numbers: Vec<NodeId>,
    junctions: Vec<Junction>,
    roots: usize,
    loops: Vec<Edge>,
}

impl<'a> Contraction<'a> {
    fn new(grid: &'a Grid) -> Self {
        let cells = grid.bytes.len();
        let numbers = vec![0; cells];
        let junctions = Vec::with_capacity(cells / 16);
        let mut contraction = Self {
            grid,
            bends: bends(grid),
            numbers,
            junctions,
            roots: 0,
            loops: Vec::with_capacity(16),
        };
        for cell in grid.robots.iter().copied().chain(grid.centre().into_iter().flatten()) {
            if contraction.numbers[cell as usize] == 0 {
                contraction.bends[cell as usize] = JUNCTION;
                contraction.add(Junction {
                    cell,
                    parent: 0,
                    length: 0,
                    back: 0,
                    keep_score: KEEP_THRESHOLD,
                });
            }
        }
        contraction.roots = contraction.junctions.len();
        contraction
    }

    fn add(&mut self, junction: Junction) {
        self.numbers[junction.cell as usize] = self.junctions.len() as NodeId + 1;
        self.junctions.push(junction);
    }

    /// Follows every corridor that leaves `from`, but the one it was found by.
    fn explore(&mut self, from: NodeId) {
        let Junction { cell, back, .. } = self.junctions[from as usize];
        let mut exits = [0; 4];
        let mut count = 0;
        for step in Heading::ALL.map(|heading| self.grid.offset(heading)) {
            let is_open = self.grid.bytes[cell.wrapping_add_signed(step) as usize] != WALL;
            exits[count] = step;
            count += usize::from(is_open & (step != back));
        }
        for &step in &exits[..count] {
            self.follow(from, cell, step);
        }
    }

    /// Walks the corridor that leaves `start` by `step`, and records the junction at its far end.
    fn follow(&mut self, from: NodeId, start: Cell, step: i32) {
        let mut step = step as isize;
        let mut length = 1;
        let mut cell = (start as usize).wrapping_add_signed(step);
        while self.bends[cell] > DEAD_END {
            step += isize::from(self.bends[cell]);
            cell = cell.wrapping_add_signed(step);
            length += 1;
        }
        if self.bends[cell] == DEAD_END {
            return;
        }
        match self.numbers[cell].checked_sub(1) {
            None => {
                let keep_score =
                    if self.grid.bytes[cell].is_ascii_lowercase() { KEEP_THRESHOLD } else { 0 };
                self.add(Junction {
                    cell: cell as Cell,
                    parent: from,
                    length,
                    back: -step as i32,
                    keep_score,
                });
            }
            Some(to) if from < to => {
                self.loops.push(Edge { ends: [from, to], length });
                for end in [from, to] {
                    self.junctions[end as usize].keep_score = KEEP_THRESHOLD;
                }
            }
            // This loop was recorded from its other end, or it comes back to where it left.
            Some(_) => {}
        }
    }

    /// Drops the subtrees that hold nothing, and merges the chains of corridors that this leaves.
    fn into_graph(mut self) -> Graph {
        for child in (self.roots..self.junctions.len()).rev() {
            let Junction { parent, keep_score, .. } = self.junctions[child];
            self.junctions[parent as usize].keep_score += keep_score.min(1);
        }
        let most = self.junctions.len();
        let mut nodes = Vec::with_capacity(most);
        let mut edges = Vec::with_capacity(most + self.loops.len());
        let mut anchors: Vec<Anchor> = Vec::with_capacity(most);
        for (number, junction) in self.junctions.iter().enumerate() {
            let Anchor { node: above, steps } =
                anchors.get(junction.parent as usize).copied().unwrap_or_default();
            let length = steps + junction.length;
            let is_door = self.grid.bytes[junction.cell as usize].is_ascii_uppercase();
            if junction.keep_score + u8::from(is_door) < KEEP_THRESHOLD {
                anchors.push(Anchor { node: above, steps: length });
                continue;
            }
            let id = nodes.len() as NodeId;
            nodes.push(node_at(self.grid, junction.cell));
            anchors.push(Anchor { node: id, steps: 0 });
            if number >= self.roots {
                edges.push(Edge { ends: [above, id], length });
            }
        }
        let renumber =
            |edge: &Edge| Edge { ends: edge.ends.map(|end| anchors[end as usize].node), ..*edge };
        edges.extend(self.loops.iter().map(renumber));
        // Roots come first and all stay, so their numbers are their nodes'. Two robots can share
        // one.
        let node_of = |&cell: &Cell| self.numbers[cell as usize] - 1;
        Graph { nodes, edges, robots: self.grid.robots.iter().map(node_of).collect() }
    }
}

/// The nearest node at or above a junction in the spanning forest, and the steps from there.
#[derive(Clone, Copy, Default)]
struct Anchor {
    node: NodeId,
    steps: u32,
}

fn node_at(grid: &Grid, cell: Cell) -> Node {
    let (key, door) = match grid.tile(cell) {
        Tile::Key(key) => (key.into(), KeySet::EMPTY),
        Tile::Door(key) => (KeySet::EMPTY, key.into()),
        Tile::Floor | Tile::Wall => (KeySet::EMPTY, KeySet::EMPTY),
    };
    Node { cell, key, door }
}
