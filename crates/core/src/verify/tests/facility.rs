//! Facility move lists.

use itertools::Itertools;
use proptest::prelude::*;

use super::{Change, change, changes, judge, judge_with_wastes, judge_within, naive_verdict};
use crate::testing::Model;
use crate::testing::naive_move;
use crate::testing::{assert_points_at, puzzle, resaved};
use crate::verify::report::Verdict;
use crate::verify::verify;
use crate::{Method, Monitor, Part, Puzzle, Settings, Step};
use rtg_naive::facility::{Naive, NaiveMove};
use rtg_naive::seeded;

fn plan(puzzle: &Puzzle) -> Vec<Step<'_>> {
    puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap().plan().collect()
}

fn naive_step(step: &Step) -> NaiveMove {
    let Step::Move(ride) = step else { panic!() };
    naive_move(ride)
}

fn written(moves: &[NaiveMove]) -> String {
    let line = |(is_up, items): &NaiveMove| {
        let direction = if *is_up { "up" } else { "down" };
        format!("{direction} {}\n", items.iter().copied().map(Naive::label).format(" "))
    };
    format!("# a plan\n{}", moves.iter().map(line).format(""))
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_changed_plan_is_judged_as_a_naive_replay_judges_it(
        start in prop_oneof![Naive::standard(), Naive::any()],
        slip in changes(),
    ) {
        let puzzle = start.puzzle();
        let mut moves = plan(&puzzle).iter().map(naive_step).collect_vec();
        if moves.is_empty() {
            return Ok(());
        }
        let at = change(&mut moves, slip);
        match slip.0 {
            Change::Replace => moves[at].1[0] = slip.1[1].index(start.items.len()),
            Change::Detour => {
                let (is_up, items) = moves[at].clone();
                moves.splice(at..at, [(is_up, items.clone()), (!is_up, items)]);
            }
            _ => {}
        }
        // Without moves, the list would be nothing but a comment, which is refused.
        prop_assume!(!moves.is_empty());
        let (report, wastes) = judge_with_wastes(&puzzle, &written(&moves));

        let mut positions = vec![start];
        for ride in &moves {
            let Some(next) = positions[positions.len() - 1].after(ride) else {
                assert_eq!(report.verdict, Verdict::Illegal);
                assert_eq!(report.move_number, Some(positions.len() as u64));
                assert_eq!(report.line, Some(positions.len() + 1));
                return Ok(());
            };
            positions.push(next);
        }
        let left = positions.iter().map(Naive::distance).collect_vec();
        let best_totals = (0..).zip(left.iter().copied()).collect_vec();
        assert_eq!((report.verdict, report.move_number), naive_verdict(&best_totals));
        let is_wasteful = |&number: &usize| {
            left[number - 1].is_some() && left[number].map(|steps| steps + 1) != left[number - 1]
        };
        let wastes = wastes.iter().map(|waste| waste.move_number as usize).collect_vec();
        assert_eq!(wastes, (1..left.len()).filter(is_wasteful).collect_vec());
        assert_eq!(report.remaining, left[moves.len()].filter(|&steps| steps > 0));
        let before_loss = report.move_number.map(|number| number as usize - 1);
        for (advice, at) in [(&report.better, before_loss), (&report.next, Some(moves.len()))] {
            let nearer = at.and_then(|at| left[at]?.checked_sub(1));
            let advised = advice.as_ref().and_then(|step| positions[at?].after(&naive_step(step)));
            assert_eq!(advised.and_then(|position| position.distance()), nearer);
        }
    }
}

const ONE_PAIR: &str = "F1 E tinG tinM";

#[test]
fn every_usual_spelling_of_a_move_is_read() {
    let puzzle = puzzle(ONE_PAIR);
    for line in [
        "up tin generator, tin microchip",
        "3. UP TG TM",
        "7 up tig+tim # nice",
        "1: Move Chip(tin) and Generator(tin) up",
        "1: 1 (Microchip<tin>, Generator<tin>,)",
        "+1 ['TG', 'TM']",
        "[1] up TG TM",
        "1,up,TG,TM",
        "#1 Move TG TM up",
        "Part 1: up TG TM # first",
        "up TG TM\n12.5 ms\n1 solution found",
        "Step 2: take the Tin-compatible microchip and a tin generator upstairs.",
        "- tin generator, tin chip ↑",
    ] {
        let list = format!("{line}\n").repeat(3);
        assert_eq!(judge(&puzzle, &list).unwrap().verdict, Verdict::Optimal, "{line}");
    }
    let ride = judge(&puzzle, "Move TG and TM from floor 1 to floor 2").unwrap();
    assert_eq!((ride.steps, ride.remaining), (1, Some(2)));
    for down in ["2: -1 (Microchip<tin>,)", "\u{2011}1 TM", "-1: TM", "v TM"] {
        assert_eq!(judge(&puzzle, down).unwrap().played.unwrap(), "down tin microchip");
    }
}

