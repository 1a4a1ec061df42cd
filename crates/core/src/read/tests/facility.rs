//! What the facility's grammar reads, notes and refuses.

use proptest::prelude::*;

use crate::testing::Model;
use crate::testing::facility;
use crate::testing::{assert_refused, notes, puzzle};
use crate::{Puzzle, ReadErrorKind, Settings};
use rtg_naive::facility::Naive;
use rtg_naive::seeded;

pub const CLEAN: &str = "\
The first floor contains a tin generator and a tin-compatible microchip.
The second floor contains a zinc generator.
The third floor contains a zinc-compatible microchip.
The fourth floor contains nothing.
";

fn contents(puzzle: &Puzzle) -> (u8, std::collections::BTreeSet<(String, u8)>) {
    let start = facility(puzzle).start();
    (start.elevator(), start.items().map(|(item, floor)| (item.to_string(), floor)).collect())
}

#[test]
fn other_ways_to_write_it_give_the_same_facility() {
    for text in [
        CLEAN.to_uppercase(),
        CLEAN.replace(' ', "\u{a0}").replace('-', "\u{2011}"),
        CLEAN.replace("The", "* The").replace("first", "**first**"),
        CLEAN.replace("The", "> The"),
        format!(
            "###Day11###\nMy generator puzzle\n\
             {CLEAN}Goal: take the elevator to the fourth floor"
        ),
        format!("// The first floor contains a lead generator and a lead microchip.\n{CLEAN}"),
        CLEAN.replace(' ', "\n").replace('-', "-\n"),
        CLEAN.replace('\n', " "),
        CLEAN.replace('.', "") + "Part 1: 9\n",
        CLEAN.replace(" a ", " ").replace("-compatible", "").replace(" and", ""),
        CLEAN.lines().rev().map(|line| format!("1. {line} # checked\n")).collect(),
        format!(
            "Day 11: Generators\n\n{CLEAN}\n\
             All on the fourth floor in 9, moving the generator last.\n"
        ),
        format!("{CLEAN}\nF2 . XG\nF1 E XM\n"),
        "Floor 1: a tin generator\nfloor #2 has zinc generator\n3rd floor: zinc chip\n\
         On the first floor there is also a tin microchip"
            .to_owned(),
        "F1: tin generator, tin microchip\nF2: zinc generator\nF3: zinc microchip\n\
         F4: nothing"
            .to_owned(),
        "F4 . . . .\nF3 . . . ZincM\nF2 . . ZincG .\nF1 E TinG TinM . # start".to_owned(),
        "TinG TinM\nZincG\nZincM\n.".to_owned(),
        ". .\nZincM\nZincG\nE TinG TinM".to_owned(),
        "3: Zinc-M\n2: Zinc-G\n1: Tin-G, Tin-M".to_owned(),
        " * F2: ZincChip\n * F1: ZincGenr\n * F0: * TinGenr TinChip".to_owned(),
        "TinG TinM | ZincG | ZincM |".to_owned(),
        "start = [{'tin_generator', 'tin_microchip'}, {'zinc_generator'}, {'zinc_chip'}, set()]"
            .to_owned(),
        "[\n  [('tin', 'G'), ('tin', 'M')],\n  [('zinc', 'G')],\n  [('zinc', 'M')],\n  []\n]"
            .to_owned(),
        "{1: [Generator(tin), Chip(tin)], 2: [Generator(zinc)], 3: [Chip(zinc)]}".to_owned(),
        "The first floor has a TinG and a TinM. The second floor has a ZincG. Floor 3: ZincM"
            .to_owned(),
        format!(
            "{CLEAN}An elerium generator. An elerium chip.\nA dilithium generator. A dilithium chip."
        ),
        "| f3 | zincM |\n| f2 | zincG |\n| f1 | [E] ting tinm |".to_owned(),
        "{('tin', 'generator'): 1, 'tinM': 1, 'zincG': 2, 'zincM': 3}".to_owned(),
        "let floors: Floors = vec![vec![Item::Chip(Tin), TinG], vec![ZincG], vec![ZincM], vec![]];"
            .to_owned(),
        "return \"TinG TinM;ZincG;ZincM;\";".to_owned(),
    ] {
        assert_eq!(contents(&puzzle(&text)), contents(&puzzle(CLEAN)), "{text}");
    }
}

#[test]
fn a_name_is_the_same_in_any_case_and_composition() {
    for (generator, chip) in [
        ("CÉSIUM", "ce\u{301}sium"),
        ("ΧΡΥΣΟΣ", "χρυσος"),
        ("Carbon\u{2011}14", "carbon-14"),
        ("लोहा", "लोहा"),
    ] {
        let text = format!("Floor 1: {generator} generator, {chip}-compatible microchip");
        assert_eq!(facility(&puzzle(&text)).pairs(), 1);
    }
}

