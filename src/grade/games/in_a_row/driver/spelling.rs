//! The ways in which programs want a move typed.

use regex::{Captures, Regex};

use crate::grade::games::in_a_row::script::{Axis, BadInput, Input};
use crate::text::pattern;

/// Letters that name no cell, row or column.
const LETTERS: &str = "zz";

/// What is typed for a move.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Lines with placeholders.
    Lines(Vec<String>),
    /// The name of each cell, row by row.
    Names(Vec<String>),
}

impl Form {
    pub fn of(lines: &[&str]) -> Self {
        Self::Lines(lines.iter().map(|&line| line.to_owned()).collect())
    }

    /// How many of its first lines only choose to make a move.
    pub fn menu_lines(&self) -> usize {
        match self {
            Self::Lines(lines) => {
                lines.iter().take_while(|line| !placeholder().is_match(line)).count()
            }
            Self::Names(_) => 0,
        }
    }

    pub fn without_menu(&self) -> Self {
        match self {
            Self::Lines(lines) => Self::Lines(lines[self.menu_lines()..].to_vec()),
            Self::Names(_) => self.clone(),
        }
    }

    /// Whether it names a cell as a whole, so that the board's size must be known.
    pub fn counts_cells(&self) -> bool {
        match self {
            Self::Lines(lines) => lines.iter().any(|line| line.contains("{cell}")),
            Self::Names(_) => true,
        }
    }

    /// Whether it has a list of words for the rows or the columns.
    pub fn has_words(&self) -> bool {
        let Self::Lines(lines) = self else {
            return false;
        };
        placeholder().find_iter(&lines.concat()).any(|found| found.as_str().contains(','))
    }

    /// Whether it says enough to tell any cell from the others.
    pub fn names_a_cell(&self) -> bool {
        let Self::Lines(lines) = self else {
            return true;
        };
        let whole = lines.concat();
        let has = |name| placeholder().captures_iter(&whole).any(|found| &found[1] == name);
        has("cell") || (has("row") && has("column"))
    }
}

/// Its groups are what it stands for and, if that is not typed as a number, the first letter or the names.
fn placeholder() -> &'static Regex {
    pattern!(r"\{(cell|row|column)(?::([aA]|[^{}]*,[^{}]*))?\}")
}

/// A row and a column as the program counts them, but from 0. They may be off the board.
pub type Place = (i64, i64);

/// How a program's rows and columns lie on the board that it draws.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Symmetry {
    counts_upwards: bool,
    exchanges_axes: bool,
    counts_leftwards: bool,
}

impl Symmetry {
    /// All eight, the plain one first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            counts_upwards: bits & 1 != 0,
            exchanges_axes: bits & 2 != 0,
            counts_leftwards: bits & 4 != 0,
        })
    }
}

/// A form, and how its numbers lie on the board that is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Spelling {
    pub form: Form,
    /// The first number.
    pub from: i64,
    pub size: usize,
    pub symmetry: Symmetry,
}

impl Spelling {
    /// The place to type for a cell of the drawing, which is counted along the rows.
    pub fn place(&self, cell: usize) -> Place {
        let Symmetry { counts_upwards, exchanges_axes, counts_leftwards } = self.symmetry;
        let (down, across, last) = (cell / self.size, cell % self.size, self.size - 1);
        let row = if counts_upwards { last - down } else { down } as i64;
        let column = if counts_leftwards { last - across } else { across } as i64;
        if exchanges_axes { (column, row) } else { (row, column) }
    }

    pub fn keys(&self, cell: usize) -> Vec<String> {
        self.keys_at(self.place(cell))
    }

    pub fn keys_for(&self, input: Input) -> Vec<String> {
        match input {
            Input::Cell(cell) => self.keys(cell),
            Input::Bad(BadInput::TooHigh) => self.keys_at((self.size as i64, self.size as i64)),
            Input::Bad(BadInput::TooLow) => self.keys_at((-1, -1)),
            Input::Bad(BadInput::Empty) => self.keys_filled_with(""),
            Input::Bad(BadInput::Letters) => self.keys_filled_with(LETTERS),
            Input::HalfBad(bad, axis) => self.half_bad_keys(bad, axis),
        }
    }

    /// What is typed for a row or a column that is `bad`.
    pub fn bad_number(&self, bad: BadInput) -> String {
        match bad {
            BadInput::TooHigh => (self.from + self.size as i64).to_string(),
            BadInput::TooLow => (self.from - 1).to_string(),
            BadInput::Empty => String::new(),
            BadInput::Letters => LETTERS.to_owned(),
        }
    }

