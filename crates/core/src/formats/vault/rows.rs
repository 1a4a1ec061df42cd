//! Finds the rows of the maze among the lines of a text.
//!
//! The maze is one *run* of consecutive lines that each hold a wall, or stand between two that do.
//! The text round it is ignored with a note. Whatever could be a further piece of the maze is an
//! error, since leaving it out would change the answer.

use itertools::Itertools;

use crate::formats::lines::{Line, is_fence, is_space, lines};
use crate::formats::notes::Notes;
use crate::vault::model::build::{BuildError, is_maze_byte};
use crate::vault::model::grid::{MAX_SIDE, WALL};
use crate::{ReadError, ReadErrorKind};

const USUAL_ROWS: usize = 81;

/// A line with its leading and trailing space trimmed off.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub line: Line<'a>,
    /// The leading space, in characters.
    pub indent: usize,
    pub cells: &'a str,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>) -> Self {
        let cells = line.text.trim_start_matches(is_space);
        let indent = line.text[..line.text.len() - cells.len()].chars().count();
        Self { line, indent, cells: cells.trim_end_matches(is_space) }
    }

    /// Whether the row is all wall.
    pub fn is_solid(&self) -> bool {
        self.cells.bytes().all(|byte| byte == WALL)
    }

    fn is_all_maze(&self) -> bool {
        self.cells.bytes().all(is_maze_byte)
    }

    /// Whether the line is one to six `#`, a space and text: a comment or a Markdown heading.
    fn is_comment(&self) -> bool {
        let text = self.cells.trim_start_matches('#');
        let marks = self.cells.len() - text.len();
        (1..=6).contains(&marks) && text.starts_with(is_space)
    }

    /// Whether this comment could be a row that is drawn with spaces for floor.
    fn is_a_row_with_gaps(&self) -> bool {
        self.cells.ends_with('#')
            && self.cells.bytes().all(|byte| is_maze_byte(byte) || byte == b' ')
    }

    /// Whether this line could be words that happen to have a `#`, like `Answer #1` or `#2019`.
    fn could_be_a_remark(&self) -> bool {
        self.cells.len() > 1
            && self.cells.bytes().filter(|&byte| byte == WALL).exactly_one().is_ok()
            && (self.cells.contains(' ') || !self.cells.contains(['.', '@']))
    }

    /// Whether it would be a good row, with keys that are all among the `single_keys`.
    fn has_only_new_keys(&self, single_keys: &[u8]) -> bool {
        let mut keys = self.cells.bytes().filter(u8::is_ascii_lowercase).peekable();
        self.is_all_maze() && keys.peek().is_some() && keys.all(|key| single_keys.contains(&key))
    }

    /// Whether this line, which has no wall, could be a row of the maze that ends in `edge`.
    fn could_continue(&self, edge: &Self) -> bool {
        let is_drawn =
            self.cells.contains('@') || self.cells.starts_with('.') || self.cells.contains("..");
        let is_number = self.cells.bytes().all(|byte| byte.is_ascii_digit());
        let fits = self.cells.len() == edge.cells.len() || !edge.is_solid();
        self.is_all_maze() && (is_drawn || (fits && !is_number))
    }
}

/// The rows of the maze; there is at least one.
pub(crate) fn find<'a>(text: &'a str, notes: &mut Notes) -> Result<Vec<Row<'a>>, ReadError> {
    let run = Vec::with_capacity(USUAL_ROWS);
    let mut finder =
        Finder { maze: None, run, above: None, comment: None, after_blank: false, notes };
    let mut rows = lines(text).map(Row::new).peekable();
    while let Some(row) = rows.next() {
        if row.cells.is_empty() {
            finder.above = None;
            finder.after_blank = true;
        } else if !row.cells.as_bytes().contains(&WALL) {
            if finder.is_inside(&row)
                && rows.peek().is_some_and(|next| next.is_all_maze() && !next.cells.is_empty())
            {
                finder.add_row(row)?;
            } else {
                finder.add_text(row)?;
            }
        } else if !row.is_comment() || (finder.is_in_run() && row.is_a_row_with_gaps()) {
            finder.add_row(row)?;
        } else if finder.is_in_run() {
            finder.comment.get_or_insert(row);
        }
    }
    finder.end_run()?;
    finder.maze.ok_or_else(|| {
        ReadError::new(ReadErrorKind::Empty, "no maze found").with_help(
            "a maze is rows of `#`, `.`, `@`, keys and doors, each with at least one `#`",
        )
    })
}

/// The state of the scan over the lines.
struct Finder<'a, 'n> {
    maze: Option<Vec<Row<'a>>>,
    /// The current run of lines with a wall.
    run: Vec<Row<'a>>,
    /// The line before this one, if it was text without a wall.
    above: Option<Row<'a>>,
    /// A comment since the last row.
    comment: Option<Row<'a>>,
    after_blank: bool,
    notes: &'n mut Notes,
}

