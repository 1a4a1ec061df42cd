//! The known mistakes, one row for each: its name, the programs that make it, and what to look for
//! in one's own code.

use super::facility::formulas::LostPair;
use super::facility::loads::Loads;
use super::facility::safety::Safety;
use super::facility::solver::{FacilitySwitches, Namesakes};
use super::facility::visited::Visited;
use super::vault::moves::Reach;
use super::vault::solver::{Estimate, Search, Seen, VaultSwitches};

/// A known cause of wrong answers.
pub(super) struct Mistake {
    pub name: &'static str,
    /// The ways to make it. There are several if the mistake leaves something open, such as which
    /// floor is skipped.
    pub programs: &'static [Program],
    /// What to look for in one's own code.
    pub check: &'static str,
}

/// A faulty program: one of the two plain solvers with its switches set, or a shortcut that takes
/// the place of a search.
#[derive(Clone, Copy)]
pub(super) enum Program {
    OffByOne,
    Facility(FacilitySwitches),
    CarryFormula,
    Plus24,
    Loses(LostPair),
    Vault(VaultSwitches),
    NoDoors,
    QuadrantsAlone,
}

const OFF_BY_ONE: Mistake = Mistake {
    name: "off-by-one",
    programs: &[Program::OffByOne],
    check: "Check that you count moves, not states: a path that includes the start is one \
                longer than the answer.",
};

pub(super) const FACILITY: &[Mistake] = &[
    OFF_BY_ONE,
    Mistake {
        name: "no-frying",
        programs: &[safety(Safety::Always)],
        check: "Check that your safety test runs at all, on the floor you leave and the floor \
                you reach, and that it can fail.",
    },
    Mistake {
        name: "paired-generator-harmless",
        programs: &[safety(Safety::PairedGeneratorHarmless)],
        check: "Check that a generator fries other chips even when its own chip is beside it; \
                only chips are ever shielded.",
    },
    Mistake {
        name: "empty-elevator",
        programs: &[loads(Loads::MayBeEmpty)],
        check: "Check that every move carries at least one item; look for an empty set among \
                your combinations.",
    },
    Mistake {
        name: "carry-formula",
        programs: &[Program::CarryFormula],
        check: "Check whether you use the formula 2n - 3 for each floor: it ignores frying, \
                so it is only a lower bound.",
    },
    Mistake {
        name: "plus-24",
        programs: &[Program::Plus24],
        check: "Check whether you add 12 steps for each new pair instead of searching again; \
                that holds for some starts only.",
    },
    Mistake {
        name: "first-letter",
        programs: &[
            by_initial(Namesakes::StayApart),
            by_initial(Namesakes::MergeOnMeeting),
            by_initial(Namesakes::MergeAtOnce),
        ],
        check: "Check how you name elements: two can begin with the same letter, and their \
                items have to stay apart.",
    },
    Mistake {
        name: "greedy-loads",
        programs: &[loads(Loads::Greedy), visited(Visited::FirstSizeOfLoad)],
        check: "Check your pruning: a best plan sometimes takes only one item up although two \
                could go, or two down although one could.",
    },
    Mistake {
        name: "score-window",
        programs: &[visited(Visited::ScoreWindow)],
        check: "Check whether you drop states that score far below the best so far: a best \
                plan sometimes has to go backwards first.",
    },
    Mistake {
        name: "one-floor-unchecked",
        programs: &[
            safety(Safety::SkipsFloor(0)),
            safety(Safety::SkipsFloor(1)),
            safety(Safety::SkipsFloor(2)),
            safety(Safety::SkipsFloor(3)),
        ],
        check: "Check the bounds of the loop in your safety test: it has to cover every \
                floor, the first and the top one too.",
    },
    Mistake {
        name: "arrival-only",
        programs: &[safety(Safety::ArrivalOnly)],
        check: "Check that you test the floor you leave as well: a generator that rides off \
                can leave its chip beside another generator.",
    },
    Mistake {
        name: "safety-by-counts",
        programs: &[safety(Safety::ByCounts)],
        check: "Check whether your safety test counts items: a chip needs its own generator, \
                however many others are there.",
    },
    Mistake {
        name: "no-pair-rides",
        programs: &[loads(Loads::NoPair)],
        check: "Check the move that takes a generator with its own chip: it is legal, and \
                both items have to arrive. Updating one pair twice from its old value moves \
                only one.",
    },
    Mistake {
        name: "no-pair-down",
        programs: &[loads(Loads::NoPairDown)],
        check: "Check that a generator may ride down with its own chip: sometimes nothing \
                else can go down safely.",
    },
    Mistake {
        name: "never-two-down",
        programs: &[loads(Loads::NeverTwoDown)],
        check: "Check that two items may ride down together: it looks useless, but sometimes \
                no single item can go safely.",
    },
    Mistake {
        name: "never-one-up",
        programs: &[loads(Loads::NeverOneUp)],
        check: "Check that a single item may ride up: sometimes no two can go safely.",
    },
    Mistake {
        name: "two-up-one-down",
        programs: &[loads(Loads::TwoUpOneDown)],
        check: "Check that you try one item up and two items down as well: two up and one \
                down is not always possible.",
    },
    Mistake {
        name: "visited-without-elevator",
        programs: &[visited(Visited::WithoutElevator)],
        check: "Check the key of your visited set: it needs the elevator's floor, since the \
                same items with the elevator elsewhere are another state.",
    },
    Mistake {
        name: "visited-old-floor",
        programs: &[visited(Visited::OldFloor)],
        check: "Check the key of your visited set: it needs the floor that the elevator has \
                reached, not the one it left.",
    },
    Mistake {
        name: "visited-totals",
        programs: &[visited(Visited::Totals)],
        check: "Check the key of your visited set: item counts are not enough. Use the sorted \
                (generator floor, chip floor) of every pair.",
    },
    Mistake {
        name: "pair-dropped",
        programs: &[
            Program::Loses(LostPair::Listed(0)),
            Program::Loses(LostPair::Listed(1)),
            Program::Loses(LostPair::Listed(2)),
            Program::Loses(LostPair::Listed(3)),
            Program::Loses(LostPair::Listed(4)),
            Program::Loses(LostPair::Elerium),
        ],
        check: "Print the items that you have parsed, and count them. A pattern that starts \
                with `a ` misses `an elerium generator`.",
    },
];

