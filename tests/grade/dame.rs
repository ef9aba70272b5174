//! What Dame's grader catches, and what it lets pass.

use std::sync::atomic::{AtomicBool, Ordering};

use super::harness::{
    Desk, Patches, RIGHT_PROGRAM, assert_fails, assert_full_marks, binary, failures,
};
use super::replay::assert_shows_the_fault;

#[test]
fn every_patch_applies() {
    for file in ["faults", "variations", "solutions", "misbehaviour"] {
        let patches = Patches::read(file);
        patches.0.keys().for_each(|name| assert_ne!(patches.program(name), RIGHT_PROGRAM));
    }
}

#[test]
fn our_own_play_gets_full_marks_under_each_rule_and_fails_under_another() {
    let desk = Desk::new();
    desk.write("us/notes.txt", "");
    let write = |asked: &str, played: &str| {
        let run = serde_json::json!([binary(), "play", "--rules", played]);
        desk.write(
            "play.toml",
            format!("rules = '{asked}'\nrun = {run}\n[[check]]\ngames = 6\nmistakes = true"),
        );
    };
    for rules in [
        "aqa",
        "exam",
        "english",
        "skip,teleport,dame=leap",
        "multi-jump=double,home-full=forbid",
        "dame=queen,home-full=next-row,first=any",
    ] {
        write(rules, rules);
        assert_full_marks(&desk.grade("play.toml us")["us"]);
    }
    write("aqa", "jump=any,crown=stay");
    assert_fails(&desk.grade("play.toml us")["us"], "failed", "`jump=any,crown=stay`");
}

#[test]
#[cfg(unix)]
fn a_script_that_runs_play_gets_full_marks_in_aqa() {
    let desk = Desk::new();
    desk.write("us.sh", format!("#!/bin/sh\nexec '{}' play\n", binary()));
    assert_full_marks(&desk.grade("aqa us.sh")["us"]);
}

