//! Positions: building one from squares, and FEN (`B:W21,22,K5:B1,2`).

use super::notation::{self, LAST_SQUARE, number, side_name};
use super::{codes, explain, letters};
use crate::diagnostic::codes::{BAD_POSITION, UNSUPPORTED_GAME};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::games::draughts::rules::{PIECES, Piece, Position, Side, Square, Squares};
use crate::model::{Start, TurnCertainty};
use crate::text::{self, phrase::quote};

/// Pieces on squares, without the numbers and counters that only Dame has.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Diagram {
    occupied: [u64; 2],
    kings: u64,
}

impl Diagram {
    pub fn of(position: &Position) -> Self {
        Self {
            occupied: Side::BOTH.map(|side| position.occupied_by(side)),
            kings: position.dames(),
        }
    }

    /// Adds the piece that `source` names.
    pub fn add(
        &mut self,
        (side, is_king): (Side, bool),
        square: Square,
        source: &str,
        found: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        if (self.occupied[0] | self.occupied[1]) & square.bit() != 0 {
            return Err(codes::SQUARE_SHARED
                .says(format!("square {} is given twice", number(square)))
                .at(source)
                .with_help("a square holds one piece"));
        }
        if self.occupied[side.index()].count_ones() == u32::from(PIECES) {
            let message = format!("{} has more than {PIECES} pieces", side_name(side));
            return Err(BAD_POSITION.says(message).at(source));
        }
        if !is_king && square.row() == side.far_row() {
            let man = Piece { side, index: 0, is_dame: false };
            let subject = explain::name(man, square);
            found.push(
                codes::UNCROWNED_PIECE
                    .says(format!("{subject} is on its far row, but is not a king"))
                    .at(source)
                    .with_help("make it a king; as a man it can never move"),
            );
        }
        self.occupied[side.index()] |= square.bit();
        self.kings |= square.bit() * u64::from(is_king);
        Ok(())
    }

    /// The position with each side's pieces numbered in square order, so that equal layouts are equal.
    pub fn position(self, next: Side) -> Position {
        let mut position = Position::empty().with_next(next);
        for side in Side::BOTH {
            for (index, square) in (0..).zip(Squares(self.occupied[side.index()])) {
                let is_dame = self.kings & square.bit() != 0;
                position.place(Piece { side, index, is_dame }, square);
            }
            position.dames_made[side.index()] = position.dame_count(side);
        }
        position
    }
}

/// The position that a game begins in.
pub fn standard() -> Position {
    Diagram::of(&Position::standard()).position(Side::A)
}

/// Whether a `start` is meant as a FEN and not as the name of a file.
pub fn resembles(text: &str) -> bool {
    text.split_once(':')
        .is_some_and(|(turn, rest)| turn.len() <= 8 && !rest.starts_with(['/', '\\']))
}

fn fault(message: String, place: &str) -> Diagnostic {
    BAD_POSITION.says(message).at(place).with_help(
        "a FEN is the side to move and each side's squares, with K for a king: `B:W21,22,K5:B1-4`",
    )
}

/// Whether a FEN names squares as chess does.
pub fn has_letters(fen: &str) -> bool {
    let mut items = fen.split([':', ',']).skip(1);
    // In `b1`, the letter may be the side's.
    items.any(|item| {
        matches!(
            item.trim_start_matches(' ').as_bytes(),
            [b'W' | b'B' | b'K', .., b'a'..=b'h', b'1'..=b'8'] | [b'a' | b'c'..=b'h', b'1'..=b'8']
        )
    })
}

/// The start, and the side at the bottom if its squares are in letters.
pub fn parse(
    fen: &str,
    found: &mut Diagnostics,
) -> Result<(Start<Position>, Option<Side>), Diagnostic> {
    let (usual, turned) = (letters::USUAL_BOTTOM, letters::USUAL_BOTTOM.other());
    if !has_letters(fen) {
        return Ok((parse_with(fen, usual, found)?, None));
    }
    // A man on its far row shows that the board is the wrong way up.
    Ok(match (parse_faultless(fen, usual), parse_faultless(fen, turned)) {
        // Some sites call the side that begins white.
        (Some(start), _) if start.position == standard().with_next(usual) => {
            (Start::known(standard()), Some(turned))
        }
        (None, Some(start)) => (start, Some(turned)),
        _ => (parse_with(fen, usual, found)?, Some(usual)),
    })
}

/// The start, if it draws not even a warning.
fn parse_faultless(fen: &str, bottom: Side) -> Option<Start<Position>> {
    let mut doubts = Diagnostics::default();
    let start = parse_with(fen, bottom, &mut doubts).ok()?;
    doubts.worst().is_none().then_some(start)
}

