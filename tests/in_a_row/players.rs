//! `solve` and the computer players.

use std::collections::HashMap;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::model::{Cell, Model};
use super::{all_boards, judge};
use crate::common::{pipe, run, verdicts};

fn solve(flags: &[&str], input: &str) -> Vec<Value> {
    pipe(&[&["solve", "-", "--format", "jsonl"], flags].concat(), input).json_lines()
}

/// Plain minimax: 1, 0 or -1 for the side to move.
fn minimax(model: &Model, known: &mut HashMap<Vec<(Cell, usize)>, i32>) -> i32 {
    let mut key: Vec<_> = model.stones.iter().map(|(cell, side)| (*cell, *side)).collect();
    key.sort_unstable();
    if let Some(value) = known.get(&key) {
        return *value;
    }
    let value = if model.winning_cells().is_empty() {
        let values = model.free().into_iter().map(|cell| -minimax(&after(model, cell), known));
        values.max().unwrap_or(0)
    } else {
        -1
    };
    known.insert(key, value);
    value
}

fn after(model: &Model, cell: Cell) -> Model {
    let mut next = model.clone();
    next.play(cell);
    next
}

fn value_of(solution: &Value) -> i32 {
    let names = ["loss", "draw", "win"];
    names.iter().position(|name| solution["value"] == *name).unwrap_or_else(|| panic!("{solution}"))
        as i32
        - 1
}

fn line_of(solution: &Value) -> Vec<&str> {
    solution["line"].as_array().unwrap().iter().map(|written| written.as_str().unwrap()).collect()
}

#[test]
fn every_tic_tac_toe_position_gets_its_value_and_a_move_that_keeps_it() {
    let boards: Vec<String> = all_boards()
        .filter(|board| judge(&format!("game: tictactoe\nstart: {board}")).is_valid())
        .collect();
    let solutions = solve(&["--time", "0.000001"], &boards.join("\n"));
    assert_eq!(solutions.len(), 5478);
    let mut known = HashMap::new();
    for (board, solution) in boards.iter().zip(&solutions) {
        let mut model = Model::new(3, 3, 3, false);
        let marks = (0..).zip(board.chars()).filter(|(_, glyph)| *glyph != '.');
        model.stones =
            marks.map(|(at, glyph)| ((at / 3, at % 3), usize::from(glyph == 'O'))).collect();
        let mut value = minimax(&model, &mut known);
        assert_eq!(
            (value_of(solution), &solution["proven"]),
            (value, &Value::Bool(true)),
            "{board}"
        );
        for cell in line_of(solution) {
            let at = cell.parse::<i32>().unwrap() - 1;
            model.play((at / 3, at % 3));
            value = -value;
            assert_eq!(minimax(&model, &mut known), value, "{board}: {solution}");
        }
        assert!(
            model.free().is_empty() || !model.winning_cells().is_empty(),
            "{board}: {solution}"
        );
    }
}

#[test]
fn what_is_proven_on_larger_boards_agrees_with_minimax() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let (mut values, mut text) = (Vec::new(), String::new());
    while values.len() < 12 {
        let (width, line, is_exact) =
            (random.random_range(4..=5), random.random_range(3..=4), random.random());
        let mut model = Model::new(width, 4, line, is_exact);
        let mut cells = model.free();
        cells.shuffle(&mut random);
        let preset = if is_exact { "standard" } else { "freestyle" };
        let mut game = format!("game: gomoku\nrules: {preset},size={width}x4,line={line}\n");
        let is_open = cells[10..].iter().all(|&(row, column)| {
            model.play((row, column));
            game += &format!("{row} {column}\n");
            model.winning_cells().is_empty()
        });
        if is_open
            && model.free().iter().all(|&cell| after(&model, cell).winning_cells().is_empty())
        {
            values.push(minimax(&model, &mut HashMap::new()));
            text += &game;
        }
    }
    assert!((-1..=1).all(|value| values.contains(&value)), "{values:?}");
    assert_eq!(solve(&["--seed", "1"], &text).iter().map(value_of).collect::<Vec<_>>(), values);
}

