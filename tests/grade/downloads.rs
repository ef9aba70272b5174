//! Each platform's layout, known by its shape.

use std::collections::BTreeMap;

use serde_json::Value;

use super::harness::{Desk, Run, assert_no_mark, zipped};

pub const GAME: &[u8] = b"a9 3 0\n";

/// A download, and an assignment whose checks show which of `a.txt`, `b.txt` and `c.txt` a row has.
pub struct Class {
    pub desk: Desk,
    pub download: String,
}

impl Class {
    /// The folder `class`, with a right record at each of the `paths`.
    pub fn of(paths: &[impl AsRef<str>]) -> Self {
        let desk = Desk::new();
        desk.write("abc.toml", checks_for(["a", "b", "c"].map(String::from)));
        for path in paths {
            desk.write(&format!("class/{}", path.as_ref()), GAME);
        }
        Self { desk, download: "class".to_owned() }
    }

    pub fn run(&self, flags: &str) -> Run {
        self.desk.run(&format!("grade abc.toml --class {} {flags}", self.download))
    }

    pub fn grade(&self, flags: &str) -> BTreeMap<String, Value> {
        self.desk.grade(&format!("abc.toml --class {} {flags}", self.download))
    }

    /// Each row's name and the files that it has, sorted.
    pub fn rows(&self, flags: &str) -> Vec<String> {
        let mut rows = Vec::new();
        for (name, row) in self.grade(flags) {
            let files = match (row["score"].is_null(), passed(&row).concat()) {
                (true, _) => "no mark".to_owned(),
                (false, files) if files.is_empty() => "0".to_owned(),
                (false, files) => files,
            };
            let unplaced = if row["unplaced"].is_null() { "" } else { ", unplaced" };
            rows.push(format!("{name}: {files}{unplaced}"));
        }
        rows.sort();
        rows
    }

    pub fn rows_by(&self, roster: &str) -> Vec<String> {
        self.desk.write("roster.csv", roster);
        self.rows("--roster roster.csv")
    }
}

/// An assignment with a check for the file `NAME.txt` of each of the `names`, and one for a file that nobody has.
pub fn checks_for(names: impl IntoIterator<Item = String>) -> String {
    let names = names.into_iter().chain(["nobodys".to_owned()]);
    names.map(|name| format!("[[check]]\nname = '{name}'\nfile = '{name}.txt'\n")).collect()
}

/// Which of the files of [`checks_for`] a row has.
pub fn passed(row: &Value) -> Vec<&str> {
    let checks = row["checks"].as_array().unwrap().iter().filter(|it| it["status"] == "passed");
    let mut names = Vec::from_iter(checks.map(|it| it["name"].as_str().unwrap()));
    // A file that is handed in by itself stands for any other, so then its path has to tell.
    if names.contains(&"nobodys") {
        let path =
            row["path"].as_str().unwrap().replace("-1.txt", ".txt").replace(['_', '/', '\\'], " ");
        names.retain(|it| {
            path.ends_with(&format!(" {it}.txt")) || path.contains(&format!(" {it} - "))
        });
    }
    names
}

/// Asserts the `rows` of the files at `paths` as a folder and as a zip, both bare and wrapped.
#[track_caller]
fn assert_rows(paths: &[impl AsRef<str>], roster: Option<&str>, rows: &[&str]) {
    for wrapper in ["", "Downloads/Year Nine/"] {
        let paths = Vec::from_iter(paths.iter().map(|it| format!("{wrapper}{}", it.as_ref())));
        let mut class = Class::of(&paths);
        class.desk.write("class.zip", zipped(&Vec::from_iter(paths.iter().map(|it| (it, GAME)))));
        for download in ["class", "class.zip"] {
            class.download = download.to_owned();
            let found = roster.map_or_else(|| class.rows(""), |roster| class.rows_by(roster));
            assert_eq!(found, rows, "{download}: {paths:?}");
        }
    }
}

