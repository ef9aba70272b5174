//! The kinds of check that an assignment on Dame can have, and how each is read.

use super::concerns::Concern;
use super::generate::Order;
use super::saving::Kept;
use super::script::{Turn, filename_for};
use super::{keys, saves};
use crate::diagnostic::Diagnostics;
use crate::games::draughts::dame::Dame;
use crate::games::draughts::dame::notation::position;
use crate::games::draughts::rules::{First, Position, Rules, Side};
use crate::grade::assignment::{CheckInput, Expectation, KeyError, TomlTable};
use crate::model::{Game, Setup};
use crate::text;

/// One check of an assignment.
pub struct Check {
    pub task: Task,
    /// The concerns that it answers for, whichever check's games show a fault in them.
    pub covers: Option<Vec<Concern>>,
    pub expect: Expectation,
    pub has_computer: bool,
    pub is_hidden: bool,
}

/// What a check does.
pub enum Task {
    /// Nothing: it is judged on the games of the other checks.
    Share,
    /// The start under each of these names, or else in the usual way, and then the same input.
    Scripted {
        start: Position,
        is_new: bool,
        filenames: Vec<String>,
        input: Input,
    },
    /// The rules of the order are filled in for each program.
    Games(Order),
    MoveCounts(Order),
    Save(Order, Kept),
    ErrorText,
    EitherFirst(usize),
    CustomSave(String),
}

/// What a scripted check types.
pub enum Input {
    /// For each rule set, the moves or why they are illegal under it.
    Moves(Vec<Result<Vec<Turn>, String>>),
    Keys(Vec<String>),
}

/// What a check's keys are read against.
pub struct Terms<'a> {
    pub rule_sets: &'a [Rules],
    pub beside: &'a dyn Fn(&str) -> Option<Vec<u8>>,
    /// The one seed of all checks, where they are to share their games.
    pub seed: Option<u64>,
}

impl Check {
    pub fn read(input: &mut CheckInput, terms: &Terms<'_>) -> Result<Self, KeyError> {
        let (keys, games, seed) = (&mut input.keys, input.games, terms.seed.unwrap_or(input.seed));
        let (has_mistakes, expect) = (input.mistakes == Some(true), input.expect.clone());
        let start = keys.take::<String>("start")?;
        let (moves, typed): (Option<Vec<String>>, Option<Vec<String>>) =
            (keys.take("moves")?, keys.take("keys")?);
        let filenames: Option<Vec<String>> = keys.take("filenames")?;
        let mut flag = |key| Ok(keys.take(key)?.unwrap_or(false));
        let [has_computer, counts_moves, explains_errors] =
            [flag("computer")?, flag("move-counts")?, flag("error-text")?];
        let (save, launches, custom): (Option<Kept>, Option<usize>, Option<String>) =
            (keys.take("save")?, keys.take_runs("either-first", 2)?, keys.take("custom-save")?);
        let covers: Option<Vec<Concern>> = keys.take("covers")?;
        if covers.as_ref().is_some_and(Vec::is_empty) {
            return Err(keys.error("covers", "the list of what the check covers is empty"));
        }
        keys.finish()?;

        let scripted: &[&str] = &["start", "filenames", "expect", "computer"];
        let given: [(&str, bool, &[&str]); 14] = [
            ("save", save.is_some(), &["games", "start"]),
            ("move-counts", counts_moves, &["games", "start"]),
            ("games", games.is_some(), &["start", "mistakes", "computer", "expect"]),
            ("error-text", explains_errors, &[]),
            ("either-first", launches.is_some(), &[]),
            ("custom-save", custom.is_some(), &[]),
            ("moves", moves.is_some(), scripted),
            ("keys", typed.is_some(), scripted),
            ("start", start.is_some(), scripted),
            ("expect", expect.is_set(), scripted),
            ("filenames", filenames.is_some(), &["start"]),
            ("covers", covers.is_some(), &[]),
            ("mistakes", has_mistakes, &[]),
            ("computer", has_computer, &[]),
        ];
        let Some(&(kind, _, companions)) = given[..12].iter().find(|(_, is_given, _)| *is_given)
        else {
            return Err(keys.error(
                "",
                "this check has nothing to do: give it `moves`, `keys`, `games` or `file`",
            ));
        };
        if let Some((key, ..)) = given.iter().find(|(key, is_given, _)| {
            *is_given && ![kind, "covers"].contains(key) && !companions.contains(key)
        }) {
            return Err(keys.error(key, format!("`{key}` does not go with `{kind}`")));
        }
        if has_computer && (moves.as_ref().is_some_and(|moves| moves.len() > 1) || typed.is_some())
        {
            return Err(keys.error(
                "computer",
                "the computer's replies cannot be known in advance, so use `games` with it",
            ));
        }
        let start = start
            .map(|text| read_start(&text, terms).map_err(|reason| keys.error("start", reason)))
            .transpose()?;

        let is_played_on = save.is_some() || counts_moves;
        if is_played_on
            && start
                .is_some_and(|start| terms.rule_sets.iter().all(|rules| !rules.can_move(&start)))
        {
            return Err(keys.error("start", "the game is over at this start"));
        }
        let order =
            Order { has_mistakes, start, ..Order::new(Rules::default(), games.unwrap_or(4), seed) };
        let task = match (kind, save, launches, custom) {
            (_, Some(kept), ..) => Task::Save(order, kept),
            (_, _, Some(launches), _) => Task::EitherFirst(launches),
            (.., Some(pattern)) => Task::CustomSave(pattern),
            ("move-counts", ..) => Task::MoveCounts(order),
            ("games", ..) => Task::Games(order),
            ("error-text", ..) => Task::ErrorText,
            ("covers", ..) => Task::Share,
            _ => {
                let is_new = start.is_none() && filenames.is_none();
                let start = start.unwrap_or_else(Position::standard);
                let filenames = filenames
                    .map_or(Ok(Vec::new()), |names| read_filenames(names, &start, keys))?;
                Task::Scripted {
                    start,
                    is_new,
                    filenames,
                    input: read_input(moves, typed, start, is_new, terms, keys)?,
                }
            }
        };
        Ok(Self { task, covers, expect, has_computer, is_hidden: input.is_hidden })
    }
}

