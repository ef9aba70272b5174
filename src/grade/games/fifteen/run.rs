//! One run of a program: types a script, and holds every screen against the rules.

use super::concern::{Concern, DAMAGE, Findings, MISSED_WIN, RuleFailure};
use super::screen::Screen;
use super::scripts::{self, Script};
use super::start::{self, Start};
use super::wording::{Topic, Wording, is_a_win, refusal_in};
use crate::games::fifteen::rules::{self, BLANK, Position, Tile};
use crate::games::fifteen::{explain, notation};
use crate::grade::games::unported::Conversation;
use crate::grade::games::unported::{Failure, Fault, Kind};
use crate::text::{pattern, phrase::quote};

/// With no more tiles than this out of place, to play on shows that the win test can say no.
const NEARLY_SOLVED: usize = 3;

/// What one run showed.
#[derive(Default)]
pub struct Game {
    /// The board that it was played from, if there was one.
    pub start: Option<Position>,
    pub passes: Findings,
    /// The first of each kind, in the order met.
    pub failures: Vec<RuleFailure>,
    /// The script could not be played from this start.
    pub was_unsuited: bool,
    /// No fault cut the script short.
    pub is_complete: bool,
    pub transcript: String,
}

impl Game {
    pub fn prevented_by(failure: Failure) -> Self {
        let failures = vec![*Box::<RuleFailure>::from(failure)];
        Self { failures, ..Self::default() }
    }
}

pub struct Run<'a> {
    talk: Conversation<'a, Topic>,
    game: Game,
    typed: Script,
    is_random: bool,
    /// The drawing is known to be wrong, so only the program's words are judged.
    is_blind: bool,
    /// No move has yet borne out our guess at the blank's column, so a failure may be ours.
    is_guessing: bool,
    has_erred: bool,
    blank_mark: Option<char>,
    /// The rows as they were last drawn.
    drawing: String,
    /// The first slide along a row that left the drawing as it was, and the blank's column before it.
    unseen_slide: Option<(Tile, usize)>,
    /// A number with which the program offers to quit.
    quit_key: Option<i64>,
    wording: Wording,
}

/// A remark for a failure that C's unchecked arrays could explain.
fn array_hint(before: &Position, number: i64, is_damaged: bool) -> &'static str {
    match before.tile(number) {
        None => {
            "\nno search finds that number, so its row and column may be unset or left from the \
            last move, and the program may be reading outside the array"
        }
        Some(tile) if is_damaged || scripts::is_around_an_end(before, tile) => {
            "\nthis may come from reading outside the array: test that a row and a column are on \
            the board before using them"
        }
        Some(_) => "",
    }
}

/// What was wrong with the answer to a number, and whether tiles were lost.
struct Mishap {
    symptom: &'static str,
    failure: Failure,
    loses_tiles: bool,
}

fn tiles_astray(board: &Position) -> usize {
    let is_astray = |tile: &Tile| board.cell_of(*tile) + 1 != usize::from(*tile);
    (1..=board.highest_tile()).filter(is_astray).count()
}

impl<'a> Run<'a> {
    pub fn new(
        talk: Conversation<'a, Topic>,
        opening: Script,
        is_random: bool,
        is_blind: bool,
    ) -> Self {
        Self {
            wording: Wording::at_the_start(&talk),
            talk,
            game: Game::default(),
            typed: opening,
            is_random,
            is_blind,
            is_guessing: false,
            has_erred: false,
            blank_mark: None,
            drawing: String::new(),
            unseen_slide: None,
            quit_key: None,
        }
    }

    pub fn game(self) -> Game {
        Game { transcript: self.talk.transcript, ..self.game }
    }

    fn fail(&mut self, concern: Concern, symptom: &'static str, mut failure: Failure) {
        // A slide may go wrong only because a refusal did harm.
        let harm = (concern == Concern::Slide && self.has_erred).then_some(Concern::Refusal);
        let kind = Kind::new(symptom, [concern].into_iter().chain(harm));
        if self.game.failures.iter().any(|known| known.kind == kind) {
            return;
        }
        let (kind, failure) = if self.is_guessing && !self.typed.keys().is_empty() {
            failure.message =
                "the blank takes up no room, so a player cannot see where it starts".into();
            (Kind::new("no room", [Concern::Drawing]), failure)
        } else {
            (kind, failure)
        };
        // A reproduction draws the board that there should be.
        let standard = Script::new(Position::standard(self.typed.size()), 0);
        let is_a_wrong_start = concern == Concern::Start && !self.is_random;
        let shown = if is_a_wrong_start { &standard } else { &self.typed };
        let repro = Some(Box::new(shown.repro(self.is_random)));
        self.game.failures.push(RuleFailure {
            kind,
            failure: Failure { repro, ..failure },
            script: Some(self.typed.clone()),
        });
    }

