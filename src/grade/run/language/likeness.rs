//! Tells when two programs are the same but for their comments, spacing and names.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::FoundProgram;
use super::paths::Quoting;
use crate::text::pattern;

impl FoundProgram {
    /// A number that only such programs share, or `None` for one without a source.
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

fn fingerprint(text: &str, quoting: Quoting) -> u64 {
    let (mut digest, mut from) = (Digest::default(), 0);
    for token in quoting.tokens().captures_iter(text) {
        let whole = token.get_match();
        // The `f` of Python's `f"…"` is no name.
        digest.add_code(&pattern!(r"(?-u:\b)[fF]$").replace(&text[from..whole.start()], ""));
        from = whole.end();
        if let Some(string) = token.iter().skip(1).flatten().next() {
            // What stands in braces may be names.
            digest.add_text(&pattern!(r"\{[^{}]*\}").replace_all(string.as_str(), "{}"));
        } else if !is_a_comment(whole.as_str(), &text[..whole.start()], quoting) {
            digest.add_text(whole.as_str());
        }
    }
    digest.add_code(&text[from..]);
    digest.hasher.finish()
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

/// The hash of a source, in which each name stands as the number of names before its first use.
#[derive(Default)]
struct Digest {
    hasher: DefaultHasher,
    names: HashMap<String, usize>,
}

impl Digest {
    fn add_code(&mut self, code: &str) {
        for token in pattern!(r"\w+|\S").find_iter(code).map(|token| token.as_str()) {
            if token.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                let next = self.names.len();
                self.names.entry(token.to_owned()).or_insert(next).hash(&mut self.hasher);
            } else {
                self.add_text(token);
            }
        }
    }

    fn add_text(&mut self, text: &str) {
        text.hash(&mut self.hasher);
    }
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