#[test]
fn whatever_is_ignored_or_assumed_has_a_note() {
    assert_eq!(
        notes(&format!("My input\n\n{CLEAN}9\n33\n\n# a lead generator\n")),
        [
            "ignored `My input` on line 1",
            "ignored `9` on line 7, and more text up to line 8",
            "ignored `# a lead generator` on line 10"
        ]
    );
    assert_eq!(
        notes("F2 AG AM"),
        [
            "the picture has no `E`, so the elevator starts on floor 1",
            "floors 1, 3 and 4 are not described, so they are empty"
        ]
    );
    assert_eq!(
        notes(&format!("{CLEAN}F1 E AG AM")),
        ["read the sentences, and ignored the picture after them"]
    );
    assert!(notes("E1 (0,0) (1,2)")[0].contains("counted from 0"));
    assert!(notes("rules: format=pairs\n(1,1) (2,3)")[0].contains("elevator starts on floor 1"));
    assert_eq!(notes(&format!("{CLEAN}{}", "x\n\n".repeat(10_000))).len(), 12);
}

#[test]
fn what_is_ambiguous_is_refused_at_its_place() {
    let with = |old, new| CLEAN.replace(old, new);
    let then = |line| format!("{CLEAN}{line}");
    for (text, line, marked, says) in [
        ("E1 (1,1) (2,3)\n(1,1) (2,2)".to_owned(), 2, "(1,1) (2,2)", "no part of the puzzle"),
        (with("zinc gen", "zink gen"), 2, "zink", "`zinc` microchip has no generator either"),
        (
            with("zinc generator", "zinc genrator"),
            2,
            "a zinc genrator",
            "did you mean `generator`?",
        ),
        (with("zinc-compatible", "zinc-compatable"), 3, "zinc-compatable", "has no generator"),
        (with("second floor", "second flor"), 2, "flor", "is not an item"),
        (with("second", "secnd"), 2, "zinc", "did you mean `second`?"),
        (with("second", "next"), 2, "zinc", "not on any floor"),
        (with("a zinc gen", "no zinc gen"), 2, "no zinc generator", "is not an item"),
        (with("nothing", "no generator and no microchip"), 4, "no generator", "contains `nothing`"),
        (format!("Input - The {}", &CLEAN[4..]), 1, "tin", "not on any floor"),
        (with("nothing", "a tin generator"), 4, "tin", "given twice"),
        (with("fourth", "ninth"), 4, "ninth floor", "limit of 8 floors"),
        (then("- A lead generator."), 5, "lead", "not on any floor"),
        (then("The elevator is on floor 3."), 5, "elevator is on floor 3", "write a picture"),
        (then("An elerium generator and an elerium chip."), 5, "elerium", "not on any floor"),
        (format!("F1 E AG AM\n{CLEAN}"), 2, "first floor", "a second time"),
    ] {
        assert_refused(&text, line, marked, says);
    }
    for (text, line, marked, says) in [
        ("Floor 1 has a tin chip, a tin generator on floor 2", 1, "on floor 2", "is not an item"),
        ("Floor 0 has a tin generator and a tin chip", 1, "Floor 0", "count from 1"),
        ("Floor 1: a AG, a AM.\nBG and BM too.", 2, "too", "is not an item"),
        ("F1 E AG AM\n   BG BM", 2, "BG BM", "second puzzle"),
        ("F1 E AG AM\nAdd BG and BM", 2, "B", "not on any floor"),
        ("F1 E AG AM\nF1 BG BM", 2, "F1", "second time"),
        ("F1 E RADIUM RADIUG", 1, "F1 E RADIUM RADIUG", "no puzzle"),
        ("(1, {0: [AG, AM], 1: [BG, BM]})", 1, "1", "what this number means"),
        ("(empty)\nAM\nAG\nBG BM\nCG CM", 1, "(empty)", "Format(GroundFirst)"),
        ("AG AM\n\nBG BM", 1, "AG", "blank line"),
        ("\"#a.@#\" +\n\"#####\"", 1, "#a.@#", "one below the other"),
        ("F2 E\nF1 E AG AM", 2, "E", "given twice"),
        ("F1 E AG AM AX", 1, "AX", "is not an item"),
        ("AG AM BG BH\nCG CM", 1, "BH", "is not an item"),
        ("(2, [['AG'], ['AM'], [], []])", 1, "2", "what this number means"),
        ("names = ['AG', 'AM',\n'BG', 'BM']", 1, "AG", "no labels"),
        ("F1 E 2G 2M\nF2 3G 3M", 1, "F1", "a count of items"),
        ("E1 (1,1) (2,3,4)", 1, "(2,3,4)", "not a pair"),
        ("<!DOCTYPE html>", 1, "<!DOCTYPE html>", "web page"),
    ] {
        assert_refused(text, line, marked, says);
    }
}

