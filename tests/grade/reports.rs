//! Each report of one small class, whose failures hold text that must stay text.

use serde_json::{Value, json};

use super::harness::{Desk, RIGHT_PROGRAM, Run, binary};

const FORMATS: [&str; 7] = ["text", "json", "csv", "junit", "github", "gradescope", "html"];

/// `play` under the wrong rules, a hidden check, and a record with hostile text in it.
fn desk() -> Desk {
    let desk = Desk::new();
    let run = json!([binary(), "play", "--rules", "crown=stay"]);
    let checks = "[[check]]\nname = 'opens'\npoints = 0.5\nmoves = ['a9 3 0']
        [[check]]\nname = 'crowns'\npoints = 2\nstart = 'game3'\nmoves = ['a2 7 0']
        [[check]]\nname = 'secret'\nhidden = true\nstart = 'a11 6 5, b7 3 4'\nmoves = ['a11 7 6']
        [[check]]\nname = 'record'\nfile = 'game.txt'";
    desk.write("a.toml", format!("name = 'Homework'\nrun = {run}\n{checks}"));
    desk.write("class/=ada/##[x]/game.txt", "a9 3 0\n\x1b[2J<script>]]>\n")
        .write("class/bo/game.txt", "a9 3 0\n");
    desk
}

fn report(desk: &Desk, arguments: &str) -> String {
    let run = desk.run(&format!("grade a.toml --sandbox off {arguments}"));
    assert_eq!(run.code, 1, "{}", run.stderr);
    run.stdout
}

#[test]
fn json_has_the_promised_fields() {
    let report: Value =
        serde_json::from_str(&report(&desk(), "--class class --format json")).unwrap();
    assert_eq!((&report["schema"], &report["assignment"]), (&json!(1), &json!("Homework")));
    let bo = &report["submissions"][1];
    assert_eq!(
        [&bo["name"], &bo["score"], &bo["max_score"]],
        [&json!("bo"), &json!(1.5), &json!(4.5)]
    );
    let crowns = &bo["checks"][1];
    assert_eq!(
        [&crowns["status"], &crowns["points"], &crowns["max_points"], &crowns["hidden"]],
        [&json!("failed"), &json!(0), &json!(2), &json!(false)]
    );
    assert_eq!(crowns["repro"]["keys"], json!(["a2", "7", "0"]));
    assert!(crowns["repro"]["start"].as_str().unwrap().starts_with("a2 6 1, b"), "{crowns:#}");
}

#[test]
fn no_report_shows_a_hidden_input_or_repeats_a_command() {
    let desk = desk();
    for format in FORMATS {
        let text = report(&desk, &format!("class/=ada --format {format}"));
        assert!(!text.to_lowercase().contains("a11"), "{format}: {text}");
        assert!(!text.contains("##[") && !text.contains('\x1b'), "{format}: {text}");
        let shown = report(&desk, &format!("class/=ada --format {format} --show-hidden"));
        assert_eq!(shown.contains("a11"), format != "csv", "{format}: {shown}");
    }
    assert!(!report(&desk, "class/=ada --format html").contains("<script>]]>"));
}

#[test]
fn the_report_does_not_depend_on_the_threads() {
    let desk = desk();
    assert_eq!(report(&desk, "--class class --jobs 1"), report(&desk, "--class class --jobs 4"));
}

#[test]
fn the_gradebook_has_a_row_for_each_student_and_no_formula() {
    let text = report(&desk(), "--class class --format csv");
    let lines: Vec<&str> = text.lines().collect();
    assert!(
        lines.len() == 3
            && lines[0].starts_with("name,score,max_score,opens,crowns,secret,record,"),
        "{text}"
    );
    assert!(
        lines[1].starts_with("'=ada,0.5,4.5,0.5,0,0,0,")
            && lines[2].starts_with("bo,1.5,4.5,0.5,0,0,1,"),
        "{text}"
    );
}

#[test]
fn junit_has_a_suite_for_each_student_with_its_totals() {
    let text = report(&desk(), "--class class --format junit");
    let document = roxmltree::Document::parse(&text).unwrap();
    let suites = document.descendants().filter(|node| node.has_tag_name("testsuite"));
    let totals: Vec<_> = suites
        .map(|suite| {
            ["name", "tests", "failures", "errors"].map(|name| suite.attribute(name).unwrap())
        })
        .collect();
    assert_eq!(totals, [["=ada", "4", "3", "0"], ["bo", "4", "2", "0"]]);
}

