//! `sgf`: the Smart Game Format, of which the main line is replayed.
//!
//! `read` walks the `tokens`, and gathers stones that are placed rather than played in `setup`.
//! `notes` reads and writes the rest of the tree.

mod notes;
mod read;
mod setup;
mod tokens;
mod write;

use encoding_rs::Encoding;

use self::tokens::{Token, Tokens};
use crate::model::{
    Confidence, Context, Detection, Format, Holds, Probe, Reader, RecordText, Verdict, Writer,
};
use crate::read::title;
use crate::text;

pub const FORMAT: Format = Format {
    name: "sgf",
    detect,
    open: |_| Box::new(Collection),
    declared_encoding: Some(declared_encoding),
    writer: Some(Writer {
        extension: "sgf",
        holds: Holds::ALL,
        write: write::write,
        join: |parts, out| Writer::join_with("", parts, out),
    }),
};

/// A private property, whose values are the `key:value` of tags that SGF has no property for.
const TAG_PROPERTY: &str = "TAG";

/// The properties that the reader acts on. Any other in the first node is a tag.
const INTERPRETED: [&str; 13] =
    ["GM", "FF", "CA", "SZ", "RU", "RE", "AB", "AW", "AE", "PL", "B", "W", TAG_PROPERTY];

/// The properties besides moves and stones whose values are points or may be two letters.
const MARKUP: [&str; 14] =
    ["C", "N", "CR", "MA", "SL", "SQ", "TR", "DD", "VW", "TB", "TW", "L", "M", "LB"];

/// Whether `name` can be a property that the reader keeps and does not act on.
fn is_free_property(name: &str) -> bool {
    (1..=2).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_uppercase())
        && !INTERPRETED.contains(&name)
}

fn begins_a_game(text: &str) -> bool {
    let mut tokens = Tokens::new(text).map(|(token, _)| token);
    text::trim(text).starts_with('(')
        && tokens.nth(1) == Some(Token::Node)
        && matches!(tokens.next(), Some(Token::Name | Token::Node | Token::Close))
}

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    let mut top = probe.lines().take(title::MAX_LINES + 1);
    if top.any(|line| line.starts_with('(') && begins_a_game(text::from(probe.text, line))) {
        return Confidence::Signature.clear();
    }
    let is_named_sgf = probe.extension == "sgf";
    if is_named_sgf && probe.text.contains("(;") {
        return Confidence::Signature.clear();
    }
    let has_moves = || probe.text.contains(";B[") && probe.text.contains(";W[");
    if is_named_sgf || (probe.is_second_look && has_moves()) {
        return Confidence::Hint.clear_if(false);
    }
    None
}

/// The encoding that `CA` names, unless the bytes show that it is wrong.
fn declared_encoding(head: &[u8]) -> Option<&'static Encoding> {
    head.trim_ascii_start().strip_prefix(b"(")?;
    let name = &head[memchr::memmem::find(head, b"CA[")? + 3..];
    let encoding = Encoding::for_label(&name[..memchr::memchr(b']', name)?])?;
    // The head may stop in the middle of a character.
    let whole = &head[..=head.iter().rposition(u8::is_ascii)?];
    let is_utf8 = !whole.is_ascii() && str::from_utf8(whole).is_ok();
    let decodes = || encoding.decode_without_bom_handling_and_without_replacement(whole).is_some();
    (encoding.is_ascii_compatible() && !is_utf8 && decodes()).then_some(encoding)
}

struct Collection;

impl Reader for Collection {
    /// A game runs until the next begins: where its brackets have closed or, if they never do, at a
    /// node with a property that only a first node has.
    fn cut(&self, rest: &str, _is_first: bool, _at_end: bool) -> Option<usize> {
        let mut tokens = Tokens::new(&rest[tokens::first_game(rest)?..]);
        tokens.next();
        let (mut depth, mut opening, mut nodes) = (1_usize, None, 0);
        while let Some((token, source)) = tokens.next() {
            match token {
                Token::Open => (depth, opening, nodes) = (depth + 1, Some(source), 0),
                Token::Close => (depth, opening) = (depth.saturating_sub(1), None),
                Token::Node => nodes += 1,
                _ => {}
            }
            let begins_game = match token {
                Token::Node => depth == 1,
                Token::Name => tokens::is_root_property(source),
                _ => false,
            };
            if begins_game
                && nodes <= 1
                && let Some(opening) = opening
            {
                return text::offset_in(rest, opening);
            }
            while nodes > 0 && tokens.plain_move().is_some() {
                nodes += 1;
            }
        }
        None
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        tokens::first_game(raw.text).unwrap_or(0)
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        read::read(raw.text, context)
    }
}
