//! Settles a move that fits several routes, by trying each against the moves that follow.

use super::replay::Cursor;
use crate::model::Game;

/// The moves that one record may spend on looking ahead.
const MAX_TRIED: usize = 200_000;

/// The work that a record has spent on settling ambiguous moves.
#[derive(Default)]
pub(super) struct Lookahead {
    tried: usize,
}

impl Lookahead {
    /// The one route that lets the game go on furthest, if there is just one.
    pub(super) fn settle<G: Game>(
        &mut self,
        game: &G,
        position: &G::Position,
        routes: &[G::Move],
        later: &Cursor<'_>,
    ) -> Option<G::Move> {
        let reaches: Vec<usize> = routes
            .iter()
            .map(|&route| self.reach(game, position, route, later))
            .collect::<Option<_>>()?;
        let furthest = reaches.iter().max()?;
        let mut best = routes.iter().zip(&reaches).filter(|(_, reach)| *reach == furthest);
        let (route, _) = best.next()?;
        best.next().is_none().then_some(*route)
    }

    /// How many of the `later` moves can be played after `route`. `None` when the budget runs out.
    fn reach<G: Game>(
        &mut self,
        game: &G,
        position: &G::Position,
        route: G::Move,
        later: &Cursor<'_>,
    ) -> Option<usize> {
        let mut furthest = 0;
        let mut branches = vec![(position.clone(), route, later.clone(), 0)];
        while let Some((mut position, legal, mut later, played)) = branches.pop() {
            self.tried += 1;
            if self.tried > MAX_TRIED {
                return None;
            }
            game.play(&mut position, legal);
            furthest = furthest.max(played);
            let Some((text, _)) = later.next() else {
                return Some(played);
            };
            let Ok(written) = game.parse_move(text) else {
                continue;
            };
            let next_moves = match game.resolve(&position, &written) {
                Ok(legal) => vec![legal],
                Err(refusal) => game.routes(&position, &written, &refusal),
            };
            branches.extend(
                next_moves
                    .into_iter()
                    .map(|next| (position.clone(), next, later.clone(), played + 1)),
            );
        }
        Some(furthest)
    }
}
