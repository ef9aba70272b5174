//! Which games are played to try each part of the rules, and when there have been enough.

use std::collections::BTreeSet;

use super::session::Session;
use crate::games::in_a_row::rules::Side;
use crate::grade::games::in_a_row::concern::Concern;
use crate::grade::games::in_a_row::script::two_players::Upshot;
use crate::grade::games::in_a_row::script::{
    Attack, GameWithMistakes, Input, Mistakes, Planner, TrueGame, half_bad_moves, is_classic,
};
use crate::search::{any_of, random_stream};
use crate::text::phrase;

/// The games against a computer on 3x3: at least, at most, and at most if we never win.
const MIN_GAMES: usize = 20;
const MAX_GAMES: usize = 60;
const MAX_HOPELESS_GAMES: usize = 24;
/// The games in which we try to beat a computer that does not repeat itself, and one that does.
const SAMPLED_GAMES: usize = 200;
const MAX_LINES_OF_PLAY: usize = 1000;
/// The games against a computer on a large board, and those if others came before.
const LARGE_GAMES: usize = 8;
const FURTHER_LARGE_GAMES: usize = 2;
/// The moves of the game in which we first hear how a program speaks.
const MAX_FIRST_MOVES: usize = 8;

/// Plays legal games to their ends. `is_further` says that another kind of game has been played.
pub fn try_the_rules(session: &mut Session<'_>, is_further: bool) {
    let player = session.player();
    if !player.dialogue().has_computer() {
        play_both_sides(session);
    } else if is_classic(&player.rules()) {
        let played = steer_to_each_ending(session);
        if session.suite().games().is_none() {
            try_other_openings(session, played);
        }
        session.let_draws_show_the_last_move();
    } else {
        session.rule_out_a_full_board();
        let usual = if is_further { FURTHER_LARGE_GAMES } else { LARGE_GAMES };
        attack(session, session.suite().games().unwrap_or(usual));
    }
    session.check_empty_cells();
}

fn play_both_sides(session: &mut Session<'_>) {
    let rules = session.player().rules();
    let mut games = Vec::from_iter(session.suite().games_for_two(rules).iter().map(Vec::as_slice));
    // A long game without an end comes first, in which to hear what the program says at every stage.
    if let Some(&longest) = games.last() {
        games.insert(0, &longest[..MAX_FIRST_MOVES.min(longest.len() - 1)]);
    }
    for moves in &games {
        play_moves(session, moves);
    }
    // Where chance chooses who begins, a line has been tried for only one of the marks.
    if session.first_mark_varies() {
        let short = games.iter().filter(|moves| moves.len() <= 2 * rules.line);
        for moves in short.clone().chain(short) {
            play_moves(session, moves);
        }
    }
}

fn play_moves(session: &mut Session<'_>, moves: &[usize]) {
    let inputs = Vec::from_iter(moves.iter().copied().map(Input::Cell));
    let is_won = Upshot::of(session.player().rules(), &inputs).is_a_win();
    if !session.has_hung() || (session.hangs_only_in_a_draw() && is_won) {
        session.play(&mut |_, turn| inputs.get(turn).copied());
    }
}

/// Returns the first two moves of ours in each game.
fn steer_to_each_ending(session: &mut Session<'_>) -> BTreeSet<[usize; 2]> {
    let mut openings = BTreeSet::new();
    let suite = session.suite();
    let (mut planner, mut has_won) = (Planner::to_see_all(), false);
    for count in 0..suite.games().unwrap_or(MAX_GAMES) {
        let is_enough = (count >= MIN_GAMES && !planner.has_more())
            || (count >= MAX_HOPELESS_GAMES && !has_won);
        if session.has_hung() || (suite.games().is_none() && is_enough) {
            break;
        }
        let mut random = random_stream(suite.seed(), count as u64);
        let report = session.play(&mut |game, _| {
            let planned = planner.choose(game, &mut random);
            planned.or_else(|| any_of(&game.free_cells(), &mut random)).map(Input::Cell)
        });
        has_won |= report.human_has_won();
        planner.learn(&report.game, report.human == Some(Side::First), report.failure().is_some());
        openings.extend(opening_of(&report.game, report.human));
    }
    openings
}