#[test]
fn floors_without_labels_need_a_format_unless_just_one_end_is_empty() {
    let text = "AG AM\n. .\nBG\nBM";
    for unclear in [text, "AM\nAG\nBG BM", "[[], [AG], [AM], [BG, BM]]", "Title\n.\nAM\nAG\nBG BM"]
    {
        let error = crate::read(unclear.as_bytes(), &Settings::default()).unwrap_err();
        assert!(
            error
                .help(|advice| format!("{advice:?}"))
                .unwrap()
                .contains("Format(GroundFirst) or Format(TopFirst)")
        );
    }
    for (format, labelled) in
        [("ground-first", "F1 AG AM\nF3 BG\nF4 BM"), ("top-first", "F4 AG AM\nF2 BG\nF1 BM")]
    {
        let chosen = puzzle(&format!("rules: format={format}\n{text}"));
        assert_eq!(contents(&chosen), contents(&puzzle(labelled)));
    }
}

#[test]
fn pairs_are_counted_and_not_spelt_out() {
    let many = puzzle("E1 (1,1)x9999998 (2,3)");
    assert_eq!(
        facility(&many).items().nth(19_999_997).unwrap().to_string(),
        "pair9999999 microchip"
    );
    assert_refused("E1 (1,1)x10000001", 1, "E1", "limit");
}

#[test]
fn letter_case_tells_elements_apart_only_where_it_has_to() {
    assert_eq!(facility(&puzzle("F1 E PG pM")).pairs(), 1);
    assert_eq!(facility(&puzzle("F2 pG pM\nF1 E PG PM")).pairs(), 2);
}

#[test]
fn seven_pairs_with_short_names_for_elerium_and_dilithium_may_be_part_2() {
    let with = |letters: &str| {
        let pairs: String = letters.chars().map(|letter| format!(" {letter}G {letter}M")).collect();
        puzzle(&format!("F1 E{pairs}")).first_variant(None).form.is_some()
    };
    assert_eq!(["TPSRCED", "TPSRCEX", "TPSRED", "ABCDEFG"].map(with), [true, false, false, false]);
}

fn rules(text: &str, settings: Settings) -> (u8, u8) {
    let rules = crate::read(text.as_bytes(), &settings).unwrap().puzzle.rules().unwrap();
    (rules.floors, rules.capacity)
}

#[test]
fn a_picture_with_an_empty_top_row_has_the_height_that_it_draws() {
    for (text, floors) in [
        ("F2 . .\nF1 E AG AM", 2),
        ("F1 E AG AM\nF2\nF3", 3),
        ("rules: format=ground-first\n[['AG', 'AM'], ['BG', 'BM'], []]", 3),
        ("F3 BG BM\nF2\nF1 E AG AM", 4),
        ("F5\nF1 E AG AM", 5),
    ] {
        assert_eq!(rules(text, Settings::default()), (floors, 2), "{text}");
        assert_eq!(rules(text, Settings::default().with_floors(6)), (6, 2), "{text}");
    }
}

#[test]
fn prose_that_ends_with_a_low_empty_floor_needs_its_height() {
    let text = "Floor 1: a tin generator and a tin chip.\nThe third floor contains nothing.";
    assert_refused(text, 2, "third floor", "Floors(3) or Floors(4)");
    assert_eq!(rules(text, Settings::default().with_floors(3)), (3, 2));
    assert_eq!(rules(&format!("{text}\nrules: floors=4"), Settings::default()), (4, 2));
}

#[test]
fn a_file_states_its_rules_and_a_setting_overrides_them() {
    for line in ["rules: floors=5 capacity=3", " Rules: capacity = 3, floors = 5 # a tower"] {
        for text in [format!("{line}\n{CLEAN}"), format!("F1 E AG AM\r\n{line}")] {
            assert_eq!(rules(&text, Settings::default()), (5, 3));
            assert_eq!(rules(&text, Settings::default().with_capacity(4)), (5, 4));
        }
    }
    assert_eq!(
        notes(&format!("# rules: floors=5\n{CLEAN}")),
        ["ignored `# rules: floors=5` on line 1"]
    );
    for (line, marked, says) in [
        ("rules: flors=2", "flors", "is not a rule"),
        ("rules: 2 floors", "2", "is not a rule"),
        ("rules: floors=9", "floors", "from 2 to 8"),
        ("rules: capacity=1 capacity=2", "capacity", "given twice"),
    ] {
        assert_refused(&format!("{CLEAN}{line}"), 5, marked, says);
    }
}

#[test]
fn settings_out_of_range_are_refused() {
    let plain = Settings::default();
    for (settings, kind) in [
        (Settings { extra_pairs: 9_999_999, ..plain }, ReadErrorKind::Limit),
        (Settings { floors: Some(9), ..plain }, ReadErrorKind::Limit),
        (Settings { capacity: Some(0), ..plain }, ReadErrorKind::Limit),
        (Settings { floors: Some(2), ..plain }, ReadErrorKind::Inconsistent),
    ] {
        assert_eq!(crate::read(CLEAN.as_bytes(), &settings).unwrap_err().kind(), kind);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_we_print_reads_back(start in Naive::any()) {
        let original = start.puzzle();
        let facility = facility(&original);
        let picture = crate::facility::FloorPicture::new(facility).draw(&facility.start());
        assert_eq!(puzzle(&original.to_string()).rules(), original.rules());
        for text in [original.to_string(), picture] {
            assert_eq!(contents(&puzzle(&text)), contents(&original));
        }
    }
}
