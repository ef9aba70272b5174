//! Searches the answers to a program's opening questions for games that can be played.

use std::collections::HashSet;

use super::Suite;
use super::compare::SAME_MARK;
use super::concern::Concern;
use super::dialogue::Dialogue;
use super::launcher::Launcher;
use super::layout::{Layout, marks_on};
use super::player::Player;
use super::probe::Prober;
use super::questions::{Answers, prompt_among};
use super::script::{Step, TrueGame};
use super::spelling::{self, Form, RARE_FORMS, Spelling, USUAL_FORMS};
use crate::grade::games::unported::{Failure, Fault, clip};
use crate::grade::games::unported::{ProgramState, question};
use crate::text::{pattern, phrase::quote};

const MOST_QUESTIONS: usize = 10;
const MOST_RUNS: u64 = 600;
/// How many runs go on other kinds of game, once one is known.
const MOST_FURTHER_RUNS: u64 = 150;
const MOST_HANGS: usize = 2;
/// How many lines of each reply are quoted to the teacher.
const QUOTED_LINES: usize = 8;

/// The search of one program's openings.
pub struct Learner<'a> {
    suite: &'a Suite,
    prober: Prober<'a>,
    forms: Vec<(Form, Option<i64>)>,
    found: Vec<Dialogue>,
    /// What the program has said at the questions that were reached.
    visited: HashSet<String>,
    last_run: u64,
    /// The opening that got furthest, and what then went wrong if a move could be typed.
    furthest: (Vec<String>, Option<String>),
}

/// Every way found to play the program. Where there is none, the submission gets no mark.
pub fn dialogues<'a>(
    suite: &'a Suite,
    launcher: &'a Launcher<'a>,
) -> Result<Vec<Dialogue>, Failure> {
    let (submission, source) = (launcher.submission, launcher.submission.source());
    let steers = pattern!(
        r"(?m)^\s*(#include *<n?curses\w*(/curses)?\.h>|(import|from) +curses\b)|\b(UpArrow|VK_UP|KEY_UP|K_UP|Key\.up)\b|case +72 *:"
    );
    if steers.is_match(&source) {
        return Err(submission
            .give_up("the program is steered by cursor keys, and we can only type lines".into()));
    }
    let screen = launcher.open(&[])?.transcript;
    let prober = Prober {
        launcher,
        sizes: suite.sizes(),
        size: suite.size(),
        samples: Default::default(),
        first_crash: None,
    };
    let (forms, found, visited, furthest) = Default::default();
    let mut learner =
        Learner { suite, prober, forms, found, visited, last_run: MOST_RUNS, furthest };
    let hinted = suite.hints.iter().filter_map(|hint| Some((hint.form.clone()?, hint.from)));
    let guessed = |forms: &'static [&[&str]]| forms.iter().map(|lines| (Form::of(lines), None));
    let names = spelling::listed_names(&screen, &source).into_iter().map(|form| (form, Some(0)));
    let usual = Vec::from_iter(hinted.chain(guessed(USUAL_FORMS)));
    let all = Vec::from_iter(usual.iter().cloned().chain(names).chain(guessed(RARE_FORMS)));
    learner.forms = all.clone();
    for opening in suite.hints.iter().filter_map(|hint| hint.opening.as_ref()) {
        learner.try_moves(opening);
    }
    for forms in [usual, all] {
        if learner.found.is_empty() {
            (learner.forms, learner.visited) = (forms, HashSet::new());
            learner.explore(&[], false);
        }
    }
    match learner.found.is_empty() {
        true => Err(submission.give_up(learner.reason())),
        false => Ok(learner.found),
    }
}