#[test]
fn a_wrapper_changes_nothing() {
    assert_rows(&["ada/a.txt", "bo/deep/b.txt"], None, &["ada: a", "bo: b"]);
    assert_rows(&["a - Ada King.txt", "b - Bo Li.txt"], None, &["Ada King: a", "Bo Li: b"]);
    assert_rows(&["Ada King/a.txt", "Ada King/dame.py"], None, &["Ada King: a"]);
    assert_rows(&["Ada King/a.txt", "Ada King/shot.png"], None, &["Ada King: a"]);
    assert_rows(&["kingada_31_901_a.txt"], None, &["kingada: a"]);
    assert_rows(&["ada/x/a.txt", "ada/y/b.txt"], Some("name\nAda"), &["Ada: ab"]);
    let roster = "name,group\nAda King,Year Nine\nBo Li,Year Nine";
    assert_rows(&["Ada King/a.txt"], Some(roster), &["Ada King: a", "Bo Li: 0"]);
    let rows = ["Ada King: no mark", "Bo Li: no mark", "stray: a, unplaced"];
    assert_rows(&["stray/a.txt"], Some(roster), &rows);
}

#[test]
fn the_modules_of_one_program_are_not_a_class() {
    for (helper, main, text) in [
        ("rules.py", "dame.py", "import rules"),
        ("Board.java", "Main.java", "b = new Board();"),
        ("Rules.cs", "Program.cs", "Rules.Play();"),
    ] {
        let class = Class::of(&["ada/a.txt", &format!("ada/{helper}")]);
        class.desk.write(&format!("class/ada/{main}"), text);
        assert_eq!(class.rows(""), ["ada: a"]);
    }
}

#[test]
fn teams_in_any_language_counts_the_highest_version_of_what_was_submitted() {
    for (submitted, drafts, version) in [
        ("Archivos enviados/", "Archivos de trabajo/", "Versión #"),
        ("Beküldött fájlok/", "Munkafájlok/", "#. verzió"),
        ("已提交的文件/", "工作文件/", "版本#"),
    ] {
        let [first, ninth, tenth] = ["1", "9", "10"].map(|number| version.replace('#', number));
        let work = [
            format!("Ana Ruiz/Tarea 1/{ninth}/c.txt"),
            format!("Ana Ruiz/Tarea 1/{tenth}/a.txt"),
            format!("Beto Paz/Tarea 1/{first}/b.txt"),
        ];
        let rows = ["Ana Ruiz: a", "Beto Paz: b"];
        assert_rows(&work, None, &rows);
        let mut library = Vec::from(work.map(|path| format!("{submitted}{path}")));
        assert_rows(&library, None, &rows);
        library.extend(["Ana Ruiz", "Cy Roth"].map(|name| format!("{drafts}{name}/Tarea 1/c.txt")));
        assert_rows(&library, None, &rows);

        let alone = Class::of(&library).desk.run("grade abc.toml class");
        assert!(alone.code == 2 && alone.stderr.contains("`--class`"), "{alone:?}");
    }
}

#[test]
fn numbered_questions_are_not_versions() {
    let paths = ["Ada King", "Bo Li"]
        .map(|name| [format!("{name}/Test/Part 1/a.txt"), format!("{name}/Test/Part 2/b.txt")]);
    assert_rows(&paths.concat(), None, &["Ada King: ab", "Bo Li: ab"]);
}

#[test]
fn one_students_project_does_not_make_a_class_a_library() {
    assert_rows(&["ada/My Game/maps/Level 1/a.txt", "bo/b.txt"], None, &["ada: a", "bo: b"]);
}

