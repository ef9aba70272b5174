//! Dame programs whose prompts, keys, messages and drawing are changed at random. Their marks must not be.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::harness::{Desk, Patches};
use super::patches::exercise_of;

type Random = rand::rngs::ChaCha8Rng;

/// Each of the test programs' texts, with other ways to say it. `~` stands for a word of nonsense.
const WORDINGS: &[(&str, &[&str])] = &[
    ("Enter the filename: ", &["Dateiname: ", "~ ~> ", "Which one? "]),
    ("Which piece do you want to move? ", &["Welcher Stein? ", "~ ~ ~? ", "Your go: "]),
    ("Which row do you want to move to? ", &["Zeile: ", "~ ~: ", "How far down? "]),
    ("Which column do you want to move to? ", &["Spalte: ", "~ ~ (0-7) ", "How far across? "]),
    ("Call it what? ", &["~ ~: ", "Nom ? "]),
    ("\"Error \"", &["\"Fehler\"", "\"~\""]),
    ("Next Player: ", &["Am Zug:", "~ ~"]),
    (" can move to ", &[" --> ", " ~ ", ": "]),
    (" can jump to ", &[" ==> ", " ~ ~ ", " x "]),
    ("There are ", &["~", "Es gibt"]),
    ("Game ended", &["~ ~", "Fin"]),
    ("jumped over ", &["~", "saute"]),
];

/// Questions of yes or no: the question, its test for yes, and that test with `@` for the key.
const CHOICES: &[(&str, &str, &str)] = &[
    ("\"Do you want to load a saved game? (Y/N): \"", " in (\"Y\", \"y\")", " == '@'"),
    ("'Would you like to miss this go? (yes/no) '", " == 'yes'", " == '@'"),
    ("'Save the game? (Y/N): '", " == 'Y'", " == '@'"),
    ("'Jump again? (Y/N) '", " != 'Y'", " != '@'"),
    ("'You are stuck. Teleport a dame? (y/n) '", " == 'y'", " == '@'"),
    ("'How many players, 1 or 2? '", " == '1'", " == '@'"),
];

/// The bodies of other `show_board`s, in which `cell` gives the name on a square.
const DRAWINGS: &[&str] = &[
    "for row in range(8):\n        print('├' + '────┼' * 8)\n        print('│' + ''.join(f'{cell(row, column):^4}│' for column in range(8)), row)",
    "print('  ', *range(8), sep='   ')\n    for row in range(8):\n        print(row, *[(cell(row, column) or '.').rjust(3) for column in range(8)])",
    "for row in range(8):\n        print(*[cell(row, column) or '_' for column in range(8)])",
    "for row in reversed(range(8)):\n        print(f'{row}:', ''.join(cell(row, column).ljust(5) for column in range(8)))",
];

/// Renames the pieces in all that is printed, and back again in all that is typed.
const RENAMING: &str = r"
import builtins, re
def rename(text, old, new):
    return re.sub(rf'\b[{old}](?=\d)', lambda found: new[old.index(found[0])], text)
def print(*parts, **options):
    builtins.print(*[part if 'file' in options else rename(str(part), 'aAbB', '@') for part in parts], **options)
def input(question=''):
    return rename(builtins.input(question), '@aAbB', 'aAbBzzzz')
";

/// Takes the row and the column in one answer.
const ONE_ANSWER: &str =
    "row, _, column = input('~ (row@column): ').partition('@')\n        _ = str(";

struct Rewording(Random);

impl Rewording {
    fn program(&mut self, program: &str) -> String {
        let mut program = program.to_owned();
        if self.sometimes() && program.contains("row = input(") {
            let separator = self.one_of(&[",", " ", "/"]);
            let question = self.with_nonsense(&ONE_ANSWER.replace('@', separator));
            program = program.replacen("column = input(", "_ = str(", 1).replacen(
                "row = input(",
                &question,
                1,
            );
        }
        for (text, others) in WORDINGS {
            if self.0.random_bool(0.7) {
                let other = self.one_of(others);
                program = program.replace(text, &self.with_nonsense(other));
            }
        }
        self.change_keys(&mut program);
        self.change_screen(&program)
    }

