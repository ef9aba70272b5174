//! Black's forbidden moves.

use serde_json::Value;

use super::{essence, through};
use crate::common::verdict;

/// A game in which black plays `?` in `picture`, which stands at the top left of the board.
pub fn game(picture: &str) -> String {
    let mut rows: Vec<String> = picture.split('/').map(|row| format!("{row:.<15}")).collect();
    rows.resize(15, ".".repeat(15));
    let at = rows.concat().find('?').unwrap();
    let start = rows.join("/").replace('?', ".");
    format!(
        "game: gomoku\nrules: renju\nstart: {start}, next black, setup\n{} {}\n",
        at / 15,
        at % 15
    )
}

fn result(picture: &str) -> Value {
    let verdict = verdict(&[], game(picture));
    assert_eq!(verdict["valid"], true, "{verdict}");
    verdict["result"].clone()
}

#[test]
fn each_foul_loses_and_is_named() {
    for (picture, foul) in [
        ("XXX?XX", "overline"),
        ("XXX?XX/...X/...X/...X/..X.X", "overline"),
        ("?XXX/X/X/X", "double-four"),
        ("X.X?X.X", "double-four"),
        ("XX.?X.XX", "double-four"),
        ("XXX.?.XXX", "double-four"),
        ("//...X/..X?X/...X", "double-three"),
        ("//..?.XX//..X/..X", "double-three"),
    ] {
        let result = result(picture);
        assert_eq!(
            [&result["winner"], &result["reason"], &result["foul"]],
            ["white", "forbidden-move", foul],
            "{picture}"
        );
    }
}

#[test]
fn shapes_that_only_look_like_fouls_are_allowed() {
    for picture in [
        // A straight four is one four, and a four with a three is no foul.
        ".XX?X",
        "//...X/XXX?/...X",
        // One three is hemmed in by white, by the edge, or by an overline.
        "//...X/O.X?X.O/...X",
        "..X/.X?X/..X/./..O",
        "//....X/X..X?X..X/....X",
        // The only stone that would make one three a straight four is a double four.
        "//..?.XX/...X/..XX/..XX",
    ] {
        assert_eq!(result(picture)["status"], "unfinished", "{picture}");
    }
}

#[test]
fn a_five_outranks_a_foul_and_white_may_make_six() {
    assert_eq!(result("XXX?XX/...X/...X/...X/...X")["winner"], "black");
    let six = "game: gomoku\nrules: renju\na15a1c15b1e15c1g15e1i15f1k15d1\n";
    assert_eq!(verdict(&[], six)["result"]["winner"], "white");
}

#[test]
fn a_board_keeps_the_foul_that_ended_its_game() {
    for picture in ["XXX?XX", "//...X/..X?X/...X"] {
        let [before, after] = [game(picture), through(&["grid"], game(picture))].map(essence);
        assert_eq!(before[0][3..], after[0][3..]);
    }
}
