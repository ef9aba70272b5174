//! Puts an illegal move into words: why, and what is legal instead.

use super::codes;
use super::notation::moves::{Words, Written};
use super::notation::options;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::WRONG_SIDE;
use crate::games::draughts::rules::{
    Attempt, DameMoves, Jump, Landings, Move, MoveKind, MultiJump, Obstacle, Piece, Position,
    Refusal, Rules, Square, Squares,
};
use crate::text::{
    self,
    phrase::{all_of, one_of, quote},
};

/// What a notation calls pieces and squares.
pub trait Names {
    fn piece(&self, piece: Piece, square: Square) -> String;
    fn square(&self, square: Square) -> String;
    /// The word for a promoted piece.
    fn dame(&self) -> &'static str;
}

struct SkeletonNames;

impl Names for SkeletonNames {
    fn piece(&self, piece: Piece, _square: Square) -> String {
        piece.to_string()
    }

    fn square(&self, square: Square) -> String {
        square.to_string()
    }

    fn dame(&self) -> &'static str {
        "dame"
    }
}

/// The position in which something was refused.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub rules: &'a Rules,
    pub position: &'a Position,
}

impl<'a> Scene<'a> {
    pub fn new(rules: &'a Rules, position: &'a Position) -> Self {
        Self { rules, position }
    }

    /// Why the hop of `refusal` is illegal for `piece`, as a clause that can follow a colon.
    pub fn reason(&self, piece: Piece, refusal: Refusal, names: &dyn Names) -> String {
        let Refusal { from, to, .. } = refusal;
        let occupant = |square| self.occupant(square, names);
        let (between, dame) = (from.halfway_to(to), names.dame());
        match refusal.obstacle {
            Obstacle::NoPiece => "there is no such piece".to_owned(),
            Obstacle::SameSquare => "it is already there".to_owned(),
            Obstacle::Unplayable => {
                "that square is not playable (row + column must be odd)".to_owned()
            }
            Obstacle::Occupied => format!("that square is occupied by {}", occupant(to)),
            Obstacle::Backwards if piece.is_dame => {
                format!("that is backwards, and even a {dame} only moves forward")
            }
            Obstacle::Backwards if self.rules.dame != DameMoves::Forward => {
                format!("that is backwards, and only a {dame} can move backwards")
            }
            Obstacle::Backwards => "that is backwards, and pieces only move forward".to_owned(),
            Obstacle::NotDiagonal => {
                format!("that is not on a diagonal from {}", names.square(from))
            }
            Obstacle::TooFar => format!(
                "that is too far from {} (a step is one square and a jump is two)",
                names.square(from)
            ),
            Obstacle::Blocked(square) => format!("{} is in the way", occupant(square)),
            Obstacle::NothingToJump => {
                format!("there is no piece on {} to jump over", names.square(between))
            }
            Obstacle::WrongHurdle => {
                let whose = if self.rules.jump == Jump::Own { "own" } else { "the opponent's" };
                format!(
                    "it would jump over {}, and only {whose} pieces may be jumped",
                    occupant(between)
                )
            }
            Obstacle::JumpedTwice => format!("it would jump over {} twice", occupant(between)),
            Obstacle::HomeFull => format!("it would become a {dame}, and its home row is full"),
            Obstacle::MustJump => "a jump is possible, and so it is compulsory".to_owned(),
            Obstacle::MustGoOn => {
                format!("it can jump again from {}, and so it must", names.square(to))
            }
            Obstacle::NotAllJumps => {
                "every part of a move with several landings must be a jump".to_owned()
            }
            Obstacle::TooManyHops if self.rules.multi_jump == MultiJump::Off => {
                "a move has only one landing".to_owned()
            }
            Obstacle::TooManyHops => "a move has two jumps at most".to_owned(),
            Obstacle::EndedByPromotion => {
                format!("it becomes a {dame} on {}, which ends the move", names.square(from))
            }
            Obstacle::NotStuck => {
                format!("a {dame} may teleport only when its side has no other move")
            }
            Obstacle::TakeMissing => {
                format!("the new {dame} must take one of the opponent's pieces, and none is named")
            }
            Obstacle::TakeUnwanted => "this move takes no piece".to_owned(),
            Obstacle::TakeAbsent => {
                "that is not one of the opponent's pieces on the board".to_owned()
            }
        }
    }

    fn occupant(&self, square: Square, names: &dyn Names) -> String {
        self.position.piece_at(square).map(|piece| names.piece(piece, square)).unwrap_or_default()
    }

    /// The diagnostic for the refused move `text`. AQA's errors are tested in the order 1, 3, 2.
    pub fn refused_move(&self, written: &Written, text: &str) -> Diagnostic {
        let fault = match (written, Words::of(text)) {
            (Written::Skip, _) => self.no_skipping().at(text),
            (_, Err(bad_syntax)) => return bad_syntax,
            (_, Ok(words)) => self.refused_words(&words, text),
        };
        self.with_allowing_option(fault, written)
    }