fn parse_with(
    fen: &str,
    bottom: Side,
    found: &mut Diagnostics,
) -> Result<Start<Position>, Diagnostic> {
    let bare = text::trim(text::trim(fen).trim_matches('"')).trim_end_matches('.');
    refuse_larger_board(bare)?;
    let mut fields = bare.split(':').map(text::trim);
    let turn = fields.next().unwrap_or(bare);
    let (next, turn) = match notation::parse_side(turn) {
        Some(side) => (side, TurnCertainty::Known),
        None if turn == "?" => (Side::A, TurnCertainty::Open),
        None => {
            return Err(fault(format!("{} is not a side to move", quote(turn)), turn));
        }
    };
    let mut layout = Diagram::default();
    let mut is_listed = [false; 2];
    for field in fields.filter(|field| !field.is_empty() && !is_move_counter(field)) {
        let (side, list) = field
            .split_at_checked(1)
            .and_then(|(initial, list)| Some((notation::parse_side(initial)?, list)))
            .ok_or_else(|| fault(format!("{} begins with neither W nor B", quote(field)), field))?;
        if std::mem::replace(&mut is_listed[side.index()], true) {
            let message = format!("{}'s pieces are listed twice", side_name(side));
            return Err(fault(message, field));
        }
        for item in list.split(',').map(text::trim).filter(|item| !item.is_empty()) {
            let (is_king, squares) = parse_item(item, bottom).ok_or_else(|| {
                fault(format!("{} is not a square or a range", quote(item)), item)
            })?;
            for square in squares {
                layout.add((side, is_king), square, item, found)?;
            }
        }
    }
    // An empty side may lack even its letter, as in `W::`.
    let has_both_fields = bare.split(':').filter(|field| !is_move_counter(field)).count() == 3;
    match Side::BOTH.into_iter().find(|side| !is_listed[side.index()] && !has_both_fields) {
        Some(side) => Err(fault(format!("{}'s pieces are not listed", side_name(side)), fen)),
        None => Ok(Start { position: layout.position(next), turn }),
    }
}

/// `H0` and `F1`, which some servers append.
fn is_move_counter(field: &str) -> bool {
    field.strip_prefix(['H', 'F']).and_then(text::integer).is_some()
}

/// `21`, `K5`, `1-12` or `Kf8`.
fn parse_item(item: &str, bottom: Side) -> Option<(bool, impl Iterator<Item = Square>)> {
    let numbers = item.strip_prefix(['K', 'k']);
    let range = numbers.unwrap_or(item);
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let lettered = letters::square(range.as_bytes(), bottom)
        .filter(|square| range.len() == 2 && square.is_playable())
        .map(|square| number(square).into());
    let [first, last] = [first, last].map(|word| text::trim(word).parse::<u32>().ok().or(lettered));
    let (first, last) = (first?, last?);
    let squares = (first..=last).filter_map(notation::square);
    (1 <= first && first <= last && last <= LAST_SQUARE).then_some((numbers.is_some(), squares))
}

/// Looks at the whole FEN first, since a larger game's also has too many pieces.
fn refuse_larger_board(fen: &str) -> Result<(), Diagnostic> {
    let lists = fen.split(':').filter(|field| !is_move_counter(field));
    let mut numbers = lists.flat_map(|list| list.split(|c: char| !c.is_ascii_digit()));
    match numbers.find(|digits| text::integer(digits) > Some(LAST_SQUARE.into())) {
        Some(digits) => Err(larger_board(digits)),
        None => Ok(()),
    }
}

/// The error for `source`, which names a square above 32.
pub fn larger_board(source: &str) -> Diagnostic {
    UNSUPPORTED_GAME
        .says(format!(
            "{} is beyond the 32 squares of checkers, so this is draughts on a larger board",
            quote(source)
        ))
        .at(source)
        .with_help("only English draughts is refereed; if that is what this is, correct the number")
}

pub fn spell(position: &Position) -> String {
    let mut fen = String::with_capacity(96);
    fen.push(if position.next == Side::A { 'B' } else { 'W' });
    for (side, label) in [(Side::B, ":W"), (Side::A, ":B")] {
        fen.push_str(label);
        for (place, square) in Squares(position.occupied_by(side)).enumerate() {
            if place > 0 {
                fen.push(',');
            }
            if position.has_dame_on(square) {
                fen.push('K');
            }
            notation::push_square(&mut fen, square);
        }
    }
    fen
}
