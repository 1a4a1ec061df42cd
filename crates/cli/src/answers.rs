//! The table of answers in CSV, which `solve --csv` and `generate` write and `solve --check` reads.
//! A row holds all that decides its answer: the file, the part, and how the file was read.

use std::io;

use rtg_core::{Answer, Puzzle, Settings, Variant, escape};
use serde::Serialize;

/// The columns of a [`Row`], with which every table begins.
pub const COLUMNS: &str =
    "file,puzzle,part,form,floors,capacity,size,status,steps,lower_bound,upper_bound,reason";
/// The columns of the settings, with which every table ends.
pub const SETTINGS_COLUMNS: &str = "extra_pairs,allow_unsafe_start,format";

/// What is known of one part of one file. A cell that does not apply is empty.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    file: String,
    puzzle: String,
    part: Option<u8>,
    form: String,
    floors: Option<u8>,
    capacity: Option<u8>,
    size: Option<u32>,
    status: String,
    steps: Option<u32>,
    lower_bound: Option<u32>,
    upper_bound: Option<u32>,
    reason: String,
}

impl Row {
    /// The row for the `answer` to that `variant` of a `file`, which has this `puzzle`.
    pub fn new(file: &str, variant: Variant, puzzle: &Puzzle, answer: &Answer) -> Self {
        let (lower_bound, upper_bound, reason) = match answer {
            Answer::Solved { .. } => (None, None, String::new()),
            &Answer::Bounded { lower_bound, upper_bound } => {
                (Some(lower_bound), Some(upper_bound), String::new())
            }
            Answer::Stopped { lower_bound, cause } => (Some(*lower_bound), None, cause.to_string()),
            Answer::Unsolvable { reason }
            | Answer::UnsafeStart { reason }
            | Answer::NotApplicable { reason } => (None, None, reason.clone()),
        };
        Self {
            puzzle: puzzle.kind().to_string(),
            part: Some(variant.part.into()),
            form: variant.form.map(|form| form.to_string()).unwrap_or_default(),
            floors: puzzle.rules().map(|rules| rules.floors),
            capacity: puzzle.rules().map(|rules| rules.capacity),
            size: Some(puzzle.size()),
            status: answer.status().to_owned(),
            steps: answer.steps(),
            lower_bound,
            upper_bound,
            ..Self::error(file, reason)
        }
    }

    /// The row for a `file` that has no answer, for this `reason`.
    pub fn error(file: &str, reason: String) -> Self {
        // A spreadsheet takes these characters for the start of a formula. With `./` before it, the
        // name is safe and still the same path.
        let guard =
            if file.starts_with(['=', '+', '-', '@', ' ']) && file != "-" { "./" } else { "" };
        Self {
            file: format!("{guard}{}", escape(file)),
            status: "error".to_owned(),
            reason,
            ..Self::default()
        }
    }

    /// This row without its answer, which is missing for that `reason`.
    #[must_use]
    pub fn failed(self, reason: String) -> Self {
        let status = "error".to_owned();
        Self { status, reason, steps: None, lower_bound: None, upper_bound: None, ..self }
    }

    /// This row as a line of CSV, with the cells of `more` columns and then those of the `settings`.
    pub fn line(&self, more: impl Serialize, settings: &Settings) -> io::Result<Vec<u8>> {
        // A spreadsheet would translate `true` and `false` into its user's language.
        let allow_unsafe_start = if settings.allow_unsafe_start { "yes" } else { "no" };
        let format = settings.format.map(<&str>::from);
        let mut writer = csv::WriterBuilder::new()
            .has_headers(false)
            .buffer_capacity(256)
            .from_writer(Vec::new());
        writer.serialize((self, more, settings.extra_pairs, allow_unsafe_start, format))?;
        writer.into_inner().map_err(|error| error.into_error())
    }
}

/// For a [line](Row::line) that has no more columns.
pub const NO_MORE: [u8; 0] = [];
