//! Types a turn's mistakes and its move, in whatever way the program asks for them.

use rand::seq::IndexedRandom;

use super::{Driver, Halt, Step, Topic, TrueGame, topics};
use crate::games::draughts::rules::{Move, MoveKind, MultiJump, Piece, Rules, Square};
use crate::grade::games::dame::dialect::Parts;
use crate::grade::games::dame::scripts::{
    Mistake, Script, Turn, ends_by_crowning, fits_the_list, mistakes, onward,
};
use crate::grade::games::dame::transcript::WrongAnswer;
use crate::search::random_stream;

/// A square as its two answers.
pub fn words(square: Square) -> [String; 2] {
    [square.row().to_string(), square.column().to_string()]
}

impl Driver<'_> {
    /// Plays all of `script`, and waits for the turn after its last.
    pub fn follow_to_the_end(&mut self, script: &Script) -> Result<(), Halt> {
        while self.follow(script)? {}
        Ok(())
    }

    /// Waits for the next turn and plays it. Returns `false` once the script or the game is over.
    pub fn follow(&mut self, script: &Script) -> Result<bool, Halt> {
        let ours = script.turns.get(self.game().plies_at_our_turn());
        let means_to_skip = ours.is_some_and(|turn| turn.play.kind == MoveKind::Skip);
        if !self.await_turn(means_to_skip.then_some(Topic::Skip))? {
            return Ok(false);
        }
        let game = self.game();
        let Some(mut turn) = script.turns.get(game.history().len()).cloned() else {
            return Ok(false);
        };
        let has_missed_its_skip =
            turn.play.kind == MoveKind::Skip && (!means_to_skip || game.must_teleport());
        if has_missed_its_skip || !turn.fits(&game.rules(), game.position()) {
            // A choice of the program's has led away from the script.
            self.decline_all_but(&[Topic::Teleport])?;
            let Some(own) = improvise(self.game(), script) else {
                return Ok(false);
            };
            turn = own;
        }
        if turn.play.kind != MoveKind::Skip && !is_offered(self.game(), turn.play) {
            self.record(Step::Began(turn))?;
            return Err(Halt::OffScript);
        }
        self.take_turn(&turn)?;
        Ok(true)
    }

    /// Makes the listed move that rests on the fewest rules, for a check that is not about moves.
    /// Returns whether there is one.
    pub fn take_a_step(&mut self) -> Result<bool, Halt> {
        let moves = moves_to_choose(self.game()).into_iter();
        let Some(step) = moves
            .min_by_key(|play| (self.game().concerns_of(*play).len(), play.kind == MoveKind::Jump))
        else {
            return Ok(false);
        };
        self.take_turn(&step.into())?;
        Ok(true)
    }

    pub fn take_turn(&mut self, turn: &Turn) -> Result<(), Halt> {
        self.record(Step::Began(turn.clone()))?;
        if turn.play.kind == MoveKind::Skip {
            let key = self.ask_to_skip();
            self.record(Step::AskedToSkip(key))?;
            return self.record(Step::Moved(turn.play));
        }
        if turn.play.kind == MoveKind::Teleport
            && let Some(yes) = self.view().acceptance(Topic::Teleport)
        {
            self.say_aside(&yes)?;
        }
        for mistake in &turn.mistakes {
            self.make_mistake(mistake, turn.play)?;
        }
        let made = self.hop_by_hop(turn)?;
        self.name_victim(turn, made)?;
        self.record(Step::Moved(made))
    }

    /// Gives the piece, the row and the column, each at most once, as long as they are asked for.
    /// Returns whether it got beyond the piece.
    pub fn type_move(&mut self, piece: &str, square: &[String; 2]) -> bool {
        let layout = self.seen().screen().dialect().layout();
        let parts = Parts::spelled(layout, piece, square, self.place_in_list(piece, square));
        let (mut last, mut has_row, mut has_column) = (None, false, false);
        while let Some(form) = self.view().form() {
            let is_given = (form.has_row() && has_row) || (form.has_column() && has_column);
            if is_given || (form.topic() == Topic::Piece && last.is_some()) {
                break;
            }
            self.say(&form.fill(&parts));
            (last, has_row, has_column) =
                (Some(form), has_row || form.has_row(), has_column || form.has_column());
        }
        let asks_the_last_again = last.is_some_and(|last| {
            last.has_row() != last.has_column() && self.view().form() == Some(last)
        });
        self.has_half_a_square =
            asks_the_last_again && (self.has_half_a_square || (has_row && has_column));
        has_row || has_column
    }

    /// Where a move stands in the latest list of moves, for a program that takes it by its number.
    fn place_in_list(&self, piece: &str, square: &[String; 2]) -> Option<usize> {
        let on_screen = Vec::from_iter(self.seen().screen().entries().cloned());
        let entries = if on_screen.is_empty() { self.game().listed() } else { &on_screen };
        entries.iter().position(|entry| {
            entry.name == piece && [entry.row, entry.column].map(|it| it.to_string()) == *square
        })
    }

    /// Types a wrong piece or square before `play`, if the program is at a question where it is one.
    pub fn make_mistake(&mut self, mistake: &Mistake, play: Move) -> Result<(), Halt> {
        let name = self.game().mover(play);
        match mistake {
            // A move that is wrongly listed has been noted, and is no second fault for being taken.
            _ if is_listed(self.game(), mistake, name) => Ok(()),
            Mistake::Piece(word) if self.has_a_use_for(word) => Ok(()),
            Mistake::Piece(word) if self.topic() == Topic::Piece => {
                // Some programs ask for all three answers before they judge any.
                self.type_move(word, &words(play.shortened(1).to));
                self.await_refusal(WrongAnswer::Piece(word.clone()))
            }
            Mistake::Square(square) if !self.has_half_a_square => {
                if !self.type_move(name, square) {
                    return self.record(Step::NamedPiece(play));
                }
                self.await_refusal(WrongAnswer::Square {
                    name,
                    piece: play.piece,
                    square: square.clone(),
                })?;
                self.drop_half_a_square(square, play)
            }
            _ => Ok(()),
        }
    }

    fn has_a_use_for(&self, word: &str) -> bool {
        self.seen().screen().dialect().has_use_for(word)
            || (word.is_empty() && self.seen().offers_enter_for(&["to", "for"]))
    }

    /// Has the program let go of the half of a `wrong` square that it has kept, unless `play` has it too.
    fn drop_half_a_square(&mut self, wrong: &[String; 2], play: Move) -> Result<(), Halt> {
        let kept = usize::from(self.topic() == Topic::Row);
        if !self.has_half_a_square || wrong[kept] == words(play.shortened(1).to)[kept] {
            return Ok(());
        }
        // A square whose row is its column is a light one, to which no piece can go.
        let asked = self.view().form();
        self.say(&self.seen().screen().dialect().layout().spell_line(&wrong[kept]));
        self.has_half_a_square = self.view().form() == asked;
        self.decline_offers()?;
        if self.has_half_a_square { Err(Halt::OffScript) } else { Ok(()) }
    }

    pub(super) fn await_refusal(&mut self, answer: WrongAnswer) -> Result<(), Halt> {
        self.decline_offers()?;
        self.record(Step::Mistook(answer))
    }

    /// Types each landing. Returns the move made, which a mistake midway may have cut short.
    fn hop_by_hop(&mut self, turn: &Turn) -> Result<Move, Halt> {
        let (play, name) = (turn.play, self.game().mover(turn.play));
        let landings =
            if self.game().lists_whole(play) { vec![play.to] } else { play.landings().collect() };
        for (hops, &landing) in landings.iter().enumerate() {
            if hops > 0 {
                let so_far = play.shortened(hops);
                self.jump_on(so_far, landing)?;
                if !self.view().wants_a_hop() {
                    // It has jumped by itself, which is our jump only if there is no other.
                    let (rules, position) = (self.game().rules(), self.game().position());
                    if onward(&rules, position, so_far).len() > 1 {
                        return Err(Halt::OffScript);
                    }
                    continue;
                }
                if hops == 1 && self.ends_move_at_a_step(turn, so_far)? {
                    return Ok(so_far);
                }
            }
            let was_asked = self.type_move(name, &words(landing));
            self.record(Step::Landed { play, hops, was_asked })?;
        }
        if play.kind == MoveKind::Jump
            && self.game().rules().multi_jump != MultiJump::Off
            && play.takes.is_none()
        {
            self.stop_jumping(play)?;
        }
        Ok(play)
    }

    fn jump_on(&mut self, so_far: Move, landing: Square) -> Result<(), Halt> {
        self.record(Step::Paused { so_far, landing })?;
        if self.agree_to_jump() {
            self.record(Step::AgreedToJump(so_far))?;
        }
        Ok(())
    }

    /// Says yes to jumping again, if that is the question, and no to skipping, which a program may offer
    /// before every hop. Returns whether it was the question.
    pub fn agree_to_jump(&mut self) -> bool {
        let Some((yes, no)) = self.view().jump_choice() else {
            return false;
        };
        self.agree(&yes, &no);
        if self.topic() == Topic::Skip
            && !self.view().has_turn_passed()
            && let Some((_, no)) = self.view().choice()
        {
            // The first aside after a move is never one too many.
            let _ = self.say_aside(&no);
        }
        true
    }

    /// Types the turn's steps in place of a second jump. Returns whether the program has ended the
    /// move at one, which is as fair as asking again.
    fn ends_move_at_a_step(&mut self, turn: &Turn, so_far: Move) -> Result<bool, Halt> {
        for mistake in &turn.mistakes {
            let &Mistake::Onward(step) = mistake else { continue };
            self.type_move(self.game().mover(so_far), &words(step));
            if self.seen().screen().error.is_some() {
                self.agree_to_jump();
            }
            // A program that has taken the step may list jumps from there.
            let lists_jumps_from_there =
                self.seen().screen().listed().any(|(_, to)| to.row().abs_diff(step.row()) == 2);
            if !self.view().wants_a_hop() || lists_jumps_from_there {
                self.decline_offers()?;
                self.record(Step::SteppedOn { so_far, step })?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Turns down a jump that may follow `play`. One that may not is agreed to, to see whether the
    /// program means it.
    fn stop_jumping(&mut self, play: Move) -> Result<(), Halt> {
        let (view, game) = (self.view(), self.game());
        let may_jump_on = game.may_jump_on(play);
        let chain = Rules { multi_jump: MultiJump::Chain, ..game.rules() };
        let is_tempted = !may_jump_on
            && (game.can_jump_on(&chain, play)
                || ends_by_crowning(&chain, game.position(), play)
                || view.listed_after(play).next().is_some());
        match view.jump_choice() {
            Some((_, no)) if is_tempted && !view.may_be_computers_hop() => {
                self.agree_to_jump_too_far(play, &no)?
            }
            Some((_, no)) => self.say(&no),
            None if may_jump_on && view.wants_a_hop() => {
                self.say(&self.seen().key_for(topics::DECLINE).unwrap_or_default())
            }
            None => {}
        }
        self.record(Step::StoppedJumping(play))
    }

    /// Says yes once to a jump after `play`, and `no` if the same question then comes again.
    fn agree_to_jump_too_far(&mut self, play: Move, no: &str) -> Result<(), Halt> {
        let asked = self.seen().screen().asked().clone();
        self.agree_to_jump();
        let is_asked_again =
            self.seen().is_waiting() && self.seen().screen().asked().may_be(&asked);
        self.record(Step::AgreedToJumpTooFar(play))?;
        if is_asked_again && !self.view().may_be_computers_hop() && !self.view().has_turn_passed() {
            self.say(no);
        }
        Ok(())
    }

    /// Names the piece that a new dame replaces, if `made` replaces one.
    fn name_victim(&mut self, turn: &Turn, made: Move) -> Result<(), Halt> {
        let position = *self.game().position();
        let Some(victim) =
            made.takes.and_then(|index| position.piece(position.next.other(), index))
        else {
            return Ok(());
        };
        self.record(Step::Crowned(made))?;
        let asked = self.topic();
        for mistake in &turn.mistakes {
            let &Mistake::Take(piece) = mistake else { continue };
            self.say_piece(piece);
            if self.topic() != asked || self.view().has_turn_passed() {
                self.await_refusal(WrongAnswer::Victim {
                    piece,
                    is_own: piece.side == position.next,
                })?;
            }
        }
        self.say_piece(victim);
        self.record(Step::Replaced(victim))
    }

    fn say_piece(&mut self, piece: Piece) {
        self.say(&self.seen().screen().dialect().layout().spell_piece(piece.name()));
    }
}

/// A program that lists no moves is taken to offer them all.
fn is_offered(game: &TrueGame, play: Move) -> bool {
    game.listed().is_empty()
        || game.lists(play.piece, play.shortened(1).to)
        || game.lists_whole(play)
}

/// Whether the program's list has what `mistake` would type, in a turn of the piece called `name`.
fn is_listed(game: &TrueGame, mistake: &Mistake, name: &str) -> bool {
    game.listed().iter().any(|entry| match mistake {
        Mistake::Piece(word) => entry.name.eq_ignore_ascii_case(word),
        Mistake::Square(square) => {
            entry.name == name
                && [entry.row, entry.column].map(|number| number.to_string()) == *square
        }
        Mistake::Onward(_) | Mistake::Take(_) => false,
    })
}

/// The moves that the program should take, and that leave a position which it can list.
fn moves_to_choose(game: &TrueGame) -> Vec<Move> {
    let rules = game.rules();
    let must_jump = rules.must_jump || game.quirks().forces_jumps;
    let mut moves = Rules { must_jump, ..rules }.moves(game.position());
    moves.retain(|play| {
        play.kind != MoveKind::Skip
            && is_offered(game, *play)
            && fits_the_list(&rules, &game.after(*play))
    });
    moves
}

/// A turn to stand in for the script's, with a leaning to the moves that try the most rules.
fn improvise(game: &TrueGame, script: &Script) -> Option<Turn> {
    let random = &mut random_stream(game.position().vacant(), 0);
    let moves = moves_to_choose(game);
    let play =
        *moves.choose_weighted(random, |play| 1 << (2 * game.concerns_of(*play).len())).ok()?;
    if script.turns.iter().all(|turn| turn.mistakes.is_empty()) {
        return Some(play.into());
    }
    // The scripts' first turns have enough of the other mistakes.
    let mut mistakes = mistakes::invent(&game.rules(), game.position(), play, random);
    mistakes.retain(|mistake| matches!(mistake, Mistake::Onward(_)));
    Some(Turn { mistakes, play })
}
