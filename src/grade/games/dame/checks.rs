//! The kinds of check that an assignment on Dame can have, and how each is read.

use serde::Deserialize;

use super::concerns::Concern;
use super::driver::keys;
use super::exercises::saving::Kept;
use super::scripts::generate::Order;
use super::scripts::saves::{self, BadStart};
use super::scripts::{Turn, filename_for};
use crate::diagnostic::Diagnostic;
use crate::games::draughts::dame::Dame;
use crate::games::draughts::dame::notation::position;
use crate::games::draughts::rules::{First, Move, Position, Rules, Side};
use crate::grade::assignment::{CheckInput, Expectation, KeyError, Runs, TomlTable};
use crate::model::Game;
use crate::text;

/// How many games are played for an exercise that does not say.
const USUAL_GAMES: usize = 4;
const MAX_KEY_BYTES: usize = 1000;

const WITH_A_SCRIPT: &[&str] = &["start", "filenames", "expect", "computer"];
/// The keys that can say what a check does, each with the others that go with it. Of several, the
/// first decides. `covers` goes with any.
const LEADING_KEYS: [(&str, &[&str]); 12] = [
    ("save", &["games", "start"]),
    ("move-counts", &["games", "start"]),
    ("games", &["start", "mistakes", "computer", "expect"]),
    ("error-text", &[]),
    ("either-first", &[]),
    ("custom-save", &[]),
    ("moves", WITH_A_SCRIPT),
    ("keys", WITH_A_SCRIPT),
    ("start", WITH_A_SCRIPT),
    ("expect", WITH_A_SCRIPT),
    ("filenames", &["start"]),
    ("covers", &[]),
];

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
    Scripted(Scripted),
    /// The rules of the order are filled in for each program.
    Games(Order),
    MoveCounts(Order),
    Save(Order, Kept),
    ErrorText,
    EitherFirst(usize),
    CustomSave(String),
}

/// A teacher's own game.
pub struct Scripted {
    pub start: Position,
    /// The start is asked for as a new game.
    pub is_new: bool,
    /// If there are any, the game is played once under each of these names.
    pub filenames: Vec<String>,
    pub input: Input,
}

/// What a scripted check types.
pub enum Input {
    /// For each rule set, the moves or why they are illegal under it.
    Moves(Vec<Result<Vec<Turn>, BadMove>>),
    Keys(Vec<String>),
}

/// Why one of a teacher's moves cannot be played.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BadMove {
    #[error("the game is over before this move")]
    AfterTheEnd,
    #[error("{}", .0.message())]
    Refused(Diagnostic),
}

/// What a check's keys are read against.
pub struct Context<'a> {
    pub rule_sets: &'a [Rules],
    pub beside: &'a dyn Fn(&str) -> Option<Vec<u8>>,
    /// The one seed of all checks, where they are to share their games.
    pub seed: Option<u64>,
}

/// The keys that only Dame's checks have.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Keys {
    start: Option<String>,
    moves: Option<Vec<String>>,
    keys: Option<Vec<String>>,
    filenames: Option<Vec<String>>,
    computer: bool,
    move_counts: bool,
    error_text: bool,
    save: Option<Kept>,
    either_first: Option<Runs<2>>,
    custom_save: Option<String>,
    covers: Option<Vec<Concern>>,
}

impl Check {
    pub fn read(input: &mut CheckInput, context: &Context<'_>) -> Result<Self, KeyError> {
        let own: Keys = input.keys.read()?;
        let table = &input.keys;
        if own.covers.as_ref().is_some_and(Vec::is_empty) {
            return Err(table.error("covers", "the list of what the check covers is empty"));
        }
        table.finish()?;
        let leading = leading_key(&own.given(input), table)?;
        if own.computer
            && (own.moves.as_ref().is_some_and(|moves| moves.len() > 1) || own.keys.is_some())
        {
            return Err(table.error(
                "computer",
                "the computer's replies cannot be known in advance, so use `games` with it",
            ));
        }
        Ok(Self {
            task: own.task(leading, input, context)?,
            covers: own.covers,
            expect: input.expect.clone(),
            has_computer: own.computer,
            is_hidden: input.is_hidden,
        })
    }

