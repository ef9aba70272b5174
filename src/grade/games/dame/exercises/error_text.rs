//! The check that each error is explained in words, and in other words than the rest.

use std::collections::BTreeSet;
use std::fmt;

use super::{
    ABSENT, Concern, Driver, Evidence, Failure, Fault, Halt, Naming, Player, Script, Topic, saves,
};
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::dialogue::{Doubt, Stop};
use crate::grade::games::dame::dialect::{shape, words_of};
use crate::grade::games::dame::fault::Symptom;
use crate::grade::games::dame::scripts::Mistake;

use crate::grade::marking::Repro;
use crate::text::phrase::clip;

/// What is typed for a row that is not a number.
const NO_NUMBER: &str = "two";

#[derive(Clone, Debug, thiserror::Error)]
pub enum ErrorTextFault {
    #[error("the program does not say in words what error {} means: for {} it says {said}", *cause as u8, cause)]
    NoWords { cause: Cause, said: Said },
    #[error("errors {} and {} are explained in the same words: for {} it says {said}", *earlier as u8, *cause as u8, cause)]
    SameWords { earlier: Cause, cause: Cause, said: Said },
    #[error("{0}\nto see this, ask it to load `{ABSENT}`, a file that does not exist")]
    Stops(Stop),
}

/// The skeleton's errors, with their numbers.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("an unknown piece")]
    Piece = 1,
    #[error("a square that the piece cannot move to")]
    Square,
    #[error("a row that is not a number")]
    Number,
    #[error("a file that does not exist")]
    File,
}

/// What a program has said of an error.
#[derive(Clone, Debug)]
pub struct Said(String);

impl fmt::Display for Said {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { write!(f, "nothing") } else { write!(f, "`{}`", clip(&self.0, 160)) }
    }
}

impl Said {
    /// Its words that could explain something: all but the skeleton's own, and those that we typed.
    fn words(&self) -> BTreeSet<String> {
        let mut words = BTreeSet::from_iter(words_of(&self.0).filter(|word| word.len() > 1));
        for word in ["error", NO_NUMBER, ABSENT].into_iter().flat_map(words_of) {
            words.remove(&word);
        }
        words
    }
}

pub fn check(player: Player<'_>, evidence: &mut Evidence) -> Result<(), Halt> {
    let (mut answers, mut obstacle) = (Vec::new(), None);
    for cause in [Cause::Piece, Cause::Square, Cause::Number, Cause::File] {
        match provoke(player, cause) {
            Ok((said, repro)) => answers.push((cause, said, repro)),
            // The games find what goes wrong with a mistake, but they name no missing file.
            Err(halt) if halt.concern() == Some(Concern::ErrorText) => halt.add_to(evidence),
            Err(halt) => obstacle = Some(halt),
        }
    }
    let in_play = answers.iter().filter(|(cause, ..)| *cause != Cause::File);
    let common = common_words(in_play.map(|(_, said, _)| said));
    let (mut explained, mut quotes) = (Vec::new(), Vec::new());
    for (cause, said, repro) in answers {
        quotes.push(format!("error {}, for {cause}, says {said}", cause as u8));
        match judge(cause, said, &common, &mut explained) {
            Ok(()) => evidence.worked([Concern::Attempt, Concern::ErrorText, Concern::ErrorWords]),
            Err((concern, fault)) => {
                evidence.failed(Failure::new(Fault::ErrorText(fault), [concern]).with_repro(repro));
            }
        }
    }
    if !explained.is_empty() && player.dialect.forms().any(|form| form.is_a_number()) {
        let reason =
            "the program takes a move by its number, so the skeleton's errors cannot all be made";
        return Err(Halt::Unsure(None, Doubt::new(reason).showing(quotes.join("\n"))));
    }
    match obstacle {
        Some(Halt::Failed(failure)) => {
            let doubt = failure.as_doubt("another fault kept one of the errors from being made");
            evidence.unsure_of(Concern::ErrorText, doubt);
        }
        Some(Halt::Unsure(_, doubt)) => evidence.unsure_of(Concern::ErrorText, doubt),
        _ => {}
    }
    if explained.is_empty() {
        return Ok(());
    }
    player.submission().advise(format!(
        "whether the words of the errors are apt is not judged:\n{}",
        quotes.join("\n")
    ));
    Ok(())
}

/// The words that are said of each of several errors, such as another language's for "error". They
/// explain none.
fn common_words<'a>(said: impl Iterator<Item = &'a Said>) -> BTreeSet<String> {
    let all = Vec::from_iter(said.map(Said::words));
    if all.len() < 2 {
        return BTreeSet::new();
    }
    all.into_iter().reduce(|common, words| &common & &words).unwrap_or_default()
}

