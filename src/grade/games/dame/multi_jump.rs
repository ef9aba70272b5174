//! Types a move's landings, of which a multi-jump has several, with the questions between them.

use super::concerns::{self, Concern};
use super::coverage::onward;
use super::run::{Checked, RuleFailure, Run, leave, symptom};
use super::script::{Mistake, Turn};
use super::topics::{self, Topic};
use super::type_move::words;
use crate::games::draughts::rules::{
    DameMoves, Move, MoveKind, MultiJump, Piece, Position, Rules, Side, Skip, Square,
};

impl Run<'_> {
    /// Types each landing. Returns the move made, which a mistake midway may have cut short.
    pub fn hop_by_hop(&mut self, turn: &Turn) -> Checked<Move> {
        let (play, name) = (turn.play, self.mover(turn.play));
        let landings: Vec<Square> =
            if self.is_listed_whole(play) { vec![play.to] } else { play.landings().collect() };
        for (hops, &landing) in landings.iter().enumerate() {
            if hops > 0 {
                let so_far = play.shortened(hops);
                self.go_on(so_far, landing)?;
                if !self.wants_a_hop() {
                    // It has made the only jump there is by itself.
                    continue;
                }
                for mistake in turn.mistakes.iter().filter(|_| hops == 1) {
                    let Mistake::Onward(step) = mistake else {
                        continue;
                    };
                    self.offer(name, &words(*step));
                    if !self.is_refusing_midway(so_far, *step)? {
                        return Ok(so_far);
                    }
                }
            }
            let may_go_on =
                play.kind == MoveKind::Jump && self.game.rules.multi_jump != MultiJump::Off;
            let is_answered = self.offer(name, &words(landing));
            let may_take = play.takes.is_some() && self.topic() == Topic::Piece;
            if !is_answered
                || (self.is_still_asking()
                    && !((may_go_on || may_take) && self.screen.error.is_none()))
            {
                return Err(self.refused(play));
            }
        }
        if play.kind == MoveKind::Jump
            && self.game.rules.multi_jump != MultiJump::Off
            && play.takes.is_none()
        {
            self.stop_jumping(play)?;
        }
        Ok(play)
    }

    /// Whether the list names `play` by its last landing, which no other move of the piece begins with.
    pub fn is_listed_whole(&self, play: Move) -> bool {
        let begins_there =
            |legal: &Move| legal.piece == play.piece && legal.shortened(1).to == play.to;
        self.screen.lists(play.piece, play.to) && !self.game.legal_moves().iter().any(begins_there)
    }

    fn after(&self, play: Move) -> Position {
        self.game.rules.after(&self.game.position, play)
    }

    /// The position after `so_far`, from which the same side may jump on.
    fn midway(&self, so_far: Move) -> Position {
        self.after(so_far).with_next(self.game.position.next)
    }

    /// Whether a question on jumping may be about the computer's move, and not about ours.
    fn may_be_computers_hop(&self) -> bool {
        let rules = self.game.rules;
        let typing = self.game.script.turns.get(self.game.history.len());
        let position = typing.map_or(self.game.position, |turn| self.after(turn.play));
        let goes_on = |play: &Move| {
            let may_go_back = rules.dame != DameMoves::Forward && position.has_dame_on(play.from);
            play.hop_count() > 1 || (play.kind == MoveKind::Jump && may_go_back)
        };
        let may_have_jumped = || {
            (typing.is_some() || self.may_be_computers_turn())
                && self.screen.error.is_none()
                && self.screen.side_to_move().is_none()
                && (rules.moves(&position.with_next(Side::B)).iter()).any(goes_on)
        };
        self.setting.habits.has_computer
            && rules.multi_jump != MultiJump::Off
            && (self.shows_computers_turn() || may_have_jumped())
    }

    /// Whether the program may be asking us where the computer jumps next, which ends a game.
    pub fn asks_for_computers_hop(&self) -> bool {
        self.is_still_asking() && self.may_be_computers_hop()
    }

    /// The program offers another jump after `play`, which a wrong result of that would explain, as
    /// would a wrong idea of which jumps there are.
    fn goes_too_far(&self, play: Move, message: String) -> Box<RuleFailure> {
        let midway = self.midway(play);
        let over = |(down, right): (i64, i64)| {
            midway.piece_at(play.to.shifted(down, right)?)?;
            let to = play.to.shifted(2 * down, 2 * right)?;
            let jump = || concerns::of_square(&self.game.rules, &midway, play.piece, to, None);
            midway.piece_at(to).is_none().then(jump)
        };
        let jumps = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(over);
        // A computer that makes no reply leaves the turn with us, too.
        let result = [self.concerns_of(play), vec![Concern::Computer]].concat();
        self.fail(symptom::EXTRA, message)
            .about(&[Concern::JumpAgainLimit])
            .or_due_to(symptom::POSITION, [result])
            .or_due_to(symptom::EXTRA, jumps)
    }

    /// The answers for going on and for stopping, if the program asks whether to jump again.
    pub fn jump_choice(&self) -> Option<(String, String)> {
        let is_same_turn = !self.has_turn_passed();
        let is_vague = matches!(self.topic(), Topic::Unknown | Topic::Continue)
            || (self.topic() == Topic::Skip
                && (self.game.rules.skip == Skip::Off
                    || self.screen.side_to_move() == Some(self.game.position.next)));
        let (yes, no) = self
            .choice()
            .filter(|_| self.topic() == Topic::JumpAgain || (is_vague && is_same_turn))?;
        Some(if self.topic() == Topic::Skip { (no, yes) } else { (yes, no) })
    }

    /// Whether the program asks where the same side goes next.
    pub fn wants_a_hop(&self) -> bool {
        self.is_still_asking()
            || (self.topic() == Topic::Piece
                && self.screen.side_to_move() == Some(self.game.position.next)
                && !self.has_turn_passed())
    }

    /// Says `yes` to jumping again, and no to skipping, which a program may offer before every hop.
    pub fn agree_to_jump(&mut self, yes: &str) {
        self.say(yes);
        if let (Topic::Skip, false, Some((_, no))) =
            (self.topic(), self.has_turn_passed(), self.choice())
        {
            _ = self.say_aside(&no);
        }
    }

    fn concerns_of_hop(&self, so_far: Move, landing: Square) -> Vec<Concern> {
        let (midway, kind) = (self.midway(so_far), Some(MoveKind::Jump));
        let mut concerns =
            concerns::of_square(&self.game.rules, &midway, so_far.piece, landing, kind);
        concerns.push(Concern::JumpAgain);
        concerns
    }

    fn go_on(&mut self, so_far: Move, landing: Square) -> Checked {
        // A crash here may as well be the first jump's.
        self.at_work = self.concerns_of(so_far);
        self.at_work.retain(|concern| *concern != Concern::JumpAgainStop);
        self.at_work.push(Concern::JumpAgain);
        self.check_alive()?;
        // The next jump may be lacking wherever it is tried.
        self.at_work = self.concerns_of_hop(so_far, landing);
        self.check_midway_listing(so_far)?;
        if let Some((yes, _)) = self.jump_choice() {
            self.agree_to_jump(&yes);
            return self.check_midway_listing(so_far);
        }
        if self.wants_a_hop() {
            return Ok(());
        }
        if self.talk.is_waiting() && !self.screen.shows_position() && self.topic() == Topic::Unknown
        {
            return Err(self.unexpected("the question of whether to jump again"));
        }
        let message = format!(
            "{} can jump again from {} to {landing}, but the program does not offer that",
            self.mover(so_far),
            so_far.to
        );
        Err(self.fail(symptom::MISSING, message))
    }

    /// What is listed for the piece that makes `play`.
    fn listed_for(&self, play: Move) -> impl Iterator<Item = (Piece, Square)> {
        let mover = (self.game.position.next, play.piece);
        let listed = self.screen.listed();
        let back = self.ways_back(play);
        listed.filter(move |(piece, to)| (piece.side, piece.index) == mover && !back.contains(to))
    }

    /// Where a dame could jump to over the same piece again, which the rules forbid and no exercise does.
    fn ways_back(&self, play: Move) -> Vec<Square> {
        let goes_back = self.setting.is_lenient
            && self.game.rules.dame != DameMoves::Forward
            && self.game.position.has_dame_on(play.from);
        let after = self.after(play);
        play.hops()
            .flat_map(|(from, to)| [(from, to), (to, from)])
            .filter(|(from, to)| {
                goes_back && *from == play.to && after.piece_at(from.halfway_to(*to)).is_some()
            })
            .map(|(_, to)| to)
            .collect()
    }

    fn check_midway_listing(&self, so_far: Move) -> Checked {
        let onward = onward(&self.game.rules, &self.game.position, so_far);
        // A program may list all its side's moves again, but only this piece's jumps can be meant.
        let is_a_jump = |square: Square| {
            square.row().abs_diff(so_far.to.row()) == 2
                && square.column().abs_diff(so_far.to.column()) == 2
        };
        let is_wrong = |square| is_a_jump(square) && onward.iter().all(|legal| legal.to != square);
        match self.listed_for(so_far).find(|(_, square)| is_wrong(*square)) {
            Some((piece, square)) if self.jump_choice().is_some() || self.wants_a_hop() => {
                let from = so_far.to;
                let message =
                    format!("{piece} cannot jump on from {from} to {square}, but that is listed");
                Err(self.goes_too_far(so_far, message))
            }
            _ => Ok(()),
        }
    }

    /// After a step was typed for a second jump: whether the program asks again, or else has ended the move.
    fn is_refusing_midway(&mut self, so_far: Move, step: Square) -> Checked<bool> {
        let at_work = std::mem::replace(&mut self.at_work, vec![Concern::JumpAgainLimit]);
        if let Some((yes, _)) = self.jump_choice().filter(|_| self.screen.error.is_some()) {
            self.agree_to_jump(&yes);
        }
        if self.wants_a_hop()
            && self.screen.listed().all(|(_, square)| square.row().abs_diff(step.row()) != 2)
        {
            self.at_work = at_work;
            return Ok(true);
        }
        self.decline_offers(None)?;
        let stopped = self.after(so_far);
        if self.screen.shows_position()
            && self.screen.differences(&stopped).is_empty()
            && self.game.legal_moves().contains(&so_far)
        {
            return Ok(false);
        }
        self.check_alive()?;
        let message = format!(
            "only a jump may follow a jump, but the program lets {} step on from {} to {step}",
            self.mover(so_far),
            so_far.to
        );
        Err(self.fail(symptom::EXTRA, message))
    }

    fn stop_jumping(&mut self, play: Move) -> Checked {
        let rules = self.game.rules;
        let may_go_on = !onward(&rules, &self.game.position, play).is_empty()
            || !self.ways_back(play).is_empty();
        let only_a_chain_goes_on = !may_go_on
            && !onward(&Rules { multi_jump: MultiJump::Chain, ..rules }, &self.game.position, play)
                .is_empty();
        let name = self.mover(play);
        let lists_too_much = !may_go_on && self.listed_for(play).next().is_some();
        let is_ours = !self.may_be_computers_hop();
        match self.jump_choice() {
            Some((yes, _)) if is_ours && (only_a_chain_goes_on || lists_too_much) => {
                self.agree_to_jump(&yes)
            }
            Some((_, no)) => self.say(&no),
            None if may_go_on && self.wants_a_hop() => {
                self.say(&self.talk.key_for(topics::DECLINE).unwrap_or_default())
            }
            None => {}
        }
        if !self.wants_a_hop() {
            return Ok(());
        }
        if may_go_on && self.setting.habits.forces_jumps {
            return leave(symptom::OFF_SCRIPT);
        }
        let found = if may_go_on {
            self.at_work = vec![Concern::JumpAgainStop];
            let message =
                format!("{name} may stop on {}, but the program makes it jump again", play.to);
            self.fail_showing(symptom::MISSING, message)
        } else {
            let message = format!(
                "the move is over once {name} has landed on {}, but the program asks for another jump",
                play.to
            );
            self.goes_too_far(play, message)
        };
        // It may be asking again because it has refused a later hop, in words that we do not know.
        let later = play.landings().enumerate().skip(1);
        let refused =
            later.map(|(hops, landing)| self.concerns_of_hop(play.shortened(hops), landing));
        Err(found.or_due_to(symptom::MISSING, refused))
    }
}
