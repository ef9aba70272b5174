use crate::common::{Scratch, pipe};

const FORMATS: [&str; 7] = ["text", "json", "jsonl", "csv", "junit", "github", "html"];

#[test]
fn the_text_report_shows_the_line_the_span_and_what_is_legal() {
    let expected = "\
INVALID  -: dame transcript, 1 move, b to move
error[illegal-destination]: b9 cannot move to row 3, column 2: there is no piece on 4 1 to jump over
 --> -:2:4
  |
2 | b9 3 2  # oops
  |    ^^^ b9 is on row 5, column 0
  |
  = help: b9 can move to 4 1
  = note: this is AQA error 2

1 record: 0 valid, 1 invalid; 1 move replayed
";
    assert_eq!(pipe(&["check", "-"], "a9 3 0\nb9 3 2  # oops\n").stdout, expected);
}

#[test]
fn replay_draws_the_last_board_or_every_one() {
    let boards = |flags: &[&str]| {
        pipe(&[&["replay", "-"], flags].concat(), "a9 3 0\nb9 4 1\n").ok().matches(" 7 |").count()
    };
    assert_eq!((boards(&[]), boards(&["--steps"])), (1, 3));
    let steps = &pipe(&["replay", "-", "--steps", "--format", "jsonl"], "a9 3 0\n").json()["steps"];
    assert!(
        steps[1]["move"] == "a9 3 0" && steps[1]["position"].as_str().unwrap().contains("a9 3 0")
    );
}

#[test]
fn text_from_a_record_or_a_file_name_stays_text() {
    let hostile = "<script>&\"'\x1b[2J\u{9b}\0##[error]%0A";
    let name =
        if cfg!(unix) { "=cmd\n::error::x ##[group]<b>\x1b[1m.txt" } else { "=cmd ##[group].txt" };
    let folder = Scratch::new();
    folder.write(name, format!("game: dame\n\"::warning::\": {hostile}\n::error::{hostile}\ngame: dame\nstart: \"x\\n::stop-commands::x\"\n"));
    for format in FORMATS {
        let run = folder.run(&["replay", name, "::missing\n::x##[y]", "--format", format]);
        let all = format!("{}\n{}", run.stdout, run.stderr);
        assert!(
            !all.contains("##[") && !all.contains(|c: char| c.is_control() && c != '\n'),
            "{format}: {all}"
        );
        let commands = all.lines().filter(|line| line.trim_start().starts_with("::"));
        assert_eq!(commands.count(), if format == "github" { 3 } else { 0 }, "{format}: {all}");
        match format {
            "json" => assert_eq!(run.json()["records"][0]["tags"]["::warning::"], hostile),
            "csv" => assert!(run.stdout.lines().nth(1).unwrap().starts_with("'=cmd")),
            "html" => assert_eq!(
                (run.stdout.matches("<script>").count(), run.stdout.matches("<b>").count()),
                (1, 0)
            ),
            "junit" => drop(roxmltree::Document::parse(&run.stdout).unwrap()),
            _ => {}
        }
    }
}

#[test]
fn junit_has_totals_and_distinct_names() {
    let xml =
        pipe(&["check", "-", "--format", "junit"], "game: dame\na9 3 0\ngame: dame\na9 5 0\n")
            .stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let named = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let suite = named("testsuite").next().unwrap();
    assert_eq!(
        ["tests", "failures", "errors"].map(|name| suite.attribute(name).unwrap()),
        ["2", "1", "0"]
    );
    assert_eq!(
        named("testcase").map(|case| case.attribute("name").unwrap()).collect::<Vec<_>>(),
        ["-", "- #2"]
    );
    assert_eq!(named("failure").next().unwrap().attribute("type"), Some("illegal-destination"));
}

#[test]
fn github_annotates_the_line() {
    let commands = pipe(&["check", "-", "--format", "github"], "a9 3 0\nb9 3 2\n").stdout;
    assert!(
        commands
            .starts_with("::error file=-,line=2,col=4,title=illegal-destination::-:2: b9 cannot"),
        "{commands}"
    );
}

