//! `keys`: what a player types into the skeleton, replayed as the skeleton would.

use crate::diagnostic::codes::{FILE_UNREADABLE, INPUT_AFTER_END};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::games::draughts::dame::console::{Dialogue, Response, answers};
use crate::games::draughts::dame::notation::{moves, position, resembles_piece};
use crate::games::draughts::dame::{Dame, ENTRY, codes, formats::save};
use crate::games::draughts::rules::{First, Piece, Side, Skip};
use crate::model::{
    Confidence, Context, Detection, Draft, Field, Format, Holds, MAX_MOVES, Match, Probe,
    RecordStart, RecordText, TurnCertainty, Unwritable, Verdict, WholeFile, Writer,
};
use crate::read::aside::{self, Refusals};
use crate::read::title;
use crate::referee::{self, Played};
use crate::text::{self, phrase::quote};

pub const FORMAT: Format = Format {
    name: "keys",
    detect,
    open: |_| Box::new(WholeFile(read)),
    declared_encoding: None,
    writer: Some(Writer {
        extension: "txt",
        holds: Holds { moves: true, ..Holds::NOTHING },
        write,
        join: |parts, out| Writer::join_with("", parts, out),
    }),
};

const LINES_PROBED: usize = 60;

fn is_yes_or_no(line: &str) -> bool {
    text::is_among(text::trim(line), &["y", "n", "yes", "no"])
}

/// The title, if there is one, and the answers below it.
fn split_title(text: &str) -> (Option<&str>, &str) {
    let is_piece = |line: &str| Piece::parse(line).is_some() || line == "skip";
    let (title, below) = title::split(text, |line| is_yes_or_no(line) || is_piece(line));
    let below = below.trim_start_matches(text::is_space);
    let first = text::split_line(below).0;
    // One line above a piece is the answer to the first question.
    match title {
        Some(title) if is_yes_or_no(first) || (is_piece(first) && title.contains('\n')) => {
            (Some(title), below)
        }
        _ => (None, text),
    }
}

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    let lines: Vec<&str> = probe.lines().take(LINES_PROBED).collect();
    let has_move = lines.windows(3).any(|three| {
        is_like_a_piece(three[0]) && three[1..].iter().all(|line| text::integer(line).is_some())
    });
    if has_move || opens_like_keys(&lines, probe) || is_mostly_pieces(&lines, probe) {
        return Confidence::Keystrokes.clear_if(has_move);
    }
    None
}

fn is_like_a_piece(line: &str) -> bool {
    resembles_piece(line) && line.starts_with(['a', 'b', 'A', 'B'])
}

/// Whether the first `lines` answer the question about loading a game, and go on as they should.
fn opens_like_keys(lines: &[&str], probe: &Probe<'_>) -> bool {
    let mut top = lines.iter().take(title::MAX_LINES + 1);
    let Some(first) = top.position(|line| is_yes_or_no(line)) else { return false };
    if first > 1 && split_title(probe.text).0.is_none() {
        return false;
    }
    match &lines[first..] {
        ["Y" | "y", name, ..] => text::words(name).count() <= 3 || position::resembles(name),
        ["Y" | "y" | "N" | "n"] | ["N" | "n", "skip", ..] => true,
        _ => false,
    }
}

/// Whether pieces stand alone on their lines at least as often as whole moves do. One move with its
/// destination left out does not make a transcript keystrokes.
fn is_mostly_pieces(lines: &[&str], probe: &Probe<'_>) -> bool {
    if !lines.iter().any(|line| is_like_a_piece(line)) {
        return false;
    }
    // A class such as `B2` in a title is no piece.
    let (_, below) =
        title::split(probe.text, |line| is_like_a_piece(line) || moves::resembles(line));
    let pieces =
        text::content_lines(below).take(LINES_PROBED).filter(|line| is_like_a_piece(line)).count();
    let is_whole_move =
        |line: &str| !is_like_a_piece(line) && moves::parse(text::strip_move_number(line)).is_ok();
    pieces > 0 && pieces >= lines.iter().filter(|line| is_whole_move(line)).count()
}

fn read(raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
    let mut verdict = Verdict::new(Some(&ENTRY));
    let (start, answers) = read_opening(raw.text, &mut verdict.diagnostics);
    verdict.played =
        start.and_then(|start| referee::begin(&ENTRY, None, &start, context, &mut verdict));
    if let Some(played) = verdict.played.as_deref_mut().and_then(Played::<Dame>::of_mut) {
        match played.turn() {
            TurnCertainty::Lost => played.give_turn(Side::A.index()),
            TurnCertainty::Open => {
                played.give_turn(first_mover(answers, played.game().rules.skip).index())
            }
            TurnCertainty::Known | TurnCertainty::Unsaid => {}
        }
        replay(
            played,
            answers,
            context.settings.at.unwrap_or(usize::MAX),
            &mut verdict.diagnostics,
        );
    }
    verdict
}

/// The side that began, going by the first piece that is typed and the skips before it.
fn first_mover(answers: &str, skipping: Skip) -> Side {
    let mut skips = 0;
    for line in answers.lines() {
        match Piece::parse(line) {
            Some(piece) if skips % 2 == 0 => return piece.side,
            Some(piece) => return piece.side.other(),
            None => {
                skips += usize::from(skipping != Skip::Off && line.eq_ignore_ascii_case("skip"))
            }
        }
    }
    Side::A
}

