//! Plays one game at a time against a student's program, with a driver and a judge side by side.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::concern::Concern;
use super::driver::{
    self, Conversation, Driver, FirstBoard, Launcher, NoStart, Opener, Setup, Topic, shape,
};
use super::fault::{Failure, Fault};
use super::judge::{Judge, Judgement};
use super::scripts::{self, Script};
use crate::games::fifteen::rules::Position;
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::dialogue::{Doubt, Submission};
use crate::grade::marking::{ScriptPlayer, Shrinker};
use crate::text::phrase::quote;

/// One run of a program, once it is over.
pub struct Run {
    pub judgement: Judgement,
    pub progress: Progress,
    pub printed: String,
    /// As [`Driver::asked`] has them.
    asked: Vec<Option<String>>,
}

/// How far a run got with its script.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Complete,
    /// A fault or a doubt ended it, perhaps before there was a script.
    CutShort,
    /// The game cannot be played from the start that the program drew.
    Unsuited,
}

/// What all the runs of one program have in common.
pub struct Player<'a> {
    opener: Opener<'a>,
    is_random: bool,
    /// For each size whose start is drawn wrongly, whether the right one lies behind the drawing.
    hides_the_start: RefCell<HashMap<usize, bool>>,
    has_seen_an_attempt: Cell<bool>,
}

impl<'a> Player<'a> {
    pub fn new(
        submission: &'a dyn Submission,
        prompts: &'a Prompts<Topic>,
        is_random: bool,
    ) -> Self {
        Self {
            opener: Opener::new(Launcher::new(submission, prompts), is_random),
            is_random,
            hides_the_start: RefCell::default(),
            has_seen_an_attempt: Cell::new(false),
        }
    }

