//! The situations that generated games should reach, and which of them have been.

use crate::games::draughts::rules::{
    Move, MoveKind, MultiJump, Position, Rules, Side, Square, Squares,
};

/// A situation, as an index, and how much it is worth to reach it.
#[derive(Clone, Copy)]
pub struct Situation {
    index: usize,
    worth: u32,
}

/// What a situation is about: first in a list of moves, then in a move, then in an ending.
#[derive(Clone, Copy)]
enum About {
    Neighbours,
    OpeningFrom,
    OpeningOfPiece,
    OpeningToFarRow,
    AfterAbsentPiece,
    ListLength,
    ShortList,
    DameSlide,
    Skip,
    Direction,
    MoveOfPiece,
    Landing,
    EndRow,
    HomeVacancies,
    CrownedPiece,
    CrowningColumn,
    NewDameSquare,
    JumpedPiece,
    JumpedRank,
    Replaced,
    Hops,
    Stuck,
    Winner,
    EndingWithDames,
}
use About::*;

const KINDS: usize = EndingWithDames as usize + 1;
/// Room for every combination of the facts of one kind, for one side.
const PER_KIND: usize = 1024;
const KEPT: u32 = u32::MAX;

/// The situations in the games kept so far, and in the one on trial.
pub struct Coverage {
    /// For each situation [`KEPT`], or the last trial that reached it.
    reached: Vec<u32>,
    trial: u32,
}

impl Coverage {
    pub fn new() -> Self {
        Self { reached: vec![0; 2 * KINDS * PER_KIND], trial: 1 }
    }

    /// Forgets the game on trial.
    pub fn start_trial(&mut self) {
        self.trial += 1;
    }

    pub fn novelty(&self, situations: &[Situation]) -> u32 {
        situations
            .iter()
            .filter(|situation| self.reached[situation.index] < self.trial)
            .map(|situation| situation.worth)
            .sum()
    }

    /// Adds `situations` to the game on trial, and returns what was new.
    pub fn reach(&mut self, situations: &[Situation]) -> u32 {
        let mut gain = 0;
        for situation in situations {
            if self.reached[situation.index] < self.trial {
                self.reached[situation.index] = self.trial;
                gain += situation.worth;
            }
        }
        gain
    }

    pub fn keep(&mut self, situations: &[Situation]) {
        situations.iter().for_each(|situation| self.reached[situation.index] = KEPT);
    }
}

/// Collects the situations of one side.
struct Notes<'a>(Side, &'a mut Vec<Situation>);

impl Notes<'_> {
    /// Each fact is a value and the number of values that it can have.
    fn add(&mut self, about: About, worth: u32, facts: &[(u8, u8)]) {
        let combined = facts.iter().fold(0, |index, &(value, values)| {
            index * usize::from(values) + usize::from(value.min(values - 1))
        });
        debug_assert!(combined < PER_KIND);
        self.1.push(Situation {
            index: (2 * about as usize + self.0.index()) * PER_KIND + combined,
            worth,
        });
    }
}

fn flag(is_so: bool) -> (u8, u8) {
    (u8::from(is_so), 2)
}

fn place(square: Square) -> (u8, u8) {
    (square.index() as u8 / 2, 32)
}

/// Off the board, empty, or the mover's or the other side's piece or dame.
fn content(position: &Position, square: Option<Square>) -> u8 {
    match square {
        None => 0,
        Some(square) if position.vacant() & square.bit() != 0 => 1,
        Some(square) => {
            2 + 2 * u8::from(position.occupied_by(position.next) & square.bit() == 0)
                + u8::from(position.has_dame_on(square))
        }
    }
}

/// What a program must get right in order to list the moves of `position`.
pub fn of_listing(position: &Position, legal: &[Move], situations: &mut Vec<Situation>) {
    let side = position.next;
    let mut notes = Notes(side, situations);
    let forward = if side == Side::A { 1 } else { -1 };
    for (piece, from) in position.pieces(side) {
        let dame = flag(piece.is_dame);
        for (way, (down, right)) in
            (0..).zip([(forward, -1), (forward, 1), (-forward, -1), (-forward, 1)])
        {
            let along = |far: i64| {
                Square::new(
                    i64::from(from.row()) + far * down,
                    i64::from(from.column()) + far * right,
                )
            };
            let (next, behind) = (content(position, along(1)), content(position, along(2)).min(2));
            notes.add(Neighbours, 3, &[dame, (way, 4), (next, 6), (behind, 3)]);
            // A step, or a jump over either side's piece.
            let opening = (next == 1 || (next > 1 && behind == 1)).then_some((next / 2, 3));
            if let Some(opening) = opening.filter(|_| way < 2 || piece.is_dame) {
                notes.add(OpeningFrom, 1, &[place(from), (way, 4), opening]);
                notes.add(OpeningOfPiece, 1, &[(piece.index, 12), dame, (way, 4), opening]);
                if along(if next == 1 { 1 } else { 2 }).is_some_and(|to| to.row() == side.far_row())
                {
                    notes.add(
                        OpeningToFarRow,
                        8,
                        &[dame, (way, 4), opening, flag(position.is_home_full(side))],
                    );
                }
            }
        }
        if piece.index > 0 && position.square_of(side, piece.index - 1).is_none() {
            notes.add(AfterAbsentPiece, 1, &[(piece.index, 12)]);
        }
    }
    notes.add(ListLength, 6, &[((legal.len().min(48) as u8).div_ceil(3), 17)]);
    notes.add(ShortList, 6, &[(legal.len().min(3) as u8, 4)]);
    for slide in legal
        .iter()
        .filter(|legal| legal.kind == MoveKind::Slide && position.has_dame_on(legal.from))
    {
        notes.add(DameSlide, 1, &offset(*slide));
    }
}

