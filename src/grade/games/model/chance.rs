//! Tells a wrong value from one that only comes of drawing the same random numbers in another order.

use super::difference::{Difference, Kind};
use super::judge::Played;
use super::player::{Attempt, Player};
use super::script::Script;
use crate::text::pattern;

/// How often a source speaks of random numbers.
pub fn draws_in(source: &str) -> usize {
    pattern!(r"(?i)random|\b(s?rand\w*|rnd|choice|shuffle|next(int|double|boolean)?) *\(")
        .find_iter(source)
        .count()
}

impl Player<'_> {
    /// Whether other random numbers could explain `difference`, though the program has the model's seed.
    pub fn may_be_chance(&self, attempt: &Attempt, difference: &Difference) -> bool {
        let (recording, submission) =
            (&self.rehearsal.recording, self.subject.launcher.submission());
        if !submission.uses_chance() || attempt.played.run.is_like(&self.take.starter) {
            return false;
        }
        match (&difference.kind, &self.scene.by_other_chance) {
            (Kind::Crashes(_), _) => false,
            _ if recording.draws_anew || draws_in(&submission.source()) != recording.draws => true,
            (Kind::OtherState(meant, _), Some(other)) => {
                let varies = other
                    .run
                    .screens
                    .get(difference.step)
                    .is_none_or(|screen| !screen.contains(meant));
                let (own, again) = (&self.scene.model, self.play(&attempt.way, other));
                varies
                    && !(self.draws_in_step(own, other, &attempt.played, difference.step)
                        && self.draws_in_step(other, own, &again, difference.step))
            }
            _ => false,
        }
    }

    /// Whether the student shows something that the model has newly drawn in `script`, from `step` on. What
    /// is drawn is told by its being different in the `other` script.
    fn draws_in_step(&self, script: &Script, other: &Script, played: &Played, step: usize) -> bool {
        let shown = self.rehearsal.lexicon.pages(&played.run);
        for (later, (page, other)) in script.pages.iter().zip(&other.pages).enumerate().skip(step) {
            let earlier = Vec::from_iter(script.pages[..later].iter().flat_map(|page| &page.lines));
            let mut drawn = page.lines.iter().filter(|line| {
                line.is_old
                    && !other
                        .lines
                        .iter()
                        .chain(earlier.iter().copied())
                        .any(|it| it.says_the_same(line))
            });
            if drawn.any(|line| {
                shown[played.screen_at(later)].lines.iter().any(|it| it.says_the_same(line))
            }) {
                return true;
            }
        }
        false
    }
}
