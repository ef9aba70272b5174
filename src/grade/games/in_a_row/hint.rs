//! An assignment's `[[dialogue]]`, and how to write what was learnt in the same form.

use regex::Regex;
use serde::Deserialize;

use super::driver::{Dialogue, Form, Opponent};
use super::judge::Announcement;
use crate::games::in_a_row::Kind;
use crate::games::in_a_row::rules::Side;
use crate::grade::assignment::{KeyError, Pattern, TomlTable};

/// The most bytes in a line that an assignment has us type.
const MAX_LINE_BYTES: usize = 200;

/// What an assignment says of one way to play. It is tried before anything is guessed.
pub struct Hint {
    pub opening: Option<Vec<String>>,
    pub form: Option<Form>,
    pub from: Option<i64>,
    pub announcements: Vec<(Announcement, Regex)>,
}

/// The keys that the two games share.
#[derive(Deserialize)]
struct HintKeys {
    opening: Option<Vec<String>>,
    r#move: Option<Vec<String>>,
    cells: Option<Vec<String>>,
    from: Option<i64>,
}

impl Hint {
    /// `size` is that of the board, if the rules fix it.
    pub fn read_all(
        top: &mut TomlTable,
        kind: Kind,
        size: Option<usize>,
    ) -> Result<Vec<Self>, KeyError> {
        top.tables("dialogue")?.into_iter().map(|keys| Self::read(keys, kind, size)).collect()
    }

    fn read(mut keys: TomlTable, kind: Kind, size: Option<usize>) -> Result<Self, KeyError> {
        let HintKeys { opening, r#move, cells, from } = keys.read()?;
        for (key, lines) in [("opening", &opening), ("move", &r#move), ("cells", &cells)] {
            if !lines.iter().flatten().all(|line| is_one_short_line(line)) {
                return Err(keys.error(key, format!("each item of `{key}` is one short line")));
            }
        }
        let form = match (r#move, cells) {
            (Some(_), Some(_)) => {
                return Err(keys.error("cells", "give `move` or `cells`, but not both"));
            }
            (lines, names) => lines.map(Form::Lines).or(names.map(Form::Names)),
        };
        if let Some(form) = &form {
            check_form(form, size, &keys)?;
        }
        if from.is_some_and(|from| from != 0 && from != 1) {
            return Err(keys.error("from", "`from` is 0 or 1"));
        }
        let mut announcements = Vec::new();
        for (key, announcement) in announcement_keys(kind) {
            if let Some(text) = keys.take::<String>(key)? {
                let pattern = Pattern::try_from(text).map_err(|bad| keys.error(key, bad))?;
                announcements.push((announcement, pattern.into()));
            }
        }
        keys.finish()?;
        Ok(Self { opening, form, from, announcements })
    }
}

fn is_one_short_line(text: &str) -> bool {
    !text.contains(['\n', '\r']) && text.len() <= MAX_LINE_BYTES
}

fn check_form(form: &Form, size: Option<usize>, keys: &TomlTable) -> Result<(), KeyError> {
    if !form.names_a_cell() {
        return Err(keys.error("move", "`move` needs `{cell}`, or both `{row}` and `{column}`"));
    }
    match (form, size) {
        (Form::Names(names), Some(size)) if names.len() != size * size => {
            Err(keys.error("cells", "`cells` needs a name for each cell, row by row"))
        }
        (_, None) if form.counts_cells() => {
            Err(keys.error("move", "to name whole cells, give the board's `size` in `rules`"))
        }
        _ => Ok(()),
    }
}

fn announcement_keys(kind: Kind) -> [(&'static str, Announcement); 5] {
    let [first, second] = match kind {
        Kind::TicTacToe => ["x-wins", "o-wins"],
        Kind::Gomoku => ["black-wins", "white-wins"],
    };
    [
        (first, Announcement::Side(Side::First.index())),
        (second, Announcement::Side(Side::Second.index())),
        ("human-wins", Announcement::Human),
        ("computer-wins", Announcement::Computer),
        ("draw", Announcement::Draw),
    ]
}

/// The `[[dialogue]]` that says all of `dialogue`, with the line that was seen for each announcement.
pub fn write(dialogue: &Dialogue, kind: Kind, seen: &[(Announcement, String)]) -> String {
    let mut table = toml::Table::new();
    table.insert("opening".into(), dialogue.opening.clone().into());
    match dialogue.spelling.plain_form() {
        Form::Names(names) => {
            table.insert("cells".into(), names.into());
        }
        Form::Lines(lines) => {
            table.insert("move".into(), lines.into());
            table.insert("from".into(), dialogue.spelling.from.into());
        }
    }
    for (key, announcement) in announcement_keys(kind) {
        if let Some((_, line)) = seen.iter().find(|(other, _)| *other == announcement) {
            table.insert(key.into(), regex::escape(line).into());
        }
    }
    let opponent = match dialogue.opponent {
        Opponent::Person => "two players",
        Opponent::Computer => "against the computer",
        Opponent::ComputerThatBegins => "against the computer, which began",
    };
    let size = dialogue.layout.size();
    format!("[[dialogue]] # {opponent}, {size}x{size}\n{table}")
}