    /// The concerns that its task is about, if that is something other than playing by the rules.
    pub fn own_concerns(&self) -> &'static [Concern] {
        use Concern::*;
        match &self.task {
            Task::Scripted(scripted) if !scripted.filenames.is_empty() && self.covers.is_some() => {
                &[Suffix, SuffixOtherName]
            }
            Task::MoveCounts(_) => &[Counts, CountsRight],
            Task::Save(_, Kept::Position) => &[Save, SaveAgain],
            Task::Save(_, Kept::Turn) => &[Save, SaveAgain, SaveTurn],
            Task::ErrorText => &[ErrorText, ErrorWords],
            Task::EitherFirst(_) => &[First, FirstPlay],
            Task::CustomSave(_) => &[CustomSave, CustomLoads],
            Task::Share | Task::Scripted(_) | Task::Games(_) => &[],
        }
    }

    pub fn has_own_task(&self) -> bool {
        !self.own_concerns().is_empty()
    }

    /// The concerns that it answers for by name.
    pub fn covered(&self) -> &[Concern] {
        self.covers.as_deref().unwrap_or(self.own_concerns())
    }
}

impl Keys {
    /// The names of the keys that are set.
    fn given(&self, input: &CheckInput) -> Vec<&'static str> {
        let all = [
            ("save", self.save.is_some()),
            ("move-counts", self.move_counts),
            ("games", input.games.is_some()),
            ("error-text", self.error_text),
            ("either-first", self.either_first.is_some()),
            ("custom-save", self.custom_save.is_some()),
            ("moves", self.moves.is_some()),
            ("keys", self.keys.is_some()),
            ("start", self.start.is_some()),
            ("expect", input.expect.is_set()),
            ("filenames", self.filenames.is_some()),
            ("covers", self.covers.is_some()),
            ("mistakes", input.mistakes == Some(true)),
            ("computer", self.computer),
        ];
        all.into_iter().filter(|(_, is_set)| *is_set).map(|(key, _)| key).collect()
    }

    fn task(
        &self,
        leading: &str,
        input: &CheckInput,
        context: &Context<'_>,
    ) -> Result<Task, KeyError> {
        let table = &input.keys;
        let start = self.start.as_deref().map(|text| read_start(text, context));
        let start = start.transpose().map_err(|why| table.error("start", why))?;
        let is_over = start
            .is_some_and(|start| context.rule_sets.iter().all(|rules| !rules.can_move(&start)));
        if is_over && (self.save.is_some() || self.move_counts) {
            return Err(table.error("start", "the game is over at this start"));
        }
        let (games, seed) =
            (input.games.unwrap_or(USUAL_GAMES), context.seed.unwrap_or(input.seed));
        let order = Order {
            has_mistakes: input.mistakes == Some(true),
            start,
            ..Order::new(Rules::default(), games, seed)
        };
        Ok(match leading {
            "save" if let Some(kept) = self.save => Task::Save(order, kept),
            "move-counts" => Task::MoveCounts(order),
            "games" => Task::Games(order),
            "error-text" => Task::ErrorText,
            "either-first" if let Some(games) = self.either_first => {
                Task::EitherFirst(games.into())
            }
            "custom-save" if let Some(pattern) = &self.custom_save => {
                Task::CustomSave(pattern.clone())
            }
            "covers" => Task::Share,
            _ => Task::Scripted(self.scripted(start, context, table)?),
        })
    }

    fn scripted(
        &self,
        start: Option<Position>,
        context: &Context<'_>,
        table: &TomlTable,
    ) -> Result<Scripted, KeyError> {
        let is_new = start.is_none() && self.filenames.is_none();
        let start = start.unwrap_or_else(Position::standard);
        if let Some(names) = &self.filenames {
            check_filenames(names, &start, table)?;
        }
        let starts = Vec::from_iter(
            context.rule_sets.iter().map(|rules| (*rules, start_under(rules, start, is_new))),
        );
        let input = match &self.keys {
            Some(typed) => read_keys(typed, &starts, table)?,
            None => read_moves(self.moves.as_deref().unwrap_or_default(), &starts, table)?,
        };
        Ok(Scripted { start, is_new, filenames: self.filenames.clone().unwrap_or_default(), input })
    }
}

