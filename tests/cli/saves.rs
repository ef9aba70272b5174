use serde_json::json;

use super::{assert_says, error, fixture};
use crate::common::{Scratch, codes, verdict, verdicts};

/// game3 with the lines given, counted from 1, changed.
fn altered(changes: &[(usize, &str)]) -> String {
    let save = fixture("game3.txt");
    let mut lines: Vec<&str> = save.lines().collect();
    for &(line, value) in changes {
        lines[line - 1] = value;
    }
    lines.join("\n")
}

#[test]
fn each_error_is_at_its_line_and_names_the_piece() {
    let cases = [
        (altered(&[(7, "8")]), "off-board", 7, "a2"),
        (altered(&[(29, "3")]), "off-board", 28, "a9"),
        (altered(&[(44, "2")]), "unplayable-square", 43, "b1"),
        (altered(&[(43, "6")]), "square-shared", 43, "b1 and a2"),
        (altered(&[(78, "2")]), "bad-dame-flag", 78, "b12"),
        (altered(&[(41, "-1")]), "negative-counter", 41, "dames that b"),
        (altered(&[(5, "1.0")]), "save-not-a-number", 5, "column of a1"),
        (altered(&[(1, "eight")]), "save-not-a-number", 1, "a's count of moves"),
        (altered(&[(1, "99999999999999999999")]), "save-not-a-number", 1, "too large"),
        (altered(&[(77, ""), (78, "b")]), "save-truncated", 76, "column of b12"),
        (altered(&[]) + "\n0\n0", "save-trailing", 79, "2 extra values"),
    ];
    for (save, code, line, name) in cases {
        let verdict = verdict(&[], save);
        let fault = error(&verdict);
        assert_eq!(
            (&fault["code"], &fault["line"], &fault["aqa_error"]),
            (&json!(code), &json!(line), &json!(4))
        );
        assert_says(&fault["message"], name);
        assert!(verdict["board"].is_null() && verdict["format"] == "aqa");
    }
}

#[test]
fn doubts_are_warnings() {
    let cases = [
        (altered(&[(7, "7"), (8, "0")]), "uncrowned-piece"),
        (altered(&[(2, "5")]), "dame-count"),
        (altered(&[(6, "1")]), "dame-count"),
        (altered(&[(40, "10")]), "move-counts"),
        (altered(&[(42, "1")]), "spare-value"),
        (altered(&[]).replace('\n', ","), "skeleton-cannot-load"),
        (format!("\u{feff}{}", altered(&[])), "skeleton-cannot-load"),
        (format!("b\n{}", altered(&[])), "skeleton-cannot-load"),
    ];
    for (save, code) in cases {
        let verdict = verdict(&[], save);
        assert_eq!((codes(&verdict), &verdict["valid"]), (vec![code], &json!(true)));
    }
}

#[test]
#[cfg(unix)]
fn the_help_for_an_unloadable_save_is_the_command_that_mends_it() {
    let folder = Scratch::new();
    folder.write("Ada's save.txt", altered(&[]).replace('\n', ","));
    let verdict = folder.run(&["check", ".", "--format", "jsonl"]).json();
    let command = verdict["diagnostics"][0]["help"].as_str().unwrap().split('`').nth(1).unwrap();
    let words = shlex::split(command).unwrap();
    folder.run(&words[1..].iter().map(String::as_str).collect::<Vec<_>>()).ok();
    assert_eq!(folder.read("fixed.txt").replace('\r', ""), fixture("game3.txt"));
}

#[test]
fn appended_saves_are_records_with_their_own_turns() {
    let save = altered(&[]);
    for text in [
        format!("{save}\nb\n{save}\na\n{save}\nb\n1\n"),
        format!("b\n{save}\na\n{save}\nb\n{save}\n1\n"),
    ] {
        let all = verdicts(&[], text);
        assert_eq!([&all[0]["next"], &all[1]["next"]], ["b", "a"]);
        assert_eq!((codes(&all[1]), &all[1]["line"]), (vec!["save-appended"], &json!(80)));
        assert_eq!(codes(&all[2]), ["save-appended", "save-trailing"]);
    }
}

