//! Finds out how a program talks and how it starts a game, before any of its rules are probed.

use std::rc::Rc;

use super::concerns::Concern;
use super::dialect::Dialect;
use super::driver::{Driver, Topic};
use super::fault::{Failure, Fault, Halt};
use super::learn::{self, DeadEnd, Lack};
use super::player::Player;
use super::probes::{self, Probed};
use super::screen::Screen;
use super::scripts::{Script, saves};
use super::terms::{Allowances, Naming, Quirks, Terms};
use super::transcript::Step;
use crate::games::draughts::rules::{Position, Rules, Side};
use crate::grade::dialogue::{Doubt, Instead, Launcher};

/// Two pieces with room to move, far apart.
const QUIET: &str = "a1 1 6, a2 0 1, b1 6 1, b2 7 6";

/// What a program does, whether or not it does that rightly.
#[derive(Clone)]
pub struct Profile {
    pub rules: Rules,
    pub quirks: Quirks,
    pub dialect: Rc<Dialect>,
    /// It moves for `b`, or does when it is asked to.
    pub tries_computer: bool,
    /// Why it has to be given each start as a new game, if it has.
    pub load_failure: Option<Failure>,
    /// The exercises of which there is no sign, but which it may have tried.
    pub doubts: Vec<(Concern, Doubt)>,
}

/// How to talk to the program, or why we cannot tell whose fault it is that no move can be made.
pub fn dialect_of<'a>(launcher: &'a Launcher<'a, Screen>) -> Result<Rc<Dialect>, Doubt> {
    let DeadEnd { dialect, lack, doubt } = match learn::dialect(launcher) {
        Ok(dialect) => return Ok(Rc::new(dialect)),
        Err(dead_end) => *dead_end,
    };
    // If it fails on what the skeleton's own questions ask for, we have not misread it.
    let (dialect, mut is_as_issued) = (Rc::new(dialect), true);
    let player = lenient_player(launcher, &dialect);
    let played = player.explore(&Script::new(quiet_start(), Vec::new()), |driver| {
        let played = replies_to_a_step(driver);
        is_as_issued = driver.is_asked_as_issued();
        played
    });
    let is_its_fault = match (played.as_ref().err().and_then(Halt::failure), lack) {
        (None, _) | (_, Lack::List) => false,
        (Some(failure), Lack::Position) => has_stopped(failure),
        (Some(_), Lack::Move) => true,
    };
    if is_as_issued && is_its_fault { Ok(dialect) } else { Err(doubt) }
}

/// Whether the program has stopped by itself, and not for want of a file that it seeks elsewhere.
fn has_stopped(failure: &Failure) -> bool {
    match failure.fault() {
        Fault::DoesNotStart(_) => true,
        Fault::Stops(_) => failure.concern() != Some(Concern::Loading),
        Fault::Unexpected(unexpected) => {
            matches!(
                unexpected.instead(),
                Instead::Ends | Instead::EndsInSilence | Instead::WaitsInSilence
            ) && failure.concern().is_none()
        }
        _ => false,
    }
}

/// The program's profile, or why it cannot be played at all.
pub fn of<'a>(
    launcher: &'a Launcher<'a, Screen>,
    dialect: &'a Rc<Dialect>,
) -> Result<Profile, Halt> {
    let mut player = lenient_player(launcher, dialect);
    let load_failure = find_start(&mut player)?;
    let script = Script::new(quiet_start().with_next(player.terms.quirks.starter()), Vec::new());
    let has_computer = player.explore(&script, replies_to_a_step)?;
    player.terms.quirks.has_computer = has_computer;

    let Probed { rules, quirks, dialect, mut doubts } = probes::probe(player);
    doubts.extend(dialect.doubt_about(Topic::Computer).map(|it| (Concern::Computer, it.clone())));
    let tries_computer = has_computer || dialect.offers(Topic::Computer);
    Ok(Profile { rules, quirks, dialect, tries_computer, load_failure, doubts })
}

fn lenient_player<'a>(launcher: &'a Launcher<'a, Screen>, dialect: &'a Rc<Dialect>) -> Player<'a> {
    let quirks = Quirks { naming: dialect.naming(), ..Quirks::default() };
    Player {
        launcher,
        dialect,
        terms: Terms { quirks, allowances: Allowances::ALL, ..Terms::default() },
    }
}

fn quiet_start() -> Position {
    saves::read_one_line(QUIET).expect("the position is sound")
}

/// Finds which side begins a loaded game. If a start can be given only as a new game, returns why.
fn find_start(player: &mut Player<'_>) -> Result<Option<Failure>, Halt> {
    let script = Script::new(quiet_start(), Vec::new());
    let starter = player.explore(&script, |driver| {
        driver.glance(None)?;
        Ok(driver.game().script().start.next)
    })?;
    player.terms.quirks.b_always_starts = starter == Side::B;
    if player.terms.quirks.naming != Naming::AsNewGame {
        return Ok(None);
    }
    let mut loading = *player;
    loading.terms.quirks.naming = Naming::Whole;
    Ok(loading.explore(&script, |driver| driver.await_turn(None)).err().map(Halt::into_failure))
}

/// Makes one move for `a`, and says whether `b` replies unasked.
fn replies_to_a_step(driver: &mut Driver<'_>) -> Result<bool, Halt> {
    // Where b begins, it takes two turns to come to a move of a's.
    for _ in Side::BOTH {
        let halt = driver.glance(None)?;
        if driver.game().position().next == Side::B && driver.view().has_moved(Side::B) {
            return Ok(true);
        }
        if let Some(halt) = halt
            && driver.topic() != Topic::Piece
        {
            return Err(halt);
        }
        let mut moves = driver.game().legal_moves();
        // The step that is least likely to meet a fault is one that the program lists.
        moves.sort_by_key(|play| !driver.game().lists_move(*play));
        driver.take_turn(&moves[0].into())?;
        if driver.game().position().next == Side::B {
            break;
        }
    }
    driver.decline_offers()?;
    // A program that lists b's moves and then crashes, with nothing typed, was choosing one.
    let (seen, screen) = (driver.seen(), driver.seen().screen());
    if seen.stop().is_some() && screen.side_to_move() == Some(Side::B) && screen.count() > Some(0) {
        return Ok(true);
    }
    driver.record(Step::AwaitedReply)?;
    Ok(driver.view().has_moved(Side::B))
}
