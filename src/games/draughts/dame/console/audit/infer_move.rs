//! Works out which move led to the position shown, or why none did.

use super::frame::{Difference, Frame};
use super::{Audit, Audited};
use crate::diagnostic::{Diagnostic, Spot};
use crate::games::draughts::dame::explain::Scene;
use crate::games::draughts::dame::notation::moves::{self, Written};
use crate::games::draughts::dame::notation::options;
use crate::games::draughts::rules::{Landings, Move, MoveKind, Piece, Position, Rules, Square};
use crate::model::Match;

impl Audit {
    pub(super) fn arrive(&mut self, frame: &Frame, position: &Position) -> Audited {
        if std::mem::take(&mut self.turn.is_taken_back) && self.go_back(frame) {
            return Ok(());
        }
        let mover = position.next;
        let keeps_turn = frame.side_to_move() != Some(mover.other());
        if !frame.shows_position() && keeps_turn {
            return Ok(());
        }
        let is_unchanged = frame.shows(position, self.counters());
        let moves = self.candidates(position);
        if keeps_turn {
            if is_unchanged {
                return self.turn.answers.check_nothing_is_owed();
            }
            if let Some(so_far) = self.midway_shown(frame, position, &moves) {
                self.turn.midway = Some(so_far);
                return Ok(());
            }
        }
        match self.move_shown(frame, position, &moves) {
            Some((legal, extra_hops)) => {
                self.turn.answers.check_played(&self.rules, position, legal)?;
                self.extra_moves[mover.index()] += extra_hops;
                self.play(legal);
                Ok(())
            }
            // Only the turn is wrong, which the caller reports.
            None if is_unchanged => self.turn.answers.check_nothing_is_owed(),
            None => Err(self.no_move_fits(frame, position, &moves)),
        }
    }

    /// The one of `moves` that leads to the frame, and how many hops of it the program counted as
    /// further moves. Of several, it is the one that best agrees with what was typed and said.
    fn move_shown(
        &self,
        frame: &Frame,
        position: &Position,
        moves: &[Move],
    ) -> Option<(Move, u32)> {
        let answers = &self.turn.answers;
        // A frame without a position fits any move, so then the move must be known otherwise.
        let is_evident = |legal: Move| {
            frame.shows_position() || legal.kind == MoveKind::Skip || answers.spells(legal)
        };
        moves
            .iter()
            .filter(|legal| is_evident(**legal))
            .filter_map(|&legal| Some((legal, self.extra_hops_shown(frame, position, legal)?)))
            .min_by_key(|&(legal, _)| {
                (!answers.allows(legal), !self.jumps_as_said(position, legal))
            })
    }

    /// If the frame shows the position after `legal`, by how much the mover's counter has run ahead.
    /// Some programs count each hop as a move.
    fn extra_hops_shown(&self, frame: &Frame, position: &Position, legal: Move) -> Option<u32> {
        let next = self.rules.after(position, legal);
        [0, legal.hop_count() as u32 - 1].into_iter().find(|extra_hops| {
            let mut counters = self.counters();
            if let Some(extra) = &mut counters {
                extra[position.next.index()] += extra_hops;
            }
            frame.shows(&next, counters)
        })
    }

    /// Whether `legal` goes over the pieces that the program said were jumped.
    fn jumps_as_said(&self, position: &Position, legal: Move) -> bool {
        let jumped = legal.jumped().filter_map(|square| position.piece_at(square));
        jumped.eq(self.turn.jumped.iter().copied())
    }

    fn counters(&self) -> Option<[u32; 2]> {
        (!self.lacks_counters).then_some(self.extra_moves)
    }

    fn candidates(&self, position: &Position) -> Vec<Move> {
        let mut moves = self.rules.moves(position);
        if let Some(so_far) = self.turn.midway {
            let landings: Landings = so_far.landings().collect();
            moves.retain(|legal| legal.piece == so_far.piece && legal.begins_with(&landings));
        }
        moves
    }

    /// The part of a longer jump that the frame shows, with its captures made yet or not.
    fn midway_shown(&self, frame: &Frame, position: &Position, moves: &[Move]) -> Option<Move> {
        let mut parts =
            moves.iter().flat_map(|legal| (1..legal.hop_count()).map(|hops| legal.shortened(hops)));
        parts.find(|part| {
            let rules = [self.rules, Rules { capture: false, ..self.rules }];
            rules.iter().any(|rules| frame.shows(&rules.after(position, *part), None))
        })
    }

