//! `solve` and the computer players of Dame and checkers, through the binary.

use serde_json::Value;

use crate::common;

fn solve(flags: &[&str], start: &str) -> Value {
    let usual = ["solve", "--format", "jsonl", "--seed", "1", "--start", start];
    common::run(&[&usual, flags].concat()).json()
}

/// How many of `games` the player `best` wins against `random`, half of them moving first.
fn wins_of_best(flags: &[&str], games: usize) -> usize {
    let half = (games / 2).to_string();
    let wins = |players, sides: [&str; 2]| {
        let generate = ["generate", "--games", &half, "--players", players];
        let ends = common::verdicts(&[], common::run(&[&generate, flags].concat()).ok());
        ends.iter().filter(|end| sides.iter().any(|side| end["result"]["winner"] == *side)).count()
    };
    wins("best,random", ["a", "black"]) + wins("random,best", ["b", "white"])
}

#[test]
fn a_finished_game_has_a_value_and_no_move() {
    let lost = solve(&[], "game4");
    assert!(lost["value"] == "loss" && lost["proven"] == true && lost["best"].is_null());
    assert_eq!(solve(&["--rules", "score"], "game4")["value"], "win");
}

#[test]
fn an_open_game_is_not_called() {
    for rules in ["aqa", "exam", "english", "skip", "dame=queen,score,skip=uncounted"] {
        let open = solve(&["--rules", rules, "--time", "0.005"], "game1");
        assert!(open["value"] == "unknown" && open["proven"] == false, "{open}");
        assert_eq!(open["best"], open["line"][0]);
    }
}

#[test]
fn a_race_is_won_by_stepping_and_not_jumping() {
    // a has four steps left to b's three, but only three moves if it jumps.
    let race = solve(&[], "A1 5 2, A2 6 3, A3 6 7, B1 3 0");
    assert!(race["value"] == "win" && race["best"] != "A1 7 4", "{race}");
}

#[test]
fn a_game_that_neither_side_can_end_is_a_proven_draw() {
    let kings = solve(&["--game", "checkers"], "B:WK32:BK1");
    assert!(kings["value"] == "draw" && kings["proven"] == true, "{kings}");
}

#[test]
fn a_won_ending_is_played_out_against_the_best_defence() {
    let flags =
        ["--game", "checkers", "--start", "B:WK32:BK1,K2", "--players", "best", "--seed", "1"];
    let game = common::run(&[&["generate", "--time", "1"], &flags[..]].concat()).ok();
    assert_eq!(common::verdict(&[], game)["result"]["winner"], "black");
}

#[test]
fn promote_takes_its_chance() {
    let flags = [
        "generate",
        "--start",
        "game3",
        "--players",
        "promote",
        "--games",
        "10",
        "--max-plies",
        "1",
    ];
    assert_eq!(common::run(&flags).ok().matches("\na2 7 0\n").count(), 10);
}

#[test]
fn best_beats_random_with_very_little_time() {
    for game in [["--rules", "aqa"], ["--rules", "exam"], ["--game", "checkers"]] {
        let wins = wins_of_best(&[&game[..], &["--time", "0.0002", "--seed", "1"]].concat(), 6);
        assert!(wins >= 5, "{game:?}: {wins}");
    }
}

#[test]
#[ignore = "repeats the test above for 100 games"]
fn soak_best_wins_95_of_100_games_against_random() {
    assert!(wins_of_best(&["--time", "0.02", "--seed", "1"], 100) >= 95);
}
