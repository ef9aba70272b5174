//! Notes on moves: `C`, the properties that mark a move, any others of its node, and variations.

use std::borrow::Cow;

use super::tokens::{self, Token, Tokens};
use super::write::escape;
use super::{INTERPRETED, MARKUP};
use crate::model::{MoveNote, MoveNotes};
use crate::text;

/// Each mark, with its property and value.
const MARKS: [(&str, &str, &str); 6] = [
    ("!", "TE", "1"),
    ("!!", "TE", "2"),
    ("?", "BM", "1"),
    ("??", "BM", "2"),
    ("!?", "IT", ""),
    ("?!", "DO", ""),
];

/// The notes of a sound game, but for its first node's properties, which are tags.
pub fn read(game: &str) -> MoveNotes {
    let mut notes = MoveNotes::default();
    // For each bracket that is open, its place and the moves before it.
    let mut branches: Vec<(&str, usize)> = Vec::new();
    // Once the main line has ended, how many of those are its own, and the moves before the fork there.
    let mut main_depth: Option<(usize, usize)> = None;
    let (mut plies, mut nodes, mut name) = (0, 0, Cow::from(""));
    let mut node: Vec<(Cow<'_, str>, &str)> = Vec::new();
    for (token, source) in Tokens::new(game) {
        if matches!(token, Token::Open | Token::Close | Token::Node) {
            // A node's move may stand after its other properties.
            for (name, value) in node.drain(..) {
                add_property(&mut notes, plies, &name, value);
            }
        }
        match token {
            Token::Open => branches.push((source, plies)),
            Token::Close => {
                let Some((open, plies_before)) = branches.pop() else { break };
                // The outermost bracket ends the game.
                if branches.is_empty() {
                    break;
                }
                match main_depth {
                    Some((depth, fork)) if depth == branches.len() => {
                        notes.add(fork + 1, MoveNote::VARIATION, text::through(game, open, source));
                    }
                    Some((depth, _)) if depth < branches.len() => {}
                    _ => main_depth = Some((branches.len(), plies_before)),
                }
            }
            Token::Node => nodes += 1,
            Token::Name => name = tokens::property(source),
            Token::Value if main_depth.is_some() => {}
            Token::Value if name == "B" || name == "W" => plies += 1,
            Token::Value if nodes > 1 && !INTERPRETED.contains(&&*name) => {
                node.push((name.clone(), text::trim(source)));
            }
            Token::Value | Token::Unclosed | Token::Stray => {}
        }
    }
    notes
}

fn add_property(notes: &mut MoveNotes, ply: usize, name: &str, value: &str) {
    match MARKS.iter().find(|mark| (mark.1, mark.2) == (name, value)) {
        Some((mark, ..)) => notes.add(ply, MoveNote::MARK, mark),
        None if name == "C" => notes.add(ply, MoveNote::COMMENT, &tokens::unescape(value)),
        None => notes.add(ply, name, &tokens::unescape(value)),
    }
}

/// Whether `note` is branches that can stand in a game as they are.
pub fn is_variation(note: &MoveNote) -> bool {
    if note.kind != MoveNote::VARIATION || note.ply == 0 {
        return false;
    }
    let mut depth = 0_usize;
    let mut last = Token::Close;
    for (token, source) in Tokens::new(&note.text) {
        let fits = match (last, token) {
            (Token::Open, token) => token == Token::Node,
            (_, Token::Open) => true,
            (_, Token::Close) => depth > 0,
            (Token::Close, _) | (Token::Node, Token::Value) => false,
            (_, Token::Name) => !tokens::is_root_property(source),
            (_, token) => matches!(token, Token::Node | Token::Value),
        };
        match token {
            _ if !fits => return false,
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        last = token;
    }
    depth == 0
}

/// Appends the properties for the notes on one move, but for its variations.
pub fn write(notes: &[MoveNote], out: &mut String) {
    let (mut comments, mut has_mark) = (Vec::new(), false);
    let mut properties: Vec<(&str, String)> = Vec::new();
    for note in notes.iter().filter(|note| !is_variation(note)) {
        let kind = note.kind.as_str();
        let mark = MARKS.iter().find(|mark| kind == MoveNote::MARK && mark.0 == note.text);
        let looks_like_a_move = tokens::is_point(&note.text) && !MARKUP.contains(&kind);
        let is_taken = kind == "C" || tokens::is_root_property(kind);
        if !has_mark && let Some((_, name, value)) = mark {
            properties.push((name, format!("[{value}]")));
            has_mark = true;
        } else if super::is_free_property(kind) && !is_taken && !looks_like_a_move {
            // A table has a property's values on the lines of one cell.
            let values = (note.text.lines()).map(|value| format!("[{}]", escape(value, "")));
            match properties.iter_mut().find(|(name, _)| *name == kind) {
                Some((_, known)) => known.extend(values),
                None => properties.push((kind, values.collect())),
            }
        } else {
            comments.push(note.as_comment(|_| true));
        }
    }
    for (name, values) in properties {
        out.extend([name, &values]);
    }
    if !comments.is_empty() {
        out.extend(["C[", &escape(&comments.join("\n"), ""), "]"]);
    }
}
