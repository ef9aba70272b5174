//! `boards`: a puzzle a line, as sets of them are published. Other fields, such as a number or a length, are its label.

use crate::formats::{comments, headers};
use crate::games::fifteen::rules::{self, MAX_CELLS, SIZES};
use crate::games::fifteen::{ENTRY, notation};
use crate::model::{
    Confidence, Context, Detection, Field, Format, Probe, Reader, Record, RecordStart, RecordText,
    Verdict,
};
use crate::read::title;
use crate::referee;
use crate::text;

pub const FORMAT: Format = Format {
    name: "boards",
    detect,
    open: |probe| Box::new(Puzzles(Layout::of(&probed(probe).1).0)),
    declared_encoding: None,
    writer: None,
};

/// The most fields that may stand before the tiles.
const MAX_BEFORE: usize = 3;
const MIN_CELLS: usize = 9;
const LINES_PROBED: usize = 20;

fn is_data(line: &str) -> bool {
    let numbers = notation::cells(line).filter_map(notation::cell_number);
    line.len() >= 2 * MIN_CELLS - 1 && numbers.take(MIN_CELLS).count() + 1 >= MIN_CELLS
}

/// The lines with something on them. A spreadsheet's empty row has only separators.
fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text::content_lines(text).filter(|line| notation::cells(line).next().is_some())
}

/// Where the tiles stand among the fields of a file's lines.
#[derive(Clone, Copy, Default)]
struct Layout {
    before: usize,
    /// Without it, they run to the end of the line.
    tiles: Option<usize>,
}

fn fields(line: &str) -> Vec<&str> {
    notation::cells(line).take(MAX_BEFORE + MAX_CELLS + 1).collect()
}

/// Whether `cells` are each tile of a board once, and the blank.
fn is_whole(cells: &[&str]) -> bool {
    if rules::size_of(cells.len()).is_none() {
        return false;
    }
    let mut seen = 0_u128;
    for cell in cells {
        match notation::cell_number(cell) {
            Some(tile) if (0..cells.len() as i64).contains(&tile) => seen |= 1 << tile,
            _ => return false,
        }
    }
    seen.count_ones() as usize == cells.len()
}

impl Layout {
    /// The layout that makes boards of most of `lines`, and how many those are.
    fn of(lines: &[&str]) -> (Self, usize) {
        let lines: Vec<Vec<&str>> = lines.iter().map(|line| fields(line)).collect();
        let counts = SIZES.map(|size| Some(size * size)).chain([None]);
        // Of equals the last is taken: no fields after the tiles, or else the largest board.
        let layouts =
            counts.flat_map(|tiles| (0..=MAX_BEFORE).map(move |before| Self { before, tiles }));
        let counted = layouts.map(|layout| {
            let sound = lines.iter().filter(|line| is_whole(layout.cells(line)));
            (layout, sound.count())
        });
        let best = counted.max_by_key(|(_, sound)| *sound);
        best.filter(|(_, sound)| *sound > 0).unwrap_or_default()
    }

    fn cells<'a, 'b>(self, fields: &'b [&'a str]) -> &'b [&'a str] {
        let rest = fields.get(self.before..).unwrap_or(fields);
        &rest[..self.tiles.unwrap_or(usize::MAX).min(rest.len())]
    }

    fn tiles_in(self, line: &str) -> &str {
        match *self.cells(&fields(line)) {
            [first, .., last] => text::through(line, first, last),
            _ => line,
        }
    }
}

fn probed<'a>(probe: &Probe<'a>) -> (Option<&'a str>, Vec<&'a str>) {
    let (title, body) = title::split(probe.text, is_data);
    (title, filled_lines(body).take(LINES_PROBED).collect())
}

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    if !probe.lines().take(title::MAX_LINES + 2).any(is_data) {
        return None;
    }
    let (title, lines) = probed(probe);
    let first = *lines.first()?;
    let is_setting =
        |line| headers::parse(line, &[]).is_some_and(|header| headers::is_known(header.key.source));
    // Boards in braces or between bars are a log.
    let is_other = title.is_some_and(|title| title.lines().any(is_setting))
        || is_setting(first)
        || first.contains(['{', '|']);
    if is_other {
        return None;
    }
    let (layout, sound) = Layout::of(&lines);
    // A board alone is a grid, unless it has a label.
    let is_set = lines.len() > 1 || label(first, layout.tiles_in(first)).is_some();
    let is_likely = sound * 2 >= lines.len()
        && lines.iter().filter(|line| is_data(line)).count() * 2 > lines.len();
    if is_set && is_likely { Confidence::Headers.clear_if(sound == lines.len()) } else { None }
}

fn label(line: &str, tiles: &str) -> Option<String> {
    let before = &line[..text::offset_in(line, tiles)?];
    let around = [before, text::after(line, tiles)]
        .map(|part| part.trim_matches(|c| text::is_space(c) || ",;[]\"".contains(c)));
    let words: Vec<&str> = around.into_iter().flat_map(text::words).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

struct Puzzles(Layout);

/// The title, if there may be one, and the line of the first puzzle.
fn first_puzzle(text: &str, is_first: bool) -> (Option<&str>, Option<&str>) {
    let (title, body) = if is_first { title::split(text, is_data) } else { (None, text) };
    (title, filled_lines(body).next())
}

impl Reader for Puzzles {
    fn cut(&self, rest: &str, is_first: bool, _at_end: bool) -> Option<usize> {
        let after = text::split_line(text::after(rest, first_puzzle(rest, is_first).1?)).1;
        (!after.is_empty()).then(|| rest.len() - after.len())
    }

    fn is_filler(&self, rest: &str) -> bool {
        filled_lines(rest).next().is_none()
    }

    fn can_resume(&self) -> bool {
        true
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        let line = first_puzzle(raw.text, raw.is_first).1;
        (line.and_then(|line| text::offset_in(raw.text, line))).unwrap_or(0)
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let mut record = Record::default();
        let (title, line) = first_puzzle(raw.text, raw.is_first);
        let line = line.unwrap_or(raw.text);
        title::note(title, &ENTRY, &mut record.diagnostics);
        let tiles = self.0.tiles_in(line);
        if let Some(label) = label(line, tiles) {
            record.tags.insert("label", &label);
        }
        record.start = RecordStart::Board(Field::verbatim(tiles));
        record.comments = comments::gather(raw.text, context);
        referee::judge(record, context)
    }
}
