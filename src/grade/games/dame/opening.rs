//! Starts a program and brings it to a script's start.

use super::concerns::Concern;
use super::profile::Naming;
use super::run::{Checked, Run, Setting, leave, symptom};
use super::saves;
use super::script::Script;
use super::topics::{self, Topic};
use crate::games::draughts::rules::{First, Side};
use crate::grade::games::unported::File;
use crate::grade::games::unported::{Failure, Fault};
use crate::text;

const WANTED: &str = "the question `Do you want to load a saved game?`";
/// A fair coin fails to give the side that is wanted once in a million times so many runs.
const MOST_RESTARTS: usize = 20;
/// A computer that always begins has to choose one move of about six.
const MOST_RESTARTS_FOR_A_MOVE: usize = 80;

impl<'a> Setting<'a> {
    /// Gives `work` a run at the start of `script`, and another for as long as the wrong side begins.
    pub fn run<T>(
        self,
        script: &Script,
        work: impl FnMut(&mut Run<'a>) -> Checked<T>,
    ) -> Checked<T> {
        self.run_with(script, &saves::files_for(script, self.habits.naming), work)
    }

    pub fn run_with<T>(
        self,
        script: &Script,
        files: &[File],
        mut work: impl FnMut(&mut Run<'a>) -> Checked<T>,
    ) -> Checked<T> {
        let loaded = (script.filename.as_deref())
            .map(|typed| saves::name_on_disk(typed, self.habits.naming));
        let given = files.iter().find(|file| Some(&file.name) == loaded.as_ref());
        let most = match self.habits.b_always_starts && self.habits.has_computer {
            true => MOST_RESTARTS_FOR_A_MOVE,
            false => MOST_RESTARTS,
        };
        for restarts in 1.. {
            let mut run = Run::new(self, self.submission.launch(&[], files)?, script);
            run.game.given = given.cloned();
            run.may_restart =
                restarts < most && self.submission.uses_chance() && !self.takes_any_starter;
            match run.load(script.filename.as_deref()).and_then(|()| work(&mut run)) {
                Err(found) if found.kind.symptom == symptom::RESTART => {
                    self.submission.renew_chance()
                }
                // What we took for an offer may have been something else.
                Err(found)
                    if found.kind.symptom == symptom::MISSING
                        && let Some(question) = run.guessed =>
                {
                    let reason = format!(
                        "the program asks `{question}`, and does not go on when it is answered with no\nan assignment can give the answer under [answers]"
                    );
                    return Err(self.submission.give_up(reason).into());
                }
                result => return result,
            }
        }
        unreachable!("the last run may not restart")
    }
}

impl Run<'_> {
    /// Answers up to and including the start's file name.
    fn load(&mut self, filename: Option<&str>) -> Checked {
        let opening = filename.map_or(Concern::NewGame, |_| Concern::Loading);
        let filename = match self.setting.habits.naming {
            Naming::Whole => filename,
            Naming::Bare => filename.map(text::without_txt),
            Naming::AsNewGame => None,
        };
        let mut has_agreed = false;
        let last_key = loop {
            let is_unknown = self.topic() == Topic::Unknown && self.talk.is_waiting();
            let wish = filename.map_or(topics::NEW, |_| topics::LOAD);
            let in_menu = is_unknown.then(|| self.talk.key_for(wish)).flatten();
            let key = match (self.topic(), self.choice(), filename, in_menu) {
                (Topic::Filename, ..) => break Some(filename.unwrap_or("game1.txt").to_owned()),
                (Topic::Unknown | Topic::Name, None, Some(name), _)
                    if has_agreed && self.talk.is_waiting() =>
                {
                    break Some(name.to_owned());
                }
                (Topic::Load, Some((_, key)), None, _) | (_, _, None, Some(key)) => {
                    break Some(key);
                }
                (Topic::Load, Some((key, _)), Some(_), _) | (_, _, Some(_), Some(key)) => {
                    (has_agreed, self.at_work) = (true, vec![opening]);
                    key
                }
                (Topic::Piece, _, None, _) => break None,
                _ if self.talk.is_waiting()
                    && !self.screen.shows_position()
                    && let Some(key) =
                        self.key_for_opponent().or_else(|| self.routine_answer()) =>
                {
                    key
                }
                // A program that shows a game has not waited for a file's name.
                _ if self.screen.shows_position() && self.talk.is_waiting() => {
                    let message = "the program starts a game without asking which file to load";
                    return Err(self.fail_showing(symptom::QUESTION, message).about(&[opening]));
                }
                _ if has_agreed => {
                    return Err(self.unexpected("the question `Enter the filename:`"));
                }
                _ => return Err(self.unexpected(WANTED)),
            };
            self.answer(&key)?;
        };
        (self.at_work, self.guessed) = (vec![opening], None);
        if let Some(key) = last_key {
            self.say(&key);
            if self.topic() == Topic::Load && filename.is_none() {
                self.answer(&key)?;
            }
        }
        self.opening_keys = Some(self.talk.program.typed().len());
        Ok(())
    }

    /// Takes the side that the program has chosen to begin, or asks for another run.
    pub fn follow_starter(&mut self) -> Checked {
        let (rules, start) = (self.game.rules, self.game.position);
        if !self.screen.shows_position() {
            // It may be the side that chance chose that it cannot begin with.
            let has_crashed = self.talk.stop().is_some_and(|stop| stop.fault == Fault::Crashed);
            let is_worth_another = has_crashed && self.may_restart && self.setting.is_lenient;
            return if is_worth_another { leave(symptom::RESTART) } else { Ok(()) };
        }
        let is_shown = |position: &_| self.screen.differences(position).is_empty();
        let has_moved = |side: &Side| {
            let before = start.with_next(*side);
            let mut moves = rules.moves(&before).into_iter();
            (*side == Side::B && self.has_computer_moved())
                || moves.any(|play| is_shown(&rules.after(&before, play)))
        };
        let is_new = self.game.script.filename.is_none();
        let side = match Side::BOTH
            .into_iter()
            .find(|side| self.setting.is_lenient && !is_shown(&start) && has_moved(side))
        {
            Some(Side::A) => {
                let reason =
                    "the program moves for a by itself, so we cannot set up a position for it"
                        .to_owned();
                return Err(self.setting.submission.give_up(reason).into());
            }
            side => side.or(self.screen.side_to_move()).unwrap_or(start.next),
        };
        let due = match rules.first {
            _ if self.setting.is_lenient || self.setting.takes_any_starter => None,
            First::A => Some(Side::A),
            First::B => is_new.then_some(Side::B),
            First::Any => None,
        };
        if let Some(due) = due.filter(|due| *due != side) {
            let message = format!("{due} should move first, but the program begins with {side}");
            self.setting.note(self.unshrunk(Concern::NewGame, Failure::failed(message)));
        }
        if side != start.next && due != Some(Side::B) && self.may_restart {
            return leave(symptom::RESTART);
        }
        (self.game.position.next, self.game.script.start.next) = (side, side);
        Ok(())
    }
}
