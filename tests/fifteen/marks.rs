//! The built-in assignments against C programs, each a patch on one right program.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::common::{Run, Scratch, patched, project, run};

const RIGHT_PROGRAM: &str = include_str!("../submissions/fifteen/fifteen.c");
const HACKER: &str = "fifteen-hacker";

type Edits = Vec<(String, String)>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Patch {
    edits: Edits,
    style: Edits,
    files: BTreeMap<String, String>,
    sizes: Option<Vec<u64>>,
    fails: Vec<String>,
    status: Option<String>,
    says: String,
    keys: usize,
}

pub fn right_program(assignment: &str) -> String {
    if assignment != HACKER {
        return RIGHT_PROGRAM.to_owned();
    }
    let shuffle = include_str!("../submissions/fifteen/shuffle.c");
    let program = RIGHT_PROGRAM.replace("    deal();", "    deal();\n    shuffle();");
    program.replace("int main", &format!("{shuffle}int main"))
}

/// The programs in `patches` that are one file and need no board above 4x4, each with whether it is right.
pub fn small_programs(patches: &str) -> Vec<(String, String, bool)> {
    let mut patches: BTreeMap<String, Patch> = toml::from_str(patches).unwrap();
    patches.retain(|_, it| it.files.is_empty() && it.sizes.iter().flatten().all(|size| *size <= 4));
    let programs = patches.into_iter().map(|(name, patch)| {
        (name, patched(&patched(RIGHT_PROGRAM, &patch.style), &patch.edits), patch.fails.is_empty())
    });
    programs.collect()
}

/// The assignment `fifteen` on those of its boards that are among `sizes`.
pub fn small_assignment(sizes: &[u64]) -> String {
    narrowed(&toml::from_str(&run(&["grade", "fifteen", "--print"]).ok()).unwrap(), sizes)
}

fn grade(assignment: &str, scratch: &Scratch) -> Run {
    scratch.run(&["grade", assignment, "--class", "class", "--format", "json"])
}

/// `assignment` with only those of its boards that are among `sizes`, or else the first of them.
fn narrowed(assignment: &Value, sizes: &[u64]) -> String {
    let mut assignment = assignment.clone();
    for check in assignment["check"].as_array_mut().unwrap() {
        let own = check["sizes"].as_array().cloned();
        let mut kept = sizes.to_vec();
        kept.retain(|size| own.as_ref().is_none_or(|own| own.contains(&(*size).into())));
        if kept.is_empty() {
            kept.push(sizes[0]);
        }
        check["sizes"] = kept.into();
    }
    toml::to_string(&assignment).unwrap()
}

/// Grades each patch, asserts which checks it fails, and replays what the report says of them.
fn assert_marks(assignment: &str, usual_size: u64, patches: &str) {
    let patches: BTreeMap<String, Patch> = toml::from_str(patches).unwrap();
    let styled = |patch: &Patch| patched(&right_program(assignment), &patch.style);
    let sizes = |patch: &Patch| patch.sizes.clone().unwrap_or(vec![usual_size]);
    let printed: Value = toml::from_str(&run(&["grade", assignment, "--print"]).ok()).unwrap();
    let mut classes = BTreeMap::new();
    for (name, patch) in &patches {
        let class = classes.entry(sizes(patch)).or_insert_with(Scratch::new);
        class.write(&format!("class/{name}/fifteen.c"), patched(&styled(patch), &patch.edits));
        for (file, text) in &patch.files {
            class.write(&format!("class/{name}/{file}"), text);
        }
    }
    let mut submissions = Vec::new();
    for (sizes, class) in &classes {
        let report = match sizes[..] {
            [] => grade(assignment, class),
            _ => grade("own.toml", class.write("own.toml", narrowed(&printed, sizes))),
        };
        submissions.extend(report.json()["submissions"].as_array().unwrap().clone());
    }
    assert_eq!(submissions.len(), patches.len());

    let (mut right_ones, mut wrongly_marked) = (BTreeMap::new(), Vec::new());
    for graded in submissions {
        let name = graded["name"].as_str().unwrap();
        let patch = &patches[name];
        assert!(graded["score"].is_number() && graded["max_score"] == 10.0, "{graded:#}");
        let checks = graded["checks"].as_array().unwrap().iter().enumerate();
        let (covered, failed): (Vec<_>, Vec<_>) = checks
            .filter(|(_, check)| check["status"] != "passed")
            .map(|(index, check)| (printed["check"][index]["covers"][0].as_str().unwrap(), check))
            .unzip();
        let is_as_expected = |check: &&Value| {
            check["status"] == patch.status.as_deref().unwrap_or("failed")
                && check["message"].as_str().unwrap().contains(&patch.says)
                && check["repro"]["keys"].as_array().unwrap().len() <= patch.keys
        };
        if covered != patch.fails || !failed.iter().all(is_as_expected) {
            let messages: Vec<_> = failed
                .iter()
                .map(|check| (&check["message"], check["repro"]["keys"].as_array().map(Vec::len)))
                .collect();
            wrongly_marked.push(format!("{name} fails {covered:?}: {messages:?}"));
        } else if !failed.is_empty() {
            let faulty = Desk::with(&patched(&styled(patch), &patch.edits));
            let right =
                right_ones.entry(&patch.style).or_insert_with(|| Desk::with(&styled(patch)));
            for check in failed {
                let is_shown = faulty.shows(check, right, assignment == HACKER);
                assert!(is_shown, "{name} does not show {check:#}");
            }
        }
    }
    assert!(wrongly_marked.is_empty(), "{}", wrongly_marked.join("\n"));
}

