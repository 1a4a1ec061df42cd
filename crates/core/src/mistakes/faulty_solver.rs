//! The table of mistakes: for each, the settings of the plain solvers that make it.
//!
//! One mistake can have several solvers, because it leaves something open: which floor is skipped,
//! or in which order a search tries its moves.

use rtg_search::{Monitor, Stop};

use super::facility::formulas::{self, LostPair};
use super::facility::loads::{self, Loads};
use super::facility::safety::Safety;
use super::facility::{self, visited};
use super::mistake::Mistake;
use super::trial::Trial;
use super::vault::moves::{Moves, Order, Reach};
use super::vault::solver::{Estimate, Search, Visited};
use super::vault::{self, doors};
use crate::{Answer, Part, Puzzle, PuzzleKind};

/// The pairs of a real input, any of which a parser may lose.
const USUAL_PAIRS: u8 = 5;

/// A solver that makes one known mistake, in one particular way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaultySolver {
    mistake: Mistake,
    program: Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Program {
    OffByOne,
    Facility(facility::solver::Switches),
    CarryFormula,
    Plus24,
    Loses(LostPair),
    Vault(vault::solver::Switches),
    NoDoors,
    QuadrantsAlone,
}

fn facility_programs(mistake: Mistake) -> Vec<Program> {
    use facility::solver::Switches;
    let correct = Switches::CORRECT;
    let safety = |safety| Program::Facility(Switches { safety, ..correct });
    let loads = |loads| vec![Program::Facility(Switches { loads, ..correct })];
    let visited =
        |visited, order| Program::Facility(Switches { visited: Some(visited), order, ..correct });
    let in_each_order = |key| loads::Order::ALL.map(|order| visited(key, order)).to_vec();
    match mistake {
        Mistake::OffByOne => vec![Program::OffByOne],
        Mistake::NoFrying => vec![safety(Safety::Always)],
        Mistake::PairedGeneratorHarmless => vec![safety(Safety::PairedGeneratorHarmless)],
        Mistake::FirstLetter => vec![safety(Safety::ByInitial)],
        Mistake::OneFloorUnchecked => (0..4).map(Safety::SkipsFloor).map(safety).collect(),
        Mistake::ArrivalOnly => vec![safety(Safety::ArrivalOnly)],
        Mistake::SafetyByCounts => vec![safety(Safety::ByCounts)],
        Mistake::EmptyElevator => loads(Loads::MayBeEmpty),
        Mistake::GreedyLoads => {
            let among_new_states = visited(visited::Visited::FirstSizeOfLoad, loads::Order::GREEDY);
            [loads(Loads::Greedy), vec![among_new_states]].concat()
        }
        Mistake::NoPairRides => loads(Loads::NoPair),
        Mistake::NoPairDown => loads(Loads::NoPairDown),
        Mistake::NeverTwoDown => loads(Loads::NeverTwoDown),
        Mistake::NeverOneUp => loads(Loads::NeverOneUp),
        Mistake::TwoUpOneDown => loads(Loads::TwoUpOneDown),
        Mistake::ScoreWindow => vec![visited(visited::Visited::ScoreWindow, correct.order)],
        Mistake::VisitedWithoutElevator => in_each_order(visited::Visited::WithoutElevator),
        Mistake::VisitedOldFloor => in_each_order(visited::Visited::OldFloor),
        Mistake::VisitedTotals => in_each_order(visited::Visited::Totals),
        Mistake::CarryFormula => vec![Program::CarryFormula],
        Mistake::Plus24 => vec![Program::Plus24],
        Mistake::PairDropped => {
            let listed = (0..USUAL_PAIRS).map(LostPair::Listed);
            listed.chain([LostPair::Elerium]).map(Program::Loses).collect()
        }
        _ => Vec::new(),
    }
}