/// Solves a 15x15 board with `picture` at its top left. A proven line is replayed, and its result returned.
fn solve_picture(rules: &str, picture: &str, next: &str) -> (Value, Value) {
    let mut rows: Vec<String> = picture.split('/').map(|row| format!("{row:.<15}")).collect();
    rows.resize(15, ".".repeat(15));
    let game =
        format!("game: gomoku\nrules: {rules}\nstart: {}, next {next}, setup\n", rows.join("/"));
    let solution = solve(&["--seed", "1", "--time", "0.02"], &game).remove(0);
    let replayed = verdicts(&[], game + &line_of(&solution).join("\n")).remove(0);
    assert_eq!(replayed["valid"], true, "{replayed}");
    (solution, replayed["result"].clone())
}

#[test]
fn continuous_fours_are_seen() {
    // Each four lends a stone to the next.
    let picture = "OXXX/....X/....X/.....XX";
    let (solution, result) = solve_picture("freestyle", picture, "black");
    assert_eq!((value_of(&solution), &result["winner"]), (1, &"black".into()), "{solution}");
    assert!(line_of(&solution).len() >= 5, "{solution}");
}

#[test]
fn fouls_are_part_of_the_search() {
    // White's four can be stopped only on a double three.
    let trap = "X/.O/..O/...O/.....X/......XX/.....X";
    let (solution, result) = solve_picture("renju", trap, "white");
    assert_eq!(
        (value_of(&solution), &result["reason"]),
        (1, &"forbidden-move".into()),
        "{solution}"
    );
    // A double four wins in freestyle, and must not be played in renju.
    let double_four = "OXXX//....X/....X/....X/....O";
    assert_eq!(solve_picture("freestyle", double_four, "black").0["best"], "0 4");
    assert_ne!(solve_picture("renju", double_four, "black").0["best"], "0 4");
}

#[test]
fn an_open_game_is_not_called_proven() {
    let solution = solve(&["--seed", "1", "--time", "0.02"], "h8i9").remove(0);
    assert_eq!((&solution["value"], &solution["proven"]), (&"unknown".into(), &false.into()));
    assert!(solution["best"].is_string());
}

/// The winners of seeded games.
fn winners(game: &str, players: &str, games: &str) -> Vec<Value> {
    let flags = [
        "generate",
        "--game",
        game,
        "--players",
        players,
        "--games",
        games,
        "--time",
        "0.002",
        "--seed",
        "7",
    ];
    let verdicts = verdicts(&[], run(&flags).ok());
    assert_eq!(verdicts.len().to_string(), games);
    verdicts.iter().map(|verdict| verdict["result"]["winner"].clone()).collect()
}

#[test]
fn best_beats_the_simple_players() {
    assert!(!winners("tictactoe", "best,random", "20").contains(&"o".into()));
    assert!(!winners("tictactoe", "blocker,best", "20").contains(&"x".into()));
    assert_eq!(winners("gomoku", "random,best", "5"), ["white"; 5]);
    assert_eq!(winners("gomoku", "best,blocker", "5"), ["black"; 5]);
}

#[test]
fn the_simple_players_win_then_block_then_follow_their_habit() {
    for (player, start, cell) in [
        ("blocker", "OO./.../XX.", "9"),
        ("blocker", "X../..X/OO.", "9"),
        ("blocker", "XO./.../...", "5"),
        ("first-free", "OO./.../XX.", "9"),
        ("first-free", "X../..X/OO.", "9"),
        ("first-free", "XO./.../...", "3"),
    ] {
        let players = format!("{player},{player}");
        let flags = [
            "generate",
            "--game",
            "tictactoe",
            "--players",
            &players,
            "--start",
            start,
            "--games",
            "1",
            "--max-plies",
            "1",
        ];
        assert_eq!(run(&flags).ok().trim_end().lines().last(), Some(cell), "{player} at {start}");
    }
}
