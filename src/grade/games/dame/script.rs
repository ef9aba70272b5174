//! A game to be played against a program: a start, and each turn's mistakes and move.

use super::profile::Naming;
use super::saves;
use crate::games::draughts::dame::notation::{grid, moves, options, position};
use crate::games::draughts::rules::{Move, MoveKind, Piece, Position, Rules, Side, Square};
use crate::grade::games::unported::File;
use crate::grade::games::unported::{Repro, Save};
use crate::text;

/// The skeleton's list has room for no more moves, and a student need not have made it longer.
pub const MOST_LISTED: usize = 48;
/// The name of a start that is none of the official saves.
const OTHER_START: &str = "start.txt";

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

/// The game as the rules have it, as far as it has been typed.
pub struct TrueGame {
    pub rules: Rules,
    pub position: Position,
    /// The game so far, with the turn being typed.
    pub script: Script,
    /// Each move made, with the position before it.
    pub history: Vec<(Position, Move)>,
    /// How many of those the screen has been checked for.
    pub audited: usize,
    /// The file that the start is loaded from, which may be in a layout of the program's own.
    pub given: Option<File>,
}

impl TrueGame {
    pub fn new(rules: Rules, script: &Script) -> Self {
        let script =
            Script { start: script.start, filename: script.filename.clone(), turns: Vec::new() };
        Self { rules, position: script.start, script, history: Vec::new(), audited: 0, given: None }
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.rules.moves(&self.position)
    }

    pub fn advance(&mut self, play: Move) {
        if self.script.turns.len() == self.history.len() {
            self.script.turns.push(Turn::from(play));
        }
        self.history.push((self.position, play));
        self.rules.play(&mut self.position, play);
    }

    /// Whether the game is over, or will be after the turn being typed.
    pub fn may_end(&self) -> bool {
        let typing = self.script.turns.get(self.history.len());
        let next = typing.map(|turn| self.rules.after(&self.position, turn.play));
        !self.rules.can_move(&next.unwrap_or(self.position))
    }

    /// The game in a student's terms, given the `keys` typed since its start.
    pub fn repro(&self, keys: &[String], naming: Naming) -> Repro {
        let start = position::spell(&self.script.start);
        let save = self.script.filename.as_deref().map(|typed| Save {
            file: self.given.clone().unwrap_or_else(|| {
                saves::file_of(&self.script.start, saves::name_on_disk(typed, naming))
            }),
            typed: match naming {
                Naming::Whole => Some(typed.to_owned()),
                Naming::Bare => Some(text::without_txt(typed).to_owned()),
                Naming::AsNewGame => None,
            },
            takes_any_name: typed == OTHER_START && naming != Naming::AsNewGame,
            starter: (self.script.start.next == Side::B).then_some("b"),
        });
        let typed = save.as_ref().and_then(|save| save.typed.as_ref());
        let mut setup = typed.map_or("start a new game".to_owned(), |name| format!("load {name}"));
        if let Some(name) = save.as_ref().map(|save| &save.file.name)
            && saves::official_position(name) != Some(self.script.start.with_next(Side::A))
        {
            setup += &format!(
                ", once `scoresheet new --start \"{start}\" --to aqa` has written it as {name}"
            );
        }
        if self.script.start.next == Side::B {
            setup += ", with b to move first";
        }
        let spell = |(before, play): &(Position, Move)| moves::spell(before, *play);
        Repro {
            rules: options::spell(&self.rules),
            start,
            save,
            setup,
            keys: keys.to_vec(),
            moves: self.history.iter().map(spell).collect(),
            board: grid::view(&self.position, Piece::name, 3).draw("", false),
        }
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
    moves.len() <= MOST_LISTED
}
