//! The built-in assignments against programs of our own, most of them patches on one right program.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::common::{Run, patched};
use crate::grade::harness::{Desk, assert_fails, assert_full_marks, assert_no_mark, failures};

const RIGHT_PROGRAM: &str = include_str!("../submissions/in_a_row/game.c");

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Patch {
    assignment: Option<String>,
    after: Vec<String>,
    edits: Vec<(String, String)>,
    fails: Vec<String>,
    says: String,
    keys: Option<usize>,
    learnt: String,
    unmarked: Option<String>,
}

fn patches() -> BTreeMap<String, Patch> {
    toml::from_str(include_str!("../submissions/in_a_row/patches.toml")).unwrap()
}

/// `program` after the patches in `names`.
fn apply(program: &str, names: &[String]) -> String {
    names.iter().fold(program.to_owned(), |program, name| {
        let patch = &patches()[name];
        patched(&apply(&program, &patch.after), &patch.edits)
    })
}

fn program(name: &str) -> String {
    apply(RIGHT_PROGRAM, &[name.to_owned()])
}

/// The programs for tic-tac-toe that get a mark, each with whether it is right.
pub fn marked_programs() -> Vec<(String, String, bool)> {
    let mut patches = patches();
    patches.retain(|_, patch| patch.assignment.is_none() && patch.unmarked.is_none());
    patches
        .iter()
        .map(|(name, patch)| (name.clone(), program(name), patch.fails.is_empty()))
        .collect()
}

/// What a C program prints when `keys` are typed, with its random numbers drawn from `seed`.
fn output(desk: &Desk, source: &str, keys: &[Value], seed: u32) -> String {
    desk.write("replay.c", source.replace("time(NULL)", &seed.to_string()));
    Run::of(&mut desk.program("cc", &["-w", "replay.c", "-o", "replay"]), "").ok();
    let typed: String = keys.iter().map(|key| format!("{}\n", key.as_str().unwrap())).collect();
    let mut command = desk.program("sh", &["-c", "./replay; echo $?"]);
    Run::of(&mut command, typed).stdout
}

