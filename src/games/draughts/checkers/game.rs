//! Checkers as a [`Game`].

use super::fen::{self, Diagram};
use super::notation::{self, Written};
use super::{ENTRY, explain, grid, letters, routes, translate};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::games::draughts::rules::{Move, Position, Rules, Side};
use crate::games::draughts::{dame, players};
use crate::model::{
    BoardView, Game, GameEntry, Match, OptionError, Outcome, Setup, Start, TurnCertainty,
};
use crate::search::{Random, Search, Solution};

/// The game, which has no options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checkers {
    /// The side that has the ranks 1 to 3, once squares in letters have shown it.
    bottom: Option<Side>,
}

impl Game for Checkers {
    type Position = Position;
    type Written = Written;
    type Move = Move;
    /// The reason is worked out again when it is wanted.
    type Refusal = ();

    fn entry(&self) -> &'static GameEntry {
        &ENTRY
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), OptionError> {
        match (name, value) {
            ("english", None) => Ok(()),
            _ => Err(OptionError::Unknown),
        }
    }

    fn rules_text(&self) -> String {
        "english".to_owned()
    }

    fn standard_start(&self) -> Start<Position> {
        Start { position: fen::standard(), turn: TurnCertainty::Unsaid }
    }

    fn parse_start(
        &mut self,
        setup: Setup<'_>,
        found: &mut Diagnostics,
    ) -> Option<Start<Position>> {
        let start = match setup {
            Setup::OneLine(text) => fen::parse(text, found).map(|(start, bottom)| {
                self.bottom = bottom;
                start
            }),
            Setup::Grid { headers, rows } => grid::parse(headers, rows, found),
        };
        start.map_err(|fault| found.push(fault)).ok()
    }

    fn random_position(&self, random: &mut Random) -> Position {
        Diagram::of(&Rules::english().random_position(random)).position(Side::A)
    }

    #[inline]
    fn parse_usual(&self, bytes: &[u8]) -> Option<(Written, usize)> {
        let (written, length) = notation::parse_front(bytes)?;
        (bytes.get(length) == Some(&b'\n')).then_some((written, length + 1))
    }

    #[inline(always)]
    fn play_ordinary(&self, position: &mut Position, bytes: &[u8]) -> Option<(Move, usize)> {
        let ([from, to], length, [b'\n', _]) = notation::scan_hop(bytes)? else {
            return None;
        };
        let (from, to) = (notation::square(from)?, notation::square(to)?);
        let legal = Rules::english().resolve_hop(position, from, to)?;
        Rules::english().play(position, legal);
        Some((legal, length + 1))
    }

    fn learn_spelling(&mut self, position: &Position, text: &str) {
        self.bottom = self.bottom.or_else(|| letters::bottom_for(position, text));
    }

    #[inline]
    fn parse_move(&self, text: &str) -> Result<Written, Diagnostic> {
        let bottom = self.bottom.unwrap_or(letters::USUAL_BOTTOM);
        letters::parse(text, bottom).unwrap_or_else(|| notation::parse(text))
    }

    #[inline]
    fn resolve(&self, position: &Position, written: &Written) -> Result<Move, ()> {
        routes::resolve(position, written).ok_or(())
    }

    fn routes(&self, position: &Position, written: &Written, (): &()) -> Vec<Move> {
        routes::fitting(position, written)
    }

    fn explain(&self, position: &Position, written: &Written, (): &(), text: &str) -> Diagnostic {
        let fault = explain::refusal(position, written).at(text);
        if text.starts_with(char::is_alphabetic) {
            return fault.with_help(format!("in numbers, this move is {}", written.spell()));
        }
        fault
    }

    #[inline]
    fn play(&self, position: &mut Position, legal: Move) {
        Rules::english().play(position, legal);
    }

    fn legal_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        let first = moves.len();
        Rules::english().legal_moves(position, moves);
        // Piece numbers are hidden here, so they must not show in the order.
        moves[first..].sort_by_key(|legal| legal.from);
    }

    fn outcome(&self, position: &Position) -> Outcome {
        // Collections hold a game's place with an empty board, on which nobody has won.
        if Side::BOTH.iter().all(|side| position.occupied_by(*side) == 0) {
            return Outcome::drawn("board-empty");
        }
        dame::game::outcome(&Rules::english(), position)
    }

    fn side_to_move(&self, position: &Position) -> usize {
        position.next.index()
    }

    fn give_turn(&self, position: &mut Position, side: usize) {
        position.next = Side::BOTH[side];
    }

    fn side_of(&self, position: &Position, written: &Written) -> Option<usize> {
        Some(position.piece_at(written.from)?.side.index())
    }

    fn has_same_board(&self, first: &Position, second: &Position) -> bool {
        Diagram::of(first) == Diagram::of(second)
    }

    fn move_counts(&self, position: &Position) -> [u64; 2] {
        position.moves_made.map(u64::from)
    }

    fn move_text(&self, _position: &Position, legal: Move) -> String {
        notation::spell(legal)
    }

    fn position_text(&self, position: &Position) -> String {
        fen::spell(position)
    }

    fn grid_text(&self, position: &Position) -> String {
        grid::spell(position)
    }

    fn board(&self, position: &Position) -> BoardView {
        grid::view(position)
    }

    fn solve(&self, position: &Position, search: &mut Search<'_>) -> Solution<Move> {
        players::solve(&Rules::english(), position, search)
    }

    fn choose(
        &self,
        position: &Position,
        player: &str,
        search: &mut Search<'_>,
        random: &mut Random,
    ) -> Option<Move> {
        players::choose(&Rules::english(), position, player, search, random)
    }

    fn translate(
        &self,
        start: &Position,
        moves: &[Move],
        target: &GameEntry,
    ) -> Option<Box<dyn Match>> {
        translate::to_dame(start, moves, target)
    }
}