    /// The lines of a move to the second row and column, with `bad` in place of one of those.
    fn half_bad_keys(&self, bad: BadInput, axis: Axis) -> Vec<String> {
        let Form::Lines(lines) = &self.form else {
            return self.keys_for(Input::Bad(bad));
        };
        let (name, off_the_board) = match axis {
            Axis::Row => ("row", (self.size as i64, 1)),
            Axis::Column => ("column", (1, self.size as i64)),
        };
        if bad == BadInput::TooHigh {
            return self.keys_at(off_the_board);
        }
        let spoil = |found: &Captures<'_>| {
            if &found[1] == name { self.bad_number(bad) } else { found[0].to_owned() }
        };
        lines
            .iter()
            .map(|line| self.fill_in(&placeholder().replace_all(line, spoil), (1, 1)))
            .collect()
    }

    pub fn keys_at(&self, place: Place) -> Vec<String> {
        match &self.form {
            Form::Lines(lines) => lines.iter().map(|line| self.fill_in(line, place)).collect(),
            Form::Names(names) => {
                let cell = self.number_of(place);
                let name = usize::try_from(cell).ok().and_then(|cell| names.get(cell));
                vec![name.map_or(cell.to_string(), String::clone)]
            }
        }
    }

    /// The form that needs no symmetry, as far as one can say it.
    pub fn plain_form(&self) -> Form {
        if self.form.counts_cells()
            && self.symmetry != Symmetry::default()
            && let Some(names) = (0..self.size.pow(2)).map(|cell| self.name_of(cell)).collect()
        {
            return Form::Names(names);
        }
        match &self.form {
            Form::Lines(lines) if self.symmetry.exchanges_axes => {
                Form::Lines(lines.iter().map(|line| with_axes_exchanged(line)).collect())
            }
            form => form.clone(),
        }
    }

    /// What is typed for a cell, if that is one line.
    fn name_of(&self, cell: usize) -> Option<String> {
        let [name] = self.keys(cell).try_into().ok()?;
        Some(name)
    }

    /// The lines of a move, with `text` in place of each that names the cell.
    fn keys_filled_with(&self, text: &str) -> Vec<String> {
        let mut keys = self.keys(0);
        keys[self.form.menu_lines()..].fill(text.to_owned());
        keys
    }

    /// The number of a cell, from 0. A row just off the board gives the nearest number that is no cell.
    fn number_of(&self, (row, column): Place) -> i64 {
        let size = self.size as i64;
        if (0..size).contains(&row) { row * size + column } else { (row * size).max(-1) }
    }

    fn fill_in(&self, line: &str, place: Place) -> String {
        let filled = placeholder().replace_all(line, |found: &Captures<'_>| {
            let index = match &found[1] {
                "cell" => self.number_of(place),
                "row" => place.0,
                _ => place.1,
            };
            let name = found.get(2).and_then(|names| name_among(names.as_str(), index));
            name.unwrap_or_else(|| (index + self.from).to_string())
        });
        filled.into_owned()
    }
}

/// The name of number `index`, where `names` is a first letter or a list.
fn name_among(names: &str, index: i64) -> Option<String> {
    if let [first @ (b'a' | b'A')] = names.as_bytes() {
        return Some(char::from(first + index.rem_euclid(26) as u8).to_string());
    }
    Some(names.split(',').nth(index.try_into().ok()?)?.trim().to_owned())
}

fn with_axes_exchanged(line: &str) -> String {
    line.replace("{row", "\0").replace("{column", "{row").replace('\0', "{column")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelling(lines: &[&str]) -> Spelling {
        Spelling { form: Form::of(lines), from: 1, size: 3, symmetry: Symmetry::default() }
    }

    #[test]
    fn a_cell_is_spelled_with_numbers_letters_or_names() {
        assert_eq!(spelling(&["{cell}"]).keys(5), ["6"]);
        assert_eq!(spelling(&["{column:A}{row}"]).keys(5), ["C2"]);
        assert_eq!(spelling(&["{row:top,middle,low}", "{column}"]).keys(5), ["middle", "3"]);
    }

    #[test]
    fn bad_input_is_just_off_the_board_and_leaves_the_menu_alone() {
        let keys = |input| spelling(&["m", "{cell}"]).keys_for(Input::Bad(input));
        assert_eq!(keys(BadInput::TooHigh), ["m", "10"]);
        assert_eq!(keys(BadInput::TooLow), ["m", "0"]);
        assert_eq!(keys(BadInput::Letters), ["m", "zz"]);
    }

    #[test]
    fn half_a_move_is_spoilt_and_the_other_half_is_on_the_board() {
        let keys = |form, bad, axis| spelling(form).keys_for(Input::HalfBad(bad, axis));
        assert_eq!(keys(&["{row}", "{column}"], BadInput::Letters, Axis::Column), ["2", "zz"]);
        assert_eq!(keys(&["{row},{column}"], BadInput::TooLow, Axis::Row), ["0,2"]);
        assert_eq!(keys(&["{column:A}{row}"], BadInput::TooHigh, Axis::Column), ["D2"]);
    }
}
