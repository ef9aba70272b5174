//! PSQ and SGF.

use serde_json::json;

use super::{essence, judge, through};
use crate::common::{codes, pipe, project, verdict, verdicts};

const GOOD: &str = "(;GM[4]FF[4]SZ[15];B[hh];W[ig])\n";

#[test]
fn both_formats_put_the_column_first() {
    let plain = judge("game: gomoku\n2 4\n").position();
    assert_eq!(judge("(;GM[4];B[ec])").position(), plain);
    assert_eq!(judge("Piskvorky 15x15, 11:11, 0\n5,3,0").position(), plain);
}

#[test]
fn only_the_main_line_is_replayed() {
    for text in [
        "\u{feff}(;GM[4];B[hh];W[ig];B[ii])",
        r"(;GM[4]C[not ;B[aa\] (this) \\];B[hh]C[(;GM[4\];W[hh\])];W[ig];B[ii])",
        "(;GM[4];B[hh](;W[ig](;B[ii])(;B[hh]))(;W[aa];B[bb];W[cc]))",
        "( ; gm [4] ; b [hh]\n; White[ig] ; B[ II ] )",
    ] {
        let verdict = judge(text);
        assert!(verdict.is_valid(), "{text}");
        assert_eq!(verdict.position(), judge("h8i9i7").position(), "{text}");
    }
}

#[test]
fn a_damaged_game_costs_only_itself() {
    for (damaged, code, plies) in [
        ("(;GM[4];B[hh];W[ig]", "bad-sgf", 2),
        ("(;GM[4];B[hh];W[i", "bad-sgf", 1),
        ("(;GM[4];B[hh]C[never closed;W[ig\\])", "bad-sgf", 1),
        ("(;GM[4];B[hh](;W[ig]", "bad-sgf", 2),
        ("(;GM[4];B[hh]);W[ig])", "bad-sgf", 1),
        ("(;GM[4];B[hh];Wig];B[aa])", "bad-sgf", 1),
        ("(;GM[4];B[hh];W[h8])", "bad-move-syntax", 1),
        ("(;GM[4];B[hh];W[zz])", "off-board", 1),
        ("(;GM[4];B[hh];B[ig])", "wrong-side", 1),
        ("(;GM[4];B[hh];AB[aa];W[ig])", "bad-sgf", 1),
        ("(;GM[4]SZ[99];B[hh])", "bad-sgf", 0),
        ("(;GM[4]AB[pa];B[hh])", "off-board", 0),
        ("(;GM[3];W[e2e4])", "unsupported-game", 0),
    ] {
        let all = verdicts(&[], format!("{GOOD}{damaged}\n{GOOD}"));
        let found: Vec<_> = all
            .iter()
            .map(|verdict| (codes(verdict), verdict["plies"].as_u64().unwrap()))
            .collect();
        assert_eq!(found, [(vec![], 2), (vec![code], plies), (vec![], 2)], "{damaged}");
        assert_eq!(all[1]["diagnostics"][0]["line"], 2, "{damaged}");
    }
}

#[test]
fn other_game_numbers_are_gomoku_on_its_board_or_on_request() {
    assert_eq!(codes(&verdict(&[], "(;GM[1]SZ[15];B[hh])")), ["game-assumed"]);
    assert_eq!(codes(&verdict(&[], "(;GM[1]SZ[19];B[hh])")), ["unsupported-game"]);
    assert_eq!(verdict(&["--game", "gomoku"], "(;GM[5]SZ[19];B[hh])")["valid"], true);
}

#[test]
fn rules_and_results_are_read() {
    let read = verdict(&[], "(;GM[4]SZ[19:17]RU[4]RE[W+Resign];B[hh])");
    assert_eq!([&read["rules"], &read["claimed"]], ["renju,size=19x17", "white"]);
    assert!(codes(&read).is_empty());
    let won = "(;GM[4]RE[Draw];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])";
    assert_eq!(codes(&verdict(&[], won)), ["result-mismatch"]);
    assert_eq!(codes(&verdict(&[], "(;GM[4]RU[swap2];B[hh])")), ["bad-rules"]);
}

