//! Games to be played against a program: a start, and each turn's mistakes and move.
//!
//! `generate` steers games from `starts` to the rare rules of `coverage`, and puts `mistakes` into
//! them. `saves` makes the files from which a program loads a start.

mod coverage;
pub mod generate;
pub mod mistakes;
pub mod saves;
mod starts;

pub use coverage::{ends_by_crowning, onward};

use crate::games::draughts::rules::{Move, MoveKind, Piece, Position, Rules, Side, Square};

/// The skeleton's list has room for no more moves, and a student need not have made it longer.
pub const MAX_LISTED: usize = 48;
/// The name of a start that is none of the official saves.
pub const OTHER_START: &str = "start.txt";

/// A start, and what to type from it.
#[derive(Clone, Debug)]
pub struct Script {
    pub start: Position,
    /// The name to type for the start, or `None` to ask for a new game.
    pub filename: Option<String>,
    pub turns: Vec<Turn>,
}

/// One move of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Typed before the answers that they stand in for.
    pub mistakes: Vec<Mistake>,
    pub play: Move,
}

/// A mistake that the program must refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    Piece(String),
    /// A row and a column for the piece that then moves.
    Square([String; 2]),
    /// A step, where only a second jump may follow the first.
    Onward(Square),
    /// A piece that a new dame may not replace.
    Take(Piece),
}

impl Script {
    pub fn new(start: Position, turns: Vec<Turn>) -> Self {
        Self { start, filename: Some(filename_for(&start).to_owned()), turns }
    }

    /// A new game, with nothing to type. It is `first` that is expected to begin.
    pub fn new_game(first: Side) -> Self {
        Self { start: Position::standard().with_next(first), filename: None, turns: Vec::new() }
    }

    /// Whether everybody has the file that it starts from.
    pub fn has_official_start(&self) -> bool {
        self.filename.as_deref().is_none_or(saves::is_official)
    }

    /// The position before each turn, and after the last.
    pub fn positions(&self, rules: &Rules) -> Vec<Position> {
        let mut positions = vec![self.start];
        for turn in &self.turns {
            positions.push(rules.after(&positions[positions.len() - 1], turn.play));
        }
        positions
    }

    /// The position at the end, if every move is legal and every mistake is one.
    pub fn end(&self, rules: &Rules) -> Option<Position> {
        self.turns.iter().try_fold(self.start, |position, turn| {
            turn.fits(rules, &position).then(|| rules.after(&position, turn.play))
        })
    }
}

/// The name under which a program finds `start`.
pub fn filename_for(start: &Position) -> &'static str {
    let official =
        saves::official().iter().find(|(_, position)| *position == start.with_next(Side::A));
    official.map_or(OTHER_START, |(name, _)| name)
}

impl From<Move> for Turn {
    fn from(play: Move) -> Self {
        Self { mistakes: Vec::new(), play }
    }
}

impl Turn {
    pub fn fits(&self, rules: &Rules, position: &Position) -> bool {
        let legal = rules.moves(position);
        legal.contains(&self.play)
            && self.mistakes.iter().all(|mistake| mistake.is_wrong(position, &legal, self.play))
    }
}

impl Mistake {
    /// Whether this is a mistake beyond doubt, in a turn that goes on to `play`.
    pub fn is_wrong(&self, position: &Position, legal: &[Move], play: Move) -> bool {
        let mut moves = legal.iter().filter(|legal| legal.kind != MoveKind::Skip);
        match self {
            // A program is free to take a name in either case.
            Self::Piece(word) => Piece::parse(word).is_none_or(|piece| {
                piece.side != position.next || moves.all(|legal| legal.piece != piece.index)
            }),
            Self::Square(words) => {
                let leads_there = |legal: &Move| {
                    legal.piece == play.piece
                        && legal.landings().any(|landing| Some(landing) == square(words))
                };
                matches!(play.kind, MoveKind::Slide | MoveKind::Jump) && !moves.any(leads_there)
            }
            Self::Onward(step) => play.hop_count() > 1 && position.vacant() & step.bit() != 0,
            Self::Take(piece) => {
                play.takes.is_some()
                    && (piece.side == position.next
                        || position.piece(piece.side, piece.index).is_none())
            }
        }
    }
}

/// The square that a typed row and column name, if they name one.
pub fn square([row, column]: &[String; 2]) -> Option<Square> {
    Square::new(row.parse().ok()?, column.parse().ok()?)
}

/// Whether a program can be given `position` as a save, and is sure to cope with it.
pub fn is_fair_start(rules: &Rules, position: &Position) -> bool {
    Side::BOTH.iter().all(|side| position.count(*side) > 0) && fits_the_list(rules, position)
}

pub fn fits_the_list(rules: &Rules, position: &Position) -> bool {
    // The choice of a piece to take is not listed.
    let mut moves = rules.moves(position);
    moves.dedup_by_key(|legal| (legal.piece, legal.to));
    moves.len() <= MAX_LISTED
}
