//! Checks a turn's list of possible moves, and their count.

use std::collections::BTreeSet;

use super::frame::Frame;
use super::{Audit, Audited};
use crate::diagnostic::{Diagnostic, Spot};
use crate::games::draughts::dame::console::scanner::Listed;
use crate::games::draughts::dame::explain::Scene;
use crate::games::draughts::dame::notation::moves;
use crate::games::draughts::rules::{Move, MoveKind, MultiJump, Piece, Position, Skip, Square};
use crate::text::phrase::count;

/// A piece's number and a square that it is listed as reaching.
type Entry = (u8, Square);

fn first_landing(legal: &Move) -> Entry {
    (legal.piece, legal.shortened(1).to)
}

fn last_landing(legal: &Move) -> Entry {
    (legal.piece, legal.to)
}

/// Whether `legal` takes the entry's piece to its square, at the end or on the way.
fn reaches(legal: &Move, (piece, square): Entry) -> bool {
    legal.piece == piece && legal.landings().any(|landing| landing == square)
}

/// The ways in which a program may fairly count `moves`, since a multi-jump can be listed by its first
/// landing, by its last, by both, or once for each route. The first is the usual one.
fn fair_counts(moves: &[Move]) -> [usize; 4] {
    let firsts: BTreeSet<Entry> = moves.iter().map(first_landing).collect();
    let lasts: BTreeSet<Entry> = moves.iter().map(last_landing).collect();
    [firsts.len(), lasts.len(), firsts.union(&lasts).count(), moves.len()]
}

/// Finds a move that is listed more often than it can be made. A whole list may be shown twice.
fn check_nothing_is_repeated(entries: &[Entry], frame: &Frame, moves: &[Move]) -> Audited {
    let times =
        |entry: &Entry, among: &[Entry]| among.iter().filter(|other| *other == entry).count();
    let showings = entries.iter().map(|entry| times(entry, entries)).min().unwrap_or(1);
    let is_surplus = |at: &usize| {
        let ways = moves.iter().filter(|legal| reaches(legal, entries[*at])).count();
        times(&entries[*at], &entries[..=*at]) > showings * ways
    };
    let Some(at) = (0..entries.len()).find(is_surplus) else {
        return Ok(());
    };
    let (Listed { name, row, column }, spot) = &frame.listed[at];
    let counted = frame.count.map_or(0, |(shown, _)| shown);
    Err(mismatch!(
        *spot,
        "{name} {row} {column} is listed twice: {} are listed, and {counted} counted",
        count(entries.len(), "move")
    ))
}

impl Audit {
    pub(super) fn check_listing(
        &mut self,
        frame: &Frame,
        position: &Position,
        is_whole: bool,
    ) -> Audited {
        let moves = Scene::new(&self.rules, position).piece_moves();
        let entries =
            frame.listed.iter().map(|(listed, spot)| self.entry(listed, *spot, position, &moves));
        let entries: Vec<Entry> = entries.collect::<Result<_, _>>()?;
        // Between the hops of a multi-jump, a program may list only how it can go on.
        let is_second_list = self.turn.is_listed && !frame.shows_position();
        if self.turn.midway.is_some() || (is_second_list && self.rules.multi_jump != MultiJump::Off)
        {
            return Ok(());
        }
        let end_of_list = match (frame.count, frame.listed.last()) {
            (Some((_, spot)), _) => spot,
            (None, Some((_, spot))) if is_whole => *spot,
            _ => return Ok(()),
        };
        self.turn.is_listed = true;
        if self.capture.lists_moves {
            self.check_nothing_is_missing(&entries, position, end_of_list)?;
        }
        let Some((shown, spot)) = frame.count else {
            return Ok(());
        };
        if usize::try_from(shown).is_ok_and(|shown| shown < entries.len()) {
            check_nothing_is_repeated(&entries, frame, &moves)?;
        }
        let counts @ [due, ..] = fair_counts(&moves);
        let skips = usize::from(self.rules.skip != Skip::Off && due > 0);
        if let Ok(shown) = usize::try_from(shown)
            && counts.iter().any(|&fair| shown == fair || shown == fair + skips)
        {
            return Ok(());
        }
        Err(mismatch!(
            spot,
            "{} has {}, but the program counts {shown}",
            position.next,
            count(due, "possible move")
        ))
    }

    /// What `listed` stands for, if that is one of the legal `moves` or a landing on its way.
    pub(super) fn entry(
        &self,
        listed: &Listed,
        spot: Spot,
        position: &Position,
        moves: &[Move],
    ) -> Result<Entry, Diagnostic> {
        if let Some(piece) = Piece::parse(&listed.name)
            && position.piece(position.next, piece.index) == Some(piece)
            && let Some(square) = Square::new(listed.row, listed.column)
            && moves.iter().any(|legal| reaches(legal, (piece.index, square)))
        {
            return Ok((piece.index, square));
        }
        Err(self.wrongly_listed(listed, spot, position))
    }

    pub(super) fn check_nothing_is_missing(
        &self,
        entries: &[Entry],
        position: &Position,
        spot: Spot,
    ) -> Audited {
        let first = self.missing(entries, position, spot).next();
        first.map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// The moves that are not among `entries`. Multi-jumps may be listed by their first landings or by their last.
    pub(super) fn missing(
        &self,
        entries: &[Entry],
        position: &Position,
        spot: Spot,
    ) -> impl Iterator<Item = (Move, Diagnostic)> {
        let mut moves = Scene::new(&self.rules, position).piece_moves();
        let has_every_last = moves.iter().all(|legal| entries.contains(&last_landing(legal)));
        moves.retain(|legal| !has_every_last && !entries.contains(&first_landing(legal)));
        moves.into_iter().map(move |missing| {
            let hop = missing.shortened(1);
            let name = position.piece_at(hop.from).map_or("", Piece::name);
            let action = match hop.jumped().find_map(|square| position.piece_at(square)) {
                Some(hurdle) => format!("jump to {} over {hurdle}", hop.to),
                None if hop.kind == MoveKind::Teleport => format!("teleport to {}", hop.to),
                None => format!("move to {}", hop.to),
            };
            let fault = mismatch!(spot, "{name} can {action}, but it is not listed");
            (missing, fault.with_label("the list ends here"))
        })
    }

    fn wrongly_listed(&self, listed: &Listed, spot: Spot, position: &Position) -> Diagnostic {
        let text = format!("{} {} {}", listed.name, listed.row, listed.column);
        let real =
            Piece::parse(&listed.name).and_then(|named| position.piece(named.side, named.index));
        if let Some(real) = real.filter(|real| real.name() != listed.name) {
            return mismatch!(spot, "{} is listed, but that piece is called {real}", listed.name);
        }
        let scene = Scene::new(&self.rules, position);
        let refusal = moves::parse(&text)
            .map_or_else(|bad_syntax| bad_syntax, |written| scene.refused_move(&written, &text));
        let fault = mismatch!(spot, "{text} is listed as possible, but {}", refusal.message());
        match refusal.help() {
            Some(help) if self.rules.can_move(position) => fault.with_help(help),
            _ => fault,
        }
    }
}
