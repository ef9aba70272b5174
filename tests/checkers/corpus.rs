//! Published games and problems.

use std::collections::BTreeMap;

use super::convert;
use crate::common::{corpus, corpus_table, verdicts};

fn read(file: &str) -> Vec<u8> {
    std::fs::read(corpus(&format!("checkers/pdn/{file}"))).unwrap()
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn every_game_has_its_known_verdict() {
    let mut files = BTreeMap::new();
    let rows = corpus_table("checkers/pdn.tsv");
    for row in &rows {
        let all = files.entry(&row["file"]).or_insert_with(|| verdicts(&[], read(&row["file"])));
        let verdict = &all[row["index"].parse::<usize>().unwrap() - 1];
        assert_eq!(verdict["valid"], row["verdict"] == "valid", "{row:?}");
        assert_eq!(verdict["plies"].to_string(), row["plies"], "{row:?}");
        assert_eq!(verdict["position"], row["final"], "{row:?}");
    }
    assert_eq!(files.values().map(Vec::len).sum::<usize>(), rows.len());
    assert_eq!(files[&"tinsley.pdn".to_owned()][540]["diagnostics"][0]["ply"], 123);
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn every_valid_game_is_the_same_when_written_and_read_again() {
    for file in std::fs::read_dir(corpus("checkers/pdn")).unwrap() {
        let original = read(&file.unwrap().file_name().to_string_lossy());
        let write =
            |format| crate::common::pipe(&["convert", "-", "--to", format], &original).stdout;
        let facts = |text: &[u8]| {
            let valid = verdicts(&[], text).into_iter().filter(|verdict| verdict["valid"] == true);
            let fields = ["plies", "position", "claimed", "tags"];
            valid.map(|verdict| fields.map(|field| verdict[field].clone())).collect::<Vec<_>>()
        };
        let (expected, pdn) = (facts(&original), write("pdn"));
        assert!(expected.len() > 40);
        assert_eq!(facts(pdn.as_bytes()), expected);
        for format in ["pdn", "transcript", "json"] {
            assert_eq!(convert(&["--to", "pdn"], write(format)), pdn, "{format}");
        }
    }
}
