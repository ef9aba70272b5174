//! Finds sources that were handed in as text files or notebooks, since platforms refuse some endings.

use regex::Regex;

use super::notebook::Notebook;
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

impl Undisguised {
    /// `None` unless the ending of `name` is that of a language.
    fn named(name: &str, text: &str) -> Option<Self> {
        let language = Language::of_file(name)?;
        Some(Self { language, name: name.to_owned(), text: text.to_owned() })
    }
}

/// Whether the file `name` is worth reading for [`sources`].
pub fn may_hold_a_source(name: &str) -> bool {
    is_source(text::without_txt(name))
        || matches!(ending(name).as_deref(), None | Some("txt" | "ipynb"))
}

/// The sources that the file `name` holds, whatever it is called. Only a notebook holds several.
pub fn sources(name: &str, text: String) -> Vec<Undisguised> {
    if let Some(source) = Undisguised::named(text::without_txt(name), &text) {
        return vec![source];
    }
    match ending(name).as_deref() {
        Some("ipynb") => sources_in_notebook(name, &text),
        // A script without an ending runs as it is.
        None if text.starts_with("#!") => Vec::new(),
        Some("txt") | None => {
            let Some(language) = language_of_text(&text) else {
                return Vec::new();
            };
            vec![Undisguised { language, name: format!("{name}.{}", language.extensions[0]), text }]
        }
        Some(_) => Vec::new(),
    }
}

/// A notebook's own code, and the sources that its cells write beside it.
fn sources_in_notebook(name: &str, json: &str) -> Vec<Undisguised> {
    let Some(Notebook { code, files }) = Notebook::read(json) else {
        return Vec::new();
    };
    let mut sources = Vec::new();
    if !code.trim().is_empty() {
        sources.extend(Undisguised::named(&format!("{name}.py"), &code));
    }
    let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
    for (file, text) in files {
        sources.extend(Undisguised::named(&format!("{folder}{file}"), &text));
    }
    sources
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
