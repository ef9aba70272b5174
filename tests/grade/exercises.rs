//! Dame's exercises: several in one program, each marked by itself and in parts.

use std::collections::{BTreeMap, BTreeSet};

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::{Value, json};

use super::harness::{
    Desk, Patches, RIGHT_PROGRAM, assert_fails, assert_full_marks, assert_no_mark, failures,
};
use super::patches::{exercise_of, fill, solutions};
use super::replay::assert_shows_the_fault;

type Random = rand::rngs::ChaCha8Rng;

/// The exercises in which a program lost marks, with how many it lost and how many it kept.
type Losses = BTreeMap<String, (u64, u64)>;

/// Grades each program under `all`, and asserts that its losses are `as_due` for its patches.
fn assert_losses(
    patches: &Patches,
    programs: &[Vec<&str>],
    as_due: impl Fn(&[&str], &Losses) -> bool,
) {
    let desk = Desk::new();
    for (number, names) in programs.iter().enumerate() {
        desk.write(&format!("class/{number}.py"), patches.combine(names).unwrap());
    }
    let graded = desk.grade("all --class class");
    let mut wrong = Vec::new();
    for (number, names) in programs.iter().enumerate() {
        let submission = &graded[&number.to_string()];
        let flaw = match losses(patches, names, submission) {
            Ok(lost) if as_due(names, &lost) => continue,
            Ok(lost) => format!("it lost {lost:?}"),
            Err(exercise) => exercise.to_string(),
        };
        let mut failed = failures(submission);
        failed.retain(|check| !check["message"].to_string().contains("not attempted"));
        wrong.push(format!(
            "{names:?}: {flaw}\n{:#}",
            Value::from_iter(failed.into_iter().cloned())
        ));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The losses of a program with the patches `names`, or else an exercise that is wrongly taken to be
/// attempted, not attempted or unsure.
fn losses<'a>(
    patches: &Patches,
    names: &[&str],
    submission: &'a Value,
) -> Result<Losses, &'a Value> {
    let mut wanted: BTreeSet<&str> =
        names.iter().filter_map(|name| exercise_of(patches, name)).collect();
    wanted.extend(wanted.contains("save-turn").then_some("save"));
    let mut lost = BTreeMap::new();
    for exercise in submission["exercises"].as_array().unwrap() {
        let name = exercise["name"].as_str().unwrap();
        // We cannot follow a board editor, which for all we know may bring in a computer too.
        let may_be_the_editors = names.contains(&"board-editor")
            && (name == "custom-game" || (name == "computer" && !wanted.contains(name)));
        let is_unsure = |patch: &&str| {
            patches.0[*patch].unsure.is_some() && exercise_of(patches, patch) == Some(name)
        };
        // Where the computer's turn is shown too, its number may pass for the true count at ours.
        let shows_true_count = name == "move-counts"
            && names.contains(&"computer")
            && exercise["score"] == exercise["max_score"];
        let is_in_doubt = may_be_the_editors || (names.iter().any(is_unsure) && !shows_true_count);
        if exercise["score"].is_null() != is_in_doubt {
            return Err(exercise);
        }
        if is_in_doubt {
            continue;
        }
        let [score, most] = ["score", "max_score"].map(|key| exercise[key].as_u64().unwrap());
        if exercise["attempted"] != wanted.contains(name) || (score > 0) != wanted.contains(name) {
            return Err(exercise);
        }
        if score > 0 && score < most {
            lost.insert(name.to_owned(), (most - score, score));
        }
    }
    Ok(lost)
}

/// Every solution is in at least one of the programs.
fn right_solutions_get_full_marks_together(seed: u64) {
    let (patches, random) = (Patches::read("solutions"), &mut Random::seed_from_u64(seed));
    let (mut left, mut programs) = (solutions(&patches), vec![Vec::new()]);
    while !left.is_empty() {
        let mut others = solutions(&patches);
        left.shuffle(random);
        others.shuffle(random);

        let names = fill(
            &patches,
            Vec::new(),
            &[&left[..], &others].concat(),
            *[4, 6, 8].choose(random).unwrap(),
        );
        left.retain(|name| !names.contains(name));
        programs.push(names);
    }
    assert_losses(&patches, &programs, |_, lost| lost.is_empty());
}

#[test]
#[ignore = "needs Python"]
fn right_solutions_in_one_file_get_full_marks_and_the_rest_are_not_attempted() {
    right_solutions_get_full_marks_together(0);
}

#[test]
#[ignore = "needs Python, and repeats the test above with five more seeds"]
fn soak_right_solutions_go_together_whatever_the_seed() {
    (1..=5).for_each(right_solutions_get_full_marks_together);
}