    /// Notes a failure of `move` itself, after `number` was typed at `before`.
    fn fail_move(&mut self, concern: Concern, before: &Position, number: i64, mut mishap: Mishap) {
        let is_at_an_edge = rules::neighbours(before.size(), before.cell_of(BLANK)).count() < 4;
        let is_damaged = mishap.loses_tiles && is_at_an_edge;
        mishap.failure.message += array_hint(before, number, is_damaged);
        let symptom = if is_damaged { DAMAGE } else { mishap.symptom };
        self.fail(concern, symptom, mishap.failure);
    }

    fn mishap(&self, symptom: &'static str, message: String, loses_tiles: bool) -> Mishap {
        let failure = Failure::failed(message).with_output(self.talk.heard());
        Mishap { symptom, failure, loses_tiles }
    }

    /// Notes a failure that the last screen shows.
    fn object(&mut self, concern: Concern, symptom: &'static str, message: String) {
        let failure = Failure::failed(message).with_output(self.talk.heard());
        self.fail(concern, symptom, failure);
    }

    /// Judges the first screen, and says whether a game can be played from it.
    pub fn open(&mut self, start: Start) -> bool {
        let heard = self.talk.heard().to_owned();
        if let Some(stop) = self.stop().cloned() {
            self.fail(Concern::Start, "stop", stop);
            return false;
        }
        if start.is_a_grid {
            self.game.passes.pass([Concern::Drawing]);
        }
        match start.fault {
            Some((concern, message)) => self.object(concern, "start", message),
            None => self.game.passes.pass([Concern::Start]),
        }
        let board = *self.typed.end();
        if (start.board.is_none() && !self.is_blind) || board.is_solved() {
            return false;
        }
        self.game.start = Some(board);
        if !self.talk.is_waiting() {
            let hint =
                "\nif it does not do so for you, look for a variable that is read before it is set";
            self.object(Concern::PlayOn, "end", self.early_end() + hint);
            return false;
        }
        let screen = Screen::of(&heard);
        self.is_guessing = start.is_a_guess && !self.is_blind;
        self.blank_mark = screen.blank_mark(&board);
        self.note_drawing(&screen);
        let offer = pattern!(r"(?i)(-?\d+)\W{0,2} (?:to|for|=) (?:quit|exit|stop|end|give up)");
        self.quit_key = offer.captures(&heard).and_then(|offer| offer[1].parse().ok());
        true
    }

    pub fn follow(&mut self, script: Option<Script>) {
        let Some(script) = script else {
            self.game.was_unsuited = true;
            return;
        };
        self.game.is_complete = script.keys().iter().all(|key| self.turn(*key));
        // A win that comes too soon bars the way to the solved board, but shows the announcement.
        let is_early = |found: &RuleFailure| found.kind.concern() == Some(Concern::PlayOn);
        if script.end().is_solved()
            && self.game.failures.iter().any(is_early)
            && tiles_astray(self.typed.end()) < tiles_astray(script.start())
            && self.fault_in_win().is_none()
        {
            self.game.passes.pass([Concern::Win]);
        }
    }

    /// Types one number, and says whether the game can go on.
    fn turn(&mut self, number: i64) -> bool {
        let before = *self.typed.end();
        if self.quit_key == Some(number) && before.tile(number).is_none() {
            return true;
        }
        self.typed.push(number);
        self.talk.say(&number.to_string(), &mut ());
        let (heard, after) = (self.talk.heard().to_owned(), *self.typed.end());
        let (screen, tile) = (Screen::of(&heard), before.resolve(number).ok());
        let concern = tile.map_or(Concern::Refusal, |_| Concern::Slide);
        if let Some(failure) = self.stop().cloned() {
            let concern = if after.is_solved() { Concern::Win } else { concern };
            if failure.message.contains("bad memory access") {
                let mishap = Mishap { symptom: "stop", failure, loses_tiles: true };
                self.fail_move(concern, &before, number, mishap);
            } else {
                self.fail(concern, "stop", failure);
            }
            return false;
        }
        if let Some(mishap) = self.fault_in_board(&screen, &before, number) {
            self.fail_move(concern, &before, number, mishap);
            return false;
        }
        let is_gone = !self.is_blind && !screen.has_enough_digits(before.size());
        let has_changed = self.note_drawing(&screen);
        if after.is_solved() {
            match self.fault_in_win() {
                Some((symptom, message)) => self.object(Concern::Win, symptom, message),
                None => self.game.passes.pass([Concern::Slide, Concern::Win]),
            }
            return true;
        }
        if self.wording.has_ended(&self.talk) {
            let concern = tile.map_or(Concern::Refusal, |_| Concern::PlayOn);
            if is_gone && is_a_win(&heard) {
                self.fail_move(
                    concern,
                    &before,
                    number,
                    self.mishap("end", self.early_end(), true),
                );
            } else {
                self.object(concern, "end", self.early_end());
            }
            return false;
        }
        match tile {
            Some(tile) => self.judge_slide(&heard, &before, tile, has_changed),
            None => {
                self.judge_refusal(&heard, &before, number, is_gone);
                true
            }
        }
    }

    /// The crash or the limit that ended the program. Its status after a win is its own affair.
    fn stop(&self) -> Option<&Failure> {
        let has_won = |stop: &&Failure| stop.fault == Fault::Crashed && is_a_win(self.talk.heard());
        self.talk.stop().filter(|stop| !has_won(stop))
    }

