//! Finds the outline of JSON text without parsing it, so that damage costs only one record.

use crate::read::title;
use crate::text;

/// A title, if there is one, and the JSON from its first character.
pub fn split_title(text: &str) -> (Option<&str>, &str) {
    let text = text.trim_start_matches(text::is_space);
    if text.starts_with(['{', '[']) {
        return (None, text);
    }
    let (title, rest) = title::split(text, |line| line.starts_with(['{', '[', '"']));
    let rest = rest.trim_start_matches(text::is_space);
    if rest.starts_with(['{', '[']) { (title, rest) } else { (None, text) }
}

/// The brackets, commas and strings of JSON text, each with its offset and length.
/// A string that is not closed ends with its line.
pub fn marks(json: &str) -> impl Iterator<Item = (usize, u8, usize)> {
    let bytes = json.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at
            + bytes
                .get(at..)?
                .iter()
                .position(|byte| matches!(byte, b'{' | b'}' | b'[' | b']' | b'"' | b','))?;
        at = start + 1;
        if bytes[start] == b'"' {
            at = string_end(bytes, at);
        }
        Some((start, bytes[start], at - start))
    })
}

/// Where the string ends that goes on at `at`.
#[inline]
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        // Most strings are too short for a search to pay.
        let rest = &bytes[at..];
        let near = rest.iter().take(12).position(|byte| matches!(byte, b'"' | b'\\' | b'\n'));
        at += (near.or_else(|| memchr::memchr3(b'"', b'\\', b'\n', rest))).unwrap_or(rest.len());
        match bytes[at..] {
            [b'"', ..] => return at + 1,
            [b'\\', b'"' | b'\\', ..] => at += 2,
            [b'\\', ..] => at += 1,
            _ => return at,
        }
    }
}

/// The first item of `json`, without its quotes, if `json` is a list of strings or numbers.
pub fn first_scalar(json: &str) -> Option<&str> {
    let items = json.strip_prefix('[')?.trim_start_matches(text::is_space);
    match items.strip_prefix('"') {
        Some(string) => string.split('"').next(),
        None => (items.split([',', ']']).next().map(text::trim))
            .filter(|item| text::integer(item).is_some()),
    }
}

/// The keys of the object at the front of `json`, as far as the text goes.
pub fn top_level_keys(json: &str) -> Vec<&str> {
    let mut keys = Vec::new();
    let mut depth = 0;
    for (at, mark, length) in marks(json) {
        match mark {
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => break,
            b'}' | b']' => depth -= 1,
            b'"' if depth == 1 && json[at + length..].trim_start().starts_with(':') => {
                keys.push(json[at..at + length].trim_matches('"'));
            }
            _ => {}
        }
    }
    keys
}

/// Where the value after the one at the front of `json` begins, if one does.
pub fn next_value(json: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut is_one_line = true;
    let mut passed = 0;
    for (at, mark, length) in marks(json) {
        let between = &json.as_bytes()[passed..at];
        // In JSON Lines, an object at the start of the second line means that the first broke off.
        let follows_break = is_one_line && mark == b'{' && between.ends_with(b"\n");
        if at > 0 && (follows_break || (depth == 0 && !matches!(mark, b',' | b']' | b'}'))) {
            return Some(at);
        }
        match mark {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_one_line &= between.iter().all(|byte| *byte != b'\n');
        passed = at + length;
    }
    None
}

/// The offset of the first bracket that is nested deeper than `max_depth`.
pub fn too_deep(json: &str, max_depth: usize) -> Option<usize> {
    let count = |bracket| bytecount::count(json.as_bytes(), bracket);
    if count(b'[') + count(b'{') <= max_depth {
        return None;
    }
    let mut depth = 0_usize;
    marks(json).find_map(|(at, mark, _)| {
        match mark {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        (depth > max_depth).then_some(at)
    })
}
