//! Assignments of a teacher's own, against our own game.
#![cfg(unix)]

use crate::common::Scratch;

fn with_our_own_game(assignment: &str) -> crate::common::Run {
    let scratch = Scratch::new();
    scratch.write(
        "play.sh",
        format!(
            "#!/bin/sh\nexec '{}' play --game fifteen --rules size=$1\n",
            crate::common::binary()
        ),
    );
    scratch.write("own.toml", format!("name = 'own'\ngame = 'fifteen'\n{assignment}"));
    scratch.run(&["grade", "own.toml", "play.sh", "--format", "json"])
}

#[test]
fn our_own_game_passes_every_kind_of_check() {
    let checks = [
        "moves = [3, '6']",
        "keys = [4, 99, 3]\nexpect = 'Illegal'",
        "start = '1 2 3/4 5 6/7 0 8'\nmoves = [8]\nexpect = 'ftw'",
        "games = 1\nmistakes = true",
        "ending = 'solved'",
        "ending = 'nearly-solved'",
        "moves = [3]\nexpect = 'Illegal'",
    ];
    let checks = checks
        .iter()
        .enumerate()
        .map(|(number, keys)| format!("[[check]]\nname = '{number}'\n{keys}\n"));
    let report =
        with_our_own_game(&format!("rules = 'size=3'\n{}", checks.collect::<String>())).json();
    let checks = report["submissions"][0]["checks"].as_array().unwrap();
    let failure = checks.iter().find(|check| check["status"] != "passed");
    assert_eq!(failure.unwrap()["name"], "6", "{report:#}");
}

#[test]
fn an_impossible_check_is_refused_at_its_line() {
    for (keys, reason) in [
        ("moves = [3]", "on the 4x4 board, tile 3 cannot move"),
        ("keys = [0]", "`0` is no move"),
        ("sizes = [10]", "from 3 to 9"),
        ("start = '1 2 3/4 5 6/8 7 0'", "cannot be solved"),
        ("games = 1\nending = 'solved'", "only one of"),
        ("mistakes = true", "needs `games`"),
        ("covers = ['wins']", "unknown variant `wins`"),
        ("starts = 2", "needs `start = \"random\"`"),
        ("endings = 'solved'", "did you mean `ending`"),
    ] {
        let run = with_our_own_game(&format!("[[check]]\nname = 'first'\n{keys}\n"));
        assert!(
            run.code == 2 && run.stderr.contains(reason) && run.stderr.contains(":5"),
            "{run:?}"
        );
    }
}

#[test]
fn fixed_moves_are_refused_with_a_random_start() {
    let run = with_our_own_game("start = 'random'\n[[check]]\nkeys = [3]\n");
    assert!(run.code == 2 && run.stderr.contains("from a random start"), "{run:?}");
}
