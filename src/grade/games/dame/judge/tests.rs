//! The judge, on transcripts that are written by hand from the screens of our own console.

use std::rc::Rc;

use super::*;
use crate::games::draughts::dame::console::screen;
use crate::games::draughts::rules::{Position, Rules, Side};
use crate::grade::dialogue::{Breach, Crash, Entry, ProgramState, Stop};
use crate::grade::games::dame::read_rules;
use crate::grade::games::dame::scripts::{Script, saves};
use crate::grade::games::dame::terms::{Allowances, Terms};
use crate::grade::games::dame::transcript::WrongAnswer;

const PIECE: &str = "Which piece do you want to move? ";
const QUIET: &str = "a1 1 6, a2 0 1, b1 6 1, b2 7 6";

/// A transcript in the writing, and the position that a right program would be in.
struct Written {
    terms: Terms,
    script: Script,
    position: Position,
    transcript: Transcript,
}

impl Written {
    fn load(rules: &str, start: &str) -> Self {
        let terms = Terms { rules: read_rules(rules).unwrap(), ..Terms::default() };
        let position = saves::read_one_line(start).unwrap();
        let script = Script::new(position, Vec::new());
        Self { terms, script, position, transcript: Transcript::default() }.step(Step::Loaded, "")
    }

    fn step(self, step: Step, text: &str) -> Self {
        self.step_to(step, text, ProgramState::Waiting)
    }

    fn step_to(mut self, step: Step, text: &str, state: ProgramState) -> Self {
        self.transcript.push(Entry {
            step,
            typed: Vec::new(),
            seen: Rc::new(Seen::of(text, state)),
        });
        self
    }

    fn shows(self, text: &str) -> Self {
        self.step(Step::AwaitedPosition { is_offering: false }, text)
            .step(Step::AwaitedQuestion { is_offering: false }, text)
    }

    fn right_screen(&self) -> String {
        screen::turn(&self.terms.rules, &self.position) + PIECE
    }

    fn shows_its_turn(self) -> Self {
        let text = self.right_screen();
        self.shows(&text)
    }

    /// The right screen, with `right` printed as `wrong`.
    fn shows_but(self, right: &str, wrong: &str) -> Self {
        let text = self.right_screen();
        assert!(text.contains(right), "{text}");
        self.shows(&text.replace(right, wrong))
    }

    fn move_to(&self, row: u8, column: u8) -> Move {
        let moves = self.terms.rules.moves(&self.position);
        *moves.iter().find(|play| (play.to.row(), play.to.column()) == (row, column)).unwrap()
    }

    fn moves_to(mut self, row: u8, column: u8) -> Self {
        let play = self.move_to(row, column);
        self.terms.rules.play(&mut self.position, play);
        self.step(Step::Began(play.into()), PIECE).step(Step::Moved(play), "")
    }

    fn judged(&self) -> Evidence {
        let mut judge = Judge::new(TrueGame::new(self.terms, &self.script, &[]), false);
        if let Err(halt) = judge.read(&self.transcript) {
            halt.add_to(judge.evidence());
        }
        judge.evidence().clone()
    }

    /// The one fault, and the concern that it is charged to.
    fn fault(&self) -> (Fault, Concern) {
        let evidence = self.judged();
        let [failure] = evidence.failures() else {
            panic!("{} failures", evidence.failures().len())
        };
        (failure.fault().clone(), failure.concern().unwrap())
    }
}

#[test]
fn a_right_game_is_evidence_for_what_it_has_shown_and_no_more() {
    let loaded = Written::load("", QUIET).shows_its_turn();
    assert!(loaded.judged().has_worked(Concern::Loading));
    assert!(!loaded.judged().has_worked(Concern::Moves));

    let evidence = loaded.moves_to(2, 5).shows_its_turn().judged();
    assert!(evidence.failures().is_empty() && evidence.doubt().is_none());
    assert!(evidence.has_worked(Concern::Moves) && !evidence.has_worked(Concern::Crowning));
}

#[test]
fn a_wrong_list_is_noted_and_the_game_goes_on() {
    let lacking = Written::load("", QUIET)
        .shows_but("a1  can move to  2  ,  7\n", "")
        .moves_to(2, 5)
        .shows_its_turn();
    assert!(matches!(lacking.fault(), (Fault::OmitsLegalMove(_), Concern::Moves)));
    assert!(lacking.judged().has_worked(Concern::Moves));

    let extra =
        Written::load("", QUIET).shows_but("There are", "a1  can move to  0  ,  5\nThere are");
    assert!(matches!(extra.fault(), (Fault::ListsIllegalMove(_), Concern::Moves)));
}

#[test]
fn a_piece_that_is_jumped_and_stays_is_charged_to_capture_and_the_jump_is_credited() {
    let mut written =
        Written::load("jump=opponent,capture", "a1 2 3, b1 3 4, b2 7 0").shows_its_turn();
    let uncaptured = Rules { capture: false, ..written.terms.rules }
        .after(&written.position, written.move_to(4, 5));
    written = written.moves_to(4, 5);
    written.position = uncaptured;
    let written = written.shows_its_turn();
    assert!(matches!(written.fault(), (Fault::WrongPosition(..), Concern::Capture)));
    assert!(written.judged().has_worked(Concern::JumpOpponent));
}

