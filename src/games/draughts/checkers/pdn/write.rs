//! Writes a game as strict PDN 3.0: the result is a tag and `*` ends the moves.

use std::fmt::Write;

use super::movetext::Movetext;
use super::tag::MAX_OPENER_BYTES;
use crate::games::draughts::checkers::game::Checkers;
use crate::games::draughts::checkers::notation;
use crate::games::draughts::rules::{Move, MoveKind, Position, Rules};
use crate::model::{Claim, Draft, MoveNote, MoveNotes, Tags, TurnCertainty, Unwritable};
use crate::referee::Played;
use crate::text::phrase::{capitalised, quote};

const LINE_WIDTH: usize = 79;
/// The tags that stand for the rules, the start and the result.
const RESERVED: [&str; 3] = ["GameType", "FEN", "Result"];

pub fn game(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = Played::<Checkers>::of(draft.played).ok_or(Unwritable::OtherGame)?;
    let mut out = String::new();
    write_tags(draft.tags, &mut out, &mut draft.losses);
    let result = match draft.claim.unwrap_or_else(|| draft.played.outcome().claim()) {
        Claim::Win(0) => "1-0",
        Claim::Win(_) => "0-1",
        Claim::Draw => "1/2-1/2",
        Claim::Solved | Claim::Unfinished => "*",
    };
    let _ = writeln!(out, "[Result \"{result}\"]\n[GameType \"21\"]");
    if let Some(mut fen) = draft.played.custom_start() {
        if draft.played.turn() == TurnCertainty::Open {
            fen.replace_range(..1, "?");
        }
        let _ = writeln!(out, "[FEN \"{fen}\"]");
    }
    out.push('\n');
    write_moves(played, draft.notes, &mut out);
    Ok(out)
}

fn write_tags(tags: &Tags, out: &mut String, losses: &mut Vec<String>) {
    let mut changed = None;
    for (key, value) in tags.iter() {
        let key = repeated_key(key, tags).unwrap_or(key);
        let name = tag_name(key);
        let is_unwritable = |c: char| c.is_control() && c != '\t';
        if name != key || value.contains(is_unwritable) {
            changed.get_or_insert(key);
        }
        let value = value.replace(is_unwritable, " ").replace('\\', "\\\\").replace('"', "\\\"");
        let _ = writeln!(out, "[{name} \"{value}\"]");
    }
    losses.extend(changed.map(|key| format!("every tag exactly ({} is respelled)", quote(key))));
}

/// `Event` for `Event (2)`, which is how a second `Event` tag is read.
fn repeated_key<'a>(key: &'a str, tags: &Tags) -> Option<&'a str> {
    let (first, times) = key.strip_suffix(')')?.rsplit_once(" (")?;
    (times.parse::<u32>().is_ok() && tags.get(first).is_some()).then_some(first)
}

/// `key` as a name that PDN allows, which begins with a capital, and gives no meaning to.
fn tag_name(key: &str) -> String {
    let letters = key.chars().take(MAX_OPENER_BYTES / 2);
    let name: String = letters.map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let is_reserved = crate::text::is_among(key, &RESERVED);
    if is_reserved || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        format!("Tag_{name}")
    } else {
        capitalised(&name)
    }
}

/// A jump is written by its ends, unless another has the same.
fn spell(position: &Position, legal: Move) -> String {
    let has_same_ends = |other: &Move| (other.from, other.to) == (legal.from, legal.to);
    if legal.hop_count() > 1
        && Rules::english().moves(position).into_iter().filter(has_same_ends).count() > 1
    {
        return notation::spell(legal);
    }
    notation::spell_squares(legal.from, [legal.to].into_iter(), legal.kind == MoveKind::Jump)
}

fn write_moves(played: &Played<Checkers>, notes: &MoveNotes, out: &mut String) {
    let mut line = Movetext::default();
    notes.on(0).iter().for_each(|note| line.add_note(note));
    let mut is_interrupted = true;
    for (before, (position, legal)) in played.history().enumerate() {
        let place = before + played.start().next.index();
        let (number, written) = (place / 2 + 1, spell(&position, legal));
        line.add_move(match place % 2 {
            0 => format!("{number}. {written}"),
            _ if is_interrupted => format!("{number}... {written}"),
            _ => written,
        });
        let own = notes.on(before + 1).iter();
        let (marks, others): (Vec<_>, Vec<_>) = own.partition(|note| note.kind == MoveNote::MARK);
        is_interrupted = !others.is_empty();
        marks.into_iter().chain(others).for_each(|note| line.add_note(note));
    }
    let mut line_start = out.len();
    for item in line.items.into_iter().chain(["*".to_owned()]) {
        if out.len() > line_start && out.len() - line_start + item.len() >= LINE_WIDTH {
            out.push('\n');
            line_start = out.len();
        } else if out.len() > line_start {
            out.push(' ');
        }
        out.push_str(&item);
    }
    out.push('\n');
}
