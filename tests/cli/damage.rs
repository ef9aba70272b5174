//! One line of a valid record of each format, damaged in many ways.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::fixture;
use crate::common::Scratch;

/// A valid record, and how many moves a line of it holds.
struct Sample {
    extension: &'static str,
    text: String,
    moves_on: fn(&str) -> usize,
}

fn samples() -> Vec<Sample> {
    let bare = |line: &str| usize::from(!line.contains([':', '#']) && !line.trim().is_empty());
    let row = |line: &str| usize::from(line.starts_with(|c: char| c.is_ascii_digit()));
    let pdn = |line: &str| line.matches(['-', 'x']).count() * usize::from(!line.starts_with('['));
    let none = |_: &str| 0;
    let sample =
        |extension, text: &str, moves_on| Sample { extension, text: text.to_owned(), moves_on };
    let file = |name: &'static str, moves_on| {
        sample(name.rsplit('.').next().unwrap(), &fixture(name), moves_on)
    };
    vec![
        file("dame/transcript.txt", bare),
        file("checkers/opening.txt", bare),
        file("fifteen/transcript.txt", bare),
        file("tictactoe/fork.txt", bare),
        file("gomoku/five.txt", bare),
        sample("txt", "a9 3 0\nb9 4 1\na6 3 4\nb10 4 3\n", bare),
        sample("txt", "11-15\n23-19\n8-11\n22-17\n", bare),
        sample("txt", "h8\ni9\nj10\nh9\ng9\n", bare),
        sample(
            "json",
            "{\n\"game\": \"dame\",\n\"moves\": [\n\"a9 3 0\",\n\"b9 4 1\",\n\"a6 3 4\"\n]\n}\n",
            |line| usize::from(line.matches(' ').count() == 2),
        ),
        file("dame/moves.csv", row),
        sample("csv", "game,ply,move\ngomoku,1,7 7\ngomoku,2,7 8\ngomoku,3,8 8\n", |line| {
            usize::from(line.starts_with("gomoku"))
        }),
        file("dame/position.csv", none),
        file("dame/grid.txt", none),
        file("checkers/ending.txt", none),
        file("fifteen/grid.txt", none),
        sample("txt", "X O .\n. X .\n. . O\n", none),
        file("game3.txt", none),
        file("dame/keys.txt", none),
        file("fifteen/keys.txt", bare),
        file("dame/console.log", none),
        file("fifteen/log.txt", none),
        file("fifteen/older-log.txt", bare),
        sample(
            "pdn",
            "[Event \"Club night\"]\n[Result \"*\"]\n\n1. 11-15 23-19\n2. 8-11 22-17\n3. 4-8 17-13\n",
            pdn,
        ),
        file("tictactoe/boards.txt", none),
        file("gomoku/engines.psq", row),
        sample("sgf", "(;GM[4]FF[4]SZ[15]\n;B[hh]\n;W[ig]\n;B[ii]\n;W[gg]\n)\n", |line| {
            usize::from(line.starts_with(';'))
        }),
    ]
}

/// The text with line `at` damaged in each way, and the fewest moves that it then holds.
fn damaged(
    sample: &Sample,
    at: usize,
    plies: usize,
    random: &mut ChaCha8Rng,
) -> Vec<(String, usize)> {
    let lines: Vec<&str> = sample.text.lines().collect();
    let (line, on_line) = (lines[at], (sample.moves_on)(lines[at]));
    let with = |count: usize, instead: &[&str]| {
        let all = [&lines[..at], instead, &lines[at + count..]];
        all.concat().join("\n") + "\n"
    };
    let mut all = vec![(with(1, &[]), plies - on_line.min(plies)), (with(1, &[line, line]), plies)];
    all.extend((lines.get(at + 1)).map(|next| (with(2, &[next, line]), plies)));
    for _ in 0..3 {
        let place = random.random_range(0..line.len());
        let key = ["q", "l", "7", "0", ",", ""].choose(random).unwrap();
        let end = place + usize::from(key.is_empty() || random.random_bool(0.5));
        let typo = format!("{}{key}{}", &line[..place], &line[end..]);
        // In keystrokes, `0` quits.
        let lost = on_line * usize::from(["", "0"].contains(&typo.as_str()));
        all.push((with(1, &[&typo]), plies - lost.min(plies)));
    }
    for label in ["Turn 2: ", "Player 1: ", "Step 3 ", "#2 ", "Reply: "] {
        // A comment is a label only before a move.
        if on_line > 0 || !label.starts_with('#') {
            all.push((with(1, &[&format!("{label}{line}")]), plies));
        }
    }
    all
}

fn check_damage(seed: u64, most_lines: usize) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let folder = Scratch::new();
    let mut files = Vec::new();
    for sample in samples() {
        let sound = scoresheet::check(sample.text.as_bytes(), &scoresheet::Options::new());
        assert!(sound.iter().all(|verdict| verdict.is_valid()), "{sound:?}");
        let filled = sample.text.lines().enumerate().filter(|(_, line)| !line.is_empty());
        let mut places: Vec<usize> = filled.map(|(at, _)| at).collect();
        // The first and the last line are where titles and remarks are looked for.
        let last = places.len() - 1;
        places.swap(1, last);
        places[2..].shuffle(&mut random);
        for at in places.into_iter().take(most_lines) {
            for (text, plies) in damaged(&sample, at, sound[0].plies(), &mut random) {
                let name = format!("{}.{}", files.len(), sample.extension);
                folder.write(&name, &text);
                files.push((name, text, plies, sound[0].format(), sound[0].game()));
            }
        }
    }
    let report = folder.run(&["check", ".", "--strict", "--format", "json"]).json();
    let mut by_name = std::collections::HashMap::<&str, Vec<&Value>>::new();
    for record in report["records"].as_array().unwrap() {
        let name = &record["path"].as_str().unwrap()[2..];
        by_name.entry(name).or_default().push(record);
    }
    let mut wrong = Vec::new();
    for (name, text, plies, format, game) in &files {
        let top: String = text.chars().take(300).collect();
        let Some(records) = by_name.get(name.as_str()) else {
            wrong.push(format!("skipped: {top:?}"));
            continue;
        };
        let replayed: u64 = records.iter().map(|record| record["plies"].as_u64().unwrap()).sum();
        // A refused answer is part of legal keystrokes and logs, as long as it is reported.
        let has_refusal = |record: &Value| {
            let mut found = record["diagnostics"].as_array().unwrap().iter();
            matches!(*format, Some("keys" | "log")) && found.any(|found| !found["ply"].is_null())
        };
        let is_whole = replayed >= *plies as u64 || has_refusal(records[0]);
        if records.iter().all(|record| record["valid"] == true)
            && !(is_whole && records[0]["game"].as_str() == *game)
        {
            wrong.push(format!("valid, with {replayed} of {plies} moves: {top:?}"));
        }
    }
    assert!(files.len() > 500);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_damaged_record_is_never_skipped_or_valid_in_part() {
    check_damage(14, 6);
}

#[test]
#[ignore = "repeats the test above on every line, with more seeds"]
fn soak_damage_to_every_line() {
    for seed in 0..10 {
        check_damage(seed, usize::MAX);
    }
}