#[test]
#[ignore = "needs Python"]
fn each_planted_fault_fails_one_check_with_a_short_case_that_shows_it() {
    let (desk, faults) = (Desk::new(), Patches::read("faults"));
    desk.write_class(&faults);
    let graded = desk.grade("aqa --class class");
    assert!(graded.len() >= 15 && graded.len() == faults.0.len());
    for (name, submission) in graded {
        let [check] = failures(&submission)[..] else {
            panic!("{submission:#}");
        };
        let owner = faults.0[&name].check.as_deref().unwrap_or("plays by the rules");
        let moves = check["repro"]["moves"].as_array().unwrap();
        assert!(check["name"] == owner && moves.len() <= 2, "{name}: {check:#}");
        assert_shows_the_fault(check, &faults.program(&name), RIGHT_PROGRAM);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_known_fault_does_not_hide_the_others() {
    let (desk, faults) = (Desk::new(), Patches::read("faults"));
    let three = ["no-jumps", "a-always-loses", "a-wrong-piece-loses-the-turn"];
    desk.write("ada.py", faults.combine(&three).unwrap());
    let graded = desk.grade("aqa ada.py");
    let failed: Vec<_> = failures(&graded["ada"]).iter().map(|check| &check["name"]).collect();
    assert_eq!(failed, ["ends the game", "plays by the rules", "refuses mistakes"]);
}

#[test]
#[ignore = "needs Python, and repeats the test above with three more seeds"]
fn soak_rare_faults_are_caught_whatever_the_seed() {
    let desk = Desk::new();
    desk.write_class(&Patches::read("faults"));
    for seed in 2..5 {
        for (name, submission) in desk.grade(&format!("aqa --class class --seed {seed}")) {
            assert!(!failures(&submission).is_empty(), "{name} was not caught with seed {seed}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn harmless_variations_get_full_marks() {
    let desk = Desk::new();
    desk.write_class(&Patches::read("variations"));
    let graded = desk.grade("aqa --class class");
    assert!(graded.len() >= 8);
    graded.values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs Python, and repeats the test above with twenty seeds while every core is busy"]
fn soak_harmless_variations_pass_twenty_times_on_a_busy_machine() {
    let desk = Desk::new();
    desk.write(
        "short.toml",
        "[[check]]\ngames = 3\nmistakes = true\n[[check]]\nstart = 'game4'\nmoves = []",
    );
    desk.write_class(&Patches::read("variations"));
    let is_done = AtomicBool::new(false);
    let runs = std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let runs: Vec<_> = (0..20)
            .map(|seed| {
                desk.command(&format!("grade short.toml --class class --seed {seed}")).output()
            })
            .collect();
        is_done.store(true, Ordering::Relaxed);
        runs
    });
    for run in runs.into_iter().map(Result::unwrap) {
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_follows_other_rules_is_told_which() {
    let (desk, attempts) = (Desk::new(), Patches::read("solutions"));
    for (name, rules) in [
        ("capture", "`jump=opponent,capture`"),
        ("exam", "`exam`"),
        ("next-row", "`home-full=next-row`"),
    ] {
        desk.write("ada.py", attempts.program(name));
        assert_fails(&desk.grade("aqa ada.py")["ada"], "failed", rules);
    }
    desk.write("ada.py", Patches::read("faults").program("piece-12-never-moves"));
    assert!(!desk.grade("aqa ada.py")["ada"].to_string().contains("follows"));
    desk.write("ada.py", attempts.program("jump-opponent"));
    assert_full_marks(&desk.grade("aqa --rules jump=opponent ada.py")["ada"]);
}

#[test]
#[ignore = "needs Python"]
fn the_assignment_answers_and_names_questions_of_its_own() {
    let desk = Desk::new();
    let program = Patches::read("solutions")
        .program("double-jump")
        .replace("'Jump again? (Y/N) ') != 'Y'", "'Encore? ')[::-1] != 'iuo'");
    desk.write(
        "ada.py",
        program.replace(
            "    side = load()",
            "    if input('Password: ')[::-1] != 'nepo':\n        return\n    side = load()",
        ),
    );
    let checks = "rules = 'multi-jump=double'\n[[check]]\ngames = 4\n[[check]]\nkeys = ['a13', 'a9', '3', '0']\nexpect = 'Error +1'\n";
    desk.write("bare.toml", checks);
    let run = desk.run("grade bare.toml ada.py --format json");
    assert!(run.code == 2 && run.stderr.contains("| Password:"), "{run:?}");
    assert!(run.json()["submissions"][0]["score"].is_null());
    let own = "[answers]\n'^Password' = 'open'\n[prompts]\njump-again = { pattern = 'Encore', yes = 'oui', no = 'non' }";
    desk.write("full.toml", format!("{checks}{own}"));
    assert_full_marks(&desk.grade("full.toml ada.py")["ada"]);
    desk.write("full.toml", format!("{checks}{own}").replace("Error +1", "Error +2"));
    assert_fails(&desk.grade("full.toml ada.py")["ada"], "failed", "Error +2");
}

#[test]
fn a_custom_game_must_load_be_playable_and_be_new() {
    let desk = Desk::new();
    let save = |start: &str| desk.run(&format!("new --start '{start}' --to aqa")).stdout;
    let good = save("a1 2 1, b7 5 4");
    desk.write("class/good/mine.txt", &good).write("class/good/game1.txt", save("game1"));
    desk.write("class/official.txt", save("game2").replace("\r\n", "\n"))
        .write("class/stuck.txt", save("A1 7 0, b1 5 4"));
    desk.write("class/commas.txt", good.replace("\r\n", ","))
        .write("class/short.txt", &good[..60])
        .write("class/none/.keep", "");
    let graded = desk.grade("custom-game --class class");
    assert_full_marks(&graded["good"]);
    assert_fails(&graded["official"], "failed", "game2.txt");
    assert_fails(&graded["stuck"], "failed", "cannot move");
    assert_fails(&graded["commas"], "failed", "skeleton");
    let scores = ["official", "stuck", "commas"].map(|name| &graded[name]["score"]);
    assert_eq!(scores, [0, 1, 1]);
    assert_fails(&graded["short"], "failed", "78");
    assert_fails(&graded["none"], "missing", "no saved game");
}