fn assert_marks(assignment: &str, flags: &str) {
    let (desk, mut patches) = (Desk::new(), patches());
    patches.retain(|_, patch| patch.assignment.as_deref().unwrap_or("tictactoe") == assignment);
    // Whether a mark that changes with every run can be learnt goes by chance. If not, there is no mark.
    patches.retain(|name, _| flags.is_empty() || name != "computer-begins-with-any-letter");
    for name in patches.keys() {
        desk.write(&format!("class/{name}.c"), program(name));
    }
    let printed: Value =
        toml::from_str(&desk.run(&format!("grade {assignment} --print")).ok()).unwrap();
    let covers = |failed: &&Value| {
        let mut checks = printed["check"].as_array().unwrap().iter();
        checks.find(|check| check["name"] == failed["name"]).unwrap()["covers"][0].as_str().unwrap()
    };
    let marks = desk.grade(&format!("{assignment} --class class {flags}"));
    for (name, patch) in &patches {
        let (marks, failed) = (&marks[name], failures(&marks[name]));
        if let Some(reason) = &patch.unmarked {
            let says = marks["checks"].as_array().unwrap().iter().map(|check| &check["message"]);
            let mut reasons = says.chain([&marks["error"]]).filter_map(Value::as_str);
            assert!(marks["score"].is_null() && reasons.any(|it| it.contains(reason)), "{marks:#}");
            assert!(failed.iter().all(|check| check["status"] == "unsure"), "{marks:#}");
            continue;
        }
        assert!(marks["score"].is_number(), "{marks:#}");
        assert_eq!(Vec::from_iter(failed.iter().map(covers)), patch.fails, "{marks:#}");
        let learnt = marks["exercises"][0]["learnt"].as_str().unwrap_or_default();
        assert!(learnt.contains(&patch.learnt), "{name}: {learnt}");
        // Other games may show a fault by another symptom.
        let Some(first) = failed.first().filter(|_| flags.is_empty()) else {
            continue;
        };
        assert!(first["message"].as_str().unwrap().contains(&patch.says), "{marks:#}");
        let Some(most) = patch.keys else { continue };
        let keys = first["repro"]["keys"].as_array().unwrap();
        assert!(keys.len() <= most, "{marks:#}");
        let right = apply(RIGHT_PROGRAM, &patch.after);
        // Under one seed, the computer may take the very cell that the example needs.
        let shows_it =
            |seed| output(&desk, &program(name), keys, seed) != output(&desk, &right, keys, seed);
        assert!((1..=3).any(shows_it), "{name}");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn every_style_of_tictactoe_is_played_and_each_fault_fails_its_own_check() {
    assert_marks("tictactoe", "");
}

#[test]
#[ignore = "needs a C compiler"]
fn an_unbeatable_computer_is_told_from_one_that_can_lose() {
    assert_marks("unbeatable", "");
}

#[test]
#[ignore = "needs a C compiler"]
fn gomoku_is_played_on_a_board_of_any_size() {
    assert_marks("gomoku", "");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_line_of_six_is_judged_by_the_preset_that_the_assignment_names() {
    let holds = |step| {
        format!(
            "holds(cell / SIZE + {step} * steps[way][0], cell % SIZE + {step} * steps[way][1], mark)"
        )
    };
    let only_five = format!("if (length == LINE && !{} && !{})", holds("-1"), holds("LINE"));
    let desk = Desk::new();
    desk.write("class/free.c", program("gomoku")).write(
        "class/exact.c",
        patched(&program("gomoku"), &[("if (length == LINE)", &only_five)]),
    );
    for (flags, right) in [
        ("", &["exact", "free"][..]),
        ("--rules freestyle", &["free"]),
        ("--rules standard", &["exact"]),
        ("--rules renju", &[]),
    ] {
        let mut marks = desk.grade(&format!("gomoku --class class {flags}"));
        assert!(marks.values().all(|it| it["score"].is_number()), "{marks:#?}");
        marks.retain(|_, it| failures(it).is_empty());
        assert_eq!(Vec::from_iter(marks.keys()), right, "{flags}");
    }
}

#[test]
#[ignore = "needs a C compiler, and repeats the tests above with other seeds"]
fn soak_other_seeds_give_the_same_marks() {
    for seed in 2..6 {
        for assignment in ["tictactoe", "unbeatable", "gomoku"] {
            assert_marks(assignment, &format!("--seed {seed}"));
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_notebook_that_prints_lists_is_played_and_can_be_beaten() {
    let desk = Desk::new();
    desk.write("ada.py", include_str!("../submissions/in_a_row/game.py"));
    let marks = &desk.grade("tictactoe,unbeatable ada.py")["ada"];
    assert_eq!(marks["exercises"][0]["score"], 12, "{marks:#}");
    assert_fails(marks, "failed", "the computer has lost");
    desk.write("old.py", "print 'Hello'\ncell = raw_input()\n");
    assert_no_mark(&desk.grade("tictactoe old.py")["old"], "Python 2");
}

#[test]
#[ignore = "needs Python"]
fn a_hang_before_the_first_question_is_given_as_the_reason_for_no_mark() {
    let desk = Desk::new();
    desk.write(
        "own.toml",
        "game = 'tictactoe'\n[[check]]\ncovers = ['move']\n[limits]\nseconds = 1",
    )
    .write("ada.py", "while True:\n    pass\ninput()\n");
    assert_no_mark(&desk.grade("own.toml ada.py")["ada"], "neither asked a question nor ended");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_is_built_from_several_files_with_the_habits_of_windows() {
    let desk = Desk::new();
    let main = RIGHT_PROGRAM
        .replace(
            "#include <time.h>",
            "#include <iostream>\n#include <conio.h>\n#include <windows.h>\n#include \"pause.h\"",
        )
        // The real `windows.h` has a type of this name.
        .replace("SIZE", "WIDTH")
        .replace("int main(void)", "void main()")
        .replace(
            "    play();\n    return 0;",
            "Pause().wait(); Sleep(9000); play(); getch(); std::numeric_limits<int>::max();",
        );
    desk.write("class/ada/main.cpp", &main)
        .write("class/ada/pause.h", "struct Pause { void wait(); };")
        .write("class/ada/pause.cpp", "#include <stdio.h>\n#include <conio.h>\n#include \"pause.h\"\nvoid Pause::wait() { puts(\"Press any key\"); _getch(); }")
        .write("class/bo.cpp", "#include <graphics.h>\nint main() {}")
        .write("class/cy.cpp", "#include <stdoi.h>\nint main() {}");
    let marks = desk.grade("tictactoe --class class");
    assert_full_marks(&marks["ada"]);
    assert_no_mark(&marks["bo"], "graphics.h");
    assert_no_mark(&marks["cy"], "stdoi.h");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_dialogue_gives_what_cannot_be_learnt_and_the_report_can_be_pasted_back() {
    let desk = Desk::new();
    let source = program("asks-for-a-password")
        .replace("atoi(line) - 1", "line[0] == '#' ? atoi(line + 1) - 1 : -1")
        .replace("\"%c wins!\\n\", mark", "mark == 'X' ? \"Rings!\\n\" : \"Crosses!\\n\"");
    let assignment = desk.run("grade tictactoe --print").ok();
    let dialogue = "[[dialogue]]\nopening = ['sesame']\nmove = ['#{cell}']\n";
    desk.write("ada.c", source).write("own.toml", format!("{assignment}{dialogue}"));
    let marks = &desk.grade("own.toml ada.c")["ada"];
    assert_full_marks(marks);
    let learnt = marks["exercises"][0]["learnt"].as_str().unwrap();
    desk.write("own.toml", format!("{assignment}{learnt}"));
    assert_full_marks(&desk.grade("own.toml ada.c")["ada"]);

    desk.write("own.toml", format!("{assignment}{dialogue}x-wins = 'Crosses'\no-wins = 'Rings'"));
    assert_fails(&desk.grade("own.toml ada.c")["ada"], "failed", "says `Rings!`");
}

#[test]
fn a_wrong_dialogue_or_check_is_refused_at_its_line() {
    let desk = Desk::new();
    desk.write("ada.py", "");
    let check = "[[check]]\ncovers = ['line']\n";
    for (game, rest, says) in [
        ("tictactoe", format!("{check}[[dialogue]]\nmove = ['{{row}}']"), ":5:1: `move` needs"),
        ("tictactoe", format!("{check}[[dialogue]]\ncells = ['a']"), ":5:1: `cells` needs a name"),
        ("tictactoe", format!("{check}[[dialogue]]\nx-wins = '('"), "not a regular expression"),
        ("gomoku", format!("{check}[[dialogue]]\nx-wins = 'X'"), ":5:1: unknown key"),
        ("gomoku", "[[check]]\ncovers = ['unbeaten']".into(), ":3:1: `unbeaten` is only"),
        (
            "gomoku",
            format!("rules = 'size=7x6'\n{check}"),
            ":2:1: programs are played only on square",
        ),
        ("gomoku", "[[check]]\ngames = 3".into(), "needs `covers` or `file`"),
    ] {
        desk.write("own.toml", format!("game = '{game}'\n{rest}"));
        let run = desk.run("grade own.toml ada.py");
        assert!(run.code == 2 && run.stderr.contains(says), "{rest}: {}", run.stderr);
    }
}
