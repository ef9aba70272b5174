//! Every fixture of every game, as other people's programs would have saved it.

use scoresheet::{Options, check};

use crate::common::project;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
}

/// What must not depend on how a file was saved.
fn essence(bytes: &[u8]) -> Vec<String> {
    let essence = |verdict: &scoresheet::Verdict| {
        let errors = verdict
            .diagnostics()
            .iter()
            .filter(|found| found.severity() == scoresheet::Severity::Error);
        let errors: Vec<_> = errors.map(|error| error.code()).collect();
        format!(
            "{:?} {:?} {} {:?} {errors:?}",
            verdict.game(),
            verdict.format(),
            verdict.plies(),
            verdict.position()
        )
    };
    check(bytes, &Options::new()).iter().map(essence).collect()
}

#[test]
fn no_everyday_form_changes_a_verdict() {
    let files = walkdir::WalkDir::new(project("fixtures"))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let mut failures = Vec::new();
    for file in files {
        let text = std::fs::read_to_string(file.path()).unwrap().replace("\r\n", "\n");
        let first = check(text.as_bytes(), &Options::new()).remove(0);
        let mut forms: Vec<(&str, Vec<u8>)> = vec![
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("no final line end", text.trim_end_matches('\n').into()),
            ("blank lines at the end", format!("{text}\n\n\n").into()),
            ("byte-order mark", format!("\u{feff}{text}").into()),
            ("UTF-16LE", utf16(&text, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&text, u16::to_be_bytes)),
            ("title", format!("Homework, week 3\n{text}").into()),
            ("Windows-1252 title", [b"Zo\xeb\x92s game\r\n", text.as_bytes()].concat()),
        ];
        for date in ["2024-03-05", "05/03/2024 14:30", "5/3/24", "05.03.2024", "05-03-2024"] {
            forms.push((date, format!("{date}\n{text}").into()));
        }
        // What is typed into Dame's skeleton counts as typed, and spaces can be the cells of a drawn board.
        let is_typed = (first.game(), first.format()) == (Some("dame"), Some("keys"));
        let is_drawn = first.format() == Some("grid") && first.game() != Some("dame");
        if !is_typed && !is_drawn {
            forms.push(("blank lines", format!("\n{}", text.replace('\n', "\n\n")).into()));
            forms.push(("spaces and tabs", format!("  {}", text.replace('\n', " \t\n  ")).into()));
            forms.push(("non-breaking spaces", text.replace(' ', "\u{a0}").into()));
        }
        for (name, form) in forms {
            if essence(&form) != essence(text.as_bytes()) {
                failures.push(format!(
                    "{}, {name}: {:?}",
                    file.path().display(),
                    check(&form, &Options::new())
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_fixtures_in_bad_folders_are_the_invalid_ones() {
    let report = crate::common::run(&["check", &project("fixtures"), "--format", "json"]).json();
    assert_eq!(report["summary"]["skipped"], 0);
    for record in report["records"].as_array().unwrap() {
        let is_bad = std::path::Path::new(record["path"].as_str().unwrap())
            .parent()
            .unwrap()
            .ends_with("bad");
        // A faulty file may have sound records too.
        assert!(record["valid"] == true || is_bad, "{record}");
        let mut same_file = report["records"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|other| other["path"] == record["path"]);
        assert_eq!(same_file.any(|other| other["valid"] == false), is_bad, "{record}");
    }
}
