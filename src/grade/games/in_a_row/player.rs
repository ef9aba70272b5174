//! Plays games against a program by one dialogue, and looks for shorter ones that fail alike.

use super::Suite;
use super::concern::{Concern, RuleFailure};
use super::dialogue::Dialogue;
use super::launcher::Launcher;
use super::run::{Game, Run};
use super::script::{Plan, Script, TrueGame};
use crate::games::in_a_row::InARow;
use crate::games::in_a_row::notation::{drawing, moves, options, position};
use crate::games::in_a_row::rules::{Rules, Side};
use crate::grade::games::unported::{Repro, ScriptPlayer, Shrinker};

/// A longer game is shortened only at its start.
const MOST_STEPS_TRIED: usize = 12;

pub struct Player<'a> {
    pub suite: &'a Suite,
    pub launcher: &'a Launcher<'a>,
    pub dialogue: &'a Dialogue,
    pub rules: Rules,
    /// Whether a win of ours is a failure of the computer's.
    pub tries_to_win: bool,
}

impl<'a> Player<'a> {
    pub fn new(suite: &'a Suite, launcher: &'a Launcher<'a>, dialogue: &'a Dialogue) -> Self {
        let size = dialogue.layout.size;
        let rules =
            Rules { width: size, height: size, first: Some(Side::First), ..suite.game.rules };
        Self { suite, launcher, dialogue, rules, tries_to_win: false }
    }

    pub fn trying_to_win(self) -> Self {
        Self { tries_to_win: true, ..self }
    }

    pub fn new_game(&self) -> Game {
        let (human, passes, failure, doubt, ending, landed, transcript) = Default::default();
        Game {
            played: TrueGame::new(self.rules),
            human,
            passes,
            failure,
            doubt,
            ending,
            landed,
            transcript,
        }
    }

    /// Plays one game in a fresh run.
    pub fn play(&self, plan: Plan<'_>) -> Game {
        let game = self.run(plan, false);
        // A refusal may be followed by a pause that says nothing of Enter.
        let is_at_a_mistake = |found: &RuleFailure| {
            matches!(found.kind.concern(), Some(Concern::Taken | Concern::BadInput))
                && found.kind.concerns.len() > 1
        };
        if !game.failure.as_ref().is_some_and(is_at_a_mistake) {
            return game;
        }
        Some(self.run(plan, true)).filter(|again| again.failure.is_none()).unwrap_or(game)
    }

    fn run(&self, plan: Plan<'_>, presses_enter: bool) -> Game {
        match self.launcher.open(&self.dialogue.opening) {
            Ok(talk) => Run::play(self, talk, plan, presses_enter),
            Err(failure) => Game { failure: Some(*Box::from(failure)), ..self.new_game() },
        }
    }

    /// `sides` are the names of the side that began and of the other.
    pub fn repro(&self, played: &TrueGame, sides: [Side; 2], keys: &[String]) -> Repro {
        let rules = Rules { first: Some(sides[0]), ..self.rules };
        let game = InARow { rules, ..self.suite.game };
        let mut renamed = TrueGame::new(rules);
        let start = position::spell(&game, &renamed.position);
        played.moves.iter().for_each(|&cell| renamed.play(cell));
        let setup = match self.launcher.submission.uses_chance() {
            true => {
                "run the program; where it goes by chance, run it again until the game goes as on the board shown"
            }
            false => "run the program",
        };
        Repro {
            start,
            keys: keys.to_vec(),
            rules: options::spell(&game),
            moves: Vec::from_iter(
                played.moves.iter().map(|&cell| moves::spell(&game, played.point(cell))),
            ),
            setup: setup.to_owned(),
            board: drawing::view(&game, &renamed.position).draw("", false),
            save: None,
        }
    }
}

impl ScriptPlayer for Player<'_> {
    type Script = Script;
    type Concern = Concern;

    fn failures_in(&self, script: &Script) -> Vec<RuleFailure> {
        let game = self.play(&mut |_, turn| script.get(turn).copied());
        Vec::from_iter(
            game.failure
                .filter(|found| found.script.as_ref().is_some_and(|own| own.len() <= script.len())),
        )
    }

    /// Leaves out one step, or one of each side's.
    fn try_smaller(&self, shrinker: &mut Shrinker<'_, Self>) {
        // A computer's every move may be slow on a large board, and may lead to a hang on any.
        let hangs = self.launcher.hangs.get();
        while !self.dialogue.has_computer || (super::games::is_classic(&self.rules) && hangs == 0) {
            let script = shrinker.script.clone();
            let last = script.len().saturating_sub(1).min(MOST_STEPS_TRIED);
            let pairs = (0..last)
                .flat_map(|first| (first + 1..last).step_by(2).map(move |second| [first, second]));
            let mut cuts = (0..last).map(|only| [only; 2]).chain(pairs);
            let without = |cut: [usize; 2]| {
                let steps = script.iter().enumerate().filter(|(at, _)| !cut.contains(at));
                Vec::from_iter(steps.map(|(_, step)| *step))
            };
            // Between two players, the rules alone say whether a game still ends as this one does.
            let is_worth_it = |shorter: &Script| {
                let result = |script: &Script| super::games::result_of(self.rules, script);
                self.dialogue.has_computer || result(shorter) == result(&script)
            };
            let can_go_on = || self.launcher.hangs.get() == hangs;
            if !cuts.any(|cut| {
                can_go_on() && is_worth_it(&without(cut)) && shrinker.attempt(without(cut))
            }) {
                return;
            }
        }
    }
}
