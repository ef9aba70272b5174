use super::fixture;
use crate::common::{Scratch, pipe, project, verdict};

#[test]
fn each_official_save_comes_back_byte_for_byte_through_every_format() {
    for game in 1..=4 {
        let save = std::fs::read_to_string(project(&format!("fixtures/game{game}.txt"))).unwrap();
        for format in ["aqa", "transcript", "keys", "log", "json", "csv", "grid"] {
            let there = pipe(&["convert", "-", "--to", format], &save);
            assert_eq!(there.stderr, "");
            assert_eq!(
                pipe(&["convert", "-", "--to", "aqa"], there.ok()).ok(),
                save,
                "game{game} through {format}"
            );
        }
    }
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let run =
        pipe(&["convert", "-", "--to", "aqa"], "rules: skip\nstudent: Ada\nresult: a\nskip\n");
    assert!(
        ["conversion-loss", "the moves", "--rules skip=counted", "result", "`student`"]
            .iter()
            .all(|lost| run.stderr.contains(lost)),
        "{run:?}"
    );
    assert!(run.ok().ends_with("0\r\nb"));
    let pdn = pipe(&["convert", "-", "--to", "pdn"], "rules: english\nstart: game3\n");
    assert!(pdn.code == 0 && pdn.stderr.contains("before the start"), "{pdn:?}");
}

#[test]
fn awkward_tags_survive_the_formats_that_hold_tags() {
    let record = r#"{"moves": ["a9 3 0"], "tags": {"Result": "=1+1", "move": "'=x", "a: b": "x # y", "a9": "two\nlines", "rule": "\"q\"", "é": "1,0"}}"#;
    for format in ["transcript", "json", "csv", "grid"] {
        let written = pipe(&["convert", "-", "--to", format], record).ok();
        assert!(format != "csv" || !written.contains(",="));
        let read = verdict(&[], &written);
        assert_eq!(
            (&read["tags"], &read["diagnostics"]),
            (&verdict(&[], record)["tags"], &serde_json::json!([])),
            "{written}"
        );
    }
}

#[test]
fn a_tree_is_mirrored() {
    let folder = Scratch::new();
    folder
        .write("in/a.txt", fixture("game1.txt"))
        .write("in/sub/two.txt", "game: dame\na9 3 0\ngame: dame\na9 3 2\n");
    folder.run(&["convert", "in", "--to", "json", "--out-dir", "out"]).ok();
    folder.run(&["convert", "in/sub", "--to", "keys", "--out-dir", "out"]).ok();
    assert_eq!(
        folder.files()[2..],
        [
            "out/.scoresheet-files",
            "out/a.json",
            "out/sub/two.json",
            "out/two-1.txt",
            "out/two-2.txt"
        ]
    );
    assert_eq!(folder.read("out/two-2.txt"), "N\na9\n3\n2\n");
    assert_eq!(folder.run(&["convert", "in/sub", "--to", "keys"]).code, 2);
}

#[test]
fn a_failed_conversion_leaves_every_existing_file_as_it_was() {
    let folder = Scratch::new();
    folder
        .write("in/a.txt", fixture("game1.txt"))
        .write("out/a.json", "old")
        .write("bad/z.txt", "a9 5 0")
        .write("twin/a.csv", "move\na9 3 0");
    folder.write("blocked/z.txt", fixture("game2.txt")).write("out/z.json/in the way", "");
    let before = folder.files();
    let cases: [(&[&str], i32); 7] = [
        (&["in", "--out-dir", "out"], 2),
        (&["in", "-o", "out/a.json"], 2),
        (&["in", "bad", "--force", "--out-dir", "out"], 1),
        (&["in", "bad", "--force", "-o", "out/a.json"], 1),
        (&["in", "twin", "--force", "--out-dir", "out"], 2),
        (&["in", "blocked", "--force", "--out-dir", "out"], 2),
        (&["bad", "-o", "new.json"], 1),
    ];
    for (args, code) in cases {
        let run = folder.run(&[&["convert", "--to", "json"], args].concat());
        assert_eq!(
            (run.code, folder.read("out/a.json"), folder.files()),
            (code, "old".to_owned(), before.clone()),
            "{args:?}: {run:?}"
        );
    }
    folder.run(&["convert", "--to", "json", "in", "--force", "--out-dir", "out"]).ok();
    assert!(folder.read("out/a.json").starts_with(r#"{"schema":1,"#));
}

#[test]
fn an_invalid_record_does_not_stop_the_others() {
    let run =
        pipe(&["convert", "-", "--to", "transcript"], "game: dame\na9 5 0\ngame: dame\na9 3 0\n");
    assert_eq!((run.code, run.stdout.as_str()), (1, "game: dame\nrules: aqa\na9 3 0\n"));
    assert!(
        run.stderr.contains("illegal-destination")
            && run.stderr.contains("1 of 2 records not converted")
    );
}
