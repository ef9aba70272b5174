//! The one rule for the lines that stand above a record and are no part of it.

use super::aside;
use crate::diagnostic::{Diagnostics, codes};
use crate::model::GameEntry;
use crate::text;

/// Room for a name, a class, a date and the like.
pub const MAX_LINES: usize = 8;

/// Whether `line` is a title: a date, which could pass for numbers, or not the format's data.
pub fn is_title(line: &str, is_data: impl FnOnce(&str) -> bool) -> bool {
    !is_data(line) || is_date(line)
}

/// The title at the top of `text`, if it has one, and what stands below. `is_data` is the format's test of a line.
pub fn split(text: &str, is_data: impl Fn(&str) -> bool) -> (Option<&str>, &str) {
    let mut title = Title::default();
    let mut lines = text::content_lines(text).peekable();
    while let Some(line) = lines.next()
        && title.take(text, line, lines.peek().copied(), &is_data)
    {}
    let below = |title| text::split_line(text::after(text, title)).1;
    (title.text, title.text.map_or(text, below))
}

/// A title that is gathered a line at a time.
#[derive(Default)]
pub struct Title<'a> {
    /// From its first line through its last.
    pub text: Option<&'a str>,
    lines: usize,
}

impl<'a> Title<'a> {
    /// Adds `line` of `whole`, if it belongs to the title. `next` is the line below it.
    pub fn take(
        &mut self,
        whole: &'a str,
        line: &'a str,
        next: Option<&str>,
        is_data: impl Fn(&str) -> bool,
    ) -> bool {
        if self.lines >= MAX_LINES || !self.goes_on_with(line, next, &is_data) {
            return false;
        }
        self.lines += 1;
        self.text = Some(text::through(whole, self.text.unwrap_or(line), line));
        true
    }

    fn goes_on_with(
        &self,
        line: &str,
        next: Option<&str>,
        is_data: &impl Fn(&str) -> bool,
    ) -> bool {
        if is_words(line, is_data) {
            return true;
        }
        let is_first = self.lines == 0;
        // A class such as `12B` could be a mistyped move, but not in the company of a name or a date.
        if is_class(line) && (!is_first || next.is_some_and(|next| is_words(next, is_data))) {
            return true;
        }
        let Some(next) = next else { return false };
        if is_first {
            // Two letters above a class or a date are a short name.
            let is_short_name = line.len() == 2 && line.chars().all(char::is_alphabetic);
            return is_short_name && (is_class(next) || is_date(next));
        }
        // No move stands between a name and a date.
        let is_short_word = line.len() <= 5 && line.chars().all(char::is_alphanumeric);
        (is_short_word && is_date(next)) || is_underline(line, next)
    }
}

/// Whether `line` is a title by itself. A single stray key is more likely what is left of a move,
/// and rows of numbers are some format's data.
fn is_words(line: &str, is_data: impl FnOnce(&str) -> bool) -> bool {
    line.len() > 1 && !is_numbers(line) && is_title(line, is_data)
}

/// Whether `line` underlines a title. Dashes could also be empty cells or the top of a board, but
/// then the `next` line would be a row.
fn is_underline(line: &str, next: &str) -> bool {
    ['-', '='].into_iter().any(|rule| {
        let is_rule = line.len() > 3 && line.chars().all(|c| c == rule);
        is_rule && !next.contains('|') && (next.contains(':') || !next.contains(rule))
    })
}

/// Whether `line` is four numbers or more, with no word and no date.
fn is_numbers(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    !line.contains(char::is_alphabetic) && numbers.count() > 3 && !is_date(line)
}

/// `12B`, `7 A`, `10C/2` or `Y12`, but not a number with a letter for a digit, nor a board's
/// row such as `1 X O X`.
fn is_class(line: &str) -> bool {
    let numbered = line.strip_prefix('Y').unwrap_or(line);
    let set = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let year = text::integer(&numbered[..numbered.len() - set.len()]);
    let is_set = |c: char| c.is_ascii_alphabetic() && !"oOIlx".contains(c);
    line.len() <= 8
        && text::words(line).count() <= 3
        && year.is_some_and(|year| (1..=13).contains(&year))
        && (line.starts_with('Y')
            || set.trim_start_matches([' ', '-', '/', '.']).starts_with(is_set))
}

/// Notes that the title, if there is one, was passed over, and warns of any move of `game` in it.
pub fn note(title: Option<&str>, game: &GameEntry, found: &mut Diagnostics) {
    let Some(title) = title else { return };
    let message = if title.contains('\n') {
        "the first lines are taken for a title and ignored"
    } else {
        "the first line is taken for a title and ignored"
    };
    found.push(codes::TITLE_IGNORED.says(message).at(title));
    for line in text::content_lines(title) {
        aside::question(line, "a title", game, found);
    }
}

/// Whether `line` begins with a date in figures, such as `2024-03-05` or `5/3/24`.
pub fn is_date(line: &str) -> bool {
    if line.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) {
        return false;
    }
    let first = text::words(line).next().unwrap_or_default();
    ['-', '/', '.'].into_iter().any(|separator| {
        let mut lengths = first.split(separator).map(|part| {
            let is_number = part.bytes().all(|byte| byte.is_ascii_digit());
            if is_number { part.len() } else { 0 }
        });
        match [lengths.next(), lengths.next(), lengths.next(), lengths.next()] {
            [Some(4), Some(1 | 2), Some(1 | 2), None]
            | [Some(1 | 2), Some(1 | 2), Some(4), None] => true,
            // With dashes this is a double jump in checkers.
            [Some(1 | 2), Some(1 | 2), Some(2), None] => {
                separator != '-' && first.len() == line.len()
            }
            _ => false,
        }
    })
}
