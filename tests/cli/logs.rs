use serde_json::json;

use super::{assert_says, error, fixture};
use crate::common::{codes, pipe, verdict, verdicts};

const PROMPTS: &str = "Which piece do you want to move? Which row do you want to move to? Which column do you want to move to? ";

fn log_of(transcript: &str) -> String {
    pipe(&["convert", "-", "--to", "log"], transcript).ok()
}

/// The log of `a9 3 0` as a terminal shows it, with `typed` in place of the first turn's prompts.
fn echoed(typed: &str) -> String {
    let spelled = typed
        .replace("P:", "Which piece do you want to move? ")
        .replace("R:", "Which row do you want to move to? ")
        .replace("C:", "Which column do you want to move to? ");
    log_of("a9 3 0").replacen(PROMPTS, &(spelled.replace('|', "\n") + "\n"), 1)
}

#[test]
fn each_part_of_a_turn_is_audited() {
    let log = fixture("dame/console.log");
    let cases = [
        ("[[1, 0, 0], [0, 1, 0]", "[[2, 0, 0], [0, 1, 0]", "its counter shows 2"),
        ("[3, 0, 0]", "[3, 0, 1]", "should be a plain piece"),
        ("[3, 0, 0]", "[4, 1, 0]", "the program played a9 4 1"),
        (" 3 |  a9 |", " 3 |  a8 |", "should show `a9` on 3 0"),
        ("Next Player:  b", "Next Player:  a", "should be b"),
        ("b9  can move to  4  ,  1", "b9  can move to  4  ,  3", "not on a diagonal"),
        ("b9  can move to  4  ,  1", "B9  can move to  4  ,  1", "is called b9"),
        (
            "b8  can jump to  4  ,  5\nb9  can move to  4  ,  1\n",
            "",
            "b8 can jump to 4 5 over b12, but it is not listed",
        ),
        ("There are  13", "There are  12", "13 possible moves"),
    ];
    for (right, wrong, reason) in cases {
        let faulty = log.replacen(right, wrong, 1);
        let verdict = verdict(&[], &faulty);
        assert_eq!(codes(&verdict), ["log-mismatch"], "{wrong}");
        assert_says(&error(&verdict)["message"], reason);
        let first_change = log.lines().zip(faulty.lines()).position(|(a, b)| a != b).unwrap() + 1;
        assert!(wrong.is_empty() || error(&verdict)["line"] == first_change, "{wrong}");
    }
}

#[test]
fn the_ending_is_audited() {
    assert_eq!(
        codes(&verdict(&[], log_of("start: game4").replace("a  lost", "b  lost"))),
        ["log-mismatch"]
    );
    let scored = log_of("rules: score\nstart: game4");
    assert_eq!(verdict(&["--rules", "score"], &scored)["claimed"], "a");
    for (right, wrong) in [("is -17", "is -7"), ("A won", "B won"), ("Player B's score is 3\n", "")]
    {
        assert_eq!(
            codes(&verdict(&["--rules", "score"], scored.replace(right, wrong))),
            ["log-mismatch"],
            "{wrong}"
        );
    }
}

#[test]
fn echoed_answers_must_be_played_or_refused() {
    let sound = [
        ("P:a9|R:3|C:0", vec![]),
        (
            "P:|P:b9|Error 1|P:a9|R:x|C:0|Error 3|R:5|C:0|Error 2|R:3|C:0",
            vec!["wrong-side", "not-a-number", "illegal-destination"],
        ),
        ("P:a9|R:3 |C:0|Error 3|R:3|C:0", vec!["not-a-number"]),
        ("P:a9|R:3 |C:0", vec![]),
        ("P:a8\u{8} \u{8}9|R:3|C:0", vec![]),
    ];
    for (typed, notes) in sound {
        let verdict = verdict(&[], echoed(typed));
        assert_eq!((codes(&verdict), &verdict["plies"]), (notes, &json!(1)), "{typed}");
    }
    for typed in [
        "P:a10|Error 1|P:a9|R:3|C:0",
        "P:a9|R:3|C:2|Error 2|R:3|C:0",
        "P:A9|R:3|C:0",
        "P:a9|R:5|C:0",
        "P:a9|R:3|C:2",
        "P:a9|R:9|C:9|Error 2",
    ] {
        assert_eq!(error(&verdict(&[], echoed(typed)))["code"], "log-mismatch", "{typed}");
    }
}

#[test]
fn an_error_without_its_answer_is_a_note() {
    let log = fixture("dame/console.log").replacen(
        PROMPTS,
        &format!("Which piece do you want to move? Error  1\n{PROMPTS}"),
        1,
    );
    let verdict = verdict(&[], log);
    assert_eq!(
        (codes(&verdict), &verdict["diagnostics"][0]["aqa_error"]),
        (vec!["answer-refused"], &json!(1))
    );
    assert_eq!(codes(&crate::common::verdict(&[], "Error 4\n")), ["file-unreadable"]);
}

#[test]
fn a_log_may_break_off_anywhere_after_its_first_position() {
    let log = fixture("dame/console.log");
    let first_position = log.find("\n\n").unwrap();
    for end in (first_position..log.len()).step_by(7) {
        let verdicts = scoresheet::check(
            &log.as_bytes()[..end],
            &scoresheet::Options::new().format("log").unwrap(),
        );
        assert!(verdicts[0].is_valid(), "cut at {end}: {verdicts:?}");
    }
}

#[test]
fn added_lines_and_colours_are_ignored_and_each_run_is_a_record() {
    let log = fixture("dame/console.log")
        .replace("Next Player", "debug: 7 [1, 2]\n\x1b[1mNext player")
        .replace(" a9 ", " \x1b[31ma9\x1b[0m ");
    let all = verdicts(&[], format!("{log}\n{}", log_of("start: game4")));
    assert_eq!(
        all.iter().map(|verdict| (codes(verdict), verdict["plies"].clone())).collect::<Vec<_>>(),
        [(vec![], json!(2)), (vec![], json!(0))]
    );
}
