//! The check that a program shows how many moves have been made.

use std::collections::BTreeSet;

use super::concerns::Concern;
use super::run::{Checked, Run, Setting};
use super::saves;
use super::screen::remarks;
use super::script::Script;
use crate::games::draughts::rules::{MoveKind, MultiJump, Position, Side};
use crate::grade::dialogue::prompts;
use crate::grade::games::unported::{Failure, Fault};
use crate::text::pattern;

/// Gives the numbers to be shown, from the two sides' counts and the side to move.
type WayToCount = fn([u32; 2], Side) -> [u32; 2];

const WAYS_TO_COUNT: [WayToCount; 4] = [
    |counts, _| counts,
    |[a, b], _| [a + b; 2],
    |counts, next| [counts[next.index()]; 2],
    |counts, next| [counts[next.other().index()]; 2],
];

/// One way of counting, which must hold at every turn.
#[derive(Clone, Copy)]
struct Reading {
    way: WayToCount,
    /// It goes on from the save's counts, and does not begin again at the loading.
    has_saved: bool,
    /// It numbers the turn that is to come.
    is_a_turn_number: bool,
}

impl Reading {
    fn holds(
        self,
        start: &Position,
        position: &Position,
        heard: &str,
        shown: &BTreeSet<u32>,
    ) -> bool {
        let since = |side: usize| {
            position.moves_made[side].saturating_sub(if self.has_saved {
                0
            } else {
                start.moves_made[side]
            })
        };
        let numbers_turns =
            || pattern!(r"(?i)\b(turn|round|move|go)( number| no)?\b\W*\d").is_match(heard);
        let due = (self.way)([0, 1].map(since), position.next)
            .map(|count| count + u32::from(self.is_a_turn_number));
        due.iter().all(|due| shown.contains(due)) && (!self.is_a_turn_number || numbers_turns())
    }
}

/// Notes in `setting` whether the numbers shown in these games keep to one reading.
pub fn check(setting: Setting<'_>, scripts: &[Script]) -> Checked {
    let mut readings = Vec::new();
    for way in WAYS_TO_COUNT {
        let choices = [(true, false), (false, false), (true, true), (false, true)];
        readings.extend(choices.map(|(has_saved, is_a_turn_number)| Reading {
            way,
            has_saved,
            is_a_turn_number,
        }));
    }
    let mut obstacle = Ok(());
    for script in scripts {
        let mut script = script.clone();
        if !script.filename.as_deref().is_none_or(saves::is_official) {
            // Unequal counts tell one side's from the other's.
            script.start.moves_made[script.start.next.other().index()] += 3;
        }
        let (played, _) = setting.apart(|playing| {
            playing.run(&script, |run| {
                // Programs are free to count a teleport, or to print nothing after one.
                while run.await_turn(None)? && !run.must_teleport() {
                    if let Err(found) = run.check_counts(&mut readings, setting) {
                        return Ok(Err(found));
                    }
                    if !run.follow(&script)? {
                        break;
                    }
                }
                Ok(Ok(()))
            })
        });
        match played {
            Ok(counted) => counted?,
            Err(found) if found.failure.fault == Fault::Timeout => {
                obstacle = Err(found);
                break;
            }
            Err(found) => obstacle = Err(found),
        }
    }
    let is_shown = setting.findings.borrow().times_right(Concern::CountsRight) > 0;
    // Even without a label, a number that keeps step throughout is the count.
    setting.pass(is_shown.then_some(Concern::Attempt));
    obstacle.or_else(|found| if is_shown { Ok(()) } else { Err(found) })
}

impl Run<'_> {
    fn check_counts(&self, readings: &mut Vec<Reading>, marked: Setting<'_>) -> Checked {
        let (position, heard) = (self.game.position, self.talk.heard());
        let shown = counts_in(heard);
        let is_labelled = remarks(heard).any(is_a_count);
        marked.pass(is_labelled.then_some(Concern::Attempt));
        let is_computers = |before: &Position| self.setting.habits.computer_moves_in(before);
        // A count that is printed after each move is not there before the first, and may come
        // before the question of a second jump.
        let mut history = self.game.history.iter();
        let last_own = history.rfind(|(before, _)| !is_computers(before));
        let may_go_on = self.game.rules.multi_jump != MultiJump::Off;
        let is_due = last_own.is_some_and(|(_, last)| !may_go_on || last.kind != MoveKind::Jump);
        if is_due {
            // It may be printed after the player's move alone.
            let before_reply = self
                .game
                .history
                .last()
                .map(|(before, _)| before)
                .filter(|before| is_computers(before));
            readings.retain(|reading| {
                let mut counted = [&position].into_iter().chain(before_reply);
                counted
                    .any(|counted| reading.holds(&self.game.script.start, counted, heard, &shown))
            });
            marked.pass((is_labelled || !readings.is_empty()).then_some(Concern::Counts));
        }
        let [a, b] = position.moves_made;
        let are_swapped = a.abs_diff(b) > 1 && labelled_counts(heard) == [Some(b), Some(a)];
        let (concern, seen) = match (are_swapped, readings.is_empty()) {
            (true, _) => (Concern::CountsRight, "each count is shown as the other side's"),
            (_, true) if is_labelled => {
                (Concern::CountsRight, "the numbers shown do not keep to either count")
            }
            (_, true) => (Concern::Counts, "no number says so"),
            (false, false) => {
                marked.pass(is_due.then_some(Concern::CountsRight));
                return Ok(());
            }
        };
        let message = format!(
            "{} moves have been made, {a} by a and {b} by b, but outside the piece lists {seen}",
            a + b
        );
        let remarks: Vec<&str> = remarks(heard).collect();
        Err(self.unshrunk(concern, Failure::failed(message).with_output(&remarks.join("\n"))))
    }
}

/// Whether `line` gives a number of moves or turns, and not one of the other exercises' numbers.
fn is_a_count(line: &str) -> bool {
    let is_other = pattern!(
        r"(?i)\b[ab]\d+\b|player \d\W*s\b|possible|available|legal|valid|left|remain|skip|captur|computer|jump|error|\?"
    );
    let is_named = pattern!(r"(?i)\b(moves|count\w*|turns?|round|move (number|no))\b|\bmove\W*\d");
    line.contains(|c: char| c.is_ascii_digit())
        && is_named.is_match(line)
        && !is_other.is_match(line)
        && prompts::key_for(line, &["move", "end", "pass", "miss"]).is_none()
}

fn counts_in(text: &str) -> BTreeSet<u32> {
    // The number of a menu's option is no count either.
    let possible =
        pattern!(r"(?i-u)\d+\s+possible\s+moves?|piece do you want to move|^[ (\[]*\d *[).\]]");
    let text =
        remarks(text).map(|line| possible.replace_all(line, "")).collect::<Vec<_>>().join("\n");
    // A number alone on its line is more likely a leftover from debugging, unless a label goes with it.
    let has_label = prompts::mentions(&text, &["move*", "turn*", "count*"]);
    let lines = text.lines().filter(|line| has_label || line.contains(char::is_alphabetic));
    lines
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric()))
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// For each side, the number that last follows its letter on a line.
fn labelled_counts(text: &str) -> [Option<u32>; 2] {
    let mut counts = [None; 2];
    for line in remarks(text) {
        let mut label = None;
        for word in line.split(|c: char| !c.is_alphanumeric()) {
            label = Side::parse(word).or(label);
            if let Ok(count) = word.parse()
                && let Some(side) = label.take()
            {
                counts[side.index()] = Some(count);
            }
        }
    }
    counts
}
