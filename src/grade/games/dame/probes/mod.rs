//! Finds which rule options a program has tried to add, from a few small positions.
//!
//! A probe looks for any sign of an option, and leaves it to the games to find what is wrong with it.
//! This file brings the program to each position, and `signs` reads what it does there. `keys` finds
//! the answers to a question that only an option asks, and `absence` makes sure of what shows no sign.

mod absence;
mod keys;
mod signs;

use std::rc::Rc;

use signs::Probe;

use super::concerns::Concern;
use super::dialect::Dialect;
use super::driver::{Driver, Topic};
use super::fault::Halt;
use super::player::Player;
use super::scripts::{Script, saves};
use super::terms::Quirks;
use crate::games::draughts::rules::{
    Crown, Jump, Move, MoveKind, Piece, Position, Rules, Side, Skip, Square,
};
use crate::grade::dialogue::Doubt;

// Each position is given for a, whose first piece is the one to watch. b9 has only to wait.
const OWN_JUMP: &str = "a1 2 3, a2 3 4, b9 5 0";
const OPPONENT_JUMP: &str = "a1 2 3, a2 0 7, b1 3 4, b9 5 0";
const LONE_DAME: &str = "A1 3 4, b9 5 0, dames 1 0";
const ARRIVAL: &str = "a1 6 5, a2 2 7, b1 3 4, b9 5 0";
const FULL_HOME: &str = "a1 6 5, a2 0 1, a3 0 3, a4 0 5, a5 0 7, b9 5 0";
const OWN_CHAIN: &str = "a1 0 1, a2 1 2, a3 3 4, a4 5 6, b9 5 0";
const OPPONENT_CHAIN: &str = "a1 0 1, a2 0 7, b1 1 2, b2 3 4, b3 5 6, b9 5 0";
const STUCK_DAME: &str = "A1 7 0, b1 6 1, b2 5 2, b3 7 2, b4 5 0, b9 3 6, dames 1 0";
const STUCK: &str = "a1 6 1, b1 7 0, B2 7 2, b9 3 6, moves 5 5, dames 0 1";
const WAITING_PIECE: u8 = 8;

/// What the probes have found.
pub struct Probed {
    /// The options that the program shows a sign of.
    pub rules: Rules,
    pub quirks: Quirks,
    /// With the questions of those options.
    pub dialect: Rc<Dialect>,
    /// The options that it may have tried, for all that we could see.
    pub doubts: Vec<(Concern, Doubt)>,
}

pub fn probe(mut player: Player<'_>) -> Probed {
    let mut rules = Rules::default();
    find_jumps(&mut player, &mut rules);
    rules.dame = either_side(player, LONE_DAME, |probe| probe.dame_moves()).unwrap_or_default();
    find_crowning(player, &mut rules);

    // The later probes make moves that only the options found so far allow.
    player.terms.rules = rules;
    let chain = [chain_for(&rules), LONE_DAME];
    let ordinary = keys::without_question_of_jumping(player, chain);
    let (mut player, mut dialect) = (player.speaking(&ordinary), Rc::clone(&ordinary));
    rules.multi_jump =
        keys::find_sign(player, &mut dialect, Topic::JumpAgain, chain, |probe| probe.multi_jump())
            .unwrap_or_default();
    let mut ends_when_stuck = false;
    rules.score = look(player, Side::A, STUCK, |probe| {
        ends_when_stuck = probe.driver.topic() != Topic::Piece;
        probe.score()
    });
    player.terms.rules.teleport = true;
    let teleport = |probe: &mut Probe<'_, '_>| probe.teleport(ends_when_stuck);
    rules.teleport =
        keys::find_sign(player, &mut dialect, Topic::Teleport, [STUCK_DAME, STUCK], teleport)
            .is_some();

    let mut doubts = absence::check(player.speaking(&dialect), &mut rules);
    doubts
        .extend(dialect.doubt_about(Topic::Skip).map(|doubt| (Concern::SkipOffer, doubt.clone())));
    if dialect.offers(Topic::Skip) {
        (player.terms.rules.teleport, player.terms.rules.skip) = (false, Skip::Counted);
        rules.skip =
            either_side(player, LONE_DAME, |probe| probe.skip()).unwrap_or(Skip::Uncounted);
    }
    Probed { rules, quirks: player.terms.quirks, dialect, doubts }
}

/// Three jumps in a row, over the pieces that `rules` let one jump.
fn chain_for(rules: &Rules) -> &'static str {
    if rules.jump == Jump::Own { OWN_CHAIN } else { OPPONENT_CHAIN }
}