/// A program built outside the grader, as a student who follows a reproduction would.
struct Desk(Scratch);

impl Desk {
    fn with(program: &str) -> Self {
        let scratch = Scratch::new();
        scratch.write("fifteen.c", program);
        let support = project("src/grade/games/fifteen");
        let clock = project("src/grade/dialogue/clock.c");
        let flags = ["-w", "-ftrivial-auto-var-init=pattern", "-o", "fifteen", "-I"];
        Run::of(scratch.program("cc", &flags).args([&support, &clock, "fifteen.c"]), "").ok();
        Self(scratch)
    }

    /// What it prints for the keys of `repro`, after which it is told to quit.
    fn play(&self, repro: &Value, start: Option<&str>) -> std::process::Output {
        let keys = repro["keys"].as_array().unwrap().iter();
        let keys: String = keys.flat_map(|key| [key.as_str().unwrap(), "\n"]).collect();
        self.0.write("keys", keys + "0\n");
        let size = repro["rules"].as_str().unwrap().trim_start_matches("size=");
        let mut command = self.0.program(self.0.path("fifteen").to_str().unwrap(), &[size]);
        command.envs(start.map(|start| ("START", start.replace('/', " ").replace('_', "0"))));
        command.stdin(std::fs::File::open(self.0.path("keys")).unwrap());
        command.output().unwrap()
    }

    /// Whether the reproduction of `check` ends as the report says, and not as it does for `right`.
    fn shows(&self, check: &Value, right: &Self, is_random: bool) -> bool {
        let repro = &check["repro"];
        let start = repro["start"].as_str().unwrap();
        if repro["setup"].as_str().unwrap().contains("several times") {
            let is_unsolvable = |board: &str| {
                run(&["solve", "--game", "fifteen", "--start", board])
                    .stderr
                    .contains("cannot be solved")
            };
            let is_as_bad =
                |board: &str| board == start || is_unsolvable(board) && is_unsolvable(start);
            return (0..20).any(|second| is_as_bad(&self.start_at(second, repro)))
                && !is_as_bad(&right.start_at(0, repro));
        }
        let [shown, proper] =
            [self, right].map(|desk| desk.play(repro, is_random.then_some(start)));
        if check["status"] == "crashed" {
            return !shown.status.success() && proper.status.success();
        }
        let [shown, proper] = [shown, proper].map(|run| lines(&run.stdout));
        let evidence = lines(check["output"].as_str().unwrap_or_default().as_bytes());
        shown.ends_with(&evidence) && shown != proper
    }

    fn start_at(&self, second: u64, repro: &Value) -> String {
        self.0.write("scoresheet-clock", (second * 1_000_000).to_string());
        let screen = lines(&self.play(repro, None).stdout);
        let rows = screen.lines().filter(|line| line.starts_with(' '));
        let rows = rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
        rows.collect::<Vec<_>>().join("/").replace('_', "0")
    }
}

