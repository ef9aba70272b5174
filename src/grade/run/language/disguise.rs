//! Finds sources that were handed in as text files or notebooks, since platforms refuse some endings.

use regex::Regex;
use serde::Deserialize;

use super::{LANGUAGES, Language, is_source};
use crate::text;

/// A file's name without its ending, or without both of those in `dame.py.txt` and `dame.tar.gz`.
pub fn stem(name: &str) -> &str {
    let name = match name.strip_suffix(".gz") {
        Some(tar) if tar.ends_with(".tar") => tar,
        _ if is_source(text::without_txt(name)) => text::without_txt(name),
        _ => name,
    };
    match name.rsplit_once('.') {
        Some((stem, ending)) if !stem.is_empty() && !ending.contains(' ') => stem,
        _ => name,
    }
}

/// A source as its compiler wants it.
pub struct Undisguised {
    pub language: &'static Language,
    pub name: String,
    pub text: String,
}

/// Whether the file `name` is worth reading for [`source`].
pub fn may_hold_a_source(name: &str) -> bool {
    is_source(text::without_txt(name))
        || matches!(ending(name).as_deref(), None | Some("txt" | "ipynb"))
}

/// The source that the file `name` holds, whatever it is called.
pub fn source(name: &str, contents: String) -> Option<Undisguised> {
    let inner = text::without_txt(name);
    if let Some(language) = Language::of_file(inner) {
        return Some(Undisguised { language, name: inner.to_owned(), text: contents });
    }
    let (language, text) = match ending(name).as_deref() {
        Some("ipynb") => (Language::of_file(".py")?, notebook(&contents)?),
        // A script without an ending runs as it is.
        None if contents.starts_with("#!") => return None,
        Some("txt") | None => (language_of_text(&contents)?, contents),
        Some(_) => return None,
    };
    Some(Undisguised { language, name: format!("{name}.{}", language.extensions[0]), text })
}

/// The extension of a path, in lower case.
fn ending(path: &str) -> Option<String> {
    let (_, ending) = path.rsplit('/').next()?.rsplit_once('.')?;
    Some(ending.to_lowercase())
}

fn language_of_text(text: &str) -> Option<&'static Language> {
    // Saves have no such punctuation, and are too many to try every signature on.
    if text.contains('\0') || !text.contains(['(', ';']) {
        return None;
    }
    let mut languages = LANGUAGES.iter();
    languages.find(|language| Regex::new(language.signature).is_ok_and(|it| it.is_match(text)))
}

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

/// The code of a Jupyter notebook, if it has any, without the lines that are for Jupyter itself.
fn notebook(json: &str) -> Option<String> {
    let cells = serde_json::from_str::<Notebook>(json).ok()?.cells.into_iter();
    let cells = cells.filter(|cell| cell.cell_type == "code").map(|cell| match cell.source {
        Lines::Joined(text) => text,
        Lines::Apart(lines) => lines.concat(),
    });
    // Such a cell writes a file, as a rule one of the saves.
    let cells = cells.filter(|cell| !text::pattern!(r"^%%writefile .*\.txt").is_match(cell));
    let code = cells.collect::<Vec<_>>().join("\n");
    let code = text::pattern!(r"(?m)^[%!].*").replace_all(&code, "");
    if code.trim().is_empty() { None } else { Some(code.into_owned() + "\n") }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_stem_lacks_every_ending() {
        for name in ["dame", "dame.py", "dame.txt", "dame.py.txt", "dame.tar.gz"] {
            assert_eq!(super::stem(name), "dame");
        }
        assert_eq!(super::stem("A. Lovelace"), "A. Lovelace");
    }
}
