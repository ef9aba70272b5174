//! Checks a position as written, whatever format it came in.

use super::codes;
use crate::diagnostic::codes::OFF_BOARD;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::games::draughts::rules::{First, PIECES, Piece, Position, Rules, Side, Skip, Square};
use crate::model::{Start, TurnCertainty};
use crate::text::{self, phrase::count};

/// A number, and where it was written.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    pub value: i64,
    pub source: &'a str,
}

impl<'a> Number<'a> {
    #[inline]
    pub fn parse(source: &'a str) -> Option<Self> {
        text::integer(source).map(|value| Self { value, source })
    }
}

#[derive(Clone, Copy, Debug)]
struct Placement<'a> {
    piece: Piece,
    square: [Number<'a>; 2],
    source: &'a str,
}

/// A position that may break any rule. What is left out gets its default.
#[derive(Clone, Debug, Default)]
pub struct Unchecked<'a> {
    placements: [[Option<Placement<'a>>; PIECES as usize]; 2],
    pub moves_made: Option<[Number<'a>; 2]>,
    pub dames_made: Option<[Number<'a>; 2]>,
    pub next: Option<Side>,
}

/// Who moves, and how surely, when the start does not say.
pub fn first_turn(rules: &Rules) -> (Side, TurnCertainty) {
    match rules.first {
        First::A => (Side::A, TurnCertainty::Unsaid),
        First::B => (Side::B, TurnCertainty::Unsaid),
        First::Any => (Side::A, TurnCertainty::Open),
    }
}

impl<'a> Unchecked<'a> {
    /// Returns `false` if the piece was placed already.
    pub fn add(&mut self, piece: Piece, square: [Number<'a>; 2], source: &'a str) -> bool {
        let placement = Placement { piece, square, source };
        self.placements[piece.side.index()][usize::from(piece.index)].replace(placement).is_none()
    }

    /// The legal position, if there is no error. All errors and warnings go to `found`.
    pub fn check(&self, rules: &Rules, found: &mut Diagnostics) -> Option<Start<Position>> {
        let mut position = Position::empty();
        let mut errors = Vec::new();
        for side in Side::BOTH {
            let counters = [(&self.moves_made, "moves"), (&self.dames_made, "dames")];
            let [moves, dames] = counters.map(|(numbers, what)| {
                counter(numbers.as_ref()?[side.index()], side, what)
                    .map_err(|error| errors.push(error))
                    .ok()
            });
            for placement in self.placements[side.index()].iter().flatten() {
                errors.extend(place(&mut position, placement).err());
            }
            position.moves_made[side.index()] = moves.unwrap_or(0);
            position.dames_made[side.index()] = dames.unwrap_or(position.dame_count(side));
        }
        if !errors.is_empty() {
            errors.into_iter().for_each(|error| found.push(error));
            return None;
        }
        self.warn(&position, rules, found);
        let turn;
        (position.next, turn) =
            self.next.map_or(first_turn(rules), |side| (side, TurnCertainty::Known));
        Some(Start { position, turn })
    }

    fn warn(&self, position: &Position, rules: &Rules, found: &mut Diagnostics) {
        for side in Side::BOTH {
            if let Some(numbers) = &self.dames_made {
                check_dame_count(position, side, numbers[side.index()].source, found);
            }
            for placed in self.placements[side.index()].iter().flatten() {
                check_crown(placed, found);
            }
        }
        let [a, b] = position.moves_made;
        if a.abs_diff(b) > 1
            && rules.skip != Skip::Uncounted
            && let Some([_, number]) = self.moves_made
        {
            let message = format!("a has made {} and b has made {b}", count(a, "move"));
            let help = "the sides take turns, so their counts differ by one at most";
            found.push(codes::MOVE_COUNTS.says(message).at(number.source).with_help(help));
        }
    }
}

/// A side has made the dames that it has on the board, and at most one more for each absent piece.
fn check_dame_count(position: &Position, side: Side, source: &str, found: &mut Diagnostics) {
    let made = position.dames_made[side.index()];
    let present = position.dame_count(side);
    let absent = u32::from(PIECES) - position.count(side);
    if (present..=present + absent).contains(&made) {
        return;
    }
    let range = if absent == 0 {
        present.to_string()
    } else {
        format!("from {present} to {}", present + absent)
    };
    let message = format!(
        "{side} is said to have made {}, but has {present} on the board",
        count(made, "dame")
    );
    let doubt = codes::DAME_COUNT.says(message).at(source);
    found.push(doubt.with_help(format!("the counter should be {range}")));
}

#[inline]
fn check_crown(placed: &Placement<'_>, found: &mut Diagnostics) {
    let &Placement { piece, square: [row, _], source } = placed;
    if !piece.is_dame && row.value == i64::from(piece.side.far_row()) {
        let message = format!("{piece} is on its far row, row {}, but is not a dame", row.value);
        let doubt = codes::UNCROWNED_PIECE.says(message).at(source);
        found.push(doubt.with_help("make it a dame, or move it back a row"));
    }
}

fn counter(number: Number<'_>, side: Side, what: &str) -> Result<u32, Diagnostic> {
    u32::try_from(number.value).map_err(|_| {
        let (code, problem) = if number.value < 0 {
            (&codes::NEGATIVE_COUNTER, "is negative")
        } else {
            (&codes::SAVE_NOT_A_NUMBER, "is too large")
        };
        let fault = code
            .says(format!("the number of {what} that {side} has made {problem}"))
            .at(number.source);
        fault.with_help("a counter starts at 0 and goes up by one at a time")
    })
}

fn place(position: &mut Position, placed: &Placement<'_>) -> Result<(), Diagnostic> {
    let (piece, [row, column], source) = (placed.piece, placed.square, placed.source);
    let whereabouts = || format!("row {}, column {}", row.value, column.value);
    let Some(square) = Square::new(row.value, column.value) else {
        return Err(OFF_BOARD
            .says(format!("{piece} is off the board, at {}", whereabouts()))
            .at(if (0..8).contains(&row.value) { column.source } else { row.source })
            .with_aqa_error(Some(4))
            .with_help("rows and columns run from 0 to 7; in a save, a piece that has left the game has -1 for both"));
    };
    if position.place(piece, square) {
        return Ok(());
    }
    Err(match position.piece_at(square) {
        Some(other) => codes::SQUARE_SHARED
            .says(format!("{piece} and {other} are both on {}", whereabouts()))
            .at(source)
            .with_help("a square holds one piece; move one of them to an empty square"),
        None => codes::UNPLAYABLE_SQUARE
            .says(format!("{piece} is on {}, which is not a playable square", whereabouts()))
            .at(source)
            .with_help(format!(
                "row + column must be odd: in row {} the playable columns are {}",
                row.value,
                if row.value % 2 == 0 { "1, 3, 5 and 7" } else { "0, 2, 4 and 6" }
            )),
    })
}