#[test]
fn a_lost_turn_is_guessed_except_by_keys_and_a_first_move() {
    let folder = Scratch::new();
    folder.write("lost.txt", altered(&[(1, "9")])).write("said.txt", altered(&[(1, "9")]) + "\nb");
    let check = |text: &str| folder.pipe(&["check", "-", "--format", "jsonl"], text).json();
    let save = check(&folder.read("lost.txt"));
    assert_eq!((codes(&save), &save["next"]), (vec!["turn-lost"], &json!("b")));
    assert_eq!(check("Y\nlost.txt\n")["next"], "a");
    assert_eq!(check("Y\nsaid.txt\n")["next"], "b");
    assert_eq!(
        [&check("start: lost\na1 1 0")["valid"], &check("start: lost\nb3 4 5")["valid"]],
        [true, true]
    );
    assert_eq!(codes(&check("start: said\na1 1 0")), ["wrong-side"]);
    assert_eq!(check("rules: first=b\nstart: game3\nb3 4 5")["valid"], true);
}

#[test]
fn the_skeletons_printed_lists_are_a_save() {
    let log = fixture("dame/console.log");
    let lists: Vec<&str> = log.lines().skip(1).take(4).collect();
    let verdict = verdict(&[], lists.join("\n"));
    assert_eq!(
        (&verdict["format"], codes(&verdict)),
        (&json!("aqa"), vec!["skeleton-cannot-load"])
    );
}

/// game3's numbers, with `between` them.
fn joined(numbers: std::ops::Range<usize>, between: &str) -> String {
    Vec::from_iter(altered(&[]).lines())[numbers].join(between)
}

