//! How many moves one piece can take to get to its place, if the others never hinder it and are
//! always there to be jumped.

use crate::games::draughts::rules::{
    Crown, DameMoves, HomeFull, Piece, Position, Rules, Side, Square, Squares,
};

/// Without going round in a circle, a piece can cross the board twice.
const MAX_ROUTE_MOVES: u8 = 14;
/// A circle visits each playable square at most twice, as a plain piece and as a dame.
const MAX_CIRCLE_MOVES: u8 = 64;

/// A set of squares for a plain piece, and one for a dame.
type States = [u64; 2];

/// Where one move can take a piece of one side, by its kind and square.
pub struct Ways([[States; 64]; 2]);

impl Ways {
    pub fn new(rules: &Rules, side: Side) -> Self {
        let mut ways = [[[0; 2]; 64]; 2];
        let far_row = row(side.far_row());
        // A new dame stays on the far row if there is nowhere else for it.
        let crowned = far_row
            | match (rules.crown, rules.home_full) {
                (Crown::Stay, _) => 0,
                (Crown::Home, HomeFull::Stay | HomeFull::Forbid) => row(side.home_row()),
                _ => Squares::playable().0,
            };
        for from in Squares::playable() {
            let landings = landings(rules, side, false, from);
            let promotes = if landings & far_row == 0 { 0 } else { crowned };
            ways[0][from.index()] = [landings & !far_row, promotes];
            let teleports = if rules.teleport { far_row & !from.bit() } else { 0 };
            ways[1][from.index()] = [0, self::landings(rules, side, true, from) | teleports];
        }
        Self(ways)
    }

    /// The states from which one move leads to one of `states`.
    fn before(&self, states: States) -> States {
        self.0.each_ref().map(|ways| {
            let leads_there = |from: &Square| {
                let [plain, dame] = ways[from.index()];
                (plain & states[0]) | (dame & states[1]) != 0
            };
            Squares::playable().filter(leads_there).map(Square::bit).sum()
        })
    }
}

fn row(row: u8) -> u64 {
    Squares::playable().0 & (0xff << (8 * row))
}

fn landings(rules: &Rules, side: Side, is_dame: bool, from: Square) -> u64 {
    let mut alone = Position::empty().with_next(side);
    alone.place(Piece { side, index: 0, is_dame }, from);
    let slides = Rules { dame: rules.dame, ..Rules::default() }.moves(&alone);
    let goes_back = is_dame && rules.dame != DameMoves::Forward;
    let hop =
        |from: Square| from.jumps(side) | if goes_back { from.jumps(side.other()) } else { 0 };
    let mut jumps = hop(from);
    for _ in 1..rules.max_hops().min(8) {
        jumps = Squares(jumps).fold(jumps, |jumps, from| jumps | hop(from));
    }
    slides.iter().fold(jumps, |all, slide| all | slide.to.bit())
}

/// The fewest and the most moves that are left, of which the most may be [`Span::ENDLESS`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub fewest: u8,
    pub most: u8,
}

impl Span {
    pub const ENDLESS: u8 = u8::MAX;
}

/// The [`Span`] of one piece, by its kind and square. `None` if it cannot get to its place from there.
#[derive(Clone)]
pub struct Route([[Option<Span>; 64]; 2]);

impl Route {
    /// A piece without a place may be taken anywhere.
    pub fn to(place: Option<(Piece, Square)>, ways: &Ways) -> Self {
        let mut states = [Squares::playable().0; 2];
        if let Some((piece, square)) = place {
            states = [0; 2];
            states[usize::from(piece.is_dame)] = square.bit();
        }
        let mut route = [[None::<Span>; 64]; 2];
        for moves in 0..=MAX_ROUTE_MOVES + MAX_CIRCLE_MOVES {
            for (spans, squares) in route.iter_mut().zip(states) {
                for square in Squares(squares) {
                    let span = spans[square.index()].get_or_insert(Span { fewest: moves, most: 0 });
                    span.most = if moves > MAX_ROUTE_MOVES { Span::ENDLESS } else { moves };
                }
            }
            states = ways.before(states);
            if states == [0; 2] {
                break;
            }
        }
        Self(route)
    }

    #[inline]
    pub fn from(&self, is_dame: bool, square: Square) -> Option<Span> {
        self.0[usize::from(is_dame)][square.index()]
    }
}
