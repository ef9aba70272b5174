//! Works a board editor: a program that asks where each piece is to stand.

use super::{Driver, Halt, Naming, Player, Script, Topic, custom, saves};
use crate::games::draughts::dame::console::Snapshot;
use crate::games::draughts::rules::{PIECES, Piece, Position, Side, Square, Squares};
use crate::grade::dialogue::Doubt;
use crate::grade::dialogue::prompts::{self, Vocabulary, Words};
use crate::grade::games::dame::driver::topics;
use crate::grade::games::dame::transcript::Seen;
use crate::text::pattern;

/// Enough for a row, a column and two more questions for each of the 24 pieces.
const MAX_QUESTIONS: usize = 120;
/// How many pieces a side gets where the number is ours to choose.
const FEW: usize = 2;
const WAY_OUT: Vocabulary = &["done", "finish*", "stop", "end", "start", "play", "quit"];

/// Whether the program offers an editor with which a new start can be made. If it offers one that we
/// cannot work, the submission gets no mark.
pub fn works(player: Player<'_>) -> Result<bool, Halt> {
    let script = Script::new_game(Side::A);
    let Ok(mut driver) = player.launch(&script, &saves::files_for(&script, Naming::Whole), false)
    else {
        return Ok(false);
    };
    let Some(key) = await_offer(&mut driver)? else {
        return Ok(false);
    };
    driver.say(&key);
    let mut editing = Editing::default();
    for _ in 0..MAX_QUESTIONS {
        let is_saved = driver
            .written_files()
            .iter()
            .any(|file| custom::flaws(&file.bytes, &player.terms.rules).is_empty());
        if is_saved || editing.is_in_play(driver.seen().screen()) {
            return Ok(true);
        }
        let Some(key) = editing.answer(driver.seen()).or_else(|| driver.routine_answer()) else {
            break;
        };
        if !driver.seen().is_waiting() {
            break;
        }
        // A question may stand between the first position and its list of moves.
        if driver.seen().screen().shows_position() && driver.view().choice().is_some() {
            driver.say_aside(&key)?;
        } else {
            driver.say(&key);
        }
    }
    let last =
        driver.printed().lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().trim();
    Err(driver.give_up(Doubt::new(format!(
        "the program has a board editor that we could not work, so `custom-game` needs your eye; it last said `{last}`"
    ))))
}

/// The key that opens the editor, if one is offered before a game begins.
fn await_offer(driver: &mut Driver<'_>) -> Result<Option<String>, Halt> {
    while !driver.seen().screen().shows_position() {
        if let Some(key) = driver.view().acceptance(Topic::Editor) {
            return Ok(Some(key));
        }
        let Some(key) = driver.routine_answer() else { break };
        driver.answer(&key)?;
    }
    Ok(None)
}

/// The pieces placed so far.
#[derive(Default)]
struct Editing {
    squares: [Vec<Square>; 2],
    /// The index of the side whose pieces are being placed.
    side: usize,
    /// The square whose row or column has been given, but not yet both.
    half_given: Option<Square>,
}

impl Editing {
    fn count(&self) -> usize {
        self.squares.iter().map(Vec::len).sum()
    }

    fn is_done(&self) -> bool {
        self.count() >= 2 * FEW
    }

    /// Whether a game has begun with our pieces, of which a computer may have moved one already.
    fn is_in_play(&self, screen: &Snapshot) -> bool {
        let is_new = (0..PIECES).any(|index| {
            screen.placement(Side::A, index).map(|(_, square)| square)
                != Position::standard().square_of(Side::A, index)
        });
        let in_place = self.count_shown(screen, Side::A) + self.count_shown(screen, Side::B);
        screen.entries().next().is_some()
            && is_new
            && self.count() > 1
            && in_place + 1 >= self.count()
    }

    fn count_shown(&self, screen: &Snapshot, side: Side) -> usize {
        let shown = (0..PIECES).filter_map(|index| screen.placement(side, index));
        shown.filter(|(_, square)| self.squares[side.index()].contains(square)).count()
    }

    /// The answer to a question of the editor's, or `None` if it is about something else.
    fn answer(&mut self, seen: &Seen) -> Option<String> {
        let question = seen.question_text();
        let words = Words::of(question);
        if !words.has(&["eg", "e", "example"])
            && let Some(side) = last_side_named(seen.text())
        {
            self.side = side.index();
        }
        if words.is_yes_or_no() {
            let (yes, no) = words.yes_and_no();
            return Some(if self.agrees_to(&words) { yes } else { no });
        }
        let (asks_row, asks_column) = (words.has(&["row*"]), words.has(&["col", "colum*"]));
        if self.is_done()
            && self.half_given.is_none()
            && !asks_row
            && let Some(key) = prompts::key_for(question, WAY_OUT)
        {
            return Some(key);
        }
        if words.has(&["many", "number"]) && words.has(&["dame*", "king*"]) {
            return Some("0".to_owned());
        }
        if words.has(&["many"]) || question.to_lowercase().contains("number of") {
            return Some(FEW.to_string());
        }
        if asks_row && asks_column {
            let separator =
                if pattern!(r"(?i)(row|\d), ?(col|\d)").is_match(question) { "," } else { " " };
            let square = self.next_square();
            return Some(format!("{}{separator}{}", square.row(), square.column()));
        }
        match seen.topic() {
            Topic::Row | Topic::Column => Some(self.next_coordinate(asks_row).to_string()),
            Topic::Filename => Some("custom.txt".to_owned()),
            _ if words.has(&["dame", "king"]) && words.has(&["0"]) => Some("0".to_owned()),
            Topic::Piece if seen.screen().entries().next().is_none() => {
                Some(self.next_piece().to_string())
            }
            _ => None,
        }
    }

    fn agrees_to(&self, question: &Words<'_>) -> bool {
        if question.has(&["dame", "king"]) {
            false
        } else if question.has(&["another", "more"]) {
            !self.is_done()
        } else if question.has(&["done", "finish*"]) {
            self.is_done()
        } else {
            !question.has(topics::SKIP)
        }
    }

    /// The sides take turns.
    fn next_piece(&mut self) -> Piece {
        self.side = self.count() % 2;
        Piece {
            side: Side::BOTH[self.side],
            index: (self.count() / 2 % usize::from(PIECES)) as u8,
            is_dame: false,
        }
    }

    fn next_coordinate(&mut self, is_row: bool) -> u8 {
        let square = self.half_given.take().unwrap_or_else(|| {
            let square = self.next_square();
            *self.half_given.insert(square)
        });
        if is_row { square.row() } else { square.column() }
    }

    /// A side fills its first rows but for one square, so that the start is never the official one.
    fn next_square(&mut self) -> Square {
        const ORDER_OF_ROWS: [u8; 8] = [1, 0, 2, 3, 4, 5, 6, 7];
        let (side, placed) = (Side::BOTH[self.side], &mut self.squares[self.side]);
        let mut squares: Vec<Square> = Squares::playable().collect();
        squares.sort_by_key(|square| {
            ORDER_OF_ROWS[usize::from(square.row().abs_diff(side.home_row()))]
        });
        squares.swap(4, 12);
        let square = squares[placed.len() % 16];
        placed.push(square);
        square
    }
}

/// The side that is last named below the board, as in `a3`, `player b` or `b's`.
fn last_side_named(text: &str) -> Option<Side> {
    let named = pattern!(r"(?i)\b([ab])\d{1,2}\b|\b(?:player|side) ([ab])\b|\b([ab])'s\b")
        .captures_iter(text.rsplit('|').next()?)
        .last()?;
    Side::parse(named.iter().skip(1).flatten().next()?.as_str())
}
