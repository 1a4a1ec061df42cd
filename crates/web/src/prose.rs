//! A report's lines in the form that the page's view takes.

use rtg_render::report::{Line, Tone};
use serde::Serialize;
use ts_rs::TS;

use crate::remedy::{Remedy, on_the_page};

#[derive(Serialize, TS)]
pub struct Piece {
    #[ts(type = "string")]
    tone: Tone,
    text: String,
    /// A button to show in place of the text.
    remedy: Option<Remedy>,
}

#[derive(Serialize, TS)]
pub struct Paragraph {
    pieces: Vec<Piece>,
    /// Whether it is prose. A row of a picture has to stay on one line.
    wraps: bool,
}

#[derive(Serialize, TS)]
pub struct Prose(Vec<Paragraph>);

impl Prose {
    pub fn sentence(tone: Tone, text: impl std::fmt::Display) -> Self {
        Self::from_iter([Line::new(tone, text)])
    }
}

impl FromIterator<Line> for Prose {
    fn from_iter<Lines: IntoIterator<Item = Line>>(lines: Lines) -> Self {
        let paragraph =
            |line: Line| {
                let pieces =
                    line.pieces(on_the_page).zip(line.advice()).map(|((tone, text), advice)| {
                        Piece { tone, text: text.into(), remedy: advice.and_then(Remedy::of) }
                    });
                Paragraph { pieces: pieces.collect(), wraps: line.is_paragraph() }
            };
        Self(lines.into_iter().map(paragraph).collect())
    }
}
