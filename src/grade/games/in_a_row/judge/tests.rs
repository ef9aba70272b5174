//! The judge against transcripts of tic-tac-toe that are written by hand.

use std::rc::Rc;

use regex::Regex;

use super::*;
use crate::games::in_a_row::Kind;
use crate::games::in_a_row::rules::{Rules, Side};
use crate::grade::dialogue::{Breach, Crash, ProgramState, Stop};
use crate::grade::games::in_a_row::driver::{Phrases, Seen, Step};
use crate::grade::games::in_a_row::fault::Keys;
use crate::grade::games::in_a_row::screen::Board;
use crate::grade::games::in_a_row::script::BadInput;

const TOP_ROW: [usize; 5] = [0, 3, 1, 4, 2];
const MIDDLE_ROW: [usize; 6] = [0, 3, 1, 4, 8, 5];
const DRAW: [usize; 9] = [0, 1, 2, 4, 3, 5, 7, 6, 8];
const LATE_WIN: [usize; 9] = [0, 1, 2, 3, 5, 4, 7, 6, 8];

/// A transcript in the making. Until it is told otherwise, the program waits for a move after each step.
struct Game {
    terms: Terms,
    entries: Vec<Entry>,
}

impl Game {
    fn for_two() -> Self {
        let game = InARow::new(Kind::TicTacToe);
        let terms = Terms {
            game: InARow { rules: Rules { first: Some(Side::First), ..game.rules }, ..game },
            has_computer: false,
            computer_must_not_lose: false,
            leaves_style_open: false,
            stops_when_beaten: false,
            uses_chance: false,
        };
        let open = Action::Open { greeting: String::new(), clock: 0 };
        Self { terms, entries: Vec::new() }.step(open, &[], "... ... ...")
    }

    fn against_computer() -> Self {
        let mut game = Self::for_two();
        game.terms.has_computer = true;
        game
    }

    /// A game for two in which each of the `moves` is shown as it should be.
    fn after(moves: &[usize]) -> Self {
        let (mut game, mut board) = (Self::for_two(), ['.'; 9]);
        for (turn, &cell) in moves.iter().enumerate() {
            board[cell] = ['X', 'O'][turn % 2];
            game = game.moved(cell, &String::from_iter(board));
        }
        game
    }

    /// An empty `board` stands for none.
    fn step(mut self, action: Action, keys: &[&str], board: &str) -> Self {
        let typed = Vec::from_iter(keys.iter().copied().map(String::from));
        let board = (!board.is_empty()).then(|| Board::of(board));
        let view = View { board, asks_for_a_move: true, ..View::default() };
        let step = Step { action, keys: Keys(typed.clone()), view };
        let seen = Rc::new(Seen::of("Cell?", ProgramState::Waiting));
        self.entries.push(Entry { step, typed, seen });
        self
    }

    fn moved(self, cell: usize, board: &str) -> Self {
        self.step(Action::Move(cell), &[&cell.to_string()], board)
    }

    fn mistaken(self, input: Input, board: &str) -> Self {
        self.step(Action::Mistake { input, may_mean_quit: false }, &["oops"], board)
    }

    fn probed(self, board: &str) -> Self {
        self.step(Action::MoveAfterTheEnd, &["more"], board)
    }

    fn last(&mut self) -> &mut Entry {
        self.entries.last_mut().unwrap()
    }

    fn saying(mut self, line: &str) -> Self {
        let view = &mut self.last().step.view;
        view.text.push(line.to_owned());
        (view.has_new_words, view.announces_something) = (true, true);
        self
    }

    fn asking(mut self, question: &str) -> Self {
        let view = &mut self.last().step.view;
        (view.question, view.asks_for_a_move) = (question.to_owned(), false);
        self
    }

    fn leaving(mut self, state: ProgramState) -> Self {
        self.last().seen = Rc::new(Seen::of("", state));
        self.asking("")
    }

    fn ending(self) -> Self {
        self.leaving(ProgramState::Finished)
    }

    fn breaking(self, breach: Breach) -> Self {
        self.leaving(ProgramState::Stopped(Stop::broke(breach, None, "")))
    }

