//! Reads the format `maze`, which is a drawing of a vault.
//!
//! Whatever could be a row is taken for one, since leaving it out would change the answer. What is
//! most likely a typing mistake is then refused, at its place in the text.

use std::borrow::Cow;

use itertools::Itertools;

use crate::common::english::count;
use crate::common::quote::quote;
use crate::text::lines::{is_space, lines, offset};
use crate::vault::model::build::{BuildError, is_maze_byte};
use crate::vault::model::grid::{FLOOR, Grid, MAX_SIDE, WALL};
use crate::vault::model::vault::Vault;
use crate::{Advice, Format, ReadError};

const WALLS: [char; 4] = ['#', '█', '▓', '■'];
const USUAL_ROWS: usize = 81;

/// The byte that the model uses for a cell. A character without a meaning gives one that it refuses.
fn cell(character: char) -> u8 {
    match character {
        '·' => FLOOR,
        _ if WALLS.contains(&character) => WALL,
        _ => u8::try_from(character).unwrap_or(b'?'),
    }
}

fn is_all_cells(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| is_maze_byte(cell(c)))
}

fn is_solid(row: &str) -> bool {
    row.bytes().all(|byte| byte == WALL)
        || (!row.is_ascii() && row.chars().all(|c| cell(c) == WALL))
}

fn is_framed(row: &str) -> bool {
    row.len() > 1 && row.starts_with(WALLS) && row.ends_with(WALLS)
}

fn width(row: &str) -> usize {
    row.chars().count()
}

/// Whether a `line` begins as only a row of a maze does. Its first word has two walls, or is cells
/// with a wall, a robot or a stretch of floor. `#4406`, `maze` and `day18.txt` may be remarks.
pub(super) fn is_drawn(line: &str) -> bool {
    if line.starts_with("########") {
        return true;
    }
    let word = line.split(is_space).next().unwrap_or_default();
    if word.contains(['"', '\'', '`']) {
        return false;
    }
    let is_tag = word.strip_prefix('#').is_some_and(|rest| rest.chars().all(char::is_alphanumeric));
    let has_floor = || word.contains(['@', '·']) || word.starts_with('.') || word.contains("..");
    let is_alone = word.len() == line.len();
    word.matches(WALLS).nth(1).is_some()
        || (word.starts_with(WALLS) && !is_tag && word.contains(['.', '@']))
        || (is_alone && is_all_cells(word) && !is_tag && (word.contains(WALLS) || has_floor()))
}

/// The rows of a maze, each with its indentation. There is at least one.
pub(super) struct Maze<'a> {
    rows: Vec<(&'a str, &'a str)>,
    /// The first line that was taken for a comment, and the number of rows above it.
    comment: Option<(usize, &'a str)>,
}

/// `maze = {row}`, if `input` begins with one. Any cells that touch a drawn row are a row.
pub(super) fn maze<'a>(input: &mut &'a str, is_meant: bool) -> Option<Maze<'a>> {
    let text = *input;
    let mut rows: Vec<(&str, &str)> = Vec::new();
    let (mut is_begun, mut is_after_blank) = (false, false);
    let mut comment = None;
    for line in lines(text).map(|line| line.text) {
        // Nearly every row goes from wall to wall, directly below another.
        if is_begun
            && !is_after_blank
            && matches!(line.as_bytes(), [WALL, .., WALL])
            && rows.len() <= MAX_SIDE
        {
            rows.push(("", line));
            *input = &text[offset(text, line) + line.len()..];
            continue;
        }
        let marked = line.trim_start_matches(is_space);
        let row = marked.trim_end_matches(is_space);
        let last = rows.last().map(|&(_, last)| last);
        let is_as_wide = || last.is_some_and(|last| width(last) == width(row));
        let may_be_row = || is_all_cells(row) && !row.bytes().all(|byte| byte.is_ascii_digit());
        // A word is set apart from the maze only by a solid wall of another width.
        let is_apart = |word: &str, wall: &str| {
            !is_meant && !is_drawn(word) && is_solid(wall) && !is_as_wide()
        };
        let is_row = match last {
            None => is_drawn(row) || may_be_row(),
            Some(last) if is_after_blank => {
                is_as_wide()
                    && (is_framed(row) || is_drawn(row))
                    && !(is_solid(last) && is_solid(row))
            }
            Some(last) if !is_begun && !row.is_empty() && is_apart(last, row) => break,
            Some(last) => {
                is_framed(row)
                    || (is_drawn(row) && !is_heading(row))
                    || (may_be_row() && !is_apart(row, last))
            }
        };
        if is_row && rows.len() <= MAX_SIDE {
            rows.reserve(if rows.is_empty() { USUAL_ROWS } else { 0 });
            rows.push((&line[..line.len() - marked.len()], row));
            (is_begun, is_after_blank) = (is_begun || is_drawn(row), false);
            *input = &text[offset(text, line) + line.len()..];
        } else if last.is_some() && (row.is_empty() || row.starts_with("# ")) {
            is_after_blank |= row.is_empty();
            comment = comment.or((!row.is_empty()).then_some((rows.len(), row)));
        } else {
            break;
        }
    }
    (!rows.is_empty()).then_some(Maze { rows, comment })
}

