//! The check that a program shows how many moves have been made.
//!
//! The exercise does not say how to count, so any one way of doing it must hold at every turn.

use std::collections::BTreeSet;

use super::watched::{MAX_PLIES_WATCHED, Pace, Watched, numbers_of};
use super::{Concern, Driver, Evidence, Failure, Fault, Halt, Player, Script};
use crate::games::draughts::rules::{MoveKind, MultiJump, Position, Rules, Side};
use crate::grade::dialogue::Doubt;
use crate::grade::dialogue::prompts::key_for;

use crate::grade::games::dame::game::TrueGame;
use crate::text::pattern;

/// A screen that does not show the true counts of moves.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{} moves have been made, {a} by a and {b} by b, but outside the piece lists {shown}", a + b)]
pub struct CountFault {
    a: u32,
    b: u32,
    shown: Shown,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
enum Shown {
    #[error("no number says so")]
    Nothing,
    #[error("the numbers shown do not keep to either count")]
    OtherNumbers,
    #[error("each count is shown as the other side's")]
    Swapped,
}

pub fn check(player: Player<'_>, scripts: &[Script], evidence: &mut Evidence) -> Result<(), Halt> {
    let mut readings = Reading::all();
    let mut obstacle = None;
    for script in [&quiet_opening(player)].into_iter().chain(scripts) {
        let mut script = script.clone();
        if !script.has_official_start() {
            // Unequal counts tell one side's from the other's.
            script.start.moves_made[script.start.next.other().index()] += 3;
        }
        match player.explore(&script, |driver| play(driver, &script, &mut readings, evidence)) {
            Ok(None) => {}
            Ok(Some((fault, failure))) => {
                return Err(weigh(player, fault, failure, evidence));
            }
            Err(halt) => {
                if obstacle.insert(halt).is_a_hang() {
                    break;
                }
            }
        }
    }
    if evidence.has_worked(Concern::CountsRight) {
        // Even without a label, a number that keeps step throughout is the count.
        evidence.worked([Concern::Attempt]);
        if readings.iter().all(|reading| reading.is_a_turn_number)
            && let Some(doubt) = doubt_of_a_turn_number(player)
        {
            evidence.unsure_of(Concern::CountsRight, doubt);
        }
        return Ok(());
    }
    obstacle.map_or(Ok(()), Err)
}

/// The first steps of a new game, in which no other exercise's fault is likely to get in the way.
fn quiet_opening(player: Player<'_>) -> Script {
    let rules = Rules::default();
    let mut script =
        Script::new(Position::standard().with_next(player.terms.quirks.starter()), Vec::new());
    let mut position = script.start;
    while script.turns.len() < MAX_PLIES_WATCHED
        && let Some(step) =
            rules.moves(&position).into_iter().find(|play| play.kind == MoveKind::Slide)
    {
        rules.play(&mut position, step);
        script.turns.push(step.into());
    }
    script
}

/// The task allows the number of the turn that is to come. That behaves just as a count does which is
/// one too high, so it is left to the teacher unless it is labelled as the task has it.
fn doubt_of_a_turn_number(player: Player<'_>) -> Option<Doubt> {
    let lines = Watched::over(player, &quiet_opening(player)).quote_rising_lines();
    if pattern!(r"(?i)\b(turn|round|move)( number| no)?\b\W*\d").is_match(&lines) {
        return None;
    }
    let reason = "the number shown is always one more than the moves made, which is right for the \
        number of the next turn and wrong for a count";
    Some(Doubt::new(reason).showing(lines))
}

/// Counts that are wrong are an attempt only if some number rises with the moves.
fn weigh(player: Player<'_>, fault: CountFault, failure: Failure, evidence: &mut Evidence) -> Halt {
    let numbers = Watched::over(player, &quiet_opening(player));
    let pace = numbers.fastest_pace();
    if pace == Pace::WithTheMoves {
        evidence.worked([Concern::Attempt, Concern::Counts]);
        return failure.into();
    }
    let absence = Fault::Counts(CountFault { shown: Shown::Nothing, ..fault });
    let failure = failure.map_fault(|_| absence).about([Concern::Counts]);
    let why = if pace == Pace::NowAndThen {
        "a number rises as the game goes on, though not with the moves"
    } else if numbers.stay_the_same_in(|shape| may_be_a_count(&format!("{shape} 0"))) {
        "a line speaks of moves, but its number never changes"
    } else {
        return failure.into();
    };
    Halt::Unsure(None, failure.as_doubt(why))
}

/// Plays `script` up to the first screen whose counts are wrong, and returns that failure.
fn play(
    driver: &mut Driver<'_>,
    script: &Script,
    readings: &mut Vec<Reading>,
    evidence: &mut Evidence,
) -> Result<Option<(CountFault, Failure)>, Halt> {
    // Programs are free to count a teleport, or to print nothing after one.
    while driver.await_turn(None)? && !driver.game().must_teleport() {
        let text = &driver.seen().screen().remarks().join("\n");
        if let Err(fault) = judge(driver.game(), text, readings, evidence) {
            let failure =
                driver.failure(Fault::Counts(fault.clone()), &[Concern::CountsRight]).showing(text);
            return Ok(Some((fault, failure)));
        }
        if !driver.follow(script)? {
            break;
        }
    }
    Ok(None)
}

/// Keeps the `readings` that fit the remarks in the `text` of one turn, and fails if none is left.
fn judge(
    game: &TrueGame,
    text: &str,
    readings: &mut Vec<Reading>,
    evidence: &mut Evidence,
) -> Result<(), CountFault> {
    let is_due = is_count_due(game);
    if is_due {
        let (numbers, positions) = (numbers_in(text), counted_positions(game));
        readings.retain(|reading| {
            let mut due =
                positions.iter().map(|position| reading.numbers(&game.script().start, position));
            due.any(|due| due.iter().all(|number| numbers.contains(number)))
        });
    }
    let [a, b] = game.position().moves_made;
    if a.abs_diff(b) > 1 && labelled_counts(text) == [Some(b), Some(a)] {
        return Err(CountFault { a, b, shown: Shown::Swapped });
    }
    if readings.is_empty() {
        return Err(CountFault { a, b, shown: Shown::OtherNumbers });
    }
    if is_due {
        evidence.worked([Concern::Counts, Concern::CountsRight]);
    }
    Ok(())
}

/// A count that is printed after each move is not there before the first, and may come before the
/// question of a second jump.
fn is_count_due(game: &TrueGame) -> bool {
    let last_typed =
        game.history().iter().rfind(|(before, _)| !game.quirks().computer_moves_in(before));
    last_typed.is_some_and(|(_, play)| {
        play.kind != MoveKind::Jump || game.rules().multi_jump == MultiJump::Off
    })
}

/// Against the computer, the count may be printed after the player's move alone.
fn counted_positions(game: &TrueGame) -> Vec<Position> {
    match game.history().last() {
        Some((before, _)) if game.quirks().computer_moves_in(before) => {
            vec![*game.position(), *before]
        }
        _ => vec![*game.position()],
    }
}

/// One way of counting.
#[derive(Clone, Copy)]
struct Reading {
    whose: Whose,
    /// It goes on from the save's counts, and does not begin again at the loading.
    includes_saved: bool,
    /// It numbers the turn that is to come.
    is_a_turn_number: bool,
}

/// Whose moves a program counts.
#[derive(Clone, Copy)]
enum Whose {
    EachSide,
    BothTogether,
    NextPlayer,
    LastPlayer,
}

impl Reading {
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for whose in [Whose::EachSide, Whose::BothTogether, Whose::NextPlayer, Whose::LastPlayer] {
            for includes_saved in [true, false] {
                all.extend([false, true].map(|is_a_turn_number| Self {
                    whose,
                    includes_saved,
                    is_a_turn_number,
                }));
            }
        }
        all
    }

