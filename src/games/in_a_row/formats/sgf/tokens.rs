//! Cuts SGF into tokens, without recursion and without copying.

use std::borrow::Cow;

use crate::text;

/// What a piece of SGF is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Open,
    Close,
    Node,
    /// The letters before a `[`.
    Name,
    /// What stands between `[` and `]`, still escaped.
    Value,
    /// A `[` that is never closed, with what follows it.
    Unclosed,
    Stray,
}

/// The tokens of SGF text, each with its slice.
pub struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// Takes the next node if it is a move and no more, as most are, and returns its `B[hh]`.
    #[inline]
    pub fn plain_move(&mut self) -> Option<&'a str> {
        let rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        let [b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']', b';' | b'\n' | b')', ..] =
            rest.as_bytes()
        else {
            return None;
        };
        self.rest = &rest[6..];
        Some(&rest[1..6])
    }

    fn take(&mut self, token: Token, length: usize) -> (Token, &'a str) {
        let source;
        (source, self.rest) = self.rest.split_at(length);
        (token, source)
    }

    fn value(&mut self) -> (Token, &'a str) {
        let inside = &self.rest[1..];
        let Some(end) = closing_bracket(inside.as_bytes()) else {
            return self.take(Token::Unclosed, self.rest.len());
        };
        match overrun(&inside[..end]) {
            Some((Token::Unclosed, length)) => self.take(Token::Unclosed, 1 + length),
            Some((token, length)) => {
                self.rest = inside;
                self.take(token, length)
            }
            None => {
                self.rest = &inside[end + 1..];
                (Token::Value, &inside[..end])
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        self.rest = self.rest.trim_start_matches(text::is_space);
        let first = self.rest.chars().next()?;
        Some(match first {
            '(' => self.take(Token::Open, 1),
            ')' => self.take(Token::Close, 1),
            ';' => self.take(Token::Node, 1),
            '[' => self.value(),
            'A'..='Z' | 'a'..='z' => {
                let length = self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
                let is_name =
                    self.rest[length..].trim_start_matches(text::is_space).starts_with('[');
                self.take(if is_name { Token::Name } else { Token::Stray }, length)
            }
            _ => self.take(Token::Stray, first.len_utf8()),
        })
    }
}

fn closing_bracket(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        match bytes.get(at)? {
            b']' => return Some(at),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// Whether `value` is spelled as a cell is.
pub fn is_point(value: &str) -> bool {
    value.len() == 2 && value.bytes().all(|byte| byte.is_ascii_lowercase())
}

pub fn is_root_property(name: &str) -> bool {
    text::is_among(name, &["GM", "FF", "SZ", "CA", "AP"])
}

/// Notices a value that has lost its `]` and run on to the end of the next one, and says where it
/// should have ended. A wrong encoding does this to a sound file, by taking the bracket for half of a
/// character or leaving a backslash before it; a game that was cut short does it to the next game.
fn overrun(value: &str) -> Option<(Token, usize)> {
    if !value.bytes().any(|byte| byte == b'[') {
        return None;
    }
    let (before, next_value) = value.rsplit_once('[')?;
    let gap_and_text = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let name = &before[gap_and_text.len()..];
    if next_value.contains(']') || !(1..=2).contains(&name.len()) {
        return None;
    }
    let own = gap_and_text.trim_end_matches(|c| matches!(c, '(' | ')' | ';') || text::is_space(c));
    let gap = &gap_and_text[own.len()..];
    let last = own.strip_suffix("\\]").unwrap_or(own).chars().next_back();
    let ends_outside_ascii = last.is_some_and(|c| !c.is_ascii());
    if is_root_property(name)
        && let Some(opening) = gap.rfind('(')
        && !(gap.contains(')') && ends_outside_ascii)
    {
        return Some((Token::Unclosed, own.len() + opening));
    }
    ends_outside_ascii.then_some((Token::Value, own.len()))
}

/// Where the first `(;` stands.
pub fn first_game(text: &str) -> Option<usize> {
    let mut openings = text.match_indices('(').map(|(at, _)| at);
    openings.find(|at| text[at + 1..].trim_start_matches(text::is_space).starts_with(';'))
}

/// A property's name as it is looked up. Old files pad it with small letters: `AddBlack` is `AB`.
pub fn property(name: &str) -> Cow<'_, str> {
    if !name.contains(|c: char| c.is_ascii_lowercase()) {
        Cow::Borrowed(name)
    } else if name.len() > 2 && name.contains(|c: char| c.is_ascii_uppercase()) {
        Cow::Owned(name.replace(|c: char| c.is_ascii_lowercase(), ""))
    } else {
        Cow::Owned(name.to_ascii_uppercase())
    }
}

pub fn unescape(value: &str) -> String {
    let mut out = String::with_capacity(value.len());
    let mut glyphs = value.chars();
    while let Some(glyph) = glyphs.next() {
        match glyph {
            '\\' => out.extend(glyphs.next().filter(|&escaped| escaped != '\n')),
            _ => out.push(glyph),
        }
    }
    out
}

/// The two halves of `key:value`, still escaped.
pub fn split_pair(value: &str) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let colon = value.bytes().position(|byte| {
        let is_colon = byte == b':' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_colon
    })?;
    Some((&value[..colon], &value[colon + 1..]))
}
