//! Brings a program that has just started to the start of a script.

use super::{Driver, Halt, Step, Topic};

/// What to do at one of a program's first questions.
enum Action {
    /// Type this, if anything, and the game begins.
    Begin(Option<String>),
    /// Say yes to loading a file.
    Agree(String),
    /// Answer a question that is about something else.
    Answer(String),
}

impl Driver<'_> {
    /// Answers up to and including the start's file name, or the wish for a new game.
    pub fn load(&mut self) -> Result<(), Halt> {
        let (naming, filename) =
            (self.game().quirks().naming, self.game().script().filename.clone());
        let filename = filename.as_deref().and_then(|name| naming.typed_for(name));
        let mut has_agreed = false;
        let last_key = loop {
            if self.seen().is_waiting()
                && !self.seen().screen().shows_position()
                && self.topic() != Topic::Pause
            {
                self.opening.push(self.seen().screen().asked().clone());
            }
            match next_action(self, filename, has_agreed) {
                Some(Action::Begin(key)) => break key,
                Some(Action::Agree(key)) => {
                    has_agreed = true;
                    self.answer(&key)?;
                }
                Some(Action::Answer(key)) => self.answer(&key)?,
                None => return self.record(Step::CouldNotLoad { has_agreed }),
            }
        };
        self.guessed = None;
        if let Some(key) = last_key {
            self.say(&key);
        }
        self.record(Step::Loaded)
    }
}

fn next_action(
    driver: &mut Driver<'_>,
    filename: Option<&str>,
    has_agreed: bool,
) -> Option<Action> {
    let (seen, choice) = (driver.seen(), driver.view().choice());
    if seen.topic() == Topic::Filename {
        return Some(Action::Begin(Some(filename.unwrap_or("game1.txt").to_owned())));
    }
    if !seen.is_waiting() {
        return None;
    }
    let key_to_load = driver.view().acceptance(Topic::Load);
    match (filename, seen.topic(), key_to_load) {
        (Some(_), _, Some(key)) => Some(Action::Agree(key)),
        // Whatever it asks in its own words after we have agreed can only be the file's name.
        (Some(name), Topic::Unknown | Topic::Name, None) if has_agreed && choice.is_none() => {
            Some(Action::Begin(Some(name.to_owned())))
        }
        (None, _, Some(_)) => driver.routine_answer().map(|key| Action::Begin(Some(key))),
        (None, ..) if seen.screen().shows_position() => Some(Action::Begin(None)),
        _ if seen.screen().shows_position() => None,
        _ => driver.routine_answer().map(Action::Answer),
    }
}
