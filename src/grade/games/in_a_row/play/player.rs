//! Plays one game by a dialogue, and looks for shorter ones that fail alike.

use crate::games::in_a_row::InARow;
use crate::games::in_a_row::notation::wording::shape;
use crate::games::in_a_row::rules::{Rules, Side};
use crate::grade::dialogue::Stop;

use crate::grade::games::in_a_row::driver::{AfterAMistake, Dialogue, Driver, Terminal};
use crate::grade::games::in_a_row::fault::{Failure, Fault};
use crate::grade::games::in_a_row::judge::{Judge, Report, Terms};
use crate::grade::games::in_a_row::script::two_players::Upshot;
use crate::grade::games::in_a_row::script::{Input, Plan, Script, TrueGame, is_classic};
use crate::grade::games::in_a_row::suite::Suite;
use crate::grade::marking::{ScriptPlayer, Shrinker};

/// A longer game is shortened only at its start.
const MAX_INPUTS_CUT: usize = 12;

/// One run of the program.
pub struct Played {
    pub report: Report,
    /// All that the program printed.
    pub printed: String,
    /// What it asked after our last mistake, unless that is known to ask for a move.
    question_after_a_mistake: Option<String>,
}

impl Played {
    /// The question at which a move may have been typed in place of some other answer.
    fn suspect_question(&self) -> Option<&str> {
        let failure = self.report.failure().filter(|failure| !failure.is_a_hang())?;
        if comes_after_a_mistake(failure) && self.question_after_a_mistake.is_some() {
            return self.question_after_a_mistake.as_deref();
        }
        self.report.suspicion.as_ref()?.question.as_deref()
    }
}

#[derive(Clone, Copy)]
pub struct Player<'a> {
    terminal: &'a Terminal<'a>,
    dialogue: &'a Dialogue,
    terms: Terms,
}

impl<'a> Player<'a> {
    pub fn new(suite: &Suite, terminal: &'a Terminal<'a>, dialogue: &'a Dialogue) -> Self {
        let (game, size) = (suite.game(), dialogue.layout.size());
        let rules = Rules { width: size, height: size, first: Some(Side::First), ..game.rules };
        let terms = Terms {
            game: InARow { rules, ..game },
            has_computer: dialogue.has_computer(),
            computer_must_not_lose: false,
            leaves_style_open: suite.leaves_style_open(),
            stops_when_beaten: false,
            uses_chance: terminal.launcher().submission().uses_chance(),
        };
        Self { terminal, dialogue, terms }
    }

    /// A player whose win is a failure of the computer's.
    pub fn trying_to_win(self) -> Self {
        Self { terms: Terms { computer_must_not_lose: true, ..self.terms }, ..self }
    }

    /// A player who has seen the computer stop at one of our lines.
    pub fn knowing_that_it_stops(self) -> Self {
        Self { terms: Terms { stops_when_beaten: true, ..self.terms }, ..self }
    }