    /// Returns to the latest earlier position that the frame shows.
    fn go_back(&mut self, frame: &Frame) -> bool {
        const MAX_TAKEN_BACK: usize = 8;
        let counters = self.counters();
        let Some(played) = &mut self.findings.played else {
            return false;
        };
        let recent =
            played.history().enumerate().skip(played.plies().saturating_sub(MAX_TAKEN_BACK));
        let shown = recent.filter(|(_, (earlier, _))| {
            frame.shows(earlier, counters)
                && frame.side_to_move().is_none_or(|side| side == earlier.next)
        });
        let Some((plies, _)) = shown.last() else { return false };
        played.truncate(plies);
        true
    }

    fn no_move_fits(&self, frame: &Frame, position: &Position, moves: &[Move]) -> Diagnostic {
        let nearest = self.nearest_move(frame, position, moves);
        if let Some((piece, to, spot)) = only_piece_moved(frame, position) {
            let was_meant = |legal: Move| {
                let lands_near = legal.to == to || position.promotes(legal.from, legal.to);
                legal.piece == piece.index && (lands_near || self.turn.answers.spells(legal))
            };
            if !nearest.as_ref().is_some_and(|(legal, _)| was_meant(*legal)) {
                return self.illegal_move(position, piece, to, spot);
            }
        }
        let fault = match nearest {
            Some((legal, differences)) if !differences.is_empty() => {
                let (difference, spot) = &differences[0];
                let is_close = self.turn.answers.spells(legal) || differences.len() <= 2;
                let lead =
                    if is_close { "after" } else { "no legal move leads here; after the nearest," };
                mismatch!(*spot, "{lead} {}, {difference}", moves::spell(position, legal))
            }
            _ => {
                let differences = frame.differences(position, self.counters());
                let (difference, spot) = differences.into_iter().next().unwrap_or_default();
                mismatch!(spot, "no move can be made, so {difference}")
            }
        };
        match options::neighbours(self.rules)
            .find(|(_, rules)| self.leads_here(rules, frame, position))
        {
            Some((option, _)) => {
                fault.with_help(format!("the rule option `{option}` would allow this position"))
            }
            None => fault,
        }
    }

    /// The move whose result is most like the frame, among those that were typed if any was.
    fn nearest_move(
        &self,
        frame: &Frame,
        position: &Position,
        moves: &[Move],
    ) -> Option<(Move, Vec<Difference>)> {
        let differences_after =
            |legal| frame.differences(&self.rules.after(position, legal), self.counters());
        moves.iter().map(|&legal| (legal, differences_after(legal))).min_by_key(
            |(legal, differences)| {
                (!self.turn.answers.allows(*legal), differences.len(), legal.kind == MoveKind::Skip)
            },
        )
    }

    fn illegal_move(
        &self,
        position: &Position,
        piece: Piece,
        to: Square,
        spot: Spot,
    ) -> Diagnostic {
        let written = Written::plain(piece, Landings::one(to));
        let refusal =
            Scene::new(&self.rules, position).refused_move(&written, &format!("{piece} {to}"));
        let fault = mismatch!(spot, "the program played {piece} {to}, but {}", refusal.message());
        match refusal.help() {
            Some(help) => fault.with_help(help),
            None => fault,
        }
    }

    /// Whether some move under other `rules` leads from `position` to the frame.
    fn leads_here(&self, rules: &Rules, frame: &Frame, position: &Position) -> bool {
        let is_shown = |legal| frame.shows(&rules.after(position, legal), self.counters());
        rules.make_sense() && rules.moves(position).into_iter().any(is_shown)
    }
}

/// The mover's piece that the frame shows on another square, if there is just one.
fn only_piece_moved(frame: &Frame, position: &Position) -> Option<(Piece, Square, Spot)> {
    let mut moved = position.pieces(position.next).filter_map(|(piece, from)| {
        let (to, spot) = frame.shown_square(piece.side, piece.index)?;
        (to != from).then_some((piece, to, spot))
    });
    let first = moved.next()?;
    moved.next().is_none().then_some(first)
}
