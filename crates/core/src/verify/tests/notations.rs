//! Paths in other people's notations.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;

use super::judge;
use crate::testing::Model;
use crate::testing::naive_move;
use crate::testing::puzzle;
use crate::verify::report::Verdict;
use crate::verify::verify;
use crate::{Method, Monitor, Part, Step};
use rtg_naive::facility::Naive;
use rtg_naive::seeded;

/// One way to print positions.
#[derive(Clone, Copy, Debug)]
struct Notation {
    layout: u8,
    spelling: u8,
    ground: u8,
    has_own_names: bool,
    is_top_down: bool,
    is_chip_first: bool,
    has_step_numbers: bool,
    has_start: bool,
    is_goal_first: bool,
}

/// The two layouts that show no names. Those with lower numbers list the items on each floor.
const PAIRS: u8 = 6;
const COUNTS: u8 = 7;

fn notations() -> impl Strategy<Value = Notation> {
    let choices = (0..=COUNTS, 0..4_u8, 0..2_u8, any::<[bool; 6]>());
    choices.prop_map(|(layout, spelling, ground, flags)| Notation {
        layout,
        spelling,
        ground,
        has_own_names: flags[0],
        is_top_down: flags[1],
        is_chip_first: flags[2],
        has_step_numbers: flags[3],
        has_start: flags[4],
        is_goal_first: flags[5],
    })
}

fn counts(position: &Naive) -> Vec<[usize; 2]> {
    let count = |floor, kind| {
        position.items.iter().skip(kind).step_by(2).filter(|&&own| own == floor).count()
    };
    (0..position.floors).map(|floor| [count(floor, 0), count(floor, 1)]).collect()
}

impl Notation {
    fn item(self, item: usize) -> String {
        let label = Naive::label(item);
        let name = if self.has_own_names {
            label[..label.len() - 1].to_owned()
        } else {
            format!("Q{}", 9 - item / 2)
        };
        name + [["G", "M"], ["-G", "-M"], ["Genr", "Chip"], ["_generator", "_microchip"]]
            [usize::from(self.spelling)][item % 2]
    }

    fn position(self, position: &Naive, step: usize) -> String {
        let mut floors = (0..position.floors).collect_vec();
        if self.is_top_down {
            floors.reverse();
        }
        let items = |floor| {
            position.items.iter().positions(move |&own| own == floor).map(|item| self.item(item))
        };
        let marked = |floor| {
            (floor == position.elevator).then(|| "E".to_owned()).into_iter().chain(items(floor))
        };
        let each = |write: &dyn Fn(u8, u8) -> String, gap| {
            floors.iter().map(|&floor| write(floor, floor + self.ground)).join(gap)
        };
        let ordered = |[generator, chip]: [usize; 2]| {
            if self.is_chip_first { (chip, generator) } else { (generator, chip) }
        };
        let pair = |(&generator, &chip): (&u8, &u8)| {
            ordered([generator, chip].map(|floor| usize::from(floor + self.ground)))
        };
        let elevator = position.elevator + self.ground;
        let text = match self.layout {
            0 => each(&|floor, label| format!("F{label} {}", marked(floor).join(" ")), "\n"),
            1 => each(&|floor, label| format!("{label}: {}", marked(floor).join(", ")), "\n"),
            2 => format!(
                "{{{}}}",
                each(
                    &|floor, label| format!("'F{label}': set({:?})", marked(floor).collect_vec()),
                    ", "
                )
            ),
            3 => format!(
                "({elevator}, [{}])",
                each(&|floor, _| format!("{:?}", items(floor).collect_vec()), ", ")
            ),
            4 => each(&|floor, _| marked(floor).join(" "), " | "),
            5 => format!(
                "State(floors=({}), elevator={elevator})",
                each(&|floor, _| format!("frozenset({:?})", items(floor).collect_vec()), ", ")
            ),
            PAIRS => format!(
                "{elevator} {:?}",
                position.items.iter().tuples().map(pair).sorted().collect_vec()
            ),
            _ => format!(
                "{elevator}; {}",
                each(
                    &|floor, _| format!("{:?}", ordered(counts(position)[usize::from(floor)])),
                    " "
                )
            ),
        };
        match (self.has_step_numbers, self.layout) {
            (false, _) => format!("{text}\n"),
            (true, 0 | 1 | 4) => format!("Step {step} of the path\n{text}\n\n"),
            (true, _) => format!("{step}: {text}\n"),
        }
    }

    fn path(self, positions: &[Naive]) -> String {
        let mut texts = positions
            .iter()
            .enumerate()
            .skip((!self.has_start).into())
            .map(|(step, position)| self.position(position, step))
            .collect_vec();
        if self.is_goal_first && positions[positions.len() - 1].is_goal() {
            texts.reverse();
        }
        texts.concat()
    }

    /// The first move that no legal plan which looks like `positions` can make.
    fn first_illegal_move(self, positions: &[Naive]) -> Option<u64> {
        let looks_like = |a: &Naive, b: &Naive| {
            if self.layout == COUNTS {
                (a.elevator, counts(a)) == (b.elevator, counts(b))
            } else {
                a.sorted() == b.sorted()
            }
        };
        let mut possible = vec![positions[0].clone()];
        (1..).zip(&positions[1..]).find_map(|(number, shown)| {
            let next =
                possible.iter().flat_map(Naive::successors).filter(|next| looks_like(next, shown));
            possible = next.map(|next| next.sorted()).unique().collect();
            possible.is_empty().then_some(number)
        })
    }
}

