//! Types keys at one question of a turn, and says what each has changed.

use super::search::{Goal, Learner};
use super::walk::{Progress, Walk, has_moved};
use super::{MOVES, sample_position};
use crate::games::draughts::dame::console::Snapshot;
use crate::games::draughts::rules::Side;
use crate::grade::dialogue::Doubt;
use crate::grade::games::dame::dialect::{Asked, Dialect, Known, shape};
use crate::grade::games::dame::driver::Topic;
use crate::text::phrase::{key_name, quote};

/// A key may be followed by so many questions of its own, as for a file's name.
const MAX_FOLLOW_UPS: usize = 8;
/// A program that gives b the first move by chance gets so many more runs in which to give it to a.
const MAX_RESTARTS: usize = 10;

/// What has changed by the time that the program next asks for a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    /// A move was made or begun, or the game was left.
    Leaves,
    /// The turn passed, or was counted as a move, with no piece moved.
    PassesTheTurn,
    WritesAFile,
    /// The same side is shown its turn again.
    Redraws,
    Breaks,
    /// It asked questions that are new, and nothing came of them.
    AsksMore,
}

/// One key, as it was tried.
pub struct Tried {
    pub effect: Effect,
    /// The shape of the first line of the reply, without the key itself.
    pub said: String,
    pub doubt: Doubt,
}

/// Where the keys are tried: at a question, once it has been passed so many times.
#[derive(Clone, Copy)]
pub struct Place<'d> {
    pub asked: &'d Asked,
    pub times_passed: usize,
    pub has_computer: bool,
}

/// The trial of any key at one [`Place`].
pub struct KeyTrial<'l, 'a> {
    learner: &'l mut Learner<'a>,
    dialect: &'l Dialect,
    place: Place<'l>,
    /// A run in which the last key changed nothing, and which so can take the next.
    unharmed: Option<Walk<'a>>,
}

impl<'l, 'a> KeyTrial<'l, 'a> {
    pub fn new(learner: &'l mut Learner<'a>, dialect: &'l Dialect, place: Place<'l>) -> Self {
        Self { learner, dialect, place, unharmed: None }
    }

    /// Tries `key`. Whatever it seems to change in a run that has had other keys is tried again afresh.
    pub fn try_key(&mut self, key: &str) -> Option<Tried> {
        if let Some(walk) = self.unharmed.take() {
            let tried = self.try_in(walk, key);
            if tried.effect == Effect::Nothing {
                return Some(tried);
            }
        }
        let walk = self.reach_question()?;
        Some(self.try_in(walk, key))
    }

    fn reach_question(&mut self) -> Option<Walk<'a>> {
        let (mut walk, mut times) = (self.learner.start(Goal::Moves(MOVES))?, 0);
        let mut restarts_left = if self.learner.uses_chance() { MAX_RESTARTS } else { 0 };
        loop {
            walk.look(self.dialect);
            // Keys can be compared only if each is typed in the same side's turn.
            if restarts_left > 0 && walk.begins_with_b() {
                restarts_left -= 1;
                (walk, times) = (self.learner.start(Goal::Moves(MOVES))?, 0);
                continue;
            }

            if self.is_at_question(&walk) {
                if times == self.place.times_passed {
                    return Some(walk);
                }
                times += 1;
            }
            if walk.moves() == MOVES || walk.step(self.dialect) != Progress::Answered {
                return None;
            }
        }
    }

    fn is_at_question(&self, walk: &Walk<'_>) -> bool {
        walk.talk().seen().is_waiting() && walk.question(self.dialect).may_be(self.place.asked)
    }

    fn try_in(&mut self, mut walk: Walk<'a>, key: &str) -> Tried {
        let files = walk.talk().written_files();
        let is_turn_shown = walk.forms_typed().is_empty() && walk.last_shown().is_some();
        walk.talk_mut().say(key);
        let first_line =
            walk.text().lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let said = shape(&first_line.replace(key, ""));
        let shows_position = self.dialect.layout().snapshot(walk.text()).shows_position();
        let is_unharmed = self.is_at_question(&walk) && !shows_position;

        let followed = if is_unharmed { None } else { self.follow_up(&mut walk) };
        let has_written =
            walk.talk().written_files() != files && (is_turn_shown || files.is_empty());
        let effect = match self.effect_on(&walk, followed, is_turn_shown) {
            // A program that keeps a log of its game writes a skip to it as well.
            Effect::PassesTheTurn if self.learner.writes_unasked() => Effect::PassesTheTurn,
            _ if has_written => Effect::WritesAFile,
            effect => effect,
        };
        let reason = format!(
            "we could not tell what {} does at {}",
            key_name(key),
            quote(self.place.asked.text())
        );
        let doubt = walk.talk().doubt(reason);
        self.learner.note_hang(&walk);
        if is_unharmed && effect == Effect::Nothing {
            self.unharmed = Some(walk);
        }
        Tried { effect, said, doubt }
    }

    /// Goes on to the next question for a piece, agreeing to whatever is new. Returns the effect, if
    /// that much shows it.
    fn follow_up(&self, walk: &mut Walk<'_>) -> Option<Effect> {
        let (mut effect, mut last_new) = (None, None::<Asked>);
        for _ in 0..MAX_FOLLOW_UPS {
            let (seen, asked) = (walk.talk().seen(), walk.question(self.dialect));
            let known = self.dialect.known(&asked);
            if !seen.is_waiting() {
                return Some(if seen.stop().is_some() { Effect::Breaks } else { Effect::Leaves });
            }
            let key = match (known.and_then(Known::form), known.and_then(Known::routine_key)) {
                (Some(form), _) if form.topic() == Topic::Piece => return effect,
                (Some(_), _) => return Some(Effect::Leaves),
                (None, Some(key)) => key.to_owned(),
                (None, None) if seen.topic() == Topic::Pause => String::new(),
                (None, None) if last_new.as_ref().is_some_and(|last| last.may_be(&asked)) => break,
                (None, None) => {
                    (effect, last_new) = (Some(Effect::AsksMore), Some(asked));
                    seen.question().choice.clone().map_or("saved.txt".to_owned(), |(yes, _)| yes)
                }
            };
            if walk.talk_mut().say_aside(&key).is_err() {
                break;
            }
        }
        Some(Effect::AsksMore)
    }

    /// What the screen shows to have come of a key, or else what was seen while it was `followed` up.
    fn effect_on(&self, walk: &Walk<'_>, followed: Option<Effect>, is_turn_shown: bool) -> Effect {
        let after = self.dialect.layout().snapshot(walk.text());
        let due = if self.place.has_computer { Some(Side::A) } else { walk.next_mover() };
        let (Some(before), Some(due), true) = (walk.last_shown(), due, after.shows_position())
        else {
            return followed.unwrap_or(Effect::Nothing);
        };
        if has_moved(due, before, &after) {
            return if followed == Some(Effect::Breaks) { Effect::Breaks } else { Effect::Leaves };
        }
        let has_computer_moved = self.place.has_computer && has_moved(Side::B, before, &after);
        let is_counted = is_turn_shown && moves_made(due, &after) > moves_made(due, before);
        if after.side_to_move() == Some(due.other()) || has_computer_moved || is_counted {
            return Effect::PassesTheTurn;
        }
        followed.unwrap_or(if is_turn_shown { Effect::Redraws } else { Effect::Nothing })
    }
}

fn moves_made(side: Side, shown: &Snapshot) -> u32 {
    shown.with_counters(sample_position()).moves_made[side.index()]
}
