//! A position as cells, for reports to draw.

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use regex::{Captures, Regex};

/// A cell as the JSON report gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellValue {
    #[default]
    Empty,
    Name(&'static str),
    Number(u8),
}

/// One cell of a drawn board.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub value: CellValue,
    /// What is drawn there, whether or not the cell is empty.
    pub glyph: Cow<'static, str>,
    /// The side whose piece this is.
    pub side: Option<usize>,
    /// A dark square of a chequered board.
    pub is_shaded: bool,
    /// Part of the winning line.
    pub is_marked: bool,
    /// A dame or a king.
    pub is_crowned: bool,
    /// The number by which moves name this cell, in a game that numbers them.
    pub number: Option<usize>,
}

/// A position of any game, ready to be drawn.
#[derive(Clone, Debug)]
pub struct BoardView {
    pub width: usize,
    /// Row by row from the top left.
    pub cells: Vec<Cell>,
    /// Text is drawn with the numbers of the rows and columns.
    pub has_axes: bool,
    /// The number of the first row and column.
    pub origin: usize,
    /// The columns that a glyph is padded to.
    pub cell_width: usize,
    /// Finds the cells that one of the game's own messages speaks of.
    pub find_named: fn(&BoardView, &str) -> Vec<usize>,
}

impl Cell {
    fn style(&self) -> Style {
        match self.side {
            Some(0) => AnsiColor::Red.on_default().bold(),
            Some(_) => AnsiColor::Cyan.on_default().bold(),
            None if self.value == CellValue::Empty => Style::new().dimmed(),
            None => Style::new(),
        }
    }
}

impl BoardView {
    pub fn rows(&self) -> std::slice::Chunks<'_, Cell> {
        self.cells.chunks(self.width)
    }

    /// The cells in question in `message`, as indexes.
    pub fn named_in(&self, message: &str) -> Vec<usize> {
        (self.find_named)(self, message.lines().next().unwrap_or_default())
    }

    /// The cells that `pattern` finds in `text`. Its groups say how one is named: by `row` and
    /// `column`, by its `number`, or by the `piece` that stands on it.
    pub fn find_cells(&self, pattern: &Regex, text: &str) -> Vec<usize> {
        pattern.captures_iter(text).filter_map(|found| self.named_cell(&found)).collect()
    }

    fn named_cell(&self, found: &Captures<'_>) -> Option<usize> {
        let number = |group| found.name(group)?.as_str().parse::<usize>().ok();
        let mut cells = self.cells.iter();
        if let Some(piece) = found.name("piece") {
            return cells.position(|cell| cell.glyph.eq_ignore_ascii_case(piece.as_str()));
        }
        if let Some(number) = number("number") {
            return cells.position(|cell| cell.number == Some(number));
        }
        let row = number("row")?.checked_sub(self.origin)?;
        let column = number("column")?.checked_sub(self.origin)?;
        (row < self.rows().len() && column < self.width).then(|| row * self.width + column)
    }

    /// The board as lines of text after `indent`. Marked cells stand in brackets.
    pub fn draw(&self, indent: &str, is_coloured: bool) -> String {
        let width = self.cell_width;
        let has_axes = self.has_axes;
        let margin = if has_axes { "   " } else { "" };
        let rule = "-".repeat(self.width * (width + 2));
        let mut out = String::new();
        if has_axes {
            let labels: String = (self.origin..self.origin + self.width)
                .map(|column| format!(" {column:>width$} "))
                .collect();
            let _ = writeln!(out, "{indent}{margin} {}", labels.trim_end());
        }
        let _ = writeln!(out, "{indent}{margin}+{rule}+");
        for (number, row) in (self.origin..).zip(self.rows()) {
            out.push_str(indent);
            if has_axes {
                let _ = write!(out, "{number:>2} ");
            }
            out.push('|');
            for cell in row {
                let style = if is_coloured { cell.style() } else { Style::new() };
                let (open, close) = if cell.is_marked { ('[', ']') } else { (' ', ' ') };
                let padding = width.saturating_sub(cell.glyph.chars().count());
                let _ = write!(out, "{:padding$}{open}{style}{}{style:#}{close}", "", cell.glyph);
            }
            out.push_str("|\n");
        }
        let _ = writeln!(out, "{indent}{margin}+{rule}+");
        out
    }
}
