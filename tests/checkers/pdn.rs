//! Reading PDN as real files have it, and damaged.

use super::briefs;
use crate::common::{Scratch, codes, verdict, verdicts};

#[test]
fn only_the_main_line_is_played() {
    for movetext in [
        "1. 11-15 (1. 9-13 (1. 10-14 {a )} 1-0) 22-18) 23-19 2. 8-11 *",
        "1. 11-15 {not (9-13 or [10-14} 23-19 {[%clk 0:01:00]} 2. 8-11 *",
        "1. 11-15 {as in\n[Event \"Other\"]\n1. 9-13 1-0} 23-19 2. 8-11",
        "1.11-15!? $1 1...23-19(?) % 9-13 {\n2.\n8-11* *",
        "11x15, 23 - 19; 8-11 ; not 9-13\n1 - 0",
        "1. 11-15 1. - 23-19 2 8-11 1/2 - 1/2",
        "1) 11-15 23-19 2) 8-11 1/2-1/2 {agreed}",
    ] {
        assert_eq!(briefs(format!("[Event \"x\"]\n{movetext}")), ["3"], "{movetext}");
        assert_eq!(briefs(movetext), ["3"], "{movetext}");
    }
}

#[test]
fn the_result_may_stand_in_either_place() {
    for (pdn, claimed) in [
        ("[Result \"1-0\"] 1. 11-15 *", Some("black")),
        ("[Result \"*\"] 1. 11-15 0-1", Some("white")),
        ("[Result \"1-1\"] 1. 11-15 1/2-1/2", Some("draw")),
        ("[Result \"?\"] 1. 11-15 *", Some("unfinished")),
        ("[Event \"x\"] 1. 11-15", None),
    ] {
        let verdict = verdict(&[], pdn);
        assert_eq!((verdict["claimed"].as_str(), codes(&verdict)), (claimed, vec![]), "{pdn}");
    }
    assert_eq!(briefs("[Result \"1-0\"] 1. 11-15 0-1"), ["1 bad-header"]);
    assert_eq!(briefs("[FEN \"B:W14:B10\"] 1. 10x17 0-1"), ["1 result-mismatch"]);
}

#[test]
fn words_are_a_remark_only_after_the_last_move() {
    for (moves, brief) in [
        ("11-15 23-19Blacklostontime. 0-1", "2 text-ignored"),
        ("11-15 23-19 Black lost on move 2", "2 text-ignored"),
        ("11-15 23-19 0-1 Compare 9-13 here.", "2 text-ignored"),
        ("11-15 oops 23-19 *", "1 bad-move-syntax"),
        ("11-15oops 23-19 *", "0 bad-move-syntax"),
        ("11-15 2319 *", "1 bad-move-syntax"),
        ("11-15 23-19x *", "1 bad-move-syntax"),
    ] {
        assert_eq!(briefs(format!("[Event \"x\"] 1. {moves}")), [brief], "{moves}");
    }
    assert_eq!(briefs("Games 1-20\n\n[Event \"x\"] 1. 11-15 *"), ["1 title-ignored"]);
}

#[test]
fn games_are_told_apart_however_they_end() {
    for (pdn, expected) in [
        ("[Event \"a\"] 1. 11-15 0-1[Event \"b\"] 1. 9-13 22-18", &["1", "2"][..]),
        ("[Event \"a\"] 1. 11-15\n[Event \"b\"] 1. 9-13 22-18", &["1", "2"]),
        ("1. 11-15 * 1. 9-13 22-18 *", &["1", "2"]),
        ("[Event \"a\"]\n[FEN \"B:W21:B1\"]\n\n[Event \"b\"]\n1. 11-15", &["0", "1"]),
        ("[Event \"a\"][FEN \"B:W21:B1\"][Event \"b\"][FEN \"W:W21:B1\"] 1. 21-17", &["0", "1"]),
        ("[Event \"a\"]\n[FEN \"W:W21:B1\"]\n[Event \"b\"]\n1. 21-17", &["1"]),
        ("[Event \"a\"]\n\n[Event \"b\"]\n\n1. 11-15 1-0 *\n{the end}\n", &["1"]),
    ] {
        assert_eq!(briefs(pdn), expected, "{pdn}");
    }
}

