//! Files as a release wrote them, which every later release must read in the same way.

use serde_json::Value;

use crate::common::{Run, Scratch, project};

#[test]
fn the_samples_of_format_version_1_read_as_they_did() {
    let mut command = Scratch::new().command(&["check", ".", "--format", "jsonl"]);
    let verdicts = Run::of(command.current_dir(project("tests/compat/1")), "").json_lines();
    let recorded = std::fs::read_to_string(project("tests/compat/1.jsonl")).unwrap();
    assert_eq!(verdicts.len(), recorded.lines().count());
    for (verdict, line) in verdicts.iter().zip(recorded.lines()) {
        let recorded: Value = serde_json::from_str(line).unwrap();
        for (field, value) in
            recorded.as_object().unwrap().iter().filter(|(field, _)| *field != "path")
        {
            assert_eq!(&verdict[field], value, "{field} of {}", recorded["path"]);
        }
    }
}

#[test]
fn the_assignments_of_format_version_1_still_open() {
    let folder = Scratch::new();
    folder.write("win.txt", super::fixture("dame/transcript.txt"));
    let report = folder
        .run(&["grade", &project("tests/compat/1/assignment.toml"), "win.txt", "--format", "json"])
        .json();
    let checks = report["submissions"][0]["checks"].as_array().unwrap();
    assert_eq!(
        checks.iter().map(|check| check["status"].as_str().unwrap()).collect::<Vec<_>>(),
        ["missing", "missing", "passed"]
    );
}

#[test]
fn the_assignments_with_dialogues_still_open() {
    for name in ["tictactoe", "gomoku"] {
        let path = project(&format!("tests/compat/dialogues/{name}.toml"));
        let sheet = Scratch::new().run(&["grade", &path, "--sheet"]).ok();
        assert!(sheet.contains("A full line wins"), "{sheet}");
    }
}

#[test]
fn the_samples_with_notes_read_as_they_did() {
    let mut command = Scratch::new().command(&["convert", ".", "--to", "json"]);
    let records = Run::of(command.current_dir(project("tests/compat/notes")), "").json();
    let recorded = std::fs::read_to_string(project("tests/compat/notes.jsonl")).unwrap();
    assert_eq!(records.as_array().unwrap().len(), recorded.lines().count());
    for (number, line) in recorded.lines().enumerate() {
        let recorded: Value = serde_json::from_str(line).unwrap();
        for (field, value) in recorded.as_object().unwrap() {
            assert_eq!(&records[number][field], value, "{field} of {line}");
        }
    }
}

#[test]
fn a_marked_class_is_marked_again_in_its_old_folder() {
    let (folder, samples) = (Scratch::new(), project("tests/compat/class"));
    for entry in walkdir::WalkDir::new(&samples).into_iter().flatten() {
        if let Ok(bytes) = std::fs::read(entry.path()) {
            let name = entry.path().strip_prefix(&samples).unwrap();
            folder.write(name.to_str().unwrap(), bytes);
        }
    }
    let marks = || {
        let report: Value = serde_json::from_str(&folder.read("marked/marks.json")).unwrap();
        let students = report["submissions"].as_array().unwrap().iter();
        let fields = ["name", "score", "max_score", "roster"];
        let gradebook = folder.read("marked/marks.csv");
        let headings = gradebook.lines().next().unwrap().split(',');
        (
            Vec::from_iter(students.map(|it| fields.map(|field| it[field].clone()))),
            Vec::from_iter(headings.map(str::to_owned)),
        )
    };
    let (old_marks, old_headings) = marks();
    let command = "grade games.toml --class handins --roster roster.csv --out-dir marked";
    let run = folder.run(&Vec::from_iter(command.split(' ')));
    assert_eq!(run.code, 1, "{}", run.stderr);
    let (new_marks, new_headings) = marks();
    assert_eq!(new_marks, old_marks);
    assert!(old_headings.iter().all(|it| new_headings.contains(it)));

    let sheet = folder.run(&["grade", "exercise.toml", "--sheet"]).ok();
    assert!(sheet.contains("takes a piece"), "{sheet}");
}
