//! Makes up the starts of games.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::coverage::ends_by_crowning;
use super::script::is_fair_start;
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
        position.square_of(owner, piece.index).inspect(|square| position.remove(*square));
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
            let mut numbers: Vec<u8> = (0..PIECES).collect();
            numbers.shuffle(random);
            let count = if is_an_ending && random.random_ratio(2, 3) {
                random.random_range(1..=4)
            } else {
                random.random_range(5..=16)
            };
            numbers.truncate(count as usize);
            let at_home = *[0, 0, 2, 3, 4, 4, 6, 8].choose(random).unwrap_or(&0);
            let (advanced, dames) = (random.random_range(0..=3), random.random_range(0..=3));
            for (placed, index) in numbers.into_iter().enumerate() {
                let rows = match placed {
                    _ if placed < at_home && count > 4 => placed as u8 / 4..=placed as u8 / 4,
                    _ if is_an_ending => 5..=7,
                    _ if random.random_ratio(advanced, 4) => 4..=6,
                    _ => 0..=7,
                };
                let squares: Vec<Square> = Squares(position.vacant())
                    .filter(|square| rows.contains(&square.row().abs_diff(side.home_row())))
                    .collect();
                if let Some(&square) = squares.choose(random) {
                    position.place(
                        Piece {
                            side,
                            index,
                            is_dame: square.row() == side.far_row()
                                || random.random_ratio(dames, 6),
                        },
                        square,
                    );
                }
            }
            // A dame that has left the board is still counted.
            let has_lost_one =
                position.count(side) < u32::from(PIECES) && random.random_ratio(1, 4);
            position.dames_made[side.index()] = position.dame_count(side) + u32::from(has_lost_one);
        }
        position.moves_made = [*[0, 4, 9, 17, 30, 58, 97].choose(random).unwrap_or(&0); 2];
        if is_fair_start(rules, &position) && rules.can_move(&position) {
            return position;
        }
    }
}

/// A start in which `side` has one dame, walled in by the other's pieces, since that seldom comes by chance.
pub fn walled_in(rules: &Rules, side: Side, random: &mut Random) -> Position {
    let squares: Vec<Square> = Squares::playable().collect();
    let exit = |position: &Position| {
        let moves = rules.moves(&position.with_next(side)).into_iter();
        moves
            .filter(|play| matches!(play.kind, MoveKind::Slide | MoveKind::Jump))
            .map(|play| play.shortened(1).to)
            .next()
    };
    loop {
        let mut position = Position::empty();
        let wall = (0..PIECES).map(|index| (side.other(), index));
        for (owner, index) in [(side, random.random_range(0..PIECES))].into_iter().chain(wall) {
            // The pieces that the wall does not need can move without opening it.
            let anywhere = squares.choose(random).copied();
            let square = exit(&position).or(anywhere).unwrap_or_default();
            let is_dame = owner == side || square.row() == owner.far_row();
            if position.piece_at(square).is_none() {
                position.place(Piece { side: owner, index, is_dame }, square);
            }
        }
        position.dames_made = Side::BOTH.map(|side| position.dame_count(side));
        let can_move = |side: &Side| rules.can_move(&position.with_next(*side));
        if exit(&position).is_none()
            && Side::BOTH.iter().all(can_move)
            && is_fair_start(rules, &position)
        {
            return position;
        }
    }
}

/// A start in which `side` can make a new dame that could jump again, if one is found.
pub fn crowning(rules: &Rules, side: Side, random: &mut Random) -> Option<Position> {
    let mut starts = (0..500).map(|_| made_up(rules, random).with_next(side));
    starts.find(|start| {
        let mut moves = rules.moves(start).into_iter();
        moves.any(|play| ends_by_crowning(rules, start, play))
    })
}
