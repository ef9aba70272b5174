//! A class of 30 who have packed their work in every way, as each platform lays it out.

use std::io::Write;

use serde_json::json;

use super::harness::{Desk, Patches, RIGHT_PROGRAM, assert_full_marks, assert_no_mark, zipped};

type Files = Vec<(String, Vec<u8>)>;

/// One student's files, and the one that must be marked in each exercise or else the reason for no mark.
type Case = (Files, Result<[&'static str; 2], &'static str>);

/// A program that does the exercises of [`desk`] that it `prints` the words of.
fn work(prints: &str) -> Vec<u8> {
    RIGHT_PROGRAM
        .replace("    side = load()", &format!("    print('{prints}')\n    side = load()"))
        .into()
}

fn desk() -> Desk {
    let desk = Desk::new();
    for word in ["first", "second"] {
        desk.write(
            &format!("{word}.toml"),
            format!("[[check]]\nmoves = ['a9 3 0']\nexpect = 'did.*{word}'"),
        );
    }
    desk
}

fn tar_gz(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    let mut gz = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gz.write_all(&tar.into_inner().unwrap()).unwrap();
    gz.finish().unwrap()
}

fn files(list: &[(&str, &[u8])]) -> Files {
    list.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect()
}

fn cases() -> Vec<Case> {
    let (done, original) = (&work("did first and second")[..], RIGHT_PROGRAM.as_bytes());
    let (first, second) = (&work("did first")[..], &work("did second")[..]);
    let source = String::from_utf8_lossy(done);
    let notebook = json!({"cells": [
        {"cell_type": "markdown", "source": ["# My work"]},
        {"cell_type": "code", "source": "!pip list\n%time 1"},
        {"cell_type": "code", "source": Vec::from_iter(source.split_inclusive('\n'))},
    ]});
    let utf16: Vec<u8> =
        format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // A zip from an old Windows, whose names are not UTF-8.
    let mut old_zip = zipped(&[("Zo~.py", done)]);
    for at in 0..old_zip.len() {
        if old_zip[at..].starts_with(b"Zo~.py") {
            old_zip[at + 2] = 0x89;
        }
    }
    let mut project: Files = (0..2100)
        .map(|number| (format!("env/Lib/site-packages/{number}.py"), b"input()".to_vec()))
        .collect();
    project.extend(files(&[
        ("env/pyvenv.cfg", b""),
        ("env/Scripts/ask.py", b"input('?')"),
        ("dame.py", done),
    ]));
    let (video, picture) = (vec![0; 2 << 20], &b"\x89PNG\0"[..]);
    let asks = source
        .replace("    side = load()", "    side = input('Password: ')[::-1] == 'nepo' and load()");
    let one = |list: &[(&str, &[u8])], name| (files(list), Ok([name; 2]));
    let none = |list: &[(&str, &[u8])], says| (files(list), Err(says));
    vec![
        one(&[("dame.py", done)], "dame.py"),
        one(
            &[("dame.py", done), ("game1.txt", b"spoilt"), ("notes.txt", b"It works (I think);")],
            "dame.py",
        ),
        one(&[("work.zip", &zipped(&[("dame.py", done)]))], "dame.py"),
        one(
            &[("work.zip", &zipped(&[("My Work/dame.py", done)])), ("report.docx", b"PK\0")],
            "work.zip/My Work/dame.py",
        ),
        one(&[("a.zip", &zipped(&[("b.zip", zipped(&[("dame.py", done)]))]))], "b.zip/dame.py"),
        one(&[("work.tar.gz", &tar_gz(&files(&[("dame.py", done)])))], "dame.py"),
        one(
            &[("work.zip", &zipped(&[("__MACOSX/._dame.py", &b"\0"[..]), ("dame.py", done)]))],
            "dame.py",
        ),
        one(&[("damaged.zip", b"PK"), ("dame.py", done)], "dame.py"),
        one(&[("dame.py.txt", done)], "dame.py.txt"),
        one(&[("dame.txt", done)], "dame.txt"),
        one(&[("dame.txt", &utf16), ("game1.txt", b"0")], "dame.txt"),
        one(&[("dame.pyw", done)], "dame.pyw"),
        one(&[("DAME.PY", done)], "DAME.PY"),
        one(&[("dame.ipynb", notebook.to_string().as_bytes())], "dame.ipynb"),
        one(&[("old.zip", &old_zip)], "Zoë.py"),
        one(&[("project.zip", &zipped(&project))], "dame.py"),
        one(&[("dame.py", done), ("demo.mp4", &video)], "dame.py"),
        one(&[("dame.py", original), ("mine.py", done)], "mine.py"),
        one(&[("dame.py", first), ("dame (1).py", done)], "dame (1).py"),
        one(&[("dame.py", done), ("dame (1).py", b"input(")], "dame.py"),
        one(&[("main.py", original), ("work.py", done)], "work.py"),
        one(&[("dame.py", original), ("dame.py.txt", done)], "dame.py.txt"),
        one(&[("age.py", b"input('Your age: ')"), ("dame.py", done)], "dame.py"),
        one(
            &[
                ("rules.py", original),
                ("start.py", b"from rules import main\nprint('did first and second')\nmain()"),
            ],
            "start.py",
        ),
        (
            files(&[("Q1.py", first), ("Q2.py", second), ("Q3.py", original)]),
            Ok(["Q1.py", "Q2.py"]),
        ),
        none(&[("dame.docx", b"PK\0")], "dame.docx"),
        none(&[("screenshot.png", picture), ("game1.txt", b"0")], "screenshot.png"),
        none(&[("demo.mp4", &video)], "demo.mp4"),
        none(&[("work.zip", b"PK")], "cannot be unpacked"),
        none(&[("dame.py", original), ("mine.py", asks.as_bytes())], "Password"),
    ]
}

fn name(number: usize) -> String {
    let letter = |at: usize| char::from(b'a' + at as u8);
    format!("Zoë Ng{}{}", letter(number / 10), letter(number % 10))
}

/// Grades the class, whose files `lay_out` names, given a student's number and the file's.
fn has_no_false_zero(
    download: &str,
    lay_out: fn(usize, usize, &str) -> String,
    clean_name: fn(usize) -> String,
) {
    let (desk, cases) = (desk(), cases());
    let mut all = Files::new();
    for (student, (files, _)) in cases.iter().enumerate() {
        for (number, (name, bytes)) in files.iter().enumerate() {
            let name = lay_out(student, number, name);
            // An earlier version and a draft, which must not count even where they are better.
            if let Some((task, _)) = name.split_once("Version 10").filter(|_| number == 0) {
                let draft = task.replace("Submitted", "Working");
                all.extend(
                    [format!("{task}Version 9/old.py"), format!("{draft}old.py")]
                        .map(|name| (name, work("did first and second"))),
                );
            }
            all.push((name, bytes.clone()));
        }
    }
    match download.rsplit_once('.') {
        Some((_, "zip")) => _ = desk.write(download, zipped(&all)),
        Some(_) => _ = desk.write(download, tar_gz(&all)),
        None => all
            .iter()
            .for_each(|(name, bytes)| _ = desk.write(&format!("{download}/{name}"), bytes)),
    }
    let graded = desk.grade(&format!("first.toml,second.toml --class {download}"));
    assert_eq!((graded.len(), cases.len()), (30, 30), "{:?}", graded.keys());
    for (student, (_, wanted)) in cases.iter().enumerate() {
        let submission = &graded[&clean_name(student)];
        match wanted {
            Err(says) => assert_no_mark(submission, says),
            Ok(programs) => {
                assert_full_marks(submission);
                for (place, program) in programs.iter().enumerate() {
                    let marked = submission["exercises"][place]["program"].as_str().unwrap();
                    assert!(marked.ends_with(program), "{program}: {submission:#}");
                }
            }
        }
    }
    let alone = desk.run(&format!("grade first.toml {download} --sandbox off"));
    assert!(alone.code == 2 && alone.stderr.contains("`--class`"), "{alone:?}");
}

#[test]
#[ignore = "needs Python"]
fn moodle() {
    // Half of them as a download without folders has them.
    let lay_out = |student, _, file: &str| {
        format!(
            "{}_{}_assignsubmission_file{}{file}",
            name(student),
            4100 + student,
            ["/", "_"][student % 2]
        )
    };
    has_no_false_zero("download.zip", lay_out, name);
}

#[test]
#[ignore = "needs Python"]
fn canvas() {
    fn login(student: usize) -> String {
        name(student).to_lowercase().replace(' ', "")
    }
    let lay_out = |student, number, file: &str| {
        let (late, file) = (["", "LATE_"][student % 2], file.replace("rules.py", "rules-1.py"));
        format!("{}_{late}{}_9{student}{number}_{file}", login(student), 31 + student)
    };
    has_no_false_zero("submissions", lay_out, login);
}

#[test]
#[ignore = "needs Python"]
fn teams() {
    let lay_out = |student, _, file: &str| {
        format!("Student Work/Submitted files/{}/Dame/Version 10/{file}", name(student))
    };
    has_no_false_zero("download.tar.gz", lay_out, name);
}

#[test]
#[ignore = "needs Python"]
fn google_classroom() {
    let lay_out = |student, _, file: &str| match file.rsplit_once('.').filter(|_| student % 3 > 0) {
        Some((stem, ending)) => format!("Dame/{stem} - {}.{ending}", name(student)),
        None => format!("Dame/{} - {file}", name(student)),
    };
    has_no_false_zero("Dame-20261201T101500Z-001.zip", lay_out, name);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn a_name_on_disk_need_not_be_utf_8() {
    use std::os::unix::ffi::OsStrExt;
    let desk = desk();
    desk.write("class/bo/notes.md", "");
    for name in [&b"Zo\xeb.py"[..], b"bo/d\xe2me.py"] {
        std::fs::write(
            desk.path("class").join(std::ffi::OsStr::from_bytes(name)),
            work("did first"),
        )
        .unwrap();
    }
    let graded = desk.grade("first.toml --class class");
    assert_eq!([&graded["Zo%EB"]["program"], &graded["bo"]["program"]], ["Zo%EB.py", "d%E2me.py"]);
    graded.values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs Python"]
fn copies_are_listed_and_untouched_skeletons_are_not() {
    let (desk, patches) = (Desk::new(), Patches::read("solutions"));
    let ada = patches.program("skip-by-word");
    let bo = format!("# My own work\n{}", ada.replace("moves_of", "find").replace(" = ", "="));
    desk.write("a.toml", "other-exercises = true\nrules = 'skip=uncounted'\n[[check]]\ngames = 1")
        .write("class/ada.py", ada)
        .write("class/bo.py", bo)
        .write("class/cy.py", patches.program("skip-by-menu"))
        .write("class/di.py", RIGHT_PROGRAM)
        .write("class/ed.py", RIGHT_PROGRAM);
    let graded = desk.grade("a.toml --class class");
    let same = Vec::from_iter(graded.values().map(|submission| &submission["same_as"]));
    assert_eq!(json!(same), json!([["bo"], ["ada"], [], [], []]));
}
