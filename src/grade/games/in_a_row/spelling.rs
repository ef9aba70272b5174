//! The ways in which programs want a move typed.

use crate::text::pattern;

/// The usual forms of a move, as the lines to type.
pub const USUAL_FORMS: &[&[&str]] = &[
    &["{cell}"],
    &["{row}", "{column}"],
    &["{row} {column}"],
    &["{row},{column}"],
    &["{row}{column}"],
];

/// Letters come last, since they send `scanf` into an endless loop.
pub const RARE_FORMS: &[&[&str]] = &[
    &["{row}, {column}"],
    &["{row}-{column}"],
    &["({row},{column})"],
    &["{column:A}{row}"],
    &["{column:a}{row}"],
    &["{row}{column:A}"],
    &["{row}{column:a}"],
    &["{column:A} {row}"],
    &["{column:a} {row}"],
    &["{row} {column:a}"],
    &["{column:A},{row}"],
    &["{row:a}{column:a}"],
    &["{row:A}{column:a}"],
    &["{row:A}{column:A}"],
    &["{column:A}", "{row}"],
    &["{column:a}", "{row}"],
    &["{row}", "{column:A}"],
    &["{row}", "{column:a}"],
    &["{row:top,middle,bottom}", "{column:left,middle,right}"],
    &["{row:top,middle,bottom} {column:left,middle,right}"],
    &["{row:top,middle,bottom}", "{column:left,center,right}"],
];

/// How many lists of nine names are tried.
const MOST_LISTS: usize = 4;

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
    pub fn menu_keys(&self) -> usize {
        let is_fixed = |line: &&String| !placeholder().is_match(line);
        match self {
            Self::Lines(lines) => lines.iter().take_while(is_fixed).count(),
            Self::Names(_) => 0,
        }
    }

    /// Whether it names a cell as a whole, so that the board's size must be known.
    pub fn counts_cells(&self) -> bool {
        match self {
            Self::Lines(lines) => lines.iter().any(|line| line.contains("{cell}")),
            Self::Names(_) => true,
        }
    }
}

pub fn placeholder() -> &'static regex::Regex {
    pattern!(r"\{(cell|row|column)(?::([aA]|[^{}]*,[^{}]*))?\}")
}

/// A form, and how its numbers lie on the board that is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Spelling {
    pub form: Form,
    /// The first number.
    pub from: i64,
    pub size: usize,
    /// Three bits: whether rows and columns change places, and whether each counts backwards.
    pub symmetry: u8,
}

impl Spelling {
    /// The row and column to type for a cell of the drawing, which is counted along the rows.
    pub fn place(&self, cell: usize) -> (i64, i64) {
        let flip = |bit: u8, index: usize| match self.symmetry & bit {
            0 => index as i64,
            _ => (self.size - 1 - index) as i64,
        };
        let (row, column) = (flip(1, cell / self.size), flip(4, cell % self.size));
        if self.symmetry & 2 == 0 { (row, column) } else { (column, row) }
    }

    pub fn keys(&self, cell: usize) -> Vec<String> {
        self.keys_at(self.place(cell))
    }

    /// The keys for a row and a column from 0, which may be off the board.
    pub fn keys_at(&self, (row, column): (i64, i64)) -> Vec<String> {
        let cell = match row.clamp(0, self.size as i64 - 1) == row {
            true => row * self.size as i64 + column,
            false => (row * self.size as i64).max(-1),
        };
        let lines = match &self.form {
            Form::Lines(lines) => lines,
            Form::Names(names) => {
                let name = usize::try_from(cell).ok().and_then(|cell| names.get(cell));
                return vec![name.map_or(cell.to_string(), String::clone)];
            }
        };
        let value = |found: &regex::Captures<'_>| {
            let index = match &found[1] {
                "cell" => cell,
                "row" => row,
                _ => column,
            };
            let name = match found.get(2).map(|names| names.as_str()) {
                Some(first @ ("a" | "A")) => {
                    Some(char::from(first.as_bytes()[0] + index.rem_euclid(26) as u8).to_string())
                }
                names => names.and_then(|names| {
                    let name = names.split(',').nth(index.try_into().ok()?)?;
                    Some(name.trim().to_owned())
                }),
            };
            name.unwrap_or_else(|| (index + self.from).to_string())
        };
        Vec::from_iter(lines.iter().map(|line| placeholder().replace_all(line, value).into_owned()))
    }

    /// The form that needs no symmetry, as far as one can say it.
    pub fn plain_form(&self) -> Form {
        let one_line = |cell| <[String; 1]>::try_from(self.keys(cell)).ok().map(|[key]| key);
        let names: Option<Vec<String>> = (0..self.size.pow(2)).map(one_line).collect();
        match (&self.form, names) {
            (form, Some(names)) if form.counts_cells() && self.symmetry != 0 => Form::Names(names),
            (Form::Lines(lines), _) if self.symmetry & 2 != 0 => {
                let exchange = |line: &String| {
                    line.replace("{row", "\0").replace("{column", "{row").replace('\0', "{column")
                };
                Form::Lines(lines.iter().map(exchange).collect())
            }
            (form, _) => form.clone(),
        }
    }
}

/// Lists of nine names for cells, such as `top-l` or `tl`, that a program shows or has in its source.
pub fn listed_names(screen: &str, source: &str) -> Vec<Form> {
    let shown = pattern!(r"[\w-]*\p{L}[\w-]*").find_iter(screen).map(|word| word.as_str());
    let quoted = pattern!(r#"["']([\w -]{0,7}\p{L}[\w -]{0,7})["']"#).captures_iter(source);
    let quoted = quoted.map(|found| found.extract::<1>().1[0]);
    let mut lists = Vec::new();
    for words in [Vec::from_iter(shown), Vec::from_iter(quoted)] {
        for start in 0..words.len() {
            let mut names: Vec<&str> = Vec::new();
            for word in words[start..].iter().take(40) {
                let is_new = !names.contains(word) && !["X", "O"].contains(word);
                names.extend((is_new && names.len() < 9).then_some(word));
            }
            if names.len() == 9 && are_of_a_lattice(&names) {
                let form = Form::Names(names.into_iter().map(String::from).collect());
                lists.extend((!lists.contains(&form)).then_some(form));
            }
        }
    }
    lists.truncate(MOST_LISTS);
    lists
}

/// Whether all are single letters, or the first three share a beginning or an end, as do the last three.
fn are_of_a_lattice(names: &[&str]) -> bool {
    let share = |three: &[&str], part: fn(&str) -> Option<char>| {
        three.iter().all(|name| part(name) == part(three[0]))
    };
    let parts: [fn(&str) -> Option<char>; 2] =
        [|name| name.chars().next(), |name| name.chars().last()];
    names.iter().all(|name| name.chars().count() == 1)
        || parts.into_iter().any(|part| share(&names[..3], part) && share(&names[6..], part))
}
