//! Tells when two programs are the same but for their comments, spacing and names.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::FoundProgram;
use super::paths::Quoting;
use crate::text::pattern;

impl FoundProgram {
    /// A number that only such programs share, or `None` for one without a source.
    pub fn fingerprint(&self) -> Option<u64> {
        let quoting = self.language.quoting;
        let mut prints: Vec<u64> =
            self.sources().map(|source| fingerprint(&source.as_written, quoting)).collect();
        prints.sort_unstable();
        let mut hasher = DefaultHasher::new();
        prints.hash(&mut hasher);
        (!self.entry.as_written.is_empty()).then(|| hasher.finish())
    }
}

/// Each name stands as the number of names that came before its first use.
fn fingerprint(text: &str, quoting: Quoting) -> u64 {
    let (mut hasher, mut names, mut from) = (DefaultHasher::new(), HashMap::new(), 0);
    let mut add_code = |code: &str, hasher: &mut DefaultHasher| {
        for token in pattern!(r"\w+|\S").find_iter(code).map(|token| token.as_str()) {
            let next = names.len();
            match token.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                true => names.entry(token.to_owned()).or_insert(next).hash(hasher),
                false => token.hash(hasher),
            }
        }
    };
    for token in quoting.tokens().captures_iter(text) {
        let whole = token.get_match();
        // The `f` of Python's `f"…"` is no name.
        add_code(&pattern!(r"(?-u:\b)[fF]$").replace(&text[from..whole.start()], ""), &mut hasher);
        from = whole.end();
        let starts_a_line = text[..whole.start()].trim_end_matches([' ', '\t']).ends_with('\n')
            || whole.start() == 0;
        let is_long_string = pattern!(r#"^("{3}|'{3})"#).is_match(whole.as_str());
        match token.iter().skip(1).flatten().next() {
            // What stands in braces may be names.
            Some(string) => {
                pattern!(r"\{[^{}]*\}").replace_all(string.as_str(), "{}").hash(&mut hasher)
            }
            None if quoting == Quoting::C && whole.as_str().starts_with('\'') => {
                whole.as_str().hash(&mut hasher)
            }
            None if quoting != Quoting::Basic && is_long_string && !starts_a_line => {
                whole.as_str().hash(&mut hasher)
            }
            None => {}
        }
    }
    add_code(&text[from..], &mut hasher);
    hasher.finish()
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
