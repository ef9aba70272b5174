//! Moves and their notes, as PDN 3.0 spells them.

use super::scanner::{Detail, PdnScanner, Token, TokenKind};
use super::tag;
use crate::games::draughts::checkers::game::Checkers;
use crate::model::{Game, MoveNote};
use crate::text;

/// The standard's glyph for a forced move, which older files mark with a star.
const FORCED: &str = "$7";

/// The kind and the text of the note that `token` is.
pub fn note_in(Token { kind, text }: Token<'_>) -> Option<(&'static str, &str)> {
    let inside = || &text[1..text.len() - 1];
    Some(match kind {
        TokenKind::Comment if text.starts_with('{') => (MoveNote::COMMENT, inside()),
        TokenKind::Comment => (MoveNote::COMMENT, &text[1..]),
        TokenKind::Mark => (MoveNote::MARK, if text == "*" { FORCED } else { text }),
        TokenKind::Variation if text.len() > 2 && MoveNote::is_mark(inside()) => {
            (MoveNote::MARK, inside())
        }
        TokenKind::Variation => (MoveNote::VARIATION, text),
        _ => return None,
    })
}

/// The items of a line of play, between which a line may break.
#[derive(Default)]
pub struct Movetext {
    pub items: Vec<String>,
    /// The last item is a move, and has no mark yet.
    takes_mark: bool,
}

impl Movetext {
    pub fn add_move(&mut self, item: String) {
        self.items.push(item);
        self.takes_mark = true;
    }

    /// What PDN has no spelling for becomes a comment.
    pub fn add_note(&mut self, note: &MoveNote) {
        let text = match note.text.as_str() {
            "*" if note.kind == MoveNote::MARK => FORCED,
            text => text,
        };
        let takes_mark = std::mem::take(&mut self.takes_mark);
        let item = match note.kind.as_str() {
            MoveNote::MARK if !MoveNote::is_mark(text) => None,
            MoveNote::MARK if text.starts_with('$') => Some(text.to_owned()),
            MoveNote::MARK if takes_mark => self.items.pop().map(|last| last + text),
            MoveNote::VARIATION => strict_variation(text, Checkers::default()),
            _ => None,
        };
        self.items.push(item.unwrap_or_else(|| format!("{{{}}}", note.as_comment(fits_in_braces))));
    }

    fn add_bracket(&mut self, bracket: &str) {
        self.items.push(bracket.to_owned());
        self.takes_mark = false;
    }

    /// The items on one line, with no space inside brackets.
    fn to_line(&self) -> String {
        let mut out = String::new();
        for item in &self.items {
            if !out.is_empty() && !out.ends_with('(') && item != ")" {
                out.push(' ');
            }
            out.push_str(item);
        }
        out
    }

    fn add(&mut self, kind: &str, text: &str) {
        let (kind, text) = (kind.to_owned(), text::trim(text).to_owned());
        if !text.is_empty() {
            self.add_note(&MoveNote { ply: 0, kind, text });
        }
    }
}

/// Whether `comment` would read back whole. A reader takes a tag before another brace for the start
/// of the next game.
fn fits_in_braces(comment: &str) -> bool {
    let has_tag =
        || comment.match_indices('[').any(|(at, _)| tag::opener(&comment[at..]).is_some());
    let seems_unclosed = comment.contains('{') && has_tag();
    !comment.contains('}') && !seems_unclosed
}

/// Variations with their moves in numbers and their loose words as comments, unless the brackets do not match.
pub fn strict_variation(written: &str, game: Checkers) -> Option<String> {
    let mut line = Movetext::default();
    let mut depth = 0_usize;
    let mut words: Option<&str> = None;
    let mut tokens = PdnScanner::with_detail(written, Detail::Inside).peekable();
    while let Some(token) = tokens.next() {
        let is_outside = depth == 0 && token.kind != TokenKind::Variation;
        if is_outside || token.kind == TokenKind::UnclosedComment {
            return None;
        }
        let numbered = tokens.peek().and_then(|next| spell_numbered(&token, next, written, game));
        if numbered.is_some() {
            tokens.next();
        }
        let item = numbered.or_else(|| spell(&token, game));
        let note = note_in(token);
        if item.is_none() && note.is_none() && token.text != ")" {
            words = Some(text::through(written, words.unwrap_or(token.text), token.text));
            continue;
        }
        line.add(MoveNote::COMMENT, words.take().unwrap_or_default());
        match (item, note) {
            (Some(item), _) => line.add_move(item),
            (_, Some((MoveNote::VARIATION, _))) => {
                line.add_bracket("(");
                depth += 1;
            }
            (_, Some((kind, text))) => line.add(kind, text),
            // PDN has no empty variation.
            (None, None) if line.items.last()? == "(" => return None,
            (None, None) => {
                line.add_bracket(")");
                depth -= 1;
            }
        }
    }
    let out = line.to_line();
    (depth == 0 && !out.is_empty()).then_some(out)
}

/// `token` in numbers, if it is a move between squares that exist.
fn spell(token: &Token<'_>, game: Checkers) -> Option<String> {
    if !matches!(token.kind, TokenKind::Move | TokenKind::LetteredMove) {
        return None;
    }
    let written = game.parse_move(token.text).ok()?;
    written.off_board.is_none().then(|| written.spell())
}

/// `3. 11-15` or `3... 22-18`, if these tokens of `whole` are a number and a move.
fn spell_numbered(
    number: &Token<'_>,
    next: &Token<'_>,
    whole: &str,
    game: Checkers,
) -> Option<String> {
    if number.kind != TokenKind::Number {
        return None;
    }
    let spelled = spell(next, game)?;
    let source = text::through(whole, number.text, next.text);
    let is_reply = source.matches('.').count() > 1 || source.contains('…');
    let dots = if is_reply { "..." } else { "." };
    Some(format!("{}{dots} {spelled}", number.text.trim_end_matches(['.', ')'])))
}
