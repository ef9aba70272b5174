//! Tries answers to the questions that are new, until a run comes to a goal.

use super::answers;
use super::sample_position;
use super::walk::{Progress, Slip, Walk};
use crate::grade::dialogue::prompts::Question;
use crate::grade::dialogue::{Candidates, Doubt, File, Launch, Launcher, Trials};
use crate::grade::games::dame::dialect::{Answer, Asked, Dialect, Known};
use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::screen::{Layout, Screen};
use crate::grade::games::dame::scripts::{Script, saves};
use crate::grade::games::dame::terms::Naming;

/// The runs that one search may take. A way that is only looked into gets fewer.
const MAX_RUNS: u64 = 200;
const MAX_SIDE_RUNS: u64 = 20;
/// No opening or turn has more questions than this.
const MAX_NEW_QUESTIONS: usize = 10;

/// What a run is to show.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Sample,
    NewGame,
    /// So many moves from the sample position, each seen to work.
    Moves(usize),
    /// One such move, after a mistake.
    MoveAfter(Slip),
}

/// The run of a search that got furthest without coming to the goal.
#[derive(Clone, Default)]
pub struct Furthest {
    /// How many questions it knew, and whether the program was still running.
    reach: Option<(usize, bool)>,
    dialogue: String,
    wrote_a_file: bool,
    pub met_a_new_question: bool,
    /// We have begun to type a move from the program's own list.
    pub has_read_a_list: bool,
    /// It crashed or passed a limit once a move had been typed.
    pub broke_after_a_move: bool,
    /// It did so once a's first move had been shown, with nothing typed for b.
    pub broke_in_bs_turn: bool,
}

/// Runs one program, for the trials of all of `learn`.
pub struct Learner<'a> {
    launcher: &'a Launcher<'a, Screen>,
    naming: Naming,
    /// Each hang costs the whole time limit, so the first ends all trials.
    hang: Option<Doubt>,
    /// It writes a file whatever the answers.
    writes_unasked: bool,
    furthest: Furthest,
}

/// What is left of one search.
#[derive(Clone, Copy)]
struct Search<'a> {
    goal: Goal,
    trials: Trials<'a>,
    /// How many more new questions it may answer.
    depth: usize,
}

/// A dialect, and the run in which it came to a goal.
pub type Found<'a> = (Dialect, Walk<'a>);

impl<'a> Learner<'a> {
    pub fn new(launcher: &'a Launcher<'a, Screen>) -> Self {
        Self {
            launcher,
            naming: Naming::Whole,
            hang: None,
            writes_unasked: false,
            furthest: Furthest::default(),
        }
    }

    /// From now on the sample position stands in for game1.txt.
    pub fn give_sample_as_new_game(&mut self) {
        self.naming = Naming::AsNewGame;
    }

    pub fn candidates(&self) -> &Candidates {
        self.launcher.candidates()
    }