    fn report(self) -> Report {
        let mut judge = Judge::new(self.terms);
        judge.read(&self.entries.into_iter().collect());
        judge.report()
    }

    #[track_caller]
    fn assert_fails(self, concerns: &[Concern], says: &str) {
        let report = self.report();
        let failure = &report.evidence.failures()[0];
        assert_eq!(Vec::from_iter(failure.concerns().iter().copied()), concerns);
        assert!(failure.fault().to_string().contains(says), "{}", failure.fault());
    }

    #[track_caller]
    fn assert_shows(self, concerns: &[Concern]) {
        let report = self.report();
        assert_eq!(report.failure().map(|failure| failure.fault().to_string()), None);
        assert!(concerns.iter().all(|&concern| report.evidence.has_worked(concern)));
    }
}

#[test]
fn a_win_that_is_announced_and_ends_the_game_has_worked() {
    let concerns = [Concern::Move, Concern::NoLine, Concern::Line, Concern::Stop];
    Game::after(&TOP_ROW).saying("X wins").ending().assert_shows(&concerns);
    Game::after(&TOP_ROW).saying("X wins").breaking(Breach::ExitStatus(1)).assert_shows(&concerns);
    Game::after(&TOP_ROW).saying("X wins").probed("... ..X ...").assert_shows(&concerns);
}

#[test]
fn between_two_players_the_opponent_has_worked_only_once_it_has_moved() {
    let has_worked = |moves| Game::after(moves).report().evidence.has_worked(Concern::Computer);
    assert_eq!([has_worked(&[0]), has_worked(&[0, 4])], [false, true]);
}

#[test]
fn a_board_must_show_each_move_and_nothing_else() {
    for (board, says) in [
        ("X.. ... ...", "after we typed `4`, the board does not show the move"),
        ("X.. .O. ..X", "a cell that nobody chose"),
        ("... .O. ...", "an earlier mark is gone"),
        ("X.. .X. ...", "the mark is `X` again"),
    ] {
        Game::after(&[0]).moved(4, board).assert_fails(&[Concern::Move], says);
    }
    Game::after(&[0, 4]).moved(8, "O.. .O. ..X").assert_fails(&[Concern::Move], "changed sides");
}

#[test]
fn a_computer_must_make_one_new_mark_of_its_own() {
    for (board, says) in [
        ("X.. ... ...", "makes no move"),
        ("XOO ... ...", "more than one move"),
        ("XX. ... ...", "not one new mark of its own"),
    ] {
        Game::against_computer().moved(0, board).assert_fails(&[Concern::Computer], says);
    }
}

#[test]
fn a_computer_that_has_begun_leaves_us_the_second_side() {
    let mut game = Game::against_computer();
    game.last().step.view.board = Some(Board::of("... .X. ..."));
    let report = game.moved(0, "OX. .X. ...").report();
    assert_eq!((report.human, report.game.moves()), (Some(Side::Second), &[4, 0, 1][..]));
}

fn about_to_beat_the_computer() -> Game {
    Game::against_computer().moved(0, "X.. O.. ...").moved(1, "XX. OO. ...")
}

#[test]
fn a_computer_that_has_lost_must_not_move_and_may_have_failed_by_losing() {
    let late = || about_to_beat_the_computer().moved(2, "XXX OO. O..");
    late().saying("You win").assert_fails(&[Concern::Stop], "the computer makes another move");
    late().assert_fails(&[Concern::Line], "the computer makes another move");
    let mut only_here = late().saying("A draw").ending();
    only_here.terms.stops_when_beaten = true;
    only_here.assert_fails(&[Concern::Line], "the computer makes another move");
    let mut lost = about_to_beat_the_computer().moved(2, "XXX OO. ...").ending();
    lost.terms.computer_must_not_lose = true;
    lost.assert_fails(&[Concern::Unbeaten], "the computer has lost");
}

