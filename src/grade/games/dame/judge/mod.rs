//! Holds a transcript to the rules. It starts no program, and types nothing.
//!
//! The [`Judge`] plays the true game beside the transcript. A fault that play can go on from is
//! noted in its evidence, and any other is a [`Halt`]. `start` judges how the game begins,
//! `position` each board, `computer` its replies, `turn` each list of moves and the ending, `result`
//! scores in a student's own words, `answers` what is accepted and refused, and `jumps` the questions
//! within a multi-jump.

mod answers;
mod computer;
mod jumps;
mod position;
mod result;
mod start;
#[cfg(test)]
mod tests;
mod turn;

use jumps::ForbiddenJump;

use super::concerns::Concern;
use super::fault::{Evidence, Failure, Fault, Halt};
use super::game::TrueGame;
use super::transcript::{Seen, Step, Transcript};
use super::view::View;
use crate::games::draughts::rules::Move;
use crate::grade::dialogue::Instead;
use crate::grade::marking::Repro;

/// The judgement of one run, as far as its transcript has been read.
pub struct Judge {
    game: TrueGame,
    evidence: Evidence,
    /// The concerns of the step in hand, which a failure is charged to.
    at_work: Vec<Concern>,
    /// The lines typed since the start was loaded, once it has been.
    keys: Option<Vec<String>>,
    /// The last board that was drawn disagreed with the piece lists.
    is_drawn_wrongly: bool,
    /// The one that has been agreed to since the last position was shown.
    forbidden_jump: Option<ForbiddenJump>,
    /// Another run can be had, if the wrong side begins in this one.
    may_restart: bool,
    entries_read: usize,
}

impl Judge {
    pub fn new(game: TrueGame, may_restart: bool) -> Self {
        Self {
            game,
            evidence: Evidence::default(),
            at_work: Vec::new(),
            keys: None,
            is_drawn_wrongly: false,
            forbidden_jump: None,
            may_restart,
            entries_read: 0,
        }
    }

    /// Judges the entries that it has not read yet, up to the first that the game cannot go on from.
    pub fn read(&mut self, transcript: &Transcript) -> Result<(), Halt> {
        while let Some(entry) = transcript.entries().get(self.entries_read) {
            self.entries_read += 1;
            if let Some(keys) = &mut self.keys {
                keys.extend_from_slice(&entry.typed);
            }
            match self.judge(&entry.step, &entry.seen) {
                Err(Halt::Failed(_)) if self.is_excused(&entry.seen) => {
                    return Err(Halt::OffScript);
                }
                result => result?,
            }
        }
        Ok(())
    }

    pub fn game(&self) -> &TrueGame {
        &self.game
    }

    /// The most particular concern of the step in hand.
    pub fn concern_at_work(&self) -> Option<Concern> {
        self.at_work.iter().copied().max()
    }

    pub fn may_restart(&self) -> bool {
        self.may_restart
    }

    pub fn evidence(&mut self) -> &mut Evidence {
        &mut self.evidence
    }

    /// How to come to this point of the game and then type `more`, if the start has been loaded.
    pub fn repro(&self, more: &[String]) -> Option<Repro> {
        Some(self.game.repro([self.keys.as_deref()?, more].concat()))
    }

    fn judge(&mut self, step: &Step, seen: &Seen) -> Result<(), Halt> {
        match *step {
            Step::Loaded => start::loaded(self),
            Step::CouldNotLoad { has_agreed } => {
                return Err(start::could_not_load(self, seen, has_agreed));
            }
            Step::AwaitedPosition { is_offering } => {
                if let Some(jump) = self.forbidden_jump.take_if(|_| seen.screen().shows_position())
                {
                    jump.check_not_made(self, seen)?;
                }
                position::awaited(self, seen, is_offering)?
            }
            Step::AwaitedQuestion { is_offering } => turn::awaited(self, seen, is_offering)?,
            Step::Began(ref turn) => self.game.begin(turn.clone()),
            Step::AskedToSkip(ref key) => answers::skip(self, seen, key)?,
            Step::Mistook(ref answer) => answers::mistake(self, seen, answer)?,
            Step::NamedPiece(play) => {
                self.at_work = vec![Concern::Moves];
                return Err(answers::refused(self, seen, play));
            }
            Step::Landed { play, hops, was_asked } => {
                answers::landing(self, seen, play, hops, was_asked)?
            }
            Step::Paused { so_far, landing } => jumps::pause(self, seen, so_far, landing)?,
            Step::AgreedToJump(so_far) => jumps::check_listing(self, seen, so_far)?,
            Step::AgreedToJumpTooFar(play) => {
                self.forbidden_jump = ForbiddenJump::after(self, seen, play)
            }
            Step::SteppedOn { so_far, step } => jumps::step(self, seen, so_far, step)?,
            Step::StoppedJumping(play) => jumps::stop(self, seen, play)?,
            Step::Crowned(play) => answers::crowning(self, seen, play)?,
            Step::Replaced(victim) => answers::victim(self, seen, victim)?,
            Step::Moved(play) => self.advance(play),
            Step::TypedKey(ref key, role) => answers::key(self, seen, key, role)?,
            Step::CouldNotType(ref key) => return Err(answers::no_question(self, seen, key)),
            Step::AwaitedReply => {
                self.at_work = vec![Concern::Moves];
                self.check_alive(seen)?;
            }
            Step::Saved => position::after_saving(self, seen)?,
        }
        Ok(())
    }

    fn view<'a>(&'a self, seen: &'a Seen) -> View<'a> {
        View { game: &self.game, seen }
    }

    fn advance(&mut self, play: Move) {
        self.at_work = self.game.concerns_of(play);
        self.game.advance(play);
    }

    /// `fault`, charged to the concerns at work, with the game so far as its example.
    fn failure(&self, seen: &Seen, fault: Fault) -> Failure {
        let script = self.game.script();
        let is_in_play = seen.screen().shows_position() || !script.turns.is_empty();
        Failure::new(fault, self.at_work.iter().copied())
            .with_repro(self.repro(&[]))
            .with_script(is_in_play.then(|| script.clone()))
    }

    /// Keeps a failure that play can go on from.
    fn note(&mut self, seen: &Seen, failure: Failure) {
        if !self.is_excused(seen) {
            self.evidence.failed(failure);
        }
    }

    /// No exercise says how a computer takes its second jump, so nothing counts once it asks us.
    fn is_excused(&self, seen: &Seen) -> bool {
        self.view(seen).asks_for_computers_hop()
    }

    /// Fails if the program has crashed or passed a limit.
    fn check_alive(&self, seen: &Seen) -> Result<(), Halt> {
        match seen.stop() {
            Some(stop) => Err(self.failure(seen, Fault::Stops(stop.clone())).into()),
            None => Ok(()),
        }
    }

    /// The program has stopped, or does something other than what was `wanted`.
    fn unexpected(&self, seen: &Seen, wanted: &str) -> Halt {
        if let Err(stopped) = self.check_alive(seen) {
            return stopped;
        }
        let unexpected = seen.unexpected(wanted);
        if let Instead::AsksUnknown(_) = unexpected.instead() {
            return Halt::Unsure(None, unexpected.into());
        }
        self.failure(seen, Fault::Unexpected(unexpected)).showing(seen.reply()).into()
    }
}
