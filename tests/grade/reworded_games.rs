//! Our own programs for tic-tac-toe and Fifteen, reworded at random. Words must not decide a mark.

use std::collections::HashMap;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use regex::{Captures, Regex};

use super::harness::Desk;
use crate::fifteen::marks::{small_assignment, small_programs};
use crate::in_a_row::grading::marked_programs;

/// A program's name, its source, and whether it is right.
type Program = (String, String, bool);

/// Reads a line for a question that we add, whatever the program reads its own with.
const ASK: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int answers(const char *question, const char *key)
{
    char line[80];
    fputs(question, stdout);
    if (!fgets(line, sizeof line, stdin))
        exit(0);
    line[strcspn(line, "\r\n")] = 0;
    return strcmp(line, key) == 0;
}
"#;

/// Makes up the words of one program.
struct Rewording {
    random: ChaCha8Rng,
    /// Of every four words, how many become nonsense.
    nonsense: u32,
    words: HashMap<String, String>,
}

impl Rewording {
    fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        Self { nonsense: random.random_range(2..=4), random, words: HashMap::new() }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len() as u32) as usize].clone()
    }

    fn new_word(&mut self) -> String {
        let syllables = self.pick(&[2, 3]);
        let letters = (0..syllables).flat_map(|_| [self.pick(b"bdfgjklmprvz"), self.pick(b"aeiu")]);
        letters.map(char::from).collect()
    }

    /// What `word` becomes, which is the same wherever it stands.
    fn word_for(&mut self, word: &str) -> String {
        if !self.words.contains_key(word) {
            let is_changed = self.random.random_range(0..4) < self.nonsense;
            let new = if is_changed { self.new_word() } else { word.to_owned() };
            self.words.insert(word.to_owned(), new);
        }
        self.words[word].clone()
    }

    /// `source` with other words in each prompt and message.
    fn messages(&mut self, source: &str) -> String {
        let said = Regex::new(r#"\b((?:printf|puts|ask|get_int|get_string)\(")((?:\\.|[^"\\])*)"#)
            .unwrap();
        let parts = Regex::new(r"\\033\[[\d;]*\w|\\.|%[-.*\d]*\w|(\p{L}{2,})").unwrap();
        let reworded = said.replace_all(source, |call: &Captures<'_>| {
            let text = parts.replace_all(&call[2], |part: &Captures<'_>| match part.get(1) {
                Some(word) => self.word_for(word.as_str()),
                None => part[0].to_owned(),
            });
            format!("{}{text}", &call[1])
        });
        reworded.into_owned()
    }

    /// `source` with a question of its own in front of `before`, in one of the ways that students ask.
    fn with_a_question(&mut self, source: &str, before: &str) -> String {
        let [topic, play, leave] = [(); 3].map(|()| self.new_word());
        let (key, capitals) = (&play[..1], play.to_uppercase());
        let question = self.pick(&[
            String::new(),
            format!(r#"answers("{topic} {play}? ", "");"#),
            format!(r#"while (!answers("{topic} [{key} = {play}]: ", "{key}"));"#),
            format!(r#"while (!answers("{topic} {capitals} {leave}: ", "{capitals}"));"#),
            format!(r#"while (!answers("{topic}? ", "{play}"));"#),
            format!(r#"if (!answers("1) {leave}\n2) {play}\n{topic}: ", "2")) return 0;"#),
        ]);
        assert!(source.contains(before), "{source}");
        let source = source.replacen(before, &format!("{question}\n{before}"), 1);
        source.replacen("\nstatic ", &format!("{ASK}\nstatic "), 1)
    }

    fn tictactoe(&mut self, source: &str) -> String {
        let cell = self.pick(&[r#"" %c ""#, r#""[%c]""#, r#""  %c  ""#, r#""%c ""#]);
        let empty = self.pick(&["' '", "'.'", "'_'", "'1' + cell"]);
        let drawn = format!("{cell}, board[cell] == ' ' ? {empty} : board[cell]");
        let bar = self.pick(&[r#""|" :"#, r#""│" :"#, r#"" : " :"#, r#""║" :"#]);
        let source = source.replace(r#"" %c ", board[cell])"#, &format!("{drawn})"));
        let source = self.messages(&source.replace(r#""|" :"#, bar));
        self.with_a_question(&source, "    srand(time(NULL));")
    }

    fn fifteen(&mut self, source: &str) -> String {
        let (tile, blank) = self.pick(&[
            (r#""%3d""#, r#""  .""#),
            (r#""[%02d]""#, r#""[##]""#),
            (r#""│%3d ""#, r#""│    ""#),
            (r#""%d\t""#, r#""*\t""#),
        ]);
        let mut source = source.to_owned();
        // A fault in the drawing is to stay as it is.
        if source.contains(r#""%3d""#) && source.contains(r#""  _""#) {
            source = source.replace(r#""%3d""#, tile).replace(r#""  _""#, blank);
        }
        let source = self.messages(&source);
        self.with_a_question(&source, "    deal();")
    }
}

/// Grades a rewording of some of `programs` for each seed, right and faulty ones in turn.
fn assert_words_decide_nothing(
    assignment: &str,
    programs: &[Program],
    reword: fn(&mut Rewording, &str) -> String,
    seeds: std::ops::Range<u64>,
) {
    let desk = Desk::new();
    desk.write("a.toml", assignment);
    let (right, faulty): (Vec<_>, Vec<_>) = programs.iter().partition(|(.., is_right)| *is_right);
    let mut class = Vec::new();
    for seed in seeds {
        let mut rewording = Rewording::new(seed);
        let (name, source, is_right) = rewording.pick(if seed % 2 == 0 { &right } else { &faulty });
        let (name, source) = (format!("{seed}-{name}"), reword(&mut rewording, source));
        desk.write(&format!("class/{name}.c"), &source);
        class.push((name, source, *is_right));
    }
    let graded = desk.grade("a.toml --class class");
    let (mut unmarked, mut wrong) = (Vec::new(), Vec::new());
    for (name, source, is_right) in &class {
        let marks = &graded[name];
        let checks = marks["checks"].as_array().unwrap();
        assert!(!checks.is_empty(), "{marks:#}\n{source}");
        let lost = checks.iter().find(|it| it["status"] != "passed" && it["status"] != "unsure");
        match lost {
            Some(check) if *is_right => wrong.push(format!("{name} loses {check:#}\n{source}")),
            _ if marks["score"].is_null() => unmarked.push(format!("{name}: {}", marks["error"])),
            None if !is_right => wrong.push(format!("{name} has full marks\n{source}")),
            _ => {}
        }
    }
    println!("{} of {} have no mark:\n{}", unmarked.len(), class.len(), unmarked.join("\n"));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(10 * unmarked.len() <= class.len());
}

fn tictactoe(seeds: std::ops::Range<u64>) {
    let assignment = Desk::new().run("grade tictactoe --print").ok();
    assert_words_decide_nothing(&assignment, &marked_programs(), Rewording::tictactoe, seeds);
}

fn fifteen(seeds: std::ops::Range<u64>) {
    let mut programs = small_programs(include_str!("../submissions/fifteen/variations.toml"));
    programs.extend(small_programs(include_str!("../submissions/fifteen/faults.toml")));
    assert_words_decide_nothing(&small_assignment(&[3, 4]), &programs, Rewording::fifteen, seeds);
}

#[test]
#[ignore = "needs a C compiler"]
fn tictactoe_is_marked_alike_in_any_words() {
    tictactoe(0..20);
}

#[test]
#[ignore = "needs a C compiler"]
fn fifteen_is_marked_alike_in_any_words() {
    fifteen(0..20);
}

#[test]
#[ignore = "needs a C compiler, and repeats the test above with more seeds"]
fn soak_tictactoe_in_many_more_words() {
    tictactoe(20..220);
}

#[test]
#[ignore = "needs a C compiler, and repeats the test above with more seeds"]
fn soak_fifteen_in_many_more_words() {
    fifteen(20..220);
}
