//! A puzzle on which a solver fails, with all that is needed to follow it by hand.

use itertools::Itertools;
use rtg_core::facility::FloorPicture;
use rtg_core::{Method, Monitor, Part, Puzzle, Step};
use rtg_render::report::Line;
use serde::Serialize;

use crate::catalogue::case::Question;
use crate::evidence::{Observation, Reply};

/// A puzzle on which the solver fails.
#[derive(Clone, Debug, Serialize)]
pub struct Example {
    /// The part that it gets wrong, or the first that it never printed.
    pub part: Part,
    /// The puzzle in its part-1 form, as the solver was given it.
    pub text: String,
    /// The right answer; `None` if there is no plan.
    pub expected: Option<u32>,
    /// If the right answer is hidden, how the solver's differs from it. `expected` is then `None`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'static str>,
    /// The solver's answer; `None` if it gave none.
    pub got: Option<u32>,
    /// Its message, if it crashed.
    pub crash: Option<String>,
    /// Whether it crashed before it printed any answer, and so perhaps in another part.
    pub crashed_before_answering: bool,
    /// An optimal plan, in short: `up TG TM` for a move, or the letter of a key.
    pub plan: Vec<String>,
    /// The official puzzle that it failed on, if this one is a smaller stand-in.
    pub official_text: Option<String>,
    /// What the solver's log shows on this puzzle, if it was run.
    pub log: Option<Log>,
}

/// The findings on a solver's log, or the way to make it print one.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Log {
    /// The fields of the report on the log, if there is one that could be checked.
    pub fields: Option<serde_json::Value>,
    /// The same in words.
    #[serde(skip)]
    pub lines: Vec<Line>,
}

impl Example {
    /// The example of a `failure`, which may stand in for one on an `official` puzzle.
    pub(super) fn new(failure: &Observation, official: Option<&Observation>) -> Self {
        let Observation { question, reply, .. } = failure;
        let case = question.case();
        Self {
            part: question.part(),
            text: case.text.clone(),
            expected: question.expected(),
            hint: None,
            log: None,
            got: reply.answer().flatten(),
            crash: reply.crash().map(str::to_owned),
            crashed_before_answering: matches!(reply, Reply::CrashedBeforeAnswering(_)),
            plan: short_plan(question).unwrap_or_default(),
            official_text: official
                .map(|official| official.question.case().text.clone())
                .filter(|text| *text != case.text),
        }
    }

    pub(super) fn hide_answer(&mut self) {
        self.plan.clear();
        self.hint = Some(match (self.expected.take(), self.got) {
            (None, _) => "has no plan",
            (Some(_), None) => "has a plan",
            (Some(right), Some(got)) if right < got => "takes fewer steps",
            _ => "takes more steps",
        });
    }
}

fn short_plan(question: &Question) -> Option<Vec<String>> {
    let puzzle = &question.case().puzzle.part(question.part()).ok()?;
    let labelled_items = match puzzle {
        Puzzle::Facility(facility) => {
            facility.items().zip(FloorPicture::new(facility).labels().map(String::from)).collect()
        }
        _ => Vec::new(),
    };
    let short = |step| match step {
        Step::Move(ride) => {
            let riders = labelled_items.iter().filter(|(item, _)| ride.items.contains(item));
            format!("{} {}", ride.direction, riders.map(|(_, label)| label).join(" "))
        }
        Step::Leg(leg) => leg.key().to_string(),
    };
    Some(puzzle.solve(&Method::default(), &Monitor::unlimited()).ok()?.plan().map(short).collect())
}