/// A one-line position with `a` to move, or what is wrong with it.
pub fn position(text: &str) -> Result<Position, String> {
    let mut found = Diagnostics::default();
    match (Dame::default().parse_start(Setup::OneLine(text), &mut found), found.first_error()) {
        (Some(start), None) if start.position.next == Side::A => Ok(start.position),
        (_, None) => Err("a program loads every save with a to move".to_owned()),
        (_, Some(error)) => Err(error.message().to_owned()),
    }
}

fn read_start(text: &str, terms: &Terms<'_>) -> Result<Position, String> {
    if let Some(position) = saves::official_position(&text.to_lowercase()) {
        return Ok(position);
    }
    if !position::resembles(text) {
        let bytes = (terms.beside)(text);
        let missing = || {
            format!(
                "`{text}` is none of game1 to game4, a one-line position or a save beside the assignment"
            )
        };
        return Ok(saves::read(&bytes.ok_or_else(missing)?)?.with_next(Side::A));
    }
    position(text)
}

fn read_filenames(
    names: Vec<String>,
    start: &Position,
    keys: &TomlTable,
) -> Result<Vec<String>, KeyError> {
    let is_sound = |name: &String| {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || " ._-".contains(c));
        is_plain && (!saves::is_official(name) || filename_for(start).starts_with(name.as_str()))
    };
    match names.iter().position(|name| !is_sound(name)) {
        Some(index) => Err(keys
            .error(
                "filenames",
                "this must be a plain file name, and not that of another official save",
            )
            .at(index)),
        None if names.is_empty() => Err(keys.error("filenames", "the list of file names is empty")),
        None => Ok(names),
    }
}

fn read_input(
    moves: Option<Vec<String>>,
    typed: Option<Vec<String>>,
    start: Position,
    is_new: bool,
    terms: &Terms<'_>,
    keys: &TomlTable,
) -> Result<Input, KeyError> {
    let start_under = |rules: &Rules| {
        if is_new && rules.first == First::B { start.with_next(Side::B) } else { start }
    };
    if let Some(typed) = typed {
        if let Some(index) =
            typed.iter().position(|key| key.contains(['\n', '\r']) || key.len() > 1000)
        {
            return Err(keys.error("keys", "a key is one short line").at(index));
        }
        let too_late: Option<Vec<usize>> = terms
            .rule_sets
            .iter()
            .map(|rules| keys::first_after_end(rules, &start_under(rules), &typed))
            .collect();
        return match too_late {
            Some(indexes) => {
                Err(keys.error("keys", "the game is over before this key").at(indexes[0]))
            }
            None => Ok(Input::Keys(typed)),
        };
    }
    let moves = moves.unwrap_or_default();
    let by_set: Vec<_> = terms
        .rule_sets
        .iter()
        .map(|rules| read_moves(&moves, *rules, start_under(rules)))
        .collect();
    match &by_set[0] {
        Err((index, reason)) if by_set.iter().all(Result::is_err) => {
            Err(keys.error("moves", reason).at(index))
        }
        _ => Ok(Input::Moves(
            by_set.into_iter().map(|turns| turns.map_err(|(_, reason)| reason)).collect(),
        )),
    }
}

/// The moves, or the index of the first illegal one and why it is.
fn read_moves(
    texts: &[String],
    rules: Rules,
    mut position: Position,
) -> Result<Vec<Turn>, (usize, String)> {
    let game = Dame { rules };
    let read = |(index, text): (usize, &String)| {
        if !rules.can_move(&position) {
            return Err((index, "the game is over before this move".to_owned()));
        }
        let written = game
            .parse_move(text::trim(text))
            .map_err(|fault| (index, fault.message().to_owned()))?;
        let play = game.resolve(&position, &written).map_err(|()| {
            (index, game.explain(&position, &written, &(), text::trim(text)).message().to_owned())
        })?;
        rules.play(&mut position, play);
        Ok(Turn::from(play))
    };
    texts.iter().enumerate().map(read).collect()
}
