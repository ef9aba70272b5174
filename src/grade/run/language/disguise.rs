//! Finds sources that were handed in as text files or notebooks, since platforms refuse some endings.

use regex::Regex;
use serde::Deserialize;

use super::{LANGUAGES, Language, is_source};
use crate::text;

/// A file's name without its ending, or without both of those in `dame.py.txt` and `dame.tar.gz`.
pub fn stem(name: &str) -> &str {
    let inner = Some(text::without_txt(name)).filter(|inner| is_source(inner));
    let name =
        inner.or(name.strip_suffix(".gz").filter(|tar| tar.ends_with(".tar"))).unwrap_or(name);
    let parts =
        name.rsplit_once('.').filter(|(stem, ending)| !stem.is_empty() && !ending.contains(' '));
    parts.map_or(name, |(stem, _)| stem)
}

/// The language, name and text of the source that the file `name` holds, whatever it is called.
pub fn source(
    name: &str,
    read: impl FnOnce() -> Option<String>,
) -> Option<(&'static Language, String, String)> {
    let inner = text::without_txt(name);
    if let Some(language) = LANGUAGES.iter().find(|language| language.claims(inner)) {
        return Some((language, inner.to_owned(), read()?));
    }
    let ending = name.rsplit('/').next()?.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    let (language, text) = match ending.as_deref() {
        Some("ipynb") => {
            (LANGUAGES.iter().find(|language| language.claims(".py"))?, notebook(&read()?)?)
        }
        // A script without an ending runs as it is.
        Some("txt") | None => {
            let text = read().filter(|text| {
                (ending.is_some() || !text.starts_with("#!")) && !text.contains('\0')
            })?;
            let has_signature = |language: &&Language| {
                Regex::new(language.signature).is_ok_and(|signature| signature.is_match(&text))
            };
            // Saves have no letters, and are many.
            let mut languages =
                LANGUAGES.iter().filter(|_| text.contains('(') || text.contains(';'));
            (languages.find(has_signature)?, text)
        }
        _ => return None,
    };
    Some((language, format!("{name}.{}", language.extensions[0]), text))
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
    let is_code = |cell: &String| !text::pattern!(r"^%%writefile .*\.txt").is_match(cell);
    let code = cells.filter(is_code).collect::<Vec<_>>().join("\n");
    let code = text::pattern!(r"(?m)^[%!].*").replace_all(&code, "");
    (!code.trim().is_empty()).then(|| code.into_owned() + "\n")
}
