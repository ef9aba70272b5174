//! Works a board editor: a program that asks where each piece is to stand.

use super::custom;
use super::profile::Naming;
use super::run::{Checked, Run, Setting};
use super::saves;
use super::script::Script;
use super::topics::{self, Topic};
use crate::games::draughts::rules::{PIECES, Piece, Position, Side, Square, Squares};
use crate::grade::dialogue::prompts::{self, Words};
use crate::text::pattern;

/// Enough for a row, a column and two more questions for each of the 24 pieces.
const MOST_QUESTIONS: usize = 120;
/// How many pieces a side gets where the number is ours to choose.
const FEW: usize = 2;

/// Whether the program offers an editor with which a new start can be made. If it offers one that we
/// cannot work, the submission gets no mark.
pub fn works(setting: Setting<'_>) -> Checked<bool> {
    let script = Script { filename: None, ..Script::new(Position::standard(), Vec::new()) };
    let Ok(program) = setting.submission.launch(&[], &saves::files_for(&script, Naming::Whole))
    else {
        return Ok(false);
    };
    let mut run = Run::new(setting, program, &script);
    let offer = loop {
        if let Some(key) = run.acceptance(Topic::Editor).filter(|_| !run.screen.shows_position()) {
            break key;
        }
        match run.routine_answer().filter(|_| !run.screen.shows_position()) {
            Some(key) => run.answer(&key)?,
            None => return Ok(false),
        }
    };
    run.say(&offer);
    let mut editing = Editing::default();
    for _ in 0..MOST_QUESTIONS {
        let mut written = run.talk.program.written().into_iter();
        let is_saved = written.any(|file| custom::faults(&file.bytes, &setting.rules).is_empty());
        if is_saved || (run.screen.entries().next().is_some() && editing.is_shown(&run)) {
            return Ok(true);
        }
        match editing.answer(&mut run).filter(|_| run.talk.is_waiting()) {
            // A question may stand between the first position and its list of moves.
            Some(key) if run.screen.shows_position() && run.choice().is_some() => {
                run.say_aside(&key)?
            }
            Some(key) => run.say(&key),
            None => break,
        }
    }
    let last =
        run.talk.transcript.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    let reason = format!(
        "the program has a board editor that we could not work, so `custom-game` needs your eye; it last said `{}`",
        last.trim()
    );
    Err(setting.submission.give_up(reason).into())
}

/// The pieces placed so far.
#[derive(Default)]
struct Editing {
    squares: [Vec<Square>; 2],
    side: usize,
    /// The square whose row or column has been given, but not yet both.
    half_given: Option<Square>,
}

impl Editing {
    fn count(&self) -> usize {
        self.squares.iter().map(Vec::len).sum()
    }

    /// Whether a game has begun with our pieces, of which a computer may have moved one already.
    fn is_shown(&self, run: &Run<'_>) -> bool {
        let found = |side: Side| {
            let shown = (0..PIECES).filter_map(|index| run.screen.placement(side, index));
            shown.filter(|(_, square)| self.squares[side.index()].contains(square)).count()
        };
        let is_new = (0..PIECES).any(|index| {
            run.screen.placement(Side::A, index).map(|(_, square)| square)
                != Position::standard().square_of(Side::A, index)
        });
        is_new && self.count() > 1 && found(Side::A) + found(Side::B) + 1 >= self.count()
    }

    /// A side fills its first rows but for one square, so that the start is never the official one.
    fn next_square(&mut self) -> Square {
        let (side, placed) = (Side::BOTH[self.side], &mut self.squares[self.side]);
        let mut squares: Vec<Square> = Squares::playable().collect();
        squares.sort_by_key(|square| {
            [1, 0, 2, 3, 4, 5, 6, 7][usize::from(square.row().abs_diff(side.home_row()))]
        });
        squares.swap(4, 12);
        placed.push(squares[placed.len() % 16]);
        placed[placed.len() - 1]
    }

    fn answer(&mut self, run: &mut Run<'_>) -> Option<String> {
        let (heard, question) = (run.talk.heard().to_owned(), run.talk.question_text().to_owned());
        let words = Words::of(&question);
        let named = pattern!(r"(?i)\b([ab])\d{1,2}\b|\b(?:player|side) ([ab])\b|\b([ab])'s\b")
            .captures_iter(heard.rsplit('|').next()?)
            .last();
        let example = words.has(&["eg", "e", "example"]);
        if let Some(side) = named
            .filter(|_| !example)
            .and_then(|named| Side::parse(named.iter().skip(1).flatten().next()?.as_str()))
        {
            self.side = side.index();
        }
        let is_done = self.count() >= 2 * FEW;
        if let Some((yes, no)) = words.is_yes_or_no().then(|| words.yes_and_no()) {
            let agrees = match () {
                () if words.has(&["dame", "king"]) => false,
                () if words.has(&["another", "more"]) => !is_done,
                () if words.has(&["done", "finish*"]) => is_done,
                () => !words.has(topics::SKIP),
            };
            return Some(if agrees { yes } else { no });
        }
        let (asks_row, asks_column) = (words.has(&["row*"]), words.has(&["col", "colum*"]));
        let way_out = prompts::key_for(
            &question,
            &["done", "finish*", "stop", "end", "start", "play", "quit"],
        );
        Some(match run.topic() {
            _ if is_done
                && self.half_given.is_none()
                && !asks_row
                && let Some(key) = way_out =>
            {
                key
            }
            _ if words.has(&["many", "number"]) && words.has(&["dame*", "king*"]) => "0".to_owned(),
            _ if words.has(&["many"]) || question.to_lowercase().contains("number of") => {
                FEW.to_string()
            }
            _ if asks_row && asks_column => {
                let (square, separator) = (
                    self.next_square(),
                    if pattern!(r"(?i)(row|\d), ?(col|\d)").is_match(&question) {
                        ","
                    } else {
                        " "
                    },
                );
                format!("{}{separator}{}", square.row(), square.column())
            }
            Topic::Row | Topic::Column => {
                let square = self.half_given.take().unwrap_or_else(|| {
                    let square = self.next_square();
                    *self.half_given.insert(square)
                });
                if asks_row { square.row() } else { square.column() }.to_string()
            }
            Topic::Filename => "custom.txt".to_owned(),
            _ if words.has(&["dame", "king"]) && words.has(&["0"]) => "0".to_owned(),
            Topic::Piece if run.screen.entries().next().is_none() => {
                self.side = self.count() % 2;
                Piece {
                    side: Side::BOTH[self.side],
                    index: (self.count() / 2 % usize::from(PIECES)) as u8,
                    is_dame: false,
                }
                .to_string()
            }
            _ => return run.routine_answer(),
        })
    }
}
