//! `log`: the captured output of any program that prints its board as it plays.
//!
//! `boards` finds the boards. The moves are the differences between them, and the claimed result is
//! what the program says at the end.

mod boards;

use std::collections::HashSet;

use super::{Sighting, claim, kind_for_width};
use crate::diagnostic::{Diagnostic, codes};
use crate::formats::headers;
use crate::games::in_a_row::Kind;
use crate::games::in_a_row::notation::options::spell_size;
use crate::games::in_a_row::notation::wording::{self, has_words};
use crate::games::in_a_row::rules::Side;
use crate::model::{
    Confidence, Context, Field, Format, Moves, Probe, Reader, Record, RecordText, Verdict,
};
use crate::referee;
use crate::text::{self, pattern};
use boards::PrintedBoard;

pub const OF_GOMOKU: Format = Format {
    name: "log",
    detect: |probe| claim(Kind::Gomoku, probe, sight),
    open: |_| Box::new(Log),
    declared_encoding: None,
    writer: None,
};

pub const OF_TICTACTOE: Format =
    Format { detect: |probe| claim(Kind::TicTacToe, probe, sight), ..OF_GOMOKU };

/// The detector looks at this much.
const GLANCE: usize = 8 << 10;
/// A game's first board may show a move of each side.
const MAX_FIRST_MARKS: usize = 2;

/// Two boards in a row, of which the second has the first's marks and one or two more.
fn sight(probe: &Probe<'_>) -> Sighting {
    let top = &probe.text[..probe.text.floor_char_boundary(GLANCE)];
    // A mark that stands in a row, which few other files have.
    let mark = pattern!(
        r"(?m)(^|[^\w\n])[XxOo●○❌⭕]+['\]]?[\t\p{Zs}]*([|│,.\-_+*＊□XxOo]|\d(\p{Zs}|$))|[|│.\-_+*＊□]\p{Zs}*[XxOo●○❌⭕]\p{Zs}*$"
    );
    // Five together are on no first board, and are how Dame's logs shade a square.
    mark.find_iter(top).find(|found| !found.as_str().contains("XXXXX"))?;
    // Boards with no word among them are more likely a list of positions.
    if !top.lines().any(has_words)
        || text::content_lines(top).take(5).any(|line| names_game(line, probe))
    {
        return None;
    }
    let mut boards = boards::find(top).filter(|board| !board.cells.is_empty());
    let mut last = boards.next()?;
    for board in boards {
        if is_opening_step(&last, &board) {
            let kind = kind_for_width(board.cells.len().isqrt());
            return Some((Confidence::Signature.clear()?, kind));
        }
        last = board;
    }
    None
}

fn names_game(line: &str, probe: &Probe<'_>) -> bool {
    let Some(header) = headers::parse(line, &[]) else { return false };
    header.is("game") && probe.games.iter().any(|game| game.is_called(&header.value.text))
}

/// Whether `before` could be a game's first board, and `after` has its marks and one or two more.
fn is_opening_step(before: &PrintedBoard<'_>, after: &PrintedBoard<'_>) -> bool {
    let is_kept = |(old, new): (&Option<Side>, &Option<Side>)| old.is_none() || old == new;
    let follows = after.cells.len() == before.cells.len()
        && before.cells.iter().zip(&after.cells).all(is_kept);
    follows
        && before.marks() <= MAX_FIRST_MARKS
        && (1..=2).contains(&(after.marks() - before.marks()))
}

struct Log;

impl Reader for Log {
    /// A game ends where a board with fewer marks is not followed by the old one again.
    fn cut(&self, rest: &str, _: bool, at_end: bool) -> Option<usize> {
        let mut most = 0;
        // Where the boards begin that have fewer marks than `most`, and so may be a new game's.
        let mut fresh = None;
        let mut boards = boards::find(rest).filter(|board| !board.cells.is_empty()).peekable();
        while let Some(board) = boards.next() {
            // The last board may be cut short.
            if !at_end && boards.peek().is_none() {
                return None;
            }
            if board.marks() >= most || board.marks() > MAX_FIRST_MARKS {
                (most, fresh) = (most.max(board.marks()), None);
                continue;
            }
            let start = *fresh.get_or_insert(text::offset_in(rest, board.source)?);
            if board.marks() > 0 && most > MAX_FIRST_MARKS + 2 {
                return Some(start);
            }
        }
        None
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let kind =
            if context.game.is(Kind::Gomoku.entry()) { Kind::Gomoku } else { Kind::TicTacToe };
        let mut game = LoggedGame {
            kind,
            cells: Vec::new(),
            first: None,
            moves: Vec::new(),
            last_change: raw.text,
        };
        let mut record = Record::default();
        let mut boards = boards::find(raw.text);
        if let Err(fault) = boards.try_for_each(|board| game.follow(&board)) {
            record.diagnostics.push(fault);
        } else if game.cells.is_empty() {
            let fault = codes::LOG_MISMATCH.says("there is no board here that can be read");
            return Verdict::refused(Some(kind.entry()), fault.at(text::split_line(raw.text).0));
        } else {
            record.result = game.claimed_result(raw.text);
        }
        let size = game.cells.len().isqrt();
        let first = kind.side_name(game.first.unwrap_or(Side::First));
        record.rules =
            Some(Field::made(format!("{},first={first}", spell_size(size, size)), &raw.text[..0]));
        record.moves = Moves::List(game.moves);
        referee::judge(record, context)
    }
}

