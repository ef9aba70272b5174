//! The trait that a game implements. Everything else reaches a game through [`Match`].

use super::{BoardView, Claim, Console, GameEntry, Header, Match, Outcome, RulesError};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::search::{Limit, Random, Search, Solution};

/// Why a rule option was not taken.
#[derive(Debug, PartialEq, Eq)]
pub enum OptionError {
    /// This game has no such option. Another may, so `--rules` passes it over.
    Unknown,
    /// The value names a side that this game does not have. Another may, so `--rules` passes it over.
    NoSuchSide(String),
    /// The option is this game's, and the value is wrong for the reason given.
    BadValue(String),
}

/// A position as written, not yet checked.
#[derive(Clone, Copy, Debug)]
pub enum Setup<'a> {
    OneLine(&'a str),
    /// Rows of cells, and the headers above them that the game calls its own.
    Grid {
        headers: &'a [Header<'a>],
        rows: &'a str,
    },
}

/// How sure a start is of whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnCertainty {
    Known,
    /// The start does not say, so the rules' first side has the turn.
    Unsaid,
    /// The rules let either side begin.
    Open,
    /// The format forgot it, so the position holds a guess.
    Lost,
}

/// A legal position to play from.
#[derive(Clone, Debug)]
pub struct Start<P> {
    pub position: P,
    pub turn: TurnCertainty,
}

impl<P> Start<P> {
    /// A start that says whose turn it is.
    pub fn known(position: P) -> Self {
        let turn = TurnCertainty::Known;
        Self { position, turn }
    }
}

