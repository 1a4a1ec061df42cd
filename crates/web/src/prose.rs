//! A report's lines in the form that the page's view takes.

use rtg_render::report::{Line, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct Piece {
    tone: Tone,
    text: String,
}

pub type Paragraph = Vec<Piece>;

pub fn sentence(tone: Tone, text: impl Into<String>) -> Paragraph {
    vec![Piece { tone, text: text.into() }]
}

pub fn paragraphs(lines: impl IntoIterator<Item = Line>) -> Vec<Paragraph> {
    let pieces = |line: Line| line.pieces().flat_map(|(tone, text)| sentence(tone, text)).collect();
    lines.into_iter().map(pieces).collect()
}
