//! Dame as a [`Game`].

use super::explain::Scene;
use super::notation::moves::{self, Words, Written};
use super::notation::{grid, options, position};
use super::{ENTRY, codes, console, formats, players, setup};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::games::draughts::rules::{Attempt, Landings, Move, Piece, Position, Rules, Side, Skip};
use crate::model::{
    BoardView, Console, Game, GameEntry, Match, OptionError, Outcome, RulesError, Setup, Start, Way,
};
use crate::search::{Limit, Random, Search, Solution};

/// The game under one set of rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dame {
    pub rules: Rules,
}

/// The move that `written` is, if it is legal. A piece's letter case does not matter here.
#[inline]
pub fn resolve(rules: &Rules, position: &Position, written: &Written) -> Option<Move> {
    match *written {
        Written::Move { piece, landings, takes } => {
            if piece.side != position.next || takes.is_some_and(|victim| victim.side == piece.side)
            {
                return None;
            }
            let takes = takes.map(|victim| victim.index);
            rules.resolve(position, &Attempt { piece: piece.index, landings, takes }).ok()
        }
        Written::Skip => (rules.skip != Skip::Off && rules.can_move(position)).then(Move::skip),
        Written::Faulty => None,
    }
}

/// What `position` shows under `rules`.
pub fn outcome(rules: &Rules, position: &Position) -> Outcome {
    if rules.can_move(position) {
        return Outcome::default();
    }
    let scores = rules.scores(position);
    let reason = if scores.is_some() { "score" } else { "no-moves" };
    let outcome = rules
        .winner(position)
        .map_or_else(|| Outcome::drawn(reason), |winner| Outcome::won(winner.index(), reason));
    Outcome { scores, ..outcome }
}

#[cold]
fn wrong_case(named: Piece, text: &str, is_victim: bool) -> Diagnostic {
    let real = Piece { is_dame: !named.is_dame, ..named };
    let rank = if real.is_dame { "is a dame" } else { "is not a dame" };
    let words = Words::of(crate::text::split_line(text).0).ok();
    let word = words.and_then(|words| if is_victim { words.takes } else { Some(words.piece) });
    codes::PIECE_CASE
        .says(format!("{named} is read as {real}, which {rank}"))
        .at(word.unwrap_or(text))
        .with_help(format!("write `{real}`: only a dame has a capital letter, and the skeleton refuses the other spelling"))
}

impl Game for Dame {
    type Position = Position;
    type Written = Written;
    type Move = Move;
    /// The reason is worked out again from the words, when it is wanted.
    type Refusal = ();

