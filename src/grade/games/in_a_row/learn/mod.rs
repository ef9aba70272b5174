//! Searches the answers to a program's opening questions for games that can be played.
//!
//! The `sampler` runs each try once. At each question we try its likely `answers`, and `probe` with the
//! `forms` of a move until a mark goes where it is sent. A short trial game then confirms the
//! [`Dialogue`]. If there is none, we try every word of the questions and of the source, and at last
//! `dead_end` tells the teacher how far we got.

mod answers;
mod dead_end;
mod forms;
mod probe;
mod sampler;

use std::collections::HashSet;

use answers::{Answers, is_a_name};
use dead_end::DeadEnd;
use forms::Candidate;
use probe::{Fit, Probe};
use sampler::Sampler;

use super::concern::Concern;
use super::driver::{Dialogue, Form, Opponent, Phrases, Spelling, Terminal};
use super::fault::{Failure, Symptom};
use super::play::Player;
use super::screen::Board;
use super::screen::questions::question_among;
use super::script::{Input, TrueGame};
use super::suite::Suite;
use crate::games::in_a_row::rules::MAX_SIZE;
use crate::grade::dialogue::{Asides, Doubt, Stop, Trials, question};
use crate::grade::marking::{CheckStatus, Fault as _};
use crate::text::pattern;

const MAX_QUESTIONS: usize = 10;
const MAX_RUNS: u64 = 600;
/// How many more go on the words of the questions and of the source.
const MAX_WIDER_RUNS: u64 = 400;
/// How many runs go on other kinds of game, once one is known.
const MAX_FURTHER_RUNS: u64 = 150;

/// Why no game can be played.
pub enum Unplayable {
    DoesNotLaunch(Stop),
    Unsure(Doubt),
}

/// What the search has found.
pub struct Learnt {
    /// Every way to play the program, which is at least one.
    pub dialogues: Vec<Dialogue>,
    /// Why there is none against the computer, though a computer was seen to move.
    pub lost_computer: Option<Doubt>,
}

pub fn dialogues(suite: &Suite, terminal: &Terminal<'_>) -> Result<Learnt, Unplayable> {
    let source = terminal.launcher().submission().source();
    if reads_cursor_keys(&source) {
        let reason = "the program is steered by cursor keys, and we can only type lines";
        return Err(Unplayable::Unsure(Doubt::new(reason)));
    }
    let greeting =
        terminal.open(&[]).map_err(Unplayable::DoesNotLaunch)?.talk().printed().to_owned();
    let usual = forms::usual(suite.hints());
    let all = [usual.clone(), forms::unusual(&greeting, &source)].concat();
    let mut learner = Learner::new(suite, terminal);
    for opening in suite.hints().iter().filter_map(|hint| hint.opening.as_ref()) {
        learner.try_moves(opening, &all);
    }
    for (forms, reach) in [(&usual, Reach::Likely), (&all, Reach::Likely), (&all, Reach::Wide)] {
        if learner.found.is_empty() {
            learner.search(forms, reach);
        }
    }
    // A computer that begins may by chance have taken the very cells that we tried.
    let launcher = terminal.launcher();
    if learner.found.is_empty() && launcher.submission().uses_chance() && launcher.hangs() == 0 {
        let mut afresh = Learner::new(suite, terminal);
        afresh.search(&usual, Reach::Likely);
        if !afresh.found.is_empty() {
            learner = afresh;
        }
    }
    if learner.found.is_empty() {
        return Err(Unplayable::Unsure(learner.dead_end.explain(terminal, &mut learner.sampler)));
    }
    for Dialogue { opening, spelling, .. } in &learner.found {
        if (Probe { suite, sampler: &mut learner.sampler, opening }).finds_too_large(spelling) {
            let reason = format!("the board seems to be larger than {MAX_SIZE}x{MAX_SIZE}");
            return Err(Unplayable::Unsure(Doubt::new(reason)));
        }
    }
    if learner.found.iter().any(Dialogue::has_computer) {
        learner.lost_computer = None;
    }
    Ok(Learnt { dialogues: learner.found, lost_computer: learner.lost_computer })
}

fn reads_cursor_keys(source: &str) -> bool {
    pattern!(
        r"(?m)^\s*(#include *<n?curses\w*(/curses)?\.h>|(import|from) +curses\b)|\b(UpArrow|VK_UP|KEY_UP|K_UP|Key\.up)\b|case +72 *:"
    )
    .is_match(source)
}

/// Where an answer came from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Offered,
    Guessed,
}

/// Which answers are guessed.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Likely,
    /// Also each word of the question and of the source.
    Wide,
}

/// The search of one program's openings.
struct Learner<'a> {
    suite: &'a Suite,
    terminal: &'a Terminal<'a>,
    sampler: Sampler<'a>,
    found: Vec<Dialogue>,
    /// What the program has said at the questions that were reached.
    visited: HashSet<String>,
    trials: Trials<'a>,
    reach: Reach,
    dead_end: DeadEnd,
    lost_computer: Option<Doubt>,
}

