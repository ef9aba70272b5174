//! What a screen means at one point of a game: whose turn it shows, and what it asks for.
//!
//! The driver needs this to know what to type, and the judge to know what the program has done.

use super::dialect::{Form, Known};
use super::driver::Topic;
use super::game::TrueGame;
use super::screen::Screen;
use super::transcript::Seen;

use crate::games::draughts::rules::{Move, MoveKind, MultiJump, Piece, Side, Skip, Square};
use crate::grade::dialogue::prompts::Choice;

/// A screen, beside the game that it should show.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub game: &'a TrueGame,
    pub seen: &'a Seen,
}

impl<'a> View<'a> {
    pub fn screen(self) -> &'a Screen {
        self.seen.screen()
    }

    pub fn topic(self) -> Topic {
        self.seen.topic()
    }

    /// The side that is to move by the rules.
    fn mover(self) -> Side {
        self.game.position().next
    }

    /// The answers that agree to the question and decline it.
    pub fn choice(self) -> Option<Choice> {
        self.seen.question().choice.clone()
    }

    /// What has been learnt of the question that the program waits at.
    pub fn known(self) -> Option<&'a Known> {
        if self.seen.is_waiting() { self.screen().known() } else { None }
    }

    /// The answer that takes up `wish`, if the program is offering it in a question or a menu of its own.
    pub fn acceptance(self, wish: Topic) -> Option<String> {
        // Some programs ask whether the computer is to skip, too.
        if wish == Topic::Skip && self.shows_computers_turn() {
            return None;
        }
        match self.known() {
            Some(known) if known.form().is_some() => None,
            Some(known) => known.key_for(wish).map(String::from),
            None if self.topic() == wish => self.choice().map(|(yes, _)| yes),
            None => None,
        }
    }

    /// The key for `wish` at this question, even if it is one for a piece.
    pub fn key_for(self, wish: Topic) -> Option<String> {
        self.acceptance(wish).or_else(|| self.known()?.key_for(wish).map(String::from))
    }

    /// The parts of a move that the program is asking for, if it is asking for any.
    pub fn form(self) -> Option<Form> {
        if let Some(known) = self.known() {
            return known.form();
        }
        let mut learnt = self.screen().dialect().forms();
        match self.topic() {
            Topic::Piece => Some(Form::PIECE),
            Topic::Row => learnt.find(|form| form.topic() == Topic::Row).or(Some(Form::ROW)),
            Topic::Column => Some(Form::COLUMN),
            _ => None,
        }
    }

    /// Whether the screen says that the computer is to move, whatever our own game has reached.
    pub fn shows_computers_turn(self) -> bool {
        self.game.quirks().has_computer && self.screen().side_to_move() == Some(Side::B)
    }

    /// The pieces of `side`'s that are shown on another square than the true one: from where, and where.
    pub fn moved_pieces(self, side: Side) -> impl Iterator<Item = (Piece, Square, Square)> + 'a {
        self.game.position().pieces(side).filter_map(move |(piece, from)| {
            let (_, to) = self.screen().placement(side, piece.index)?;
            (to != from).then_some((piece, from, to))
        })
    }

    pub fn has_moved(self, side: Side) -> bool {
        self.moved_pieces(side).next().is_some()
    }

    /// Whether the screen shows a move of the computer's that our game lacks, however wrong it is.
    pub fn has_computer_moved(self) -> bool {
        let away = self.game.position().pieces(Side::B).filter(|(piece, square)| {
            self.screen().placement(Side::B, piece.index).is_none_or(|(_, shown)| shown != *square)
        });
        self.game.quirks().has_computer && away.count() == 1
    }

    /// Whether the screen shows that the turn in hand is over.
    pub fn has_turn_passed(self) -> bool {
        let waiting = self.mover().other();
        self.screen().side_to_move() == Some(waiting)
            || self.screen().has_ended()
            || (self.game.quirks().has_computer && self.has_moved(waiting))
    }

    /// Whether the program asks for part of a move again, with no sign of a new turn.
    pub fn is_still_asking(self) -> bool {
        match self.topic() {
            Topic::Row | Topic::Column => true,
            Topic::Piece => {
                !self.screen().shows_position()
                    && self.screen().side_to_move() != Some(self.mover().other())
            }
            _ => false,
        }
    }

    /// Whether the program asks where the same side goes next.
    pub fn wants_a_hop(self) -> bool {
        let shows_same_turn =
            self.screen().side_to_move() == Some(self.mover()) && !self.has_turn_passed();
        self.is_still_asking() || (self.topic() == Topic::Piece && shows_same_turn)
    }

    /// The answers for going on and for stopping, if the program asks whether to jump again.
    pub fn jump_choice(self) -> Option<Choice> {
        let (yes, no) = self.choice()?;
        // In the middle of a turn, an offer to skip can only be about the second jump.
        let is_about_the_jump = self.game.rules().skip == Skip::Off
            || self.screen().side_to_move() == Some(self.mover());
        match self.topic() {
            Topic::JumpAgain => Some((yes, no)),
            _ if self.has_turn_passed() => None,
            Topic::Unknown | Topic::Continue => Some((yes, no)),
            Topic::Skip if is_about_the_jump => Some((no, yes)),
            _ => None,
        }
    }

    /// The jumps that are listed for the piece that has made `play`, other than those straight back.
    pub fn listed_after(self, play: Move) -> impl Iterator<Item = (Piece, Square)> + 'a {
        let (mover, back) = ((self.mover(), play.piece), self.game.ways_back(play));
        self.screen()
            .listed()
            .filter(move |(piece, to)| (piece.side, piece.index) == mover && !back.contains(to))
    }

    /// Whether a question on jumping may be about the computer's move, and not about ours.
    pub fn may_be_computers_hop(self) -> bool {
        self.game.quirks().has_computer
            && self.game.rules().multi_jump != MultiJump::Off
            && (self.shows_computers_turn() || self.computer_may_have_jumped())
    }

    fn computer_may_have_jumped(self) -> bool {
        let may_have_moved =
            self.game.turn_in_hand().is_some() || self.game.may_be_computers_turn();
        if !may_have_moved
            || self.screen().error.is_some()
            || self.screen().side_to_move().is_some()
        {
            return false;
        }
        let position = self.game.after_turn_in_hand().with_next(Side::B);
        self.game.rules().moves(&position).into_iter().any(|play| {
            play.hop_count() > 1
                || (play.kind == MoveKind::Jump && self.game.can_go_backwards(&position, play))
        })
    }

    /// Whether the program may be asking us where the computer jumps next, which ends a game.
    pub fn asks_for_computers_hop(self) -> bool {
        self.is_still_asking() && self.may_be_computers_hop()
    }
}
