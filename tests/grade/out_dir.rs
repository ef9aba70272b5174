//! `--out-dir`: what is written, what a student gets to see, and what is left alone.

use serde_json::{Value, json};

use super::harness::{Desk, Run, binary};

/// Two students, whose program is `play` with dames that stay where they are crowned.
fn desk() -> Desk {
    let desk = Desk::new();
    set(&desk, "crown=stay");
    desk.write("class/Zoë/game.txt", "a9 3 0\nb9 4 1\n")
        .write("class/Quentin/game.txt", "start: game3\na5 5 0\n");
    desk
}

/// Writes the assignment, with the `rules` that everybody's program follows.
fn set(desk: &Desk, rules: &str) {
    let run = json!([binary(), "play", "--rules", rules]);
    let checks = "[[check]]\nname = 'opens'\nmoves = ['a9 3 0']
        [[check]]\nname = 'crowns a'\nstart = 'a2 6 1, b7 3 4'\nmoves = ['a2 7 0']
        [[check]]\nname = 'crowns b'\nstart = 'a3 2 5, b4 1 2'\nmoves = ['a3 3 4', 'b4 0 1']
        [[check]]\nname = 'secret'\nhidden = true\nstart = 'a11 6 5, b7 3 4'\nmoves = ['a11 7 6']
        [[check]]\nname = 'record'\nfile = 'game.txt'";
    desk.write("a.toml", format!("run = {run}\n{checks}"));
}

fn grade(desk: &Desk, arguments: &str) -> Run {
    desk.run(&format!("grade a.toml --sandbox off --class class {arguments}"))
}

/// An assignment that runs no program.
fn quick_desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.toml", "[[check]]\nname = 'record'\nfile = 'game.txt'")
        .write("class/ada/game.txt", "a9 3 0\n");
    desk
}

fn files_in(desk: &Desk, folder: &str) -> Vec<String> {
    let files = desk.files();
    let within = files.iter().filter_map(|file| file.strip_prefix(folder));
    let within = within.filter(|file| !file.starts_with(".scoresheet-results/"));
    within.map(str::to_owned).collect()
}

/// What a reader sees of a page.
fn words(page: &str) -> String {
    let markup = regex::Regex::new(r"(?s)<style>.*</style>|<script>.*</script>|<[^>]*>").unwrap();
    markup.replace_all(page, "").into_owned()
}

#[test]
fn one_run_gives_marks_a_class_page_and_feedback() {
    let desk = desk();
    let run = grade(&desk, "--out-dir out --show-hidden");
    assert_eq!(run.code, 1, "{run:?}");
    assert!(run.stdout.contains("class.html") && !run.stdout.contains("start:"), "{run:?}");
    assert!(desk.read("out/marks.csv").starts_with("\u{feff}name,score,"));
    assert!(desk.read("out/marks.csv").contains("\nZoë,2,5,"));

    let class = desk.read("out/class.html");
    assert!(class.contains("href=\"students/Zo%C3%AB/feedback.html\""));
    let faults = "Making a dame: a piece ends up in the wrong place\n(2 students):\nQuentin, Zoë\nFor example: ";
    assert!(words(&class).contains(faults), "{}", words(&class));

    let page = desk.read("out/students/Quentin/feedback.html");
    for private in ["Zoë", "secret", "a11", "A11", "START", "scoresheet"] {
        assert!(!page.contains(private), "{private}: {}", words(&page));
    }
    let text = words(&page);
    assert!(!text.contains('='), "{text}");
    for told in [
        "opens (1 mark)",
        "In it, a new dame stays where it is. In this task, a new dame goes to its home row.",
        "load the saved game start2.txt",
        "a3 3 4 b4 0 1",
        "game.txt, line 2: a5 cannot move to row 5, column 0",
        "you have 0 of 1 mark",
    ] {
        assert!(text.contains(told), "{told}: {text}");
    }

    let saves = ["feedback.html", "start.txt", "start2.txt"];
    assert_eq!(files_in(&desk, "out/students/Quentin/"), saves);
    let report: Value = serde_json::from_str(&desk.read("out/marks.json")).unwrap();
    for check in [1, 2] {
        let save = desk.run(&format!("convert out/students/Quentin/{} --to json", saves[check]));
        let start = &report["submissions"][0]["checks"][check]["repro"]["start"];
        assert!(save.ok().contains(start.as_str().unwrap()), "{start}");
    }
}