#[test]
fn a_mistake_must_change_nothing_and_cost_no_turn() {
    let (taken, letters) = (Input::Cell(0), Input::Bad(BadInput::Letters));
    let mistaken = |input, board| Game::after(&[0]).mistaken(input, board);
    mistaken(taken, "").moved(4, "X.. .O. ...").assert_shows(&[Concern::Taken]);
    mistaken(taken, "O.. ... ...").assert_fails(&[Concern::Taken], "its mark is overwritten");
    mistaken(letters, "X.. ... ..O").assert_fails(&[Concern::BadInput], "the board changes");
    mistaken(letters, "").ending().assert_fails(&[Concern::BadInput], "the program ends");
    let lost_turn = mistaken(taken, "").moved(4, "X.. .X. ...");
    lost_turn.assert_fails(&[Concern::Move, Concern::Taken], "has cost its side the turn");
}

#[test]
fn a_program_may_end_at_input_that_it_has_offered_for_that() {
    let quit = Action::Mistake { input: Input::Bad(BadInput::TooLow), may_mean_quit: true };
    Game::after(&[0]).step(quit, &["0"], "").ending().assert_shows(&[]);
}

#[test]
fn a_crash_is_charged_to_what_was_at_work() {
    let crash = || Breach::Crash(Crash::BadAccess);
    Game::for_two().ending().assert_fails(&[Concern::Move], "ends before the first move");
    Game::after(&[0]).breaking(crash()).assert_fails(&[Concern::Move], "died of");
    Game::after(&TOP_ROW).breaking(crash()).assert_fails(&[Concern::Line], "`X` has 3 in a row; ");
    Game::after(&TOP_ROW).saying("X wins").breaking(crash()).assert_fails(&[Concern::Stop], "died");
}

#[test]
fn playing_on_after_a_line_is_a_missed_line_unless_it_was_announced() {
    let says = "after we typed `2`, `X` has 3 in a row, but the program asks for another move";
    Game::after(&TOP_ROW).probed("XXX OOO ...").assert_fails(&[Concern::Line], says);
    let announced = Game::after(&TOP_ROW).saying("X wins");
    announced.probed("XXX OOO ...").assert_fails(&[Concern::Stop], says);
}

#[test]
fn a_game_may_end_early_only_if_nobody_can_win() {
    Game::after(&DRAW[..4]).ending().assert_fails(&[Concern::NoLine], "nobody has a line");
    Game::after(&DRAW[..8]).ending().assert_shows(&[Concern::FullBoard]);
}

#[test]
fn a_new_question_in_mid_game_is_a_failure_only_if_it_is_asked_after_a_game() {
    let report = Game::after(&[0, 4]).asking("again?").moved(8, "").asking("again?").report();
    assert!(report.evidence.failures().is_empty());
    let (suspicion, phrases) = (report.suspicion.unwrap(), Phrases::default());
    let unsettled = suspicion.clone().settle(&phrases);
    assert!(unsettled.failures().is_empty() && unsettled.doubts().count() == 1);
    phrases.add_question_after_a_game("again?", GameEnd::Bare { moves: 5 });
    assert!(suspicion.clone().settle(&phrases).failures().is_empty());
    phrases.add_question_after_a_game("again?", GameEnd::Bare { moves: 6 });
    assert!(suspicion.settle(&phrases).failure_of(Concern::NoLine).is_some());
}

#[test]
fn a_drawing_that_we_cannot_read_is_a_doubt_and_no_fault() {
    let mut game = Game::after(&[0]).moved(4, "");
    game.last().step.view.has_unread_drawing = true;
    let report = game.report();
    assert!(report.evidence.failures().is_empty());
    let settled = report.suspicion.unwrap().settle(&Phrases::default());
    assert_eq!(Vec::from_iter(settled.doubts().map(|(concern, _)| concern)), [Concern::Move]);
}

#[test]
fn stopping_on_a_full_board_does_not_show_that_a_line_was_seen() {
    let evidence = Game::after(&LATE_WIN).saying("Game over").ending().report().evidence;
    assert!(!evidence.has_worked(Concern::Line) && !evidence.has_worked(Concern::Stop));
}