/// Reads the answers to the opening questions. Returns the start, and the answers that follow.
fn read_opening<'a>(text: &'a str, found: &mut Diagnostics) -> (Option<RecordStart<'a>>, &'a str) {
    let (title, text) = split_title(text);
    title::note(title, &ENTRY, found);
    let (first, rest) = text::split_line(text);
    if Piece::parse(first).is_some() || first == "skip" {
        return (Some(RecordStart::Standard), text);
    }
    if !matches!(first, "Y" | "y") {
        if !matches!(text::trim(first).to_ascii_lowercase().as_str(), "n" | "no" | "") {
            let message = format!(
                "{} answers the question whether to load a game, and is taken as no",
                quote(first)
            );
            found.push(
                codes::KEYS_LOAD_DECLINED
                    .says(message)
                    .at(first)
                    .with_help("only `Y` or `y` loads one"),
            );
            aside::question(first, "the answer to the first question", &ENTRY, found);
        }
        return (Some(RecordStart::Standard), rest);
    }
    let (name, rest) = text::split_line(rest);
    if text::trim(name).is_empty() {
        let fault = FILE_UNREADABLE
            .says("a saved game is asked for, but no file is named")
            .printed_by_skeleton(true)
            .at(first);
        found.push(fault.with_help("put the file's name on the next line"));
        return (None, rest);
    }
    (Some(RecordStart::Named(Field::verbatim(text::trim(name)))), rest)
}

fn replay(played: &mut Played<Dame>, answers: &str, last_ply: usize, found: &mut Diagnostics) {
    let rules = played.game().rules;
    let mut dialogue = Dialogue::default();
    let mut lines = answers.lines().peekable();
    let (mut last_typed, mut refusals) = (answers, Refusals::default());
    while played.plies() < last_ply
        && let Some(&line) = lines.peek()
    {
        let ply = played.plies() + 1;
        if !rules.can_move(played.position()) {
            if let Some(extra) = lines.find(|line| !text::trim(line).is_empty()) {
                let message =
                    format!("the game is over, so {} and what follows is never read", quote(extra));
                found.push(INPUT_AFTER_END.says(message).at(extra));
            }
            return;
        }
        match dialogue.answer(&rules, played.position(), line) {
            Response::Asks => {}
            Response::Refused(refused) => {
                // Blank lines at the end of a file were not typed.
                if !text::trim(line).is_empty() {
                    refusals.refused(line);
                }
                found.push_with(Severity::Note, || {
                    refused
                        .explain(&rules, played.position())
                        .with_severity(Severity::Note)
                        .with_ply(ply)
                })
            }
            Response::Moved(_) | Response::MovedBefore(_) if ply > MAX_MOVES => {
                return found.push(referee::too_many_moves(line));
            }
            Response::Moved(legal) => {
                refusals.moved();
                played.push(legal);
            }
            Response::MovedBefore(legal) => {
                refusals.moved();
                played.push(legal);
                continue;
            }
        }
        last_typed = line;
        lines.next();
    }
    if let Some(legal) = dialogue.move_so_far() {
        return played.push(legal);
    }
    let few_moves = refusals.doubt(played.plies(), &ENTRY);
    match (dialogue.awaited(), few_moves) {
        (Some(awaited), few_moves) => {
            found.push(incomplete_move(&awaited, few_moves, played.plies()).at(last_typed))
        }
        (None, Some(doubt)) => found.push(doubt),
        (None, None) => {}
    }
}

/// The warning for input that stops before `awaited`. It takes in the doubt about `few_moves`, if there is one.
fn incomplete_move(awaited: &str, few_moves: Option<Diagnostic>, plies: usize) -> Diagnostic {
    let doubt = codes::INCOMPLETE_MOVE
        .says(format!("the input stops before {awaited}"))
        .with_ply(plies + 1)
        .with_help("a move is the piece, the row and the column, each on its own line");
    match few_moves {
        Some(few) => {
            doubt.with_help(few.message()).leaving_moves_unread().with_severity(few.severity())
        }
        None if plies == 0 => {
            doubt.with_help("no answer made a move").with_severity(Severity::Error)
        }
        None => doubt,
    }
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = Played::<Dame>::of(draft.played).ok_or(Unwritable::OtherGame)?;
    let is_start = |bytes: &[u8]| {
        played.start().next == Side::A && bytes == save::to_text(played.start(), Side::A).as_bytes()
    };
    let official = ENTRY.built_in_starts.iter().find(|(_, bytes)| is_start(bytes));
    let mut lines = match (draft.played.custom_start(), official) {
        (None, _) => vec!["N".to_owned()],
        (Some(_), Some((name, _))) if played.game().rules.first == First::A => {
            vec!["Y".to_owned(), format!("{name}.txt")]
        }
        (Some(start), _) => {
            draft.lose("the start as a file that the skeleton can load (the position stands in for its name; `--to aqa --at 0` writes the file)");
            vec!["Y".to_owned(), start]
        }
    };
    for (position, legal) in played.history() {
        lines.extend(
            answers(&played.game().rules, &position, legal).into_iter().map(|(_, answer)| answer),
        );
    }
    Ok(lines.join("\n") + "\n")
}