#[test]
fn the_csv_report_has_a_row_for_each_record() {
    let table =
        pipe(&["check", "-", "--format", "csv"], "game: dame\nstart: game4\ngame: dame\na9 x 0\n")
            .stdout;
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!(
        [
            &rows[0]["winner"],
            &rows[0]["first_side_moves"],
            &rows[1]["code"],
            &rows[1]["fault_line"]
        ],
        ["b", "15", "not-a-number", "4"]
    );
}

#[test]
fn a_page_marks_the_squares_that_a_fault_names() {
    let cases: [(&str, &[&str]); 9] = [
        ("a9 4 3", &["[a9]", "[.]"]),
        ("game: checkers\n11-15\n22-18\n9-13", &["[b]", "[13]"]),
        ("game: fifteen\n7", &["[7]"]),
        ("game: tictactoe\n5\n5", &["[X]"]),
        ("game: gomoku\nh8\nh9\nh9", &["[#]"]),
        ("game: gomoku\nblack h8\nblack h9", &["[*]"]),
        (
            "game: gomoku\nrules: size=3,line=3\n0 0\n1 0\n0 1\n1 1\n0 2\n2 2",
            &["[@]", "[@]", "[@]", "[*]"],
        ),
        // The board is the one before the fault, though the game goes on.
        ("a9 3 0\nb9 3 0\nb9 4 1", &["[a9]", "[b9]"]),
        ("a9 3 0", &[]),
    ];
    let board = regex::Regex::new(r"(?s)data-film='[^']*'><pre>(.*?)</pre>").unwrap();
    let marked = regex::Regex::new(r"\[.*?\]").unwrap();
    for (record, squares) in cases {
        let page = pipe(&["check", "-", "--keep-going", "--format", "html"], record).stdout;
        let board = &board.captures(&page).unwrap()[1];
        let found = marked.find_iter(board).map(|square| square.as_str());
        assert_eq!(Vec::from_iter(found), squares, "{board}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_html_report_steps_through_a_game_in_a_browser() {
    let folder = Scratch::new();
    let page = folder
        .pipe(
            &["check", "-", "--format", "html"],
            "game: dame\na9 3 0\nb9 4 1\na9 5 0\ngame: dame\ngame: checkers\nstart: B:WK18:BK10\n10-19\n",
        )
        .stdout;
    folder.write(
        "page.html",
        page.replace(
            "</body>",
            "<script>document.querySelector('[title=Back]').click();
            document.querySelector('label').click();
            document.title = [...document.querySelectorAll('tbody')].map(rows => rows.checkVisibility())
            </script></body>",
        ),
    );
    let shown = folder.browse("page.html");
    assert!(
        shown.contains("Move 1 of 2 (a: a9 3 0)")
            && shown.contains("first shaded changed\"><b class=\"\">a9</b>"),
        "{shown}"
    );
    let king = r#"crowned questioned"><b class="">B</b><span class="crown">♛</span><span class="number">10<"#;
    assert!(shown.contains(king), "{shown}");
    assert!(shown.contains("<title>true,false,true</title>"), "{shown}");
}

#[test]
fn github_gets_its_own_paths_and_a_step_summary_that_fits() {
    let folder = Scratch::new();
    folder
        .write("class/ada/game.txt", "a9 3 0\n<script>\n")
        .write("class/bo/game.txt", "a9 3 0\n")
        .write("many.txt", "game: dame\na9 9 9\n".repeat(10_000))
        .write("summary.md", "earlier\n");
    let check = |path| {
        let mut command = folder.command(&["check", path, "--format", "github"]);
        crate::common::Run::of(command.env("GITHUB_STEP_SUMMARY", folder.path("summary.md")), "")
    };
    let run = check("class");
    assert!(run.stdout.starts_with("::error file=class/ada/game.txt,line=2,"), "{run:?}");
    let page = folder.read("summary.md");
    assert!(page.starts_with("earlier\n<h2>2 records: 1 valid, 1 invalid"), "{page}");
    assert!(
        page.contains("<tr><td>class/ada/game.txt</td><td><b>invalid</b></td><td>2</td>"),
        "{page}"
    );
    assert!(page.contains("&lt;script&gt;") && !page.contains("class/bo"), "{page}");

    assert_eq!(check("many.txt").code, 1);
    let page = folder.read("summary.md");
    assert!(page.len() < 1 << 20 && page.contains("</tr>\n</tbody></table>\n\n<p>The rest"));
}