fn offset(play: Move) -> [(u8, u8); 2] {
    [(7 + play.to.row() - play.from.row(), 15), (7 + play.to.column() - play.from.column(), 15)]
}

/// What a program must get right in order to make `play`, which leads to `next`.
pub fn of_move(
    rules: &Rules,
    position: &Position,
    play: Move,
    next: &Position,
    situations: &mut Vec<Situation>,
) {
    let side = position.next;
    let mut notes = Notes(side, situations);
    let (kind, dame) = ((play.kind as u8, 4), flag(position.has_dame_on(play.from)));
    if play.kind == MoveKind::Skip {
        notes.add(
            Skip,
            8,
            &[
                (position.dame_count(side) as u8, 2),
                (position.count(side) as u8 / 4, 4),
                flag(rules.can_jump(position)),
            ],
        );
        return;
    }
    let promotes = position.promotes(play.from, play.to);
    let [down, right] = offset(play);
    if play.kind != MoveKind::Teleport {
        notes.add(Direction, 3, &[flag(play.kind == MoveKind::Jump), dame, down, right]);
    }
    notes.add(MoveOfPiece, 2, &[kind, dame, (play.piece, 12)]);
    notes.add(Landing, 2, &[kind, place(play.to)]);
    if matches!(play.to.row(), 0 | 7) {
        let is_full = flag(position.is_home_full(side));
        notes.add(EndRow, 8, &[kind, dame, flag(play.to.row() == 0), is_full, flag(right.0 > 7)]);
    }
    if promotes {
        let home = Squares::playable().filter(|square| square.row() == side.home_row());
        let vacancies =
            home.fold(0, |mask, square| 2 * mask + u8::from(position.vacant() & square.bit() != 0));
        notes.add(HomeVacancies, 6, &[(vacancies, 16)]);
        notes.add(CrownedPiece, 6, &[(play.piece, 12)]);
        notes.add(CrowningColumn, 4, &[kind, (play.to.column(), 8), flag(vacancies == 0)]);
        notes.add(NewDameSquare, 6, &[place(next.square_of(side, play.piece).unwrap_or(play.to))]);
    }
    for hurdle in play.jumped().filter_map(|square| position.piece_at(square)) {
        notes.add(JumpedPiece, 1, &[flag(hurdle.side == side), (hurdle.index, 12)]);
        notes.add(
            JumpedRank,
            5,
            &[flag(hurdle.side == side), flag(hurdle.is_dame), dame, flag(promotes)],
        );
    }
    if let Some(taken) = play.takes.and_then(|index| position.piece(side.other(), index)) {
        notes.add(
            Replaced,
            3,
            &[flag(taken.is_dame), (if taken.is_dame { 0 } else { taken.index }, 12)],
        );
    }
    if play.kind == MoveKind::Jump && rules.multi_jump != MultiJump::Off {
        let mut hops = play.hops().map(|(from, to)| to.column() > from.column());
        let (first, last) = (flag(hops.next() == Some(true)), flag(hops.last() == Some(true)));
        let chains = Rules { multi_jump: MultiJump::Chain, ..*rules };
        let could_go_on = flag(
            !onward(&chains, position, play).is_empty() || ends_by_crowning(rules, position, play),
        );
        notes.add(
            Hops,
            12,
            &[(play.hop_count() as u8, 4), could_go_on, flag(promotes), first, last],
        );
    }
    // Whether the other side is now stuck, and with what chance of a teleport.
    if !(Rules { teleport: false, ..*rules }).can_move(next) {
        let far_row = Squares(next.vacant()).filter(|square| square.row() == next.next.far_row());
        let vacancies = if rules.teleport { far_row.count() as u8 } else { 0 };
        notes.add(
            Stuck,
            10,
            &[
                (next.dame_count(next.next) as u8, 3),
                (vacancies, 5),
                flag(next.count(next.next) == 0),
            ],
        );
    }
}

/// What a program must get right in order to end the game in `position`.
pub fn of_ending(rules: &Rules, position: &Position, situations: &mut Vec<Situation>) {
    let mut notes = Notes(position.next, situations);
    let winner = (rules.winner(position).map_or(2, |side| side as u8), 3);
    notes.add(Winner, 40, &[winner]);
    notes.add(
        EndingWithDames,
        10,
        &[
            winner,
            (position.dames_made[0].min(2) as u8, 3),
            (position.dames_made[1].min(2) as u8, 3),
        ],
    );
}

/// The legal moves that are `jump` and one hop more.
pub fn onward(rules: &Rules, position: &Position, jump: Move) -> Vec<Move> {
    let landings: Vec<Square> = jump.landings().collect();
    let mut moves = Rules { must_jump: false, ..*rules }.moves(position);
    moves.retain(|legal| {
        legal.piece == jump.piece
            && legal.hop_count() == landings.len() + 1
            && legal.begins_with(&landings)
    });
    moves
}

/// Whether `play` is a jump that makes a dame, which must not jump on from where it is put.
pub fn ends_by_crowning(rules: &Rules, position: &Position, play: Move) -> bool {
    let is_a_jump = |other: &Move| other.piece == play.piece && other.kind == MoveKind::Jump;
    let rests = || rules.after(position, play).with_next(position.next);
    is_a_jump(&play)
        && position.promotes(play.from, play.to)
        && rules.moves(&rests()).iter().any(is_a_jump)
}