#[test]
fn a_mistake_must_be_refused_with_the_skeletons_number() {
    let mistake = |reply: &str| {
        Written::load("", QUIET)
            .shows_its_turn()
            .step(Step::Mistook(WrongAnswer::Piece("z9".into())), reply)
    };
    assert!(mistake(&format!("Error  1\n{PIECE}")).judged().has_worked(Concern::Mistakes));
    assert!(matches!(
        mistake(&format!("Error  2\n{PIECE}")).fault(),
        (Fault::WrongErrorNumber { due: 1, shown: 2, .. }, Concern::Mistakes)
    ));
    assert!(matches!(
        mistake("Which row do you want to move to? ").fault(),
        (Fault::TakesMistake { .. }, Concern::Mistakes)
    ));
}

#[test]
fn a_legal_move_must_be_accepted() {
    let written = Written::load("", QUIET).shows_its_turn();
    let play = written.move_to(2, 5);
    let written = written.step(
        Step::Landed { play, hops: 0, was_asked: true },
        "Error  2\nWhich row do you want to move to? ",
    );
    assert!(matches!(written.fault(), (Fault::RefusesMove(_), Concern::Moves)));
}

#[test]
fn a_crash_is_charged_to_what_the_move_needed() {
    let crash = ProgramState::Stopped(Stop::broke(Breach::Crash(Crash::Uncaught), Some("6"), ""));
    let written = Written::load("", "a1 6 5, b1 5 0").shows_its_turn().moves_to(7, 6);
    let written = written.step_to(Step::AwaitedQuestion { is_offering: false }, "", crash);
    assert!(matches!(written.fault(), (Fault::Stops(_), Concern::Crowning)));
}

#[test]
fn a_question_that_we_do_not_know_is_a_doubt_and_no_fault() {
    let evidence = Written::load("", QUIET).shows_but(PIECE, "Favourite colour? ").judged();
    assert!(evidence.failures().is_empty());
    assert!(evidence.doubt().unwrap().to_string().contains("Favourite colour?"));
}

#[test]
fn the_game_must_end_when_a_side_is_stuck() {
    let stuck = || Written::load("", "a1 6 1, b1 7 0, b2 7 2");
    assert!(stuck().shows_but(PIECE, "").judged().has_worked(Concern::Ending));
    let text = stuck().right_screen();
    let plays_on = stuck().shows(&(text[..text.find("Game ended").unwrap()].to_owned() + PIECE));
    assert!(matches!(plays_on.fault(), (Fault::PlaysOn(Side::A), Concern::Ending)));
}

#[test]
fn b_may_begin_only_where_that_is_allowed() {
    let mut written = Written::load("", QUIET);
    written.position.next = Side::B;
    let mut written = written.shows_its_turn();
    assert!(matches!(written.fault(), (Fault::WrongStarter { .. }, Concern::NewGame)));
    written.terms.allowances = Allowances::ALL;
    assert!(written.judged().failures().is_empty());
}

#[test]
fn a_second_jump_must_be_offered() {
    let after_the_first = |text: Option<&str>| {
        let written =
            Written::load("multi-jump=double", "a1 0 1, a2 1 2, a3 3 4, b9 5 0").shows_its_turn();
        let double = *written
            .terms
            .rules
            .moves(&written.position)
            .iter()
            .find(|play| play.hop_count() == 2)
            .unwrap();
        let so_far = double.shortened(1);
        let next_turn = screen::turn(
            &written.terms.rules,
            &written.terms.rules.after(&written.position, so_far),
        ) + PIECE;
        written.step(Step::Paused { so_far, landing: double.to }, text.unwrap_or(&next_turn))
    };
    assert!(after_the_first(Some("Jump again? (Y/N) ")).judged().failures().is_empty());
    assert!(matches!(
        after_the_first(None).fault(),
        (Fault::OffersNoJump { .. }, Concern::JumpAgain)
    ));
}

#[test]
fn the_computers_reply_is_read_from_the_screen() {
    let reply = |change: fn(&mut Position)| {
        let mut written = Written::load("", QUIET).shows_its_turn().moves_to(2, 5);
        written.terms.quirks.has_computer = true;
        change(&mut written.position);
        written.shows_its_turn()
    };
    let legal =
        reply(|position| Rules::default().play(position, Rules::default().moves(position)[0]));
    assert!(legal.judged().has_worked(Concern::Computer) && legal.judged().failures().is_empty());
    assert!(matches!(reply(|_| {}).fault(), (Fault::ComputerAsks, Concern::Computer)));
    assert!(matches!(
        reply(|position| position.next = Side::A).fault(),
        (Fault::ComputerStays, Concern::Computer)
    ));
}
