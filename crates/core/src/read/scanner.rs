//! `file = {remark} block {remark}`
//!
//! Text behind a margin or in strings is scanned in a copy, in which each byte has its old offset.

use std::ops::Range;

use winnow::Parser;

use super::margin::{self, Comments, is_comment};
use super::maze::{self, Maze};
use super::remarks::{self, MOST_REMARK_BYTES};
use super::strings::strings;
use super::{facility, rows, rules_line, sentences};
use crate::text::lines::{
    first_line, is_fence, is_space, line_end_length, lines, offset, prefix_at_most,
};
use crate::text::notes::Notes;
use crate::text::position::floors::Style;
use crate::text::position::value::{ValueParser, atoms};
use crate::text::position::words::block_comment;
use crate::{Advice, Format, Puzzle, PuzzleKind, ReadError, ReadErrorKind, Settings};

/// Margins and strings may be inside each other this many times.
const MOST_WRAPPERS: usize = 4;

/// The puzzle in `text`, if it has one.
pub(super) fn scan(
    text: &str,
    comments: Comments,
    settings: &Settings,
    notes: &mut Notes,
) -> Result<Option<Puzzle>, ReadError> {
    let mut scanner = Scanner {
        comments,
        settings,
        notes,
        values: ValueParser::default(),
        block: None,
        doubtful_maze: None,
        remarks: Vec::new(),
        bytes_passed: 0,
        is_after_remark: false,
        no_maze_before: 0,
    };
    let scanned = scanner.scan(View { text, start: 0, wrappers: 0, is_maze: false });
    scanner.finish(text, scanned)
}

/// A stretch of the file, perhaps in a copy.
#[derive(Clone, Copy)]
struct View<'a> {
    text: &'a str,
    /// Its offset in the file.
    start: usize,
    wrappers: usize,
    /// Whether it is a list of strings with a robot, each of which is a row.
    is_maze: bool,
}

impl View<'_> {
    fn range(&self, part: &str) -> Range<usize> {
        let start = self.start + offset(self.text, part);
        start..start + part.len()
    }
}

/// A block, and the puzzle that it gives. Its error waits until the remarks have been looked at,
/// since a floor that was taken for a remark is the likelier cause.
struct Block {
    puzzle: Result<Puzzle, (ReadError, Option<Range<usize>>)>,
    format: Format,
    first_line: Range<usize>,
}

struct Scanner<'s> {
    comments: Comments,
    settings: &'s Settings,
    notes: &'s mut Notes,
    values: ValueParser,
    block: Option<Block>,
    /// A maze without a robot or without walls, which counts only if there is no other block.
    doubtful_maze: Option<(Block, Doubt)>,
    /// Each line that was ignored, and whether it is a comment.
    remarks: Vec<(Range<usize>, bool)>,
    /// The bytes so far that are in no block.
    bytes_passed: usize,
    is_after_remark: bool,
    /// The lines up to this offset have been found to be no maze.
    no_maze_before: usize,
}

#[derive(PartialEq)]
enum Doubt {
    NoRobot,
    NoWalls,
}