impl<'a> Learner<'a> {
    fn new(suite: &'a Suite, terminal: &'a Terminal<'a>) -> Self {
        Self {
            suite,
            terminal,
            sampler: Sampler::new(terminal),
            found: Vec::new(),
            visited: HashSet::new(),
            // A form that is wrong may well send a program into an endless loop.
            trials: terminal.launcher().trials().within(MAX_RUNS).past_a_hang(),
            reach: Reach::Likely,
            dead_end: DeadEnd::default(),
            lost_computer: None,
        }
    }

    fn search(&mut self, forms: &[Candidate], reach: Reach) {
        self.visited.clear();
        self.reach = reach;
        if reach == Reach::Wide {
            self.trials = self.trials.within(MAX_WIDER_RUNS);
        }
        self.explore(&[], forms, Source::Offered);
    }

    /// Looks for games that begin with `opening`, whose last answer is from `source`, and says whether there is one.
    fn explore(&mut self, opening: &[String], forms: &[Candidate], source: Source) -> bool {
        let Some(answers) = self.visit(opening, source) else {
            return false;
        };
        let seems_a_move = !answers.is_a_setting || self.comes_round(opening, &answers.options);
        if seems_a_move && self.try_moves(opening, forms) {
            return true;
        }
        // Each option may lead to another kind of game, so all are tried.
        let effects = self.trials.effects(&answers.options, |option| {
            self.explore(&followed_by(opening, option), forms, Source::Offered)
        });
        let has_a_game = effects.filter(|(_, has_a_game)| *has_a_game).count() > 0;
        if has_a_game || (!seems_a_move && self.try_moves(opening, forms)) {
            return true;
        }
        self.guess(opening, forms, answers.guesses)
    }

    /// Whether the question after `opening` is asked again once it, and the one after it, have been given
    /// the first of its `options`. A row and a column come round like that, whatever they are called.
    fn comes_round(&mut self, opening: &[String], options: &[String]) -> bool {
        let Some(option) = options.first().filter(|option| !is_a_name(option)) else {
            return false;
        };
        let once = followed_by(opening, option);
        let questions =
            [opening, &once, &followed_by(&once, option)].map(|it| self.sampler.question_after(it));
        questions[0] == questions[2]
    }

    /// Tries answers that the question after `opening` does not list, and says whether any leads to a game.
    fn guess(&mut self, opening: &[String], forms: &[Candidate], mut guesses: Vec<String>) -> bool {
        if self.reach == Reach::Wide && !guesses.is_empty() {
            let mut candidates =
                self.terminal.candidates(&self.sampler.sample(opening, &[]).before);
            candidates.retain(|candidate| !guesses.contains(candidate));
            // A name is last, since a question that refuses it in silence is taken to ask for a second.
            let name = guesses.pop_if(|guess| is_a_name(guess));
            guesses.extend(candidates.into_iter().chain(name));
        }
        let (mut has_a_game, mut is_a_choice) = (false, false);
        for guess in guesses {
            let source = if has_a_game { Source::Offered } else { Source::Guessed };
            if self.explore(&followed_by(opening, &guess), forms, source) {
                has_a_game = true;
            } else {
                // A question that takes only its own words may have another for another kind of game.
                is_a_choice = self.reach == Reach::Wide;
            }
            if has_a_game && !is_a_choice {
                break;
            }
        }
        has_a_game
    }

    /// The answers to the question that follows `opening`, unless it is not worth going on from there.
    fn visit(&mut self, opening: &[String], source: Source) -> Option<Answers> {
        if self.trials.is_over() || opening.len() > MAX_QUESTIONS {
            return None;
        }
        let here = self.sampler.sample(opening, &[]);
        if !here.is_waiting {
            return None;
        }

        let earlier = (0..opening.len()).map(|count| self.sampler.sample(&opening[..count], &[]));
        let repeats = earlier.filter(|earlier| asks_again(&here.before, &earlier.before)).count();
        let follows_a_name = opening.last().is_some_and(|answer| is_a_name(answer));
        if repeats > usize::from(follows_a_name) {
            return None;
        }
        // Two options of a menu may lead to the same question, and yet to different games.
        let is_new = self.visited.insert(here.before.clone());
        if !is_new && source == Source::Guessed && !follows_a_name {
            return None;
        }
        if repeats > 0 {
            return Some(Answers::another_name(opening));
        }
        self.dead_end.reach(opening);
        Some(Answers::to(&here.before, opening, &self.suite.game().rules))
    }

