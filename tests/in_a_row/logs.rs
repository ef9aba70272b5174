//! The captured output of programs that play tic-tac-toe or gomoku.

use scoresheet::{Options, check};

use super::judge;

/// X takes the top row.
const WON: [usize; 5] = [0, 3, 1, 4, 2];

type Drawing = fn(&[char]) -> String;

const DRAWINGS: [Drawing; 8] = [
    |cells| rows(cells, " ", " | ", "", ' ').join("\n").replace('O', "0"),
    |cells| rows(cells, " ", " | ", "", ' ').join("\n---+---+---\n"),
    |cells| rows(cells, "", "|", "", ' ').join("\n-----\n"),
    |cells| rows(cells, "", " ", "", '-').join("\n"),
    |cells| rows(cells, "", "", "", '.').join("\n"),
    |cells| rows(cells, "['", "', '", "']", ' ').join("\n"),
    |cells| rows(cells, "| ", " | ", " |", '1').join("\n-------------\n") + "\n-------------",
    |cells| rows(cells, "   |   |\n ", " | ", "\n   |   |", ' ').join("\n-----------\n"),
];

/// An `empty` of `1` stands for each cell's number.
fn rows(cells: &[char], left: &str, between: &str, right: &str, empty: char) -> Vec<String> {
    let shown = |(at, cell): (usize, &char)| match (cell, empty) {
        (' ', '1') => (at + 1).to_string(),
        (' ', _) => empty.to_string(),
        _ => cell.to_string(),
    };
    let shown = Vec::from_iter(cells.iter().enumerate().map(shown));
    Vec::from_iter(
        shown.chunks(cells.len().isqrt()).map(|row| format!("{left}{}{right}", row.join(between))),
    )
}

/// With `echoes`, as at a terminal. Without, each board follows its prompt on the same line.
fn log(draw: Drawing, size: usize, moves: &[usize], echoes: bool, ending: &str) -> String {
    let mut cells = vec![' '; size * size];
    let mut log = format!("Welcome to the game!\n{}\n", draw(&cells));
    for (turn, &cell) in moves.iter().enumerate() {
        cells[cell] = ['X', 'O'][turn % 2];
        let echo = if echoes { format!("{}\n", cell + 1) } else { String::new() };
        log += &format!(
            "Player {}, enter the cell to draw in (1-9): {echo}{}\n",
            cells[cell],
            draw(&cells)
        );
    }
    log + ending
}

#[test]
fn the_moves_are_read_from_boards_in_any_style() {
    for (draw, echoes) in DRAWINGS.into_iter().flat_map(|draw| [(draw, true), (draw, false)]) {
        let log = log(draw, 3, &WON, echoes, "Player X wins!\n");
        let verdict = judge(&log);
        assert!(verdict.diagnostics().is_empty(), "{log}{verdict:?}");
        assert_eq!((verdict.game(), verdict.format()), (Some("tictactoe"), Some("log")), "{log}");
        assert_eq!(
            (verdict.plies(), verdict.winner(), verdict.claimed()),
            (5, Some("x"), Some("x")),
            "{log}"
        );
    }
    let verdict = judge(&log(DRAWINGS[3], 9, &[0, 9, 1, 10, 2, 11, 3, 12, 4], true, ""));
    assert_eq!((verdict.game(), verdict.winner()), (Some("gomoku"), Some("black")));
}

#[test]
fn what_breaks_the_rules_is_an_error_at_its_board() {
    let log = |moves: &[usize], ending| log(DRAWINGS[3], 3, moves, true, ending);
    for (log, code, line) in [
        (log(&[0, 3, 3], ""), "cell-taken", 14),
        (log(&[0, 3, 1, 4, 2, 5], ""), "move-after-end", 26),
        (log(&WON, "O wins"), "result-mismatch", 25),
        (log(&WON, "It's a tie!"), "result-mismatch", 25),
        (log(&[0], "Again:\nX X -\n- - -\n- - -"), "wrong-side", 10),
        (log(&[0, 3, 1], "Again:\nX X -\n- - -\nO - -"), "log-mismatch", 18),
        (log(&[0, 3], "Again:\nX X -\nO -\n- - -"), "log-mismatch", 14),
    ] {
        let verdict = judge(&log);
        let found = verdict.diagnostics().first().map(|found| (found.code(), found.line()));
        assert_eq!(found, Some((code, Some(line))), "{log}");
    }
}

#[test]
fn the_dots_after_a_remark_are_no_row() {
    let log = log(DRAWINGS[4], 3, &WON, true, "").replace("): 5\n", "): 5\nThinking...\n");
    assert!(log.contains("Thinking"));
    assert_eq!(judge(&log).winner(), Some("x"));
}

#[test]
fn each_game_of_a_log_is_a_record() {
    let first = log(DRAWINGS[1], 3, &WON, true, "X wins!\nPlay again? y\n");
    let second = log(DRAWINGS[1], 3, &[8, 0, 7, 1, 3, 2], true, "O wins!\nPlay again? n\n");
    let verdicts = check((first + &second).as_bytes(), &Options::new());
    let results = verdicts.iter().map(|verdict| (verdict.is_valid(), verdict.claimed()));
    assert_eq!(Vec::from_iter(results), [(true, Some("x")), (true, Some("o"))]);
}
