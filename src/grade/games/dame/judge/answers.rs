//! Whether a program accepts each legal answer, and refuses each mistake.

use super::{Concern, Fault, Halt, Judge, Seen, View};
use crate::games::draughts::dame::console::Question;
use crate::games::draughts::dame::explain::Scene;
use crate::games::draughts::dame::notation::moves;
use crate::games::draughts::rules::{Move, MoveKind, MultiJump, Piece};
use crate::grade::games::dame::concerns;
use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::fault::{Effect, Mistaken};
use crate::grade::games::dame::game::TrueGame;
use crate::grade::games::dame::transcript::{KeyRole, WrongAnswer};
use crate::text::phrase::quote;

/// Judges the reply to the landing of `play` that comes after so many `hops`.
pub fn landing(
    judge: &mut Judge,
    seen: &Seen,
    play: Move,
    hops: usize,
    was_asked: bool,
) -> Result<(), Halt> {
    let rules = judge.game.rules();
    if hops == 0 {
        judge.at_work = concerns::of_landing(&rules, judge.game.position(), play, true);
    }
    // A further question is no refusal if the move may have a next part.
    let may_jump_on = play.kind == MoveKind::Jump && rules.multi_jump != MultiJump::Off;
    let may_ask_for_victim = play.takes.is_some() && seen.topic() == Topic::Piece;
    let may_ask_more = (may_jump_on || may_ask_for_victim) && seen.screen().error.is_none();
    if was_asked && (may_ask_more || !judge.view(seen).is_still_asking()) {
        return Ok(());
    }
    Err(refused(judge, seen, play))
}

/// The program has not taken `play`, which is legal.
pub fn refused(judge: &Judge, seen: &Seen, play: Move) -> Halt {
    if !judge.view(seen).is_still_asking() {
        return judge.unexpected(
            seen,
            &format!("the question of which row {} moves to", judge.game.mover(play)),
        );
    }
    judge
        .failure(seen, Fault::RefusesMove((*judge.game.position(), play)))
        .showing(seen.reply())
        .into()
}

pub fn skip(judge: &mut Judge, seen: &Seen, key: &str) -> Result<(), Halt> {
    judge.at_work = vec![Concern::SkipOffer];
    let (view, side) = (judge.view(seen), judge.game.position().next);
    let is_same_turn =
        seen.screen().side_to_move() != Some(side.other()) && !view.has_moved(side.other());
    let is_refused = view.is_still_asking() || (is_same_turn && seen.screen().error.is_some());
    if may_refuse_a_skip(&judge.game) && (is_refused || (is_same_turn && seen.is_waiting())) {
        return Err(Halt::OffScript);
    }
    if is_refused {
        return Err(judge
            .failure(seen, Fault::RefusesSkip { side, key: key.to_owned() })
            .showing(seen.reply())
            .into());
    }
    judge.evidence.worked([Concern::SkipOffer]);
    Ok(())
}

fn may_refuse_a_skip(game: &TrueGame) -> bool {
    let has_skipped = game.history().iter().any(|(_, play)| play.kind == MoveKind::Skip);
    (game.terms().allowances.one_skip && has_skipped)
        || (game.quirks().forces_jumps && game.rules().can_jump(game.position()))
}

/// The program must ask which piece a new dame replaces.
pub fn crowning(judge: &mut Judge, seen: &Seen, play: Move) -> Result<(), Halt> {
    judge.at_work = vec![Concern::Moves, Concern::Replace];
    judge.check_alive(seen)?;
    let is_asked = match seen.topic() {
        Topic::Take => true,
        Topic::Piece | Topic::Unknown => seen.is_waiting() && !judge.view(seen).has_turn_passed(),
        _ => false,
    };
    if is_asked {
        return Ok(());
    }
    let (piece, opponent) = (judge.game.mover(play), judge.game.position().next.other());
    Err(judge.failure(seen, Fault::AsksForNoVictim { piece, square: play.to, opponent }).into())
}

pub fn victim(judge: &Judge, seen: &Seen, victim: Piece) -> Result<(), Halt> {
    if seen.topic() == Topic::Take || judge.view(seen).is_still_asking() {
        return Err(judge.failure(seen, Fault::RefusesVictim(victim)).showing(seen.reply()).into());
    }
    Ok(())
}

/// Judges the reply to one of a teacher's keys that is no mistake beyond doubt.
pub fn key(judge: &mut Judge, seen: &Seen, key: &str, role: KeyRole) -> Result<(), Halt> {
    judge.at_work = vec![if role == KeyRole::Command { Concern::Mistakes } else { Concern::Moves }];
    let is_refused = match role {
        KeyRole::Piece => seen.topic() == Topic::Piece,
        KeyRole::Last => judge.view(seen).is_still_asking(),
        KeyRole::Other | KeyRole::Command => false,
    };
    if is_refused {
        return Err(judge
            .failure(seen, Fault::RefusesKey(key.to_owned()))
            .showing(seen.reply())
            .into());
    }
    Ok(())
}