#[test]
fn a_transcript_is_judged_alike_in_steps_and_at_once() {
    let game = || Game::after(&TOP_ROW).probed("XXX OOO ...");
    let (mut judge, mut transcript) = (Judge::new(game().terms), Transcript::default());
    let mut answers = Vec::new();
    for entry in game().entries {
        transcript.push(entry);
        answers.push(judge.read(&transcript));
    }
    assert_eq!(answers, [true, true, true, true, true, true, false]);
    let [in_steps, at_once] =
        [judge.report(), game().report()].map(|report| report.failure().unwrap().feedback());
    assert_eq!((&in_steps.message, &in_steps.repro), (&at_once.message, &at_once.repro));
    assert_eq!(at_once.repro.unwrap().keys, ["0", "3", "1", "4", "2"]);
}

/// The evidence of the last words of a win for X, a win for O, a draw and a win on the last cell.
fn judged(last_words: [&str; 4], patterns: &[(Announcement, Regex)]) -> Vec<Evidence> {
    let games: [&[usize]; 4] = [&TOP_ROW, &MIDDLE_ROW, &DRAW, &LATE_WIN];
    let endings = Vec::from_iter(games.into_iter().zip(last_words).map(|(moves, line)| {
        line.lines().fold(Game::after(moves), Game::saying).ending().report().ending.unwrap()
    }));
    Endings::new(&endings, &Phrases::default()).judge(patterns).collect()
}

fn misreports(last_words: [&str; 4], patterns: &[(Announcement, Regex)]) -> Vec<String> {
    let mut messages = Vec::new();
    for evidence in judged(last_words, patterns) {
        for failure in evidence.failures() {
            let Fault::After(_, Misplay::Misreports(_, misreport)) = failure.fault() else {
                panic!("{}", failure.fault());
            };
            messages.push(format!("{:?}: {misreport}", failure.concern().unwrap()));
        }
    }
    messages
}

#[test]
fn last_words_are_judged_by_each_other_in_any_language() {
    assert!(misreports(["X voitti", "O voitti", "Tasapeli", "X voitti"], &[]).is_empty());
    for (last_words, wrong) in [
        (
            ["X voitti", "O voitti", "", "X voitti"],
            "Result: nothing that the program prints says so",
        ),
        (["X voitti", "X voitti", "Tasapeli", "X voitti"], "Result: the program says `X voitti`"),
        (["X voitti", "O voitti", "Tasapeli", "Tasapeli"], "LastMove: the program says `Tasapeli`"),
        (
            ["X voitti", "O voitti", "X voitti", "X voitti"],
            "Result: the program says `X voitti`, as it does after a win",
        ),
    ] {
        assert_eq!(misreports(last_words, &[]), [wrong]);
    }
}

#[test]
fn words_that_we_know_raise_a_doubt_and_no_more() {
    for (last_words, doubts) in [
        (["O wins", "X wins", "Draw", "O wins"], 3),
        (["O loses", "X loses", "Draw", "O loses"], 3),
        (["O wins", "O wins", "Draw", "O wins"], 2),
        (["X wins", "O wins", "Nobody wins", "X wins\nA tie"], 1),
        (["O jogador X venceu", "O jogador O venceu", "Velha", "O jogador X venceu"], 0),
    ] {
        let in_doubt = judged(last_words, &[]).iter().flat_map(Evidence::doubts).count();
        assert_eq!((misreports(last_words, &[]), in_doubt), (vec![], doubts), "{last_words:?}");
    }
}

#[test]
fn a_win_is_called_a_draw_only_by_all_that_is_said_of_a_draw() {
    let late_win = |words| misreports(["X voitti", "O voitti", "Täynnä\nTasapeli", words], &[]);
    assert!(late_win("Täynnä\nX voitti").is_empty());
    assert_eq!(late_win("X voitti\nTäynnä\nTasapeli").len(), 1);
}

#[test]
fn an_assignments_pattern_decides_what_a_comparison_cannot() {
    let last_words = ["Rings", "Crosses", "Even", "Rings"];
    assert!(misreports(last_words, &[]).is_empty());
    let crosses = (Announcement::Side(Side::First.index()), Regex::new("Crosses").unwrap());
    assert_eq!(misreports(last_words, &[crosses]), ["Result: the program says `Crosses`"]);
}