#[test]
fn a_list_may_be_saved_in_any_usual_way() {
    let puzzle = puzzle(ONE_PAIR);
    for bytes in resaved(&"up TG TM\n".repeat(3)) {
        let report = verify(&puzzle, Part::One, &bytes[..], &Monitor::unlimited(), drop).unwrap();
        assert_eq!(report.verdict, Verdict::Optimal);
    }
}

#[test]
fn no_line_that_looks_like_a_move_is_skipped() {
    let puzzle = puzzle("F1 E cobaltG cobaltM curiumG curiumM cuG cuM");
    for (line, marked, says) in [
        ("up CG", "CG", "`cobalt`, `cu`, `curium`"),
        ("up cobolt generator", "cobolt generator", "did you mean `cobalt`?"),
        ("up EG", "EG", "Part(Some(Two))"),
        ("upp CoM", "upp", "neither a direction nor an item"),
        ("2. something else", "something", "neither a direction nor an item"),
        ("CoM CuM", "CoM CuM", "no direction"),
        ("up down CoM", "up down CoM", "unclear which items"),
    ] {
        assert_points_at(&judge(&puzzle, &format!("up CuM\n{line}")).unwrap_err(), 2, marked, says);
    }
    assert_eq!(
        judge(&puzzle, "My plan\nup CuM").unwrap().notes[0].to_string(),
        "ignored `My plan` on line 1"
    );
}

#[test]
fn a_list_of_moves_has_to_have_the_length_that_it_states() {
    let puzzle = puzzle(ONE_PAIR);
    let with = |line: &str| judge(&puzzle, &("up TG TM\n".repeat(3) + line));
    for line in ["Steps: 3", "Part 1: 3", "# Steps: 4", "Total: 40", "Moves tried: 40"] {
        assert_eq!(with(line).unwrap().verdict, Verdict::Optimal, "{line}");
    }
    for line in ["Steps: 4", "Part 1: 2", "Solved in 4 moves."] {
        assert_points_at(&with(line).unwrap_err(), 4, "", "reaches the goal in 3 steps");
    }
}

#[test]
fn each_broken_rule_is_named() {
    let puzzle = puzzle("F2 leadG leadM\nF1 E tinG tinM zincG zincM");
    for (list, says) in [
        ("down TM", "there is no floor 0"),
        ("up", "the elevator is empty"),
        ("up TG TM ZG", "3 items, and it holds 2"),
        ("up TG TG", "the tin generator is named twice"),
        ("up LG", "the lead generator is not there: it is on floor 2"),
        ("up TM", "on floor 2 the lead generator fries the tin microchip"),
        (
            "F3\nF2 LG LM\nF1 E TG TM ZG ZM\nF3 E TG TM\nF2 LG LM\nF1 ZG ZM",
            "jumps from floor 1 to floor 3",
        ),
        (
            "F3\nF2 LG LM\nF1 E TG TM ZG ZM\nF3 TM\nF2 E LG LM TG\nF1 ZG ZM",
            "the tin microchip gets to floor 3 without the elevator",
        ),
    ] {
        let report = judge(&puzzle, list).unwrap();
        assert_eq!(
            (report.verdict, report.move_number, report.legal_moves.len()),
            (Verdict::Illegal, Some(1), 2)
        );
        assert!(report.reason.to_string().contains(says), "{}", report.reason);
    }
}

