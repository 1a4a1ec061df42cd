//! What to look for in one's own program, for each mistake.

use super::Mistake;

impl Mistake {
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::OffByOne => {
                "Check that you count moves, not states: a path that includes the start is one longer than the answer."
            }
            Self::NoFrying => {
                "Check that your safety test runs at all, on the floor you leave and the floor you reach, and that it can fail."
            }
            Self::PairedGeneratorHarmless => {
                "Check that a generator fries other chips even when its own chip is beside it; only chips are ever shielded."
            }
            Self::EmptyElevator => {
                "Check that every move carries at least one item; look for an empty set among your combinations."
            }
            Self::CarryFormula => {
                "Check whether you use the formula 2n - 3 for each floor: it ignores frying, so it is only a lower bound."
            }
            Self::Plus24 => {
                "Check whether you add 12 steps for each new pair instead of searching again; that holds for some starts only."
            }
            Self::FirstLetter => {
                "Check how you name elements: two of yours begin with the same letter, so one's generator shields the other's chip."
            }
            Self::GreedyLoads => {
                "Check your pruning: the best plan here takes less up, or more down, than it could at some point."
            }
            Self::ScoreWindow => {
                "Check whether you drop states that score far below the best so far: the best plan here has to go backwards first."
            }
            Self::NoDoors => {
                "Check that a door blocks until its key is held; compare the letters' cases, and the masks of your routes."
            }
            Self::QuadrantsAlone => {
                "Check whether you solve each robot's region alone: here a robot has to wait for another's key, which changes its order."
            }
            Self::OneRoute => {
                "Check whether you keep one route for each pair of keys: this maze has a loop, and a way round a shut door can beat waiting."
            }
            Self::ManhattanSum => {
                "Check your A* estimate: a sum of distances to all keys counts shared steps many times, so it can overestimate."
            }
            Self::LongestLegEstimate => {
                "Check your A* estimate: other keys can lie on the way to the farthest one, so adding their number can overestimate."
            }
        }
    }
}
