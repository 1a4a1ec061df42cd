//! A report's lines in the form that the page's view takes, and in the page's own terms.

use rtg_core::Advice;
use rtg_render::report::{Line, Tone};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Piece {
    #[ts(type = "string")]
    tone: Tone,
    text: String,
}

/// Paragraphs, each in pieces.
#[derive(Serialize, TS)]
pub struct Prose(Vec<Vec<Piece>>);

impl Prose {
    pub fn sentence(tone: Tone, text: impl std::fmt::Display) -> Self {
        Self::from_iter([Line::new(tone, text)])
    }
}

impl FromIterator<Line> for Prose {
    fn from_iter<Lines: IntoIterator<Item = Line>>(lines: Lines) -> Self {
        let pieces = |line: Line| {
            line.pieces(on_the_page).map(|(tone, text)| Piece { tone, text: text.into() }).collect()
        };
        Self(lines.into_iter().map(pieces).collect())
    }
}

/// How a reader of the page can follow this `advice`.
pub fn on_the_page(advice: Advice) -> String {
    match advice {
        Advice::Format(format) => format!("with the line `rules: format={format}`"),
        Advice::Floors(floors) => format!("with the line `rules: floors={floors}`"),
        Advice::Part(_) => "above".to_owned(),
        Advice::Plan => "as in the captions of the picture".to_owned(),
        Advice::Answer => "in the box above".to_owned(),
        Advice::CheckLog(_) => "Check my search".to_owned(),
        Advice::Details => String::new(),
    }
}
