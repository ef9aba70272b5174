//! Tries the other answers to the questions of a turn, to see which of them pass it or write a file.

use super::MOVES;
use super::search::{Goal, Learner};
use super::walk::{Progress, Walk};
use crate::games::draughts::dame::console::Snapshot;
use crate::games::draughts::rules::{PIECES, Side};
use crate::grade::dialogue::Doubt;
use crate::grade::dialogue::prompts::{key_for, mentions};
use crate::grade::games::dame::dialect::{Asked, Dialect, Known, shape};
use crate::grade::games::dame::driver::Topic;
use crate::text::phrase::{key_name, quote};

const WISHES: [Topic; 2] = [Topic::Skip, Topic::Save];
/// No program has a use for these, so they show what it does with any word or number.
const NONSENSE: [&str; 2] = ["zzqx", "9876"];
/// A key may be followed by so many questions of its own, as for a file's name.
const MAX_FOLLOW_UPS: usize = 8;

/// What has changed by the time that the program next asks for a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Nothing,
    /// A move was made or begun, or the game was left.
    Leaves,
    PassesTheTurn,
    WritesAFile,
    /// The same side is shown its turn again.
    Redraws,
    Breaks,
    /// It asked questions that are new, and nothing came of them.
    AsksMore,
}

/// One key, as it was tried.
struct Tried {
    effect: Effect,
    /// The shape of the first line of the reply, without the key itself.
    said: String,
    doubt: Doubt,
}

/// The trials of one question, on the first or a later time that it is asked.
struct Trials<'l, 'a> {
    learner: &'l mut Learner<'a>,
    dialect: &'l Dialect,
    known: &'l Known,
    times_passed: usize,
    has_computer: bool,
    /// A run in which the last key changed nothing, and which so can take the next.
    unharmed: Option<Walk<'a>>,
}

pub fn try_other_answers(
    learner: &mut Learner<'_>,
    mut dialect: Dialect,
    has_computer: bool,
) -> Dialect {
    let questions = questions_in_play(learner, &mut dialect);
    // An offer may be made to one side only, or not at the first turn.
    for times_passed in 0..2 {
        for asked in &questions {
            let Some(known) = dialect.known(asked).cloned() else { continue };
            let is_explained =
                known.form().is_none() && WISHES.iter().any(|it| known.key_for(*it).is_some());
            if !is_explained && !WISHES.iter().all(|wish| dialect.offers(*wish)) {
                let trials = Trials {
                    learner,
                    dialect: &dialect,
                    known: &known,
                    times_passed,
                    has_computer,
                    unharmed: None,
                };
                dialect = trials.run();
            }
        }
    }
    for wish in WISHES {
        let mut lines = questions.iter().flat_map(Asked::offering_lines);
        // Words cannot show that an exercise was attempted, but they keep us from saying that it was not.
        if let Some(line) = lines.find(|line| mentions(line, wish.vocabulary())) {
            let reason = format!(
                "the program says {}, but we found no answer that takes that up",
                quote(line)
            );
            dialect.suspect(wish, Doubt::new(reason));
        }
        if let Some(hang) = learner.hang() {
            dialect.suspect(wish, hang.clone());
        }
    }
    dialect
}

/// The questions that may come between the start's file name and the third move, but for those in the
/// middle of a move.
fn questions_in_play(learner: &mut Learner<'_>, dialect: &mut Dialect) -> Vec<Asked> {
    let Some(mut walk) = learner.start(Goal::Moves(MOVES)) else {
        return Vec::new();
    };
    let mut questions: Vec<Asked> = Vec::new();
    loop {
        walk.look(dialect);
        let asked = walk.question(dialect);
        let is_in_play = walk.has_named_a_file() || walk.last_shown().is_some();
        let is_open = dialect
            .known(&asked)
            .is_some_and(|known| known.form().is_none_or(|it| it.topic() == Topic::Piece));
        if is_in_play && is_open && !questions.iter().any(|known| known.may_be(&asked)) {
            questions.push(asked);
        }
        if walk.moves() == MOVES || walk.step(dialect) != Progress::Answered {
            break;
        }
    }
    if let Some(file) = walk.talk().written_files().first() {
        let reason = format!("the program writes {} without being asked to", quote(&file.name));
        dialect.suspect(Topic::Save, walk.talk().doubt(reason));
    }
    questions
}

