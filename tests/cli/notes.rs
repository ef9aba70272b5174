//! Comments, marks, variations and per-move columns stay with their move through `convert`.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use scoresheet::{Options, check, convert};
use serde_json::{Value, json};

use crate::common::{pipe, verdict};

/// `record` in `format`, which must lose nothing and read back without a warning.
#[track_caller]
fn converted(record: &str, format: &str) -> String {
    let conversion = convert(record.as_bytes(), format, &Options::new()).unwrap();
    assert!(conversion.losses().is_empty(), "{:?}", conversion.losses());
    let written = String::from_utf8(conversion.bytes().to_vec()).unwrap();
    let verdicts = check(written.as_bytes(), &Options::new());
    let mut found = verdicts.iter().flat_map(|verdict| verdict.diagnostics());
    // Only PDN and SGF know that players resign.
    assert!(found.all(|found| found.code() == "result-unproven"), "{written}{verdicts:?}");
    written
}

/// Each note as `ply kind text`, with `|` between records.
#[track_caller]
pub(super) fn notes(records: &str) -> String {
    let json = converted(records, "json");
    let lines = json.lines().filter(|line| line.starts_with('{'));
    let of_record = |line: &str| {
        let record: Value = serde_json::from_str(line.trim_end_matches(',')).unwrap();
        let notes = record["notes"].as_array().into_iter().flatten();
        let word = |value: &Value| value.as_str().unwrap().to_owned();
        let spell = |note: &Value| {
            format!("{} {} {}", note["ply"], word(&note["kind"]), word(&note["text"]))
        };
        notes.map(spell).collect::<Vec<_>>().join("; ")
    };
    lines.map(of_record).collect::<Vec<_>>().join(" | ")
}

#[test]
fn every_format_gives_each_note_to_its_move() {
    let cases = [
        (
            "Homework\n# mine\ngame: dame # as issued\nlanguage: C#\na9 3 0 # good\n# very\nb9 4 1\n",
            "0 comment Homework; 0 comment mine; 0 comment as issued; 1 comment good; 1 comment very",
        ),
        (
            "game: dame\na9 3 0\n# ends\n\n# begins\ngame: dame\na9 3 0\n",
            "1 comment ends | 0 comment begins",
        ),
        ("# one\ngame: dame\na9 3 0\n# two\ngame: dame\na9 3 0\n", "0 comment one | 0 comment two"),
        ("game: gomoku\nh8 i9 # both\nj10 # one\n", "2 comment both; 3 comment one"),
        ("game: checkers\n11-15!? # odd\n", "1 mark !?; 1 comment odd"),
        ("ply,move\n1,11-15!\n", "1 mark !"),
        ("1. 11-15 ;\u{a0}best\n23-19 *", "1 comment best"),
        ("1\n# then\n2 # left\n", "1 comment then; 2 comment left"),
        ("Puzzle\n1 2 3\n4 5 6\n7 0 8 # easy\n", "0 comment Puzzle; 0 comment easy"),
        (
            "ply,move,Remarks,time,student\n1,a9 3 0,,3,Ada\n2,b9 4 1,bad,4,\n",
            "1 time 3; 2 comment bad; 2 time 4",
        ),
        ("Class 7,\nply,move\n1,a9 3 0\n# hm\n2,b9 4 1\n", "0 comment Class 7; 1 comment hm"),
        (
            "[Event \"a\"] {first} 1. 11-15* {[%clk 0:03]} 23-19(?) $14 (23-18 loses) ; why\n*\n\n% next\n[Event \"b\"] 1. 9-13 1-0\nBlack was late.",
            "0 comment first; 1 mark $7; 1 clk 0:03; 2 mark ?; 2 mark $14; 2 variation (23-18 {loses}); 2 comment why | 0 comment next; 1 comment Black was late.",
        ),
        ("[GameType \"21\"] 1. c3-d4 b6-c5 (1... f6-e5) 2. d4xb6 *", "2 variation (1... 22-18)"),
        (
            "(;GM[4];C[a \\] b]B[hh]TE[1](;W[ii]LB[aa:A](;B[jj])(;B[kk]))(;W[gg]C[x](;B[aa])(;B[bb])))",
            "1 comment a ] b; 1 mark !; 2 LB aa:A; 2 variation (;W[gg]C[x](;B[aa])(;B[bb])); 3 variation (;B[kk])",
        ),
    ];
    for (record, expected) in cases {
        assert_eq!(notes(record), expected, "{record}");
        assert_eq!(notes(&converted(record, "transcript")), expected, "{record}");
    }
}

#[test]
fn pdn_and_sgf_come_back_the_same_through_the_shared_formats() {
    let pdn = "[Event \"a\"]\n[Result \"*\"]\n[GameType \"21\"]\n\n\
        {first} 1. 11-15 {a\n  b} 1... 23-19! $1 (1... 22-18 (24-20?) {Cross}) 2. 8-11 *\n";
    let sgf = "(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[freestyle]\n;C[first]\n\
        ;B[hh]BM[2](;W[ii]TR[aa][bb]C[a\nb];B[jj])\n(;W[gg]C[x\ny])\n(;W[ff]))\n";
    for (record, own) in [(pdn, "pdn"), (sgf, "sgf")] {
        for format in [own, "transcript", "json", "csv"] {
            assert_eq!(converted(&converted(record, format), own), record, "{format}");
        }
    }
}