    /// The numbers to be shown in `position`, in a game that was loaded at `start`.
    fn numbers(self, start: &Position, position: &Position) -> [u32; 2] {
        let left_out = if self.includes_saved { [0; 2] } else { start.moves_made };
        let counts = [0, 1].map(|side| position.moves_made[side].saturating_sub(left_out[side]));
        let numbers = match self.whose {
            Whose::EachSide => counts,
            Whose::BothTogether => [counts[0] + counts[1]; 2],
            Whose::NextPlayer => [counts[position.next.index()]; 2],
            Whose::LastPlayer => [counts[position.next.other().index()]; 2],
        };
        numbers.map(|number| number + u32::from(self.is_a_turn_number))
    }
}

/// Whether the words of `line` suggest a number of moves or turns. They keep us from calling a count
/// absent, and do no more.
fn may_be_a_count(line: &str) -> bool {
    let is_other =
        pattern!(r"(?i)possible|available|legal|valid|left|remain|skip|captur|computer|jump|error");
    let is_named = pattern!(r"(?i)\b(moves|count\w*|turns?|round|move (number|no))\b|\bmove\W*\d");
    is_named.is_match(line)
        && !is_other.is_match(line)
        && key_for(line, &["move", "end", "pass", "miss"]).is_none()
}

/// The numbers in `text` that may be counts of moves: all but the skeleton's own, and the keys of a menu.
fn numbers_in(text: &str) -> BTreeSet<u32> {
    let others = pattern!(r"(?i-u)\d+\s+possible\s+moves?|^[ (\[]*\d *[).\]]");
    let lines = Vec::from_iter(text.lines().map(|line| others.replace_all(line, "")));
    lines.iter().flat_map(|line| numbers_of(line)).collect()
}

/// For each side, the number that last follows its letter on a line.
fn labelled_counts(text: &str) -> [Option<u32>; 2] {
    let mut counts = [None; 2];
    for line in text.lines() {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::games::dame::terms::Terms;

    /// The fault in a game that shows these lines after each of its moves.
    fn fault_in(lines: &[&str]) -> Option<Shown> {
        let mut game = TrueGame::new(Terms::default(), &Script::new_game(Side::A), &[]);
        let (mut readings, mut evidence) = (Reading::all(), Evidence::default());
        lines.iter().find_map(|line| {
            game.advance(game.legal_moves()[0]);
            judge(&game, line, &mut readings, &mut evidence).err().map(|fault| fault.shown)
        })
    }

    #[test]
    fn any_one_way_of_counting_is_right() {
        assert_eq!(fault_in(&["Moves: 1", "Moves: 2", "Moves: 3"]), None);
        assert_eq!(fault_in(&["Moves a: 1 b: 0", "Moves a: 1 b: 1", "Moves a: 2 b: 1"]), None);
        assert_eq!(fault_in(&["Turn 2", "Turn 3", "Turn 4"]), None);
    }

    #[test]
    fn a_count_must_keep_step_and_the_skeletons_own_number_is_none() {
        assert_eq!(fault_in(&["Moves: 1", "Moves: 2", "Moves: 5"]), Some(Shown::OtherNumbers));
        assert_eq!(fault_in(&["There are 1 possible moves"]), Some(Shown::OtherNumbers));
    }
}
