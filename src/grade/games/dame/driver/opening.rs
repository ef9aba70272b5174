//! Brings a program that has just started to the start of a script.

use super::{Driver, Halt, Step, Topic, topics};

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
            // It may want its no in another spelling.
            if self.topic() == Topic::Load && filename.is_none() {
                self.answer(&key)?;
            }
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
    let about_loading = match (filename, seen.topic(), choice) {
        // Whatever it asks in its own words after we have agreed can only be the file's name.
        (Some(name), Topic::Unknown | Topic::Name, None) if has_agreed => {
            Some(Action::Begin(Some(name.to_owned())))
        }
        (Some(_), Topic::Load, Some((yes, _))) => Some(Action::Agree(yes)),
        (Some(_), ..) => driver.key_in_menu(topics::LOAD).map(Action::Agree),
        (None, Topic::Load, Some((_, no))) => Some(Action::Begin(Some(no))),
        (None, Topic::Piece, _) => Some(Action::Begin(None)),
        (None, ..) => driver.key_in_menu(topics::NEW).map(|key| Action::Begin(Some(key))),
    };
    if about_loading.is_some() || seen.screen().shows_position() {
        return about_loading;
    }
    driver.key_for_opponent().or_else(|| driver.routine_answer()).map(Action::Answer)
}