#[test]
fn a_wrong_encoding_does_not_cost_the_moves() {
    let game = |declared: &str, name: &[u8]| {
        let parts = [b"(;GM[4]CA[", declared.as_bytes(), b"]PB[", name, b"];B[hh];W[ig])"];
        let read = verdict(&[], parts.concat());
        assert_eq!(
            (&read["valid"], &read["plies"]),
            (&json!(true), &json!(2)),
            "{declared}: {read}"
        );
        read["tags"]["PB"].clone()
    };
    assert_eq!(game("gb2312", b"\xba\xda"), "黑");
    assert_eq!(game("Shift_JIS", b"\x95\x5c"), "表");
    assert_eq!(game("gb2312", "黑".as_bytes()), "黑");
    assert_eq!(game("UTF-16", b"Ada"), "Ada");
    game("UTF-8", b"\x95\x5c");
    game("gb2312", b"Zo\xeb");
}

#[test]
fn the_limits_are_refused_and_what_is_within_them_is_read() {
    let nested =
        |depth: usize| format!("(;GM[4]{};B[hh]{}", "(;".repeat(depth - 1), ")".repeat(depth));
    assert_eq!(judge(&nested(10_000)).plies(), 1);
    let all = verdicts(&[], nested(10_001) + GOOD);
    assert_eq!(all.iter().map(codes).collect::<Vec<_>>(), [vec!["limit-exceeded"], vec![]]);
    let endless = format!("(;GM[4]{})", ";B[];W[]".repeat(500_001));
    assert_eq!(judge(&endless).diagnostics()[0].code(), "limit-exceeded");
}

#[test]
fn passes_and_set_up_stones_survive_our_own_formats() {
    let text = "(;GM[4]AB[aa:ca][hh]AW[ii]PB[A \\] \\\\ b]C[two\nlines]RE[B+R];W[jj];B[];W[kk];B[tt])\n\
        (;GM[4];B[hh];W[];B[ii])(;GM[4]SZ[20]PL[W];W[tt])";
    assert_eq!(essence(text)[0][2], 4);
    for format in ["sgf", "transcript", "json", "csv"] {
        assert_eq!(essence(through(&[format, "sgf"], text)), essence(text), "{format}");
    }
    let positions =
        |text: &str| essence(text).into_iter().map(|kept| kept[3].clone()).collect::<Vec<_>>();
    assert_eq!(positions(&through(&["grid", "sgf"], text)), positions(text));
}

#[test]
fn sgf_holds_any_tag() {
    let text = json!({"game": "gomoku", "moves": ["7 7"], "tags": {"a:b": "c:]\\", "B": "黑W[hh", "RE": "W+", "": ""}}).to_string();
    assert_eq!(essence(through(&["sgf"], &text)), essence(&text));
}

#[test]
fn psq_keeps_its_names_times_and_rules() {
    let file =
        std::fs::read_to_string(project("fixtures/gomoku/engines.psq")).unwrap().replace('\r', "")
            + "2,Renju2\n";
    let read = verdict(&[], &file);
    assert_eq!([&read["rules"], &read["claimed"]], [&json!("renju"), &json!(null)]);
    assert_eq!(through(&["sgf", "transcript", "psq"], &file), file);
    let plain = "game: gomoku\nrules: standard,size=20\n7 7\n";
    assert_eq!(essence(through(&["psq"], plain)), essence(plain));
    assert_eq!(verdicts(&[], file.repeat(2)).len(), 2);
}

#[test]
fn a_damaged_psq_move_is_no_engine_name() {
    for (line, code) in [
        ("9,x,0", "bad-move-syntax"),
        ("oops", "bad-move-syntax"),
        ("16,1,0", "off-board"),
        ("8,8,5", "cell-taken"),
    ] {
        let read = verdict(&[], format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{line}\n1,1,0\n"));
        assert_eq!(
            (codes(&read), &read["diagnostics"][0]["line"]),
            (vec![code], &json!(3)),
            "{line}"
        );
    }
}

#[test]
fn what_psq_cannot_hold_is_named_or_refused() {
    let to_psq = |text| pipe(&["convert", "-", "--to", "psq"], text);
    let lossy = to_psq("(;GM[4]PB[Ada]AB[aa]AW[bb];B[hh])");
    assert!(lossy.stdout.contains("1,1,0\n2,2,0\n8,8,0\n"));
    assert!(lossy.stderr.contains("`PB`") && lossy.stderr.contains("start"), "{}", lossy.stderr);
    for text in ["(;GM[4];B[hh];W[])", "(;GM[4]AB[aa][cc];B[hh])"] {
        let refused = to_psq(text);
        assert!(refused.code != 0 && refused.stdout.is_empty(), "{refused:?}");
    }
}
