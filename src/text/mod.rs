//! Text as people save it: decoding, lines and words, and one escape for each kind of output.
//!
//! Bytes come in through `decode`, and what a user wrote goes out through `escape`. The helpers
//! here return slices of their input, so that a diagnostic can point at them.

mod decode;
pub mod escape;
mod line_ends;
pub mod names;
mod pattern;
pub mod phrase;

pub use decode::{Decoder, LOST, Undecodable, decode, decode_name};
pub(crate) use pattern::pattern;

/// The words with which a spreadsheet's row of totals is labelled.
pub const SUMS: [&str; 8] =
    ["total", "totals", "subtotal", "grand", "sum", "count", "average", "mean"];

/// White space, and the invisible marks that editors and concatenation leave in a file.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Removes [`is_space`] characters from both ends.
#[inline]
pub fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim_matches(is_space),
    }
}

/// The words of `text`, whatever spaces stand between them.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// The first line, without its end, and what follows it.
#[inline]
pub fn split_line(text: &str) -> (&str, &str) {
    match memchr::memchr(b'\n', text.as_bytes()) {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => text.split_at(text.len()),
    }
}

/// The lines of text whose line ends are `\n`. It is quicker than [`str::lines`].
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let line;
        (line, text) = split_line(text);
        Some(line)
    })
}

/// A line without its `#` comment and surrounding space.
pub fn content(line: &str) -> &str {
    trim(&line[..memchr::memchr(b'#', line.as_bytes()).unwrap_or(line.len())])
}

/// The [`content`] of each line that has any.
pub fn content_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(content).filter(|line| !line.is_empty())
}

/// The number of line ends in `text`.
pub fn count_line_ends(text: &str) -> u64 {
    bytecount::count(text.as_bytes(), b'\n') as u64
}

/// Where `part` begins in `whole`, if it is a slice of it.
pub fn offset_in(whole: &str, part: &str) -> Option<usize> {
    let offset = part.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    (offset + part.len() <= whole.len()).then_some(offset)
}

/// `whole` from the start of its slice `part` on.
pub fn from<'a>(whole: &'a str, part: &str) -> &'a str {
    &whole[offset_in(whole, part).unwrap_or(0)..]
}

/// What follows the slice `part` in `whole`.
pub fn after<'a>(whole: &'a str, part: &str) -> &'a str {
    &whole[offset_in(whole, part).map_or(0, |offset| offset + part.len())..]
}

/// The slice of `whole` that runs from its slice `first` through its slice `last`.
pub fn through<'a>(whole: &'a str, first: &str, last: &str) -> &'a str {
    let rest = from(whole, first);
    &rest[..rest.len() - after(rest, last).len()]
}

/// `text` without `prefix`, in any letter case.
#[inline]
pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// `name` without its `.txt`, in any letter case.
pub fn without_txt(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("txt") => stem,
        _ => name,
    }
}

/// The names to try for a file, since Windows hides `.txt`: `name`, then with it added or removed.
pub fn with_and_without_txt(name: &str) -> [String; 2] {
    match without_txt(name) {
        stem if stem == name => [name.to_owned(), format!("{name}.txt")],
        stem => [name.to_owned(), stem.to_owned()],
    }
}

/// A move without its bullet or its number: `-`, `1.`, `1)`, `1:`, `1...` or `Move 1:`.
pub fn strip_move_number(line: &str) -> &str {
    if let Some(item) = line.strip_prefix(['-', '*', '•', '–', '·', '◦', '▪', '\u{f0b7}'])
        && item.starts_with(is_space)
        && trim(item).starts_with(|c: char| c.is_alphanumeric() || c == '(')
    {
        return trim(item);
    }
    let numbered = strip_prefix_ignoring_case(line, "move").map_or(line, trim);
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_mark = rest.trim_start_matches(['.', ')', ':']);
    let has_number = rest.len() < numbered.len();
    let has_mark = after_mark.len() < rest.len();
    if !has_number || !has_mark || trim(after_mark).is_empty() {
        return line;
    }
    // `3.0` is a number with a fraction, and `3.11-15` is move 3.
    let is_fraction = rest.starts_with('.') && rest[1..].starts_with(|c: char| c.is_ascii_digit());
    if is_fraction && !after_mark.contains(['-', 'x']) { line } else { trim(after_mark) }
}

/// The value of the JSON string at the front of `text`, and what follows it.
pub fn json_string(text: &str) -> Option<(String, &str)> {
    if !text.starts_with('"') {
        return None;
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    let value = strings.next()?.ok()?;
    Some((value, &text[strings.byte_offset()..]))
}

/// `==` for texts that are often empty. An empty text's pointer is dangling, and the C library's
/// `memcmp` can be very slow on such a pointer.
#[inline]
pub fn is_same(first: &str, second: &str) -> bool {
    first.len() == second.len() && (first.is_empty() || first == second)
}

/// Whether `word` is one of `names`, in any letter case.
pub fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// A whole number with an optional sign. One too large for `i64` becomes the nearest that fits.
#[inline]
pub fn integer(word: &str) -> Option<i64> {
    let (sign, digits) = match word.as_bytes() {
        // The three bytes are the typographer's minus sign, U+2212.
        [b'-', digits @ ..] | [0xe2, 0x88, 0x92, digits @ ..] => (-1, digits),
        [b'+', digits @ ..] => (1, digits),
        digits => (1, digits),
    };
    let mut value: i64 = 0;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        value = value.saturating_mul(10).saturating_add(i64::from(digit - b'0'));
    }
    (!digits.is_empty()).then_some(sign * value)
}

/// `3` for a spreadsheet's `3.0` or `3,00`; any other text unchanged.
#[inline(always)]
pub fn without_zero_fraction(cell: &str) -> &str {
    if !matches!(cell.as_bytes(), [_, .., b'.' | b',' | b'0', b'0']) {
        return cell;
    }
    let zeros = cell.bytes().rev().take_while(|byte| *byte == b'0').count();
    match cell.as_bytes()[..cell.len() - zeros] {
        [ref whole @ .., b'.' | b','] if zeros > 0 && integer(&cell[..whole.len()]).is_some() => {
            &cell[..whole.len()]
        }
        _ => cell,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn move_numbers_are_stripped_and_fractions_are_not() {
        for line in [
            "1. a9 3 0",
            "12) a9 3 0",
            "3.a9 3 0",
            "Move 4: a9 3 0",
            "5... a9 3 0",
            "- a9 3 0",
            "•\ta9 3 0",
        ] {
            assert_eq!(strip_move_number(line), "a9 3 0");
        }
        assert_eq!(strip_move_number("1.11-15"), "11-15");
        for line in ["3.0", "7 7", "12.", "a9 3 0"] {
            assert_eq!(strip_move_number(line), line);
        }
    }

    #[test]
    fn integers_take_signs_and_saturate() {
        assert_eq!(integer("+3"), Some(3));
        assert_eq!(integer("\u{2212}1"), Some(-1));
        assert_eq!(integer("99999999999999999999999"), Some(i64::MAX));
        assert_eq!([integer("-"), integer(""), integer("4.0")], [None; 3]);
    }

    #[test]
    fn invisible_characters_are_trimmed() {
        assert_eq!(trim("\u{feff}\u{a0} a9\t\u{1a}"), "a9");
    }
}