impl<'a> Finder<'a, '_> {
    fn is_in_run(&self) -> bool {
        !self.run.is_empty() && !self.after_blank
    }

    /// Whether `row`, which has no wall, goes on with the run if another row follows it.
    fn is_inside(&self, row: &Row) -> bool {
        let is_as_wide = self
            .run
            .last()
            .is_some_and(|last| last.cells.len() == row.cells.len() && !last.is_solid());
        self.is_in_run() && row.is_all_maze() && (is_as_wide || row.cells.contains(['.', '@']))
    }

    /// The keys that stand in the run just once.
    fn single_keys(&self) -> Vec<u8> {
        let cells =
            self.run.iter().filter(|row| row.is_all_maze()).flat_map(|row| row.cells.bytes());
        let counts = cells.filter(u8::is_ascii_lowercase).counts();
        counts.into_iter().filter(|&(_, count)| count == 1).map(|(key, _)| key).collect()
    }

    fn add_row(&mut self, row: Row<'a>) -> Result<(), ReadError> {
        if let Some(above) = self.above.take() {
            check_neighbour(&above, &row)?;
        }
        if std::mem::take(&mut self.after_blank)
            && let Some(last) = self.run.last()
        {
            // Two mazes would face each other with their outer walls.
            if last.cells.len() == row.cells.len() && !(last.is_solid() && row.is_solid()) {
                self.notes.add("ignored the blank lines between the rows of the maze");
            } else {
                self.end_run()?;
            }
        }
        if let Some(comment) = self.comment.take().filter(|_| !self.run.is_empty()) {
            self.notes.ignore(comment.line.number, comment.cells);
        }
        if self.run.len() == MAX_SIDE {
            let too_large = BuildError::TooLarge { row: MAX_SIDE };
            return Err(ReadError::limit(too_large.to_string()).on(row.line, row.cells));
        }
        self.run.push(row);
        Ok(())
    }

    fn add_text(&mut self, text: Row<'a>) -> Result<(), ReadError> {
        if let Some(last) = self.run.last().filter(|_| !self.after_blank) {
            check_neighbour(&text, last)?;
        }
        self.end_run()?;
        self.above = Some(text);
        self.after_blank = false;
        if !is_fence(text.cells) {
            self.notes.ignore(text.line.number, text.cells);
        }
        Ok(())
    }

    /// Drops remarks from both ends of the run, where a solid row shuts them out of the maze.
    fn trim_run(&mut self) {
        if ![self.run.first(), self.run.last()].into_iter().flatten().any(Row::could_be_a_remark) {
            return;
        }
        let single_keys = self.single_keys();
        let is_remark = |row: &Row| row.could_be_a_remark() && !row.has_only_new_keys(&single_keys);
        let above = self.run.iter().take_while(|row| is_remark(row)).count();
        if self.run.get(above).is_some_and(Row::is_solid) {
            for row in self.run.drain(..above) {
                self.notes.ignore(row.line.number, row.cells);
            }
        }
        if let Some(last) = self.run.iter().rposition(|row| !is_remark(row))
            && self.run[last].is_solid()
        {
            for row in self.run.drain(last + 1..) {
                self.notes.ignore(row.line.number, row.cells);
            }
        }
    }

    /// Takes the run as the maze, unless it is only a horizontal line of `#`, or a remark with a
    /// `#` in it.
    fn end_run(&mut self) -> Result<(), ReadError> {
        if let Some(last) = self.run.last().filter(|last| !last.cells.contains('#')) {
            return Err(no_wall(last));
        }
        self.trim_run();
        let is_drawing = |row: &Row| row.is_all_maze() || row.cells.starts_with("#.");
        let has_drawing = self.run.iter().any(is_drawing);
        if !has_drawing || self.run.iter().all(Row::is_solid) {
            for row in self.run.drain(..) {
                self.notes.ignore(row.line.number, row.cells);
            }
            return Ok(());
        }
        let Some(first) = self.maze.replace(std::mem::take(&mut self.run)) else { return Ok(()) };
        let second = self.maze.iter().flatten().next().unwrap_or(&first[0]);
        let line = first[0].line.number;
        Err(ReadError::syntax(format!("a second maze begins here; the first began on line {line}"))
            .with_help(
                "keep one maze in a file, with nothing between its rows; start a remark with `# `",
            )
            .on(second.line, second.cells))
    }
}

/// Refuses `text`, a line without a wall next to the maze's `edge` row, if it looks like a row.
fn check_neighbour(text: &Row, edge: &Row) -> Result<(), ReadError> {
    if text.could_continue(edge) && edge.is_all_maze() {
        return Err(no_wall(text));
    }
    Ok(())
}

fn no_wall(row: &Row) -> ReadError {
    ReadError::syntax("this line has no wall, but looks like a row of the maze")
        .with_help("if it is a row, end it with `#`; if not, set it apart with a blank line")
        .on(row.line, row.cells)
}
