//! The text in which cases are stored with the program.
//!
//! A case begins with a line that has its group and its puzzle: a facility's `Start`, or a maze's
//! rows with `/` between them. An indented line follows for each part. It has the part, the right
//! answer, and what each faulty solver can give, with commas between its answers. There `=` stands
//! for the right answer, and `-` for no plan. A lone `?` means that the answers are not known.

use itertools::Itertools;
use rtg_core::vault::Vault;
use rtg_core::{Part, Puzzle};

use super::case::{Case, Group, PartAnswers};
use super::starts::{Names, Start};
use crate::mistakes::FaultySolver;

const RIGHT: &str = "=";
const UNKNOWN: &str = "?";
const NO_PLAN: &str = "-";

/// The cases in a `text` from [`write_cases`]. The `seed` chooses the elements' names.
pub fn read_cases(text: &str, seed: u64) -> Vec<Case> {
    let lines = text.lines().filter(|line| !line.starts_with('#')).collect_vec();
    lines
        .chunk_by(|_, next| next.starts_with(' '))
        .filter_map(|lines| read_case(lines, seed))
        .collect()
}

fn read_case(lines: &[&str], seed: u64) -> Option<Case> {
    let (first, parts) = lines.split_first()?;
    let (group, puzzle) = first.split_once(' ')?;
    let group = group.parse().ok()?;
    let puzzle = match (Start::parse(puzzle), group) {
        (Some(start), Group::SharedInitials) => start.facility(Names::SHARING_INITIALS)?.into(),
        (Some(start), _) => start.facility(Names::with_different_initials(seed))?.into(),
        (None, _) => Vault::new(&puzzle.split('/').collect_vec()).ok()?.into(),
    };
    Some(Case::new(group, puzzle, parts.iter().copied().map(read_part).collect::<Option<_>>()?))
}

fn read_part(line: &str) -> Option<PartAnswers> {
    let mut columns = line.split_whitespace();
    let part = if columns.next()? == "1" { Part::One } else { Part::Two };
    let expected = Some(columns.next()?.parse().ok()?);
    let answer = |text: &str| if text == RIGHT { expected } else { text.parse().ok() };
    let predictions = columns
        .map(|column| column.split(',').filter(|&text| text != UNKNOWN).map(answer).collect())
        .collect();
    Some(PartAnswers { part, expected, predictions })
}

/// The text that stores those `cases`, which are all of one kind of puzzle.
pub fn write_cases(cases: &[Case]) -> String {
    let solvers =
        cases.first().map(|case| FaultySolver::all(case.puzzle.kind())).unwrap_or_default();
    let mistakes = solvers.into_iter().map(FaultySolver::mistake).join(" ");
    let mut text =
        format!("# Written by `cargo xtask catalogue`. The columns are: part right {mistakes}\n");
    for case in cases {
        let puzzle = match &case.puzzle {
            Puzzle::Facility(facility) => Start::of(facility).to_string(),
            Puzzle::Vault(vault) => vault.rows().join("/"),
        };
        text += &format!("{} {puzzle}\n", case.group);
        text.extend(case.parts.iter().map(write_part));
    }
    text
}

fn write_part(PartAnswers { part, expected, predictions }: &PartAnswers) -> String {
    let steps =
        |answer: &Option<u32>| answer.map_or_else(|| NO_PLAN.to_owned(), |steps| steps.to_string());
    let answer =
        |answer: &Option<u32>| if answer == expected { RIGHT.to_owned() } else { steps(answer) };
    let columns = predictions.iter().map(|prediction| {
        if prediction.is_empty() {
            UNKNOWN.to_owned()
        } else {
            prediction.iter().map(answer).join(",")
        }
    });
    format!(" {part} {} {}\n", steps(expected), columns.format(" "))
}
