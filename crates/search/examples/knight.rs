//! A knight crosses a large board: `cargo run -p rtg-search --example knight`.

use rtg_search::{Cost, Monitor, Recall, Space, Stop, Walk, astar, bfs, idastar};

type Square = (i32, i32);

const JUMPS: [Square; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const LAST: i32 = 99;

struct Board;

impl Space for Board {
    type State = Square;

    fn starts(&self) -> impl Iterator<Item = Square> {
        std::iter::once((0, 0))
    }

    fn is_goal(&self, &square: &Square) -> bool {
        square == (LAST, LAST)
    }

    fn successors<E>(
        &self,
        &(x, y): &Square,
        mut visit: impl FnMut(Square, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        (JUMPS.iter().map(|(right, up)| (x + right, y + up)))
            .filter(|(x, y)| (0..=LAST).contains(x) && (0..=LAST).contains(y))
            .try_for_each(|square| visit(square, 1))
    }
}

fn main() -> Result<(), Stop> {
    // A jump gains at most three rows and columns together.
    let bound = |&(x, y): &Square| Some((LAST.abs_diff(x) + LAST.abs_diff(y)).div_ceil(3));
    let monitor = Monitor::unlimited();
    for (name, search) in [
        ("BFS", bfs(&Board, &monitor)),
        ("A*", astar(&Board, bound, &monitor)),
        ("IDA*", idastar(&Board, bound, &monitor)),
    ] {
        if let Some(jumps) = search.outcome.cost() {
            println!("{name}: {jumps} jumps, {} squares expanded", search.stats.expanded);
        }
    }

    // A jump can be undone and changes the square's colour, so one earlier layer is enough.
    let mut walk = Walk::new(&Board, Recall::PreviousLayer);
    for jumps in 0..5 {
        println!("{} squares are first reached after {jumps} jumps", walk.width());
        walk.advance(&Board, &monitor)?;
    }
    Ok(())
}
