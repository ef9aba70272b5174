//! The programs in `../shared/cases` that an earlier release marked wrongly, or not at all.

mod corpus {
    use serde_json::Value;

    use crate::common::{corpus, corpus_table};
    use crate::grade::harness::{Desk, assert_full_marks, assert_no_mark, failures};

    /// The names of the checks that did not pass, in a submission that has a mark.
    fn failed(marks: &Value) -> Vec<&str> {
        assert!(marks["score"].is_number(), "{marks:#}");
        failures(marks).iter().map(|check| check["name"].as_str().unwrap()).collect()
    }

    /// For a right program that needs more than this machine may have, or than we can play.
    fn assert_full_marks_or_none(marks: &Value, reason: &str) {
        if marks["score"].is_null() {
            assert_no_mark(marks, reason);
        } else {
            assert_full_marks(marks);
        }
    }

    fn assert_right_result(program: &str, marks: &Value) {
        let about_wins = [
            "every line wins",
            "a win on the ninth move",
            "play stops after a win",
            "announces the right result",
        ];
        match program {
            "mark_typed_each_move.py" => assert_full_marks_or_none(marks, "not follow its game"),
            "python_3_12.py" => assert_full_marks_or_none(marks, "Python 3.12"),
            "Java25.java" => assert_full_marks_or_none(marks, "newer JDK"),
            "functions_only.py" => assert_no_mark(marks, "have functions, but it plays no game"),
            "never_looks_for_a_winner.py" => assert_eq!(failed(marks), about_wins),
            "computer_game_misses_a_column.py" => assert_eq!(failed(marks), ["every line wins"]),
            "computer_skips_a_turn.py" => {
                assert_eq!(failed(marks), ["the computer's moves are legal"])
            }
            "fifteen_unset_coordinates" => assert_eq!(failed(marks), ["refuses illegal moves"]),
            "draw_after_every_move.py" => {
                assert_eq!(failed(marks), ["announces the right result"]);
                assert!(failures(marks)[0]["message"].to_string().contains("too early"));
            }
            "two_csharp_projects" => {
                assert_full_marks(marks);
                assert!(marks["advice"].to_string().contains("there are 2 programs"), "{marks:#}");
            }
            _ => assert_full_marks(marks),
        }
    }

    #[test]
    #[ignore = "needs ../shared/cases, Python, a JDK, the .NET SDK and a C compiler"]
    fn every_program_gets_its_right_result() {
        let table = corpus_table("../cases/programs.tsv");
        assert_eq!(table.len(), 16);
        for row in table {
            let path = corpus(&format!("../cases/programs/{}", row["program"]));
            let graded = Desk::new().grade(&format!("{} '{path}'", row["assignment"]));
            println!("{}: {}", row["program"], row["right result"]);
            assert_right_result(&row["program"], graded.values().next().unwrap());
        }
    }
}