/// The one of the `given` keys that says what the check does, if the others go with it.
fn leading_key(given: &[&str], table: &TomlTable) -> Result<&'static str, KeyError> {
    let Some((leading, companions)) = LEADING_KEYS.into_iter().find(|(key, _)| given.contains(key))
    else {
        return Err(table.error(
            "",
            "this check has nothing to do: give it `moves`, `keys`, `games` or `file`",
        ));
    };
    match given.iter().find(|key| ![leading, "covers"].contains(key) && !companions.contains(key)) {
        Some(key) => Err(table.error(key, format!("`{key}` does not go with `{leading}`"))),
        None => Ok(leading),
    }
}

/// The rules may give b the first move of a new game.
pub fn start_under(rules: &Rules, start: Position, is_new: bool) -> Position {
    if is_new && rules.first == First::B { start.with_next(Side::B) } else { start }
}

fn read_start(text: &str, context: &Context<'_>) -> Result<Position, BadStart> {
    if let Some(position) = saves::official_position(&text.to_lowercase()) {
        return Ok(position);
    }
    if position::resembles(text) {
        return saves::read_one_line(text);
    }
    let bytes = (context.beside)(text).ok_or_else(|| BadStart::Unknown(text.to_owned()))?;
    Ok(saves::read(&bytes)?.with_next(Side::A))
}

fn check_filenames(names: &[String], start: &Position, table: &TomlTable) -> Result<(), KeyError> {
    if names.is_empty() {
        return Err(table.error("filenames", "the list of file names is empty"));
    }
    for (index, name) in names.iter().enumerate() {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || " ._-".contains(c));
        if !is_plain
            || (saves::is_official(name) && !filename_for(start).starts_with(name.as_str()))
        {
            return Err(table
                .error(
                    "filenames",
                    "this must be a plain file name, and not that of another official save",
                )
                .at(index));
        }
    }
    Ok(())
}

/// The keys must fit under at least one of the rule sets in `starts`.
fn read_keys(
    typed: &[String],
    starts: &[(Rules, Position)],
    table: &TomlTable,
) -> Result<Input, KeyError> {
    if let Some(index) =
        typed.iter().position(|key| key.contains(['\n', '\r']) || key.len() > MAX_KEY_BYTES)
    {
        return Err(table.error("keys", "a key is one short line").at(index));
    }
    let too_late: Option<Vec<usize>> =
        starts.iter().map(|(rules, start)| keys::first_after_end(rules, start, typed)).collect();
    match too_late {
        Some(indexes) => {
            Err(table.error("keys", "the game is over before this key").at(indexes[0]))
        }
        None => Ok(Input::Keys(typed.to_vec())),
    }
}

/// The moves must be legal under at least one of the rule sets in `starts`.
fn read_moves(
    texts: &[String],
    starts: &[(Rules, Position)],
    table: &TomlTable,
) -> Result<Input, KeyError> {
    let by_set =
        Vec::from_iter(starts.iter().map(|(rules, start)| play_through(texts, *rules, *start)));
    match &by_set[0] {
        Err((index, why)) if by_set.iter().all(Result::is_err) => {
            Err(table.error("moves", why).at(index))
        }
        _ => Ok(Input::Moves(
            by_set.into_iter().map(|turns| turns.map_err(|(_, why)| why)).collect(),
        )),
    }
}

/// The moves, or the index of the first illegal one and why it is.
fn play_through(
    texts: &[String],
    rules: Rules,
    mut position: Position,
) -> Result<Vec<Turn>, (usize, BadMove)> {
    let mut turns = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let play = read_move(text::trim(text), rules, &position).map_err(|why| (index, why))?;
        rules.play(&mut position, play);
        turns.push(play.into());
    }
    Ok(turns)
}

fn read_move(text: &str, rules: Rules, position: &Position) -> Result<Move, BadMove> {
    if !rules.can_move(position) {
        return Err(BadMove::AfterTheEnd);
    }
    let game = Dame { rules };
    let written = game.parse_move(text).map_err(BadMove::Refused)?;
    game.resolve(position, &written)
        .map_err(|()| BadMove::Refused(game.explain(position, &written, &(), text)))
}
