//! Reads a table of answers, as we wrote it or as a spreadsheet has saved it.
//!
//! Its header is the first row that has a column `file` and a column of answers, between commas,
//! semicolons or tabs. Rows above it and blank rows are passed over. Letter case does not matter.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use csv::StringRecord;
use rtg_core::{Part, Settings, escape};

/// The statuses of a row which say that there is no plan.
const NO_PLAN: [&str; 3] = ["unsolvable", "unsafe-start", "not-applicable"];

/// One answer from the table, with all that is needed to work it out again.
pub struct Stored {
    pub file: PathBuf,
    pub part: Part,
    pub form: String,
    pub settings: Settings,
    /// In a table without a column for the extra pairs, only the size of the puzzle shows them.
    pub size_with_extra_pairs: Option<u32>,
    /// The steps are `None` if the table says that there is no plan.
    pub steps: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("expected a table of answers: CSV with the columns `file`, `part` and `steps`")]
    NoHeader,
    #[error("in row {row}, the column `{column}` has `{cell}`, which is not {expected}")]
    Cell { row: usize, column: &'static str, cell: String, expected: &'static str },
}

/// The answers in each row of the `text` of a table, which is at that `path`.
pub fn read(text: &str, path: &Path) -> Result<Vec<Vec<Stored>>, TableError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let table = [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        // The text is in memory and is valid UTF-8, so no record can fail.
        let mut records = builder.from_reader(text.as_bytes()).into_records().flatten();
        Some((records.find_map(|record| columns(&record))?, records))
    });
    let (columns, records) = table.ok_or(TableError::NoHeader)?;
    let filled = records.filter(|cells| !cells.as_slice().is_empty());
    filled.map(|cells| Row { text: &text, columns: &columns, cells }.answers(path)).collect()
}

/// The names of the columns, if this `record` is the header.
fn columns(record: &StringRecord) -> Option<Vec<String>> {
    let names: Vec<_> = record.iter().map(plain).collect();
    let has = |wanted: &[&str]| names.iter().any(|name| wanted.contains(&name.as_str()));
    (has(&["file"]) && has(&["steps", "part1", "part2"])).then_some(names)
}

/// The `name` of a column in the one form in which names are compared.
fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "")
}

/// The whole number in a `cell`, which may be written like `31.0` or `31,00`. With three zeros, as
/// in `6.000`, it may as well be in thousands, so that is refused.
fn whole<T: FromStr>(cell: &str) -> Option<T> {
    let (digits, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    digits.parse().ok().filter(|_| fraction != "000" && fraction.bytes().all(|digit| digit == b'0'))
}

struct Row<'a> {
    /// The text of the whole table.
    text: &'a str,
    columns: &'a [String],
    cells: StringRecord,
}

impl Row<'_> {
    fn answers(&self, table: &Path) -> Result<Vec<Stored>, TableError> {
        let mut answers = Vec::new();
        for (part, column) in [(Part::One, "part1"), (Part::Two, "part2")] {
            let steps =
                |cell: &str| if cell == "none" { Some(None) } else { whole(cell).map(Some) };
            let steps = self.value(column, "a whole number or `none`", steps)?;
            answers.extend(steps.map(|steps| (part, steps)));
        }
        let (steps, status) = (self.number("steps")?, self.cell("status").to_lowercase());
        if steps.is_some() || NO_PLAN.contains(&status.as_str()) {
            let part = match whole(self.cell("part")) {
                Some(1) => Part::One,
                Some(2) => Part::Two,
                _ => return Err(self.error("part", "1 or 2")),
            };
            answers.push((part, steps));
        }
        let file = Path::new(self.cell("file"));
        let beside = table.with_file_name("").join(file);
        let file = if beside.exists() { &beside } else { file };
        let (settings, size) = (self.settings(&status)?, self.number("size")?);
        let stored = |(part, steps)| Stored {
            file: file.to_owned(),
            part,
            form: self.cell("form").to_lowercase(),
            settings,
            size_with_extra_pairs: size.filter(|_| self.index("extra_pairs").is_none()),
            steps,
        };
        Ok(answers.into_iter().map(stored).collect())
    }

    fn settings(&self, status: &str) -> Result<Settings, TableError> {
        let allowed = self.value("allow_unsafe_start", "`yes` or `no`", |cell| match cell {
            "yes" | "true" => Some(true),
            "no" | "false" => Some(false),
            _ => None,
        })?;
        // If there was a search, then the start was safe, or else an unsafe one was allowed.
        let was_searched = ["solved", "unsolvable"].contains(&status);
        Ok(Settings::default()
            .with_kind(self.value("puzzle", "`facility` or `vault`", |cell| cell.parse().ok())?)
            .with_format(self.value("format", "a format", |cell| cell.parse().ok())?)
            .with_floors(self.number("floors")?)
            .with_capacity(self.number("capacity")?)
            .with_extra_pairs(self.number("extra_pairs")?.unwrap_or(0))
            .with_allow_unsafe_start(allowed.unwrap_or(was_searched)))
    }

    fn index(&self, column: &str) -> Option<usize> {
        let wanted = plain(column);
        self.columns.iter().position(|name| *name == wanted)
    }

    /// The cell in that `column`. It is empty if there is no such column.
    fn cell(&self, column: &str) -> &str {
        self.index(column).and_then(|index| self.cells.get(index)).unwrap_or_default()
    }

    fn number<T: FromStr>(&self, column: &'static str) -> Result<Option<T>, TableError> {
        self.value(column, "a whole number in plain digits", whole)
    }

    /// What `parse` makes of the cell in that `column`, unless the cell is empty.
    fn value<T>(
        &self,
        column: &'static str,
        expected: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, TableError> {
        let cell = Some(self.cell(column).to_lowercase()).filter(|cell| !cell.is_empty());
        cell.map(|cell| parse(&cell).ok_or_else(|| self.error(column, expected))).transpose()
    }

    fn error(&self, column: &'static str, expected: &'static str) -> TableError {
        // A record's position is before any empty lines that precede it.
        let start = self.cells.position().map_or(0, |position| position.byte() as usize);
        let rest = self.text[start..].trim_start_matches('\n');
        let row = self.text[..self.text.len() - rest.len()].matches('\n').count() + 1;
        TableError::Cell { row, column, cell: escape(self.cell(column)), expected }
    }
}
