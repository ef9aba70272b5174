//! Real boards and games, with results from elsewhere.

use serde_json::Value;

use super::{essence, essence_of, through};
use crate::common::{Scratch, corpus, corpus_table, pipe, run, verdicts};

/// A table's way to write a value.
fn cell(value: &Value) -> &str {
    value.as_str().unwrap_or("-")
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_uci_endgames_read_as_they_stand() {
    let all =
        run(&["check", &corpus("tictactoe/uci-endgames.csv"), "--format", "jsonl"]).json_lines();
    let is_won_by_x = |verdict: &&Value| verdict["result"]["winner"] == "x";
    assert_eq!((all.len(), all.iter().filter(is_won_by_x).count()), (958, 626));
    for verdict in &all {
        assert_eq!(verdict["valid"], true);
        assert_eq!(verdict["tags"]["label"] == "positive", is_won_by_x(&verdict));
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_exercism_boards_have_their_states() {
    let all = run(&["check", &corpus("tictactoe/exercism.tsv"), "--format", "jsonl"]).json_lines();
    assert_eq!(all.len(), corpus_table("tictactoe/exercism.tsv").len());
    for (verdict, row) in all.iter().zip(corpus_table("tictactoe/exercism.tsv")) {
        let state = match cell(&verdict["result"]["status"]) {
            "won" => "win",
            "drawn" => "draw",
            "unfinished" => "ongoing",
            _ => cell(&verdict["diagnostics"][0]["code"]).trim_end_matches("-position"),
        };
        assert_eq!(state, row["state"], "{}", row["board"]);
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn tournament_games_have_their_results_and_survive_conversion() {
    let folder = Scratch::new();
    for row in corpus_table("gomoku/games.tsv") {
        let file = &row["file"];
        let bytes = std::fs::read(corpus(&format!("gomoku/{file}"))).unwrap();
        let read = verdicts(&[], &bytes).remove(0);
        let verdict = if read["valid"] == true { "valid" } else { "invalid" };
        assert_eq!(
            [
                cell(&read["rules"]).split(',').next().unwrap(),
                verdict,
                &read["plies"].to_string(),
                cell(&read["result"]["winner"])
            ],
            ["rules", "verdict", "plies", "winner"].map(|column| row[column].as_str()),
            "{file}"
        );
        if verdict == "valid" {
            // One file has a comment in an encoding that it does not declare, which `convert` would refuse.
            match crate::common::codes(&read).contains(&"encoding-assumed") {
                true => folder.write(file, String::from_utf8_lossy(&bytes).as_bytes()),
                false => folder.write(file, bytes),
            };
        }
    }
    let games = |name: &str| {
        let json = folder.run(&["convert", name, "--to", "json"]).json();
        let moves = json.as_array().unwrap().iter().map(|game| game["moves"].clone());
        let verdicts = folder.run(&["check", name, "--format", "jsonl"]).json_lines();
        Vec::from_iter(verdicts.iter().map(essence_of).zip(moves))
    };
    for own in ["psq", "sgf"] {
        let originals = games(own);
        assert_eq!(originals.len(), folder.path(own).read_dir().unwrap().count());
        for format in ["transcript", "json", "csv", "sgf"] {
            let (there, back) = (format!("{own}-{format}"), format!("{own}-{format}-back"));
            for (from, format, to) in [(own, format, &there), (&there, own, &back)] {
                folder.run(&["convert", from, "--to", format, "--out-dir", to]).ok();
            }
            assert_eq!(games(&back), originals, "{own} through {format}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn renju_games_end_as_two_other_checkers_say() {
    let rows = corpus_table("gomoku/renju.tsv");
    let game = |moves: &str| format!("game: gomoku\nrules: renju\n{}\n", moves.replace(',', "\n"));
    let text: String = rows.iter().map(|row| game(&row["moves"])).collect();
    let all = verdicts(&[], &text);
    assert_eq!(all.len(), rows.len());
    for (verdict, row) in all.iter().zip(&rows) {
        assert_eq!(verdict["valid"], true, "{verdict}");
        for column in ["winner", "reason", "foul"] {
            assert_eq!(cell(&verdict["result"][column]), row[column], "{verdict}");
        }
    }
    assert_eq!(essence(through(&["sgf"], &text)), essence(&text));
    let results =
        |text: &str| essence(text).into_iter().map(|kept| kept[4].clone()).collect::<Vec<_>>();
    assert_eq!(results(&through(&["grid"], &text)), results(&text));
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn lines_proven_near_the_end_of_real_games_lead_to_their_values() {
    let games = run(&["convert", &corpus("gomoku/psq"), "--to", "json"]).json();
    let mut starts = games.as_array().unwrap().clone();
    for game in &mut starts {
        let moves = game["moves"].as_array_mut().unwrap();
        moves.truncate(moves.len().saturating_sub(7));
    }
    let text = |games: &[Value]| serde_json::to_string(games).unwrap();
    let flags = ["solve", "-", "--format", "jsonl", "--seed", "1", "--time", "0.1"];
    let solutions = pipe(&flags, text(&starts)).json_lines();
    let (mut finished, mut winners) = (Vec::new(), Vec::new());
    for (mut game, solution) in starts.into_iter().zip(solutions) {
        let moves = game["moves"].as_array_mut().unwrap();
        let winner = match cell(&solution["value"]) {
            "win" => ["black", "white"][moves.len() % 2],
            "loss" => ["white", "black"][moves.len() % 2],
            _ => continue,
        };
        moves.extend_from_slice(solution["line"].as_array().unwrap());
        finished.push(game);
        winners.push(winner);
    }
    let mut ended = 0;
    for (verdict, winner) in verdicts(&[], text(&finished)).iter().zip(winners) {
        assert_eq!(verdict["valid"], true, "{verdict}");
        // The budget may stop a line short of the end.
        if verdict["result"]["status"] != "unfinished" {
            assert_eq!(verdict["result"]["winner"], winner, "{verdict}");
            ended += 1;
        }
    }
    assert!(ended >= 50, "{ended}");
}