pub(super) const VAULT: &[Mistake] = &[
    OFF_BY_ONE,
    Mistake {
        name: "no-doors",
        programs: &[Program::NoDoors],
        check: "Check that a door blocks until its key is held; look at how you match an \
                upper-case door with its lower-case key, and at the doors that you record for \
                each route.",
    },
    Mistake {
        name: "quadrants-alone",
        programs: &[Program::QuadrantsAlone],
        check: "Check whether you solve each robot's region alone: a robot may have to wait \
                for another's key, which changes its best order.",
    },
    Mistake {
        name: "one-route",
        programs: &[
            search(
                Reach::KeyByOneRoute { ends_when_stuck: false },
                Search::AStar(Estimate::FarthestKey),
            ),
            search(
                Reach::KeyByOneRoute { ends_when_stuck: true },
                Search::Dijkstra(Seen::OnceExpanded),
            ),
        ],
        check: "Check whether you keep one route for each pair of keys: in a maze with a \
                loop, a way round a shut door can beat waiting.",
    },
    Mistake {
        name: "manhattan-sum",
        programs: &[
            search(Reach::Key, Search::AStar(Estimate::ManhattanSum)),
            search(Reach::Key, Search::Guided(Estimate::ManhattanSum, Seen::OnceExpanded)),
        ],
        check: "Check your A* estimate: a sum of distances to all keys counts shared steps \
                many times, so it can overestimate.",
    },
    Mistake {
        name: "longest-leg-estimate",
        programs: &[search(Reach::Key, Search::AStar(Estimate::FarthestKeyPlusOthers))],
        check: "Check your A* estimate: other keys can lie on the way to the farthest one, so \
                adding their number can overestimate.",
    },
    Mistake {
        name: "nearest-key",
        programs: &[search(Reach::Key, Search::Greedy)],
        check: "Check whether you always take the nearest key: a farther one first can be \
                shorter in all, so every key in reach has to be tried.",
    },
    Mistake {
        name: "visited-keys-only",
        programs: &[
            search(Reach::Key, Search::Dijkstra(Seen::SameKeysQueued)),
            search(Reach::Key, Search::Dijkstra(Seen::SameKeysExpanded)),
            search(Reach::Key, Search::Exhaustive(Seen::SameKeysQueued)),
            search(Reach::KeyPastOthers, Search::Exhaustive(Seen::SameKeysQueued)),
        ],
        check: "Check the key of your cache or visited set: it needs where the robots stand, \
                besides the keys that they hold.",
    },
    Mistake {
        name: "visited-per-robot",
        programs: &[
            search(Reach::Key, Search::Dijkstra(Seen::RobotExpanded)),
            search(Reach::Key, Search::Dijkstra(Seen::RobotQueued)),
            search(Reach::Cell, Search::Dijkstra(Seen::RobotQueued)),
        ],
        check: "Check whether each robot has a visited set of its own: a state is the cells \
                of all four robots together, with the keys.",
    },
    Mistake {
        name: "seen-on-push",
        programs: &[
            search(Reach::Key, Search::Dijkstra(Seen::OnceQueued)),
            search(Reach::Landmark, Search::Dijkstra(Seen::OnceQueued)),
            search(Reach::Key, Search::Guided(Estimate::FarthestKey, Seen::OnceQueued)),
            search(Reach::Corner, Search::Guided(Estimate::FarthestKey, Seen::OnceQueued)),
        ],
        check: "Check when your Dijkstra or A* marks a state: a shorter way to it can turn up \
                later, so mark it when you take it from the queue, or keep its best cost.",
    },
    Mistake {
        name: "fewest-legs",
        programs: &[
            search(Reach::Key, Search::BreadthFirst),
            search(Reach::Landmark, Search::BreadthFirst),
        ],
        check: "Check whether you use a first-in, first-out queue on moves of different \
                lengths: that finds the fewest moves, not the fewest steps. Use a priority \
                queue.",
    },
];

const fn safety(safety: Safety) -> Program {
    Program::Facility(FacilitySwitches { safety, ..FacilitySwitches::CORRECT })
}

const fn by_initial(namesakes: Namesakes) -> Program {
    Program::Facility(FacilitySwitches {
        safety: Safety::ByInitial,
        namesakes,
        ..FacilitySwitches::CORRECT
    })
}

const fn loads(loads: Loads) -> Program {
    Program::Facility(FacilitySwitches { loads, ..FacilitySwitches::CORRECT })
}

const fn visited(visited: Visited) -> Program {
    Program::Facility(FacilitySwitches { visited: Some(visited), ..FacilitySwitches::CORRECT })
}

const fn search(reach: Reach, search: Search) -> Program {
    Program::Vault(VaultSwitches { reach, search })
}
