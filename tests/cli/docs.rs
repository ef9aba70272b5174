//! The examples in the README, the docs and `--help` are run, and the generated references are checked.

use serde_json::{Value, json};

use crate::common::{Run, Scratch, pipe, project, run};

/// A folder that looks like the root of the checkout.
fn checkout() -> Scratch {
    let folder = Scratch::new();
    let files = ["fixtures", "examples"]
        .into_iter()
        .flat_map(|name| walkdir::WalkDir::new(project(name)))
        .map(Result::unwrap);
    for file in files.filter(|file| file.file_type().is_file()) {
        folder.write(
            file.path().strip_prefix(project("")).unwrap().to_str().unwrap(),
            std::fs::read(file.path()).unwrap(),
        );
    }
    folder
}

/// Each `$` line of the page's `console` blocks, with the output shown under it.
#[cfg(unix)]
fn examples(page: &str) -> Vec<(&str, String)> {
    let mut examples: Vec<(&str, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, String::new())),
                None => examples.last_mut().unwrap().1 += &format!("{}\n", line.trim_end()),
            }
        }
    }
    examples
}

/// The README and every page of the docs.
fn pages() -> impl Iterator<Item = std::path::PathBuf> {
    let docs = std::fs::read_dir(project("docs")).unwrap();
    let docs = docs.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    docs.chain([project("README.md").into()])
}

#[cfg(unix)]
fn in_a_shell(folder: &Scratch, command: &str) -> Run {
    let ours = std::path::Path::new(crate::common::binary()).parent().unwrap();
    let path = format!("{}:{}", ours.display(), std::env::var("PATH").unwrap());
    let command = command.replace("cargo run --release --", "scoresheet");
    let mut shell = folder.program("sh", &["-c", &format!("exec 2>&1; {command}")]);
    Run::of(shell.env("PATH", path), "")
}

/// In the output shown, `...` stands for any text.
#[test]
#[cfg(unix)]
fn the_examples_print_what_the_docs_show() {
    let (mut failures, mut count) = (Vec::new(), 0);
    for name in pages() {
        let (page, folder) = (std::fs::read_to_string(&name).unwrap(), checkout());
        for (command, shown) in examples(&page) {
            count += 1;
            let printed = in_a_shell(&folder, command).stdout;
            let printed: String =
                printed.lines().map(|line| format!("{}\n", line.trim_end())).collect();
            let pattern =
                shown.trim().split("...").map(regex::escape).collect::<Vec<_>>().join("(?s:.*)");
            if !regex::Regex::new(&format!("^{pattern}$")).unwrap().is_match(printed.trim()) {
                failures.push(format!("{}: $ {command}\n{printed}", name.display()));
            }
        }
    }
    assert!(count > 10 && failures.is_empty(), "{}", failures.join("\n"));
}

/// The commands of the `sh` blocks that find fault with their sample, and so end with status 1. All others end with 0.
#[cfg(unix)]
const FINDING_FAULT: &[&str] = &[
    // The sample program does at most one of these exercises.
    "scoresheet grade skip,capture --class handins",
    "scoresheet grade capture,skip --class handins --format csv -o marks.csv",
    "scoresheet grade capture,skip --class download.zip --roster worksheet.csv --out-dir marked",
    // Some of these classes are wrong.
    "scoresheet grade examples/undo/task.toml --class examples/undo/class",
    "scoresheet grade tictactoe --class examples/class --out-dir marked",
];

