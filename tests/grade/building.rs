//! We build what students' own tools build, and a failed build is no mark unless it is asked to be 0.

use serde_json::json;

use super::harness::{
    Desk, RIGHT_PROGRAM, assert_fails, assert_full_marks, assert_no_mark, edited,
};

const CHECK: &str = "[[check]]\nstart = 'game3'\nmoves = ['a2 7 0']\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.toml", CHECK).write("zero.toml", format!("build-failure = 'zero'\n{CHECK}"));
    desk
}

fn notebook(cells: &[&str]) -> String {
    let cells = cells.iter().map(|source| json!({"cell_type": "code", "source": source}));
    json!({"cells": Vec::from_iter(cells)}).to_string()
}

#[test]
#[ignore = "needs Python"]
fn a_failed_build_is_a_zero_only_on_request() {
    let desk = desk();
    desk.write("class/ada.py", "input(");
    desk.write("class/bo/main.py", "import rules\ninput()").write("class/bo/rules.py", "def f(");
    let graded = desk.grade("a.toml --class class --out-dir out");
    let zeros = desk.grade("zero.toml --class class");
    for (student, file) in [("ada", "ada.py"), ("bo", "rules.py")] {
        assert_no_mark(&graded[student], file);
        assert_fails(&zeros[student], "build-failed", file);
        let page =
            std::fs::read_to_string(desk.path(&format!("out/students/{student}/feedback.html")));
        assert!(page.unwrap().contains("SyntaxError"));
    }

    desk.write("old.py", "print 'Hello'");
    assert_no_mark(&desk.grade("zero.toml old.py")["old"], "Python 2");

    desk.write("other.toml", format!("build-failure = 'no-mark'\n{CHECK}"));
    let run = desk.run("grade zero.toml,other.toml --class class");
    assert!(run.stderr.contains("another `build-failure`"), "{}", run.stderr);
}

#[test]
#[ignore = "needs Python and a JDK"]
fn syntax_that_is_too_new_for_us_is_never_a_zero() {
    let desk = desk();
    desk.write("class/python.py", format!("type Row = list\n{RIGHT_PROGRAM}"));
    desk.write("class/Compact.java", "int n = 1;\nvoid main() { IO.println(\"It runs\"); }");
    desk.write("class/Plain.java", "class Plain { void main() { System.out.println(n); } int n; }");
    let graded = desk.grade("zero.toml --class class");
    for (name, says) in [("python", "Python 3.12"), ("Compact", "newer JDK"), ("Plain", "JDK 25")] {
        // A machine that is new enough runs them.
        let error = graded[name]["error"].to_string();
        assert!(error.contains(says) || !error.contains("compile"), "{error}");
        let status = &graded[name]["checks"][0]["status"];
        assert!(status != "build-failed" && status != "crashed", "{:#}", graded[name]);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_library_that_we_lack_is_never_a_zero_though_it_may_be_misspelt() {
    let desk = desk();
    desk.write("ada.c", "#include <stdoi.h>\nint main(void) { return 0; }");
    let ada = &desk.grade("zero.toml ada.c")["ada"];
    assert_no_mark(ada, "`stdoi.h`, which is not installed, unless the name is misspelt");
}

#[test]
#[ignore = "needs a C compiler"]
fn c_is_built_as_on_a_new_windows_machine() {
    let desk = desk();
    let program = edited("c/dame.c", &[]).replace("#include <stdbool.h>", "");
    desk.write("class/c23.c", format!("bool is_new = true;\nint *none = nullptr;\n{program}"));
    let includes = "#include <Stdio.h>\n#include \"Parts\\Size.h\"\nint size = OURS;\n";
    desk.write("class/headers/dame.c", format!("{includes}{}", edited("c/dame.c", &[])))
        .write("class/headers/parts/size.h", "#include \"..\\MORE.H\"")
        .write("class/headers/more.h", "#define OURS 8");
    desk.grade("a.toml --class class").values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_data_file_is_found_in_the_letter_case_that_the_source_has() {
    let prints = |name: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ putchar(fgetc(fopen(\"{name}\", \"r\"))); }}"
        )
    };
    let desk = Desk::new();
    desk.write("starter.c", "int main(void) {}").write("model.c", prints("data.txt"));
    desk.write("data.txt", "7").write("class/given.c", prints("Data.txt"));
    desk.write("class/own/a.c", prints("MINE.txt")).write("class/own/mine.txt", "7");
    desk.write(
        "a.toml",
        "starter = 'starter.c'\nmodel = 'model.c'\nfiles = ['data.txt']\n[[check]]\nkeys = []",
    );
    desk.grade("a.toml --class class").values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_linkers_complaint_is_the_same_at_every_grading() {
    let desk = desk();
    desk.write("ada.c", "int lost(void);\nint main(void) { return lost(); }");
    let graded = desk.grade("a.toml ada.c");
    assert_no_mark(&graded["ada"], "lost");
    assert_eq!(graded, desk.grade("a.toml ada.c"));
}

#[test]
#[ignore = "needs Python"]
fn a_notebook_runs_as_in_colab() {
    let desk = desk();
    let colab = "from google.colab import drive, output\ndrive.mount('/content/drive')\n\
        output.clear()\nif True:\n    !pip install nothing\ndisplay('Dame')";
    let timed = format!("%%time\nimport words\n{RIGHT_PROGRAM}");
    let cells = ["%%html\n<h1>Dame</h1>", "%%writefile words.py\nHELLO = 1", colab, &timed];
    desk.write("class/magics.ipynb", notebook(&cells));
    let written = format!("%%writefile game.py\n{RIGHT_PROGRAM}");
    desk.write("class/written.ipynb", notebook(&[&written, "!python game.py"]));
    desk.grade("a.toml --class class").values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs Python"]
fn a_flood_is_cut_at_the_limit() {
    let desk = desk();
    desk.write("a.toml", format!("[limits]\noutput-kib = 1\n{CHECK}"));
    // Each line is eight bytes long, wherever it runs.
    desk.write("ada.py", "import os\nos.write(1, b''.join(b'%07d\\n' % n for n in range(999)))");
    let graded = desk.grade("a.toml ada.py");
    let output = graded["ada"]["checks"][0]["output"].as_str().unwrap();
    assert!(output.ends_with("0000127"), "{output}");
}