    fn refused_words(&self, words: &Words<'_>, text: &str) -> Diagnostic {
        let piece = match self.movable_piece(words.piece) {
            Ok(piece) => piece,
            Err(fault) => return fault,
        };
        if let Some(fault) = words
            .coordinates
            .chunks_exact(2)
            .find_map(|pair| self.not_a_number(piece, pair[0], pair[1]))
        {
            return fault;
        }
        let pair = |hop: usize| (words.coordinates[2 * hop], words.coordinates[2 * hop + 1]);
        let landings: Landings = words.landings().map_while(|landing| landing).collect();
        let victim = words
            .takes
            .map(|victim| Piece::parse(victim).filter(|victim| victim.side != piece.side));
        let attempt = Attempt {
            piece: piece.index,
            landings,
            // A word that names no opponent becomes a number that no piece has, which the rules refuse.
            takes: victim.map(|victim| victim.map_or(u8::MAX, |victim| victim.index)),
        };
        // If a landing is off the board, the attempt stops before it, so a fault of its end is not the move's.
        let is_cut_short = landings.len() * 2 < words.coordinates.len();
        let is_about_the_end = |refusal: &Refusal| {
            refusal.obstacle.is_about_taking()
                || matches!(refusal.obstacle, Obstacle::NoPiece | Obstacle::MustGoOn)
        };
        let refusal = self.rules.resolve(self.position, &attempt).err();
        let refusal = refusal.filter(|refusal| !(is_cut_short && is_about_the_end(refusal)));
        match refusal {
            Some(refusal) if refusal.obstacle.is_about_taking() => {
                self.bad_take(piece, &landings, words.takes, refusal).within(text)
            }
            _ => {
                let hop = refusal.map_or(landings.len(), |refusal| usize::from(refusal.hop));
                let (row, column) = pair(hop.min(words.coordinates.len() / 2 - 1));
                self.bad_destination(piece, (row, column), refusal)
                    .at(text::through(text, row, column))
            }
        }
    }

    pub fn no_skipping(&self) -> Diagnostic {
        codes::UNKNOWN_PIECE
            .says("`skip` is not a piece, and these rules have no skipping")
            .with_help(self.who_can_move())
    }

    /// The mover's piece called `word`, in either letter case, or else AQA error 1.
    pub fn movable_piece(&self, word: &str) -> Result<Piece, Diagnostic> {
        let mover = self.position.next;
        let fault = match Piece::parse(word)
            .map(|named| (named, self.position.piece(named.side, named.index)))
        {
            None => codes::UNKNOWN_PIECE
                .says(format!("there is no piece called {}", quote(word)))
                .with_label(format!("{mover}'s pieces are {mover}1 to {mover}12")),
            Some((named, None)) => codes::UNKNOWN_PIECE
                .says(format!("{named} is not on the board"))
                .with_label("not in this game"),
            Some((_, Some(piece))) if piece.side != mover => WRONG_SIDE
                .says(format!("{piece} is {}'s piece, and it is {mover}'s turn", piece.side))
                .with_label(format!("{mover} is to move")),
            Some((_, Some(piece))) if self.moves_of(piece).is_empty() => codes::PIECE_CANNOT_MOVE
                .says(format!("{piece} cannot move: {}", self.why_stuck(piece)))
                .with_label("has no legal move"),
            Some((_, Some(piece))) => return Ok(piece),
        };
        Err(fault.at(word).with_help(self.who_can_move()))
    }

    fn why_stuck(&self, piece: Piece) -> String {
        let Some(from) = self.position.square_of(piece.side, piece.index) else {
            return String::new();
        };
        let unforced = Rules { must_jump: false, ..*self.rules };
        if !Scene::new(&unforced, self.position).moves_of(piece).is_empty() {
            return "another piece can jump, and jumping is compulsory".to_owned();
        }
        let backward = if piece.is_dame && self.rules.dame != DameMoves::Forward {
            from.steps(piece.side.other())
        } else {
            0
        };
        let steps = Squares(from.steps(piece.side) | backward);
        let blockers: Vec<Piece> =
            steps.filter_map(|square| self.position.piece_at(square)).collect();
        if steps.count() == 0 {
            format!("it is on its far row, at {from}, and can only move forward")
        } else if blockers.len() < steps.count() {
            "it would become a dame, and its home row is full".to_owned()
        } else {
            format!("on {from} it is blocked by {}, and has no jump", all_of(blockers))
        }
    }

    /// AQA error 3, if the row or the column is no whole number.
    pub fn not_a_number(&self, piece: Piece, row: &str, column: &str) -> Option<Diagnostic> {
        let (what, word) = [("row", row), ("column", column)]
            .into_iter()
            .find(|(_, word)| text::integer(text::trim(word)).is_none())?;
        let problem = if text::trim(word).is_empty() {
            "is blank".to_owned()
        } else {
            format!("{} is not a whole number", quote(word))
        };
        let fault = codes::NOT_A_NUMBER.says(format!("the {what} {problem}")).at(word);
        Some(fault.with_label("expected a number from 0 to 7").with_help(self.where_can_go(piece)))
    }