#[test]
fn pictures_are_read_with_or_without_the_start_and_with_any_text() {
    let puzzle = puzzle(ONE_PAIR);
    let picture = |floor| {
        (1..=4)
            .rev()
            .map(|row| format!("F{row} {}\n", if row == floor { "E TG TM" } else { ". . ." }))
            .join("")
    };
    for (first, between) in [(1, ""), (2, ""), (1, "F2 is safe now\n"), (2, "next:\n")] {
        let report =
            judge(&puzzle, &(first..=4).map(|floor| between.to_owned() + &picture(floor)).join(""))
                .unwrap();
        assert_eq!(
            (report.verdict, report.notes.is_empty()),
            (Verdict::Optimal, between.is_empty())
        );
    }
    let captioned = |caption| picture(1) + caption + &picture(2);
    assert_eq!(judge(&puzzle, &captioned("up TM TG\n")).unwrap().steps, 1);
    let trailing = captioned("") + "up TM TG\n" + &picture(3) + "up TM TG";
    assert_eq!(judge(&puzzle, &trailing).unwrap().steps, 2);
    for (list, says) in [
        (picture(1) + "+2 (2)\n" + &picture(3), "`+2 (2)` on line 5"),
        (picture(1) + "F4 E TG", "has no microchip"),
    ] {
        let report = judge(&puzzle, &list).unwrap();
        assert!(
            report.verdict == Verdict::Illegal && report.reason.to_string().contains(says),
            "{report:?}"
        );
    }
    let sparse = picture(1) + &"up TG TM\n".repeat(3) + &picture(4);
    assert_eq!(judge(&puzzle, &sparse).unwrap().verdict, Verdict::Optimal);
    for (list, line, marked, says) in [
        (captioned("up TM\n"), 5, "up TM", "not the one"),
        (picture(1) + "up XM", 5, "XM", "no element"),
        ("F2 E TG\nF1 . .".to_owned(), 1, "F2 E TG", "the `t` generator has no microchip"),
    ] {
        assert_points_at(&judge(&puzzle, &list).unwrap_err(), line, marked, says);
    }
}

#[test]
fn a_path_that_leaves_steps_out_is_refused_and_not_called_illegal() {
    let puzzle = puzzle(ONE_PAIR);
    for (list, line, says) in [
        ("F3 E TG TM\nF2 . .\nF1 . .", 1, "not the puzzle's start"),
        ("Step 0\nF1 E TG TM\nStep 2\nF3 E TG TM", 3, "leaves out"),
        ("F3\nF1 E TG TM (0)\nF3 E TG TM\nF1 (2)", 3, "leaves out"),
        ("# up TG TM", 1, "nothing but comments"),
    ] {
        let error = judge(&puzzle, list).unwrap_err();
        assert_eq!(error.place().unwrap().line, line, "{list}");
        assert!(error.message().contains(says), "{error}");
    }
}

#[test]
fn a_list_with_both_parts_is_read_at_the_one_asked_for() {
    let first = puzzle(ONE_PAIR);
    let second = first.part(Part::Two).unwrap();
    let text = format!(
        "# Part 1: 3\n{}\n# Part 2: 27\n{}\n",
        plan(&first).iter().format("\n"),
        plan(&second).iter().format("\n")
    );
    let json = serde_json::json!({"parts": [
        {"part": 1, "plan": plan(&first)},
        {"part": 2, "plan": plan(&second)},
    ]});
    for list in [text, format!("{json:#}"), format!("My plan\n```json\n{json}\n```\nDone.")] {
        for (puzzle, part, steps) in [(&first, Part::One, 3), (&second, Part::Two, 27)] {
            let report =
                verify(puzzle, part, list.as_bytes(), &Monitor::unlimited(), drop).unwrap();
            assert_eq!((report.verdict, report.steps), (Verdict::Optimal, steps));
        }
    }
    assert_eq!(
        judge(&first, "# Part 2\nup TM").unwrap_err().message(),
        "the list has no plan for part 1"
    );
}

#[test]
fn wasteful_moves_are_found_across_blocks() {
    let settings = Settings::default().with_extra_pairs(300);
    let puzzle = crate::read(b"F1 E AG AM", &settings).unwrap().puzzle;
    let mut lines = plan(&puzzle).iter().map(ToString::to_string).collect_vec();
    for at in [3000, 1022] {
        let back = lines[at]
            .strip_prefix("up")
            .map_or_else(|| lines[at].replacen("down", "up", 1), |items| format!("down{items}"));
        lines.splice(at..at, [lines[at].clone(), back]);
    }
    let (report, wastes) = judge_with_wastes(&puzzle, &lines.join("\n"));
    let wastes = wastes.iter().map(|waste| (waste.move_number, waste.lost)).collect_vec();
    assert_eq!(wastes, [(1024, Some(2)), (3004, Some(2))]);
    assert_eq!(
        (report.verdict, report.move_number, report.better.is_some()),
        (Verdict::Suboptimal, Some(1024), true)
    );
}

