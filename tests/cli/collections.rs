//! Choosing, counting, splitting and drawing the records of a collection.

use serde_json::{Value, json};

use crate::common::{Scratch, pipe, run, verdicts};

const GAMES: &str = r#"[Black "M. Tinsley"][Date "1981.05.12"][Round "10"] 1. 11-15 23-19 2. 8-11 1-0
[Black "Ada"][Date "1950.01.??"][Round "9"] 1. 8-12 *
[Black "=Bo"][Date "????.??.??"] 1. 11-15 23-19 2. 8-11 1/2-1/2
[Black "Cy"] 1. 9-13 22-18 2. 10-14 0-1
[Black "Ada"] 1. 10-14 22-18 2. 9-13 18x9 0-1
"#;

fn chosen(flags: &[&str], games: &str) -> Vec<u64> {
    let index = |verdict: &Value| verdict["index"].as_u64().unwrap();
    verdicts(flags, games).iter().map(index).collect()
}

#[test]
fn each_operator_and_key_chooses_its_records() {
    let cases: [(&str, &[u64]); 23] = [
        ("plies=3", &[1, 3, 4]),
        ("plies != 3", &[2, 5]),
        ("plies<3", &[2]),
        ("plies<=3", &[1, 2, 3, 4]),
        ("plies>3", &[5]),
        ("plies>=10", &[]),
        ("VALID=FALSE", &[2]),
        ("claimed=white", &[4, 5]),
        ("code=", &[1, 3, 4, 5]),
        ("fault_line>0", &[2]),
        ("tag:black~TINSLEY", &[1]),
        ("tag:Black=Ada", &[2, 5]),
        ("tag:Black='M. Tinsley'", &[1]),
        ("tag:Black==Bo", &[]),
        ("tag:Black= =Bo", &[3]),
        ("tag:Round>9", &[1]),
        ("tag:Date>=1951", &[1]),
        ("tag:Date<1981.6", &[1, 2]),
        ("opening=11-15", &[1, 3]),
        ("opening=1. 9-13 22-18 2. 10-14", &[4]),
        ("opening!=11-15, 23-19", &[2, 4, 5]),
        ("reached=W:W18,21,23-32:B1-8,11-14", &[4, 5]),
        ("reached=B:W18,21,23-32:B1-8,11-14", &[]),
    ];
    for (condition, expected) in cases {
        assert_eq!(chosen(&["--where", condition], GAMES), expected, "{condition}");
    }
    let both = ["--where", "tag:Black=Ada", "--where", "valid=true"];
    assert_eq!(chosen(&both, GAMES), [5]);
}

#[test]
fn openings_and_positions_are_spelled_as_each_game_spells_them() {
    let games = "game: dame\na9 3 0\nb9 4 1\ngame: dame\nstart: game3\na2 7 0\n\
        game: tictactoe\n5\n1\ngame: gomoku\n7 7\n6 8\ngame: fifteen\nrules: size=3\n1\n";
    for (condition, index) in [
        ("opening=a9 3 0 b9 4 1", 1),
        ("reached=game3", 2),
        ("opening=5 1", 3),
        ("reached=.../.X./...", 3),
        ("opening=h8i9", 4),
        ("opening=7,7 6,8", 4),
        ("reached=8 7 6/5 4 3/2 0 1", 5),
    ] {
        assert_eq!(chosen(&["--where", condition], games), [index], "{condition}");
    }
}

#[test]
fn a_senseless_condition_is_a_usage_error() {
    for (condition, phrase) in [
        ("winer=a", "did you mean `winner`"),
        ("plies", "put it in quotes"),
        ("plies>many", "is a number"),
        ("tag:Black!~ada", "`!~` is no operator"),
        ("tag:Round=>9", "`=>` is no operator"),
        ("opening~11", "takes `=` or `!=`"),
        ("opening=e4 e5", "no list of moves of checkers"),
        ("reached=W:W99:B1", "no position of checkers"),
    ] {
        let run = pipe(&["check", "-", "--where", condition], GAMES);
        assert!(run.code == 2 && run.stderr.contains(phrase), "{run:?}");
    }
}

