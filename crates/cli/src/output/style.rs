//! How each tone of a report looks. The styles are legible on light and dark terminals.

use anstyle::{AnsiColor, Style};
use rtg_render::report::Tone;

pub(crate) fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Good => AnsiColor::Green.on_default().bold(),
        Tone::Doubtful => AnsiColor::Yellow.on_default().bold(),
        Tone::Bad => AnsiColor::Red.on_default().bold(),
        Tone::Strong => Style::new().bold(),
        Tone::Faint => Style::new().dimmed(),
        Tone::Accent => AnsiColor::Cyan.on_default(),
    }
}
