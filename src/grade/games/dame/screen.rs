//! What a program has shown of the turn in hand.

use crate::games::draughts::dame::console::{Scanner, Snapshot, scanner::Listed};
use crate::games::draughts::rules::{Move, Piece, Square};
use crate::grade::games::unported::Listener;
use crate::text::pattern;

/// What has been shown since the last answer, and what is remembered of the turn.
#[derive(Default)]
pub struct Screen {
    latest: Snapshot,
    /// Whether the program has shown this turn yet.
    pub is_shown: bool,
    /// This turn's list of moves.
    pub offered: Vec<Listed>,
    /// The last board that was drawn disagreed with the piece lists.
    pub is_drawn_wrongly: bool,
    /// The move being typed ends the game.
    pub may_end: bool,
}

impl Screen {
    /// Whether this turn's list takes the piece with this number to `square`.
    pub fn lists(&self, piece: u8, square: Square) -> bool {
        let is_it = |entry: &Listed| {
            Square::new(entry.row, entry.column) == Some(square)
                && Piece::parse(&entry.name).is_some_and(|named| named.index == piece)
        };
        self.offered.iter().any(is_it)
    }

    /// Whether this turn's list has `play`, by its first landing or by its last.
    pub fn offers(&self, play: Move) -> bool {
        self.lists(play.piece, play.shortened(1).to) || self.lists(play.piece, play.to)
    }
}

impl std::ops::Deref for Screen {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.latest
    }
}

impl Listener for Screen {
    fn clear(&mut self) {
        self.latest = Snapshot::default();
    }

    fn hear(&mut self, reply: &str) {
        let mut scanner = Scanner::for_turn();
        let shown = reply.lines().flat_map(|line| scanner.line(line));
        shown.for_each(|shown| self.latest.see(shown));
    }

    fn has_ended(&self) -> bool {
        self.latest.has_ended()
    }

    /// Some editions wait in silence after the piece lists that end a game.
    fn may_wait_after(&self, line: &str) -> bool {
        self.may_end && line.ends_with("]]")
    }
}

/// The lines that are none of the skeleton's lists, board or possible moves.
pub fn remarks(text: &str) -> impl Iterator<Item = &str> {
    let usual = pattern!(r"(?i)\[\[|\|.*\|.*\|.*\||\bcan\b.*\bto\b.*\d.*,.*\d|^[\s\d-]{20,}$");
    text.lines().filter(|line| !line.trim().is_empty() && !usual.is_match(line))
}