/// Plants one fault among right solutions: in an exercise, or in the game as issued.
fn one_fault_costs_marks_once(seed: u64, programs: usize) {
    let (patches, random) = (with_basic_faults(), &mut Random::seed_from_u64(seed));
    // These faults are the same as another exercise's solution, or another assignment's.
    let is_plain = |name: &&String| *name != "save-without-the-turn" && !name.starts_with("exam");
    let mut faults: Vec<String> = patches
        .0
        .iter()
        .filter(|(_, patch)| patch.fails.is_some() && patch.unsure.is_none())
        .map(|(name, _)| name)
        .filter(is_plain)
        .cloned()
        .collect();
    faults.shuffle(random);
    faults.truncate(programs);
    let mut basic = [
        "a-always-loses",
        "piece-12-never-moves",
        "a-jump-counts-twice",
        "a-wrong-piece-loses-the-turn",
        "b12-is-never-crowned",
        "the-board-draws-dames-small",
    ];
    basic.shuffle(random);
    faults.extend(basic.iter().take(programs / 2).map(|name| name.to_string()));
    let with_solutions = |fault| {
        let mut others = solutions(&patches);
        others.shuffle(random);
        fill(&patches, vec![fault], &others, 8)
    };
    let programs: Vec<_> = faults.iter().map(String::as_str).map(with_solutions).collect();
    assert_each_pays_once(&patches, &programs);
}

fn with_basic_faults() -> Patches {
    let mut patches = Patches::read("solutions");
    patches.0.extend(Patches::read("faults").0);
    // It goes wrong only where `next-row` should act, which makes it an attempt at that.
    patches.0.get_mut("a-full-home-row-loses-the-dame").unwrap().fails = Some("next-row".into());
    patches
}

/// The first patch of each program is its fault.
fn assert_each_pays_once(patches: &Patches, programs: &[Vec<&str>]) {
    assert_losses(patches, programs, |names, lost| {
        let is_once = match (exercise_of(patches, names[0]), lost.first_key_value()) {
            (Some(exercise), Some((name, _))) => name == exercise,
            (None, Some((_, (marks, _)))) => *marks == 1,
            (_, None) => false,
        };
        is_once && lost.len() == 1
    });
}

#[test]
#[ignore = "needs Python"]
fn a_fault_costs_marks_only_in_its_own_exercise_or_one_mark_in_all() {
    one_fault_costs_marks_once(0, 4);
}

#[test]
#[ignore = "needs Python, and repeats the test above with every fault"]
fn soak_every_fault_costs_marks_once() {
    one_fault_costs_marks_once(1, usize::MAX);
}

fn tangled_faults_cost_marks_once(programs: usize) {
    let lines = include_str!("../submissions/dame/combinations.txt").lines();
    let programs = lines.skip(1).take(programs);
    let programs: Vec<Vec<&str>> = programs.map(|line| line.split(' ').collect()).collect();
    assert_each_pays_once(&with_basic_faults(), &programs);
}

#[test]
#[ignore = "needs Python"]
fn a_fault_that_the_computer_runs_into_costs_marks_once() {
    tangled_faults_cost_marks_once(2);
}

#[test]
#[ignore = "needs Python, and repeats the test above with every combination"]
fn soak_a_fault_that_shows_through_another_exercise_costs_marks_once() {
    tangled_faults_cost_marks_once(usize::MAX);
}

#[test]
#[ignore = "needs Python"]
fn a_double_jump_is_found_though_the_computer_is_the_first_to_be_offered_one() {
    let (desk, patches) = (Desk::new(), Patches::read("solutions"));
    let names = ["capture-and-jump-any", "computer", "double-jump", "dames-go-both-ways"];
    let eager = "max(moves, key=lambda move: (move[3], move[0] == 'B11'))";
    desk.write("ada.py", patches.combine(&names).unwrap().replace("random.choice(moves)", eager));
    let ada = &desk.grade("double-jump,skip ada.py")["ada"];
    assert_eq!(ada["score"], 5, "{ada:#}");
    assert_eq!(ada["exercises"][1]["attempted"], false, "{ada:#}");
}

#[test]
#[ignore = "needs Python"]
fn a_wrong_screen_against_the_computer_names_both_moves() {
    let desk = Desk::new();
    let program = with_basic_faults().combine(&["computer", "a-jump-counts-twice"]);
    let check = "[[check]]\ncomputer = true\nstart = 'a2 2 1, a6 1 0, b9 5 0'\nmoves = ['a6 3 2']";
    desk.write("ada.py", program.unwrap()).write("a.toml", check);
    let says = "after a6 3 2 and the reply b9 4 1, a has made 1 move";
    assert_fails(&desk.grade("a.toml ada.py")["ada"], "failed", says);
}