    pub fn trials(&self) -> Trials<'a> {
        self.launcher.trials()
    }

    /// What the words of a question suggest, or the assignment's own `[prompts]` say.
    pub fn understand(&self, asked: &Asked) -> Question<Topic> {
        self.launcher.prompts().understand(asked.text())
    }

    pub fn uses_chance(&self) -> bool {
        self.launcher.submission().uses_chance()
    }

    pub fn writes_unasked(&self) -> bool {
        self.writes_unasked
    }

    pub fn furthest(&self) -> &Furthest {
        &self.furthest
    }

    /// The hang that has ended the trials, if one has.
    pub fn hang(&self) -> Option<&Doubt> {
        self.hang.as_ref()
    }

    /// A doubt that quotes the furthest run of the last search.
    pub fn doubt(&self, reason: impl ToString) -> Doubt {
        Doubt::new(reason).showing(self.furthest.dialogue.clone())
    }

    /// A fresh run that is to come to `goal`.
    pub fn start(&self, goal: Goal) -> Option<Walk<'a>> {
        if self.hang.is_some() {
            return None;
        }
        let talk = self
            .launcher
            .launch(Launch { files: files_with_sample(self.naming), ..Launch::default() });
        let slip = if let Goal::MoveAfter(slip) = goal { Some(slip) } else { None };
        Some(Walk::new(talk.ok()?, goal != Goal::NewGame && self.naming != Naming::AsNewGame, slip))
    }

    /// `dialect`, with the answers that bring a run to `goal`.
    pub fn search(&mut self, goal: Goal, dialect: &Dialect) -> Option<Found<'a>> {
        let found = self.search_within(MAX_RUNS, goal, dialect, &mut Vec::new());
        if found.is_some() || !self.furthest.wrote_a_file {
            return found;
        }
        self.writes_unasked = true;
        self.search_within(MAX_RUNS, goal, dialect, &mut Vec::new())
    }

    /// A short [`search`](Self::search), which does not go on at a question that has been `met` before.
    pub fn look_into(
        &mut self,
        goal: Goal,
        dialect: &Dialect,
        met: &mut Vec<Asked>,
    ) -> Option<Found<'a>> {
        self.search_within(MAX_SIDE_RUNS, goal, dialect, met)
    }

    fn search_within(
        &mut self,
        runs: u64,
        goal: Goal,
        dialect: &Dialect,
        met: &mut Vec<Asked>,
    ) -> Option<Found<'a>> {
        let walk = self.start(goal)?;
        self.furthest = Furthest::default();
        let search = Search { goal, trials: self.trials().within(runs), depth: MAX_NEW_QUESTIONS };
        self.go_on(search, (dialect.clone(), walk), met)
    }

    /// Follows `dialect` to the goal or to a new question, and there tries each answer in a fresh run.
    fn go_on(
        &mut self,
        search: Search<'a>,
        from: Found<'a>,
        met: &mut Vec<Asked>,
    ) -> Option<Found<'a>> {
        let (Search { goal, trials, depth }, (mut dialect, mut walk)) = (search, from);
        let progress = loop {
            match goal.is_reached(&mut dialect, &mut walk) {
                // The answers that let a game go on must not save it on the way.
                Some(true) if !self.writes_unasked && !walk.talk().written_files().is_empty() => {
                    self.furthest.wrote_a_file = true;
                    break Progress::Stuck;
                }
                Some(true) => return Some((dialect, walk)),
                Some(false) => break Progress::Stuck,
                None => {}
            }
            match walk.step(&dialect) {
                Progress::Answered => {}
                progress => break progress,
            }
        };
        self.note(&walk, &dialect);
        let asked = walk.question(&dialect);
        if progress == Progress::Stuck || depth == 0 || met.iter().any(|it| it.may_be(&asked)) {
            return None;
        }
        met.push(asked.clone());
        self.furthest.met_a_new_question = true;

        let answers = answers::in_order(goal, &dialect, &walk, self.candidates());
        let (mut unused, mut after_keys) = (Some(walk), Vec::new());
        let (_, found) = trials.first(answers, |answer| {
            // Keys that lead to the same question are as good as each other.
            let is_a_key = matches!(answer, Answer::Key(_) | Answer::Name);
            let met = if is_a_key { &mut after_keys } else { &mut Vec::new() };
            let walk = unused.take().or_else(|| self.start(goal))?;
            let trying = dialect.with(Known::new(&asked, answer.clone()));
            self.go_on(Search { depth: depth - 1, ..search }, (trying, walk), met)
        })?;
        Some(found)
    }

    pub fn note_hang(&mut self, walk: &Walk<'_>) {
        if let Some(hang) = walk.talk().seen().stop().filter(|stop| stop.is_a_hang()) {
            self.hang = Some(walk.talk().doubt(hang));
        }
    }

    /// Keeps what a teacher would want to see of a run that did not come to its goal by `dialect`.
    fn note(&mut self, walk: &Walk<'_>, dialect: &Dialect) {
        self.note_hang(walk);
        let seen = walk.talk().seen();
        let has_typed_a_move =
            walk.moves() > 0 || walk.forms_typed().iter().any(|it| it.has_column());
        self.furthest.has_read_a_list |= walk.moves() > 0 || !walk.forms_typed().is_empty();
        self.furthest.broke_after_a_move |= has_typed_a_move && seen.stop().is_some();
        self.furthest.broke_in_bs_turn |= walk.awaits_the_first_reply() && seen.stop().is_some();
        let reach = Some((dialect.questions().len(), seen.is_waiting()));
        if reach > self.furthest.reach {
            (self.furthest.reach, self.furthest.dialogue) = (reach, walk.talk().excerpt());
        }
    }
}

impl Goal {
    /// Whether `walk` has come to the goal or missed it, once that can be told. What its screen teaches
    /// of the layout is added to `dialect`.
    fn is_reached(self, dialect: &mut Dialect, walk: &mut Walk<'_>) -> Option<bool> {
        let layout = dialect.layout();
        match self {
            Self::Sample => {
                if let Some(learnt) = Layout::learn(walk.text(), sample_position()) {
                    *dialect = dialect.with_layout(learnt);
                    return Some(true);
                }
                let shows_another = layout.snapshot(walk.text()).shows_position();
                (shows_another || layout.may_show_a_new_game(walk.text())).then_some(false)
            }
            Self::NewGame => {
                walk.look(dialect);
                walk.last_shown().map(|_| !walk.has_unknown_start())
            }
            Self::Moves(moves) => {
                if moves == 1
                    && walk.forms_typed().is_empty()
                    && let Some(learnt) = layout.with_list(walk.text(), sample_position())
                {
                    *dialect = dialect.with_layout(learnt);
                }
                walk.look(dialect);
                (walk.moves() >= moves).then_some(true)
            }
            Self::MoveAfter(_) => {
                walk.look(dialect);
                (walk.moves() > 0).then_some(true)
            }
        }
    }
}

fn files_with_sample(naming: Naming) -> Vec<File> {
    saves::files_for(&Script::new(*sample_position(), Vec::new()), naming)
}
