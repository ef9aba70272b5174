//! Puts an illegal move or an unreachable board into words.

use super::codes::{CELL_TAKEN, IMPOSSIBLE_POSITION};
use super::game::Refusal;
use super::notation::moves::{self, WrittenPoint, letter};
use super::rules::{Point, Position, Rules, Side, Unreachable};
use super::{InARow, Kind};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::{BAD_MOVE_SYNTAX, MOVE_AFTER_END, OFF_BOARD, WRONG_SIDE};
use crate::text::phrase::{all_of, count, one_of, quote};

pub fn bad_syntax(game: &InARow, text: &str) -> Diagnostic {
    let (rules, centre) = (&game.rules, game.rules.centre());
    let [number, pair, lettered] =
        [WrittenPoint::Number(1), WrittenPoint::RowColumn(0, 0), WrittenPoint::Lettered(0, 1)]
            .map(|spelling| spelling.respell(rules, centre));
    let help = match game.kind {
        _ if text.starts_with("B[") || text.starts_with("W[") => {
            "in SGF a move is two letters from `a`, for the column and then the row, as in `B[hh]`"
                .to_owned()
        }
        Kind::TicTacToe => format!(
            "write one move a line: a cell from 1 to {} (`{number}`), a row and a column from 0 (`{pair}`), or `{lettered}`",
            rules.cells()
        ),
        Kind::Gomoku => format!(
            "write one move a line: a row and a column from 0 (`{pair}`), or a letter and a number (`{lettered}`)"
        ),
    };
    let fault = match moves::parse(Kind::TicTacToe, text) {
        Some(_) => "has a row but no column",
        None => "is not a move",
    };
    BAD_MOVE_SYNTAX.says(format!("{} {fault}", quote(text))).at(text).with_help(help)
}

/// `point` in words, in the spelling that `target` has.
fn name(rules: &Rules, target: WrittenPoint, point: Point) -> String {
    let place = format!("row {}, column {}", point.row(), point.column());
    match target {
        WrittenPoint::Number(_) => format!("cell {}", target.respell(rules, point)),
        WrittenPoint::RowColumn(..) => place,
        _ => format!("{} ({place})", target.respell(rules, point)),
    }
}

pub fn refused_move(
    game: &InARow,
    position: &Position,
    target: WrittenPoint,
    refusal: Refusal,
    text: &str,
) -> Diagnostic {
    let mover = game.kind.side_name(position.next);
    let fault = match refusal {
        Refusal::GameOver => MOVE_AFTER_END.says("the game is over"),
        Refusal::WrongSide => wrong_side(game, position),
        Refusal::OffBoard => off_board(&game.rules, target, text),
        Refusal::Taken(point) => {
            let owner = position.board.side_at(point).unwrap_or(position.next);
            let (owner, piece) = (game.kind.side_name(owner), game.kind.piece());
            let cell = name(&game.rules, target, point);
            CELL_TAKEN
                .says(format!("{mover} cannot play {cell}: {owner} already has a {piece} there"))
                .with_label(format!("taken by {owner}"))
                .with_help(free_cells(game, position, target, point))
        }
    };
    fault.at(text)
}

fn wrong_side(game: &InARow, position: &Position) -> Diagnostic {
    let [mover, other] =
        [position.next, position.next.other()].map(|side| game.kind.side_name(side));
    let help = if position.mark_count() == 0 {
        format!("if {other} really began, give the rule `first={other}`")
    } else {
        format!("the sides take turns, so a move of {mover} may be missing before this one")
    };
    WRONG_SIDE
        .says(format!("{other} moves, but it is {mover}'s turn"))
        .with_aqa_error(None)
        .with_help(help)
}

fn free_cells(game: &InARow, position: &Position, target: WrittenPoint, near: Point) -> String {
    const MAX_LISTED: usize = 8;
    let mut free: Vec<Point> = game.rules.free_points(position).collect();
    let is_all = free.len() <= MAX_LISTED;
    if !is_all {
        free.sort_by_key(|point| {
            point.row().abs_diff(near.row()).pow(2) + point.column().abs_diff(near.column()).pow(2)
        });
        free.truncate(MAX_LISTED / 2);
    }
    let cells = free.iter().map(|&point| quote(&target.respell(&game.rules, point)));
    if is_all {
        format!("{} can play {}", game.kind.side_name(position.next), one_of(cells))
    } else {
        format!("the nearest empty cells are {}", all_of(cells))
    }
}