/// The lines that have something on them, as a report quotes them.
fn lines(output: &[u8]) -> String {
    let text =
        String::from_utf8_lossy(output).replace("\x1b[2J\x1b[0;0H", "\n").replace(": ", ":\n");
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
#[ignore = "needs a C compiler"]
fn right_programs_get_full_marks() {
    assert_marks("fifteen", 4, include_str!("../submissions/fifteen/variations.toml"));
}

#[test]
#[ignore = "needs a C compiler"]
fn each_fault_fails_its_own_check_and_its_reproduction_shows_it() {
    assert_marks("fifteen", 3, include_str!("../submissions/fifteen/faults.toml"));
}

#[test]
#[ignore = "needs a C compiler"]
fn a_random_start_is_judged_and_played_from() {
    assert_marks(HACKER, 3, include_str!("../submissions/fifteen/hacker.toml"));
}

#[test]
#[ignore = "needs a C compiler"]
fn a_program_that_we_cannot_drive_gets_no_mark() {
    let letters = "int typed = get_char() == 's' ? grid[gap_row - 1][gap_column] : -1;";
    let password = "while (get_int(\"Password: \") != 1234);";
    for (old, new, reason) in [
        ("int typed = get_int();", letters, "`s` slides a tile"),
        ("usleep(2000000);", password, "asks `Password:`"),
    ] {
        let scratch = Scratch::new();
        scratch.write("class/own/fifteen.c", RIGHT_PROGRAM.replace(old, new));
        let run = grade("fifteen", &scratch);
        assert!(run.json()["submissions"][0]["score"].is_null(), "{run:?}");
        assert!(run.code == 2 && run.stdout.contains(reason), "{run:?}");
    }
}

/// The checks of `program` on 3x3, by what they cover.
fn checks_on_3x3(program: &str) -> BTreeMap<&'static str, Value> {
    let scratch = Scratch::new();
    scratch.write("class/own/fifteen.c", program).write("own.toml", small_assignment(&[3]));
    let checks = grade("own.toml", &scratch).json()["submissions"][0]["checks"].take();
    let covered = ["start", "slide", "refusal", "win", "play-on", "drawing"];
    covered.into_iter().zip(checks.as_array().unwrap().clone()).collect()
}

#[test]
#[ignore = "needs a C compiler"]
fn a_fault_that_our_build_hides_is_found_in_a_plain_one() {
    // The second search finds nothing, and returns what the first has left on the stack.
    let search = "static int place_of(int tile) {
        int place;
        for (int cell = 0; cell < side * side; cell++)
            if (grid[cell / side][cell % side] == tile) place = cell;
        return place;
    }
    static bool slide(int tile) {
        place_of(grid[gap_row][gap_column > 0 ? gap_column - 1 : 1]);
        int place = place_of(tile);";
    let edits = [
        ("static bool slide(int tile)\n{", search),
        ("int row = -9, column = -9;", "int row = place / side, column = place % side;"),
    ];
    let checks = checks_on_3x3(&patched(RIGHT_PROGRAM, &edits));
    for (covered, check) in &checks {
        assert_eq!(check["status"] == "passed", *covered != "refusal", "{check:#}");
    }
    assert!(checks["refusal"]["message"].to_string().contains("in a plain build"));
}

#[test]
#[ignore = "needs a C compiler"]
fn a_question_that_we_cannot_answer_leaves_only_its_own_check_unsure() {
    let riddle = r#"while (get_int("Six sevens? ") != 42);"#;
    let checks =
        checks_on_3x3(&patched(RIGHT_PROGRAM, &[(r#"printf("\nIllegal move.\n");"#, riddle)]));
    for (covered, check) in &checks {
        let status = if *covered == "refusal" { "unsure" } else { "passed" };
        assert_eq!(check["status"], status, "{check:#}");
    }
    assert!(checks["refusal"]["message"].to_string().contains("`Six sevens?`"));
}

#[test]
#[ignore = "needs a C compiler"]
fn tiles_that_are_lost_at_every_move_are_not_put_down_to_the_edge() {
    let program = patched(RIGHT_PROGRAM, &[("    grid[row][column] = EMPTY;\n", "")]);
    let message = checks_on_3x3(&program)["slide"]["message"].to_string();
    assert!(message.contains("is there twice") && !message.contains("array"), "{message}");
}

#[test]
#[ignore = "needs a C compiler"]
fn warnings_and_a_start_that_never_changes_are_advice() {
    let scratch = Scratch::new();
    let program = right_program(HACKER).replace("srand(time(NULL));", "if (0) printf(\"%ld\");");
    scratch.write("class/own/fifteen.c", program);
    scratch.write(
        "own.toml",
        "game = 'fifteen'\nstart = 'random'\n[[check]]\nstarts = 3\nsizes = [3]",
    );
    let run = grade("own.toml", &scratch);
    let advice = run.json()["submissions"][0]["advice"].to_string();
    assert!(
        run.code == 0 && advice.contains("warning: format") && advice.contains("the same board"),
        "{run:?}"
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn a_check_without_covers_answers_for_all_of_its_own_games() {
    let scratch = Scratch::new();
    scratch.write("class/own/fifteen.c", RIGHT_PROGRAM.replace("side % 2 == 0", "false"));
    let checks = "[[check]]\ngames = 1\nsizes = [3]\n[[check]]\ngames = 1\nsizes = [4]";
    scratch.write("own.toml", format!("game = 'fifteen'\n{checks}"));
    let report = grade("own.toml", &scratch).json();
    let status = |index: usize| &report["submissions"][0]["checks"][index]["status"];
    assert!(status(0) == "passed" && status(1) == "failed", "{report:#}");
}
