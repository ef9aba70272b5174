//! Made-up positions.

use rand::{Rng, RngExt};

use super::{PIECES, Piece, Position, Rules, Side, Square, Squares};

impl Rules {
    /// A position with consistent counters, in which `a` is to move and can.
    pub fn random_position(&self, random: &mut impl Rng) -> Position {
        loop {
            let mut position = Position::empty();
            for side in Side::BOTH {
                let twelfths_present = random.random_range(3..=u32::from(PIECES));
                for index in 0..PIECES {
                    if random.random_ratio(twelfths_present, u32::from(PIECES)) {
                        let piece = Piece { side, index, is_dame: random.random_ratio(1, 6) };
                        let fits =
                            |square: &Square| piece.is_dame || square.row() != side.far_row();
                        let squares: Vec<Square> =
                            Squares(position.vacant()).filter(fits).collect();
                        position.place(
                            piece,
                            squares[random.random_range(0..squares.len() as u32) as usize],
                        );
                    }
                }
            }
            position.dames_made = Side::BOTH.map(|side| position.dame_count(side));
            position.moves_made = [random.random_range(10..=40); 2];
            if position.count(Side::B) > 0 && self.can_move(&position) {
                return position;
            }
        }
    }
}
