//! Reading, detecting and writing Fifteen's records.

use serde_json::{Value, json};

use crate::common::{codes, pipe, project, run, verdict};

const START: &str = "8|7|6\n5|4|3\n2|1|0\n";

fn kind(verdict: &Value) -> String {
    let word = |field: &str| verdict[field].as_str().unwrap_or("no");
    format!("{} {}", word("game"), word("format"))
}

#[test]
fn the_fixtures_are_told_apart_with_no_flag() {
    let verdicts = run(&["check", &project("fixtures/fifteen"), "--format", "jsonl"]).json_lines();
    let summary = |verdict: &Value| {
        let name = verdict["path"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap();
        format!("{name}: {} {} {:?}", kind(verdict), verdict["plies"], codes(verdict))
    };
    let mut summaries: Vec<String> = verdicts.iter().map(summary).collect();
    summaries.sort();
    summaries.dedup();
    assert_eq!(
        summaries,
        [
            r#"diagonal.txt: fifteen log 1 ["log-mismatch"]"#,
            r#"grid.txt: fifteen grid 0 []"#,
            r#"keys.txt: fifteen keys 30 []"#,
            r#"log.txt: fifteen log 2 ["tile-not-adjacent"]"#,
            r#"no-swap.txt: fifteen log 0 ["wrong-start"]"#,
            r#"older-log.txt: fifteen log 2 ["move-refused"]"#,
            r#"puzzles.txt: fifteen boards 0 []"#,
            r#"transcript.txt: fifteen transcript 3 []"#,
            r#"unsolvable.txt: fifteen grid 0 ["unsolvable"]"#,
        ]
    );
}

#[test]
fn look_alikes_of_other_games_are_left_to_them() {
    for text in [
        "1|2|3\n4|5|6\n7|8|9\n",
        "1|2|3\n4|X|6\n7|8|O\n",
        "1 2 3\n4 5 6\n7 8 9\n",
        "0 1 2\n0 1 0\n2 0 0\n",
        "3\n0\n0\n1\n",
        "3\n-1\n",
        "{{name}}\n",
    ] {
        assert_ne!(verdict(&[], text)["game"], "fifteen", "{text}");
    }
    assert_eq!(kind(&verdict(&[], "1|2|3\n4|5|6\n7|8|0\n")), "fifteen log");
}

#[test]
fn a_grid_is_read_however_its_blank_is_written() {
    for text in [
        "8 7 6\n5 4 3\n2 1 _",
        "8,7,6\n5,4,3\n2,1,0\n",
        "game: fifteen\n8|7|6\n5|4|3\n2|1|.\n",
        "8 7 6/5 4 3/2 1 0\n",
        "rules: size=3\n8 7 6\n5 4 3\n2 1 0\n",
    ] {
        let verdict = verdict(&[], text);
        assert_eq!(kind(&verdict), "fifteen grid", "{text}");
        assert_eq!(verdict["board"], json!([[8, 7, 6], [5, 4, 3], [2, 1, null]]));
    }
}

#[test]
fn each_fault_has_its_code_line_and_cause() {
    let start = |position: &str| format!("game: fifteen\nstart: {position}\n");
    let log = |rest: &str| format!("{START}{rest}");
    for (text, code, line, cause) in [
        (
            start("8 7 6/5 4 3/2 2 0"),
            "bad-tiles",
            2,
            "tile 1 is missing, and tile 2 is there twice",
        ),
        (start("8 7 6/5 4 3/2 1 9"), "bad-tiles", 2, "the blank is missing"),
        (start("8 7 6 5 4 3 2 1"), "bad-tiles", 2, "8 cells"),
        (start("8 7 6 5/4 3/2 1 0"), "bad-position", 2, "this row has 4 cells"),
        (start("8 7 6/5 x 3/2 1 0"), "bad-position", 2, "`x`"),
        (start("1 2 3 4/5 6 7 8/9 10 11 0/12 13 14 15"), "unsolvable", 2, "cannot be solved"),
        (start("8 7 6/5 4 3/2 1 0") + "rules: size=4\n", "bad-position", 2, "`size=4`"),
        (start("8 7 0/6 5 4/3 2 1") + "6\n", "tile-not-adjacent", 3, "rows do not wrap"),
        (start("1 2 3/4 5 6/7 0 8") + "8\n8\n", "move-after-end", 4, "after move 1"),
        (start("1 2 3/4 5 6/7 0 8") + "0\n", "unknown-tile", 3, "1 to 8"),
        ("game: fifteen\nrules: size=10\n".to_owned(), "bad-rules", 2, "3 to 9"),
        ("game: fifteen\n4 5 1\n".to_owned(), "bad-move-syntax", 2, "not a tile's number"),
        (log(&format!("3\n{START}")), "log-mismatch", 6, "the move was refused"),
        (log("3\n8|7|6\n5|4|3\n2|0|1\n"), "log-mismatch", 6, "tile 1 was moved"),
        (log("3\n8|7|6\n5|4|0\n"), "log-mismatch", 6, "should have 3 rows"),
        (log("3\n8|7|6\n5|4\n"), "log-mismatch", 6, "2 cells"),
        (log(START), "log-mismatch", 4, "a move should come here"),
        (
            "{{8,7,6},{5,4,3},{2,1,0}}\n{{8,7,6},{5,4,3},{0,2,1}}\n".to_owned(),
            "log-mismatch",
            2,
            "2 tiles",
        ),
    ] {
        let verdict = verdict(&[], &text);
        let found = &verdict["diagnostics"][0];
        let has_cause = found["message"].as_str().is_some_and(|message| message.contains(cause));
        assert!(
            verdict["valid"] == false
                && found["code"] == code
                && found["line"] == line
                && has_cause,
            "{text}{verdict}"
        );
    }
}

#[test]
fn keys_find_their_board_and_survive_mistakes() {
    let summary = |flags: &[&str], keys: &str| {
        let verdict = verdict(flags, keys);
        format!("{} {} {:?}", verdict["rules"].as_str().unwrap(), verdict["plies"], codes(&verdict))
    };
    assert_eq!(summary(&[], "3\n99\n6\n0\n"), r#"size=3 2 ["unknown-tile"]"#);
    assert_eq!(summary(&[], "1. 4\n2. 8\n3. 12\n"), "size=4 3 []");
    assert_eq!(summary(&["--rules", "size=5"], "1\n"), "size=5 1 []");
    assert_eq!(summary(&["--at", "1"], "3\n6\n1\n"), "size=3 1 []");
    let nearly = ["--start", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15"];
    assert_eq!(summary(&nearly, "15\n0\n"), "size=4 1 []");
    assert_eq!(summary(&nearly, "15\n3\n"), r#"size=4 1 ["input-after-end"]"#);
    assert_eq!(
        summary(&["--game", "fifteen"], "3\nsix\n0\n6\n"),
        r#"size=3 1 ["bad-move-syntax", "input-after-end"]"#
    );
}

#[test]
fn a_log_obeys_start_size_and_at() {
    let log = "1|2|3\n4|5|6\n7|9|8\n8\n1|2|3\n4|5|6\n7|8|9\n";
    let start = ["--start", "1 2 3/4 5 6/7 0 8"];
    assert_eq!(codes(&verdict(&[], log)), ["wrong-start"]);
    assert_eq!(verdict(&start, log)["result"]["status"], "solved");
    assert_eq!(verdict(&[&start[..], &["--at", "0"]].concat(), log)["plies"], 0);
    assert_eq!(codes(&verdict(&["--rules", "size=4"], START)), ["wrong-start"]);
}

#[test]
fn more_than_a_million_moves_are_refused() {
    assert_eq!(codes(&verdict(&[], "3\n".repeat(1_000_001))), ["limit-exceeded"]);
}

#[test]
fn every_format_reads_back_to_the_same_position() {
    for size in ["size=3", "size=4", "size=9"] {
        let game = run(&[
            "generate",
            "--game",
            "fifteen",
            "--rules",
            size,
            "--games",
            "1",
            "--seed",
            "1",
            "--max-plies",
            "40",
        ])
        .ok();
        let position = &verdict(&[], &game)["position"];
        for format in ["log", "log-braces", "keys", "grid", "json", "csv"] {
            let written = pipe(&["convert", "-", "--to", format], &game).ok();
            let flags: &[&str] = if format == "keys" { &["--rules", size] } else { &[] };
            let read = verdict(flags, &written);
            assert!(read["position"] == *position && codes(&read).is_empty(), "{written}{read}");
        }
    }
}

#[test]
fn what_keys_and_logs_cannot_hold_is_named() {
    let loss = |format: &str, record: &str| pipe(&["convert", "-", "--to", format], record).stderr;
    assert!(loss("keys", "game: fifteen\n4\n").contains("--rules size=4"));
    assert!(loss("log", "game: fifteen\nstart: 1 2 3/4 5 6/7 0 8\n8\n").contains("--start"));
    assert_eq!(loss("log", "game: fifteen\n4\n"), "");
}
