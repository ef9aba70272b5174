//! Finds where one game of a collection ends and the next begins.

use super::scanner::{Detail, PdnScanner, TokenKind};
use super::tag;
use crate::text;

/// Where the second game in `rest` begins: at tags that follow moves, or at moves that follow a result.
pub fn next_game(rest: &str, at_end: bool) -> Option<usize> {
    let mut scanner = PdnScanner::new(rest);
    let mut header = Header::default();
    let (mut has_body, mut has_result) = (false, false);
    let mut last = &rest[..0];
    let first_of_next = loop {
        let token = scanner.next()?;
        let before = std::mem::replace(&mut last, token.text);
        match token.kind {
            TokenKind::Number | TokenKind::Move | TokenKind::LargeMove if has_result => {
                break token.text;
            }
            TokenKind::Tag | TokenKind::BrokenTag if has_body => {
                break comments_above(token.text, text::after(rest, before)).unwrap_or(token.text);
            }
            TokenKind::Tag | TokenKind::BrokenTag => {
                if let Some(first) = header.add(token.text, rest) {
                    break first;
                }
            }
            TokenKind::Result => (has_body, has_result) = (true, true),
            TokenKind::Word | TokenKind::Prose | TokenKind::Unopened => {}
            TokenKind::Move => {
                has_body = true;
                scanner.skip_plain_moves();
            }
            _ => has_body = true,
        }
    };
    if !at_end && !scanner.is_certain() {
        return None;
    }
    text::offset_in(rest, first_of_next)
}

/// The first of the comments in `text` that stand right above its `tag`, if a blank line sets them off.
fn comments_above<'a>(tag: &str, text: &'a str) -> Option<&'a str> {
    let between = &text[..text::offset_in(text, tag)?];
    let is_gap = |spaces: &str| text::count_line_ends(spaces) > 1;
    let (mut rest, mut first) = (between, None);
    for token in PdnScanner::with_detail(between, Detail::Notes) {
        if token.kind != TokenKind::Comment {
            first = None;
        } else if is_gap(&rest[..text::offset_in(rest, token.text)?]) {
            first = Some(token.text);
        }
        rest = text::after(rest, token.text);
    }
    if is_gap(rest) { None } else { first }
}

/// A run of tags. A problem needs neither moves nor a result, and tags may be repeated within a
/// game, so it takes a second FEN, or a result or a blank line before a repeat, to show that the run is two games.
#[derive(Default)]
struct Header<'a> {
    first_name: Option<&'a str>,
    last: Option<&'a str>,
    /// Two tags had no blank line between them, so a blank line means something.
    is_compact: bool,
    has_result: bool,
    fen: Option<&'a str>,
    /// The first tag after the FEN that repeats the opening tag, and the first after a blank line.
    repeat_after_fen: Option<&'a str>,
    gap_after_fen: Option<&'a str>,
}

impl<'a> Header<'a> {
    /// Takes the next tag of `whole`, and returns the first tag of the next game once that is known.
    fn add(&mut self, tag: &'a str, whole: &'a str) -> Option<&'a str> {
        let name = tag::opener(tag).map_or("", |(name, _)| name);
        let is_repeat = (self.first_name).is_some_and(|first| first.eq_ignore_ascii_case(name));
        self.first_name.get_or_insert(name);
        let mut follows_gap = false;
        if let Some(last) = self.last.replace(tag) {
            let after = text::after(whole, last);
            let between = &after[..text::offset_in(after, tag)?];
            follows_gap = between.len() > 1 && text::count_line_ends(between) > 1;
            self.is_compact |= !follows_gap;
        }
        let is_result = name.eq_ignore_ascii_case("Result");
        let is_set_off = follows_gap && self.is_compact;
        let follows_result = self.has_result && !is_result;
        if is_repeat && (is_set_off || follows_result) {
            return Some(tag);
        }
        self.has_result |= is_result;
        if self.fen.is_some() {
            if is_repeat {
                self.repeat_after_fen.get_or_insert(tag);
            }
            if follows_gap {
                self.gap_after_fen.get_or_insert(tag);
            }
        }
        if !name.eq_ignore_ascii_case("FEN") {
            return None;
        }
        let earlier = self.fen.replace(tag)?;
        let is_new_game = earlier != tag || self.gap_after_fen.is_some();
        is_new_game.then(|| self.repeat_after_fen.or(self.gap_after_fen).unwrap_or(tag))
    }
}
