//! Cuts a log into boards, without judging what is on them.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::{BAD_POSITION, LOG_MISMATCH};
use crate::games::fifteen::notation;
use crate::games::fifteen::rules::SIZES;
use crate::read::title;
use crate::text;
use crate::text::phrase::{count, quote};

/// The layout of a log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LogStyle {
    /// A row a line, and a move between two boards.
    Bars,
    /// A board a line, and no moves.
    Braces,
}

impl LogStyle {
    pub fn of(line: &str) -> Option<Self> {
        match line.strip_prefix('{') {
            Some(rest) => text::trim(rest).starts_with('{').then_some(Self::Braces),
            None => line.contains('|').then_some(Self::Bars),
        }
    }
}

/// The lines that have content, trimmed.
#[derive(Clone)]
pub struct Lines<'a>(&'a str);

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        while !self.0.is_empty() {
            let line;
            (line, self.0) = text::split_line(self.0);
            let line = text::trim(line);
            if !line.is_empty() && !line.starts_with('#') {
                return Some(line);
            }
        }
        None
    }
}

impl<'a> Lines<'a> {
    /// The title, if there is one, and the rest.
    pub fn below_title(text: &'a str) -> (Option<&'a str>, Self) {
        let (title, below) = title::split(text, is_data);
        (title, Self(below))
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }
}

/// Whether a line on top is a row or a move, and so no title. A title may have a bar in it too.
fn is_data(line: &str) -> bool {
    let is_board = LogStyle::of(line).is_some() && line.contains(|c: char| c.is_ascii_digit());
    (is_board && line.matches(char::is_alphabetic).count() < 3) || notation::resembles_move(line)
}

/// The cells of a row, between bars or commas. A bar at either end only frames it.
pub fn cells(row: &str) -> impl Iterator<Item = &str> {
    let row = row.strip_prefix('|').unwrap_or(row);
    row.split_terminator(['|', ',']).map(text::trim)
}

pub fn rows_in_braces(line: &str) -> impl Iterator<Item = &str> {
    line.split('}')
        .map(|row| row.trim_start_matches(|c| matches!(c, '{' | ',') || text::is_space(c)))
        .filter(|row| !row.is_empty())
}

/// The board last read, as written.
pub struct LoggedBoard<'a> {
    pub layout: LogStyle,
    pub size: usize,
    pub cells: Vec<&'a str>,
}

impl<'a> LoggedBoard<'a> {
    /// Reads the first board, which decides the layout and the size.
    pub fn first(lines: &mut Lines<'a>) -> Result<Self, Diagnostic> {
        let line = lines.next().unwrap_or_default();
        let layout = LogStyle::of(line).ok_or_else(|| {
            LOG_MISMATCH.says("the log does not begin with a board").at(line).with_help(
                "a board is rows such as `8|7|6`, or one line such as `{{8,7,6},{5,4,3},{2,1,0}}`",
            )
        })?;
        let row = match layout {
            LogStyle::Bars => line,
            LogStyle::Braces => rows_in_braces(line).next().unwrap_or(line),
        };
        let size = cells(row).count();
        if !SIZES.contains(&size) {
            return Err(BAD_POSITION
                .says(format!("the first row has {}", count(size, "cell")))
                .at(row)
                .with_help("a board is a square from 3x3 to 9x9"));
        }
        let mut board = Self { layout, size, cells: Vec::new() };
        board.read(line, lines)?;
        Ok(board)
    }

    /// Reads the board that begins with `line`.
    pub fn read(&mut self, line: &'a str, later: &mut Lines<'a>) -> Result<(), Diagnostic> {
        self.cells.clear();
        let mut last = line;
        if self.layout == LogStyle::Bars {
            for row in std::iter::once(line).chain(later).take(self.size) {
                self.add_row(row)?;
                last = row;
            }
        } else if LogStyle::of(line) == Some(LogStyle::Braces) {
            let mut rows = rows_in_braces(line).take(self.size + 1);
            rows.try_for_each(|row| self.add_row(row))?;
        } else {
            return Err(unexpected(line, "a board"));
        }
        let rows = self.cells.len() / self.size;
        if rows == self.size {
            return Ok(());
        }
        let has = if rows < self.size { rows.to_string() } else { "more".to_owned() };
        Err(LOG_MISMATCH
            .says(format!("this board should have {} rows, and has {has}", self.size))
            .at(last)
            .with_help("if the log was cut short, have the program call `fflush` after each board"))
    }

    fn add_row(&mut self, row: &'a str) -> Result<(), Diagnostic> {
        let before = self.cells.len();
        self.cells.extend(cells(row).take(self.size + 1));
        let width = self.cells.len() - before;
        if width == self.size {
            Ok(())
        } else if width <= 1 {
            let wanted = format!("row {} of a board", before / self.size + 1);
            Err(unexpected(row, &wanted))
        } else {
            let message = format!("this row has {} cells, not {}", cells(row).count(), self.size);
            Err(LOG_MISMATCH.says(message).at(row))
        }
    }
}

/// The error for `line` standing where `wanted` should.
pub fn unexpected(line: &str, wanted: &str) -> Diagnostic {
    if line.contains('\0') {
        return LOG_MISMATCH
            .says(format!("the log has NUL bytes where {wanted} should be"))
            .at(line)
            .with_help("this happens when two runs of the program write to one log; end them all and run it again");
    }
    LOG_MISMATCH.says(format!("{wanted} should come here, not {}", quote(line))).at(line)
}
