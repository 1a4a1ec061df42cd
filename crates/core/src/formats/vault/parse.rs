//! Reads a vault. `rows` finds the maze among the lines of a text, the model builds and checks the
//! grid, and this module points each refusal at its place in the text.

use super::rows::{self, Row};
use crate::ReadError;
use crate::common::quote::quote;
use crate::formats::cut;
use crate::formats::notes::Notes;
use crate::vault::model::build::{BuildError, is_maze_byte};
use crate::vault::model::grid::{Grid, WALL};
use crate::vault::model::vault::Vault;

pub(crate) fn parse(text: &str, notes: &mut Notes) -> Result<Vault, ReadError> {
    let rows = rows::find(text, notes)?;
    let margin = margin(&rows, notes)?;
    let grid = Grid::from_rows(rows.iter().map(|row| (row.indent - margin, row.cells.as_bytes())));
    grid.map(Vault::from_grid).map_err(|error| locate(error, &rows, margin))
}

/// Whether `line` could hardly be anything but a row of a maze.
pub(crate) fn is_drawn_like_a_maze(line: &str) -> bool {
    let has = |byte| line.as_bytes().contains(&byte);
    let is_framed =
        line.ends_with('#') && line.starts_with('#') && line.bytes().any(|byte| byte != WALL);
    line.bytes().all(is_maze_byte) && has(WALL) && (has(b'@') || is_framed || line.contains(".#"))
}

/// The indent that all rows share. What a row has beyond it is wall.
fn margin(rows: &[Row], notes: &mut Notes) -> Result<usize, ReadError> {
    let margin = rows.iter().map(|row| row.indent).min().unwrap_or(0);
    if rows.iter().all(|row| row.indent == margin) {
        return Ok(margin);
    }
    // A solid row is the same wherever it starts, and the first one often loses its indent.
    let mut open_rows = rows.iter().filter(|row| !row.is_solid());
    let Some(first) = open_rows.next() else { return Ok(margin) };
    if let Some(odd) = open_rows.find(|row| row.indent != first.indent) {
        let is_rectangle = rows.iter().all(|row| row.cells.len() == first.cells.len());
        if is_rectangle || rows.iter().any(|row| row.line.text.trim_end().contains('\t')) {
            return Err(ReadError::syntax("this row is not indented like the one above")
                .with_help("indent all rows alike, and draw what is outside the maze with `#`")
                .on(odd.line, odd.cells));
        }
        notes.add("the rows are indented unevenly; the space before a row is wall");
    }
    Ok(margin)
}

/// The `error` with its place in the text, and with advice.
fn locate(error: BuildError, rows: &[Row], margin: usize) -> ReadError {
    let character_at = |row: usize, column: usize| {
        let Row { cells, indent, .. } = rows[row];
        let start = cut::at_most(cells, column + margin - indent).len();
        cut::at_least(&cells[start..], 1)
    };
    let message = error.to_string();
    match error {
        BuildError::TooLarge { row } => {
            ReadError::limit(message).on(rows[row].line, rows[row].cells)
        }
        BuildError::TooManyRobots { row, column } => {
            ReadError::limit(message).on(rows[row].line, character_at(row, column))
        }
        BuildError::UnknownTile { row, column } => {
            let character = character_at(row, column);
            let help = "use `#` for wall, `.` for floor, `@` for a robot, a to z for keys and A to Z for doors";
            ReadError::syntax(format!("{} has no meaning in a maze", quote(character)))
                .with_help(help)
                .on(rows[row].line, character)
        }
        BuildError::DuplicateKey { row, column, first_row, .. } => {
            let line = rows[first_row].line.number;
            ReadError::inconsistent(message)
                .with_help(format!("it is on line {line} already; only doors may repeat"))
                .on(rows[row].line, character_at(row, column))
        }
        BuildError::NoRobot => ReadError::inconsistent(message)
            .with_help("mark where the robot starts with `@`")
            .on(rows[0].line, rows[0].cells),
    }
}