#[test]
#[ignore = "needs Python"]
fn a_hang_in_the_game_as_issued_costs_one_mark() {
    let (desk, patches) = (Desk::new(), Patches::read("solutions"));
    let names = ["skip-by-word", "capture", "save-by-question", "dames-go-both-ways"];
    let hang = "    if arrives:\n        __import__('threading').Event().wait()\n";
    let program = patches.combine(&names).unwrap();
    desk.write("ada.py", program.replace("    if arrives:\n", hang));
    let ada = &desk.grade("all ada.py")["ada"];
    let exercises = ada["exercises"].as_array().unwrap().iter();
    let (marked, unsure): (Vec<_>, Vec<_>) = exercises.partition(|it| it["score"].is_u64());
    let total: u64 = marked.iter().filter_map(|it| it["score"].as_u64()).sum();
    assert_eq!(total, 5 + 5 + 4 + 5 - 1, "{ada:#}");
    // No new dame is ever seen, so nobody can tell where it would go.
    assert_eq!(Vec::from_iter(unsure.iter().map(|it| &it["name"])), ["next-row"], "{ada:#}");
    assert_eq!(failures(ada)[0]["status"], "timeout");
}

/// Grades the chosen patches, each under its own exercise alone.
fn graded_alone(patches: &Patches, is_chosen: impl Fn(&str) -> bool) -> BTreeMap<String, Value> {
    let (desk, mut exercises) = (Desk::new(), BTreeSet::new());
    for name in patches.0.keys().filter(|name| is_chosen(name)) {
        if let Some(exercise) = exercise_of(patches, name) {
            desk.write(&format!("{exercise}/{name}.py"), patches.program(name));
            exercises.insert(exercise);
        }
    }
    exercises
        .iter()
        .flat_map(|exercise| desk.grade(&format!("{exercise} --class {exercise}")))
        .collect()
}

