//! JSON, CSV and grids as input.

use serde_json::json;

use super::{error, fixture};
use crate::common::{codes, pipe, verdict, verdicts};

#[test]
fn json_is_read_alone_in_a_list_and_in_lines() {
    let (good, bad) =
        (r#"{"moves": ["a9 3 0"], "by": "Ada"}"#, r#"{"start": "game3", "moves": ["a5 5 0"]}"#);
    for text in
        [format!("{good}\n{bad}\n"), format!("[{good},\n{bad}]"), format!("[\n{good}, {bad}\n]\n")]
    {
        let all = verdicts(&[], text);
        assert_eq!(
            (&all[0]["tags"], codes(&all[0]), codes(&all[1])),
            (&json!({"by": "Ada"}), vec![], vec!["illegal-destination"])
        );
        assert_eq!(error(&all[1])["line"], 2);
    }
}

#[test]
fn damaged_json_costs_one_record() {
    let good = r#"{"moves": ["a9 3 0"]}"#;
    for damaged in [
        r#"{"moves": ["a9 3"#,
        r#"{"moves": "a9 3 0"}"#,
        r#"{"moves": [["a9", 3, 0]]}"#,
        r#"{"schema": 2, "moves": []}"#,
        "7",
        "{}",
    ] {
        let all = verdicts(&[], format!("{good}\n{damaged}\n{good}\n"));
        let found: Vec<_> = all.iter().flat_map(codes).collect();
        assert_eq!(
            (found, &all[all.len() - 1]["valid"]),
            (vec!["bad-json"], &json!(true)),
            "{damaged}"
        );
    }
    assert_eq!(codes(&verdict(&[], format!("[{good}"))), ["bad-json"]);
}

#[test]
fn a_table_of_moves_is_read_as_spreadsheets_save_it() {
    let forms = [
        "move\na9 3 0\nb9 4 1\n",
        "sep=;\nPly;Move;;\n1.0;a9,3,0;;\n;;;\n2.0; b9 4 1 ;;\n",
        "Class 12,,\n,,\nColumn,Row,Piece\n0.0,3.0,a9\n1,4,\"b9\"\n",
        "move\tpiece\trow\tcol\n1\ta9\t3\t0\n2\tb9\t4\t1\n",
    ];
    for form in forms {
        let verdict = verdict(&["--strict"], form);
        assert_eq!(
            (&verdict["valid"], &verdict["plies"], &verdict["format"]),
            (&json!(true), &json!(2), &json!("csv")),
            "{verdict}"
        );
    }
}

#[test]
fn the_record_column_divides_a_table() {
    let all = verdicts(
        &[],
        "record,start,move,student\n1,game3,a2 7 0,Ada\n,,b2 6 1,\n12,,a9 5 0,Bo\n2,game4,,Cy\n",
    );
    assert_eq!(
        all.iter()
            .map(|verdict| (verdict["line"].clone(), verdict["plies"].clone()))
            .collect::<Vec<_>>(),
        [(2, 2), (4, 0), (5, 0)].map(|(a, b)| (json!(a), json!(b)))
    );
    assert_eq!([&error(&all[1])["line"], &error(&all[1])["column"]], [4, 8]);
    assert_eq!(
        (&all[2]["tags"], &all[2]["result"]["winner"]),
        (&json!({"student": "Cy"}), &json!("b"))
    );
}

#[test]
fn a_damaged_table_or_grid_names_its_line() {
    let (table, grid) = (fixture("dame/position.csv"), fixture("dame/grid.txt"));
    let cases = [
        ("ply,move\n1,a9 3 0\n2,\"b9 4 1\n3,a10 3 4\n".to_owned(), "bad-csv", 3),
        (format!("move{}\na9 9 9\n", ",note".repeat(9_000)), "bad-csv", 1),
        (table.replace("a,a2,0,3,0", "a,a2,0,4,0"), "unplayable-square", 3),
        (table.replace("a,a2,0,3,0", "a,a2,0,3,7"), "bad-dame-flag", 3),
        (table.replace("a,a2,0,3,0,15", "a,a2,0,3,0,14"), "bad-csv", 3),
        ("ply,piece,row\n1,a9,3\n2,b9,4\n".to_owned(), "bad-csv", 1),
        (table.replace("a,a2,", "a,a1,"), "bad-csv", 3),
        (grid.replace("a4", "a4 ."), "bad-position", 6),
        (grid.replace("a4", "a1"), "bad-position", 6),
        (grid.replace("moves: 8 8", "moves: 8"), "bad-header", 4),
    ];
    for (text, code, line) in cases {
        let verdict = verdict(&[], text);
        assert_eq!(
            (&error(&verdict)["code"], &error(&verdict)["line"]),
            (&json!(code), &json!(line)),
            "{verdict}"
        );
    }
}

#[test]
fn headings_in_a_comment_or_a_tag_make_no_table() {
    let words = "side,piece,row,column,dame,move,end";
    for (text, format) in [
        (format!("# {words}\na9 3 0\n"), "transcript"),
        (format!("game: dame\nnote: {words}\na9 3 0\n"), "transcript"),
        (format!(r#"{{"moves":["a9 3 0"],"note":"{words}"}}"#), "json"),
        (format!("{{\n\"moves\":[\"a9 3 0\"],\n\"note\":\"{words}\"\n}}"), "json"),
        (format!("[Event \"{words}\"]\n1. 11-15 *"), "pdn"),
        (format!("(;GM[4]C[{words}];B[hh])"), "sgf"),
        (
            "record,game,rules,start,ply,move,a tag [with a very long name indeed\n1,,,,1,a9 3 0,x"
                .to_owned(),
            "csv",
        ),
        ("move,note\na9 3 0,\"see\npiece,row,column,dame\n\"".to_owned(), "csv"),
        ("#,Move,Time [s]\n1,a9 3 0,4\n".to_owned(), "csv"),
    ] {
        let verdict = verdict(&[], &text);
        assert_eq!((&verdict["format"], &verdict["plies"]), (&json!(format), &json!(1)), "{text}");
    }
}

#[test]
fn no_tag_makes_a_written_table_another_format() {
    for value in ["0 |XXXXX|", "x\n[Event \"a\"]\n1. 11-15 *", "x\npiece,row,column,dame\n"] {
        let record = json!({"moves": ["a9 3 0"], "tags": {"note": value}}).to_string();
        let table = crate::common::pipe(&["convert", "-", "--to", "csv"], record).ok();
        let verdict = verdict(&[], table);
        assert_eq!((&verdict["format"], &verdict["plies"]), (&json!("csv"), &json!(1)), "{value}");
    }
}

#[test]
fn a_grid_needs_no_headers() {
    let rows: Vec<String> = fixture("dame/grid.txt").lines().skip(5).map(str::to_owned).collect();
    let verdict = verdict(&[], rows.join("\n"));
    assert_eq!((&verdict["format"], &verdict["board"][6][1]), (&json!("grid"), &json!("a2")));
}

#[test]
fn no_formula_appears_where_a_spreadsheet_splits_at_semicolons() {
    let record = r#"{"moves":["a9 3 0"],"tags":{"student":"x;=1+1;y","a;@b":"one\n-two"}}"#;
    let table = pipe(&["convert", "-", "--to", "csv"], record).ok();
    let report = pipe(&["check", "-", "--format", "csv", "--tag", "student"], record).ok();
    for text in [&table, &report] {
        assert!(text.contains(r#""x;'=1+1;y""#), "{text}");
        assert!(
            !text.split([';', '\n']).any(|cell| cell.starts_with(['=', '+', '-', '@'])),
            "{text}"
        );
    }
    assert_eq!(verdict(&[], table)["tags"], verdict(&[], record)["tags"]);
}

#[test]
fn a_table_has_only_so_many_columns_of_tags() {
    let convert = |tags: usize| {
        let records: String =
            (0..tags).map(|tag| format!("game: dame\ntag{tag}: x\na9 3 0\n")).collect();
        pipe(&["convert", "-", "--to", "csv"], records)
    };
    convert(256).ok();
    let refused = convert(257);
    assert!(
        refused.code == 2 && refused.stdout.is_empty() && refused.stderr.contains("256 columns"),
        "{refused:?}"
    );
}
