//! Moves as people write them: `a9 3 0`, `a9 -> (3, 0)`, `a6 5 2 7 4`, `a2 7 0 takes b1`, `skip`.

use super::{push_square, resembles_piece};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::BAD_MOVE_SYNTAX;
use crate::games::draughts::rules::{
    Landings, Move, MoveKind, PIECES, Piece, Position, Side, Square,
};
use crate::text::{self, phrase::quote};

/// A move as written, which may be illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Move {
        piece: Piece,
        landings: Landings,
        takes: Option<Piece>,
    },
    Skip,
    /// It has a move's shape, but names no real piece or square. Its [`Words`] say which.
    Faulty,
}

/// A move cut into its words.
pub struct Words<'a> {
    pub piece: &'a str,
    /// A row and a column for each landing.
    pub coordinates: Vec<&'a str>,
    pub takes: Option<&'a str>,
}

impl Written {
    /// A move that names no piece to take.
    #[inline]
    pub fn plain(piece: Piece, landings: Landings) -> Self {
        Self::Move { piece, landings, takes: None }
    }
}

/// The words of a move, without the punctuation and filler that may stand between them.
fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator =
        |c: char| text::is_space(c) || matches!(c, ',' | ';' | '(' | ')' | '[' | ']' | '→');
    text.split("->")
        .flat_map(move |part| part.split(is_separator))
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("to"))
}

fn bad_syntax(text: &str, reason: &str) -> Diagnostic {
    let help = "a move is a piece, then the row and the column that it lands on, like `a9 3 0`";
    BAD_MOVE_SYNTAX
        .says(format!("{} is not a move: {reason}", quote(text)))
        .at(text)
        .with_help(help)
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Result<Self, Diagnostic> {
        let no_move = |reason: String| bad_syntax(text, &reason);
        // No move has this many words, so there is no need to keep more.
        let mut words = tokens(text).take(64);
        let piece = words.next().map(|word| word.trim_end_matches(':'));
        let piece = piece.filter(|word| resembles_piece(word));
        let piece = piece.ok_or_else(|| {
            no_move("it does not begin with a piece, a1 to a12 or b1 to b12".to_owned())
        })?;
        let mut coordinates: Vec<&str> = words.collect();
        let mut takes = None;
        if let Some(at) = coordinates.iter().position(|word| word.eq_ignore_ascii_case("takes")) {
            let [victim] = coordinates[at + 1..] else {
                return Err(no_move("`takes` must be followed by one piece".to_owned()));
            };
            takes = Some(victim);
            coordinates.truncate(at);
        }
        match coordinates[..] {
            [] => Err(no_move(format!("it does not say where {piece} goes"))),
            [_] => Err(no_move("it needs both a row and a column".to_owned())),
            [_, _, ref later @ ..] => match later.iter().find(|word| text::integer(word).is_none())
            {
                Some(stray) => Err(no_move(format!("{} follows the column", quote(stray)))
                    .at(stray)
                    .with_label("one move a line; `#` starts a comment")),
                None if later.len() % 2 == 1 => {
                    Err(no_move("its last row has no column".to_owned()))
                }
                None => Ok(Self { piece, coordinates, takes }),
            },
        }
    }

    /// Each landing, unless it is off the board or no pair of numbers.
    pub fn landings(&self) -> impl Iterator<Item = Option<Square>> {
        self.coordinates
            .chunks_exact(2)
            .map(|pair| Square::new(text::integer(pair[0])?, text::integer(pair[1])?))
    }

    fn written(&self) -> Option<Written> {
        let takes = match self.takes {
            Some(victim) => Some(Piece::parse(victim)?),
            None => None,
        };
        Some(Written::Move {
            piece: Piece::parse(self.piece)?,
            landings: self.landings().collect::<Option<_>>()?,
            takes,
        })
    }
}

pub fn parse(text: &str) -> Result<Written, Diagnostic> {
    if text.eq_ignore_ascii_case("skip") {
        return Ok(Written::Skip);
    }
    Ok(Words::of(text)?.written().unwrap_or(Written::Faulty))
}

