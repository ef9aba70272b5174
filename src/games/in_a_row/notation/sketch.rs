//! A board as written, and its check against the rules.

use super::moves;
use super::options::{self, spell_size};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::{BAD_POSITION, BAD_RULES};
use crate::games::in_a_row::rules::{Board, Content, MAX_SIZE, MIN_SIZE, Position, Side, Stated};
use crate::games::in_a_row::{InARow, Kind, explain};
use crate::model::{Start, TurnCertainty};
use crate::text::{self, phrase::quote};

/// A board as written, not yet checked.
pub struct Sketch<'a> {
    pub width: usize,
    /// Row by row.
    pub cells: Vec<Option<Side>>,
    /// What follows the cells, such as `next o`, with commas between.
    pub clauses: &'a str,
    /// Where a fault of the whole board is shown.
    pub source: &'a str,
}

/// The content of a cell that is drawn as `glyph`.
pub fn cell_of(glyph: char) -> Option<Option<Side>> {
    match glyph {
        'X' | 'x' | '@' | '×' | '●' => Some(Some(Side::First)),
        'O' | 'o' | '#' | '○' => Some(Some(Side::Second)),
        '.' | '_' | '-' | '*' | '·' => Some(None),
        _ => None,
    }
}

pub fn bad_position(message: impl Into<String>, place: &str) -> Diagnostic {
    BAD_POSITION.says(message).at(place)
}

/// Whether `text` is meant as one of the clauses that may close a position.
pub fn is_clause(text: &str) -> bool {
    let first = text::words(text).next().unwrap_or_default();
    text::is_among(first, &["next", "next:", "setup", "foul"])
}

/// The clauses that say `stated`, each after a comma.
pub fn spell_clauses(game: &InARow, stated: Stated) -> String {
    let next = stated.next.map(|side| format!(", next {}", game.kind.side_name(side)));
    let set_up = stated.is_set_up.then(|| ", setup".to_owned());
    let foul = stated.foul.map(|point| format!(", foul {}", moves::spell(game, point)));
    [next, set_up, foul].into_iter().flatten().collect()
}

fn parse_clauses(game: &InARow, clauses: &str) -> Result<Stated, Diagnostic> {
    let mut stated = Stated::default();
    for clause in clauses.split(',').map(text::trim).filter(|clause| !clause.is_empty()) {
        let after = |word| text::strip_prefix_ignoring_case(clause, word);
        let name = text::trim(after("next").unwrap_or(clause).trim_start_matches(':'));
        let side = [Kind::TicTacToe, Kind::Gomoku].iter().find_map(|kind| kind.side_called(name));
        let foul = after("foul")
            .and_then(|cell| moves::parse(game.kind, text::trim(cell)))
            .and_then(|written| written.target.point(&game.rules));
        if side.is_some() {
            stated.next = side;
        } else if foul.is_some() {
            stated.foul = foul;
        } else if after("setup") == Some("") {
            stated.is_set_up = true;
        } else {
            let sides = game.kind.entry().sides;
            let message = format!("{} does not say whose turn it is", quote(clause));
            let help = format!("the side to move is `{}` or `{}`", sides[0], sides[1]);
            return Err(bad_position(message, clause).with_help(help));
        }
    }
    Ok(stated)
}

impl Sketch<'_> {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The legal position that this is. `game` takes its size, unless it was given one.
    pub fn check(&self, game: &mut InARow) -> Result<Start<Position>, Diagnostic> {
        self.give_size(game)?;
        let rules = game.rules;
        let stated = parse_clauses(game, self.clauses)?;
        let mut board = Board::empty(rules.width, rules.height);
        for (point, cell) in rules.points().zip(&self.cells) {
            board[point] = cell.map_or(Content::Empty, Content::Mark);
        }
        let position = rules
            .reach(board, stated)
            .map_err(|reason| explain::unreachable(game, &reason).at(self.source))?;
        let is_open = rules.first.or(stated.next).is_none()
            && position.marks[0] == position.marks[1]
            && position.ending.is_none();
        let turn = if is_open { TurnCertainty::Open } else { TurnCertainty::Known };
        Ok(Start { position, turn })
    }

    fn give_size(&self, game: &mut InARow) -> Result<(), Diagnostic> {
        let (width, height) = (self.width, self.height());
        if (width, height) == (game.rules.width, game.rules.height) {
            return Ok(());
        }
        let shape = format!("the board is {width} wide and {height} high");
        if width.min(height) < MIN_SIZE || width.max(height) > MAX_SIZE {
            let message = format!("{shape}, but each way it must have from 3 to 26 cells");
            return Err(bad_position(message, self.source));
        }
        if game.is_size_given {
            let given = spell_size(game.rules.width, game.rules.height);
            let help =
                format!("look for a missing row or cell, or give `{}`", spell_size(width, height));
            let message = format!("{shape}, but the rules say `{given}`");
            return Err(bad_position(message, self.source).with_help(help));
        }
        (game.rules.width, game.rules.height) = (width, height);
        let sized = InARow { is_size_given: true, ..*game };
        options::check(&sized).map_err(|error| BAD_RULES.says(error.reason).at(self.source))
    }
}