#[test]
fn a_tag_or_a_word_that_no_record_has_gets_a_warning() {
    let stderr = |conditions: [&str; 2]| {
        let [first, second] = conditions;
        let run = pipe(&["stats", "-", "--where", first, "--where", second], GAMES);
        assert_eq!(run.code, 0);
        run.stderr
    };
    assert_eq!(stderr(["winner=A", "tag:round=1"]), "");
    assert_eq!(
        stderr(["claimed=blak", "tag:Blak~ada"]),
        "warning: --where: `claimed` is never `blak`; did you mean `black`?\n\
         warning: --where: no record has the tag `Blak`\n"
    );
}

#[test]
fn choosing_nothing_says_that_an_old_output_stays() {
    let folder = Scratch::new();
    folder.write("games.pdn", GAMES).write("long.pdn", "old");
    let command = "convert games.pdn --to pdn --where plies>60 -o long.pdn --force";
    let run = folder.run(&command.split(' ').collect::<Vec<_>>());
    assert!(run.stderr.contains("long.pdn is left as it was"), "{run:?}");
}

#[test]
fn the_summary_and_the_status_are_those_of_the_records_chosen() {
    let check = |condition| pipe(&["check", "-", "-q", "--where", condition], GAMES);
    let summary = "3 records: 3 valid, 0 invalid; 9 moves replayed; 2 other records left out\n";
    assert_eq!(check("plies=3").ok(), summary);
    assert_eq!([check("index=2").code, check("index=9").code], [1, 0]);
    assert_eq!(run(&["check", "missing.pdn", "--where", "valid=true"]).code, 2);
}

#[test]
fn tags_become_columns() {
    let table =
        pipe(&["check", "-", "--format", "csv", "--tag", "Black", "--tag", "round"], GAMES).stdout;
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[0].ends_with(",message,tag:Black,tag:round"), "{table}");
    assert!(rows[1].ends_with(",M. Tinsley,10") && rows[3].ends_with(",'=Bo,"), "{table}");
}

#[test]
fn duplicates_share_their_game_rules_start_and_moves() {
    let games = [
        "student: Ada\n1. a9 3 0",
        "student: Bo\na9 -> (3, 0)",
        "rules: exam\na9 3 0",
        "start: game2\n",
        "start: game3\n",
        "a9 3 0\nb9 9 9",
        "a9 3 0\nb9 0 0",
        "student: Cy\na9 3 0\nb9 0 0",
    ];
    let games = games.map(|game| format!("game: dame\n{game}\n")).concat();
    assert_eq!(chosen(&["--unique"], &games), [1, 3, 4, 5, 6, 7]);
    assert_eq!(chosen(&["--unique", "--where", "tag:student!=Ada"], &games)[0], 2);
    // Enough to be judged on several threads.
    assert_eq!(chosen(&["--unique", "-j", "4"], &games.repeat(400)), [1, 3, 4, 5, 6, 7]);
}

#[test]
fn stats_count_a_collection() {
    let stats = |format| pipe(&["stats", "-", "--by", "tag:Black", "--format", format], GAMES);
    let json = stats("json");
    assert_eq!(json.code, 1);
    let json = json.json();
    assert_eq!([&json["records"], &json["valid"], &json["invalid"]], [5, 4, 1]);
    assert_eq!(
        json["faults"],
        json!([{"code": "piece-cannot-move", "severity": "error", "records": 1}])
    );
    assert_eq!(json["results"], json!({"checkers": {"black": 1, "white": 2, "draw": 1}}));
    assert_eq!(
        json["by"]["values"][0],
        json!({"value": "Ada", "records": 2, "results": {"invalid": 1, "white": 1}})
    );
    assert_eq!(
        json["lengths"]["histogram"],
        json!([{"from": 3, "to": 3, "records": 3}, {"from": 4, "to": 4, "records": 1}])
    );
    assert_eq!(
        json["openings"][0],
        json!({"game": "checkers", "start": null, "moves": "11-15, 23-19, 8-11", "records": 2})
    );
    let members = json!([{"path": "-", "index": 1}, {"path": "-", "index": 3}]);
    assert_eq!(json["duplicates"], json!([{"game": "checkers", "records": 2, "members": members}]));
    let (csv, text) = (stats("csv").stdout, stats("text").stdout);
    assert!(csv.contains("\nsummary,,valid,,4\n") && csv.contains("\nby,,'=Bo,draw,1\n"), "{csv}");
    assert!(text.contains("  2  won by white\n") && text.contains("  2  - and - #3\n"), "{text}");
}

