//! One folder of results through a teacher's week: corrections, late work, and handing back.

use std::collections::BTreeMap;
use std::io::Read;

use serde_json::{Value, json};

use super::harness::{Desk, Run, zipped};

const RIGHT: &str = "a9 3 0\nb9 4 1\n";
const WRONG: &str = "a9 4 4\n";
const COMMAND: &str = "grade game.toml,essay.toml --roster worksheet.csv --out-dir marked --class";

/// Two exercises that run no program. The second is marked partly by hand.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("game.toml", "[[check]]\nname = 'legal'\npoints = 4\nfile = 'game.txt'").write(
        "essay.toml",
        "[[check]]\nname = 'other game'\nfile = 'other.txt'\n[[check]]\nname = 'style'\npoints = 3\nby-hand = true",
    );
    desk
}

fn name(number: usize) -> String {
    format!("Pupil {}{}", ["Ash", "Elm", "Oak"][number / 10], char::from(b'a' + number as u8 % 10))
}

fn moodle_folder(number: usize) -> String {
    format!("{}_{}_assignsubmission_file", name(number), 4100 + number)
}

/// Moodle's zip, with a `game.txt` for each student's number.
fn download(desk: &Desk, zip: &str, games: impl IntoIterator<Item = (usize, &'static str)>) {
    let mut files = Vec::new();
    for (number, game) in games {
        files.push((format!("{}/game.txt", moodle_folder(number)), game.to_owned()));
        files
            .push((format!("{}/other.txt", moodle_folder(number)), format!("# {number}\n{RIGHT}")));
    }
    desk.write(zip, zipped(&files));
}

fn worksheet(grade_of: impl Fn(usize) -> String) -> String {
    let mut text = "\u{feff}Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)\n".to_owned();
    for number in 0..30 {
        let (id, name, grade) = (4100 + number, name(number), grade_of(number));
        text += &format!("Participant {id},{name},\"Submitted, late\",{grade},40.00,Yes,-\n");
    }
    text
}

fn students(desk: &Desk) -> BTreeMap<String, Value> {
    let report: Value = serde_json::from_str(&desk.read("marked/marks.json")).unwrap();
    let all = report["submissions"].as_array().unwrap().iter();
    all.map(|it| (it["name"].as_str().unwrap().to_owned(), it.clone())).collect()
}

fn scores(desk: &Desk) -> Value {
    students(desk).into_iter().map(|(name, it)| (name, it["score"].clone())).collect()
}

fn page(desk: &Desk, number: usize) -> String {
    desk.read(&format!("marked/students/{}/feedback.html", name(number)))
}

fn all_files(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    let names = desk.files().into_iter().filter(|name| name.starts_with("marked/"));
    names.map(|name| (name.clone(), std::fs::read(desk.path(&name)).unwrap())).collect()
}

fn bundle(desk: &Desk) -> BTreeMap<String, String> {
    let file = std::fs::File::open(desk.path("marked/feedback.zip")).unwrap();
    let (mut zip, mut files) = (zip::ZipArchive::new(file).unwrap(), BTreeMap::new());
    for index in 0..zip.len() {
        let (mut entry, mut text) = (zip.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut text).unwrap();
        files.insert(String::from_utf8_lossy(entry.name_raw()).into_owned(), text);
    }
    files
}

#[test]
fn a_class_of_thirty_goes_through_the_week_and_nothing_is_lost() {
    let desk = desk();
    let earlier_grade = |number| if number == 27 { "12.00".to_owned() } else { String::new() };
    desk.write("worksheet.csv", worksheet(earlier_grade));

    // Monday: two have not handed in, and every third game is wrong.
    let game = |number| if number % 3 == 0 { WRONG } else { RIGHT };
    download(&desk, "monday.zip", (0..28).map(|number| (number, game(number))));
    let run = desk.run(&format!("{COMMAND} monday.zip"));
    assert!(run.code == 2 && run.stdout.contains("28 marks to give"), "{run:?}");
    assert!(!run.stderr.contains("error"), "{run:?}");
    let ready = desk.read("marked/teacher.csv");
    assert_eq!(ready.lines().count(), 29);
    assert!(
        ready.starts_with("\u{feff}student,exercise,mark,comment\nPupil Asha,essay: style,,\n")
    );
    assert_eq!(scores(&desk)[&name(29)], 0);

    // Tuesday: the teacher marks the style of all but one, in a spreadsheet that saves with semicolons.
    let mut corrections = ready.replace(",,", ",2,").replace(',', ";");
    corrections = corrections.replace("Oakh;essay: style;2", "Oakh;essay: style;");
    corrections +=
        "pupil asha;GAME;3,5;One slip <b>only</b>\nPupil Ashd;game;4;\nPupil Ashb;;;See me\n";
    desk.write("marked/teacher.csv", &corrections);
    desk.run(&format!("{COMMAND} monday.zip"));
    let asha = &students(&desk)[&name(0)];
    assert_eq!([&asha["score"], &asha["auto_score"]], [&json!(6.5), &Value::Null]);
    assert_eq!([&asha["exercises"][0]["score"], &asha["exercises"][0]["auto_score"]], [3.5, 0.0]);
    assert!(desk.read("marked/marks.csv").contains("\nPupil Asha,6.5,8,3.5,3,"));
    assert!(desk.read("marked/class.html").contains("(ours: 0)"));
    assert!(page(&desk, 0).contains("6.5/8") && page(&desk, 0).contains("slip &lt;b&gt;only"));
    assert!(page(&desk, 0).contains("What to fix") && !page(&desk, 0).contains("to gain"));
    assert!(!page(&desk, 3).contains("What to fix") && !page(&desk, 3).contains("See me"));
    let (tuesday, pages) = (scores(&desk), Vec::from_iter((0..28).map(|it| page(&desk, it))));

    // Wednesday: a late hand-in comes by itself.
    download(&desk, "late.zip", [(28, RIGHT)]);
    desk.write("marked/teacher.csv", corrections.clone() + "Pupil Oaki;style;3;\n");
    desk.run(&format!("{COMMAND} late.zip"));
    let mut expected = tuesday;
    expected[&name(28)] = json!(8);
    assert_eq!(scores(&desk), expected);
    assert_eq!(Vec::from_iter((0..28).map(|it| page(&desk, it))), pages);

    // Thursday: two hand in again, and one of them has a correction.
    download(&desk, "thursday.zip", [(0, RIGHT), (6, RIGHT), (1, RIGHT)]);
    let run = desk.run(&format!("{COMMAND} thursday.zip"));
    assert!(run.stderr.contains("the work of Pupil Asha has changed"), "{run:?}");
    assert!(!run.stderr.contains("Ashb"), "{run:?}");
    expected[&name(6)] = json!(7);
    assert_eq!(scores(&desk), expected);
    let asha = &students(&desk)[&name(0)];
    assert_eq!(asha["exercises"][0]["auto_score"], 4);
    assert_eq!(asha["corrections"][1]["work_has_changed"], true);

    // Friday: Monday's command is run once more, and it all goes back.
    let run = desk.run(&format!("{COMMAND} monday.zip"));
    assert!(run.stderr.contains("Pupil Ashg keeps the mark for thursday.zip"), "{run:?}");
    assert_eq!(scores(&desk), expected);
    let grade = |number| match expected[&name(number)].as_f64() {
        Some(score) => format!("{:.2}", score * 5.0),
        None => earlier_grade(number),
    };
    assert_eq!(desk.read("marked/upload.csv"), worksheet(grade));
    let files = bundle(&desk);
    assert_eq!(files.len(), 30);
    for number in 0..29 {
        assert_eq!(files[&format!("{}/feedback.html", moodle_folder(number))], page(&desk, number));
    }
    assert!(files.contains_key("Pupil Oakj_4129_assignsubmission_file_/feedback.html"));
    assert_eq!(desk.read("marked/teacher.csv"), corrections + "Pupil Oaki;style;3;\n");
}

fn quick(desk: &Desk, arguments: &str) -> Run {
    desk.run(&format!("grade game.toml --out-dir marked {arguments}"))
}

#[test]
fn a_mistake_changes_nothing() {
    let desk = desk();
    desk.write("class/ada/game.txt", RIGHT).write("late/bo/game.txt", RIGHT);
    quick(&desk, "class/ada").ok();
    for (row, says) in [
        ("cy,game,1,", "teacher.csv:2: no student is called `cy`"),
        ("ada,game,5,", "teacher.csv:2: the mark 5 is above the maximum, which is 4"),
    ] {
        desk.write("marked/teacher.csv", format!("student,exercise,mark,comment\n{row}\n"));
        let before = all_files(&desk);
        let run = quick(&desk, "late/bo");
        assert!(run.code == 2 && run.stderr.contains(says), "{run:?}");
        assert_eq!(all_files(&desk), before);
    }
    let before = all_files(&desk);
    let run = desk.run("grade essay.toml late/bo --out-dir marked --force");
    assert!(run.code == 2 && run.stderr.contains("holds the marks for `game`"), "{run:?}");
    assert_eq!(all_files(&desk), before);
}

#[test]
fn shards_in_turn_or_at_once_make_the_same_folder_as_one_run() {
    let desk = desk();
    download(&desk, "all.zip", (0..9).map(|number| (number, [RIGHT, WRONG][number % 2])));
    quick(&desk, "--class all.zip");
    let whole = all_files(&desk);
    std::fs::remove_dir_all(desk.path("marked")).unwrap();
    std::thread::scope(|scope| {
        for shard in 1..=3 {
            let desk = &desk;
            scope.spawn(move || quick(desk, &format!("--class all.zip --shard {shard}/3")));
        }
    });
    for (name, bytes) in all_files(&desk).iter().filter(|(name, _)| !name.ends_with("-files")) {
        assert!(whole[name] == *bytes, "{name}");
    }
    assert_eq!(all_files(&desk).len(), whole.len());
}

#[test]
fn work_that_gets_another_name_leaves_no_row_behind() {
    let desk = desk();
    desk.write("class/annie/game.txt", RIGHT).write("class/Bo Li/game.txt", WRONG);
    for (roster, expected) in [
        (
            "name\nAnn Lee\nBo Li\nCy Wu",
            json!({"annie": 4, "Ann Lee": null, "Bo Li": 0, "Cy Wu": null}),
        ),
        (
            "name,hand-in\nAnn Lee\nBo Li\nCy Wu,annie",
            json!({"Ann Lee": 0, "Bo Li": 0, "Cy Wu": 4}),
        ),
        (
            "name,hand-in\nAnn Lee,annie\nBo Li\nCy Wu",
            json!({"Ann Lee": 4, "Bo Li": 0, "Cy Wu": 0}),
        ),
    ] {
        desk.write("roster.csv", roster);
        quick(&desk, "--class class --roster roster.csv");
        assert_eq!(scores(&desk), expected, "{roster}");
    }
    assert!(!desk.path("marked/students/annie").exists());
}

#[test]
fn work_that_is_unplaced_from_before_still_keeps_others_from_a_zero() {
    let desk = desk();
    desk.write("roster.csv", "name\nAnn Lee\nBo Li")
        .write("annie/game.txt", RIGHT)
        .write("Bo Li/game.txt", RIGHT);
    quick(&desk, "annie --roster roster.csv");
    quick(&desk, "'Bo Li' --roster roster.csv");
    assert_eq!(scores(&desk), json!({"annie": 4, "Ann Lee": null, "Bo Li": 4}));
}

#[test]
fn an_unplaced_file_that_is_renamed_leaves_no_row_behind() {
    let desk = desk();
    desk.write("game.toml", "[[check]]\nby-hand = true").write("roster.csv", "name\nAnn Lee");
    desk.write("annie.py", "input()").zip("class.zip", &[("copy.py", b"input()"), ("cy.py", b"")]);
    quick(&desk, "--class class.zip --roster roster.csv");
    quick(&desk, "annie.py --roster roster.csv");
    assert!(students(&desk).contains_key("annie"));
    std::fs::rename(desk.path("annie.py"), desk.path("Ann Lee.py")).unwrap();
    quick(&desk, "'Ann Lee.py' --roster roster.csv");
    assert_eq!(Vec::from_iter(students(&desk).into_keys()), ["Ann Lee", "copy", "cy"]);
    assert!(!desk.path("marked/students/annie").exists());
}

#[test]
fn a_second_download_does_not_undo_work_that_came_by_email() {
    let desk = desk();
    let (ash, emailed) = (name(0), format!("'{}'", name(0)));
    download(&desk, "work.zip", [(0, WRONG), (1, WRONG)]);
    download(&desk, "work (1).zip", [(0, WRONG), (1, WRONG)]);
    desk.write(&format!("{ash}/game.txt"), RIGHT);
    for arguments in ["--class work.zip", &emailed, "--class 'work (1).zip'"] {
        quick(&desk, arguments);
    }
    assert_eq!(scores(&desk)[&ash], 4);
    assert!(bundle(&desk).contains_key(&format!("{}/feedback.html", moodle_folder(0))));

    desk.write(&format!("old/{ash}/game.txt"), WRONG)
        .write(&format!("old/{ash}/other.txt"), format!("# 0\n{RIGHT}"));
    quick(&desk, &format!("old/{emailed}"));
    assert_eq!(scores(&desk)[&ash], 0);
}

#[test]
fn a_student_may_go_back_to_earlier_work() {
    let desk = desk();
    for (zip, game, score) in [("1.zip", RIGHT, 4), ("2.zip", WRONG, 0), ("3.zip", RIGHT, 4)] {
        download(&desk, zip, [(0, game)]);
        quick(&desk, &format!("--class {zip}"));
        assert_eq!(scores(&desk)[&name(0)], score, "{zip}");
    }
}

#[test]
fn a_late_namesake_gets_a_row_of_their_own() {
    let desk = desk();
    desk.write("one/Eli Lin_1_assignsubmission_file/game.txt", RIGHT)
        .write("two/Eli Lin_2_assignsubmission_file/game.txt", WRONG);
    for classes in ["--class one", "--class two", "--class one --class two"] {
        quick(&desk, classes);
    }
    assert_eq!(scores(&desk), json!({"Eli Lin": 4, "Eli Lin (2)": 0}));
}

#[test]
fn the_marks_go_into_the_chosen_column_of_canvas() {
    let desk = desk();
    let gradebook = |ada: &str, bo: &str| {
        format!(
            "Student;ID;SIS Login ID;Section;Quiz (7);Dame (8);Current Score\n;;;;;Manual Posting;\n    Points Possible;;;;5,00;10,00;(read only)\n\
            King, Ada;31;ak;A;1,00;{ada};20\nLi, Bo;32;bl;A;;{bo};\nWu, Cy;33;cw;A;;2,00;\nXu, Di;34;dx;A;;EX;\n"
        )
    };
    desk.write("canvas.csv", gradebook("", "3,00"))
        .write("class/kingada_31_901_game.txt", RIGHT)
        .write("class/libo_32_902_game.txt", WRONG)
        .write("class/wucy_33_903_game.docx", "PK\0");
    let command = "--class class --roster canvas.csv";
    let run = quick(&desk, command);
    assert!(run.stderr.contains("`--column` with `Quiz (7)` or `Dame (8)`"), "{run:?}");
    assert!(!desk.path("marked/upload.csv").exists());
    assert!(quick(&desk, &format!("{command} --column essay")).stderr.contains("only under"));

    quick(&desk, &format!("{command} --column dame"));
    assert_eq!(desk.read("marked/upload.csv"), gradebook("10,00", "0,00"));

    // A later run needs neither the column nor the roster.
    desk.write("marked/teacher.csv", "student,exercise,mark,comment\nBo Li,,1,");
    quick(&desk, "--class class");
    assert_eq!(desk.read("marked/upload.csv"), gradebook("10,00", "2,50"));
    assert_eq!(students(&desk).len(), 4);
}

#[test]
fn moodles_worksheet_is_known_in_any_language_and_under_a_title() {
    let desk = desk();
    desk.write("class/Ada King_7_assignsubmission_file/game.txt", RIGHT);
    let german = "ID,Vollständiger Name,Bewertung,Bestwertung,Änderbar\nTeilnehmer/in7,Ada King,{},\"50,00\",Ja\n";
    let moved = "Full name,Maximum Grade,Identifier,Grade\nAda King,6,Participant 7,{}\n";
    for (title, form, mark) in [("", german, "\"50,00\""), ("Set 9B\n", moved, "6.00")] {
        desk.write("worksheet.csv", title.to_owned() + &form.replace("{}", ""));
        quick(&desk, "--class class --roster worksheet.csv").ok();
        assert_eq!(desk.read("marked/upload.csv"), form.replace("{}", mark));
    }
    desk.write(
        "worksheet.csv",
        "Identifier,Full name,Grade,Scale\nParticipant 7,Ada King,,\"Poor\nGood\"",
    );
    let run = desk.run("grade game.toml --class class --roster worksheet.csv --out-dir other");
    assert!(run.code == 0 && run.stderr.contains("there is no `upload.csv`"), "{run:?}");
}

/// A class whose programs are built by a command that logs whose they are.
#[cfg(unix)]
fn logging_desk(also: &str) -> Desk {
    let desk = Desk::new();
    let log = format!("cat who >> '{}'; {also}", desk.path("log").display());
    let (build, run) = (json!(["sh", "-c", log]), json!([super::harness::binary(), "play"]));
    desk.write("game.toml", format!("build = {build}\nrun = {run}\n[[check]]\nmoves = ['a9 3 0']"));
    for student in ["a", "b", "c"] {
        desk.write(&format!("class/{student}/who"), student);
    }
    desk
}

#[cfg(unix)]
fn played(desk: &Desk, flags: &str) -> String {
    desk.write("log", "");
    quick(desk, &format!("--class class --sandbox off -j 1 {flags}"));
    desk.read("log")
}

#[test]
#[cfg(unix)]
fn work_is_played_again_only_if_its_mark_could_change() {
    let desk = logging_desk("test ! -e broken");
    desk.write("class/c/broken", "");
    assert_eq!(played(&desk, ""), "abc");
    assert_eq!(played(&desk, "--format json"), "c");
    desk.write("marked/teacher.csv", "student,exercise,mark,comment\nc,,1,");
    assert_eq!(played(&desk, ""), "");
    desk.write("class/b/more.txt", "new");
    assert_eq!(played(&desk, ""), "b");
    for flags in ["--seed 2", "--answer colour=red", "--rules score", ""] {
        assert_eq!(played(&desk, flags), "abc", "{flags}");
    }
    desk.write("game.toml", desk.read("game.toml") + "\npoints = 2");
    assert_eq!(played(&desk, ""), "abc");
}

#[test]
#[cfg(unix)]
fn a_run_that_is_killed_goes_on_where_it_stopped() {
    let desk = logging_desk("test ! -e fatal || kill -9 $PPID");
    desk.write("class/c/fatal", "");
    let mut command =
        desk.command("grade game.toml --out-dir marked --class class --sandbox off -j 1");
    assert_eq!(command.output().unwrap().status.code(), None);
    std::fs::remove_file(desk.path("class/c/fatal")).unwrap();
    assert_eq!(played(&desk, ""), "c");
    assert_eq!(scores(&desk), json!({"a": 1, "b": 1, "c": 1}));
}

#[test]
fn what_was_shown_of_a_hidden_check_is_hidden_again_without_the_flag() {
    let desk = desk();
    desk.write("game.toml", "[[check]]\nfile = 'game.txt'\nhidden = true")
        .write("ada/game.txt", WRONG)
        .write("bo/game.txt", RIGHT);
    quick(&desk, "ada --show-hidden");
    assert!(desk.read("marked/class.html").contains("cannot move"));
    quick(&desk, "bo");
    for file in ["class.html", "marks.json", "marks.csv"] {
        assert!(!desk.read(&format!("marked/{file}")).contains("cannot move"), "{file}");
    }
}