fn opening_of(game: &TrueGame, human: Option<Side>) -> Option<[usize; 2]> {
    let ours = game.moves().iter().skip(human?.index()).step_by(2);
    Vec::from_iter(ours.copied().take(2)).try_into().ok()
}

/// A computer that is written case by case may lack one. So each pair of first moves that has not
/// been `played` is tried, as far as the computer's own moves allow.
fn try_other_openings(session: &mut Session<'_>, mut played: BTreeSet<[usize; 2]>) {
    let cells = 0..session.player().rules().cells();
    let all = cells.clone().flat_map(|first| cells.clone().map(move |second| [first, second]));
    for wanted @ [first, second] in all {
        if session.has_hung() || session.findings().has_failed(&[Concern::Move, Concern::Computer])
        {
            break;
        }
        if first == second || !played.insert(wanted) {
            continue;
        }
        session.play(&mut |game, turn| {
            wanted.get(turn).copied().filter(|&cell| game.is_free(cell)).map(Input::Cell)
        });
    }
}

fn attack(session: &mut Session<'_>, games: usize) {
    for number in 0..games {
        if session.has_hung() {
            break;
        }
        let mut attack =
            Attack::for_game(number, &session.player().rules(), session.suite().seed());
        session.play(&mut |game, turn| attack.choose(game, turn).map(Input::Cell));
    }
}

/// Plays a game with each of the `series` of mistakes, until `concern` fails.
pub fn try_mistakes(session: &mut Session<'_>, concern: Concern, series: &[Mistakes]) {
    let rules = session.player().rules();
    for &mistakes in series {
        let random = random_stream(session.suite().seed(), 0);
        let mut script = GameWithMistakes::new(mistakes, &rules, session.has_hung(), random);
        session.play(&mut |game, turn| script.choose(game, turn));
        if session.findings().has_failed(&[concern]) {
            break;
        }
    }
}

/// A program may check the row and not the column, or the other way round. Each game ends at the
/// mistake, since the program may keep the good half and ask only for the other.
pub fn try_half_bad_moves(session: &mut Session<'_>) {
    if session.player().dialogue().spelling.form.counts_cells() {
        return;
    }
    for mistake in half_bad_moves() {
        if session.findings().has_failed(&[Concern::BadInput]) {
            break;
        }
        session.play(&mut |game, turn| match turn {
            0 => game.first_free_cell().map(Input::Cell),
            1 => Some(mistake),
            _ => None,
        });
    }
}

/// How far the search for a win went, in so many games.
#[derive(Debug, thiserror::Error)]
pub enum Extent {
    #[error("its moves vary, so {0} games were played as a sample")]
    Sampled(usize),
    #[error("we stopped after {}", phrase::count(*.0, "game"))]
    Stopped(usize),
    #[error("every line of play was tried, in {}", phrase::count(*.0, "game"))]
    Complete(usize),
}

/// Tries to beat the computer.
pub fn try_to_win(session: &mut Session<'_>) -> Extent {
    let (suite, mut planner, mut count) = (session.suite(), Planner::to_win(), 0);
    let sampled = suite.games().unwrap_or(SAMPLED_GAMES);
    while planner.has_more() {
        let settling = [Concern::Move, Concern::Computer, Concern::Unbeaten];
        if session.has_hung() || session.findings().has_failed(&settling) {
            return Extent::Stopped(count);
        }
        let max_games = if planner.varies() { sampled } else { MAX_LINES_OF_PLAY };
        if count >= max_games {
            return Extent::Sampled(count);
        }
        let mut random = random_stream(suite.seed(), count as u64);
        let report =
            session.play(&mut |game, _| planner.choose(game, &mut random).map(Input::Cell));
        let is_a_dead_end = report.failure().is_some() || report.ending.is_some();
        planner.learn(&report.game, report.human == Some(Side::First), is_a_dead_end);
        count += 1;
    }
    Extent::Complete(count)
}
