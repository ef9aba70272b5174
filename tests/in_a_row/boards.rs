//! Boards without moves: one-line positions, `grid` and `boards`.

use std::collections::BTreeSet;

use scoresheet::{Options, check};

use super::model::Model;
use super::{all_boards, essence, judge, through};
use crate::common::{codes, pipe, verdict, verdicts};

fn reachable(model: &Model, found: &mut BTreeSet<String>) {
    let glyph = |at| model.stones.get(&(at / 3, at % 3)).map_or('.', |side| ['X', 'O'][*side]);
    if found.insert((0..9).map(glyph).collect()) && model.winning_cells().is_empty() {
        for cell in model.free() {
            let mut next = model.clone();
            next.play(cell);
            reachable(&next, found);
        }
    }
}

#[test]
fn the_valid_boards_are_the_5478_that_play_reaches() {
    let text: String = all_boards().map(|board| board + "\n").collect();
    let verdicts = check(text.as_bytes(), &Options::new());
    assert_eq!(verdicts.len(), 19_683);
    let valid = all_boards().zip(&verdicts).filter(|(_, verdict)| verdict.is_valid());
    let mut reached = BTreeSet::new();
    reachable(&Model::new(3, 3, 3, false), &mut reached);
    assert_eq!(reached.len(), 5478);
    assert_eq!(valid.map(|(board, _)| board).collect::<BTreeSet<_>>(), reached);
}

#[test]
fn an_unreachable_board_gets_its_reason() {
    for (board, reason) in [
        ("XX./.../...", "counts are wrong"),
        ("O../.../...", "counts are wrong"),
        ("XXX/OOO/X..", "both sides have a line"),
        ("XXX/OO./O..", "o moved after x"),
        ("OOO/XX./XX.", "x moved after o"),
        ("XXXO/OO../..OO/XXX.", "share no cell"),
        ("XXXXXX/OO.OO./....../O.....", "so long"),
        ("X../.../..., next x", "cannot be x's turn"),
    ] {
        let verdict = judge(board);
        let fault = &verdict.diagnostics()[0];
        assert_eq!(fault.code(), "impossible-position", "{board}");
        assert!(fault.message().contains(reason), "{board}: {fault}");
    }
    assert_eq!(judge("XXX/XOO/XOO").winner(), Some("x"));
}

#[test]
fn the_rules_or_a_clause_let_the_second_side_begin() {
    assert_eq!(verdict(&["--rules", "first=o"], "O../.../...")["next"], "x");
    assert_eq!(verdict(&["--rules", "first=any"], "OOO/XX./...")["result"]["winner"], "o");
    assert_eq!(verdict(&[], "XO./.../..., next o")["position"], "XO./.../..., next o");
    assert_eq!(verdict(&[], "next: o\nXO.\n...\n...\n")["next"], "o");
}

#[test]
fn a_small_board_with_labels_or_asterisks_is_tictactoe() {
    for board in [
        "  A B C\n1 X X X\n2 O O .\n3 . . .\n",
        "Ada\n1 X X X\n2 O O .\n3 . . .\n",
        "Ada\n7 - A\nX X X\nO O .\n. . .\n",
        "X X X\nO O *\n* * *\n",
    ] {
        assert_eq!(verdict(&[], board)["result"]["winner"], "x", "{board}");
    }
}

/// Prints a 3x3 board: `frame` holds the top, the rule between rows and the bottom.
fn print(board: &str, empty: &str, [left, between, right]: [&str; 3], frame: [&str; 3]) -> String {
    let cell = |at: usize| match (&board[at..=at], empty) {
        (".", "number") => (at + 1).to_string(),
        (".", _) => empty.to_owned(),
        (mark, _) => mark.to_owned(),
    };
    let rows = [0, 3, 6]
        .map(|at| format!("{left}{}{right}\n", [at, at + 1, at + 2].map(cell).join(between)));
    format!("{}{}{}", frame[0], rows.join(frame[1]), frame[2])
}

