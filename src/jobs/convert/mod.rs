//! Rewrites valid records in another format.
//!
//! A [`Target`] writes each record as a [`Part`]. A `spool` holds the parts of one file, and `tree`
//! puts many files in place at once.

mod spool;
mod tree;

pub use spool::Spool;
pub use tree::OutputFolder;

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::REACH_UNKNOWN;
use crate::formats::{CONVERSION_LOSS, svg};
use crate::model::{
    Claim, Draft, GameEntry, Match, MoveNote, MoveNotes, Tags, Unwritable, Verdict, Writer,
};
use crate::registry::CATALOG;
use crate::text::Undecodable;
use crate::text::phrase::{all_of, one_of, quote};

/// One record in the target format.
pub struct Part {
    pub writer: &'static Writer,
    pub text: String,
    /// What the format could not hold.
    pub loss: Option<Diagnostic>,
}

/// Why a valid record was not converted.
#[derive(Debug, thiserror::Error)]
pub enum Unconvertible {
    /// `game` has its rules with it, if there are any.
    #[error("{game} cannot be written as `{format}`, only as {}", one_of(fitting))]
    NoSuchFormat { game: String, format: &'static str, fitting: Vec<&'static str> },
    #[error(transparent)]
    Unwritable(#[from] Unwritable),
    #[error(transparent)]
    Undecodable(#[from] Undecodable),
    /// No game from the user's origin was found, for the reason in this note.
    #[error("{}", .0.message())]
    WayUnknown(Diagnostic),
    #[error("the game from the origin ends on the other side's turn")]
    WayEndsOnWrongTurn,
}

/// What to convert to.
#[derive(Clone, Copy)]
pub struct Target {
    pub format: &'static str,
    /// The game to write a record as, where one game has two notations.
    pub game: Option<&'static GameEntry>,
}

/// The names of the formats that can be written.
pub fn target_names() -> Vec<&'static str> {
    let mut names = CATALOG.format_names(|format| format.writer.is_some());
    names.push(svg::NAME);
    names.sort_unstable();
    names
}

impl Target {
    /// The writer for `game`: its own format of this name, or else the shared one.
    fn writer(self, game: &GameEntry) -> Option<&'static Writer> {
        if self.format == svg::NAME {
            return Some(&svg::WRITER);
        }
        let mut formats = CATALOG.formats_of(game);
        formats.find(|format| format.name == self.format)?.writer.as_ref()
    }

    /// Writes a record that has been read, if it is valid.
    pub fn rewrite(self, verdict: &Verdict) -> Option<Result<Part, Unconvertible>> {
        verdict.valid_match().map(|played| self.rewrite_valid(played, verdict))
    }

    fn rewrite_valid(self, played: &dyn Match, verdict: &Verdict) -> Result<Part, Unconvertible> {
        let whole = self.whole_game(played, verdict)?;
        let whole = whole.as_deref().unwrap_or(played);
        let mut notes = verdict.notes.clone();
        notes.revise(|note| {
            note.ply += whole.plies() - played.plies();
            true
        });
        let part = self.write(whole, verdict.claim, &verdict.tags, &notes)?;
        match verdict.garbling_of(&part.text) {
            Some(undecodable) => Err(undecodable.into()),
            None => Ok(part),
        }
    }

    /// The game from the user's origin to the end of `played`, if there is an origin and the format has moves.
    fn whole_game(
        self,
        played: &dyn Match,
        verdict: &Verdict,
    ) -> Result<Option<Box<dyn Match>>, Unconvertible> {
        if !self.writer(played.entry()).is_some_and(|writer| writer.holds.moves) {
            return Ok(None);
        }
        if let Some(unknown) = verdict.diagnostics().iter().find(|found| found.is(&REACH_UNKNOWN)) {
            return Err(Unconvertible::WayUnknown(unknown.clone()));
        }
        let Some(mut whole) = verdict.way_there.as_ref().map(|way| way.duplicate()) else {
            return Ok(None);
        };
        for text in played.move_texts() {
            whole.play_text(&text).map_err(|_| Unconvertible::WayEndsOnWrongTurn)?;
        }
        Ok(Some(whole))
    }