impl<'a> Trials<'_, 'a> {
    /// The dialect with what the question is found to offer.
    fn run(mut self) -> Dialect {
        let (mut known, mut dialect) = (self.known.clone(), self.dialect.clone());
        let [Some(word), Some(number)] = NONSENSE.map(|key| self.try_key(key)) else {
            return dialect;
        };
        for key in self.keys() {
            let usual = if key.parse::<i64>().is_ok() { &number } else { &word };
            let Some(tried) = self.try_key(&key) else { break };
            match self.wish_behind(&key, &tried, usual) {
                Ok(Some(wish)) if known.key_for(wish).is_none() && !dialect.offers(wish) => {
                    known = known.offering(wish, &key);
                    // A question of yes or no has no third answer.
                    if known.form().is_none() && self.learner.guess(known.asked()) == wish {
                        break;
                    }
                }
                Ok(_) => {}
                Err(wishes) => {
                    wishes.iter().for_each(|wish| dialect.suspect(*wish, tried.doubt.clone()))
                }
            }
        }
        dialect.with(known)
    }

    /// The candidates, beginning with those that the words point to. A key that only the instructions
    /// name is among the source's strings too.
    fn keys(&self) -> Vec<String> {
        let (lines, candidates) = (self.known.asked().lines(), self.learner.candidates());
        let wanted = if self.learner.guess(self.known.asked()) == Topic::Save {
            Topic::Save
        } else {
            Topic::Skip
        };
        let mut keys = candidates.at(&lines, wanted.vocabulary());
        keys.extend(["skip", "save"].map(String::from));
        keys.retain(|key| Some(key.as_str()) != self.known.routine_key());
        keys
    }

    /// What `key` is for, or else what it may be for, given what a `usual` word does.
    fn wish_behind(
        &self,
        key: &str,
        tried: &Tried,
        usual: &Tried,
    ) -> Result<Option<Topic>, &'static [Topic]> {
        let is_usual = (tried.effect, &tried.said) == (usual.effect, &usual.said);
        match tried.effect {
            // A wrong piece that costs the turn is a fault, and no way to skip.
            Effect::PassesTheTurn if is_usual && self.known.form().is_some() => Ok(None),
            Effect::PassesTheTurn => Ok(Some(Topic::Skip)),
            Effect::WritesAFile if is_usual && self.known.form().is_some() => Ok(None),
            Effect::WritesAFile => Ok(Some(Topic::Save)),
            Effect::Nothing | Effect::Leaves => Ok(None),
            _ if tried.effect == usual.effect => Ok(None),
            // The key has been seen to do something wrong, and its label says in which exercise.
            Effect::Breaks | Effect::Redraws if let Some(wish) = self.label_of(key) => {
                Ok(Some(wish))
            }
            Effect::Redraws => Err(&[Topic::Skip]),
            Effect::Breaks | Effect::AsksMore => Err(&WISHES),
        }
    }

    /// What the program's own words say that `key` is for.
    fn label_of(&self, key: &str) -> Option<Topic> {
        let asked = self.known.asked();
        WISHES.into_iter().find(|wish| {
            let vocabulary = wish.vocabulary();
            mentions(key, vocabulary)
                || self.learner.guess(asked) == *wish
                || asked
                    .lines()
                    .iter()
                    .any(|line| key_for(line, vocabulary).as_deref() == Some(key))
        })
    }

    /// Tries `key`. Whatever it seems to change in a run that has had other keys is tried again afresh.
    fn try_key(&mut self, key: &str) -> Option<Tried> {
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
        loop {
            walk.look(self.dialect);
            if self.is_at_question(&walk) {
                if times == self.times_passed {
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
        walk.talk().seen().is_waiting() && walk.question(self.dialect).may_be(self.known.asked())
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
        let effect = if walk.talk().written_files() != files && (is_turn_shown || files.is_empty())
        {
            Effect::WritesAFile
        } else {
            self.effect_on(&walk, followed, is_turn_shown)
        };
        let reason = format!(
            "we could not tell what {} does at {}",
            key_name(key),
            quote(self.known.asked().text())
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
        let due = if self.has_computer { Some(Side::A) } else { walk.next_mover() };
        let (Some(before), Some(due), true) = (walk.last_shown(), due, after.shows_position())
        else {
            return followed.unwrap_or(Effect::Nothing);
        };
        if has_moved(due, before, &after) {
            return if followed == Some(Effect::Breaks) { Effect::Breaks } else { Effect::Leaves };
        }
        let has_computer_moved = self.has_computer && has_moved(Side::B, before, &after);
        if after.side_to_move() == Some(due.other()) || has_computer_moved {
            return Effect::PassesTheTurn;
        }
        followed.unwrap_or(if is_turn_shown { Effect::Redraws } else { Effect::Nothing })
    }
}

fn has_moved(side: Side, before: &Snapshot, after: &Snapshot) -> bool {
    (0..PIECES).any(|index| {
        // A piece that has gone may have been taken by the computer.
        after.placement(side, index).is_some_and(|now| before.placement(side, index) != Some(now))
    })
}
