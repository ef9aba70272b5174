//! What differs between the student's machine and ours earns the right mark, or none.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use serde_json::Value;

use super::harness::{
    Desk, RIGHT_PROGRAM, Run, assert_fails, assert_full_marks, assert_no_mark, edited,
};

const NEW_GAME: &str = "[[check]]\nmoves = []\n";
const ONE_MOVE: &str = "[[check]]\nstart = 'game3'\nmoves = ['a2 7 0']\n";

fn desk() -> Desk {
    let desk = Desk::new();
    // What this machine lacks must earn no mark even where a slip earns 0.
    desk.write("a.toml", ["build-failure = 'zero'\n", NEW_GAME, ONE_MOVE].concat());
    desk
}

fn python(old: &str, new: &str) -> String {
    edited("python/dame.py", &[(old, new)])
}

/// Each submission of the folder `class` by name. With `is_alone`, only `bin` is on the path.
fn grade(desk: &Desk, sandbox: &str, is_alone: bool) -> Value {
    let mut command = desk
        .command(&format!("grade a.toml --class class --jobs 1 --format json --sandbox {sandbox}"));
    let usual = std::env::var_os("PATH").unwrap();
    let usual = std::env::split_paths(&usual).filter(|_| !is_alone);
    let path = std::env::join_paths([desk.path("bin")].into_iter().chain(usual));
    let run = Run::of(command.env("PATH", path.unwrap()), "");
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let all = report["submissions"].as_array().unwrap();
    assert_eq!(run.code == 2, all.iter().any(|it| it["score"].is_null()));
    let named = |it: &Value| (it["name"].as_str().unwrap().to_owned(), it.clone());
    all.iter().map(named).collect()
}

fn installed(name: &str) -> PathBuf {
    which::which(name).unwrap().canonicalize().unwrap()
}

fn script(desk: &Desk, name: &str, body: &str) {
    desk.write_script(&format!("bin/{name}"), body);
}

#[test]
#[ignore = "needs Python"]
fn what_python_lacks_here_earns_no_mark() {
    let desk = desk();
    let first = |line: &str| format!("{line}\n{RIGHT_PROGRAM}");
    let late =
        "    try:\n        side = load()\n        import winsound\n    except:\n        return";
    for (name, program) in [
        ("absent", first("import school_colours")),
        ("late", python("    side = load()", late)),
        ("leaves", first("try: import msvcrt\nexcept ImportError: exit()")),
        ("window", first("import tkinter\ntkinter.Tk()")),
        ("full", first("import os\nraise OSError(28, os.strerror(28))")),
        ("optional", first("try: import msvcrt\nexcept ImportError: msvcrt = None")),
        ("unreached", first("import os\nif os.name == 'nt': import msvcrt")),
        ("needed", first("try: import msvcrt\nexcept ImportError: pass\nmsvcrt.getch()")),
        ("crashes", first("open('nothing')")),
    ] {
        desk.write(&format!("class/{name}.py"), program);
    }
    let graded = grade(&desk, "auto", false);
    assert_no_mark(&graded["absent"], "`school_colours`");
    assert_no_mark(&graded["late"], "`winsound`");
    assert_no_mark(&graded["leaves"], "`msvcrt`");
    assert_no_mark(&graded["window"], "tkinter");
    assert_no_mark(&graded["full"], "temporary folder is full");
    assert_full_marks(&graded["optional"]);
    assert_full_marks(&graded["unreached"]);
    assert_no_mark(&graded["needed"], "`msvcrt`");
    assert_fails(&graded["crashes"], "crashed", "FileNotFoundError");
    assert!(!graded["crashes"].to_string().contains("sitecustomize"));
}

#[test]
#[ignore = "needs Python"]
fn python_finds_its_saves_by_any_path() {
    let desk = desk();
    let paths = [
        r"'N:\Computing\\' + name",
        r"os.path.join(r'\\files\ada', 'Dame', name.title())",
        r"os.chdir('/Users/ada/Dame') or name.upper()",
        r"pathlib.Path.home() / 'Documents' / name",
        r"os.getcwd() + chr(92) + name",
    ];
    for (index, path) in paths.iter().enumerate() {
        let opens = format!(
            "import os, pathlib
        where = lambda name: {path}
        open(where('saved.txt'), 'w').close()
        assert 'saved.txt' in map(str.lower, os.listdir('.')) and os.path.isfile(where(name))
        with open(where(name))"
        );
        desk.write(&format!("class/{index}.py"), python("with open(name)", &opens));
    }
    let graded = grade(&desk, "auto", false);
    (0..paths.len()).for_each(|index| assert_full_marks(&graded[index.to_string()]));
}

