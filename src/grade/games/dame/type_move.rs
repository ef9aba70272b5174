//! Types a turn's mistakes and its move, in whatever way the program asks for them.

use rand::seq::IndexedRandom;

use super::concerns::{self, Concern};
use super::mistakes;
use super::run::{Checked, RuleFailure, Run, leave, symptom};
use super::script::{Mistake, Script, Turn, fits_the_list};
use super::topics::Topic;
use crate::games::draughts::dame::notation::moves;
use crate::games::draughts::rules::{Move, MoveKind, Piece, Rules, Square};
use crate::grade::dialogue::prompts;
use crate::search::random_stream;
use crate::text::phrase::quote;

/// A square as its two answers.
pub fn words(square: Square) -> [String; 2] {
    [square.row().to_string(), square.column().to_string()]
}

impl Run<'_> {
    /// Audits the next turn and plays it. Returns `false` once the script or the game is over.
    pub fn follow(&mut self, script: &Script) -> Checked<bool> {
        let ours = self.game.history.len() + usize::from(self.is_computers_turn());
        let skips = script.turns.get(ours).is_some_and(|turn| turn.play.kind == MoveKind::Skip);
        let goes_on = self.await_turn(skips.then_some(Topic::Skip))?;
        let Some(turn) = script.turns.get(self.game.history.len()).filter(|_| goes_on) else {
            return Ok(false);
        };
        let (rules, position) = (self.game.rules, self.game.position);
        let mut turn = turn.clone();
        if !turn.fits(&rules, &position)
            || (turn.play.kind == MoveKind::Skip && (!skips || self.must_teleport()))
        {
            // A choice of the program's has led away from the script.
            self.decline_offers(Some(Topic::Teleport))?;
            let Some(own) = self.improvise(script) else {
                return Ok(false);
            };
            turn = own;
        }
        if turn.play.kind != MoveKind::Skip && !self.is_offered(turn.play) {
            self.game.script.turns.push(turn);
            return leave(symptom::OFF_SCRIPT);
        }
        self.take_turn(&turn)?;
        Ok(true)
    }

    /// A turn to stand in for the script's, with a leaning to the moves that try the most rules.
    fn improvise(&self, script: &Script) -> Option<Turn> {
        let (rules, position) = (self.game.rules, self.game.position);
        let random = &mut random_stream(position.vacant(), 0);
        let weight = |play: &Move| 1 << (2 * self.concerns_of(*play).len());
        let play = *self.moves_to_choose().choose_weighted(random, weight).ok()?;
        if script.turns.iter().all(|turn| turn.mistakes.is_empty()) {
            return Some(play.into());
        }
        // The scripts' first turns have enough of the other mistakes.
        let mut mistakes = mistakes::invent(&rules, &position, play, random);
        mistakes.retain(|mistake| matches!(mistake, Mistake::Onward(_)));
        Some(Turn { mistakes, play })
    }

    /// Makes the listed move that rests on the fewest rules, for a check that is not about moves.
    /// Returns whether there is one.
    pub fn take_a_step(&mut self) -> Checked<bool> {
        let moves = self.moves_to_choose().into_iter();
        let step =
            moves.min_by_key(|play| (self.concerns_of(*play).len(), play.kind == MoveKind::Jump));
        step.map_or(Ok(false), |step| self.take_turn(&step.into()).map(|()| true))
    }

    fn is_offered(&self, play: Move) -> bool {
        self.screen.offered.is_empty()
            || self.screen.lists(play.piece, play.shortened(1).to)
            || self.is_listed_whole(play)
    }

    /// The moves that the program should take, and that leave a position which it can list.
    fn moves_to_choose(&self) -> Vec<Move> {
        let (rules, position) = (self.game.rules, self.game.position);
        let must_jump = rules.must_jump || self.setting.habits.forces_jumps;
        let mut legal = Rules { must_jump, ..rules }.moves(&position);
        legal.retain(|play| {
            play.kind != MoveKind::Skip
                && self.is_offered(*play)
                && fits_the_list(&rules, &rules.after(&position, *play))
        });
        legal
    }

    pub fn take_turn(&mut self, turn: &Turn) -> Checked {
        self.game.script.turns.push(turn.clone());
        let mut play = turn.play;
        if play.kind == MoveKind::Skip {
            self.skip()?;
        } else {
            if let Some(yes) =
                self.acceptance(Topic::Teleport).filter(|_| play.kind == MoveKind::Teleport)
            {
                self.at_work = vec![Concern::Moves, Concern::Teleport];
                self.say_aside(&yes)?;
            }
            turn.mistakes.iter().try_for_each(|mistake| self.mistake(mistake, play))?;
            self.at_work = concerns::of_landing(&self.game.rules, &self.game.position, play, true);
            play = self.hop_by_hop(turn)?;
            self.take(turn, play)?;
        }
        self.advance(play);
        Ok(())
    }

    pub fn mover(&self, play: Move) -> &'static str {
        self.game.position.piece_at(play.from).map_or("", Piece::name)
    }

    /// Types the key that the program names for skipping, or else the usual words in turn.
    /// Returns the first of them.
    pub fn ask_to_skip(&mut self) -> String {
        let named = self.named_key(Topic::Skip);
        let usual = ["skip", "pass", "SKIP", "Skip"].map(String::from);
        let keys = named.map_or(usual.into(), |key| vec![key]);
        for key in &keys {
            self.say(key);
            let asks_again =
                prompts::mentions(self.talk.question_text(), &["sure", "confirm", "really"]);
            if let Some((yes, _)) =
                self.choice().filter(|_| asks_again && !self.screen.shows_position())
            {
                self.say(&yes);
            }
            if !self.is_still_asking() || self.asks_for_computers_hop() {
                break;
            }
        }
        keys[0].clone()
    }

    fn skip(&mut self) -> Checked {
        self.at_work = vec![Concern::SkipOffer];
        let (rules, position) = (self.game.rules, self.game.position);
        let is_not_first = self.game.history.iter().any(|(_, play)| play.kind == MoveKind::Skip);
        let may_be_refused = (self.setting.is_lenient && is_not_first)
            || (self.setting.habits.forces_jumps && rules.can_jump(&position));
        let key = self.ask_to_skip();
        let is_same_turn = self.screen.side_to_move() != Some(position.next.other())
            && self.moved_pieces(position.next.other()).next().is_none();
        let is_refused = self.is_still_asking() || (is_same_turn && self.screen.error.is_some());
        if may_be_refused && (is_refused || (is_same_turn && self.talk.is_waiting())) {
            return leave(symptom::OFF_SCRIPT);
        }
        if is_refused {
            let key = if key.is_empty() { "Enter".to_owned() } else { quote(&key) };
            let message = format!(
                "{} may skip its turn, but the program neither offers that nor takes {key} for it",
                position.next
            );
            return Err(self.fail_showing(symptom::MISSING, message));
        }
        self.setting.pass([Concern::SkipOffer]);
        Ok(())
    }

    /// Whether the program asks for part of a move again, with no sign of a new turn.
    pub fn is_still_asking(&self) -> bool {
        let is_same_turn = !self.screen.shows_position()
            && self.screen.side_to_move() != Some(self.game.position.next.other());
        matches!(self.topic(), Topic::Row | Topic::Column)
            || (self.topic() == Topic::Piece && is_same_turn)
    }

    /// Gives the piece, the row and the column, each at most once, as long as they are asked for.
    /// Returns whether it got beyond the piece.
    pub fn offer(&mut self, piece: &str, [row, column]: &[String; 2]) -> bool {
        if self.topic() == Topic::Piece {
            self.say(piece);
        }
        let mut left = vec![(Topic::Row, row), (Topic::Column, column)];
        while let Some(asked) = left.iter().position(|(topic, _)| *topic == self.topic()) {
            self.say(left.remove(asked).1);
        }
        left.len() < 2
    }

    pub fn refused(&self, play: Move) -> Box<RuleFailure> {
        if !self.is_still_asking() {
            return self
                .unexpected(&format!("the question of which row {} moves to", self.mover(play)));
        }
        let message = format!(
            "{} is legal, but the program refuses it",
            moves::spell(&self.game.position, play)
        );
        self.fail_showing(symptom::MISSING, message)
    }

    /// Names the piece that a new dame replaces.
    fn take(&mut self, turn: &Turn, play: Move) -> Checked {
        let side = self.game.position.next;
        let Some(victim) =
            play.takes.and_then(|index| self.game.position.piece(side.other(), index))
        else {
            return Ok(());
        };
        self.at_work = vec![Concern::Moves, Concern::Replace];
        let is_asked = self.topic() == Topic::Take
            || (matches!(self.topic(), Topic::Piece | Topic::Unknown)
                && !self.has_turn_passed()
                && self.talk.is_waiting());
        self.check_alive()?;
        if !is_asked {
            let message = format!(
                "{} becomes a dame on {}, but the program does not ask which of {}'s pieces it replaces",
                self.mover(play),
                play.to,
                side.other()
            );
            return Err(self.fail(symptom::MISSING, message));
        }
        let asked = self.topic();
        for mistake in &turn.mistakes {
            let Mistake::Take(wrong) = mistake else {
                continue;
            };
            self.say(wrong.name());
            if self.topic() == asked && !self.has_turn_passed() {
                continue;
            }
            let why = if wrong.side == side {
                format!(" (it is {side}'s own)")
            } else {
                " (it is not on the board)".to_owned()
            };
            self.check_refusal(
                &format!("`{wrong}` for the piece to take"),
                &why,
                None,
                &[Topic::Take],
            )?;
        }
        self.say(victim.name());
        if self.topic() == Topic::Take || self.is_still_asking() {
            return Err(self.fail_showing(
                symptom::MISSING,
                format!("the new dame may replace {victim}, but the program refuses that"),
            ));
        }
        Ok(())
    }
}
