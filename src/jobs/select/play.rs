//! Conditions on the course of a game. Their values mean something only under a record's game and rules.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::diagnostic::Diagnostic;
use crate::model::{
    Context, Field, Match, NoFolder, RecordStart, Settings, StartOverride, Verdict,
};
use crate::referee;
use crate::registry::CATALOG;
use crate::text::phrase::quote;

enum Written {
    Position(StartOverride),
    Opening(String),
}

enum Sought {
    Position(Box<dyn Match>),
    Opening(Vec<String>),
}

/// Why a value means nothing in a game.
#[derive(Debug, thiserror::Error)]
enum Misfit {
    #[error("{} is no list of moves of {game}", quote(moves))]
    NoMoves { moves: String, game: &'static str },
    #[error("`reached` names no position of {game}: {}", cause.as_ref().map_or("", Diagnostic::message))]
    NoPosition { game: &'static str, cause: Option<Diagnostic> },
}

/// For each game and its rules: what is sought, or why the value is no such thing there.
type Readings = HashMap<(&'static str, String), Result<Arc<Sought>, Misfit>>;

/// Whether a game comes to a position, or begins with some moves.
pub struct PlayTest {
    written: Written,
    readings: Mutex<Readings>,
}

impl PlayTest {
    pub fn reaching(position: StartOverride) -> Self {
        Self::new(Written::Position(position))
    }

    pub fn opening_with(moves: &str) -> Self {
        Self::new(Written::Opening(moves.to_owned()))
    }

    fn new(written: Written) -> Self {
        let readings = Mutex::default();
        Self { written, readings }
    }

    pub fn holds(&self, verdict: &Verdict) -> bool {
        let Some(played) = verdict.played.as_deref() else {
            return false;
        };
        let sought = (self.readings.lock().unwrap_or_else(PoisonError::into_inner))
            .entry((played.entry().name, played.rules_text()))
            .or_insert_with(|| self.read_for(played).map(Arc::new))
            .as_ref()
            .ok()
            .cloned();
        sought.is_some_and(|sought| match &*sought {
            Sought::Position(position) => played.reaches(position.as_ref()),
            Sought::Opening(moves) => played.begins_with(moves),
        })
    }

    /// Why the value fits none of the games that it was tried on.
    pub fn misfit(&self) -> Option<String> {
        let readings = self.readings.lock().unwrap_or_else(PoisonError::into_inner);
        if readings.values().any(Result::is_ok) {
            return None;
        }
        // The map has no order, so the least is taken to make the message the same on every run.
        readings.values().filter_map(|reading| reading.as_ref().err()).map(Misfit::to_string).min()
    }

    fn read_for(&self, played: &dyn Match) -> Result<Sought, Misfit> {
        let game = played.entry();
        let position = match &self.written {
            Written::Position(position) => position,
            Written::Opening(moves) => {
                let misfit = || Misfit::NoMoves { moves: moves.clone(), game: game.name };
                return (played.split_moves(moves).map(Sought::Opening)).ok_or_else(misfit);
            }
        };
        let settings = Settings { start: Some(position.clone()), ..Settings::default() };
        let mut context = Context::new(&CATALOG, &settings, &NoFolder);
        let (rules, mut verdict) = (Field::made(played.rules_text(), ""), Verdict::new(None));
        let start = RecordStart::Standard;
        let begun = referee::begin(game, Some(&rules), &start, &mut context, &mut verdict);
        begun.map(Sought::Position).ok_or_else(|| Misfit::NoPosition {
            game: game.name,
            cause: verdict.diagnostics.first_error().cloned(),
        })
    }
}
