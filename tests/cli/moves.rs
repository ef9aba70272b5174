//! `moves`, `new`, `generate` and `explain`.

use serde_json::json;

use crate::common::{Scratch, codes, pipe, run, verdict, verdicts};

#[test]
fn moves_are_listed_in_the_skeletons_order() {
    let listed = pipe(&["moves", "-", "--format", "json"], "start: a1 1 2, a2 2 3, b1 7 0").json();
    assert_eq!(listed, json!({"moves": ["a1 2 1", "a1 3 4", "a2 3 2", "a2 3 4"]}));
    assert_eq!(pipe(&["moves", "-"], "a9 5 0").code, 1);
}

fn english_perft(depth: &str) -> serde_json::Value {
    run(&["moves", "--rules", "english", "--perft", depth, "--format", "json"]).json()["perft"]
        .clone()
}

const PUBLISHED: [u64; 10] = [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564];

#[test]
fn english_perft_is_the_published_one_to_depth_ten() {
    assert_eq!(english_perft("10"), json!(PUBLISHED));
}

#[test]
fn new_writes_sound_positions_and_replaces_none_that_was_edited() {
    let random = |seed: u32| run(&["new", "--random", "--seed", &seed.to_string()]).ok();
    assert!(random(1) == random(1) && random(1) != random(2));
    for seed in 0..10 {
        let verdict = verdict(&[], random(seed));
        assert_eq!((codes(&verdict), &verdict["next"]), (vec![], &json!("a")));
    }
    let folder = Scratch::new();
    folder.run(&["new", "--start", "a1 0 1, B2 3 4, next b", "-o", "mine.txt"]).ok();
    folder.write("mine.txt", folder.read("mine.txt") + "\n");
    assert_eq!(folder.run(&["new", "-o", "mine.txt"]).code, 2);
    assert_eq!(
        verdict(&[], folder.read("mine.txt"))["position"],
        "a1 0 1, B2 3 4, moves 0 0, dames 0 1, next b"
    );
}

#[test]
fn generated_games_are_valid_and_the_same_on_any_threads() {
    let generate = |jobs| {
        run(&[
            "generate",
            "--games",
            "200",
            "--seed",
            "7",
            "--rules",
            "exam,first=any",
            "--players",
            "promote,random",
            "--jobs",
            jobs,
        ])
        .ok()
    };
    let games = generate("1");
    assert_eq!(games, generate("4"));
    let all = verdicts(&["--strict"], &games);
    assert!(
        all.len() == 200
            && all.iter().all(|verdict| verdict["valid"] == true && verdict["next"].is_null())
    );
    assert!((60..140).contains(&games.matches("next b").count()));
    assert_eq!(
        verdict(&[], run(&["generate", "--rules", "dame=both", "--max-plies", "5"]).ok())["plies"],
        5
    );
}

#[test]
fn a_seed_keeps_its_games() {
    let game = run(&["generate", "--seed", "1", "--max-plies", "4"]).ok();
    assert_eq!(
        game,
        "game: dame\nrules: aqa\nresult: unfinished\na9 3 2\nb8 4 5\na12 3 6\nb4 6 7\n\n"
    );
}

#[test]
fn explain_takes_codes_numbers_and_games() {
    assert!(run(&["explain"]).ok().contains("save-truncated"));
    assert!(run(&["explain", "1"]).ok().contains("piece-cannot-move"));
    assert!(run(&["explain", "Wrong-Side"]).ok().contains("error[wrong-side]: a10 is a's piece"));
    assert!(run(&["explain", "dame"]).ok().contains("multi-jump=off|double|chain"));
    let slip = run(&["explain", "wrong-sied"]);
    assert!(slip.code == 2 && slip.stderr.contains("`wrong-side`"));
}
