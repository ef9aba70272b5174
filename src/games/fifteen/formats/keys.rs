//! `keys`: the numbers that a player types into the course's program.

use std::fmt::Write;

use super::{begin, is_asked_for, match_to_write};
use crate::diagnostic::codes::INPUT_AFTER_END;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::formats::comments;
use crate::games::fifteen::rules::{self, SIZES};
use crate::games::fifteen::{ENTRY, Fifteen, explain, notation};
use crate::model::{
    Confidence, Context, Detection, Draft, Format, Holds, MAX_MOVES, Probe, RecordText, Unwritable,
    Verdict, WholeFile, Writer,
};
use crate::read::aside::{self, Refusals};
use crate::read::title;
use crate::referee::{Played, too_many_moves};
use crate::text::{self, phrase::quote};

pub const FORMAT: Format = Format {
    name: "keys",
    detect,
    open: |_| Box::new(WholeFile(read)),
    declared_encoding: None,
    writer: Some(Writer {
        extension: "txt",
        holds: Holds { moves: true, rules: true, result: true, ..Holds::NOTHING },
        write,
        join: |parts, out| Writer::join_with("", parts, out),
    }),
};

const QUIT: i64 = 0;
/// So many numbers have to make sense as moves before they are taken for keystrokes.
const LONG_LIST: usize = 20;

/// The title, if there is one, and the answers below it.
fn answers(text: &str) -> (Option<&str>, impl Iterator<Item = &str> + Clone) {
    let is_answer = |line: &str| notation::resembles_move(text::strip_move_number(line));
    let (title, below) = title::split(text, is_answer);
    (title, text::content_lines(below).map(text::strip_move_number))
}

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    if probe.text.starts_with("game:") {
        return None;
    }
    let answers = answers(probe.text).1.take(200);
    let is_asked_for = is_asked_for(probe);
    let (mut numbers, mut tiles, mut quits, mut others) = (0, 0, 0, 0);
    for answer in answers.clone() {
        match notation::number(answer) {
            Some(..=QUIT) => quits += 1,
            Some(_) => {
                numbers += 1;
                tiles += usize::from(notation::is_move(answer));
            }
            None if probe.is_second_look && is_labelled(answer) => {}
            None => others += 1,
        }
        // A stray word or two is a slip, but several zeros are a Dame save, and many other lines a table.
        if !is_asked_for && (quits > 1 || others > 2 + tiles / 4) {
            return None;
        }
    }
    if is_asked_for {
        let numbers = numbers + quits;
        return if numbers > others {
            Confidence::PositiveNumbers.clear_if(numbers >= 8)
        } else {
            None
        };
    }
    let quits_last = answers.clone().last().and_then(notation::number) == Some(QUIT);
    let slips = others + quits - usize::from(quits_last);
    let is_mostly_tiles = tiles * 2 > numbers && tiles > slips;
    let must_make_sense = numbers >= LONG_LIST && !probe.has_start;
    if !is_mostly_tiles || (must_make_sense && !makes_sense(answers)) {
        return None;
    }
    Confidence::PositiveNumbers.clear_if(tiles >= 8 && tiles == numbers && slips == 0)
}

/// Whether a fair share of `answers` slide a tile, as those of a list of marks do not.
fn makes_sense<'a>(answers: impl Iterator<Item = &'a str> + Clone) -> bool {
    let numbers = answers.filter_map(notation::number);
    let size = implied_size(numbers.clone());
    // On the small boards one slip can put all the rest out of step, and any tile may move by chance.
    let large = numbers.clone().filter(|number| *number >= 16).count();
    let count = numbers.clone().count();
    if large * 4 <= count {
        return true;
    }
    let mut position = rules::Position::standard(size);
    let mut moves = 0;
    for number in numbers {
        if let Ok(tile) = position.resolve(number) {
            position.slide(tile);
            moves += 1;
        }
    }
    moves * 4 >= count
}

/// The smallest board that has every number that is a tile on any board.
fn implied_size(numbers: impl Iterator<Item = i64>) -> usize {
    let tiles = numbers
        .take_while(|number| *number != QUIT)
        .filter(|number| *number < rules::MAX_CELLS as i64);
    (tiles.max().and_then(rules::smallest_size_with)).unwrap_or(*SIZES.start())
}

