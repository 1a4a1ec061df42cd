//! Naive writers of each format and each wrapper. They put `«` and `»` round every token that
//! means something.

use itertools::Itertools;

use crate::verify::ListFormat::{self, Counts, From0, GeneratorFirst, GroundFirst, Pairs};
use rtg_naive::facility::{Naive, NaiveMove};

pub type Writer<T> = fn(&T) -> String;

const ORDINALS: [&str; 8] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
const ELEMENTS: [&str; 5] = ["argon", "boron", "cobalt", "dubnium", "erbium"];

/// What people put round a puzzle.
pub const WRAPPERS: [Writer<str>; 9] = [
    str::to_owned,
    |text| format!("My input:\n\n```text\n{text}\n```\n"),
    |text| each_line(text, "// ", ""),
    |text| each_line(text, "    # ", ""),
    |text| each_line(text, "> ", "\r"),
    |text| format!("/*\n{}*/", each_line(text, " * ", "")),
    |text| format!("text = \"\"\"\n{text}\n\"\"\""),
    |text| format!("text = \"{}\";", text.replace('\n', "\\n")),
    |text| format!("lines = [\n{}]", each_line(text, "  \"", "\",")),
];

/// The formats in which a position may have its elevator anywhere.
pub const POSITIONS: [Writer<Naive>; 5] = [
    |at| floors(at).rev().map(|n| format!("«F{}» {}", n + 1, row(at, n, " "))).join("\n"),
    |at| floors(at).map(|n| format!("«{}»: {}", n + 1, row(at, n, ", "))).join("\n"),
    |at| floors(at).rev().map(|n| format!("| «Floor {n}» | {} |", row(at, n, " "))).join("\n"),
    |at| {
        format!(
            "{{{}}}",
            floors(at).map(|n| format!("«{}»: [{}]", n + 1, row(at, n, ", "))).join(", ")
        )
    },
    |at| format!("«E{}» {}", at.elevator + 1, pairs(at, 1)),
];

/// The formats that mean one thing only if the elevator is on the ground floor.
pub const STARTS: [Writer<Naive>; 5] = [
    prose,
    lists,
    |at| floors(at).map(|n| row(at, n, " ")).join(" | "),
    |at| floors(at).rev().map(|n| format!(". {}", row(at, n, " "))).join("\n"),
    |at| floors(at).map(|n| format!("[{}],", row(at, n, ", "))).join("\n"),
];

/// The formats of a position that only a path has, each with its names.
pub const IN_PATHS: [(Writer<Naive>, &[ListFormat]); 3] = [
    (lists, &[GroundFirst]),
    (|at| format!("(«{}», ({}))", at.elevator, pairs(at, 0)), &[Pairs, GeneratorFirst, From0]),
    (counts, &[Counts, GeneratorFirst, GroundFirst, From0]),
];

/// The formats of a move, given the floor that it starts from.
pub const MOVES: [Writer<(u8, NaiveMove)>; 3] = [
    |(_, (is_up, load))| format!("«{}» {}", if *is_up { "up" } else { "down" }, labels(load, " ")),
    |(_, (is_up, load))| format!("«{}» ({})", if *is_up { "+1" } else { "-1" }, labels(load, ", ")),
    |(from, (is_up, load))| {
        let to = if *is_up { from + 2 } else { *from };
        format!("Take {} to floor «{to}»", labels(load, " and "))
    },
];

pub fn maze(text: &str) -> String {
    text.lines().map(|row| row.chars().map(|cell| format!("«{cell}»")).join("")).join("\n")
}

fn each_line(text: &str, before: &str, after: &str) -> String {
    text.lines().map(|line| format!("{before}{line}{after}\n")).join("")
}

fn floors(at: &Naive) -> std::ops::Range<u8> {
    0..at.floors
}

fn items(at: &Naive, floor: u8) -> impl Iterator<Item = usize> {
    at.items.iter().positions(move |&own| own == floor)
}

fn labels(items: &[usize], separator: &str) -> String {
    items.iter().map(|&item| format!("«{}»", Naive::label(item))).join(separator)
}

fn row(at: &Naive, floor: u8, separator: &str) -> String {
    let elevator = (at.elevator == floor).then(|| "«E»".to_owned());
    elevator.into_iter().chain(items(at, floor).map(|item| labels(&[item], ""))).join(separator)
}

fn lists(at: &Naive) -> String {
    format!("[{}]", floors(at).map(|floor| format!("[{}]", row(at, floor, ", "))).join(", "))
}

fn pairs(at: &Naive, ground: u8) -> String {
    at.items
        .chunks(2)
        .map(|pair| format!("(«{}»,«{}»)", pair[0] + ground, pair[1] + ground))
        .join(" ")
}

fn counts(at: &Naive) -> String {
    let count = |floor, kind| items(at, floor).filter(|item| item % 2 == kind).count();
    let counts = floors(at).map(|floor| format!("|«{}»,«{}»|", count(floor, 0), count(floor, 1)));
    format!("«{}»; {}", at.elevator, counts.format(" "))
}

fn prose(at: &Naive) -> String {
    let item = |item: usize| {
        format!("a «{}» «{}»", ELEMENTS[item / 2], ["generator", "microchip"][item % 2])
    };
    let sentence = |floor: u8| {
        let contents = items(at, floor).map(item).join(" and ");
        let contents = if contents.is_empty() { "nothing" } else { &contents };
        format!("The «{}» floor contains {contents}.", ORDINALS[usize::from(floor)])
    };
    floors(at).map(sentence).join("\n")
}