fn find_jumps(player: &mut Player<'_>, rules: &mut Rules) {
    let listed =
        look(*player, Side::A, OWN_JUMP, |probe| Some([probe.lists(4, 5), probe.lists(3, 2)]));
    let [jumps_own, steps] = listed.unwrap_or([true; 2]);
    player.terms.quirks.forces_jumps = jumps_own && !steps;
    let Some(captures) =
        either_side(*player, OPPONENT_JUMP, |probe| probe.captures(probe.side.other()))
    else {
        // To take one's own piece is an attempt at capturing too.
        if look(*player, Side::A, OWN_JUMP, |probe| probe.captures(probe.side)) == Some(true) {
            (rules.jump, rules.capture) = (Jump::Any, true);
        }
        return;
    };
    (rules.jump, rules.capture) = (if jumps_own { Jump::Any } else { Jump::Opponent }, captures);
    let takes_a_step = look(*player, Side::A, OPPONENT_JUMP, |probe| Some(probe.goes_to(3, 2)));
    player.terms.quirks.forces_jumps |= takes_a_step == Some(false);
}

fn find_crowning(player: Player<'_>, rules: &mut Rules) {
    let mut arrives = true;
    let crown = look(player, player.terms.quirks.starter(), ARRIVAL, |probe| {
        let crown = probe.crown();
        arrives = probe.driver.seen().stop().is_none();
        crown
    });
    rules.crown = crown.unwrap_or_default();
    if rules.crown == Crown::Home {
        rules.home_full =
            either_side(player, FULL_HOME, |probe| probe.home_full(arrives)).unwrap_or_default();
    }
}

/// What `read` finds for `a`, or else for `b`, since a student may have forgotten either.
fn either_side<T>(
    player: Player<'_>,
    position: &str,
    mut read: impl FnMut(&mut Probe<'_, '_>) -> Option<T>,
) -> Option<T> {
    sides_to_try(player).find_map(|side| look(player, side, position, &mut read))
}

/// The sides whose moves we type.
fn sides_to_try(player: Player<'_>) -> impl Iterator<Item = Side> {
    Side::BOTH.into_iter().take(if player.terms.quirks.has_computer { 1 } else { 2 })
}

/// What `read` finds at `side`'s turn in `position`, which is turned round for `b`.
fn look<T>(
    player: Player<'_>,
    side: Side,
    position: &str,
    read: impl FnMut(&mut Probe<'_, '_>) -> Option<T>,
) -> Option<T> {
    try_look(player, side, position, read).ok()?
}

/// [`look`], or why the program did not come to that turn.
fn try_look<T>(
    player: Player<'_>,
    side: Side,
    position: &str,
    mut read: impl FnMut(&mut Probe<'_, '_>) -> T,
) -> Result<T, Halt> {
    let (rules, quirks) = (player.terms.rules, player.terms.quirks);
    let position = saves::read_one_line(position).expect("the position is sound");
    let start = if side == Side::A { position } else { turned_round(&position) }
        .with_next(quirks.starter());
    let wait = if start.next == side { None } else { waiting_move(&rules, &start) };
    let wish = (rules.skip != Skip::Off).then_some(Topic::Skip);
    player.explore(&Script::new(start, Vec::new()), |driver| {
        if let Some(wait) = wait
            && !quirks.has_computer
        {
            driver.await_turn(None)?;
            driver.take_turn(&wait.into())?;
        }
        driver.glance(wish)?;
        if wait.is_some() && quirks.has_computer {
            expect_the_computer_to_wait(driver, &start)?;
        }
        Ok(read(&mut Probe { driver, side }))
    })
}

/// A move that gives the turn to the other side, and changes nothing that a probe is about.
fn waiting_move(rules: &Rules, position: &Position) -> Option<Move> {
    rules
        .moves(position)
        .into_iter()
        .find(|play| play.piece == WAITING_PIECE && play.kind == MoveKind::Slide)
}

/// A computer that begins every game must leave the pieces of a probe where they are.
fn expect_the_computer_to_wait(driver: &Driver<'_>, start: &Position) -> Result<(), Halt> {
    let screen = driver.seen().screen();
    let mut others = start.pieces(Side::B).filter(|(piece, _)| piece.index != WAITING_PIECE);
    if !screen.shows_position()
        || others
            .all(|(piece, square)| screen.placement(Side::B, piece.index) == Some((piece, square)))
    {
        return Ok(());
    }
    if driver.may_restart() {
        return Err(Halt::Restart);
    }
    Err(driver.give_up(Doubt::new("the computer moves first in every game that is loaded, so we cannot set up a position for a")))
}

/// The square that is `row` and `column` to a player on `side`.
fn square(side: Side, row: u8, column: u8) -> Square {
    let [row, column] = [row, column].map(|line| line.abs_diff(side.home_row()).into());
    Square::new(row, column).unwrap_or_default()
}

fn turned_round(position: &Position) -> Position {
    let mut turned = Position::empty();
    for (piece, at) in Side::BOTH.into_iter().flat_map(|side| position.pieces(side)) {
        turned.place(
            Piece { side: piece.side.other(), ..piece },
            square(Side::B, at.row(), at.column()),
        );
    }
    turned.moves_made = position.moves_made;
    turned.dames_made = [position.dames_made[1], position.dames_made[0]];
    turned
}