fn read(raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
    let mut verdict = Verdict::new(Some(&ENTRY));
    let (title, answers) = answers(raw.text);
    title::note(title, &ENTRY, &mut verdict.diagnostics);
    aside::question_comments(raw.text, false, &ENTRY, &mut verdict.diagnostics);
    let numbers = answers.clone().take(MAX_MOVES).filter_map(notation::number);
    let Some(mut played) = begin(implied_size(numbers), context, &mut verdict) else {
        return verdict;
    };
    let may_be_too_long = raw.text.len() > 2 * MAX_MOVES;
    if may_be_too_long && let Some(excess) = answers.clone().nth(MAX_MOVES) {
        verdict.diagnostics.push(too_many_moves(excess));
    } else {
        let last_ply = context.settings.at.unwrap_or(usize::MAX);
        let moves = replay(&mut played, answers, last_ply, &mut verdict.diagnostics);
        let mut comments = comments::gather(raw.text, context);
        let unplayed = moves.get(last_ply).map(|first| first.as_ptr());
        comments.retain(|comment| unplayed.is_none_or(|end| comment.source.as_ptr() < end));
        verdict.notes.add_comments(&comments, &moves);
    }
    verdict.played = Some(Box::new(played));
    verdict
}

/// Returns the answers that made a move, and the first that comes after `last_ply`.
fn replay<'a>(
    played: &mut Played<Fifteen>,
    answers: impl Iterator<Item = &'a str>,
    last_ply: usize,
    found: &mut Diagnostics,
) -> Vec<&'a str> {
    let mut moves = Vec::new();
    let (mut has_quit, mut refusals) = (false, Refusals::default());
    for answer in answers {
        let (position, ply) = (played.position(), played.moves().len() + 1);
        if ply > last_ply {
            moves.push(answer);
            return moves;
        }
        let has_ended = has_quit || position.is_solved();
        match notation::number(answer) {
            Some(QUIT) => has_quit = true,
            None if has_ended && !notation::resembles_move(answer) => {
                aside::ignore(answer, &ENTRY, found)
            }
            _ if has_ended => {
                found.push(never_read(answer, position.is_solved()));
                break;
            }
            None if is_labelled(answer) => {
                refusals.refused(answer);
                let help = "write each move by itself, with no label";
                found.push(aside::unread(answer, "a refused answer").with_help(help));
            }
            None => {
                refusals.refused(answer);
                found.push_with(Severity::Note, || {
                    notation::not_a_move(answer).with_severity(Severity::Note).with_ply(ply)
                })
            }
            Some(number) => match position.resolve(number) {
                Ok(tile) => {
                    played.push(tile);
                    moves.push(answer);
                    refusals.moved();
                }
                Err(refusal) => {
                    refusals.refused(answer);
                    found.push_with(Severity::Note, || {
                        explain::refused_move(position, number, refusal, answer)
                            .with_severity(Severity::Note)
                            .with_ply(ply)
                    })
                }
            },
        }
    }
    if let Some(doubt) = refusals.doubt(played.moves().len(), &ENTRY) {
        found.push(doubt);
    }
    moves
}

fn never_read(answer: &str, is_solved: bool) -> Diagnostic {
    let cause = if is_solved { "the puzzle is solved" } else { "`0` has ended the program" };
    let message = format!("{cause}, so {} and what follows is never read", quote(answer));
    INPUT_AFTER_END.says(message).at(answer)
}

/// Whether `answer` is a tile with words before it, as in `Turn 2: 7`.
fn is_labelled(answer: &str) -> bool {
    let as_tag = |(key, value)| aside::holds_move(key, text::trim(value), true, &ENTRY);
    answer.split_once(':').is_some_and(as_tag) || aside::find_move(answer, &ENTRY).is_some()
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = match_to_write(draft)?;
    let size = played.start().size();
    if played.moves().is_empty() {
        let loss = format!("the game (read it with `--game fifteen --rules size={size}`)");
        draft.lose(loss);
        return Ok(format!("{QUIT}\n"));
    }
    let is_implied = implied_size(played.moves().iter().map(|tile| i64::from(*tile))) == size;
    if !is_implied && draft.played.custom_start().is_none() {
        let loss = format!("the size (read it with `--rules size={size}`)");
        draft.lose(loss);
    }
    let mut out = String::new();
    for tile in played.moves() {
        let _ = writeln!(out, "{tile}");
    }
    Ok(out)
}