    fn entry(&self) -> &'static GameEntry {
        &ENTRY
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), OptionError> {
        options::set(&mut self.rules, name, value)
    }

    fn check_options(&self) -> Result<(), RulesError> {
        let reason = "`capture` makes no sense with `jump=own`: only opponents are captured, and they cannot be jumped \
            (use `jump=opponent` or `jump=any`)";
        if self.rules.make_sense() { Ok(()) } else { Err(RulesError::combination(reason)) }
    }

    fn rules_text(&self) -> String {
        options::spell(&self.rules)
    }

    fn standard_start(&self) -> Start<Position> {
        let (side, turn) = setup::first_turn(&self.rules);
        Start { position: Position::standard().with_next(side), turn }
    }

    fn parse_start(
        &mut self,
        setup: Setup<'_>,
        found: &mut Diagnostics,
    ) -> Option<Start<Position>> {
        let unchecked = match setup {
            Setup::OneLine(lists) if lists.starts_with('[') => {
                return formats::save::read_start(lists, &self.rules, found);
            }
            Setup::OneLine(text) => position::parse(text),
            Setup::Grid { headers, rows } => grid::parse(headers, rows),
        };
        unchecked.map_err(|fault| found.push(fault)).ok()?.check(&self.rules, found)
    }

    fn random_position(&self, random: &mut Random) -> Position {
        self.rules.random_position(random)
    }

    #[inline]
    fn parse_usual(&self, bytes: &[u8]) -> Option<(Written, usize)> {
        let (piece, to, length) = moves::parse_usual(bytes)?;
        Some((Written::plain(piece, Landings::one(to)), length))
    }

    #[inline(always)]
    fn play_ordinary(&self, position: &mut Position, bytes: &[u8]) -> Option<(Move, usize)> {
        let (piece, to, length) = moves::parse_usual(bytes)?;
        Some((self.rules.play_ordinary(position, piece, to)?, length))
    }

    fn parse_move(&self, text: &str) -> Result<Written, Diagnostic> {
        moves::parse(text)
    }

    #[inline]
    fn resolve(&self, position: &Position, written: &Written) -> Result<Move, ()> {
        resolve(&self.rules, position, written).ok_or(())
    }

    fn explain(&self, position: &Position, written: &Written, (): &(), text: &str) -> Diagnostic {
        Scene::new(&self.rules, position).refused_move(written, text)
    }

    #[inline]
    fn remark(&self, position: &Position, written: &Written, text: &str) -> Option<Diagnostic> {
        let Written::Move { piece, takes, .. } = *written else {
            return None;
        };
        let is_misspelt = |named: &Piece| {
            position
                .square_of(named.side, named.index)
                .is_some_and(|square| position.has_dame_on(square) != named.is_dame)
        };
        if is_misspelt(&piece) {
            return Some(wrong_case(piece, text, false));
        }
        takes.filter(is_misspelt).map(|victim| wrong_case(victim, text, true))
    }

    #[inline]
    fn play(&self, position: &mut Position, legal: Move) {
        self.rules.play(position, legal);
    }

    fn legal_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.rules.legal_moves(position, moves);
    }

    fn outcome(&self, position: &Position) -> Outcome {
        outcome(&self.rules, position)
    }

    fn side_to_move(&self, position: &Position) -> usize {
        position.next.index()
    }

    fn give_turn(&self, position: &mut Position, side: usize) {
        position.next = Side::BOTH[side];
    }

    fn side_of(&self, _position: &Position, written: &Written) -> Option<usize> {
        match written {
            Written::Move { piece, .. } => Some(piece.side.index()),
            Written::Skip | Written::Faulty => None,
        }
    }

    fn has_same_board(&self, first: &Position, second: &Position) -> bool {
        first.all_pieces().eq(second.all_pieces())
    }

    fn move_counts(&self, position: &Position) -> [u64; 2] {
        position.moves_made.map(u64::from)
    }

    fn move_text(&self, position: &Position, legal: Move) -> String {
        moves::spell(position, legal)
    }

    fn position_text(&self, position: &Position) -> String {
        position::spell(position)
    }

    fn grid_text(&self, position: &Position) -> String {
        grid::spell(position)
    }

    fn board(&self, position: &Position) -> BoardView {
        grid::view(position, Piece::name, 3)
    }

    fn solve(&self, position: &Position, search: &mut Search<'_>) -> Solution<Move> {
        players::solve(&self.rules, position, search)
    }

    fn choose(
        &self,
        position: &Position,
        player: &str,
        search: &mut Search<'_>,
        random: &mut Random,
    ) -> Option<Move> {
        players::choose(&self.rules, position, player, search, random)
    }

    fn translate(
        &self,
        start: &Position,
        moves: &[Move],
        target: &GameEntry,
    ) -> Option<Box<dyn Match>> {
        crate::games::draughts::checkers::from_dame(&self.rules, start, moves, target)
    }

    fn trace(
        &self,
        origin: &Start<Position>,
        saved: &Start<Position>,
        limit: Limit,
    ) -> Option<(Diagnostic, Option<Way<Self>>)> {
        Some(super::origin::trace(self.rules, origin, saved, limit))
    }

    fn console(&self) -> Option<Box<dyn Console>> {
        Some(Box::new(console::DameConsole::default()))
    }
}
