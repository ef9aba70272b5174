//! Checks give nothing away: neither what is hidden, nor marks for what was handed out.

use serde_json::json;

use super::harness::{Desk, assert_fails, assert_full_marks, assert_no_mark, binary, edited};

const HIDDEN_CROWNING: &str = "[[check]]\nname = 'secret'\nhidden = true\ncovers = ['moves']\nstart = 'a11 6 5, b7 3 4'\nmoves = ['a11 7 6']";

/// Every report of one student, and every file that they are given.
fn all_that_is_written(desk: &Desk, flags: &str) -> (String, String) {
    let mut reports = String::new();
    for format in ["text", "json", "csv", "junit", "github", "gradescope", "html"] {
        let run = desk.run(&format!("grade a.toml ada --out-dir out --format {format} {flags}"));
        reports.extend([run.stdout, run.stderr]);
    }
    let own = desk.files().into_iter().filter(|name| name.starts_with("out/students/"));
    (reports, own.map(|name| format!("{name}\n{}", desk.read(&name))).collect())
}

#[test]
fn a_fault_that_a_hidden_check_finds_costs_its_mark_but_shows_nothing() {
    let desk = Desk::new();
    let run = json!([binary(), "play", "--rules", "crown=stay"]);
    desk.write(
        "a.toml",
        format!("run = {run}\n[[check]]\ncovers = ['crowning']\n{HIDDEN_CROWNING}"),
    )
    .write("ada/notes.md", "");
    assert_fails(&desk.grade("a.toml ada")["ada"], "failed", "found by a hidden check");

    let (reports, feedback) = all_that_is_written(&desk, "");
    assert!(!reports.contains("a11") && !feedback.contains("a11"), "{reports}{feedback}");
    let (reports, feedback) = all_that_is_written(&desk, "--show-hidden");
    assert!(
        reports.contains("a11") && !feedback.contains("a11") && !feedback.contains(".txt\n"),
        "{feedback}"
    );
}

#[test]
fn a_visible_game_that_shows_the_same_fault_is_the_example() {
    let desk = Desk::new();
    let run = json!([binary(), "play", "--rules", "crown=stay"]);
    let visible = "[[check]]\nname = 'open'\ncovers = ['crowning']\nstart = 'a3 6 1, b7 3 4'\nmoves = ['a3 7 0']";
    desk.write("a.toml", format!("run = {run}\n{HIDDEN_CROWNING}\n{visible}"))
        .write("ada/notes.md", "");
    let graded = desk.grade("a.toml ada");
    assert_eq!(graded["ada"]["checks"][1]["repro"]["moves"], json!(["a3 7 0"]), "{graded:#?}");
}

#[test]
#[ignore = "needs Python"]
fn a_program_cannot_carry_a_hidden_check_out_in_a_question() {
    let desk = Desk::new();
    // The pages show the source, so the word that is looked for is only made when it runs.
    let asks =
        "    while move[1] == 7:\n        input(f'Is {move} pre' + 'tty: ')\n    hop(side, move)";
    desk.write("a.toml", HIDDEN_CROWNING)
        .write("ada/main.py", edited("python/dame.py", &[("    hop(side, move)", asks)]));
    assert_no_mark(&desk.grade("a.toml ada")["ada"], "`--show-hidden`");
    let (reports, feedback) = all_that_is_written(&desk, "");
    assert!(!reports.contains("pretty") && !feedback.contains("pretty"), "{reports}");
    let (reports, feedback) = all_that_is_written(&desk, "--show-hidden");
    assert!(reports.contains("pretty") && !feedback.contains("pretty"), "{feedback}");
}

#[test]
#[ignore = "needs a C compiler"]
fn fifteen_hides_what_a_hidden_check_found() {
    let desk = Desk::new();
    let checks = "[[check]]\ncovers = ['refusal']\nsizes = [3]\nmoves = []\n[[check]]\nhidden = true\ncovers = ['start']\nsizes = [7]\nkeys = [1234]";
    let program =
        std::fs::read_to_string(super::harness::submissions().join("../fifteen/fifteen.c"))
            .unwrap();
    let program = program
        .replace("int typed = get_int();", "int typed = get_int(); if (typed > 999) abort();");
    desk.write("a.toml", format!("game = 'fifteen'\n{checks}")).write("ada/fifteen.c", program);
    assert_fails(&desk.grade("a.toml ada")["ada"], "crashed", "found by a hidden check");
    assert!(!all_that_is_written(&desk, "").0.contains("1234"));
}

#[test]
fn a_record_without_moves_or_one_that_was_handed_out_earns_nothing() {
    let desk = Desk::new();
    let example =
        std::fs::read_to_string(crate::common::project("fixtures/dame/transcript.txt")).unwrap();
    desk.write("example.txt", &example);
    desk.write("a.toml", "files = ['example.txt']\n[[check]]\nfile = 'win.txt'\nwinner = 'b'");
    desk.write("any.toml", "[[check]]\nfile = 'win.txt'");
    desk.write("class/save/win.txt", desk.run("new --start game4").ok());
    desk.write("class/empty/win.txt", "game: dame\n");
    desk.write("class/copy/win.txt", desk.run("convert example.txt --to json").ok());
    desk.write(
        "class/own/win.txt",
        desk.run("generate --seed 1 --start 'a1 0 1, a2 0 3, b1 7 0' --players random").ok(),
    );
    let graded = desk.grade("a.toml --class class");
    assert_fails(&graded["save"], "failed", "has no moves");
    assert_fails(&graded["copy"], "failed", "handed out");
    let graded = desk.grade("any.toml --class class");
    assert_fails(&graded["empty"], "failed", "has no moves");
    assert_full_marks(&graded["own"]);
    assert_full_marks(&graded["copy"]);
}
