//! Layouts that published collections use.

use serde_json::{Value, json};

use crate::common::{codes, pipe, verdict, verdicts};

#[track_caller]
fn position(flags: &[&str], record: &str) -> Value {
    let verdict = verdict(flags, record);
    assert_eq!(verdict["diagnostics"], json!([]), "{record}");
    verdict["position"].clone()
}

#[test]
fn squares_in_letters_are_read_either_way_up() {
    let numbered = position(&[], "1. 11-15 22-18 2. 15x22 25x18 *");
    let white_below = "Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:Bb6,d6,f6,h6,a7,c7,e7,g7,b8,d8,f8,h8";
    for record in [
        "[Variant \"American/English\"] 1. c3-d4 f6-e5 2. d4xf6 g7xe5 *",
        "[GameType \"21\"] 1. f6e5 c3d4 2. e5:c3 b2:d4 *",
        "game: checkers\nc3-d4\nf6-e5\nd4xf6\ng7xe5\n",
        &format!("[GameType \"21\"][FEN \"W:{white_below}\"] 1. c3-d4 f6-e5 2. d4xf6 g7xe5 *"),
        &format!("[GameType \"21\"][FEN \"B:{white_below}\"] 1. f6-e5 c3-d4 2. e5xc3 b2xd4 *"),
    ] {
        assert_eq!(position(&[], record), numbered, "{record}");
    }
    assert_eq!(position(&[], "[GameType \"21\"][FEN \"W:Wa1,Kb8:Bh8\"] *"), "W:WK1,29:B4");
    assert_eq!(position(&[], "[GameType \"21\"][FEN \"W:Wh8:Ba1\"] *"), "W:W29:B4");
}

#[test]
fn letters_alone_do_not_make_a_game_checkers() {
    let moves = "1. c3-d4 f6-e5 *";
    for tags in
        ["[Event \"x\"]", "[Variant \"American Pool\"]", "[GameType \"25\"]", "[FEN \"W:Wc3:Bf6\"]"]
    {
        assert_eq!(codes(&verdict(&[], format!("{tags} {moves}"))), ["unsupported-game"], "{tags}");
    }
    assert_eq!(verdict(&["--game", "checkers"], format!("[Event \"x\"] {moves}"))["plies"], 2);
}

#[test]
fn a_jump_in_parts_is_one_move() {
    let start = "[FEN \"B:W14,22,32:B10\"]";
    let whole = position(&[], &format!("{start} 1. 10x26 32-28 *"));
    for moves in ["1. 10x17 17x26 32-28", "1. 10x17 17x26 2. 32-28"] {
        assert_eq!(position(&[], &format!("{start} {moves} *")), whole);
    }
    assert_eq!(codes(&verdict(&[], format!("{start} 1. 10x17 32-28 *"))), ["jump-required"]);
    assert_eq!(codes(&verdict(&[], "1. 11-15 15-19 *")), ["wrong-side"]);
}

#[test]
fn the_first_move_shows_an_unknown_side() {
    assert_eq!(position(&[], "[FEN \"?:W21:B1\"] 1. 21-17 *"), "B:W17:B1");
    assert!(
        pipe(&["convert", "-", "--to", "pdn"], "[FEN \"?:W21:B1\"] *")
            .ok()
            .contains("\"?:W21:B1\"")
    );
}

#[test]
fn gomoku_moves_may_be_numbered_in_pairs() {
    assert_eq!(position(&[], "1. h8 i9 2.j10 g7\n3) f6 4) g8\n"), position(&[], "h8i9j10g7f6g8"));
}

#[test]
fn a_puzzle_has_many_layouts() {
    for record in [
        "3\n1 2 3\n4 0 5\n7 8 6\n",
        "3 3\n1 2 3\n4 - 5\n7 8 6\n",
        "1 2 3 4 - 5 7 8 6",
        "17  1 2 3 4 0 5 7 8 6  2",
    ] {
        assert_eq!(position(&[], record), "1 2 3/4 0 5/7 8 6", "{record}");
    }
    assert_eq!(codes(&verdict(&[], "4\n1 2 3\n4 0 5\n7 8 6\n")), ["bad-position"]);
}

#[test]
fn a_set_has_a_puzzle_a_line() {
    let set =
        verdicts(&[], "6 1 2 3 4 0 5 7 8 6 2\n7 1 2 3 4 5 6 7 0 8 1\n8 1 2 3 4 5 5 7 0 8 1\n");
    assert_eq!(
        (&set[0]["position"], &set[0]["tags"]),
        (&json!("1 2 3/4 0 5/7 8 6"), &json!({"label": "6 2"}))
    );
    assert_eq!(set.iter().map(codes).collect::<Vec<_>>(), [vec![], vec![], vec!["bad-tiles"]]);
}

