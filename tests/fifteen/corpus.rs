//! Students' logs, the course's solutions and Korf's instances.

use crate::common::{codes, corpus, corpus_table, pipe, run, verdicts};

#[test]
#[ignore = "needs ../shared/corpus"]
fn every_students_log_gets_its_verdict() {
    let verdicts = run(&["check", &corpus("fifteen/logs"), "--format", "jsonl"]).json_lines();
    let table = corpus_table("fifteen/logs.tsv");
    assert_eq!((verdicts.len(), table.len()), (72, 72));
    for (verdict, row) in verdicts.iter().zip(table) {
        assert!(verdict["path"].as_str().unwrap().ends_with(&row["file"]));
        assert_eq!(verdict["plies"].to_string(), row["plies"], "{verdict}");
        let error = match row["fault"].as_str() {
            "-" => {
                assert_eq!(verdict["valid"], true, "{verdict}");
                assert_eq!(verdict["result"]["status"], row["verdict"], "{verdict}");
                assert_eq!(codes(verdict).len().to_string(), row["refused"], "{verdict}");
                continue;
            }
            "empty" => "empty-file",
            "wrong-init" => "wrong-start",
            "continued-after-win" => "move-after-end",
            _ => "log-mismatch",
        };
        assert_eq!(codes(verdict), [error], "{verdict}");
        let line = verdict["diagnostics"][0]["line"].as_u64().unwrap_or(1);
        assert_eq!(line.to_string(), row["first_bad_line"], "{verdict}");
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_courses_solutions_solve_their_boards() {
    for (name, plies) in [("fifteen/3x3.txt", 50), ("fifteen/4x4.txt", 126)] {
        let verdict = &run(&["check", &corpus(name), "--format", "jsonl"]).json_lines()[0];
        assert!(
            verdict["result"]["status"] == "solved"
                && verdict["plies"] == plies
                && codes(verdict).is_empty(),
            "{verdict}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn korfs_instances_are_solved_at_their_published_lengths() {
    let table = corpus_table("fifteen/korf100.tsv");
    let starts: Vec<String> =
        table.iter().map(|row| format!("game: fifteen\nstart: {}\n", row["tiles"])).collect();
    let answers = pipe(&["solve", "-", "--format", "jsonl"], starts.concat()).json_lines();
    assert_eq!(answers.len(), 100);
    let mut games = String::new();
    for ((row, start), answer) in table.iter().zip(&starts).zip(&answers) {
        let line = answer["line"].as_array().unwrap();
        assert!(answer["proven"] == true && line.len().to_string() == row["shortest"], "{answer}");
        games += start;
        games.extend(line.iter().map(|tile| format!("{}\n", tile.as_str().unwrap())));
    }
    let replayed = verdicts(&[], games);
    assert_eq!(
        replayed
            .iter()
            .filter(|game| game["valid"] == true && game["result"]["status"] == "solved")
            .count(),
        100
    );
}