#[test]
fn stats_replace_only_an_earlier_report() {
    let folder = Scratch::new();
    folder.write("in/a.txt", "a9 3 0\n").write("mine.txt", "my notes\n");
    for kept in ["in/a.txt", "mine.txt"] {
        assert_eq!(folder.run(&["stats", "in/a.txt", "-o", kept]).code, 2);
    }
    assert_eq!(folder.read("mine.txt"), "my notes\n");
    for format in ["csv", "json", "text", "csv"] {
        folder.run(&["stats", "in", "--format", format, "-o", "report"]).ok();
    }
}

#[test]
fn split_names_each_file_after_its_record() {
    let folder = Scratch::new();
    folder.write("club.pdn", GAMES);
    let split = [
        "convert",
        "club.pdn",
        "--to",
        "pdn",
        "--split",
        "--out-dir",
        "out",
        "--where",
        "claimed=white",
    ];
    folder.run(&split).ok();
    assert_eq!(
        folder.files(),
        ["club.pdn", "out/.scoresheet-files", "out/club-4.pdn", "out/club-5.pdn"]
    );
    assert!(folder.read("out/club-4.pdn").contains("Cy"));
    folder.write("out/club-5.pdn", "mine");
    assert!(folder.run(&split).stderr.contains("would replace"));
}

#[test]
fn a_drawing_has_every_piece_and_keeps_text_as_text() {
    for (game, shape, pieces) in [
        ("game: dame\na9 3 0", "circle", 24),
        ("game: checkers\nstart: B:WK32:B1", "circle", 3),
        ("game: gomoku\nh8\ni9", "circle", 2),
        ("game: tictactoe\n5\n1\n9", "path", 2),
        ("game: fifteen\nrules: size=3", "rect", 1 + 9 + 8),
    ] {
        let record = format!("{game}\nstudent: </desc><script>&\u{1b}\n");
        let svg = pipe(&["convert", "-", "--to", "svg"], record).ok();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
        assert_eq!(named(shape).count(), pieces, "{svg}");
        let description = named("desc").next().unwrap().text().unwrap();
        assert_eq!(description, "student: </desc><script>&\\u{1b}\n");
    }
}

#[test]
fn the_library_reads_a_path_with_the_files_beside_it() {
    let folder = Scratch::new();
    folder.write("in/start.txt", "a9 3 0\nb9 4 1\n").write("in/z.txt", "start: start\na6 3 4\n");
    let verdicts = scoresheet::check_path(folder.path("in"), &scoresheet::Options::new()).unwrap();
    let last = verdicts.last().unwrap();
    assert_eq!(last.path(), Some(folder.path("in/z.txt").as_path()));
    assert_eq!(last.board().unwrap().get(4, 1).unwrap().name(), "b9");
}

#[test]
fn the_library_reads_a_stream_no_further_than_it_is_asked_to() {
    use std::io::Read;

    let games = "game: dame\na9 3 0\n".repeat(50_000);
    let mut stream = games.as_bytes().take(u64::MAX);
    let verdicts = scoresheet::check_reader(&mut stream, &scoresheet::Options::new());
    assert_eq!(verdicts.take(100).filter(|verdict| verdict.is_valid()).count(), 100);
    assert!(stream.into_inner().len() > games.len() / 2);
}
