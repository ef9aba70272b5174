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
        // A reader takes a tag before another brace for the start of the next game.
        let has_tag = |comment: &str| {
            (comment.match_indices('[')).any(|(at, _)| tag::opener(&comment[at..]).is_some())
        };
        let fits =
            |comment: &str| !(comment.contains('}') || (comment.contains('{') && has_tag(comment)));
        (self.items).push(item.unwrap_or_else(|| format!("{{{}}}", note.as_comment(fits))));
    }

    fn add(&mut self, kind: &str, text: &str) {
        let (kind, text) = (kind.to_owned(), text::trim(text).to_owned());
        if !text.is_empty() {
            self.add_note(&MoveNote { ply: 0, kind, text });
        }
    }
}

/// Variations with their moves in numbers and their loose words as comments, unless the brackets do not match.
pub fn strict_variation(written: &str, game: Checkers) -> Option<String> {
    let (mut line, mut depth) = (Movetext::default(), 0_usize);
    let mut words: Option<&str> = None;
    let mut tokens = PdnScanner::with_detail(written, Detail::Inside).peekable();
    let spell = |token: &Token<'_>| {
        matches!(token.kind, TokenKind::Move | TokenKind::LetteredMove).then_some(())?;
        let written = game.parse_move(token.text).ok()?;
        written.off_board.is_none().then(|| written.spell())
    };
    while let Some(token) = tokens.next() {
        (depth > 0 || token.kind == TokenKind::Variation).then_some(())?;
        let numbered = (tokens.peek().filter(|_| token.kind == TokenKind::Number))
            .and_then(|next| Some((text::through(written, token.text, next.text), spell(next)?)));
        let item = match numbered {
            Some((source, spelled)) => {
                tokens.next();
                let is_reply = source.matches('.').count() > 1 || source.contains('…');
                let dots = if is_reply { "..." } else { "." };
                Some(format!("{}{dots} {spelled}", token.text.trim_end_matches(['.', ')'])))
            }
            None => spell(&token),
        };
        let (note, is_closing) = (note_in(token), token.text == ")");
        if item.is_none() && note.is_none() && !is_closing {
            (token.kind != TokenKind::UnclosedComment).then_some(())?;
            words = Some(text::through(written, words.unwrap_or(token.text), token.text));
            continue;
        }
        line.add(MoveNote::COMMENT, words.take().unwrap_or_default());
        match (item, note) {
            (Some(item), _) => line.add_move(item),
            (_, Some((MoveNote::VARIATION, _))) => {
                line.items.push("(".to_owned());
                (depth, line.takes_mark) = (depth + 1, false);
            }
            (_, Some((kind, text))) => line.add(kind, text),
            (None, None) => {
                (line.items.last()? != "(").then_some(())?;
                line.items.push(")".to_owned());
                (depth, line.takes_mark) = (depth - 1, false);
            }
        }
    }
    let mut out = String::new();
    for item in &line.items {
        if !out.is_empty() && !out.ends_with('(') && item != ")" {
            out.push(' ');
        }
        out.push_str(item);
    }
    (depth == 0 && !out.is_empty()).then_some(out)
}