/// Parses `a9 3 0\n` or `a10 3 2\n` from the front of `bytes`, and says how many bytes that took.
#[inline(always)]
pub fn parse_usual(bytes: &[u8]) -> Option<(Piece, Square, usize)> {
    /// ` R C\n` with the three bits of each digit cleared, and the bits that must match.
    const TAIL: u64 = u64::from_le_bytes(*b" 0 0\n\0\0\0");
    const TAIL_BITS: u64 = 0xff_f8ff_f8ff;

    let line = match bytes.first_chunk() {
        Some(line) => u64::from_le_bytes(*line),
        None => bytes
            .first_chunk()
            .map(|[a, b, c, d, e, f, g]| u64::from_le_bytes([*a, *b, *c, *d, *e, *f, *g, 0]))?,
    };
    let [letter, first, second, ..] = line.to_le_bytes();
    // The length of the name is unpredictable, so it is used in arithmetic and not in a branch.
    let is_long = second != b' ';
    let digit = if is_long { second } else { first }.wrapping_sub(b'0');
    let index = digit.wrapping_add(10 * u8::from(is_long)).wrapping_sub(1);
    let tail = line >> (16 + 8 * u32::from(is_long));
    let side = (letter | 0x20).wrapping_sub(b'a');
    let is_usual = (tail & TAIL_BITS == TAIL)
        & (side < 2)
        & (digit < 10)
        & (index < PIECES)
        & (!is_long | (first == b'1'));
    if !is_usual {
        return None;
    }
    let piece = Piece {
        side: if side == 0 { Side::A } else { Side::B },
        index,
        is_dame: letter & 0x20 == 0,
    };
    let landing = Square::new((tail >> 8 & 7) as i64, (tail >> 24 & 7) as i64)?;
    Some((piece, landing, 7 + usize::from(is_long)))
}

/// The usual spelling of `legal`, which is about to be played in `position`.
pub fn spell(position: &Position, legal: Move) -> String {
    let piece = match position.piece(position.next, legal.piece) {
        Some(piece) if legal.kind != MoveKind::Skip => piece,
        _ => return "skip".to_owned(),
    };
    let mut text = String::with_capacity(8);
    text.push_str(piece.name());
    legal.landings().for_each(|landing| push_square(&mut text, landing));
    if let Some(victim) =
        legal.takes.and_then(|victim| position.piece(position.next.other(), victim))
    {
        text.push_str(" takes ");
        text.push_str(victim.name());
    }
    text
}

/// Whether `text` is a piece of either side and where it goes, even if there is no such piece or square.
pub fn is_move(text: &str) -> bool {
    let is_sound = |words: Words<'_>| words.coordinates.into_iter().all(is_small_number);
    text.eq_ignore_ascii_case("skip")
        || (text.starts_with(['a', 'b', 'A', 'B']) && Words::of(text).is_ok_and(is_sound))
}

fn is_small_number(word: &str) -> bool {
    word.len() <= 2 && text::integer(word).is_some()
}

/// Whether `line` begins with a piece and goes on like a move, as a title such as `B2 homework` does not.
pub fn begins_like_a_move(line: &str) -> bool {
    let mut words = tokens(line).flat_map(|word| word.split_terminator([':', '-']));
    let Some(first) = words.next().filter(|word| resembles_piece(word)) else {
        return line.eq_ignore_ascii_case("skip");
    };
    match first.as_bytes()[0] {
        b'a' | b'b' => true,
        b'A' | b'B' => words.clone().next().is_none() || words.take(3).any(is_small_number),
        _ => words.take(2).filter(|word| is_small_number(word)).count() == 2,
    }
}

/// Whether `line` is meant as a move, even with its piece mistyped or missing.
pub fn resembles(line: &str) -> bool {
    if begins_like_a_move(line) {
        return true;
    }
    let mut words = tokens(line);
    let Some(first) = words.next() else { return false };
    let may_be_a_piece = first.len() <= 3 && !first.ends_with(':') && words.clone().count() >= 2;
    (may_be_a_piece || is_small_number(first)) && words.all(is_small_number)
}
