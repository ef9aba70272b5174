//! The students' own lines on the pages, the line of a crash, and near copies.

use serde_json::json;

use super::harness::{Desk, RIGHT_PROGRAM};

const ADDED: &str = "
def tally(rows, limit):
    counts = {}
    for row in rows:
        for cell in row:
            if cell != '' and len(cell) < limit:
                counts[cell] = counts.get(cell, 0) + 1
    print('There are', len(counts), 'kinds')
    return sorted(counts, key=counts.get)[:limit]
";

const OTHER: &str = "
def longest(lines):
    best = None
    while lines:
        first, *lines = lines
        best = max(best or first, first, key=len)
    assert best is not None, 'nothing'
    return [best.upper(), best.lower(), str(len(best) * 2)]
";

/// An assignment that runs nothing, and a class that has added to one starter.
fn desk() -> Desk {
    let desk = Desk::new();
    let reworded =
        ADDED.replace("counts", "seen").replace("There are", "Kinds:").replace("row", "r");
    let padded = reworded.replace("    print(", "    # mine\n    unused = 0\n    print(");
    let one_line = "\nprint(sorted([len(a) + len(b) for a in 'xy' for b in 'xyz' if a != b], key=abs)[0:1], sep='', end='')\n";
    desk.write("a.toml", "[[check]]\nby-hand = true").write("starter.py", RIGHT_PROGRAM);
    for (student, added) in [
        ("ada", ADDED),
        ("bo", &padded),
        ("cy", OTHER),
        ("di", one_line),
        ("ed", one_line),
        ("flo", ""),
    ] {
        desk.write(&format!("class/{student}.py"), format!("{added}{RIGHT_PROGRAM}"));
    }
    desk
}

#[test]
fn a_near_copy_is_found_through_renaming_rewording_and_additions() {
    let desk = desk();
    for flags in ["", "--starter starter.py"] {
        let class = desk.grade(&format!("a.toml --class class {flags}"));
        let similar = &class["ada"]["similar_to"];
        assert!(
            similar[0]["name"] == "bo" && similar[0]["share"].as_f64() > Some(0.7),
            "{similar}"
        );
        assert_eq!(similar.as_array().unwrap().len(), 1);
        for student in ["cy", "di", "ed", "flo"] {
            assert_eq!(class[student]["similar_to"], json!([]), "{student}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn those_who_hand_back_the_starter_are_not_copies() {
    let desk = desk();
    desk.write("a.toml", "rules = 'score'\n[[check]]\nmoves = []")
        .write("class/gil.py", RIGHT_PROGRAM);
    let class = desk.grade("a.toml --class class --starter starter.py");
    assert_eq!([&class["flo"]["same_as"], &class["di"]["same_as"]], [&json!([]), &json!(["ed"])]);
}

#[test]
fn the_pages_show_a_students_own_lines_and_nobody_elses() {
    let desk = desk();
    let middle = RIGHT_PROGRAM.lines().filter(|line| line.starts_with("def ")).nth(3).unwrap();
    let middle = middle.split('(').next().unwrap();
    desk.run("grade a.toml --class class --out-dir out");
    let (teachers, own) = (desk.read("out/class.html"), desk.read("out/students/cy/feedback.html"));
    assert!(teachers.contains("def tally") && teachers.contains("<li>ada and bo: "));
    assert!(
        own.contains("cy.py: 7 new lines") && own.contains("def longest") && !own.contains("tally")
    );
    assert!(!teachers.contains(middle) && !own.contains(middle));
    assert!(!desk.read("out/students/ada/feedback.html").contains("bo.py"));
}

#[test]
#[ignore = "needs Python"]
fn the_reason_for_an_unanswered_question_has_the_flag_that_answers_it() {
    let lock = "import sys\nif input('What is the password (4-9 letters)? ')[::-1] != 'emas' + 'es': sys.exit()\n";
    let tictactoe =
        std::fs::read_to_string(crate::common::project("tests/submissions/in_a_row/game.py"))
            .unwrap();
    let desk = Desk::new();
    desk.write("aqa.toml", "[[check]]\ngames = 1");
    for (assignment, program) in [("aqa.toml", RIGHT_PROGRAM), ("tictactoe", &tictactoe)] {
        desk.write("ada.py", format!("{lock}{program}"));
        let reason = desk.run(&format!("grade {assignment} ada.py")).stderr;
        let flag =
            reason.lines().find_map(|line| line.split_once("your reply: ")).expect(&reason).1;
        desk.run(&format!("grade {assignment} ada.py {}", flag.replace("REPLY", "sesame"))).ok();
    }
}

#[test]
#[ignore = "needs Python"]
fn a_crash_is_marked_on_its_line() {
    let desk = Desk::new();
    desk.write("a.toml", "[[check]]\nmoves = []").write(
        "work/src/dame.py",
        format!("def broken():\n    return 1 / 0\nbroken()\n{RIGHT_PROGRAM}"),
    );
    let run = desk.run("grade a.toml work --format github --out-dir out");
    assert!(run.stdout.contains("::error file=work/src/dame.py,line=2,"), "{run:?}");
    let line = r#"<div class="crash"><i>2</i><b>!</b><span>    return 1 / 0</span>"#;
    assert!(desk.read("out/class.html").contains(line));
    assert!(desk.read("out/students/work/feedback.html").contains(line));

    desk.write("out/teacher.csv", "student,exercise,mark,comment\nwork,,1,");
    desk.run("grade a.toml work --out-dir out").ok();
    assert!(!desk.read("out/students/work/feedback.html").contains(line));
}
