//! Redraws a maze that has `█` for wall, or spaces or `·` for floor, with `#` and `.`.
//!
//! Each character becomes one other, so an error still points at the right line and column.

use itertools::Itertools;

use crate::formats::lines::{line_around, lines};
use crate::vault::model::build::is_maze_byte;

const BLOCKS: [char; 3] = ['█', '▓', '■'];

/// The `text` redrawn, if its robot stands in a maze like that.
pub(crate) fn redrawn(text: &str) -> Option<String> {
    let robot_line = line_around(text, memchr::memchr(b'@', text.as_bytes())?).trim();
    let is_usual = robot_line.is_ascii() && robot_line.contains('.');
    if is_usual || !robot_line.replace(BLOCKS, "#").replace('·', ".").bytes().all(is_cell_or_space)
    {
        return None;
    }
    let marked = text.replace(BLOCKS, "#").replace('·', ".");
    let redrawn = with_floor_for_spaces(&marked, robot_line.chars().count()).unwrap_or(marked);
    (redrawn != text).then_some(redrawn)
}

fn is_cell_or_space(byte: u8) -> bool {
    is_maze_byte(byte) || byte == b' '
}

/// Spaces are floor only inside a whole frame of that `width`, and only if no `.` is. Anywhere else
/// they may be part of a remark.
fn with_floor_for_spaces(text: &str, width: usize) -> Option<String> {
    let rows = lines(text).map(|line| line.text).collect_vec();
    let is_solid =
        |row: &&str| row.trim().len() == width && row.trim().bytes().all(|byte| byte == b'#');
    let is_framed = |row: &&str| {
        let row = row.trim();
        row.len() == width
            && row.starts_with('#')
            && row.ends_with('#')
            && row.bytes().all(is_cell_or_space)
    };
    let inside = rows.iter().position(is_solid)?..rows.iter().rposition(is_solid)?;
    let maze = || rows[inside.clone()].iter().copied().filter(is_framed);
    if maze().any(|row| row.contains('.')) || !maze().any(|row| row.trim().contains(' ')) {
        return None;
    }
    let redraw = |(nth, row): (usize, &&str)| {
        if inside.contains(&nth) && is_framed(row) {
            row.replacen(row.trim(), &row.trim().replace(' ', "."), 1)
        } else {
            (*row).to_owned()
        }
    };
    Some(rows.iter().enumerate().map(redraw).join("\n"))
}