#[test]
fn a_column_is_a_tag_only_if_it_has_one_value() {
    let table = "ply,move,student,mark,time,comment\n1,a9 3 0,Ada,7,3,good\n2,b9 4 1,Ada,,4,\n";
    assert_eq!(verdict(&[], table)["tags"], json!({"student": "Ada", "mark": "7"}));
    let written = "record,game,rules,start,result,ply,move,student,mark,comment,time\n\
        1,dame,aqa,,,1,a9 3 0,Ada,7,good,3\n1,dame,aqa,,,2,b9 4 1,Ada,7,,4\n";
    assert_eq!(converted(table, "csv"), written);
}

#[test]
fn a_long_table_keeps_its_width() {
    let rows: String = (1..=20_000).map(|ply| format!("{ply},2,took {ply} s\n")).collect();
    let flags = ["convert", "-", "--game", "fifteen", "--to", "csv"];
    let table = pipe(&flags, format!("ply,move,time\n{rows}")).ok();
    assert!(table.ends_with("\n1,fifteen,size=4,,,20000,2,took 20000 s\n"));
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let record = "# title\na9 3 0 # good\n# [%clock 3]\n";
    for format in ["keys", "log", "aqa", "grid", "svg"] {
        let run = pipe(&["convert", "-", "--to", format], record);
        let is_named = ["conversion-loss", "the comments", "each move's `clock`"]
            .map(|phrase| run.stderr.contains(phrase));
        assert_eq!((run.code, is_named), (0, [true; 3]), "{run:?}");
    }
    let cut = pipe(&["convert", "-", "--to", "grid", "--at", "0"], record);
    assert!(cut.stderr.is_empty() && cut.stdout.starts_with("# title\ngame: dame\n"), "{cut:?}");
}

#[test]
fn a_field_called_notes_in_another_shape_is_still_a_tag() {
    let tags = &verdict(&[], r#"{"moves":["a9 3 0"],"notes":"late"}"#)["tags"];
    assert_eq!(*tags, json!({"notes": "late"}));
}

fn any_note() -> impl Strategy<Value = Value> {
    let kinds = ["comment", "comment", "mark", "variation", "time taken", "move", "notes"];
    let pieces = [
        "11-15",
        "h8",
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "\"",
        "\\",
        " ",
        "\n",
        "#",
        ":",
        ",",
        ";",
        "|",
        "!",
        "=",
        "game: dame",
        "move",
        "[Event \"x\"]",
        "[%a b]",
        "é",
        "1",
        "*",
        "%",
    ];
    let text = prop::collection::vec(prop::sample::select(pieces.to_vec()), 1..6)
        .prop_map(|pieces| pieces.concat())
        .prop_filter("CSV breaks up what a CI log would obey", |text| {
            !text.contains("::") && !text.contains("##[")
        });
    (0..3, prop::sample::select(kinds.to_vec()), text)
        .prop_map(|(ply, kind, text)| json!({"ply": ply, "kind": kind, "text": text}))
}

/// CSV has a column for each kind, and so does not keep the order of a move's notes.
fn in_any_order(notes: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = notes.split([';', '|']).map(str::trim).collect();
    parts.sort_unstable();
    parts
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_stays_a_note_on_its_move(note in any_note(), copies in 1..3_usize) {
        for (game, moves, own) in [("checkers", ["11-15", "23-19"], "pdn"), ("gomoku", ["h8", "i9"], "sgf")] {
            let record = json!({"game": game, "moves": moves, "notes": [note]});
            let records = format!("{record}\n").repeat(copies);
            let expected = notes(&records);
            for format in ["transcript", "csv", own] {
                // PDN respells marks and variations.
                let read = notes(&converted(&records, format));
                if format != "pdn" || !(expected.contains("variation (") || expected.contains("mark *")) {
                    prop_assert_eq!(in_any_order(&read), in_any_order(&expected), "{}", format);
                }
            }
        }
    }
}

mod corpus {
    use super::{converted, notes};
    use crate::common::{corpus, run};

    #[test]
    #[ignore = "needs ../shared/corpus"]
    fn real_collections_keep_every_comment() {
        for name in ["tricks", "beginner", "gem", "inferno", "tinsley"] {
            let path = corpus(&format!("checkers/pdn/{name}.pdn"));
            let sound = ["--where", "valid=true", "--where", "code!=uncrowned-piece"];
            let pdn = run(&[&["convert", &path, "--to", "pdn"], &sound[..]].concat()).ok();
            let comments = bytecount::count(&std::fs::read(&path).unwrap(), b'{');
            assert!(pdn.matches('{').count() >= comments, "{name}");
            assert_eq!(notes(&converted(&pdn, "transcript")), notes(&pdn), "{name}");
            assert_eq!(converted(&pdn, "pdn"), pdn, "{name}");
        }
    }
}
