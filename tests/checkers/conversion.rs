//! Writing PDN, and going between checkers and Dame.

use super::convert;
use crate::common::{self, verdict, verdicts};

#[test]
fn pdn_is_written_strictly() {
    let loose = "[Event \"A \\\"b\\\"\"] [FEN \"W:W26:B22,14,1.\"] 1. 26-10 1x5 0-1";
    let strict = "[Event \"A \\\"b\\\"\"]\n[Result \"0-1\"]\n[GameType \"21\"]\n[FEN \"W:W26:B1,14,22\"]\n\n\
        1... 26x10 2. 1-5 *\n";
    assert_eq!(convert(&["--to", "pdn"], loose), strict);
}

#[test]
fn tags_survive_our_own_formats() {
    let pdn =
        "[Event \"a # b\"][Event \"c\"][Game \"3\"][Date \"\"][Black \"=1+1\"] 1. 11-15 23-19 1-0";
    let direct = convert(&["--to", "pdn"], pdn);
    assert_eq!(verdict(&[], &direct)["tags"], verdict(&[], pdn)["tags"]);
    for format in ["transcript", "json"] {
        assert_eq!(convert(&["--to", "pdn"], convert(&["--to", format], pdn)), direct, "{format}");
    }
}

#[test]
fn a_tag_that_pdn_cannot_hold_is_respelled_with_a_warning() {
    let run = common::pipe(
        &["convert", "-", "--to", "pdn"],
        "game: checkers\nmy class: 12B\nFEN: no\n11-15\n",
    );
    assert!(run.stderr.contains("conversion-loss"), "{run:?}");
    let tags = serde_json::json!({"My_class": "12B", "Tag_FEN": "no"});
    assert_eq!(verdict(&[], run.ok())["tags"], tags);
}

#[test]
fn dame_becomes_pdn_only_under_english() {
    assert!(
        convert(&["--to", "pdn"], "rules: english\na11 3 4\nb10 4 3\n")
            .ends_with("\n\n1. 11-15 22-18 *\n")
    );
    assert_ne!(common::pipe(&["convert", "-", "--to", "pdn"], "a11 3 4\n").code, 0);
}

#[test]
fn random_games_go_to_dame_and_back() {
    let games =
        common::run(&["generate", "--game", "checkers", "--games", "60", "--seed", "1"]).ok();
    let pdn = convert(&["--to", "pdn"], &games);
    let dame = convert(&["--to", "transcript", "--game", "dame"], &pdn);
    assert!(dame.contains("rules: english") && dame.contains("b1 5 0, b2 5 2"));
    assert_eq!(convert(&["--to", "pdn"], dame), pdn);
    let ends = |text: &str| {
        verdicts(&[], text).iter().map(|end| end["position"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(ends(&pdn).len(), 60);
    assert_eq!(ends(&pdn), ends(&games));
    assert_eq!(ends(&convert(&["--to", "grid"], &pdn)), ends(&games));
}
