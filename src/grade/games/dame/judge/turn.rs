//! Holds a turn's list of moves, or the end of the game, to the rules.

use super::{Concern, Fault, Halt, Judge, Seen, View, computer, result};
use crate::diagnostic::Diagnostic;
use crate::games::draughts::rules::{Move, MoveKind, Piece, Rules};
use crate::grade::dialogue::Doubt;
use crate::grade::games::dame::concerns;

use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::fault::Symptom;
use crate::text::phrase::quote;

/// A wrong or lacking entry of a list, with the concerns that decide it.
type ListFault = (Fault, Vec<Concern>);

/// Judges what a program shows when it is ready for a move, or should be.
pub fn awaited(judge: &mut Judge, seen: &Seen, is_offering: bool) -> Result<(), Halt> {
    if judge.game.is_computers_turn() {
        computer::check_alive(judge, seen)?;
    }
    judge.check_alive(seen)?;
    let goes_on = judge.game.goes_on();
    let is_asking = is_offering
        || seen.topic() == Topic::Piece
        || (seen.topic() == Topic::Column && judge.game.must_teleport());
    // A program that asks something else may be yet to list its moves.
    let is_list_due = is_asking || !goes_on || !seen.is_waiting() || seen.screen().has_ended();
    let mut is_listed_rightly = true;
    if is_list_due && !judge.game.is_turn_shown() {
        check_reading(judge.view(seen), is_offering)?;
        is_listed_rightly = check_listing(judge, seen, !is_offering, is_asking);
    }
    if seen.screen().shows_position() {
        judge.game.note_turn_shown();
    }
    let has_ended = seen.screen().has_ended();
    match (goes_on, has_ended) {
        (true, _) if is_asking => Ok(()),
        (true, false) => {
            Err(judge.unexpected(seen, "the question `Which piece do you want to move?`"))
        }
        // A wrong list explains a wrong idea of whether the game is over.
        (true, true) | (false, false) if !is_listed_rightly => Err(Halt::OffScript),
        _ => check_ending(judge, seen, is_asking),
    }
}

/// A move that seems to be lacking may be listed in a way that we have not learnt to read.
fn check_reading(view: View<'_>, is_offering: bool) -> Result<(), Halt> {
    let (screen, position) = (view.screen(), view.game.position());
    if is_offering && screen.entries().next().is_none() {
        return Ok(());
    }
    for (play, _) in screen.not_listed(&view.game.rules(), position) {
        let Some(piece) = position.piece_at(play.from) else { continue };
        let may_list =
            |line: &&String| screen.dialect().layout().may_list(line, piece, play.shortened(1).to);
        if let Some(line) = screen.remarks().iter().find(may_list) {
            let reason = format!("we cannot tell whether {} lists a move", quote(line.trim()));
            return Err(Halt::Unsure(None, Doubt::new(reason)));
        }
    }
    Ok(())
}

/// Notes each entry that is wrong or lacking, and returns whether there is none. Unless the turn
/// `is_whole`, a list that has not begun is not missed.
fn check_listing(judge: &mut Judge, seen: &Seen, is_whole: bool, is_asking: bool) -> bool {
    judge.game.note_list(seen.screen().entries().cloned().collect());
    let position = *judge.game.position();
    let mut rules = judge.game.rules();
    // Teleports may be offered without being listed.
    rules.teleport &= !(is_asking && judge.game.listed().is_empty());
    credit_listing(judge, &rules);
    let Err(mismatch) = seen.screen().check_listing(&rules, &position, is_whole) else {
        return true;
    };
    let faults = list_faults(judge.view(seen), &rules, mismatch);
    let are_moves_right = faults.iter().all(|(fault, _)| matches!(fault, Fault::MiscountsMoves(_)));
    for (fault, concerns) in faults {
        let may_hide_moves = concerns.contains(&Concern::TeleportLimit);
        let mut failure = judge.failure(seen, fault).about(concerns);
        // The teleports may hide that a move to the same row is lacking.
        if may_hide_moves {
            let far = rules
                .moves(&position)
                .into_iter()
                .filter(|play| play.to.row() == position.next.far_row());
            failure = failure.or_due_to(
                Symptom::Missing,
                far.map(|play| concerns::of_landing(&rules, &position, play, true)),
            );
        }
        judge.note(seen, failure);
    }
    are_moves_right
}

