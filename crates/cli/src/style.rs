//! The few styles that the programs' text uses. They are legible on light and dark terminals.

use anstyle::AnsiColor;
pub use anstyle::Style;

/// An answer, or a verdict that all is well.
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
/// Something that is legal but not ideal, or unfinished.
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
/// Something that is wrong or impossible.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
/// A heading.
pub const STRONG: Style = Style::new().bold();
/// Background, such as walls.
pub const FAINT: Style = Style::new().dimmed();
/// A route, a bar or a note's label.
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
