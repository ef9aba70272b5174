//! Python and Java start once for many runs, and no run can tell.

use std::collections::BTreeSet;

use super::harness::{Desk, assert_fails, assert_full_marks, failures};
use super::patches::{RIGHT_PROGRAM, patched};

const JAVA: &str = include_str!("../../benches/class/TicTacToe.java");
const JAVA_MAIN: &str = "        char mark = 'X';\n";
const FOUR_GAMES: &str = "[[check]]\ngames = 4";

/// The right Python program, which first does `this`.
fn python(this: &str) -> String {
    format!("import os\n{this}\n{RIGHT_PROGRAM}")
}

/// The right Java program, which first does `this`.
fn java(this: &str) -> String {
    let main = format!("{this}\n{JAVA_MAIN}");
    patched(
        JAVA,
        &[(JAVA_MAIN, main.as_str()), ("String[] args)", "String[] args) throws Exception")],
    )
}

/// How many runs have written to the log, and how many different lines they wrote. It is then removed.
fn lines_logged(desk: &Desk) -> (usize, usize) {
    let log = desk.read("log");
    std::fs::remove_file(desk.path("log")).unwrap();
    (log.lines().count(), BTreeSet::from_iter(log.lines()).len())
}

#[test]
#[ignore = "needs Python"]
fn python_starts_once_unless_a_check_is_hidden() {
    let desk = Desk::new();
    let logs = format!("print(os.getsid(0), file=open({:?}, 'a'))", desk.path("log"));
    desk.write("ada.py", python(&logs)).write("a.toml", FOUR_GAMES);
    assert_full_marks(&desk.grade("a.toml ada.py --sandbox off")["ada"]);
    let (runs, hosts) = lines_logged(&desk);
    assert!(runs > 10 && hosts <= 2, "{runs} runs, {hosts} hosts");

    desk.write("a.toml", format!("{FOUR_GAMES}\nhidden = true"));
    assert_full_marks(&desk.grade("a.toml ada.py --sandbox off")["ada"]);
    assert!(lines_logged(&desk).1 >= hosts + 4);
}

#[test]
#[ignore = "needs Python"]
fn a_run_draws_the_same_numbers_with_a_host_and_without() {
    let desk = Desk::new();
    let logs =
        format!("import random; print(random.random(), file=open({:?}, 'a'))", desk.path("log"));
    desk.write("a.toml", FOUR_GAMES);
    // A program that imports `signal` gets no host.
    let [hosted, alone] = ["", "import signal\n"].map(|imports| {
        desk.write("log", "").write("ada.py", python(&format!("{imports}{logs}")));
        assert_full_marks(&desk.grade("a.toml ada.py --sandbox off")["ada"]);
        desk.read("log")
    });
    assert_eq!(hosted, alone);
    let (runs, different) = lines_logged(&desk);
    assert_eq!(runs, different);
}

#[test]
#[ignore = "needs Python"]
fn a_python_run_finds_nothing_that_an_earlier_one_left() {
    let leaves = [
        (
            "file",
            "os.mkdir('new'); open('new/file', 'x'); open(os.environ['TMPDIR'] + '/file', 'x')",
        ),
        ("change", "assert open('kept.txt').read() == 'old'; open('kept.txt', 'w').write('new')"),
        (
            "link",
            "assert not os.path.islink('kept.txt'); os.rename('kept.txt', 'x'); os.symlink('x', 'kept.txt')",
        ),
        ("module", "assert not hasattr(os, 'seen'); os.seen = True"),
        (
            "process",
            "import fcntl; lock = open('kept.txt'); fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)\nif os.fork() == 0: os.setsid(); os.read(os.pipe()[0], 1)",
        ),
        ("shadow", "import random; assert random.is_mine"),
        (
            "keys",
            "input = lambda prompt: print(prompt, end='', flush=True) or os.read(0, 99).decode().strip()",
        ),
    ];
    let desk = Desk::new();
    for (name, code) in leaves {
        desk.write(&format!("class/{name}/main.py"), python(code));
        desk.write(&format!("class/{name}/kept.txt"), "old");
    }
    desk.write("class/shadow/random.py", "is_mine = True").write("a.toml", FOUR_GAMES);
    let graded = desk.grade("a.toml --class class");
    assert_eq!(graded.len(), leaves.len());
    graded.values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs a JDK"]
fn java_shares_a_jvm_only_among_runs_that_change_nothing_in_it() {
    let desk = Desk::new();
    let logs = format!(
        r#"try (java.io.FileWriter log = new java.io.FileWriter({:?}, true)) {{
            log.write(new java.io.File("/proc/self").getCanonicalPath() + "\n");
        }}
        if (System.setProperty("seen", "yes") != null || board[0] != ' ') return;"#,
        desk.path("log")
    );
    desk.write("a.toml", "game = 'tictactoe'\n[[check]]\ncovers = ['move', 'line']");
    desk.write("ada.java", java(&logs));
    assert_full_marks(&desk.grade("a.toml ada.java --sandbox off")["ada"]);
    let (runs, hosts) = lines_logged(&desk);
    assert!(hosts * 10 < runs, "{runs} runs, {hosts} hosts");

    let changes = "java.util.Locale.setDefault(java.util.Locale.ITALY);";
    desk.write("ada.java", java(&format!("{logs}{changes}")));
    assert_full_marks(&desk.grade("a.toml ada.java --sandbox off")["ada"]);
    assert_eq!(lines_logged(&desk), (runs, runs));
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_crash_reads_as_it_does_at_the_students_desk() {
    let desk = Desk::new();
    let program = patched(JAVA, &[("cell >= 0 && cell < 9 && ", "")]);
    desk.write("ada.java", program);
    let ada = &desk.grade("tictactoe ada.java")["ada"];
    assert_fails(ada, "crashed", "");
    let failure = failures(ada)[0].to_string();
    assert!(
        failure.contains(r#"Exception in thread \"main\" java.lang.ArrayIndexOutOfBounds"#),
        "{failure}"
    );
    assert!(failure.contains("at TicTacToe.main(") && !failure.contains("reflect"), "{failure}");
}
