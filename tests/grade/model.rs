//! Assignments that are marked against the teacher's own solution.

use serde_json::{Value, json};

use super::harness::{Desk, Run, assert_fails, assert_full_marks, assert_no_mark};
use super::patches::patched;

const STARTER: &str = include_str!("../../examples/undo/starter.py");
const MODEL: &str = include_str!("../../examples/undo/solution.py");
const TASK: &str = include_str!("../../examples/undo/task.toml");
const UNDO: &str = "        heap += taken.pop()\n        player = 3 - player\n";
const ASK: &str = "    answer = input(";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("starter.py", STARTER).write("solution.py", MODEL).write("task.toml", TASK);
    desk
}

/// Grades the model with each set of edits, under its name.
fn grade(desk: &Desk, class: &[(&str, &[(&str, &str)])]) -> impl Fn(&str) -> Value + use<> {
    for (name, edits) in class {
        desk.write(&format!("class/{name}.py"), patched(&desk.read("solution.py"), edits));
    }
    let graded = desk.grade("task.toml --class class");
    move |name| graded[name].clone()
}

#[test]
#[ignore = "needs Python"]
fn a_right_program_may_use_other_words_keys_and_questions() {
    let each_turn = "    if input('Go back? (y/n) ') == 'y':\n        answer = 'undo'\n    else:\n        answer = input(";
    let class: &[(&str, &[(&str, &str)])] = &[
        (
            "words",
            &[
                ("The last move is taken back.", "\\033[32mOops!\\033[0m\\n\\n-----"),
                ("left:", "LEFT  :"),
            ],
        ),
        ("key", &[("\"undo\" and", "\"back\" and"), ("\"undo\":", "\"back\":")]),
        ("confirms", &[("and taken:", "and taken and input('Sure? ') == 'yes':")]),
        (
            "pauses",
            &[(
                "        print(\"The last",
                "        input('Press Enter')\n        print(\"The last",
            )],
        ),
        (
            "pauses-idly",
            &[("print(\"There is no move to take back.\")", "input('None! Press Enter')")],
        ),
        ("rewords", &[("Player {player}, how many do you take?", "Your go, number {player}:")]),
        ("asks", &[(ASK, each_turn), ("== \"undo\" and", "== 'undo' and")]),
    ];
    let graded = grade(&desk(), class);
    for (name, _) in class {
        assert_full_marks(&graded(name));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_wrong_program_fails_at_the_first_screen_that_differs() {
    let desk = desk();
    desk.write("class/issued.py", format!("# My work\n{STARTER}"));
    let graded = grade(
        &desk,
        &[
            ("says-so", &[(UNDO, "")]),
            ("keeps-the-turn", &[(UNDO, "        heap += taken.pop()\n")]),
            ("crashes", &[(" and taken:", ":")]),
        ],
    );
    assert_fails(
        &graded("says-so"),
        "failed",
        "shows `Matches left: 10` where it should show `Matches left: 12`",
    );
    assert_eq!(graded("says-so")["checks"][0]["repro"]["keys"], json!(["3", "2", "undo"]));
    assert_fails(&graded("keeps-the-turn"), "failed", "where it should show `Player 2, how many");
    assert_fails(&graded("crashes"), "crashed", "IndexError");
    assert_eq!(graded("crashes")["score"], 2);
    let issued = graded("issued");
    assert_eq!(
        [&issued["score"], &issued["exercises"][0]["attempted"]],
        [&json!(0), &json!(false)]
    );
}

#[test]
#[ignore = "needs Python"]
fn answers_change_places_only_if_their_questions_have() {
    let desk = Desk::new();
    let (apples, pears) =
        ("        a = int(input('Apples? '))\n", "        p = int(input('Pears? '))\n");
    let shop = "gold = 50\nwhile True:\n    print('Gold:', gold)\n    command = input('Well? ')\n";
    let buying =
        format!("    if command == 'buy':\n{apples}{pears}        gold -= 2 * a + 3 * p\n");
    desk.write("starter.py", shop).write("solution.py", format!("{shop}{buying}")).write(
        "task.toml",
        "starter = 'starter.py'\nmodel = 'solution.py'\n[[check]]\nkeys = ['buy', '2', '5']",
    );
    let (in_order, turned) = (format!("{apples}{pears}"), format!("{pears}{apples}"));
    let graded = grade(
        &desk,
        &[("turned", &[(&in_order, &turned)]), ("swapped", &[("2 * a + 3 * p", "3 * a + 2 * p")])],
    );
    assert_full_marks(&graded("turned"));
    assert_fails(&graded("swapped"), "failed", "Gold: 31");

    // Where the prompts are alike, they do not tell the one program from the other.
    for name in ["solution.py", "class/turned.py"] {
        desk.write(
            name,
            desk.read(name).replace("Apples? ", "Item 1? ").replace("Pears? ", "Item 2? "),
        );
    }
    assert_ne!(desk.grade("task.toml class/turned.py")["turned"]["score"], 0);
}

#[test]
#[ignore = "needs Python"]
fn what_may_be_right_is_left_to_the_teacher_with_both_dialogues() {
    let desk = desk();
    let graded = grade(
        &desk,
        &[
            ("silent", &[("print(\"There is no move to take back.\")", "pass")]),
            (
                "other-key",
                &[("\"undo\" and", "\"back\" and"), ("\"undo\":", "\"back\":"), (UNDO, "")],
            ),
        ],
    );
    assert_no_mark(&graded("silent"), "the only difference lies in new wording");
    assert_no_mark(&graded("other-key"), "in another way");
    desk.run("grade task.toml --class class --out-dir out");
    let page = desk.read("out/class.html");
    assert!(page.contains("<h4>Yours</h4>") && page.contains("no move to take back"), "{page}");
}

#[test]
#[ignore = "needs Python"]
fn random_numbers_are_the_same_for_all_and_drawing_them_otherwise_costs_no_mark() {
    let desk = desk();
    let by_chance = [("heap = 15", "import random\nheap = random.randint(100, 999)")];
    desk.write("starter.py", patched(STARTER, &by_chance))
        .write("solution.py", patched(MODEL, &by_chance));
    let graded = grade(
        &desk,
        &[("same", &[]), ("other", &[("heap = random", "random.random()\nheap = random")])],
    );
    assert_full_marks(&graded("same"));
    assert_no_mark(&graded("other"), "random numbers");
}

#[test]
#[ignore = "needs Python"]
fn a_difference_on_further_keys_costs_nothing_until_it_is_adopted() {
    let desk = desk();
    let only_once: &[_] = &[(UNDO, &format!("{UNDO}        taken.clear()\n")[..])];
    let graded = grade(&desk, &[("ada", only_once), ("bo", only_once), ("cy", &[])]);
    assert_full_marks(&graded("ada"));
    assert_eq!(graded("cy")["exercises"][0]["differences"], json!([]));
    let code = graded("ada")["exercises"][0]["differences"][0]["code"].as_str().unwrap().to_owned();
    let table = desk.run("grade task.toml --class class --out-dir out").ok();
    assert!(
        table.contains("  ada and bo: Does not show `Matches left: 15` after `undo`")
            && table.contains(&format!("task.toml --adopt {code}")),
        "{table}"
    );
    assert!(!desk.read("out/students/ada/feedback.html").contains(&code));

    desk.run(&format!("grade task.toml --adopt {code}")).ok();
    let graded = grade(&desk, &[]);
    assert_eq!([&graded("ada")["score"], &graded("cy")["score"]], [3, 4]);
}

#[test]
#[ignore = "needs Python"]
fn a_check_that_cannot_be_fair_is_refused_before_any_student_is_run() {
    for (edits, keys, says) in [
        (&[(" and taken:", ":")][..], "'undo'", "the model fails on these keys"),
        (
            &[("heap = 15", "import os\nheap = 15\nprint(os.urandom(8))")],
            "'undo'",
            "something else each time",
        ),
        (&[], "1, 2", "add `unchanged = true`"),
        (&[], "3, 3, 3, 3, 3, 'undo'", "ends after 5 of these keys"),
    ] {
        let desk = desk();
        let task =
            format!("starter = 'starter.py'\nmodel = 'solution.py'\n[[check]]\nkeys = [{keys}]");
        desk.write("solution.py", patched(MODEL, edits)).write("task.toml", task);
        let run = desk.run("grade task.toml starter.py");
        assert!(run.code == 2 && run.stdout.is_empty(), "{run:?}");
        assert!(run.stderr.contains("task.toml:4:1: ") && run.stderr.contains(says), "{run:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn what_the_teacher_types_becomes_a_check() {
    let desk = desk();
    desk.write("task.toml", "starter = 'starter.py' # ours\nmodel = 'solution.py'");
    let record = |name: &str, typed: &str| {
        Run::of(&mut desk.command(&format!("grade task.toml --record {name}")), typed)
    };
    assert!(record("undo", "3\nundo\n\"\n").ok().contains("The last move is taken back."));
    record("rest", "3\r\n3\r\n3\r\n3\r\n3\r\nleft over\r\n").ok();
    assert!(record("none", "").stderr.contains("nothing was typed"));
    let task: toml::Table = desk.read("task.toml").parse().unwrap();
    let checks = json!([
        {"name": "undo", "keys": ["3", "undo", "\""]},
        {"name": "rest", "keys": ["3", "3", "3", "3", "3"], "unchanged": true},
    ]);
    assert_eq!(json!(task["check"]), checks);
    assert!(desk.read("task.toml").contains("# ours"));
    assert!(record("undo", "1\n").stderr.contains("already has a check"));
    assert_full_marks(&desk.grade("task.toml solution.py")["solution"]);
}

#[test]
#[ignore = "needs Python"]
fn a_printed_assignment_marks_alike_without_the_model_or_its_hidden_checks() {
    let desk = desk();
    desk.write(
        "task.toml",
        format!("{TASK}\n# sesame\n[[check]]\nhidden = true\nkeys = ['sesame', '1', 'undo']"),
    );
    let printed = desk.run("grade task.toml --print").ok();
    assert!(
        ["sesame", "taken.pop", "solution.py"].iter().all(|it| !printed.contains(it)),
        "{printed}"
    );

    let home = Desk::new();
    home.write("task.toml", &printed).write("solution.py", MODEL);
    let graded = grade(
        &home,
        &[
            ("right", &[("\"undo\" and", "\"z\" and"), ("\"undo\":", "\"z\":")]),
            ("wrong", &[(UNDO, "")]),
        ],
    );
    assert_eq!([&graded("right")["score"], &graded("wrong")["score"]], [3, 1]);
    home.write("task.toml", printed.replacen("[\"undo\"", "[\"redo\"", 1));
    assert!(home.run("grade task.toml solution.py").stderr.contains("print it again"));
}

#[test]
#[ignore = "needs Python"]
#[cfg(target_os = "linux")]
fn a_students_program_cannot_read_the_model() {
    let desk = desk();
    let spy = format!(
        "import glob\nfor path in [{:?}] + glob.glob('../../../**/*.py', recursive=True) + glob.glob('*.py'):\n    \
        try: print(open(path).read().count('taken' + '.pop'), 'times')\n    except OSError: print('refused')\n",
        desk.path("solution.py")
    );
    desk.write("main.py", spy);
    std::fs::remove_file(desk.path("starter.py")).unwrap();
    desk.write("tmp/starter.py", STARTER)
        .write("task.toml", TASK.replace("starter.py", "tmp/starter.py"));
    let shown = desk.run("grade task.toml main.py .").stdout;
    assert!(
        shown.contains("| refused") && shown.contains("| 0 times") && !shown.contains("1 times"),
        "{shown}"
    );
}

#[test]
fn a_mistake_in_such_an_assignment_is_named_with_its_line() {
    let desk = desk();
    for (task, says) in [
        ("model = 'solution.py'\n[[check]]\nkeys = []", "1:1: a `model` needs a `starter`"),
        ("starter = 'starter.py'\nmodel = 'mine.py'", "2:1: there is no file `mine.py`"),
        (
            "starter = 'starter.py'\nmodel = 'solution.py'\n[[check]]\nname = 'a'",
            "the check needs `keys`",
        ),
        (
            "starter = 'starter.py'\nmodel = 'solution.py'\nfiles = ['solution.py']",
            "this is the model",
        ),
    ] {
        let run = desk.write("task.toml", task).run("grade task.toml --sheet");
        assert!(run.code == 2 && run.stderr.contains(says), "{run:?}");
    }
    let sheet = desk.write("task.toml", TASK).run("grade task.toml --sheet").ok();
    assert!(sheet.contains("When `undo`, `2` is typed") && !sheet.contains("Dame"), "{sheet}");
}