/// Credits the rule options behind each move that is rightly listed, or rightly left out.
fn credit_listing(judge: &mut Judge, rules: &Rules) {
    let position = judge.game.position();
    let right = concerns::listable(rules, position)
        .filter(|(play, is_legal)| judge.game.lists_move(*play) == *is_legal);
    let right =
        right.flat_map(|(play, is_legal)| concerns::of_landing(rules, position, play, is_legal));
    // Plain moves are credited only once they have been made.
    let right = right.filter(|concern| *concern != Concern::Moves).collect();
    judge.evidence.worked(concerns::with_limits(right));
}

/// All that is wrong with a list in which the audit has found a `mismatch`.
fn list_faults(view: View<'_>, rules: &Rules, mismatch: Diagnostic) -> Vec<ListFault> {
    let position = view.game.position();
    let mut faults = illegal_entries(view, rules);
    let mut lacking = view.screen().not_listed(rules, position);
    let counts_repeats = view.game.terms().allowances.repeated_entries
        && view.screen().count() == i64::try_from(view.game.listed().len()).ok();
    if faults.is_empty() && lacking.is_empty() && !counts_repeats {
        faults.push((Fault::MiscountsMoves(mismatch), vec![Concern::Moves]));
    }
    lacking.retain(|(play, _)| !may_be_left_out(view, rules, *play));
    for (play, why) in lacking {
        faults
            .push((Fault::OmitsLegalMove(why), concerns::of_landing(rules, position, play, true)));
    }
    // Whether a side may teleport depends on the rest of its list.
    if faults.iter().any(|(_, concerns)| !concerns.contains(&Concern::Teleport)) {
        faults.retain(|(_, concerns)| !concerns.contains(&Concern::Teleport));
    }
    faults
}

fn illegal_entries(view: View<'_>, rules: &Rules) -> Vec<ListFault> {
    let position = view.game.position();
    let mut faults = Vec::new();
    for (entry, why) in view.screen().wrongly_listed(rules, position) {
        let concerns = match Piece::parse(&entry.name) {
            Some(piece) if piece.side == position.next => {
                concerns::of_entry(rules, position, piece.index, (entry.row, entry.column), None)
            }
            _ => vec![Concern::Moves],
        };
        faults.push((Fault::ListsIllegalMove(why), concerns));
    }
    faults
}

/// A program that forces jumps lists nothing else beside one. It may force only captures, so a jump
/// over an own piece may be left out too.
fn may_be_left_out(view: View<'_>, rules: &Rules, play: Move) -> bool {
    let (game, position) = (view.game, view.game.position());
    game.quirks().forces_jumps
        && rules.can_jump(position)
        && game
            .legal_moves()
            .iter()
            .any(|jump| jump.kind == MoveKind::Jump && game.lists_move(*jump))
        && !concerns::of_move(rules, position, play).contains(&Concern::Capture)
}

/// The game is over, by the rules or for the program.
fn check_ending(judge: &mut Judge, seen: &Seen, is_asking: bool) -> Result<(), Halt> {
    let (rules, position) = (judge.game.rules(), *judge.game.position());
    judge.at_work = vec![Concern::Ending];
    if judge.game.is_computers_turn() {
        judge.at_work.push(Concern::ComputerEnding);
    }
    if judge.game.goes_on() {
        if judge.game.must_teleport() {
            judge.at_work.push(Concern::Teleport);
        }
        return Err(judge
            .failure(seen, Fault::EndsEarly(position.next))
            .showing(seen.reply())
            .into());
    }
    if is_asking && !seen.screen().has_ended() {
        // A program that has noticed that it is stuck, and asks all the same, is offering a teleport.
        if rules.teleport && result::unusual_lines(seen.screen()).next().is_some() {
            judge.at_work.push(Concern::TeleportLimit);
        }
        return Err(judge.failure(seen, Fault::PlaysOn(position.next)).into());
    }
    // The computer has done its part, whatever is said of the result.
    judge.evidence.worked(judge.at_work.split_off(1));
    if rules.score.is_some() {
        judge.at_work.push(Concern::Score);
    }
    result::check_loser_is_not_praised(judge.view(seen))?;
    if let Err(mismatch) = seen.screen().check_ending(&rules, &position)
        && !result::is_right_in_other_words(judge.view(seen))?
    {
        return Err(judge
            .failure(seen, Fault::WrongResult(mismatch))
            .showing(last_words(seen.text()))
            .into());
    }
    judge.evidence.worked(judge.at_work.iter().copied());
    Ok(())
}

/// What was printed from the end of the board to the last piece lists.
fn last_words(text: &str) -> &str {
    let after_board = text.rsplit("--\n").next().unwrap_or(text);
    after_board.rfind("Player A:\n").map_or(after_board, |lists| &after_board[..lists])
}
