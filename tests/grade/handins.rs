//! Files, folders, zips and classes.

use super::harness::{Desk, assert_fails, assert_full_marks, assert_no_mark, zipped};

const WANTS_A_GAME: &str = "[[check]]\nfile = 'game.txt'";
const GAME: &[u8] = b"a9 3 0\n";

#[test]
fn each_entry_of_a_class_is_a_student_with_a_name_of_its_own() {
    let desk = Desk::new();
    desk.write("class/a.toml", WANTS_A_GAME)
        .write("class/.DS_Store", "")
        .write("class/ada.txt", GAME)
        .write("class/ada/deep/game.txt", GAME);
    desk.zip("class/bo.zip", &[("work\\game.txt", GAME), ("__MACOSX/game.txt", b"junk")])
        .zip("class/cy/upload.ZIP", &[("game.txt", GAME)]);
    let graded = desk.grade("class/a.toml --class class");
    assert_eq!(graded.keys().collect::<Vec<_>>(), ["ada", "ada.txt", "bo", "cy"]);
    graded.values().for_each(assert_full_marks);
}

#[test]
fn a_bad_zip_costs_only_its_owner_and_writes_nothing_outside() {
    let desk = Desk::new();
    desk.write("a.toml", WANTS_A_GAME)
        .write("class/damaged.zip", "PK\x03\x04 and no more")
        .write("class/good.txt", GAME);
    desk.zip("class/escape.zip", &[("../../../escaped.txt", GAME), ("game.txt", GAME)])
        .zip("class/huge.zip", &[("game.txt", &vec![b'\n'; 65 << 20])]);
    let names: Vec<String> = (0..2001).map(|number| number.to_string()).collect();
    desk.zip("class/many.zip", &names.iter().map(|name| (name.as_str(), GAME)).collect::<Vec<_>>());
    let deep = (0..4).fold(zipped(&[("game.txt", GAME)]), |inner, _| zipped(&[("in.zip", inner)]));
    desk.write("class/deep.zip", deep).write("class/squeezed/work.rar", "Rar!");
    let graded = desk.grade("a.toml --class class");
    assert_full_marks(&graded["good"]);
    assert_no_mark(&graded["damaged"], "cannot be unpacked");
    assert_full_marks(&graded["escape"]);
    assert!(graded["escape"]["advice"].to_string().contains("leads out"));
    assert_no_mark(&graded["deep"], "inside 4 other archives");
    assert_no_mark(&graded["squeezed"], "only zip");
    assert_no_mark(&graded["huge"], "larger than 64 MiB");
    assert_no_mark(&graded["many"], "more than 2000 files");
    assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn a_link_in_a_submission_is_not_followed() {
    let desk = Desk::new();
    desk.write("a.toml", WANTS_A_GAME).write("ada/game.txt", GAME).write("bo/notes.md", "");
    std::os::unix::fs::symlink(desk.path("ada/game.txt"), desk.path("bo/game.txt")).unwrap();
    assert_no_mark(&desk.grade("a.toml bo")["bo"], "it is a link");

    desk.write("cy/notes.md", "");
    std::os::unix::fs::symlink("notes.md", desk.path("cy/latest")).unwrap();
    assert_fails(&desk.grade("a.toml cy")["cy"], "missing", "game.txt");
}

#[test]
fn what_keeps_us_from_grading_is_status_2_and_no_mark() {
    let desk = Desk::new();
    desk.write("ada.pas", "begin end.").write("bo.txt", "");
    let run = super::harness::Run::of(
        desk.command("grade aqa ada.pas bo.txt --format csv --sandbox off").env("PATH", ""),
        "",
    );
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("Free Pascal"), "{}", run.stderr);
    assert!(run.stdout.contains("\nada,,8,") && run.stdout.contains("\nbo,,8,"), "{}", run.stdout);
    for arguments in [
        "grade aqa absent.py",
        "grade aqa --class tmp",
        "grade aqa",
        "grade aqa bo.txt ada.pas --format gradescope",
    ] {
        assert_eq!(desk.run(arguments).code, 2, "{arguments}");
    }
}

#[test]
fn a_class_archive_writes_nowhere_else() {
    let desk = Desk::new();
    let outside = desk.path("outside.txt").display().to_string();
    let names =
        ["ada/game.txt", "../bo/game.txt", "..\\..\\outside.txt", &outside, "C:\\cy\\game.txt"];
    desk.write("a.toml", WANTS_A_GAME).write("class.zip", zipped(&names.map(|name| (name, GAME))));
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Symlink);
    header.set_size(0);
    tar.append_link(&mut header, "ada", desk.path("")).unwrap();
    header.set_entry_type(tar::EntryType::Regular);
    header.set_size(GAME.len() as u64);
    header.set_link_name_literal("").unwrap();
    tar.append_data(&mut header, "ada/game.txt", GAME).unwrap();
    desk.write("class.tar", tar.into_inner().unwrap());
    let before = desk.files();
    for class in ["class.zip", "class.tar"] {
        assert_full_marks(&desk.grade(&format!("a.toml --class {class}"))["ada"]);
        assert_eq!(desk.files(), before);
        assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 0);
    }
    assert!(desk.run("grade a.toml --class class.zip").stderr.contains("leads out"));
    desk.write("cut.zip", "PK\x03\x04");
    for (class, says) in [("cut.zip", "cannot read cut.zip"), ("a.toml", "a folder, a zip")] {
        let run = desk.run(&format!("grade a.toml --class {class}"));
        assert!(run.code == 2 && run.stderr.contains(says), "{run:?}");
    }
}

