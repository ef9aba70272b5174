//! `pdn`: Portable Draughts Notation.
//!
//! `scanner` makes tokens, with the help of `tag`. `cut` uses them to part the games, and `read` to
//! make a record of one, if `variant` finds it to be checkers. `write` spells notes with `movetext`.

mod cut;
mod movetext;
mod read;
mod scanner;
mod tag;
mod variant;
mod write;

use self::scanner::{PdnScanner, TokenKind};
use super::notation;
use crate::model::{
    Confidence, Context, Detection, Format, Holds, Probe, Reader, RecordText, Verdict, Writer,
};
use crate::read::title;
use crate::text;

pub static FORMAT: Format = Format {
    name: "pdn",
    detect,
    open: |_| Box::new(Games),
    declared_encoding: None,
    writer: Some(Writer {
        extension: "pdn",
        holds: Holds::ALL,
        write: write::game,
        join: |parts, out| Writer::join_with("\n", parts, out),
    }),
};

/// How far into a file its first tag is looked for, unless it begins with a comment.
const MAX_BYTES_BEFORE_TAGS: usize = 2 << 10;
const MAX_TOKENS_PROBED: usize = 60;

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    match detect_tags(probe).or_else(|| detect_movetext(probe)) {
        None if probe.extension == "pdn" => Confidence::Hint.clear_if(false),
        detection => detection,
    }
}

fn begins_with_comment(probe: &Probe<'_>) -> bool {
    let top = probe.text.trim_start_matches(text::is_space);
    let is_json = |rest: &str| rest.trim_start().starts_with(['"', '{', '}']);
    top.starts_with('%') || top.strip_prefix('{').is_some_and(|rest| !is_json(rest))
}

/// Where the first tag stands that begins a line or follows a comment.
fn first_tag(probe: &Probe<'_>) -> Option<usize> {
    let bytes = probe.text.as_bytes();
    let reach = if begins_with_comment(probe) {
        bytes.len()
    } else {
        bytes.len().min(MAX_BYTES_BEFORE_TAGS)
    };
    memchr::memchr_iter(b'[', &bytes[..reach]).find(|&at| {
        // In a transcript's comment, a tag may be quoted.
        let follows_comment =
            || probe.text[..at].trim_end().ends_with('}') && !probe.text.starts_with("game:");
        tag::opener(&probe.text[at..]).is_some()
            && (scanner::begins_line(probe.text, at) || follows_comment())
    })
}

fn detect_tags(probe: &Probe<'_>) -> Option<Detection> {
    const USUAL_TAGS: [&str; 9] =
        ["Event", "Site", "Date", "Round", "Black", "White", "Result", "FEN", "Variant"];
    let first = first_tag(probe)?;
    // Git's settings and chess games have such tags too, so only draughts' own marks are clear.
    let mut is_likely = false;
    for token in PdnScanner::new(&probe.text[first..]).take(MAX_TOKENS_PROBED) {
        let key = tag::opener(token.text).map_or("", |(key, _)| key);
        if token.kind == TokenKind::Move || is_tag_of_draughts(key, token.text) {
            return Confidence::Signature.clear();
        }
        is_likely |= text::is_among(key, &USUAL_TAGS);
    }
    if is_likely { Confidence::Signature.clear_if(false) } else { None }
}

fn is_tag_of_draughts(key: &str, tag: &str) -> bool {
    // The FEN of chess has no colon.
    let is_fen = key.eq_ignore_ascii_case("FEN") && tag.contains(':');
    let is_english = key.eq_ignore_ascii_case("Variant") && variant::is_english(tag);
    is_fen || is_english || key.eq_ignore_ascii_case("GameType")
}

/// Moves without tags, laid out as no transcript is: several on a line, or with a result or a comment.
pub fn detect_movetext(probe: &Probe<'_>) -> Option<Detection> {
    let mut top = probe.lines().take(title::MAX_LINES + 2);
    if top.clone().any(is_lettered_opening) {
        return Confidence::MoveLines.clear_if(false);
    }
    let movetext = if begins_with_comment(probe) {
        probe.text
    } else {
        text::from(probe.text, top.find(|line| begins_with_move(line))?)
    };
    let (mut moves, mut words, mut has_result) = (0, 0, false);
    let mut last_kind = TokenKind::Number;
    for token in PdnScanner::new(movetext).take(MAX_TOKENS_PROBED) {
        match token.kind {
            // A remark counts once, however long it is.
            TokenKind::Word if last_kind == TokenKind::Word => {}
            TokenKind::Move => moves += 1,
            TokenKind::Number => {}
            TokenKind::Result => has_result = true,
            _ => words += 1,
        }
        last_kind = token.kind;
    }
    if moves == 0 || moves < words {
        return None;
    }
    let mut lines = text::content_lines(movetext).take(200);
    let is_pdn = (has_result && !movetext.contains(':'))
        || probe.extension == "pdn"
        || lines.any(is_no_transcript_line);
    if is_pdn { Confidence::MoveLines.clear_if(moves >= 2) } else { None }
}

fn begins_with_move(line: &str) -> bool {
    let written = notation::parse_front(text::strip_move_number(line).as_bytes());
    written.is_some_and(|(written, _)| written.is_plausible())
}

/// Whether `line` is like `1. c3d4`, which would otherwise pass for gomoku. Other kinds of draughts
/// begin on the third or the sixth rank.
fn is_lettered_opening(line: &str) -> bool {
    let Some(first) = line.strip_prefix("1.").and_then(|moves| text::words(moves).next()) else {
        return false;
    };
    first.len() > 3 && variant::is_algebraic(first) && first[1..].starts_with(['3', '6'])
}

/// Whether `line` has a note, several moves or a bare result, none of which a transcript has.
fn is_no_transcript_line(line: &str) -> bool {
    let tokens = PdnScanner::new(line).take(MAX_TOKENS_PROBED);
    line.contains(['{', '(', '%', '$'])
        || tokens.filter(|token| token.kind == TokenKind::Move).count() > 1
        || matches!(line, "*" | "1-0" | "0-1" | "1/2-1/2")
}

struct Games;

impl Reader for Games {
    fn cut(&self, rest: &str, _is_first: bool, at_end: bool) -> Option<usize> {
        cut::next_game(rest, at_end)
    }

    fn can_resume(&self) -> bool {
        true
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        PdnScanner::new(raw.text)
            .find(|token| token.kind != TokenKind::Prose)
            .and_then(|token| text::offset_in(raw.text, token.text))
            .unwrap_or(0)
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        read::game(raw.text, context)
    }
}
