//! Fifteen as a [`Game`].

use super::players::{self, Plan};
use super::rules::{Goal, Position, Refusal, SIZES, Tile, USUAL_SIZE};
use super::{ENTRY, console, explain, notation};
use crate::diagnostic::codes::BAD_POSITION;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::{
    BoardView, Console, Game, GameEntry, OptionError, Outcome, Setup, Start, Status,
};
use crate::search::{Random, Search, Solution};
use crate::text;

/// The puzzle at one size.
#[derive(Clone, Default)]
pub struct Fifteen {
    /// Unset until the rules or a position give it.
    size: Option<usize>,
    pub goal: Goal,
    plan: Plan,
}

impl Fifteen {
    pub fn size(&self) -> usize {
        self.size.unwrap_or(USUAL_SIZE)
    }

    /// Takes the size of `position`, unless the rules give another.
    fn adopt(&mut self, position: Position, text: &str) -> Result<Position, Diagnostic> {
        let size = *self.size.get_or_insert(position.size());
        if size == position.size() {
            return Ok(position);
        }
        Err(BAD_POSITION
            .says(format!(
                "the position is {}, but the rules say `size={size}`",
                explain::dimensions(position.size())
            ))
            .at(text::trim(text))
            .with_help("leave `size` out: a position shows its own"))
    }
}

fn parse_goal(value: &str) -> Result<Goal, OptionError> {
    match value {
        "blank-first" => Ok(Goal::BlankFirst),
        "blank-last" => Ok(Goal::BlankLast),
        _ => Err(OptionError::BadValue("the goal is `blank-last` or `blank-first`".to_owned())),
    }
}

/// Reads `4` or `4x4`.
fn parse_size(value: &str) -> Result<usize, OptionError> {
    let side = match value.split_once('x') {
        Some((rows, columns)) if rows == columns => rows,
        _ => value,
    };
    match side.parse() {
        Ok(size) if SIZES.contains(&size) => Ok(size),
        _ => Err(OptionError::BadValue("Fifteen's size is a number from 3 to 9".to_owned())),
    }
}

impl Game for Fifteen {
    type Position = Position;
    type Written = i64;
    type Move = Tile;
    type Refusal = Refusal;

    fn entry(&self) -> &'static GameEntry {
        &ENTRY
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), OptionError> {
        let value = value.unwrap_or_default();
        match name {
            "goal" => self.goal = parse_goal(value)?,
            "size" => self.size = Some(parse_size(value)?),
            _ => return Err(OptionError::Unknown),
        }
        Ok(())
    }

    fn rules_text(&self) -> String {
        match self.goal {
            Goal::BlankLast => format!("size={}", self.size()),
            Goal::BlankFirst => format!("size={},goal=blank-first", self.size()),
        }
    }

    fn standard_start(&self) -> Start<Position> {
        Start::known(Position::standard(self.size()).turned_for(self.goal))
    }

    fn parse_start(
        &mut self,
        setup: Setup<'_>,
        found: &mut Diagnostics,
    ) -> Option<Start<Position>> {
        let (Setup::OneLine(text) | Setup::Grid { rows: text, .. }) = setup;
        notation::parse_for_goal(text, self.goal)
            .and_then(|position| self.adopt(position, text))
            .map(Start::known)
            .map_err(|fault| found.push(fault))
            .ok()
    }

    fn random_position(&self, random: &mut Random) -> Position {
        Position::random(self.size(), random).turned_for(self.goal)
    }

    #[inline(always)]
    fn play_ordinary(&self, position: &mut Position, bytes: &[u8]) -> Option<(Tile, usize)> {
        let (number, length) = notation::parse_usual(bytes)?;
        let tile = position.resolve(number).ok()?;
        self.play(position, tile);
        Some((tile, length))
    }

    fn parse_move(&self, text: &str) -> Result<i64, Diagnostic> {
        notation::parse_move(text)
    }

    #[inline]
    fn resolve(&self, position: &Position, number: &i64) -> Result<Tile, Refusal> {
        position.resolve(*number)
    }

    fn explain(
        &self,
        position: &Position,
        number: &i64,
        refusal: &Refusal,
        text: &str,
    ) -> Diagnostic {
        explain::refused_move(position, *number, *refusal, text)
    }

    #[inline]
    fn play(&self, position: &mut Position, tile: Tile) {
        position.slide(tile);
    }

    fn legal_moves(&self, position: &Position, moves: &mut Vec<Tile>) {
        if !position.is_solved() {
            moves.extend(position.movable());
        }
    }

    fn outcome(&self, position: &Position) -> Outcome {
        let status = if position.is_solved() { Status::Solved } else { Status::Unfinished };
        Outcome { status, ..Outcome::default() }
    }

    fn side_to_move(&self, _position: &Position) -> usize {
        0
    }

    fn has_same_board(&self, first: &Position, second: &Position) -> bool {
        first.tiles() == second.tiles()
    }

    fn move_counts(&self, position: &Position) -> [u64; 2] {
        [position.moves_made().into(), 0]
    }

    fn move_text(&self, _position: &Position, tile: Tile) -> String {
        tile.to_string()
    }

    fn position_text(&self, position: &Position) -> String {
        notation::spell(position)
    }

    fn grid_text(&self, position: &Position) -> String {
        notation::draw(position, '.')
    }

    fn board(&self, position: &Position) -> BoardView {
        notation::view(position)
    }

    fn solve(&self, position: &Position, search: &mut Search<'_>) -> Solution<Tile> {
        players::solve(position, search)
    }

    fn choose(
        &self,
        position: &Position,
        _player: &str,
        search: &mut Search<'_>,
        _random: &mut Random,
    ) -> Option<Tile> {
        self.plan.next_move(position, search)
    }

    fn console(&self) -> Option<Box<dyn Console>> {
        Some(Box::new(console::FifteenConsole::default()))
    }
}