    pub fn submission(&self) -> &'a dyn Submission {
        self.opener.launcher().submission()
    }

    pub fn is_random(&self) -> bool {
        self.is_random
    }

    /// False if every run so far began well, and showed nothing like a board.
    pub fn has_seen_an_attempt(&self) -> bool {
        self.has_seen_an_attempt.get()
    }

    /// Plays one game in a fresh run, whose clock begins at `clock` microseconds.
    ///
    /// `plan` makes the script from an empty one at the program's start, if it can be played from there.
    pub fn play(&self, size: usize, clock: u64, plan: impl Fn(Script) -> Option<Script>) -> Run {
        loop {
            let mut run = self.play_once(size, clock, &plan);
            if !run.judgement.failures.iter().any(|failure| self.learn_an_aside(failure, &run)) {
                self.doubt_what_follows_a_new_question(&mut run);
                return run;
            }
        }
    }

    /// The question that may have caused `failure`, since it has never been seen to take a move: the
    /// one at which the last number was typed, or one that came in place of the board.
    fn suspect_question<'r>(&self, failure: &Failure, run: &'r Run) -> Option<&'r str> {
        let typed = failure.script()?.keys().len();
        let last = if failure.fault().lacks_a_board() { typed } else { typed.checked_sub(1)? };
        let questions = run.asked.get(typed.checked_sub(1)?..=last)?.iter().flatten();
        questions.map(String::as_str).rfind(|it| !self.opener.questions().is_for_a_tile(it))
    }

    /// Says whether `failure` goes away once a question is given an answer of its own.
    fn learn_an_aside(&self, failure: &Failure, run: &Run) -> bool {
        let (Some(question), Some(script)) =
            (self.suspect_question(failure, run), failure.script())
        else {
            return false;
        };

        !failure.is_a_hang()
            && self.opener.questions().learn_an_aside(self.opener.launcher(), question, || {
                let again = self.replay(script);
                again.progress == Progress::Complete
                    && !again.judgement.failures.iter().any(|other| other.is_alike(failure))
                    && !again.asked.iter().flatten().any(|asked| shape(asked) == shape(question))
            })
    }

    /// A number that is typed at some other question than that for a tile proves nothing.
    fn doubt_what_follows_a_new_question(&self, run: &mut Run) {
        let first = run.asked.first().cloned().flatten().unwrap_or_default();
        for failure in std::mem::take(&mut run.judgement.failures) {
            match self.suspect_question(&failure, run) {
                Some(question) if !shape(question).ends_with(&shape(&first)) => {
                    let why = format!("we cannot answer {}", quote(question));
                    run.judgement.evidence.doubt_failure(&failure, &why);
                }
                _ => run.judgement.failures.push(failure),
            }
        }
    }

    fn play_once(
        &self,
        size: usize,
        clock: u64,
        plan: impl FnOnce(Script) -> Option<Script>,
    ) -> Run {
        let talk = match self.opener.launch(size, clock) {
            Ok(talk) => talk,
            Err(no_start) => {
                self.has_seen_an_attempt.set(true);
                return run_without_a_start(no_start);
            }
        };
        let first = FirstBoard::on(talk.seen(), size);
        if !first.is_absent() || talk.seen().stop().is_some() {
            self.has_seen_an_attempt.set(true);
        }
        let standard = Position::standard(size);
        let is_blind = !self.is_random
            && first.board() != Some(standard)
            && talk.seen().is_waiting()
            && self.hides_the_start(size, clock);
        let start = if is_blind { standard } else { first.board().unwrap_or(standard) };
        self.run(talk, first, Setup { start, clock, is_random: self.is_random, is_blind }, plan)
    }

    /// Plays `script` again, unless the program now starts from another board.
    pub fn replay(&self, script: &Script) -> Run {
        self.play_once(script.size(), script.clock(), |opening| {
            if opening.start() == script.start() { Some(script.clone()) } else { None }
        })
    }

    /// For a program that slid no tile: a sign that it takes its moves in another way.
    pub fn other_way_to_move(&self, size: usize, clock: u64) -> Option<Doubt> {
        driver::other_way_to_move(
            self.opener.launch(size, clock).ok()?,
            size,
            self.opener.launcher(),
        )
    }

    /// Plays the game of a program that shows its `first` board.
    fn run(
        &self,
        talk: Conversation<'_>,
        first: FirstBoard,
        setup: Setup,
        plan: impl FnOnce(Script) -> Option<Script>,
    ) -> Run {
        let mut driver = Driver::new(talk, first, &setup, self.opener.questions());
        let mut judge = Judge::new(setup);
        let (script, progress) = if !judge.read(driver.transcript()) {
            (None, Progress::CutShort)
        } else if let Some(script) = plan(Script::new(setup.start, setup.clock)) {
            let progress = follow(&script, &mut driver, &mut judge);
            (Some(script), progress)
        } else {
            (None, Progress::Unsuited)
        };
        Run {
            judgement: judge.conclude(script.as_ref()),
            progress,
            printed: driver.printed().to_owned(),
            asked: driver.asked(),
        }
    }

    /// Whether only the drawing of the start is wrong. That is found out once for each size.
    fn hides_the_start(&self, size: usize, clock: u64) -> bool {
        let mut known = self.hides_the_start.borrow_mut();
        *known.entry(size).or_insert_with(|| self.wins_blind(size, clock))
    }

    /// Whether the solution of the standard start wins, whatever is drawn.
    fn wins_blind(&self, size: usize, clock: u64) -> bool {
        let Ok(talk) = self.opener.launch(size, clock) else {
            return false;
        };
        let first = FirstBoard::on(talk.seen(), size);
        let setup =
            Setup { start: Position::standard(size), clock, is_random: false, is_blind: true };
        let run = self.run(talk, first, setup, scripts::solution);
        run.progress == Progress::Complete && run.judgement.evidence.has_worked(Concern::Win)
    }
}

impl ScriptPlayer for Player<'_> {
    type Fault = Fault;

    fn failures_in(&self, script: &Script) -> Vec<Failure> {
        self.replay(script).judgement.failures
    }

    fn try_smaller(&self, shrinker: &mut Shrinker<'_, Self>) {
        for script in scripts::shorter(shrinker.script()) {
            if shrinker.attempt(script) {
                break;
            }
        }
    }
}

/// Types `script` for as long as the judge lets the game go on.
fn follow(script: &Script, driver: &mut Driver<'_>, judge: &mut Judge) -> Progress {
    for number in script.keys() {
        driver.type_number(*number);
        if !judge.read(driver.transcript()) {
            return Progress::CutShort;
        }
    }
    Progress::Complete
}

fn run_without_a_start(no_start: NoStart) -> Run {
    let mut judgement = Judgement::default();
    match no_start {
        NoStart::Stop(stop) => judgement.failures.push(Failure::new(Fault::NotLaunched(stop), [])),
        NoStart::Doubt(doubt) => judgement.evidence.unsure(doubt),
    }
    Run { judgement, progress: Progress::CutShort, printed: String::new(), asked: Vec::new() }
}