fn vault_programs(mistake: Mistake) -> Vec<Program> {
    use vault::solver::Switches;
    let correct = Switches::CORRECT;
    let program = |reach, order, search| {
        Program::Vault(Switches { moves: Moves { reach, order, ..correct.moves }, search })
    };
    let by_keys = |search| program(Reach::Key, Order::ByKey, search);
    let greedy = |order| {
        Program::Vault(Switches {
            moves: Moves { order, only_first: true, ..correct.moves },
            ..correct
        })
    };
    match mistake {
        Mistake::OffByOne => vec![Program::OffByOne],
        Mistake::NoDoors => vec![Program::NoDoors],
        Mistake::QuadrantsAlone => vec![Program::QuadrantsAlone],
        Mistake::OneRoute => vec![program(Reach::KeyByOneRoute, Order::ByKey, correct.search)],
        Mistake::ManhattanSum => vec![by_keys(Search::AStar(Estimate::ManhattanSum))],
        Mistake::LongestLegEstimate => {
            vec![by_keys(Search::AStar(Estimate::FarthestKeyPlusOthers))]
        }
        Mistake::NearestKey => {
            vec![greedy(Order::ShortestThenByKey), greedy(Order::ShortestThenByCell)]
        }
        Mistake::VisitedKeysOnly => vec![
            by_keys(Search::Dijkstra(Visited::SameKeysQueued)),
            by_keys(Search::Dijkstra(Visited::SameKeysExpanded)),
        ],
        Mistake::VisitedPerRobot => vec![
            by_keys(Search::Dijkstra(Visited::PerRobot)),
            program(Reach::Cell, Order::ByKey, Search::Dijkstra(Visited::PerRobot)),
        ],
        Mistake::SeenOnPush => vec![
            by_keys(Search::Dijkstra(Visited::OnceQueued)),
            program(Reach::Landmark, Order::ByKey, Search::Dijkstra(Visited::OnceQueued)),
        ],
        Mistake::FewestLegs => vec![
            by_keys(Search::BreadthFirst),
            program(Reach::Key, Order::ShortestThenByCell, Search::BreadthFirst),
            program(Reach::Landmark, Order::ShortestThenByCell, Search::BreadthFirst),
        ],
        _ => Vec::new(),
    }
}

impl FaultySolver {
    /// Every one for that `kind` of puzzle, in the order of [`Mistake::ALL`].
    pub fn all(kind: PuzzleKind) -> Vec<Self> {
        let programs = match kind {
            PuzzleKind::Facility => facility_programs,
            PuzzleKind::Vault => vault_programs,
        };
        let solvers =
            |&mistake| programs(mistake).into_iter().map(move |program| Self { mistake, program });
        Mistake::ALL.iter().flat_map(solvers).collect()
    }

    /// The mistake that it makes.
    pub fn mistake(self) -> Mistake {
        self.mistake
    }

    /// Where `solvers` of one mistake make it, if the mistake leaves that open: `floor 2 or floor
    /// 4`.
    pub fn details(solvers: &[Self]) -> Option<String> {
        let details: Vec<_> = solvers.iter().filter_map(|solver| solver.detail()).collect();
        (!details.is_empty()).then(|| details.join(" or "))
    }

    fn detail(self) -> Option<String> {
        match self.program {
            Program::Facility(facility::solver::Switches {
                safety: Safety::SkipsFloor(floor),
                ..
            }) => Some(format!("floor {}", floor + 1)),
            Program::Loses(LostPair::Listed(nth)) => Some(format!("pair {} of the text", nth + 1)),
            Program::Loses(LostPair::Elerium) => Some("the elerium pair".to_owned()),
            _ => None,
        }
    }

    /// What to look for in one's own program.
    pub fn advice(self) -> &'static str {
        self.mistake.advice()
    }

    /// What it prints for that `part` of the puzzle as it was `given`, whose right answer is
    /// `answer`. `None` stands for no plan.
    pub fn predict(
        self,
        given: &Puzzle,
        part: Part,
        answer: &Answer,
        monitor: &Monitor,
    ) -> Result<Option<u32>, Stop> {
        let printed = self.run(given, part, answer, monitor)?;
        printed.map_or_else(|| answer.distance(), |printed| Ok(printed.steps))
    }

    pub(super) fn run(
        self,
        given: &Puzzle,
        part: Part,
        answer: &Answer,
        monitor: &Monitor,
    ) -> Trial {
        let Ok(puzzle) = given.part(part) else { return Ok(None) };
        match (self.program, &puzzle) {
            (Program::OffByOne, _) => Ok(answer.distance()?.map(|steps| Some(steps + 1).into())),
            (Program::Facility(switches), Puzzle::Facility(facility)) => {
                switches.solve(facility, monitor)
            }
            (Program::CarryFormula, Puzzle::Facility(facility)) => {
                formulas::carry_formula(facility)
            }
            (Program::Loses(pair), Puzzle::Facility(facility)) => pair.solve(facility, monitor),
            (Program::Plus24, Puzzle::Facility(facility)) => formulas::plus_24(facility, monitor),
            (Program::Vault(switches), Puzzle::Vault(vault)) => switches.solve(vault, monitor),
            (Program::NoDoors, Puzzle::Vault(vault)) => doors::no_doors(vault, monitor),
            (Program::QuadrantsAlone, Puzzle::Vault(vault)) => {
                doors::quadrants_alone(vault, monitor)
            }
            _ => Ok(None),
        }
    }
}