    /// Writes one record, or says why this format cannot take it.
    pub fn write(
        self,
        played: &dyn Match,
        claim: Option<Claim>,
        tags: &Tags,
        notes: &MoveNotes,
    ) -> Result<Part, Unconvertible> {
        let translated = self.translate(played);
        let counts = played.move_counts();
        let played = translated.as_deref().unwrap_or(played);
        let writer = self.writer(played.entry()).ok_or_else(|| self.refusal(played))?;
        let mut draft =
            Draft { played, claim, tags, notes, games: CATALOG.games, losses: Vec::new() };
        if played.move_counts() != counts {
            draft.lose("the moves that were made before the start");
        }
        note_losses(writer, &mut draft);
        let text = (writer.write)(&mut draft)?;
        let loss = (!draft.losses.is_empty()).then(|| {
            CONVERSION_LOSS.says(format!("`{}` cannot hold {}", self.format, all_of(&draft.losses)))
        });
        Ok(Part { writer, text, loss })
    }

    /// `played` in another notation: that of the game that the user named or, if its own game lacks
    /// this format, of one that has it.
    fn translate(self, played: &dyn Match) -> Option<Box<dyn Match>> {
        let asked_for = self.game.and_then(|game| self.translate_to(game, played));
        if asked_for.is_some() || self.writer(played.entry()).is_some() {
            return asked_for;
        }
        CATALOG.games.iter().find_map(|game| self.translate_to(game, played))
    }

    fn translate_to(self, game: &GameEntry, played: &dyn Match) -> Option<Box<dyn Match>> {
        if game.is(played.entry()) || self.writer(game).is_none() {
            return None;
        }
        played.translate(game)
    }

    fn refusal(self, played: &dyn Match) -> Unconvertible {
        let entry = played.entry();
        let game = match played.rules_text().as_str() {
            "" => entry.name.to_owned(),
            rules => format!("{} under `{rules}`", entry.name),
        };
        let mut fitting = target_names();
        fitting.retain(|format| Self { format, game: None }.writer(entry).is_some());
        Unconvertible::NoSuchFormat { game, format: self.format, fitting }
    }
}

fn note_losses(writer: &Writer, draft: &mut Draft<'_>) {
    let (holds, played) = (writer.holds, draft.played);
    if !holds.moves && played.plies() > 0 {
        draft.lose("the moves (it gets the position after them)");
    }
    if !holds.rules && !played.entry().is_usual(&played.rules_text()) {
        let rules = played.rules_text();
        draft.lose(format!("the rules (read it with `--rules {rules}`)"));
    }
    if !holds.result && draft.claim.is_some_and(|claim| claim != Claim::Unfinished) {
        draft.lose("the stated result");
    }
    draft.lose_tags(|_| holds.tags);
    let is_lost = |note: &&MoveNote| !holds.notes || (!holds.moves && note.ply > 0);
    let lost = draft.notes.iter().filter(is_lost);
    let kinds: BTreeSet<&str> = lost.map(|note| note.kind.as_str()).collect();
    for kind in kinds.into_iter().take(10) {
        draft.lose(match kind {
            MoveNote::COMMENT | MoveNote::MARK | MoveNote::VARIATION => format!("the {kind}s"),
            name => format!("each move's {}", quote(name)),
        });
    }
}

impl Part {
    /// The whole file, if this is its only record.
    pub fn into_file(self) -> std::io::Result<Vec<u8>> {
        let mut spool = Spool::new(usize::MAX);
        let mut bytes = Vec::new();
        spool.push(&self)?;
        spool.join(&mut bytes)?;
        Ok(bytes)
    }
}
