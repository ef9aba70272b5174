//! The check that each error is explained in words, and in other words than the rest.

use std::collections::BTreeSet;

use super::concerns::Concern;
use super::profile::Naming;
use super::run::{Checked, RuleFailure, Run, Setting};
use super::saves;
use super::screen::remarks;
use super::script::{Mistake, Script};
use super::topics::Topic;
use crate::games::draughts::rules::Position;
use crate::grade::dialogue::prompts;
use crate::grade::games::unported::{Failure, Fault};
use crate::text::phrase::quote;

const ABSENT: &str = "absent.txt";

pub fn check(setting: Setting<'_>) -> Checked {
    let square = |row: &str, column: &str| Some(Mistake::Square([row.into(), column.into()]));
    let errors = [
        ("an unknown piece", Some(Mistake::Piece("z9".into()))),
        ("a square that the piece cannot move to", square("7", "0")),
        ("a row that is not a number", square("two", "0")),
        ("a file that does not exist", None),
    ];
    let (mut explained, mut quotes, mut obstacle) = (Vec::new(), Vec::new(), Ok(()));
    for (number, (cause, mistake)) in (1..).zip(errors) {
        let (said, mut found) = match setting.apart(|playing| provoke(playing, mistake.as_ref())).0
        {
            Ok(provoked) => provoked,
            // The games find what goes wrong with a mistake, but they name no missing file.
            Err(found) if mistake.is_none() && found.kind.concern() == Some(Concern::ErrorText) => {
                setting.note(found);
                continue;
            }
            Err(found) => {
                obstacle = Err(found);
                continue;
            }
        };
        let (own, said) = (
            words(&said),
            if said.is_empty() {
                "nothing".to_owned()
            } else {
                format!("`{}`", crate::grade::games::unported::clip(&said, 160))
            },
        );
        quotes.push(format!("error {number}, for {cause}, says {said}"));
        let earlier = explained.iter().find(|(_, earlier)| *earlier == own);
        let (concern, complaint) = match earlier {
            _ if own.is_empty() => (
                Concern::ErrorText,
                format!("the program does not say in words what error {number} means"),
            ),
            Some((earlier, _)) => (
                Concern::ErrorWords,
                format!("errors {earlier} and {number} are explained in the same words"),
            ),
            None => {
                setting.pass([Concern::Attempt, Concern::ErrorText, Concern::ErrorWords]);
                explained.push((number, own));
                continue;
            }
        };
        found.failure.message = format!("{complaint}: for {cause} it says {said}");
        setting.note(found.about(&[concern]));
    }
    if explained.is_empty() {
        return obstacle;
    }
    setting.submission.advise(format!(
        "whether the words of the errors are apt is not judged:\n{}",
        quotes.join("\n")
    ));
    Ok(())
}

/// What the program says to `mistake`, or else to a missing file, and a failure that shows how to see that.
fn provoke(
    mut setting: Setting<'_>,
    mistake: Option<&Mistake>,
) -> Checked<(String, Box<RuleFailure>)> {
    let new_game = Script {
        filename: None,
        ..Script::new(Position::standard().with_next(setting.habits.starter()), Vec::new())
    };
    let Some(mistake) = mistake else {
        setting.habits.naming = Naming::Whole;
        let script = Script { filename: Some(ABSENT.to_owned()), ..new_game.clone() };
        return setting.run_with(
            &script,
            &saves::files_for(&new_game, Naming::Whole),
            Run::hear_of_missing_file,
        );
    };
    setting.run(&new_game, |run| {
        run.await_turn(None)?;
        let (known, moves) = (run.talk.transcript.len(), run.game.legal_moves());
        let play = moves.iter().find(|play| run.screen.offers(**play)).unwrap_or(&moves[0]);
        run.mistake(mistake, *play)?;
        Ok((run.explanation(known), run.unshrunk(Concern::ErrorText, Failure::failed(""))))
    })
}

impl Run<'_> {
    fn hear_of_missing_file(&mut self) -> Checked<(String, Box<RuleFailure>)> {
        // A program may well give up on a missing file with a status other than 0.
        let is_a_crash = |stop: &&Failure| {
            stop.fault != Fault::Crashed
                || prompts::mentions(&stop.output, &["traceback", "exception"])
        };
        let crash = self.talk.stop().filter(is_a_crash).cloned();
        let mut found =
            self.unshrunk(Concern::ErrorText, crash.clone().unwrap_or(Failure::failed("")));
        // There is no position to load: the file must not be there.
        found.failure.repro = None;
        if crash.is_some() {
            found.failure.message += &format!(
                "\nto see this, ask it to load {}, a file that does not exist",
                quote(ABSENT)
            );
            return Err(found);
        }
        Ok((self.explanation(self.talk.transcript.len() - self.talk.heard().len()), found))
    }

    /// What the program has just said that it had not in the first `known` bytes, without its questions.
    fn explanation(&self, known: usize) -> String {
        let mut lines: Vec<&str> = remarks(self.talk.heard()).map(str::trim).collect();
        // A program may wait in silence after `File not found`, which is then no question about a file.
        lines.pop_if(|last| {
            self.topic() != Topic::Unknown
                && (!self.talk.reply().ends_with("\n\n") || self.setting.prompts.is_known(last))
        });
        let is_an_offer = |line: &str| {
            line.contains('?') && self.setting.prompts.understand(line).choice.is_some()
        };
        lines.retain(|line| !is_an_offer(line) && !self.talk.transcript[..known].contains(line));
        lines.join(" ")
    }
}

/// The words of `text` that could explain something.
fn words(text: &str) -> BTreeSet<String> {
    const EMPTY: [&str; 10] =
        ["error", "code", "number", "one", "two", "three", "four", "z9", "absent", "txt"];
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words
        .filter(|word| {
            word.len() > 1
                && word.chars().all(char::is_alphabetic)
                && !EMPTY.contains(&word.as_str())
        })
        .collect()
}
