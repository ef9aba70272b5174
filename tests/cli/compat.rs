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
        .run(&[
            "grade",
            &project("tests/compat/1/assignment.toml"),
            "win.txt",
            "--sandbox=off",
            "--format=json",
        ])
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

/// A folder of our own with the samples under `tests/compat/{name}`.
fn copy_of(name: &str) -> Scratch {
    let (folder, samples) = (Scratch::new(), project(&format!("tests/compat/{name}")));
    for entry in walkdir::WalkDir::new(&samples).into_iter().flatten() {
        if let Ok(bytes) = std::fs::read(entry.path()) {
            let name = entry.path().strip_prefix(&samples).unwrap();
            folder.write(name.to_str().unwrap(), bytes);
        }
    }
    folder
}

fn students(folder: &Scratch) -> Vec<Value> {
    let report: Value = serde_json::from_str(&folder.read("marked/marks.json")).unwrap();
    report["submissions"].as_array().unwrap().clone()
}

/// Asserts that `new` has every field of `old`, with the same value.
#[track_caller]
fn assert_has_all_of(new: &Value, old: &Value) {
    match old {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, old)| assert_has_all_of(&new[key], old))
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().unwrap().len(), items.len(), "{new}");
            items.iter().enumerate().for_each(|(at, old)| assert_has_all_of(&new[at], old));
        }
        _ => assert_eq!(new, old),
    }
}

#[test]
fn a_folder_that_has_only_its_reports_takes_late_work_and_corrections() {
    let folder = copy_of("class");
    let (old, page) = (students(&folder), folder.read("marked/students/Bo/feedback.html"));
    folder.write("Zed/other.txt", "a9 3 0");
    let grade = || folder.run(&["grade", "games.toml", "Zed", "--out-dir", "marked"]);
    assert_eq!(grade().code, 1);
    let mut new = students(&folder);
    assert_eq!(new.remove(2)["name"], "Zed");
    assert_has_all_of(&new.into(), &old.into());
    assert_eq!(folder.read("marked/students/Bo/feedback.html"), page);

    folder.write("marked/teacher.csv", "student,exercise,mark,comment\nBo,,2,So close");
    grade();
    let (bo, page) = (&students(&folder)[1], folder.read("marked/students/Bo/feedback.html"));
    assert_eq!([&bo["score"], &bo["auto_score"]], [2, 1]);
    assert!(["2/4", "So close", "b9 cannot move"].iter().all(|it| page.contains(it)), "{page}");
}

#[test]
fn a_folder_that_remembers_takes_late_work() {
    let folder = copy_of("week");
    let old = students(&folder);
    // The records must be enough, without the report that could stand in for them.
    std::fs::remove_file(folder.path("marked/marks.json")).unwrap();
    folder.run(&["grade", "games.toml", "--class", "late", "--out-dir", "marked"]);
    let new = students(&folder);
    assert_has_all_of(&new[..2].into(), &old[..2].into());
    assert_eq!(new[2]["checks"][0]["points"], 3);
    assert!(folder.read("marked/upload.csv").contains("\nParticipant 2,Bo,6.25,10.00\n"));
    assert!(folder.read("marked/students/Bo/feedback.html").contains("as far as it is legal"));
}

#[test]
fn the_assignments_with_a_model_still_open() {
    for name in ["task.toml", "printed.toml"] {
        let sheet = copy_of("model").run(&["grade", name, "--sheet"]).ok();
        assert!(sheet.contains("When `4`, `clear`"), "{sheet}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_assignments_with_a_model_still_mark() {
    for name in ["task.toml", "printed.toml"] {
        let arguments = ["grade", name, "model.py", "starter.py", "--sandbox=off", "--format=json"];
        let report = copy_of("model").run(&arguments).json();
        assert_eq!([0, 1].map(|at| report["submissions"][at]["score"].clone()), [2, 0]);
    }
}

#[test]
fn a_marked_class_is_marked_again_in_its_old_folder() {
    let folder = copy_of("class");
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
