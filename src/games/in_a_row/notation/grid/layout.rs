//! Finds the rows and columns of a printed board.
//!
//! A dash may be a rule or an empty cell, and a space a cell or a margin. So each way of reading the
//! text is tried in turn, and the first that gives a board of the right shape is taken.

use super::line::{self, Cut, Shape};
use super::{columns, labels};
use crate::diagnostic::Diagnostic;
use crate::games::in_a_row::notation::sketch::bad_position;
use crate::games::in_a_row::rules::{MAX_SIZE, MIN_SIZE};
use crate::text::{self, phrase::count, phrase::quote};

/// Room for rules and padding around every row of the largest board.
const MAX_LINES: usize = 5 * MAX_SIZE;
const MAX_LINE_BYTES: usize = 40 * MAX_SIZE;

type Size = (usize, usize);

/// A printed board, cut into cells.
pub struct CellGrid<'a> {
    pub width: usize,
    /// Row by row; a cell drawn as a space is empty.
    pub cells: Vec<&'a str>,
    /// The first line of the board.
    pub source: &'a str,
}

struct CutLine<'a> {
    text: &'a str,
    shape: Shape,
    cells: Vec<&'a str>,
}

/// The board in `rows`, which should have `size` or else be square.
pub fn table(rows: &str, size: Option<Size>) -> Result<CellGrid<'_>, Diagnostic> {
    let lines = drawn_lines(rows)?;
    let Some(source) = lines.iter().find(|line| line::shape(line) == Shape::Row).or(lines.first())
    else {
        let help = "write a row a line, with `X`, `O` or `.` for each cell";
        return Err(bad_position("the board has no rows", rows).with_help(help));
    };
    let source = text::trim(source);
    let headless = labels::without_headings(&lines);
    let unlabelled = labels::without_row_labels(headless);
    let readings = unlabelled.as_deref().into_iter().chain([&lines, headless]);
    let cuts = match columns::inside_frame(source) {
        Some(_) => &Cut::UNDELIMITED[..],
        None => &Cut::ALL,
    };
    let shaped = readings
        .filter(|lines| lines.iter().all(|line| line.chars().all(line::is_drawn)))
        .find_map(|lines| cuts.iter().find_map(|&cut| of_right_shape(lines, cut, size)));
    let (width, cells) = match shaped.or_else(|| columns::read(rows, size)) {
        Some(shaped) => shaped,
        None => of_any_shape(unlabelled.as_deref().unwrap_or(&lines))?,
    };
    Ok(CellGrid { width, cells, source })
}

/// The lines that are neither blank nor comments.
fn drawn_lines(rows: &str) -> Result<Vec<&str>, Diagnostic> {
    let has_stones =
        text::content_lines(rows).take(MAX_LINES).any(|line| line.contains(['@', '*']));
    // Tabs alone are a spreadsheet's empty row.
    let is_blank = |line: &str| {
        text::trim(line).trim_matches(['[', ']']).is_empty() && line.matches('\t').nth(1).is_none()
    };
    let mut lines = Vec::new();
    for line in
        rows.lines().map(|line| line::without_comment(line, has_stones)).flat_map(line::rows_on)
    {
        if is_blank(line) {
            continue;
        }
        if lines.len() == MAX_LINES || line.len() > MAX_LINE_BYTES {
            return Err(bad_position("the board is larger than 26 by 26", line));
        }
        lines.push(line);
    }
    Ok(lines)
}

fn cut_lines<'a>(lines: &[&'a str], cut: Cut) -> Vec<CutLine<'a>> {
    let cut_line =
        |&text: &&'a str| CutLine { text, shape: line::shape(text), cells: cut.cells(text) };
    lines.iter().map(cut_line).collect()
}

/// The line whose cells the others must match.
fn pattern<'a, 'b>(lines: &'b [CutLine<'a>]) -> Option<&'b CutLine<'a>> {
    [Shape::Row, Shape::Bars, Shape::Dashes]
        .iter()
        .find_map(|&shape| lines.iter().find(|line| line.shape == shape))
}

impl CutLine<'_> {
    /// Whether it is a row under any reading.
    fn is_sure(&self) -> bool {
        self.shape == Shape::Row
    }

    fn can_be_row(&self, fields: usize) -> bool {
        let is_one_cell = |cell: &&str| cell.chars().count() <= 1 || super::number(cell).is_some();
        self.shape != Shape::Rule
            && self.cells.len() == fields
            && self.cells.iter().all(is_one_cell)
    }
}

