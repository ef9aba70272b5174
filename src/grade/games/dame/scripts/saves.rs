//! The saves that a program is given.

use std::sync::LazyLock;

use super::Script;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::games::draughts::dame::formats::save;
use crate::games::draughts::dame::{Dame, ENTRY};
use crate::games::draughts::rules::{Position, Rules, Side};
use crate::grade::dialogue::File;
use crate::grade::games::dame::terms::Naming;
use crate::model::{Game, Setup};
use crate::text;

/// The numbers in a save, which has one on each line.
pub const NUMBERS: usize = 2 * save::PER_SIDE;

/// The file names and positions of game1 to game4.
pub fn official() -> &'static [(String, Position)] {
    static OFFICIAL: LazyLock<Vec<(String, Position)>> = LazyLock::new(|| {
        let saves = ENTRY.built_in_starts.iter();
        saves
            .map(|(name, bytes)| {
                (format!("{name}.txt"), read(bytes).expect("the official saves are sound"))
            })
            .collect()
    });
    &OFFICIAL
}

/// The position in the official save of this name.
pub fn official_position(filename: &str) -> Option<Position> {
    let names = text::with_and_without_txt(filename);
    let found = official().iter().find(|(name, _)| names.contains(name));
    found.map(|(_, position)| *position)
}

pub fn is_official(filename: &str) -> bool {
    official_position(filename).is_some()
}

/// Why a save or a line is no start for a program.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BadStart {
    #[error("{}", .0.message())]
    Damaged(Diagnostic),
    #[error("it is not a save")]
    NotASave,
    #[error("a program loads every save with a to move")]
    BToMove,
    #[error("`{0}` is none of game1 to game4, a one-line position or a save beside the assignment")]
    Unknown(String),
}

/// The position in a save.
pub fn read(bytes: &[u8]) -> Result<Position, BadStart> {
    let mut found = Diagnostics::default();
    let start = save::read_start(&text::decode(bytes, None).0, &Rules::default(), &mut found);
    sound(start.map(|start| start.position), &found)
}

/// A one-line position with `a` to move.
pub fn read_one_line(text: &str) -> Result<Position, BadStart> {
    let mut found = Diagnostics::default();
    let start = Dame::default().parse_start(Setup::OneLine(text), &mut found);
    let position = sound(start.map(|start| start.position), &found)?;
    if position.next == Side::A { Ok(position) } else { Err(BadStart::BToMove) }
}

fn sound(position: Option<Position>, found: &Diagnostics) -> Result<Position, BadStart> {
    match found.first_error() {
        Some(error) => Err(BadStart::Damaged(error.clone())),
        None => position.ok_or(BadStart::NotASave),
    }
}

/// The file that a program opens when it is told to load `typed`.
pub fn name_on_disk(typed: &str, naming: Naming) -> String {
    match naming {
        Naming::AsNewGame => official()[0].0.clone(),
        _ if typed.contains('.') => typed.to_owned(),
        _ => format!("{typed}.txt"),
    }
}

/// The official saves, and the script's start if that is another.
pub fn files_for(script: &Script, naming: Naming) -> Vec<File> {
    let official = official().iter().zip(ENTRY.built_in_starts);
    let mut files: Vec<File> = official
        .map(|((name, _), (_, bytes))| File { name: name.clone(), bytes: bytes.to_vec() })
        .collect();
    let name = script.filename.as_deref().map(|typed| name_on_disk(typed, naming));
    if let Some(name) =
        name.filter(|name| official_position(name) != Some(script.start.with_next(Side::A)))
    {
        files.retain(|file| file.name != name);
        files.push(file_of(&script.start, name));
    }
    files
}

/// `start` as a save. It has no line for the turn, which a student's own way of loading might trip over.
pub fn file_of(start: &Position, name: String) -> File {
    let numbers = Side::BOTH.into_iter().flat_map(|side| save::triples(start, side)).flatten();
    let lines: Vec<String> = numbers.map(|number| number.to_string()).collect();
    File { name, bytes: lines.join("\r\n").into() }
}
