//! Either puzzle as a game: a scene with what never changes, and a frame for each position.

mod board;
mod facility;
mod vault;

use rtg_core::Puzzle;

pub use self::board::{Action, Frame, Game, Refused, Scene};
use self::facility::FacilityGame;
use self::vault::VaultGame;
use crate::refusal::Refusal;

/// A path with more steps than this is not drawn.
const MOST_FRAMES: usize = 100_000;

/// The game at its start, unless the puzzle is too large to draw.
pub fn start(puzzle: &Puzzle) -> Result<Box<dyn Game + '_>, Refusal> {
    match puzzle {
        Puzzle::Facility(facility) => Ok(Box::new(FacilityGame::new(facility)?)),
        Puzzle::Vault(vault) => Ok(Box::new(VaultGame::new(vault)?)),
    }
}

/// The frames from the start of `puzzle` through the `actions`. An illegal one is the last, and has
/// what is at fault.
pub fn frames(puzzle: &Puzzle, actions: &[Action]) -> Result<Vec<Frame>, Refusal> {
    if actions.len() > MOST_FRAMES {
        return Err(Refusal::new(format!("a picture shows at most {MOST_FRAMES} steps")));
    }
    let mut game = start(puzzle)?;
    let mut frames = vec![game.frame(None, game.legend().to_owned())];
    for action in actions {
        let Ok(caption) = game.apply(action) else {
            frames.extend(game.illegal_frame(action));
            break;
        };
        frames.push(game.frame(Some(action.clone()), caption));
    }
    Ok(frames)
}

/// The game after the `actions`.
pub fn after<'a>(puzzle: &'a Puzzle, actions: &[Action]) -> Result<Box<dyn Game + 'a>, Refusal> {
    let mut game = start(puzzle)?;
    actions.iter().try_for_each(|action| game.apply(action).map(drop))?;
    Ok(game)
}