#[test]
fn our_own_reports_are_not_students() {
    let desk = Desk::new();
    desk.write("a.toml", WANTS_A_GAME).write("class/ada.txt", GAME).write("class/bo.txt", "a9 9 9");
    for (number, format) in ["text", "json", "csv", "junit", "github", "html"].iter().enumerate() {
        desk.run(&format!("grade a.toml --class class --format {format} -o class/{number}.txt"));
    }
    desk.run("grade a.toml --class class --out-dir class/marked");
    assert!(desk.path("class/5.txt").exists() && desk.path("class/marked").exists());
    assert_eq!(Vec::from_iter(desk.grade("a.toml --class class").keys()), ["ada", "bo"]);
}

#[test]
fn classroom_names_are_told_from_titles() {
    for (files, students) in [
        (
            &["Ada King - Dame Homework.txt", "Bo Li - Dame Homework.txt", "game - Bo Li(1).txt"][..],
            &["Ada King", "Bo Li"][..],
        ),
        (
            &[
                "Final Game - Ada King.txt",
                "notes - Ada King.txt",
                "Final Game - Bo Li.txt",
                "x - Cy de Vries.txt",
            ],
            &["Ada King", "Bo Li", "Cy de Vries"],
        ),
        (
            &["Year Twelve - ada.txt", "Year Twelve - bo.txt"],
            &["Year Twelve - ada", "Year Twelve - bo"],
        ),
        (&["y_2026_12_ada.txt", "y_2026_12_bo.txt"], &["y_2026_12_ada", "y_2026_12_bo"]),
        (
            &["Bo Li_1_assignsubmission_file_a.txt", "Bo Li_2_assignsubmission_file_a.txt"],
            &["Bo Li (1)", "Bo Li (2)"],
        ),
    ] {
        let desk = Desk::new();
        desk.write("a.toml", WANTS_A_GAME);
        files.iter().for_each(|name| _ = desk.write(&format!("class/{name}"), GAME));
        assert_eq!(Vec::from_iter(desk.grade("a.toml --class class").keys()), students);
    }
}

#[test]
fn a_roster_names_each_hand_in_and_adds_the_absent() {
    let desk = Desk::new();
    desk.write("a.toml", WANTS_A_GAME);
    for name in [
        "muñozzoe_LATE_31_901_a.txt",
        "libo_32_902_a.txt",
        "libo_33_903_a.txt",
        "okaforchinedu_34_904_a.txt",
    ] {
        desk.write(&format!("class/{name}"), GAME);
    }
    let roster = b"sep=;\r\nSurname;First name;ID;Set\r\nMu\xf1oz;Zo\xeb;31;=A1\r\nLi;Bo;33;B\r\nLi;Bo;32;C\r\n;;;\r\nKing;Ada;40;D\r\nOkafor;Chi;41;E\r\n";
    desk.write("class/roster.csv", roster);
    let arguments = "a.toml --class class --roster class/roster.csv --encoding windows-1252";
    let graded = desk.grade(arguments);
    assert_eq!(
        Vec::from_iter(graded.keys()),
        ["Ada King", "Bo Li (32)", "Bo Li (33)", "Chi Okafor", "Zoë Muñoz", "okaforchinedu"]
    );
    assert_no_mark(&graded["Ada King"], "1 unplaced hand-in");
    assert_no_mark(&graded["Chi Okafor"], "okaforchinedu");
    assert_eq!(graded["Bo Li (32)"]["roster"]["Set"], "C");
    let run = desk.run(&format!("grade {arguments} --format csv"));
    assert!(run.stdout.lines().next().unwrap().ends_with(",Surname,First name,ID,Set"), "{run:?}");
    assert!(
        run.stdout.contains(",Muñoz,Zoë,31,'=A1") && run.stderr.contains("fits `okaforchinedu`"),
        "{run:?}"
    );

    std::fs::remove_file(desk.path("class/okaforchinedu_34_904_a.txt")).unwrap();
    assert_fails(&desk.grade(arguments)["Ada King"], "missing", "");

    for (text, says) in [
        ("Ada King\nBo Li", "r.csv:1: no row of headings"),
        ("name,set\n,A", "r.csv:1: there are no names"),
        ("name,set\nAda,A\nLi, Bo,B", "r.csv:3: the row has more"),
        ("name,set\n\"Ada,A\nBo,B", "r.csv:2: a quote"),
    ] {
        let run = desk.write("r.csv", text).run("grade a.toml --class class --roster r.csv");
        assert!(run.code == 2 && run.stderr.contains(says), "{run:?}");
    }
}