fn off_board(rules: &Rules, target: WrittenPoint, text: &str) -> Diagnostic {
    let (width, height) = (rules.width, rules.height);
    let last_letter = letter(width - 1);
    let range = match target {
        WrittenPoint::Number(_) => format!("the cells are numbered from 1 to {}", rules.cells()),
        WrittenPoint::Lettered(..) => {
            format!("columns run from a to {last_letter}, and rows from 1 to {height}")
        }
        WrittenPoint::Letters(..) => format!(
            "columns run from a to {last_letter}, and rows from a to {}",
            letter(height - 1)
        ),
        _ => format!("rows run from 0 to {}, and columns from 0 to {}", height - 1, width - 1),
    };
    let help = match target {
        WrittenPoint::Number(0) => "if the record counts cells from 0, add 1 to every move",
        WrittenPoint::RowColumn(row @ 1.., column @ 1..)
            if rules.point(row - 1, column - 1).is_some() =>
        {
            "if the record counts from 1, take 1 from every row and column"
        }
        WrittenPoint::RowColumn(row, column) if rules.point(column, row).is_some() => {
            "the row comes first, then the column"
        }
        WrittenPoint::Lettered(column, _) if column == width as i64 && width > 8 => {
            "the letter i is a column too; a record that skips it is one column out from j on"
        }
        WrittenPoint::Number(..=-1)
        | WrittenPoint::RowColumn(..=-1, _)
        | WrittenPoint::RowColumn(_, ..=-1) => {
            "a negative number does not count back from the far edge"
        }
        _ => "if the game was played on a larger board, give the rule `size=N`",
    };
    OFF_BOARD
        .says(format!("{} is off the {width}x{height} board: {range}", quote(text)))
        .with_help(help)
}

pub fn unreachable(game: &InARow, reason: &Unreachable) -> Diagnostic {
    let (kind, piece) = (game.kind, game.kind.piece());
    let called = |side| kind.side_name(side);
    let cell = |point| quoted_cell(game, point);
    let line = |ends| line_between(game, ends);
    let stop = "the game ends with the first line, so check for one after every move".to_owned();
    let (why, help) = match reason {
        Unreachable::Counts(marks) => {
            let leader = called(Side::BOTH[usize::from(marks[1] > marks[0])]);
            let help = if marks[0].abs_diff(marks[1]) == 1 {
                format!("{leader} can be ahead only if it began; if it did, give the rule `first={leader}`")
            } else {
                format!("the sides take turns, so one is never more than one {piece} ahead")
            };
            (format!("the counts are wrong ({})", counts(kind, marks)), help)
        }
        Unreachable::Turn(marks, next) => (
            format!("{}, so it cannot be {}'s turn", counts(kind, marks), called(*next)),
            format!("make {} the next side, or leave the turn to the counts", called(next.other())),
        ),
        Unreachable::BothHaveLines([first, second]) => {
            let [one, other] = Side::BOTH.map(called);
            let lines = format!("{one} {}, {other} {}", line(first), line(second));
            (format!("both sides have a line ({lines})"), stop)
        }
        Unreachable::PlayedOn(side, ends) => {
            let (ender, other) = (called(*side), called(side.other()));
            let why = format!(
                "{other} moved after {ender} had ended the game with the line {}",
                line(ends)
            );
            (why, format!("by the counts, {other} made the last move; {stop}"))
        }
        Unreachable::NoLastMove(side, lines) => (no_last_move(game, *side, lines), stop),
        Unreachable::NoFoul(point) => (
            format!("the game did not end with a forbidden move at {}", cell(*point)),
            "`foul` names black's last stone, if that made a double four or a double three under `renju`".to_owned(),
        ),
    };
    IMPOSSIBLE_POSITION.says(format!("no game reaches this board: {why}")).with_help(help)
}

fn quoted_cell(game: &InARow, point: Point) -> String {
    quote(&moves::spell(game, point))
}

fn line_between(game: &InARow, &[from, to]: &[Point; 2]) -> String {
    format!("from {} to {}", quoted_cell(game, from), quoted_cell(game, to))
}

/// `x has 3 marks and o has 1`.
fn counts(kind: Kind, marks: &[u32; 2]) -> String {
    let [first, second] = Side::BOTH.map(|side| kind.side_name(side));
    format!("{first} has {} and {second} has {}", count(marks[0], kind.piece()), marks[1])
}

fn no_last_move(game: &InARow, side: Side, lines: &[[Point; 2]]) -> String {
    const MAX_NAMED: usize = 4;
    let (side, piece) = (game.kind.side_name(side), game.kind.piece());
    if let [only] = lines {
        let line = line_between(game, only);
        return format!(
            "{side}'s line {line} is so long that the game was over before its last {piece}"
        );
    }
    let mut named: Vec<String> =
        lines.iter().take(MAX_NAMED).map(|ends| line_between(game, ends)).collect();
    if lines.len() > MAX_NAMED {
        named.push("…".to_owned());
    }
    let (number, named) = (lines.len(), named.join(", "));
    format!("{side}'s {number} lines ({named}) share no cell that could have been the last move")
}
