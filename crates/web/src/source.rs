//! The puzzle as the reader gave it: what it is, and its answers.

use std::io::Read;

use itertools::Itertools;
use rtg_core::facility::Rules;
use rtg_core::verify::ListFormat;
use rtg_core::{
    Answer, Method, Monitor, Part, Puzzle, PuzzleKind, ReadError, Reading, Settings, Variant,
};
use rtg_render::report::solution::unproven;
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use ts_rs::TS;

use crate::refusal::Refusal;

/// A puzzle's text, with the settings and the part that are chosen for it.
#[derive(Clone, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    text: String,
    floors: Option<u8>,
    capacity: Option<u8>,
    extra_pairs: u32,
    #[ts(type = "1 | 2")]
    part: u8,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    #[ts(type = "'facility' | 'vault'")]
    kind: PuzzleKind,
    #[ts(type = "(1 | 2)[]")]
    parts: Vec<Part>,
    notes: Vec<String>,
    /// A facility's rules, with their defaults filled in.
    #[ts(type = "{ floors: number, capacity: number } | null")]
    rules: Option<Rules>,
    /// Two texts have the same identity exactly if the moves played on one also apply to the other.
    identity: String,
    /// The ways in which a list or a log may write its positions.
    list_formats: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct Outcome {
    steps: Option<u32>,
    /// The steps, or why there are none.
    text: String,
}

impl Outcome {
    pub fn hidden() -> Self {
        Self { steps: None, text: "?".to_owned() }
    }
}

/// The formats that have these `names`.
pub fn list_formats(names: &[String]) -> Vec<ListFormat> {
    ListFormat::VARIANTS
        .iter()
        .copied()
        .filter(|format| names.contains(&format.to_string()))
        .collect()
}

/// The text of a file. A binary file, such as a picture, is refused.
pub fn decode(mut file: impl Read) -> Result<String, Refusal> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(ReadError::from)?;
    match rtg_core::decode(&bytes)? {
        text if text.contains('\0') => {
            Err(Refusal::new("that file holds no text; if it should, save it as UTF-8"))
        }
        text => Ok(text.into_owned()),
    }
}

impl Source {
    pub fn part(&self) -> Part {
        if self.part == 2 { Part::Two } else { Part::One }
    }

    fn read(&self) -> Result<Reading, Refusal> {
        let settings = Settings::default()
            .with_floors(self.floors)
            .with_capacity(self.capacity)
            .with_extra_pairs(self.extra_pairs);
        Ok(rtg_core::read(self.text.as_bytes(), &settings)?)
    }

    /// The puzzle as the text has it.
    pub fn given(&self) -> Result<Puzzle, Refusal> {
        Ok(self.read()?.puzzle)
    }

    /// The puzzle of the chosen part.
    pub fn puzzle(&self) -> Result<Puzzle, Refusal> {
        Ok(self.given()?.part(self.part())?)
    }

    /// The puzzle without its extra pairs, of which there may be millions.
    fn without_extra_pairs(&self) -> Result<Puzzle, Refusal> {
        Self { extra_pairs: 0, ..self.clone() }.given()
    }

    /// The same puzzle, with a text that has no comments or other remarks.
    pub fn bare(&self) -> Result<Self, Refusal> {
        Ok(Self {
            text: self.without_extra_pairs()?.to_string(),
            floors: None,
            capacity: None,
            ..*self
        })
    }

    /// A game refers to items by their order, so that is part of a facility's identity.
    fn identity(&self) -> Result<String, Refusal> {
        let puzzle = self.without_extra_pairs()?;
        Ok(match &puzzle {
            Puzzle::Facility(facility) => {
                format!("{puzzle}{} +{}", facility.items().format(","), self.extra_pairs)
            }
            Puzzle::Vault(_) => puzzle.to_string(),
        })
    }

    pub fn overview(&self) -> Result<Overview, Refusal> {
        let Reading { puzzle, notes, .. } = self.read()?;
        Ok(Overview {
            kind: puzzle.kind(),
            parts: puzzle.variants(None).iter().map(|variant| variant.part).dedup().collect(),
            notes: notes.iter().map(ToString::to_string).collect(),
            rules: puzzle.rules(),
            identity: self.identity()?,
            list_formats: match puzzle {
                Puzzle::Facility(_) => {
                    ListFormat::VARIANTS.iter().map(ToString::to_string).collect()
                }
                Puzzle::Vault(_) => Vec::new(),
            },
        })
    }

    /// The answer to the chosen part. If the text leaves open which part it shows, the sentence has
    /// both answers, and the steps are those of the puzzle as it stands.
    pub fn answer(&self, monitor: &Monitor) -> Result<Outcome, Refusal> {
        let given = self.given()?;
        let variants = given.variants(Some(self.part())).into_iter();
        let outcomes: Vec<_> =
            variants.map(|variant| solve(&given, variant, monitor)).try_collect()?;
        let text = outcomes.iter().map(|outcome| &outcome.text).join(" ");
        Ok(Outcome { steps: outcomes.first().and_then(|outcome| outcome.steps), text })
    }
}

fn solve(given: &Puzzle, variant: Variant, monitor: &Monitor) -> Result<Outcome, Refusal> {
    let (answer, best_so_far) = match given.part(variant) {
        Ok(puzzle) => {
            let solution = puzzle.solve(&Method::default(), monitor)?;
            (solution.answer.clone(), solution.unproven_plan().as_ref().map(unproven))
        }
        Err(error) => (Answer::from(error), None),
    };
    let text = match best_so_far {
        Some(best) => format!("{answer}. {}", best.to_string().trim()),
        None => answer.to_string(),
    };
    let text = if variant.form.is_some() { format!("{variant}: {text}.") } else { text };
    Ok(Outcome { steps: answer.steps(), text })
}
