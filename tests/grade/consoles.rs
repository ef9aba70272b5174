//! Programs that were written for a console window get the same marks on every system.

use serde_json::Value;

use super::harness::{Desk, Run, assert_fails, assert_full_marks, edited};

/// Right programs that pause, clear the screen, and put a line of help under each question.
fn class() -> Desk {
    let desk = Desk::new();
    let python = [
        (
            "Square = tuple[int, int]",
            r"ask = input
input = lambda question: ask(question + '\nType it and press the big key.\n')
Square = tuple[int, int]",
        ),
        (
            "    side = load()",
            "    import os, pathlib, subprocess
    os.system('pause')
    subprocess.call('pause > nul', shell=True)
    os.system('cls')
    (pathlib.Path.home() / 'scores.txt').write_text('')
    if os.name == 'nt':
        import msvcrt
        print('Press any key to continue')
        msvcrt.getch()
    side = load()",
        ),
    ];
    let csharp = [(
        "Console.Write(question);",
        r#"Console.OutputEncoding = System.Text.Encoding.Unicode; Console.CursorVisible = false;
        if (question.Contains("Y/N")) { Console.Clear(); Console.SetCursorPosition(0, Console.WindowHeight - 1); }
        Console.WriteLine(question + "\nType it and press the big key.");"#,
    )];
    let basic = [(
        "Console.Write(Question)",
        r#"If Question.Contains("Y/N") Then Console.Clear()
        Console.Title = "Dame"
        Console.WriteLine(Question & vbCrLf & "Type it and press the big key.")"#,
    )];
    let c = [(
        r#"    printf("%s", question);"#,
        r#"    if (strstr(question, "Y/N")) system("PAUSE");
    printf("%s\nType it and press the big key.\n", question);"#,
    )];
    desk.write("a.toml", "[[check]]\nstart = 'game3'\nmoves = ['a2 7 0', 'b2 6 1']\n[[check]]\nkeys = ['a13', 'a9', '3', '0']")
        .write("class/python.py", edited("python/dame.py", &python))
        .write("class/csharp.cs", edited("csharp/Program.cs", &csharp))
        .write("class/basic.vb", edited("vb/Module1.vb", &basic))
        .write("class/c.c", edited("c/dame.c", &c))
        .write("class/java/Dame.java", edited("java/Dame.java", &[]))
        .write("class/java/Console.java", edited("java/Console.java", &[]));
    desk
}

#[track_caller]
fn assert_all_pass(run: &Run, count: usize) {
    let report: Value = run.json();
    let all = report["submissions"].as_array().unwrap();
    assert_eq!(all.len(), count);
    all.iter().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs Python, a JDK, the .NET SDK and a C compiler"]
fn the_habits_of_a_console_cost_nothing() {
    assert_all_pass(&class().run("grade a.toml --class class --format json"), 5);
}

/// As on Windows and macOS, and on Linux under Yama's stricter modes, which is feigned here.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs every language and bubblewrap"]
fn programs_announce_their_reads_where_those_cannot_be_seen() {
    let desk = class();
    // Nothing but an announcement shows that this is a question.
    let mute = "import os\nassert 'SCORESHEET_READING' in os.environ\ninput('Ready.\\n\\n')";
    desk.write("scope", "2")
        .write("mute.py", mute)
        .write("class/pascal.dpr", edited("pascal/Dame.dpr", &[]));
    let blindly = |work: &str| {
        let feigned = "--dev-bind / / --tmpfs /proc/sys/kernel --ro-bind scope /proc/sys/kernel/yama/ptrace_scope";
        let mut command = desk.program("bwrap", &Vec::from_iter(feigned.split(' ')));
        let grade = format!("grade a.toml {work} --sandbox off --format json");
        Run::of(command.arg(crate::common::binary()).args(grade.split(' ')), "")
    };
    assert_all_pass(&blindly("--class class"), 6);
    super::harness::assert_no_mark(&blindly("mute.py").json()["submissions"][0], "Ready.");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_crash_is_put_in_words() {
    let desk = Desk::new();
    desk.write("a.toml", "[[check]]\nmoves = []")
        .write("class/null.c", "int main(void) { int *volatile p = 0; return *p; }")
        .write("class/zero.c", "int main(void) { volatile int a = 7, b = 0; return a / b; }");
    let graded = desk.grade("a.toml --class class");
    assert_fails(&graded["null"], "crashed", "a bad memory access");
    if cfg!(target_arch = "x86_64") {
        assert_fails(&graded["zero"], "crashed", "a division by zero");
    }
}