impl Scanner<'_> {
    fn scan(&mut self, view: View) -> Result<(), ReadError> {
        let mut rest = view.text;
        while !rest.is_empty() {
            let before = rest;
            let had_block = self.block.is_some();
            self.take_next(&mut rest, view)?;
            rest = &rest[line_end_length(rest.as_bytes())..];
            if had_block == self.block.is_some() {
                self.bytes_passed += before.len() - rest.len();
            }
            if self.bytes_passed > MOST_REMARK_BYTES {
                return Err(ReadError::limit(
                    "the text that is no puzzle is past the limit of 1 MiB",
                )
                .at(before));
            }
        }
        Ok(())
    }

    /// Takes a block, a wrapper or a remark off the `input`, which is at the start of a line.
    fn take_next<'a>(&mut self, input: &mut &'a str, view: View<'a>) -> Result<(), ReadError> {
        let content = input.trim_start_matches(|c| is_space(c) && c != '\n' && c != '\r');
        let line = first_line(prefix_at_most(content, MOST_REMARK_BYTES + 1));
        remarks::check_length(line)?;
        let margin = if view.is_maze { "" } else { margin::margin(line) };
        let can_wrap = view.wrappers < MOST_WRAPPERS;
        let mut after = &content[line.len()..];
        if line.is_empty() || is_fence(line) {
            self.is_after_remark = false;
        } else if margin == "#"
            && let Some(rest) = self.take_block(input, content, view)?
        {
            // A maze without a frame may begin with a row like `#ab`.
            after = rest;
        } else if is_comment(margin) && self.comments == Comments::Skip {
            after = block_comment.parse_peek(content).map_or(after, |(after, ())| after);
            // Only a comment that says something about a puzzle is worth a note.
            let comment =
                prefix_at_most(&content[..content.len() - after.len()], MOST_REMARK_BYTES);
            if comment.contains(['@', '='])
                || atoms(&comment[margin.len().min(comment.len())..])
                    .any(|atom| atom.item().is_some())
            {
                self.remarks.push((view.range(line), true));
            }
        } else if !margin.is_empty() && can_wrap {
            let copy = margin::take_off(input, margin);
            after = &input[copy.len()..];
            self.scan_copy(&copy, input, view, false)?;
        } else if let Some(rest) = self.take_block(input, content, view)? {
            after = rest;
        } else if let Some(unquoted) = strings(content)?.filter(|_| can_wrap) {
            let is_maze = unquoted.is_list && unquoted.text.contains('@');
            after = &content[unquoted.text.len()..];
            self.scan_copy(&unquoted.text, content, view, is_maze)?;
        } else if let Some(rest) = self.take_rows(content, view)? {
            after = rest;
        } else {
            self.add_remark(line, view)?;
        }
        *input = after;
        Ok(())
    }

    fn add_remark(&mut self, line: &str, view: View) -> Result<(), ReadError> {
        if line.contains(char::is_alphanumeric) {
            self.remarks.push((view.range(line), false));
            self.is_after_remark = true;
        }
        rules_line::check_not_in(line)
    }

    /// Scans a `copy` of what `original` begins with.
    fn scan_copy(
        &mut self,
        copy: &str,
        original: &str,
        view: View,
        is_maze: bool,
    ) -> Result<(), ReadError> {
        let inner = View {
            text: copy,
            start: view.range(original).start,
            wrappers: view.wrappers + 1,
            is_maze,
        };
        self.scan(inner).map_err(|error| error.moved(copy, original))
    }

    /// Whether a block may be in one of these `formats`. Once there is a block, any other is a second.
    fn wants(&self, formats: &[Format]) -> bool {
        let kind = if formats == [Format::Maze] { PuzzleKind::Vault } else { PuzzleKind::Facility };
        let Settings { kind: wanted, format, .. } = *self.settings;
        wanted.is_none_or(|wanted| wanted == kind)
            && (self.block.is_some() || format.is_none_or(|format| formats.contains(&format)))
    }

    /// Takes sentences or a maze, if a line begins so, and returns what follows. The line is given
    /// `indented`, and as its `content`.
    fn take_block<'a>(
        &mut self,
        mut indented: &'a str,
        mut content: &'a str,
        view: View<'a>,
    ) -> Result<Option<&'a str>, ReadError> {
        let first = content;
        if self.wants(&[Format::Prose])
            && let Some(sketch) = sentences::sentences(&mut content)?
        {
            let facility = facility::from_sentences(sketch, self.settings, self.notes);
            self.add_block(facility.map(Puzzle::from), Format::Prose, first, view)?;
            return Ok(Some(content));
        }
        let is_meant = view.is_maze || self.settings.format == Some(Format::Maze);
        let may_be_maze =
            self.wants(&[Format::Maze]) && view.range(first).start >= self.no_maze_before;
        let Some(maze) = may_be_maze.then(|| maze::maze(&mut indented, is_meant)).flatten() else {
            return Ok(None);
        };
        if self.take_maze(maze, is_meant, view)? {
            return Ok(Some(indented));
        }
        self.no_maze_before = view.range(indented).start;
        Ok(None)
    }

    /// Takes a `maze`, unless it is only words or a horizontal line.
    fn take_maze(&mut self, maze: Maze, is_meant: bool, view: View) -> Result<bool, ReadError> {
        let first = maze.first_row();
        let doubt = match maze.has_robot() {
            true if is_meant || maze.has_walls() => None,
            true => Some(Doubt::NoWalls),
            false if maze.has_inside() => Some(Doubt::NoRobot),
            false => return Ok(false),
        };
        let vault = maze
            .into_vault(self.settings.format == Some(Format::Maze), view.is_maze)
            .map(Puzzle::from);
        match doubt {
            None => self.add_block(vault, Format::Maze, first, view)?,
            Some(Doubt::NoWalls) if self.doubtful_maze.is_some() => self.add_remark(first, view)?,
            Some(doubt) => {
                self.doubtful_maze = Some((Block::new(vault, Format::Maze, first, view), doubt))
            }
        }
        Ok(true)
    }

    /// Takes pairs, rows or a value, if `content` begins so, and returns what follows.
    fn take_rows<'a>(
        &mut self,
        content: &'a str,
        view: View<'a>,
    ) -> Result<Option<&'a str>, ReadError> {
        const DRAWN: [Format; 3] = [Format::Rows, Format::GroundFirst, Format::TopFirst];
        let mut rest = content;
        let has_item = || atoms(first_line(content)).any(|atom| atom.item().is_some());
        let nodes = match self.values.line(&mut rest) {
            Err(error)
                if error.kind() == ReadErrorKind::Limit
                    || first_line(content).trim_end().ends_with(['[', '{'])
                    || has_item() =>
            {
                return Err(error);
            }
            nodes => nodes.unwrap_or_default(),
        };
        if self.wants(&[Format::Pairs])
            && let Some(facility) = rows::as_pairs(&nodes, self.settings, self.notes)?
        {
            self.add_block(Ok(facility.into()), Format::Pairs, content, view)?;
            return Ok(Some(rest));
        }
        let picture = self
            .wants(&DRAWN)
            .then(|| rows::picture(nodes, &mut rest, &mut self.values, self.settings));
        let Some(mut picture) = picture.transpose()?.flatten() else { return Ok(None) };
        if self.block.as_ref().is_some_and(|block| block.format == Format::Prose) {
            // Below sentences, a line like `elerium generator` is a remark.
            if picture.style == Style::Lines {
                return Ok(None);
            }
            self.notes.add("read the sentences, and ignored the picture after them");
            return Ok(Some(rest));
        }
        picture.is_touched =
            picture.style == Style::Lines && (picture.is_touched || self.is_after_remark);
        let facility = picture.into_facility(self.settings, self.notes);
        self.add_block(facility.map(Puzzle::from), Format::Rows, content, view)?;
        Ok(Some(rest))
    }

    fn add_block(
        &mut self,
        puzzle: Result<Puzzle, ReadError>,
        format: Format,
        text: &str,
        view: View,
    ) -> Result<(), ReadError> {
        match self.block.replace(Block::new(puzzle, format, text, view)) {
            None => Ok(()),
            Some(_) => Err(second_block().at(first_line(text).trim_end())),
        }
    }

    fn finish(
        mut self,
        text: &str,
        scanned: Result<(), ReadError>,
    ) -> Result<Option<Puzzle>, ReadError> {
        let prose = self
            .remarks
            .iter()
            .filter(|(_, is_comment)| !is_comment)
            .map(|(range, _)| &text[range.clone()]);
        let is_vault = self.block.as_ref().is_some_and(|block| block.format == Format::Maze);
        if self.block.is_some() && !is_vault {
            remarks::check_round_facility(prose.clone(), self.notes)?;
        }
        scanned?;
        let has_remarks = prose.clone().any(|remark| !remark.contains('='));
        let block = match (self.block, self.doubtful_maze) {
            (Some(block), Some((other, Doubt::NoRobot))) if is_vault => {
                let later =
                    std::cmp::max_by_key(block.first_line, other.first_line, |line| line.start);
                return Err(second_block().at(&text[later]));
            }
            (Some(block), other) => {
                self.remarks.extend(other.map(|(other, _)| (other.first_line, false)));
                block
            }
            (None, Some((maze, Doubt::NoWalls))) if has_remarks => {
                return Err(ReadError::syntax("this may be a maze without walls, or a remark")
                    .with_advice("if it is the maze, say so", [Advice::Format(Format::Maze)])
                    .at(&text[maze.first_line]));
            }
            (None, Some((maze, _))) => maze,
            (None, None) => return remarks::check_round_facility(prose, self.notes).map(|()| None),
        };
        self.remarks.sort_by_key(|(range, _)| range.start);
        let mut lines = lines(text).peekable();
        for (range, _) in self.remarks {
            while lines
                .next_if(|line| offset(text, line.text) + line.text.len() < range.start)
                .is_some()
            {}
            self.notes.ignore(lines.peek().map_or(0, |line| line.number), &text[range]);
        }
        block.puzzle.map(Some).map_err(|(error, range)| {
            range.into_iter().fold(error, |error, range| error.at(&text[range]))
        })
    }
}

impl Block {
    fn new(puzzle: Result<Puzzle, ReadError>, format: Format, text: &str, view: View) -> Self {
        let located = |error: ReadError| {
            let range = error.part_of(view.text).map(|part| view.range(part));
            (error, range)
        };
        Self {
            puzzle: puzzle.map_err(located),
            format,
            first_line: view.range(first_line(text).trim_end()),
        }
    }
}

fn second_block() -> ReadError {
    ReadError::syntax("a second puzzle begins here, or the first goes on after a remark")
        .with_help("keep one puzzle in a file, with its rows written alike and nothing between them; put `# ` before a remark")
}