impl Learner<'_> {
    fn is_spent(&self) -> bool {
        let launcher = self.prober.launcher;
        launcher.runs.get() > self.last_run || launcher.hangs.get() >= MOST_HANGS
    }

    fn prompt_after(&mut self, opening: &[String]) -> String {
        prompt_among(&Vec::from_iter(self.prober.sample(opening, &[]).before.lines()))
    }

    /// Looks for games that begin with `opening`, and says whether there is one.
    /// `is_a_guess` says that its last answer is not one that the program offered.
    fn explore(&mut self, opening: &[String], is_a_guess: bool) -> bool {
        if self.is_spent() || opening.len() > MOST_QUESTIONS {
            return false;
        }
        let here = self.prober.sample(opening, &[]);
        if !here.is_waiting {
            return false;
        }
        let replies = (0..opening.len()).map(|count| self.prober.sample(&opening[..count], &[]));
        let earlier: Vec<_> = replies.collect();
        let asked = question(&here.before);
        let answers = Answers::to(&here.before, opening, &self.suite.game.rules);
        // A question comes again after a refusal or a page of rules. One below a new menu is another.
        let reply = here.before.trim();
        let is_the_same = |earlier: &&str| {
            question(earlier) == asked && (reply.ends_with(earlier) || reply.lines().count() <= 2)
        };
        let repeats = earlier.iter().map(|sample| sample.before.trim()).filter(is_the_same);
        if repeats.count() > usize::from(answers.is_for_each_player) {
            return false;
        }
        // Two options of a menu may lead to the same question, and yet to different games.
        let is_new = self.visited.insert(here.before.clone());
        if !is_new && is_a_guess && !answers.is_for_each_player {
            return false;
        } else if opening.len() > self.furthest.0.len() && self.furthest.1.is_none() {
            self.furthest.0 = opening.to_vec();
        }
        let try_answer = |learner: &mut Self, answer: &String, is_a_guess| {
            learner.explore(&[opening, std::slice::from_ref(answer)].concat(), is_a_guess)
        };
        if !answers.is_a_setting && self.try_moves(opening) {
            return true;
        }
        let options = answers.options.iter().filter(|option| try_answer(self, option, false));
        options.count() > 0
            || (answers.is_a_setting && self.try_moves(opening))
            || answers.guesses.iter().any(|guess| try_answer(self, guess, true))
    }

    /// Whether a game can be played after `opening`.
    fn try_moves(&mut self, opening: &[String]) -> bool {
        // A question that comes again as the prompt for a move was that all along.
        let prompt = self.prompt_after(opening);
        if !prompt.is_empty()
            && (0..opening.len()).any(|count| self.prompt_after(&opening[..count]) == prompt)
        {
            return false;
        }
        let known = self.found.last().map(|it| (it.spelling.clone(), it.layout.clone()));
        if let Some((mut spelling, layout)) = known {
            // A menu before every move has just been answered, as part of the opening.
            let menu_keys = spelling.form.menu_keys();
            if let Form::Lines(lines) = &mut spelling.form {
                lines.drain(..menu_keys);
            }
            if self.admit(opening, spelling, layout) {
                return true;
            }
        }
        self.forms.clone().iter().any(|(form, from)| {
            let fit = (!self.is_spent()).then(|| self.prober.try_form(opening, form, *from));
            fit.flatten().is_some_and(|(spelling, layout)| self.admit(opening, spelling, layout))
        })
    }

    /// Keeps a way to play, if a few moves go as they should, or go wrong beyond doubt.
    fn admit(&mut self, mut opening: &[String], mut spelling: Spelling, layout: Layout) -> bool {
        let cells = [0, layout.size.pow(2) - 1];
        let samples = cells.map(|cell| self.prober.sample(opening, &spelling.keys(cell)));
        let screens = Vec::from_iter(samples.iter().map(|sample| layout.read(&sample.after)));
        let Some(marks) = screens.iter().filter_map(|screen| screen.fullest()).map(marks_on).max()
        else {
            return false;
        };
        // A menu that comes before every move is part of the move.
        if let (Some((last, others)), Form::Lines(lines)) =
            (opening.split_last(), &mut spelling.form)
            && self.prompt_after(others) == prompt_among(&screens[0].text)
            && self.prompt_after(others) != self.prompt_after(opening)
        {
            lines.insert(0, last.clone());
            opening = others;
        }
        let dialogue = Dialogue {
            opening: opening.to_vec(),
            has_computer: marks > 1,
            computer_begins: marks > 2,
            spelling,
            layout,
            heard: Default::default(),
        };
        if let Some(trouble) = self.trouble_with(&dialogue) {
            self.furthest = (dialogue.opening, Some(trouble));
            return false;
        }
        if self.found.is_empty() {
            self.last_run = self.prober.launcher.runs.get() + MOST_FURTHER_RUNS;
        }
        self.found.push(dialogue);
        true
    }

    fn trouble_with(&self, dialogue: &Dialogue) -> Option<String> {
        let player = Player::new(self.suite, self.prober.launcher, dialogue);
        let turns = if dialogue.has_computer { 2 } else { 4 };
        let mut trouble = None;
        for is_backwards in [false, true] {
            let game = player.play(&mut |game: &TrueGame, turn| {
                let mut free = game.free_cells();
                let cell = if is_backwards { free.pop() } else { free.first().copied() };
                cell.filter(|_| turn < turns).map(Step::Cell)
            });
            let is_sure = game.doubt.is_none();
            let found = game.failure?;
            // With no answer of ours to blame, two sides that share a mark are the program's doing.
            let is_theirs = found.failure.fault != Fault::Failed
                || found.kind.concern() == Some(Concern::NoLine)
                || (found.kind.symptom == SAME_MARK && dialogue.opening.is_empty());
            if is_sure && is_theirs && game.landed > 0 {
                return None;
            }
            trouble = Some(found.failure.message);
        }
        trouble
    }

    /// Why there is no mark, with the dialogue so far.
    fn reason(&mut self) -> String {
        let (opening, trouble) = self.furthest.clone();
        let Ok(talk) = self.prober.launcher.open(&opening) else {
            return String::new();
        };
        let mut reason = match (trouble, &talk.state) {
            (Some(trouble), _) => {
                format!("we could make a move in the program, but not follow its game: {trouble}")
            }
            (_, ProgramState::Stopped(stop)) => format!("we could not play: {}", stop.message),
            (_, ProgramState::Finished) => "the program ends without asking for a move".to_owned(),
            _ => "we found no way to type a move and see it on the program's board".to_owned(),
        };
        if let Some((typed, crash)) = &self.prober.first_crash {
            let typed = Vec::from_iter(typed.iter().map(|line| quote(line))).join(", ");
            let last_words = crash.output.lines().last().unwrap_or_default();
            reason +=
                &format!("\none try was {typed}: {}\n  | {}", crash.message, clip(last_words, 120));
        }
        reason += "\nthe dialogue so far:";
        for count in 0..=opening.len() {
            let reply = self.prober.sample(&opening[..count], &[]);
            let lines = Vec::from_iter(reply.before.lines().filter(|line| !line.trim().is_empty()));
            let last = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
            reason.extend(last.iter().map(|line| format!("\n  | {}", clip(line.trim_end(), 120))));
            reason.extend(opening.get(count).map(|answer| format!("\n  typed {}", quote(answer))));
        }
        reason + "\nan assignment can give the answers and the form of a move under [[dialogue]]"
    }
}
