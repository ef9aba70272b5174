//! Dame's real data, with the results recorded from AQA's own program.

use scoresheet::{Options, Replay, check, convert};
use serde_json::{Value, json};

use crate::common::{Scratch, codes, corpus, corpus_table, project, run};

fn json_lines(relative: &str) -> Vec<Value> {
    std::fs::read_to_string(corpus(relative))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn lines(list: &Value) -> String {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item.as_str().map_or(item.to_string(), str::to_owned) + "\n")
        .collect()
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_real_saves_are_sound_and_equal_ours() {
    let all = run(&["check", &corpus("dame/saves"), "--format", "jsonl"]).json_lines();
    assert_eq!(all.iter().map(codes).collect::<Vec<_>>(), vec![Vec::<&str>::new(); 4]);
    assert_eq!(all[3]["result"], json!({"status": "won", "winner": "b", "reason": "no-moves"}));
    for name in ["game1.txt", "game2.txt", "game3.txt", "game4.txt"] {
        let [real, ours] =
            [corpus(&format!("dame/saves/{name}")), project(&format!("fixtures/{name}"))]
                .map(|path| std::fs::read(path).unwrap());
        assert_eq!(real, ours);
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn recorded_games_end_as_recorded_as_transcripts_and_as_keystrokes() {
    let games = json_lines("dame/games.jsonl");
    let folder = Scratch::new();
    for (number, game) in games.iter().enumerate() {
        folder.write(&format!("{number:03}/start.txt"), lines(&game["start"]));
        folder.write(
            &format!("{number:03}/keys.txt"),
            format!("Y\nstart.txt\n{}", lines(&game["keystrokes"])),
        );
        folder.write(
            &format!("{number:03}/moves.txt"),
            format!("start: start\n{}", lines(&game["moves"])),
        );
    }
    let verdicts = folder.run(&["check", ".", "--format", "jsonl"]).json_lines();
    assert_eq!((games.len(), verdicts.len()), (300, 900));
    for (game, verdicts) in games.iter().zip(verdicts.chunks(3)) {
        let last = format!("{}{}", lines(&game["final"]), game["loser"].as_str().unwrap());
        for verdict in &verdicts[..2] {
            assert_eq!(
                (&verdict["valid"], verdict["position"].as_str()),
                (&json!(true), check(last.as_bytes(), &Options::new())[0].position().as_deref())
            );
            assert_eq!(verdict["result"]["winner"], if game["loser"] == "a" { "b" } else { "a" });
        }
        let numbers = verdicts[0]["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["aqa_error"].clone());
        assert_eq!(numbers.collect::<Value>(), game["errors"]);

        let mut replay =
            Replay::new(&Options::new().start(verdicts[2]["position"].as_str().unwrap())).unwrap();
        for (written, count) in
            lines(&game["moves"]).lines().zip(game["legal_counts"].as_array().unwrap())
        {
            assert_eq!(*count, replay.legal_moves().len());
            replay.play(written).unwrap();
        }
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn every_log_gets_its_verdict() {
    for row in corpus_table("dame/logs.tsv") {
        let verdict = run(&[
            "check",
            &corpus(&format!("dame/logs/{}", row["file"])),
            "--rules",
            &row["rules"],
            "--format",
            "jsonl",
        ])
        .json();
        let found = verdict["diagnostics"].as_array().unwrap();
        let notes: Vec<String> = found
            .iter()
            .filter(|found| found["severity"] == "note")
            .map(|note| note["aqa_error"].to_string())
            .collect();
        let actual = [
            ("verdict", if verdict["valid"] == true { "valid" } else { "invalid" }.to_owned()),
            (
                "first_bad_line",
                found.last().map(|error| error["line"].to_string()).unwrap_or_default(),
            ),
            ("plies", verdict["plies"].to_string()),
            ("winner", verdict["result"]["winner"].as_str().unwrap_or("-").to_owned()),
            ("error_notes", if notes.is_empty() { "none".to_owned() } else { notes.join(",") }),
            ("final", verdict["position"].as_str().unwrap_or_default().to_owned()),
        ];
        for (column, value) in actual {
            assert!(row[column] == "-" || row[column] == value, "{column} of {row:?} is {value}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn our_log_is_the_python_editions_byte_for_byte() {
    for name in ["game1-clean", "game4-stuck"] {
        let real =
            std::fs::read_to_string(corpus(&format!("dame/logs/python-piped-{name}.log"))).unwrap();
        let ours = convert(real.as_bytes(), "log", &Options::new()).unwrap();
        assert_eq!(String::from_utf8_lossy(ours.bytes()), real, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn games_under_every_option_end_as_recorded() {
    let verdicts = run(&["check", &corpus("dame/options.jsonl"), "--format", "jsonl"]).json_lines();
    assert_eq!(verdicts.len(), 250);
    for (game, verdict) in json_lines("dame/options.jsonl").iter().zip(&verdicts) {
        assert_eq!(codes(verdict), Vec::<&str>::new());
        let actual = [
            &verdict["rules"],
            &verdict["position"],
            &verdict["result"]["status"],
            &verdict["result"]["winner"],
        ];
        assert_eq!(actual, ["rules", "final", "status", "winner"].map(|field| &game[field]));
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn every_perft_count_holds() {
    for row in corpus_table("dame/perft.tsv") {
        let counts = run(&[
            "moves",
            "--perft",
            "4",
            "--rules",
            &row["rules"],
            "--start",
            &row["start"],
            "--format",
            "json",
        ])
        .json();
        let expected: Vec<u64> =
            (1..=4).map(|depth| row[&format!("perft {depth}")].parse().unwrap()).collect();
        assert_eq!(counts["perft"], json!(expected), "{row:?}");
    }
}