pub fn no_question(judge: &Judge, seen: &Seen, key: &str) -> Halt {
    judge.unexpected(seen, &format!("a question to answer with {}", quote(key)))
}

/// A mistake must change nothing, and the program must ask again.
pub fn mistake(judge: &mut Judge, seen: &Seen, answer: &WrongAnswer) -> Result<(), Halt> {
    judge.at_work = concerns_of(&judge.game, answer);
    judge.check_alive(seen)?;
    let asked_again = questions_after(answer);
    if let Some(effect) = effect(judge.view(seen), asked_again) {
        let mistake = explain(&judge.game, answer);
        return Err(judge.failure(seen, Fault::TakesMistake { mistake, effect }).into());
    }
    if !asked_again.contains(&seen.topic()) {
        return Err(
            judge.unexpected(seen, &format!("another question, once {answer} had been refused"))
        );
    }
    // Where a move is typed in another way, the skeleton's errors fall differently.
    let is_as_issued = seen.screen().dialect().takes_moves_as_issued();
    match (error_number(answer), seen.screen().error) {
        (Some(due), Some(shown)) if due != shown && is_as_issued => {
            let mistake = explain(&judge.game, answer);
            judge.note(seen, judge.failure(seen, Fault::WrongErrorNumber { mistake, due, shown }));
        }
        _ => judge.evidence.worked([Concern::Mistakes]),
    }
    Ok(())
}

/// What a mistake has done, if the screen shows that it was not refused.
fn effect(view: View<'_>, asked_again: &[Topic]) -> Option<Effect> {
    let (screen, position) = (view.screen(), view.game.position());
    if screen.next_player() == Some(position.next.other()) {
        return Some(if screen.error.is_some() { Effect::TurnLost } else { Effect::Accepted });
    }
    // While the program asks for a victim, the move is half made.
    if screen.shows_position()
        && asked_again != [Topic::Take]
        && let Some(change) = screen.differences(position).into_iter().next()
    {
        return Some(Effect::Changed(change));
    }
    let is_part_of_a_move = matches!(
        view.topic(),
        Topic::Piece | Topic::Row | Topic::Column | Topic::Take | Topic::JumpAgain
    );
    (is_part_of_a_move && !asked_again.contains(&view.topic())).then_some(Effect::Accepted)
}

/// A square that a rule option bars is a matter of that option.
fn concerns_of(game: &TrueGame, answer: &WrongAnswer) -> Vec<Concern> {
    match answer {
        WrongAnswer::Victim { .. } => vec![Concern::Moves, Concern::Replace],
        WrongAnswer::Square { piece, square: [row, column], .. }
            if let (Ok(row), Ok(column)) = (row.parse(), column.parse()) =>
        {
            let entry =
                concerns::of_entry(&game.rules(), game.position(), *piece, (row, column), None);
            entry
                .into_iter()
                .filter(|concern| !concern.is_basic())
                .chain([Concern::Mistakes])
                .collect()
        }
        _ => vec![Concern::Mistakes],
    }
}

/// The questions by which a program may ask again.
fn questions_after(answer: &WrongAnswer) -> &'static [Topic] {
    match answer {
        WrongAnswer::Piece(_) | WrongAnswer::Key { asked: Question::Piece, .. } => &[Topic::Piece],
        WrongAnswer::Victim { .. } | WrongAnswer::Key { asked: Question::Take, .. } => {
            &[Topic::Take]
        }
        WrongAnswer::Square { .. } | WrongAnswer::Key { .. } => {
            &[Topic::Piece, Topic::Row, Topic::Column]
        }
    }
}

/// The number that the skeleton gives this error, if it has one.
fn error_number(answer: &WrongAnswer) -> Option<i64> {
    match answer {
        WrongAnswer::Piece(word) if word.is_empty() => None,
        WrongAnswer::Piece(_) => Some(1),
        WrongAnswer::Square { square, .. }
            if square.iter().all(|word| word.parse::<i64>().is_ok()) =>
        {
            Some(2)
        }
        WrongAnswer::Square { .. } => Some(3),
        WrongAnswer::Victim { .. } | WrongAnswer::Key { asked: Question::Take, .. } => None,
        WrongAnswer::Key { why, .. } => why.aqa_error().map(i64::from),
    }
}

fn explain(game: &TrueGame, answer: &WrongAnswer) -> Mistaken {
    let scene = Scene { rules: &game.terms().rules, position: game.position() };
    let why = match answer {
        WrongAnswer::Piece(word) if !word.is_empty() => scene.movable_piece(word).err(),
        WrongAnswer::Piece(_) | WrongAnswer::Victim { .. } => None,
        WrongAnswer::Square { name, square: [row, column], .. } => {
            let typed = format!("{name} {row} {column}");
            Some(
                moves::parse(&typed)
                    .map_or_else(|fault| fault, |written| scene.refused_move(&written, &typed)),
            )
        }
        WrongAnswer::Key { why, .. } => Some(why.clone()),
    };
    Mistaken { answer: answer.clone(), why }
}
