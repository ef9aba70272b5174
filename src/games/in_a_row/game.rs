//! Tic-tac-toe and gomoku as a [`Game`].

use rand::RngExt;

use super::notation::moves::{self, Written, WrittenPoint};
use super::notation::{drawing, grid, options, position};
use super::rules::{Ending, Move, Point, Position, Rules, Side, Style};
use super::{GOMOKU, TICTACTOE, explain, players};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::{
    BoardView, Claim, Game, GameEntry, OptionError, Outcome, RulesError, Setup, Start,
    TurnCertainty,
};
use crate::search::{Random, Search, Solution, any_of};

/// The two games differ in their defaults and their notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    TicTacToe,
    Gomoku,
}

impl Kind {
    pub fn entry(self) -> &'static GameEntry {
        match self {
            Self::TicTacToe => &TICTACTOE,
            Self::Gomoku => &GOMOKU,
        }
    }

    pub fn usual_rules(self) -> Rules {
        let (size, line) = match self {
            Self::TicTacToe => (3, 3),
            Self::Gomoku => (15, 5),
        };
        Rules { width: size, height: size, line, style: Style::Freestyle, first: Some(Side::First) }
    }

    pub fn side_name(self, side: Side) -> &'static str {
        self.entry().sides[side.index()]
    }

    pub fn side_called(self, name: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.side_name(side).eq_ignore_ascii_case(name))
    }

    /// What a side puts on a cell.
    pub fn piece(self) -> &'static str {
        match self {
            Self::TicTacToe => "mark",
            Self::Gomoku => "stone",
        }
    }
}

/// Either game under one set of rules.
#[derive(Clone, Copy, Debug)]
pub struct InARow {
    pub kind: Kind,
    pub rules: Rules,
    /// If not, a written position brings its own size.
    pub is_size_given: bool,
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    GameOver,
    WrongSide,
    OffBoard,
    Taken(Point),
}

impl InARow {
    pub fn new(kind: Kind) -> Self {
        Self { kind, rules: kind.usual_rules(), is_size_given: false }
    }
}

impl Game for InARow {
    type Position = Position;
    type Written = Written;
    type Move = Move;
    type Refusal = Refusal;

    fn entry(&self) -> &'static GameEntry {
        self.kind.entry()
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), OptionError> {
        options::set(self, name, value)
    }

    fn check_options(&self) -> Result<(), RulesError> {
        options::check(self)
    }

    fn rules_text(&self) -> String {
        options::spell(self)
    }

    fn standard_start(&self) -> Start<Position> {
        Start {
            position: self.rules.start(),
            turn: self.rules.first.map_or(TurnCertainty::Open, |_| TurnCertainty::Known),
        }
    }

    fn parse_start(
        &mut self,
        setup: Setup<'_>,
        found: &mut Diagnostics,
    ) -> Option<Start<Position>> {
        let sketch = match setup {
            Setup::OneLine(text) => position::parse(text),
            Setup::Grid { headers, rows } => grid::parse(self, headers, rows, found),
        };
        sketch.and_then(|sketch| sketch.check(self)).map_err(|fault| found.push(fault)).ok()
    }

    fn random_position(&self, random: &mut Random) -> Position {
        const MAX_MARKS: usize = 40;
        let mut position = self.rules.start();
        let most = (self.rules.cells() * 2 / 3).min(MAX_MARKS) as u32;
        for _ in 0..random.random_range(1..=most) {
            let free: Vec<Point> = self.rules.free_points(&position).collect();
            let Some(point) = any_of(&free, random) else {
                break;
            };
            let mut next = position.clone();
            self.rules.play(&mut next, Move::Mark(point));
            if next.ending.is_none() {
                position = next;
            }
        }
        position
    }

    #[inline(always)]
    fn play_ordinary(&self, position: &mut Position, bytes: &[u8]) -> Option<(Move, usize)> {
        let (written, length) = moves::parse_usual(self.kind, bytes)?;
        let legal = self.resolve(position, &written).ok()?;
        self.rules.play(position, legal);
        Some((legal, length))
    }

    fn parse_move(&self, text: &str) -> Result<Written, Diagnostic> {
        moves::parse_for(self, text).ok_or_else(|| explain::bad_syntax(self, text))
    }

    fn split_run<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        moves::split_run(text)
    }

    #[inline(always)]
    fn resolve(&self, position: &Position, written: &Written) -> Result<Move, Refusal> {
        if position.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        if written.side.is_some_and(|side| side != position.next) {
            return Err(Refusal::WrongSide);
        }
        match written.target.point(&self.rules) {
            Some(point) if position.board.is_empty(point) => Ok(Move::Mark(point)),
            Some(point) => Err(Refusal::Taken(point)),
            None if matches!(written.target, WrittenPoint::Pass | WrittenPoint::PassOrCorner) => {
                Ok(Move::Pass)
            }
            None => Err(Refusal::OffBoard),
        }
    }

    fn cell_of(&self, written: &Self::Written) -> Option<usize> {
        let point = written.target.point(&self.rules)?;
        Some(point.row() * self.rules.width + point.column())
    }

    fn explain(
        &self,
        position: &Position,
        written: &Written,
        refusal: &Refusal,
        text: &str,
    ) -> Diagnostic {
        explain::refused_move(self, position, written.target, *refusal, text)
    }

    #[inline]
    fn play(&self, position: &mut Position, legal: Move) {
        self.rules.play(position, legal);
    }

    fn legal_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.rules.free_points(position).for_each(|point| moves.push(Move::Mark(point)));
    }

    fn outcome(&self, position: &Position) -> Outcome {
        match position.ending {
            None => Outcome::default(),
            Some(Ending::Full) => Outcome::drawn("board-full"),
            Some(Ending::Foul(foul, _)) => Outcome {
                foul: Some(foul.name()),
                ..Outcome::won(Side::Second.index(), "forbidden-move")
            },
            Some(Ending::Line(side, last)) => {
                let cells = self.rules.winning_cells(&position.board, last, side);
                let place = |point: &Point| [point.row() as u8, point.column() as u8];
                Outcome {
                    line: cells.iter().map(place).collect(),
                    ..Outcome::won(side.index(), "line")
                }
            }
        }
    }

    fn proven_claim(&self, position: &Position) -> Claim {
        match position.ending {
            // The cells of the line are not needed.
            Some(Ending::Line(side, _)) => Claim::Win(side.index()),
            _ => self.outcome(position).claim(),
        }
    }

    fn side_to_move(&self, position: &Position) -> usize {
        position.next.index()
    }

    fn give_turn(&self, position: &mut Position, side: usize) {
        position.next = Side::BOTH[side];
    }

    fn side_of(&self, _position: &Position, written: &Written) -> Option<usize> {
        written.side.map(Side::index)
    }

    fn has_same_board(&self, first: &Position, second: &Position) -> bool {
        first.marks == second.marks && first.board == second.board
    }

    fn move_counts(&self, position: &Position) -> [u64; 2] {
        [0, 1].map(|side| u64::from(position.marks[side] + position.passes[side]))
    }

    fn move_text(&self, _position: &Position, legal: Move) -> String {
        match legal {
            Move::Mark(point) => moves::spell(self, point),
            Move::Pass => "pass".to_owned(),
        }
    }

    fn position_text(&self, position: &Position) -> String {
        position::spell(self, position)
    }

    fn grid_text(&self, position: &Position) -> String {
        drawing::grid(self, position)
    }

    fn board(&self, position: &Position) -> BoardView {
        drawing::view(self, position)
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
        players::choose(&self.rules, position, player, search, random).map(Move::Mark)
    }
}
