//! Each limit, just under and just over. On Linux the runs have a cap on memory and on processor time.

use serde_json::Value;

use crate::common::{Run, Scratch, binary, codes};

const MAX_RECORD_BYTES: usize = 64 << 20;
const MAX_MOVES: usize = 1_000_000;

fn check_capped(megabytes: usize, flags: &[&str], input: &str) -> Run {
    report_capped(megabytes, &[&["--format", "jsonl"], flags].concat(), input)
}

fn report_capped(megabytes: usize, flags: &[&str], input: &str) -> Run {
    let folder = Scratch::new();
    let args = [&["check", "-", "--jobs", "1"], flags].concat();
    let script = format!("ulimit -d {}; ulimit -t 120; exec \"$0\" \"$@\"", megabytes << 10);
    let mut command = match cfg!(target_os = "linux") {
        true => folder.program("sh", &[&["-c", &script, binary()], &args[..]].concat()),
        false => folder.command(&args),
    };
    let run = Run::of(&mut command, input);
    assert!(matches!(run.code, 0 | 1), "exit {}: {}", run.code, run.stderr);
    run
}

fn codes_of_each(verdicts: &[Value]) -> Vec<Vec<&str>> {
    verdicts.iter().map(codes).collect()
}

#[test]
fn json_may_be_nested_128_deep() {
    let nested = |depth: usize| {
        format!(r#"{{"moves": [], "x": {}{}}}"#, "[".repeat(depth - 1), "]".repeat(depth - 1))
    };
    let verdicts =
        check_capped(64, &[], &[nested(128), nested(129), nested(100_000)].join("\n")).json_lines();
    assert_eq!(codes_of_each(&verdicts), [vec![], vec!["limit-exceeded"], vec!["limit-exceeded"]]);
}

#[test]
fn variations_may_be_nested_ten_thousand_deep() {
    let pdn = |depth: usize| {
        format!("[Event \"x\"]\n1. 11-15 {}{} *\n", "(1. 9-13 ".repeat(depth), ")".repeat(depth))
    };
    let sgf =
        |depth: usize| format!("(;GM[4];B[hh]{}{})\n", "(;C[x]".repeat(depth), ")".repeat(depth));
    for nested in [pdn, sgf] {
        let verdicts = check_capped(
            128,
            &[],
            &[nested(9_999), nested(10_001), nested(1_000_000), nested(1)].concat(),
        )
        .json_lines();
        assert_eq!(
            codes_of_each(&verdicts),
            [vec![], vec!["limit-exceeded"], vec!["limit-exceeded"], vec![]]
        );
    }
}

#[test]
fn a_record_may_have_a_million_moves() {
    let forms: [fn(usize) -> String; 4] = [
        |moves| format!("game: dame\n{}", "skip\n".repeat(moves)),
        |moves| format!("{{\"moves\": [{}\"skip\"]}}", "\"skip\",".repeat(moves - 1)),
        |moves| format!("move\n{}", "skip\n".repeat(moves)),
        |moves| format!("N\n{}", "skip\n".repeat(moves)),
    ];
    for form in forms {
        assert_eq!(
            check_capped(256, &["--rules", "skip"], &form(MAX_MOVES)).json()["plies"],
            MAX_MOVES
        );
        assert_eq!(
            codes(&check_capped(256, &["--rules", "skip"], &form(MAX_MOVES + 1)).json()),
            ["limit-exceeded"]
        );
    }
}

#[test]
fn a_record_may_have_64_mib_and_a_larger_one_costs_only_itself() {
    let record = |bytes: usize| format!("game: dame\n#{}\na9 3 0\n", "x".repeat(bytes - 20));
    let verdicts = check_capped(
        256,
        &[],
        &[
            record(MAX_RECORD_BYTES),
            record(MAX_RECORD_BYTES + 1),
            record(3 * MAX_RECORD_BYTES),
            record(30),
        ]
        .concat(),
    )
    .json_lines();
    assert_eq!(
        codes_of_each(&verdicts),
        [vec![], vec!["limit-exceeded"], vec!["limit-exceeded"], vec![]]
    );
    assert_eq!([&verdicts[3]["index"], &verdicts[3]["line"]], [4, 10]);
}

/// Records of nearly `bytes` that repeat one piece of text.
fn check_floods(bytes: usize, megabytes: usize) {
    let log = "Next Player: a\n";
    let refusals = [&["piece-cannot-move"; 99][..], &["few-moves"]].concat();
    let floods: [(&str, &str, &[&str]); 11] = [
        ("game: dame\n", "a9 5 0\n", &["limit-exceeded"]),
        ("game: dame\n", "tag: x\n", &[]),
        ("game: dame\n", "a9 3 0 ", &["bad-move-syntax"]),
        ("start: ", "a1 0 1, ", &["bad-position"]),
        ("N\n", "a1\n", &refusals),
        (log, "Which piece do you want to move? Error 1\n", &["log-mismatch"]),
        (log, "a9 can move to 3 , 0 ", &["log-mismatch"]),
        (log, "Which piece do you want to move? ", &["log-mismatch"]),
        (log, "jumped over a1\n", &["log-mismatch"]),
        ("move\n", ",", &["empty-file"]),
        ("{\"moves\": [], ", "\"a\":1,", &["bad-json"]),
    ];
    for (top, line, expected) in floods {
        let flood = format!("{top}{}", line.repeat((bytes - 100) / line.len()));
        let verdicts = check_capped(megabytes, &["--keep-going"], &flood).json_lines();
        assert_eq!(codes_of_each(&verdicts), [expected], "{line}");
    }
}

#[test]
fn floods_fit_in_memory_and_time() {
    check_floods(MAX_RECORD_BYTES / 8, 64);
}

#[test]
#[ignore = "repeats the test above on 64 MiB"]
fn soak_floods_just_under_the_limit_fit_in_memory_and_time() {
    check_floods(MAX_RECORD_BYTES, 400);
}

/// Every 78 values are a save of their own, with dozens of faults. The CSV report keeps each to one row.
fn check_a_flood_of_damaged_saves(saves: usize) {
    let flood = format!("0\n0\n0\n{}x0", "x0 1 ".repeat(saves * 39 - 2));
    let report = report_capped(400, &["--keep-going", "--format", "csv"], &flood).stdout;
    let rows = report.lines().skip(1);
    let refused = rows.filter(|row| row.contains(",save-not-a-number,"));
    assert_eq!((refused.count(), report.lines().count()), (saves, saves + 1));
}

#[test]
fn each_save_in_a_flood_of_damaged_ones_gets_its_verdict() {
    check_a_flood_of_damaged_saves(2_000);
}

#[test]
#[ignore = "repeats the test above on 64 MiB"]
fn soak_a_flood_of_damaged_saves_fits_in_memory_and_time() {
    check_a_flood_of_damaged_saves(MAX_RECORD_BYTES / (39 * "x0 1 ".len()));
}

#[test]
fn memory_does_not_grow_with_a_file() {
    let games =
        crate::common::run(&["generate", "--games", "1000", "--seed", "1"]).ok().repeat(400);
    assert!(games.len() > MAX_RECORD_BYTES);
    let summary = report_capped(16, &["--quiet"], &games).ok();
    assert!(summary.starts_with("400000 records: 400000 valid"), "{summary}");
}
