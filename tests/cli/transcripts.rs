use serde_json::json;

use super::{assert_says, error, fixture};
use crate::common::{Scratch, codes, verdict, verdicts};

#[test]
fn an_illegal_move_gets_its_code_number_reason_and_alternative() {
    let cases = [
        ("a13 3 0", "unknown-piece", 1, "no piece called", "a can move a5, a6"),
        ("c1 3 0", "unknown-piece", 1, "no piece called", "a can move"),
        ("start: game2\na9 3 0", "unknown-piece", 1, "not on the board", "a can move"),
        ("b9 x y", "wrong-side", 1, "a's turn", "a can move"),
        ("b9 4 1", "wrong-side", 1, "a's turn", "`first=b`"),
        ("a1 four 1", "piece-cannot-move", 1, "blocked by a5 and a6", "a can move"),
        ("skip", "unknown-piece", 1, "no skipping", "`skip=counted`"),
        ("a9 four 9", "not-a-number", 3, "row `four`", "3 0 or 3 2"),
        ("a9 3 0.0", "not-a-number", 3, "column `0.0`", "3 0 or 3 2"),
        ("a9 3 -2", "illegal-destination", 2, "off the board", "3 0 or 3 2"),
        ("a9 3 1", "illegal-destination", 2, "not playable", "3 0"),
        ("a9 1 0", "illegal-destination", 2, "backwards", "3 0"),
        ("a6 2 1", "illegal-destination", 2, "occupied by a9", "3 0 or 3 4"),
        ("a9 4 3", "illegal-destination", 2, "no piece on 3 2", "3 0"),
        ("a9 5 4", "illegal-destination", 2, "too far", "3 0"),
        ("a9 4 1", "illegal-destination", 2, "not on a diagonal", "3 0"),
        ("start: game3\na5 5 0", "illegal-destination", 2, "only own pieces", "`jump=opponent`"),
        ("start: A1 3 4, b1 7 0\nA1 2 3", "illegal-destination", 2, "even a dame", "`dame=both`"),
        (
            "start: a1 0 1, a2 1 2, a3 3 4, b1 7 0\na1 2 3 4 5",
            "illegal-destination",
            2,
            "one landing",
            "`multi-jump=double`",
        ),
        ("rules: must-jump\na9 3 0", "piece-cannot-move", 1, "compulsory", "a can move a5"),
    ];
    for (record, code, number, reason, help) in cases {
        let verdict = verdict(&[], record);
        let fault = error(&verdict);
        assert_eq!(
            (&fault["code"], &fault["aqa_error"], &fault["ply"]),
            (&json!(code), &json!(number), &json!(1)),
            "{record}"
        );
        assert_eq!(fault["line"], record.lines().count());
        assert_says(&fault["message"], reason);
        assert_says(&fault["help"], help);
    }
}

#[test]
fn the_verdict_describes_the_last_legal_position() {
    let verdict = verdict(&[], "student: Ada\na9 3 0\nb9 4 1\n\n  a9 5 0\nb9 3 2\n");
    assert_eq!(
        (&verdict["valid"], &verdict["plies"], &verdict["next"]),
        (&json!(false), &json!(2), &json!("a"))
    );
    assert_eq!(
        (&verdict["moves"], &verdict["tags"]),
        (&json!({"a": 1, "b": 1}), &json!({"student": "Ada"}))
    );
    assert_eq!(verdict["board"][3], json!(["a9", null, null, null, null, null, null, null]));
    assert_eq!(codes(&verdict), ["piece-cannot-move"]);
    assert_eq!(
        [&error(&verdict)["line"], &error(&verdict)["column"], &error(&verdict)["ply"]],
        [5, 3, 3]
    );
}

#[test]
fn every_spelling_of_a_move_is_read() {
    for spelling in [
        "a9,3,0",
        "a9 3,0",
        "a9 (3, 0)",
        "a9 -> 3,0",
        "a9->3,0",
        "a9 TO 3 0",
        "1) a9\t3\u{a0}0 # why: not",
    ] {
        let verdict = verdict(&[], spelling);
        assert_eq!((codes(&verdict), &verdict["plies"]), (vec![], &json!(1)), "{spelling}");
    }
}

