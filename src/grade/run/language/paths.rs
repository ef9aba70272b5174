//! Points the paths in a source's string literals at the folder in which the program runs.
//!
//! Students name their saves by where they lie at school. A literal that is such a path keeps only
//! its file's name, and one that is a folder becomes the current one.

use std::borrow::Cow;
use std::collections::BTreeSet;

use regex::Regex;

use crate::text::pattern;

/// How a language writes strings and comments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    C,
    Python,
    Basic,
    Pascal,
}

impl Quoting {
    /// Matches a literal, whose text is the one group that takes part, or else what may hide one.
    pub fn tokens(self) -> &'static Regex {
        match self {
            Self::C => pattern!(
                r#"//.*|/\*(?s:.*?)\*/|#include.*|'(?:\\.|[^'\\\n])*'|"""(?s:.*?)"""|@\$?"((?:[^"]|"")*)"|"((?:\\.|[^"\\\n])*)""#
            ),
            Self::Python => pattern!(
                r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|(?:[rR][fF]?)?(?:"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)')"#
            ),
            Self::Basic => pattern!(r#"'.*|"((?:[^"\n]|"")*)""#),
            Self::Pascal => pattern!(r"//.*|\{[^}]*\}|\(\*(?s:.*?)\*\)|'((?:[^'\n]|'')*)'"),
        }
    }

    /// A source without its comments and literals.
    pub fn code(self, text: &str) -> Cow<'_, str> {
        self.tokens().replace_all(text, " ")
    }

    /// The literals in `text` that could be paths.
    fn literals(self, text: &str) -> impl Iterator<Item = Literal> {
        self.tokens().captures_iter(text).filter_map(move |token| {
            let inside = token.iter().skip(1).flatten().next()?;
            let is_raw =
                matches!(self, Self::Basic | Self::Pascal) || token[0].starts_with(['@', 'r', 'R']);
            let written = inside.as_str();
            let value = if is_raw { written.to_owned() } else { unescaped(written)? };
            Some(Literal { value, range: inside.range() })
        })
    }
}

