//! Turns what is written for the teacher into what a student may read.

use crate::grade::results::report::CheckReport;
use crate::text::pattern;
use crate::text::phrase::capitalised;

/// The message without the hints that only a teacher can use: rule options, flags and keys of assignments.
pub fn for_a_student(check: &CheckReport) -> String {
    let is_technical =
        pattern!(r"\brule( option)? `|`[^`]*(\w=\w|--[a-z]|<FILE>)[^`]*`|\[prompts\]|--answer");
    let Some(finding) = &check.facts.finding else {
        return String::new();
    };
    let mut lines =
        finding.plain_message.as_deref().or(check.message.as_deref()).unwrap_or_default().lines();
    let first = lines.next().into_iter();
    let hints = lines.filter(|line| !is_technical.is_match(line));
    first.chain(hints).collect::<Vec<_>>().join("\n")
}

/// A line of a message as a sentence. The name of a piece, a side or a file keeps its letter case.
pub fn sentence(line: impl AsRef<str>) -> String {
    let line = line.as_ref();
    let stop = if line.ends_with(['.', '?', '!']) { "" } else { "." };
    let starts_with_a_word = pattern!(r"^[a-z]{2,}[,:]? ").is_match(line);
    if starts_with_a_word { capitalised(line) + stop } else { format!("{line}{stop}") }
}

/// `text` with each path of this machine cut down to the file's name.
pub fn without_paths(text: &str, handin: &str) -> String {
    let mut text = text.to_owned();
    // These may hold spaces, at which the pattern stops.
    let known = [Some(handin.into()), Some(std::env::temp_dir()), std::env::home_dir()];
    for path in known.into_iter().flatten().filter(|path| path.components().count() > 1) {
        let short = match path.file_name() {
            Some(name) if path.as_os_str() == handin => name.to_string_lossy(),
            _ => "/~".into(),
        };
        text = text.replace(path.to_string_lossy().trim_end_matches(['/', '\\']), &short);
    }
    let folders = pattern!(r#"(?m)(^|[\s"'`(\[=])(?:[A-Za-z]:)?[/\\](?:[\w.~@+-]+[/\\])+"#);
    folders.replace_all(&text, "$1").into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_are_cut_down_and_boards_are_not() {
        let text = "File \"/usr/lib/python3/random.py\"\nat C:\\Users\\t\\Dame.cs:4 in 9B work/ada.zip\n`8 7 6/5 4 3/2 1 _` (Y/N)";
        assert_eq!(
            super::without_paths(text, "9B work/ada.zip"),
            "File \"random.py\"\nat Dame.cs:4 in ada.zip\n`8 7 6/5 4 3/2 1 _` (Y/N)"
        );
    }
}
