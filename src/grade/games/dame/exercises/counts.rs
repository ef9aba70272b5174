//! The check that a program shows how many moves have been made.
//!
//! The exercise does not say how to count, so any one way of doing it must hold at every turn.

use std::collections::BTreeSet;

use super::watched::{MAX_PLIES_WATCHED, Watched, numbers_of};
use super::{Concern, Driver, Evidence, Failure, Fault, Halt, Player, Script};
use crate::games::draughts::rules::{MoveKind, MultiJump, Position, Rules, Side};
use crate::grade::dialogue::prompts;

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
                return Err(weigh(player, &script, &fault, failure, evidence));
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

/// Counts that do not keep step are an attempt only if some number rises as the game goes on.
fn weigh(
    player: Player<'_>,
    script: &Script,
    fault: &CountFault,
    failure: Failure,
    evidence: &mut Evidence,
) -> Halt {
    let numbers = Watched::over(player, script);
    let is_stuck = numbers.stay_the_same_in(|line| is_a_count(&format!("{line} 0")));
    match (numbers.have_one_that_rises(), fault.shown) {
        // In words that we do not know, it may well be a turn's number or a count of some other kind.
        (true, Shown::Nothing) => Halt::Unsure(
            None,
            failure.as_doubt("a number rises with the moves, in words that we cannot read"),
        ),
        (true, _) => {
            evidence.worked([Concern::Attempt, Concern::Counts]);
            failure.into()
        }
        (false, _) if is_stuck => Halt::Unsure(
            None,
            failure.as_doubt("a line speaks of moves, but its number never changes"),
        ),
        (false, _) => failure.about([Concern::Counts]).into(),
    }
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
            let concern =
                if fault.shown == Shown::Nothing { Concern::Counts } else { Concern::CountsRight };
            let failure = driver.failure(Fault::Counts(fault.clone()), &[concern]).showing(text);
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
    let is_labelled = text.lines().any(is_a_count);
    let is_due = is_count_due(game);
    if is_due {
        let (numbers, positions) = (numbers_in(text), counted_positions(game));
        let numbers_turns =
            pattern!(r"(?i)\b(turn|round|move|go)( number| no)?\b\W*\d").is_match(text);
        readings.retain(|reading| {
            let mut due =
                positions.iter().map(|position| reading.numbers(&game.script().start, position));
            (numbers_turns || !reading.is_a_turn_number)
                && due.any(|due| due.iter().all(|number| numbers.contains(number)))
        });
        if is_labelled || !readings.is_empty() {
            evidence.worked([Concern::Counts]);
        }
    }
    let [a, b] = game.position().moves_made;
    if a.abs_diff(b) > 1 && labelled_counts(text) == [Some(b), Some(a)] {
        return Err(CountFault { a, b, shown: Shown::Swapped });
    }
    if readings.is_empty() {
        return Err(CountFault {
            a,
            b,
            shown: if is_labelled { Shown::OtherNumbers } else { Shown::Nothing },
        });
    }
    if is_due {
        evidence.worked([Concern::CountsRight]);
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

/// The numbers in `text` that may be counts of moves.
fn numbers_in(text: &str) -> BTreeSet<u32> {
    // The number of a menu's option is no count either.
    let possible =
        pattern!(r"(?i-u)\d+\s+possible\s+moves?|piece do you want to move|^[ (\[]*\d *[).\]]");
    let text =
        text.lines().map(|line| possible.replace_all(line, "")).collect::<Vec<_>>().join("\n");
    // A number alone on its line is more likely a leftover from debugging, unless a label goes with it.
    let has_label = prompts::mentions(&text, &["move*", "turn*", "count*"]);
    let lines = text.lines().filter(|line| has_label || line.contains(char::is_alphabetic));
    lines.flat_map(numbers_of).collect()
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
    fn a_count_that_is_wrong_is_told_from_one_that_is_absent() {
        assert_eq!(fault_in(&["Moves: 1", "Moves: 2", "Moves: 5"]), Some(Shown::OtherNumbers));
        assert_eq!(fault_in(&["There are 1 possible moves"]), Some(Shown::Nothing));
    }
}
