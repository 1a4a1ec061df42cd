//! Self-contained SVG pictures: the replay of a plan, and the charts of states.

mod animation;
mod axes;
mod chart;
mod error;
mod facility;
mod growth;
mod svg;
mod vault;

use rtg_core::{Puzzle, Solution, Variant};

pub use self::chart::chart;
pub use self::error::CannotDraw;
pub use self::growth::growth;
pub use self::svg::SVG_MARK;

/// An animation of the `solution` to `puzzle`, which is that `variant`.
pub fn replay(
    puzzle: &Puzzle,
    variant: Variant,
    solution: &Solution,
) -> Result<String, CannotDraw> {
    let steps = solution.answer.steps().unwrap_or(0);
    let plural = if steps == 1 { "" } else { "s" };
    let variant = variant.to_string().to_lowercase();
    let title = format!("The {}, {variant}: {steps} step{plural}", puzzle.kind());
    match puzzle {
        Puzzle::Facility(facility) => facility::draw(facility, solution, &title),
        Puzzle::Vault(vault) => vault::draw(vault, solution, &title),
    }
}
