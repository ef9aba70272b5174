//! The rules in the players' notation: moves, positions and explanations.

use super::briefs;
use crate::common::{self, codes, verdict};

#[test]
fn move_counts_from_the_start_are_the_published_ones() {
    let run = common::run(&["moves", "--game", "checkers", "--perft", "6", "--format", "json"]);
    assert_eq!(run.json()["perft"], serde_json::json!([7, 49, 302, 1469, 7361, 36768]));
}

#[test]
fn each_illegal_move_has_its_code_and_its_reason() {
    for (pdn, code, reason, help) in [
        ("1. 11-15 11-15 *", "unknown-piece", "no piece on 11", "22-18"),
        ("1. 11-15 15-19 *", "wrong-side", "white's turn", "22-18"),
        ("1. 1-5 *", "piece-cannot-move", "the black man on 5", "11-15"),
        ("1. 11-18 *", "illegal-destination", "no piece on 15", "11-15 or 11-16"),
        ("1. 11-15 24-20 2. 15-11 *", "illegal-destination", "only a king", "15-18"),
        ("1. 11-15 22-18 2. 9-13 *", "jump-required", "compulsory", "15x22"),
        ("[FEN \"B:W14,22:B10\"] 1. 10x17 *", "jump-required", "stop on 17", "10x17x26"),
        ("[FEN \"B:W6,14,22:B1\"] 1. 1x17 *", "jump-required", "stop on 17", "1x10x17x26"),
        ("game: checkers\n11-40", "illegal-destination", "off the board", "11-15"),
        ("game: checkers\n11-15 22-18", "bad-move-syntax", "not a move", "one move a line"),
    ] {
        let verdict = verdict(&[], pdn);
        assert_eq!(codes(&verdict), [code], "{pdn}");
        let said = |field: &str| verdict["diagnostics"][0][field].as_str().unwrap();
        assert!(said("message").contains(reason) && said("help").contains(help), "{verdict}");
    }
}

#[test]
fn a_jump_by_its_ends_needs_one_route_or_later_moves_that_choose() {
    let start = "[FEN \"B:W14,15,22,23:B10\"]";
    let after = |moves: &str| verdict(&[], format!("{start} 1. {moves} *"));
    for unsettled in ["10x26", "10x26 1-5"] {
        assert_eq!(after(unsettled)["valid"], false);
        assert_eq!(codes(&after(unsettled)), ["ambiguous-move"]);
    }
    assert_eq!(after("10x17x26")["position"], "W:W15,23:B26");
    let settled = after("10x26 14-9");
    assert_eq!(settled["position"], "B:W9,22:B26");
    assert_eq!(settled["diagnostics"][0]["severity"], "warning");
}

#[test]
fn a_round_trip_in_either_direction_is_one_move() {
    let verdict = verdict(&[], "[FEN \"B:W14,15,22,23:BK10\"] 1. 10x10 *");
    assert_eq!(verdict["position"], "W:W:BK10");
    assert_eq!(verdict["result"]["winner"], "black");
    assert!(codes(&verdict).is_empty());
}

#[test]
fn a_fen_is_read_as_people_write_it() {
    for (fen, usual) in [
        ("B:W21:B", "B:W21:B"),
        ("W::.", "W:W:B"),
        ("W:W31,K5,19:B17,12.", "W:WK5,19,31:B12,17"),
        ("b:B1-3:Wk30-31", "B:WK30,K31:B1,2,3"),
        ("W: W21, 22 : B1:H0:F1", "W:W21,22:B1"),
    ] {
        let verdict = verdict(&[], format!("[FEN \"{fen}\"] *"));
        assert_eq!((verdict["position"].as_str(), codes(&verdict)), (Some(usual), vec![]));
    }
    assert_eq!(briefs("[FEN \"B:W21-32:B1-12\"] 1. 11-15 *"), ["1"]);
}

#[test]
fn a_faulty_fen_is_named() {
    for (fen, code) in [
        ("B:W1:B9", "uncrowned-piece"),
        ("B:W21:B21", "square-shared"),
        ("B:W21", "bad-position"),
        ("B:W21:B0", "bad-position"),
        ("B:W21:B1-13", "bad-position"),
        ("X:W21:B1", "bad-position"),
        ("W:B1-20:W31-50", "unsupported-game"),
    ] {
        assert_eq!(codes(&verdict(&[], format!("[FEN \"{fen}\"] *"))), [code], "{fen}");
    }
}

#[test]
fn bare_moves_and_bare_grids_are_recognised() {
    let bare = verdict(&[], "My game\n1. 11-15\n2. 22-18\n3. 15x22\n");
    assert_eq!([&bare["game"], &bare["format"]], ["checkers", "transcript"]);
    assert_eq!(bare["plies"], 3);
    let grid = std::fs::read_to_string(common::project("fixtures/checkers/ending.txt")).unwrap();
    let bare = verdict(&[], grid.replace("game: checkers\nnext: black", "next: white"));
    assert_eq!(bare["position"], "W:WK29:BK10");
    assert_eq!([&bare["board"][2][3], &bare["board"][7][0]], ["B", "W"]);
}

#[test]
fn the_fixtures_are_what_their_folders_say() {
    let report =
        common::run(&["check", "--format", "jsonl", &common::project("fixtures/checkers")]);
    let mut invalid = report.json_lines();
    assert_eq!(invalid.len(), 12);
    invalid.retain(|verdict| verdict["valid"] == false);
    let faults: Vec<_> = invalid.iter().flat_map(codes).collect();
    assert_eq!(faults, ["jump-required", "ambiguous-move", "bad-pdn"]);
}

#[test]
fn a_first_move_in_letters_is_no_title() {
    let verdict = crate::common::verdict(&["--game", "checkers"], "c3-d4\nb6-c5\n");
    assert!(verdict["valid"] == true && verdict["plies"] == 2, "{verdict:#}");
}