/// Adds what was `said` of `cause` to the errors that are `explained`, if it has words of its own.
fn judge(
    cause: Cause,
    said: Said,
    common: &BTreeSet<String>,
    explained: &mut Vec<(Cause, Said)>,
) -> Result<(), (Concern, ErrorTextFault)> {
    if said.words().is_subset(common) {
        return Err((Concern::ErrorText, ErrorTextFault::NoWords { cause, said }));
    }
    if let Some(&(earlier, _)) =
        explained.iter().find(|(_, earlier)| earlier.words() == said.words())
    {
        return Err((Concern::ErrorWords, ErrorTextFault::SameWords { earlier, cause, said }));
    }
    explained.push((cause, said));
    Ok(())
}

/// What the program says to an error, and how to see that.
fn provoke(player: Player<'_>, cause: Cause) -> Result<(Said, Option<Repro>), Halt> {
    let new_game = Script::new_game(player.terms.quirks.starter());
    let mistake = match cause {
        Cause::Piece => Mistake::Piece("z9".into()),
        Cause::Square => Mistake::Square(["7".into(), "0".into()]),
        Cause::Number => Mistake::Square([NO_NUMBER.into(), "0".into()]),
        // A repro would give the student the file, which must not be there.
        Cause::File => return Ok((load_a_missing_file(player, &new_game)?, None)),
    };
    player.explore(&new_game, |driver| {
        driver.await_turn(None)?;
        let (known, moves) = (driver.printed().len(), driver.game().legal_moves());
        let play = moves.iter().find(|play| driver.game().lists_move(**play)).unwrap_or(&moves[0]);
        // What the program says can be read, even if it then loses the turn.
        if let Err(halt) = driver.make_mistake(&mistake, *play)
            && halt.symptom() != Some(Symptom::Extra)
        {
            return Err(halt);
        }
        Ok((explanation(driver, player.launcher.prompts(), known), driver.repro()))
    })
}

fn load_a_missing_file(mut player: Player<'_>, new_game: &Script) -> Result<Said, Halt> {
    player.terms.quirks.naming = Naming::Whole;
    let script = Script { filename: Some(ABSENT.to_owned()), ..new_game.clone() };
    player.run_with(
        &script,
        &saves::files_for(new_game, Naming::Whole),
        &mut Evidence::default(),
        |driver| {
            // A program may well give up on a missing file with a status other than 0.
            if let Some(stop) = driver.seen().crash() {
                return Err(Failure::new(
                    Fault::ErrorText(ErrorTextFault::Stops(stop.clone())),
                    [Concern::ErrorText],
                )
                .into());
            }
            let known = driver.printed().len() - driver.seen().text().len();
            Ok(explanation(driver, player.launcher.prompts(), known))
        },
    )
}

/// What the program has just said that it had not in the first `known` bytes, without its questions.
fn explanation(driver: &Driver<'_>, prompts: &Prompts<Topic>, known: usize) -> Said {
    let seen = driver.seen();
    let mut lines: Vec<&str> = seen.screen().remarks().iter().map(|line| line.trim()).collect();
    // A program may wait in silence after `File not found`, which is then no question about a file.
    lines.pop_if(|last| {
        seen.topic() != Topic::Unknown
            && (!seen.reply().ends_with("\n\n") || prompts.is_known(last))
    });
    lines.retain(|line| {
        let is_an_offer = line.contains('?') && prompts.understand(line).choice.is_some();
        !is_an_offer
            && !driver.printed()[..known].lines().any(|earlier| shape(earlier) == shape(line))
    });
    Said(lines.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_that_every_error_has_explains_none() {
        let said = ["Fehler 1", "Fehler 2", "Fehler 4: keine Datei"].map(|text| Said(text.into()));
        let common = common_words(said.iter());
        let is_explained = said.map(|it| judge(Cause::Piece, it, &common, &mut Vec::new()).is_ok());
        assert_eq!(is_explained, [false, false, true]);
    }

    #[test]
    fn an_error_needs_words_of_its_own_and_a_number_is_none() {
        let mut explained = Vec::new();
        let mut concern_of = |cause, said: &str| {
            judge(cause, Said(said.into()), &BTreeSet::new(), &mut explained)
                .err()
                .map(|fault| fault.0)
        };
        assert_eq!(concern_of(Cause::Piece, "Error 1: invalid input"), None);
        assert_eq!(concern_of(Cause::Square, "Error 2: Invalid input!"), Some(Concern::ErrorWords));
        assert_eq!(concern_of(Cause::Number, "Error 3: two"), Some(Concern::ErrorText));
        assert_eq!(concern_of(Cause::File, "No such file"), None);
    }
}