#[test]
fn a_second_run_replaces_only_what_is_ours() {
    let desk = desk();
    let out = "class/marked/";
    desk.write("class/marked/notes.txt", "mine")
        .write("class/marked/students/Zoë/start.txt", "mine");
    assert_eq!(grade(&desk, "--out-dir class/marked").code, 1);
    let page = words(&desk.read("class/marked/students/Zoë/feedback.html"));
    assert!(page.contains("game start2.txt") && page.contains("game start3.txt"), "{page}");

    // The fault is mended, a student has left, and the teacher has written in one of our saves.
    set(&desk, "aqa");
    std::fs::remove_dir_all(desk.path("class/Quentin")).unwrap();
    desk.write("class/marked/students/Zoë/start3.txt", "mine");
    let run = grade(&desk, "--out-dir class/marked");
    assert!(
        run.code == 0 && run.stderr.contains("have changed since we marked Quentin"),
        "{run:?}"
    );
    let theirs = ["notes.txt", "students/Zoë/start.txt", "students/Zoë/start3.txt"];
    let mut ours = files_in(&desk, out);
    ours.retain(|file| !theirs.contains(&file.as_str()));
    assert_eq!(
        ours,
        [
            ".scoresheet-files",
            "class.html",
            "feedback.zip",
            "marks.csv",
            "marks.json",
            "students/Quentin/feedback.html",
            "students/Quentin/start.txt",
            "students/Quentin/start2.txt",
            "students/Zoë/feedback.html",
            "teacher.csv"
        ]
    );
    assert_eq!(theirs.map(|file| desk.read(&format!("{out}{file}"))), ["mine"; 3]);

    assert_eq!(desk.read("class/marked/marks.csv").lines().count(), 3);
}

#[test]
fn a_file_that_the_teacher_has_changed_is_replaced_only_by_force() {
    let desk = quick_desk();
    grade(&desk, "--out-dir .").ok();
    for file in ["marks.csv", "students/ada/feedback.html"] {
        let changed = desk.read(file) + "well done";
        desk.write(file, &changed);
        let run = grade(&desk, "--out-dir .");
        assert!(run.code == 2 && run.stderr.contains("--force"), "{run:?}");
        assert_eq!(desk.read(file), changed);
        grade(&desk, "--out-dir . --force").ok();
        assert_ne!(desk.read(file), changed);
    }
}

#[test]
fn our_files_never_take_the_place_of_another_that_the_command_names() {
    let desk = quick_desk();
    desk.write("students/bo/game.txt", "a9 3 0\n");
    let before = desk.files();
    for arguments in
        ["--class students --out-dir .", "--out-dir out -o out/marks.csv", "--out-dir a.toml"]
    {
        let run = grade(&desk, &format!("{arguments} --force"));
        assert_eq!((run.code, desk.files()), (2, before.clone()), "{run:?}");
    }
}

#[test]
fn any_name_gets_a_folder_of_its_own_and_any_cell_stays_text() {
    let desk = quick_desk();
    let long = "é".repeat(300);
    let names = ["../../up", "/tmp/x", "CON", "dot.", "<b>\u{1b}[2J", &long, &format!("{long}é")];
    let rows = names.map(|name| format!("{name},,\n")).concat();
    desk.write("roster.csv", format!("name,Score,program\nada,=1+1,b\n{rows}"));
    let before = desk.files();
    grade(&desk, "--roster roster.csv --out-dir deep/out");
    let pages = files_in(&desk, "deep/out/students/");
    assert_eq!(pages.len(), 1 + names.len(), "{pages:?}");
    for page in &pages {
        let folder = page.strip_suffix("/feedback.html").unwrap();
        assert!(folder.len() < 100 && folder != "CON" && !folder.ends_with('.'), "{folder}");
        assert!(!folder.contains(['/', '<', '\u{1b}']), "{folder}");
    }
    // Each student has a page and a record, and nothing is written anywhere else.
    assert_eq!(files_in(&desk, "deep/out/").len(), pages.len() + 6);
    assert_eq!(desk.files().len(), before.len() + 2 * pages.len() + 7);
    assert!(!desk.read("deep/out/class.html").contains("<b>\\"));

    let gradebook = desk.read("deep/out/marks.csv");
    assert!(gradebook.contains(",path,program,same_as,Score (2),program (2)\n"), "{gradebook}");
    assert!(gradebook.contains(",'=1+1,b\n"), "{gradebook}");
    let roster = r#""roster":{"Score":"=1+1","program":"b"}"#;
    assert!(desk.read("deep/out/marks.json").contains(roster));
}

