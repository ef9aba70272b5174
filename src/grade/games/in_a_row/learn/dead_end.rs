//! Tells the teacher how far we got with a program that we could not play.

use super::sampler::{FatalTry, Sampler};
use crate::grade::dialogue::{Doubt, Stop, how_to_answer, question};
use crate::grade::games::in_a_row::driver::{Seen, Terminal};
use crate::grade::games::in_a_row::fault::Fault;
use crate::text::phrase::{clip, quote};

/// How many lines of each reply are quoted, and how much of each.
const MAX_QUOTED_LINES: usize = 8;
const MAX_QUOTED_WIDTH: usize = 120;

/// The opening that got furthest.
#[derive(Default)]
pub struct DeadEnd {
    opening: Vec<String>,
    /// What then went wrong, if a move could be typed.
    fault: Option<Fault>,
}

impl DeadEnd {
    /// Notes that the program still asks something after `opening`.
    pub fn reach(&mut self, opening: &[String]) {
        if opening.len() > self.opening.len() && self.fault.is_none() {
            self.opening = opening.to_vec();
        }
    }

    /// Notes that moves could be typed after `opening`, but that their game could not be followed.
    pub fn lose_track(&mut self, opening: Vec<String>, fault: Fault) {
        *self = Self { opening, fault: Some(fault) };
    }

    /// Why there is no mark, with the dialogue so far.
    pub fn explain(&self, terminal: &Terminal<'_>, sampler: &mut Sampler<'_>) -> Doubt {
        let (mut lines, question) = match terminal.open(&self.opening) {
            Ok(run) if run.seen().is_waiting() => {
                (vec![self.summary(run.seen())], run.seen().question_text().to_owned())
            }
            // Its last words are no question if it has never waited.
            Ok(run) if self.opening.is_empty() => (vec![self.summary(run.seen())], String::new()),
            Ok(run) => (
                vec![self.summary(run.seen())],
                question(&sampler.sample(&[], &[]).before).to_owned(),
            ),
            Err(stop) => return Doubt::new(could_not_play(&stop)),
        };
        if let Some(FatalTry { typed, stop }) = sampler.first_fatal_try() {
            let typed = Vec::from_iter(typed.iter().map(|line| quote(line))).join(", ");
            lines.push(format!("one try was {typed}: {stop}"));
            lines.push(quoted(stop.output().lines().last().unwrap_or_default()));
        }
        let dialogue = self.dialogue(sampler);
        if !dialogue.is_empty() {
            lines.push("the dialogue so far:".into());
            lines.extend(dialogue);
        }
        if self.fault.is_none() && question.contains(char::is_alphabetic) {
            lines.push(how_to_answer(&question));
        }
        lines.push(
            "an assignment can give the answers and the form of a move under [[dialogue]]".into(),
        );
        Doubt::new(lines.join("\n"))
    }

    /// The end of each reply in the opening, with the answers between them.
    fn dialogue(&self, sampler: &mut Sampler<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        for count in 0..=self.opening.len() {
            lines.extend(quoted_end_of(&sampler.sample(&self.opening[..count], &[]).before));
            lines
                .extend(self.opening.get(count).map(|answer| format!("  typed {}", quote(answer))));
        }
        lines
    }

    /// `seen` is what follows the opening.
    fn summary(&self, seen: &Seen) -> String {
        if let Some(fault) = &self.fault {
            format!("we could make a move in the program, but not follow its game: {fault}")
        } else if let Some(stop) = seen.stop() {
            could_not_play(stop)
        } else if seen.is_waiting() {
            "we found no way to type a move and see it on the program's board".into()
        } else if self.opening.is_empty() && seen.text().trim().is_empty() {
            "the program prints nothing and ends: it may have functions, but it plays no game"
                .into()
        } else {
            "the program ends without asking for a move".into()
        }
    }
}

fn could_not_play(stop: &Stop) -> String {
    format!("we could not play: {stop}")
}

fn quoted_end_of(reply: &str) -> Vec<String> {
    let lines = Vec::from_iter(reply.lines().map(str::trim_end).filter(|line| !line.is_empty()));
    lines[lines.len().saturating_sub(MAX_QUOTED_LINES)..].iter().copied().map(quoted).collect()
}

fn quoted(line: &str) -> String {
    format!("  | {}", clip(line, MAX_QUOTED_WIDTH))
}
