use serde_json::json;

use super::fixture;
use crate::common::{Scratch, codes, run};

fn class() -> Scratch {
    let folder = Scratch::new();
    let games = run(&["generate", "--games", "3000", "--seed", "1"]).ok();
    folder.write("class/b/many.txt", format!("{games}game: dame\na9 5 0\n{games}"));
    folder
        .write("class/a.TXT", fixture("game1.txt"))
        .write("class/ada.sav", fixture("game4.txt"))
        .write("class/empty.txt", "");
    folder
        .write("class/notes.txt", "Marked on Tuesday.\nSee me.\n")
        .write("class/package.json", r#"{"scripts": {"start": "node ."}}"#);
    folder.write(
        "class/main.py",
        "print('Next Player: ', p)\nx = input('Which piece do you want to move? ')\n",
    );
    folder.write("class/.git/config.txt", fixture("game1.txt"));
    folder
}

#[test]
fn a_folder_is_checked_in_name_order_on_any_number_of_threads() {
    let folder = class();
    let one = folder.run(&["check", "class", "--format", "json", "--jobs", "1", "--verbose"]);
    assert_eq!(
        one.stdout,
        folder.run(&["check", "class", "--format", "json", "--jobs", "5"]).stdout
    );
    let report = one.json();
    assert_eq!(
        (one.code, &report["summary"]["records"], &report["summary"]["skipped"]),
        (1, &json!(6004), &json!(3))
    );
    assert!(["notes.txt", "package.json", "main.py"].iter().all(|name| one.stderr.contains(name)));
    let records = report["records"].as_array().unwrap();
    assert!(records[1]["path"].as_str().unwrap().ends_with("ada.sav"));
    assert_eq!(codes(&records[6003]), ["empty-file"]);
    let faulty = &records[2 + 3000];
    assert_eq!((&faulty["index"], &faulty["valid"]), (&json!(3001), &json!(false)));
    let line = faulty["diagnostics"][0]["line"].as_u64().unwrap() as usize;
    assert!(
        folder.read("class/b/many.txt").lines().skip(line - 2).take(2).eq(["game: dame", "a9 5 0"])
    );
}

#[test]
fn a_list_of_marks_is_skipped_and_a_record_that_broke_off_is_not() {
    let folder = Scratch::new();
    folder
        .write("marks.csv", "name,one,two,three\nAda,12,15,9\nBo,18,11,20\n")
        .write("record.json", r#"{"schema":1,"ga"#);
    let report = folder.run(&["check", ".", "--format", "json"]).json();
    assert_eq!(
        (&report["summary"]["skipped"], codes(&report["records"][0])),
        (&json!(1), vec!["bad-json"])
    );
}

#[test]
fn our_own_reports_are_skipped_and_a_zeroed_save_is_not() {
    let folder = Scratch::new();
    let games = folder.run(&["generate", "--games", "20", "--seed", "1"]).ok();
    for format in ["text", "json", "jsonl", "csv", "junit", "github", "html"] {
        let report = folder.pipe(&["check", "-", "--format", format], &games);
        folder.write(&format!("{format}.txt"), report.stdout);
    }
    folder.write("moves.txt", "h8i9j10z30").write("save.txt", [0; 234]);
    let report = folder.run(&["check", ".", "--format", "jsonl"]).json_lines();
    assert_eq!(report.iter().map(codes).collect::<Vec<_>>(), [["off-board"], ["empty-file"]]);
}

#[test]
fn shards_are_disjoint_and_complete() {
    let folder = class();
    let lines = |flags: &[&str]| -> Vec<String> {
        folder
            .run(&[&["check", "class", "--format", "jsonl"], flags].concat())
            .stdout
            .lines()
            .map(str::to_owned)
            .collect()
    };
    let parts = ["1/3", "2/3", "3/3"].map(|shard| lines(&["--shard", shard]));
    assert!(parts.iter().all(|part| part.len() > 1900));
    let (mut joined, mut whole) = (parts.concat(), lines(&[]));
    joined.sort();
    whole.sort();
    assert_eq!(joined, whole);
    assert_eq!(folder.run(&["check", "class/a.TXT", "--shard", "2/2"]).code, 0);
}

#[test]
fn the_exit_status_tells_invalid_from_undone() {
    let folder = Scratch::new();
    folder.write("good.txt", fixture("game1.txt")).write("prose/notes.txt", "Marked on Tuesday.\n");
    assert_eq!(folder.run(&["check", "good"]).code, 0);
    assert_eq!(folder.run(&["check", "prose/notes.txt"]).code, 1);
    assert_eq!(folder.run(&["check", "prose"]).code, 2);
    assert_eq!(folder.run(&["check", "good", "--shard", "0/2"]).code, 2);
    assert_eq!(folder.run(&["check", "good", "--start", "game9"]).code, 2);
    assert_eq!(folder.run(&["check", "good", "-o", "good.txt"]).code, 2);
    let missing = folder.run(&["check", "absent.txt", "good.txt", "--format", "jsonl"]);
    assert_eq!(
        (missing.code, missing.json_lines().iter().map(codes).collect::<Vec<_>>()),
        (2, vec![vec!["file-unreadable"], vec![]])
    );
    assert!(missing.stderr.contains("absent.txt"));
}

#[test]
fn quiet_keeps_only_errors_warnings_and_the_summary() {
    let text =
        crate::common::pipe(&["check", "-q", "-"], "game: dame\na9 3 0\ngame: dame\nA9 3 0\n").ok();
    assert!(
        text.starts_with("valid    - #2")
            && text.ends_with("2 records: 2 valid, 0 invalid; 2 moves replayed\n"),
        "{text}"
    );
}