#[test]
fn github_gets_annotations_and_a_step_summary() {
    let desk = desk();
    let run = Run::of(
        desk.command("grade a.toml class/bo --format github")
            .env("GITHUB_STEP_SUMMARY", desk.path("summary.md")),
        "",
    );
    assert_eq!(
        run.stdout.lines().filter(|line| line.starts_with("::error")).count(),
        2,
        "{}",
        run.stdout
    );
    assert!(std::fs::read_to_string(desk.path("summary.md")).unwrap().contains("1.5/4.5"));
}

#[test]
#[cfg(unix)]
fn the_gradescope_example_writes_its_results() {
    let desk = desk();
    let read = |name: &str| std::fs::read(desk.path(name)).unwrap();
    desk.write("source/assignment.toml", read("a.toml"))
        .write("submission/game.txt", "a9 3 0\n")
        .write("results/.keep", "");
    let path =
        format!("{}:/usr/bin:/bin", std::path::Path::new(binary()).parent().unwrap().display());
    let mut autograder = std::process::Command::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/examples/gradescope/run_autograder"
    ));
    assert_eq!(Run::of(autograder.env("AUTOGRADER", desk.path("")).env("PATH", path), "").code, 0);
    let results: Value = serde_json::from_slice(&read("results/results.json")).unwrap();
    assert_eq!((&results["score"], &results["output_format"]), (&json!(1.5), &json!("text")));
    let secret = &results["tests"][2];
    assert_eq!(
        [&secret["name"], &secret["status"], &secret["output_format"], &secret["visibility"]],
        ["secret", "failed", "text", "visible"]
    );
    assert_eq!([&secret["score"], &secret["max_score"]], [0, 1]);

    for (assignment, says) in [
        ("run = ['no-such-tool']\n[[check]]\nmoves = []", "`no-such-tool`"),
        ("nonsense", "not set up"),
    ] {
        desk.write("source/assignment.toml", assignment);
        Run::of(&mut autograder, "").ok();
        let results: Value = serde_json::from_slice(&read("results/results.json")).unwrap();
        let output = results["output"].as_str().unwrap();
        assert_eq!(results["score"], 0);
        assert!(output.starts_with("NOT GRADED") && output.contains(says), "{output}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_failure_can_be_stepped_through_in_a_browser() {
    let desk = desk();
    let click = "<script>document.querySelector('[title=Back]').click();
        const names = () => [...document.querySelectorAll('tbody th')].map(name => name.textContent);
        const score = document.querySelectorAll('thead button')[1];
        document.title = [1, 2].map(() => (score.click(), names().join(' ')))
        </script></body>";
    desk.write("page.html", report(&desk, "--class class --format html").replace("</body>", click));
    let shown = desk.browse("page.html");
    assert!(shown.contains("Move 0 of 1") && shown.contains("Move 1 of 1 (a: a2 7 0)"), "{shown}");
    assert!(shown.contains("<title>=ada bo,bo =ada</title>"), "{shown}");
}

#[test]
#[ignore = "needs Python"]
fn every_report_names_the_file_that_was_marked() {
    let desk = Desk::new();
    for word in ["one", "two"] {
        let points = 1 + usize::from(word == "two");
        let check = format!(
            "rules = 'score'\n[[check]]\npoints = {points}\nmoves = []\nexpect = 'did {word}'"
        );
        desk.write(&format!("{word}.toml"), check);
        let program = format!("print('did {word}')\n{RIGHT_PROGRAM}");
        for student in ["ada", "bo"] {
            desk.write(&format!("class/{student}/q_{word}.py"), &program);
        }
    }
    let grade = |arguments: &str| {
        desk.run(&format!("grade one.toml,two.toml --sandbox off {arguments}")).ok()
    };
    for format in ["text", "junit", "github", "gradescope", "html"] {
        let text = grade(&format!("class/ada --format {format}"));
        assert!(text.contains("q_two.py, q_one.py"), "{format}: {text}");
    }
    let table = grade("--class class --out-dir out");
    assert!(table.contains("spacing and names:\n  ada and bo\n"), "{table}");
    assert!(desk.read("out/class.html").contains("<li>ada and bo</li>"));
    assert!(desk.read("out/marks.csv").contains(",\"q_two.py, q_one.py\",bo\n"));
    assert!(!desk.read("out/students/bo/feedback.html").contains("ada"));
    let report: Value = serde_json::from_str(&desk.read("out/marks.json")).unwrap();
    let ada = &report["submissions"][0];
    assert_eq!(
        [&ada["program"], &ada["exercises"][0]["program"], &ada["same_as"]],
        [&json!("q_two.py"), &json!("q_one.py"), &json!(["bo"])]
    );
}