    /// Judges how the present board is drawn, and says whether that differs from the last drawing.
    fn note_drawing(&mut self, screen: &Screen<'_>) -> bool {
        let drawing = screen.drawing(self.typed.end(), self.blank_mark);
        let Some(drawing) = drawing.filter(|_| !self.is_blind) else {
            return true;
        };
        if drawing.is_run_together {
            self.object(Concern::Drawing, "run together", start::RUN_TOGETHER.to_owned());
        }
        std::mem::replace(&mut self.drawing, drawing.text) != self.drawing
    }

    fn judge_slide(
        &mut self,
        heard: &str,
        before: &Position,
        tile: Tile,
        has_changed: bool,
    ) -> bool {
        if let Some(refusal) = refusal_in(heard).filter(|_| !self.wording.mentions_refusal) {
            let (bearing, refusal) = (explain::bearing(before, tile), quote(refusal));
            let message = format!("tile {tile} is {bearing}, but the program says {refusal}");
            self.object(Concern::Slide, "words", message);
            if !has_changed || self.is_blind {
                return false;
            }
        }
        self.wording.learn_from(&self.talk);
        let column = before.row_and_column(BLANK).1;
        if !has_changed {
            self.unseen_slide.get_or_insert((tile, column));
            return true;
        }
        self.game.passes.pass([Concern::Slide]);
        if tiles_astray(self.typed.end()) <= NEARLY_SOLVED {
            self.game.passes.pass([Concern::PlayOn]);
        }
        // Only a move up or down proves that the blank is in the column where it should be.
        if before.row_and_column(tile).1 == column {
            self.is_guessing = false;
            if let Some((tile, _)) = self.unseen_slide.take().filter(|(_, was)| *was != column) {
                let message = format!(
                    "the blank takes up no room, so the board is drawn alike before and after tile \
                    {tile} slides; draw the blank as wide as a tile"
                );
                self.object(Concern::Drawing, "no room", message);
            }
        }
        true
    }

    fn judge_refusal(&mut self, heard: &str, before: &Position, number: i64, is_gone: bool) {
        self.has_erred = true;
        if refusal_in(heard).is_some() || self.wording.says_more_than_usual(heard) {
            // To refuse is no merit in a program that refuses everything.
            if self.game.passes.times_right(Concern::Slide) > 0 {
                self.game.passes.pass([Concern::Refusal]);
            }
        } else if let Err(reason) = before.resolve(number) {
            let fault = explain::refused_move(before, number, reason, &number.to_string());
            let message = format!(
                "{}; but the program does not say `Illegal move.` or anything like it",
                fault.message()
            );
            self.fail_move(
                Concern::Refusal,
                before,
                number,
                self.mishap("words", message, is_gone),
            );
        }
    }

    fn fault_in_board(
        &self,
        screen: &Screen<'_>,
        before: &Position,
        number: i64,
    ) -> Option<Mishap> {
        let expected = self.typed.end();
        if self.is_blind || screen.shows(expected, self.blank_mark) {
            return None;
        }
        let unchanged = || before.tiles().iter().copied().map(Some).collect();
        let shown = screen.shows(before, self.blank_mark).then(unchanged);
        match shown.or_else(|| screen.other_board(expected, self.blank_mark)) {
            Some(shown) => {
                let message = explain::wrong_answer(&shown, before, number);
                Some(self.mishap("board", message, explain::miscount(&shown).is_some()))
            }
            // A refusal or an ending need not draw the board again.
            None if expected.is_solved() || self.wording.has_ended(&self.talk) => None,
            None if before == expected && !screen.has_run_together(before.size()) => None,
            None if refusal_in(self.talk.heard()).is_some() && before != expected => Some(
                self.mishap("board", explain::wrong_answer(&unchanged(), before, number), false),
            ),
            None => {
                let looked_for = start::looked_for(expected);
                let message = format!(
                    "after {number} is typed, the board is not drawn as it should be: {looked_for}"
                );
                Some(self.mishap("board", message, true))
            }
        }
    }

    fn early_end(&self) -> String {
        let board = notation::spell(self.typed.end());
        if is_a_win(self.talk.heard()) {
            format!("a win is announced, but the board `{board}` is not solved")
        } else {
            format!("the program ends, but the board `{board}` is not solved")
        }
    }

    fn fault_in_win(&self) -> Option<(&'static str, String)> {
        let board = explain::dimensions(self.typed.size());
        let is_announced = self.wording.says_more_than_usual(self.talk.heard());
        let (symptom, fault) = match (self.wording.asks_for_a_move(&self.talk), is_announced) {
            (false, true) => return None,
            (false, false) => ("words", "the program does not say so (with `ftw!` or other words)"),
            (true, true) if is_a_win(self.talk.heard()) => {
                ("no end", "the program asks for another move after announcing the win")
            }
            (true, _) => (MISSED_WIN, "no win is announced: the program asks for another move"),
        };
        Some((symptom, format!("the {board} board is solved, but {fault}")))
    }
}
