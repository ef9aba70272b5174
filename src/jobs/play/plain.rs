//! The console of a game that has no classroom program to imitate: a drawn board, and a move a line.

use crate::model::{Console, Match, Reaction};
use crate::text;

/// The console that any game can use.
pub struct Plain {
    pub is_coloured: bool,
}

impl Console for Plain {
    fn screen(&mut self, game: &dyn Match, _is_terminal: bool) -> String {
        let ending = if game.outcome().is_over() {
            format!("Game over: {}\n", game.state_text())
        } else {
            String::new()
        };
        format!("\n{}{ending}", game.board().draw("", self.is_coloured))
    }

    fn prompt(&self, game: &dyn Match) -> String {
        // Each side is shown how to write a move at its first turn.
        let example = match game.legal_moves().first() {
            Some(written) if game.plies() < 2 => format!(" (such as {written})"),
            _ => String::new(),
        };
        format!("{} to move{example}: ", game.side_name(game.side_to_move()))
    }

    fn answer(&mut self, game: &mut dyn Match, line: &str) -> Reaction {
        let written = text::strip_move_number(text::content(line));
        let refusal = if written.is_empty() { None } else { game.play_text(written).err() };
        Reaction {
            text: refusal.map(|fault| fault.at_a_prompt()).unwrap_or_default(),
            ..Reaction::default()
        }
    }
}