#[test]
fn boards_are_read_as_beginners_print_them() {
    let (plus, dashes) = ("+---+---+---+\n", "-------------\n");
    let layouts = [
        (["", "", ""], ["", "", ""]),
        (["", " ", ""], ["", "", ""]),
        (["", " ", " "], ["", "", ""]),
        (["", "|", ""], ["", "", ""]),
        (["", "|", ""], ["", "-+-+-\n", ""]),
        (["", "|", ""], ["", "-----\n", ""]),
        (["", "|", ""], ["", "-|-|-\n", ""]),
        (["", " | ", ""], ["", "---------\n", ""]),
        (["", " | ", " | "], ["", "", ""]),
        ([" ", " | ", " "], ["", "---+---+---\n", ""]),
        ([" ", " | ", " "], ["", "---|---|---\n", ""]),
        ([" ", " │ ", " "], ["", "───┼───┼───\n", ""]),
        (["|", "|", "|"], ["", "", ""]),
        (["|", "|", "|"], ["", "|-|-|-|\n", ""]),
        (["| ", " | ", " |"], [plus, plus, plus]),
        (["| ", " | ", " |"], [dashes, dashes, dashes]),
        (["| ", " ", " |"], ["---------\n", "", "---------\n"]),
        ([" ", " | ", " "], ["   |   |\n", "___|___|___\n   |   |\n", "   |   |\n"]),
        (["['", "', '", "']"], ["", "", ""]),
        (["[", "][", "]"], ["", "", ""]),
        (["", ",", ""], ["", "", ""]),
        (["", "\t", ""], ["", "", ""]),
    ];
    let mut failures = Vec::new();
    for board in
        ["XO..X...O", "....X....", "X........", "........X", "XOXXOOOXX", ".X..O..X.", "XOX......"]
    {
        for (empty, (row, frame)) in [".", "_", "-", " ", "number"]
            .iter()
            .flat_map(|empty| layouts.map(|layout| (empty, layout)))
        {
            let printed = print(board, empty, row, frame);
            for text in [
                printed.clone(),
                format!("game: tictactoe\n{printed}"),
                format!("My board\n{}", printed.to_lowercase()),
            ] {
                let verdicts = check(text.as_bytes(), &Options::new());
                let read = verdicts[0].position().map(|position| position.replace('/', ""));
                if (read.as_deref(), verdicts[0].format()) != (Some(board), Some("grid")) {
                    failures.push(format!("{text}{verdicts:?}"));
                    break;
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn matrices_labels_and_stones_are_read() {
    for (text, game, position) in [
        ("1 -1 0\n0 1 0\n0 0 0\n", "tictactoe", "XO./.X./..."),
        ("120\n010\n000\n", "tictactoe", "XO./.X./..."),
        ("[[1,2,0],[0,1,0],[0,0,0]]", "tictactoe", "XO./.X./..."),
        ("[['X', 'O', ' '], [' ', 'X', ' '], [' ', ' ', ' ']]", "tictactoe", "XO./.X./..."),
        ("[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [ 0.  0.  0.]]\n", "tictactoe", "XO./.X./..."),
        ("[\n[1, 2, 0],\n[0, 1, 0],\n[0, 0, 0]\n]\n", "tictactoe", "XO./.X./..."),
        ("1.0;2.0;0.0;\n0.0;1.0;0.0;\n0.0;0.0;0.0;\n", "tictactoe", "XO./.X./..."),
        ("1|2|3\n4|5|6\n7|8|9\n", "tictactoe", ".../.../..."),
        ("  0 1 2\n0 X O .\n1 . X .\n2 . . .\n", "tictactoe", "XO./.X./..."),
        ("3 X O .\n2 . X .\n1 . . .\n  a b c\n", "tictactoe", "XO./.X./..."),
        (
            "  A   B   C\n1 X | O |\n ---+---+---\n2   | X |\n ---+---+---\n3   |   |\n",
            "tictactoe",
            "XO./.X./...",
        ),
        ("#######\n# mine\nXO. # top\n.X.\n...\n", "tictactoe", "XO./.X./..."),
        (
            "# * * * *\n* @ * * *\n* * @ # *\n* * * * *\n* * * * *\n",
            "gomoku",
            "O..../.X.../..XO./...../.....",
        ),
        (
            "game: gomoku\n# a comment\n###**\n@@@**\n*****\n*****\n*****\n",
            "gomoku",
            "OOO../XXX../...../...../.....",
        ),
        ("#****\n#@@**\n#@@**\n#****\n*****\n", "gomoku", "O..../OXX../OXX../O..../....."),
    ] {
        let verdict = judge(text);
        assert_eq!(
            (verdict.game(), verdict.position().as_deref()),
            (Some(game), Some(position)),
            "{text}{verdict:?}"
        );
    }
}

#[test]
fn the_boards_that_replay_draws_are_read_back() {
    for game in ["game: tictactoe\n1\n4\n2\n5\n3\n", "game: gomoku\n0 0\n1 0\n14 14\n"] {
        let shown = pipe(&["replay", "-"], game).ok();
        let drawn: Vec<&str> = shown.lines().filter(|line| line.contains(['|', '+'])).collect();
        assert_eq!(judge(&drawn.join("\n")).position(), judge(game).position(), "{shown}");
    }
}

#[test]
fn a_damaged_grid_is_refused_at_its_fault() {
    for (text, line, words) in [
        ("X O .\n. X\n. . O\n", 2, "this row has 2 cells"),
        ("X O .\n. Q .\n. . O\n", 2, "`Q` is not a cell"),
        ("X 0 .\n. X .\n. . O\n", 1, "`0` cannot stand"),
        ("X O .\n. X .\n", 1, "3 wide and 2 high"),
        ("X..\n...\n...\n\nXO.\n...\n...\n", 1, "2 boards"),
        ("game: gomoku\nrules: size=15\nX O .\n. X .\n. . .\n", 3, "size=15"),
    ] {
        let verdict = judge(text);
        let fault = verdict.diagnostics().last().unwrap();
        assert_eq!((fault.code(), fault.line()), ("bad-position", Some(line)), "{text}{fault}");
        assert!(fault.message().contains(words) && !verdict.is_valid(), "{text}{fault}");
    }
}

#[test]
fn each_line_of_boards_is_a_record_until_end() {
    let text = "tl,tm,tr,ml,mm,mr,bl,bm,br,class\nx,x,x,o,o,b,b,b,b,positive\n\nXO.OX..X\n\"x\";\"b\";\"b\";\"b\";\"b\";\"b\";\"b\";\"b\";\"b\";;\nend\nXXXXXXXXX\n";
    let all = verdicts(&[], text);
    let found: Vec<_> =
        all.iter().map(|verdict| (verdict["line"].as_u64().unwrap(), codes(verdict))).collect();
    assert_eq!(found, [(2, vec!["title-ignored"]), (4, vec!["bad-position"]), (5, vec![])]);
    assert_eq!(all[0]["tags"]["label"], "positive");
}

#[test]
fn nine_lines_of_nine_cells_are_told_apart() {
    let grid = format!("{0}....X....\n{0}", ".........\n".repeat(4));
    assert_eq!(judge(&grid).game(), Some("gomoku"));
    let boards: String =
        (0..9).map(|at| format!("{}X{}\n", ".".repeat(at), ".".repeat(8 - at))).collect();
    assert_eq!(verdicts(&[], boards).len(), 9);
}

#[test]
fn boards_survive_every_format() {
    let text = "x,x,x,o,o,b,b,b,b,positive\nXOXXOOOXX\n.........\nXO......., next o, hard, or not\nX.../.O../....\n";
    for format in ["boards", "grid", "transcript", "json", "csv"] {
        assert_eq!(essence(through(&[format], text)), essence(text), "{format}");
    }
}
