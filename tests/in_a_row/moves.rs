//! Moves in every spelling, their faults, and the rule options.

use super::judge;
use crate::common::{Scratch, codes, project, run, verdict, verdicts};

#[test]
fn every_spelling_names_the_same_cell() {
    for written in [
        "6",
        "6.0",
        "1 2",
        "1,2",
        "(1, 2)",
        "c2",
        "C2",
        "1. 6",
        "X 6",
        "X6",
        "x: 1 2",
        "row 1 col 2",
    ] {
        let verdict = judge(&format!("game: tictactoe\n{written}\n"));
        assert_eq!(verdict.position().unwrap(), ".../..X/...", "{written}");
    }
    let position = |moves: &str| judge(&format!("game: gomoku\n{moves}\n")).position();
    for written in ["i14\na1", "i14a1", "1. i14 a1", "black 1 8\nwhite a1", "B[ib]\nW[ao]"] {
        assert_eq!(position(written), position("1 8\n14 0"), "{written}");
    }
}

#[test]
fn a_fault_has_its_code_place_and_advice() {
    for (game, moves, code, ply, advice) in [
        ("tictactoe", "5\n1\n5", "cell-taken", 3, "`2`, `3`, `4`"),
        ("tictactoe", "0", "off-board", 1, "add 1"),
        ("tictactoe", "10", "off-board", 1, "size="),
        ("tictactoe", "3 3", "off-board", 1, "counts from 1"),
        ("tictactoe", "5\npass", "bad-move-syntax", 2, "from 1 to 9"),
        ("tictactoe", "O 5", "wrong-side", 1, "first=o"),
        ("tictactoe", "1\n4\n2\n5\n3\n6", "move-after-end", 6, "remove"),
        ("gomoku", "7", "bad-move-syntax", 1, "`7 7`"),
        ("gomoku", "-1 3", "off-board", 1, "negative"),
        ("gomoku", "99999999999999999999 1", "off-board", 1, "size="),
        ("gomoku", "h8i9h8", "cell-taken", 3, "`h9`"),
        ("gomoku", "h8i9j", "bad-move-syntax", 3, "`h8`"),
        ("gomoku", "p8", "off-board", 1, "letter i"),
    ] {
        let verdict = judge(&format!("game: {game}\n{moves}\n"));
        let fault = &verdict.diagnostics()[0];
        let last_line = 1 + moves.lines().count() as u64;
        assert_eq!(
            (fault.code(), fault.ply(), fault.line()),
            (code, Some(ply), Some(last_line)),
            "{moves}"
        );
        assert!(fault.help().unwrap().contains(advice), "{moves}: {:?}", fault.help());
    }
}

#[test]
fn bare_rows_and_columns_need_the_game() {
    let refused = verdict(&[], "7 7\n7 8\n");
    assert_eq!(codes(&refused), ["unknown-format"]);
    assert!(refused["diagnostics"][0]["message"].as_str().unwrap().contains("--game"));
    for (game, moves) in [
        ("gomoku", "7 7\n7 8\n"),
        ("gomoku", "a1\nb2\n"),
        ("tictactoe", "5\n1\n"),
        ("tictactoe", "1 1\n0 0\n"),
    ] {
        let read = verdict(&["--game", game], moves);
        assert_eq!(
            (read["game"].as_str(), read["plies"].as_u64()),
            (Some(game), Some(2)),
            "{read}"
        );
    }
}

#[test]
fn a_string_of_moves_is_a_game_of_gomoku() {
    let verdict = judge("h8h9i8i9j8j9k8k9l8");
    assert_eq!((verdict.winner(), verdict.plies()), (Some("black"), 9));
    assert_eq!(verdicts(&[], "h8i9j10\nh8h9\n").len(), 2);
    assert_eq!(judge(r#"{"game":"gomoku","moves":["h8i9j10"]}"#).plies(), 3);
}

#[test]
fn options_set_the_board_the_line_and_the_first_side() {
    let wide = judge("game: tictactoe\nrules: size=5x3, line=4, first=o\n1\n6\n2\n7\n3\n8\n4\n");
    assert_eq!(
        (wide.winner(), wide.position().unwrap()),
        (Some("o"), "OOOO./XXX../.....".to_owned())
    );
    assert_eq!(
        judge("game: gomoku\nrules: size=9,line=4,renju\n").rules().unwrap(),
        "renju,size=9"
    );
    for rules in ["size=2", "size=27", "size=4,line=6", "renju,line=4", "first=x", "renju=1"] {
        let verdict = judge(&format!("game: gomoku\nrules: {rules}\n"));
        assert_eq!(verdict.diagnostics()[0].code(), "bad-rules", "{rules}");
    }
}

#[test]
fn a_mixed_folder_needs_no_flag_and_keeps_its_games_under_one() {
    let games = |flags: &[&str]| {
        let all = run(&[&["check", &project("fixtures"), "--format", "jsonl"], flags].concat())
            .json_lines();
        let named = |name: &'static str| {
            let inside = all.iter().filter(move |verdict| {
                verdict["path"].as_str().unwrap().replace('\\', "/").contains(&format!("/{name}/"))
            });
            inside.map(|verdict| verdict["game"] == name).collect::<Vec<_>>()
        };
        [named("tictactoe"), named("gomoku")].concat()
    };
    for flags in [&[][..], &["--rules", "standard"]] {
        let found = games(flags);
        assert!(found.len() > 10 && found.iter().all(|is_right| *is_right), "{found:?}");
    }
}

#[test]
fn other_files_in_a_folder_are_not_taken_for_boards() {
    let scratch = Scratch::new();
    scratch
        .write("notes.txt", "Notes\n-----\n\nx is first\n...\n")
        .write("rules.txt", "---\n---\n")
        .write("love.txt", "Dear Ada,\nsee you soon\nxoxo\n")
        .write("version.txt", "v1\n")
        .write("game.txt", "XO.OX...X\n");
    let summary = &scratch.run(&["check", ".", "--format", "json"]).json()["summary"];
    assert_eq!((summary["records"].as_u64(), summary["skipped"].as_u64()), (Some(1), Some(4)));
}

#[test]
fn captures_in_checkers_are_not_taken_for_marks() {
    let verdict = judge("game: checkers\n11-15\n22-18\n15x22\n25x18\n");
    assert_eq!((verdict.format(), verdict.plies()), (Some("transcript"), 4));
}

#[test]
fn a_random_start_is_legal_and_unfinished() {
    for (game, seed) in [("tictactoe", "1"), ("tictactoe", "2"), ("gomoku", "3")] {
        let grid = run(&["new", "--game", game, "--random", "--seed", seed]).ok();
        let read = verdict(&[], &grid);
        assert_eq!(read["result"]["status"], "unfinished", "{grid}");
        assert!(read["position"].as_str().unwrap().contains('X'));
    }
}
