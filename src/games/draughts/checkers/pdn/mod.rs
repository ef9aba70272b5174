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
const MAX_BEFORE_TAGS: usize = 2 << 10;
const MAX_TOKENS_PROBED: usize = 60;

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    detect_tags(probe)
        .or_else(|| detect_movetext(probe))
        .or_else(|| (probe.extension == "pdn").then(|| Confidence::Hint.clear_if(false))?)
}

fn begins_with_comment(probe: &Probe<'_>) -> bool {
    let top = probe.text.trim_start_matches(text::is_space);
    let is_json = |rest: &str| rest.trim_start().starts_with(['"', '{', '}']);
    top.starts_with('%') || top.strip_prefix('{').is_some_and(|rest| !is_json(rest))
}

fn detect_tags(probe: &Probe<'_>) -> Option<Detection> {
    const USUAL_TAGS: [&str; 9] =
        ["Event", "Site", "Date", "Round", "Black", "White", "Result", "FEN", "Variant"];
    let bytes = probe.text.as_bytes();
    let reach = match begins_with_comment(probe) {
        true => bytes.len(),
        false => bytes.len().min(MAX_BEFORE_TAGS),
    };
    let first = memchr::memchr_iter(b'[', &bytes[..reach]).find(|&at| {
        // In a transcript's comment, a tag may be quoted.
        let follows_comment =
            || probe.text[..at].trim_end().ends_with('}') && !probe.text.starts_with("game:");
        tag::opener(&probe.text[at..]).is_some()
            && (scanner::begins_line(probe.text, at) || follows_comment())
    })?;
    // Git's settings and chess games have such tags too, so only draughts' own marks are clear.
    let mut is_likely = false;
    for token in PdnScanner::new(&probe.text[first..]).take(MAX_TOKENS_PROBED) {
        let key = tag::opener(token.text).map_or("", |(key, _)| key);
        let is_fen = key.eq_ignore_ascii_case("FEN") && token.text.contains(':');
        let is_english = key.eq_ignore_ascii_case("Variant") && variant::is_english(token.text);
        if token.kind == TokenKind::Move
            || is_fen
            || is_english
            || key.eq_ignore_ascii_case("GameType")
        {
            return Confidence::Signature.clear();
        }
        is_likely |= text::is_among(key, &USUAL_TAGS);
    }
    is_likely.then(|| Confidence::Signature.clear_if(false))?
}

/// Moves without tags, laid out as no transcript is: several on a line, or with a result or a comment.
pub fn detect_movetext(probe: &Probe<'_>) -> Option<Detection> {
    let begins_with_move = |line: &&str| {
        notation::parse_front(text::strip_move_number(line).as_bytes())
            .is_some_and(|(written, _)| written.is_plausible())
    };
    let top = || probe.lines().take(title::MAX_LINES + 2);
    // Other kinds of draughts begin on the third or sixth rank, and `1. c3d4` would pass for gomoku.
    let is_lettered = |line: &str| {
        let first = line.strip_prefix("1.").and_then(|moves| text::words(moves).next());
        first.is_some_and(|first| {
            first.len() > 3 && variant::is_algebraic(first) && first[1..].starts_with(['3', '6'])
        })
    };
    if top().any(is_lettered) {
        return Confidence::MoveLines.clear_if(false);
    }
    let movetext = match begins_with_comment(probe) {
        true => probe.text,
        false => text::from(probe.text, top().find(begins_with_move)?),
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
    let is_no_transcript_line = |line: &str| {
        let tokens = PdnScanner::new(line).take(MAX_TOKENS_PROBED);
        line.contains(['{', '(', '%', '$'])
            || tokens.filter(|token| token.kind == TokenKind::Move).count() > 1
            || matches!(line, "*" | "1-0" | "0-1" | "1/2-1/2")
    };
    let mut lines = text::content_lines(movetext).take(200);
    let is_pdn = (has_result && !movetext.contains(':'))
        || probe.extension == "pdn"
        || lines.any(is_no_transcript_line);
    (is_pdn && moves > 0 && moves >= words).then(|| Confidence::MoveLines.clear_if(moves >= 2))?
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
