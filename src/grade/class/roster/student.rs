//! One student of a roster, and what their cells say of a hand-in.

use super::name::{Name, words};
use crate::grade::spreadsheet::Row;
use crate::text;

pub struct Student {
    /// As the school spells it.
    pub full_name: String,
    pub name: Name,
    /// Older versions of Moodle give each member a copy of a group's work, as `Team Red-Ada King`.
    name_in_group: Name,
    /// A quiz in Canvas leaves out the letters that are not ASCII.
    ascii_name: Name,
    pub row: Row,
}

impl Student {
    pub fn new(row: &Row, name_columns: &[usize], group_column: Option<usize>) -> Self {
        let full_name = row.text_in(name_columns);
        let group = group_column.map_or("", |column| row.cell(column));
        Self {
            name: Name::new(&full_name),
            name_in_group: Name::new(&format!("{group} {full_name}")),
            ascii_name: Name::new(&full_name.replace(|c: char| !c.is_ascii(), "")),
            full_name,
            row: row.clone(),
        }
    }

    /// Whether the row is labelled `Total` or the like, and has no address to show that this is a name.
    pub fn is_a_sum(&self) -> bool {
        self.name.words.iter().all(|word| text::is_among(word, &text::SUMS))
            && !self.row.cells.iter().any(|cell| cell.contains('@'))
    }

    pub fn is_called(&self, name: &Name) -> bool {
        self.name.is_same(name) || self.name_in_group.is_same(name)
    }

    /// Whether `name` is theirs as a platform may have mangled it. That is enough only beside their number.
    pub fn has_the_letters_of(&self, name: &Name) -> bool {
        [&self.name, &self.name_in_group, &self.ascii_name]
            .iter()
            .any(|it| it.letters == name.letters)
    }

    /// Whether `login` is their whole user name or address in `column`, or the address up to its `@`.
    pub fn has_login(&self, column: usize, login: &str) -> bool {
        // Brightspace writes a `#` before each user name.
        let cell = self.row.cell(column).trim_start_matches('#');
        let user = cell.split_once('@').map_or(cell, |(user, _)| user);
        !login.is_empty() && (cell.eq_ignore_ascii_case(login) || user.eq_ignore_ascii_case(login))
    }

    /// Whether their cell in `column` is `number`, or ends in it as Moodle's `Participant 4100` does.
    pub fn has_number(&self, column: usize, number: &str) -> bool {
        let front = self.row.cell(column).strip_suffix(number);
        front.is_some_and(|front| !front.contains(|c: char| c.is_ascii_digit()))
    }

    /// Whether their cell in `column` is the group `name`, or lists it among others.
    pub fn is_in_group(&self, column: usize, name: &Name) -> bool {
        let (cell, name) = (self.row.cell(column), name.words.concat());
        !name.is_empty() && cell.split(',').chain([cell]).any(|group| words(group).concat() == name)
    }
}