#[test]
fn the_blank_may_belong_first() {
    let (board, rules) = ("4 1 2 3\n5 0 6 7\n8 9 10 11\n12 13 14 15\n", "goal=blank-first");
    assert!(pipe(&["check", "-"], board).stdout.contains("--rules goal=blank-first"));
    let solved = pipe(&["solve", "-", "--rules", rules, "--format", "jsonl"], board).json();
    assert_eq!(solved["line"], json!(["5", "4"]));
    let game =
        pipe(&["generate", "--rules", &format!("size=3,{rules}"), "--players", "best"], "").ok();
    assert_eq!(position(&[], &game), "0 1 2/3 4 5/6 7 8");
    assert!(pipe(&["convert", "-", "--to", "log"], game).stderr.contains(rules));
}

#[test]
fn boards_may_be_signed_numbers() {
    for lines in 2..=13 {
        for flags in [&[][..], &["--game", "tictactoe"]] {
            let boards = verdicts(flags, "1 1 1 -1 -1 0 0 0 0 +1\n".repeat(lines));
            assert_eq!(boards.len(), lines);
            assert_eq!(
                (&boards[1]["position"], &boards[1]["tags"]),
                (&json!("XXX/OO./..."), &json!({"label": "+1"}))
            );
        }
    }
}

mod corpus {
    use crate::common::{corpus, corpus_table, run, verdicts};

    #[test]
    #[ignore = "needs ../shared/cases"]
    fn the_cases_of_notes_and_published_layouts_get_their_right_results() {
        let expected = [
            ("comments.txt", "# My title\n# my notes\na9 3 0 # good move\n"),
            (
                "comment-column.csv",
                "1,a9 3 0,good\n1,dame,aqa,,,2,b9 4 1,\n1,dame,aqa,,,3,a6 3 4,bad\n",
            ),
            (
                "comments.pdn",
                "{Before move 1} 1. 11-15 {[%clk 0:03:00]} {Old Faithful} 1... 23-19! $1\n(23-18 {The Cross})",
            ),
            ("semicolon.pdn", "11-15 {the best start}"),
            ("algebraic.pdn", "checkers pdn, 4 moves"),
            ("jump-in-two-parts.pdn", "checkers pdn, 9 moves"),
            ("algebraic-fen.pdn", "checkers pdn, white to move\n1 record"),
            ("unknown-side.pdn", "1 valid"),
            ("numbered-pairs.txt", "gomoku transcript, 6 moves"),
            ("puzzle-a-line.txt", "fifteen boards, unfinished\n5 records"),
            ("puzzle-size-first.txt", "[size=3]\n1 record"),
            ("puzzle-blank-first.txt", "1 move"),
            ("signed-boards.txt", "tictactoe boards, o won (with a line)\n8 records"),
        ];
        let mut rows = corpus_table("../cases/cases.tsv");
        rows.retain(|row| {
            row["file"].starts_with("notes/") || row["file"].starts_with("published/")
        });
        assert_eq!(rows.len(), expected.len());
        for (name, phrase) in expected {
            let row = rows.iter().find(|row| row["file"].ends_with(&format!("/{name}"))).unwrap();
            let path = corpus(&format!("../cases/{}", row["file"]));
            let printed =
                run(&row["command"].split(' ').chain([path.as_str()]).collect::<Vec<_>>()).ok();
            assert!(printed.contains(phrase), "{printed}");
        }
        let refused = run(&["solve", &corpus("../cases/published/puzzle-blank-first.txt")]);
        assert!(refused.stderr.contains("--rules goal=blank-first"));
    }

    #[test]
    #[ignore = "needs ../shared/corpus"]
    fn korfs_puzzles_are_read_as_he_printed_them() {
        let turned = |tile: &str| ((16 - tile.parse::<u8>().unwrap()) % 16).to_string();
        let line = |row: &std::collections::HashMap<String, String>| {
            let tiles: Vec<_> = row["tiles"].rsplit(' ').map(turned).collect();
            format!("{}  {}  {}\n", row["id"], tiles.join(" "), row["shortest"])
        };
        let table: String = corpus_table("fifteen/korf100.tsv").iter().map(line).collect();
        let set = verdicts(&["--rules", "goal=blank-first"], table);
        assert_eq!(set.iter().filter(|puzzle| puzzle["valid"] == true).count(), 100);
        assert_eq!(set[0]["position"], "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3");
    }
}