    fn change_keys(&mut self, program: &mut String) {
        for (question, test, new_test) in CHOICES {
            let key = self.one_of(&["j", "o", "si", "7", "~"]);
            let key = self.with_nonsense(key);
            let asked = self.with_nonsense(&format!("'~ ~ [{key}/x]? '"));
            let new = format!("{asked}){}", new_test.replace('@', &key));
            *program = program.replace(&format!("{question}){test}"), &new);
        }
        // Only the source holds these.
        for word in ["piece == 'skip'", "piece == 'save'"] {
            *program = program.replace(word, &self.with_nonsense("piece == '~'"));
        }
    }

    fn change_screen(&mut self, program: &str) -> String {
        let mut additions = String::new();
        if self.0.random_bool(0.7) {
            let cell = "cell = lambda row, column: occupants().get((row, column), '')";
            additions += &format!("def show_board():\n    {cell}\n    {}\n", self.one_of(DRAWINGS));
        }
        if self.sometimes() {
            additions += "def show_lists():\n    pass\n";
        }
        if self.sometimes() {
            additions += &RENAMING.replace('@', self.one_of(&["rRwW", "xXoO", "pQsT"]));
        }
        if self.sometimes() {
            additions += &self.with_nonsense("input('~ ~? ')\n");
        }
        program.replace("if __name__", &format!("{additions}\nif __name__"))
    }

    fn sometimes(&mut self) -> bool {
        self.0.random_ratio(1, 3)
    }

    fn one_of(&mut self, texts: &[&'static str]) -> &'static str {
        texts.choose(&mut self.0).unwrap()
    }

    fn with_nonsense(&mut self, text: &str) -> String {
        let syllables = ["zor", "blip", "kwa", "nu", "fen", "drul", "ix", "mog", "tul", "vash"];
        let mut text = text.to_owned();
        while text.contains('~') {
            let word: String = (0..3).map(|_| self.one_of(&syllables)).collect();
            text = text.replacen('~', &word, 1);
        }
        text
    }
}

/// Grades so many of the attempts, each reworded, under its own exercise.
fn marks_rest_on_what_is_done(seed: u64, programs: usize) {
    let (desk, patches) = (Desk::new(), Patches::read("solutions"));
    let mut rewording = Rewording(Random::seed_from_u64(seed));
    let mut names =
        Vec::from_iter(patches.0.keys().filter(|name| exercise_of(&patches, name).is_some()));
    names.shuffle(&mut rewording.0);
    names.truncate(programs);
    let mut exercises = BTreeSet::new();
    for name in &names {
        let exercise = exercise_of(&patches, name).unwrap();
        desk.write(&format!("{exercise}/{name}.py"), rewording.program(&patches.program(name)));
        exercises.insert(exercise);
    }
    let (mut unsure, mut wrong) = (Vec::new(), Vec::new());
    for (name, submission) in
        exercises.iter().flat_map(|it| desk.grade(&format!("{it} --class {it}")))
    {
        let has_full_marks = submission["score"] == submission["max_score"];
        if submission["score"].is_null() {
            unsure.push(format!("{name}: {}", submission["error"].as_str().unwrap()));
        } else if has_full_marks != patches.0[&name].solves.is_some() {
            wrong.push(format!(
                "{name}: {:#}",
                super::harness::failures(&submission).first().unwrap_or(&&submission["score"])
            ));
        }
    }
    eprintln!("{} of {} are unsure:\n{}", unsure.len(), names.len(), unsure.join("\n"));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(10 * unsure.len() <= names.len());
}

#[test]
#[ignore = "needs Python"]
fn rewording_a_program_changes_no_mark_and_leaves_nine_in_ten_marked() {
    marks_rest_on_what_is_done(0, 30);
}

#[test]
#[ignore = "needs Python, and repeats the test above with every attempt"]
fn soak_rewording_any_attempt_changes_no_mark() {
    marks_rest_on_what_is_done(1, usize::MAX);
}
