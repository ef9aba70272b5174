//! A list of possible moves in any style, as learnt from a position whose moves we know.

use super::names::{Names, Token};
use crate::games::draughts::dame::console::scanner::Listed;
use crate::games::draughts::rules::{Piece, Position, Rules, Side, Square};
use crate::text::pattern;

/// How a program writes an entry: a piece's name, and then some numbers.
#[derive(Clone, Debug)]
pub struct ListStyle {
    names: Names,
    /// What a line of the list may have before its first name. `None` stands for any.
    openings: Option<Vec<String>>,
    numbers: NumberStyle,
    /// A line may have the moves of several pieces. Otherwise a later name is a piece that is jumped.
    has_several_pieces: bool,
}

/// What the numbers after a name stand for.
#[derive(Clone, Copy, Debug)]
struct NumberStyle {
    /// The piece's own square comes first.
    has_origin: bool,
    /// Each further pair is another move of the piece.
    is_grouped: bool,
    is_column_first: bool,
    /// A square is one number of two digits.
    is_compact: bool,
    /// The number of the first row and column.
    first: i64,
}

impl NumberStyle {
    /// The plainest come first.
    fn all() -> impl Iterator<Item = Self> {
        (0..32).map(|bits| Self {
            has_origin: bits & 1 != 0,
            is_grouped: bits & 2 != 0,
            is_column_first: bits & 4 != 0,
            is_compact: bits & 8 != 0,
            first: i64::from(bits & 16 != 0),
        })
    }

    fn entries(self, piece: Piece, numbers: &[i64]) -> Vec<Listed> {
        let pairs = if self.is_compact {
            numbers.iter().map(|number| [number / 10, number % 10]).collect()
        } else {
            numbers.as_chunks().0.to_vec()
        };
        let pairs = pairs.iter().skip(self.has_origin.into());
        let mut entries = Vec::new();
        for &[one, other] in pairs.take(if self.is_grouped { usize::MAX } else { 1 }) {
            let (row, column) = if self.is_column_first { (other, one) } else { (one, other) };
            let name = piece.name().to_owned();
            entries.push(Listed { name, row: row - self.first, column: column - self.first });
        }
        entries
    }
}

impl ListStyle {
    /// The style that reads the most moves of `position` from `lines`, under any of the `namings`.
    pub fn learn(lines: &[&str], position: &Position, namings: &[Names]) -> Option<Self> {
        let mut best: Option<(usize, Self)> = None;
        for names in namings {
            for numbers in NumberStyle::all() {
                for has_several_pieces in [false, true] {
                    let names = names.clone();
                    let style = Self { names, openings: None, numbers, has_several_pieces };
                    let entries = Vec::from_iter(lines.iter().flat_map(|line| style.read(line)));
                    let right = moves_read(&entries, position);
                    if right > best.as_ref().map_or(0, |(most, _)| *most) {
                        best = Some((right, style));
                    }
                }
            }
        }
        let (_, style) = best?;
        let mut openings = Vec::new();
        for line in lines {
            let legal =
                style.read(line).into_iter().filter(|entry| is_legal(entry, position)).count();
            openings.extend(
                vec![opening_of(line, &style.names.tokens(line)); legal].into_iter().flatten(),
            );
        }
        // A sentence that has just one legal move may be a hint, or tell of the last move.
        let is_usual =
            |opening: &&String| openings.iter().filter(|other| other == opening).count() > 1;
        Some(Self { openings: Some(openings.iter().filter(is_usual).cloned().collect()), ..style })
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Whether an entry is one of the skeleton's names, its row and its column, and nothing more.
    pub fn is_as_issued(&self) -> bool {
        let NumberStyle { has_origin, is_grouped, is_column_first, is_compact, first } =
            self.numbers;
        let is_plain =
            !(has_origin || is_grouped || is_column_first || is_compact || self.has_several_pieces);
        is_plain && first == 0 && self.names == Names::default()
    }

    /// The number of the first row and column.
    pub fn first(&self) -> i64 {
        self.numbers.first
    }

    /// The entries on one line.
    pub fn read(&self, line: &str) -> Vec<Listed> {
        let tokens = self.names.tokens(line);
        let Some(opening) = opening_of(line, &tokens) else {
            return Vec::new();
        };
        if self.openings.as_ref().is_some_and(|openings| !openings.contains(&opening)) {
            return Vec::new();
        }
        let mut groups: Vec<(Piece, Vec<i64>)> = Vec::new();
        for token in tokens {
            match (token, groups.last_mut()) {
                (Token::Name(piece, _), None) => groups.push((piece, Vec::new())),
                (Token::Name(piece, _), Some((last, numbers))) => {
                    if self.has_several_pieces && !self.numbers.entries(*last, numbers).is_empty() {
                        groups.push((piece, Vec::new()));
                    }
                }
                (Token::Number(number), Some((_, numbers))) => numbers.push(number),
                (Token::Number(_), None) => {}
            }
        }
        groups.iter().flat_map(|(piece, numbers)| self.numbers.entries(*piece, numbers)).collect()
    }
}

/// The signs before the first name in `line`, with a `w` for each word: a jump may have another verb.
fn opening_of(line: &str, tokens: &[Token]) -> Option<String> {
    tokens.iter().find_map(|token| match token {
        Token::Name(_, span) => {
            let words = pattern!(r"\p{L}+").replace_all(&line[..span.start], "w");
            Some(words.replace(|c: char| c.is_whitespace() || c.is_numeric(), ""))
        }
        Token::Number(_) => None,
    })
}

/// How many of one side's moves in `position` are among `entries`, or 0 if most of them are not.
pub fn moves_read(entries: &[Listed], position: &Position) -> usize {
    let counts = Side::BOTH.map(|side| {
        let moves = moves_of(position, side);
        let read = moves.iter().filter(|play| entries.iter().any(|it| Some(**play) == move_in(it)));
        let read = read.count();
        if 2 * read > moves.len() { read } else { 0 }
    });
    counts[0].max(counts[1])
}

fn is_legal(entry: &Listed, position: &Position) -> bool {
    move_in(entry).is_some_and(|play| moves_of(position, play.0.side).contains(&play))
}

fn move_in(entry: &Listed) -> Option<(Piece, Square)> {
    Piece::parse(&entry.name).zip(Square::new(entry.row, entry.column))
}

fn moves_of(position: &Position, side: Side) -> Vec<(Piece, Square)> {
    let moves = Rules::default().moves(&position.with_next(side)).into_iter();
    moves.filter_map(|play| Some((position.piece_at(play.from)?, play.to))).collect()
}