#[test]
fn other_spellings_of_the_numbers_are_the_same_save() {
    let game3 = verdict(&[], altered(&[]));
    let (all, [a, b]) = (altered(&[]), [0..39, 39..78].map(|half| joined(half, ", ")));
    let flags =
        Vec::from_iter((6..79).step_by(3).filter(|line| *line != 42).map(|line| (line, "False")));
    let mut cases = vec![
        (altered(&flags), "a"),
        (format!("A:\n{a}\nB:\n{b}"), "a"),
        (format!("Player B: {b}\nPlayer A: {a}"), "a"),
        (format!("A = [{a}]\nB = [{b}]\nNextPlayer = 'b'"), "b"),
        (format!("{{'B': [{b}], 'A': [{a}]}}"), "a"),
        (format!(r#"{{"turn": "b", "player_a": [{a}], "player_b": [{b}]}}"#), "b"),
        (format!("{{\n \"A\": [\n{a}\n ],\n \"B\": [\n{b}\n ],\n \"next_player\": \"b\"\n}}"), "b"),
        (format!("Turn: b\n{all}"), "b"),
        (format!("It is b's turn\n{all}"), "b"),
        (format!("Next player: b\nSide a\n{a}\nSide b\n{b}"), "b"),
        (format!("{a}\n{b}\nb to move"), "b"),
        (format!("{}|b", joined(0..78, "|")), "b"),
    ];
    cases.extend(
        ["|", " | ", "\\n", "/n", "\\r\\n", "/", "-", ".", "_", "*", "x"]
            .map(|between| (joined(0..78, between), "a")),
    );
    for (save, next) in cases {
        let read = verdict(&[], &save);
        assert_eq!(
            (codes(&read), &read["board"], &read["next"]),
            (vec!["skeleton-cannot-load"], &game3["board"], &json!(next)),
            "{save}"
        );
    }
    let twice = verdicts(&[], format!("A: {a}\nB: {b}\nNext player: b\nA: {a}\nB: {b}\n"));
    assert_eq!(
        [&twice[0]["next"], &twice[1]["next"], &twice[1]["line"]],
        [&json!("b"), &json!("a"), &json!(4)]
    );
}

#[test]
fn one_mistake_gives_one_error_that_names_the_bug() {
    let keeping = |keep: fn(usize) -> bool| {
        let save = altered(&[]);
        Vec::from_iter(save.lines().enumerate().filter(|(at, _)| keep(*at)).map(|(_, line)| line))
            .join("\n")
    };
    let from_one = altered(&[])
        .lines()
        .enumerate()
        .map(|(at, line)| match line.parse::<i32>().unwrap() {
            number if number >= 0 && at % 39 > 2 && at % 3 < 2 => format!("{}\n", number + 1),
            number => format!("{number}\n"),
        })
        .collect::<String>();
    for (save, line, says) in [
        (keeping(|at| at != 10), 10, "of a3 is missing"),
        (keeping(|at| at != 77), 77, "the dame flag of b12 is missing"),
        (altered(&[(8, "1\n1")]), 9, "the column of a2 is written twice"),
        (joined(0..78, ""), 1, "forgot the line end"),
        (joined(0..39, "\n") + &joined(39..78, "\n"), 39, "the dame flag of a12 is run together"),
        (keeping(|at| at % 39 > 2), 1, "leaves out each side's three counters"),
        (keeping(|at| at % 39 < 36), 1, "one piece short"),
        (keeping(|at| at < 39), 39, "one side only"),
        (joined(0..78, ".0\n"), 1, "76 more like it"),
        (from_one, 11, "counted from 1"),
    ] {
        let read = verdict(&[], &save);
        assert_eq!((codes(&read).len(), &error(&read)["line"]), (1, &json!(line)), "{read:#}");
        assert_says(&error(&read)["message"], says);
    }
    for pickle in [
        &b"\x80\x04\x95\x10\0\0\0\0\0\0\0]\x94(K\x08K\0K\0e."[..],
        b"(lp0\n(lp1\nI8\naI0\naI0\naa.",
    ] {
        assert_says(&error(&verdict(&[], pickle))["message"], "pickle");
    }
}

#[test]
fn a_save_is_mended_only_when_one_repair_fits() {
    let folder = Scratch::new();
    folder
        .write("joined.txt", joined(0..78, ""))
        .write("lost.txt", altered(&[]).replacen("\n2\n7\n", "\n2\n", 1));
    assert!(
        folder
            .run(&["check", "joined.txt"])
            .stdout
            .replace('"', "")
            .contains("`scoresheet convert joined.txt --mend -o fixed.txt`")
    );
    assert_eq!(folder.run(&["convert", "joined.txt", "--to", "aqa"]).code, 1);
    let mended = folder.run(&["convert", "joined.txt", "--mend"]);
    assert!(mended.code == 0 && mended.stderr.contains("taken apart"), "{mended:?}");
    assert_eq!(mended.stdout.replace('\r', ""), fixture("game3.txt"));

    let open = folder.run(&["convert", "lost.txt", "--mend", "-o", "fixed.txt"]);
    assert!(
        open.code == 1
            && open.stderr.contains("the column of a3 is 7")
            && open.stderr.contains("the row of a3 is 1"),
        "{open:?}"
    );
    assert!(!folder.path("fixed.txt").exists());

    folder.write("both.txt", format!("{}\n{}", fixture("game3.txt"), fixture("game4.txt")));
    folder.run(&["convert", "both.txt", "--mend", "--out-dir", "out"]);
    assert_eq!(
        ["1", "2"].map(|number| folder.read(&format!("out/both-{number}.txt")).replace('\r', "")),
        ["game3.txt", "game4.txt"].map(fixture)
    );
}

#[test]
fn a_reachable_save_becomes_a_game() {
    for (origin, save, format) in
        [("game2", "game3.txt", "transcript"), ("game1", "game4.txt", "keys")]
    {
        let read = verdict(&["--origin", origin], fixture(save));
        assert_eq!(codes(&read), ["reachable"]);
        let game = Scratch::new()
            .pipe(&["convert", "-", "--origin", origin, "--to", format], fixture(save))
            .ok();
        let replayed = verdict(&[], game);
        assert_eq!(
            (&replayed["format"], &replayed["position"]),
            (&json!(format), &read["position"])
        );
    }
    let hurried = ["--origin", "game1", "--time", "0"];
    let read = verdict(&hurried, fixture("game4.txt"));
    assert_eq!((codes(&read), &read["valid"]), (vec!["reach-unknown"], &json!(true)));
    assert_eq!(
        Scratch::new().pipe(&[&["check", "-"][..], &hurried].concat(), fixture("game4.txt")).code,
        2
    );
    let unwritten = Scratch::new()
        .pipe(&[&["convert", "-", "--to", "keys"][..], &hurried].concat(), fixture("game4.txt"));
    assert!(unwritten.code == 2 && unwritten.stdout.is_empty(), "{unwritten:?}");
    assert_eq!(Scratch::new().pipe(&["check", "-", "--origin", "game9"], "a9 3 0").code, 2);
}

#[test]
fn an_unreachable_position_has_its_reason() {
    let origin = "a1 2 1, a2 3 2, b1 6 1, b2 6 7";
    for (position, says) in [
        ("a1 1 0, a2 3 2, b1 6 1, b2 6 7", "a1 is behind where it began"),
        ("a1 3 6, a2 3 2, b1 6 1, b2 6 7", "a1 cannot get from 2 1 to 3 6"),
        (
            "a1 3 0, a2 4 1, b1 5 0, b2 6 7, moves 2 2",
            "b's pieces have advanced 1 row, too few for 2 moves",
        ),
        ("a1 3 0, a2 4 1, b1 5 0, b2 6 7, moves 1 1", "too far for 1 move"),
        ("a1 2 1, b1 6 1, b2 6 7", "a2 is off the board"),
        ("a1 2 1, a2 3 2, a3 0 1, b1 6 1, b2 6 7", "a3 is not on the board at the origin"),
        ("a1 2 1, a2 3 2, b1 5 0, b2 6 7, moves 0 1", "take turns"),
        ("a1 3 0, a2 3 2, b1 6 1, b2 6 7, moves 1 0, next a", "not a's turn"),
        ("a1 2 1, a2 3 2, b1 6 1, b2 6 7, dames 1 0", "count of dames is 1"),
        ("a1 2 1, a2 5 4, b1 5 0, b2 6 7, moves 1 1", "no order of moves gets there"),
    ] {
        let read = verdict(&["--origin", origin], format!("start: {position}"));
        assert_eq!(error(&read)["code"], "unreachable");
        assert_says(&error(&read)["message"], says);
    }
    let save = altered(&[]);
    let lines = Vec::from_iter(save.lines());
    let mirrored =
        (0..78).map(|at| lines[if at % 39 < 3 { at } else { at - at % 3 + [1, 0, 2][at % 3] }]);
    for (save, says) in [
        (Vec::from_iter(mirrored).join("\n"), "rows and columns"),
        ([&lines[39..], &lines[..39]].concat().join("\n"), "two sides"),
    ] {
        assert_says(&error(&verdict(&["--origin", "game2"], save))["help"], says);
    }
}

mod corpus {
    use super::{assert_says, error, fixture};
    use crate::common::{Scratch, codes, corpus, corpus_table, verdict};

    #[test]
    #[ignore = "needs ../shared/cases"]
    fn students_saves_get_their_right_results() {
        let (scratch, game3) = (Scratch::new(), verdict(&[], fixture("game3.txt")));
        let mut rows = corpus_table("../cases/cases.tsv");
        rows.retain(|row| row["file"].starts_with("saves/"));
        assert_eq!(rows.len(), 10);
        for row in rows {
            let (path, wanted) =
                (corpus(&format!("../cases/{}", row["file"])), &row["right result"]);
            let origin = row["command"].split(' ').skip_while(|word| *word != "--origin");
            let read = verdict(&Vec::from_iter(origin), std::fs::read(&path).unwrap());
            assert_eq!(read["valid"], wanted.starts_with("valid"), "{read:#}");
            if wanted.starts_with("valid") {
                assert_eq!(
                    (&read["board"], read["next"] == "b"),
                    (&game3["board"], wanted.contains("b to move"))
                );
                assert!(
                    !wanted.contains("cannot-load") || codes(&read) == ["skeleton-cannot-load"]
                );
            } else if wanted.contains("mended") {
                let mended = scratch.run(&["convert", &path, "--mend"]).stdout;
                assert_eq!(mended.replace('\r', ""), fixture("game3.txt"));
            } else if wanted.starts_with("unreachable") {
                assert_says(&error(&read)["help"], "rows and columns");
            } else {
                assert_says(&error(&read)["message"], "a3");
                assert!((10..=12).contains(&error(&read)["line"].as_u64().unwrap()));
            }
        }
    }
}