#[test]
fn a_mistyped_move_is_never_a_title_or_a_tag() {
    for slip in ["a9 3", "a9 30", "a9-3-0", "a9: 3", "9 3 0", "a 9 3 0", "A9 3 0 0", "Move 1: a9 3"]
    {
        let verdict = verdict(&[], format!("{slip}\nb9 4 1\na10 3 4\n"));
        assert_eq!(
            (&verdict["valid"], &error(&verdict)["line"]),
            (&json!(false), &json!(1)),
            "{slip}"
        );
    }
}

#[test]
fn a_tag_that_was_meant_as_a_move_or_a_setting_is_questioned() {
    let said = |text: &str| {
        let verdict = verdict(&[], text);
        let found = verdict["diagnostics"].as_array().unwrap().iter();
        found.map(|found| format!("{} {}", found["severity"], found["message"])).collect::<String>()
    };
    for text in [
        "a: a9 3 0\nb: b9 9 9\n",
        "a9 3 0\nPlayer b: b9 9 9\n",
        "game: gomoku\nmoves: h8h8\n",
        "game: checkers\nwhite: 1-32\n",
        r#"{"start":"game1","move":["a9 9 9"]}"#,
    ] {
        assert!(said(text).starts_with("\"error\" \"this looks like a move"), "{text}");
    }
    for (text, meant) in [
        ("game: gomoku\nsize: 9\n12 12\n", "`rules: size=9`"),
        ("game: dame\nnext: b\n", "`rules: first=b`"),
        ("game: tictactoe\nboard: XXX/OOO/...\n", "`start`"),
        ("game: dame\nrule: exam\n", "`rules`"),
    ] {
        assert!(said(text).contains(meant), "{text}");
    }
    for text in [
        "game: dame\nscore: 7\nexam: June\na: Ada\nmoves: 12\n\"b\": b9 4 1\n",
        "game: checkers\nopening: 11-15\nblack: Tinsley\nboard: 3\n",
    ] {
        assert_eq!(said(text), "", "{text}");
    }
}

#[test]
fn a_claim_is_held_against_the_board() {
    let cases = [
        ("game4", "B wins", vec![]),
        ("game4", "*", vec![]),
        ("game4", "draw", vec!["result-mismatch"]),
        ("game1", "a", vec!["result-unproven"]),
        ("game1", "maybe", vec!["bad-header"]),
    ];
    for (start, result, expected) in cases {
        assert_eq!(
            codes(&verdict(&[], format!("start: {start}\nresult: {result}"))),
            expected,
            "{result}"
        );
    }
    assert_eq!(verdict(&["--strict"], "result: a\na9 3 0")["valid"], false);
    let scored = verdict(&["--rules", "score"], "start: game4");
    assert_eq!(
        scored["result"],
        json!({"status": "won", "winner": "a", "reason": "score", "scores": {"a": -17, "b": 3}})
    );
}

#[test]
fn at_and_keep_going_choose_the_moves() {
    let cut = verdict(&["--at", "2"], fixture("dame/transcript.txt"));
    assert_eq!((codes(&cut), &cut["plies"]), (vec![], &json!(2)));
    let tries = verdict(&["--keep-going"], "a9 5 0\nhm\na9 3 0\nb1 6 1\nb9 4 1\n");
    assert_eq!(
        (codes(&tries), &tries["plies"]),
        (vec!["illegal-destination", "bad-move-syntax", "piece-cannot-move"], &json!(2))
    );
}

#[test]
fn a_game_line_begins_each_record_and_late_headers_are_kept() {
    let all = verdicts(
        &[],
        "Class 12\nstudent: Ada\ngame: dame\na9 3 0\nnote: C#\nb9 4 1\nresult: *\n\n\u{feff} GAME : Dame\nstart: game4\ngame: chess\n",
    );
    assert_eq!(all.iter().map(|verdict| verdict["line"].clone()).collect::<Vec<_>>(), [1, 9, 11]);
    assert_eq!(
        (&all[0]["tags"], &all[0]["plies"]),
        (&json!({"student": "Ada", "note": "C#"}), &json!(2))
    );
    assert_eq!(
        all.iter().map(codes).collect::<Vec<_>>(),
        [vec!["title-ignored"], vec![], vec!["unsupported-game"]]
    );
}

