//! Draws floor pictures: a row for each floor from the top down, and a column for each item.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::facility::model::building::ItemKind;
use crate::facility::model::facility::Facility;
use crate::facility::model::position::Position;
use crate::text::name_lookup::NameLookup;

/// Draws the positions of one facility.
#[derive(Clone, Debug)]
pub struct FloorPicture {
    labels: Vec<String>,
}

impl FloorPicture {
    /// A picture that labels each item with the shortest prefix that tells its element apart.
    pub fn new(facility: &Facility) -> Self {
        Self::with_names(NameLookup::new(facility).abbreviations())
    }

    pub fn with_names(names: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let pairs = names.into_iter().map(|name| ItemKind::BOTH.map(|kind| label(&name, kind)));
        Self { labels: pairs.flatten().collect() }
    }

    /// The items' labels, such as `CoM`, in the order of [`Facility::items`].
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(String::as_str)
    }

    /// The rows of `position`, each ending in a line break.
    pub fn draw(&self, position: &Position) -> String {
        let mut text = String::new();
        for floor in (1..=position.facility.floors()).rev() {
            text += &format!("F{floor} {} ", if floor == position.elevator() { 'E' } else { '.' });
            for (label, (_, item_floor)) in self.labels().zip(position.items()) {
                let mark = if item_floor == floor { label } else { "." };
                text.push(' ');
                text.push_str(mark);
                text.extend(std::iter::repeat_n(' ', label.width().saturating_sub(mark.width())));
            }
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
        text
    }
}

/// The label of an item, with a capital letter.
fn label(name: impl fmt::Display, kind: ItemKind) -> String {
    let mut label = format!("{name}{}", kind.letter());
    label.get_mut(..1).map(str::make_ascii_uppercase);
    label
}
