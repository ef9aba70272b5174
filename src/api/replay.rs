//! Stepping through a game, with moves as text.

use super::{Error, ErrorKind, Options};
use crate::diagnostic::{Diagnostic, Locator};
use crate::model::{Match, Status, Verdict};

/// A game in progress. Moves and positions are spelled as in a transcript.
///
/// ```
/// use scoresheet::{Options, Replay, Status};
///
/// let mut game = Replay::new(&Options::new().start("a1 6 1, b1 0 3"))?;
/// assert_eq!((game.game(), game.next()), ("dame", Some("a")));
/// assert_eq!(game.legal_moves(), ["a1 7 0", "a1 7 2"]);
/// assert_eq!(game.play("a1 5 0").unwrap_err().code(), "illegal-destination");
///
/// game.play("a1 7 0")?;
/// assert_eq!(game.position(), "A1 0 1, b1 0 3, moves 1 0, dames 1 0, next b");
/// assert_eq!((game.status(), game.winner()), (Status::Won, Some("a")));
/// assert_eq!(game.moves(), ["a1 7 0"]);
///
/// assert!(game.undo());
/// assert_eq!(game.status(), Status::Unfinished);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replay(pub(super) Box<dyn Match>);

impl Replay {
    /// A game at its start, with the game, rules and start of `options`.
    ///
    /// # Errors
    ///
    /// If the rules or the start do not fit the game.
    pub fn new(options: &Options) -> Result<Self, Error> {
        options
            .opening()
            .map(Self)
            .map_err(|verdict| Error { kind: ErrorKind::InvalidOption, ..Error::of(&verdict) })
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// If it is no move or is illegal. The game is then unchanged.
    pub fn play(&mut self, written: &str) -> Result<(), Diagnostic> {
        self.0.play_text(written).map_err(|mut fault| {
            Locator::new(written, 1, 1).locate(&mut fault);
            fault
        })
    }

    /// Takes back the last move. Returns `false` at the start.
    pub fn undo(&mut self) -> bool {
        let Some(plies) = self.0.plies().checked_sub(1) else { return false };
        self.0.truncate(plies);
        true
    }

    /// The game's name.
    pub fn game(&self) -> &'static str {
        self.0.entry().name
    }

    /// The moves that can be played now: none once the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// The moves played from the start.
    pub fn moves(&self) -> Vec<String> {
        self.0.move_texts()
    }

    /// The position on one line.
    pub fn position(&self) -> String {
        self.0.position_text()
    }

    /// The side to move, unless the game is over.
    pub fn next(&self) -> Option<&'static str> {
        self.0.next_name()
    }

    /// Whether and how the game has ended.
    pub fn status(&self) -> Status {
        self.0.outcome().status
    }

    /// The side that has won.
    pub fn winner(&self) -> Option<&'static str> {
        self.0.outcome().winner.map(|side| self.0.side_name(side))
    }
}

impl Verdict {
    /// The game where the record's legal moves end, if it has a legal position.
    ///
    /// ```
    /// let verdicts = scoresheet::check(b"a9 3 0\n", &scoresheet::Options::new());
    /// let mut game = verdicts[0].replay().unwrap();
    /// game.play("b9 4 1")?;
    /// assert_eq!(game.moves(), ["a9 3 0", "b9 4 1"]);
    /// # Ok::<(), scoresheet::Diagnostic>(())
    /// ```
    pub fn replay(&self) -> Option<Replay> {
        self.played.as_ref().map(|played| Replay(played.duplicate()))
    }
}

impl Clone for Replay {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay")
            .field("game", &self.game())
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}
