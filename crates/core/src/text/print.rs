//! Prints a facility as text that parses back to the same facility.

use std::fmt;

use crate::common::english::ORDINALS;
use crate::facility::model::building::{ItemKind, Rules};
use crate::facility::model::facility::Facility;
use crate::text::floor_picture::FloorPicture;

impl fmt::Display for Facility {
    /// Writes prose, unless the elevator is off the first floor, which only a picture can say.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.start();
        // The reader refuses `2G` in a picture, as it may mean two generators, unless the format is
        // named.
        let is_number = |index| self.name(index).stem.parse::<u32>().is_ok();
        if start.elevator() != 1 && self.pairs() > 0 && (0..self.pairs()).all(is_number) {
            writeln!(f, "rules: {} format=rows", self.rules)?;
        } else if self.rules != Rules::STANDARD {
            writeln!(f, "rules: {}", self.rules)?;
        }
        if start.elevator() != 1 {
            let names = (0..self.pairs()).map(|index| self.name(index));
            return f.write_str(&FloorPicture::with_names(names).draw(&start));
        }
        for (floor, ordinal) in (1..=self.floors()).zip(ORDINALS) {
            write!(f, "The {ordinal} floor contains ")?;
            let mut items = start.items().filter(|&(_, on)| on == floor).enumerate().peekable();
            if items.peek().is_none() {
                f.write_str("nothing")?;
            }
            while let Some((nth, (item, _))) = items.next() {
                let separator = match (nth, items.peek()) {
                    (0, _) => "",
                    (_, Some(_)) => ", ",
                    (_, None) => " and ",
                };
                let stem = self.name(item.element.index).stem;
                let article = if stem.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
                let suffix = if item.kind == ItemKind::Microchip { "-compatible" } else { "" };
                write!(f, "{separator}{article} {}{suffix} {}", item.element, item.kind)?;
            }
            f.write_str(".\n")?;
        }
        Ok(())
    }
}
