//! From a record to one SGF game.

use std::fmt::Write;

use super::read::{claim_of, plain_result};
use super::{TAG_PROPERTY, is_free_property, notes};
use crate::games::in_a_row::InARow;
use crate::games::in_a_row::formats::{lose_options, played};
use crate::games::in_a_row::notation::moves::WrittenPoint;
use crate::games::in_a_row::notation::options;
use crate::games::in_a_row::rules::{Move, Point, Position, Rules, Side};
use crate::model::{Draft, MoveNotes, Unwritable};
use crate::referee::Played;
use crate::text;

const MOVES_A_LINE: usize = 12;

/// `text` with a backslash before each character that SGF would act on, and before those in `more`.
pub fn escape(text: &str, more: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for glyph in text.chars() {
        if matches!(glyph, '\\' | '[' | ']') || more.contains(glyph) {
            out.push('\\');
        }
        out.push(glyph);
    }
    out
}

pub fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = played(draft)?;
    let (rules, start) = (played.game().rules, played.start());
    lose_options(draft, &options::rare_options(played.game()));
    if rules.to_state(start).foul.is_some() {
        draft.lose("the forbidden move that the start ends with");
    }
    let mut out = format!("(;GM[4]FF[4]CA[UTF-8]SZ[{}", rules.width);
    if rules.height != rules.width {
        let _ = write!(out, ":{}", rules.height);
    }
    let _ = write!(out, "]RU[{}]", options::style_name(rules.style));
    write_result_and_tags(draft, &mut out);

    write_setup(&rules, start, &mut out);
    write_moves(played, draft.notes, &mut out);
    Ok(out + ")\n")
}

/// A cell as SGF names it: `hh`.
fn letters(rules: &Rules, point: Point) -> String {
    WrittenPoint::Letters(0, 0).respell(rules, point)
}

fn initial(side: Side) -> char {
    ['B', 'W'][side.index()]
}

fn write_setup(rules: &Rules, start: &Position, out: &mut String) {
    for side in Side::BOTH.into_iter().filter(|side| start.marks[side.index()] > 0) {
        let _ = write!(out, "\nA{}", initial(side));
        for point in rules.points().filter(|&point| start.board.side_at(point) == Some(side)) {
            let _ = write!(out, "[{}]", letters(rules, point));
        }
    }
    if start.mark_count() > 0 || start.next == Side::Second {
        let _ = write!(out, "PL[{}]", initial(start.next));
    }
}

/// Writes the main line. A move with variations opens a branch, and they follow where that closes.
fn write_moves(played: &Played<InARow>, all_notes: &MoveNotes, out: &mut String) {
    if !all_notes.on(0).is_empty() {
        out.push_str("\n;");
        notes::write(all_notes.on(0), out);
    }
    let mut side = played.start().next;
    let mut forks = Vec::new();
    for (before, legal) in played.moves().iter().enumerate() {
        if before % MOVES_A_LINE == 0 {
            out.push('\n');
        }
        let own = all_notes.on(before + 1);
        let variations = own.iter().filter(|note| notes::is_variation(note));
        let variations: String = variations.flat_map(|note| ["\n", &note.text]).collect();
        if !variations.is_empty() {
            out.push('(');
            forks.push(variations);
        }
        let cell = match legal {
            Move::Mark(point) => letters(&played.game().rules, *point),
            Move::Pass => String::new(),
        };
        let _ = write!(out, ";{}[{cell}]", initial(side));
        notes::write(own, out);
        side = side.other();
    }
    out.extend(forks.iter().rev().flat_map(|variations| [")", variations]));
}

fn write_result_and_tags(draft: &Draft<'_>, out: &mut String) {
    let is_trimmed = |value: &str| !value.is_empty() && text::trim(value) == value;
    let detailed =
        draft.tags.get("RE").filter(|result| is_trimmed(result) && claim_of(result) == draft.claim);
    if let Some(result) = detailed.or(draft.claim.and_then(plain_result)) {
        let _ = write!(out, "RE[{}]", escape(result, ""));
    }
    let mut others = String::new();
    for (key, value) in draft.tags.iter().filter(|(key, _)| *key != "RE" || detailed.is_none()) {
        let is_property = is_free_property(key) && is_trimmed(value);
        let _ = if is_property {
            write!(out, "{key}[{}]", escape(value, ""))
        } else {
            write!(others, "[{}:{}]", escape(key, ":"), escape(value, ":"))
        };
    }
    if !others.is_empty() {
        let _ = write!(out, "\n{TAG_PROPERTY}{others}");
    }
}
