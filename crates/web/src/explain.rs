//! Help with a rejected number: the mistakes that give it, and then questions that tell them apart.

use std::time::Duration;

use rtg_core::{Method, Monitor, Part};
use rtg_diagnosis::{Catalogue, Interview, Reply};
use serde::Serialize;

use crate::prose::{Paragraph, paragraphs};
use crate::refusal::Refusal;
use crate::source::Source;

const TIME_PER_MISTAKE: Duration = Duration::from_secs(2);
const CATALOGUE_SEED: u64 = 1;

/// The next turn of an interview.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Turn {
    Question { part: Part, text: String },
    Report { report: Vec<Paragraph> },
}

fn not_an_answer() -> Refusal {
    Refusal::new("type a number, or `none` if it finds no plan")
}

pub fn explain(
    source: &Source,
    number: &str,
    monitor: &Monitor,
) -> Result<Vec<Paragraph>, Refusal> {
    let guess = number.parse().map_err(|_| not_an_answer())?;
    let given = source.given()?;
    let variant = source.part().into();
    let answer = given.part(variant)?.solve(&Method::default(), monitor)?.answer;
    let explanation =
        rtg_diagnosis::explain(&given, variant, &answer, guess, TIME_PER_MISTAKE, monitor)?;
    Ok(paragraphs(explanation.candidates()))
}

/// The turn after these `replies`. The questions depend on nothing else, so they are simply asked
/// again. The reply `quit` ends the interview.
pub fn interview(source: &Source, replies: &[String]) -> Result<Turn, Refusal> {
    let catalogue =
        Catalogue::new(source.given()?.kind(), &[source.part()], CATALOGUE_SEED, Vec::new());
    let mut interview = Interview::new(&catalogue);
    let mut replies = replies.iter();
    while let Some(question) = interview.next_question() {
        match replies.next() {
            Some(reply) if reply == "quit" => break,
            Some(reply) => {
                interview.record(question, Reply::typed(reply).ok_or_else(not_an_answer)?);
            }
            None => {
                return Ok(Turn::Question {
                    part: question.part(),
                    text: question.case().text.clone(),
                });
            }
        }
    }
    Ok(Turn::Report { report: paragraphs(interview.report().lines()) })
}
