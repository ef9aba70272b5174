//! Types keys to a program, and writes down each screen.

use serde::{Deserialize, Serialize};

use crate::grade::dialogue::prompts::{Prompts, Topic, Words};
use crate::grade::dialogue::{
    Conversation, File, Launch, Launcher, Screen, Stop, Submission, clock,
};
use crate::text::phrase::{clip, key_name};

/// A dialogue quotes so many screens, and so many lines of the last one and of each other.
const MAX_QUOTED_SCREENS: usize = 4;
const MAX_LAST_LINES: usize = 40;
const MAX_EARLIER_LINES: usize = 4;
const MAX_LINE_CHARS: usize = 200;

/// One run of a program. It has one screen more than it has keys: the one before the first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    /// Those that were typed, which are fewer than were meant to be if the program ended.
    pub keys: Vec<String>,
    /// What it printed until it next waited for input.
    pub screens: Vec<String>,
    pub end: End,
    /// Why it crashed, if it did in this process.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

/// What a program does after its last screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    #[default]
    Waits,
    Finishes,
    Crashes,
}

/// No question has a meaning of its own here: a pause takes a key as any other question does.
#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    Pause,
    Anything,
}

impl Topic for Asked {
    const PAUSE: Self = Self::Pause;
    const UNKNOWN: Self = Self::Anything;
    const NAMED: &'static [(&'static str, Self)] = &[];

    fn of(_: &Words<'_>) -> Self {
        Self::Anything
    }
}

#[derive(Clone, Default)]
pub struct Text;

impl Screen for Text {
    type Topic = Asked;
}

static PROMPTS: Prompts<Asked> = Prompts::NONE;

pub type Starts<'a> = Launcher<'a, Text>;

pub fn launcher(submission: &dyn Submission) -> Starts<'_> {
    Launcher::new(submission, &PROMPTS)
}

/// The file that gives a run the random numbers of `seed`.
pub fn clock_for(seed: u64) -> File {
    clock::set_to(clock::BEGINNINGS.start + seed % 100_000_000 * 1_000_003)
}

/// A run that is going on.
pub struct Session<'a> {
    /// `None` if the program did not start.
    talk: Option<Conversation<'a, Text>>,
    run: Run,
}

impl<'a> Session<'a> {
    pub fn start(launcher: &'a Starts<'_>, seed: u64) -> Self {
        match launcher.launch(Launch { files: vec![clock_for(seed)], ..Launch::default() }) {
            Ok(talk) => {
                let mut session = Self { talk: Some(talk), run: Run::default() };
                session.note_screen();
                session
            }
            Err(stop) => {
                let (screens, end, stop) = (vec![String::new()], End::Crashes, Some(stop));
                Self { talk: None, run: Run { keys: Vec::new(), screens, end, stop } }
            }
        }
    }

    /// Types `key`, unless the program has ended.
    pub fn say(&mut self, key: &str) {
        if let (Some(talk), End::Waits) = (&mut self.talk, self.run.end) {
            talk.say(key);
            self.run.keys.push(key.to_owned());
            self.note_screen();
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn into_run(self) -> Run {
        self.run
    }

    fn note_screen(&mut self) {
        let Some(seen) = self.talk.as_ref().map(Conversation::seen) else {
            return;
        };
        self.run.screens.push(seen.reply().trim_end().to_owned());
        self.run.stop = seen.crash().cloned();
        self.run.end = match (&self.run.stop, seen.is_waiting()) {
            (Some(_), _) => End::Crashes,
            (None, true) => End::Waits,
            (None, false) => End::Finishes,
        };
    }
}

impl Run {
    pub fn of(launcher: &Starts<'_>, seed: u64, keys: &[String]) -> Self {
        let mut session = Session::start(launcher, seed);
        keys.iter().for_each(|key| session.say(key));
        session.into_run()
    }

    /// What the program does after the screen at `place`.
    pub fn end_at(&self, place: usize) -> End {
        if place < self.keys.len() { End::Waits } else { self.end }
    }

    /// Whether the two print and end alike, but for spacing. What a crash prints makes no difference.
    pub fn is_like(&self, other: &Self) -> bool {
        let compared = self.screens.len() - usize::from(self.end == End::Crashes);
        let mut screens = self.screens.iter().zip(&other.screens).take(compared);
        (self.end, self.screens.len()) == (other.end, other.screens.len())
            && screens.all(|(one, other)| unspaced(one).eq(unspaced(other)))
    }

    /// The same run with `new` wherever it has printed `old`, as a program may repeat what is typed.
    pub fn respelled(mut self, old: &str, new: &str) -> Self {
        for screen in &mut self.screens {
            *screen = screen.replace(old, new).replace(&old.to_uppercase(), &new.to_uppercase());
        }
        self
    }

    /// The lines of the screen at `place`, as a report shows them.
    pub fn screen_text(&self, place: usize) -> String {
        last_of(&self.screens[place], MAX_LAST_LINES).join("\n")
    }

    /// The screens up to the one at `last`, with what was typed before each.
    pub fn dialogue(&self, last: usize) -> String {
        let mut lines = Vec::new();
        for place in (last + 1).saturating_sub(MAX_QUOTED_SCREENS)..=last {
            if place > 0 {
                lines.push(format!("  typed {}", key_name(&self.keys[place - 1])));
            }
            let most = if place == last { MAX_LAST_LINES } else { MAX_EARLIER_LINES };
            lines.extend(
                last_of(&self.screens[place], most).iter().map(|line| format!("  | {line}")),
            );
        }
        if self.end_at(last) != End::Waits {
            lines.push("  the program ended".to_owned());
        }
        lines.join("\n")
    }
}

fn unspaced(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

/// The last lines of a `screen` that are not blank.
fn last_of(screen: &str, most: usize) -> Vec<String> {
    let lines = Vec::from_iter(screen.lines().map(str::trim_end).filter(|line| !line.is_empty()));
    lines[lines.len().saturating_sub(most)..]
        .iter()
        .map(|line| clip(line, MAX_LINE_CHARS))
        .collect()
}
