//! Small pieces of English for messages.

use std::fmt::Display;

/// `1 move`, `2 moves`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let ending = if number == N::from(1) { "" } else { "s" };
    [&number.to_string(), " ", noun, ending].concat()
}

/// `a, b or c`.
pub fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

/// `a, b and c`.
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// `text` as the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Text from a record in backticks, cut short if it is long.
pub fn quote(text: &str) -> String {
    const MAX_WIDTH: usize = 48;
    format!("`{}`", clip(text, MAX_WIDTH))
}

/// A line that is typed, in a message.
pub fn key_name(key: &str) -> String {
    if key.is_empty() { "Enter".to_owned() } else { quote(key) }
}

/// Lines that are typed, on one line.
pub fn keys_text(keys: &[String]) -> String {
    if keys.is_empty() {
        return "(nothing)".to_owned();
    }
    Vec::from_iter(keys.iter().map(|key| if key.is_empty() { "(Enter)" } else { key })).join(", ")
}

/// The candidate that `typed` is most likely a typo for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).collect::<String>().to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&typed, candidate), candidate))
        .filter(|(distance, candidate)| *distance <= candidate.len().div_ceil(4))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// At most `width` characters of `text`, with an ellipsis where it was cut.
pub fn clip(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// As much of the end of a program's output as a report shows, without its blank lines.
pub fn last_lines(printed: &str) -> String {
    const MAX_LINES: usize = 12;
    const MAX_WIDTH: usize = 200;
    let lines = printed.lines().rev().filter(|line| !line.trim().is_empty()).take(MAX_LINES);
    let mut lines: Vec<String> = lines.map(|line| clip(line.trim_end(), MAX_WIDTH)).collect();
    lines.reverse();
    lines.join("\n")
}