#[test]
fn a_damaged_game_costs_only_itself() {
    let deep = format!("[Event \"x\"] 1. 11-15 {}", "(".repeat(10_001));
    for (damaged, brief) in [
        ("[Event \"x\"] 1. 11-15 {open 23-19 *", "1 bad-pdn"),
        ("[Event \"x\"] 1. 11-15 (9-13 (10-14) *", "1 bad-pdn"),
        ("[Event \"x\"] 1. 11-15 (9-13 {open) *", "1 bad-pdn"),
        ("[Event \"x\"] 1. 11-15 ) 23-19 *", "1 bad-pdn"),
        ("[Event \"x\n[Site \"y\"]\n1. 11-15 *", "0 bad-pdn"),
        ("[Event \"x\" [Site \"y\"] 1. 11-15 *", "0 bad-pdn"),
        ("[Event \"x] 1. 11-15 *", "0 bad-pdn"),
        ("[Event x]\n1. 11-15 *", "0 bad-pdn"),
        ("[GameType \"20\"] 1. 11-15 *", "0 unsupported-game"),
        ("[Event \"x\"] 1. 32-28 19-23 2. 37-32 *", "0 unsupported-game"),
        ("[Event \"x\"] 1. e4 e5 *", "0 unsupported-game"),
        (&deep, "0 limit-exceeded"),
    ] {
        for comment in ["", "{sound}"] {
            let sound =
                format!("[Event \"y\"]\n[GameType \"21,B,8,8,N1,0\"]\n1. 9-13 {comment} 22-18 *");
            let all = briefs(format!("{sound}\n\n{damaged}\n\n{sound}\n"));
            assert_eq!(all, ["2", brief, "2"], "{damaged:.60}");
        }
    }
}

#[test]
fn the_limits_are_exact() {
    let (open, close) = ("(".repeat(10_000), ")".repeat(10_000));
    assert_eq!(briefs(format!("[Event \"x\"] 1. 11-15 {open}{close} 23-19 *")), ["2"]);
    let shuffle = "1-5 32-28 5-1 28-32\n".repeat(250_000);
    let too_long = format!("[FEN \"B:WK32:BK1\"] {shuffle} 1-5 *");
    assert_eq!(briefs(too_long), ["0 limit-exceeded"]);
}

#[test]
fn a_long_collection_is_cut_the_same_wherever_a_read_ends() {
    let games = [
        "[Event \"a\"]\n1. 11-15 {see\n[Event \"b\"] here} 1/2-1/2\n",
        "[Event \"c\"]\n[FEN \"B:W21:B1\"]\n\n",
        "[Event \"d\"]\n1. 11-15 23-19 {open *\n",
    ];
    let expected = ["1", "0", "2 bad-pdn"].repeat(2_000);
    assert_eq!(briefs(games.concat().repeat(2_000)), expected);
}

#[test]
fn tags_are_kept_whatever_they_hold() {
    let pdn = "[Event \"The \"big\" one\"] \n[ Site \"Café \\\"[1]\\\"\" ]\n[File \"C:\\\"]\n[Event \"b\"]\n*";
    let tags = serde_json::json!({
        "Event": "The \"big\" one", "Site": "Café \"[1]\"", "File": "C:\\", "Event (2)": "b",
    });
    assert_eq!(verdict(&[], pdn)["tags"], tags);
}

#[test]
fn places_are_those_of_the_file() {
    let all =
        verdicts(&[], "[Event \"a\"]\n1. 11-15 *\n\n[Event \"b\"]\n1. 11-15\n22-18 2. 9-13 *\n");
    let fault = &all[1]["diagnostics"][0];
    assert_eq!([&all[1]["line"], &fault["line"], &fault["column"], &fault["ply"]], [4, 6, 10, 3]);
}

#[test]
fn files_that_only_look_like_pdn_are_skipped() {
    let folder = Scratch::new();
    folder.write("config", "[core]\n\tbare = false\n[remote \"origin\"]\n\turl = here\n");
    folder.write("chess.pgn", "[Event \"x\"]\n\n1. e4 e5 1-0\n");
    folder.write("dates.txt", "2019-05-21\n2019-05-22\n");
    folder.write("game.pdn", "1. 11-15");
    let summary = &folder.run(&["check", ".", "--format", "json"]).json()["summary"];
    assert_eq!([&summary["valid"], &summary["invalid"], &summary["skipped"]], [1, 0, 3]);
}

#[test]
fn no_jumble_of_pdn_makes_the_reader_panic_or_lose_the_next_game() {
    use rand::{RngExt, SeedableRng};
    const PARTS: [&str; 26] = [
        "[",
        "]",
        "{",
        "(",
        ")",
        "\"",
        "\\",
        "\n",
        " ",
        "é",
        "–",
        "½",
        "%",
        "*",
        "$",
        ";",
        "-",
        "x",
        "1",
        "1.",
        "11-15",
        "1-0",
        "[Event \"",
        "[FEN \"B:W",
        "\"]",
        "word",
    ];
    let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
    let options = scoresheet::Options::new().format("pdn").unwrap();
    for _ in 0..5_000 {
        let length = random.random_range(1..16_u32);
        let jumble: String =
            (0..length).map(|_| PARTS[random.random_range(0..26_u32) as usize]).collect();
        let pdn =
            format!("[Event \"a\"]\n1. 9-13 {jumble}\n*\n\n[Event \"b\"]\n1. 11-15 23-19 *\n");
        let last = scoresheet::check(pdn.as_bytes(), &options).pop().unwrap();
        assert!(last.is_valid() && last.plies() == 2, "{jumble:?}");
    }
}
