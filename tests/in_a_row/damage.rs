//! Randomly damaged files never cause a panic, and what stays valid can be written and read again.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use scoresheet::{Options, Verdict, check};

use crate::common::{pipe, project};

const SCRAPS: [&str; 30] = [
    "",
    "\n",
    " ",
    "\t",
    ",",
    "|",
    "-",
    "_",
    ".",
    "/",
    "#",
    "@",
    "*",
    "X",
    "O",
    "0",
    "1",
    "-1",
    "99",
    "(",
    ")",
    ";",
    "[",
    "]",
    "\\",
    "黑",
    "\u{a0}",
    "AB[aa:cc]",
    ";W[]",
    "\nnext: o\n",
];

fn samples() -> Vec<String> {
    let files = ["tictactoe", "gomoku"].map(|game| {
        walkdir::WalkDir::new(project(&format!("fixtures/{game}"))).sort_by_file_name()
    });
    let files =
        files.into_iter().flatten().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let more = [
        "| X O   |\n|   X   |\n|       |\n",
        "  0 1 2\n0 @ # *\n1 * * *\n2 * * *\n",
        "[1, 0, -1]\n[0, 0, 0]\n[0, 0, 0]\n",
    ];
    files
        .map(|file| std::fs::read_to_string(file.path()).unwrap())
        .chain(more.map(str::to_owned))
        .collect()
}

#[test]
fn damage_is_refused_with_a_place_or_read_consistently() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let samples = samples();
    let gomoku = Options::new().game("gomoku").unwrap();
    let (mut valid_sgf, mut refused) = (String::new(), 0);
    for round in 0..6000 {
        let mut text = samples.choose(&mut random).unwrap().clone();
        for _ in 0..random.random_range(1..4) {
            let from = text.floor_char_boundary(random.random_range(0..=text.len()));
            let to = text.floor_char_boundary(from + random.random_range(0..3));
            text.replace_range(from..to, SCRAPS.choose(&mut random).unwrap());
        }
        let verdicts =
            check(text.as_bytes(), &if round % 3 == 0 { gomoku.clone() } else { Options::new() });
        for verdict in verdicts.iter().filter(|verdict| !verdict.is_valid()) {
            let has_place = verdict
                .diagnostics()
                .iter()
                .all(|fault| fault.line().is_some() || fault.code() == "empty-file");
            assert!(
                has_place || !matches!(verdict.game(), Some("gomoku" | "tictactoe")),
                "{text:?}: {verdict:?}"
            );
            refused += 1;
        }
        if verdicts.iter().all(|verdict| verdict.is_valid() && verdict.format() == Some("sgf"))
            && text.starts_with("(;GM[4]")
            && text.ends_with(")\n")
        {
            valid_sgf += &text;
        }
    }
    let kept = |verdict: &Verdict| {
        format!(
            "{:?} {:?} {:?}",
            verdict.position(),
            verdict.claimed(),
            verdict.tags().collect::<std::collections::BTreeSet<_>>()
        )
    };
    let all_kept =
        |text: &str| check(text.as_bytes(), &Options::new()).iter().map(kept).collect::<Vec<_>>();
    let rewritten = pipe(&["convert", "-", "--to", "sgf"], &valid_sgf).ok();
    assert!(refused > 1000 && all_kept(&valid_sgf).len() > 20);
    assert_eq!(all_kept(&rewritten), all_kept(&valid_sgf));
}