/// The value of a literal, unless it has an escape that no path would have.
fn unescaped(written: &str) -> Option<String> {
    let escape = pattern!(r#"\\[abfnrtvxuU0-7'"]"#);
    if written.split(r"\\").any(|part| escape.is_match(part)) {
        return None;
    }
    Some(written.replace(r"\\", r"\"))
}

struct Literal {
    value: String,
    /// Where it is in the source, without its quotes.
    range: std::ops::Range<usize>,
}

/// `text` with every path of another machine's made local.
pub fn localise(text: &str, quoting: Quoting) -> String {
    let has_foreign = quoting.literals(text).any(|it| is_foreign(&it.value));
    let (mut adjusted, mut copied) = (String::new(), 0);
    for Literal { value, range } in quoting.literals(text) {
        if let Some(local) = local_path(&value, &text[range.end + 1..], has_foreign) {
            adjusted.extend([&text[copied..range.start], &local]);
            copied = range.end;
        }
    }
    adjusted + &text[copied..]
}

/// Whether a path starts at a drive, a server, somebody's home or the folder above.
fn is_foreign(path: &str) -> bool {
    pattern!(
        r"^([A-Za-z]:[\\/]|(\\\\|//)[[:word:]][[:word:].$-]+[\\/]|/(Users|home|Volumes)/|\.\.[\\/])"
    )
    .is_match(path)
}

/// What replaces the literal `path`, which has `rest` of the source after it.
fn local_path(path: &str, rest: &str, has_foreign: bool) -> Option<String> {
    let (folder, last) = path.rsplit_once(['\\', '/'])?;
    let is_joined = pattern!(r"^\s*[+&]").is_match(rest);
    if is_foreign(path) {
        let separator = pattern!(r#"(?i-u)^\s*[+&]\s*([@$rf]*["'][\\/]|[\w.]*(sep|delim|slash))"#);
        // In `"N:\game" + number`, the last part is the start of a file's name.
        let is_file = last.contains(['{', '%'])
            || pattern!(r"\.[[:alpha:]]{2,4}$").is_match(last)
            || (is_joined && !separator.is_match(rest));
        return Some(match last {
            "" => "./".into(),
            _ if is_file => last.into(),
            _ => ".".into(),
        });
    }
    // Strict, since a pattern or a drawing has backslashes too.
    let windows = pattern!(
        r"^(\.|[[:word:]][[:word:] -]+|\{[[:word:].()]*\}|%s)?(\\(\.\.|[[:word:]][[:word:] -]+))*\\(([[:word:] -]{2,}|\{[[:word:]]*\}|%s)\.[[:alpha:]]{3}|\{[[:word:]]*\}|%s)?$"
    );
    if !windows.is_match(path) || (last.is_empty() && !is_joined && !has_foreign) {
        return None;
    }
    // What the program puts in front is a folder, which is local by now.
    let start = folder.split('\\').next().unwrap_or_default();
    let is_kept = start.is_empty() || start.starts_with(['{', '%']);
    Some(format!("{}/{last}", if is_kept { start } else { "." }))
}

/// The ways in which a program may spell a file's name, since Windows and macOS ignore letter case.
#[derive(Default)]
pub struct Spellings {
    /// Literals that could be a name, its start or its end.
    parts: BTreeSet<String>,
    makes_capitals: bool,
}

impl Spellings {
    pub fn add_source(&mut self, text: &str, quoting: Quoting) {
        self.makes_capitals |= pattern!(r"(?i-u)toupper|uppercase|ucase").is_match(text);
        for Literal { value, .. } in quoting.literals(text) {
            let name = value.rsplit('/').next().unwrap_or_default();
            let parts = name.split(['{', '}', '%']).filter(|part| part.len() > 2);
            self.parts.extend(parts.map(str::to_owned));
        }
    }

    /// Those spellings of `name` that stand whole in the source.
    pub fn written_for(&self, name: &str) -> impl Iterator<Item = &String> {
        self.parts.iter().filter(move |part| part.eq_ignore_ascii_case(name))
    }

    /// The spellings of `name` other than its own.
    pub fn of(&self, name: &str) -> BTreeSet<String> {
        let mut all = BTreeSet::new();
        if name.contains('/') {
            return all;
        }
        if self.makes_capitals {
            all.insert(name.to_ascii_uppercase());
        }
        for part in &self.parts {
            if let Some((start, end)) = name.split_at_checked(part.len())
                && start.eq_ignore_ascii_case(part)
            {
                all.insert(format!("{part}{end}"));
            }
            if let Some((start, end)) = name.split_at_checked(name.len().saturating_sub(part.len()))
                && end.eq_ignore_ascii_case(part)
            {
                all.insert(format!("{start}{part}"));
            }
        }
        all.remove(name);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::Quoting::{Basic, C, Pascal, Python};
    use super::*;

    #[test]
    fn school_paths_become_local() {
        for (quoting, source, local) in [
            (C, r#"@"N:\new\game1.txt""#, r#"@"game1.txt""#),
            (C, r#""N:\\Year 12\\" + name"#, r#""./" + name"#),
            (C, r#""N:\\Dame" + "\\" + name"#, r#""." + "/" + name"#),
            (C, r#""N:\\Dame" + File.separator"#, r#""." + File.separator"#),
            (C, r#""N:\\Dame\\game" + n"#, r#""game" + n"#),
            (C, r#"$@"\\files\ada$\{name}""#, r#"$@"{name}""#),
            (C, r#"$"{folder}\\{name}.txt""#, r#"$"{folder}/{name}.txt""#),
            (C, r#"'"', "..\\..\\game1.txt""#, r#"'"', "game1.txt""#),
            (C, r#""Saves\\" + name"#, r#""./" + name"#),
            (Python, r"chdir('/Users/a/j.smith')", "chdir('.')"),
            (Python, r"'N:\Computing\game1.txt'", "'game1.txt'"),
            (Python, r"r'N:\new\test.txt' # it's", "r'test.txt' # it's"),
            (Basic, r#"Here & "\game1.txt""#, r#"Here & "/game1.txt""#),
            (Pascal, r"{ it's } 'H:\' + Name", "{ it's } './' + Name"),
        ] {
            assert_eq!(localise(source, quoting), local);
        }
    }

    #[test]
    fn prompts_patterns_and_drawings_stay() {
        let source =
            r#""A:\n" "Y/N" "Y\\N" "\\.txt" "game\\d.txt" "\\d" "/ \\" + "\\", "data/rules.txt""#;
        assert_eq!(localise(source, C), source);
    }

    #[test]
    fn names_are_spelled_as_the_source_does() {
        let mut spellings = Spellings::default();
        spellings.add_source(r#""./Game1.txt" "Game" + n + ".TXT" "over""#, C);
        assert_eq!(Vec::from_iter(spellings.of("game2.txt")), ["Game2.txt", "game2.TXT"]);
    }
}
