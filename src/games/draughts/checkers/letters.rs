//! Squares named as in chess: `c3-d4`. Files differ in which side has the ranks 1 to 3.

use super::notation::{self, Written};
use super::routes;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::BAD_MOVE_SYNTAX;
use crate::games::draughts::rules::{Position, Side, Square};
use crate::text::phrase::quote;

/// The side at the bottom unless a record shows otherwise: white, as in chess.
pub const USUAL_BOTTOM: Side = Side::B;

/// The square that `name` begins with, which may be a light one.
pub fn square(name: &[u8], bottom: Side) -> Option<Square> {
    let &[file @ b'a'..=b'h', rank @ b'1'..=b'8', ..] = name else {
        return None;
    };
    let (file, rank) = (i64::from(file - b'a'), i64::from(rank - b'1'));
    match bottom {
        Side::A => Square::new(rank, 7 - file),
        Side::B => Square::new(7 - rank, file),
    }
}

/// The length of the move at the front of `bytes`, whose squares go to `visit` in order.
pub fn scan(bytes: &[u8], bottom: Side, mut visit: impl FnMut(Square)) -> Option<usize> {
    visit(square(bytes, bottom)?);
    let mut end = 2;
    loop {
        let next = end + usize::from(matches!(bytes.get(end), Some(b'-' | b'x' | b'X' | b':')));
        let Some(landing) = square(&bytes[next..], bottom) else {
            return (end > 2 && !bytes.get(end).is_some_and(u8::is_ascii_alphanumeric))
                .then_some(end);
        };
        visit(landing);
        end = next + 2;
    }
}

/// Whether `line` is a move in letters, even one onto a light square.
pub fn resembles(line: &str) -> bool {
    parse(line, USUAL_BOTTOM).is_some()
}

/// `None` if `text` is no move in letters.
pub fn parse(text: &str, bottom: Side) -> Option<Result<Written, Diagnostic>> {
    let mut squares = Vec::new();
    let length = scan(text.as_bytes(), bottom, |square| squares.push(square))?;
    if !text[length..].chars().all(notation::is_mark) {
        return None;
    }
    if !squares.iter().all(|square| square.is_playable()) {
        let fault = BAD_MOVE_SYNTAX.says(format!("{} has a light square", quote(text)));
        return Some(Err(fault
            .at(text)
            .with_help("pieces stand on the dark squares, such as a1 and b2")));
    }
    Some(Ok(Written {
        from: squares[0],
        landings: squares[1..].iter().copied().collect(),
        off_board: None,
    }))
}

/// The side at the bottom, going by a game's first move in letters. `None` if `text` is no such move.
pub fn bottom_for(position: &Position, text: &str) -> Option<Side> {
    let turned = USUAL_BOTTOM.other();
    let fits_better_turned = fit(position, text, turned)? > fit(position, text, USUAL_BOTTOM)?;
    Some(if fits_better_turned { turned } else { USUAL_BOTTOM })
}

/// How well a move suits a position, worst first.
#[derive(PartialEq, PartialOrd)]
enum Fit {
    NoPiece,
    MovesOwnPiece,
    Legal,
}

fn fit(position: &Position, text: &str, bottom: Side) -> Option<Fit> {
    let written = parse(text, bottom)?.ok()?;
    Some(if routes::resolve(position, &written).is_some() {
        Fit::Legal
    } else if routes::attempt(position, &written).is_some() {
        Fit::MovesOwnPiece
    } else {
        Fit::NoPiece
    })
}
