//! Gives each of a record's notes to the move that it is about.

use super::replay::Cursor;
use crate::model::{Field, Match, MoveNote, MoveNotes, Moves};

/// The notes by ply, with the marks that stand on the moves themselves. `played` may have been cut short.
pub(super) fn place(
    mut notes: MoveNotes,
    comments: &[Field<'_>],
    moves: &Moves<'_>,
    played: &dyn Match,
) -> MoveNotes {
    let mut marks = MoveNotes::default();
    let mut sources = Vec::new();
    // The ply that each written move ends on, since one may be a run of several.
    let mut plies = vec![0];
    for (written, source) in Cursor::new(moves) {
        sources.push(source);
        plies.push(plies[plies.len() - 1] + played.count_moves(written));
        let marked = written.trim_end_matches([',', '.', ' ']);
        let mark = &marked[marked.trim_end_matches(['!', '?', '*', ' ']).len()..];
        marks.add(sources.len(), MoveNote::MARK, mark);
    }
    notes.add_comments(comments, &sources);
    notes.prepend(marks);
    notes.revise(|note| {
        note.ply = plies[note.ply.min(sources.len())];
        note.ply <= played.plies()
    });
    notes
}