/// The moves that a log's boards have shown so far.
struct LoggedGame<'a> {
    kind: Kind,
    cells: Vec<Option<Side>>,
    first: Option<Side>,
    moves: Vec<Field<'a>>,
    /// The board before the newest, after which the result may be announced.
    last_change: &'a str,
}

impl<'a> LoggedGame<'a> {
    fn follow(&mut self, board: &PrintedBoard<'a>) -> Result<(), Diagnostic> {
        let fault =
            |message: &str| codes::LOG_MISMATCH.says(message).at(text::split_line(board.source).0);
        if self.moves.is_empty() && (board.cells.is_empty() || board.marks() > MAX_FIRST_MARKS) {
            // A banner, or an example among the instructions.
            return Ok(());
        } else if self.moves.is_empty() {
            self.cells = vec![None; board.cells.len()];
        } else if board.marks() == 0 && !board.cells.is_empty() {
            // The cells' numbers, shown again, or a game that nobody played.
            return Ok(());
        } else if board.cells.len() != self.cells.len() {
            return Err(fault("this cannot be read as a board like the ones before it"));
        }
        let size = self.cells.len().isqrt();
        let mut changed = Vec::from_iter(
            (0..self.cells.len()).filter(|&cell| self.cells[cell] != board.cells[cell]),
        );
        let Some(&any) = changed.first() else {
            return Ok(());
        };
        let first = match changed.len() {
            1 => *self.first.get_or_insert(board.cells[any].unwrap_or(Side::First)),
            _ => *self.first.get_or_insert(Side::First),
        };
        while !changed.is_empty() {
            let next = if self.moves.len().is_multiple_of(2) { first } else { first.other() };
            let at = changed.iter().position(|&cell| board.cells[cell] == Some(next));
            let cell = changed.remove(at.unwrap_or(0));
            let (row, column) = (cell / size, cell % size);
            let side = board.cells[cell]
                .ok_or_else(|| fault(&format!("the mark at row {row}, column {column} is gone")))?;
            let written = format!("{} {row} {column}", self.kind.side_name(side));
            self.moves.push(Field::made(written, text::split_line(board.source).0));
        }
        self.cells.clone_from(&board.cells);
        self.last_change = board.source;
        Ok(())
    }

    /// The result in a line that is new near the last board, if its words are plain.
    fn claimed_result(&self, log: &'a str) -> Option<Field<'a>> {
        let last = text::offset_in(log, self.last_change)?;
        let before =
            boards::find(&log[..last]).last().and_then(|board| text::offset_in(log, board.source));
        let (earlier, ending) = log.split_at(before.unwrap_or(last));
        let sentences =
            |text: &'a str| text.split(['\n', ':', '?']).filter(|it| has_words(it)).map(text::trim);
        let known: HashSet<String> = sentences(earlier).map(wording::shape).collect();
        let new = sentences(ending).filter(|sentence| !known.contains(&wording::shape(sentence)));
        let mut claims = new.filter_map(|sentence| {
            let result = self.result_in(sentence)?;
            // A table of scores has a colon and a number after each result.
            let is_score = pattern!(r"^\s*[:=]\s*\d").is_match(text::after(log, sentence));
            (!is_score).then(|| Field::made(result, sentence))
        });
        let first = claims.next()?;
        // Of two results, one is wrong. The referee is shown the draw, which is the usual slip.
        Some(claims.find(|other| other.text == "draw").unwrap_or(first))
    }

    /// The winner that `sentence` names, or `draw`, unless it says both or neither.
    fn result_in(&self, sentence: &str) -> Option<&'static str> {
        let win = pattern!(
            r"(?i)\b([xo])(?:'s)?\W*(?:\s(?:has|is the|you))?\s+(?:wins?|won|winner)\b|\bwinner is(?: player)?\W+([xo])\b"
        );
        let draw =
            pattern!(r"(?i)\b(a (draw|tie)|drawn|tied)\b|^\W*(game |match )?(draw|tie)[ !.]*$");
        let words = sentence.replace('\u{a0}', " ");
        let is_draw = draw.is_match(&words);
        let Some(found) = win.captures(&words) else { return is_draw.then_some("draw") };
        if is_draw {
            return None;
        }
        let (_, [mark]) = found.extract();
        Some(self.kind.side_name(Kind::TicTacToe.side_called(mark)?))
    }
}