#[test]
fn a_task_can_be_chosen() {
    let class = Class::of(&[
        "Ada King/Dame/Versie 1/a.txt",
        "Ada King/Loops/Versie 1/b.txt",
        "Bo Li/Loops/Versie 1/b.txt",
    ]);
    assert_eq!(class.rows(""), ["Ada King: ab", "Bo Li: b"]);
    assert!(class.run("").stderr.contains("the tasks `Dame` and `Loops`"));
    assert_eq!(class.rows("--task dame"), ["Ada King: a", "Bo Li: 0"]);
    for (class, says) in [
        (class, "no task `Dam`, only `Dame` and `Loops`"),
        (Class::of(&["a.txt"]), "no folders for tasks"),
    ] {
        let run = class.run("--task Dam");
        assert!(run.code == 2 && run.stderr.contains(says), "{run:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_report_names_the_task_and_a_groups_members_are_no_copies() {
    let desk = Desk::new();
    let program = super::harness::Patches::read("solutions").program("skip-by-word");
    desk.write("a.toml", "other-exercises = true\nrules = 'skip=uncounted'\n[[check]]\ngames = 1")
        .write("class/Team Red/Dame/Versie 2/dame.py", program)
        .write("class/Team Red/Essay/Versie 1/notes.md", "")
        .write("roster.csv", "name,group\nAda King,Team Red\nBo Li,Team Red");
    let graded = desk.grade("a.toml --class class --roster roster.csv");
    for name in ["Ada King", "Bo Li"] {
        assert_eq!(graded[name]["program"], "Dame/Versie 2/dame.py");
        assert_eq!(graded[name]["same_as"], serde_json::json!([]));
    }
}

#[test]
fn github_classroom_goes_by_the_user_name_after_the_prefix() {
    let paths = ["hw-1-wiz-kid/a.txt", "hw-1-wiz-owl/b.txt"];
    let roster = "identifier,github_username,github_id,name\nAda King,Wiz-Kid,1,\nBo Li,wiz-owl,2,Owl\nCy Roth,,,";
    assert_rows(&paths, Some(roster), &["Ada King: a", "Bo Li: b", "Cy Roth: 0"]);
    assert_rows(&paths, None, &["hw-1-wiz-kid: a", "hw-1-wiz-owl: b"]);
    let clones = ["hw-kid/a.txt", "hw-kid/.git/HEAD", "hw-owl/b.txt", "hw-owl/.git/HEAD"];
    assert_rows(&clones, None, &["kid: a", "owl: b"]);
}

#[test]
fn blackboard_counts_the_last_attempt() {
    let paths = [
        "Lab_1_a_king_attempt_2026-03-01-10-00-00.txt",
        "Lab_1_a_king_attempt_2026-03-01-10-00-00_c.txt",
        "Lab_1_a_king_attempt_2026-03-02-09-00-00.txt",
        "Lab_1_a_king_attempt_2026-03-02-09-00-00_a.txt",
        "Lab_1_bl13_attempt_2026-03-01-11-00-00.txt",
    ];
    assert_rows(&paths, None, &["a_king: a", "bl13: no mark"]);
    let roster = "Vorname,Nachname,Benutzername\nAda,King,a_king\nBo,Li,bl13";
    let german = paths.map(|path| path.replace("attempt", "Versuch"));
    assert_rows(&german, Some(roster), &["Ada King: a", "Bo Li: no mark"]);
}

#[test]
fn brightspace_counts_the_last_attempt_if_the_dates_can_be_read() {
    for between in ["/", " - "] {
        let paths = [
            format!("31-700 - Ada King-Li - Dec 1, 2026 1015 AM{between}c.txt"),
            format!("31-700 - Ada King-Li - Dec 1, 2026 105 PM{between}a.txt"),
            format!("32-700 - Bo Li - 1 déc. 2026 0900{between}b.txt"),
            format!("32-700 - Bo Li - 2 déc. 2026 0900{between}c.txt"),
            "index.html".to_owned(),
        ];
        assert_rows(&paths, None, &["Ada King-Li: a", "Bo Li: bc"]);
    }
}

#[test]
fn uploads_to_a_canvas_quiz_come_together() {
    let paths = [
        "muoz_zo31_question_700_9001_a.txt",
        "li_bo32_question_700_9002_b-1.txt",
        "li_bo32_question_701_9003_c.txt",
    ];
    let roster = "Student,ID\n\"Muñoz, Zoë\",31\n\"Li, Bo\",32";
    assert_rows(&paths, Some(roster), &["Li, Bo: bc", "Muñoz, Zoë: a"]);
}

#[test]
fn a_text_a_link_or_a_document_is_no_zero() {
    let class = Class::of(&[
        "Ada King_1_assignsubmission_onlinetext/onlinetext.html",
        "Bo Li_2_assignsubmission_file/work.rtf",
    ]);
    class.desk.write("canvas/cy_3_link.html", "<a>").write("canvas/di_4_text", "print(1)");
    class.desk.write("own/ed.txt", "It is at https://example.org/ed");
    for assignment in ["abc.toml", "fifteen", "aqa", "tictactoe"] {
        let graded =
            class.desk.grade(&format!("{assignment} --class class --class canvas --sandbox off"));
        for (name, file) in
            [("Ada King", "onlinetext"), ("Bo Li", "work.rtf"), ("cy", "link"), ("di", "text")]
        {
            assert_no_mark(&graded[name], file);
        }
    }
    assert_no_mark(&class.desk.grade("fifteen --class own --sandbox off")["ed"], "no program");
}

#[test]
fn a_zip_may_be_packed_by_deflate64() {
    // Without a long match, a stream of Deflate is one of Deflate64 too, so only the method changes.
    let mut zip = zipped(&[("ada/a.txt", GAME)]);
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for method in [8, directory + 10] {
        assert_eq!(std::mem::replace(&mut zip[method], 9), 8);
    }
    let class = Class { download: "big.zip".to_owned(), ..Class::of(&["unused"]) };
    class.desk.write("big.zip", zip);
    assert_eq!(class.rows(""), ["ada: a"]);
}

mod corpus {
    use std::path::Path;

    use super::Desk;
    use crate::common::{corpus, corpus_table};

    /// The rows that each class must give, as `name=score`. A `?` is no mark, and a `!` is unplaced.
    const EXPECTED: &[(&str, &str)] = &[
        ("online-text", "Bo Lang=?; Cy Roth=?"),
        ("moodle-groups", "Ada King=1; Bo Lang=1; Cy Roth=1; Di Wu=1"),
        ("group-number-as-id", "Ada King=?; Bo Lang=?; Cy Roth=?; !; !"),
        ("teams-spanish", "Ana Ruiz=0; Beto Paz=1"),
        ("teams-spanish.zip", "Ana Ruiz=0; Beto Paz=1"),
        ("teams-german-library", "Ada König=1; Bo Lang=0"),
        ("unpacked-classroom", "Ada King=1; Bo Lang=0; Cy Roth=0"),
        (
            "classroom-namesakes",
            "Ada King=1; Eli Lin (a@example.org)=?; Eli Lin (b@example.org)=?; !; !",
        ),
        ("github-classroom", "Ada King=1; Bo Lang=0; Cy Roth=0"),
        ("moodle-german", "Ada König=1; Bo Lang=1"),
        ("canvas-quiz", "King, Ada=1; Lang, Bo=1"),
        ("blackboard", "Ada King=1; Bo Lang=1"),
        ("names-cp850.zip", "Inês Leitão=?; !; !; Søren Dahl=?"),
    ];
    /// These are about building one program, and not about whose it is.
    const OF_PROGRAMS: &[&str] = &["header-case", "notebook-display", "cell-magics"];

    #[test]
    #[ignore = "needs ../shared/cases and Python"]
    fn the_cases_of_classes_get_their_right_results() {
        let folder = corpus("../cases/classes");
        let path = |name: &str| format!("'{}'", Path::new(&folder).join(name).display());
        for case in corpus_table("../cases/classes.tsv") {
            let class = case["--class"].as_str();
            if OF_PROGRAMS.contains(&class) {
                continue;
            }
            let mut arguments =
                if class == "online-text" { "fifteen".to_owned() } else { path("quick.toml") };
            arguments += &format!(" --class {}", path(class));
            if case["--roster"] != "-" {
                arguments += &format!(" --roster {}", path(&case["--roster"]));
            }
            let mut rows = Vec::new();
            for (name, row) in Desk::new().grade(&arguments) {
                assert!(!name.contains(['/', '\\']), "{name}");
                let score = row["score"].to_string().replace("null", "?");
                rows.push(if row["unplaced"].is_null() {
                    format!("{name}={score}")
                } else {
                    "!".to_owned()
                });
            }
            let (_, expected) = EXPECTED.iter().find(|(name, _)| *name == class).expect(class);
            let mut expected = Vec::from_iter(expected.split("; "));
            rows.sort();
            expected.sort_unstable();
            assert_eq!(rows, expected, "{class}");
        }
    }
}
