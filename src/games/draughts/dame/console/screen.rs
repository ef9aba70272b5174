//! The text of a turn, in the layout of the skeleton's Python edition.

use std::fmt::Write;

use crate::games::draughts::dame::formats::save;
use crate::games::draughts::rules::{Move, MoveKind, Position, Rules, Side, Square};

pub const LOAD_QUESTION: &str = "Do you want to load a saved game? (Y/N): ";
pub const FILE_QUESTION: &str = "Enter the filename: ";

/// All that is printed before a turn's first question; for a finished game, the ending too.
pub fn turn(rules: &Rules, position: &Position) -> String {
    let mut out = String::with_capacity(3000);
    write_lists(position, &mut out);
    write_board(position, &mut out);
    let _ = writeln!(out, "Next Player:  {}", position.next);
    let moves = rules.moves(position).into_iter().filter(|legal| legal.kind != MoveKind::Skip);
    let mut first_hops: Vec<Move> = moves.map(|legal| legal.shortened(1)).collect();
    first_hops.dedup();
    for hop in &first_hops {
        let verb = match hop.kind {
            MoveKind::Jump => "jump",
            MoveKind::Teleport => "teleport",
            MoveKind::Slide | MoveKind::Skip => "move",
        };
        let name = position.piece_at(hop.from).map_or("", |piece| piece.name());
        let _ = writeln!(out, "{name}  can {verb} to  {}  ,  {}", hop.to.row(), hop.to.column());
    }
    let _ = writeln!(out, "There are  {}  possible moves", first_hops.len());
    if first_hops.is_empty() {
        write_ending(rules, position, &mut out);
    }
    out
}

/// The lines that follow the last answer of `legal`.
pub fn jumps(position: &Position, legal: Move) -> String {
    let hurdles = legal.jumped().filter_map(|square| position.piece_at(square));
    hurdles.map(|piece| format!("jumped over  {piece}\n")).collect()
}

fn write_ending(rules: &Rules, position: &Position, out: &mut String) {
    out.push_str("Game ended\n");
    if let Some([a, b]) = rules.scores(position) {
        let result = rules.winner(position).map_or("The game is drawn".to_owned(), |side| {
            format!("Player {} won", side.name().to_uppercase())
        });
        let _ = writeln!(out, "Player A's score is {a}\nPlayer B's score is {b}\n{result}");
    } else {
        let _ = writeln!(out, "{}  lost this game as they cannot make a move", position.next);
    }
    write_lists(position, out);
}

fn write_lists(position: &Position, out: &mut String) {
    out.push('\n');
    for side in Side::BOTH {
        let triples: Vec<[i64; 3]> = save::triples(position, side).collect();
        let _ = writeln!(out, "Player {}:\n{triples:?}", side.name().to_uppercase());
    }
    out.push('\n');
}

fn write_board(position: &Position, out: &mut String) {
    let rule = format!("   {}\n", "-".repeat(49));
    out.push_str("    ");
    for column in 0..8 {
        let _ = write!(out, "  {column}   ");
    }
    out.push('\n');
    out.push_str(&rule);
    for row in 0..8 {
        for is_middle in [false, true, false] {
            let _ = if is_middle { write!(out, " {row} |") } else { write!(out, "   |") };
            for square in (0..8).filter_map(|column| Square::new(row, column)) {
                let _ = match position.piece_at(square) {
                    _ if !square.is_playable() => write!(out, "XXXXX|"),
                    Some(piece) if is_middle => write!(out, "{piece:>4} |"),
                    _ => write!(out, "     |"),
                };
            }
            out.push('\n');
        }
        out.push_str(&rule);
    }
}
