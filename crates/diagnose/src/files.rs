//! Puzzles as files: the text that a solver is given, and the folder that `--write` fills.

use std::path::Path;

use itertools::Itertools;
use rtg_cli::{Failure, write_folder};
use rtg_core::{Part, PuzzleKind, escape};
use rtg_mistakes::{Case, Catalogue};

use crate::args::Args;

const ANSWERS: &str = "answers.csv";

/// A puzzle's `text` as the solver is given it.
pub fn as_given<'a>(text: &'a str, args: &Args) -> &'a str {
    if args.no_final_newline { text.trim_end_matches(['\r', '\n']) } else { text }
}

/// Writes every case into `folder`, with a table of their answers. Returns what to tell the user.
pub fn write_cases(folder: &Path, catalogue: &Catalogue, args: &Args) -> Result<String, Failure> {
    write_folder(folder, &case_files(catalogue, args), None)?;
    let count = catalogue.cases().count();
    let table = escape(&folder.join(ANSWERS).to_string_lossy());
    Ok(format!("Wrote {count} puzzles, the most informative first. Their answers are in {table}."))
}

/// The name and the text of each file that `--write` makes.
fn case_files(catalogue: &Catalogue, args: &Args) -> Vec<(String, String)> {
    let parts = &catalogue.parts;
    let mut files = Vec::new();
    let mut add = |name: String, text| files.push((name, text));
    let mut table =
        format!("file,group,{}\n", parts.iter().map(|part| format!("part{part}")).join(","));
    for (number, case) in (1..).zip(catalogue.cases()) {
        let name = format!("{number:03}-{}", case.group);
        add(format!("{name}.txt"), as_given(&case.text, args).to_owned());
        let needs_split = case.puzzle.kind() == PuzzleKind::Vault && parts.contains(&Part::Two);
        if let Some(split) = case.text_for_part_two().filter(|_| needs_split) {
            add(format!("{name}-split.txt"), as_given(&split, args).to_owned());
        }
        let answers = parts.iter().map(|&part| table_entry(case, part)).join(",");
        table += &format!("{name}.txt,{},{answers}\n", case.group);
    }
    add(ANSWERS.to_owned(), table);
    files
}

/// The answer to that `part`. It is empty if the part cannot be judged.
fn table_entry(case: &Case, part: Part) -> String {
    match case.part(part).map(|answers| answers.expected) {
        Some(Some(steps)) => steps.to_string(),
        Some(None) => "none".to_owned(),
        None => String::new(),
    }
}
