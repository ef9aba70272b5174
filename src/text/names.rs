//! Names for files and columns, made from anybody's text.

use std::collections::HashSet;

use super::{escape, pattern};

/// Well within every file system's limit, and short enough for a path on Windows.
const MAX_NAME_BYTES: usize = 80;

/// `text` as the name of one file or folder, which every system takes as it stands.
pub fn portable(text: &str) -> String {
    let is_barred = |c: char| escape::is_obeyed(c) || r#"/\:*?"<>|"#.contains(c);
    let name = text[..text.floor_char_boundary(MAX_NAME_BYTES)].replace(is_barred, "_");
    // Windows drops dots and spaces from the end, and a dot at the start hides a file.
    let name = name.trim_matches(|c: char| c == '.' || c.is_whitespace());
    let device = pattern!(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)");
    if name.is_empty() || device.is_match(name) { format!("_{name}") } else { name.to_owned() }
}

/// A folder's name for each of `texts`, of which none is `taken` or another's.
pub fn free_folders(texts: &[&str], mut taken: Names) -> Vec<String> {
    // A name that needs no change must not lose its folder to one that does.
    let kept = Vec::from_iter(texts.iter().map(|text| portable(text) == *text && taken.take(text)));
    let mut folders = Vec::new();
    for (&text, is_kept) in texts.iter().zip(kept) {
        folders.push(if is_kept { text.to_owned() } else { taken.unique(&portable(text)) });
    }
    folders
}

/// The names that are in use. Two that differ only in letter case are one.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// Takes `name`, if it is free.
    pub fn take(&mut self, name: &str) -> bool {
        // Going through upper case first unifies letters that have two lower-case forms, such as sigma.
        self.0.insert(name.to_uppercase().to_lowercase())
    }

    /// Takes `name`, or else `name (2)`, `name (3)` and so on.
    pub fn unique(&mut self, name: &str) -> String {
        let (mut unique, mut number) = (name.to_owned(), 1);
        while !self.take(&unique) {
            number += 1;
            unique = format!("{name} ({number})");
        }
        unique
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_becomes_one_plain_name() {
        let cases = [
            ("Zoë O'Neil", "Zoë O'Neil"),
            ("..", "_"),
            ("../a\\b", "_a_b"),
            ("C:x\n\u{202e}", "C_x__"),
            ("Jr. ", "Jr"),
            ("con", "_con"),
            ("LPT1 .txt", "_LPT1 .txt"),
            ("Connie", "Connie"),
        ];
        for (text, name) in cases {
            assert_eq!(portable(text), name);
        }
        assert_eq!(portable(&"€".repeat(300)), "€".repeat(26));
    }

    #[test]
    fn each_text_has_a_folder_of_its_own() {
        let folders =
            free_folders(&["a/b", "a_b", "Ada", "ada", "ada (2)", "..", "."], Names::default());
        assert_eq!(folders, ["a_b (2)", "a_b", "Ada", "ada (3)", "ada (2)", "_", "_ (2)"]);
    }

    #[test]
    fn names_differ_in_more_than_case() {
        let mut names = Names::default();
        let given = ["Ada", "ada (2)", "ADA"].map(|name| names.unique(name));
        assert_eq!(given, ["Ada", "ada (2)", "ADA (3)"]);
    }
}
