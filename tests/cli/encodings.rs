//! Text that is not UTF-8 changes no verdict, and is never written out or matched on a guess.

use crate::common::{Scratch, codes, pipe, verdict};

/// A game by Ελένη, in Windows-1253.
const GREEK: &[u8] = b"game: dame\nstudent: \xc5\xeb\xdd\xed\xe7\na9 3 0\n";

#[test]
fn a_name_is_converted_only_once_its_encoding_is_named() {
    let long = ["game: dame\na9 3 0\n".repeat(3000).as_bytes(), GREEK, GREEK].concat();
    let refused = pipe(&["convert", "-", "--to", "transcript"], &long);
    assert_eq!(refused.stderr.matches("`--encoding windows-1252`").count(), 1);
    assert!(refused.code == 2 && refused.stderr.contains("line 6002"), "{}", refused.stderr);
    assert!(!refused.stdout.contains("student"));
    assert!(scoresheet::convert(GREEK, "json", &scoresheet::Options::new()).is_err());

    let named = pipe(&["convert", "-", "--to", "json", "--encoding", "CP1253"], GREEK);
    assert!(named.stdout.contains("Ελένη") && named.stderr.is_empty());
    let marked = verdict(&["--encoding", "koi8-r"], "\u{feff}student: Zoë\na9 3 0\n");
    assert_eq!(marked["tags"]["student"], "Zoë");
    assert_eq!(pipe(&["check", "-", "--encoding", "klingon"], GREEK).code, 2);
}

#[test]
fn text_that_is_not_written_out_stops_nothing() {
    let checked = verdict(&["--strict"], GREEK);
    assert!(checked["valid"] == true && codes(&checked) == ["encoding-assumed"], "{checked}");
    assert_eq!(pipe(&["convert", "-", "--to", "keys"], GREEK).ok(), "N\na9\n3\n0\n");
    pipe(&["check", "-", "--where", "plies=1"], GREEK).ok();
    assert_eq!(
        verdict(&[], b"move,\xa0start,rules,Sch\xfcler\na2 7 0,game3,skip,Bo\n")["valid"],
        true
    );
    // This is UTF-8, whatever was lost before it reached us.
    pipe(&["convert", "-", "--to", "json"], "student: Zo\u{fffd}\na9 3 0\n").ok();
}

#[test]
fn a_garbled_tag_is_neither_compared_nor_counted() {
    for command in [
        "check - --where tag:student=Ελένη",
        "stats - --by student",
        "check - --format csv --tag student",
    ] {
        let words = Vec::from_iter(command.split(' '));
        let run = pipe(&words, GREEK);
        assert!(run.code == 2 && run.stderr.contains("line 2 is not UTF-8"), "{run:?}");
        pipe(&[&words[..], &["--encoding", "windows-1253"]].concat(), GREEK).ok();
    }
}

#[test]
fn a_move_or_a_header_that_is_not_utf_8_names_its_cause() {
    for text in [
        &b"a9 3 0\nb9\xa04\xa01\n"[..],
        b"\xa0start: game3\na9 3 0\n",
        b"rules\xa0: exam\na9 3 0\n",
        b"3\n\xa04\n7\n",
        b"a9\xa03\xa00\n",
        b"a\x009\x00 \x003\x00 \x000\x00",
    ] {
        let run = pipe(&["check", "-"], text);
        assert!(run.code == 1 && run.stdout.contains("`--encoding "), "{run:?}");
    }
}

#[test]
fn a_roster_or_an_assignment_needs_its_encoding() {
    let folder = Scratch::new();
    folder.write("class/Zoë.txt", "a9 3 0\n");
    folder
        .write("a.toml", "[[check]]\nname = 'Début'\nfile = '*.txt'")
        .write("old.toml", b"[[check]]\nname = 'D\xe9but'\nfile = '*.txt'");
    folder.write("roster.csv", "name\nZoë\n").write("old.csv", b"name\nZo\xeb\n");
    for (assignment, roster, culprit) in
        [("old.toml", "roster.csv", "old.toml"), ("a.toml", "old.csv", "old.csv")]
    {
        let command =
            ["grade", assignment, "--class", "class", "--roster", roster, "--format", "csv"];
        let refused = folder.run(&command);
        assert_eq!((refused.code, refused.stdout.as_str()), (2, ""));
        assert!(
            refused.stderr.contains(&format!("{culprit}: line 2"))
                && refused.stderr.contains("`--encoding windows-1252`")
        );
        let marks = folder.run(&[&command[..], &["--encoding", "windows-1252"]].concat()).ok();
        assert!(marks.contains("Début") && marks.contains("\nZoë,1,1,"), "{marks}");
    }
}
