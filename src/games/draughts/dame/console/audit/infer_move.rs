//! Works out which move led to the position shown, or why none did.

use super::frame::Frame;
use super::{Audit, Audited};
use crate::diagnostic::Diagnostic;
use crate::games::draughts::dame::explain::Scene;
use crate::games::draughts::dame::notation::moves::{self, Written};
use crate::games::draughts::dame::notation::options;
use crate::games::draughts::rules::{Landings, Move, MoveKind, Position, Rules};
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
            if let Some(so_far) =
                self.midway_shown(frame, position, &moves).filter(|_| !is_unchanged)
            {
                self.turn.midway = Some(so_far);
                return Ok(());
            }
            if is_unchanged {
                return self.turn.answers.check_nothing_is_owed();
            }
        }
        let mut fitting: Vec<(Move, u32)> = Vec::new();
        for &legal in moves.iter().filter(|legal| {
            frame.shows_position()
                || legal.kind == MoveKind::Skip
                || self.turn.answers.spells(**legal)
        }) {
            let next = self.rules.after(position, legal);
            let fits = |extra_hops: &u32| {
                let mut counters = self.counters();
                counters.iter_mut().for_each(|extra| extra[mover.index()] += extra_hops);
                frame.shows(&next, counters)
            };
            fitting.extend(
                [0, legal.hop_count() as u32 - 1]
                    .iter()
                    .find(|extra| fits(extra))
                    .map(|extra| (legal, *extra)),
            );
        }
        let jumps_as_said = |legal: Move| {
            legal.jumped().filter_map(|square| position.piece_at(square)).eq(self
                .turn
                .jumped
                .iter()
                .copied())
        };
        fitting
            .sort_by_key(|(legal, _)| (!self.turn.answers.allows(*legal), !jumps_as_said(*legal)));
        match fitting.first() {
            Some(&(legal, extra_hops)) => {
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
        const FURTHEST: usize = 8;
        let counters = self.counters();
        let Some(played) = &mut self.findings.played else {
            return false;
        };
        let recent = played.history().enumerate().skip(played.plies().saturating_sub(FURTHEST));
        let shown = recent.filter(|(_, (earlier, _))| {
            frame.shows(earlier, counters)
                && frame.side_to_move().is_none_or(|side| side == earlier.next)
        });
        shown.last().map(|(plies, _)| played.truncate(plies)).is_some()
    }

    fn no_move_fits(&self, frame: &Frame, position: &Position, moves: &[Move]) -> Diagnostic {
        let moved: Vec<_> = position
            .pieces(position.next)
            .filter_map(|(piece, from)| {
                Some((
                    piece,
                    frame.shown_square(piece.side, piece.index).filter(|(to, _)| *to != from)?,
                ))
            })
            .collect();
        let nearest = moves
            .iter()
            .map(|&legal| {
                (legal, frame.differences(&self.rules.after(position, legal), self.counters()))
            })
            .min_by_key(|(legal, differences)| {
                (!self.turn.answers.allows(*legal), differences.len(), legal.kind == MoveKind::Skip)
            });
        let is_near = |legal: Move, to| {
            self.turn.answers.spells(legal)
                || legal.to == to
                || position.promotes(legal.from, legal.to)
        };
        let fault = match (&moved[..], nearest) {
            (&[(piece, (to, spot))], nearest)
                if !nearest.as_ref().is_some_and(|(legal, _)| {
                    legal.piece == piece.index && is_near(*legal, to)
                }) =>
            {
                let written = Written::plain(piece, Landings::one(to));
                let refusal = Scene::new(&self.rules, position)
                    .refused_move(&written, &format!("{piece} {to}"));
                let fault =
                    mismatch!(spot, "the program played {piece} {to}, but {}", refusal.message());
                return refusal.help().into_iter().fold(fault, Diagnostic::with_help);
            }
            (_, Some((legal, differences))) if !differences.is_empty() => {
                let (difference, spot) = &differences[0];
                let fits_answers = self.turn.answers.spells(legal);
                let lead = if fits_answers || differences.len() <= 2 {
                    "after"
                } else {
                    "no legal move leads here; after the nearest,"
                };
                mismatch!(*spot, "{lead} {}, {difference}", moves::spell(position, legal))
            }
            _ => {
                let (difference, spot) = frame
                    .differences(position, self.counters())
                    .into_iter()
                    .next()
                    .unwrap_or_default();
                mismatch!(spot, "no move can be made, so {difference}")
            }
        };
        let leads_here = |rules: &Rules| {
            rules.make_sense()
                && rules
                    .moves(position)
                    .into_iter()
                    .any(|legal| frame.shows(&rules.after(position, legal), self.counters()))
        };
        match options::neighbours(self.rules).find(|(_, rules)| leads_here(rules)) {
            Some((option, _)) => {
                fault.with_help(format!("the rule option `{option}` would allow this position"))
            }
            None => fault,
        }
    }
}