#[test]
#[ignore = "needs Python"]
fn a_faulty_attempt_fails_one_check_with_a_case_that_shows_it() {
    let patches = Patches::read("solutions");
    for (name, submission) in graded_alone(&patches, |name| {
        patches.0[name].fails.is_some() && patches.0[name].unsure.is_none()
    }) {
        let patch = &patches.0[&name];
        let failed = Vec::from_iter(failures(&submission).iter().map(|check| &check["name"]));
        let due = Vec::from_iter(patch.check.iter().chain(&patch.also));
        assert_eq!(json!(failed), json!(due), "{submission:#}");
        let check = failures(&submission)[0];
        let told = format!("{} {}", check["message"], check["output"]);
        assert!(
            check["name"] == json!(patch.check) && told.contains(&patch.says),
            "{name}: {check:#}"
        );
        if !check["repro"].is_null() {
            let mut candidates = patch.after.iter().chain(patches.0.keys());
            let right = candidates.find(|other| patches.0[*other].solves == patch.fails).unwrap();
            assert_shows_the_fault(check, &patches.program(&name), &patches.program(right));
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn an_attempt_that_only_its_words_make_right_or_wrong_is_unsure() {
    let patches = Patches::read("solutions");
    for (name, submission) in graded_alone(&patches, |name| patches.0[name].unsure.is_some()) {
        assert_no_mark(&submission, patches.0[&name].unsure.as_ref().unwrap());
    }
}

#[test]
#[ignore = "needs Python"]
fn solutions_that_stand_alone_get_full_marks() {
    let patches = Patches::read("solutions");
    let is_chosen =
        |name: &str| patches.0[name].solves.is_some() && !solutions(&patches).contains(&name);
    graded_alone(&patches, is_chosen).values().for_each(assert_full_marks);
}

#[test]
#[ignore = "needs Python, and repeats for each solution what the combinations show"]
fn soak_each_solution_gets_full_marks_by_itself() {
    let patches = Patches::read("solutions");
    graded_alone(&patches, |name| {
        patches.0[name].solves.is_some() && patches.0[name].unsure.is_none()
    })
    .values()
    .for_each(assert_full_marks);
}

#[test]
#[ignore = "needs Python"]
fn only_an_assignment_that_opts_in_allows_other_exercises() {
    let (desk, patches) = (Desk::new(), Patches::read("solutions"));
    desk.write("ada.py", patches.combine(&["skip-by-word", "capture"]).unwrap())
        .write("bo.py", RIGHT_PROGRAM);
    let own = "rules = 'skip=uncounted'\n[[check]]\ngames = 3";
    desk.write("exact.toml", own).write("open.toml", format!("other-exercises = true\n{own}"));
    let exercises = desk.grade("exact.toml,open.toml,skip ada.py")["ada"]["exercises"].clone();
    assert_eq!([0, 1, 2].map(|index| exercises[index]["score"].clone()), [0, 1, 5]);
    let untouched = &desk.grade("exam bo.py")["bo"];
    assert_fails(untouched, "failed", "not attempted");
    assert_eq!(
        untouched["exercises"],
        json!([{"name": "exam", "score": 0, "auto_score": 0, "max_score": 8, "attempted": false,
            "program": "bo.py", "learnt": null, "differences": []}])
    );
}

#[test]
#[ignore = "needs Python"]
fn the_texts_of_the_errors_are_quoted_and_no_missing_file_is_to_be_made() {
    let (desk, patches) = (Desk::new(), Patches::read("solutions"));
    desk.write("ada.py", patches.program("error-text"))
        .write("bo.py", patches.program("error-text-lacks-the-fourth"));
    let graded = desk.grade("error-text ada.py bo.py");
    for text in ["Not a valid piece", "Not a valid move", "Not a number", "File not found"] {
        assert!(graded["ada"]["advice"][0].as_str().unwrap().contains(text));
    }
    assert_fails(&graded["bo"], "crashed", "does not exist");
    assert!(!graded["bo"].to_string().contains("scoresheet new"));
}

#[test]
#[ignore = "needs Python"]
fn a_syntax_error_earns_no_mark_in_any_exercise() {
    let desk = Desk::new();
    desk.write("ada.py", "input(");
    assert_no_mark(&desk.grade("skip,save ada.py")["ada"], "SyntaxError");
}

#[test]
fn a_list_gives_a_column_for_each_exercise() {
    let desk = Desk::new();
    desk.write("a.toml", "[[check]]\nname = 'wins'\nfile = 'a.txt'")
        .write("b.toml", "[[check]]\nname = 'wins'\npoints = 2\nfile = 'b.txt'");
    desk.write("ada/b.txt", "a9 3 0\n").write("ada/notes.md", "");
    let table = desk.run("grade a.toml,b.toml,a.toml ada --format csv").stdout;
    let lines: Vec<&str> = table.lines().collect();
    assert_eq!(
        lines[0],
        "name,score,max_score,a,b,a: wins,b: wins,first_problem,path,program,same_as"
    );
    assert!(lines[1].starts_with("ada,2,3,0,2,0,2,"), "{table}");
    let ada = &desk.grade("a.toml,b.toml ada")["ada"];
    assert_eq!(
        [
            &ada["checks"][1]["exercise"],
            &ada["exercises"][0]["attempted"],
            &ada["exercises"][1]["attempted"]
        ],
        [&json!("b"), &json!(false), &json!(true)]
    );
    for (list, says) in [
        ("skip,fifteen ada", "another game"),
        ("skip,captur ada", "did you mean `capture`"),
        ("all --print", "one assignment"),
    ] {
        let run = desk.run(&format!("grade {list}"));
        assert!(run.code == 2 && run.stderr.contains(says), "{run:?}");
    }
}

#[test]
fn each_built_in_keeps_its_total_and_the_names_of_its_checks() {
    let desk = Desk::new();
    desk.write("nobody/.keep", "");
    let graded = &desk.grade("all nobody")["nobody"];
    let promised = [
        ("skip", 5, "lets either side skip"),
        ("txt-suffix", 3, "loads any other save by either name"),
        ("move-counts", 3, "shows the number of moves each turn"),
        ("error-text", 3, "explains errors 1 to 4"),
        ("capture", 5, "captures"),
        ("save", 4, "saves the position"),
        ("save-turn", 5, "saves the position and the turn"),
        ("forbid-dame", 5, "forbids a dame with no room at home"),
        ("next-row", 5, "finds room for a new dame"),
        ("better-dames", 5, "moves dames in a new way"),
        ("computer", 5, "makes legal moves for b"),
        ("custom-game", 2, "a new save that can be played"),
        ("double-jump", 5, "jumps again"),
        ("random-first", 3, "starts with either side"),
        ("teleport", 5, "teleports"),
    ];
    assert_eq!(graded["exercises"].as_array().unwrap().len(), promised.len());
    for (index, (name, total, check)) in promised.into_iter().enumerate() {
        assert_eq!(
            graded["exercises"][index],
            json!({"name": name, "score": 0, "auto_score": 0, "differences": [], "max_score": total, "attempted": false, "program": null, "learnt": null})
        );
        assert!(
            failures(graded)
                .iter()
                .any(|known| known["exercise"] == name && known["name"] == check)
        );
    }
}