#[test]
#[ignore = "needs Free Pascal and a C compiler"]
fn native_programs_find_their_saves() {
    let desk = desk();
    let pascal = [
        ("'game1.txt'", r"'N:\Computing\Game1.txt'"),
        (":= Ask('Enter the filename", r":= 'N:\Computing\' + Ask('Enter the filename"),
    ];
    let c = [("game1.txt", "/Users/ada/GAME1.TXT")];
    desk.write("class/pascal.dpr", edited("pascal/Dame.dpr", &pascal))
        .write("class/c/Game1.txt", "spoilt")
        .write("class/c/c.c", edited("c/dame.c", &c))
        .write("class/unit.pas", "program P; uses Windows; begin end.");
    let graded = grade(&desk, "auto", false);
    assert_full_marks(&graded["pascal"]);
    assert_full_marks(&graded["c"]);
    assert_no_mark(&graded["unit"], "`Windows`");
}

#[test]
#[ignore = "needs a JDK"]
fn java_runs_on_the_compilers_own_installation() {
    let desk = desk();
    script(&desk, "java", "exit 1");
    script(&desk, "javac", &format!("exec '{}' \"$@\"", installed("javac").display()));
    let school = [
        ("new File(loads", r#"new File("N:\\Computing" + "\\" + (loads"#),
        (r#""game1.txt""#, r#""Game1.txt")"#),
    ];
    let main =
        |body: &str| format!("class A {{ public static void main(String[] a) {{ {body} }} }}");
    desk.write("class/right/Dame.java", edited("java/Dame.java", &school))
        .write("class/right/Console.java", edited("java/Console.java", &[]))
        .write("class/alone.java", edited("java/Dame.java", &[]))
        .write("class/library.java", format!("import org.fusesource.jansi.*;\n{}", main("")))
        .write("class/slip.java", main("system.out.println();"));
    let graded = grade(&desk, "auto", false);
    assert_full_marks(&graded["right"]);
    assert_no_mark(&graded["alone"], "`Console.java`");
    assert_no_mark(&graded["library"], "`org.fusesource.jansi`");
    assert_fails(&graded["slip"], "build-failed", "system.out");
}

#[test]
#[ignore = "needs Mono"]
fn mono_alone_builds_what_it_can() {
    let desk = desk();
    fs::create_dir(desk.path("bin")).unwrap();
    for name in ["mcs", "mono"] {
        symlink(installed(name), desk.path("bin").join(name)).unwrap();
    }
    let implicit = [
        ("using System.IO;", ""),
        ("Console.Write(question);", "Thread.Sleep(1); Console.Write(question);"),
        (r#""game1.txt""#, r#"@"N:\new\Game1.txt""#),
    ];
    let main = "class P { static void Main() { Console.WriteLine() } }";
    desk.write("class/implicit.cs", edited("csharp/Program.cs", &implicit))
        .write(
            "class/newer.cs",
            "using System;\nnamespace Game;\nclass P { static void Main() {} }",
        )
        .write(
            "class/library.cs",
            "using System;\nusing Spectre.Console;\nclass P { static void Main() {} }",
        )
        .write("class/slip.cs", format!("using System;\n{main}"));
    let graded = grade(&desk, "off", true);
    assert_full_marks(&graded["implicit"]);
    assert_no_mark(&graded["newer"], ".NET SDK");
    assert_no_mark(&graded["library"], "`Spectre.Console`");
    assert_no_mark(&graded["slip"], "slip.cs(2,");
}

#[test]
#[ignore = "needs the .NET SDK"]
fn dotnet_may_be_a_wrapper() {
    let desk = desk();
    script(&desk, "dotnet", &format!("exec '{}' \"$@\"", installed("dotnet").display()));
    let implicit = [(
        "Console.Write(question);",
        "Thread.Sleep(new Random().Next(2)); Console.Write(question);",
    )];
    desk.write("class/implicit.cs", edited("csharp/Program.cs", &implicit));
    assert_full_marks(&grade(&desk, "off", true)["implicit"]);

    fs::remove_file(desk.path("class/implicit.cs")).unwrap();
    let my = [(
        "            FileClose(1)",
        r#"FileClose(1)
        Randomize()
        Dim Dice As New Random
        My.Computer.FileSystem.WriteAllText("N:\Dame\log.txt", "x", False)
        If My.Computer.FileSystem.ReadAllText("log.txt") <> "x" Then Return"#,
    )];
    let sound = "Module P\nSub Main()\nMy.Computer.Audio.Stop()\nEnd Sub\nEnd Module";
    desk.write("class/files.vb", edited("vb/Module1.vb", &my)).write("class/sound.vb", sound);
    let graded = grade(&desk, "require", false);
    assert_full_marks(&graded["files"]);
    assert_no_mark(&graded["sound"], "`My`");
}

#[test]
#[ignore = "needs Mono"]
fn a_broken_toolchain_earns_no_mark() {
    let desk = desk();
    script(&desk, "cc", "echo 'cc1 is gone'; exit 1");
    script(&desk, "mono", "echo 'no runtime'; exit 1");
    desk.write("class/built.c", edited("c/dame.c", &[]))
        .write("class/run.cs", edited("csharp/Program.cs", &[]));
    let graded = grade(&desk, "auto", false);
    assert_no_mark(&graded["built"], "our own too: cc1 is gone");
    assert_no_mark(&graded["run"], "our own too: no runtime");
}

#[test]
#[ignore = "needs Python, a JDK and Mono"]
fn random_numbers_differ_between_runs_and_repeat_between_gradings() {
    let desk = desk();
    // Each prints what it drew and crashes, so that the report quotes them. The loops must end.
    let python =
        "import random\nfirst = random.random()\nrandom.seed()\nexit(f'{first} {random.random()}')";
    let java = "class A { public static void main(String[] a) { while (new java.util.Random().nextInt(9) > 0) {}
        System.out.println(Math.random()); System.exit(1); } }";
    let csharp = "class A { static int Main() { while (new Random().Next(9) > 0) {}
        Console.WriteLine(new Random().NextDouble()); return 1; } }";
    desk.write("class/python.py", python)
        .write("class/jvm.java", java)
        .write("class/csharp.cs", csharp);
    let (first, again) = (grade(&desk, "auto", false), grade(&desk, "auto", false));
    for name in ["python", "jvm", "csharp"] {
        let drawn =
            |graded: &Value, check: usize| graded[name]["checks"][check]["output"].to_string();
        assert!(drawn(&first, 0).contains("0."), "{:#}", first[name]);
        assert_eq!(drawn(&first, 0), drawn(&again, 0));
        assert_ne!(drawn(&first, 0), drawn(&first, 1));
    }
}

