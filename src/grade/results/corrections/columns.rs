//! Finds the four cells in each row of `teacher.csv`, however it was saved.

use super::RowFault;
use crate::grade::class::words;
use crate::grade::spreadsheet::{self, Row};
use crate::text::escape;

pub const HEADINGS: [&str; 4] = ["student", "exercise", "mark", "comment"];

/// Where the file has each of the [`HEADINGS`]. It may have other columns too, for the teacher's notes.
pub struct Columns {
    places: [usize; 4],
    width: usize,
    delimiter: char,
}

/// What a row has under the [`HEADINGS`].
pub struct Cells {
    pub student: String,
    pub part: String,
    pub mark: String,
    pub comment: String,
}

impl Columns {
    /// The columns, and the rows under their headings.
    pub fn find(text: &str) -> Option<(Self, Vec<Row>)> {
        for (delimiter, mut rows) in spreadsheet::readings(text) {
            for at in 0..rows.len() {
                let cells = &rows[at].cells;
                let places = HEADINGS.map(|it| cells.iter().position(|cell| words(cell) == [it]));
                if let [Some(student), Some(part), Some(mark), Some(comment)] = places {
                    let places = [student, part, mark, comment];
                    let columns =
                        Self { places, width: rows[at].width, delimiter: delimiter.into() };
                    return Some((columns, rows.split_off(at + 1)));
                }
            }
        }
        None
    }

    pub fn cells(&self, row: &Row) -> Result<Cells, RowFault> {
        let [student, part, mark, mut comment] =
            self.places.map(|place| escape::with_formulas(row.cell(place)).into_owned());
        if row.cells.len() > self.width {
            // A comment that was typed without quotes runs on to the end of its line.
            if self.places[3] + 1 != self.width {
                return Err(RowFault::TooManyCells);
            }
            comment = row.cells[self.places[3]..].join(&format!("{} ", self.delimiter));
        }
        let after_the_mark = row.cell(self.places[2] + 1);
        if self.delimiter == ',' && is_whole(&mark) && is_whole(after_the_mark) {
            return Err(RowFault::SplitMark(mark, after_the_mark.to_owned()));
        }
        Ok(Cells { student, part, mark, comment })
    }
}

fn is_whole(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit())
}
