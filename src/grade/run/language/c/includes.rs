//! Spells each `#include` as Linux needs it. Windows takes any letter case, and backslashes.

use std::io;
use std::path::Path;

use regex::bytes::{Captures, Regex};

use crate::grade::run::language::is_source;
use crate::grade::run::submission::stage;
use crate::text::is_among;

const HEADER_ENDINGS: &[&str] = &["h", "hh", "hpp", "hxx"];

/// Mends the sources and headers in `folder`. Headers are not decoded, so this works on bytes.
pub fn respell(folder: &Path) -> io::Result<()> {
    let include = Regex::new(r#"(?m)^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]"#)
        .expect("the pattern is valid");
    let files = stage::list(folder);
    for file in files.iter().filter(|file| is_source(file) || is_a_header(file)) {
        let text = std::fs::read(folder.join(file))?;
        let mended = include.replace_all(&text, |line: &Captures<'_>| {
            let (name, is_quoted) = (String::from_utf8_lossy(&line[3]), &line[2] == b"\"");
            match respelt(&name, is_quoted, file, &files) {
                Some(name) => [&line[1], name.as_bytes()].concat(),
                None => line[0].to_vec(),
            }
        });
        if *mended != *text {
            stage::write(&folder.join(file), mended)?;
        }
    }
    Ok(())
}

fn is_a_header(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, ending)| is_among(ending, HEADER_ENDINGS))
}

/// What `includer` should have for `name`, with its quotes or brackets, if that is something else.
fn respelt(name: &str, is_quoted: bool, includer: &str, files: &[String]) -> Option<String> {
    let slashed = name.replace('\\', "/");
    if is_quoted
        && let Some(wanted) = path_from(includer, &slashed)
        && let Some(file) = files.iter().find(|file| file.eq_ignore_ascii_case(&wanted))
    {
        if files.contains(&wanted) {
            return Some(format!("\"{slashed}\""));
        }
        return Some(format!("\"{}{file}\"", "../".repeat(includer.matches('/').count())));
    }
    // The system's headers are in small letters, unless they are in a library's own folder.
    let is_the_students = files.iter().any(|file| file.rsplit('/').next() == Some(name));
    if is_the_students || name.contains('/') || name == slashed.to_lowercase() {
        return None;
    }
    Some(format!("<{}>", slashed.to_lowercase()))
}

/// The path from the top of the submission, unless `relative` leads out of it.
fn path_from(includer: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::from_iter(includer.split('/'));
    parts.pop();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::respelt;

    #[test]
    fn a_header_is_found_as_windows_would_find_it() {
        let files = ["inc/board.h", "src/Rules.h", "src/main.c"].map(String::from);
        for (name, is_quoted, right) in [
            (r"..\inc\board.h", true, Some(r#""../inc/board.h""#)),
            ("rules.H", true, Some(r#""../src/Rules.h""#)),
            ("Windows.h", false, Some("<windows.h>")),
            (r"sys\Time.h", false, Some("<sys/time.h>")),
            ("Rules.h", false, None),
            ("GL/glut.h", false, None),
            ("../../inc/Board.h", true, None),
        ] {
            assert_eq!(respelt(name, is_quoted, "src/main.c", &files).as_deref(), right, "{name}");
        }
    }
}