/// A game under one set of rules. Sides are numbered as in [`GameEntry::sides`].
///
/// A diagnostic points at a slice of the text that the method was given ([`Diagnostic::at`]).
pub trait Game: Clone + Send + Sync + 'static {
    /// A legal position.
    type Position: Clone + PartialEq + Send + Sync;
    /// A move as written, which may be illegal.
    type Written;
    /// A legal move.
    type Move: Copy + PartialEq + Send + Sync;
    /// Why a written move is illegal, before it is put into words.
    type Refusal;

    fn entry(&self) -> &'static GameEntry;

    /// Applies one preset or option. Both parts are trimmed and in lower case.
    fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), OptionError>;

    /// Refuses a senseless combination of options, with the reason.
    fn check_options(&self) -> Result<(), RulesError> {
        Ok(())
    }

    /// The rules as a list that [`set_option`](Self::set_option) turns back into them.
    fn rules_text(&self) -> String;

    fn standard_start(&self) -> Start<Self::Position>;

    /// Checks a written position. The rules may adopt what it implies, such as its size.
    /// `None` comes with at least one error.
    fn parse_start(
        &mut self,
        setup: Setup<'_>,
        found: &mut Diagnostics,
    ) -> Option<Start<Self::Position>>;

    /// A legal position in which the game is not over.
    fn random_position(&self, random: &mut Random) -> Self::Position;

    /// Parses the usual spelling of a move and its `\n` from the front of `bytes`, and says how many
    /// bytes that took. Whatever it accepts, [`parse_move`](Self::parse_move) reads the same way.
    fn parse_usual(&self, _bytes: &[u8]) -> Option<(Self::Written, usize)> {
        None
    }

    /// A shortcut for the game's commonest moves: plays the usual line at the front of `bytes`, and says
    /// how many bytes it took. `None` leaves the position alone, and the move may still be legal.
    #[inline]
    fn play_ordinary(
        &self,
        _position: &mut Self::Position,
        _bytes: &[u8],
    ) -> Option<(Self::Move, usize)> {
        None
    }

    /// Plays `written` if it is legal and needs no remark.
    #[inline]
    fn play_faultless(
        &self,
        position: &mut Self::Position,
        written: &Self::Written,
    ) -> Option<Self::Move> {
        let legal = self.resolve(position, written).ok()?;
        if self.remark(position, written, "").is_some() {
            return None;
        }
        self.play(position, legal);
        Some(legal)
    }

    /// Settles what the notation leaves open, such as which way up the board is, by a move that is
    /// about to be parsed.
    fn learn_spelling(&mut self, _position: &Self::Position, _text: &str) {}

    /// Parses a move in any spelling. `text` is trimmed, and has no move number or comment.
    fn parse_move(&self, text: &str) -> Result<Self::Written, Diagnostic>;

    /// The moves of a line that holds several, such as `h8i9j10`. None of them holds several itself.
    fn split_run<'a>(&self, _text: &'a str) -> Option<Vec<&'a str>> {
        None
    }

    /// Checks a move without listing the others. Once the game is over, every move is refused.
    fn resolve(
        &self,
        position: &Self::Position,
        written: &Self::Written,
    ) -> Result<Self::Move, Self::Refusal>;

    /// The moves that a refused move might mean, if it was refused for fitting several.
    fn routes(
        &self,
        _position: &Self::Position,
        _written: &Self::Written,
        _refusal: &Self::Refusal,
    ) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Says why `text` is illegal in a game that is not over, and what is legal instead.
    fn explain(
        &self,
        position: &Self::Position,
        written: &Self::Written,
        refusal: &Self::Refusal,
        text: &str,
    ) -> Diagnostic;

    /// The index of the cell on which a move is made, in a game whose moves name nothing else.
    fn cell_of(&self, _written: &Self::Written) -> Option<usize> {
        None
    }

    /// A warning about the spelling of a legal move. It is asked of every move, so it must be cheap.
    fn remark(
        &self,
        _position: &Self::Position,
        _written: &Self::Written,
        _text: &str,
    ) -> Option<Diagnostic> {
        None
    }

    fn play(&self, position: &mut Self::Position, legal: Self::Move);

    /// Appends the legal moves in the game's own order: none once the game is over.
    fn legal_moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>);

    fn outcome(&self, position: &Self::Position) -> Outcome;

    /// The claim that the position bears out.
    fn proven_claim(&self, position: &Self::Position) -> Claim {
        self.outcome(position).claim()
    }

    fn side_to_move(&self, position: &Self::Position) -> usize;

    /// Gives the turn to `side` in a start whose turn is not [`TurnCertainty::Known`].
    fn give_turn(&self, _position: &mut Self::Position, _side: usize) {}

    /// The side that a written move names, where the notation shows it.
    fn side_of(&self, _position: &Self::Position, _written: &Self::Written) -> Option<usize> {
        None
    }

    /// Whether the same pieces stand on the same cells.
    fn has_same_board(&self, first: &Self::Position, second: &Self::Position) -> bool;

    /// Each side's moves so far, with those that the start had already made.
    fn move_counts(&self, position: &Self::Position) -> [u64; 2];

    /// The usual spelling of `legal`, which is about to be played in `position`.
    fn move_text(&self, position: &Self::Position, legal: Self::Move) -> String;

    /// The one-line position.
    fn position_text(&self, position: &Self::Position) -> String;

    /// The game's own `grid` headers and then the rows, each line with its end.
    fn grid_text(&self, position: &Self::Position) -> String;

    fn board(&self, position: &Self::Position) -> BoardView;

    /// The best move and the value of any position, finished or not.
    fn solve(&self, position: &Self::Position, search: &mut Search<'_>) -> Solution<Self::Move>;

    /// The move of one of [`GameEntry::players`] other than `random`, in a game that is not over.
    fn choose(
        &self,
        position: &Self::Position,
        _player: &str,
        search: &mut Search<'_>,
        _random: &mut Random,
    ) -> Option<Self::Move> {
        self.solve(position, search).line.first().copied()
    }

    /// Whether `saved` can arise in play from `origin`, and how. `None` if the game cannot tell.
    fn trace(
        &self,
        _origin: &Start<Self::Position>,
        _saved: &Start<Self::Position>,
        _limit: Limit,
    ) -> Option<(Diagnostic, Option<Way<Self>>)> {
        None
    }

    /// The game's own screens and prompts for `play`. Without them it gets a drawn board and a move a line.
    fn console(&self) -> Option<Box<dyn Console>> {
        None
    }

    /// The same moves as a match of the game `target`, if that is this game in another notation.
    fn translate(
        &self,
        _start: &Self::Position,
        _moves: &[Self::Move],
        _target: &GameEntry,
    ) -> Option<Box<dyn Match>> {
        None
    }
}

/// A position, and moves from it.
pub type Way<G> = (<G as Game>::Position, Vec<<G as Game>::Move>);