    /// Whether a game can be played after `opening`.
    fn try_moves(&mut self, opening: &[String], forms: &[Candidate]) -> bool {
        // A question that comes again as the prompt for a move was that all along.
        let asked = self.sampler.question_after(opening);
        if !asked.is_empty()
            && (0..opening.len())
                .any(|count| self.sampler.question_after(&opening[..count]) == asked)
        {
            return false;
        }
        if self.last_fit().is_some_and(|fit| self.admit(opening, fit)) {
            return true;
        }
        let form = self.trials.first_that(forms, |form| {
            let mut probe = Probe { suite: self.suite, sampler: &mut self.sampler, opening };
            probe.try_form(form).is_some_and(|fit| self.admit(opening, fit))
        });
        form.is_some()
    }

    /// How the last kind of game was played, which is likely to do for the next.
    fn last_fit(&self) -> Option<Fit> {
        let Dialogue { spelling, layout, .. } = self.found.last()?;
        // A menu before every move has just been answered, as part of the opening.
        let spelling = Spelling { form: spelling.form.without_menu(), ..spelling.clone() };
        Some(Fit { spelling, layout: layout.clone() })
    }

    /// Keeps a way to play, if a few moves go as they should, or go wrong beyond doubt.
    fn admit(&mut self, opening: &[String], fit: Fit) -> bool {
        let Some(dialogue) = self.dialogue_of(opening, fit) else {
            return false;
        };
        if let Err(failure) = try_out(Player::new(self.suite, self.terminal, &dialogue)) {
            if dialogue.has_computer() {
                self.lost_computer =
                    Some(failure.as_doubt("we could not follow the game against the computer"));
            }
            self.dead_end.lose_track(dialogue.opening, failure.fault().clone());
            return false;
        }
        if self.found.is_empty() {
            self.trials = self.trials.within(MAX_FURTHER_RUNS);
        }
        self.found.push(dialogue);
        true
    }

    /// Makes a first move in two corners, since a computer may have taken one, to see who else moves.
    fn dialogue_of(&mut self, mut opening: &[String], fit: Fit) -> Option<Dialogue> {
        let Fit { mut spelling, layout } = fit;
        let corners = [0, layout.size().pow(2) - 1];
        let samples = corners.map(|cell| self.sampler.sample(opening, &spelling.keys(cell)));
        let pages = samples.each_ref().map(|sample| layout.read(&sample.after));
        let opponent =
            match pages.iter().filter_map(|page| page.fullest()).map(Board::marks).max()? {
                0 | 1 => Opponent::Person,
                2 => Opponent::Computer,
                _ => Opponent::ComputerThatBegins,
            };
        // A menu that comes before every move is part of the move.
        if let Some((last, others)) = opening.split_last()
            && let Form::Lines(lines) = &mut spelling.form
            && self.sampler.question_after(others) == question_among(&pages[0].text)
            && self.sampler.question_after(others) != self.sampler.question_after(opening)
        {
            lines.insert(0, last.clone());
            opening = others;
        }
        let opening = opening.to_vec();
        Some(Dialogue {
            opening,
            spelling,
            layout,
            opponent,
            phrases: Phrases::default(),
            asides: Asides::default(),
        })
    }
}

fn followed_by(opening: &[String], answer: &str) -> Vec<String> {
    [opening, &[answer.to_owned()]].concat()
}

/// A question comes again after a refusal or a page of rules. The same words below a new menu are another.
fn asks_again(reply: &str, earlier: &str) -> bool {
    let (reply, earlier) = (reply.trim(), earlier.trim());
    question(reply) == question(earlier) && (reply.ends_with(earlier) || reply.lines().count() <= 2)
}

/// Plays a few moves from each end of the board. A dialogue is refuted only if both games fail, and
/// in ways that our misreading could explain.
fn try_out(player: Player<'_>) -> Result<(), Box<Failure>> {
    trial_game(player, TrueGame::first_free_cell)
        .or_else(|_| trial_game(player, |game| game.free_cells().pop()))
}

fn trial_game(
    player: Player<'_>,
    choose: fn(&TrueGame) -> Option<usize>,
) -> Result<(), Box<Failure>> {
    let turns = if player.dialogue().has_computer() { 2 } else { 4 };
    let played = player
        .play(&mut |game, turn| if turn < turns { choose(game).map(Input::Cell) } else { None });
    let Some(failure) = played.report.failure() else {
        return Ok(());
    };
    let is_followed = played.report.suspicion.is_none() && played.report.moves_shown > 0;
    if is_followed && is_the_programs_doing(failure, player.dialogue()) {
        return Ok(());
    }
    Err(Box::new(failure.clone()))
}

fn is_the_programs_doing(failure: &Failure, dialogue: &Dialogue) -> bool {
    // Two sides may share a mark because of an answer of ours, unless we gave none.
    let has_no_answers = dialogue.opening.is_empty() && dialogue.spelling.form.menu_lines() == 0;
    failure.fault().status() != CheckStatus::Failed
        || failure.concern() == Some(Concern::NoLine)
        || (failure.fault().symptom() == Symptom::SameMark && has_no_answers)
}
