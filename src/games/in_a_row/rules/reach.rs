//! Whether play can reach a board that comes without moves.

use super::board::Run;
use super::{Board, Content, Ending, Foul, Point, Position, Rules, STEPS, Side};

/// What a written position says besides its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    pub next: Option<Side>,
    /// Stones were set up or a side passed, so the counts may be anything.
    pub is_set_up: bool,
    /// The last stone, if it was a foul. The board alone does not show that.
    pub foul: Option<Point>,
}

/// Why no game leads to a board. A line is given by its two ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreachable {
    Counts([u32; 2]),
    /// The counts give the turn to the other side than the one stated.
    Turn([u32; 2], Side),
    BothHaveLines([[Point; 2]; 2]),
    /// The other side moved after this one had ended the game.
    PlayedOn(Side, [Point; 2]),
    /// Whichever mark came last, the game was over before it.
    NoLastMove(Side, Vec<[Point; 2]>),
    NoFoul(Point),
}

fn ends(run: &Run) -> [Point; 2] {
    [run.first, run.last]
}

/// The side to move when the sides have taken turns from `first` on.
fn turn_after(marks: [u32; 2], first: Side) -> Option<Side> {
    match marks[first.index()].checked_sub(marks[first.other().index()])? {
        0 => Some(first),
        1 => Some(first.other()),
        _ => None,
    }
}

fn can_be_turn(marks: [u32; 2], next: Side) -> bool {
    Side::BOTH.iter().any(|&first| turn_after(marks, first) == Some(next))
}

impl Rules {
    /// The position that `board` is.
    pub fn reach(&self, mut board: Board, stated: Stated) -> Result<Position, Unreachable> {
        let mut marks = [0; 2];
        for side in self.points().filter_map(|point| board.side_at(point)) {
            marks[side.index()] += 1;
        }
        let turn = self.turn(marks, stated)?;
        let runs = Side::BOTH.map(|side| self.final_runs(&board, side));
        let (ender, ending) = match (runs[0].first(), runs[1].first(), stated.foul) {
            (Some(one), Some(other), _) => {
                return Err(Unreachable::BothHaveLines([ends(one), ends(other)]));
            }
            (None, None, None) => (None, None),
            (None, None, Some(point)) => {
                let is_blacks_last =
                    board.side_at(point) == Some(Side::First) && turn != Some(Side::First);
                if !is_blacks_last {
                    return Err(Unreachable::NoFoul(point));
                }
                let foul = self
                    .foul_at(&mut board, point, Side::First)
                    .ok_or(Unreachable::NoFoul(point))?;
                (Some(Side::First), Some(Ending::Foul(foul, point)))
            }
            (.., Some(point)) => return Err(Unreachable::NoFoul(point)),
            (Some(run), None, None) | (None, Some(run), None) => {
                let side = Side::BOTH[usize::from(runs[0].is_empty())];
                if turn == Some(side) && !stated.is_set_up {
                    return Err(Unreachable::PlayedOn(side, ends(run)));
                }
                let ending = self.ending_by(&mut board, side, &runs[side.index()])?;
                (Some(side), Some(ending))
            }
        };
        let is_full = (marks[0] + marks[1]) as usize == self.cells();
        Ok(Position {
            board,
            marks,
            passes: [0; 2],
            next: ender.map(Side::other).or(turn).unwrap_or(Side::First),
            ending: ending.or(is_full.then_some(Ending::Full)),
        })
    }

    /// The least that must be stated for [`reach`](Self::reach) to give `position` back.
    pub fn to_state(self, position: &Position) -> Stated {
        let counted = self.turn(position.marks, Stated::default());
        let is_plain = counted == Ok(Some(position.next))
            || (counted == Ok(None) && *position == self.start());
        Stated {
            next: (!is_plain).then_some(position.next),
            is_set_up: !can_be_turn(position.marks, position.next),
            foul: match position.ending {
                Some(Ending::Foul(foul, point)) if foul != Foul::Overline => Some(point),
                _ => None,
            },
        }
    }

    /// The side to move, or `None` if it could be either.
    fn turn(&self, marks: [u32; 2], stated: Stated) -> Result<Option<Side>, Unreachable> {
        let fewer = Side::BOTH[usize::from(marks[1] < marks[0])];
        let is_level = marks[0] == marks[1];
        match (stated.next, self.first) {
            (Some(next), _) if stated.is_set_up || can_be_turn(marks, next) => Ok(Some(next)),
            (None, first) if stated.is_set_up => Ok(if is_level { first } else { Some(fewer) }),
            _ if marks[0].abs_diff(marks[1]) > 1 => Err(Unreachable::Counts(marks)),
            (Some(next), _) => Err(Unreachable::Turn(marks, next)),
            (None, None) => Ok((!is_level).then_some(fewer)),
            (None, Some(first)) => {
                turn_after(marks, first).map(Some).ok_or(Unreachable::Counts(marks))
            }
        }
    }

    /// The runs of `side` that end a game: winning lines, and black's overlines in renju.
    fn final_runs(&self, board: &Board, side: Side) -> Vec<Run> {
        let mut runs = Vec::new();
        let mark = Content::Mark(side);
        for point in self.points().filter(|&point| board[point] == mark) {
            let onward = STEPS.iter().filter(|&&step| board[point.beside(-step)] != mark);
            runs.extend(onward.map(|&step| board.run(point, step, side)).filter(|run| {
                self.is_winning(side, run.length)
                    || (self.has_fouls(side) && run.length > self.line)
            }));
        }
        runs
    }

    /// Finds a mark without which none of `runs` would be there.
    fn ending_by(
        &self,
        board: &mut Board,
        side: Side,
        runs: &[Run],
    ) -> Result<Ending, Unreachable> {
        let last = runs[0].points().find(|&point| {
            board[point] = Content::Empty;
            let was_open = self.final_runs(board, side).is_empty();
            board[point] = Content::Mark(side);
            was_open
        });
        let last =
            last.ok_or_else(|| Unreachable::NoLastMove(side, runs.iter().map(ends).collect()))?;
        Ok(if self.wins_at(board, last, side) {
            Ending::Line(side, last)
        } else {
            Ending::Foul(Foul::Overline, last)
        })
    }
}
