//! Keeps text from a record, a file name or a program as text in each kind of output.

use std::borrow::Cow;
use std::fmt::Write;

/// Characters that a terminal or an editor obeys instead of showing.
pub(super) fn is_obeyed(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn starts_like_a_command(text: &str) -> bool {
    text.trim_start_matches(super::is_space).starts_with("::")
}

/// One line for a terminal or a CI log: control characters are spelled out, and
/// GitHub's `##[` and leading `::` are broken with a backslash.
pub fn terminal(text: &str) -> Cow<'_, str> {
    if !text.contains(is_obeyed) && !text.contains("##[") && !starts_like_a_command(text) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            c if is_obeyed(c) => shown.extend(c.escape_default()),
            c => shown.push(c),
        }
    }
    if starts_like_a_command(&shown) {
        shown = shown.replacen("::", "\\::", 1);
    }
    Cow::Owned(shown.replace("##[", "##\\["))
}

/// [`terminal`] for text of several lines, whose line ends are kept.
pub fn terminal_lines(text: &str) -> String {
    text.split('\n').map(terminal).collect::<Vec<_>>().join("\n")
}

/// `word` as one argument of a command that is shown to be pasted.
pub fn shell_word(word: &str) -> String {
    // Some shells take no single quotes, so plain words are left bare.
    if super::pattern!(r"^[\w,./=-]+$").is_match(word) {
        return word.to_owned();
    }
    shlex::try_quote(&terminal(word)).unwrap_or_default().into_owned()
}

/// A cell for a CSV report, which a spreadsheet must not run as a formula.
pub fn csv_cell(text: &str) -> String {
    without_formulas(&terminal(text))
}

/// Where a cell may be taken to end. A spreadsheet that splits at semicolons sees no quotes around it.
const CELL_ENDS: [char; 2] = [';', '\n'];

/// `cell` with a `'` before each part that a spreadsheet could run.
pub fn without_formulas(cell: &str) -> String {
    let mut safe = String::with_capacity(cell.len());
    for part in cell.split_inclusive(CELL_ENDS) {
        if is_formula(part) {
            safe.push('\'');
        }
        safe.push_str(part);
    }
    safe
}

/// Undoes [`without_formulas`].
pub fn with_formulas(cell: &str) -> Cow<'_, str> {
    if !cell.contains('\'') {
        return Cow::Borrowed(cell);
    }
    let parts = cell.split_inclusive(CELL_ENDS);
    parts
        .map(|part| part.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(part))
        .collect()
}

/// Whether a spreadsheet could run `part`. One that is already guarded counts too, so that a `'` of the
/// user's own is not lost.
pub fn is_formula(part: &str) -> bool {
    part.trim_start_matches(|c: char| c.is_whitespace() || c == '\'' || c == '"')
        .starts_with(['=', '+', '-', '@'])
}

/// The templates' escaper, for text or an attribute's value in XML or HTML. Line ends are kept.
#[derive(Clone, Copy)]
pub struct Markup;

impl askama::filters::Escaper for Markup {
    fn write_escaped_str<W: Write>(&self, mut out: W, text: &str) -> std::fmt::Result {
        out.write_str(&markup(text))
    }
}

/// `text` as [`Markup`] writes it.
pub fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in terminal_lines(text).chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            c => escaped.push(c),
        }
    }
    escaped
}

/// The message of a GitHub workflow command.
pub fn github_message(text: &str) -> String {
    terminal_lines(text).replace('%', "%25").replace('\n', "%0A")
}

/// A property of a GitHub workflow command.
pub fn github_property(text: &str) -> String {
    github_message(text).replace(':', "%3A").replace(',', "%2C")
}

/// Respells, within serialised JSON, what a terminal or a CI log would obey. The value is unchanged.
pub fn json(json: &str) -> Cow<'_, str> {
    let is_plain = json.is_ascii() && memchr::memchr2(b'#', 0x7f, json.as_bytes()).is_none();
    if is_plain {
        return Cow::Borrowed(json);
    }
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        // Outside strings, JSON has no such character but the line ends of its layout.
        if (is_obeyed(c) && c != '\n') || (c == '[' && safe.ends_with("##")) {
            let _ = write!(safe, "\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

/// `value` as one line of [`json`].
pub fn to_json(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string(value).expect("our types have only string keys");
    match json(&text) {
        Cow::Borrowed(_) => text,
        Cow::Owned(safe) => safe,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_and_control_sequences_are_defused() {
        assert_eq!(terminal("\x1b[2J ###[x]"), "\\u{1b}[2J ###\\[x]");
        assert_eq!(terminal_lines("a\n \t::error::b"), "a\n  \\::error::b");
        assert_eq!(csv_cell(" =1+1"), "' =1+1");
        assert_eq!(csv_cell("x;=1+1;y"), "x;'=1+1;y");
        for cell in ["'=1", "a;'-b\n- c", "it's; fine"] {
            assert_eq!(with_formulas(&without_formulas(cell)), cell);
        }
        assert_eq!(markup("<a b='\0'>&"), "&lt;a b=&#39;\\u{0}&#39;&gt;&amp;");
        assert_eq!(github_property("a,b:5%\nc"), "a%2Cb%3A5%25%0Ac");
    }

    #[test]
    fn escaped_json_has_the_same_value() {
        let hostile = "##[group]\u{9b}\u{7f}\u{202e}é";
        let written = to_json(&hostile);
        assert_eq!(written, r###""##\u005bgroup]\u009b\u007f\u202eé""###);
        assert_eq!(serde_json::from_str::<String>(&written).unwrap(), hostile);
    }
}