#[test]
fn legality_is_reported_when_the_optimum_is_out_of_reach() {
    let puzzle = puzzle(&format!("rules: floors=5\n{ONE_PAIR}"));
    for (moves, verdict) in [(3, Verdict::Incomplete), (4, Verdict::Legal), (5, Verdict::Illegal)] {
        let starved = Monitor::unlimited().with_memory_limit(1);
        let report = judge_within(&puzzle, &"up TG TM\n".repeat(moves), &starved);
        assert_eq!((report.verdict, report.optimal_steps), (verdict, None));
    }
}

#[test]
fn an_endless_line_is_refused() {
    use std::io::Read;
    for start in ["up ", "{\"plan\": [{\"direction\": \""] {
        let endless = start.as_bytes().chain(std::io::repeat(b'x'));
        let error =
            verify(&puzzle(ONE_PAIR), Part::One, endless, &Monitor::unlimited(), drop).unwrap_err();
        assert_eq!(error.kind(), crate::ReadErrorKind::Limit);
    }
}

/// Gives one byte at a time, so that every line end is split between reads.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
        let length = into.len().min(1);
        self.0.read(&mut into[..length])
    }
}

#[test]
fn a_move_has_the_same_line_under_every_line_end() {
    let puzzle = puzzle(ONE_PAIR);
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let list = format!("up TG TM{end}down TG TM{end}{end}").repeat(100) + "down TG";
        let list = Trickle(list.as_bytes());
        let report = verify(&puzzle, Part::One, list, &Monitor::unlimited(), drop).unwrap();
        assert_eq!((report.move_number, report.line), (Some(201), Some(301)), "{end:?}");
    }
}

#[test]
fn json_may_name_the_part_after_its_plan_and_its_columns_count_characters() {
    let puzzle = puzzle(ONE_PAIR);
    let ride = r#"{"direction":"up","items":[{"element":"tin","kind":"generator"}]}"#;
    let both = format!(
        r#"{{"parts":[{{"plan":[{ride},{ride}],"part":2}},{{"plan":[{ride}],"part":1}}]}}"#
    );
    assert_eq!(judge(&puzzle, &both).unwrap().steps, 1);
    let column = |text: &str| judge(&puzzle, text).unwrap_err().place().unwrap().column;
    assert_eq!(column(r#"{"ééé":1,?}"#), column(r#"{"eee":1,?}"#));
    let endless = format!(
        r#"[{{"direction":"up","items":[{}"#,
        r#"{"element":"tin","kind":"generator"},"#.repeat(40_000)
    );
    assert!(judge(&puzzle, &endless).unwrap_err().message().contains("1 MiB"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_limit_makes_a_verdict_or_a_bound_false(
        start in Naive::any(),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..4),
        limit in 0..20_u64,
    ) {
        // A few random moves, and for some a best plan from there.
        let puzzle = start.puzzle();
        let mut position = crate::testing::facility(&puzzle).start();
        let mut end = start.clone();
        let mut moves = Vec::new();
        for pick in &picks {
            let legal = position.legal_moves();
            let Some(ride) = legal.get(pick.index(legal.len().max(1))) else { break };
            position.apply(ride).unwrap();
            moves.push(naive_move(ride));
            end = end.after(&naive_move(ride)).unwrap();
        }
        if limit % 3 > 0 {
            moves.extend(plan(&end.puzzle()).iter().map(naive_step));
        }
        let list = written(&moves);
        let monitor = Monitor::unlimited().with_expansion_limit(limit);
        let Ok(truth) = judge(&puzzle, &list) else { return Ok(()) };
        let report = judge_within(&puzzle, &list, &monitor);
        match report.verdict {
            Verdict::Legal => {
                assert!(matches!(truth.verdict, Verdict::Optimal | Verdict::Suboptimal))
            }
            verdict => assert_eq!(verdict, truth.verdict),
        }
        assert!(report.optimal_steps.is_none() || report.optimal_steps == start.distance());
        assert!(report.remaining.is_none() || report.remaining == truth.remaining);
        assert!(report.move_number.is_none() || report.move_number == truth.move_number);
        for method in puzzle.methods() {
            if let crate::Answer::Stopped { lower_bound, .. } =
                puzzle.solve(&method, &monitor).unwrap().answer
            {
                assert!(truth.optimal_steps.is_none_or(|optimum| lower_bound <= optimum));
            }
        }
    }
}
