//! A board in any drawing, as learnt from how a program drew one position that we gave it.
//!
//! The numbers of the pieces show which lines are the rows. What stands around those numbers gives
//! the [`Names`], and where they stand gives the columns.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::names::{Mark, Names, Token, numbers_in};
use crate::games::draughts::rules::{Piece, Position, Square};

/// The pieces that a drawn board has in each row, by column.
pub type Rows = [[Option<Piece>; 8]; 8];

#[derive(Clone, Debug)]
pub struct Board {
    names: Names,
    /// How many lines lie from one row to the next. It is negative if row 0 is at the bottom.
    step: isize,
    /// The numbers on each row's line that are not in a name.
    labels: [Vec<i64>; 8],
    /// All else that the rows are drawn with.
    drawing: BTreeSet<char>,
    scale: Scale,
}

/// A piece of the known position, as it is drawn.
struct Drawn<'a> {
    piece: Piece,
    column: u8,
    line: &'a str,
    digits: Range<usize>,
}

impl Board {
    /// `position` needs an empty row, and a plain piece and a dame of each side.
    pub fn learn(lines: &[&str], position: &Position) -> Option<Self> {
        let rows = row_lines(lines, position)?;
        let texts = rows.map(|at| lines[at]);
        let drawn = Vec::from_iter(
            (0..8).flat_map(|row| drawn_in(texts[usize::from(row)], position, row)).flatten(),
        );
        let empty_rows = (0..8).filter(|row| pieces_in(position, *row).is_empty());
        let frame = String::from_iter(empty_rows.map(|row| texts[usize::from(row)]));
        let names = names_of(&drawn, &frame)?;
        Some(Self {
            step: rows[1].cast_signed() - rows[0].cast_signed(),
            labels: texts.map(|line| label_of(&names.tokens(line))),
            drawing: texts.iter().flat_map(|line| drawing_of(line, &names.tokens(line))).collect(),
            scale: Scale::learn(&drawn, &names)?,
            names,
        })
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The board that begins at the first of `lines`, if one does, and how many lines it takes.
    pub fn read(&self, lines: &[&str]) -> Option<(Rows, usize)> {
        let (mut rows, gap) = (Rows::default(), self.step.unsigned_abs());
        for (row, cells) in rows.iter_mut().enumerate() {
            let place = if self.step > 0 { row } else { 7 - row };
            *cells = self.read_row(lines.get(place * gap)?, row)?;
        }
        Some((rows, 7 * gap + 1))
    }

    fn read_row(&self, line: &str, row: usize) -> Option<[Option<Piece>; 8]> {
        let (tokens, label) = (self.names.tokens(line), &self.labels[row]);
        if label_of(&tokens) != *label || line.trim().is_empty() {
            return None;
        }
        // A row that is known by its label may have signs that are new, as for the last move.
        let is_allowed =
            |c: char| self.drawing.contains(&c) || !(c.is_alphabetic() || label.is_empty());
        if !drawing_of(line, &tokens).into_iter().all(is_allowed) {
            return None;
        }
        let mut cells = [None; 8];
        for token in tokens {
            if let Token::Name(piece, span) = token {
                *cells.get_mut(self.scale.column_at(line, &span)?)? = Some(piece);
            }
        }
        Some(cells)
    }
}

/// Whether `lines` have a's pieces in rows as `position` has them, however they are drawn.
pub fn is_drawn(lines: &[&str], position: &Position) -> bool {
    (0..3).all(|row| lines.iter().any(|line| drawn_in(line, position, row).is_some()))
}

/// The line of each row. A computer may have moved already, so only rows 0 and 2, which are a's, are
/// looked for.
fn row_lines(lines: &[&str], position: &Position) -> Option<[usize; 8]> {
    let find = |row| lines.iter().rposition(|line| drawn_in(line, position, row).is_some());
    let (first, third) = (find(0)?, find(2)?);
    let step = (third.cast_signed() - first.cast_signed()) / 2;
    let last = first.checked_add_signed(7 * step)?;
    if step == 0 || last >= lines.len() {
        return None;
    }
    Some(std::array::from_fn(|row| first.saturating_add_signed(row.cast_signed() * step)))
}

fn pieces_in(position: &Position, row: u8) -> Vec<(Piece, u8)> {
    let squares = (0..8).filter_map(|column| Square::new(row.into(), column));
    squares.filter_map(|square| Some((position.piece_at(square)?, square.column()))).collect()
}

/// The pieces of `row` in `line`, if it has just their numbers, and perhaps a label at either end.
fn drawn_in<'a>(line: &'a str, position: &Position, row: u8) -> Option<Vec<Drawn<'a>>> {
    let (pieces, numbers) = (pieces_in(position, row), Vec::from_iter(numbers_in(line)));
    let due = Vec::from_iter(pieces.iter().map(|(piece, _)| i64::from(piece.index) + 1));
    let shown = Vec::from_iter(numbers.iter().map(|(number, _)| *number));
    let labels = (0..=1).find(|&labels| {
        let rest = shown.get(labels..).and_then(|rest| rest.strip_prefix(&due[..]));
        rest.is_some_and(|rest| rest.len() <= 1)
    })?;
    let pairs = pieces.into_iter().zip(numbers.into_iter().skip(labels));
    Some(
        pairs.map(|((piece, column), (_, digits))| Drawn { piece, column, line, digits }).collect(),
    )
}

