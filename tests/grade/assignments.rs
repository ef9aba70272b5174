//! Reading assignments, and the check of a record that was handed in.

use super::harness::{Desk, assert_fails, assert_full_marks};

#[test]
fn every_built_in_assignment_prints_as_a_file_that_means_the_same() {
    let desk = Desk::new();
    desk.write("nobody/.keep", "");
    let list = desk.run("grade --list").stdout;
    let names: Vec<&str> = list.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.len() >= 17, "{list}");
    for name in names {
        desk.write("copy.toml", desk.run(&format!("grade {name} --print")).stdout);
        let graded = desk.grade("copy.toml nobody --sandbox off");
        assert_fails(&graded["nobody"], "missing", "");
        assert_eq!(graded, desk.grade(&format!("{name} nobody --sandbox off")));
    }
}

#[test]
fn a_mistake_in_an_assignment_is_reported_at_its_line() {
    let cases = [
        ("name = 'x'\ncolour = 3\n[[check]]\ngames = 1", 2, "unknown key `colour`"),
        (
            "[[check]]\ngames = 1\n\n[[check]]\ngames = 1\nmistake = true",
            6,
            "did you mean `mistakes`",
        ),
        ("game = 'chess'", 1, "cannot be graded"),
        ("game = 'checkers'\n[[check]]\ngames = 1", 2, "needs `file`"),
        ("game = 'fifteen'\n[[check]]\ngames = 10001", 3, "1 to 10000"),
        ("game = 'fifteen'\n[prompts]\ntiles = 'x'", 3, "did you mean `tile`"),
        ("rules = [\n'aqa',\n'capture']\n[[check]]\ngames = 1", 3, "capture"),
        ("[[check]]\ngames = 'many'", 2, "`games`"),
        ("[[check]]\ngames = 0", 2, "`games`"),
        ("[[check]]\npoints = -1", 2, "`points`"),
        ("[[check]]\nname = 'idle'", 1, "nothing to do"),
        ("[[check]]\nmoves = [\n'a9 3 0',\n'a10 3 2']", 4, "a10"),
        ("[[check]]\nstart = 'game4'\nkeys = ['a1']", 3, "over"),
        ("[[check]]\nmoves = []\nstart = 'game9'", 3, "game9"),
        ("[[check]]\nmoves = []\nstart = 'a1 0 1, b1 7 0, next b'", 3, "a to move"),
        ("[[check]]\ngames = 2\nmoves = []", 3, "`games`"),
        ("[[check]]\nmoves = []\nexpect = '('", 3, "regular expression"),
        ("[[check]]\nfile = 'w.txt'\nwinner = 'c'", 3, "`winner`"),
        ("[[check]]\nfile = 'w.txt'\nstart = 'game4'\nwinner = 'a'", 4, "over"),
        ("[[check]]\nfile = 'w.txt'\ngames = 4", 3, "unknown key `games`"),
        ("[answers]\n'[' = 'x'\n[[check]]\ngames = 1", 2, "regular expression"),
        ("[prompts]\ntaken = 'x'\n[[check]]\ngames = 1", 2, "unknown key `taken`"),
        ("[limits]\nseconds = 0", 2, "above 0"),
        ("run = []", 1, "`run`"),
        ("name = 'x'\n[check]\ngames = 1", 2, "double brackets"),
        ("name = 'x'\nrules = aqa", 2, "not TOML"),
        ("name = 'x'", 1, "no `[[check]]`"),
    ];
    let desk = Desk::new();
    for (text, line, says) in cases {
        let run = desk.write("bad.toml", text).run("grade bad.toml .");
        assert!(run.code == 2 && run.stdout.is_empty(), "{text}");
        assert!(
            run.stderr.contains(&format!("bad.toml:{line}:")) && run.stderr.contains(says),
            "{text}\n{}",
            run.stderr
        );
    }
    assert!(desk.run("grade captur .").stderr.contains("did you mean `capture`?"));
}

#[test]
fn a_record_must_be_legal_from_the_given_start_and_end_as_asked() {
    let desk = Desk::new();
    desk.write(
        "win.toml",
        "[[check]]\nfile = 'win.txt'\nstart = 'a1 4 1, b1 1 0, A2 0 1'\nwinner = 'a'",
    );
    desk.write("class/good/Win.TXT", "a1 5 0\n").write("class/alone.txt", "a1\n5\n2\n");
    desk.write("class/illegal/win.txt", "a1 6 1\n")
        .write("class/lost/win.txt", "A2 1 2\n")
        .write("class/absent/lose.txt", "a1 5 0\n");
    desk.write("class/own-rules/win.txt", "rules: dame=queen\na1 5 0\n");
    let graded = desk.grade("win.toml --class class");
    assert_full_marks(&graded["good"]);
    assert_full_marks(&graded["alone"]);
    assert_fails(&graded["illegal"], "failed", "win.txt, line 1: a1 cannot move");
    assert_fails(&graded["lost"], "failed", "should end won by a");
    assert_fails(&graded["own-rules"], "failed", "dame=queen");
    assert_fails(&graded["absent"], "missing", "win.txt");
}

#[test]
fn a_record_of_any_game_can_be_checked() {
    let desk = Desk::new();
    for (game, good, bad) in [
        ("checkers", "11-15\n", "11-17\n"),
        ("fifteen", "2\n", "15\n"),
        ("tictactoe", "5\n1\n", "5\n5\n"),
        ("gomoku", "h8\ni9\n", "h8\nh8\n"),
    ] {
        desk.write("a.toml", format!("game = '{game}'\n[[check]]\nfile = '*.txt'"))
            .write("class/good.txt", format!("game: {game}\n{good}"))
            .write("class/bad.txt", format!("game: {game}\n{bad}"));
        let graded = desk.grade("a.toml --class class");
        assert_full_marks(&graded["good"]);
        assert_fails(&graded["bad"], "failed", "bad.txt, line");
    }
}

#[test]
fn the_example_assignment_is_sound() {
    let desk = Desk::new();
    desk.write("example.toml", include_str!("../../examples/assignment/assignment.toml"))
        .write("nobody/notes.md", "");
    assert_eq!(desk.grade("example.toml nobody")["nobody"]["max_score"], 9);
}

#[test]
#[ignore = "needs actionlint and shellcheck"]
fn the_ci_examples_pass_their_linters() {
    for command in [
        "actionlint examples/github/grade.yml",
        "shellcheck examples/gradescope/setup.sh examples/gradescope/run_autograder",
    ] {
        let words: Vec<&str> = command.split(' ').collect();
        let linted = std::process::Command::new(words[0])
            .args(&words[1..])
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .output()
            .unwrap();
        assert!(linted.status.success(), "{}", String::from_utf8_lossy(&linted.stdout));
    }
}
