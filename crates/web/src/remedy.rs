//! Advice in the page's own terms: a button, wherever the page can follow it by itself.

use rtg_core::{Advice, Part};
use serde::Serialize;
use ts_rs::TS;

/// A button that follows a piece of advice.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Remedy {
    label: String,
    change: Change,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
enum Change {
    /// Put this line before the puzzle's text.
    FirstLine(String),
    Floors(u8),
    /// Choose this part, or else the other one.
    Part(#[ts(type = "1 | 2 | null")] Option<Part>),
    Tool(&'static str),
    ShowAnswers,
}

impl Remedy {
    pub fn show_answers() -> Self {
        Self { label: "Show the answers".to_owned(), change: Change::ShowAnswers }
    }

    pub fn of(advice: Advice) -> Option<Self> {
        const LOG_TOOL: &str = "Check my search";
        let (label, change) = match advice {
            Advice::Format(format) => (
                format!("Read it as {format}"),
                Change::FirstLine(format!("rules: format={format}")),
            ),
            Advice::Floors(floors) => (format!("Use {floors} floors"), Change::Floors(floors)),
            Advice::Part(Some(part)) => (format!("Go to part {part}"), Change::Part(Some(part))),
            Advice::Part(None) => ("Go to the other part".to_owned(), Change::Part(None)),
            Advice::CheckLog(_) => (LOG_TOOL.to_owned(), Change::Tool(LOG_TOOL)),
            Advice::Plan | Advice::Answer | Advice::Details => return None,
        };
        Some(Self { label, change })
    }
}

/// How a reader of the page can follow this `advice`.
pub fn on_the_page(advice: Advice) -> String {
    match (Remedy::of(advice), advice) {
        (Some(Remedy { label, .. }), _) => format!("with “{label}”"),
        (None, Advice::Plan) => "as in the captions of the picture".to_owned(),
        (None, Advice::Answer) => "in the box above".to_owned(),
        (None, _) => String::new(),
    }
}
