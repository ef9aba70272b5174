//! Says whether a position can arise in play from another, and if not, why.

use super::Dame;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::{REACH_UNKNOWN, REACHABLE, UNREACHABLE};
use crate::games::draughts::players::NODES_PER_SECOND;
use crate::games::draughts::reach::{Barrier, Goal, Reach};
use crate::games::draughts::rules::{Piece, Position, Rules, Side, Square};
use crate::model::{Start, TurnCertainty, Way};
use crate::search::{Limit, Search};
use crate::text::phrase::count;

/// The verdict on `saved`, and the game that leads there if one is found.
pub fn trace(
    rules: Rules,
    origin: &Start<Position>,
    saved: &Start<Position>,
    limit: Limit,
) -> (Diagnostic, Option<Way<Dame>>) {
    // A save in which b has made one more move gives a the turn. That was inferred from the counters,
    // and holds only if the origin's own are level, so the turn is left open.
    let [a, b] = saved.position.moves_made;
    let is_turn_open = saved.turn != TurnCertainty::Known
        || (b.checked_sub(a) == Some(1) && saved.position.next == Side::A);
    let seek = |position| {
        let goal = Goal::new(rules, position, is_turn_open);
        reach(&goal, origin, &mut Search::new(limit, NODES_PER_SECOND, &()))
    };
    match seek(saved.position) {
        (start, Reach::By(moves)) => {
            let message = format!(
                "the position can be reached from the origin, in {}",
                count(moves.len(), "move")
            );
            (REACHABLE.says(message), Some((start, moves)))
        }
        (_, Reach::Unknown) => {
            let note = REACH_UNKNOWN.says(
                "no game from the origin was found in the time allowed, but there may be one",
            );
            (note.with_help("allow more seconds with `--time`"), None)
        }
        (start, Reach::Never(barrier)) => {
            let reason = reason(barrier, &start, &saved.position);
            let mut error = UNREACHABLE
                .says(format!("the position cannot be reached from the origin: {reason}"));
            for (what, exchanged) in exchanges(&saved.position) {
                if exchanged != saved.position && matches!(seek(exchanged), (_, Reach::By(_))) {
                    error = error.with_help(format!(
                        "{what} seem to be exchanged: the other way round, it can be reached"
                    ));
                    break;
                }
            }
            (error, None)
        }
    }
}

/// Where either side may begin, a game that either begins will do.
fn reach(goal: &Goal, origin: &Start<Position>, search: &mut Search<'_>) -> (Position, Reach) {
    let (start, other) = (origin.position, origin.position.with_next(origin.position.next.other()));
    let [first, second] =
        if goal.check_turns(&start).is_ok() { [start, other] } else { [other, start] };
    if origin.turn != TurnCertainty::Open {
        return (start, goal.reach_from(&start, search));
    }
    match goal.reach_from(&first, search) {
        Reach::Never(barrier) => match goal.reach_from(&second, search) {
            Reach::Never(_) => (first, Reach::Never(barrier)),
            reach => (second, reach),
        },
        reach => (first, reach),
    }
}

/// The position as it would be without each of two common slips in saving it.
fn exchanges(saved: &Position) -> [(&'static str, Position); 2] {
    let mirrored =
        |square: Square| Square::new(square.column().into(), square.row().into()).unwrap_or(square);
    let mut swapped =
        rebuilt(saved, |piece, square| (Piece { side: piece.side.other(), ..piece }, square));
    swapped.moves_made.reverse();
    swapped.dames_made.reverse();
    [
        ("the rows and columns", rebuilt(saved, |piece, square| (piece, mirrored(square)))),
        ("the two sides", swapped),
    ]
}

/// `saved` with each piece and its square put through `change`.
fn rebuilt(saved: &Position, change: impl Fn(Piece, Square) -> (Piece, Square)) -> Position {
    let mut position = Position::empty().with_next(saved.next);
    position.moves_made = saved.moves_made;
    position.dames_made = saved.dames_made;
    for (piece, square) in saved.all_pieces() {
        let (piece, square) = change(piece, square);
        position.place(piece, square);
    }
    position
}

fn reason(barrier: Barrier, start: &Position, saved: &Position) -> String {
    let moves =
        |side: Side| saved.moves_made[side.index()].saturating_sub(start.moves_made[side.index()]);
    match barrier {
        Barrier::FewerMoves(side) => format!(
            "{side} has made {}, but had made {} at the origin",
            count(saved.moves_made[side.index()], "move"),
            start.moves_made[side.index()]
        ),
        Barrier::Turns => out_of_turn(start.next, Side::BOTH.map(moves), saved.next),
        Barrier::Appeared(piece) => format!("{piece} is not on the board at the origin"),
        Barrier::Vanished(piece) => {
            format!("{piece} is off the board, and these rules take no pieces")
        }
        Barrier::NoRoute(piece, from, _) if start.has_dame_on(from) && !piece.is_dame => {
            format!("{piece} was a dame at the origin")
        }
        Barrier::NoRoute(piece, from, to) => {
            let advance = |square: Square| square.row().abs_diff(piece.side.home_row());
            if advance(to) < advance(from) && piece.is_dame == start.has_dame_on(from) {
                format!("{piece} is behind where it began, on {to} and not {from}")
            } else {
                format!("{piece} cannot get from {from} to {to}")
            }
        }
        Barrier::Dames(side, least, most) => {
            let before = start.dames_made[side.index()];
            let [least, most] = [least, most].map(|new| before.saturating_add(new));
            let due =
                if least == most { least.to_string() } else { format!("from {least} to {most}") };
            format!(
                "{side}'s count of dames is {}, but would be {due}",
                saved.dames_made[side.index()]
            )
        }
        Barrier::TooFar(side, fewest) => format!(
            "{side}'s pieces have come too far for {}: they need {fewest}",
            count(moves(side), "move")
        ),
        Barrier::TooNear(side, rows) => {
            let at_most = if saved.count(side) < start.count(side) { "at most " } else { "" };
            format!(
                "{side}'s pieces have advanced {at_most}{}, too few for {}",
                count(rows, "row"),
                count(moves(side), "move")
            )
        }
        Barrier::NoOrder => "no order of moves gets there".to_owned(),
    }
}

/// Why the sides cannot have made these `moves` since `first` began, and have left `next` to move.
fn out_of_turn(first: Side, moves: [u32; 2], next: Side) -> String {
    let lead = moves[first.index()].checked_sub(moves[first.other().index()]);
    let (a, b) = (count(moves[0], "move"), moves[1]);
    if matches!(lead, Some(0 | 1)) {
        format!("{first} begins, so after {a} of a's and {b} of b's it is not {next}'s turn")
    } else {
        format!(
            "{first} begins and the sides take turns, so a cannot have made {a} while b made {b}"
        )
    }
}