#[test]
fn any_first_line_above_a_header_is_a_title() {
    for title in ["12B", "2026", "Y12 w3", "Game 3: Ada v Bo"] {
        let verdict = verdict(&[], format!("{title}\ngame: dame\na9 3 0\n"));
        assert_eq!((&verdict["valid"], &verdict["plies"]), (&json!(true), &json!(1)), "{title}");
    }
    assert_eq!(codes(&verdict(&["--from", "transcript"], "Sorry, no game")), ["bad-move-syntax"]);
}

#[test]
fn other_games_have_no_aqa_error_numbers() {
    for (game, number) in [("dame", json!(4)), ("fifteen", json!(null)), ("gomoku", json!(null))] {
        assert_eq!(
            error(&verdict(&[], format!("game: {game}\nstart: absent")))["aqa_error"],
            number,
            "{game}"
        );
    }
}

#[test]
fn rules_stack_and_senseless_ones_are_refused() {
    assert_eq!(
        verdict(&["--rules", "capture,first=any"], "rules: jump=any\na9 3 0")["rules"],
        "jump=any,capture,first=any"
    );
    assert_eq!(
        verdict(&["--rules", "aqa,skip"], "rules: english\na9 3 0")["rules"],
        "skip=counted"
    );
    assert_eq!(
        verdict(&[], "rules: score, crown=replace, JUMP = opponent\na9 3 0")["rules"],
        "exam"
    );
    for (rules, reason) in [
        ("capture", "jump=own"),
        ("jump=own,capture", "jump=own"),
        ("jump=up", "own, opponent or any"),
        ("captrue", "`capture`"),
    ] {
        let run = crate::common::pipe(&["check", "-", "--rules", rules], "a9 3 0");
        assert!(run.code == 2 && run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn detect_finds_the_fewest_changes() {
    let cases = [
        ("rules: english\na9 3 0", "aqa", true),
        ("start: game3\na5 5 0", "jump=opponent", true),
        ("b9 4 1\nskip", "skip=counted,first=b", true),
        ("start: game3\na5 5 0\nb5 0 3 takes a1", "jump=opponent,crown=replace", true),
        ("a9 7 7", "aqa", false),
    ];
    for (record, rules, is_valid) in cases {
        let verdict = verdict(&["--rules", "detect"], record);
        assert_eq!(
            (&verdict["rules"], &verdict["valid"]),
            (&json!(rules), &json!(is_valid)),
            "{record}"
        );
    }
}

#[test]
fn a_start_is_found_beside_the_record_and_never_outside() {
    let folder = Scratch::new();
    folder.write("secret.txt", fixture("game4.txt")).write("class/Mine.txt", fixture("game4.txt"));
    folder.write("class/game2.txt", fixture("game3.txt")).write("class/loop.txt", "start: record");
    let check = |start: &str| {
        folder.write("class/record.txt", format!("start: {start}\n"));
        folder.run(&["check", "class/record", "--format", "jsonl"]).json()
    };
    assert_eq!(check("mine")["result"]["winner"], "b");
    assert_eq!(check("GAME2.txt")["moves"]["a"], 8);
    assert_eq!(check("Game3")["moves"]["a"], 8);
    for outside in
        ["../secret", "..\\secret.txt", "/etc/hostname", "C:\\secret", "sub/../../secret"]
    {
        assert_eq!(codes(&check(outside)), ["start-outside"], "{outside}");
    }
    assert_eq!([check("record"), check("loop")].each_ref().map(codes), [["file-unreadable"]; 2]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folder.path("secret.txt"), folder.path("class/link.txt"))
            .unwrap();
        assert_eq!(codes(&check("link")), ["start-outside"]);
    }
}
