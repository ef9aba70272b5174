//! The one rule for `-o` and `--out-dir`: only an empty file, or one just as we wrote it, is replaced.

use crate::common::{Run, Scratch};

fn run(folder: &Scratch, command: &str) -> Run {
    folder.run(&Vec::from_iter(command.split(' ')))
}

#[test]
fn every_command_replaces_its_own_output_until_the_user_changes_it() {
    for (command, output) in [
        ("check h -o out", "out"),
        ("stats h -o out", "out"),
        ("moves -o out", "out"),
        ("solve --time 0 -o out", "out"),
        ("new -o out", "out"),
        ("generate -o out", "out"),
        ("convert h --to json -o out", "out"),
        ("convert h --to json --out-dir out", "out/sub/ada.json"),
        ("man --out-dir out", "out/scoresheet-check.1"),
        ("grade skip --print -o out", "out"),
        ("grade skip --sheet -o out", "out"),
        ("grade a.toml --class h --format csv -o out", "out"),
        ("grade a.toml --class h --out-dir out", "out/marks.csv"),
    ] {
        let folder = Scratch::new();
        folder.write("h/sub/ada.txt", "a9 3 0\n").write("a.toml", "[[check]]\nfile = '*.txt'");
        folder.write(output, "");
        run(&folder, command).ok();
        run(&folder, command).ok();

        // The change keeps the length and the first lines.
        let mut edited = folder.read(output);
        edited.pop();
        edited.push('!');
        folder.write(output, &edited);
        let refused = run(&folder, command);
        assert!(
            refused.code == 2 && refused.stderr.contains("`--force`"),
            "{command}: {refused:?}"
        );
        assert_eq!(folder.read(output), edited, "{command}");

        run(&folder, &format!("{command} --force")).ok();
        assert_ne!(folder.read(output), edited, "{command}");
        run(&folder, command).ok();
    }
}

#[test]
fn a_copy_of_a_report_is_the_users_own() {
    let folder = Scratch::new();
    run(&folder, "moves --perft 2 -o ours.txt").ok();
    folder.write("kept.txt", folder.read("ours.txt"));
    assert_eq!(run(&folder, "moves --perft 1 -o kept.txt").code, 2);
}

#[test]
fn an_input_is_converted_in_place_only_by_force_even_if_we_wrote_it() {
    let folder = Scratch::new();
    run(&folder, "generate -o game.txt").ok();
    let game = folder.read("game.txt");
    for command in ["convert game.txt --to grid -o game.txt", "convert . --to grid --out-dir ."] {
        assert!(run(&folder, command).stderr.contains("is an input"), "{command}");
        assert_eq!(folder.read("game.txt"), game);
    }
    run(&folder, "convert game.txt --to grid -o game.txt --force").ok();
    assert_ne!(folder.read("game.txt"), game);
}

#[test]
fn output_among_the_inputs_is_not_read_by_the_next_run() {
    for (command, output) in [
        ("convert h --to json -o h/all.json", "h/all.json"),
        ("convert h --to json --out-dir h/out", "h/out/ada.json"),
    ] {
        let folder = Scratch::new();
        folder.write("h/ada.txt", "a9 3 0\n");
        run(&folder, command).ok();
        let first = (folder.files(), folder.read(output));
        run(&folder, command).ok();
        assert_eq!((folder.files(), folder.read(output)), first, "{command}");
    }
}

#[test]
fn only_our_own_reports_are_passed_over_in_a_class() {
    let folder = Scratch::new();
    folder.write("a.toml", "[[check]]\nfile = '*.txt'");
    folder
        .write("h/bo.txt", "# Bo Smith (12B): 14/11\na9 3 0\n")
        .write("h/cy/marks.json", "{\"schema\":1,\"assignment\":\"a\"}");
    folder.write("h/cy/students/game.txt", "a9 3 0\n");
    run(&folder, "generate -o h/ada.txt").ok();
    run(&folder, "grade a.toml --class h --out-dir h/monday -o h/monday.txt").ok();
    let report = run(&folder, "grade a.toml --class h --format json").json();
    let names = report["submissions"].as_array().unwrap().iter().map(|student| &student["name"]);
    assert_eq!(Vec::from_iter(names), ["ada", "bo", "cy"]);
}

#[test]
fn marking_a_class_again_keeps_another_report_in_its_folder() {
    let folder = Scratch::new();
    folder.write("h/ada.txt", "a9 3 0\n").write("a.toml", "[[check]]\nfile = '*.txt'");
    for command in [
        "grade a.toml --class h --out-dir out",
        "check h -o out/check.txt",
        "grade a.toml --class h --out-dir out",
    ] {
        run(&folder, command).ok();
    }
    assert!(folder.read("out/check.txt").starts_with("valid"));
}

#[test]
#[cfg(unix)]
fn the_list_is_never_written_through_a_link() {
    let folder = Scratch::new();
    folder.write("diary", "Dear diary");
    std::os::unix::fs::symlink("diary", folder.path(".scoresheet-files")).unwrap();
    run(&folder, "moves -o out").ok();
    assert_eq!(folder.read("diary"), "Dear diary");
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let folder = Scratch::new();
    let kept = [
        ("h/ada.txt", "a9 3 0\n"),
        ("h/bo.txt", "See me.\n"),
        ("h/x.py", "print(1)\n"),
        ("start.txt", "start: game3\n"),
    ];
    for (name, text) in kept {
        folder.write(name, text);
    }
    folder.write("h/cy.txt", "a9 3 0\n").write("out", "");
    for args in [
        "check -o h/ada.txt h/cy.txt",
        "check h -o h/bo.txt",
        "replay h -o h/x.py",
        "check h --start start.txt -o start.txt",
        "moves --start start -o start.txt",
        "moves -o h/ada.txt h/cy.txt",
        "solve -o h/ada.txt h/cy.txt",
        "grade aqa --class h -o h/x.py",
    ] {
        let run = folder.run(&args.split(' ').collect::<Vec<_>>());
        assert!(run.code == 2 && run.stderr.contains("would replace"), "{args}: {run:?}");
    }
    assert!(kept.iter().all(|(name, text)| folder.read(name) == *text));
    let reports = ["text", "json", "jsonl", "csv", "junit", "github", "html"]
        .map(|format| format!("check h --format {format}"));
    let others = [
        "check h -q",
        "check h/cy.txt -q",
        "solve --time 0",
        "solve --time 0 --format jsonl",
        "moves --perft 1",
    ];
    for args in reports.iter().map(String::as_str).chain(others).chain([
        "moves",
        "moves --format json",
        "moves --game gomoku",
        "moves --game checkers",
        "moves h",
        "moves",
    ]) {
        folder.run(&args.split(' ').chain(["-o", "out"]).collect::<Vec<_>>()).ok();
    }
    folder.run(&["check", "h", "-o", "h/x.py", "--force"]).ok();
    assert!(folder.read("h/x.py").starts_with("valid"));
}
