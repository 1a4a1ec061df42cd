//! Help with a rejected number: the mistakes that give it, and then questions that tell them apart.

use rtg_core::{Guess, Method, Monitor};
use rtg_mistakes::{Catalogue, Interview, Reply};
use serde::Serialize;
use ts_rs::TS;

use crate::prose::Prose;
use crate::refusal::Refusal;
use crate::source::Source;

const CATALOGUE_SEED: u64 = 1;

/// The next turn of an interview.
#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Turn {
    Question { number: usize, text: String },
    Report { report: Prose },
}

/// The answer of the reader's program, as they typed it.
pub fn guess(text: &str) -> Result<Guess, Refusal> {
    text.parse().map_err(|_| Refusal::new("type a number, or `none` if your program finds no plan"))
}

pub fn explain(source: &Source, number: &str, monitor: &Monitor) -> Result<Prose, Refusal> {
    let guess = guess(number)?;
    let given = source.given()?;
    let variant = source.part().into();
    let answer = given.part(variant)?.solve(&Method::default(), monitor)?.answer;
    let explanation = rtg_mistakes::explain(&given, variant, &answer, guess, None, monitor)?;
    Ok(explanation.candidates().into_iter().collect())
}

/// The turn after these `replies`. Each question depends only on the replies before it, so the
/// interview is replayed from its start. The reply `quit` ends it, and an unreadable one is ignored.
pub fn interview(source: &Source, replies: &[String]) -> Result<Turn, Refusal> {
    let catalogue =
        Catalogue::new(source.given()?.kind(), &[source.part()], CATALOGUE_SEED, Vec::new());
    let mut interview = Interview::new(&catalogue);
    let is_ended = replies.iter().any(|reply| reply == "quit");
    let mut replies = replies.iter().filter_map(|reply| Reply::typed(reply));
    for number in 1.. {
        match (interview.next_question(), replies.next()) {
            (Some(question), Some(reply)) => interview.record(question, reply),
            (Some(question), None) if !is_ended => {
                return Ok(Turn::Question { number, text: question.case().text.clone() });
            }
            _ => break,
        }
    }
    Ok(Turn::Report { report: interview.report().lines().into_iter().collect() })
}
