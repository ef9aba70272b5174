//! Starts a student's program, and settles which board the game is played from.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::concern::Concern;
use super::run::{Game, Run};
use super::screen::Screen;
use super::scripts::{self, Script};
use super::start::Start;
use super::wording::Topic;
use crate::games::fifteen::rules::Position;
use crate::grade::dialogue::prompts::{self, Prompts};
use crate::grade::games::unported::Failure;
use crate::grade::games::unported::{Conversation, Submission, clock};
use crate::text::{pattern, phrase::quote};

/// How many questions may come before the first board.
const MOST_QUESTIONS: usize = 3;
const DIRECTION_KEYS: [&str; 12] =
    ["w", "a", "s", "d", "u", "l", "h", "k", "up", "left", "down", "right"];

/// Makes the script of a game from an empty one at its start, if the game can be played from there.
pub type Plan<'a> = &'a dyn Fn(Script) -> Option<Script>;

/// What all the runs of one program have in common.
pub struct Player<'a> {
    pub submission: &'a dyn Submission,
    prompts: &'a Prompts<Topic>,
    pub is_random: bool,
    /// For each size whose start is drawn wrongly, whether the right one lies behind the drawing.
    hides_the_start: RefCell<HashMap<usize, bool>>,
    /// Every run so far began, and showed nothing like a board.
    pub shows_nothing: Cell<bool>,
}

impl<'a> Player<'a> {
    pub fn new(
        submission: &'a dyn Submission,
        prompts: &'a Prompts<Topic>,
        is_random: bool,
    ) -> Self {
        Self {
            submission,
            prompts,
            is_random,
            hides_the_start: RefCell::default(),
            shows_nothing: Cell::new(true),
        }
    }

    /// Plays one game in a fresh run, whose clock begins at `clock` microseconds.
    pub fn play(&self, size: usize, clock: u64, plan: Plan<'_>) -> Game {
        let talk = match self.launch(size, clock) {
            Ok(talk) => talk,
            Err(failure) => {
                self.shows_nothing.set(false);
                return Game::prevented_by(failure);
            }
        };
        let screen = Screen::of(talk.heard());
        let start = Start::on(&screen, size, self.is_random);
        if start.is_a_grid || screen.has_enough_digits(size) || talk.stop().is_some() {
            self.shows_nothing.set(false);
        }
        if self.is_random && start.board.is_none() && screen.has_every_tile(size) {
            let reason = "the start has every tile, but we cannot read it as rows and columns";
            return Game::prevented_by(self.submission.give_up(reason.to_owned()));
        }
        let is_blind = !self.is_random
            && start.fault.is_some()
            && talk.is_waiting()
            && self.hides_the_start(size, clock);
        let board = start.board.filter(|_| !is_blind);
        let opening = Script::new(board.unwrap_or(Position::standard(size)), clock);
        let mut run = Run::new(talk, opening.clone(), self.is_random, is_blind);
        if run.open(start) {
            run.follow(plan(opening));
        }
        run.game()
    }

    /// Plays `script` again, unless the program now starts from another board.
    pub fn replay(&self, script: &Script) -> Game {
        let plan = |opening: Script| (opening.start() == script.start()).then(|| script.clone());
        self.play(script.size(), script.clock(), &plan)
    }

    /// Runs the program up to its first board.
    fn launch(&self, size: usize, clock: u64) -> Result<Conversation<'a, Topic>, Failure> {
        let clock = clock::set_to(clock);
        let program = self.submission.launch(&[size.to_string()], &[clock])?;
        let mut talk = Conversation::open(program, self.prompts, &mut ());
        let is_before_the_board = |talk: &Conversation<'_, Topic>| {
            talk.is_waiting()
                && talk.question.topic != Topic::Tile
                && !Screen::of(talk.heard()).has_enough_digits(size)
        };
        if !is_before_the_board(&talk) {
            return Ok(talk);
        }
        let unanswered = talk.unexpected("the board");
        for _ in 0..MOST_QUESTIONS {
            // Enter also passes a pause in a language that we do not know.
            let key = match prompts::mentions(talk.question_text(), &["size", "dimension*"]) {
                true => size.to_string(),
                false => String::new(),
            };
            talk.say(&key, &mut ());
            if !talk.is_waiting() {
                break;
            } else if !is_before_the_board(&talk) {
                return Ok(talk);
            }
        }
        Err(self.submission.give_up(unanswered.message))
    }

    /// Whether the solution of the standard start wins, so that only the drawing is wrong.
    fn hides_the_start(&self, size: usize, clock: u64) -> bool {
        let wins = || {
            self.launch(size, clock).is_ok_and(|talk| {
                let start = Start::on(&Screen::of(talk.heard()), size, false);
                let opening = Script::new(Position::standard(size), clock);
                let mut run = Run::new(talk, opening.clone(), false, true);
                if run.open(start) {
                    run.follow(scripts::solution(opening));
                }
                let game = run.game();
                game.is_complete && game.passes.times_right(Concern::Win) > 0
            })
        };
        let mut known = self.hides_the_start.borrow_mut();
        *known.entry(size).or_insert_with(wins)
    }

    /// For a program that slid no tile: what shows that it takes its moves in another way.
    pub fn other_way_to_move(&self, size: usize, clock: u64) -> Option<String> {
        let mut talk = self.launch(size, clock).ok()?;
        let start = Start::on(&Screen::of(talk.heard()), size, self.is_random).board?;
        let asked =
            pattern!(r"(?i)\b(row|column|coordinate|direction)s?\b").find(talk.question_text());
        if let Some(sign) = asked.or(pattern!(r"(?i)\barrows?\b").find(talk.heard())) {
            return Some(format!("it speaks of {}", quote(sign.as_str())));
        }
        for key in DIRECTION_KEYS {
            if !talk.is_waiting() {
                break;
            }
            talk.say(key, &mut ());
            let screen = Screen::of(talk.heard());
            let is_drawn = |tile| screen.shows(&start.after(tile), None);
            if !screen.shows(&start, None) && start.movable().any(is_drawn) {
                return Some(format!("`{key}` slides a tile"));
            }
        }
        None
    }
}
