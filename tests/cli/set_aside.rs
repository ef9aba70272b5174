//! Titles, tags, remarks and other text that is not played, and files that are no record.

use scoresheet::{Options, Severity, check};
use serde_json::json;

use super::{assert_says, error, fixture};
use crate::common::{Scratch, codes, pipe, project, verdict, verdicts};

/// The codes of the errors and warnings in `text`.
fn faults(text: &str) -> Vec<&'static str> {
    let verdicts = check(text.as_bytes(), &Options::new());
    let all = verdicts.iter().flat_map(|verdict| verdict.diagnostics());
    all.filter(|found| found.severity() > Severity::Note).map(|found| found.code()).collect()
}

fn is_valid(text: &str) -> bool {
    check(text.as_bytes(), &Options::new()).iter().all(|verdict| verdict.is_valid())
}

#[test]
fn a_move_that_stands_unplayed_makes_the_record_invalid() {
    for (text, code) in [
        ("game: dame\nRound 1: a9 3 0\n", "bad-header"),
        ("game: dame\nAda: a9 3 0\n", "bad-header"),
        ("game: dame\nrules: aqa\na9 3 0\nthen: b9 4 1\n", "bad-header"),
        ("game: tictactoe\nPlayer X: 5\n", "bad-header"),
        ("game: tictactoe\n5\nBo: 1\n", "bad-header"),
        ("game: tictactoe\nAda: 5\nBo: 1\n", "bad-header"),
        ("a9 3 0\nBo: b9 4\n", "bad-header"),
        ("#1 a9 3 0\n", "unread-move"),
        ("N\na9\n3\n0\nb9 4 1\n", "few-moves"),
        ("game: fifteen\nStep 1: 3\n", "bad-header"),
        ("game: gomoku\nblack: h8\n", "bad-header"),
        (r#"{"game":"tictactoe","start":".../.../...","movs":[5,1]}"#, "bad-header"),
        (r#"{"moves":["a9 3 0"],"more":[{"b":"b9 4 1"}]}"#, "bad-header"),
        ("First I played a9 3 0\nb9 4 1\n", "unread-move"),
        ("game: checkers\n11-15\n#2 23-19\n", "unread-move"),
        ("game: tictactoe\n#1 5\n", "unread-move"),
        ("3\nTurn 2: 4\n", "unread-move"),
        ("game,move,white\ncheckers,11-15,23-19\n", "unread-move"),
        ("(;GM[4];B[hh];Q[ii])", "unread-move"),
        ("move,note\na9 3 0,\"good\nb9 4 1,2\"\n", "bad-csv"),
        ("game: dame\n# a9 3 0\n# b9 4 1\n", "unread-move"),
        ("Move 1 a9 7 7\na9 3 0\n", "unread-move"),
        ("N\nb2\nc3\n", "few-moves"),
        ("N\na9\n7\n7\n", "incomplete-move"),
        ("N\na9\n3\n", "incomplete-move"),
        ("40\n33\n", "few-moves"),
    ] {
        assert_eq!((faults(text).first(), is_valid(text)), (Some(&code), false), "{text}");
    }
}

#[test]
fn a_mention_of_a_move_or_a_gap_in_the_numbers_gets_only_a_warning() {
    for (text, code) in [
        ("My favourite opening is a9 3 0\na9 3 0\n", "unread-move"),
        ("a9 3 0\n# b9 4 1\nb10 4 3\n", "unread-move"),
        ("start: game3\n# a2 7 0\n", "unread-move"),
        ("[Event \"x\"]\n1. 11-15 *\nthen 23-19\n", "unread-move"),
        ("(;GM[4];B[hh])\nBlack should have tried i9 first\n", "unread-move"),
        ("ply,move\n2,a9 3 0\n", "bad-csv"),
        ("ply,move\n1,a9 3 0\n2,\n3,b9 4 1\n", "bad-csv"),
        ("[PlyCount \"3\"]\n[Event \"x\"]\n1. 11-15 23-19 *\n", "bad-pdn"),
        ("[Event \"x\"]\n2. 11-15 23-19 *\n", "bad-pdn"),
        ("N\na9\n3\n0\nx\ny\nz\n", "few-moves"),
    ] {
        assert_eq!((faults(text).first(), is_valid(text)), (Some(&code), true), "{text}");
    }
}

#[test]
fn a_record_with_unread_moves_fails_a_file_check() {
    let folder = Scratch::new();
    let assignment = "name = \"A\"\ngame = \"dame\"\n[[check]]\nname = \"a game\"\npoints = 1\nfile = \"game.txt\"\n";
    folder.write("a.toml", assignment);
    for (text, status) in
        [("A9 3 0\n", "passed"), ("a9 3 0\nTurn 2: b9 9 9\n", "failed"), ("b2\na1\n", "failed")]
    {
        folder.write("ada/game.txt", text);
        let report = folder.run(&["grade", "a.toml", "ada", "--format", "json"]).json();
        assert_eq!(report["submissions"][0]["checks"][0]["status"], status, "{text}");
    }
}

#[test]
fn tags_and_remarks_that_are_no_moves_get_none() {
    for text in [
        "game: dame\nrules: aqa\nreply: b9 4 1\na9 3 0\n",
        "game: tictactoe\nmove: 5\n5\n",
        "game: dame\nrules: aqa\nnote: \"#1 a9 3 0\"\nbest: a9 3 0\n",
        "player,piece,row,column,dame,best\na,a1,0,1,0,a1 1 0\nb,b1,7,0,0,a1 1 0\n",
        "game: tictactoe\nClass: B2\nSeat: 4\n5\nScore: 7\nTime taken: 5\n",
        "game: checkers\nRound: 1-5\n11-15 # or 9-13\n# 23-19 would be next\n",
        "game: gomoku\nRoom: a4\n# 2 players\n7 7\n",
        "record,game,rules,start,result,ply,move,best\n1,dame,aqa,,,1,a9 3 0,a9 3 2\n",
        "game,turn,player,move,seconds\ntictactoe,1,1,5,3\ntictactoe,2,2,1,4\n",
        "start,ply,move\ngame3,17,a2 7 0\n",
        r#"{"moves":["a9 3 0"],"times":[3,4],"tags":{"Turn 2":"b9 4 1"}}"#,
        "[Event \"x\"]\n1. 11-15 2. 23-19 3. 8-11 *\n",
    ] {
        assert_eq!(faults(text), [""; 0], "{text}");
    }
}

#[test]
fn a_name_a_class_and_a_date_are_a_title_in_every_format() {
    let essence = |text: &str| {
        let verdicts = check(text.as_bytes(), &Options::new());
        let each = verdicts.iter().map(|verdict| {
            let read = (verdict.game(), verdict.format(), verdict.plies());
            (read, verdict.position(), verdict.is_valid())
        });
        each.collect::<Vec<_>>()
    };
    let files = walkdir::WalkDir::new(project("fixtures")).into_iter().map(Result::unwrap);
    let texts = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
    let bare = [
        "a9 3 0\nb9 4 1\n",
        "11-15\n23-19\n",
        "1. 11-15 23-19\n",
        "h8\ni9\n",
        "a9\n3\n0\n",
        "h8i9\nh8h9\n",
    ];
    let mut wrong = Vec::new();
    for text in texts.chain(bare.map(str::to_owned)) {
        for title in [
            "Ada Lovelace\n12B\n12/03/2025\n\n",
            "Name: Bo\nClass: 10C\nDate: 5 March 2025\n",
            "jo\n9X\n1/3/25\nY12\n",
            "Ada\nB2\n12.03.2025\n",
            "Bob\n12 March 2025\nYear 12, set 2\n",
            "Zoë O'Neil\nClass: CS1\n2025-03-12\n----------\n",
        ] {
            let titled = format!("{title}{text}");
            if essence(&titled) != essence(&text) {
                wrong.push(format!(
                    "{:?}: {:?}",
                    &titled[..titled.len().min(80)],
                    essence(&titled)
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn everyday_layouts_are_read_whole() {
    for (text, game, plies) in [
        ("X: 5\nO: 1\n", "tictactoe", 2),
        ("* a9 3 0\n* b9 4 1\n", "dame", 2),
        ("[\n \"11-15\",\n \"23-19\"\n]\n", "checkers", 2),
        ("Week: 2,move\nx,a9 3 0\n", "dame", 1),
        ("ply,move\n1,a9 3 0\nSum,1\n", "dame", 1),
        ("1. 11-15 23-19\nI had to stop here for lunch\n", "checkers", 2),
        ("3\n4\n7\nThat is all\n", "fifteen", 3),
        ("[Event \"x\"]\n1. 11-15 23-19 ½ - ½\n", "checkers", 2),
        ("[Event \"x\"]\n1 . 9-14 {usual} 1… 22-18 2 .5-9 2 ... 25-22 *\n", "checkers", 4),
    ] {
        let verdict = verdict(&["--strict"], text);
        assert_eq!(
            [&verdict["valid"], &verdict["game"], &verdict["plies"]],
            [&json!(true), &json!(game), &json!(plies)],
            "{text}"
        );
    }
}

#[test]
fn joined_records_keep_what_stands_above_their_game_lines() {
    let one = "Ada\nstudent: Ada\nstart: game3\ngame: dame\na2 7 0\nresult: *\n";
    for text in [one.repeat(2), "game: dame\na9 3 0\nstart: game3\ngame: dame\na2 7 0\n".to_owned()]
    {
        let all = verdicts(&["--strict"], &text);
        assert_eq!(all.len(), 2, "{text}");
        assert!(all.iter().all(|verdict| verdict["valid"] == true), "{all:?}");
        assert_eq!(all[1]["moves"]["a"], 9);
    }
    let tags = "[Event \"A\"]\n[Result \"0-1\"]\n[Event \"B\"]\n[Result \"1-0\"]\n1. 11-15 1-0\n";
    let claims: Vec<_> =
        verdicts(&[], tags).iter().map(|verdict| verdict["claimed"].clone()).collect();
    assert_eq!(claims, ["white", "black"]);
}

#[test]
fn the_true_cause_is_named() {
    for (text, phrase) in [
        ("Player 1: 5\nPlayer 2: 1\n", "`--game`"),
        ("1;a9 3 0\n2;b9 4 1\n", "no header row"),
        ("game,move\ncheckers,15-Nov\n", "spreadsheet"),
        ("[FEN \"B:W:B\"]\n0-1\n", "board is empty"),
        ("[Event \"x\"]\n[Variant \"Brazilian\"]\n1. 11-15 *\n", "not checkers"),
        ("1. e3f4 b6a5\n", "another kind of draughts"),
        ("[Event \"x\"]\n1. 11-15 Z3-19\n", "not a move"),
        ("{\"game\":\"dame,\"moves\":[]}", "not valid JSON"),
    ] {
        assert_says(&error(&verdict(&[], text))["message"], phrase);
    }
    assert_says(&error(&verdict(&[], "(;GM[4];B[hh];W[zzz])"))["help"], "`B[hh]`");
    assert_eq!(verdict(&[], "(;GM[4]RE[B+draw];B[hh])")["claimed"], "draw");
    let renju = verdict(&[], "(;GM[4]RU[Soosorv-8];B[hh])");
    assert_eq!((codes(&renju), &renju["rules"]), (vec![], &json!("renju")));
}

#[test]
fn a_log_that_ends_in_a_crash_says_so() {
    let log = fixture("dame/console.log");
    for (ending, expected) in [
        ("Traceback (most recent call last):\nKeyError: 'a9'\n", &["program-crashed"][..]),
        ("Exception in thread \"main\" java.lang.NullPointerException\n", &["program-crashed"]),
        ("Unhandled exception. System.FormatException: no\n", &["program-crashed"]),
        ("Traceback (most recent call last):\nEOFError: EOF when reading a line\n", &[]),
    ] {
        let text = format!("{log}\n{ending}");
        assert_eq!(
            (&faults(&text)[..], is_valid(&text)),
            (expected, expected.is_empty()),
            "{ending}"
        );
    }
    let listed = log.lines().find(|line| line.contains("can move")).unwrap();
    let twice = log.replacen(listed, &format!("{listed}\n{listed}"), 1);
    assert_says(&error(&verdict(&[], twice))["message"], "listed twice");
}

#[test]
fn a_table_of_integers_is_no_save() {
    let row = |number: u32, width: u32, base: u32, least: i64| {
        let mixed = u64::from(number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 8;
        let cell = |place| (mixed / u64::from(base).pow(place) % u64::from(base)) as i64 + least;
        (0..width).map(|place| cell(place).to_string()).collect::<Vec<_>>().join(",") + "\n"
    };
    for (width, base, least) in
        [(10, 3, -1), (10, 3, 0), (6, 8, 0), (3, 2, 0), (1, 2, 0), (4, 900, 0), (1, 80, 1)]
    {
        let table: String = (0..300).map(|number| row(number, width, base, least)).collect();
        assert_eq!(codes(&verdict(&[], &table)), ["unknown-format"], "{width} {base}");
        let named = verdicts(&["--game", "tictactoe"], &table);
        assert!(named.iter().all(|verdict| verdict["format"] != "aqa"));
    }
}

#[test]
fn error_4_is_named_only_where_the_skeleton_prints_it() {
    let save = fixture("game3.txt");
    let with_first_piece = |numbers: &str| {
        let lines: Vec<&str> = save.lines().collect();
        [&lines[..3], &[numbers], &lines[6..]].concat().join("\n")
    };
    for (text, is_printed) in [
        (with_first_piece("0\n0\n0"), false),
        (with_first_piece("6\n1\n0"), false),
        (with_first_piece("0\n1\n2"), false),
        (with_first_piece("0\n-3\n0"), false),
        (format!("{save}\n7"), false),
        ("start: a1 8 1, b1 7 0".to_owned(), false),
        (with_first_piece("8\n1\n0"), true),
        (with_first_piece("x\n1\n0"), true),
        (with_first_piece("0\n1"), true),
        ("Y\ngame9.txt\n".to_owned(), true),
    ] {
        let report = pipe(&["check", "-"], &text).stdout;
        assert_eq!(report.contains("AQA error 4"), is_printed, "{report}");
        assert_eq!(error(&verdict(&[], text))["aqa_error"], 4);
    }
    let report = pipe(&["check", "-"], "1. 22-18 11-15 *\n").stdout;
    assert!(report.contains("White begins") && !report.contains("AQA"), "{report}");
}

#[test]
fn unsupported_games_are_counted_apart() {
    let text = "game: chess\ne4\ngame: dame\nb9 4 1\n";
    let run = pipe(&["check", "-"], text);
    assert!(run.stdout.contains("0 valid, 1 invalid, 1 of an unsupported game"));
    let summary = &pipe(&["check", "-", "--format", "json"], text).json()["summary"];
    assert_eq!([&summary["invalid"], &summary["unsupported"]], [2, 1]);
}

#[test]
fn skipped_hand_ins_are_named_in_every_report() {
    let folder = Scratch::new();
    folder.write("h/game.txt", "a9 3 0\n").write("h/main.py", "print(1)\n");
    for number in 0..103 {
        folder.write(&format!("h/note{number:03}.txt"), "See me.\n");
    }
    let check = |format| folder.run(&["check", "h", "-q", "--format", format]);
    let in_output = ["text", "json", "junit", "github", "html"].map(|format| check(format).stdout);
    let convert = folder.run(&["convert", "h", "--to", "json"]);
    for said in
        in_output.iter().chain(&[check("csv").stderr, check("jsonl").stderr, convert.stderr])
    {
        assert!(said.contains("note000.txt") && said.contains("note099.txt"), "{said}");
        assert!(!said.contains("note100.txt") && !said.contains("main.py"), "{said}");
        assert!(said.contains("3 more files") || said.contains("\"skipped_paths_omitted\":3"));
    }
    let junit = roxmltree::Document::parse(&in_output[2]).unwrap();
    assert_eq!(junit.root_element().attribute("tests"), Some("101"));
}
