use serde_json::{Value, json};

use crate::common::{codes, verdict};

fn typed(flags: &[&str], answers: &str) -> Value {
    verdict(flags, answers.replace('|', "\n") + "\n")
}

fn numbers(verdict: &Value) -> Vec<u64> {
    verdict["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|found| found["aqa_error"].as_u64())
        .collect()
}

#[test]
fn answers_count_exactly_as_typed() {
    let verdict = typed(&[], "N||A9|a9 | |b9|a9|3,0||9|9| 3 |0|b9|4|1");
    assert_eq!(
        (numbers(&verdict), &verdict["plies"], &verdict["valid"]),
        (vec![1, 1, 1, 1, 3, 2], &json!(2), &json!(true))
    );
    assert_eq!(verdict["diagnostics"][0]["line"], 3);
}

#[test]
fn a_script_may_begin_with_a_piece_any_answer_or_a_title() {
    for (opening, expected) in [
        ("", vec![]),
        ("n|", vec![]),
        ("|", vec![]),
        ("yes|", vec!["keys-load-declined"]),
        ("My game|Y|game1|", vec!["title-ignored"]),
    ] {
        let verdict = typed(&[], &format!("{opening}a9|3|0"));
        assert_eq!(
            (codes(&verdict), &verdict["plies"], &verdict["format"]),
            (expected, &json!(1), &json!("keys")),
            "{opening}"
        );
    }
}

#[test]
fn stopping_early_or_late_is_a_warning() {
    assert_eq!(codes(&typed(&[], "N|a9|3")), ["incomplete-move"]);
    assert_eq!(codes(&typed(&[], "Y|game4||a1")), ["input-after-end"]);
    assert!(codes(&typed(&[], "Y|game4|| ")).is_empty());
}

#[test]
fn options_add_their_questions() {
    let take = typed(&["--rules", "exam"], "Y|game3|a2|7|0|a1|b1");
    assert_eq!((codes(&take), &take["board"][4][1]), (vec!["bad-take"], &json!("A2")));
    let flags = ["--rules", "multi-jump=chain,skip", "--start", "a1 0 1, a2 1 2, a3 3 4, b1 7 0"];
    for (answers, row, plies) in [
        ("a1|2|3|Y|4|5", 4, 1),
        ("a1|2|3|4|5", 4, 1),
        ("a1|2|3|N|skip", 2, 2),
        ("a1|2|3|b1|6|1", 2, 2),
        ("a1|2|3", 2, 1),
    ] {
        let verdict = typed(&flags, answers);
        assert_eq!(
            (codes(&verdict), &verdict["board"][row][row + 1], &verdict["plies"]),
            (vec![], &json!("a1"), &json!(plies)),
            "{answers}"
        );
    }
}

#[test]
fn only_a_hundred_diagnostics_are_listed_and_the_worst_is_among_them() {
    let verdict = typed(&[], &format!("N|{}a9", "b1|".repeat(150)));
    assert_eq!(
        (codes(&verdict).len(), codes(&verdict)[99], &verdict["diagnostics_omitted"]),
        (100, "incomplete-move", &json!(51))
    );
}
