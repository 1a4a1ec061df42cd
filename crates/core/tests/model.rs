//! The public model, from outside: puzzles built from data and walked move by move.
#![cfg(test)]

use rtg_core::facility::{self, Direction};
use rtg_core::verify::{verify, verify_steps};
use rtg_core::{Method, Monitor, Part, Puzzle, Settings, Step, read, vault};

fn puzzle(text: &str) -> Puzzle {
    read(text.as_bytes(), &Settings::default()).unwrap().puzzle
}

fn as_facility(puzzle: &Puzzle) -> &facility::Facility {
    let Puzzle::Facility(facility) = puzzle else { panic!("not a facility") };
    facility
}

#[test]
fn an_item_of_another_facility_is_refused() {
    let own = puzzle("F1 E tinG tinM");
    for (other, is_same_element) in [
        (own.clone(), true),
        (own.part(Part::Two).unwrap(), true),
        (puzzle("F1 E tinG tinM"), true),
        (puzzle("F1 E zincG zincM"), false),
        (puzzle("F2 E tinG tinM"), false),
    ] {
        let item = as_facility(&other).items().next().unwrap();
        let result = as_facility(&own).start().apply(&facility::Move::new(Direction::Up, [item]));
        let expected =
            if is_same_element { Ok(()) } else { Err(facility::Violation::Foreign { item }) };
        assert_eq!(result, expected, "{other}");
    }
}

#[test]
fn a_facility_from_data_is_the_one_from_text() {
    let pairs = [("Tin", 2, 1), ("carbon-14", 5, 1)];
    let built = facility::Facility::new(pairs, 2, &Settings::default()).unwrap();
    let text = "F1 tinM carbon-14M\nF2 E tinG\nF5 carbon-14G";
    assert_eq!(built.to_string(), puzzle(text).to_string());
}

#[test]
fn data_that_makes_no_facility_is_refused_with_its_cause() {
    use facility::BuildError as E;
    let plain = Settings::default();
    for (pair, elevator, settings, cause) in [
        (("two words", 1, 1), 1, plain, E::InvalidName("two words".into())),
        (("", 1, 1), 1, plain, E::InvalidName(String::new())),
        (("x-chip", 1, 1), 1, plain, E::InvalidName("x-chip".into())),
        (("TIN", 1, 1), 1, plain, E::DuplicateName("tin".into())),
        (("zinc", 0, 1), 1, plain, E::NoSuchFloor(0)),
        (("zinc", 1, 255), 1, plain, E::NoSuchFloor(255)),
        (("zinc", 1, 1), 4, plain.with_floors(3), E::NoSuchFloor(4)),
        (("zinc", 1, 1), 1, plain.with_floors(1), E::FloorsOutOfRange),
        (("zinc", 1, 1), 1, plain.with_capacity(9), E::CapacityOutOfRange),
        (("zinc", 1, 1), 1, plain.with_extra_pairs(u32::MAX), E::TooManyPairs),
    ] {
        let built = facility::Facility::new([("tin", 1, 1), pair], elevator, &settings);
        assert_eq!(built.unwrap_err(), cause);
    }
}

#[test]
fn rows_that_make_no_vault_are_refused_with_their_place() {
    use vault::BuildError as E;
    for (second_row, cause) in [
        (".?", E::UnknownTile { row: 1, column: 1 }),
        ("Aa", E::DuplicateKey { key: 'a', row: 1, column: 1, first_row: 0 }),
        ("@@@@@@@@", E::TooManyRobots { row: 1, column: 7 }),
        (&".".repeat(4097), E::TooLarge { row: 1 }),
    ] {
        assert_eq!(vault::Vault::new(&["@a", second_row]).unwrap_err(), cause);
    }
    assert_eq!(vault::Vault::new(&["@"; 4097]).unwrap_err(), E::TooLarge { row: 4096 });
    assert_eq!(vault::Vault::new(&[""; 0]).unwrap_err(), E::NoRobot);
}

#[test]
fn an_illegal_step_is_named_and_changes_nothing() {
    use vault::{Heading, Move, Violation};
    let vault = vault::Vault::new(&["A@a"]).unwrap();
    let mut position = vault.start();
    for (step, violation) in [
        (Move::new(0, Heading::Right), Violation::NoSuchRobot(0)),
        (Move::new(2, Heading::Right), Violation::NoSuchRobot(2)),
        (Move::new(1, Heading::Up), Violation::Wall),
        (Move::new(1, Heading::Left), Violation::ShutDoor('a')),
    ] {
        assert_eq!(position.apply(&step), Err(violation));
        assert_eq!(position.robots().next(), Some((0, 1)));
    }
    for step in position.next_legs(&Monitor::unlimited()).unwrap()[0].moves() {
        position.apply(&step).unwrap();
    }
    assert!(position.is_goal());
}

#[test]
fn two_robots_may_share_a_cell() {
    for (row, distance) in [("@@", 0), ("@@.a", 2)] {
        let vault = vault::Vault::new(&[row]).unwrap();
        let mut position = vault.start();
        position.apply(&vault::Move::new(1, vault::Heading::Right)).unwrap();
        assert_eq!(position.distance(&Monitor::unlimited()), Ok(Some(distance)));
    }
}

#[test]
fn a_vault_without_walls_prints_as_text_that_reads_back() {
    let text = vault::Vault::new(&["bA@.a", "....."]).unwrap().to_string();
    assert_eq!(puzzle(&text).to_string(), "bA@.a#\n.....#\n");
}

fn plan(puzzle: &Puzzle) -> Vec<Step<'_>> {
    puzzle.solve(&Method::default(), &Monitor::unlimited()).unwrap().plan().collect()
}

#[test]
fn steps_get_the_same_report_as_their_text() {
    let monitor = Monitor::unlimited();
    for puzzle in ["F2 zincG zincM\nF1 E tinG tinM", "#c.B.a..@...b.#"].map(puzzle) {
        for skipped in 0..plan(&puzzle).len() {
            let mut steps = plan(&puzzle);
            steps.remove(skipped);
            let text: String = steps.iter().map(|step| format!("{step}\n")).collect();
            let from_text = verify(&puzzle, Part::One, text.as_bytes(), &monitor, drop).unwrap();
            let mut from_steps = verify_steps(&puzzle, steps, &monitor, drop).unwrap();
            from_steps.read_as.clone_from(&from_text.read_as);
            assert_eq!(format!("{from_steps:?}"), format!("{from_text:?}"));
        }
    }
}

#[test]
fn steps_of_another_puzzle_are_refused() {
    let [facility, vault, other_vault] = ["F1 E AG AM", "#@a#", "#@b#"].map(puzzle);
    for (own, other) in [(&facility, &vault), (&vault, &facility), (&vault, &other_vault)] {
        let error = verify_steps(own, plan(other), &Monitor::unlimited(), drop).unwrap_err();
        assert_eq!(error.message(), "step 1 belongs to another puzzle");
    }
}

#[test]
fn a_best_plan_that_would_not_fit_the_memory_limit_is_not_made() {
    let settings = Settings::default().with_extra_pairs(100_000);
    let facility = facility::Facility::new([("tin", 1, 1)], 1, &settings).unwrap();
    let monitor = Monitor::unlimited().with_memory_limit(10 << 20);
    assert_eq!(facility.start().best_plan(&monitor), Err(rtg_core::Stop::Memory));
}
