//! Finds the boards among a program's other output.

use crate::games::in_a_row::notation::wording::has_words;
use crate::games::in_a_row::notation::{grid, sketch};
use crate::games::in_a_row::rules::{MAX_SIZE, MIN_SIZE, Side};
use crate::text::{self, pattern};

/// How many boards may follow one another with no word between them.
const MAX_IN_A_ROW: usize = 12;
const MAX_LINES: usize = MAX_IN_A_ROW * 3 * MAX_SIZE;

/// A board that a program printed.
pub struct PrintedBoard<'a> {
    /// Its lines.
    pub source: &'a str,
    /// Row by row. Empty if there are marks, but no board can be made of them.
    pub cells: Vec<Option<Side>>,
}

impl PrintedBoard<'_> {
    pub fn marks(&self) -> usize {
        self.cells.iter().flatten().count()
    }
}

/// The part of a line that may be of a board. Where input is piped, a row follows the prompt on its line.
fn drawn_part(line: &str) -> Option<&str> {
    if !has_words(line) {
        return (!is_typed(line, line)).then_some(line);
    }
    // The prompt runs through its last letter that is no mark, and the punctuation after that.
    let prompt =
        pattern!(r"^.*[\p{L}--[xXoO]]\p{L}*(?:[^|│\[]*[:?>)!]|[^|│]*\d\]:?|\s?\.\s|\.+)?(.*)$");
    let drawn = prompt.captures(line)?.get(1)?.as_str();
    let cells = text::trim(drawn);
    let is_scrap = cells.chars().count() < MIN_SIZE && !drawn.contains('|');
    (!is_typed(drawn, cells) && !is_scrap).then_some(drawn)
}

/// Whether `drawn` is a move that the terminal echoed. `cells` is the part of it that could be a row.
fn is_typed(drawn: &str, cells: &str) -> bool {
    pattern!(r"^\W*(\w{1,3}|\d+[\s,]+\d+)[\s\])]*$").is_match(drawn)
        && !drawn.contains(['|', '│'])
        && !pattern!(r"^[\s\-._xXoO]{3,}$").is_match(cells)
}

/// The boards in `log`, in their order.
pub fn find(log: &str) -> impl Iterator<Item = PrintedBoard<'_>> {
    let mut lines = log.lines().map(|line| (line, drawn_part(line))).peekable();
    let runs = std::iter::from_fn(move || {
        let mut run = vec![lines.find_map(|(_, drawn)| drawn)?];
        while let Some((_, Some(drawn))) =
            lines.next_if(|(line, drawn)| *drawn == Some(*line) && run.len() < MAX_LINES)
        {
            run.push(drawn);
        }
        Some(run)
    });
    runs.flat_map(move |run| boards(log, &run).unwrap_or_else(|| boards_by_paragraph(log, &run)))
}

fn boards_by_paragraph<'a>(log: &'a str, run: &[&'a str]) -> Vec<PrintedBoard<'a>> {
    let mut found = Vec::new();
    for lines in run.split(|line| text::trim(line).is_empty()) {
        match boards(log, lines) {
            Some(boards) => found.extend(boards),
            None => found.extend(unreadable(log, lines)),
        }
    }
    found
}

/// A board without cells, for `lines` that have marks but cannot be read.
fn unreadable<'a>(log: &'a str, lines: &[&'a str]) -> Option<PrintedBoard<'a>> {
    let [_, .., last] = lines else { return None };
    let is_mark = |glyph| glyph != '#' && matches!(sketch::cell_of(glyph), Some(Some(_)));
    let first = lines.iter().find(|line| line.contains(is_mark))?;
    Some(PrintedBoard { source: text::through(log, first, last), cells: Vec::new() })
}

/// One board or several. A program draws them all alike, so they have as many lines each.
fn boards<'a>(log: &'a str, lines: &[&'a str]) -> Option<Vec<PrintedBoard<'a>>> {
    let lines = Vec::from_iter(lines.iter().copied().filter(|line| !text::trim(line).is_empty()));
    let counts = (1..=MAX_IN_A_ROW.min(lines.len() / MIN_SIZE))
        .filter(|count| lines.len().is_multiple_of(*count));
    let board = |lines: &[&'a str]| {
        let source = text::through(log, lines[0], lines[lines.len() - 1]);
        Some(PrintedBoard { source, cells: cells(&lines.join("\n"))? })
    };
    counts.into_iter().find_map(|count| lines.chunks(lines.len() / count).map(board).collect())
}

fn cells(rows: &str) -> Option<Vec<Option<Side>>> {
    let rows =
        rows.replace('\u{a0}', " ").replace('❌', "X").replace('⭕', "O").replace('\u{fe0f}', "");
    if let Some(cells) = square_board(&rows) {
        return Some(cells);
    }
    // Some programs print each cell's number beside its mark, or draw empty cells in other ways.
    let unnumbered = pattern!(r"\d:\s*").replace_all(&rows, "");
    let respelt = pattern!(r"[□⬜＊+]|_{2,3}").replace_all(&unnumbered, ".").replace('\t', " ");
    // Where a zero is neither an empty cell nor a number, it is a nought.
    square_board(&respelt).or_else(|| square_board(&respelt.replace(['0', 'Y'], "O")))
}

fn square_board(rows: &str) -> Option<Vec<Option<Side>>> {
    let sketch = grid::parse_rows(rows, None).ok()?;
    (sketch.width >= MIN_SIZE && sketch.width == sketch.height()).then_some(sketch.cells)
}