/// The positions of an optimal plan. With a `slip`, it ends early with any ride at all.
fn positions(start: &Naive, slip: Option<(Index, [Index; 2], bool)>) -> Vec<Naive> {
    let puzzle = start.puzzle();
    let mut all = vec![start.clone()];
    for step in puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap().plan() {
        let Step::Move(ride) = step else { panic!() };
        all.push(all[all.len() - 1].after(&naive_move(&ride)).unwrap());
    }
    if let Some((at, load, is_up)) = slip.filter(|_| all.len() > 2) {
        all.truncate(2 + at.index(all.len() - 2));
        let mut last = all[all.len() - 1].clone();
        let here = last.items.iter().positions(|&floor| floor == last.elevator).collect_vec();
        last.elevator = if last.elevator == 0 || (is_up && last.elevator + 1 < last.floors) {
            last.elevator + 1
        } else {
            last.elevator - 1
        };
        for item in load {
            last.items[*item.get(&here)] = last.elevator;
        }
        all.push(last);
    }
    all
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Another reading may excuse a slip, but none may make a path look worse than it is.
    #[test]
    fn a_path_in_any_notation_gets_its_true_verdict_or_a_kinder_one(
        start in Naive::standard(),
        notation in notations(),
        slip: Option<(Index, [Index; 2], bool)>,
    ) {
        let positions = positions(&start, slip);
        if positions.len() == 1 {
            return Ok(());
        }
        let (puzzle, text) = (start.puzzle(), notation.path(&positions));
        let steps = positions.len() as u64 - 1;
        let truth = match notation.first_illegal_move(&positions) {
            Some(number) => (Verdict::Illegal, number - 1),
            None if !positions[positions.len() - 1].is_goal() => (Verdict::Incomplete, steps),
            None if start.distance() == Some(steps as u32) => (Verdict::Optimal, steps),
            None => (Verdict::Suboptimal, steps),
        };
        let report = judge(&puzzle, &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let is_excused = truth.0 == Verdict::Illegal && notation.layout >= PAIRS && report.steps == steps;
        prop_assert!(is_excused || (report.verdict, report.steps) == truth, "{}\n{}", report.read_as, text);
    }
}

#[test]
fn a_path_is_at_fault_only_under_every_reading_that_fits_the_start() {
    let puzzle = puzzle("F1 E AG AM BG BM");
    for (second, verdict, read_as) in [
        ("2 [[1,1],[2,1]]", Verdict::Incomplete, "microchip first"),
        ("2 [[1,1],[1,2]]", Verdict::Incomplete, "generator first"),
        ("2 [[2,2],[2,1]]", Verdict::Illegal, "generator first"),
    ] {
        let report = judge(&puzzle, &format!("1 [[1,1],[1,1]]\n{second}")).unwrap();
        assert!(report.verdict == verdict && report.read_as.contains(read_as), "{report:?}");
    }
    let foreign = judge(&puzzle, "F3 E XG XM\nF2 YG YM").unwrap_err();
    let help = foreign.help(|advice| format!("{advice:?}")).unwrap();
    assert!(help.contains("0+0, 1+1, 1+1, 0+0") && help.contains("2+2, 0+0"));
}

#[test]
fn a_path_of_counts_may_be_longer_than_its_sample() {
    let puzzle = puzzle("F2 BG\nF1 E AG AM\nF3 BM");
    let list = "0; 1,1 1,0 0,1 0,0\n1; 0,0 2,1 0,1 0,0\n".repeat(2000);
    assert_eq!(judge(&puzzle, &list).unwrap().steps, 3999);
}

const MAZE: &str = "#########\n#c.B.@.a#\n#####.###\n#####b###\n#########";

#[test]
fn a_vault_path_may_have_text_round_it_or_be_single_steps() {
    let puzzle = puzzle(MAZE);
    for list in [
        "c = ['a', 'b', 'c']",
        "let path = \"abc\";",
        "1 12 abc\n2 9 bca",
        "@abBc",
        "done\n@abc",
        "List(a, b, c)",
        "The robot takes key a.\nThe robot takes key b.\nRobot 1 collects key c.",
        "RRLLDDUULLLL",
        "> > < < v v\n^ ^ < < < <",
        "path: east, east, west, west, south, south, north, north, west, west, west, west",
    ] {
        let report = judge(&puzzle, list).unwrap();
        assert_eq!((report.verdict, report.steps), (Verdict::Optimal, 12), "{list}");
    }
    for (steps, verdict, number) in [
        ("RRUU", Verdict::Illegal, 3),
        ("LLLL", Verdict::Illegal, 2),
        ("RLRL", Verdict::Incomplete, 2),
    ] {
        let report = judge(&puzzle, steps).unwrap();
        assert_eq!((report.verdict, report.move_number), (verdict, Some(number)), "{steps}");
    }
    for list in ["I cannot take key c yet", "c < b < a", "3. c\n2. b\n1. a", "a b\nb c", "abc\nbac"]
    {
        assert!(judge(&puzzle, list).is_err(), "{list}");
    }
}

#[test]
fn robots_with_an_order_each_wait_for_one_another() {
    let puzzle = puzzle("#########\n#@aB.c#@#\n#######A#\n#######b#\n#########");
    let verdict = |list: &str| {
        verify(&puzzle, Part::Two, list.as_bytes(), &Monitor::unlimited(), drop).unwrap().verdict
    };
    assert_eq!(verdict("robot 1: ac\nrobot 2: b"), Verdict::Optimal);
    assert_eq!(verdict("robot 1: ['a', 'c']\nrobot 2: ['b']"), Verdict::Optimal);
    assert_eq!(verdict("robot 1: a\nrobot 1: c\nrobot 2: b"), Verdict::Illegal);
}