    /// AQA error 2. Without a refusal, the square is off the board.
    pub fn bad_destination(
        &self,
        piece: Piece,
        (row, column): (&str, &str),
        refusal: Option<Refusal>,
    ) -> Diagnostic {
        let reason = match refusal {
            Some(refusal) => self.reason(piece, refusal, &SkeletonNames),
            None => "that is off the board (rows and columns run from 0 to 7)".to_owned(),
        };
        let [row, column] = [row, column].map(|word| match text::integer(text::trim(word)) {
            Some(number) if number.abs() < i64::MAX => number.to_string(),
            _ => quote(word),
        });
        let verb = if refusal.is_some_and(|refusal| refusal.obstacle == Obstacle::MustGoOn) {
            "stop on"
        } else {
            "move to"
        };
        let mut fault = codes::ILLEGAL_DESTINATION
            .says(format!("{piece} cannot {verb} row {row}, column {column}: {reason}"));
        if let Some(from) = self.position.square_of(piece.side, piece.index) {
            fault = fault.with_label(format!(
                "{piece} is on row {}, column {}",
                from.row(),
                from.column()
            ));
        }
        fault.with_help(self.where_can_go(piece))
    }

    pub fn bad_take(
        &self,
        piece: Piece,
        landings: &[Square],
        word: Option<&str>,
        refusal: Refusal,
    ) -> Diagnostic {
        let reason = self.reason(piece, refusal, &SkeletonNames);
        let fault = match word {
            Some(word) => codes::BAD_TAKE
                .says(format!("{piece} cannot take {}: {reason}", quote(word)))
                .at(word),
            None => codes::BAD_TAKE.says(format!("{piece} is promoted: {reason}")),
        };
        let moves = self
            .moves_of(piece)
            .into_iter()
            .filter(|legal| legal.landings().eq(landings.iter().copied()));
        let victims: Vec<Piece> = moves
            .filter_map(|legal| self.position.piece(piece.side.other(), legal.takes?))
            .collect();
        let Some(first) = victims.first() else {
            return fault.with_help("leave out `takes` and the piece after it");
        };
        let route = route(landings.iter().copied());
        fault.with_help(format!(
            "it can take {}, as in `{piece} {route} takes {first}`",
            one_of(&victims)
        ))
    }

    /// The legal moves other than a skip.
    pub fn piece_moves(&self) -> Vec<Move> {
        let mut moves = self.rules.moves(self.position);
        moves.retain(|legal| legal.kind != MoveKind::Skip);
        moves
    }

    fn moves_of(&self, piece: Piece) -> Vec<Move> {
        let mut moves = self.piece_moves();
        moves.retain(|legal| legal.piece == piece.index);
        moves
    }

    pub fn who_can_move(&self) -> String {
        let mover = self.position.next;
        let moves = self.piece_moves().into_iter();
        let mut pieces: Vec<Piece> =
            moves.filter_map(|legal| self.position.piece(mover, legal.piece)).collect();
        pieces.dedup();
        format!("{mover} can move {}", one_of(pieces))
    }

    pub fn where_can_go(&self, piece: Piece) -> String {
        const MAX_NAMED: usize = 16;
        let mut routes: Vec<String> =
            self.moves_of(piece).into_iter().map(|legal| route(legal.landings())).collect();
        routes.dedup();
        if routes.len() > MAX_NAMED {
            let others = routes.split_off(MAX_NAMED - 1).len();
            routes.push(format!("{others} other places"));
        }
        format!("{piece} can move to {}", one_of(routes))
    }

    /// Adds the one option, if any, under which `written` would have been legal here.
    pub fn with_allowing_option(&self, fault: Diagnostic, written: &Written) -> Diagnostic {
        match self.allowing_option(written) {
            Some(option) => {
                fault.with_help(format!("the rule option `{option}` would allow this move"))
            }
            None => fault,
        }
    }

    fn allowing_option(&self, written: &Written) -> Option<String> {
        for (option, rules) in options::neighbours(*self.rules) {
            if rules.make_sense() && super::game::resolve(&rules, self.position, written).is_some()
            {
                return Some(option);
            }
        }
        // `first` changes the start rather than the moves, so it is tried on the other side's turn.
        if self.position.moves_made != [0; 2] {
            return None;
        }
        let as_other_side = self.position.with_next(self.position.next.other());
        super::game::resolve(self.rules, &as_other_side, written)?;
        Some(format!("first={}", as_other_side.next))
    }
}

fn route(landings: impl Iterator<Item = Square>) -> String {
    landings.map(|landing| landing.to_string()).collect::<Vec<_>>().join(" ")
}