#[test]
#[cfg(unix)]
fn no_link_in_the_folder_is_followed() {
    for (link, target) in [
        ("out/students", "other"),
        ("out/students/ada", "other"),
        ("out/marks.csv", "other/file"),
        ("out/class.html", "other/absent"),
        ("out/.scoresheet-files", "other/file"),
        ("out/.scoresheet-results", "other"),
        ("out/.scoresheet-results/students", "other"),
        ("out/.scoresheet-results/lock", "other/file"),
    ] {
        let desk = quick_desk();
        desk.write("other/file", "mine");
        std::fs::create_dir_all(desk.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
        let run = grade(&desk, "--out-dir out --force");
        assert!(run.code == 2 && run.stderr.contains("is a link"), "{run:?}");
        assert_eq!(files_in(&desk, "other/"), ["file"]);
        assert_eq!(desk.read("other/file"), "mine");
    }
}

#[test]
fn the_list_of_our_files_cannot_name_one_outside_the_folder() {
    let desk = quick_desk();
    grade(&desk, "--out-dir out").ok();
    desk.write("marks.json", desk.read("out/marks.json"));
    let list = desk.read("out/.scoresheet-files");
    desk.write("out/.scoresheet-files", list.replace("marks.json", "../marks.json") + &list);
    grade(&desk, "--out-dir out").ok();
    assert!(desk.path("marks.json").exists());
}

#[test]
fn a_student_without_a_mark_is_told_so_and_comes_first() {
    let desk = Desk::new();
    desk.write("a.toml", "[[check]]\nmoves = []")
        .write("class/zed/essay.docx", "PK\0")
        .write("class/al/dame.py", "")
        .write("roster.csv", "name\nzed\nbo\n");
    let class = desk.path("class").display().to_string();
    let run = desk.run(&format!(
        "grade a.toml --class '{class}' --roster roster.csv --out-dir out --sandbox off"
    ));
    let row = run.stdout.lines().find(|line| line.starts_with("zed"));
    assert!(run.code == 2 && row.unwrap().contains("essay.docx"), "{run:?}");
    let page = words(&desk.read("out/students/zed/feedback.html"));
    assert!(
        page.contains("not a zero") && page.contains("essay.docx") && !page.contains(&class),
        "{page}"
    );
    let page = desk.read("out/students/bo/feedback.html");
    assert!(
        page.contains("no work under your name") && !page.contains("<code>al"),
        "{}",
        words(&page)
    );
    let overview = words(&desk.read("out/class.html"));
    let (attention, _) = overview.split_once("Marks").unwrap();
    assert!(attention.contains("zed not graded: no program"), "{overview}");
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_does_not_compile_gets_the_compilers_words_once() {
    let desk = Desk::new();
    desk.write("class/ada.py", "input(\n");
    desk.write(
        "zero.toml",
        "build-failure = 'zero'\n[[check]]\ngames = 1\n[[check]]\npoints = 9\ngames = 2",
    );
    for (assignment, code, says) in [
        ("capture,skip", 2, ["This is not a zero", "does not compile"]),
        ("zero.toml", 1, ["10 marks to gain", "The compiler said"]),
    ] {
        let run = desk
            .run(&format!("grade {assignment} --class class --out-dir out{code} --sandbox off"));
        assert_eq!(run.code, code, "{run:?}");
        let page = words(&desk.read(&format!("out{code}/students/ada/feedback.html")));
        assert_eq!(page.matches("SyntaxError").count(), 1, "{page}");
        assert!(says.iter().all(|words| page.matches(words).count() == 1), "{page}");
    }
}