fn is_heading(line: &str) -> bool {
    line.trim_start_matches('#').starts_with(is_space)
}

impl<'a> Maze<'a> {
    fn rows(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(|&(_, row)| row)
    }

    pub fn first_row(&self) -> &'a str {
        self.rows[0].1
    }

    pub fn has_walls(&self) -> bool {
        self.rows().any(|row| is_drawn(row) && row.contains(WALLS))
    }

    pub fn has_robot(&self) -> bool {
        let has_digit =
            || self.rows().any(|row| is_drawn(row) && row.contains(|c: char| c.is_ascii_digit()));
        self.rows().any(|row| memchr::memchr(b'@', row.as_bytes()).is_some())
            || ((self.rows.len() > 1 || self.has_inside()) && has_digit())
    }

    /// Whether it has floor between walls, which a title like `###Day11###` has not.
    pub fn has_inside(&self) -> bool {
        self.rows().any(|row| is_framed(row) && row.contains(['.', '·']))
    }

    /// The vault. If the text `is_meant` as a maze, its shape is not checked for typing mistakes.
    /// If it `is_list` of strings, none of those is a remark.
    pub fn into_vault(self, is_meant: bool, is_list: bool) -> Result<Vault, ReadError> {
        self.check_indentation()?;
        // A space is floor only in a maze that has walls all round and no `.`. In any other maze it
        // may belong to a remark.
        let has_open_floor = !self.rows().any(|row| row.contains('.') || row.contains('·'))
            && [self.rows[0].1, self.rows[self.rows.len() - 1].1].into_iter().all(is_solid)
            && self.rows().all(is_framed);
        if let Some((_, line)) =
            self.comment.filter(|&(above, _)| has_open_floor && above < self.rows.len())
        {
            return Err(ReadError::syntax("this line may be a comment, or a row of the maze")
                .with_help("end the row with a wall, or move the comment out of the maze")
                .at(line));
        }
        let drawn = |row: &'a str| match row.is_ascii() && !has_open_floor {
            true => Cow::Borrowed(row.as_bytes()),
            false => row
                .chars()
                .take(MAX_SIDE + 1)
                .map(|c| if c == ' ' && has_open_floor { FLOOR } else { cell(c) })
                .collect(),
        };
        let cells = self.rows().map(drawn).collect_vec();
        let grid = Grid::from_rows(&cells).map_err(|error| self.locate(error))?;
        self.check_robots(&grid)?;
        if !is_meant && !is_list {
            self.check_edges()?;
        }
        if !is_meant {
            self.check_widths(&cells)?;
        }
        Ok(Vault::from_grid(grid))
    }

    /// Rows of solid wall are not compared, since the first often loses its indentation in a paste.
    fn check_indentation(&self) -> Result<(), ReadError> {
        if self.rows.iter().all(|(indent, _)| indent.is_empty()) {
            return Ok(());
        }
        let open_rows = self.rows.iter().filter(|(_, row)| !is_solid(row));
        let odd =
            open_rows.tuple_windows().find(|((above, _), (own, _))| width(above) != width(own));
        odd.map_or(Ok(()), |(_, &(_, row))| {
            Err(ReadError::syntax("this row is not indented like the one above")
                .with_help("indent all rows alike, and draw what is outside the maze with `#`")
                .at(row))
        })
    }

    /// Refuses a first or last row without a wall, if it may as well be a remark.
    fn check_edges(&self) -> Result<(), ReadError> {
        let rows = &self.rows;
        let Some(last) = rows.len().checked_sub(1).filter(|&last| last > 0) else { return Ok(()) };
        for (edge, inner) in [(rows[0].1, rows[1].1), (rows[last].1, rows[last - 1].1)] {
            let has_case = |case: fn(char) -> bool| edge.chars().skip(1).any(case);
            let is_word = || {
                edge.chars().all(char::is_alphanumeric)
                    && !(has_case(char::is_lowercase) && has_case(char::is_uppercase))
            };
            let is_apart =
                || width(edge) != width(inner) || (is_solid(inner) && !edge.contains('@'));
            if !edge.contains(WALLS) && (is_word() || is_apart()) {
                return Err(ReadError::syntax(
                    "this line has no wall, but looks like a row of the maze",
                )
                .with_advice(
                    "put `# ` before a remark; if it is a row, say so",
                    [Advice::Format(Format::Maze)],
                )
                .at(edge));
            }
        }
        Ok(())
    }

    /// Refuses a rectangle in which exactly one row has another width. In a maze of only a few rows, a
    /// large difference is taken to be deliberate.
    fn check_widths(&self, cells: &[Cow<[u8]>]) -> Result<(), ReadError> {
        const HELP: &str = "look for a missing or extra character; if the length is right, say so";
        const FEW_ROWS: usize = 4;
        const SMALL_DIFFERENCE: usize = 2;
        let widths = cells.iter().map(|row| row.len());
        // If only one row is odd, two of the first three have the usual width.
        let alike = widths.clone().take(3).array_combinations().find(|[a, b]| a == b);
        let Some([usual, _]) = alike else { return Ok(()) };
        match self.rows().zip(widths).filter(|&(_, width)| width != usual).exactly_one() {
            Ok((row, width))
                if cells.len() > FEW_ROWS || width.abs_diff(usual) <= SMALL_DIFFERENCE =>
            {
                let cells = count(width as u64, "cell");
                Err(ReadError::inconsistent(format!(
                    "this row has {cells}, but every other row has {usual}"
                ))
                .with_advice(HELP, [Advice::Format(Format::Maze)])
                .at(row))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a digit, unless the digits number all the robots, from 0 or from 1.
    fn check_robots(&self, grid: &Grid) -> Result<(), ReadError> {
        let robots = grid.robots.iter().map(|&cell| self.character_at(grid.coordinates(cell)));
        let Some(digit) = robots.clone().find(|&robot| robot != "@") else { return Ok(()) };
        let numbers = robots.sorted().join("");
        if "01234567".starts_with(&numbers) || "12345678".starts_with(&numbers) {
            return Ok(());
        }
        Err(ReadError::inconsistent(format!(
            "the maze has the digit {}, but its robots are not numbered in sequence",
            quote(digit)
        ))
        .with_help(
            "write every robot as `@`, or number them all from 1; a key or a door is a letter",
        )
        .at(digit))
    }

    /// The character of the text that became the cell at this row and column of the grid.
    fn character_at(&self, (row, column): (usize, usize)) -> &'a str {
        let (_, cells) = self.rows[row];
        cells.split_inclusive(|_| true).nth(column).unwrap_or(cells)
    }

    /// The `error` with its place in the text, and with advice.
    fn locate(&self, error: BuildError) -> ReadError {
        let at = |row, column| self.character_at((row, column));
        let message = error.to_string();
        match error {
            BuildError::TooLarge { row } => ReadError::limit(message).at(self.rows[row].1),
            BuildError::TooManyRobots { row, column } => ReadError::limit(message).at(at(row, column)),
            BuildError::UnknownTile { row, column } => ReadError::bad_word(at(row, column), "has no meaning in a maze")
                .with_help("use `#` for wall, `.` for floor, `@` for a robot, a to z for keys and A to Z for doors"),
            BuildError::DuplicateKey { row, column, first_row, .. } => ReadError::inconsistent(message)
                .with_help(format!("it is in row {} of the maze already; only doors may repeat", first_row + 1))
                .at(at(row, column)),
            BuildError::NoRobot => ReadError::inconsistent(message).with_help("mark where the robot starts with `@`").at(self.rows[0].1),
        }
    }
}
