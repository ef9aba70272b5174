//! One way to play a program: what is learnt of it, and what an assignment can say in the same form.

use std::cell::RefCell;
use std::collections::HashSet;

use regex::Regex;

use super::layout::Layout;
use super::spelling::{Form, Spelling, placeholder};
use crate::games::in_a_row::Kind;
use crate::games::in_a_row::rules::Side;
use crate::grade::assignment::{KeyError, TomlTable};

/// How to get a game from a program, and play it.
pub struct Dialogue {
    pub opening: Vec<String>,
    pub spelling: Spelling,
    pub layout: Layout,
    pub has_computer: bool,
    pub computer_begins: bool,
    pub heard: RefCell<Heard>,
}

/// The shapes of the lines that the program has printed.
#[derive(Default)]
pub struct Heard {
    /// The questions that took a line of a move, with that line's number.
    pub prompts: HashSet<(usize, String)>,
    /// Whatever was followed by another move.
    pub in_play: HashSet<String>,
    /// The questions that came after a game.
    pub afterwards: HashSet<String>,
}

/// What an ending may announce.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Announced {
    Side(usize),
    Human,
    Computer,
    Draw,
}

impl Announced {
    fn keys(kind: Kind) -> [(&'static str, Self); 5] {
        let [first, second] = match kind {
            Kind::TicTacToe => ["x-wins", "o-wins"],
            Kind::Gomoku => ["black-wins", "white-wins"],
        };
        [
            (first, Self::Side(Side::First.index())),
            (second, Self::Side(Side::Second.index())),
            ("human-wins", Self::Human),
            ("computer-wins", Self::Computer),
            ("draw", Self::Draw),
        ]
    }
}

/// An assignment's `[[dialogue]]`, which is tried before anything is guessed.
pub struct Hint {
    pub opening: Option<Vec<String>>,
    pub form: Option<Form>,
    pub from: Option<i64>,
    pub endings: Vec<(Announced, Regex)>,
}

impl Hint {
    pub fn read_all(
        top: &mut TomlTable,
        kind: Kind,
        size: Option<usize>,
    ) -> Result<Vec<Self>, KeyError> {
        let tables = top.take::<Vec<toml::Table>>("dialogue");
        let tables = tables.map_err(|_| {
            top.error("dialogue", "each dialogue starts with `[[dialogue]]`, in double brackets")
        })?;
        let read = |(index, table): (usize, _)| {
            Self::read(
                TomlTable::new(vec!["dialogue".into(), index.to_string()], table),
                kind,
                size,
            )
        };
        tables.into_iter().flatten().enumerate().map(read).collect()
    }

    fn read(mut keys: TomlTable, kind: Kind, size: Option<usize>) -> Result<Self, KeyError> {
        let mut lines = |key| match keys.take::<Vec<String>>(key)? {
            Some(lines)
                if lines.iter().any(|line| line.contains(['\n', '\r']) || line.len() > 200) =>
            {
                Err(keys.error(key, format!("each item of `{key}` is one short line")))
            }
            lines => Ok(lines),
        };
        let (opening, form) = (lines("opening")?, (lines("move")?, lines("cells")?));
        let form = match form {
            (Some(_), Some(_)) => {
                return Err(keys.error("cells", "give `move` or `cells`, but not both"));
            }
            (Some(lines), None) if !names_a_cell(&lines.concat()) => {
                return Err(
                    keys.error("move", "`move` needs `{cell}`, or both `{row}` and `{column}`")
                );
            }
            (None, Some(names)) if size.is_some_and(|size| names.len() != size * size) => {
                return Err(keys.error("cells", "`cells` needs a name for each cell, row by row"));
            }
            (lines, names) => lines.map(Form::Lines).or(names.map(Form::Names)),
        };
        if size.is_none() && form.as_ref().is_some_and(Form::counts_cells) {
            return Err(
                keys.error("move", "to name whole cells, give the board's `size` in `rules`")
            );
        }
        let from = keys.take("from")?;
        if from.is_some_and(|from| from != 0 && from != 1) {
            return Err(keys.error("from", "`from` is 0 or 1"));
        }
        let mut endings = Vec::new();
        for (key, announced) in Announced::keys(kind) {
            endings.extend(keys.take_pattern(key)?.map(|pattern| (announced, pattern)));
        }
        keys.finish()?;
        Ok(Self { opening, form, from, endings })
    }
}

fn names_a_cell(form: &str) -> bool {
    let has = |name| placeholder().captures_iter(form).any(|found| &found[1] == name);
    has("cell") || (has("row") && has("column"))
}

impl Dialogue {
    /// The `[[dialogue]]` that says all this, with a line that was seen for each of the `endings`.
    pub fn to_toml(&self, kind: Kind, endings: &[(Announced, String)]) -> String {
        let mut table = toml::Table::new();
        table.insert("opening".into(), self.opening.clone().into());
        match self.spelling.plain_form() {
            Form::Names(names) => drop(table.insert("cells".into(), names.into())),
            Form::Lines(lines) => {
                table.insert("move".into(), lines.into());
                table.insert("from".into(), self.spelling.from.into());
            }
        }
        for (key, announced) in Announced::keys(kind) {
            let line = endings.iter().find(|(seen, _)| *seen == announced);
            table.extend(line.map(|(_, line)| (key.into(), regex::escape(line).into())));
        }
        let opponent = match (self.has_computer, self.computer_begins) {
            (false, _) => "two players",
            (true, false) => "against the computer",
            (true, true) => "against the computer, which began",
        };
        let size = self.layout.size;
        format!("[[dialogue]] # {opponent}, {size}x{size}\n{table}")
    }
}
