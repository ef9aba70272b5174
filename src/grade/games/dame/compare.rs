//! Holds the position that a program shows to the true one, and finds the rule that a difference is about.

use super::concerns::{self, Concern};
use super::run::{Checked, Run, leave, symptom};
use super::topics::Topic;
use crate::games::draughts::dame::notation::moves;
use crate::games::draughts::rules::{Move, MoveKind, Piece, Position, Side, Square};
use crate::text::phrase::all_of;

impl Run<'_> {
    /// Audits the moves made since the last position was shown. A program that `is_offering`
    /// something may not have let the computer reply yet.
    pub fn check_position(&mut self, is_offering: bool) -> Checked {
        let has_not_moved = self.moved_pieces(Side::B).next().is_none();
        if self.is_computers_turn()
            && self.must_teleport()
            && has_not_moved
            && self.setting.is_lenient
        {
            // No exercise asks the computer to teleport.
            return leave(symptom::OFF_SCRIPT);
        }
        let is_paused = (is_offering || self.talk.stop().is_some()) && has_not_moved;
        if self.is_computers_turn()
            && (self.game.rules.can_move(&self.game.position) || !has_not_moved)
            && !is_paused
            && let Some(play) = self.computers_move()?
        {
            self.advance(play);
        }
        let moves = self.game.history[self.game.audited..].to_vec();
        let lead = self.when_shown();
        let (position, counted) =
            (self.game.position, self.screen.with_counters(&self.game.position));
        let mut differences = self.screen.differences(&counted);
        if let Some(shown) = self
            .screen
            .next_player()
            .filter(|shown| *shown != position.next && !self.is_computers_turn())
        {
            differences.insert(
                0,
                format!("it is {}'s turn, but the next player is shown as {shown}", position.next),
            );
        }
        if !differences.is_empty() {
            let blamed = self.blame(&moves);
            differences.truncate(2);
            let twin = blamed.and_then(|(before, play)| self.illegal_twin(before, *play));
            // A jump that was listed only by its last landing may not have been listed at all.
            let unlisted = blamed
                .filter(|(_, play)| play.hop_count() > 1)
                .filter(|(_, play)| !self.screen.lists(play.piece, play.shortened(1).to))
                .map(|(before, play)| concerns::of_landing(&self.game.rules, before, *play, true));
            return Err(self
                .fail(symptom::POSITION, lead + &differences.join("; "))
                .or_due_to(symptom::EXTRA, twin)
                .or_due_to(symptom::MISSING, unlisted));
        }
        let rules = self.game.rules;
        let mut right: Vec<Concern> = moves
            .iter()
            .flat_map(|(before, play)| concerns::of_move(&rules, before, *play))
            .collect();
        if self.game.history.is_empty() {
            right.clone_from(&self.at_work);
        }
        let is_computers =
            |(before, _): &(Position, Move)| self.setting.habits.computer_moves_in(before);
        self.setting.pass(
            concerns::with_limits(right.clone())
                .into_iter()
                .chain(moves.iter().any(is_computers).then_some(Concern::Computer)),
        );
        self.game.audited = self.game.history.len();

        if !self.fair_counters(&moves).contains(&counted) {
            let message = format!("{lead}{}", self.screen.differences(&position).join("; "));
            // Taking a piece has a bearing on the count of dames alone.
            let mut concerns = right.clone();
            concerns.retain(|concern| {
                counted.dames_made != position.dames_made || !concern.is_about_taking()
            });
            self.setting.note(self.fail(symptom::COUNTER, message).about(&concerns));
        }
        self.game.position = counted;
        let was_drawn_wrongly = std::mem::take(&mut self.screen.is_drawn_wrongly);
        if let Err(fault) = self.screen.check_board(&counted) {
            self.screen.is_drawn_wrongly = true;
            let mut concerns = if moves.is_empty() { vec![Concern::Moves] } else { right };
            // It may have taken a piece of its own off the board.
            let has_jumped = moves.iter().any(|(_, play)| play.kind == MoveKind::Jump);
            concerns.extend((rules.capture && has_jumped).then_some(Concern::Capture));
            if !was_drawn_wrongly {
                self.setting
                    .note(self.fail(symptom::BOARD, lead + fault.message()).about(&concerns));
                // The skeleton finds its moves on the board that it draws, which this move has spoilt.
                if !moves.is_empty() {
                    return leave(symptom::OFF_SCRIPT);
                }
            }
        }
        Ok(())
    }

    /// The opening of a message on the position in hand. Against the computer, that follows two moves.
    fn when_shown(&self) -> String {
        let spell = |(before, play): &(Position, Move)| moves::spell(before, *play);
        let (history, habits) = (&self.game.history, self.setting.habits);
        match (&history[self.game.audited..], history.last()) {
            ([.., ours, reply], _) if habits.computer_moves_in(&reply.0) => {
                format!("after {} and the reply {}, ", spell(ours), spell(reply))
            }
            (_, Some(last)) => format!("after {}, ", spell(last)),
            (_, None) => "at the start, ".to_owned(),
        }
    }

    /// The true position under each way of counting `moves` that the rules leave open.
    fn fair_counters(&self, moves: &[(Position, Move)]) -> Vec<Position> {
        let mut fair = vec![self.game.position];
        for (before, play) in moves {
            let (mover, other) = (before.next.index(), before.next.other());
            let dames_taken =
                before.dame_count(other) - self.game.rules.after(before, *play).dame_count(other);
            for mut position in fair.clone() {
                position.moves_made[mover] += play.hop_count() as u32 - 1;
                position.moves_made[mover] -=
                    u32::from(play.kind == MoveKind::Teleport && self.setting.is_lenient);
                fair.push(position);
            }
            for mut position in fair.clone().into_iter().filter(|_| self.setting.is_lenient) {
                position.dames_made[other.index()] =
                    position.dames_made[other.index()].saturating_sub(dames_taken);
                fair.push(position);
            }
        }
        fair
    }

    /// Whether the screen is wrong about the piece that was on `square`.
    fn is_misplaced(&self, before: &Position, square: Square) -> bool {
        before.piece_at(square).is_some_and(|Piece { side, index, .. }| {
            let due = self
                .game
                .position
                .piece(side, index)
                .zip(self.game.position.square_of(side, index));
            self.screen.placement(side, index) != due
        })
    }

    /// Narrows the concerns at work to those of the pieces that are out of place after `moves`.
    /// Returns the move that went wrong.
    fn blame<'m>(&mut self, moves: &'m [(Position, Move)]) -> Option<&'m (Position, Move)> {
        let rules = self.game.rules;
        let has_moved = |piece: Piece| {
            moves
                .iter()
                .any(|(before, play)| (before.next, play.piece) == (piece.side, piece.index))
        };
        let lacks_a_bystander = Side::BOTH
            .into_iter()
            .flat_map(|side| self.game.position.pieces(side))
            .any(|(piece, _)| {
                !has_moved(piece) && self.screen.placement(piece.side, piece.index).is_none()
            });
        for (index, (before, play)) in moves.iter().enumerate() {
            let mut concerns = concerns::of_move(&rules, before, *play);
            // If the reply takes the piece, it is the reply that answers for where it is.
            let is_mover_wrong = play.kind != MoveKind::Skip
                && self.game.position.piece(before.next, play.piece).is_some()
                && self.is_misplaced(before, play.from);
            if rules.capture
                && play
                    .jumped()
                    .any(|square| lacks_a_bystander || self.is_misplaced(before, square))
            {
                if !is_mover_wrong {
                    self.setting.pass(concerns::with_limits(
                        concerns
                            .iter()
                            .copied()
                            .filter(|concern| !concern.is_about_taking())
                            .collect(),
                    ));
                }
                concerns.retain(|concern| {
                    concern.is_about_taking()
                        || matches!(concern, Concern::JumpAgain | Concern::DameJump)
                });
                concerns.extend([Concern::Moves, Concern::Capture]);
            } else if is_mover_wrong {
                concerns.retain(|concern| !concern.is_about_taking());
                let square = |position: &Position| position.square_of(before.next, play.piece);
                if concerns.contains(&Concern::NextRow)
                    && self.screen.placement(before.next, play.piece).map(|(_, square)| square)
                        == square(&self.game.position)
                {
                    self.setting.pass(
                        concerns.iter().copied().filter(|concern| *concern >= Concern::NextRow),
                    );
                    concerns.push(Concern::NextRowCrown);
                }
            } else if index + 1 < moves.len() {
                continue;
            }
            self.at_work = concerns;
            return moves.get(index);
        }
        None
    }

    /// The concerns of an illegal move to the same square as `play`, if the program may have made that
    /// instead: because the computer chose it, or because a move of several hops was typed as one.
    fn illegal_twin(&self, before: &Position, play: Move) -> Option<Vec<Concern>> {
        let is_computers = self.setting.habits.computer_moves_in(before);
        let mut twin = concerns::of_square(&self.game.rules, before, play.piece, play.to, None);
        twin.extend(is_computers.then_some(Concern::Computer));
        (is_computers || play.hop_count() > 1).then_some(twin)
    }

    /// The pieces of `side`'s that are shown on another square than the true one, and where.
    pub fn moved_pieces(&self, side: Side) -> impl Iterator<Item = (Piece, Square, Square)> {
        self.game.position.pieces(side).filter_map(move |(piece, from)| {
            let (_, to) = self.screen.placement(side, piece.index)?;
            (to != from).then_some((piece, from, to))
        })
    }

    /// Whether the screen shows a move of the computer's that our game lacks, however wrong it is.
    pub fn has_computer_moved(&self) -> bool {
        let is_away = |(piece, square): &(Piece, Square)| {
            let shown = self.screen.placement(Side::B, piece.index);
            shown.is_none_or(|(_, shown)| shown != *square)
        };
        let away = self.game.position.pieces(Side::B).filter(is_away);
        self.setting.habits.has_computer && away.count() == 1
    }

    /// The move that the computer has made, even with a wrong result. `None` if a's move went wrong.
    fn computers_move(&mut self) -> Checked<Option<Move>> {
        let (rules, position) = (self.game.rules, self.game.position);
        let moved: Vec<_> = self.moved_pieces(Side::B).collect();
        let merit = |play: &Move| {
            let next = rules.after(&position, *play);
            let differences = self.screen.differences(&next).len();
            let shown = self.screen.placement(Side::B, play.piece);
            let shown = shown.map(|(_, square)| square);
            // A new dame may be lost or put in the wrong place, but hardly next to where it came from.
            let is_sent_home = position.promotes(play.from, play.to)
                && (shown == next.square_of(Side::B, play.piece)
                    || shown.is_none_or(|to| play.from.row().abs_diff(to.row()) > 2));
            let is_meant = play.kind != MoveKind::Skip
                && moved.iter().all(|(_, from, _)| *from == play.from)
                && (shown == Some(play.to) || is_sent_home);
            (differences > 0 && !is_meant, differences)
        };
        let is_asked = self.topic() == Topic::Piece && self.screen.side_to_move() == Some(Side::B);
        let mut choices = rules.moves(&position);
        choices.retain(|play| play.kind != MoveKind::Skip || !self.shows_computers_turn());
        let nearest = choices.iter().copied().min_by_key(merit);
        if let Some(play) =
            nearest.filter(|play| !(merit(play).0 || (is_asked && moved.is_empty())))
        {
            return Ok(Some(play));
        }
        if let Some((before, play)) = self.game.history.last()
            && (play.jumped().any(|square| rules.capture && self.is_misplaced(before, square))
                || (play.kind != MoveKind::Skip
                    && self.is_misplaced(before, play.from)
                    && self.screen.placement(Side::A, play.piece).is_some()))
        {
            return Ok(None);
        }
        let (symptom, message) = if is_asked && moved.is_empty() {
            (
                symptom::QUESTION,
                "the program should move for b by itself, but it asks for a move".to_owned(),
            )
        } else if moved.is_empty() {
            (
                symptom::POSITION,
                "b has a legal move, but the program moves no piece of b's".to_owned(),
            )
        } else {
            let deeds =
                moved.iter().map(|(piece, from, to)| format!("{piece} from {from} to {to}"));
            (symptom::EXTRA, format!("the program moves {}, which is no legal move", all_of(deeds)))
        };
        // An illegal move may come from a fault in the list of moves, which is then the one to mend.
        self.at_work = vec![Concern::Moves, Concern::Computer];
        if let [(piece, _, to)] = moved[..] {
            let entry = concerns::of_square(&rules, &position, piece.index, to, None);
            self.at_work.extend(entry);
        }
        let ours = self.game.history.last();
        let has_skipped = ours.is_some_and(|(_, play)| play.kind == MoveKind::Skip);
        self.at_work.extend((has_skipped && moved.is_empty()).then_some(Concern::SkipResult));
        // A list that lacks b's moves leaves b stuck.
        let seems_stuck = (moved.is_empty() && self.screen.has_ended())
            || self.at_work.contains(&Concern::Teleport);
        let lacking = (choices.into_iter())
            .filter(|play| seems_stuck && play.kind != MoveKind::Skip)
            .map(|play| concerns::of_landing(&rules, &position, play, true));
        let ours = ours.map(|(before, play)| concerns::of_move(&rules, before, *play));
        let found = self.fail(symptom, message);
        Err(found.or_due_to(symptom::MISSING, lacking).or_due_to(symptom::POSITION, ours))
    }
}