/// The names of the pieces that are `drawn`. The signs of the `frame` are no part of any.
fn names_of(drawn: &[Drawn<'_>], frame: &str) -> Option<Names> {
    let ends_a_name = |c: char| c.is_whitespace() || (frame.contains(c) && !c.is_alphabetic());
    let mut marks: [[Option<Mark>; 2]; 2] = Default::default();
    for Drawn { piece, line, digits, .. } in drawn {
        let before = line[..digits.start].rsplit(ends_a_name).next()?.to_owned();
        let after = line[digits.end..].split(ends_a_name).next()?.to_owned();
        marks[piece.side.index()][usize::from(piece.is_dame)] = Some(Mark { before, after });
    }
    let [[Some(a), Some(a_dame)], [Some(b), Some(b_dame)]] = marks else {
        return None;
    };
    // Sides that only their colours tell apart look alike to us.
    if a == b || [&a, &b].contains(&&Mark::default()) {
        return None;
    }
    let is_padded = drawn.iter().all(|it| it.digits.len() == 2);
    Some(Names::new([[a, a_dame], [b, b_dame]], is_padded))
}

fn label_of(tokens: &[Token]) -> Vec<i64> {
    let mut label = Vec::new();
    for token in tokens {
        if let Token::Number(number) = token {
            label.push(*number);
        }
    }
    label
}

/// The characters of `line` that are no blank and in no name.
fn drawing_of(line: &str, tokens: &[Token]) -> Vec<char> {
    let is_in_a_name =
        |at| tokens.iter().any(|token| matches!(token, Token::Name(_, span) if span.contains(&at)));
    let others = line.char_indices().filter(|(at, c)| !c.is_whitespace() && !is_in_a_name(*at));
    others.map(|(_, c)| c).collect()
}

/// How a name's place along its line gives its column.
#[derive(Clone, Copy, Debug)]
struct Scale {
    measure: Measure,
    /// The place of column 0, and the distance to the next.
    origin: f64,
    width: f64,
}

#[derive(Clone, Copy, Debug)]
enum Measure {
    /// The words before it, for cells of any width that are never blank.
    Words,
    /// Its middle on the screen, for cells that are lined up.
    Middle,
}

impl Measure {
    fn of(self, line: &str, span: &Range<usize>) -> f64 {
        match self {
            Self::Words => line[..span.end].split_whitespace().count() as f64,
            Self::Middle => (line[..span.start].width() + line[..span.end].width()) as f64 / 2.0,
        }
    }

    /// How far, in columns, a piece that is drawn rightly may be from its column's place.
    fn tolerance(self) -> f64 {
        match self {
            Self::Words => 0.01,
            Self::Middle => 0.4,
        }
    }
}

impl Scale {
    fn learn(drawn: &[Drawn<'_>], names: &Names) -> Option<Self> {
        [Measure::Words, Measure::Middle].into_iter().find_map(|it| Self::fit(it, drawn, names))
    }

    /// The scale through the outermost pieces, if all the others lie on it too.
    fn fit(measure: Measure, drawn: &[Drawn<'_>], names: &Names) -> Option<Self> {
        let mut points = Vec::new();
        for Drawn { column, line, digits, .. } in drawn {
            let span = names.tokens(line).into_iter().find_map(|token| match token {
                Token::Name(_, span) if span.contains(&digits.start) => Some(span),
                _ => None,
            })?;
            points.push((f64::from(*column), measure.of(line, &span)));
        }
        points.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (left, right) = (points.first()?, points.last()?);
        let width = (right.1 - left.1) / (right.0 - left.0);
        let scale = Self { measure, origin: left.1 - left.0 * width, width };
        let mut errors =
            points.iter().map(|(column, place)| (scale.column_of(*place) - column).abs());
        errors.all(|error| error <= measure.tolerance()).then_some(scale)
    }

    fn column_of(self, place: f64) -> f64 {
        (place - self.origin) / self.width
    }

    fn column_at(self, line: &str, span: &Range<usize>) -> Option<usize> {
        usize::try_from(self.column_of(self.measure.of(line, span)).round() as i64).ok()
    }
}