fn of_right_shape<'a>(
    lines: &[&'a str],
    cut: Cut,
    size: Option<Size>,
) -> Option<(usize, Vec<&'a str>)> {
    let lines = cut_lines(lines, cut);
    let fields = pattern(&lines)?.cells.len();
    let mut sure_rows = lines.iter().filter(|line| line.shape == Shape::Row);
    if !sure_rows.all(|line| line.can_be_row(fields)) {
        return None;
    }
    let rows = || lines.iter().filter(|line| line.can_be_row(fields));
    // Columns at either end that are blank in every row may be margins, or may be empty cells.
    let is_blank =
        |column: &usize| cut.is_delimited() && rows().all(|row| row.cells[*column].is_empty());
    let front = (0..fields).take_while(is_blank).count();
    let back = (0..fields).rev().take_while(is_blank).count();
    // A bar at the very start of every row is a frame: an empty cell would be a space before it.
    let is_framed = cut == Cut::Bars && rows().all(|row| row.text.starts_with(line::is_bar));
    let frame = usize::from(is_framed) + usize::from(is_framed && back > 0);
    let spare_counts = std::iter::once(frame).chain(0..=front + back);
    for spare in spare_counts.filter(|spare| *spare < fields) {
        let width = fields - spare;
        let (due_width, height) = size.unwrap_or((width, width));
        if width != due_width || width < MIN_SIZE {
            continue;
        }
        let Some(chosen) = choose_rows(&lines, fields, height) else { continue };
        // The spare columns are shared between the two ends, as far as each has blank ones.
        let half = if is_framed { spare.div_ceil(2) } else { spare / 2 };
        let skipped = half.max(spare.saturating_sub(back)).min(front);
        let cells = chosen.into_iter().flat_map(|row| match row {
            Some(row) => row.cells[skipped..][..width].to_vec(),
            None => vec![""; width],
        });
        return Some((width, cells.collect()));
    }
    None
}

/// The lines that are taken for rows, with `None` for a row that is only padding.
type Choice<'a, 'b> = Vec<Option<&'b CutLine<'a>>>;

/// The first choice of lines that has `height` rows, and all the lines that are surely rows among them.
fn choose_rows<'a, 'b>(
    lines: &'b [CutLine<'a>],
    fields: usize,
    height: usize,
) -> Option<Choice<'a, 'b>> {
    let choices = [
        rows_and(&[Shape::Bars, Shape::Dashes], lines, fields),
        every_other(0, lines, fields, height),
        every_other(1, lines, fields, height),
        one_for_each_band(lines, fields),
        rows_and(&[Shape::Bars], lines, fields),
        rows_and(&[Shape::Dashes], lines, fields),
        rows_and(&[], lines, fields),
    ];
    let sure_count = lines.iter().filter(|line| line.is_sure()).count();
    choices.into_iter().find(|rows| {
        rows.len() == height
            && rows.iter().flatten().filter(|row| row.is_sure()).count() == sure_count
    })
}

/// The sure rows, and the lines of the `doubtful` shapes.
fn rows_and<'a, 'b>(doubtful: &[Shape], lines: &'b [CutLine<'a>], fields: usize) -> Choice<'a, 'b> {
    let wanted = lines.iter().filter(|line| line.is_sure() || doubtful.contains(&line.shape));
    wanted.filter(|line| line.can_be_row(fields)).map(Some).collect()
}

/// Every other line from `first` on, if those between can be rules. A ruled top makes `first` 1.
fn every_other<'a, 'b>(
    first: usize,
    lines: &'b [CutLine<'a>],
    fields: usize,
    height: usize,
) -> Choice<'a, 'b> {
    let mut between = lines.iter().skip(1 - first).step_by(2);
    if lines.len() + 1 != 2 * (height + first) || between.any(CutLine::is_sure) {
        return Vec::new();
    }
    let rows = lines.iter().skip(first).step_by(2);
    rows.filter(|line| line.can_be_row(fields)).map(Some).collect()
}

/// One row for each run of lines between rules, for boards whose cells are several lines high.
fn one_for_each_band<'a, 'b>(lines: &'b [CutLine<'a>], fields: usize) -> Choice<'a, 'b> {
    lines
        .split(|line| line.shape != Shape::Bars && !line.can_be_row(fields))
        .filter(|band| !band.is_empty())
        .map(|band| band.iter().find(|line| line.is_sure()))
        .collect()
}

/// The plainest reading, for a board that is not square or is damaged.
fn of_any_shape<'a>(lines: &[&'a str]) -> Result<(usize, Vec<&'a str>), Diagnostic> {
    let mut glyphs = lines.iter().flat_map(|line| line::characters(line));
    if let Some(stray) = glyphs.find(|glyph| !glyph.chars().all(line::is_drawn)) {
        let help = "a cell is `X`, `O` or `.`, or `@`, `#` or `*`; begin a line with `#` to make it a comment";
        return Err(bad_position(format!("{} is not a cell", quote(stray)), stray).with_help(help));
    }
    let has_inner_bars = |line: &&str| line.trim_matches(line::is_gap).contains(line::is_bar);
    let cut = if lines.iter().any(has_inner_bars) { Cut::Bars } else { Cut::Words };
    let mut lines = cut_lines(lines, cut);
    lines.retain(|line| line.shape != Shape::Rule);
    let fields = pattern(&lines).map_or(0, |line| line.cells.len());
    lines.retain(|line| line.shape == Shape::Row || line.can_be_row(fields));
    let is_framed = |line: &CutLine<'_>| matches!(line.cells[..], ["", _, _, _, .., ""]);
    let frame = usize::from(lines.iter().all(is_framed));
    let widths = || lines.iter().map(|line| line.cells.len() - 2 * frame);
    let usual =
        widths().max_by_key(|&width| (widths().filter(|other| *other == width).count(), width));
    let width = usual.unwrap_or(0).max(1);
    if let Some((odd, has)) = lines.iter().zip(widths()).find(|(_, has)| *has != width) {
        let message = format!("this row has {}, but others have {width}", count(has, "cell"));
        let help = "give every row the same number of cells, with `.` for an empty one";
        return Err(bad_position(message, text::trim(odd.text)).with_help(help));
    }
    let cells = lines.iter().flat_map(|line| &line.cells[frame..][..width]);
    Ok((width, cells.copied().collect()))
}
