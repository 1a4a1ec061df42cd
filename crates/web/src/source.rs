//! The puzzle as the reader gave it: what it is, and its answers.

use itertools::Itertools;
use rtg_core::facility::Rules;
use rtg_core::{Answer, Method, Monitor, NoSuchPart, Part, Puzzle, PuzzleKind, Reading, Settings};
use rtg_render::report::solution::unproven;
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    text: String,
    floors: Option<u8>,
    capacity: Option<u8>,
    extra_pairs: u32,
    part: u8,
}

#[derive(Serialize)]
pub struct Overview {
    kind: PuzzleKind,
    parts: Vec<Part>,
    notes: Vec<String>,
    /// A facility's rules, with their defaults filled in.
    rules: Option<Rules>,
}

#[derive(Serialize)]
pub struct PartAnswer {
    steps: Option<u32>,
    /// The steps, or why there are none.
    text: String,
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

    pub fn overview(&self) -> Result<Overview, Refusal> {
        let Reading { puzzle, notes, .. } = self.read()?;
        Ok(Overview {
            kind: puzzle.kind(),
            parts: puzzle.variants(None).iter().map(|variant| variant.part).dedup().collect(),
            notes: notes.iter().map(ToString::to_string).collect(),
            rules: puzzle.rules(),
        })
    }

    /// The answer to the chosen part. If the text leaves open which part it shows, there are two.
    pub fn answer(&self, monitor: &Monitor) -> Result<PartAnswer, Refusal> {
        let given = self.given()?;
        let mut answers = Vec::new();
        for variant in given.variants(Some(self.part())) {
            let PartAnswer { steps, text } = answer_to(given.part(variant), monitor)?;
            let text = if variant.form.is_some() { format!("{variant}: {text}.") } else { text };
            answers.push(PartAnswer { steps, text });
        }
        let text = answers.iter().map(|answer| &answer.text).join(" ");
        Ok(PartAnswer { steps: answers.first().and_then(|answer| answer.steps), text })
    }
}

fn answer_to(puzzle: Result<Puzzle, NoSuchPart>, monitor: &Monitor) -> Result<PartAnswer, Refusal> {
    let puzzle = match puzzle {
        Ok(puzzle) => puzzle,
        Err(error) => return Ok(PartAnswer { steps: None, text: Answer::from(error).to_string() }),
    };
    let solution = puzzle.solve(&Method::default(), monitor)?;
    let text = match unproven(&solution) {
        Some(best) => format!("{}. {}", solution.answer, best.to_string().trim()),
        None => solution.answer.to_string(),
    };
    Ok(PartAnswer { steps: solution.answer.steps(), text })
}