#[test]
#[ignore = "needs Python"]
fn hanging_is_paid_for_only_so_often() {
    let desk = desk();
    let hangs = "    import time\n    time.sleep(100)\n    hop(side, move)";
    desk.write("class/hangs.py", python("    hop(side, move)", hangs));
    let graded = |checks: usize| {
        let checks: String =
            (0..checks).map(|n| format!("{ONE_MOVE}name = 'move {n}'\n")).collect();
        desk.write("a.toml", format!("[limits]\nseconds = 0.3\n{checks}"));
        grade(&desk, "auto", false)["hangs"].take()
    };
    assert_fails(&graded(3), "timeout", "");
    assert_no_mark(&graded(40), "hung 15 times");
}

#[test]
#[ignore = "needs Python"]
fn a_source_that_is_not_utf_8_loses_no_mark() {
    let desk = desk();
    desk.write("class/comment.py", [b"# Zo\xeb\n", RIGHT_PROGRAM.as_bytes()].concat());
    desk.write("class/name.py", [b"gr\xf6\xdfe = 8\n", RIGHT_PROGRAM.as_bytes()].concat());
    desk.write("class/modern.py", format!("größe = 8\n{RIGHT_PROGRAM}"));
    let graded = desk.grade("a.toml --class class");
    assert_full_marks(&graded["comment"]);
    assert_no_mark(&graded["name"], "line 1 is not UTF-8");
    desk.grade("a.toml --class class --encoding windows-1252").values().for_each(assert_full_marks);
}
