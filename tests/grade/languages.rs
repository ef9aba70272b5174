//! A right program in each language, as students hand them in.

use std::fs;

use super::harness::{
    Desk, RIGHT_PROGRAM, assert_fails, assert_full_marks, assert_no_mark, submissions,
};

/// The right program passes, a rule fault in it is caught, and a syntax error stops its build.
fn grades(folder: &str, main: &str, (right, wrong): (&str, &str)) {
    let desk = Desk::new();
    for file in submissions()
        .join(folder)
        .read_dir()
        .unwrap()
        .flatten()
        .filter(|file| file.path().is_file())
    {
        let (name, text) =
            (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap());
        let is_main = name == main;
        assert!(!is_main || text.contains(right));
        desk.write(
            &format!("class/right/{name}"),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
        );
        desk.write(
            &format!("faulty/wrong/My Game/{name}"),
            if is_main { text.replace(right, wrong) } else { text.clone() },
        );
        desk.write(
            &format!("faulty/broken/{name}"),
            if is_main { text.replace(right, ") (") } else { text },
        );
    }

    assert_full_marks(&desk.grade("aqa --class class")["right"]);
    desk.write("a.toml", "[[check]]\nstart = 'a8 6 5, b5 7 6'\nmoves = ['a8 7 4']");
    let graded = desk.grade("a.toml --class faulty");
    assert_fails(&graded["wrong"], "failed", "");
    assert_no_mark(&graded["broken"], "does not compile");
    assert_no_mark(&graded["broken"], main);
    assert!(!graded["broken"]["error"].to_string().contains("scoresheet-"), "a temporary path");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    grades("python", "dame.py", ("sides[side][0][1] += 1", "pass"));
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    grades("java", "Dame.java", ("sides[side][0][1]++", ""));
}

#[test]
#[ignore = "needs Mono"]
fn csharp() {
    grades("csharp", "Program.cs", ("sides[side][0][1]++", ""));
}

#[test]
#[ignore = "needs the .NET SDK"]
fn visual_basic() {
    grades("vb", "Module1.vb", ("Sides(Side, 0, 1) += 1", ""));
}

#[test]
#[ignore = "needs Mono and the .NET SDK"]
fn a_single_key_is_read_from_a_line() {
    let desk = Desk::new();
    let reads_a_key = |name: &str, line: &str, key: &str| {
        let source = fs::read_to_string(submissions().join(name)).unwrap();
        assert!(source.contains(line), "{name}");
        desk.write(&format!("class/{name}"), source.replace(line, key));
    };
    reads_a_key(
        "csharp/Program.cs",
        "return Console.ReadLine();",
        r#"return question.Contains("Y/N") ? (Console.ReadKey(true).Key == ConsoleKey.Y ? "Y" : "N") : Console.ReadLine();"#,
    );
    reads_a_key(
        "vb/Module1.vb",
        "Return Console.ReadLine()",
        r#"Return If(Question.Contains("Y/N"), Console.ReadKey.Key.ToString(), Console.ReadLine())"#,
    );
    desk.write("a.toml", "[[check]]\nstart = 'game3'\nmoves = ['a2 7 0']");
    desk.grade("a.toml --class class").values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal() {
    grades("pascal", "Dame.dpr", ("Inc(Sides[Side, 0, 1])", ""));
}

#[test]
#[ignore = "needs Free Pascal and a C compiler"]
fn programs_that_drive_a_terminal_get_one() {
    let desk = Desk::new();
    let source = |name: &str| fs::read_to_string(submissions().join(name)).unwrap();
    let pascal = source("pascal/Dame.dpr").replace("System.SysUtils;", "Crt, SysUtils;");
    let reworded = pascal.replace("Which piece do you want to move?", "Your go:");
    let c = source("c/dame.c").replace(
        "    printf(\"%s\", question);",
        "    if (!isatty(0)) exit(1);\n    printf(\"%s\", question);",
    );
    assert!(pascal.contains("Crt") && reworded != pascal && c.contains("isatty"));
    desk.write("class/colours.dpr", pascal)
        .write("class/reworded.dpr", reworded)
        .write("class/termios.c", format!("#include <termios.h>\n{c}"))
        .write("a.toml", "[[check]]\ngames = 2");
    desk.grade("a.toml --class class").values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    grades("c", "dame.c", ("sides[side][0][1]++", ""));
}

#[test]
#[ignore = "needs Python, a JDK and the .NET SDK"]
fn programs_are_found_however_they_are_laid_out() {
    let desk = Desk::new();
    let source = |name: &str| fs::read_to_string(submissions().join(name)).unwrap();
    desk.write("Console.java", source("java/Console.java"))
        .write("a.toml", "files = ['Console.java']\n[[check]]\ngames = 2");
    desk.write("class/renamed.java", source("java/Dame.java"));
    desk.write("class/modules/src/rules.py", RIGHT_PROGRAM)
        .write("class/modules/src/start.py", "from rules import main\nmain()");
    desk.write("class/modules/test_rules.py", "import rules")
        .write("class/modules/src/game1.txt", "spoilt");
    desk.write(
        "class/modern.cs",
        source("csharp/Program.cs")
            .replace("static class Program", "namespace Game;\nstatic class Program"),
    );
    desk.grade("a.toml --class class").values().for_each(assert_full_marks);
    assert_eq!(fs::read_to_string(desk.path("class/modules/src/game1.txt")).unwrap(), "spoilt");

    desk.write("own.toml", "build = ['javac', '-d', 'out', 'Dame.java', 'Console.java']\nrun = 'java -cp out game.Dame'\n[[check]]\ngames = 2");
    assert_full_marks(
        &desk.grade(&format!("own.toml '{}'", submissions().join("java").display()))["java"],
    );
}
