//! One tag: `[Event "Manchester 1841"]`.

use std::borrow::Cow;

use crate::text;

/// The most that `[`, a name and the spaces around it may take.
pub const MAX_OPENER_BYTES: usize = 128;

/// The name in the `[Name "` at the front of `text`, and where the value begins.
pub fn opener(text: &str) -> Option<(&str, usize)> {
    let inside = text.strip_prefix('[')?;
    let end = (inside.bytes().take(MAX_OPENER_BYTES))
        .position(|byte| matches!(byte, b'"' | b'[' | b']' | b'{' | b'}' | b',' | b'\n'))?;
    let name = text::trim(&inside[..end]);
    (inside.as_bytes()[end] == b'"' && name.starts_with(char::is_alphabetic))
        .then_some((name, end + 2))
}

/// How far a tag runs.
pub enum Extent {
    /// A sound tag of this length.
    Closed(usize),
    /// The tag is not closed within this length: its line, or the text before another tag's value.
    Open(usize),
}

/// How far the tag at the front of `text` reaches, given where its `value` begins.
///
/// Real files leave quotes in a value unescaped, so only a quote before `]` ends it.
pub fn extent(text: &str, value: usize) -> Extent {
    let bytes = text.as_bytes();
    let (mut at, mut has_bracket, mut escaped_close) = (value, false, None);
    let close_after = |quote: usize| {
        let rest = text[quote + 1..].trim_start_matches(|c| c != '\n' && text::is_space(c));
        rest.starts_with(']').then(|| text.len() - rest.len() + 1)
    };
    while let Some(&byte) = bytes.get(at).filter(|byte| **byte != b'\n') {
        match (byte, bytes.get(at + 1)) {
            (b'\\', Some(b'\\')) => at += 1,
            (b'\\', Some(b'"')) => {
                at += 1;
                escaped_close = escaped_close.or_else(|| close_after(at));
            }
            (b'"', _) => match close_after(at) {
                Some(end) => return Extent::Closed(end),
                None if has_bracket => break,
                None => {}
            },
            (b'[', _) => has_bracket = true,
            _ => {}
        }
        at += 1;
    }
    // In `"C:\games\"]` the backslash was no escape after all.
    escaped_close.map_or(Extent::Open(at), Extent::Closed)
}

/// The name of a sound tag, and its value as written.
pub fn parts(tag: &str) -> (&str, &str) {
    let (name, start) = opener(tag).unwrap_or_default();
    let end = tag.rfind('"').unwrap_or(start).max(start);
    (name, &tag[start..end])
}

pub fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return Cow::Borrowed(value);
    }
    let mut plain = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && matches!(next, '\\' | '"'));
        plain.push(escaped.unwrap_or(c));
    }
    Cow::Owned(plain)
}
