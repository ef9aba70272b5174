//! Reads a source as tokens, so that programs can be compared without their comments, spacing and names.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::paths::Quoting;
use super::{FoundProgram, Language};
use crate::text::{self, pattern};

/// A word, number, sign or literal of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// For a string, what stands between its quotes.
    pub text: &'a str,
    /// The line on which it begins, from 0.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    /// A string or a character.
    Literal,
    /// A number or a sign.
    Other,
}

/// The tokens of a source, in the language that the ending of its `name` stands for.
pub fn tokens<'a>(name: &str, source: &'a str) -> Vec<Token<'a>> {
    tokens_in(source, Language::of_file(name).map_or(Quoting::Python, |language| language.quoting))
}

fn tokens_in(source: &str, quoting: Quoting) -> Vec<Token<'_>> {
    let (mut found, mut from) = (Vec::new(), 0);
    for token in quoting.tokens().captures_iter(source) {
        let whole = token.get_match();
        // The `f` of Python's `f"…"` is no name.
        let code = &source[from..whole.start()];
        found.extend(code_tokens(pattern!(r"(?-u:\b)[fF]$").split(code).next().unwrap_or(code)));
        from = whole.end();
        if let Some(string) = token.iter().skip(1).flatten().next() {
            found.push((TokenKind::Literal, string.as_str()));
        } else if !is_a_comment(whole.as_str(), &source[..whole.start()], quoting) {
            found.push((TokenKind::Literal, whole.as_str()));
        }
    }
    found.extend(code_tokens(&source[from..]));

    let (mut tokens, mut line, mut counted) = (Vec::new(), 0, 0);
    for (kind, text) in found {
        let at = text::offset_in(source, text).unwrap_or(counted);
        line += source[counted..at].matches('\n').count();
        counted = at;
        tokens.push(Token { kind, text, line });
    }
    tokens
}

fn code_tokens(code: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    pattern!(r"\w+|\S").find_iter(code).map(|token| {
        let is_a_word = token.as_str().starts_with(|c: char| c.is_alphabetic() || c == '_');
        (if is_a_word { TokenKind::Word } else { TokenKind::Other }, token.as_str())
    })
}

impl FoundProgram {
    /// A number that programs share only if they are the same but for their comments, spacing and
    /// names. `None` for one without a source.
    pub fn fingerprint(&self) -> Option<u64> {
        if self.entry.as_written.is_empty() {
            return None;
        }
        let quoting = self.language.quoting;
        let mut prints: Vec<u64> = self.texts().map(|text| fingerprint(text, quoting)).collect();
        prints.sort_unstable();
        let mut hasher = DefaultHasher::new();
        prints.hash(&mut hasher);
        Some(hasher.finish())
    }
}

/// The hash of a source, in which each name stands as the number of names before its first use.
fn fingerprint(source: &str, quoting: Quoting) -> u64 {
    let (mut hasher, mut names) = (DefaultHasher::new(), HashMap::new());
    for Token { kind, text, .. } in tokens_in(source, quoting) {
        let next = names.len();
        match kind {
            TokenKind::Word => names.entry(text).or_insert(next).hash(&mut hasher),
            // What stands in braces may be names.
            TokenKind::Literal => pattern!(r"\{[^{}]*\}").replace_all(text, "{}").hash(&mut hasher),
            TokenKind::Other => text.hash(&mut hasher),
        }
    }
    hasher.finish()
}

/// Whether a `token` that is no ordinary string is a comment, given the source `before` it. The
/// others are characters and long strings, though a long string that begins a line is a docstring.
fn is_a_comment(token: &str, before: &str, quoting: Quoting) -> bool {
    if quoting == Quoting::C && token.starts_with('\'') {
        return false;
    }
    let is_a_long_string = quoting != Quoting::Basic && pattern!(r#"^("{3}|'{3})"#).is_match(token);
    let begins_a_line = before.is_empty() || before.trim_end_matches([' ', '\t']).ends_with('\n');
    !is_a_long_string || begins_a_line
}

#[cfg(test)]
mod tests {
    use super::{Quoting, fingerprint};

    #[test]
    fn only_comments_spacing_and_names_are_overlooked() {
        let print = |text| fingerprint(text, Quoting::Python);
        let first = print("def f(a, b):\n  return f'{a}' + 'x' * b or 1");
        let same = "# mine\ndef go(one,two):\n\t\"\"\"Goes.\"\"\"\n\n\treturn f\"{one}\"+\"x\"*two or 1 # so";
        assert_eq!(first, print(same));
        for other in [
            "def f(a, b):\n  return f'{a}' + 'y' * b or 1",
            "def f(a, b):\n  return f'{a}' + 'x' * a or 1",
            "def f(a, b):\n  return f'{a}' + 'x' * b or 2",
        ] {
            assert_ne!(first, print(other));
        }
    }
}
