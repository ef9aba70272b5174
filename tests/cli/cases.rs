//! The small inputs in `../shared/cases` that an earlier release got wrong.

mod corpus {
    use serde_json::Value;

    use crate::common::{Scratch, corpus, corpus_table};

    /// For each file: the outline of each record, and a phrase of the text report.
    /// An outline is the worst severity with its line, the game and the number of moves.
    const EXPECTED: [(&str, &str, &str); 41] = [
        ("turn-labels.txt", "error:2 dame 0", "not played"),
        ("player-labels.txt", "error:2 tictactoe 0", "not played"),
        ("hash-numbers.txt", "error:2 dame 0", "a comment"),
        ("misspelt-key.json", "error:1 dame 0", "`mves`"),
        ("reply-column.csv", "error:2 dame 1", "`reply`"),
        ("total-row.csv", "note:4 dame 2", "is ignored"),
        ("first-ply-3.csv", "warning:2 gomoku 2", "missing rows"),
        ("empty-move.csv", "warning:3 dame 1", "has no move"),
        ("stray-quote.csv", "error:3 dame 1", "double quote"),
        ("mistyped-first-move.txt", "error:1 gomoku 0", "not a move"),
        ("damaged-last-move.psq", "error:3 gomoku 1", "not a move"),
        ("mistyped-moves.pdn", "error:2 checkers 0", "not a move"),
        ("cells.txt", "error:1 dame 0", "no answer made a move"),
        ("marks.txt", "error:1 fifteen 0", "no answer made a move"),
        ("listed-twice.log", "error:46 dame 0", "14 moves are listed, and 13 counted"),
        ("traceback.log", "error:166 dame 2", "crashed"),
        ("other-game.txt", "error:3 dame 0", "no answer made a move"),
        ("other-draughts.pdn", "error:1 checkers 0", "unsupported-game"),
        ("russian.pdn", "error:2 checkers 0", "unsupported-game"),
        ("ply-count.pdn", "warning:2 checkers 3", "is 40"),
        ("skipped-number.pdn", "warning:3 checkers 4", "move 2 is missing"),
        ("tags-only.pdn", "checkers 0, checkers 4", "the record says: black"),
        ("name-and-date.txt", "error:6 tictactoe 2", "cell 5"),
        ("name-and-date-log.txt", "note:1 fifteen 2", "fifteen log"),
        ("short-row-log.txt", "error:1 fifteen 0", "fifteen log"),
        ("lost-quote.json", "error:1 dame 0", "bad-json"),
        ("bullets.txt", "dame 2", "transcript"),
        ("list-of-moves.json", "dame 2", "json"),
        ("colon-heading.csv", "dame 1", "Round: 2"),
        ("remark-after.txt", "note:2 checkers 3", "is ignored"),
        ("three-title-lines.txt", "note:1 dame 3", "a title"),
        ("joined.txt", "dame 1, dame 1", "a 9, b 8"),
        ("keys-then-remark.txt", "note:31 fifteen 30", "fifteen keys"),
        ("no-header.csv", "error:1 dame 0", "no header row"),
        ("moves-as-dates.csv", "error:2 checkers 0", "format the column as text"),
        ("table-of-numbers.txt", "", "unknown-format"),
        ("italian.pdn", "error:3 checkers 0", "White begins in other kinds"),
        ("empty-board.pdn", "warning:3 checkers 0", "drawn (the board is empty)"),
        ("half-points.pdn", "checkers 4", "the record says: draw"),
        ("renju-by-name.sgf", "gomoku 11", "white won (black made a forbidden overline) [renju]"),
        ("windows-1251.pdn", "note:1 checkers 4", "--encoding"),
    ];

    fn outline(record: &Value) -> String {
        let found = record["diagnostics"].as_array().unwrap();
        let worst = ["error", "warning", "note"].into_iter().find_map(|severity| {
            let first = found.iter().find(|found| found["severity"] == severity)?;
            Some(format!("{severity}:{} ", first["line"]))
        });
        let game = record["game"].as_str().unwrap_or_default();
        format!("{}{game} {}", worst.unwrap_or_default(), record["plies"])
    }

    #[test]
    #[ignore = "needs ../shared/cases"]
    fn unread_skipped_and_misjudged_inputs_get_their_right_results() {
        let scratch = Scratch::new();
        let mut checked = 0;
        for row in corpus_table("../cases/cases.tsv") {
            let (folder, name) = row["file"].split_once('/').unwrap();
            if !["unread", "skipped", "wrong-cause"].contains(&folder) {
                continue;
            }
            let (_, expected, phrase) = EXPECTED.iter().find(|case| case.0 == name).unwrap();
            let [folder, path] =
                [folder, &row["file"]].map(|path| corpus(&format!("../cases/{path}")));
            let records = scratch.run(&["check", &folder, "--format", "jsonl"]).json_lines();
            let own = records.iter().filter(|record| {
                record["path"].as_str().unwrap().rsplit(['/', '\\']).next() == Some(name)
            });
            assert_eq!(own.map(outline).collect::<Vec<_>>().join(", "), *expected, "{name}");
            let text = scratch.run(&["replay", &path]).stdout;
            assert!(text.contains(phrase), "{text}");
            assert!(expected.contains("dame") || !text.contains("AQA"), "{text}");
            checked += 1;
        }
        assert_eq!(checked, EXPECTED.len());

        let path = corpus("../cases/wrong-cause/windows-1251.pdn");
        let convert =
            |flags: &[&str]| scratch.run(&[&["convert", &path, "--to", "pdn"], flags].concat());
        assert!(convert(&[]).stderr.contains("--encoding"));
        let named = convert(&["--encoding", "windows-1251"]).ok();
        assert!(named.chars().filter(|c| ('А'..='я').contains(c)).count() > 12, "{named}");
    }

    #[test]
    #[ignore = "needs ../shared/cases"]
    fn unplayed_moves_and_real_spellings_get_their_right_results() {
        let rows = corpus_table("../cases/records.tsv");
        assert!(rows.len() >= 8);
        for row in rows {
            let path = corpus(&format!("../cases/records/{}", row["file"]));
            let record = Scratch::new().run(&["check", &path, "--format", "jsonl"]).json();
            let right = &row["right result of `check`"];
            match record["valid"].as_bool().unwrap() {
                true => assert_eq!(*right, format!("valid, {} moves", record["plies"])),
                false => assert!(right.starts_with("invalid"), "{record}"),
            }
        }
    }
}