/// Writes the programs that the docs name, as a student would who was set what `command` grades.
#[cfg(unix)]
fn write_programs_for(command: &str, folder: &Scratch) {
    use crate::grade::harness::{Patches, RIGHT_PROGRAM, zipped};

    let solutions =
        [("grade capture", "capture"), ("grade homework.toml", "capture"), ("grade exam", "exam")];
    let dame = match solutions.iter().find(|(words, _)| command.contains(words)) {
        Some((_, name)) => Patches::read("solutions").program(name),
        None => RIGHT_PROGRAM.to_owned(),
    };
    for name in ["ada.py", "my-solution.py", "handins/ada/main.py"] {
        folder.write(name, &dame);
    }
    let download = zipped(&[("Ada_1_assignsubmission_file/dame.py", &dame)]);
    let assignment = command.split(' ').nth(2).unwrap_or_default();
    folder
        .write("download.zip", download)
        .write("fifteen.c", crate::fifteen::marks::right_program(assignment));
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python and a C compiler"]
fn the_commands_shown_without_their_output_do_their_jobs() {
    let read = |name: &str| std::fs::read_to_string(project(name)).unwrap();
    let help = run(&["grade", "--help"]).ok();
    let in_help = help.lines().filter(|line| line.starts_with("  scoresheet "));
    let in_help = in_help.map(|line| line.trim().split_once("  ").unwrap().0.to_owned());
    let mut scripts = vec![in_help.collect::<Vec<_>>()];
    for page in pages().map(|page| std::fs::read_to_string(page).unwrap()) {
        let blocks = page.split("```sh\n").skip(1);
        let lines = blocks.flat_map(|block| block.lines().take_while(|line| *line != "```"));
        scripts.push(
            lines
                .filter(|line| line.contains("scoresheet "))
                .map(|line| line.split(" # ").next().unwrap().trim().to_owned())
                .collect(),
        );
    }
    let all = scripts.concat();
    assert!(all.len() > 20);
    for command in FINDING_FAULT {
        assert!(all.iter().any(|shown| shown == command), "no page shows `{command}`");
    }
    let (mut failures, mut tried) = (Vec::new(), std::collections::HashSet::new());
    for script in scripts {
        let folder = checkout();
        folder
            .write("handins/ada/game.txt", "a9 3 0\n")
            .write(
                "worksheet.csv",
                "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ada,,10.00\n",
            )
            .write(
                "task.toml",
                "starter = 'examples/undo/starter.py'\nmodel = 'examples/undo/solution.py'",
            )
            .write("games.pdn", read("fixtures/checkers/club.pdn"))
            .write("game.py", read("tests/submissions/in_a_row/game.py"));
        // Several pages show the same gradings, which are slow.
        let is_new =
            |command: &String| !command.contains(" grade ") || tried.insert(command.clone());
        for command in script.into_iter().filter(is_new) {
            write_programs_for(&command, &folder);
            let keys = if command.contains("--record") { "printf '3\\nundo\\n' | " } else { "" };
            let run = in_a_shell(&folder, &format!("{keys}{command}"));
            if run.code != i32::from(FINDING_FAULT.contains(&command.as_str())) {
                failures.push(format!("$ {command}\nstatus {}\n{}", run.code, run.stdout));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_examples_in_the_help_work() {
    let (help, folder) = (run(&["--help"]).ok(), checkout());
    folder.write("handins/ada.txt", "a9 3 0").write("game3.txt", super::fixture("game3.txt"));
    let examples: Vec<&str> =
        help.lines().filter_map(|line| line.strip_prefix("  scoresheet ")).collect();
    assert_eq!(examples.len(), 5);
    // Grading needs Python, so the test of the commands in the docs runs that one.
    for example in examples.iter().filter(|line| !line.starts_with("grade")) {
        let (command, _description) = example.split_once("  ").unwrap();
        folder.run(&command.split(' ').collect::<Vec<_>>()).ok();
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn the_example_class_gets_the_marks_that_the_readme_gives() {
    let command = ["grade", "tictactoe", "--class", "examples/class", "--format", "json"];
    let report = checkout().run(&command).json();
    let lost = |student: &Value| {
        let checks = student["checks"].as_array().unwrap().iter();
        let lost = checks.filter(|check| check["status"] != "passed");
        json!([student["name"], lost.map(|check| &check["name"]).collect::<Vec<_>>()])
    };
    assert_eq!(
        report["submissions"].as_array().unwrap().iter().map(lost).collect::<Vec<_>>(),
        [
            json!(["Ada King", []]),
            json!(["Bo Li", ["every line wins"]]),
            json!(["Cy Wu", ["refuses bad input"]]),
            json!(["Dara Okafor", []]),
        ]
    );
}

/// What GitHub makes of a heading, for the `#` of a link.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    words.replace(' ', "-").chars().filter(|c| c.is_alphanumeric() || *c == '-').collect()
}

#[test]
fn links_lead_to_files_and_headings_that_exist() {
    let link = regex::Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    for page in pages() {
        for found in link.captures_iter(&std::fs::read_to_string(&page).unwrap()) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = |name: regex::Match| {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == name.as_str())
            };
            let is_there = target.exists() && found.get(2).is_none_or(has_heading);
            assert!(is_there, "{} has the link {}", page.display(), &found[0]);
        }
    }
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&["completions", shell]).ok().contains("keep-going"));
    }
    assert!(run(&["man"]).ok().contains("scoresheet\\-grade(1)"));
    let folder = Scratch::new();
    folder.run(&["man", "--out-dir", "man1"]).ok();
    assert!(folder.read("man1/scoresheet-convert.1").contains("out\\-dir"));
}

/// Forbids fields that the schema does not name, so that one cannot be added to the output alone.
fn closed(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            fields.values_mut().for_each(closed);
            if fields.get("properties").is_some_and(Value::is_object) {
                fields.entry("additionalProperties").or_insert(false.into());
            }
        }
        Value::Array(items) => items.iter_mut().for_each(closed),
        _ => {}
    }
}

#[test]
#[ignore = "needs check-jsonschema"]
fn real_output_fits_the_schemas() {
    let folder = checkout();
    let output = |args: &str| folder.run(&args.split(' ').collect::<Vec<_>>()).json();
    let records = output("convert fixtures --to json").as_array().unwrap().clone();
    let cases = [
        ("record", records),
        (
            "check",
            vec![
                output("replay fixtures absent --steps --format json"),
                output("check fixtures --rules score --format json"),
            ],
        ),
        (
            "stats",
            vec![
                output("stats fixtures --by game --unique --format json"),
                output("stats fixtures --by tag:Black --format json"),
                output("stats fixtures --format json"),
            ],
        ),
        ("moves", vec![output("moves --format json"), output("moves --perft 2 --format json")]),
        (
            "solve",
            vec![
                output("solve fixtures/dame --time 0.001 --format json"),
                output("solve --game tictactoe --format json"),
            ],
        ),
        ("grade", vec![output("grade custom-game fixtures/game1.txt --format json")]),
    ];
    for (subject, instances) in cases {
        let mut schema = pipe(&["schema", subject], "").json();
        closed(&mut schema);
        folder.write("schema.json", schema.to_string());
        let mut validator = folder.program("check-jsonschema", &["--schemafile", "schema.json"]);
        validator.args(["--output-format", "json"]);
        // The empty object shows that the schema can refuse something.
        for (index, instance) in [json!({})].iter().chain(&instances).enumerate() {
            folder.write(&format!("{index}.json"), instance.to_string());
            validator.arg(format!("{index}.json"));
        }
        let report = Run::of(&mut validator, "").json();
        let errors = report["errors"].as_array().unwrap();
        assert!(
            !errors.is_empty() && errors.iter().all(|error| error["filename"] == "0.json"),
            "{subject}: {report:#}"
        );
    }
}
