//! Makes up the starts of games.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::coverage::ends_by_crowning;
use super::is_fair_start;
use crate::games::draughts::rules::{
    MoveKind, PIECES, Piece, Position, Rules, Side, Square, Squares,
};
use crate::search::Random;

/// A start that is changed a piece at a time, for as long as that gives `side` more moves.
pub fn busiest(rules: &Rules, side: Side, random: &mut Random) -> Position {
    let choices = |position: &Position| rules.moves(&position.with_next(side)).len();
    let mut best = Position::standard();
    let squares: Vec<Square> = Squares::playable().collect();
    for _ in 0..600 {
        let (mut position, owner) = (best, Side::BOTH[usize::from(random.random_ratio(1, 2))]);
        let piece = Piece { side: owner, index: random.random_range(0..PIECES), is_dame: false };
        if let Some(square) = position.square_of(owner, piece.index) {
            position.remove(square);
        }
        if let Some(&square) =
            squares.choose(random).filter(|square| square.row() != owner.far_row())
        {
            position.place(piece, square);
        }
        if choices(&position) >= choices(&best)
            && is_fair_start(rules, &position)
            && rules.can_move(&position)
        {
            best = position;
        }
    }
    best
}

/// A start in one of many styles: sparse or crowded, at home or about to be crowned.
pub fn made_up(rules: &Rules, random: &mut Random) -> Position {
    loop {
        let mut position = Position::empty();
        let is_an_ending = random.random_ratio(1, 4);
        for side in Side::BOTH {
            place_a_side(&mut position, side, is_an_ending, random);
        }
        position.moves_made = [*[0, 4, 9, 17, 30, 58, 97].choose(random).unwrap_or(&0); 2];
        if is_fair_start(rules, &position) && rules.can_move(&position) {
            return position;
        }
    }
}

fn place_a_side(position: &mut Position, side: Side, is_an_ending: bool, random: &mut Random) {
    let mut numbers: Vec<u8> = (0..PIECES).collect();
    numbers.shuffle(random);
    let count = if is_an_ending && random.random_ratio(2, 3) {
        random.random_range(1..=4)
    } else {
        random.random_range(5..=16)
    };
    numbers.truncate(count as usize);
    let at_home = *[0, 0, 2, 3, 4, 4, 6, 8].choose(random).unwrap_or(&0);
    // These are the odds that a piece is far advanced, in four, and that it is a dame, in six.
    let (advanced, dames) = (random.random_range(0..=3), random.random_range(0..=3));
    for (placed, index) in numbers.into_iter().enumerate() {
        let rows_from_home = if placed < at_home && count > 4 {
            placed as u8 / 4..=placed as u8 / 4
        } else if is_an_ending {
            5..=7
        } else if random.random_ratio(advanced, 4) {
            4..=6
        } else {
            0..=7
        };
        let squares = Vec::from_iter(
            Squares(position.vacant())
                .filter(|square| rows_from_home.contains(&square.row().abs_diff(side.home_row()))),
        );
        if let Some(&square) = squares.choose(random) {
            let is_dame = square.row() == side.far_row() || random.random_ratio(dames, 6);
            position.place(Piece { side, index, is_dame }, square);
        }
    }
    // A dame that has left the board is still counted.
    let has_lost_one = position.count(side) < u32::from(PIECES) && random.random_ratio(1, 4);
    position.dames_made[side.index()] = position.dame_count(side) + u32::from(has_lost_one);
}

/// A start in which `side` has one dame, walled in by the other's pieces, since that seldom comes by chance.
pub fn walled_in(rules: &Rules, side: Side, random: &mut Random) -> Position {
    let squares: Vec<Square> = Squares::playable().collect();
    loop {
        let mut position = Position::empty();
        let wall = (0..PIECES).map(|index| (side.other(), index));
        for (owner, index) in [(side, random.random_range(0..PIECES))].into_iter().chain(wall) {
            // The pieces that the wall does not need can move without opening it.
            let anywhere = squares.choose(random).copied();
            let square = way_out(rules, &position, side).or(anywhere).unwrap_or_default();
            let is_dame = owner == side || square.row() == owner.far_row();
            if position.piece_at(square).is_none() {
                position.place(Piece { side: owner, index, is_dame }, square);
            }
        }
        position.dames_made = Side::BOTH.map(|side| position.dame_count(side));
        if way_out(rules, &position, side).is_none()
            && Side::BOTH.iter().all(|side| rules.can_move(&position.with_next(*side)))
            && is_fair_start(rules, &position)
        {
            return position;
        }
    }
}

/// A square to which `side` can step or jump.
fn way_out(rules: &Rules, position: &Position, side: Side) -> Option<Square> {
    let mut moves = rules.moves(&position.with_next(side)).into_iter();
    let play = moves.find(|play| matches!(play.kind, MoveKind::Slide | MoveKind::Jump))?;
    Some(play.shortened(1).to)
}

/// A start in which `side` can make a new dame that could jump again, if one is found.
pub fn crowning(rules: &Rules, side: Side, random: &mut Random) -> Option<Position> {
    let mut starts = (0..500).map(|_| made_up(rules, random).with_next(side));
    starts.find(|start| {
        let mut moves = rules.moves(start).into_iter();
        moves.any(|play| ends_by_crowning(rules, start, play))
    })
}