    pub fn dialogue(&self) -> &'a Dialogue {
        self.dialogue
    }

    pub fn rules(&self) -> Rules {
        self.terms.game.rules
    }

    pub fn hangs(&self) -> usize {
        self.terminal.launcher().hangs()
    }

    /// Plays one game in a fresh run. If it breaks off at a question that can be answered, it is played again.
    pub fn play(&self, plan: Plan<'_>) -> Played {
        let clock = self.terminal.next_clock();
        loop {
            let played = self.play_at(plan, clock);
            if !self.learn_an_aside(&played) {
                return played;
            }
        }
    }

    /// Plays `script` again, with the same chance as far as that is ours to give.
    pub fn replay(&self, script: &Script) -> Played {
        self.play_at(&mut |_, turn| script.inputs.get(turn).copied(), script.clock)
    }

    /// Looks for an answer to the question at which a game went wrong, under which that game goes on.
    fn learn_an_aside(&self, played: &Played) -> bool {
        let (Some(question), Some(failure)) = (played.suspect_question(), played.report.failure())
        else {
            return false;
        };
        let Some(script) = failure.script() else {
            return false;
        };
        if question.is_empty() || self.dialogue.phrases.is_asked_after_a_game(question) {
            return false;
        }
        let mut candidates = self.terminal.candidates(&played.printed);
        // After a refusal the question may well be for a move, which a number would make.
        if comes_after_a_mistake(failure) {
            candidates.retain(|answer| !answer.contains(char::is_numeric));
        }
        let trials = self.terminal.launcher().trials();
        self.dialogue
            .asides
            .learn(trials, question, candidates, || self.takes_a_move_after(script, question))
    }

    fn takes_a_move_after(&self, script: &Script, question: &str) -> bool {
        let mut has_moved = false;
        let mut plan = |game: &TrueGame, turn: usize| {
            if turn != script.inputs.len() {
                return script.inputs.get(turn).copied();
            }
            has_moved = true;
            game.first_free_cell().map(Input::Cell)
        };
        let Played { report, printed, .. } = self.run(&mut plan, AfterAMistake::GoOn, script.clock);
        has_moved
            && report.failure().is_none()
            && printed.lines().any(|line| shape(line) == question)
    }

    /// If the game may have failed at a pause after a mistake, it is tried again.
    fn play_at(&self, plan: Plan<'_>, clock: u64) -> Played {
        let played = self.run(plan, AfterAMistake::GoOn, clock);
        if !played.report.failure().is_some_and(comes_after_a_mistake) {
            return played;
        }
        let again = self.run(plan, AfterAMistake::PressEnter, clock);
        if again.report.failure().is_none() { again } else { played }
    }

    fn run(&self, plan: Plan<'_>, after_a_mistake: AfterAMistake, clock: u64) -> Played {
        let mut driver = match Driver::open(self.terminal, self.dialogue, after_a_mistake, clock) {
            Ok(driver) => driver,
            Err(stop) => return self.unplayed(stop),
        };
        let report = play_out(&mut driver, Judge::new(self.terms), plan);
        if let Some((question, end)) = &report.question_after_the_end {
            self.dialogue.phrases.add_question_after_a_game(question, *end);
        }
        Played {
            report,
            printed: driver.printed().to_owned(),
            question_after_a_mistake: driver.new_question_after_a_mistake(),
        }
    }

    fn unplayed(&self, stop: Stop) -> Played {
        let mut report = Judge::new(self.terms).report();
        report.evidence.failed(Failure::new(Fault::DoesNotLaunch(stop), []));
        Played { report, printed: String::new(), question_after_a_mistake: None }
    }

    /// Leaves out one input, or one of each side's, and says whether the game still fails.
    fn cut_once(&self, shrinker: &mut Shrinker<'_, Self>) -> bool {
        let (Script { inputs, clock }, hangs) = (shrinker.script().clone(), self.hangs());
        let upshot = Upshot::of(self.rules(), &inputs);
        for shorter in shorter_scripts(&inputs) {
            // Between two players, the rules alone say whether a game still ends as this one does.
            if !self.terms.has_computer && Upshot::of(self.rules(), &shorter) != upshot {
                continue;
            }
            let is_kept = shrinker.attempt(Script { inputs: shorter, clock });
            if self.hangs() > hangs {
                return false;
            }
            if is_kept {
                return true;
            }
        }
        false
    }
}

/// Has the driver type what `plan` chooses, for as long as the judge can learn from it.
fn play_out(driver: &mut Driver<'_>, mut judge: Judge, plan: Plan<'_>) -> Report {
    while judge.read(driver.transcript()) {
        let game = judge.game();
        if game.is_over() {
            driver.move_after_the_end(game);
            continue;
        }
        match (plan(game, judge.inputs()), game.first_free_cell()) {
            (Some(Input::Cell(cell)), _) if game.is_free(cell) => driver.make_move(cell, game),
            // Only a move tells whether a new question means the end. A mistake would prove nothing.
            (_, Some(cell)) if driver.is_at_a_new_question() => driver.make_move(cell, game),
            (Some(mistake), _) => driver.make_mistake(mistake, game),
            (None, Some(cell)) if judge.needs_a_move() => driver.make_move(cell, game),
            (None, _) => break,
        }
    }
    judge.report()
}

/// Whether a failure is charged to a mistake, but showed in something else.
fn comes_after_a_mistake(failure: &Failure) -> bool {
    super::comes_of_a_mistake(failure) && failure.concerns().len() > 1
}

/// `script` without one input, and then without one of each side's. The last is always kept.
fn shorter_scripts(script: &[Input]) -> impl Iterator<Item = Vec<Input>> {
    let end = script.len().saturating_sub(1).min(MAX_INPUTS_CUT);
    let singles = (0..end).map(|only| [only; 2]);
    let pairs = (0..end)
        .flat_map(move |first| (first + 1..end).step_by(2).map(move |second| [first, second]));
    singles
        .chain(pairs)
        .map(|cut| (0..script.len()).filter(|at| !cut.contains(at)).map(|at| script[at]).collect())
}

impl ScriptPlayer for Player<'_> {
    type Fault = Fault;

    fn failures_in(&self, script: &Script) -> Vec<Failure> {
        let report = self.replay(script).report;
        let mut failures = Vec::from_iter(report.failure().cloned());
        // Moves are added at a new question, and may make the game longer than its script.
        failures.retain(|failure| {
            failure.script().is_some_and(|own| own.inputs.len() <= script.inputs.len())
        });
        failures
    }

    fn try_smaller(&self, shrinker: &mut Shrinker<'_, Self>) {
        // A computer's every move may be slow on a large board, and may lead to a hang on any.
        if self.terms.has_computer && (!is_classic(&self.rules()) || self.hangs() > 0) {
            return;
        }
        while self.cut_once(shrinker) {}
    }
}
